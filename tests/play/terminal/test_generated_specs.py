"""Playing specs that use every construct inside every other, as a person would."""

import re
from contextlib import suppress
from random import Random

import pytest

import gamespec
from gamespec.play.drafts import whole_moves
from gamespec.play.terminal.menu import MoveMenu
from gamespec.play.terminal.scene import Scene, compose
from gamespec.play.undo import Undo
from gamespec.presentation.text.styled import plain_text
from gamespec.saves import dump_match, parse_match
from tests.laws.secretive_specs import load_secretive_spec
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.play.matches import host_of


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=2, slow=10)


@pytest.mark.parametrize("load", [load_random_spec, load_secretive_spec])
def test_any_whole_move_can_be_typed_by_any_seat_that_is_waited_for(tmp_path, spec_number, load):
    game, random = load(tmp_path, spec_number), Random(spec_number)
    with suppress(gamespec.RuleError):  # some of these rules are meant to fail
        (host := host_of(game.start(spec_number), "human")).pass_for_idle_players()
        while host.match.waiting and host.match.position.length < 25:
            menu, draft = MoveMenu(host, seat := random.choice(host.match.waiting)), host.draft(seat)
            scene = Scene(host.wording, host.match.view(seat), host.story(seat), 0, menu)
            assert not re.search(r"call depth| \.\.\. *$", plain_text(compose(scene, [], 80, 40)))
            while draft.rule(last := random.randrange(len(draft.moves))).is_partial:
                draft = draft.then(last)
            steps = menu.meant(text := str(draft.moves[last]))
            assert steps, (text, menu.why_not(text))
            menu.completions(text[: random.randrange(len(text))])
            host.play(seat, *steps)
            if random.random() < 0.15 and (moves := [*whole_moves(host.match.turns)]):
                host.undo(Undo(seat, moves[-1].start, peek=True))
        assert parse_match(dump_match(host.match), "saved").match.view() == host.match.view()
