"""A spec or a saved match from a stranger can do nothing but be a game."""

import contextlib
import json
import os
import random
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamespec
from gamespec.saves import dump_match, parse_match
from tests.language.specs import FEATURES
from tests.laws import laws

HEAD = 'game "G"\nplayers 2\n'


@pytest.mark.parametrize("blank", ["P1.__class__", "0.__class__", "__import__(os)", "P1!r", "P1:>9999999", "P1[0]"])
def test_a_text_reaches_no_attribute(blank, load_text):
    with pytest.raises(gamespec.SpecError):
        load_text(f'{HEAD}state s:\n  say "{{{blank}}}"\n  end: draw\n')


@pytest.mark.parametrize("code", ["\x1b[2J", "\x07", "\x9b31m", "\u202e", "\x7f"])
@pytest.mark.parametrize("line", ["language en: # {}", "## {}", 'measure "{}" = 1', "var a{} = 1"])
def test_no_control_code_gets_in_or_comes_out(code, line, load_text):
    with pytest.raises(gamespec.SpecError) as caught:
        load_text(f"{HEAD}{line.format(code)}\nstate s: end: draw\n")
    assert "invisible character" in str(caught.value)
    assert str(caught.value).replace("\n", "").isprintable()


def test_a_spec_reads_only_specs_and_tables(write, tmp_path):
    secret = write("the password", "secret.txt")
    (tmp_path / "link.game").symlink_to(secret)
    (tmp_path / "link.csv").symlink_to(secret)
    table = f'{HEAD}piece Card\nzone deck of Card: open\n  Card from "{{}}"\nstate s: end: draw\n'
    texts = [f'game "G" extends {base}\n' for base in ('"secret.txt"', '"link.game"', "link")]
    for text in [*texts, table.format("secret.txt"), table.format("link.csv")]:
        with pytest.raises(gamespec.SpecError) as caught:
            gamespec.load(write(text))
        assert "password" not in str(caught.value)


def test_a_pipe_is_refused_and_not_waited_for(write, tmp_path):
    os.mkfifo(tmp_path / "pipe.game")
    with pytest.raises(gamespec.SpecError, match="not a file"):
        gamespec.load(write('game "G" extends pipe\n'))


def test_a_saved_match_cannot_name_another_file(write):
    base = write(f"{HEAD}state s: end: draw\n", "base.game")
    data = json.loads(dump_match(gamespec.load(base).start(1)))
    for reference in (f'"{base}"', "fruit_ninja"):
        data["files"] = [{"name": str(base.with_name("v.game")), "text": f'game "V" extends {reference}\n'}]
        with pytest.raises(gamespec.FileError, match="was not stored with these rules"):
            parse_match(json.dumps(data), "match.json")


def damaged(data, rng):
    odd = [None, True, -1, 0, 2**70, 1.5, "", "\x1b[2J", "\ud800", [], {}, [[]], {"move": 1}, "P1"]
    if not data or not isinstance(data, dict | list) or rng.random() < 0.15:
        return rng.choice(odd)
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data = data.copy()
    if rng.random() < 0.2:
        del data[key]
    else:
        data[key] = damaged(data[key], rng)
    return data


def test_a_damaged_save_gives_a_match_or_an_error(tmp_path, fuzz_scale):
    rng, path, opened = random.Random(1), tmp_path / "match.json", 0
    saves = [json.loads(dump_match(laws.played(gamespec.load(spec), 1, 5))) for spec in FEATURES]
    for _ in range(300 * fuzz_scale):
        path.write_text(json.dumps(damaged(rng.choice(saves), rng)))
        try:
            with warnings.catch_warnings(action="ignore"):
                match = gamespec.resume(path)
        except gamespec.Error as problem:
            assert str(problem).replace("\n", "").isprintable()
        else:
            opened += 1
            assert parse_match(dump_match(match), "again.json").match.log() == match.log()
    assert opened


SPY = gamespec.load("fruit_spy")


def test_any_text_is_a_move_or_is_refused(fuzz_scale):
    word = st.sampled_from(["place", "3", "tool", "barn", "@1", "{", "٣"]) | st.text(max_size=4)

    @settings(max_examples=200 * fuzz_scale)
    @given(st.lists(word, max_size=4))
    def play(words):
        match = SPY.start(1)
        with contextlib.suppress(gamespec.IllegalMove):
            match.play(" ".join(words))
            assert str(match.turns[0].move).split() == " ".join(words).lower().split()

    play()
