"""Give phase-python the cards and the state of a position."""

import json
import re
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import msgspec
import phase

Json = dict[str, Any]

PHASES = {
    "upkeep": "Upkeep", "draw": "Draw", "main1": "PreCombatMain", "begin_combat": "BeginCombat",
    "declare_attackers": "DeclareAttackers", "declare_blockers": "DeclareBlockers", "combat_damage": "CombatDamage",
    "end_combat": "EndCombat", "main2": "PostCombatMain", "end": "End",
}  # fmt: skip
COUNTERS = {"+1/+1": "P1P1", "-1/-1": "M1M1"}
COLORS = {"W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green", "C": "Colorless"}
TURN_FACTS = {"life_lost": "life_lost_this_turn", "life_gained": "life_gained_this_turn"}
ACCEPTS = {
    "keys": [
        "owner", "lands_played", "mana_pool", "tapped", "summoning_sick", "damage", "counters",
        "attached_to", "token", "attacking", "blocking", "blocked", *[f"this_turn.{fact}" for fact in TURN_FACTS],
    ],
    "zones": ["hand", "battlefield", "graveyard", "library", "exile"],
    "actions": ["cast", "activate", "land", "special", "trigger", "attack", "block", "damage"],
}  # fmt: skip


class RefusalError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@cache
def compiled(name: str, cost: str, line: str, text: str, fields: str) -> Json:
    """Have phase-python read a card, which it takes in MTGJSON's shape."""
    printed, (types, _, subtypes) = json.loads(fields), (part.split() for part in line.partition(" — "))
    supertypes = [word for word in types if word in ("Basic", "Legendary", "Snow", "World")]
    symbols, colors = re.findall(r"\{(.*?)\}", cost), list(printed.get("colors", ()))
    card = {
        "name": name, "layout": "normal", "type": line, "supertypes": supertypes, "subtypes": subtypes,
        "types": [word for word in types if word not in supertypes], "text": text.replace("~", name),
        "colors": colors, "colorIdentity": colors, "keywords": [], "identifiers": {}, "legalities": {},
        "manaValue": float(sum(int(symbol) if symbol.isdigit() else symbol != "X" for symbol in symbols)),
        **{key: printed[key] for key in ("power", "toughness", "loyalty", "defense") if key in printed},
        **({"manaCost": cost} if cost else {}),
    }  # fmt: skip
    return phase.build_oracle_face_multi(card, None)  # which finds the keywords in the text


def printed(card: str | Json, pool: Any) -> tuple[str, ...]:
    if isinstance(card, str):
        faces = [(it.name, it.cost, it.type_line, it.text, it.fields) for it in pool.find("magic", card).faces]
    else:
        faces = [(it["name"], it["cost"], it["type"], it["text"], it["fields"]) for it in card["faces"]]
    if len(faces) > 1:
        raise RefusalError("unknown", "the adapter does not load cards with several faces")
    face = (*faces[0][:4], json.dumps(faces[0][4]))
    if not isinstance(card, str) and '"Unimplemented"' in json.dumps(compiled(*face)):
        raise RefusalError("unknown", "phase-python does not understand an invented card")
    return face


@lru_cache(maxsize=4)
def database(cards: frozenset[tuple[str, ...]]) -> Any:
    return phase.Engine.from_json(json.dumps({card[0].lower(): compiled(*card) for card in cards}))


