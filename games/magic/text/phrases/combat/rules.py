"""Restrictions, requirements and costs on attacking and blocking.

`<combat_rules>` is what is said of a creature, with no subject. A position keeps it as words, which combat reads here.
"""

from typing import Any

from ......model.amounts import ONE, Amount, Number
from ......model.conditions import Condition
from ......model.costs import Cost
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import Belonging, Filter, Named, Not, Opponents, Tagged, This, You, all_of, any_of
from ....language.abilities import Ability
from ....language.cost_parts import PayLife, Spend
from ....language.mana import ManaCost
from ....language.nouns import BATTLEFIELD, Description, Other, Placeholder, Pronoun, Quantity
from ....language.tags import TYPE_CREATURE, TYPE_PLANESWALKER, ZONE_PLAYER
from ....state.abilities.combat_rules import (
    AS_THOUGH_UNBLOCKED,
    ATTACK,
    BE_BLOCKED,
    BLOCK,
    BY_TOUGHNESS,
    DEFENDER,
    NO_DAMAGE,
    REFERENT,
    AsThough,
    BlockerCount,
    CombatRule,
    CombatStatic,
    ExtraBlocks,
    Forbidden,
    MostDeclared,
    NeedsCompany,
    OnlyAlone,
    Required,
    RequiredOfSome,
    Tax,
)
from ....state.abilities.special_modifications import Modified
from ....state.objects.queries import DefendingPlayer
from ...grammar import GRAMMAR

Rules = tuple[CombatRule, ...]
Roles = tuple[tuple[str, Filter | None], ...]  # each role with its others

CREATURES = all_of(BATTLEFIELD, Tagged(TYPE_CREATURE))
_PLAYERS = Tagged(ZONE_PLAYER)


def _walkers_of(players: Filter) -> Filter:
    return all_of(BATTLEFIELD, Tagged(TYPE_PLANESWALKER), Belonging("controller", players))


def _of_the_creature(rules: Rules) -> Rules | None:
    """Let "it" and "other" go by the creature that a rule is about. Refuse any other pronoun, and any target."""

    def meant(node: Expression) -> Expression:
        if isinstance(node, Pronoun) and node.noun in ("", "creature", "standard"):
            return Modified()
        return Not(Modified()) if isinstance(node, Other) else DEFENDER if isinstance(node, DefendingPlayer) else node

    rules = rewrite(rules, meant)
    return None if any(isinstance(node, Placeholder) for node in walk(rules)) else rules


def _rule(pattern: str, build: Any) -> None:
    def rules(*values: Any) -> Rules | None:
        found = build(*values)
        return found and _of_the_creature(found if isinstance(found, tuple) else (found,))

    GRAMMAR.add("combat_rules", pattern, rules)


# Who is on the other side

GRAMMAR.table("foes", {"it | that creature | that <noun>": REFERENT, "~": This()})
GRAMMAR.add("kind_of_creature", "<description>", lambda kind: kind.filter if kind.zone == "battlefield" else None)
GRAMMAR.add("foes", "<kind_of_creature>", lambda kind: kind)
GRAMMAR.add("foes", "<kind_of_creature> (or | and | and/or) <kind_of_creature>", any_of)
GRAMMAR.add("foes", "{enchanted | equipped} creature", lambda _: Named("attached_to", This()))
_OWNER = Named("owner", Modified())
GRAMMAR.table(
    "attacked",
    {
        "you": You(),
        "~": This(),
        "that player | that opponent": REFERENT,
        "a player | players": _PLAYERS,
        "you (or | and/or) (planeswalkers | a planeswalker) you control": any_of(You(), _walkers_of(You())),
        "planeswalkers you control": _walkers_of(You()),
        "its owner": _OWNER,
        "its owner or planeswalkers its owner controls": any_of(_OWNER, _walkers_of(_OWNER)),
        "enchanted player": Named("attached_to", This()),
        "enchanted creature 's controller": Named("controller", Named("attached_to", This())),
        "a player other than you": all_of(_PLAYERS, Not(You())),
        "(an opponent | one of your opponents)": Opponents(),
    },
)
GRAMMAR.add("role", "attack [<attacked>]", lambda whom: ((ATTACK, whom),))
GRAMMAR.add("role", "block [<foes>]", lambda whom: ((BLOCK, whom),))
GRAMMAR.add("role", "be blocked [by <foes>]", lambda whom: ((BE_BLOCKED, whom),))
GRAMMAR.add("role", "be blocked except by <foes>", lambda whom: ((BE_BLOCKED, Not(whom)),))


