"""The payer against a plain reference, which activates one ability at a time and spends one mana at a time."""

from functools import cache
from itertools import islice
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from tests.games.magic.boards import card
from tests.games.magic.mana_cards import cast, holding, player, spell, tapped
from tests.stories import count


class Power(NamedTuple):
    adds: tuple[str, ...]
    taps: bool = True
    mana: tuple[str, ...] = ()
    life: int = 0
    pain: int = 0
    sacrifices: str = ""  # "self" or "creature"
    taps_creature: bool = False


class Kind(NamedTuple):
    type: str
    text: str
    powers: tuple[Power, ...] = ()


KINDS = {
    "red": Kind("Land", "{T}: Add {R}.", (Power(("R",)),)),
    "green": Kind("Land", "{T}: Add {G}.", (Power(("G",)),)),
    "dual": Kind("Land", "{T}: Add {R} or {W}.", (Power(("R", "W")),)),
    "ring": Kind("Artifact", "{T}: Add {C}{C}.", (Power(("CC",)),)),
    "bloom": Kind("Artifact", "{T}: Add {R}{R} or {G}{G}.", (Power(("RR", "GG")),)),
    "seal": Kind("Artifact", "{1}, {T}: Add {G}{W}.", (Power(("GW",), mana=("1",)),)),
    "sieve": Kind(
        "Land",
        "{T}: Add {C}.\n{R/G}, {T}: Add {R}{R}, {R}{G}, or {G}{G}.",
        (Power(("C",)), Power(("RR", "RG", "GG"), mana=("R/G",))),
    ),
    "prism": Kind("Artifact", "{2}: Add {W} or {G}.", (Power(("W", "G"), taps=False, mana=("1", "1")),)),
    "toll": Kind("Land", "{T}, Pay 2 life: Add {W} or {G}.", (Power(("W", "G"), life=2),)),
    "thorn": Kind(
        "Land", "{T}: Add {C}.\n{T}: Add {W}. ~ deals 1 damage to you.", (Power(("C",)), Power(("W",), pain=1))
    ),
    "coin": Kind("Artifact", "{T}, Sacrifice ~: Add {R} or {G}.", (Power(("R", "G"), sacrifices="self"),)),
    "altar": Kind("Artifact", "Sacrifice a creature: Add {C}{C}.", (Power(("CC",), False, sacrifices="creature"),)),
    "drum": Kind(
        "Artifact", "{T}, Tap an untapped creature you control: Add {W}.", (Power(("W",), taps_creature=True),)
    ),
    "elf": Kind("Creature", "{T}: Add {G}.", (Power(("G",)),)),
    "spawn": Kind("Creature", "Sacrifice ~: Add {R}.", (Power(("R",), False, sacrifices="self"),)),
    "bear": Kind("Creature", ""),
}
EXTRAS = ("", "sacrifice a creature", "sacrifice an artifact", "tap an untapped creature you control", "pay 2 life")


def pools_after(pool, symbol):
    return {pool.replace(letter, "", 1) for letter in pool if symbol == "1" or letter in symbol.split("/")}


def reference(names, symbols, extra, convoke, life):
    kinds = [KINDS[name] for name in names]
    creatures = frozenset(i for i, kind in enumerate(kinds) if kind.type == "Creature")

    def pays_the_rest(symbols, pool, life, untapped, alive):
        if not symbols:
            return {
                "": True,
                EXTRAS[1]: bool(creatures & alive),
                EXTRAS[2]: any(kinds[i].type == "Artifact" for i in alive),
                EXTRAS[3]: bool(creatures & alive & untapped),
                EXTRAS[4]: life >= 2,
            }[extra]
        symbol, rest = symbols[0], symbols[1:]
        options = [(rest, after, life, untapped) for after in pools_after(pool, symbol)]
        if symbol.endswith("/P") and life >= 2:
            options.append((rest, pool, life - 2, untapped))
        if symbol.startswith("2/"):
            options.append((("1", "1", *rest), pool, life, untapped))
        if convoke and (symbol == "1" or "G" in symbol):
            options += [(rest, pool, life, untapped - {i}) for i in creatures & alive & untapped]
        return any(pays_the_rest(*option, alive) for option in options)

    def activations(i, power, pool, life, untapped, alive):
        if (power.taps and i not in untapped) or (power.life and life < power.life):
            return
        pools = {pool}
        for symbol in power.mana:
            pools = {after for each in pools for after in pools_after(each, symbol)}
        untapped -= {i} if power.taps else set()
        victims = {"": [None], "self": [i], "creature": creatures & alive}[power.sacrifices]
        for helper in creatures & alive & untapped if power.taps_creature else [None]:
            for victim in victims:
                for after in ("".join(sorted(each + adds)) for each in pools for adds in power.adds):
                    yield after, life - power.life - power.pain, untapped - {helper}, alive - {victim}

    @cache
    def solvable(*state):
        moves = (after for i in state[3] for power in kinds[i].powers for after in activations(i, power, *state))
        return pays_the_rest(symbols, *state) or any(solvable(*after) for after in moves)

    everything = frozenset(range(len(kinds)))
    return solvable("", life, everything, everything)


def permanent(number, name):
    kind = KINDS[name]
    return card(f"{name}{number}", kind.type, kind.text, "{G}", "1/1" if kind.type == "Creature" else None)


@settings(max_examples=150)
@given(
    names=st.lists(st.sampled_from(sorted(KINDS)), min_size=2, max_size=6),
    symbols=st.lists(st.sampled_from(["1", "1", "1", "R", "G", "W", "C", "R/W", "2/G", "W/P"]), min_size=1, max_size=5),
    extra=st.sampled_from(EXTRAS),
    convoke=st.booleans(),
    life=st.sampled_from([2, 3, 4, 20]),
)
def test_payability_and_payments_agree_with_brute_force(names, symbols, extra, convoke, life):
    subject = spell("".join(f"{{{symbol}}}" for symbol in symbols), extra, "Convoke" * convoke)
    before = holding(subject, *[permanent(*each) for each in enumerate(names)], life=life)
    expected = reference(names, tuple(symbols), extra, convoke, life)
    assert count(before, "spell") == expected
    if expected:
        listed = list(islice(legalplay.payments(before, {"source": "spell"}), 6))
        assert len(set(listed)) == len(listed) > 0
        assert cast(before) == cast(before, listed[0])
        for payment in listed:
            after = cast(before, payment.to_dict())
            assert set(payment.get("convoke", ())) <= {*tapped(after), *payment.get("sacrifice", ())}
            assert player(after)["life"] <= life - payment.get("life", 0)
