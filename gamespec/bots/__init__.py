"""Players that are not people. Native code is imported only when one of them first needs it."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Protocol

from gamespec.bots.strategies.lookup import advisor_for, is_strategy, strategy_named
from gamespec.errors import UsageError
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.position import Fault, Position
from gamespec.match import Match, whole_number
from gamespec.native.errors import NoNativeCode as NoNativeCode
from gamespec.seats.moves import Move, Namer
from gamespec.seats.refusals import refuse
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.exits import standing_sign

if TYPE_CHECKING:
    from gamespec.bots.quick.optimiser import Weights
    from gamespec.bots.search.whole_moves import Rated
    from gamespec.game import Game

WORK = 100_000_000  # of a default search: roughly, nanoseconds of one core
MOST_ITERATIONS = 1_000_000
_KNOWN = "There are `random`, `quick`, `search`, `search:ITERATIONS` and the strategies of the spec."
_HINT_WORK = 3 * WORK
_STEPS_A_SEARCH = 10  # the later steps of a hinted move get shorter searches


class Bot(Protocol):
    def choose(self, match: Match) -> Move:
        """A legal move for the seat that decides now, chosen from only what that seat knows."""


class Picker:
    """A bot that needs only the position, and so can play without a `Match`. This one picks from a shortlist."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(derive(seed, 0))  # not the stream of a match with the same seed

    def choose(self, match: Match) -> Move:
        try:
            return _legal(match)[self.pick(match.game, match.position)]
        except Fault as fault:
            raise match.rule_error(fault) from None

    def pick(self, game: "Game", position: Position) -> int:
        """The index of a choice, for callers that need no names for moves."""
        self._chance.picks.clear()
        shortlist = self._shortlist(game, position)
        return shortlist[self._chance.pick(len(shortlist))]

    def _shortlist(self, game: "Game", position: Position) -> Sequence[int]:
        return range(len(position.choices))


class RandomBot(Picker):
    """Every legal move is equally likely."""


class StrategyBot(Picker):
    """Picks at random from the moves that a strategy of the spec leaves."""

    def __init__(self, seed: int, name: str) -> None:
        super().__init__(seed)
        self._name = name

    def _shortlist(self, game: "Game", position: Position) -> Sequence[int]:
        return advisor_for(game, self._name).shortlist(position)


class QuickBot(Picker):
    """Plays as it has learned to. It learns a game when it first meets it, unless the cache has the lesson."""

    def pick(self, game: "Game", position: Position) -> int:
        from gamespec.bots.quick.lessons import lesson_for, machine_of
        from gamespec.bots.quick.network import LUCK

        if len(position.choices) == 1:
            return 0
        self._chance.picks.clear()
        return machine_of(game).choose(game.graph, position, lesson_for(game), self._chance.pick(LUCK))


class SearchBot:
    """Thinks ahead for so many iterations, or with 0 for a fixed amount of work.

    It keeps nothing between moves, so the same view and seed always give the same move.
    """

    def __init__(self, seed: int, iterations: int = 0) -> None:
        self._seed, self._iterations = seed, iterations

    def choose(self, match: Match) -> Move:
        return _legal(match)[self.pick(match)]

    def pick(self, match: Match, stopping: Event | None = None) -> int:
        from gamespec.bots.search.searching import Budget, Search

        if len((p := match.position).choices) == 1:
            return 0
        decision = match.game.graph.states[p.state].decision
        work = WORK // 2 if decision and decision.is_midway else WORK
        budget = Budget(tries=self._iterations) if self._iterations else Budget(work=work)
        return Search(match, self._lesson(match.game, stopping), self._seed, budget, stopping).best()

    def _lesson(self, game: "Game", stopping: Event | None) -> "Weights":
        from gamespec.bots.quick.lessons import lesson_for

        return lesson_for(game, stopping=stopping)


class UntaughtBot(SearchBot):
    """It has learned nothing, and plays its imagined matches out at random."""

    def _lesson(self, game: "Game", stopping: Event | None) -> "Weights":
        from gamespec.bots.quick.learning import blank_lesson
        from gamespec.bots.quick.lessons import machine_of

        return blank_lesson(machine_of(game))


