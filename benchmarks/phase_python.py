"""phase-python as a peer. It has no way to state a position, so a game is dealt and its saved state is edited."""

import json
import random
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import legalplay

_ZONES = {"hand": "Hand", "battlefield": "Battlefield", "graveyard": "Graveyard"}
_KEYWORD = re.compile(r"(?m)(?:^|, )(Enchant|Protection|[A-Za-z ]+(?= \{|, |$))")
_COMBAT = {
    "DeclareAttackers": ("valid_attack_targets_by_attacker", "attacks", {"bands": []}),
    "DeclareBlockers": ("valid_block_targets", "assignments", {}),
}
_NO_MOVES = ("CancelCast", "Concede", "DecideOptionalEffectAndRemember")
_MOST_PROMPTS, _MOST_DRAWS = 20_000, 100
_FILLER = legalplay.load_cards({"name": "Filler", "type": "Basic Land", "text": ""}).find("magic", "Filler")


def _face(card: legalplay.Card) -> dict[str, Any]:
    """Return a card's front in MTGJSON's shape."""
    face = card.faces[0]
    types, _, subtypes = (part.split() for part in face.type_line.partition(" — "))
    supertypes = [word for word in types if word in ("Basic", "Legendary", "Snow")]
    text = face.text.replace("~", face.name)
    symbols = re.findall(r"\{(.*?)\}", face.cost)
    return {
        "name": card.name,
        "layout": "normal",
        "type": face.type_line,
        "supertypes": supertypes,
        "types": [word for word in types if word not in supertypes],
        "subtypes": subtypes,
        "text": re.sub(r"(?m)^([+−]?\d+):", r"[\1]:", text),
        "colors": list(face.fields["colors"]),
        "colorIdentity": list(face.fields["colors"]),
        "keywords": [word.capitalize() for word in _KEYWORD.findall(text)],
        "manaValue": float(sum(int(symbol) if symbol.isdigit() else symbol != "X" for symbol in symbols)),
        "identifiers": {},
        "legalities": {},
        **{key: face.fields[key] for key in ("power", "toughness", "loyalty") if key in face.fields},
        **({"manaCost": face.cost} if face.cost else {}),
    }


def _game(position: legalplay.Position) -> Any:
    import phase

    sides = [[p for p in position.pieces if p.zone in _ZONES and p.controller == name] for name in position.players]
    cards = {piece.card for side in sides for piece in side} | {_FILLER}
    faces = {card.name.lower(): phase.build_oracle_face(_face(card), None) for card in cards}
    engine = phase.Engine.from_json(json.dumps(faces))
    decks = [[piece.card.name for piece in side] + [_FILLER.name] * (60 - len(side)) for side in sides]
    game = engine.new_game(*decks, first_player=0)
    while game.phase != "PreCombatMain":
        waiting = game.waiting_for()["data"]
        game.apply(waiting["player"] if "player" in waiting else waiting["pending"][0]["player"], game.actions()[0])
    saved = game.state()
    state, objects = saved["state"], saved["state"]["objects"]
    state["lands_played_this_turn"] = position.describe(position.active).get("lands_played", 0)
    for seat, side in zip(state["players"], sides, strict=True):
        seat["library"], seat["hand"] = seat["hand"] + seat["library"], []
        for number in seat["library"]:
            objects[str(number)]["zone"] = "Library"
        for piece in side:
            number = next(n for n in seat["library"] if objects[str(n)]["name"] == piece.card.name)
            seat["library"].remove(number)
            (state if piece.zone == "battlefield" else seat)[piece.zone].append(number)
            objects[str(number)]["zone"] = _ZONES[piece.zone]
            if piece.zone == "battlefield":
                now = position.describe(piece.id)
                objects[str(number)] |= {key: bool(now.get(key)) for key in ("tapped", "summoning_sick")}
                objects[str(number)]["entered_battlefield_turn"] = 0
                if loyalty := now.get("counters", {}).get("loyalty"):
                    objects[str(number)] |= {"loyalty": loyalty, "counters": {"loyalty": loyalty}}
    return engine.load_game(saved)


def listing(position: legalplay.Position) -> Any:
    """Return phase-python's listing. It gives no modes, X or targets, so only the playable cards are compared."""
    game = _game(position)
    objects = game.state()["state"]["objects"]
    details = [action.data or {} for action in game.actions()]
    theirs = {objects[str(it[key])]["name"] for it in details for key in ("object_id", "source_id") if key in it}
    ours = {position.describe(id)["name"] for id in legalplay.plays(position).by_source()}
    if theirs != ours:
        raise SystemExit(f"phase-python and legalplay differ on whether these can be played: {sorted(theirs ^ ours)}")
    return game.actions


def random_games(decks: Sequence[legalplay.Deck]) -> Callable[[int], int]:
    """Return a function that plays the game of a seed with the policy of `Node.random_move`, and gives its turns."""
    import phase

    faces = {card.name.lower(): phase.build_oracle_face(_face(card), None) for deck in decks for card in deck.cards()}
    engine, lists = phase.Engine.from_json(json.dumps(faces)), [[card.name for card in deck.cards()] for deck in decks]

    def play(seed: int) -> int:
        game, rng = engine.new_game(*lists, seed=seed, first_player=seed % 2), random.Random(seed)
        for _ in range(_MOST_PROMPTS):
            prompt = game.waiting_for()
            if prompt["type"] == "GameOver":
                break
            _answer(game, prompt["type"], prompt["data"], rng)
        return game.turn

    return play


def _answer(game: Any, kind: str, asked: dict[str, Any], rng: random.Random) -> None:
    if kind == "MulliganDecision":
        return game.apply(asked["pending"][0]["player"], {"type": kind, "data": {"choice": {"type": "Keep"}}})
    if kind in _COMBAT:  # it lists few of the legal declarations, so some are drawn until one is accepted
        offered, key, more = _COMBAT[kind]
        for _ in range(_MOST_DRAWS):
            picks = {int(creature): rng.choice([None, *others]) for creature, others in sorted(asked[offered].items())}
            pairs = [[creature, other] for creature, other in picks.items() if other is not None]
            with suppress(RuntimeError, ValueError):
                return game.apply(asked["player"], {"type": kind, "data": {key: pairs, **more}})
    groups: dict[Any, list[Any]] = {}
    actions = game.actions()
    for action in [each for each in actions if each.kind not in _NO_MOVES] or actions:
        details = action.data if kind == "Priority" and action.data else {}
        groups.setdefault(details.get("object_id", details.get("source_id")), []).append(action)
    return game.apply(asked["player"], rng.choice(rng.choice(list(groups.values()))))
