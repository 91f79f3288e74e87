"""The grammar, as the rules see it."""

from . import keywords, reading


class TextCompiler:
    card = staticmethod(reading.compile_card)
    surge = staticmethod(keywords.surge)
