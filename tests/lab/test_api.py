import inspect

import pytest

import gamespec
from gamespec.cli.commands import simulate as simulate_command
from gamespec.lab.conditions import Conditions

KEYWORDS = "games seats players options rotate skill seed move_limit engine workers scheduler progress"


@pytest.mark.parametrize(
    ("name", "own"), [("simulate", "game each_game"), ("compare", "variants"), ("sweep", "game vary target")]
)
def test_each_call_shows_its_keywords(name, own):
    assert " ".join(inspect.signature(getattr(gamespec, name)).parameters) == f"{own} {KEYWORDS}"


def test_weigh_does_not_show_the_keyword_that_it_refuses():
    assert [*inspect.signature(gamespec.weigh).parameters] == ["game", *KEYWORDS.replace("skill", "").split()]


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="unexpected keyword argument 'gmaes'"):
        gamespec.simulate("pig", gmaes=3)


def test_the_flags_have_the_defaults_of_the_keywords():
    flags = inspect.signature(simulate_command.command).parameters
    defaults = {name: flag.default for name, flag in flags.items() if name in KEYWORDS.split()}
    assert len(defaults) == 10
    assert Conditions(**defaults) == Conditions()
