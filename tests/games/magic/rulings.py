"""Rulings on real cards, one to a line: `position => plays`.

A position is parts joined by " | ". A part is `zone: cards`, a player's `key: value`, a position's `key: value`, or
`then: play` to make a play first (`done:` resolves it too). It is A's unless it begins with "B.". Cards are joined
by " + ", and may end in their keys, as YAML. The first card is the subject, with the id `it`.

The plays are the subject's, without their targets, joined by ", ": `cast`, `flashback`, `#2` for an ability,
`kicker:1`, `x0-3`. They may be `none`, and end in `?` where the source is unknown.
"""

import re
from itertools import islice

import yaml

import legalplay

from ...stories import played, reloaded

_ZONES = {"field": "battlefield"} | {zone: zone for zone in ("hand", "graveyard", "library", "exile", "command")}
_OF_THE_POSITION = ("phase", "active", "priority")


def _objects(text):
    for each in text.split(" + "):
        count, name, keys = re.fullmatch(r"(\d+ )?([^{]*?) ?(\{.*\})?", each).groups()
        for _ in range(int(count or 1)):
            yield {"card": name, **{k: True if v is None else v for k, v in yaml.safe_load(keys or "{}").items()}}


def build(text, cards):
    state = {"game": "magic", "priority": "A", "players": {"A": {}, "B": {}}}
    steps, subject = [], {"id": "it"}
    for part in text.split(" | "):
        key, value = part.split(": ", 1)
        player, key = state["players"]["B" if key.startswith("B.") else "A"], key.removeprefix("B.")
        if key in ("then", "done"):
            steps.append((key, value))
        elif key in _ZONES or key == "stack":
            objects = list(_objects(value))
            objects[0] |= subject
            subject = {}
            (state if key == "stack" else player).setdefault(_ZONES.get(key, key), []).extend(objects)
        else:
            (state if key in _OF_THE_POSITION else player)[key] = value if key == "mana_pool" else yaml.safe_load(value)
    position = legalplay.load_position(state, cards)
    for key, play in steps:
        position = reloaded(legalplay.apply(position, play) if key == "then" else played(position, play), cards)
    return position


def _label(play):
    words = [play.face, play.ability and f"#{play.ability}", play.alternative]
    words += [f"{name}:{times}" for name, times in sorted(play.additional.items())]
    words += [play.modes and "m" + "".join(map(str, play.modes))]
    return " ".join(str(word) for word in words if word) or play.action


def summary(position, cards):
    """Describe the subject's plays, having made sure that one of each kind can be checked, paid for and saved."""
    plays = legalplay.plays(position, "it")
    kinds = {}
    for play in plays:
        kinds.setdefault(_label(play), []).append(play)
    words = []
    for label, alike in kinds.items():
        assert legalplay.check(position, alike[-1].to_dict()).status == "legal"
        payments = list(islice(legalplay.payments(position, alike[-1]), 3))
        assert payments
        for payment in payments:
            after = legalplay.apply(position, alike[-1], payment)
            assert reloaded(after, cards) == after
        xs = [play.x for play in alike if play.x is not None]
        words.append(f"{label} x{min(xs)}-{max(xs)}" if xs else label)
    return (", ".join(sorted(words)) or "none") + "?" * bool(plays.unknown)


def by_rule(text):
    """Return each comment's positions, with the plays that they should have."""
    rules = {}
    for line in filter(None, text.splitlines()):
        if line.startswith("#"):
            title = line.lstrip("# ")
        else:
            rules.setdefault(title, []).append(line.split(" => "))
    return rules