def loaded(position: Json, pool: Any) -> tuple[Any, Any, list[str], dict[int, str]]:
    """phase-python has no way to state a position, so a game is dealt and its saved state is edited.

    Return its card database, the game, the players' names and the id of each of its objects.
    """
    seats = list(position["players"])
    if len(seats) != 2:
        raise RefusalError("unknown", "the adapter seats two players")
    placed = [
        (seat, zone, item, printed(item["card"], pool))
        for seat, name in enumerate(seats)
        for zone in ACCEPTS["zones"]
        for item in position["players"][name].get(zone, ())
    ]
    filler = ("Filler", "", "Land", "", "{}")
    engine = database(frozenset([filler, *[card for *_, card in placed]]))
    decks = [[card[0] for seat, _, _, card in placed if seat == side] + [filler[0]] for side in (0, 1)]
    saved = engine.new_game(*decks, first_player=0).state()
    state, ids = saved["state"], {}
    spare, state["objects"] = state["objects"], {}
    turn, active, priority = position.get("turn", 1), seats.index(position["active"]), seats.index(position["priority"])
    for name, player in zip(seats, state["players"], strict=True):
        player |= player_keys(position["players"][name])
    for seat, zone, item, card in placed:
        number = next(n for n, it in spare.items() if (it["name"], it["owner"]) == (card[0], seat))
        state["objects"][number] = spare.pop(number) | {"zone": zone.title(), "timestamp": len(ids)}
        state["objects"][number] |= {"owner": seats.index(item.get("owner", seats[seat]))}
        (state if zone in ("battlefield", "exile") else state["players"][seat])[zone].append(int(number))
        ids[int(number)] = item["id"]
    numbers = {id: number for number, id in ids.items()}
    permanents = [item for _, zone, item, _ in placed if zone == "battlefield"]
    for item in [item for _, zone, item, _ in placed if zone == "battlefield" or "counters" in item]:
        set_status(state["objects"], item, numbers, turn)
    state |= {
        "turn_number": turn, "phase": PHASES[position["phase"]], "active_player": active, "priority_player": priority,
        "waiting_for": {"type": "Priority", "data": {"player": priority}}, "next_timestamp": len(ids) + 1,
        "lands_played_this_turn": state["players"][active]["lands_played_this_turn"], "zone_changes_this_turn": [],
        "combat": combat(permanents, numbers, seats, position["phase"], 1 - active),
    }  # fmt: skip
    return engine, engine.load_game(compressed(saved)), seats, ids


def player_keys(keys: Json) -> Json:
    facts = keys.get("this_turn", {})
    if "counters" in keys:
        raise RefusalError("unknown", "the adapter cannot give a player counters")
    mana = [
        {"color": COLORS[letter], "source_id": 0, "snow": False, "restrictions": []}
        for letter in re.findall(r"\w", keys.get("mana_pool", ""))
    ]
    return {
        "hand": [], "library": [], "life": keys["life"], "lands_played_this_turn": keys.get("lands_played", 0),
        "mana_pool": {"mana": mana}, "drew_from_empty_library": False, "cards_drawn_this_turn": 0,
        **{TURN_FACTS[fact]: number for fact, number in facts.items()},
    }  # fmt: skip


def set_status(objects: Json, item: Json, numbers: dict[str, int], turn: int) -> None:
    it, is_sick = objects[str(numbers[item["id"]])], item.get("summoning_sick", False)
    it["counters"] = {COUNTERS.get(kind, kind): number for kind, number in item.get("counters", {}).items()}
    it |= {"tapped": item.get("tapped", False), "damage_marked": item.get("damage", 0)}
    it |= {"summoning_sick": is_sick, "entered_battlefield_turn": turn * is_sick, "is_token": item.get("token", False)}
    if "loyalty" in it["counters"]:
        it["loyalty"] = it["counters"]["loyalty"]
    if host := item.get("attached_to"):
        if host not in numbers:
            raise RefusalError("unknown", "the adapter attaches nothing to a player")
        it["attached_to"] = {"type": "Object", "data": numbers[host]}
        objects[str(numbers[host])]["attachments"].append(it["id"])


def attack_target(id: str, numbers: dict[str, int], seats: list[str]) -> Json:
    return {"type": "Player", "data": seats.index(id)} if id in seats else {"type": "Planeswalker", "data": numbers[id]}


def combat(permanents: list[Json], numbers: dict[str, int], seats: list[str], step: str, defender: int) -> Json | None:
    if step in ("upkeep", "draw", "main1", "main2", "end"):
        return None
    blocking = {numbers[it["id"]]: [numbers[id] for id in it["blocking"]] for it in permanents if it.get("blocking")}
    blockers = {one: [each for each in blocking if one in blocking[each]] for one in chain(*blocking.values())}
    attackers = [
        {
            "object_id": numbers[it["id"]], "defending_player": defender, "band_id": None,
            "attack_target": attack_target(it["attacking"], numbers, seats),
            "blocked": it.get("blocked", False) or numbers[it["id"]] in blockers,
        }
        for it in permanents if "attacking" in it
    ]  # fmt: skip
    return {
        "attackers": attackers, "blocker_assignments": blockers, "blocker_to_attacker": blocking,
        "blockers_declared_by": [defender] * (step not in ("begin_combat", "declare_attackers")),
        "damage_assignments": {}, "pending_damage": [], "damage_step_index": None, "first_strike_done": False,
        "regular_damage_done": step in ("combat_damage", "end_combat"),
    }  # fmt: skip


def compressed(saved: Json) -> str:
    """Leave out the deck lists and the log, which no rule reads."""
    saved["state"].pop("resolved_rules_journal", None)
    saved["state"]["deck_pools"] = []
    return msgspec.json.encode(saved).decode()
