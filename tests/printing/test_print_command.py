import re
import sys
from pathlib import Path

import pytest

import gamespec
from gamespec.cli.commands.print import Paper, Size
from gamespec.files.library import FIRST_BUNDLED
from gamespec.printing.sheets import PAPERS, SIZES
from gamespec_compiler.semantics.tree import lines_in
from tests.printing.specs import TAGGED
from tests.specs import GAMES, load, tiered

RELEASED = Path(__file__).parents[1] / "release/frozen/1.0.0/games"


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("-o kit.docx", "Name a .pdf, .html or .md file"),
        ("-o rules.md --only cards", "leave out `--only cards`"),
        ("-o rules.html --paper letter", "leave out `--paper`"),
        ("-o shop --for print-shop --only rules", "leave out `--only rules`"),
        ("-o kit.pdf --sheets folded --shift-backs 1,1", "leave out `--shift-backs`"),
        ("-o kit.pdf --only rules --sheets fronts", "leave out `--sheets`"),
        *((f"-o kit.pdf --shift-backs {shift}", "two numbers from -5 to 5") for shift in ("1", "a,b", "9,0", "nan,0")),
        ("-o kit.pdf --lang xx", "no language `xx`"),
        ("-o kit.pdf --players 9", "9"),
    ],
)
def test_a_wrong_call_writes_nothing(call, tmp_path, flags, complaint):
    done = call("print", "kuhn_poker", *flags.split())
    assert done.status == 2 and complaint in done.err and not [*tmp_path.iterdir()]


def test_a_folder_cannot_take_the_place_of_a_file(call, write):
    write("mine", "shop")
    done = call("print", "kuhn_poker", "--for", "print-shop", "-o", "shop")
    assert done.status == 1 and "Cannot make the folder shop" in done.err


def test_without_typst_the_rules_still_print_and_a_pdf_says_what_to_install(call, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert [call("print", write(TAGGED), "-o", name).status for name in ("rules.md", "rules.html")] == [0, 0]
    done = call("print", "spec.game", "-o", "kit.pdf")
    assert done.status == 2 and "gamespec[print]" in done.err


def test_a_number_of_players_that_does_not_compile_is_named(printed):
    spec = TAGGED.replace("players 2", "players 2 to 3").replace("3 Card", "(2 - players) Card")
    assert "mistake with 3 players" in printed(spec, to="rules.md").err


def test_the_title_does_not_claim_a_number_of_players_that_is_left_out(rules):
    spec = TAGGED.replace("players 2", "players 2 to 4").replace("3 Card", "(abs(players - 3) * 4 - 1) Card")
    assert "2 or 4 players" in rules(spec)


def test_a_print_shops_order_does_not_replace_a_card_table(call, write):
    table = write("rank\n1\n", "order.csv")
    piles = 'piece Card:\n  rank: Number\nzone deck of Card: open\n  Card from "order.csv"\n'
    spec = write(f'game "Shop"\nplayers 1\n{piles}state s: end: draw\n')
    done = call("print", spec, "--for", "print-shop", "-o", ".")
    assert done.status == 1 and "part of the rules" in done.err and table.read_text() == "rank\n1\n"


def test_the_flags_offer_every_paper_and_size():
    assert ([*Paper], [*Size]) == ([*PAPERS], [*SIZES])


def docs_of(game):
    game = gamespec.load(game)
    lines = (line for one in game.tree.declarations.values() for line in lines_in(one))
    return [game.graph.topics[0].doc, *(line.doc for line in lines), *game.graph.languages["en"].docs.values()]


@pytest.mark.parametrize("name", sorted(FIRST_BUNDLED))
def test_a_released_game_keeps_its_sentences(name):
    """A user's variant may `rename` any words of them, which is a mistake once they are gone."""
    old, new = map(docs_of, (RELEASED / f"{name}.game", name))
    sentences = (sentence for doc in old for sentence in re.split(r"[.?!](?: |$)", doc))
    assert [sentence for sentence in sentences if not any(sentence in doc for doc in new)] == []


@pytest.mark.parametrize("name", tiered(GAMES, slow=["fruit_ninja", "dead_mans_treasure", "dominion", "honey_valley"]))
def test_a_game_prints_in_each_of_its_languages(printed, name):
    for lang in load(name).graph.languages:
        assert not printed(name, "--lang", lang).err
        text = printed(name, "--lang", lang, to="rules.md").path.read_text(encoding="utf-8").partition("~~~~")[0]
        assert not re.findall(r"\{\w+\}|\w\\_\w", text)
