"""A few games of more sensible play, to see whether random play is anything like it."""

from random import Random

from attrs import frozen

from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.match import Match
from gamespec.playouts.batch import Entrant, Plan, Result
from gamespec.playouts.runner import make_runner
from gamespec.seats.moves import Move
from gamespec_compiler.analysis.aims import has_no_rivals
from gamespec_compiler.analysis.exits import standing_sign
from gamespec_compiler.analysis.visibility import visibilities

_MOST_GAMES = 20
_FEWEST_GAMES = 3
# In all, so that nobody waits for this.
_MOST_MOVES = 1_000
_MOST_GRABS = 60
_MOST_TRIES = 20  # of the moves at one decision


@frozen
class Rehearsal:
    strategy: str | None  # None if the players only grabbed points
    choices: float
    first_score: float


class _Grabber:
    """Takes the move that scores best at once. It tries each with luck of its own, but would see any secret."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, match: Match) -> Move:
        program, choices, sign = match.game.program, match.position.choices, standing_sign(match.game.graph)

        def gain(index: int) -> int:
            tried = match.position.copy()
            tried.chance = Chance(self._random.getrandbits(64))
            program.apply(tried, choices[index])
            return sign * program.scores(tried)[0]

        return match.moves()[max(self._random.sample(range(len(choices)), min(len(choices), _MOST_TRIES)), key=gain)]


def rehearse(game: Game) -> Rehearsal | None:
    """With the spec's first strategy in every seat; or else, where all play openly for one score, grabbing points.

    None if there is no such way to play, or if too few games end soon.
    """
    graph = game.graph
    if graph.strategies:
        return _rehearse(game, graph.strategies[0].name, _MOST_MOVES)
    if has_no_rivals(graph) and graph.score and not graph.payoff and visibilities(graph) <= {"open"}:
        return _rehearse(game, _Grabber, _MOST_GRABS)
    return None


def _rehearse(game: Game, bot: Entrant, most_moves: int) -> Rehearsal | None:
    runner, plan = make_runner(game, "interpreter"), Plan((bot,) * game.players, seed=1, move_limit=most_moves)
    moves, finished = 0, []
    for number in range(_MOST_GAMES):
        batch = runner.play(plan, number, 1)
        if batch.results[0] == Result.FINISHED:
            finished.append((int(batch.choices[0]), int(batch.scores[0, 0])))
        if (moves := moves + int(batch.lengths[0])) >= most_moves:
            break
    if len(finished) < _FEWEST_GAMES:
        return None
    choices, score = (sum(column) / len(column) for column in zip(*finished, strict=True))
    return Rehearsal(bot if isinstance(bot, str) else None, choices, score)
