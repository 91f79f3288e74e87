"""The Naruto CCG, as an audit sees it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from types import MappingProxyType

from ....model.amounts import Number
from ....model.cards import Card
from ....model.context import Context
from ....model.edits import piece_of
from ....model.expressions import Expression, walk
from ....model.filters import ANYTHING, Belonging, Filter, Not, Opponents, Tagged, This, User, You, all_of, any_of
from ....model.position import Position
from ....solver.contract.offers import Offer
from ...common.auditing import VICTIM, Auditor, Dependence, Fate, Profile
from ..costs.pricing import chakra_due
from ..effects.choosing import Pick
from ..language.abilities import Static
from ..language.compiled import read
from ..language.continuous import POWER, Change, CostChange
from ..language.costs import ActionCost, ChakraCost
from ..language.filters import NINJA, THIS, Called, Measured, NameIncludes, TeamOf
from ..language.vocabulary import PLAY_AREAS, SYMBOLS
from ..state.offer_detail import detail_of
from . import audit_boards as boards
from .audit_boards import kind, symbols

_PRINTED_TAGS = re.compile(r"type:(?!effect).*|(?:trait|attribute|symbol|name):.*")
_STAGED_TAGS = re.compile(r"zone:(?:play|battlefield|village|hand|chakra|discard|stack)|(?:place|side|status):.*")
_PRINTED_NUMBERS = re.compile(r"(?:printed_)?(?:entrance|hand_cost|mental|combat|support)")
# Numbers in an effect of which its controller wants more.
_GOOD_NUMBERS = re.compile(
    r"(?<=the user gets \+)\d+(?=/\+)|(?<=the user gets \+\d/\+)\d+|(?<=^effect: draw )\d+", re.M
)
_LARGEST_DECK, _SMALLEST_DECK = 70, 20


class NarutoAuditor(Auditor):
    words = MappingProxyType(
        {"creature": "Ninja", "color": "symbol", "cost": "cost", "funds": "Chakra", "weakened": "injured"}
    )
    assumptions = (
        f"A deck drawn from a pool has {boards.NINJAS} Ninjas and {boards.OTHERS} other cards in two symbols (more if "
        "the card needs them). It is not built around the card, so a Jutsu for one named Ninja is seldom playable.",
        "Earlier turns are imitated, not played: each side deploys a Ninja and gains about one Chakra a turn, and a "
        f"quarter of Ninjas are injured. The Turn Marker is the turn less one. Decks keep {boards.DECK_KEPT} cards. "
        "From turn 4, each side discards a card a turn and wins a Battle Reward every other turn.",
        "A Jutsu is tried while attacking and, where its text could care, while blocking and in response to a play. "
        "Charging does not count as a play.",
        f"Removal is tried on one Ninja at a time, with {boards.AMBUSH_CHAKRA} Chakra, the strongest user in the pool "
        "and no response. Battle Damage is not counted. A Ninja's cost is its Entrance cost.",
    )
    color_names = MappingProxyType({symbol: symbol for symbol in SYMBOLS})
    blank = boards.spare()
    stand_in = boards.STAND_IN
    allows_copies = False
    incidental = ("charge",)

    deck = staticmethod(boards.deck)
    dealt = staticmethod(boards.dealt)
    build_board = staticmethod(boards.build_board)
    moments = staticmethod(boards.moments)
    moment = staticmethod(boards.moment)
    place_card = staticmethod(boards.place_card)
    might_harm = staticmethod(boards.might_harm)
    removal_setups = staticmethod(boards.removal_setups)
    user_setups = staticmethod(boards.user_setups)
    colors = staticmethod(symbols)

    def needed_colors(self, card: Card) -> tuple[str, ...]:
        prices = read(card).face.prices
        return tuple(sorted(set(prices[0].symbols if prices else ()))) or symbols(card)[:1]

    def cost(self, card: Card) -> int:
        numbers = read(card).face.numbers
        return numbers.get("cost", numbers.get("entrance", 0))

    def size(self, card: Card) -> tuple[int, int] | None:
        numbers = read(card).face.numbers
        return (numbers["entrance"], numbers["combat"]) if kind(card) == "ninja" else None

    def printed_size(self, card: Card) -> str:
        sizes = (card.faces[0].fields.get(status) for status in ("healthy", "injured"))
        return ", injured ".join(f"{size.get('combat')}/{size.get('support')}" for size in sizes if size)

    def text_tree(self, card: Card) -> object:
        return read(card).spell, read(card).abilities

    def profile(self, card: Card) -> Profile | None:
        face, spell = read(card).face, read(card).spell
        if len(face.prices) > 1 or face.x_stats or face.members:
            return None
        lines = card.faces[0].text.lower().replace("cards", "card").splitlines()
        text = "\n".join(line for line in lines if not re.fullmatch(r"\[[^\]]*\]|requirements?:.*", line))
        measures = {f"amount {place}": int(number) for place, number in enumerate(_GOOD_NUMBERS.findall(text))}
        phrases = dict.fromkeys(measures, "does more")
        measures |= {key: -face.numbers.get(key, 0) for key in ("cost", "entrance", "hand_cost")}
        phrases |= {"cost": "costs less", "entrance": "enters earlier", "hand_cost": "has a lower hand cost"}
        for stat in (*POWER, "mental"):
            measures |= {stat: face.numbers.get(stat, 0), f"injured {stat}": face.injured.get(stat, 0)}
            phrases |= {key: f"has more {key} power" for key in (stat, f"injured {stat}")}
        price = face.prices[0] if face.prices else ChakraCost()
        measures |= {symbol: -count for symbol, count in Counter(price.symbols).items()}
        phrases |= dict.fromkeys(price.symbols, "needs fewer symbols")
        if spell.requirements is not None:
            measures[f"requires {spell.requirements}"] = -1
            phrases[f"requires {spell.requirements}"] = "has no Requirements"
        # Ranks and keywords such as Growth are characteristics too, so those must all be the same.
        characteristics = frozenset(tag for tag in read(card).tags if tag.startswith(("type:", "symbol:", "trait:")))
        labels = {tag.partition(":")[2] for tag in face.tags if tag.startswith(("name:", "attribute:"))}
        return Profile((characteristics, price.xs, _GOOD_NUMBERS.sub("#", text)), measures, phrases, frozenset(labels))

    def reduces(self, card: Card) -> tuple[bool, bool]:
        def lowering(tree: object) -> list[CostChange]:
            return [node for node in walk(tree) if isinstance(node, CostChange) and node.how in ("less", "to")]

        statics = tuple(each for each in read(card).abilities if isinstance(each, Static))
        own = any(continuous.objects == THIS for continuous in lowering(self.text_tree(card)))
        return own, kind(card) != "jutsu" and any(continuous.objects != THIS for continuous in lowering(statics))

    def zone_of(self, card: Card, offer: Offer) -> str | None:
        if offer.action == "activate":
            zones = offer.detail.ability.zones
            return "play" if zones[0] in PLAY_AREAS else zones[0] if zones[0] in ("hand", "chakra", "discard") else None
        return "reinforcements" if offer.alternative == "squad" else "hand"

    def text_of(self, offer: Offer) -> str:
        return str(offer.detail.ability.text)

    def needs(self, card: Card, offer: Offer) -> Iterator[tuple[Filter, str]]:
        members = read(card).face.members
        single = Not(any_of(Tagged("trait:platoon"), Tagged("trait:squad")))
        named = [all_of(NINJA, Tagged(f"name:{name}"), single) for name in members]
        if offer.alternative == "platoon":
            yield any_of(*named), f"a Ninja to replace ({card.name})"
        elif offer.alternative == "squad":
            yield from ((one, f"its member {name.title()}") for one, name in zip(named, members, strict=True))
        for part in offer.detail.cost:
            for pick in walk(part) if isinstance(part, ActionCost) else ():
                if isinstance(pick, Pick) and isinstance(pick.least, Number) and pick.least.value:
                    yield pick.among, f"the cost “{part}”"

    def price(self, context: Context) -> tuple[int, int]:
        printed = sum(part.total(context.x) for part in detail_of(context).cost if isinstance(part, ChakraCost))
        return printed, chakra_due(context).total

    def dependence(self, node: Expression) -> Dependence:
        if isinstance(node, Tagged):
            printed = _PRINTED_TAGS.fullmatch(node.tag)
            return "printed" if printed else "staged" if _STAGED_TAGS.fullmatch(node.tag) else "other"
        if isinstance(node, Measured):
            return "printed" if _PRINTED_NUMBERS.fullmatch(node.attribute) else "other"
        if isinstance(node, Called | NameIncludes | Number):
            return "printed"
        return "staged" if isinstance(node, Belonging | You | Opponents | This | User | TeamOf) else "other"

    def confers(self, card: Card, quality: Filter) -> bool:
        nodes = list(walk(quality))
        words = {node.word for node in nodes if isinstance(node, Called)}
        words |= {node.tag.partition(":")[2] for node in nodes if isinstance(node, Tagged)}
        numbers = {node.attribute for node in nodes if isinstance(node, Measured)}
        changes = [node for node in walk(self.text_tree(card)) if isinstance(node, Change)]
        return any(change.what in numbers or (change.how == "gain" and change.value in words) for change in changes)

    def is_deck(self, cards: Sequence[Card]) -> bool:
        return _SMALLEST_DECK <= len(cards) <= _LARGEST_DECK and any(kind(card) == "ninja" for card in cards)

    def fate(self, position: Position) -> Fate:
        victim = piece_of(position, VICTIM)
        if victim.zone in PLAY_AREAS:
            return "stays" if victim.controller == "B" else "delayed" if "lasting" in position.state else "removed"
        deck = [piece.order for piece in position.pieces if piece.zone == "deck" and piece.owner == "B"]
        on_top = victim.zone == "deck" and victim.order == min(deck)
        returns = victim.zone == "removed" and "lasting" in position.state
        return "delayed" if on_top or returns or victim.zone == "hand" else "removed"

    def resources(self, position: Position) -> Counter[str]:
        found: Counter[str] = Counter()
        for piece in position.pieces:
            if piece.controller == "A" and piece.zone != "stack":
                found.update({f"{name} coins": count for name, count in piece.state.get("coins", {}).items()})
                found.update({piece.zone: 1, "health": piece.zone in PLAY_AREAS and "injured" not in piece.state})
                found["turn marker"] += piece.state.get("turn_marker", 0)
        return found

    def requirements(self, card: Card) -> tuple[Filter, str] | None:
        if kind(card) != "jutsu":
            return None
        spell = read(card).spell
        return all_of(NINJA, spell.requirements or ANYTHING), f"its Requirements: {spell.requirements_text or 'none'}"


AUDITOR = NarutoAuditor()
