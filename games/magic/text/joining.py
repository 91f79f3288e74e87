"""Joining sentences, where later text modifies earlier text (608.2c)."""

from ....model.effects import Effect


def join(sentences: list[Effect]) -> Effect:
    """Return one effect for the sentences of a spell or ability, before their pronouns are bound."""
    from .sequencing import joined  # the effects themselves read cards, which needs this module

    return joined(sentences)
