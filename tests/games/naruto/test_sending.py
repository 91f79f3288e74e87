"""Formations, attacks and blocks, beside a reference that tries everything and knows each text by hand."""

import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay import agents
from tests.games.naruto.turns import attack, attacking, block, client, fighter, organize, villages
from tests.stories import codes

TEXTS = {
    "": "",
    "home": "This Ninja cannot be sent out to Battle.",
    "no attack": "This Ninja can only be sent out to Block.",
    "not alone": "This Ninja cannot be sent out to Battle by itself.",
    "alone": "This Ninja can only be sent out to Battle by itself.",
    "no head": "This Ninja cannot be a Head Ninja.",
    "with jonin": 'This Ninja can only be sent out to Battle in the same Team as a "Jonin" Ninja.',
    "eager": "This Ninja must be sent out to Battle, if possible.",
    "leads": "This Ninja must be sent out to Battle as a Head Ninja, if possible.",
    "double": "This Ninja can Block up to 2 Teams.",
    "shy": 'This Ninja cannot Block against "Jonin" Ninjas.',
    "lure": "This Ninja must be Blocked, if possible.",
    "sly": 'This Ninja cannot be Blocked by "Jonin" Ninjas.',
    "proud": 'This Ninja can only be Blocked by "Jonin" Ninjas.',
    "big": "This Ninja's Team cannot be Blocked by a Team with only 1 Ninja.",
    "sly head": 'This Ninja cannot be Blocked by "Jonin" Head Ninjas.',
    "loner": "This Ninja cannot be organized into a Team with other Ninjas.",
    "snob": 'This Ninja can only be in a Team with "Jonin" Ninjas.',
    "rebel": 'This Ninja cannot be organized in a Team with "Jonin" Ninjas.',
    "crowd": "This Ninja can have up to 4 Ninjas in its Team.",
}
OWN = ("", "", "", "home", "no attack", "not alone", "alone", "no head", "with jonin", "eager", "leads")


def sides(prefix, texts, most_teams, largest=3):
    """Teams of Ninjas, each as its id, the key of its text and whether it is a Jonin."""
    team = st.lists(st.tuples(st.sampled_from(texts), st.booleans()), min_size=1, max_size=largest)
    return st.lists(team, max_size=most_teams).map(
        lambda teams: [[(f"{prefix}{t}{n}", *one) for n, one in enumerate(team)] for t, team in enumerate(teams)]
    )


def objects(teams):
    return [
        fighter(id, text=TEXTS[text], team=f"t{number}", traits="Jonin" if jonin else "Genin")
        for number, team in enumerate(teams)
        for id, text, jonin in team
    ]


def may_go(team, head, verb):
    return not any(
        text == "home"
        or (text, verb) == ("no attack", "attack")
        or (text, len(team) > 1) in (("not alone", False), ("alone", True))
        or (text, id) == ("no head", head)
        or (text == "with jonin" and not any(jonin for other, _, jonin in team if other != id))
        for id, text, _ in team
    )


def may_block(team, head, attackers):
    jonins, theirs = [id for id, _, jonin in team if jonin], {text for _, text, _ in attackers}
    return not (
        ("sly" in theirs and jonins)
        or ("sly head" in theirs and head in jonins)
        or ("proud" in theirs and len(jonins) < len(team))
        or ("big" in theirs and len(team) == 1)
        or (any(text == "shy" for _, text, _ in team) and any(jonin for *_, jonin in attackers))
    )


def demands_met(team, head):
    return sum(text == "eager" or (text, id) == ("leads", head) for id, text, _ in team)


def assert_same(position, space, tried):
    """`tried` has every move, with the demands that it meets, or None if it breaks a restriction."""
    most = max(met for _, met in tried if met is not None)
    legal = [move for move, met in tried if met == most]
    listed = list(space)
    assert not space.unknown
    assert space.count == len(set(listed)) == len(listed) == len(legal)
    assert all(move in space for move in legal)
    for move, met in random.Random(0).sample(tried, min(len(tried), 12)):
        verdict = legalplay.check(position, move)
        assert (verdict.status == "legal") == (met == most)
        assert verdict or verdict.nearest in space
    for index in range(0, len(listed), 7):
        assert (space[index], space.index(listed[index])) == (listed[index], index)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(sides("a", OWN, 5), st.sampled_from([1, 3, 3, 4]))
def test_attacks_agree_with_the_reference(teams, limit):
    text = [client(f"You can send up to {limit} Teams to Attack.")] * (limit != 3)
    position, tried = villages([*objects(teams), *text]), []
    for heads in product(*[[None, *(id for id, *_ in team)] for team in teams]):
        sent = [(team, head) for team, head in zip(teams, heads, strict=True) if head]
        allowed = len(sent) <= limit and all(may_go(*one, "attack") for one in sent)
        tried.append((attack(*filter(None, heads)), sum(demands_met(*one) for one in sent) if allowed else None))
    assert_same(position, legalplay.attacks(position), tried)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(sides("a", ("", "", "lure", "sly", "proud", "big", "sly head"), 3, 2), sides("b", (*OWN, "double", "shy"), 3, 2))
