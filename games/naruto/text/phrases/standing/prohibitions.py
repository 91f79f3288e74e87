"""What follows "cannot": the harms that a card is safe from, and the things that it may not do."""

from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Not, all_of, any_of
from ....effects.flow import in_order
from ....language.continuous import NOT_SUCCESSIONS, Prohibition, Protection
from ....language.filters import ON_CHAIN, PLAYERS, THIS, Called, Linked
from ...binding.placeholders import Continuous, anywhere
from ...grammar import grammar
from ..templates import CARD_PLAYS, HOLE, mark

ANY_PLAY = Not(PLAYERS)

# Plays, as continuous effects describe them: by their source

grammar.add("play_kind", "<card_type>", anywhere)
grammar.add(
    "play_kind", "<play_kind> (or | and | and/or | ,) <card_type>", lambda one, other: any_of(one, anywhere(other))
)


grammar.add("bare_plays", "<head>", lambda plays: None if ON_CHAIN in walk(plays) else anywhere(plays))
grammar.add("bare_plays", "[<play_kind> [card]] effect", lambda kind: kind or ANYTHING)
grammar.add("listed_plays", "<bare_plays> (or | and | and/or | ,) <bare_plays>", any_of)
grammar.add("listed_plays", "<listed_plays> (or | and | and/or | ,) <bare_plays>", any_of)


@grammar.rule("plays", "[[the | any] effect (of | from)] [any [of]] <whose> <listed_plays>")
def all_theirs(players: Filter, plays: Filter) -> Filter:
    """In "your opponent's Jutsus or Ninja effects", both are the opponent's."""
    return all_of(plays, Belonging("controller", players))


grammar.add("plays", "[any] <listed_plays> [that] <player> control", lambda plays, players: all_theirs(players, plays))


@grammar.rule("plays", "<some>")
def _sources(plays: Filter) -> Filter | None:
    return None if ON_CHAIN in walk(plays) else anywhere(plays)


grammar.add(
    "plays",
    "[any | the] [<whose>] [<play_kind>] effect",
    lambda players, kind: all_of(kind, players and Belonging("controller", players)),
)
grammar.add("plays", "[the | any] effect (of | from) <some>", _sources)
grammar.add("plays", "[the | any] effect of <player>", lambda players: Belonging("controller", players))
grammar.add(
    "plays",
    "[any] [<play_kind>] effect [that] <player> control",
    lambda kind, players: all_of(kind, Belonging("controller", players)),
)
grammar.add(
    "plays",
    "[any | the] [<whose>] <play_kind> card effect",
    lambda players, kind: all_of(kind, players and Belonging("controller", players)),
)
grammar.add("plays", "<reference> effect", lambda source: source if source == THIS else None)
grammar.add("plays", "(a | 1) effect", lambda: ANYTHING)
grammar.add("plays", "[the] effect of <plays>", lambda plays: plays, fallback=True)
grammar.add("plays", "(any | 1) of <plays>", lambda plays: plays)
grammar.add("plays", "<plays> (or | and) <plays>", any_of)
grammar.table(
    "participle",
    {
        "the target | targeted": "targeted",
        "affected": "affected",
        "negated": "negated",
        "damaged": "damaged",
        "injured | changed to injured status": "injured",
        "(removed from play | discarded) (due to | by) damage": "killed",
        "removed from play": "removed",
        "discarded": "moved to discard",
        "removed from [the] game": "moved to removed",
        "[changed to | made] [a] standby ninja | (moved | changed | sent) to standby [status]": "withdrawn",
        "removed from (its | their | the) team": "withdrawn",
    },
)
grammar.add(
    "participle",
    "(moved | returned | sent) [back] to (<whose> | the | a) <zone>",
    lambda _, zone: None if zone == "village" else f"moved to {zone}",
)
grammar.add(
    "harms",
    "be (moved | returned | sent) [back] to (<whose> | the | a) <zones>",
    lambda _, zones: tuple(f"moved to {zone}" for zone in zones) if zones[1:] and "village" not in zones else None,
)
grammar.add("harms", "(be | become) <participle>", lambda harm: (harm,))
grammar.table(
    "harms", {"receive [any] damage": ("damaged",), "have (its | their) effect [text] negated": ("silenced",)}
)
grammar.add("harms", "<harms> (or | ,) <harms>", lambda one, other: one + other)
grammar.add("harms", "<harms> (or | ,) <participle>", lambda harms, harm: (*harms, harm))


