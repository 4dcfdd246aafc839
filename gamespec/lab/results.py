"""What `simulate`, `compare` and `sweep` return."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from attrs import field, frozen

from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure
from gamespec.lab.figures import Difference, Figure
from gamespec.lab.grids import Settings
from gamespec.lab.targets import Target, total_miss


class _Shown:
    """The forms that every result takes. Their modules need this one, and some are slow to import."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Flat records, as in the CSV file: `pandas.DataFrame(result.rows)`."""
        from gamespec.lab.output.rows import rows_of

        return rows_of(self)  # type: ignore[arg-type]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        from gamespec.lab.output.data import data_of

        return data_of(self)  # type: ignore[arg-type]

    def save(self, path: str | PathLike[str]) -> None:
        """As `.csv`, `.json`, or an `.html` report."""
        from gamespec.lab.output.saving import save_result

        save_result(self, path)  # type: ignore[arg-type]

    def __str__(self) -> str:
        from gamespec.lab.output.terminal import plain_text

        return plain_text(self)  # type: ignore[arg-type]


@frozen(eq=False)
class Simulation(_Shown):
    game: Game
    games: int  # played, with those that failed
    partial: bool
    engine: str = field(repr=False)
    figures: dict[str, Figure] = field(repr=False)
    failures: tuple[Failure, ...] = field(repr=False)

    name: str = field(repr=False)  # tells it from the others of a comparison or a sweep
    conditions: Conditions = field(repr=False)
    tally: Sequence[int] = field(repr=False)  # by site, over the finished games
    skill_games: int = field(repr=False)  # played besides

    @property
    def bots(self) -> tuple[str, ...]:
        return self.conditions.names(self.game.players)

    @property
    def errors(self) -> int:
        return self.figures["errors"].sample.total

    @property
    def too_long(self) -> int:
        return self.figures["too_long"].sample.total

    @property
    def finished(self) -> int:
        return self.games - self.errors - self.too_long


@frozen(eq=False)
class Comparison(_Shown):
    simulations: tuple[Simulation, ...]
    differences: tuple[dict[str, Difference], ...] = field(repr=False)  # of each simulation after the first

    @property
    def partial(self) -> bool:
        return self.simulations[0].partial


@frozen(eq=False)
class Point:
    settings: Settings
    simulation: Simulation = field(repr=False)

    def miss(self, targets: Sequence[Target]) -> float:
        return total_miss(targets, self.simulation.figures)


@frozen(eq=False)
class Sweep(_Shown):
    game: Game
    points: tuple[Point, ...] = field(repr=False)
    best: tuple[Point, ...]  # played again on fresh seeds, and the best of those first
    partial: bool

    targets: tuple[Target, ...] = field(repr=False)
    can_resume: bool = field(repr=False)

    @property
    def simulations(self) -> tuple[Simulation, ...]:
        return tuple(point.simulation for point in self.points)


Outcome = Simulation | Comparison | Sweep


def simulations_of(outcome: Outcome) -> tuple[Simulation, ...]:
    return (outcome,) if isinstance(outcome, Simulation) else outcome.simulations
