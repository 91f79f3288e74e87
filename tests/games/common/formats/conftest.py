import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or JSON. The name has no useful suffix, so the format must be told from the content."""

    def save(content, name="cards.dat"):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