@GRAMMAR.rule("roles", "<role> [or <role>]")
def _roles(first: Roles, second: Roles | None) -> Roles:
    """In "block or be blocked by Walls", the Walls go with both."""
    if second and first == ((BLOCK, None),) and second[0][0] == BE_BLOCKED:
        first = ((BLOCK, second[0][1]),)
    return first + (second or ())


# Restrictions


def _forbidden(roles: Roles, unless: Condition | None) -> Rules:
    return tuple([Forbidden(role, others, unless) for role, others in roles])


_rule("can't <roles> [unless <condition>]", _forbidden)
_rule("can block only <foes>", lambda whom: Forbidden(BLOCK, Not(whom)))
_rule("can be blocked only by <foes>", lambda whom: Forbidden(BE_BLOCKED, Not(whom)))
_rule("can't {attack | block} with <kind_of_creature>", lambda role, kind: Forbidden(role, among=kind))
_rule(
    "can't {attack | block} with more than <count> (creature | creatures)", lambda role, n: MostDeclared(role, most=n)
)
_rule("can't {attack | block | attack or block} alone", lambda roles: tuple(map(NeedsCompany, roles.split(" or "))))
_rule("can only {attack | block} alone", OnlyAlone)
_rule("can't be blocked by more than <count> (creature | creatures)", lambda n: BlockerCount(BE_BLOCKED, most=n))
_rule("can't be blocked except by <count> or more creatures", lambda n: BlockerCount(BE_BLOCKED, least=n))
_rule(
    "can't be blocked unless all creatures defending player controls block it",
    lambda: BlockerCount(BE_BLOCKED, least=None),
)
for _role in (ATTACK, BLOCK):
    _rule(
        f"can't {_role} unless at least <count> other creatures {_role}",
        lambda least, role=_role: NeedsCompany(role, least=least),
    )
    _rule(
        f"can't {_role} unless (a | an | another) <kind_of_creature> also {_role}s",
        lambda kind, role=_role: NeedsCompany(role, companions=kind),
    )

# Requirements

_ABLE = "[each combat | each turn] if able"
_rule(f"(attacks | attack) [<attacked>] {_ABLE}", lambda whom: Required(ATTACK, whom))
_rule(f"(blocks | block) [<foes>] {_ABLE}", lambda whom: Required(BLOCK, whom))
_rule(f"(attacks or blocks | attack or block) {_ABLE}", lambda: (Required(ATTACK), Required(BLOCK)))
_rule(f"(blocks | block) each attacking creature {_ABLE}", lambda: Required(BLOCK, each=True))
_rule(f"must be blocked [by (a | an) <kind_of_creature>] {_ABLE}", lambda kind: Required(BE_BLOCKED, kind))
_rule(f"must be blocked by <count> or more creatures {_ABLE}", lambda least: Required(BE_BLOCKED, least=least))
_rule(f"must be blocked by exactly one creature {_ABLE}", lambda: Required(BE_BLOCKED, most=1))
_rule("must be blocked by all creatures that can", lambda: Required(BE_BLOCKED, each=True))
_rule("is goaded", lambda: (Required(ATTACK), Required(ATTACK, all_of(_PLAYERS, Not(You())))))  # 701.15b
_rule(
    f"must attack [<attacked>] with at least one creature {_ABLE}",
    lambda whom: RequiredOfSome(ATTACK, whom),
)

# Permissions

_IT = "(it | they | he | she)"
_rule(
    "can block an additional creature [each combat] [for each <for_each>]",
    lambda n: ExtraBlocks(BLOCK, number=n or ONE),
)
_rule(
    "can block (an additional <count> | up to <count> additional) creatures [each combat]",
    lambda first, second: ExtraBlocks(BLOCK, number=Number(first or second)),
)
_rule("can block any number of creatures", lambda: ExtraBlocks(BLOCK, number=None))
_rule(f"can attack [<attacked>] as though {_IT} didn't have defender", lambda whom: AsThough(ATTACK, whom, "defender"))
_rule(f"can attack [<attacked>] as though {_IT} had haste", lambda whom: AsThough(ATTACK, whom, "summoning sickness"))
_rule(f"can block as though {_IT} were untapped", lambda: AsThough(BLOCK, obstacle="tapped"))
_rule(f"can block <foes> as though {_IT} had (reach | flying)", lambda whom: AsThough(BLOCK, whom, "flying"))
_rule(f"can block <foes> as though {_IT} (had | didn't have) shadow", lambda whom: AsThough(BLOCK, whom, "shadow"))
_rule(
    "can block creatures with landwalk abilities as though they didn't have those abilities",
    lambda: AsThough(BLOCK, obstacle="landwalk"),
)
_rule(
    f"can be blocked as though {_IT} didn't have <keyword>",
    lambda keyword: AsThough(BE_BLOCKED, obstacle=keyword.name) if keyword.name.endswith("walk") else None,
)

