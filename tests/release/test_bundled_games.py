"""Users' variants extend the bundled games, so those keep their rules and names for good. Their wording may change."""

import re
from pathlib import Path

import attrs
import pytest

import gamespec
from gamespec.files.library import BUNDLED
from gamespec_compiler.sources import Span
from tests.language.specs import compile_with_tests

COPIES = sorted((Path(__file__).parent / "frozen").glob("*/games/*.game"))
NAMED = {"option", "enum", "grid", "map", "piece", "field", "zone", "var", "def", "action", "state", "move"}
NAMED |= {"argument", "let", "say", "measure", "test", "strategy"}
WORDING = {"hints", "signs", "faces", "gauges", "piece_gauges", "card_texts", "templates", "topics", "languages", "doc"}


def rules_in(graph):
    return attrs.asdict(graph, filter=lambda field, value: field.name not in WORDING and not isinstance(value, Span))


def names_in(book):
    """A lost name breaks the variants that use it, and a new one those that declare it or change what it tests."""
    nodes = [node for entry in book.all(*NAMED, "when") for node in entry.descendants()]
    values = {("value", value.text) for enum in book.all("enum") for value in enum.children[1].children}
    return values | {(node.kind, node.name) for node in nodes if node.kind in NAMED}


def words_in(path):
    return set(re.findall(r"[^\W\d_]+", re.sub("(?<!#)# .*", "", path.read_text(encoding="utf-8")).lower()))


def is_unchanged(copy):
    files = [copy, *(copy.parent / name for name in re.findall(r'from "(.+?)"', copy.read_text(encoding="utf-8")))]
    return all(file.read_bytes() == (BUNDLED / file.relative_to(copy.parent)).read_bytes() for file in files)


@pytest.mark.parametrize("copy", COPIES, ids=lambda copy: f"{copy.parts[-3]}/{copy.stem}")
def test_a_bundled_game_has_the_rules_and_names_that_it_had(copy):
    if is_unchanged(copy):
        return
    then, now = compile_with_tests(copy), compile_with_tests(copy.stem)
    assert names_in(now.book) == names_in(then.book)
    assert rules_in(now.graph) == rules_in(then.graph)
    # A variant may `rename` any word, even one that stands only in a sentence.
    today = {word for layer in now.layers for word in words_in(BUNDLED / Path(layer.source.name).name)}
    assert words_in(copy) - today == set()


@pytest.mark.parametrize("bases", ["own, fruit_spy_open", "fruit_spy_open, own"])
def test_a_users_wording_wins_over_that_of_a_bundled_variant(write, bases):
    write('game "Own" extends fruit_spy\nlanguage fr:\n  lurking = "guetteur"', "own.game")
    game = gamespec.load(write(f'game "Both" extends {bases}'))
    assert game.graph.languages["fr"].words["lurking"] == "guetteur"


def test_combined_bundled_variants_each_tell_their_rule(write):
    game = gamespec.load(write('game "Both" extends fruit_spy_open, fruit_spy_two_tools'))
    about = game.graph.languages["fr"].docs["game"]
    assert "face visible" in about and "second tool" in about


def test_a_phrase_that_a_bundled_game_lacks_is_only_a_warning(write, call):
    path = write('game "Mine" extends kuhn_poker\nrename "no such phrase" to "another"')
    (finding,) = call("check", path, "--games", 2, "--json").json()["findings"]
    assert (finding["check"], finding["severity"], finding["line"]) == ("unused_rename", "warning", 2)
    with pytest.raises(gamespec.SpecError, match="no word `nonsense`"):
        gamespec.load(write('game "Mine" extends kuhn_poker\nrename nonsense to other'))


def test_a_variant_may_change_a_def_that_its_base_shows_on_pieces(write):
    variant = 'game "Mine" extends six_nimmt\nreplace def bulls_on(card: Card) = count(taken)\n'
    assert gamespec.load("six_nimmt").graph.piece_gauges and not gamespec.load(write(variant)).graph.piece_gauges
    with pytest.raises(gamespec.SpecError, match="cannot be displayed"):
        gamespec.load(write(f"{variant}display bulls_on\n"))
