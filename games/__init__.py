"""The games that come with legalplay, and what they share."""

from pathlib import Path

from .common.registry import register

register(
    "magic",
    "legalplay.games.magic.game:PACKAGE",
    reader="legalplay.games.magic.formats.reader:Reader",
    starter_cards=Path(__file__).parent / "magic" / "starter.yaml",
)
register(
    "naruto",
    "legalplay.games.naruto.game:PACKAGE",
    reader="legalplay.games.naruto.formats.reader:Reader",
    starter_cards=Path(__file__).parent / "naruto" / "starter.yaml",
)
