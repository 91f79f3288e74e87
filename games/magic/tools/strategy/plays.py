"""Which play to make with priority, and how to declare a trigger."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from .....model.abilities import Script
from .....model.costs import Cost
from .....model.expressions import walk
from .....model.filters import This
from .....model.plays import Head, Play
from .....model.records import Record
from .....solver.contract.offers import Offer
from .....solver.legality.nearest import nearest_play
from .....solver.legality.space import PlaySpace, blocks_of
from .....solver.space.blocks import Block
from .....solver.turn.tree import PASS, Node
from ....common.strategy import Candidate, Rank, best_first, move_words
from ...costs.available_mana import available_mana
from ...costs.units import size
from ...effects.damage import Damage, Fight
from ...effects.moving import Destroy, Exile, Put, PutInLibrary
from ...effects.permanents import Modify
from ...effects.tokens import CreateTokens
from ...language.abilities import Triggered
from ...language.cost_parts import EitherCost, Loyalty, Spend
from ...language.mana import ManaCost
from ...plays.offers import candidate_offers
from ...state.abilities.cast_conditions import Gift
from ...state.abilities.play_limits import SorcerySpeed
from ...state.abilities.replacements import AsEnters
from ...state.declaring.proposal import spell_characteristics
from ...state.objects.board import MagicCharacteristics
from .actual import Actual, threatened
from .effects import gain as effect_gain
from .effects import price
from .lands import land_order
from .outlook import typical
from .situation import Situation
from .timing import is_for_now, is_idle_trick, waits_for_combat, waits_with_flash
from .values import body_worth, owned
from .worth import card_worth, is_on_arrival, permanent_worth

_MOST_LISTED = 40  # plays of one block; a larger block has its targets picked one by one
_MOST_BLOCKS = 24
_WORTH_DOING = 0.08
_WORTH_A_SEARCH = -1.2
_URGENT = 20.0
_BEST_TARGET = 4.0
_WIDE = 4
_QUIET_STEPS = ("upkeep", "draw", "combat_damage", "end_combat")


class Option(NamedTuple):
    """`gain` is net of all but mana. A play that `can_wait` would be as good at the end of an opponent's turn."""

    gain: float
    mana: int
    play: Play
    can_wait: bool = False


def is_idle(node: Node) -> bool:
    """Say whether this is a moment at which no play is ever made, which takes no look at the plays."""
    position = node.position
    stack = position.board.tags.get("zone:stack", 0)
    if stack:
        return position.pieces[position.board.in_order(stack)[-1]].controller == position.priority
    own_turn = position.active == position.priority
    if own_turn:
        return position.phase not in ("main1", "main2", "declare_blockers")
    return position.phase in (*_QUIET_STEPS, "main1", "main2")


def candidates(node: Node, situation: Situation, rank: Rank, wide: bool) -> list[Candidate]:
    by_source = node.plays.by_source()
    if node.kind == "trigger":
        found = [
            Candidate(each.gain, each.play) for space in by_source.values() for each in options(space, situation, rank)
        ]
        found += [Candidate(-0.01, PASS)] if PASS in node.moves else []
        return best_first(found, lambda move: move_words(move, rank))[: _WIDE if wide else 1]
    lands = [play for space in by_source.values() for play in islice(space, 4) if play.action == "land"]
    if lands:
        return [Candidate(0, land_order(lands, situation, rank)[0])]
    each_source = [_worthwhile(space, situation, rank, wide) for space in _unlike(by_source, situation, rank)]
    ordered = _in_order([each for found in each_source for each in found], rank)
    chosen = _next([each for each in ordered if each.gain > _WORTH_DOING], situation)
    moves = [chosen.play if chosen else PASS, *([PASS, *[each.play for each in ordered]] if wide else ())]
    return [Candidate(-place, move) for place, move in enumerate(list(dict.fromkeys(moves))[:_WIDE])]


