import json
import sys
from types import SimpleNamespace

import pytest

from gamespec.cli import main


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in the test's folder, with a cache of its own for saved matches."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gamespec.checks.evidence.cache_folder", lambda: tmp_path / "cache")

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["gamespec", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err, json=lambda: json.loads(out))

    return call
