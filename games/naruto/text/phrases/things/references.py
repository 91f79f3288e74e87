"""Whole noun phrases: particular cards, Teams, and how many of a kind are meant."""

from msgspec.structs import replace

from ......model.abilities import Slot
from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Where
from ......model.couplings import Different, Same, Total
from ......model.expressions import walk
from ......model.filters import ANYTHING, AllOf, Belonging, Candidate, Filter, Named, Not, Tagged, all_of, any_of
from ....effects.choosing import Pick, PickAlike, PickEnd, PickTeam, PickUnlike, PickWithin
from ....language.filters import (
    ACTOR,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    AsNamed,
    Called,
    DeckEnd,
    Noted,
    TeamOf,
    area,
)
from ....language.tags import PLACE_HEAD, TEAM_ALONE
from ....language.vocabulary import OPPONENTS_MOVES
from ...binding.placeholders import (
    Alike,
    DefaultArea,
    Hole,
    ImpliedNinja,
    It,
    Mention,
    NewTarget,
    Other,
    TheTarget,
    anywhere,
    described,
    has,
    in_area_of,
    joined,
    listed_together,
    located,
    replaced,
    swapped,
)
from ...grammar import grammar
from .nouns import NINJAS, THEM, Quantity, chosen
from .numbers import Bound

# Particular cards

grammar.add("reference", "[the] target <label>", TheTarget)
grammar.add("reference", "[the] target <label> and [target] <label>", lambda *numbers: any_of(*map(TheTarget, numbers)))
grammar.table(
    "reference",
    {
        "[the | both | both [of] the] target": TheTarget(),
        "[the] user [of this (jutsu | jutsu card | card)]": USER,
        "this [in play] (ninja | jutsu | mission | client) [card] | this card | itself": THIS,
        "the attached ninja": Named("attached_to", THIS),
        "it": It(),
        "them": THEM,
    },
)
grammar.add("reference", "(those | these) <called> (ninja | card) [card]", lambda word: all_of(THEM, word))
grammar.add(
    "reference",
    "{that | those | these} [<adjective> | selected | chosen] {ninja | jutsu | mission | client | card} [card]",
    lambda word, _, noun: It(noun, many=word != "that"),
)
grammar.add(
    "reference", "that in play [<adjective>] {ninja | mission | client} [card]", lambda _, noun: It(noun, in_play=True)
)
grammar.add("reference", "{the ninja | the card}", lambda words: It("ninja" if "ninja" in words else words))
grammar.table("reference", {"the card used to pay for this card hand cost": Noted("hand cost paid")})
grammar.add("reference", "the target <noun>", lambda _: TheTarget())
grammar.add("reference", "that <name>", lambda _: It("ninja", other=True))
grammar.add("reference", "the (selected | chosen) player", lambda: Noted("selected cards"))
grammar.add("reference", "the head ninja <situation>", lambda situation: all_of(situation, Tagged(PLACE_HEAD)))
grammar.add(
    "reference", "(the | each) user of <reference>", lambda plays: None if plays == THIS else Named("user", plays)
)
grammar.add(
    "reference",
    "the <handled> <noun>",
    lambda noted, noun: (
        all_of(noted, anywhere(noun)) if noted == Noted("revealed cards") and has(noun, Tagged) else noted
    ),
)
grammar.add(
    "reference",
    "the (card | ninja) you {moved | discarded}",
    lambda verb: all_of(Noted(f"{verb} cards"), Not(Noted(OPPONENTS_MOVES))),
)
grammar.add("reference", "the (card | ninja) (you | that was) <handled> [<thereby>]", lambda noted, _: noted)
grammar.add("reference", "the ninja you {injured | healed}", lambda verb: Noted(f"{verb} cards"))
grammar.add("reference", "the head ninja (of | in) <team>", lambda team: all_of(team, Tagged(PLACE_HEAD)))
grammar.add("earlier", "<reference>", lambda objects: objects if isinstance(objects, It | Noted | TheTarget) else None)
grammar.table("earlier", {"those | these": THEM})

