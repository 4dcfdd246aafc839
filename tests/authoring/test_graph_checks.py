import textwrap

import pytest

from gamespec.authoring.checks.inspecting import inspect_graph, inspect_rules
from gamespec.files.library import bundled_games
from tests.authoring.findings import compilation_of, told

HEAD = 'game "T"\nplayers 2\n'
PLAY = "state play:\n  P1 chooses:\n    stop: end: draw\n"


@pytest.fixture
def found(write):
    """Each finding as its check and the text that it marks. The editor compiles no tests, and sees the same."""

    def found(text, head=HEAD):
        path = write(head + textwrap.dedent(text))
        results = []
        for with_tests in (False, True):
            compilation = compilation_of(path, with_tests)
            assert compilation.graph, compilation.diagnostics[0]
            results.append(told(inspect_graph(compilation)))
        assert results[0] == results[1]
        return results[0]

    return found


@pytest.mark.parametrize("game", bundled_games())
def test_bundled_games_are_clean(game):
    assert inspect_rules(compilation_of(game)) == []


def test_a_faulty_spec_gets_no_warnings(write):
    assert inspect_rules(compilation_of(write(HEAD + "var idle = 0\nstate a: -> nowhere\n"))) == []


def test_states_that_only_lead_to_each_other_are_unreachable(found):
    assert found(PLAY + "state a: -> b\nstate b: -> a\n") == [("unreachable_state", "a"), ("unreachable_state", "b")]


def test_only_the_trap_is_blamed_for_having_no_end(found):
    assert found("""
        state start:
          P1 chooses:
            stop: end: draw
            go: -> slope
        state slope: -> pit
        state pit:
          P1 chooses:
            wait: -> pit
    """) == [("no_end", "pit")]


@pytest.mark.parametrize(
    ("loop", "is_endless"),
    [
        ("n += 1\n  -> spin", True),
        ("if n == 0: -> spin\n  end: n_wins wins", True),
        ("m += 1\n  if n == 0: -> spin\n  end: n_wins wins", True),
        ("n += 1\n  if n < 5: -> spin\n  end: n_wins wins", False),
        ("roll m\n  let seen = m\n  if seen < 6: -> spin\n  end: n_wins wins", False),
        ("put top(deck) under deck\n  if top(deck).rank > 1: -> spin\n  end: n_wins wins", False),
    ],
)
def test_a_loop_without_a_decision_is_fine_if_it_gets_somewhere(found, loop, is_endless):
    equipment = "piece Card:\n  rank: Number\nzone deck of Card: open\n  Card(rank=1 to 3)\n"
    text = f"{equipment}var n = 0\nvar m: 1 to 6\ndef n_wins = P1\nstate spin:\n  {loop}\n"
    expected = [("loop_without_decision", "spin")] if is_endless else []
    assert [one for one in found(text) if one[0] != "unused_name"] == expected


def test_every_kind_of_name_can_be_unused(found):
    text = """
        option o = 1
        enum E: x, y
        grid G: 2 by 2
        piece Loose
        piece Card
        zone z of Card: open
        var v = 0
        def d = 1
        def score(p: Player) = 0
        action a: say "hello"
        state play:
          let passing = 1
          end: draw
    """
    assert found(text) == [("unused_name", name) for name in ("o", "E", "G", "Loose", "z", "v", "d", "a", "passing")]


def test_only_a_def_may_exist_just_for_tests_or_the_table(found):
    text = f"var a = 0\nvar b = 0\ndef shown = 1\ndef tested = 1\n{PLAY}display shown, a\n"
    assert found(text + 'test "t":\n  expect tested > b\n') == [("unused_name", "a"), ("unused_name", "b")]


def test_a_use_in_a_text_or_a_measure_counts(found):
    assert found('var a = 0\nvar b = 0\nstate s:\n  say "{a}"\n  end: draw\nmeasure "b" = b\n') == []


def test_a_variant_answers_only_for_its_own_lines(found, write):
    base = "option goal = 1\nvar n = 0\nstate a:\n  n = goal\n  -> b\nstate b: end: draw\n"
    write(HEAD + base, "base.game")
    head = 'game "V" extends base\nreplace state a: end: draw\n'
    assert found("", head) == []
    assert found("option goal = 2\nadd state c: end: draw\n", head) == [
        ("unreachable_state", "c"),
        ("unused_name", "goal = 2"),
    ]


def test_a_trap_in_inherited_states_points_at_the_variants_arrow(found, write):
    write(HEAD + "state a:\n  P1 chooses:\n    go: -> b\nstate b: end: draw\n", "base.game")
    assert found("redirect b to a\n", 'game "V" extends base\n') == [("no_end", "a")]