def _worthwhile(space: PlaySpace, situation: Situation, rank: Rank, wide: bool) -> list[Option]:
    """Return a source's best play for each amount of mana, or for a search its two best."""
    by_mana: dict[int, list[Option]] = {}
    for option in _all_valued(space, situation, rank, is_optional=True):
        if option.gain > (_WORTH_A_SEARCH if wide else _WORTH_DOING):
            by_mana.setdefault(option.mana, []).append(option)
    return [each for found in by_mana.values() for each in _in_order(found, rank, 1 + wide)]


def _unlike(by_source: Mapping[str, PlaySpace], situation: Situation, rank: Rank) -> list[PlaySpace]:
    """Of like cards in a hand, which share their characteristics, no more than two are ever planned for."""
    board, like = situation.board, dict[object, list[str]]()
    for source in by_source:
        index = board.roster.index[source]
        like.setdefault(board.characteristics[index] if situation.hand >> index & 1 else source, []).append(source)
    return [by_source[id] for ids in like.values() for id in (sorted(ids, key=rank)[:2] if len(ids) > 2 else ids)]


def _in_order(found: Sequence[Option], rank: Rank, most: int | None = None) -> list[Option]:
    if len(found) < 2:
        return list(found)
    ranked = best_first([Candidate(each.gain, each) for each in found], lambda each: move_words(each.play, rank), most)
    return [each.move for each in ranked]


def _next(useful: Sequence[Option], situation: Situation) -> Option | None:
    """Plan the best use of the mana that there is, and return the part of the plan that is due now."""
    if not useful or useful[0].gain > _URGENT:
        return useful[0] if useful else None
    mana = max(_mana(situation), *[each.mana for each in useful])
    plans: dict[int, tuple[float, tuple[Option, ...]]] = {0: (0.0, ())}
    for source in dict.fromkeys([each.play.source for each in useful]):
        own = [each for each in useful if each.play.source == source]
        for (spent, (total, plan)), option in product(list(plans.items()), own):
            better = total + option.gain + 0.1 * option.mana
            if spent + option.mana <= mana and better > plans.get(spent + option.mana, (0,))[0] + 1e-9:
                plans[spent + option.mana] = better, (*plan, option)
    plan = max(plans.values(), key=lambda each: round(each[0], 6))[1]
    last_chance = not situation.is_active and situation.position.phase == "end"
    return next((each for each in plan if last_chance or not each.can_wait), None)


def _mana(situation: Situation) -> int:
    return size(available_mana(situation.board, situation.player).sure)


def options(space: PlaySpace, situation: Situation, rank: Rank) -> list[Option]:
    """Return the best plays of one source, the best first."""
    return _in_order(_all_valued(space, situation, rank), rank, _WIDE)


