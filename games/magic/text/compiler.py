"""The compiler that `game.py` installs: the grammar with every family of phrases in it."""

# ruff: noqa: F401

from collections.abc import Sequence
from typing import Any

from .abilities.keyword_effects import spell_out
from .abilities.rules_text import read_text
from .grammar import GRAMMAR
from .wording import cost_in_words, in_words

# Importing a family adds its rules, after those of the families that it imports. Earlier rules win.
# isort: off
from .phrases.nouns import amounts as nouns_amounts
from .phrases.casting import activations as casting_activations
from .phrases.casting import cost_changes as casting_cost_changes
from .phrases.casting import effects as casting_effects
from .phrases.casting import conditional_leave as casting_conditional_leave
from .phrases.casting import alternative_costs as casting_alternative_costs
from .phrases.casting import keywords as casting_keywords
from .phrases.casting import limits as casting_limits
from .phrases.casting import conditions as casting_conditions
from .phrases.casting import permissions as casting_permissions
from .phrases.casting import plays as casting_plays
from .phrases.nouns import conditions as nouns_conditions
from .phrases.casting import costs as casting_costs
from .phrases.casting import costs_in_words as casting_costs_in_words
from .phrases.verbs import delays as verbs_delays
from .phrases.nouns import descriptions as nouns_descriptions
from .phrases.statics import entering as statics_entering
from .phrases.verbs import instructions as verbs_instructions
from .phrases.nouns import keywords as nouns_keywords
from .phrases.casting import mana as casting_mana
from .phrases.casting import mana_spending as casting_mana_spending
from .phrases.casting import modes as casting_modes
from .phrases.statics import modifications as statics_modifications
from .phrases.verbs import picks as verbs_picks
from .phrases.nouns import qualities as nouns_qualities
from .phrases.nouns import couplings as nouns_couplings
from .phrases.nouns import quotations as nouns_quotations
from .phrases.nouns import references as nouns_references
from .phrases.statics import replacements as statics_replacements
from .phrases.statics import outside_play as statics_outside_play
from .phrases.statics import continuous as statics_continuous
from .phrases.nouns import this_turn as nouns_this_turn
from .phrases.nouns import this_turn_kinds as nouns_this_turn_kinds
from .phrases.triggers import events as triggers_events
from .phrases.triggers import players as triggers_players
from .phrases.triggers import keywords as triggers_keywords
from .phrases.verbs import amounts as verbs_amounts
from .phrases.verbs import cards as verbs_cards
from .phrases.verbs import chance as verbs_chance
from .phrases.verbs import counters as verbs_counters
from .phrases.verbs import damage as verbs_damage
from .phrases.verbs import keywords as verbs_keywords
from .phrases.verbs import permanents as verbs_permanents
from .phrases.verbs import rules as verbs_rules
from .phrases.verbs import stack as verbs_stack
from .phrases.verbs import this_way as verbs_this_way
from .phrases.verbs import tokens as verbs_tokens
from .phrases.nouns import words as nouns_words

from .phrases.triggers import steps as triggers_steps
from .phrases.statics import turns as statics_turns
from .phrases.verbs import turns as verbs_turns
from .phrases.combat import effects as combat_effects
from .phrases.combat import events as combat_events
from .phrases.combat import rules as combat_rules
from .phrases.verbs import copies as verbs_copies
from .phrases.verbs import spells as verbs_spells
from .phrases.statics import would as statics_would
from .phrases.triggers import past as triggers_past
from .phrases.nouns import ordinals as nouns_ordinals
from .phrases.triggers import abilities as triggers_abilities
from .phrases.verbs import anothers_targets as verbs_anothers_targets
from .phrases.triggers import dungeons as triggers_dungeons
from .phrases.nouns import likeness as nouns_likeness
from .phrases.nouns import players as nouns_players
from .phrases.nouns import tallies as nouns_tallies
from .phrases.verbs import places as verbs_places
from .phrases.verbs import repeats as verbs_repeats
from .phrases.statics import sharing as statics_sharing
from .phrases.statics import facts as statics_facts
from .phrases.statics import compounds as statics_compounds
from .phrases.statics import amounts as statics_amounts
from .phrases.triggers import provisos as triggers_provisos
from .phrases.casting import leave as casting_leave
from .phrases.triggers import control as triggers_control
from .phrases.choices import counters as choices_counters
from .phrases.choices import groups as choices_groups
from .phrases.choices import numbers as choices_numbers
from .phrases.choices import abilities as choices_abilities
from .phrases.choices import players as choices_players
from .phrases.nouns import standing as nouns_standing
from .phrases.combat import history as combat_history
from .phrases.choices import endings as choices_endings

# isort: on


class GrammarCompiler:
    abilities = staticmethod(read_text)
    keyword = staticmethod(spell_out)
    cost_words = staticmethod(cost_in_words)

    def phrase(self, symbol: str, tokens: Sequence[str]) -> Any:
        return GRAMMAR.parse(symbol, tokens)

    def words(self, expression: object) -> str:
        return in_words(expression)
