"""Which colours a hand asks for, and so which land to play or fetch and which to leave untapped."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .....model.bits import members
from .....model.expressions import walk
from .....model.plays import Play
from ....common.strategy import Candidate, Rank, best_first, move_words
from ...language.abilities import Activated
from ...language.mana import COLORS
from ...state.abilities.mana_production import AddMana
from ...state.abilities.replacements import AsEnters
from ...state.objects.board import MagicCharacteristics
from .situation import Situation
from .values import owned

_BASIC_TYPES = dict(zip(("plains", "island", "swamp", "mountain", "forest"), COLORS, strict=True))


def colors_made(one: MagicCharacteristics) -> frozenset[str]:
    made: frozenset[str] | None = one.shared.cache.get(colors_made)
    if made is None:
        letters = [_BASIC_TYPES.get(subtype, "") for subtype in one.form.subtypes]
        for ability in one.abilities:
            for node in walk(ability.script) if isinstance(ability, Activated) else ():
                letters += node.options if isinstance(node, AddMana) else ()
        made = one.shared.cache[colors_made] = frozenset("".join(letters))
    return made


def colors_needed(situation: Situation, cards: int) -> Counter[str]:
    """Return, for each colour, how many more sources the cards ask for than are in play, weighted by how soon."""
    board = situation.board
    lands = members(owned(board, situation.player, "zone:battlefield", "type:land"))
    sources = Counter([color for index in lands for color in colors_made(board.characteristics[index])])
    needed = Counter({color: 1 if sources[color] else 2 for color in COLORS})
    for index in members(cards):
        values = board.characteristics[index].values
        for color in COLORS:
            if pips := str(values["cost"] or "").count(color):
                soon = values["mana_value"] <= situation.lands + 1
                needed[color] += (40 if soon else 15) if pips > sources[color] else max(4 - sources[color], 1)
    return needed


def fixing(one: MagicCharacteristics, needed: Counter[str]) -> int:
    return sum([needed[color] for color in colors_made(one)])


def land_order(plays: Sequence[Play], situation: Situation, rank: Rank) -> list[Play]:
    """A land that enters tapped is played in a turn that has no use for its mana."""
    board = situation.board
    spells = situation.hand & ~board.tags.get("type:land", 0)
    needed = colors_needed(situation, spells)
    uses_all = situation.lands + 1 in _sums(
        board.characteristics[index].values["mana_value"] for index in members(spells)
    )
    found = []
    for play in plays:
        one = board.characteristics[board.roster.index[play.source]]
        tapped = any(
            isinstance(each, AsEnters) and each.tapped and not (each.when or each.unless) for each in one.abilities
        )
        value = fixing(one, needed) if colors_made(one) else max(needed.values()) - 1
        value += (-45 if uses_all else 20) * tapped - 100 * ("type:land" not in one.tags)
        found.append(Candidate(value, play))
    return [each.move for each in best_first(found, lambda play: move_words(play, rank))]


def _sums(costs: Iterable[int]) -> set[int]:
    sums = {0}
    for cost in costs:
        sums |= {total + cost for total in sums}
    return sums