def _all_valued(space: PlaySpace, situation: Situation, rank: Rank, is_optional: bool = False) -> list[Option]:
    blocks, found = blocks_of(space), []
    step = -(-len(blocks) // _MOST_BLOCKS)
    for block in blocks[::-1][::step]:
        offer = offer_of(block.head, situation)
        if offer is not None and not (is_optional and is_idle_trick(offer.script, situation)):
            found += [_valued(play, offer, situation) for play in _plays_of(block, offer, situation, rank)]
    return found


def offer_of(head: Head, situation: Situation) -> Offer | None:
    board, way = situation.board, (head.action, head.face, head.ability, head.alternative)
    offers = candidate_offers(board, board.roster.index[head.source], situation.player)
    return next((each for each in offers if (each.action, each.face, each.ability, each.alternative) == way), None)


def _plays_of(block: Block, offer: Offer, situation: Situation, rank: Rank) -> Iterator[Play]:
    if block.size <= _MOST_LISTED:
        yield from block
        return
    support, counts = block.selection.support(), block.selection.counts
    targets: list[tuple[str, ...]] = [()] * len(counts)
    for slot, ids in enumerate(support):

        def alone(id: str, slot: int = slot) -> tuple[bool, float, str]:
            trial = (*targets[:slot], (id,), *targets[slot + 1 :])
            is_taken = any(id in each for each in targets[:slot])
            return is_taken, -round(_valued(Play.of(block.head, trial, None), offer, situation).gain, 6), rank(id)

        targets[slot] = tuple(sorted(ids, key=alone)[: counts[slot]])
    keys = Record(block.head._asdict(), targets=tuple(targets))
    if block.divided is not None:
        left, shares = block.total - counts[block.divided], dict.fromkeys(targets[block.divided], 1)
        for id in shares:
            more = min(left, max(situation.subject(situation.board.roster.index[id]).toughness - 1, 0))
            shares[id], left = shares[id] + more, left - more
        shares[targets[block.divided][0]] += left
        keys = Record(keys, distribution=Record(shares))
    if play := nearest_play([block], keys):
        yield play


def _valued(play: Play, offer: Offer, situation: Situation) -> Option:
    board = situation.board
    source = board.roster.index[play.source]
    outlook = Actual(situation, source, tuple(map(board.roster.mask, play.targets)), play.x or 0)
    context = outlook.context
    context.offer, context.alternative, context.additional = offer, play.alternative, play.additional
    context.shares = play.distribution
    if play.action == "trigger":
        return Option(outlook.declared(offer.script, play.modes) + 0.02, 0, play)
    cost = offer.detail.price.total_cost.cost
    cost += tuple([part for extra in offer.extras for part in extra.cost * play.additional.get(extra.name, 0)])
    cost += tuple([part for number in play.modes for part in offer.script.modes[number - 1].cost])
    cost = _settled(cost, outlook)
    mana = _mana_value(cost, outlook.x)
    one = board.characteristics[source]
    if play.action == "special":
        return Option(0.2 if play.alternative in ("suspend", "foretell", "plot") else 1.5, mana, play)
    if play.action == "cast":
        one = spell_characteristics(board, source, situation.player, offer.detail.shape)
        outlook.sorcery_speed = "type:instant" not in one.tags and "keyword:flash" not in one.tags
    else:
        limits = offer.detail.ability.limits if offer.detail.ability else ()
        outlook.sorcery_speed = any(isinstance(each, SorcerySpeed | Loyalty) for each in (*limits, *cost))
    paid = price(cost, outlook, 0.0)
    if play.action == "cast" and one.tags.isdisjoint(("type:instant", "type:sorcery")):
        gain = _permanent_gain(play, one, outlook) - paid
        has_flash = not outlook.sorcery_speed and not _is_answer(play, situation)
        return Option(gain, mana, play, (has_flash and waits_with_flash(situation)) or waits_for_combat(one, situation))
    gain = outlook.declared(offer.script, play.modes) - paid
    if "gift" in play.additional:
        gain += sum([effect_gain(each.effect, outlook) for each in one.abilities if isinstance(each, Gift)])
    if play.action == "cast" and board.pieces[source].zone == "hand":
        gain -= _reserve(play, one, offer, situation)
    elif any(isinstance(part, Loyalty) for part in cost):
        gain += 0.5
    fetches = "type:land" in one.tags and any(isinstance(p, Spend) and isinstance(p.objects, This) for p in cost)
    if fetches and not mana:
        return Option(_URGENT + 1 if outlook.actor.toughness > 1 and outlook.aside else gain, 0, play)
    can_wait = not outlook.sorcery_speed and not _is_answer(play, situation) and not is_for_now(offer.script)
    can_wait = can_wait and not situation.combat and not threatened(situation) and gain < _URGENT
    return Option(gain, mana, play, can_wait or (play.action == "cast" and waits_for_combat(one, situation)))


def _is_answer(play: Play, situation: Situation) -> bool:
    index = situation.board.roster.index
    subjects = [situation.subject(index[id]) for slot in play.targets for id in slot]
    return any(each.sign < 0 and each.zone != "player" for each in subjects)


def _settled(cost: Cost, outlook: Actual) -> Cost:
    """Replace each choice between costs with the one that gives up least, of those that there is mana for."""
    choices = [part for part in cost if isinstance(part, EitherCost)]
    cost = tuple([part for part in cost if part not in choices])
    for choice in choices:
        ways = [cost + option for option in choice.options]
        affordable = [way for way in ways if _mana_value(way, outlook.x) <= _mana(outlook.situation)]
        cost = min(affordable or ways, key=lambda way: price(way, outlook))
    return cost


def _mana_value(cost: Cost, x: int) -> int:
    return sum([part.mana_value(x) for part in cost if isinstance(part, ManaCost)])


def _reserve(play: Play, one: MagicCharacteristics, offer: Offer, situation: Situation) -> float:
    """Return what is given up by using an instant or sorcery now, and not when it would do more."""
    life = situation.subject(situation.player).toughness
    held = (situation.hand & ~situation.board.tags.get("type:land", 0)).bit_count()
    players = situation.board.roster.players
    least = 0.9 if any(id not in players for slot in play.targets for id in slot) else 0.3
    share = _share_kept(offer.script) * (0.6 if life < 8 else 1) * (0.75 if held > 4 else 1)
    return max(share * min(card_worth(one), _BEST_TARGET), least)


@lru_cache(maxsize=4096)
def _share_kept(script: Script) -> float:
    """Only a spell that acts on the board can do more later. The chance to counter seldom comes again."""
    kinds = set(map(type, walk(script)))
    if kinds & {Damage, Destroy, Exile, Fight, Modify, PutInLibrary} or (Put in kinds and script.main.slots):
        return 0.62
    return 0.1 if CreateTokens in kinds else 0.35


def _kept_for_a_target(one: MagicCharacteristics) -> float:
    return 0.55 * min(card_worth(one), _BEST_TARGET) + permanent_worth(one) * ("subtype:aura" not in one.tags)


def _aims_away(script: Script) -> bool:
    return any(each.sign < 0 for slot in script.main.slots for each in typical(slot.filter)) and (
        _share_kept(script) > 0.5
    )


def _permanent_gain(play: Play, one: MagicCharacteristics, outlook: Actual) -> float:
    situation, board = outlook.situation, outlook.situation.board
    if "subtype:aura" in one.tags and play.targets:
        host = situation.subject(board.roster.index[play.targets[0][0]])
        gain = outlook.attaching(host) - (_kept_for_a_target(one) if host.sign < 0 else 0.0)
    elif "supertype:legendary" in one.tags and owned(
        board, situation.player, "zone:battlefield", f"name:{one.form.name.lower()}"
    ):
        gain = -1.0
    elif play.x is not None and "type:creature" in one.tags and not one.values["toughness"]:
        gain = 0.9 * play.x - 1.5
    else:
        gain = max(permanent_worth(one), 0.5 + 0.3 * one.values["mana_value"]) + 0.5 * (play.x or 0)
        gain *= {"evoke": 0.0, "dash": 0.4, "blitz": 0.5, "warp": 0.5}.get(str(play.alternative), 1)
    offspring = play.additional.get("offspring", 0)
    if offspring:
        power, toughness = one.values["power"] or 0, one.values["toughness"] or 0
        gain += gain - body_worth(power, toughness, one.tags) + body_worth(1, 1, one.tags)
    gain += 0.6 * sum([times for name, times in play.additional.items() if name not in ("gift", "offspring")])
    for ability in one.abilities:
        if isinstance(ability, AsEnters) and ability.when:
            counters = sum([outlook.amount(amount) for kind, amount in ability.counters if kind == "+1/+1"])
            gain += 0.9 * counters * outlook.chance(ability.when)
        elif isinstance(ability, Triggered) and is_on_arrival(ability):
            chance = outlook.chance(ability.condition) if ability.condition else 1.0
            now = outlook.at_best(ability.script) * chance * (1 + 0.7 * offspring) if chance else 0.0
            # A card that is cast for its trigger is kept until the trigger has something to do.
            gain += now - (
                _kept_for_a_target(one) if "type:creature" not in one.tags and _aims_away(ability.script) else 0
            )
    return gain
