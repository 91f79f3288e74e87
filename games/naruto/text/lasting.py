"""Laws and delayed triggers, as continuous text states them or an effect leaves them behind."""

from msgspec.structs import replace

from ....model.effects import Effect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import ANYTHING, AllOf, Filter, Tagged, Target
from ..effects.cards import Draw, Exchange, GainControl, JoinTeam, Look, Move, WinRewards
from ..effects.choosing import CHOICES, Pick
from ..effects.flow import Verb
from ..effects.lasting import Establish, Stamp
from ..effects.ninjas import SHARER, Damage, RemoveCoins, SetStatus
from ..effects.players import Flip
from ..language.abilities import Ability, Static
from ..language.continuous import Alter, BattleRule, Instead, Law, Reprice
from ..language.facts import THAT_MANY, Tally
from ..language.filters import BATTLEFIELD, IN_PLAY, ON_CHAIN, THIS, USER, MainTarget, Noted, Noting, TeamOf
from ..language.vocabulary import CAUSE, CAUSE_USER, FOR_GOOD, NEXT_TIME, SUBJECT
from .placeholders import UnreadableError, anywhere, has, replaced
from .pronouns import noun_of

_LEFT_BY: dict[type[Effect], tuple[str, ...]] = {
    Damage: ("discarded cards", "injured cards", "that many"),
    Draw: ("drawn cards", "that many"),
    Exchange: ("moved cards",),
    Flip: ("heads", "tails"),
    GainControl: ("moved cards",),
    JoinTeam: ("moved cards",),
    RemoveCoins: ("coins removed", "that many"),
    WinRewards: ("that many",),
}
LEFT_BEHIND = frozenset(
    {name for names in _LEFT_BY.values() for name in names}
    | {f"{how} cards" for how in ("removed", "healed", "selected", "seen", "revealed")}
    | {"cards found in a Deck"}
)


def about_plays(law: Law) -> Law:
    """A law about plays describes their source, wherever that is."""
    objects = anywhere(law.objects)
    if isinstance(law, Reprice) and Tagged("action:activate") in walk(objects):
        effect_tags = (ON_CHAIN, Tagged("action:activate"))
        objects = rewrite(objects, lambda node: ANYTHING if node in effect_tags else node)
        return replace(
            law,
            objects=replaced(objects, Tagged, lambda t: Tagged(t.tag.replace("origin:", "type:"))),
            action="activate",
        )
    if isinstance(law, Reprice) and noun_of(objects) == "mission":
        return replace(law, objects=objects, action="mission")
    return replace(law, objects=objects)


def imposed(law: Law, during: str) -> Effect:
    """Changes to cards in play are kept on those cards. Any other law is kept by the position."""
    objects = law.objects.part if isinstance(law.objects, Noting) else law.objects
    elsewhere = isinstance(objects, AllOf) and not any(
        part in (IN_PLAY, BATTLEFIELD) or isinstance(part, TeamOf | Target | MainTarget | Noted | Pick)
        for part in objects.parts
    )
    chosen = has(objects, Target, MainTarget, Noted, Pick) or objects in (THIS, USER)
    if isinstance(law, Alter) and not elsewhere and during != NEXT_TIME and (chosen or during != FOR_GOOD):
        return Stamp(law.objects, law.changes, during)
    if has(law.objects, *CHOICES) or (isinstance(law, BattleRule) and has(law.terms, *CHOICES)):
        raise UnreadableError
    return established(Static(law=replace(law, objects=objects)), during)


def left_by(effect: Effect) -> tuple[str, ...]:
    """Return the notes and tallies that an instruction leaves for later text."""
    if isinstance(effect, Move):
        return {"discard": "discarded cards", "removed": "removed cards"}.get(effect.zone, "moved cards"), "that many"
    if isinstance(effect, Look):
        return f"{effect.how} cards", "cards found in a Deck"
    if isinstance(effect, SetStatus):
        return ("injured cards" if effect.injured else "healed cards",)
    return _LEFT_BY.get(type(effect), ())


def established(ability: Ability, during: str) -> Effect:
    """Let an ability that is left behind keep hold of the objects that it refers to. It cannot keep a tally."""
    nodes = list(walk(ability))
    own = {name for node in nodes if isinstance(node, Effect) for name in left_by(node)}
    about_damage = any(isinstance(node, Instead) for node in nodes) or "receives damage" in getattr(
        ability, "events", ()
    )
    for number, node in enumerate(nodes):
        made_later = node == THAT_MANY and not any(
            isinstance(one, Verb) and node not in walk(one) for one in nodes[:number]
        )
        if (
            isinstance(node, Tally)
            and (node.name not in own or made_later)
            and not (node == THAT_MANY and about_damage)
        ):
            raise UnreadableError
    captures: dict[str, Filter] = {}

    def capture(node: Expression) -> Expression:
        if isinstance(node, Noted) and node.name not in (SUBJECT, SHARER, CAUSE, CAUSE_USER):
            captures[node.name] = node
        elif isinstance(node, Target | MainTarget) or node == USER:
            name = str(node).removeprefix("the ")
            captures[name] = node
            return Noted(name)
        return node

    kept = rewrite(ability, capture)
    return Establish(tuple(captures.items()), kept, during)
