"""Put a card in a lively position, and make and resolve some of each kind of play there."""

import random

import legalplay
from tests.games.naruto.scenes import GORO, HOTARU, MINORU, chain, chakra, obj, scene

ZONES = ("hand", "village", "battlefield", "chakra", "discard", "deck", "rewards", "reinforcements", "removed")


def interacting_objects(card, zone, phase):
    ours = {
        "hand": [obj("flick", "Cinder Flick"), obj("held", "Akane Needlepoint"), *chakra("WELN", "h")],
        "battlefield": [obj("hotaru", HOTARU, team="a1"), obj("raiden", "Raiden Bellringer", team="a1", injured=True)],
        "chakra": chakra("FFWWEELLNN"),
        "discard": [obj("fallen", MINORU)],
        "deck": chakra("FWELN", "d"),
        "turn_marker": 9,
    }
    ours[zone] = [obj("subject", card, **{"team": "a1"} if zone == "battlefield" else {}), *ours.get(zone, [])]
    theirs = {
        "battlefield": [obj("minoru", MINORU, team="b1"), obj("goro", GORO, team="b1", coins={"-1/-1": 1})],
        "hand": chakra("FW", "bh"),
        "chakra": chakra("FW", "b"),
    }
    stack = [obj("pending", "Firm Footing", controller="B", user="goro")] * (phase == "eoj")
    return scene(ours, theirs, phase=phase, battles=[["a1", "b1"]], chain=stack)


def try_everywhere(card, zones=ZONES):
    """Return how many plays were made."""
    rng, made = random.Random(0), 0
    for zone in zones:
        for phase in ("mission", "eoj"):
            position = interacting_objects(card, zone, phase)
            position.describe("subject")
            legalplay.why_no_plays(position, "subject")
            spaces = legalplay.plays(position).by_source()
            chosen = [spaces["subject"].sample(rng) for _ in range(3)] if "subject" in spaces else []
            if zone == "battlefield":
                chosen += [spaces[id][0] for id in ("flick", "held") if id in spaces]
            for play in dict.fromkeys(chosen):
                assert legalplay.check(position, play).status == "legal"
                _play_out(legalplay.apply(position, play), rng)
                made += 1
    return made


def _play_out(position, rng):
    for _ in range(4):
        triggers = (
            [play for play in legalplay.plays(position) if play.action == "trigger"]
            if position.to_dict().get("waiting")
            else []
        )
        if triggers:
            position = legalplay.apply(position, triggers[0])
        elif chain(position) and not position.rulebook.triggers_wait(position):
            resolution = legalplay.resolve(position, lambda choice: choice.options[rng.randrange(choice.options.count)])
            if resolution.outcome == "unknown":
                return
            position = resolution.position
        else:
            return