def bot(name: str, seed: int | None = None, game: "Game | None" = None) -> Bot:
    """`"random"`, `"quick"`, `"search"`, `"search:ITERATIONS"`, or the name of a strategy of that game."""
    iterations = search_iterations(name)
    seed = secrets.randbits(64) if seed is None else whole_number(seed, "seed")
    if is_strategy(name):
        if game is None:
            raise UsageError(f"There is no bot `{name:.40}`. {_KNOWN} For a strategy, also give `game=`.")
        return StrategyBot(seed, strategy_named(game, name).name)
    return SearchBot(seed, iterations) if is_search(name) else QuickBot(seed) if name == "quick" else RandomBot(seed)


def check_bot(name: str, game: "Game") -> None:
    """Raises `UsageError` unless that bot can play this game."""
    search_iterations(name)
    if is_strategy(name):
        strategy_named(game, name)


def search_iterations(name: str) -> int:
    """0 unless the name gives a number. Raises `UsageError` if no game could have such a bot."""
    if name in ("random", "quick", "search") or is_strategy(name):
        return 0
    if not isinstance(name, str) or not name.startswith("search:"):
        raise UsageError(f"There is no bot `{name!s:.40}`. {_KNOWN}")
    digits = name.removeprefix("search:")
    if not re.fullmatch(r"[0-9]{1,9}", digits) or not 1 <= int(digits) <= MOST_ITERATIONS:
        raise UsageError(f"`{name:.40}` needs a number from 1 to {MOST_ITERATIONS}, like `search:2000`.")
    return int(digits)


def is_search(name: object) -> bool:
    return isinstance(name, str) and name.partition(":")[0] == "search"


def thinks_natively(name: object) -> bool:
    """Such a bot has to learn a game first, and cannot play where there is no native code."""
    return name == "quick" or is_search(name)


def hints(match: Match, seed: int = 0, namer: Namer | None = None) -> list[tuple[Move, float]]:
    """Whole moves that a search has tried, best first, each with its chance to win. A shared win counts in part."""
    return [(move, rated.estimate.chance) for move, rated in _rated_moves(match, seed, namer).items()]


def prospects(match: Match, seed: int = 0, namer: Namer | None = None) -> list[tuple[Move, float]]:
    """Like `hints`, but where the chooser plays for a payoff or a score, each with how much of it to expect."""
    graph = match.game.graph
    sign = standing_sign(graph) if points_played_for(graph) else 1
    return [(move, sign * rated.gain) for move, rated in _rated_moves(match, seed, namer).items()]


def _rated_moves(match: Match, seed: int, namer: Namer | None) -> "dict[Move, Rated]":
    from gamespec.bots.quick.lessons import lesson_for
    from gamespec.bots.search.searching import Budget, Search
    from gamespec.bots.search.whole_moves import Rated, best_whole_moves

    def rate(at: Match) -> list[Rated]:
        budget = Budget(work=_HINT_WORK if at is match else _HINT_WORK // _STEPS_A_SEARCH)
        for_points = points_played_for(at.game.graph)
        found = Search(at, lesson_for(at.game), seed, budget).estimates()
        return sorted(
            (Rated(at, one, one.lead if for_points else one.chance) for one in found), key=lambda it: -it.gain
        )

    _legal(match)
    return best_whole_moves(rate(match), rate, namer or match.game.namer)


def has_learned(game: "Game") -> bool:
    """Raises `NoNativeCode`."""
    from gamespec.bots.quick.lessons import recalled

    return recalled(game) is not None


def warm_up(game: "Game") -> None:
    """Starts to compile and learn this game, and returns at once."""

    def learn() -> None:
        from gamespec.bots.quick.lessons import lesson_for

        with suppress(NoNativeCode, RuntimeError):  # the first move will say so; or Python is shutting down
            lesson_for(game)

    Thread(target=learn, daemon=True).start()


def _legal(match: Match) -> list[Move]:
    if moves := match.moves():
        return moves
    raise refuse("over")
