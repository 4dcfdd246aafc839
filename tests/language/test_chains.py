"""Flat chains of any length: `else if`, `or`, `and`, arithmetic, and `a if … else b if …`."""

import pytest

import gamespec
from gamespec.authoring.testing.running import run_scenario
from gamespec_compiler.analysis.exits import follow
from gamespec_compiler.editing.formatting import formatted
from gamespec_compiler.editing.mentions import mentions_in
from gamespec_compiler.graph.walk import parts_of
from gamespec_compiler.lowering import chains
from tests.language.specs import FEATURES, compile_with_tests
from tests.native.parity import assert_same_batches
from tests.release.excesses import in_play
from tests.specs import stem


def long_chains(length):
    """`pick N` works out every sort of chain for that number."""
    numbers = range(length)
    return "\n".join([
        'game "Chains"',
        "players 2",
        "var x = 0",
        "var branch = 0",
        "var total = 0",
        "var product = 0",
        "var value = 0",
        "var listed = 0",
        "var is_even = no",
        "var is_odd = no",
        "state play:",
        "  P1 chooses:",
        f"    pick(n in [0, 1, 2, 3, 4, {length // 2}, {length - 2}, {length - 1}, {length}]):",
        "      x = n",
        "      -> work",
        "state work:",
        *(f"  {'else if' if n else 'if'} x <= {n}: branch = {n}" for n in numbers),
        "  else: branch = -1",
        "  total = 7" + " + x - 1" * (length // 2),
        "  product = 7" + " * (x + 1) / (x + 1)" * (length // 2),
        "  value = " + "".join(f"{n} if x <= {n} else " for n in numbers) + "-1",
        "  listed = sum(" + " + ".join(["[x]"] * length) + ")",
        "  is_odd = " + " and ".join(f"x != {2 * n}" for n in numbers),
        "  is_even = " + " or ".join(f"x == {2 * n}" for n in numbers),
        "  end: P1 wins",
    ])  # fmt: skip


def expected(length, x):
    first = x if x < length else -1
    numbers = {"branch": first, "total": 7 + (x - 1) * (length // 2), "product": 7, "value": first}
    return {"x": x, **numbers, "listed": x * length, "is_even": x % 2 == 0, "is_odd": x % 2 == 1}


def depth(part):
    return 1 + max(map(depth, parts_of(part)), default=0)


@pytest.mark.parametrize("length", [8, 64, 66, pytest.param(1000, marks=pytest.mark.slow)])
def test_every_sort_of_chain_gives_its_value(load_text, length):
    game = load_text(long_chains(length))
    for move in game.start(1).moves():
        (match := game.start(1)).play(move)
        assert match.view()["variables"] == expected(length, int(move.args[0]))


@pytest.mark.slow
def test_the_whole_product_takes_chains_of_a_thousand(write, call):
    text = long_chains(1000) + '\nmeasure "m" = branch + total + product + value + listed + (1 if is_odd else 2)\n'
    text += 'measure "even" = is_even\ntest "t":\n  P1: pick 999\n  expect ' + " + ".join(["x"] * 1000) + " == 999000\n"
    path = write(text, "long.game")
    write('game "Renamed" extends long\nrename x to z\n', "renamed.game")
    for command in ("check long --strict", "test renamed", "graph long", "graph long -o long.html"):
        assert call(*command.split()).status == 0
    assert "have the same rules" in call("diff", "long", "renamed").out
    compilation = compile_with_tests(path)
    assert formatted(compilation) == text
    assert sum(mention.text == "branch" for mention in mentions_in(compilation)) == 1003
    game = gamespec.load(path)
    assert_same_batches(game, games=40)
    gamespec.to_pettingzoo(game).reset(seed=1)
    assert len(gamespec.to_openspiel(game).new_initial_state().legal_actions()) == 9


@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_halving_keeps_the_meaning(path, monkeypatch):
    monkeypatch.setattr(chains, "nested_links", lambda _, length: 1)
    assert [
        outcome.failure for outcome in map(run_scenario, compile_with_tests(path).scenarios) if outcome.failure
    ] == []


@pytest.mark.parametrize(
    "line",
    [
        "if " + "n == 1 or " * 90 + "n == 0" + " or 1 / n == 1" * 90 + ": n = 5",
        "if not (" + "n == 0 and " * 90 + "n == 1" + " and 1 / n == 1" * 90 + "): n = 5",
        "n = " + "1 / n if n == 1 else " * 90 + "5 if n == 0 else " + "1 / n if 1 / n == 1 else " * 90 + "1 / n",
        "if n == 1: n = 1\n  "
        + "else if n == 1: n = 1\n  " * 90
        + "else if n == 0: n = 5"
        + "\n  else if 1 / (n - n) == 1: n = 1" * 90,
        "n = n - 2000000000" + " + 2000000000 + 2000000000 - 2000000000 - 2000000000" * 40 + " + 2000000005",
    ],
    ids=["or", "and", "conditional", "else if", "sum"],
)
def test_nothing_is_worked_out_that_the_text_does_not_reach(load_text, line):
    assert load_text(in_play(line, "end: draw", declarations="var n = 0\n")).start(1).view()["variables"] == {"n": 5}


def test_a_long_sum_overflows_where_it_is_written(load_text):
    line = "n = n" + " + 1" * 100 + " + 2147483600"
    with pytest.raises(gamespec.RuleError) as caught:
        load_text(in_play(line + " - 100 + 1 / n" * 50, "end: draw", declarations="var n = 0\n")).start(1)
    assert caught.value.diagnostic.span.end_column == len("  " + line) + 1


def test_the_exits_of_a_long_chain_are_those_that_were_written(load_text):
    lines = [f"{'else if' if n else 'if'} n == {n}: end: P1 wins" for n in range(100)]
    graph = load_text(in_play(*lines, "else: end: draw", declarations="var n = 0\n")).graph
    exits, falls_through = follow(graph, 0, None, {None}, lambda _, facts: facts)
    assert [[test.effect.text for test in exit.branches if test.holds] for exit, _ in exits] == [
        *([f"n == {n}"] for n in range(100)),
        [],
    ]
    assert [len(exit.branches) for exit, _ in exits] == [*range(1, 101), 100]
    assert not falls_through


@pytest.mark.parametrize(
    ("form", "defs"), [("{next}" + " + n" * 59, 7), ("n + " * 59 + "{next}", 27)], ids=["first", "last"]
)
def test_chains_inside_chains_stay_shallow(load_text, form, defs):
    chained = "".join(f"def f{at} = {form.format(next=f'f{at + 1}')}\n" for at in range(defs))
    game = load_text(in_play("n = f0", "end: draw", declarations=f"var n = 1\n{chained}def f{defs} = 0\n"))
    assert game.start(1).view()["variables"] == {"n": 59 * defs}
    assert depth(game.graph.states[0]) < 150


def test_brackets_that_change_nothing_are_no_difference(write, call):
    for name, sum_ in (("a", "n + 1 - 2"), ("b", "(n + 1) - 2"), ("c", "n + (1 - 2)")):
        write(in_play(f"n = {sum_}", "end: draw", declarations="var n = 0\n"), f"{name}.game")
    assert [call("diff", "a", other, "--json").json()["same_rules"] for other in "bc"] == [True, False]