grammar.add("team", "<owner> team", TeamOf)
grammar.add("team", "the team (including | of | with) <reference>", TeamOf)
grammar.add(
    "team",
    "(the | a | 1 | your opponent) team [that is] (battling [against] | opposing) <some>",
    lambda ninjas: TeamOf(ninjas, True),
)
grammar.add("team", "<team> (or | and) <team>", joined)
grammar.table(
    "team",
    {
        "the opposing team": TeamOf(ImpliedNinja(), opposing=True),
        "that team": TeamOf(It()),
        "the (selected | chosen) [battling] team": Noted("selected cards"),
    },
)
grammar.add("team", "the team <reference> is in", TeamOf)
grammar.add("team", "the same team as <reference>", TeamOf)
grammar.add("team", "(1 | a | any) [of] [the] <teams>", PickTeam)
grammar.same("team", "(every | all | each) [of] [the] <teams>")
grammar.add("team", "<teams>", lambda teams: teams, fallback=True)
grammar.add(
    "teams",
    "[<whose>] [<adjective>] team",
    lambda players, word: all_of(
        NINJAS,
        players and Belonging("controller", players),
        Not(TeamOf(ImpliedNinja())) if word == Not(Other()) else word,
    ),
)
grammar.add("teams", "<teams> [that is] <where>", all_of)
grammar.add("teams", "<teams> <situation>", all_of)
grammar.add(
    "teams", "<teams> [that] <player> control", lambda teams, players: all_of(teams, Belonging("controller", players))
)
grammar.add(
    "teams",
    "<teams> (with | of | that have) <bound> ninja [in it]",
    lambda teams, bound: all_of(teams, Where(Compare(Count(TeamOf(Candidate())), bound[0] or "=", bound[1]))),
)
grammar.add(
    "teams",
    "<teams> (with | that have) (<bound> team power | a team power of <bound>)",
    lambda teams, one, other: all_of(
        teams, Where(Compare(Stat("power", TeamOf(Candidate())), (one or other)[0] or "=", (one or other)[1]))
    ),
)
grammar.add(
    "teams",
    "<teams> (with | of) (all | only) <group>",
    lambda teams, kind: all_of(teams, Not(TeamOf(all_of(NINJAS, Not(anywhere(kind)))))),
)
grammar.add(
    "teams",
    "<teams> (with | that (have | include)) [a | 1 or more] <group> [in it]",
    lambda teams, kind: None if has(kind, Alike) else all_of(teams, TeamOf(kind)),
)


@grammar.rule("deck_end", "[the] {top | bottom} [<number>] card (of | from | in) <whose> deck")
def deck_end(end: str, count: Amount | None, players: Filter) -> Filter:
    return DeckEnd(chosen(players), count or ONE, end == "bottom")


@grammar.rule("deck_end", "<any_number> card (from | on | at | off) [the] {top | bottom} of <whose> deck")
def from_deck_end(count: Amount, end: str, players: Filter) -> Filter:
    return deck_end(end, count, players)


@grammar.rule(
    "things",
    "the top or [the] bottom [<number>] card (of | from | in) <whose> deck",
    "[<number>] card from the top or [the] bottom of <whose> deck",
)
def either_end(count: Amount | None, players: Filter) -> Filter:
    return PickEnd(deck_end("top", count, players), ZERO, count or ONE)


# How many

grammar.add("quantity", "<number>", lambda count: (count, count))
grammar.add("quantity", "up to <number>", lambda count: (ZERO, count))
grammar.add("quantity", "<figure> or <figure>", lambda least, most: (least, most))
grammar.add("quantity", "<figure> or more", lambda least: (least, None))
grammar.table("quantity", {"any number of": (ZERO, None), "any [1]": (ONE, ONE)})

