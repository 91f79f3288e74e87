"""Read a phase-python game as a position with moves, and make moves in it."""

import json
import random
from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice, product
from typing import Any

import msgspec
from loading import COUNTERS, PHASES, Json, RefusalError, attack_target, compressed

OUR_PHASES = {theirs: ours for ours, theirs in PHASES.items()} | {"Cleanup": "end", "Untap": "upkeep"}
FIGHTING = ("DeclareAttackers", "DeclareBlockers", "CombatDamage", "EndCombat")
OUR_COUNTERS = {theirs: ours for ours, theirs in COUNTERS.items()}
DECISIONS = {
    "Priority": "priority", "TriggerTargetSelection": "trigger", "DeclareAttackers": "attack",
    "DeclareBlockers": "block", "AssignCombatDamage": "damage", "GameOver": "over",
}  # fmt: skip
# The prompts that make up a play. Any other prompt on the way to the stack is about its payment.
DECLARING = {
    "TargetSelection", "TriggerTargetSelection", "ModeChoice", "AbilityModeChoice", "OptionalCostChoice",
    "AlternativeCastChoice", "CastingVariantChoice", "ChooseXValue", "DistributeAmong",
}  # fmt: skip
NOT_ANSWERS = {"CancelCast", "Concede", "DecideOptionalEffectAndRemember", "ChooseReplacementAndRemember"}
PASS = {"type": "PassPriority"}
MOST_TRIED, MOST_LISTED, COPIED_LIBRARY = 150, 20_000, 10


