"""A program that was written against a release keeps working."""

from tests.paths import STORED
from tests.surface import surface


def test_all_that_a_release_offered_is_still_there():
    """Never regenerate these files. A new release adds its own."""
    released = {line for path in STORED.glob("surface-*.txt") for line in path.read_text(encoding="utf-8").splitlines()}
    assert len(released) > 500
    assert sorted(released - surface()) == []