grammar.same("things", "<reference>", "<deck_end>", "<team>")
grammar.add("things", "any of <earlier>", lambda cards: Pick(cards, ZERO, None))
grammar.add("things", "<quantity> [of] <earlier>", lambda count, cards: Pick(cards, *count))
grammar.add("things", "<quantity> of the (rest | remaining card)", lambda count: Pick(It("rest"), *count))
grammar.add(
    "things",
    "the (rest | other) of the revealed card | (the | any | all [the]) (other | remaining) "
    "(revealed card | card revealed [<thereby>])",
    lambda _: located(It("rest"), Noted("revealed cards")),
)
grammar.add("things", "(all | each) of <earlier>", lambda cards: cards)
grammar.add("things", "another [1 of] <group>", lambda group: Pick(all_of(group, Not(Other(another=True)))))
grammar.add("things", "card equal to <amount> <where>", lambda count, place: Pick(place, count, count))
grammar.add(
    "things",
    "card (from | off) the {top | bottom} of <whose> deck equal to <amount>",
    lambda end, players, count: deck_end(end, count, players),
)
grammar.add("things", "<whose> [entire] hand", lambda players: area("hand", chosen(players)))
grammar.table(
    "things",
    {
        "the (rest | other | remaining) [card | target | ninja] [of [the] (them | card)]": It("rest"),
        "the named card": AsNamed("name"),
    },
)


@grammar.rule("things", "<quantity> [of] [the] [{random}] <group> [{at random | randomly}]")
def some_of(count: Quantity, before: str | None, group: Filter, after: str | None) -> Filter | None:
    return None if has(group, PickTeam) else by_chance(Pick(group, *count)) if before or after else Pick(group, *count)


grammar.add(
    "things",
    "<quantity> <head> at random <where>",
    lambda count, noun, place: some_of(count, "random", located(noun, place), None),
)


@grammar.rule("things", "(every | all | each) [of] [the] <group>", "[the] <group>")
def every(group: Filter) -> Filter:
    return group


def counts(things: Filter) -> bool:
    """A description would lose the number in "2 or more Ninjas"."""
    return isinstance(things, Pick) and things.least not in (ZERO, ONE)


def _is_one_of_several(things: Filter) -> bool:
    """A number of "1 of your Ninjas" is not theirs added up. The one with the highest cost is as good as named."""
    return isinstance(things, Pick) and not any(
        isinstance(one, Stat) and one.operation != "sum" for one in walk(things)
    )


def all_but(group: Filter, spared: Amount) -> Filter:
    excess = Arithmetic("difference", (Count(group), spared))
    return Pick(group, excess, excess)


@grammar.rule("things", "(every | all) [of] [the] <group> (except [for] | but) <figure>")
def all_except(group: Filter, spared: Amount) -> Filter | None:
    return None if DefaultArea("card") in walk(group) else all_but(group, spared)


grammar.add("things", "all (but | except [for]) <figure> [of] <group>", lambda spared, group: all_except(group, spared))
grammar.add("things", "the (other | remaining) <figure> [card]", lambda _: It("rest"))
grammar.add("things", "<figure> or more of <earlier>", lambda least, cards: Pick(cards, least, None))
grammar.add("quantity", "a additional <figure>", lambda count: (count, count))
grammar.add("team", "<owner> battling team", TeamOf)
grammar.add("things", "<whose> [entire] deck", lambda players: area("deck", chosen(players)), fallback=True)
grammar.add(
    "things", "<quantity> <head> of your choice <where>", lambda count, noun, at: Pick(located(noun, at), *count)
)
grammar.table("quantity", {"any amount of | as many": (ZERO, None)})
grammar.add("reference", "(that | those | these) <handled> <noun>", lambda noted, _: noted)
grammar.add(
    "reference",
    "the <noun> your opponent {moved | discarded}",
    lambda _, verb: all_of(Noted(f"{verb} cards"), Noted(OPPONENTS_MOVES)),
)
grammar.add("team", "the same team as <reference> was [in]", TeamOf)
grammar.add("team", "the team <reference> was in", TeamOf)


def _alike_slot(pick: Pick, likeness: PickAlike | Alike, text: str) -> Slot:
    """A coupling reads one value of each card. Where that will not do, a placeholder is left, and the phrase unread."""
    attribute, among = likeness.attribute, swapped(pick.among, likeness, ANYTHING)
    if attribute in ("type", "rank") or (attribute in ("symbol", "attribute") and not likeness.alike):
        among = all_of(among, Hole())
    coupling = (Same if likeness.alike else Different)(attribute)
    return Slot(among, ONE if pick.least == ZERO else pick.least, pick.most, couplings=(coupling,), text=text)


