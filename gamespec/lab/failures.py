"""Playing failed games again as real matches, and saving them for `gamespec replay`."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import field, frozen

from gamespec.errors import FileError
from gamespec.files.cache import cache_folder
from gamespec.files.writing import write_atomically
from gamespec.game import Game
from gamespec.match import Match
from gamespec.notes import note_failing_move
from gamespec.playouts.batch import Plan, Result
from gamespec.playouts.interpreted import Replay
from gamespec.playouts.runner import make_runner
from gamespec.presentation.phrases import ENGLISH, Phrases

FAILURES_KEPT = 5  # examples of each kind; all are counted


@frozen
class Failure:
    """An example of a game that did not finish."""

    number: int  # in its run, from 0
    seed: int  # of the match
    is_error: bool  # or else it reached the move limit
    message: str
    path: Path | None = None  # of the saved match
    match: Match | None = field(default=None, repr=False, eq=False)  # just before the move that fails
    is_in_setup: bool = field(default=False, repr=False)  # so that there is no match to save

    def told(self, phrases: Phrases, move_limit: int) -> str:
        """The message in a reader's language. The compiler's own words have only one."""
        is_ours = self.message == _cause(self.is_error, move_limit, ENGLISH)
        return _cause(self.is_error, move_limit, phrases) if is_ours else self.message


def _cause(is_error: bool, move_limit: int, phrases: Phrases) -> str:
    if is_error:
        return phrases.say("A rule failed.")
    return phrases.say("The game had not ended after {limit:,} moves.", limit=move_limit)


def first_of_each_kind(failed: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each is a `Result`, and the number of its game."""
    ordered = sorted(failed)
    return [
        found for at, found in enumerate(ordered) if at < FAILURES_KEPT or ordered[at - FAILURES_KEPT][0] != found[0]
    ]


def list_failures(
    game: Game,
    plan: Plan,
    failed: Sequence[tuple[int, int]],
    replay: bool,
    play_again: Callable[[int], Replay] | None = None,
) -> Iterator[Failure]:
    """One for each line of the spec that fails, and one for the move limit."""
    causes: set[object] = set()
    for result, number in failed:
        is_error, seed = result == Result.ERROR, plan.match_seed(number)
        message = _cause(is_error, plan.move_limit, ENGLISH)
        if result in causes:
            continue
        if not (replay and is_error):
            causes.add(result)
        if not replay:
            yield Failure(number, seed, is_error, message)
            continue
        play_again = play_again or partial(make_runner(game, "interpreter", details=True).replay, plan)
        match, error = play_again(number)
        if error:
            if error.diagnostic.span in causes:
                continue
            causes.add(error.diagnostic.span)
            message = str(error.diagnostic)
            if match and len(error.moves) > len(match.turns):
                note_failing_move(match, error.moves[-1])
        yield Failure(number, seed, is_error, message, _save(match) if match else None, match, is_in_setup=not match)


def _save(match: Match) -> Path | None:
    """In a folder of our own and named by its contents, so it can take the place of no other file."""
    from gamespec.saves import dump_match

    data = dump_match(match).encode("utf-8")
    name = f"{hashlib.sha256(data).hexdigest()[:12]}.json"
    for make_folder in (cache_folder, lambda: Path(tempfile.mkdtemp(prefix="gamespec-"))):
        with suppress(OSError, FileError):
            if folder := make_folder():
                (folder / "failed").mkdir(exist_ok=True)
                write_atomically(path := folder / "failed" / name, data)
                return path
    return None