class Table:
    """A live game. A move changes it and makes a new table, so `diff`'s habit of never going back is relied on."""

    def __init__(self, engine: Any, game: Any, seats: list[str], ids: dict[int, str], memo: dict[Any, Any]) -> None:
        self.engine, self.game, self.seats, self.ids, self.memo = engine, game, seats, ids, memo
        self.prompt = game.waiting_for()
        self.kind, self.seat = DECISIONS.get(self.prompt["type"]), self.prompt["data"].get("player")

    @cached_property
    def saved(self) -> Json:
        return self.game.state()

    @cached_property
    def _board(self) -> int:
        """Saving a game is slow, so what was learnt from one is kept while nothing changes but the step or priority."""
        game = self.game
        seen = game.battlefield(), game.stack(), game.exile(), game.player(0), game.player(1)
        return hash(msgspec.json.encode([seen, game.turn, game.phase in FIGHTING and (game.phase, self.kind)]))

    @cached_property
    def _abridged(self) -> str:
        """Most of the time that a copy takes goes on libraries, and no declaration reads far into one."""
        state = self.saved["state"]
        deep = {str(number) for player in state["players"] for number in player["library"][COPIED_LIBRARY:]}
        players = [player | {"library": player["library"][:COPIED_LIBRARY]} for player in state["players"]]
        objects = {number: it for number, it in state["objects"].items() if number not in deep}
        return compressed(self.saved | {"state": state | {"players": players, "objects": objects}})

    def fork(self) -> Any:
        return self.engine.load_game(self._abridged)

    def id(self, target: int | Json) -> str:
        """Name an object's number, a target or an attack's target."""
        if isinstance(target, dict):
            kind, number = (target["type"], target["data"]) if "type" in target else next(iter(target.items()))
            return self.seats[number] if kind == "Player" else self.id(number)
        return self.ids.setdefault(target, f"object-{target}")

    def number(self, id: str) -> int:
        return next(number for number, name in self.ids.items() if name == id)

    def with_priority(self, player: str) -> "Table":
        seat = self.seats.index(player)
        if self.kind != "priority" or seat == self.seat:
            return self
        saved = self.saved
        if saved["state"]["stack"] and not saved["state"]["priority_passes"]:
            act(self.game, PASS)
            return Table(self.engine, self.game, self.seats, self.ids, self.memo)
        saved["state"] |= {"priority_player": seat, "priority_passes": [], "priority_pass_count": 0}
        saved["state"]["waiting_for"]["data"]["player"] = seat
        return Table(self.engine, self.engine.load_game(compressed(saved)), self.seats, self.ids, self.memo)

    def after(self, actions: list[Json], rng: random.Random) -> "Table":
        """Take some actions, and answer at random whatever is asked before the next decision."""
        game, are_several = self.game, False
        for action in actions:
            act(game, action)
        while True:
            table = Table(self.engine, game, self.seats, self.ids, self.memo)
            are_several |= table.prompt["type"] == "OrderTriggers"  # then it has not offered every play that is due
            if table.kind == "damage" and len(table.moves) == 1:
                act(game, table.moves[0][1])
            elif table.kind is None or (table.kind == "trigger" and are_several):
                act(game, rng.choice(answers(game)))
            else:
                return table

    def document(self) -> Json:
        game, step = self.game, OUR_PHASES[self.game.phase]
        players = {}
        for seat, name in enumerate(self.seats):
            own = game.player(seat)
            players[name] = {zone: [{"id": self.id(n)} for n in own[zone]] for zone in ("hand", "graveyard", "library")}
            players[name] |= {"life": own["life"], "lands_played": own["lands_played_this_turn"]}
        if game.phase in FIGHTING and self._board not in self.memo:
            self.memo[self._board] = self.saved["state"]["combat"] or {}
        fight = self.memo[self._board] if game.phase in FIGHTING else {}
        for zone, side in (("battlefield", "controller"), ("exile", "owner")):
            for it in getattr(game, zone)():
                players[self.seats[it[side]]].setdefault(zone, []).append(self._object(it, fight))
        entries = game.stack()[: -1 if self.kind == "trigger" else None]  # a trigger is there before its targets are
        stack = [
            {"id": self.id(it["id"]), "controller": self.seats[it["controller"]], "source": self.id(it["source_id"])}
            | {"targets": [self._targets(it)]}
            for it in entries
        ]
        return {"turn": game.turn, "phase": step, "players": players, "stack": stack}

    def _object(self, it: Json, fight: Json) -> Json:
        in_play = it["zone"] == "Battlefield"  # a card in exile keeps its status here, but nothing reads it
        attacks = [each["attack_target"] for each in fight.get("attackers", ()) if each["object_id"] == it["id"]]
        return {
            "id": self.id(it["id"]), "tapped": it["tapped"] and in_play, "damage": it["damage_marked"] * in_play,
            "counters": {OUR_COUNTERS.get(kind, kind): number for kind, number in it["counters"].items()},
            "attached_to": it["attached_to"] and self.id(it["attached_to"]),
            "attacking": self.id(attacks[0]) if attacks else None,
            "blocking": list(map(self.id, fight.get("blocker_to_attacker", {}).get(str(it["id"]), ()))),
        }  # fmt: skip

    def _targets(self, entry: Json) -> list[str]:
        return [self.id(target) for link in links(entry) for target in link["targets"]]

    # Plays. phase-python lists only how a play begins, so the rest is found by answering its prompts in copies.

    @cached_property
    def openings(self) -> dict[str, list[list[Json]]]:
        if self.kind == "trigger":
            return {self.id(self.game.stack()[-1]["source_id"]): [[]]}
        found: dict[str, list[list[Json]]] = {}
        for action in self.game.actions() if self.kind == "priority" else ():
            numbers = (value for key, value in (action.data or {}).items() if key.endswith("_id") and key != "card_id")
            number = next(numbers, None)
            if number is not None and action.kind not in ("TapLandForMana", "UntapLandForMana", "ActivateManaSource"):
                found.setdefault(self.id(number), []).append([action.to_dict()])
        return found

    def plays(self, source: str) -> list[tuple[Json, list[Json]]]:
        """Return each play of a source, with the actions that make it."""
        key = self._board, self.kind, source, json.dumps(self.openings.get(source))
        if key not in self.memo:
            found, self._tries = [], count()
            for path in self.openings.get(source, ()):
                head = self._head(path[0]) if path else {"action": "trigger"}
                ways = [({}, path)] if head == {"action": "land"} else self._completions(path) if head else ()
                found += [({"source": source} | head | keys, actions) for keys, actions in ways]
            self.memo[key] = found
        return self.memo[key]

    def _head(self, action: Json) -> Json:
        """Return the first keys of a play, or none for a mana ability."""
        if action["type"] in ("PlayLand", "CastSpell"):
            return {"action": "land" if action["type"] == "PlayLand" else "cast"}
        if action["type"] != "ActivateAbility":
            raise RefusalError("unknown", f"the adapter does not know the action {action['type']}")
        it, index = self.game.object(action["data"]["source_id"]), action["data"]["ability_index"]
        effects = [ability["effect"]["type"] for ability in it["abilities"] if ability["kind"] == "Activated"]
        number = sum(ability["kind"] == "Activated" for ability in it["abilities"][: index + 1])
        if index >= len(it["abilities"]):
            raise RefusalError("unknown", "the adapter cannot number a granted ability")
        if it["zone"] == "Hand" and effects[number - 1] == "PutCounter" and "Suspend" in str(it["keywords"]):
            return {"action": "special", "alternative": "suspend"}
        if effects[number - 1] == "Mana":
            return {}
        return {"action": "activate", "ability": number - effects[:number].count("Mana")}

    def _completions(self, path: list[Json]) -> Iterator[tuple[Json, list[Json]]]:
        if next(self._tries) > MOST_TRIED:
            raise RefusalError("unknown", f"the adapter tries at most {MOST_TRIED} ways to make a play")
        game = self.fork()
        try:
            for action in path:
                act(game, action)
            while not self._is_declared(game) and game.waiting_for()["type"] not in DECLARING:
                path = [*path, answers(game)[0]]
                act(game, path[-1])
        except (RefusalError, IndexError):
            return  # it cannot be paid for after all
        if self._is_declared(game):
            yield self._keys(game, path), path
            return
        prompt, options = game.waiting_for(), declarations(game)
        slots = prompt["data"].get("target_slots", ())
        is_last = bool(slots) and prompt["data"]["selection"]["current_slot"] == len(slots) - 1
        like = None  # a play that this last target completed; another target then needs no copy of the game
        for option in options:
            target = option.get("data", {}).get("target")
            if like and target:
                yield like | {"targets": [*like["targets"][:-1], self.id(target)]}, [*path, option]
                continue
            for keys, actions in self._completions([*path, option]):
                is_plain = is_last and target and actions[-1] is option and "distribution" not in keys
                like = keys if is_plain and keys.get("targets", ())[-1:] == [self.id(target)] else None
                yield keys, actions

    def _entry(self, game: Any) -> Json | None:
        return next(iter(game.stack()[len(self.game.stack()) - (self.kind == "trigger") :]), None)

    def _is_declared(self, game: Any) -> bool:
        prompt = game.waiting_for()["type"]
        if prompt == "TriggerTargetSelection" and self.kind == "trigger":
            return len(game.stack()) > len(self.game.stack())
        return prompt in ("Priority", "GameOver", "OrderTriggers", "TriggerTargetSelection")

    def _keys(self, game: Any, path: list[Json]) -> Json:
        entry, keys = self._entry(game), {}
        if entry is None:
            return {}
        for action in path:
            match action:
                case {"type": "SelectModes", "data": {"indices": indices}}:
                    keys["modes"] = sorted(index + 1 for index in indices)
                case {"type": "ChooseX", "data": {"value": x}}:
                    keys["x"] = x
                case {"type": "DecideOptionalCost", "data": {"pay": True}}:
                    if "Kicker" not in str(game.object(entry["source_id"])["keywords"]):
                        raise RefusalError("unknown", "the adapter knows no optional cost but kicker")
                    keys["additional"] = {"kicker": 1}
        variant = entry["kind"]["data"].get("casting_variant", "Normal")
        if variant != "Normal":
            keys["alternative"] = str(variant).lower()
        keys["targets"] = self._targets(entry)
        if shares := [pair for link in links(entry) for pair in link.get("distribution") or ()]:
            keys["distribution"] = {self.id(target): share for target, share in shares}
        return keys

    # Attacks, blocks and damage

    @cached_property
    def moves(self) -> list[tuple[Json, Json]]:
        """Each declaration that the prompt allows, with its action. Where rules couple creatures, each is tried."""
        data = self.prompt["data"]
        if self.kind == "damage":
            source, total = self.id(data["attacker_id"]), data["total_damage"]
            ids = [self.id(each["blocker_id"]) for each in data["blockers"]]
            ids += [self.id(data["attack_target"])] * bool(data["trample"])
            splits = (shares for shares in product(range(total + 1), repeat=len(ids)) if sum(shares) == total)
            moves = ({"source": source, "distribution": dict(zip(ids, each, strict=True))} for each in splits)
        else:
            is_attack = self.kind == "attack"
            options = data["valid_attack_targets_by_attacker" if is_attack else "valid_block_targets"]
            aims = [[None, *[self.id(it) if is_attack else [self.id(it)] for it in each]] for each in options.values()]
            pairs = (zip(map(int, options), chosen, strict=True) for chosen in product(*aims))
            moves = ({f"{self.kind}ers": {self.id(n): aim for n, aim in each if aim}} for each in pairs)
        is_coupled = self.kind == "damage" or any("require" in key or "constraint" in key for key in data)
        most = MOST_TRIED if is_coupled else MOST_LISTED
        listed = [{"action": self.kind} | move for move in islice(moves, most + 1)]
        if len(listed) > most:
            raise RefusalError("unknown", f"the adapter lists at most {most} declarations")
        return [(move, self.action_of(move)) for move in listed if not is_coupled or self.allows(move)]

    def action_of(self, move: Json) -> Json:
        if move["action"] != self.kind:
            raise RefusalError("unknown", "phase-python judges a declaration only when it is due")
        numbers = {id: number for number, id in self.ids.items()}
        if self.kind == "attack":
            attacks = [[numbers[id], attack_target(aim, numbers, self.seats)] for id, aim in move["attackers"].items()]
            return {"type": "DeclareAttackers", "data": {"attacks": attacks, "bands": []}}
        if self.kind == "block":
            pairs = [[numbers[id], numbers[aim]] for id, aims in move["blockers"].items() for aim in aims]
            return {"type": "DeclareBlockers", "data": {"assignments": pairs}}
        shares = dict(move["distribution"])
        through = shares.pop(self.id(self.prompt["data"]["attack_target"]), 0)
        if not numbers.keys() >= shares.keys():
            raise RefusalError("illegal", "phase-python has no way to assign damage to that player")
        data = {"assignments": [[numbers[id], share] for id, share in shares.items()], "trample_damage": through}
        return {"type": "AssignCombatDamage", "data": {"mode": "Normal", "controller_damage": 0, **data}}

    def allows(self, move: Json) -> bool:
        try:
            actions = self.actions_for(move)
            if move.get("action") in ("attack", "block", "damage"):
                act(self.fork(), actions[0])
        except RefusalError as refusal:
            if refusal.code != "illegal":
                raise
            return False
        return True

    def actions_for(self, move: Json | str) -> list[Json]:
        if move == "pass":
            return [PASS]
        if move.get("action") in ("attack", "block", "damage"):
            return [self.action_of(move)]
        for play, actions in self.plays(move["source"]):
            if is_same(move, play):
                return actions
        raise RefusalError("illegal", "phase-python does not offer that play")


