"""What an engine declares, under `accepts` in its reply to `hello`."""

from contextlib import suppress

from msgspec import Struct

from ...model.cards import Card
from ...model.errors import InputError
from ...model.formats.schema import ENTRY_KEYS
from ...model.pool import CardPool
from ...model.position import PLAYER, STACK, Position
from ...positions import load_position
from ...solver.legality.api import plays
from ...solver.legality.space import PlaySpace, blocks_of
from ...testing.scenarios import Json
from ..documents import FRAME, IDENTITY, compact, rebuilt

DECLARATION = tuple(key for key in ENTRY_KEYS if key != "departed")
_ALWAYS = frozenset({*FRAME, *IDENTITY, *DECLARATION})


class Accepts(Struct, frozen=True):
    """None stands for everything."""

    keys: frozenset[str] | None = None
    zones: frozenset[str] | None = None
    phases: frozenset[str] | None = None
    actions: frozenset[str] | None = None
    cards: frozenset[str] | None = None
    invented_cards: bool = True
    real_cards_first: bool = False

    def has(self, what: str, name: str) -> bool:
        """Say whether a name is among the "keys", "zones", "phases", "actions" or "cards"."""
        listed = getattr(self, what)
        return listed is None or name in listed

    def knows(self, card: Card) -> bool:
        return self.invented_cards if card.inline else self.has("cards", card.name)

    def plays(self, position: Position, source: str | None = None) -> PlaySpace:
        """Return our plays of the kinds that the engine takes."""
        space = plays(position, source)
        if self.actions is None:
            return space
        return PlaySpace([block for block in blocks_of(space) if block.head.action in self.actions], space.unknown)

    def obstacle(self, position: Position) -> str:
        """Name something in a position that the engine cannot load, if there is any."""
        if not self.has("phases", position.phase):
            return f"the phase {position.phase}"
        for piece in position.pieces:
            if piece.zone not in (PLAYER, STACK) and not self.has("zones", piece.zone):
                return f"the zone {piece.zone}"
            is_token = piece.card is not None and piece.card.layout == "token"  # the key `token` answers for it
            if piece.card is not None and not is_token and not self.knows(piece.card):
                return "an invented card" if piece.card.inline else "a card that it does not list"
        return next((f"the key {key}" for key in self._lacking_keys(position)), "")

    def _lacking_keys(self, position: Position) -> list[str]:
        if self.keys is None:
            return []
        found: list[str] = []

        def note(keys: Json, _: str) -> Json:
            kept = self._kept(position, keys)
            found.extend(key for key in keys if key not in kept or kept[key] is not keys[key])
            return keys

        rebuilt(compact(position), position, note)
        if found and self._says_all(position):
            return []
        return sorted(found, key=lambda key: key != position.rulebook.schema.stack_word)

    def _says_all(self, position: Position) -> bool:
        """A key may say only what the rest of the file implies, such as the order of two timestamps."""
        cards = CardPool.of({piece.card for piece in position.pieces if piece.card and not piece.card.inline})
        with suppress(InputError):
            return load_position(self.loadable(position), cards) == position
        return False

    def long_form(self, position: Position) -> Json:
        """Return the file of a position that has no obstacle."""
        document = position.to_dict()
        return document if self.keys is None else {"version": document["version"]} | self._kept(position, document)

    def _kept(self, position: Position, keys: Json) -> Json:
        """An engine may list just some entries of a mapping, as `key.entry`."""
        schema, kept = position.rulebook.schema, {}
        for key, value in keys.items():
            if self.has("keys", key) or key in _ALWAYS or key in schema.player_defaults or key in schema.zones:
                kept[key] = value
            elif isinstance(value, dict) and (some := {k: value[k] for k in value if self.has("keys", f"{key}.{k}")}):
                kept[key] = value if some == value else some
        return kept

    def loadable(self, position: Position) -> Json:
        """Return the file of a position much like this one, less the keys and zones that the engine lacks."""
        document = rebuilt(compact(position), position, lambda keys, _: self._kept(position, keys))
        zones = [zone for zone in position.rulebook.schema.zones if not self.has("zones", zone)]
        players = {name: {k: keys[k] for k in keys if k not in zones} for name, keys in document["players"].items()}
        return document | {"players": players}


EVERYTHING = Accepts()