# Damage

_rule(
    "(assigns | assign) combat damage equal to (its | their) toughness rather than (its | their) power",
    lambda: BY_TOUGHNESS,
)
_rule("may assign combat damage as though it weren't blocked", lambda: AS_THOUGH_UNBLOCKED)
_rule("(assigns | assign) no combat damage", lambda: NO_DAMAGE)

# Costs


def _spent(verb: str, objects: Quantity) -> Cost | None:
    return (Spend(verb, objects.filter, objects.least),) if objects.least == objects.most else None


GRAMMAR.add("tax", "(pays | pay) <mana>", lambda mana: (mana,))
GRAMMAR.add("tax", "(pays | pay) <count> life", lambda life: (PayLife(Number(life)),))
GRAMMAR.add("tax", "(sacrifices | sacrifice) <quantity> [of their choice]", lambda what: _spent("sacrifice", what))
GRAMMAR.add("tax", "return <quantity> to its owner 's hand", lambda what: _spent("return", what))
# These only say that the cost is owed for every creature that the rule covers.
GRAMMAR.table(
    "tax_times",
    {
        "for each of those creatures | for each blocking creature they control"
        " | for each [<adjective>] creature they control that's"
        " (attacking [you | a planeswalker you control] | blocking it)": ONE
    },
)
GRAMMAR.add("tax_times", "for each <for_each>", lambda times: times, fallback=True)


def _tax(roles: Roles, cost: Cost, times: Amount | None, x: Amount | None) -> Rules | None:
    if (x is not None) != any(isinstance(part, ManaCost) and part.xs for part in cost):
        return None
    if x is not None and (cost != (ManaCost(xs=1),) or times not in (None, ONE)):
        return None
    cost, times = (cost, times or ONE) if x is None else ((ManaCost(1),), x)
    return tuple([Tax(role, others, cost, times) for role, others in roles])


_rule(
    "can't <roles> unless (you | (its | their) controller | defending player) <tax> [<tax_times>]"
    " [, where x is <amount>]",
    _tax,
)

# Static abilities that are not said of one creature, or in words too long to keep


def _static(objects: Filter, rules: Rules | None) -> tuple[Ability, ...] | None:
    return None if rules is None or REFERENT in walk(rules) else (CombatStatic(objects, rules),)


def _lure(blockers: Description, attackers: Filter) -> tuple[Ability, ...] | None:
    return _static(attackers, _of_the_creature((Required(BE_BLOCKED, blockers.filter, each=True),)))


@GRAMMAR.rule("static", "<objects> can't block it")
def _outmatched(blockers: Filter) -> tuple[Ability, ...] | None:
    """ "It" is the creature that the blockers were just compared with."""
    attacker = next((each for each in (Named("attached_to", This()), This()) if each in walk(blockers)), None)
    return None if attacker is None else _static(blockers, (Forbidden(BLOCK, attacker),))


GRAMMAR.add("static", "<recipients> <combat_rules>", _static)
GRAMMAR.add("static", "all <description> able to block <objects> do so", _lure)
GRAMMAR.add(
    "static",
    "all <description> able to block <object> or <object> do so",
    lambda blockers, first, second: _lure(blockers, any_of(first, second)),
)
GRAMMAR.add(
    "static",
    "<continuous> [,] and all creatures able to block it do so",
    lambda first: (first, CombatStatic(first.objects, (Required(BE_BLOCKED, each=True),))),
)
GRAMMAR.add(
    "static",
    "no more than <count> (creature | creatures) can <role> each combat",
    lambda most, roles: (
        _static(CREATURES, (MostDeclared(roles[0][0], roles[0][1], most),)) if roles[0][0] != BE_BLOCKED else None
    ),
)
_UNBLOCKED = f"assign (its | his | her) combat damage as though {_IT} weren't blocked"
GRAMMAR.add("static", f"you may have <objects> {_UNBLOCKED}", lambda objects: _static(objects, (AS_THOUGH_UNBLOCKED,)))
GRAMMAR.add(
    "static",
    f"<object> 's controller may have it {_UNBLOCKED}",
    lambda objects: _static(objects, (AS_THOUGH_UNBLOCKED,)),
)
GRAMMAR.add(
    "static",
    f"for each <kind_of_creature> , you may have that creature {_UNBLOCKED}",
    lambda objects: _static(objects, (AS_THOUGH_UNBLOCKED,)),
)
GRAMMAR.add(
    "static",
    "creatures with landwalk abilities can be blocked as though they didn't have those abilities",
    lambda: _static(CREATURES, (AsThough(BE_BLOCKED, obstacle="landwalk"),)),
)
