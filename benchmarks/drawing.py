"""How long `gamespec graph` takes."""

import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rows import Row, command_seconds
from gamespec.files.library import bundled_games

_STATES = 300


def tangled_spec(states: int) -> str:
    """Every other state is a decision, and each has an arrow to somewhere at random: the hard case for a layout."""
    chance, lines = random.Random(0), ['game "Maze"', "players 2", "var turn: Player = P1", "var steps = 0"]
    for number in range(states):
        onward = f"-> room_{number + 1}" if number + 1 < states else "end: turn wins"
        away = f"-> room_{chance.randrange(states)}"
        lines += [f"## Room {number} has two doors, and one of them leads on.", f"state room_{number}:"]
        if number % 2:
            lines += ["  steps += 1", f"  if steps mod 7 == {number % 7}: {away}", f"  {onward}"]
        else:
            lines += ["  turn chooses:", f"    walk: {onward}", f"    wander if steps < 50: {away}"]
    return "\n".join(lines) + "\n"


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def seconds(game: str, suffix: str, repeats: int = 2) -> float:
            return command_seconds("graph", game, "-o", str(folder / f"flow.{suffix}"), repeats=repeats)

        times = {game: seconds(game, "svg") for game in bundled_games()}
        slowest = max(times, key=lambda game: times[game])
        yield Row("draw the slowest bundled game, .svg", times[slowest], "s", at_most=1.5, detail=slowest)
        for suffix in ("png", "pdf", "html"):
            yield Row(f"draw that game, .{suffix}", seconds(slowest, suffix), "s", at_most=1.5)
        (folder / "maze.game").write_text(tangled_spec(_STATES), encoding="utf-8")
        for suffix in ("svg", "png", "pdf", "html"):
            taken = seconds(str(folder / "maze.game"), suffix, repeats=1)
            yield Row(f"draw {_STATES} tangled states, .{suffix}", taken, "s", at_most=10)
