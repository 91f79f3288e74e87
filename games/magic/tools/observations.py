"""What a player sees of a Magic position, in words and as numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....model.bits import members
from ....model.board import Board, Characteristics
from ....model.cards import Card, Face
from ....model.position import STACK, Piece, Position
from ....model.records import Record
from ....solver.analysis.move_steps import MoveSteps, PlaySteps, SubsetSteps
from ....solver.contract.execution import Options
from ...common.observer import Observer
from ..events.libraries import Orders
from ..language.abilities import Keyword
from ..language.compiled import read
from ..plays.during_resolution import PlaysOrNone
from ..state.objects.printed_forms import FACE_DOWN_COSTS

_POINTS_PER_LIFE = 0.5
_POINTS_PER_CARD = 0.5  # in hand, or a land in play; any other permanent counts double
_POINTS_PER_SIZE = 0.25  # for each point of power, toughness or loyalty

_STATES = ("tapped", "summoning_sick", "attacking", "blocking", "attached")

_WORDS = """cast, activate, land, trigger, special, free, additional, kicker, kicker 2, multikicker, buyback, bargain,
casualty, conspire, gift, offspring, replicate, squad, teamwork, overload, evoke, bestow, dash, blitz, awaken, cleave,
mutate, impending, prototype, morph, megamorph, disguise, manifest, madness, miracle, surge, spectacle, prowl,
freerunning, sneak, web-slinging, emerge, offering, more than meets the eye, flashback, jump-start, retrace, escape,
disturb, harmonize, mayhem, warp, foretell, plot, suspend, unlock, fuse, top, bottom, W, U, B, R, G, white, blue,
black, red, green, {W}, {U}, {B}, {R}, {G}, {C}, plains, island, swamp, mountain, forest"""

_FEATURES = """life, lands_played, counter:poison, pool:W, pool:U, pool:B, pool:R, pool:G, pool:C, mana_value, cost:W,
cost:U, cost:B, cost:R, cost:G, cost:X, power, toughness, damage, loyalty, counter:+1/+1, counter:-1/-1, counter_total,
x, color:W, color:U, color:B, color:R, color:G, type:artifact, type:battle, type:creature, type:enchantment,
type:instant, type:land, type:planeswalker, type:sorcery, supertype:legendary, kind:ability, state:tapped,
state:summoning_sick, state:token, state:face_down, state:blocked, ability:mana, ability:activated, ability:triggered,
ability:static, keyword:deathtouch, keyword:defender, keyword:double strike, keyword:first strike, keyword:flash,
keyword:flying, keyword:haste, keyword:hexproof, keyword:indestructible, keyword:lifelink, keyword:menace,
keyword:protection, keyword:reach, keyword:shroud, keyword:trample, keyword:vigilance, keyword:ward"""

_WORD_KEYS = """action, adds_types, alternative, cast_from, cast_with, creature_types, denied, dormant, exiled_by,
gains, loses, phase, removes_types, replaces_types, restrictions, rules, subtypes, supertypes, types, until,
pending, next_phases, time_of_day, opening_hand"""


def _listed(words: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in words.split(","))


class MagicObserver(Observer):
    secret_zones = searchable_zones = ("hand", "library")
    shown_keys = ("counters", "attached_to", "attacking", "blocking")
    zones_in_view = ("hand", "battlefield")
    piled_zones = ("library",)
    masking_zones = ("battlefield", STACK)
    word_keys = frozenset(_listed(_WORD_KEYS))
    id_maps = frozenset({"distribution", "known", "marked_mana", "commander_casts", "commander_damage", "blocks"})
    telltale_keys = ("face", "unlocked")

    room = Record(hand=16, battlefield=40, graveyard=32, exile=16, command=2, library=60)
    words = _listed(_WORDS)
    features = _listed(_FEATURES)
    links = ("attached_to", "attacking", "blocking")
    zones_by_importance = ("hand", "battlefield", "library", "command", "exile", "graveyard")

    def linking(self, board: Board) -> int:
        get = board.tags.get
        return get("state:attached", 0) | get("state:attacking", 0) | get("state:blocking", 0)

    def answering(self, position: Position, options: Options) -> MoveSteps:
        if isinstance(options, Orders):
            return SubsetSteps(options.ids, (len(options.ids),), ordered=True)
        if isinstance(options, PlaysOrNone):
            return PlaySteps(position, options.space, (None,), self.words)
        return super().answering(position, options)

    def standing(self, position: Position, player: str) -> float:
        board = position.board
        own, tagged = board.tags[f"controller:{player}"], board.tags.get
        permanents = own & tagged("zone:battlefield", 0)
        cards = (own & tagged("zone:hand", 0) | permanents).bit_count()
        cards += (permanents & ~tagged("type:land", 0)).bit_count()
        values = [board.characteristics[index].values for index in members(permanents)]
        size = sum(max(each.get(key) or 0, 0) for each in values for key in ("power", "toughness", "loyalty"))
        life: int = board.characteristics[position.roster.index[player]].values["life"]
        return life * _POINTS_PER_LIFE + cards * _POINTS_PER_CARD + size * _POINTS_PER_SIZE

    def status(self, characteristics: Characteristics) -> Sequence[str]:
        values = characteristics.values
        if "zone:battlefield" not in characteristics.tags:
            return ("sideboard",) if "zone:sideboard" in characteristics.tags else ()
        words = [f"{values['power']}/{values['toughness']}"] if "power" in values else []
        words += [f"{key} {values[key]}" for key in ("damage", "loyalty") if values.get(key)]
        return words + [key.replace("_", " ") for key in _STATES if f"state:{key}" in characteristics.tags]

    def printed(self, face: Face) -> str:
        fields = face.fields
        size = (
            f"{fields['power']}/{fields.get('toughness')}"
            if "power" in fields
            else fields.get("loyalty") or fields.get("defense")
        )
        return " | ".join(
            filter(
                None,
                [
                    f"{face.name} {face.cost}".strip(),
                    f"{face.type_line} {size or ''}".strip(),
                    face.text.replace("\n", " / "),
                ],
            )
        )

    def sees(self, position: Position, viewer: str, piece: Piece) -> bool:
        state = piece.state
        if piece.zone == "library":
            return False
        if "hidden" in state:
            return any(grant["player"] == viewer for grant in state.get("playable", ()))
        face_down = "face_down" in state or state.get("exiled_by") == "foretell"
        face_down = face_down or (piece.zone == STACK and state.get("alternative") in FACE_DOWN_COSTS)
        return piece.controller == viewer or not (face_down or piece.zone == "hand" or "sideboard" in state)

    def could_be(self, card: Card, zone: str, keys: Mapping[str, Any]) -> bool:
        if keys.get("exiled_by") == "foretell":
            needed: tuple[str, ...] = ("foretell",)
        elif zone in self.masking_zones and not keys.get("manifested"):
            disguised = keys.get("disguised") or keys.get("alternative") == "disguise"
            needed = ("disguise",) if disguised else ("morph", "megamorph")
        else:
            return True
        return any(isinstance(each, Keyword) and each.name in needed for each in read(card).faces[0].abilities)

    def measure(self, characteristics: Characteristics, feature: str) -> int:
        kind, _, symbol = feature.partition(":")
        if kind in ("pool", "cost"):
            return str(characteristics.values.get("mana_pool" if kind == "pool" else "cost") or "").count(symbol)
        return super().measure(characteristics, feature)
