import re
from pathlib import Path

from layoutsmith.bridge import home

ROOT = Path(__file__).parents[1]


def test_the_python_examples_run(daemon, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(home, "pairing", lambda: {"port": daemon[0], "token": daemon[1]})
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/cli.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(example, {})
    printed = capsys.readouterr().out
    assert "Welcome back" in printed
    assert printed.endswith("'cancelled']\n")
