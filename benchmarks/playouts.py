"""Judge by random play whether a mutant behaves unlike its card. Nothing here comes from `legalplay.edges`."""

import random
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from legalplay.games.magic.tools import testing as facts
from legalplay.model.cards import Card

PLAYOUTS, TURNS, MOST_DECISIONS = 12, 3, 50
SAME, DIFFERENT, BROKEN = "same", "different", "broken"
_SEEN_KEYS = ("tapped", "damage", "counters", "attached_to", "attacking", "life", "mana_pool")
_SEEN_TAGS = ("type:", "subtype:", "color:", "keyword:")


def _deal(card: Card, stock: Sequence[Card], rng: random.Random) -> dict[str, Any]:
    """Half of the other cards have a type that the card's text names. None stands for the card itself."""
    words = set(re.findall(r"[a-z]{3,}", " ".join(face.text for face in card.faces).lower()))
    named = [it for it in stock if words.intersection(it.faces[0].type_line.lower().split())]
    players: dict[str, dict[str, Any]] = {}
    for player in "AB":
        zones = players[player] = {zone: [] for zone in ("hand", "battlefield", "graveyard", "library")}
        others = [rng.choice(each or stock) for each in (named, stock) * 7]
        for other in others[:7]:
            zone = rng.choice(facts.places(other))
            zones[zone].append({"card": other, **rng.choice([{}, {}, {}, *facts.statuses(other, zone)])})
        zones["graveyard"].append({"card": others[7]})
        zones["library"] = [{"card": other} for other in (*others[8:], "Forest", "Island")]
        rng.shuffle(zones["library"])
        paying = [card] * 2 * (player == "A") + [item["card"] for item in zones["hand"]]
        zones["battlefield"] += rng.choices(facts.resources(paying), k=rng.randint(3, 9))
        zones["life"] = rng.choice((20, 20, 9))
    for zone in {"hand", rng.choice(facts.places(card))}:
        players["A"][zone].append({"id": f"tested-{zone}", "card": None})
    return {"game": "magic", "turn": 3, "phase": "upkeep" if rng.random() < 0.3 else "main1", "players": players}


def _start(deal: dict[str, Any], card: Card) -> agents.Node:
    def filled(item: Any) -> Any:
        return item | {"card": card} if isinstance(item, dict) and item["card"] is None else item

    players = {
        name: {zone: list(map(filled, items)) if isinstance(items, list) else items for zone, items in zones.items()}
        for name, zones in deal["players"].items()
    }
    return agents.start(legalplay.load_position(deal | {"players": players}, starter_cards()), until="game", skip=True)


def _seen_keys(state: Mapping[str, Any]) -> tuple[Any, ...]:
    return tuple([(key, state[key]) for key in _SEEN_KEYS if key in state])


@cache
def _seen_tags(tags: frozenset[str]) -> frozenset[str]:
    return frozenset(tag for tag in tags if tag.startswith(_SEEN_TAGS))


def _seen(node: agents.Node) -> Hashable:
    """Return what a player could see: whose decision it is, how many moves it has, and every object."""
    position, objects = node.position, []
    for piece, now in zip(position.pieces, position.board.characteristics, strict=True):
        objects.append((piece.id, piece.zone, piece.controller, _seen_keys(piece.state) if piece.state else ()))
        if piece.zone == "battlefield":
            objects.append((piece.id, _seen_tags(now.tags), now.values.get("power"), now.values.get("toughness")))
    return hash((node.kind, node.player, position.turn, position.phase, node.moves.count, frozenset(objects)))


def _move(node: agents.Node, rng: random.Random) -> Any:
    own = [space for source, space in node.plays.by_source().items() if source.startswith("tested")]
    return rng.choice(own).sample(rng) if own and rng.random() < 0.6 else node.random_move(rng)


class Judge:
    """Plays a few turns with the card on boards of random real cards, and then the same moves with each mutant."""

    def __init__(self, card: Card, stock: Sequence[Card]) -> None:
        self._card, self._stock = card, stock

    @cached_property
    def _playouts(self) -> list[tuple[dict[str, Any], list[tuple[Hashable, Any]]]]:
        rng, playouts = random.Random(self._card.name), []
        for _ in range(PLAYOUTS):
            deal, decisions = _deal(self._card, self._stock, rng), []
            node = _start(deal, self._card)
            while not node.unknown and len(decisions) < MOST_DECISIONS and node.position.turn < deal["turn"] + TURNS:
                decisions.append((_seen(node), None if node.over else _move(node, rng)))
                if node.over:
                    break
                node = node.after(decisions[-1][1])
            playouts.append((deal, decisions))
        return playouts

    def verdict(self, mutant: Card) -> str:
        """A mutant that raises an error or makes an answer unknown is BROKEN: it is no reading at all."""
        for deal, decisions in self._playouts:
            try:
                node, last = _start(deal, mutant), None
                for seen, move in decisions:
                    node = node if last is None else node.after(*last)
                    if node.unknown:
                        return BROKEN
                    if _seen(node) != seen:
                        return BROKEN if node.plays.unknown else DIFFERENT
                    last = (move,)
            except legalplay.IllegalPlayError:
                return DIFFERENT
            except Exception:
                return BROKEN
        return SAME
