"""Magic, as an audit sees it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from ....model.amounts import Number, Stat
from ....model.cards import Card
from ....model.conditions import Compare, Exists, Where
from ....model.context import Context
from ....model.edits import piece_of
from ....model.expressions import Expression, walk
from ....model.filters import Belonging, Candidate, Filter, Opponents, Tagged, This, You
from ....model.position import Position
from ....solver.contract.offers import Offer
from ....solver.contract.rules import Requirement
from ...common.auditing import PROBE, VICTIM, Auditor, Dependence, Fate, Profile
from ..costs.demands import alternatives, demands, mana_of
from ..effects.tokens import Design
from ..language.abilities import Keyword
from ..language.compiled import read
from ..language.cost_parts import Spend
from ..language.mana import COLOR_WORDS, COLORS, ManaCost, unbraced
from ..language.tags import TYPE_CREATURE
from ..language.vocabulary import NUMBERS
from ..plays.alternative_costs import discount
from ..plays.pricing import determine_total_cost
from ..state.abilities.play_limits import OnlyIf, OwnCostChange
from ..state.abilities.play_statics import CostChange
from ..state.objects.board import board_of
from ..state.objects.measures import Variety
from ..state.schema.keys import ATTACHED_TO
from . import audit_boards as boards
from . import audit_loops
from .audit_boards import front, is_land, pips, rules_text
from .rates import usual_cost
from .sealed import OPENED, sealed_deck
from .strategy.worth import card_worth

_PRINTED_TAGS = ("type", "subtype", "supertype", "color", "keyword", "name")
_PRINTED_NUMBERS = ("power", "toughness", "mana_value", "colors")
_STAGED_TAGS = re.compile(
    r"zone:(?:battlefield|graveyard|hand|player)|kind:(?:spell|permanent|card|player)|state:(?:tapped|attacking|blocking)"
)
_COLOR_NAMES = {letter: word for word, letter in COLOR_WORDS.items()}
_CHANGES_CARDS = r"\b(?:gains?|ha(?:s|ve)|becomes?|are|is an?|is every|create|amass|counter on)\b[^.\n]*"
_GOOD_KEYWORDS = frozenset(
    ("deathtouch", "double strike", "first strike", "flash", "flying", "haste", "hexproof", "indestructible",
     "lifelink", "menace", "reach", "trample", "vigilance")
)  # fmt: skip
# Numbers in an instruction of which its controller wants more.
_GOOD_NUMBERS = re.compile(
    r"(?<=^~ deals )\d+(?= damage to (?:any target|target \w+|target \w+ or \w+)\.)|(?<=you gain )\d+(?= life\.)"
    r"|(?<=^draw )\d+(?= card\.$)|(?:(?<=gets \+)|(?<=get \+))\d+(?=/\+)|(?<=\d/\+)\d+(?= (?:until|and))"
    r"|(?<=^target creature gets -)\d+(?=/-)|(?<=\d/-)\d+(?= until end of turn\.$)",
    re.MULTILINE,
)
_AMOUNTS = {"a": 1, **NUMBERS}
_UNPRINTED_SIZE = 3
_LARGEST_DECK, _LEAST_LANDS = 115, 0.2


class MagicAuditor(Auditor):
    words = MappingProxyType(
        {
            "creature": "creature",
            "color": "colour",
            "cost": "mana value",
            "funds": "mana",
            "weakened": "already damaged",
        }
    )
    assumptions = (
        f"A deck for a position, drawn from a pool, has {boards.SPELLS} spells in two colours (or more) and "
        f"{boards.LANDS} lands, up to {boards.NONBASIC_LANDS} of them from the pool.",
        "Earlier turns are imitated, not played: each side makes its land drops and casts what it can afford, and "
        f"creatures die at random. Libraries are cut to {boards.LIBRARY_KEPT} cards. Both sides' lands are untapped.",
        "A card is tried in its player's main phase and, where its text could care, in combat and in response to a "
        "spell. A land is tried with the land drop unused.",
        f"Removal is tried on one creature at a time, with {boards.AMBUSH_LANDS} lands, a plain legendary 3/3 to "
        "fight or be sacrificed, and no response. A planeswalker has its printed loyalty.",
    )
    sealed_decks = (
        f"Unless decks are given, each player opens {OPENED} of the understood cards for each game, and builds "
        f"{boards.SPELLS} spells in two colours on a curve, with {boards.LANDS} lands."
    )
    trust_in_games = (
        "These are the bot's win rates, not people's. On two printed sets, its ranking of the cards had a correlation "
        "of about 0.4 with real players' (0 is chance, 1 is perfect). Take a large gap as a reason to playtest, and "
        "ignore a small one."
    )
    color_names = MappingProxyType(_COLOR_NAMES)
    blank = boards.BASICS["W"]
    stand_in = boards.STAND_IN
    supplies = tuple(boards.BASICS[color] for color in COLORS)
    booster = MappingProxyType({"common": 10, "uncommon": 3, "rare": 0.875, "mythic": 0.125})
    booster_size = 14
    unlimited_funds = boards.YARDSTICK

    deck = staticmethod(boards.deck)
    links = staticmethod(audit_loops.links)
    loop_board = staticmethod(audit_loops.loop_board)
    usual_cost = staticmethod(usual_cost)
    sealed_deck = staticmethod(sealed_deck)
    dealt = staticmethod(boards.dealt)
    build_board = staticmethod(boards.build_board)
    moments = staticmethod(boards.moments)
    moment = staticmethod(boards.moment)
    place_card = staticmethod(boards.place_card)
    might_harm = staticmethod(boards.might_harm)
    removal_setups = staticmethod(boards.removal_setups)

    def needed_colors(self, card: Card) -> tuple[str, ...]:
        needed = set(pips(card.faces[0].cost))
        wanted = needed.union(set(pips("".join(face.cost for face in card.faces) + rules_text(card))) - {"C"})
        return tuple(sorted(wanted if len(wanted) <= 2 else needed))

    def colors(self, card: Card) -> tuple[str, ...]:
        return tuple(color for color in COLORS if color in front(card).colors)

    def cost(self, card: Card) -> int:
        return (front(card).cost or ManaCost()).mana_value()

    def size(self, card: Card) -> tuple[int, int] | None:
        face = front(card)
        return (face.toughness or _UNPRINTED_SIZE, face.power or 0) if "creature" in face.types else None

    def text_tree(self, card: Card) -> object:
        return tuple(face.abilities for face in read(card).faces)

    def profile(self, card: Card) -> Profile | None:
        face = front(card)
        if len(card.faces) > 1 or face.cost is None or is_land(card):
            return None
        perks = {each.name for each in face.abilities if isinstance(each, Keyword)} & _GOOD_KEYWORDS
        lines = re.sub(r" ?\([^()]*\)", "", card.faces[0].text.replace(face.name, "~")).lower().splitlines()
        text = "\n".join(line for line in lines if line and not perks.issuperset(line.split(", ")))
        text = re.sub(r"draw (\w+) cards?", lambda drawn: f"draw {_AMOUNTS.get(drawn[1], drawn[1])} card", text)
        is_spell = not face.types.isdisjoint(("instant", "sorcery"))
        numbers = _GOOD_NUMBERS.findall(text) if is_spell else []
        measures = {f"amount {place}": int(number) for place, number in enumerate(numbers)}
        phrases = dict.fromkeys(measures, "does more")
        measures |= dict.fromkeys(perks, 1) | {"cost": -face.cost.mana_value(), "instant": "instant" in face.types}
        measures |= {pip: -count for pip, count in Counter(face.cost.pips).items()}
        measures |= {"power": face.power or 0, "toughness": face.toughness or 0}
        phrases |= {perk: f"has {perk}" for perk in perks} | dict.fromkeys(
            face.cost.pips, "needs fewer coloured symbols"
        )
        phrases |= {"cost": "costs less", "instant": "is an instant"}
        phrases |= {"power": "has more power", "toughness": "has more toughness"}
        wording = _GOOD_NUMBERS.sub("#", text) if is_spell else text
        kinds = face.types - {"instant", "sorcery"}
        skeleton = (kinds, face.supertypes, face.colors, face.cost.xs, face.loyalty, face.defense, wording)
        return Profile(skeleton, measures, phrases, face.subtypes | {face.name.lower()})

    def reduces(self, card: Card) -> tuple[bool, bool]:
        nodes = list(walk(self.text_tree(card)))
        changes = [node for node in nodes if isinstance(node, CostChange) and not node.more]
        own = any(isinstance(node, OwnCostChange) or (isinstance(node, Keyword) and discount(node)) for node in nodes)
        in_force = [each for each in front(card).abilities if each in changes and "battlefield" in each.zones]
        return own or any(not change.zones for change in changes), bool(in_force)

    def worth(self, position: Position, index: int) -> float:
        return card_worth(board_of(position).characteristics[index])

    def is_supply(self, card: Card) -> bool:
        return is_land(card) and "basic" in front(card).supertypes

    def printed_size(self, card: Card) -> str:
        fields = card.faces[0].fields
        return "/".join(fields[key] for key in ("power", "toughness") if key in fields)

    def is_on_curve(self, card: Card) -> bool:
        return not is_land(card)

    def double(self, card: Card, name: str) -> Card:
        return Card(card.game, name, (replace(card.faces[0], name=name),))

    def derived(self, card: Card) -> Sequence[Card]:
        tokens = [node.face() for node in walk(self.text_tree(card)) if isinstance(node, Design)]
        return [Card(card.game, face.name, (face,), inline=True) for face in (*tokens, *card.faces[1:])]

    def feeds(self, partner: Card, card: Card) -> bool:
        rich = any(re.search(r"Add (?:\{.\}\{|two|three)", each.text) for each in boards.mana_abilities(partner))
        return rich and re.search(r"(?i): untap (?:another )?target", rules_text(card)) is not None

    def makes_funds(self, card: Card) -> bool:
        return bool(boards.mana_abilities(card))

    def zone_of(self, card: Card, offer: Offer) -> str | None:
        detail = offer.detail
        if detail.ability is not None:
            zone = "play" if "battlefield" in detail.ability.zones else detail.ability.zones[0]
        else:
            zone = detail.zone or "hand"
        return zone if zone in ("hand", "play", "graveyard") else None

    def text_of(self, offer: Offer) -> str:
        return str(offer.detail.ability.text)

    def needs(self, card: Card, offer: Offer) -> Iterator[tuple[Filter, str]]:
        for part in offer.detail.price.total_cost.cost:
            if isinstance(part, Spend) and isinstance(part.count, Number) and part.count.value:
                yield part.objects, f"the cost to {part.verb} [{part.objects}]"
        for rule in offer.rules:
            limit = getattr(rule, "limit", rule)
            if isinstance(limit, OnlyIf | Requirement) and isinstance(limit.condition, Exists):
                yield limit.condition.objects, f"the condition that {getattr(limit, 'words', '') or limit.condition}"

    def price(self, context: Context) -> tuple[int, int]:
        bill = determine_total_cost(context)
        mana, water = mana_of(alternatives(bill.cost)[0], context)
        return mana.mana_value(context.x), demands(bill, mana, context.x, water)[0].mana.mana_value()

    def dependence(self, node: Expression) -> Dependence:
        if isinstance(node, Tagged):
            printed = node.tag.partition(":")[0] in _PRINTED_TAGS
            return "printed" if printed else "staged" if _STAGED_TAGS.fullmatch(node.tag) else "other"
        if isinstance(node, Stat | Variety):
            return "printed" if node.attribute in _PRINTED_NUMBERS else "other"
        if isinstance(node, Where | Compare | Candidate | Number):
            return "printed"
        return "staged" if isinstance(node, Belonging | You | Opponents | This) else "other"

    def confers(self, card: Card, quality: Filter) -> bool:
        patterns = []
        for node in walk(quality):
            if isinstance(node, Tagged) and self.dependence(node) == "printed" and node.tag != TYPE_CREATURE:
                word = node.tag.partition(":")[2]
                wanted = rf"{re.escape(_COLOR_NAMES.get(word, word))}|creature type"
                patterns.append(rf"{_CHANGES_CARDS}\b(?:{wanted})")
            elif isinstance(node, Stat) and node.attribute in ("power", "toughness"):
                patterns.append(r"[-+][\dX]+/[-+]|base power")
        return any(re.search(pattern, rules_text(card), re.IGNORECASE) for pattern in patterns)

    def is_deck(self, cards: Sequence[Card]) -> bool:
        return len(cards) <= _LARGEST_DECK and sum(map(is_land, cards)) >= _LEAST_LANDS * len(cards)

    def can_stay(self, position: Position) -> bool:
        return (position.describe(VICTIM)["toughness"] or 0) > 0

    def fate(self, position: Position) -> Fate:
        if VICTIM not in position.roster.index:
            return "removed"
        victim = piece_of(position, VICTIM)
        if victim.zone == "battlefield":
            if victim.controller == "B":
                return "pinned" if _is_pinned(position) else "stays"
            effects = [each for each in position.state.get("timeline", ()) if not isinstance(each, str)]
            return "delayed" if any(each["until"] == "end_of_turn" for each in effects) else "removed"
        if victim.zone == "library":
            above = [p for p in position.pieces if p.zone == "library" and p.owner == "B" and p.order < victim.order]
            return "delayed" if len(above) < 3 else "removed"
        returns = victim.zone == "exile" and "delayed" in position.state
        return "delayed" if returns or victim.zone == "hand" else "removed"

    def resources(self, position: Position) -> Counter[str]:
        found: Counter[str] = Counter()
        for piece in position.pieces:
            if piece.controller == "A" and piece.zone != "stack":
                state = piece.state
                found.update({f"{kind} counters": count for kind, count in state.get("counters", {}).items()})
                found.update({"life": state.get("life", 0), "mana": len(unbraced(state.get("mana_pool", "")))})
                found[piece.zone] += 1
                if piece.zone == "battlefield":
                    found[f"untapped {piece.id}"] += "tapped" not in state
        return found


def _is_pinned(position: Position) -> bool:
    """Say whether the probe is attached to the victim, and keeps it from being any threat."""
    probe = piece_of(position, PROBE) if PROBE in position.roster.index else None
    if probe is None or probe.card is None or probe.state.get(ATTACHED_TO) != VICTIM:
        return False
    victim, text = board_of(position).characteristics[position.roster.index[VICTIM]], rules_text(probe.card)
    rules = " ".join([*victim.form.restrictions, *["defender"] * ("keyword:defender" in victim.tags)])
    is_harmless = "type:creature" not in victim.tags or (victim.values["power"] or 0) <= 1
    is_held = any(words in rules and words in text for words in ("can't attack", "doesn't untap", "defender"))
    return (is_held and "attack unless" not in text) or (is_harmless and "loses all" in text)


AUDITOR = MagicAuditor()
