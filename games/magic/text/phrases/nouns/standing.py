"""How players and permanents stand: their life, their protectors, their colors and what was just done to them."""

from itertools import combinations

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.bits import mask_of, members
from ......model.conditions import Compare, Disjunction, Exists, IfElse, Where
from ......model.context import Context
from ......model.filters import Belonging, Bound, Candidate, Filter, You, all_of
from ....effects.selections import Done
from ....language.nouns import BATTLEFIELD, Description, Pronoun
from ....language.tags import TYPE_BATTLE, ZONE_BATTLEFIELD, ZONE_PLAYER
from ....language.vocabulary import COLORS
from ....state.objects.combatants import defended_by
from ....state.objects.queries import Fits, Sharing
from ...grammar import GRAMMAR
from .descriptions import color_count, tagged, zone_of


class ProtectedBy(Filter, frozen=True):
    """The battles that some players protect (310.8)."""

    players: Filter

    def select(self, context: Context, within: int) -> int:
        board = context.board
        battles = context.having(TYPE_BATTLE, within & board.tags.get(ZONE_BATTLEFIELD, 0))
        protectors = board.roster.names(self.players.select(context, board.tags[ZONE_PLAYER]))
        return mask_of(index for index in members(battles) if defended_by(board, index) in protectors)

    def __str__(self) -> str:
        return f"protected by {self.players}"


GRAMMAR.add("quality", "<holder> (protect | protects)", ProtectedBy)
GRAMMAR.add("statement", "<some_player> protects <object>", lambda who, battle: Fits(battle, ProtectedBy(who)))
GRAMMAR.add("player_quality", "with <how_much> life", lambda how: Where(Compare(Stat("life", Candidate()), *how)))


GRAMMAR.add(
    "predicate",
    "(control | controls) one or more of <here> those <core>",
    lambda at, kind: (
        lambda who: Exists(all_of(Pronoun(at, kind.nouns[-1], True), BATTLEFIELD, Belonging("controller", who)))
    ),
)
GRAMMAR.add("quality", "of each of <whose> colors", lambda model: Sharing("colors", model))
GRAMMAR.add("adjectives", "<color> and all <color>", lambda *colors: tagged("color", *colors))


@GRAMMAR.rule("countable", "different color pairs among <objects>")
def _color_pairs(among: Filter) -> Amount:
    pairs = [all_of(tagged("color", a), tagged("color", b)) for a, b in combinations(COLORS.values(), 2)]
    return Arithmetic("sum", tuple([IfElse(Exists(all_of(among, color_count("=", 2), it)), ONE, ZERO) for it in pairs]))


GRAMMAR.add(
    "measure",
    "the difference between <whose> powers",
    lambda two: Arithmetic("difference", (Stat("power", two, "greatest"), Stat("power", two, "least"))),
)
GRAMMAR.add("condition", "<statement> or if <condition>", lambda *parts: Disjunction(parts), fallback=True)

# What an earlier instruction did

GRAMMAR.add(
    "described",
    "<core> goaded this way",
    lambda kind: replace(kind, zone="", place=Done("goaded"), bare=False),
)


@GRAMMAR.rule("described", "<core> <player> controlled that were put into a graveyard this way")
def _lost_by(kind: Description, players: Filter) -> Description | None:
    place = all_of(Bound("buried"), Belonging("controller", players))
    return replace(kind, zone="", place=place, bare=False) if kind.zone == "battlefield" else None


GRAMMAR.add(
    "countable",
    "cards shuffled into your library this way",
    lambda: Count(all_of(Done("returned"), zone_of(You(), "library")[1])),
)