def slot_for(objects: Filter, text: str = "") -> Slot:
    """Return the target slot that a phrase describes. Even "up to" needs one target."""
    likeness = [part for part in getattr(getattr(objects, "among", ()), "parts", ()) if isinstance(part, Alike)]
    if isinstance(objects, Pick) and objects.most != ONE and (likeness or isinstance(objects, PickAlike)):
        return _alike_slot(objects, objects if isinstance(objects, PickAlike) else likeness[0], text)
    if isinstance(objects, PickWithin):
        return Slot(objects.among, ONE, objects.most, couplings=(Total("entrance", "<=", objects.limit),), text=text)
    if isinstance(objects, Pick):
        if objects.most == ONE:
            objects = replaced(objects, PickTeam, lambda team: team.among)
        return Slot(objects.among, ONE if objects.least == ZERO else objects.least, objects.most, text=text)
    teams = [part for part in getattr(objects, "parts", (objects,)) if isinstance(part, PickTeam)]
    if teams:
        rest = [part for part in getattr(objects, "parts", ()) if part not in teams]
        return Slot(all_of(*rest, teams[0].among), most=None, couplings=(teams[0].coupling,), text=text)
    return Slot(objects, most=None, every=True, text=text)


@grammar.rule("things", "[<quantity>] target <group>")
def targets(count: Quantity | None, group: Filter) -> Filter:
    return NewTarget(slot_for(Pick(group, *(count or (ONE, ONE)))))


grammar.add(
    "things",
    "<quantity> target opponent <head>",
    lambda count, noun: targets(count, all_of(noun, Belonging("controller", OPPONENT))),
    preferred=True,
)
grammar.add("things", "another target <group>", lambda group: targets(None, all_of(group, Not(Other(another=True)))))
grammar.add("things", "target <teams>", lambda teams: NewTarget(slot_for(PickTeam(teams))))
grammar.add("things", "target <head> team", lambda group: TeamOf(targets(None, group)))


@grammar.rule("things", "<things> or <things>", fallback=True)
def one_of_either(one: Filter, other: Filter) -> Filter | None:
    if (
        isinstance(one, Pick)
        and isinstance(other, Pick)
        and replace(one, among=other.among) == other == Pick(other.among)
    ):
        return Pick(any_of(in_area_of(other.among, one.among), other.among))
    return None


@grammar.rule("objects", "<things> and (another [1] | 1) with <qualities>")
def and_another(first: Filter, quality: Filter) -> Filter | None:
    """ "1 Chakra with a Fire symbol and another with a Wind symbol" shares the noun."""
    if not isinstance(first, Pick) or not isinstance(first.among, AllOf):
        return None
    noun = [part for part in first.among.parts if not (isinstance(part, Tagged) and part.tag.startswith("symbol:"))]
    return Mention(any_of(first, Pick(all_of(*noun, quality)))) if len(noun) == len(first.among.parts) - 1 else None


grammar.add("objects", "<things> [of (your | their | its) choice]", Mention)
grammar.add("objects", "<objects> and <things>", lambda one, other: Mention(listed_together(one.part, other)))
grammar.add("target_line", "<objects>", lambda objects: None if has(objects, PickUnlike) else objects)
grammar.table(
    "target_line", {"(1 | a) player": Mention(Pick(PLAYERS)), "your opponent": Mention(Pick(all_of(PLAYERS, OPPONENT)))}
)
grammar.add("some", "<things>", lambda things: None if has(things, NewTarget) or counts(things) else described(things))
grammar.add(
    "some",
    "<some> or <things>",
    lambda one, other: None if has(other, NewTarget) or counts(other) else any_of(one, described(other)),
)


grammar.add(
    "several",
    "<things>",
    lambda things: None if _is_one_of_several(things) or has(things, NewTarget) else described(things),
)
grammar.add("several", "<several> and <some>", any_of)


