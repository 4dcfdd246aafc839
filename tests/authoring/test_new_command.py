import re

import pytest

import gamespec
from tests.specs import GAMES, tiered


def test_the_starter_is_sound_tidy_and_fully_tested(call):
    assert call("new", "my_game").status == 0
    assert gamespec.load("my_game.game").title == "My Game"
    checked = call("check", "--strict", "my_game.game")
    assert (checked.status, checked.err) == (0, "")
    assert call("test", "my_game.game", "--coverage", "--json").json()["games"][0]["untested"] == []
    assert call("fmt", "--check", "my_game.game").status == 0


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("duel.game", "duel.game", "Duel"),
        ("Duel.GAME", "Duel.game", "Duel"),
        ("my great-game", "my great-game.game", "My Great Game"),
        ("7 wonders v1.2", "7 wonders v1.2.game", "7 Wonders V1.2"),
        ("añejo 将棋", "añejo 将棋.game", "Añejo 将棋"),
        ("{x} #1's", "{x} #1's.game", "{x} #1's"),
        ('say "hi"\\', 'say "hi"\\.game', 'Say "hi"\\'),
        ("“curly”", "“curly”.game", "“curly”"),
        ("drafts/new/one", "drafts/new/one.game", "One"),
        ("_", "_.game", "Untitled"),
        ("pig", "pig.game", "Pig"),
    ],
)
@pytest.mark.parametrize("base", [(), ("--from", "pig")])
def test_any_name(call, name, file, title, base):
    assert call("new", name, *base).status == 0
    assert gamespec.load(file).title == title


@pytest.mark.parametrize("name", ["", " ", ".", "..", ".game", "folder/", "two\nlines", "red\x1b[31m"])
def test_what_is_no_name_is_a_wrong_call(call, tmp_path, name):
    assert call("new", name).status == 2
    assert list(tmp_path.iterdir()) == []


def test_a_name_that_the_disk_refuses(call, tmp_path):
    done = call("new", "x" * 300)
    assert done.status == 1
    assert "Cannot write" in done.err


def test_it_never_overwrites(call, write, tmp_path):
    mine = write("my work", "mine.game")
    (tmp_path / "link.game").symlink_to("elsewhere")
    for name in ("mine", "link"):
        done = call("new", name)
        assert done.status == 1
        assert "already exists" in done.err
    assert mine.read_text() == "my work"
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("base", tiered(GAMES, quick=["fruit_spy", "hex", "perudo"]))
def test_every_option_of_a_variant_is_ready_to_be_uncommented(call, tmp_path, base):
    assert call("new", "variant", "--from", base).status == 0
    assert call("fmt", "--check", "variant.game").status == 0
    path, options = tmp_path / "variant.game", gamespec.load(base).options
    text = re.sub(r"(?m)^# (option \w+ = |players \d)", r"\1", path.read_text(encoding="utf-8"))
    assert re.findall(r"(?m)^option (\w+)", text) == list(options)
    path.write_text(text, encoding="utf-8")
    assert gamespec.load(path).options == options


def test_a_new_variant_is_sound(call):
    call("new", "variant", "--from", "fruit_spy")
    assert call("check", "--strict", "--games", 5, "variant.game").status == 0
    assert call("test", "variant.game").status == 0


@pytest.mark.parametrize(
    ("base", "name", "reference"),
    [("base", "v", "base"), ("my base", "v", '"my base.game"'), ("a/base", "b/v", '"../a/base.game"')],
)
def test_a_variant_of_a_file_finds_it_from_its_own_folder(call, tmp_path, base, name, reference):
    call("new", base)
    assert call("new", name, "--from", f"{base}.game").status == 0
    assert (tmp_path / f"{name}.game").read_text().splitlines()[0].endswith(f"extends {reference}")
    assert call("test", f"{name}.game").status == 0


def test_a_file_does_not_pass_for_the_bundled_game(call, tmp_path):
    call("new", "pig")
    done = call("new", "v", "--from", "pig")
    assert done.status == 1
    assert "--from pig.game" in done.err
    assert not (tmp_path / "v.game").exists()


def test_a_missing_or_faulty_base_leaves_nothing(call, write, tmp_path):
    assert call("new", "v", "--from", "nothing").status == 2
    assert call("new", "v", "--from", write("game")).status == 1
    assert not (tmp_path / "v.game").exists()


def test_a_name_with_accents_in_a_locale_without_them(run, tmp_path):
    done = run("new", "añejo", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert done.returncode == 0
    assert gamespec.load(tmp_path / "añejo.game").title == "Añejo"
