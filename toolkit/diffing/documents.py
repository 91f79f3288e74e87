"""Position files, edited as plain JSON."""

from collections.abc import Callable, Collection

from ..model.position import Position
from ..testing.scenarios import Json

FRAME = ("game", "active", "priority", "phase", "turn", "players")
IDENTITY = ("id", "card", "controller")


def compact(position: Position) -> Json:
    """Return a position file with every id, but no empty zone and no default."""
    schema = position.rulebook.schema
    top = {"active": position.players[0], "priority": position.active, "phase": schema.default_phase}
    defaults: dict[str, Json] = {"position": top, "player": schema.player_defaults}

    def edit(keys: Json, role: str) -> Json:
        return {key: value for key, value in keys.items() if (key, value) not in defaults.get(role, {}).items()}

    return rebuilt(position.to_dict(), position, edit)


def with_only(position: Position, keys: Collection[str]) -> Json:
    """Return a compact position file that has, beside its frame and its zones, only some keys."""
    kept = {*FRAME, *IDENTITY, *position.rulebook.schema.zones, *keys}
    return rebuilt(compact(position), position, lambda each, _: {key: each[key] for key in each if key in kept})


def rebuilt(document: Json, like: Position, edit: Callable[[Json, str], Json | None]) -> Json:
    """Copy a position file, editing the keys of its "position" and each "player", "object" and "entry"."""
    schema = like.rulebook.schema

    def piles(keys: Json, names: Collection[str], role: str) -> Json:
        edited = {name: [it for item in keys[name] if (it := edit(item, role))] for name in names if name in keys}
        return {key: value for key, value in (keys | edited).items() if value != [] and key != "version"}

    players = {name: edit(keys, "player") or {} for name, keys in document["players"].items()}
    top = piles(edit(document, "position") or {}, [schema.stack_word], "entry")
    return top | {"players": {name: piles(keys, schema.zones, "object") for name, keys in players.items()}}
