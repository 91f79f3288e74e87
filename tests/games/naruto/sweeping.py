"""Put a card in a lively position, and make and resolve some of each kind of play there."""

import random

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.games.naruto.language.compiled import read
from legalplay.games.naruto.language.vocabulary import SUBJECT
from legalplay.games.naruto.turn.resolving import finish
from legalplay.model.errors import NotUnderstoodError
from legalplay.model.pool import CardPool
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


def exercise(card):
    """Put each effect of a card on the chain, whatever it costs and waits for, and resolve it. Return the outcomes."""
    reading, outcomes = read(card), []
    entries = [("activate", number, one) for number, one in enumerate(reading.activated, 1)]
    entries += [("trigger", number, one) for number, one in enumerate(reading.triggered, 1)]
    entries += [(reading.face.kind, 0, reading.spell)] * (reading.face.kind in ("jutsu", "mission"))
    for action, number, ability in entries:
        in_play = "battlefield" if reading.face.kind == "ninja" else "village"
        zone = "removed" if not number else in_play if in_play in ability.zones else ability.zones[0]
        keys = interacting_objects(card, "hand" if zone == "stack" else zone, "eoj").to_dict()
        for modes in [[mode] for mode in range(1, len(ability.script.modes) + 1)] or [[]]:
            # Each slot is given every object. Resolution keeps those that fit.
            slots = sum(len(mode.slots) for mode, _ in ability.script.parts(tuple(modes)))
            entry = {"id": "entry", "card": card, "controller": "A", "modes": modes, "x": 1}
            entry["targets"] = [["hotaru", "raiden", "minoru", "goro", "pending", "fallen", "c1", "b1", "B"]] * slots
            if number:
                entry |= {"source": "subject", "action": action, "ability": number}
                entry |= {"notes": {SUBJECT: ["hotaru"]}} if action == "trigger" else {}
            elif action == "jutsu":
                entry["user"] = "hotaru"
            pool = CardPool.of([card, *starter_cards()])
            position = legalplay.load_position(keys | {"chain": [*keys["chain"], entry]}, pool)
            run = position.rulebook.begin(position, position.pieces[position.roster.index["entry"]], _first_answer)
            run.targets = tuple(
                slot.filter.select(run, targets)
                for slot, targets in zip(
                    [slot for mode, _ in ability.script.parts(tuple(modes)) for slot in mode.slots],
                    run.targets,
                    strict=True,
                )
            )
            try:
                finish(run, ability.script, failed=False)
                outcomes.append("carried out")
            except NotUnderstoodError as error:
                outcomes.append(error.text)
    return outcomes


def _first_answer(choice):
    return choice.options[0]
