"""Instructions that allow or forbid plays for a while."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, ChosenX, Number
from ......model.bits import members
from ......model.context import Context
from ......model.effects import NOTHING, Effect
from ......model.errors import NotUnderstoodError
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import ANYTHING, Belonging, Bound, Filter, This, You, all_of
from .....common.parser import Tokens
from ....effects.flow import ByPlayers
from ....effects.modifiers import Amendment, Modifier
from ....effects.permanents import BarNamesakes, ImposeRule, LimitSpells
from ....language.nouns import CARDS, SPELLS, Description, Placeholder, Pronoun, Targeted
from ....language.tokens import tokenize
from ....plays.during_resolution import UNTIL_ANOTHER_IS_EXILED, AllowPlay, CastNow
from ....plays.spells import playable_faces
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.descriptions import tagged
from ..nouns.keywords import read_as

Leave = tuple[str, Filter]  # "play" or "cast", and the cards

GRAMMAR.add("leave_ends", "<duration>", lambda until: until if "source" not in until else None)
GRAMMAR.table(
    "leave_ends",
    {
        "for as long as (it remains | they remain | that card remains) exiled": "forever",
        "until you exile another card with ~": UNTIL_ANOTHER_IS_EXILED,
        "until your next end step": "your_next_end_step",
        "until the beginning of your next upkeep": "your_next_turn",  # nothing can be played in between
    },
)
GRAMMAR.table("for_nothing", {"without paying (its | their) mana (cost | costs)": True})


class AsSpells(Filter, frozen=True):
    """Those of some cards that would be spells of some `kind`. A card of several faces might be so only in part."""

    cards: Filter
    kind: Filter

    def select(self, context: Context, within: int) -> int:
        cards = self.cards.select(context, within)
        for index in members(cards):
            if (card := context.board.pieces[index].card) is not None and len(playable_faces(card)) > 1:
                raise NotUnderstoodError(f"which faces of {card.name} may be cast later")
        return self.kind.select(context, cards)

    def __str__(self) -> str:
        return f"{self.cards}, {self.kind}"


def allowing(leave: Leave, free: bool | None, until: str) -> AllowPlay | None:
    """Leave for a group would reach cards that join it later, so that is a rule, and not a mark on each card."""
    verb, cards = leave
    is_settled = isinstance(cards, Pronoun | Targeted | This | AsSpells) or any(
        isinstance(node, Bound) for node in walk(cards)
    )
    return AllowPlay(cards, until, bool(free), verb == "cast") if is_settled else None


GRAMMAR.add("leave_verb", "{play | cast}", str)
GRAMMAR.table("leave_verb", {"look at and play": "play"})
GRAMMAR.add("leave_for", "<leave_verb> <objects>", lambda verb, cards: (verb, cards))
GRAMMAR.add("leave_for", "cast spells <among_them>", lambda cards: ("cast", cards))
GRAMMAR.add("leave_for", "cast spells from among <objects>", lambda cards: ("cast", cards))
GRAMMAR.add(
    "leave_for",
    "cast <description> from among <objects>",
    lambda kind, cards: (
        ("cast", AsSpells(cards, kind.anywhere))
        if kind.place == SPELLS and kind.plural and isinstance(cards, Pronoun)
        else None
    ),
)
GRAMMAR.add("leave_for", "play lands and cast spells from among <objects>", lambda cards: ("play", cards))
GRAMMAR.add("leave_for", "cast <object> from your graveyard", lambda card: ("cast", card))


GRAMMAR.add("effect", "you may <leave_for> [from exile] [<for_nothing>] <leave_ends>", allowing)
GRAMMAR.add("effect", "you may <leave_for> <leave_ends> <for_nothing>", lambda it, end, free: allowing(it, free, end))
GRAMMAR.add(
    "effect", "<leave_ends> , you may <leave_for> [<for_nothing>]", lambda end, it, free: allowing(it, free, end)
)


GRAMMAR.add("their_leave_ends", "<leave_ends>", lambda until: until)
GRAMMAR.table("their_leave_ends", {"until the end of their next turn": "end_of_their_next_turn"})


@GRAMMAR.rule("third", "may <leave_for> [<for_nothing>] <their_leave_ends>")
def _another_is_allowed(leave: Leave, free: bool | None, until: str) -> Effect | None:
    allowed = allowing(leave, free, until.replace("their", "your")) if "your" not in until else None
    return allowed and replace(allowed, by_actor=True)


@GRAMMAR.rule("effect", "<leave_ends> , <player> may <leave_for> [<for_nothing>]")
def _until_another_is_allowed(until: str, player: Filter, leave: Leave, free: bool | None) -> Effect | None:
    allowed = _another_is_allowed(leave, free, until)
    return allowed and ByPlayers(player, allowed)


@GRAMMAR.rule(
    "effect",
    "<effect> [,] and (you | they) may spend mana as though it were mana of any {color | type} to cast <those_spells>",
    "<effect> [,] and mana of any {color | type} can be spent to cast <those_spells>",
)
def _with_any_mana(leave: Effect, kind: str, _: bool) -> Effect | None:
    allowed = leave.effect if isinstance(leave, ByPlayers) else leave
    if not isinstance(allowed, AllowPlay | CastNow):
        return None
    return rewrite(leave, lambda node: replace(allowed, any_mana=kind) if node == allowed else node)


@GRAMMAR.rule(
    "effect",
    "[if you cast a spell this way ,] mana of any {color | type} can be spent to cast <those_spells>",
    "[if you cast a spell this way ,] you may spend mana as though it were mana of any {color | type} to cast"
    " <those_spells>",
)
def _any_mana_after(kind: str, _: bool) -> Effect:
    return Amendment("AllowPlay", (("any_mana", kind),), f"mana of any {kind} may pay for it")


class _ThenExiled(Modifier, frozen=True):
    spells: Filter = ANYTHING
    owned: Filter = ANYTHING

    def amend(self, earlier: Effect) -> Effect | None:
        amended = rewrite(earlier, self._marked)
        return None if amended == earlier else amended

    def _marked(self, node: Expression) -> Expression:
        if isinstance(node, CastNow):
            return replace(node, then_exiled=True, exiles_only=all_of(self.spells, self.owned))
        if isinstance(node, AllowPlay) and self.spells == ANYTHING:
            return replace(node, then_exiled=True, exiles_only=self.owned)
        return node

    def __str__(self) -> str:
        return "the spell goes to exile in place of a graveyard"


GRAMMAR.add(
    "effect",
    "if (that spell | (a | an) [{instant or sorcery}] spell cast this way) would be put into {a | your | their}"
    " graveyard [this turn] , exile it instead",
    lambda only, whose: _ThenExiled(
        tagged("type", "instant", "sorcery") if only else ANYTHING,
        Belonging("owner", You()) if whose == "your" else ANYTHING,
    ),
)
GRAMMAR.table("those_spells", {"it | them | that spell | those spells | (a spell | spells) this way": True})

# Casting while the effect resolves


@GRAMMAR.rule("effect", "you may cast <objects> [<for_nothing>]")
def _cast_now(cards: Filter, free: bool | None) -> Effect | None:
    return CastNow(cards, bool(free)) if isinstance(cards, Pronoun | Targeted) else None


@GRAMMAR.rule("thirds", "<thirds> if it's (a | an) <description>")
@GRAMMAR.rule("effect", "<effect> if it's (a | an) <description>")
def _as_a_spell_of_a_kind(leave: Effect, kind: Description) -> Effect | None:
    """It is asked of the spell that the card would become, which may be one of its other faces (601.3e)."""
    if kind.place != SPELLS or not isinstance(leave, AllowPlay | CastNow) or not isinstance(leave.cards, Pronoun):
        return None
    if isinstance(leave, AllowPlay):
        return replace(leave, cards=AsSpells(leave.cards, kind.anywhere))
    return replace(leave, spells=all_of(leave.spells, kind.anywhere))


@GRAMMAR.rule("third", "may cast <objects> [<for_nothing>]")
def _another_casts_now(cards: Filter, free: bool | None) -> Effect | None:
    return CastNow(cards, bool(free), by_actor=True) if isinstance(cards, Pronoun) else None


GRAMMAR.add("castable_from", "from among <objects>", lambda cards: cards)
GRAMMAR.add("castable_from", "from <place>", lambda place: all_of(CARDS, place[1]))
GRAMMAR.add("castable_from", "<among_them>", lambda cards: cards)


@GRAMMAR.rule("effect", "you may cast <how_many> <description> <castable_from> [<quality>] [<for_nothing>]")
def _cast_some(
    bounds: tuple[Amount, Amount | None], what: Description, cards: Filter, quality: Filter | None, free: bool | None
) -> Effect | None:
    most = bounds[1]
    if what.couplings or what.place not in (SPELLS, CARDS) or not (most is None or isinstance(most, Number)):
        return None
    return CastNow(cards, bool(free), most.value if most else None, all_of(what.anywhere, quality))


# Rules for the turn

GRAMMAR.add("bare", "can cast only <count> more (spell | spells) this turn", LimitSpells)
GRAMMAR.add("third", "can't cast spells with the same name as <object> <duration>", BarNamesakes)


@GRAMMAR.rule("effect", "you may play [up to] (an | <number>) additional (land | lands) this turn")
def _more_lands(number: Amount | None) -> Effect | None:
    if not isinstance(number or ONE, Number):
        return None
    return ImposeRule(f"You may play {number or ONE} additional lands on each of your turns.", "end_of_turn")


@GRAMMAR.rule("effect", "<whose> activated abilities can't be activated [<duration>]")
def _silenced(objects: Filter, until: str | None) -> Effect:
    return ImposeRule("~'s activated abilities can't be activated.", until or "", objects)


# Flashback that is given without a cost already has this one.
GRAMMAR.table("effect", {"the flashback cost is equal to (its | that card 's) mana cost": NOTHING})


@GRAMMAR.rule("effect", "you may {cast | play} <how_many> <description> <for_nothing>")
def _cast_exiled(verb: str, bounds: tuple[Amount, Amount | None], what: Description, _: bool) -> Effect | None:
    if what.zone != "exile" or bounds[1] not in (None, ONE):
        return None
    cards = what.filter
    return CastNow(
        cards,
        True,
        1 if bounds[1] else None,
        what.anywhere if what.nouns != ("card",) else ANYTHING,
        lands=verb == "play",
    )


@GRAMMAR.rule("effect", "you may cast any number of <objects> <for_nothing>")
def _cast_any_of(cards: Filter, free: bool) -> Effect | None:
    return _cast_now(cards, free)


@GRAMMAR.rule("effect", "you may cast <object> by <some_words> rather than paying its mana cost")
def _cast_for_a_price(card: Filter, price: Tokens) -> Effect | None:
    is_read = isinstance(card, Pronoun) and _is_a_price(price)
    return CastNow(card, False, price=spell_out(price)) if is_read else None


class _ForThoseCast(Modifier, frozen=True):
    """A sentence that belongs to the permission that was just laid down."""

    words: Tokens

    def amend(self, earlier: Effect) -> Effect | None:
        if not isinstance(earlier, ImposeRule):
            return None
        text = f"{earlier.text} {spell_out(self.words).capitalize()}."
        return replace(earlier, text=text) if read_as("static", tokenize(text)[:-1]) else None

    def __str__(self) -> str:
        return spell_out(self.words)


GRAMMAR.add(
    "effect",
    "if you cast a spell this way , <some_words>",
    lambda words: _ForThoseCast(("if", "you", "cast", "a", "spell", "this", "way", ",", *words)),
    fallback=True,
)


@GRAMMAR.rule("effect", "<leave_ends> , you may cast <object> by <some_words> rather than paying its mana cost")
def _allowed_for_a_price(until: str, card: Filter, price: Tokens) -> Effect | None:
    allowed = allowing(("cast", card), False, until) if _is_a_price(price) else None
    return allowed and replace(allowed, price=spell_out(price))


def _is_a_price(words: Tokens) -> bool:
    cost = read_as("price_of_others", words)
    return cost is not None and not any(isinstance(node, Placeholder | ChosenX | This) for node in walk(cost))


GRAMMAR.table(
    "effect",
    {
        "if you cast a spell this way , pay life equal to (its | that spell 's) mana value"
        " rather than (pay | paying) its mana cost": Amendment(
            "AllowPlay", (("price", "paying life equal to its mana value"),), "it costs life in place of mana"
        )
    },
)
