"""A spec or a saved match from a stranger can do nothing but be a game."""

import json
import os

import pytest

import gamespec
from gamespec.saves import dump_match, parse_match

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
