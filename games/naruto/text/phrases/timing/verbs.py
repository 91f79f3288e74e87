"""The verbs that name an event."""

from ....language.vocabulary import RESULT_EVENTS
from ...grammar import grammar

grammar.table(
    "event_verb",
    {
        "is (put | placed) (in | into) play | (come into | enter) play": ("is put in play",),
        "is deployed": ("is deployed",),
        "is removed from play | leave play": ("leaves play",),
        "is discarded [from play]": ("is discarded",),
        "is (discarded | removed from play) (due to | by) damage": ("is discarded by damage",),
        "is injured (due to | by) damage": ("is injured by damage",),
        "is (moved | sent) to (your | its owner | the) chakra [area] (due to | by) [the effect of] growth": (
            "is grown from",
        ),
        "is put (in | into) play (due to | by | through) [the effect of] growth": ("grows",),
        "is removed from [the] game": ("moves to removed",),
        "is put (in | into) play (except | other than) by (deployment | being deployed)": (
            "is put in play undeployed",
        ),
        "is (deployed | put (in | into) play) (by | due to | with | through) [the effect of] ambush": ("ambushes",),
        "is turned face up": ("is turned face up",),
        "become the target | is targeted": ("is targeted",),
        "use a jutsu [card] and (it | its) effect is applied": ("resolves a jutsu",),
        "receive [any] damage": ("receives damage",),
        "(is | become) injured | is changed to injured status": ("is injured",),
        "is healed": ("is healed",),
        "is negated": ("is negated",),
        "is (played | used)": ("is played",),
        "is charged": ("is charged",),
        "is surged": ("is surged",),
        "is sacrificed": ("is sacrificed",),
        "become a standby ninja": ("stands by",),
        "(become the user of | use) a jutsu [card]": ("uses a jutsu",),
        "attack | is sent [out] to attack": ("attacks",),
        "block | is sent [out] to block": ("blocks",),
        "is sent [out] to battle": ("attacks", "blocks"),
        "battle | is opposed | is sent [out] to battle and [is] opposed": ("is opposed",),
        "is blocked | (attack | is sent [out] to attack) and [is] (opposed | blocked) | is sent [out] to battle and "
        "[is] blocked": ("is blocked",),
        "(attack | is sent [out] to attack) and is (not opposed | not blocked | unopposed | unblocked)": (
            "is unopposed",
        ),
        "win a victory": ("wins a victory",),
        "win any victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any) outstanding victory": ("wins an outstanding victory",),
        "win (a | any) victory (or | ,) [a] outstanding victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any | 1 or more) battle reward": ("wins rewards in battle",),
        "win (a | any) normal battle reward": ("wins normal rewards in battle",),
        "win (a | any) outstanding battle reward": ("wins outstanding rewards in battle",),
        "win (a | any) victory or battle reward": (
            "wins a victory",
            "wins an outstanding victory",
            "wins rewards in battle",
        ),
        "(suffer | receive | get) a defeat | is defeated": ("is defeated",),
        "(suffer | receive | get) (any defeat | (a | any) defeat or [a] complete defeat) | is defeated or completely "
        "defeated | lose a battle": ("is defeated", "is defeated completely"),
        "(get | have) a draw": ("draws in battle",),
        "win (a | any) victory , [a] outstanding victory or [a] draw": (*RESULT_EVENTS[:2], "draws in battle"),
        "(suffer | receive | get) (a | any) complete defeat | is completely defeated": ("is defeated completely",),
    },
)
grammar.add("event_verb", "<event_verb> (or | ,) <event_verb>", lambda one, other: one + other)
grammar.add(
    "event_verb",
    "<event_verb> (or | ,) {removed from play | discarded | injured}",
    lambda events, last: (*events, "leaves play" if "play" in last else f"is {last}"),
)
grammar.table(
    "event_verb",
    {
        "is (put in play or deployed | deployed or put in play)": ("is put in play",),
        "is (put in play or removed from play | put in or removed from play)": ("is put in play", "leaves play"),
        "is sent [out] to attack or block": ("attacks", "blocks"),
    },
)
grammar.table(
    "would_verb",
    {
        "be (discarded | (moved | sent) to (the | your | a | its owner) discard pile)": ("is discarded",),
        "be removed from play | leave play": ("leaves play",),
        "be removed from [the] game": ("moves to removed",),
        "receive [any] damage": ("receives damage",),
        "(be | become) injured": ("is injured",),
    },
)
grammar.table(
    "player_verb",
    {
        "(win | get | win or get) (a | any | 1 or more) battle reward": ("wins rewards",),
        "draw (a | any | 1 or more) card": ("draws",),
        "flip a coin": ("flips",),
        "(get | flip) [a] heads [(on | in | during) (a | the | any) [coin] flip]": ("gets heads",),
        "(get | flip) [a] tails [(on | in | during) (a | the | any) [coin] flip]": ("gets tails",),
        "send [out] (a | any | 1 or more) team [out] to battle": ("sends out a team",),
        "send [out] (a | any | 1 or more) team [out] to attack": ("sends out a team to attack",),
        "send [out] (a | any | 1 or more) team [out] to block": ("sends out a team to block",),
    },
)


grammar.add(
    "event_verb",
    "is (deployed | put (in | into) play) (by | due to) [the effect of] <name>",
    lambda word: {"ambush": ("ambushes",), "growth": ("grows",)}.get(word),
)
grammar.table(
    "would_verb", {"be put (in | into) play | enter play": ("is put in play",), "be deployed": ("is deployed",)}
)
grammar.add("would_verb", "<would_verb> or <would_verb>", lambda one, other: one + other)


grammar.table(
    "event_verb",
    {
        "is discarded (after being in play | to (the | your | a) discard pile)": ("is discarded",),
        "is defeated , completely defeated or (draw | get a draw)": (*RESULT_EVENTS[2:5],),
        "is defeated or draw": ("is defeated", "draws in battle"),
    },
)
grammar.add(
    "event_verb",
    "is {deployed | put in play | put into play} from (your | the | its owner) <zone>",
    lambda how, zone: (f"is {how.replace('into', 'in')} from {zone}",),
)
grammar.add(
    "event_verb",
    "is put (in | into) play (by | due to | as a) [the effect of] (<name> | <keyword>)",
    lambda name, word: (f"is put in play by {name or word}",) if (name or word) in ("platoon", "squad") else None,
)
grammar.table("would_verb", {"be (discarded | removed from play) (due to | by) damage": ("is discarded by damage",)})
grammar.table(
    "event_verb",
    {
        "(attack | is sent [out] to (attack | battle)) and [is] (not opposed | not blocked | unopposed | unblocked)": (
            "is unopposed",
        )
    },
)


grammar.same("in_place_of", "by (send | move) [your] [in play] <name> to your chakra area")
grammar.add("event_verb", "is put (in | into) play <in_place_of>", lambda name: (f"is put in play in place of {name}",))
grammar.table("event_verb", {"is growthed": ("grows",)})
