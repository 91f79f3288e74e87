"""Invented cards and small scenes for the Naruto tests."""

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.model.pool import CardPool
from tests import stories

# Starter cards of one symbol each, to serve as Chakra.
CHAKRA = {"E": "Firm Footing", "F": "Cinder Flick", "L": "Gathering Charge", "W": "Reed Screen", "N": "Turning Wind"}
HOTARU, MINORU, GORO = "Hotaru Ashgrove", "Minoru Reedwater", "Goro Millstone"


def card(name, type, text, cost, symbols, **keys):
    keys |= {"name": name, "type": type, "cost": cost, "symbols": symbols, "text": text}
    return next(iter(legalplay.load_cards(keys)))


def jutsu(text, cost="0", symbols="Fire", name="Trial Jutsu"):
    return card(name, "Jutsu", text, cost, symbols)


def mission(text, cost="0/0", symbols="Fire", name="Trial Mission"):
    return card(name, "Mission", text, cost, symbols)


def ninja(text="", cost="0/0", symbols="Fire", name="Trial Ninja", characteristics="Leaf, Genin, Male"):
    return card(name, "Ninja", text, cost, symbols, healthy="3/2", injured="1/1", characteristics=characteristics)


def obj(id, card, **keys):
    return {"id": id, "card": card, **keys}


def chakra(letters, prefix="c"):
    """Return Chakra with the ids c1, c2 and so on."""
    return [obj(f"{prefix}{number}", CHAKRA[letter]) for number, letter in enumerate(letters, 1)]


def scene(A=None, B=None, **keys):
    """Return A's Mission Phase, unless the keys say otherwise."""
    decks = {"deck": ["5 Firm Footing"], "turn_marker": 5}
    return stories.position(starter_cards(), "naruto", A=decks | (A or {}), B=decks | (B or {}), **keys)


def exchange(play=None, pay="", A=None, B=None, allies=(), foes=(), **keys):
    """Return an Exchange of Jutsu in which A's hotaru Battles B's minoru and goro. A holds `play` as j."""
    ours = [{"team": "a1"} | one for one in (obj("hotaru", HOTARU), *allies)]
    theirs = [{"team": "b1"} | one for one in (obj("minoru", MINORU), obj("goro", GORO), *foes)]
    A = {"hand": [obj("j", play)] if play else [], "chakra": chakra(pay), "battlefield": ours} | (A or {})
    return scene(A, {"battlefield": theirs} | (B or {}), phase="eoj", battles=[["a1", "b1"]], **keys)


def saved(position, **keys):
    cards = CardPool.of({piece.card for piece in position.pieces if piece.card})
    return legalplay.load_position(position.to_dict() | keys, cards)


def use(*targets, source="j", user="hotaru", **keys):
    """Return the play of a Jutsu. Each target is an id, or a list of them for one slot."""
    slots = [[target] if isinstance(target, str) else target for target in targets]
    return {"source": source, "action": "jutsu", "user": user, "targets": slots, **keys}


def activate(source, *targets, **keys):
    return {"source": source, "action": "activate", "targets": [[target] for target in targets], **keys}


def failing(resolution):
    return {(check.name, check.subject) for check in resolution.checks if check.passed is False}


def power(position, id):
    now = position.describe(id)
    return now["combat"], now["support"]


def injured(position, id):
    return position.describe(id)["injured"]


def size(position, player, zone):
    return position.describe(player)[zone]


def chain(position):
    keys = position.to_dict()
    return [entry["id"] for entry in keys.get("chain", keys.get("stack"))]


def clauses(card):
    return scene().rulebook.clauses(card)


def unread(card):
    return [text for clause in clauses(card) for text in (*clause.unread_declaration, *clause.unread_effect)]


def answering(**answers):
    """Return a chooser that gives these answers by kind of choice, and otherwise the default."""
    return lambda choice: answers.get(choice.kind, choice.options[0])


def after(text, chooser=None, targets=(), **keys):
    return stories.played(exchange(jutsu(text), **keys), use(*targets), chooser or answering())


def triggered(position, chooser=None):
    return stories.played(
        position, next(play for play in legalplay.plays(position) if play.action == "trigger"), chooser or answering()
    )
