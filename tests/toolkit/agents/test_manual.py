import re

import pytest

from legalplay import agents
from tests.toolkit.agents.boards import ROOT

PAGES = {
    name: (ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("agents", "environments", "one-phase")
}


@pytest.mark.parametrize("name", PAGES)
def test_its_code_runs(name, monkeypatch):
    if "pyspiel" in PAGES[name]:
        pytest.importorskip("pyspiel")
    monkeypatch.chdir(ROOT)
    code = re.findall(r"```python\n(.*?)```", PAGES[name], re.DOTALL)
    assert len(code) > 2
    exec("\n".join(code), {})


def test_it_shows_every_public_function():
    manual = "".join(PAGES.values())
    assert [name for name in agents.__all__ if name.islower() and f"agents.{name}(" not in manual] == []
