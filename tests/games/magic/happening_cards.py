"""Invented cards for the stories about triggers, replacement effects and state-based actions."""

import legalplay
from tests.stories import position, reloaded

from .turn.playing import nodes


def _creature(name, text="", pt="2/2", type="Creature — Bear", cost="0"):
    return {"name": name, "cost": cost, "type": type, "text": text, "pt": pt}


def _other(name, type, text, cost="0", **more):
    return {"name": name, "cost": cost, "type": type, "text": text, **more}


COMMON = (
    _creature("Cub"),
    _creature("Ogre", pt="4/4"),
    _other("Zap", "Instant", "~ deals 3 damage to any target."),
    _other("Slay", "Instant", "Destroy target creature."),
    _other("Purge", "Sorcery", "Destroy all creatures."),
    _other("Balm", "Instant", "You gain 2 life."),
    _other("Muster", "Instant", "Create two 1/1 white Soldier creature tokens."),
    _other("Dirt", "Land", "{T}: Add {C}.", cost=""),
)


class Table:
    """Builds positions from the common cards and the invented ones given: name=text or name=(type, text)."""

    def __init__(self, **invented):
        cards = [self._card(name, it) for name, it in invented.items()]
        self.cards = legalplay.load_cards(*COMMON, *cards)

    @staticmethod
    def _card(name, it):
        if isinstance(it, str):
            return _creature(name, it)
        type, text, *more = it
        card = _creature(name, text, type=type) if "Creature" in type else _other(name, type, text)
        return card | (more[0] if more else {}) | ({"cost": ""} if type == "Land" else {})

    def __call__(self, **keys):
        return position(self.cards, **keys)

    def saved(self, now):
        """Return the position after a round trip through a file, which must not change it."""
        after = reloaded(now, self.cards)
        assert after == now
        return after

    def reach(self, start, turn, phase):
        """Return the position at the first priority of a later step with an empty stack."""
        waits = (node.position for node in nodes(start) if node.kind == "priority")
        due = (now for now in waits if (now.turn, now.phase) == (turn, phase) and not now.to_dict()["stack"])
        return self.saved(next(due))


def listed(position):
    plays = legalplay.plays(position)
    assert not plays.unknown
    return [str(play) for play in plays]


def resolved(position, chooser=None):
    resolution = legalplay.resolve(position, chooser)
    assert resolution.outcome != "unknown", resolution.unknown
    return resolution.position


def played_out(position, play=None, chooser=None):
    """Make a play, then declare each trigger in the first way and resolve everything."""
    position = position if play is None else legalplay.apply(position, play)
    while (keys := position.to_dict()).get("waiting") or keys["stack"]:
        if keys.get("waiting"):
            plays = legalplay.plays(position)
            assert not plays.unknown
            position = legalplay.apply(position, plays[0])
        else:
            position = resolved(position, chooser)
    return position


def life(position, player):
    return position.to_dict()["players"][player]["life"]


def ids(position, player, zone):
    return sorted(each["id"] for each in position.to_dict()["players"][player][zone])


def waiting(position):
    return [memo["source"] for memo in position.to_dict().get("waiting", ())]


def aimed(source, target):
    return {"source": source, "targets": [[target]]}


def answering(*answers):
    left = list(answers)
    return lambda choice: left.pop(0) if left else choice.options[0]


def one_by_one(position, *plays, chooser=None):
    for play in plays:
        position = played_out(position, play, chooser)
    return position


def targets_of(position, source):
    plays = legalplay.plays(position, source)
    assert not plays.unknown
    return sorted(id for play in plays for slot in play.targets for id in slot)