grammar.table("prohibited", {"be healed": mark("cannot be healed")})


@grammar.rule("prohibited", "<harms> [(of | by | from | due to) <plays>]")
def protected_from(harms: tuple[str, ...], plays: Filter | None) -> Effect:
    # Text that names no cause protects from the Showdown too.
    against = ANYTHING if plays is None else ANY_PLAY if plays == ANYTHING else plays
    return in_order(*(Continuous(Protection(HOLE, harm, against)) for harm in harms))


grammar.add(
    "prohibited",
    "(use | (become | be) the user of) <plays>",
    lambda plays: Continuous(Prohibition(all_of(plays, Linked("user", HOLE)), ("jutsu",))),
)
grammar.add(
    "prohibited",
    "<harms> except (during | due to | as a result of) the showdown",
    lambda harms: protected_from(harms, ANY_PLAY),
)
grammar.add("prohibited", "<prohibited> or <prohibited>", in_order)
grammar.table(
    "prohibited",
    {
        "be (played | used)": Continuous(Prohibition(HOLE, CARD_PLAYS)),
        "be deployed": Continuous(Prohibition(HOLE, ("deploy", NOT_SUCCESSIONS))),
        "be put (in | into) play": in_order(Continuous(Prohibition(HOLE, ("deploy",))), mark("cannot enter play")),
        "be charged [from (your | the) hand]": Continuous(Prohibition(HOLE, ("charge",))),
        "be sent [out] to battle | battle": mark("cannot be sent out to battle"),
        "be sent [out] to attack | attack": mark("cannot attack"),
        "be sent [out] to block | block": mark("cannot block"),
        "be (blocked | opposed)": mark("cannot be blocked"),
        "be sent [out] to battle (by itself | alone)": mark("cannot battle alone"),
        "be (organized | included) (in | into) (a team (with [any] other | (of | with) 2 or more) ninja | any "
        "other team | [a | any] team)": mark("cannot join a team"),
        "(be | become) (a | the) head ninja": mark("cannot be a head ninja"),
        "(perform | have) [a] mental power battle": mark("cannot fight a mental power battle"),
        "win [any] battle reward": mark("cannot win battle rewards"),
        "add (its | their) power to (its | their | the) team power": mark("adds nothing to team power"),
        "receive [any] damage (due to | during | from | in | at) [the] showdown": mark("takes no showdown damage"),
    },
)

grammar.add(
    "prohibited",
    "be (deployed | put (in | into) play) (without using | except by [the effect of]) [the] [jutsu card] "
    "<name> [jutsu card]",
    lambda name: in_order(
        Continuous(Prohibition(HOLE, ("deploy",))), Continuous(Protection(HOLE, "put in play", Not(Called(name))))
    ),
)


grammar.add("plays", "<plays> or (by | due to | from) <plays>", any_of)
grammar.table("participle", {"healed | changed to healthy status": "healed"})
grammar.add(
    "prohibited",
    "<harms> (except | other than) (by | due to | from) <plays>",
    lambda harms, plays: protected_from(harms, Not(plays)),
)


grammar.add(
    "plays",
    "[any | the] [<whose>] <adjective> <card_type> [card] effect",
    lambda players, word, kind: all_of(anywhere(kind), word, players and Belonging("controller", players)),
)
grammar.add(
    "prohibited",
    "be (deployed | put (in | into) play) (without using | except by) [the] <title> effect",
    lambda title: in_order(
        Continuous(Prohibition(HOLE, ("deploy",))), Continuous(Protection(HOLE, "put in play", Not(title)))
    ),
)