def links(entry: Json) -> Iterator[Json]:
    """Yield the parts of what is on the stack."""
    link = entry["kind"]["data"].get("ability")
    while link:
        yield link
        link = link.get("sub_ability")


def act(game: Any, action: Json) -> None:
    try:
        game.apply(game.waiting_for()["data"]["player"], action)
    except (RuntimeError, ValueError) as error:
        raise RefusalError("illegal", str(error)[:200]) from None


def answers(game: Any) -> list[Json]:
    return [action.to_dict() for action in game.actions() if action.kind not in NOT_ANSWERS]


def declarations(game: Any) -> list[Json]:
    """Return every answer to a prompt. Of the ways to divide an amount, phase-python itself lists only a few."""
    prompt = game.waiting_for()
    if prompt["type"] != "DistributeAmong":
        return answers(game)
    targets, total = prompt["data"]["targets"], prompt["data"]["total"]
    splits = (shares for shares in product(range(1, total + 1), repeat=len(targets)) if sum(shares) == total)
    return [{"type": "DistributeAmong", "data": {"distribution": list(zip(targets, it, strict=True))}} for it in splits]


def is_same(asked: Json, play: Json) -> bool:
    """Compare a play that has slots with one whose targets are a flat list."""
    slots, flat = asked.get("targets", ()), iter(play.get("targets", ()))
    if any(sorted(slot) != sorted(islice(flat, len(slot))) for slot in slots) or next(flat, None):
        return False
    keys = ("modes", "x", "alternative", "additional", "distribution")
    given = [key for key in ("action", "ability") if key in asked and key in play]
    return all(asked.get(key) == play.get(key) for key in (*keys, *given))
