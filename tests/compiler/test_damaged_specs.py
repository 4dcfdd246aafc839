"""Whatever is done to a spec, the result is a game or a diagnostic."""

import contextlib
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamespec
from gamespec.authoring.testing.running import run_scenario
from gamespec.files.library import BUNDLED, Shelf, compiler
from gamespec.game import Game
from tests.language.specs import FEATURES
from tests.laws import laws
from tests.specs import GAMES, tiered

WORD = re.compile(r"\w+|->|[=!<>+-]=|[^\w\s]")


def try_out(path, text, with_tests=True):
    shelf = Shelf()
    source = shelf.hold(path, text)
    compilation = compiler(shelf, with_tests=with_tests).compile(source)
    assert bool(compilation.graph) != bool(compilation.diagnostics)
    for diagnostic in compilation.diagnostics:
        assert re.search(r":\d+:\d+: error: ", str(diagnostic))
    if compilation.graph:
        for scenario in compilation.scenarios:
            str(run_scenario(scenario).failure)
        with contextlib.suppress(gamespec.RuleError):
            match = laws.played(Game(shelf.bundle(source), compilation, {}), 1, 25)
            assert match.view(0)["over"] == match.over
            match.log(0)


def deletions(text):
    """Of each line, and of each word or sign. The words of comments are left alone."""
    for line in re.finditer(r".+\n?", text):
        yield line.span()
        for word in WORD.finditer(text, line.start(), line.end()):
            yield word.span()
            if word.group() == "#":
                break


def try_deletions(name, most):
    path = BUNDLED / f"{name}.game"
    text = path.read_text(encoding="utf-8")
    spans = list(deletions(text))
    first_test = text.find("\ntest ")
    for start, end in random.Random(1).sample(spans, min(most, len(spans))):
        try_out(path, text[:start] + text[end:], with_tests=start > first_test)


@pytest.mark.parametrize("name", tiered(GAMES, quick=["fruit_spy", "kuhn_poker", "perudo", "tic_tac_toe"]))
def test_deleting_a_line_or_a_word(name, fuzz_scale):
    try_deletions(name, 15 * fuzz_scale)


def mutated(text, rng):
    words = list(WORD.finditer(text))
    extras = ["none", "[]", "0", "-1", "Player", "P1", "yes", "each", "\n", "\n  ", "\x1b", "é", "{", '"', "2147483647"]
    for word in sorted(rng.sample(words, rng.choice([1, 1, 2, 3])), key=lambda word: -word.start()):
        other = rng.choice(words).group() if rng.random() < 0.7 else rng.choice(extras)
        text = text[: word.start()] + rng.choice([other, other, f"{other} {word.group()}", ""]) + text[word.end() :]
    return text


@pytest.mark.parametrize("rounds", [3, pytest.param(9, marks=pytest.mark.slow)])
def test_mixing_up_words(rounds, fuzz_scale):
    rng = random.Random(rounds)
    for path in FEATURES * rounds * fuzz_scale:
        try_out(path, mutated(path.read_text(encoding="utf-8"), rng))


@settings(max_examples=60)
@given(st.text(max_size=40))
def test_any_text_at_all(text):
    try_out(FEATURES[0], f'game "G"\nplayers 2\n{text}\nstate s:\n  {text}\n  say "{text}"\n  end: draw\n')
