"""Read a dungeon card: an ability for each room, and the arrows, which card files give in brackets after it."""

import re

from .....model.filters import This
from ...language.abilities import Ability, Triggered, Unread
from ...language.tokens import plain, tokenize
from ...state.abilities.dungeons import Rooms
from ...state.abilities.trigger_conditions import OnEvent
from ..binding.binder import Setting
from ..sentences import Paragraph, split
from .modes import read_script

_ROOM = re.compile(r"([^—]+) — (.*?)(?: \(Leads to: ([^()]+)\))?")
_RESERVED = re.compile(r'You can\'t enter this dungeon unless you "venture into (\w+)\."')
_ZONES = ("command",)


def read_dungeon(text: str, names: tuple[str, ...]) -> tuple[Ability, ...]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    reserved = _RESERVED.fullmatch(plain(lines[0])) if lines else None
    rooms = [found for line in lines[bool(reserved) :] if (found := _ROOM.fullmatch(line))]
    arrows = tuple([(room[1], tuple(room[3].split(", ") if room[3] else ())) for room in rooms])
    if len(rooms) + bool(reserved) != len(lines) or not _leads_down(arrows):
        return (Unread(frozenset(), text=text, zones=_ZONES),)
    whole = Rooms(arrows, reserved[1].lower() if reserved else "", text="Its rooms.", zones=_ZONES)
    return (whole, *[_room_ability(room[1], plain(room[2]), names) for room in rooms])


def _leads_down(arrows: tuple[tuple[str, tuple[str, ...]], ...]) -> bool:
    """Say whether every room but the last leads on, and only to rooms that are listed after it."""
    order = [room for room, _ in arrows]
    is_joined = all(onward and {*onward} <= {*order[at:]} for at, (_, onward) in enumerate(arrows[:-1], 1))
    return bool(arrows) and is_joined and not arrows[-1][1] and len({*order}) == len(order)


def _room_ability(room: str, effect: str, names: tuple[str, ...]) -> Triggered:
    """309.4c."""
    paragraph = Paragraph(f"{room} — {effect}", tokenize(effect, names), (), names)
    script, unread = read_script([split(paragraph.tokens)], paragraph, Setting())
    event = OnEvent("room", This(), needs=(f"room:{room}",))
    return Triggered(event, script, unread=unread, text=paragraph.text, zones=_ZONES)
