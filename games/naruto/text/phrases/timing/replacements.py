"""What a replacement does in place of its event."""

from ......model.amounts import ZERO
from ......model.conditions import Compare, Where
from ......model.effects import NOTHING
from ......model.filters import all_of
from ....effects.cards import Draw, Move, WinRewards
from ....effects.flow import May
from ....effects.ninjas import AdjustDamage, Damage, SetStatus
from ....language.continuous import Replacement
from ....language.facts import THAT_MANY
from ....language.filters import PLAYERS, THIS, CausedBy, EventAmount, Noted
from ....language.vocabulary import SUBJECT
from ...binding.placeholders import Continuous, Event, InsteadOfThat, It, has
from ...grammar import grammar
from ..instructions.sentences import by, put_away
from .events import narrowed

grammar.add(
    "clause",
    "<reference> (remain | stay) in play [in {injured | healthy} status]",
    lambda card, status: (
        InsteadOfThat(SetStatus(It(), status == "injured") if status else NOTHING)
        if card in (THIS, It(), It("ninja"))
        else None
    ),
    fallback=True,
)
grammar.add(
    "action",
    "(redirect | transfer | move | pass) (the | that) damage to <objects>",
    lambda ninjas: InsteadOfThat(Damage(ninjas, THAT_MANY)),
)
grammar.add(
    "clause",
    "(the | that) damage is (redirected | transferred | moved | given) to <objects>",
    lambda ninjas: InsteadOfThat(Damage(ninjas, THAT_MANY)),
    fallback=True,
)
grammar.add(
    "clause",
    "<clause> instead of (receiving [the | that | any] damage | being (injured | healed | damaged | removed from play "
    "| removed from [the] game | (moved | sent) to (the | your | its owner) discard pile) | (discarding "
    "| injuring) (it | them | that ninja | this ninja))",
    InsteadOfThat,
)
grammar.add(
    "clause",
    "<player> {win | draw} (the same (amount | number) | that many) instead",
    lambda players, verb: InsteadOfThat(by(players, (WinRewards if verb == "win" else Draw)(THAT_MANY))),
)

_DRAWS = (("draws",), ("draws one card",), ("moves as it is drawn",))
_FOR_THE_TURN = CausedBy(PLAYERS, resolving=False)
grammar.add(
    "event",
    "<somebody> (make | take) (your | their) normal draw",
    lambda players: Event(("draws",), all_of(players, _FOR_THE_TURN)),
)
grammar.add(
    "event",
    "<event> ((for | as) (your | their) normal draw | for (your | their | the) turn "
    "| at the (beginning | start) of (your | their) turn | during their start phase)",
    lambda event: narrowed(event, _FOR_THE_TURN) if event.events in _DRAWS else None,
    fallback=True,
)
grammar.add(
    "claim",
    "<some> is {discarded | removed from game | removed from the game} instead of being (moved | sent) to "
    "(the | your | their | its owner | their owner) chakra area (after | when) (they | it) is (used | played "
    "| resolved)",
    lambda plays, fate: (
        Continuous(
            Replacement(plays, "put away", Move(Noted(SUBJECT), "discard" if fate == "discarded" else "removed"))
        )
        if plays != THIS
        else None
    ),
)


grammar.add(
    "event",
    "<somebody> would {draw | win} <bound> (card | battle reward)",
    lambda players, verb, bound: Event(
        ("draws" if verb == "draw" else "wins rewards",),
        all_of(players, Where(Compare(EventAmount(), bound[0] or "=", bound[1]))),
        would=True,
    ),
    fallback=True,
)


grammar.add(
    "clause", "<clause> in (its | their) place", lambda effect: InsteadOfThat(effect) if has(effect, Damage) else None
)
grammar.add(
    "clause",
    "<reference> (only receive | receive only) <figure> damage [instead]",
    lambda ninja, amount: AdjustDamage(amount) if ninja in (THIS, It(), It("ninja")) else None,
)
grammar.add(
    "clause",
    "you can <action> instead of [(move | send) it to] (your | the | its owner) chakra area [<once_applied>]",
    lambda move, _: (later := put_away(move, None)) and May(later),
    fallback=True,
)


grammar.add(
    "clause",
    "<reference> do not receive (that | the) damage",
    lambda ninja: AdjustDamage(ZERO) if ninja in (THIS, It(), It("ninja")) else None,
)