def test_blocks_agree_with_the_reference(attackers, teams):
    position, tried = attacking(objects(attackers), objects(teams)), []
    targets = [group for size in (1, 2) for group in combinations(attackers, size)]
    for choices in product(*[[None, *product([team], [id for id, *_ in team], targets)] for team in teams]):
        sent = [choice for choice in choices if choice]
        blocked = [rivals for *_, group in sent for rivals in group]
        allowed = len(blocked) == len({rivals[0] for rivals in blocked}) and all(
            may_go(team, head, "block")
            and all(may_block(team, head, rivals) for rivals in group)
            and (len(group) == 1 or any(text == "double" for _, text, _ in team))
            for team, head, group in sent
        )
        met = sum(demands_met(team, head) for team, head, _ in sent)
        met += sum(any(text == "lure" for _, text, _ in rivals) for rivals in blocked)
        move = block(**{head: " ".join(rivals[0][0] for rivals in group) for _, head, group in sent})
        tried.append((move, met if allowed else None))
    assert_same(position, legalplay.blocks(position), tried)


def partitions(ninjas):
    if not ninjas:
        yield []
        return
    for rest in partitions(ninjas[1:]):
        yield [ninjas[:1], *rest]
        yield from ([*rest[:n], [ninjas[0], *rest[n]], *rest[n + 1 :]] for n in range(len(rest)))


def may_form(team):
    for id, text, _ in team:
        mates = [jonin for other, _, jonin in team if other != id]
        if (text == "loner" and mates) or (text == "snob" and not all(mates)) or (text == "rebel" and any(mates)):
            return False
    return len(team) <= 3 + any(text == "crowd" for _, text, _ in team)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(sides("a", ("", "", "loner", "snob", "rebel", "crowd"), 3, 2))
def test_formations_agree_with_the_reference(teams):
    position = villages(objects(teams), phase="mission")
    tried = [
        (
            organize(*(" ".join(id for id, *_ in team) for team in formation)),
            0 if all(map(may_form, formation)) else None,
        )
        for formation in partitions([ninja for team in teams for ninja in team])
    ]
    assert_same(position, legalplay.formations(position), tried)


def test_the_formations_of_many_ninjas_are_counted_and_sampled_without_listing():
    counts = [1, 1, 2]
    for n in range(2, 60):
        counts.append(counts[n] + n * counts[n - 1] + n * (n - 1) // 2 * counts[n - 2])
    position = villages([fighter(f"n{number}") for number in range(60)])
    space = legalplay.formations(position)
    assert space.count == counts[60]
    assert legalplay.check(position, space.sample(random.Random(0))).status == "legal"


def test_the_first_formation_keeps_the_teams_and_making_one_regroups_them():
    position = villages([fighter("a", team="x"), fighter("b"), fighter("c", team="x")])
    assert str(legalplay.formations(position)[0]) == "organize [a, c] [b]"
    after = legalplay.apply(position, organize("a", "c b"))
    assert str(legalplay.formations(after)[0]) == "organize [a] [b, c]"


def test_a_formation_is_built_step_by_step_with_no_dead_end():
    position = villages([fighter("a"), fighter("b", text=TEXTS["loner"]), fighter("c")])
    builder = agents.declare(legalplay.formations(position))
    assert {option.value for option in builder.options} == {None, "c"}
    assert str(builder.choose("c").play) == "organize [a, c] [b]"


def test_each_fault_of_a_formation_has_its_reason():
    ninjas = [fighter(id) for id in "abcd"]
    position = villages([*ninjas, fighter("e", text=TEXTS["loner"])], [fighter("foe")])
    assert codes(position, organize("a b c d", "e")) == ["teams.size"]
    assert codes(position, organize("a b c", "d e")) == ["teams.forbidden"]
    assert codes(position, organize("a b foe", "b c", "e")) == ["teams.repeated", "teams.missing", "teams.ineligible"]
    fixed = villages(ninjas, [client("Your opponent cannot organize their Teams.")])
    assert (legalplay.formations(fixed).count, codes(fixed, organize("a b", "c d"))) == (1, ["teams.fixed"])


def test_a_team_goes_whole_with_its_head_in_front():
    position = villages([fighter(id, team="a1") for id in "abc"])
    after = legalplay.apply(position, attack("b"))
    assert [one["id"] for one in after.to_dict()["players"]["A"]["battlefield"]] == ["b", "a", "c"]
    assert codes(position, attack("a", "b")) == ["attackers.one_head"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Your opponent cannot Attack.", 1),
        ('Your opponent cannot send "Jonin" Ninjas out to Attack.', 2),
        ('Players can only Attack with Teams that include a "Jonin" Ninja.', 2),
        ('Only "Genin" Ninjas can be sent out to Battle.', 2),
        ("Your opponent must Attack with all of their Teams.", 1),
        ("Players can only send 1 Team out to Attack.", 3),
        ("You cannot Attack.", 4),
    ],
)
def test_text_about_a_player_binds_that_players_teams(text, count):
    space = legalplay.attacks(villages([fighter("a"), fighter("b", traits="Jonin")], [client(text)]))
    assert (space.count, dict(space.unknown)) == (count, {})


def test_unread_text_makes_unknown_only_the_moves_that_it_could_touch():
    ours, theirs = [fighter("a", text="This Ninja cannot be Blocked by zorbles."), fighter("b")], [fighter("foe")]
    position = villages(ours, theirs)
    assert not legalplay.attacks(position).unknown and not legalplay.formations(position).unknown
    position = legalplay.apply(position, attack("a"))
    assert list(legalplay.blocks(position).unknown) == ["a"]
    assert legalplay.check(position, block(foe="a")).status == "unknown"
    position = villages([fighter("a", text="This Ninja must be organized with a zorble."), fighter("b")])
    assert not legalplay.formations(position).is_lower_bound
    assert [legalplay.check(position, move).status for move in (organize("a b"), organize("a"))] == [
        "unknown",
        "illegal",
    ]
