import json

import pytest

import gamespec
from gamespec_compiler import limits
from tests.release.excesses import EXCESSES, HEAD, in_play, lines

SLOW = ("mistakes", "a chain of defs", "nested brackets")


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in EXCESSES])
def test_past_a_limit_the_refusal_names_it(name, tmp_path):
    text, expected = EXCESSES[name]
    (tmp_path / "spec.game").write_text(text)
    with pytest.raises(gamespec.Error) as caught:
        gamespec.load(tmp_path / "spec.game").start(1)
    assert expected in str(caught.value)
    assert "spec.game" in str(caught.value) and len(str(caught.value)) < 30_000


def test_a_spec_nested_almost_to_the_limit_plays(load_text):
    deep = (
        "".join(" " * depth + "if n == 0:\n  " for depth in range(20))
        + " " * 20
        + "n = "
        + "abs(" * 38
        + "-7"
        + ")" * 38
    )
    match = load_text(in_play(deep, "end: draw", declarations="var n = 0\n")).start(1)
    assert match.view()["variables"] == {"n": 7}


def test_a_match_that_never_ends_is_stopped(load_text, monkeypatch):
    monkeypatch.setattr(limits, "MATCH_LENGTH", 50)
    match = load_text(in_play("P1 chooses:", "  wait: -> play")).start(1)
    with pytest.raises(gamespec.RuleError, match="has not ended after 50 moves"):
        for _ in range(50):
            match.play("wait")


def test_a_saved_match_that_is_too_long_is_refused_unplayed(tmp_path):
    path = tmp_path / "match.json"
    path.write_text(json.dumps({"format": 1, "moves": [{}] * (limits.MATCH_LENGTH + 1)}))
    with pytest.raises(gamespec.FileError, match="more than 100,000 moves"):
        gamespec.resume(path)


def test_endless_narration_is_cut_short(load_text):
    match = load_text(in_play('for a in 1 to 200: for b in 1 to 200: say "{a}"', "end: draw")).start(1)
    assert len(match.log()) == limits.NARRATION + 1


@pytest.mark.slow
def test_a_large_spec_within_the_limits_plays(load_text):
    states = lines("state s{n}:\n  v{n} += 1\n  -> s{next}\n", 1_000) + "state s1000:\n  end: draw\n"
    assert load_text(HEAD + lines("var v{n} = 0\n", 1_000) + states).start(1).over
