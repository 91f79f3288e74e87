import json
import re

import pytest

import legalplay
import legalplay.agents
from legalplay.audit import audit

from .pools import CLEAN, PLANTED, audited, figures, found, magic, ninja, other, planted

GOAT = CLEAN["magic"][0]
DOOM = magic("Plain Doom", "2G", "Sorcery", "Destroy target creature.")


@pytest.fixture(scope="module", params=PLANTED)
def faulty(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("faulty")
    return audited(planted(request.param), out=out), out


@pytest.fixture
def witness(faulty, run, monkeypatch):
    """Run a finding's own command, where the audit left its files."""
    report, out = faulty
    monkeypatch.chdir(out)

    def witness(kind):
        (finding,) = [each for each in report["findings"] if each["kind"] == kind]
        status, printed, _ = run(*finding["witness"]["command"][1:], "--json")
        assert status == 0
        answer = json.loads(printed)
        for source, count in finding["witness"]["plays"].items():
            assert sum(play["source"] == source for play in answer["plays"]) == count
        return answer, legalplay.load_position(finding["witness"]["file"])

    return witness


@pytest.mark.parametrize("game", CLEAN)
def test_a_pool_with_no_faults_has_no_findings(game):
    report = audited(CLEAN[game])
    assert report["findings"] == report["not_understood"] == []


def test_every_planted_fault_is_found_and_nothing_else(faulty):
    report, _ = faulty
    assert report["not_understood"] == []
    assert found(report) == set(PLANTED[report["game"]])
    assert [each["kind"] for each in report["findings"] if each["status"] == "sampled"] == ["unanswered", "explosion"]
    assert report["findings"][0]["kind"] == "loop"


def test_the_witness_of_a_dead_card_has_no_play_for_want_of_a_target(witness):
    answer, position = witness("dead-card")
    assert [play for play in answer["plays"] if play["action"] != "charge"] == []
    action = "cast" if position.game == "magic" else "mission"
    assert [reason.step for reason in legalplay.why_no_plays(position, "card", action)] == ["targets"]


def test_the_witness_of_a_dead_mode_has_only_the_other(witness):
    answer, _ = witness("dead-mode")
    assert {tuple(play["modes"]) for play in answer["plays"]} == {(1,)}


@pytest.mark.parametrize("faulty", ["naruto"], indirect=True)
def test_the_witness_of_an_unusable_jutsu_fails_on_its_user(witness):
    answer, _ = witness("no-user")
    assert (answer["count"], [reason["code"] for reason in answer["reasons"]]) == (0, ["user.requirements"])


def test_the_witness_of_a_threat_cannot_target_it(witness):
    answer, position = witness("unanswered")
    assert position.describe("victim")["name"] in ("Mist Stag", "Smoke Dancer")
    assert [play for play in answer["plays"] if ["victim"] in play["targets"]] == []


def test_the_witness_of_a_zero_cost_is_played_for_nothing(witness):
    answer, position = witness("zero-cost")
    assert [payment.to_dict() for payment in legalplay.payments(position, answer["plays"][0])] == [{}]


def test_the_witness_of_a_loop_goes_on(witness):
    answer, position = witness("loop")
    (play,) = answer["plays"]
    for _ in range(15):
        position = legalplay.resolve(legalplay.apply(position, play)).position
    assert legalplay.check(position, play).status == "legal"


def test_the_witness_of_an_outclassed_card_has_both(witness):
    answer, position = witness("outclassed")
    names = tuple(position.describe(id)["name"] for id in ("card", "rival"))
    playable = {play["source"] for play in answer["plays"] if play["action"] != "charge"}
    expected = {("Prize Goat", "Yard Goat"): {"card", "rival"}, ("Morning Muster", "Roll Call"): {"card"}}
    assert playable & {"card", "rival"} == expected[names]


def test_the_witness_of_an_explosion_has_that_many_plays(faulty):
    report, out = faulty
    (finding,) = [each for each in report["findings"] if each["kind"] == "explosion"]
    count = legalplay.plays(legalplay.load_position(out / finding["witness"]["file"]), "card").count
    assert count == finding["witness"]["plays"]["card"] >= 1000
    assert f"{count:,} distinct plays" in finding["summary"]


def test_a_threat_that_can_be_targeted_has_a_witness_that_resolves(tmp_path, run, monkeypatch):
    wall = magic("Granite Idol", "4G", "Creature - Golem", "Indestructible", "4/4")
    (finding,) = audited([GOAT, DOOM, wall], out=tmp_path)["findings"]
    monkeypatch.chdir(tmp_path)
    answer = json.loads(run(*finding["witness"]["command"][1:], "--json")[1])
    assert (finding["card"], answer["outcome"]) == ("Granite Idol", "resolved")
    assert legalplay.load_position(answer["position"]).describe("victim")["zone"] == "battlefield"


@pytest.mark.parametrize(
    ("kind", "status", "cards"),
    [
        ("loop", "proved", [magic("Z", "3", "Artifact", "{1}: Add {C}{C}.")]),
        ("loop", "proved", [magic("Z", "3", "Artifact", "{T}: Add {C}{C}{C}.\n{2}: Untap ~.")]),
        (
            "loop",
            "proved",
            [
                magic("Z", "3", "Artifact", "{2}: Untap target artifact."),
                magic("Y", "5", "Artifact", "{T}: Add {C}{C}{C}."),
            ],
        ),
        (
            "zero-cost",
            "proved",
            [magic("Z", "4", "Artifact", "This spell costs {1} less to cast for each Goat you control.")],
        ),
        ("dead-card", "proved", [magic("Z", "G", "Legendary Sorcery", "Draw a card.")]),
        (
            "dead-card",
            "proved",
            [magic("Z", "G", "Sorcery", "As an additional cost to cast this spell, sacrifice a Wizard.\nDraw a card.")],
        ),
        ("too-strong", "estimated", [magic("Z", "U", "Sorcery", "Draw seven cards.")]),
        ("too-strong", "estimated", [magic("Z", "U", "Creature - Bird", "Flying", "4/4")]),
        ("dead-card", "sampled", [magic("Z", "{30}", "Sorcery", "Draw a card.")]),
        (
            "dead-card",
            "sampled",
            [
                magic("Z", "G", "Instant", "Destroy target creature with flying."),
                magic("Y", "G", "Instant", "Target creature gains flying until end of turn."),
            ],
        ),
        (
            "outclassed",
            "proved",
            [
                magic("Z", "1G", "Sorcery", "~ deals 2 damage to any target."),
                magic("Y", "1G", "Instant", "~ deals 3 damage to any target."),
            ],
        ),
    ],
)
def test_other_forms_of_each_fault(kind, status, cards):
    findings = audited([GOAT, DOOM, *cards])["findings"]
    assert {(each["kind"], each["card"], each["status"]) for each in findings} == {(kind, "Z", status)}


@pytest.mark.parametrize(
    "cards",
    [
        [magic("Z", "3", "Artifact", "{0}: You gain 1 life. Activate only once each turn.")],
        [magic("Z", "3", "Artifact", "Pay 1 life: Scry 1.")],
        [magic("Z", "3", "Artifact", "{T}: Add {C}{C}.\n{3}: Untap ~.")],
        [magic("Z", "G", "Instant", "Destroy target Forest.")],
        [magic("Z", "2G", "Enchantment", "Whenever you gain life, each opponent loses 1 life.")],
        [magic("Z", "G", "Sorcery", "Draw seven cards. You lose the game.")],
        [magic("Z", "9GG", "Sorcery", "Draw seven cards.")],
        [
            magic("Z", "G", "Instant", "Destroy target Saproling."),
            magic("Y", "G", "Sorcery", "Create a 1/1 green Saproling creature token."),
        ],
        [magic("Z", "G", "Instant", "Destroy target creature that was dealt damage this turn.")],
        [
            magic(
                "Z",
                "",
                "Land",
                "{1}: ~ becomes a 1/1 Moth creature until end of turn.\n{T}: Untap target Moth.",
            )
        ],
        [
            magic(
                "Z",
                "",
                "Creature - Elf",
                "As long as you've discarded a card this turn, you may pay {G} to cast this spell.",
                "3/3",
            )
        ],
        [
            magic("Z", "2G", "Creature - Elk", "Protection from green", "3/1"),
            magic("X", "1", "Artifact"),
            magic(
                "Y",
                "R",
                "Instant",
                "As an additional cost to cast this spell, sacrifice an artifact.\n~ deals 4 damage to any target.",
            ),
        ],
        [magic("Z", "1G", "Creature - Elf", "Defender", "2/2")],
        [magic("Z", "1G", "Creature - Elf", pt="2/1"), magic("Y", "2G", "Enchantment", "Elves you control get +1/+1.")],
        [magic("Z", "2G", "Creature - Elk", "Hexproof", "3/1"), magic("Y", "4G", "Sorcery", "Destroy all creatures.")],
    ],
)
def test_near_misses_raise_no_alarm(cards):
    assert audited([GOAT, DOOM, *cards])["findings"] == []


def test_an_unread_card_is_listed_and_never_dead():
    riddle = magic("Riddle", "G", "Instant", "Destroy target Dragon. Then juggle thrice.")
    report = audited([GOAT, DOOM, riddle])
    assert report["findings"] == []
    assert [(each["name"], "juggle" in each["clauses"][0]["text"]) for each in report["not_understood"]] == [
        ("Riddle", True)
    ]
    assert not figures(report, "Riddle")["understood"]


@pytest.mark.parametrize(
    "riddle",
    [
        magic("Riddle", "G", "Sorcery", "Destroy whatever the moon dislikes."),
        magic("Riddle", "G", "Enchantment", "At the beginning of your upkeep, destroy all creatures."),
        magic("Riddle", "G", "Artifact", "Remove five doom counters from ~: Destroy all creatures."),
    ],
)
def test_removal_that_was_not_read_or_not_tried_is_named_beside_a_threat(riddle):
    stag = PLANTED["magic"]["unanswered", "Mist Stag"][0]
    (finding,) = audited([GOAT, DOOM, stag, riddle])["findings"]
    assert (finding["card"], finding["status"], "Riddle" in finding["basis"]) == ("Mist Stag", "sampled", True)


def test_a_jutsu_whose_symbol_no_card_has_is_dead():
    pool = [*CLEAN["naruto"], other("Tide Pull", "Jutsu", "W", "Effect: Draw 1 card.")]
    assert found(audited(pool)) == {("dead-card", "Tide Pull")}


def test_a_platoon_with_no_member_in_the_pool_is_dead():
    pool = [*CLEAN["naruto"], ninja("Ao & Midori", "2/0", "5/2", characteristics="Platoon")]
    assert found(audited(pool)) == {("dead-card", "Ao & Midori")}


DRAIN = magic("Z", "3B", "Enchantment", "Whenever you gain life, target opponent loses 1 life.")
LEECH = magic("Y", "4B", "Enchantment", "Whenever an opponent loses life, you gain 1 life.")
HATCHES = "Whenever one or more +1/+1 counters are put on ~, create a 1/1 green Bird creature token."
NEST = magic("Z", "2G", "Creature - Plant", HATCHES, "1/2")
WARDEN = magic("Y", "W", "Creature - Monk", "Whenever another creature enters, you gain 1 life.", "1/1")
SHRINE = magic("X", "3W", "Enchantment", "Whenever you gain life, put a +1/+1 counter on target creature.")
ALTAR = magic("Z", "2", "Artifact", "Sacrifice a creature: Scry 1.")
HIVE = magic(
    "Y", "4G", "Enchantment", "Whenever a creature you control dies, create a 1/1 green Insect creature token."
)


@pytest.mark.parametrize("cards", [[DRAIN, LEECH], [NEST, WARDEN, SHRINE], [ALTAR, HIVE]])
def test_a_loop_through_triggers_has_a_replay(cards, tmp_path):
    bystander = magic("Onlooker", "2W", "Enchantment", "Whenever you gain life, scry 1.")
    (finding,) = [each for each in audited([*cards, bystander], out=tmp_path)["findings"] if each["kind"] == "loop"]
    assert {finding["card"], *finding["related"]} == {card["name"] for card in cards}
    node = legalplay.agents.load_node(tmp_path / finding["witness"]["file"])
    assert (finding["witness"]["command"][1], node.over, bool(node.position.to_dict()["stack"])) == (
        "replay",
        False,
        True,
    )


def test_each_witness_prints_what_is_said_of_it(faulty, run, monkeypatch):
    report, out = faulty
    monkeypatch.chdir(out)
    for witness in (finding["witness"] for finding in report["findings"]):
        plays = json.loads(run(*witness["command"][1:], "--json", "--limit", 50)[1])["plays"]
        own, shows = [play for play in plays if play["source"] == "card"], witness["shows"]
        assert any(play["action"] == "charge" for play in own) or "`card` is to charge" not in shows
        if "cannot be played" in shows:
            assert [play["action"] for play in own] == ["charge"] * ("is to charge" in shows)
            assert witness["reasons"]
        for quoted in re.findall(r"`([^`]+)` is legal", shows):
            assert run("check", witness["file"], quoted)[0] == 0
        if "targets `victim`" in shows:
            assert all("victim" not in slot for play in own for slot in play["targets"])


def test_only_a_few_findings_lead():
    wells = [magic(f"Well {n}", f"{n}", "Artifact", f"{{0}}: You gain {n} life.") for n in range(1, 6)]
    report = audited([*planted("magic"), *wells])
    leading = [each["kind"] for each in report["findings"] if each["leads"]]
    assert (leading.count("loop"), "explosion" in leading, "dead-card" in leading) == (3, False, True)
    assert [each["leads"] for each in report["findings"]] == sorted(
        (each["leads"] for each in report["findings"]), reverse=True
    )


def test_a_set_with_no_rules_text_is_told_so(run, write):
    printed = run("audit", write("name,cost,type,pt\nGoat,1G,Creature,2/2\n"), "--workers", 1, "--positions", 1)[1]
    assert ("no rules text" in printed, "No findings" in printed) == (True, False)


def test_the_designers_broken_cards(shared):
    report = audit(shared / "inputs/broken.csv", positions=1, workers=1)
    assert found(report) >= {("too-strong", "Whole Library"), ("loop", "Needle Idol"), ("loop", "Winding Key")}
    rows = {row["name"]: row["cells"] for row in report["removal"]["spells"]}
    assert (rows["Cruel Offer"], rows["Thin the Herd"], rows["Sleep Chain"]) == ("ccc", "CCC", "ppp")
