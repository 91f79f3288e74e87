import re

from legalplay import agents
from tests.toolkit.agents.boards import ROOT

MANUAL = (ROOT / "docs/agents.md").read_text(encoding="utf-8")


def test_its_code_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), {})
    assert "A chooses source" in capsys.readouterr().out


def test_it_shows_every_public_function():
    assert [name for name in agents.__all__ if name.islower() and f"agents.{name}(" not in MANUAL] == []
