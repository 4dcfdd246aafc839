import re

import pytest

import gamespec
from gamespec.authoring.testing.running import run_scenario
from gamespec.files.library import bundled_games
from tests.language.specs import FAILURES, FEATURES, MISTAKES, compile_with_tests, marked
from tests.specs import stem


@pytest.mark.parametrize("game", [*FEATURES, *bundled_games()], ids=stem)
def test_the_tests_in_a_spec_pass(game):
    compilation = compile_with_tests(game)
    assert [str(found) for found in compilation.diagnostics] == []
    assert compilation.scenarios
    assert [str(outcome.failure) for outcome in map(run_scenario, compilation.scenarios) if outcome.failure] == []


@pytest.mark.parametrize("path", MISTAKES, ids=stem)
def test_a_mistake_gets_one_message_on_its_line_that_says_what_to_do(path):
    expected, diagnostics = marked(path, "error"), compile_with_tests(path).diagnostics
    assert [found.span.line for found in diagnostics] == list(expected), "\n".join(map(str, diagnostics))
    for found in diagnostics:
        said = f"{found.message} {found.hint}"
        assert expected[found.span.line] in said
        assert found.hint
        assert not re.search(r"\b(NAME|NUMBER|QUOTED|[LR]PAR|[LR]SQB|COLON|COMMA|EQUAL)\b|__ANON|\$END|[Tt]oken", said)


@pytest.mark.parametrize("path", FAILURES, ids=stem)
def test_a_rule_that_fails_in_play_points_at_its_line(path):
    [(line, expected)] = marked(path, "fails").items()
    game = gamespec.load(path)
    with pytest.raises(gamespec.RuleError) as caught:
        match = game.start(seed=5)
        for _ in range(10):
            match.play(match.moves()[0])
    assert caught.value.diagnostic.span.line == line
    assert expected in caught.value.diagnostic.message
    assert f"{path}:{line}:" in str(caught.value)
    assert "with seed 5" in str(caught.value)


def test_a_diagnostic_shows_the_place_the_line_a_marker_and_the_fix(write):
    path = write('game "G"\nplayers 2\nvar points = 0\nstate play:\n\tpionts += 1\n\tend: draw\n')
    with pytest.raises(gamespec.SpecError) as caught:
        gamespec.load(path)
    assert str(caught.value).split("\n") == [
        f"{path}:5:2: error: There is no variable `pionts`.",
        "    5 |  pionts += 1",
        "      |  ^^^^^^",
        "  hint: Did you mean `points`?",
    ]


def test_where_teams_go_by_a_number_whoever_has_none_plays_alone(write):
    rules = "var table: Number? per Player\nteams by table[player]\nstate play:\n  table[P1] = 0\n  table[P3] = 0\n"
    for named, winners in (("P1", (0, 2)), ("P2", (1,))):
        assert gamespec.load(write(f'game "G"\nplayers 4\n{rules}  end: {named} wins\n')).start().winners == winners
