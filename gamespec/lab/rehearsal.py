"""A few games with a strategy of the spec, to see whether random play is anything like its author's idea of play."""

from attrs import frozen

from gamespec.game import Game
from gamespec.playouts.batch import Plan, Result
from gamespec.playouts.runner import make_runner

_MOST_GAMES = 20
_MOST_MOVES = 1_000  # in all, so that nobody waits for this
_FEWEST_GAMES = 3


@frozen
class Rehearsal:
    strategy: str
    choices: float
    first_score: float


def rehearse(game: Game) -> Rehearsal | None:
    """With its first strategy in every seat. None if it has none, or if too few games end soon."""
    if not game.graph.strategies:
        return None
    name, runner = game.graph.strategies[0].name, make_runner(game, "interpreter")
    plan, moves, finished = Plan((name,) * game.players, seed=1, move_limit=_MOST_MOVES), 0, []
    for number in range(_MOST_GAMES):
        batch = runner.play(plan, number, 1)
        if batch.results[0] == Result.FINISHED:
            finished.append((int(batch.choices[0]), int(batch.scores[0, 0])))
        if (moves := moves + int(batch.lengths[0])) >= _MOST_MOVES:
            break
    if len(finished) < _FEWEST_GAMES:
        return None
    return Rehearsal(name, *(sum(column) / len(column) for column in zip(*finished, strict=True)))
