"""Bands, and the blocks that there have been this turn."""

from ......model.filters import any_of
from ....language.abilities import BANDS_WITH_OTHER
from ....language.nouns import Each
from ....state.abilities.modifications import Lose
from ....state.objects.blocks import ATTACKER, BLOCKER, Banded, MetInBlock
from ...grammar import GRAMMAR

GRAMMAR.add("participle", "banded with <object>", Banded)
GRAMMAR.add(
    "one_change",
    "(loses | lose) [{banding and}] all <quoted_text> abilities",
    lambda both, text: (Lose(("banding" if both else BANDS_WITH_OTHER,)),) if text == BANDS_WITH_OTHER else None,
)

_THIS = "this {turn | combat}"
GRAMMAR.add("blocker", "[one of] <object>", lambda foes: None if isinstance(foes, Each) else foes)
GRAMMAR.add(
    "quality", f"[that] <blocker> blocked {_THIS}", lambda foes, span: MetInBlock(foes, BLOCKER, span), fallback=True
)
GRAMMAR.add(
    "quality",
    f"that (was | were) blocked by <blocker> {_THIS}",
    lambda foes, span: MetInBlock(foes, BLOCKER, span),
    fallback=True,
)
GRAMMAR.add(
    "quality",
    f"that blocked or (was | were) blocked by <blocker> {_THIS}",
    lambda foes, span: any_of(MetInBlock(foes, ATTACKER, span), MetInBlock(foes, BLOCKER, span)),
    fallback=True,
)
