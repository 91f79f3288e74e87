"""The most that a file may hold. Each is well above what real files need; docs/cards.md lists them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 4096 * MEGABYTE
UNPACKED_BYTES = 4096 * MEGABYTE
# Real card files unpack to about ten times their size. Small files are exempt.
UNPACKED_RATIO = 200
# XML, CSV, xlsx and the like, which are read whole. Large JSON is streamed.
WHOLE_BYTES = 128 * MEGABYTE
# YAML, positions, decks and one line of JSON Lines.
DOCUMENT_BYTES = 16 * MEGABYTE
DIGITS = 100
NESTING = 64
YAML_ALIASES = 10_000
YAML_VALUES = 2_000_000
SHEET_CELLS = 5_000_000
CARDS = 500_000
BAD_CARDS = 50_000
NAME_LENGTH = 300
TEXT_LENGTH = 5_000
FACES = 8
DECK_CARDS = 10_000
