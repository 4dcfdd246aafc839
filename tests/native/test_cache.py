"""Object code on disk."""

import os
import subprocess
import sys
from collections import deque

import pytest

import gamespec
from gamespec.native import building, cache, llvm
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner

pytestmark = pytest.mark.optimised

SPEC = """
    game "Coin"
    players 2
    option bonus = 1
    var die: 1 to 6
    def score(p: Player) = die + bonus
    state play:
      roll die
      end: draw
"""


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Plays a spec as a new process would, and tells whether that took a compile."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    translate, calls = llvm.translate, []
    monkeypatch.setattr(llvm, "translate", lambda ir: calls.append(ir) or translate(ir))

    def compiles(path):
        monkeypatch.setattr(building, "_machines", deque())
        calls.clear()
        game, plan = gamespec.load(path), Plan(("random", "random"), seed=1)
        scores = [make_runner(game, engine).play(plan, 0, 5).scores.tolist() for engine in ("native", "interpreter")]
        assert scores[0] == scores[1]
        return bool(calls)

    return compiles


def test_only_a_change_of_rules_takes_a_compile(compiles, write):
    assert compiles(write(SPEC))
    assert not compiles(write(SPEC))
    assert not compiles(write(SPEC.replace("bonus = 1", "bonus = 9  # more").replace("Coin", "Die")))
    assert compiles(write(SPEC.replace("die + bonus", "die - bonus")))


@pytest.mark.parametrize(("name", "value"), [("gamespec.__version__", "99"), ("gamespec.native.llvm.identity", str)])
def test_another_version_or_processor_compiles_anew(compiles, write, monkeypatch, name, value):
    compiles(write(SPEC))
    monkeypatch.setattr(name, value)
    assert compiles(write(SPEC))


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-40], lambda data: data[:200] + b"x" + data[201:]]
)
def test_a_damaged_file_is_replaced(compiles, write, tmp_path, damage):
    compiles(write(SPEC))
    [path] = (tmp_path / "native").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert compiles(write(SPEC))
    assert not compiles(write(SPEC))


def test_a_folder_that_cannot_be_written_costs_only_time(compiles, write, tmp_path):
    (tmp_path / "native").write_text("in the way")
    assert compiles(write(SPEC))
    assert compiles(write(SPEC))


def test_the_oldest_files_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(cache, "_MOST_FILES", 5)
    for age in range(8):
        cache.remember(f"key{age}", b"code")
        os.utime(tmp_path / "native" / f"key{age}.bin", (age, age))
    assert [cache.recall(f"key{age}") for age in range(8)] == [None] * 3 + [b"code"] * 5


def test_a_long_compile_runs_in_its_own_process(compiles, write, monkeypatch, tmp_path):
    monkeypatch.setattr(building, "_QUICK", 0)
    assert not compiles(write(SPEC))
    assert len(list((tmp_path / "native").iterdir())) == 1


def python(code, folder):
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder)}
    return subprocess.Popen(
        [sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


@pytest.mark.slow
def test_two_processes_fill_it_at_once(tmp_path):
    code = "import gamespec; print(gamespec.simulate('kuhn_poker', games=99, engine='native', workers=1).rows)"
    outputs = [child.communicate() for child in [python(code, tmp_path) for _ in range(2)]]
    outputs.append(python(code, tmp_path).communicate())
    assert b"win_share" in outputs[0][0] and set(outputs) == {(outputs[0][0], b"")}
    assert len([*tmp_path.glob("gamespec/native/*")]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kuhn_poker", "hearts"])
def test_quitting_during_a_warm_up_is_quiet(tmp_path, name):
    code = f"import time, gamespec, gamespec.bots as bots; bots.warm_up(gamespec.load('{name}')); time.sleep(0.5)"
    child = python(code, tmp_path)
    assert child.communicate() == (b"", b"") and child.returncode == 0


def test_the_random_bot_imports_nothing_heavy(tmp_path):
    code = "import sys, gamespec; gamespec.bot('search'); print({'numpy', 'llvmlite'} & set(sys.modules))"
    assert python(code, tmp_path).communicate()[0].strip() == b"set()"


def test_a_compile_frees_its_passes(monkeypatch):
    """They are most of what a compile allocates. `benchmarks/memory.py` measures the rest."""
    from llvmlite.binding.newpassmanagers import NewPassManager

    dispose, freed = NewPassManager._dispose, []
    monkeypatch.setattr(NewPassManager, "_dispose", lambda manager: freed.append(dispose(manager)))
    assert llvm.translate("define i64 @one() { ret i64 1 }")
    assert len(freed) == 1


def test_a_process_that_cannot_compile_leaves_the_work_to_ours(write):
    assert building._translate_apart(str(write("raise SystemExit(1)", "broken.py")), "; padding\n" * 100_000) is None