def by_chance(pick: Pick) -> Pick:
    """Chance does not say how many: "up to 2" is 2 if there are that many."""
    if pick.least == ZERO and pick.most is not None:
        pick = replace(pick, least=Arithmetic("least", (pick.most, Count(pick.among))))
    return replace(pick, random=True)


def at_random(objects: Filter) -> Filter | None:
    if isinstance(objects, Mention) and isinstance(objects.part, Pick):
        return Mention(by_chance(objects.part))
    return None


def own_by_default(objects: Filter) -> Filter | None:
    """Return where a card that is discarded or paid comes from, when the text does not say."""
    return None if has(objects, Belonging) or not has(objects, Pick) else Belonging("controller", ACTOR)


grammar.table(
    "reference",
    {
        "the card [that] you removed from [the] game (with | by | due to) this "
        "(effect | card effect | ninja effect)": Noted("removed cards")
    },
)


grammar.add("reference", "they", lambda: It("they"), fallback=True)


grammar.add("reference", "the {jutsu | mission | client} [card]", It, fallback=True)
grammar.add(
    "reference", "the ninja [card] (that | which) (was | is) (sacrificed | deployed | charged)", lambda: It("ninja")
)


grammar.add(
    "teams",
    "<teams> (with | that have | whose) (<bound> <team_number> | [a] <team_number> (of | is) <bound>)",
    lambda teams, early, mental, also, late: all_of(
        teams,
        Where(
            Compare(
                Stat("mental" if mental or also else "power", TeamOf(Candidate())),
                (early or late)[0] or "=",
                (early or late)[1],
            )
        ),
    ),
)
grammar.add(
    "teams",
    "<teams> (of | made up of | (consisting | that consist) [only] of | that (include | have) only) <group> [only]",
    lambda teams, kind: all_of(teams, Not(TeamOf(all_of(NINJAS, Not(anywhere(kind)))))) if has(kind, Called) else None,
    fallback=True,
)
grammar.add(
    "teams",
    "<teams> (without | (that | which) do not (have | include) | with no) [a | any] <group>",
    lambda teams, kind: all_of(teams, Not(TeamOf(kind))),
)
grammar.add(
    "teams",
    "<teams> (with | that (have | include)) <bound> <group>",
    lambda teams, bound, kind: all_of(
        teams, Where(Compare(Count(all_of(TeamOf(Candidate()), kind)), bound[0] or ">=", bound[1]))
    ),
    fallback=True,
)


grammar.add(
    "teams",
    "<teams> (with | of) only 1 <group>",
    lambda teams, kind: all_of(teams, Tagged(TEAM_ALONE), kind),
)
grammar.table("reference", {"the healed ninja": Noted("healed cards")})


grammar.add("reference", "(that | those | each) target", TheTarget, fallback=True)
grammar.add("reference", "<reference> user", lambda plays: None if plays in (THIS, USER) else Named("user", plays))
grammar.table("reference", {"its user": Named("user", It())})


@grammar.rule("objects", "<things> , <things> [, <things>] and <things>")
def listed_picks(*things: Filter | None) -> Filter | None:
    """Each has its own number, so none describes another."""
    picks = [one for one in things if one is not None]
    return Mention(any_of(*picks)) if all(isinstance(one, Pick | DeckEnd) for one in picks) else None


@grammar.rule(
    "objects",
    "<quantity> [of] <group> (with a | whose) (combined | total) <stat> (of | is | that is) <bound>",
    "<quantity> [of] <group> (with a | whose) (combined | total) <stat> <bound>",
)
def within_a_total(count: Quantity, group: Filter, stat: str, bound: Bound) -> Filter | None:
    fits = count[0] == ZERO and bound[0] == "<=" and stat == "entrance"
    return Mention(PickWithin(group, *count, limit=bound[1])) if fits else None


grammar.add(
    "teams",
    "<teams> (with | that (have | include)) both [a] <name> [ninja] and [a] <name> [ninja]",
    lambda teams, *names: all_of(teams, *(TeamOf(all_of(NINJAS, Called(name))) for name in names)),
)
