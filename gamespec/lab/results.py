"""What `simulate`, `compare` and `sweep` return: each is its record, with the means to show and save it."""

from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from gamespec.lab.output.csv_rows import rows_of
from gamespec.lab.output.json_data import data_of
from gamespec.lab.output.saving import save_as
from gamespec.lab.records import ComparisonRecord, PointRecord, SimulationRecord, StudyRecord, SweepRecord

if TYPE_CHECKING:
    from rich.console import Console


class _Output:
    @property
    def rows(self) -> list[dict[str, Any]]:
        """Flat records, as in the CSV file: `pandas.DataFrame(result.rows)`."""
        return rows_of(cast(StudyRecord, self))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return data_of(cast(StudyRecord, self))

    def save(self, path: str | PathLike[str]) -> None:
        """As `.csv`, `.json`, or an `.html` report."""

        def page() -> str:
            from gamespec.lab.output.report import report_page  # charts and diagrams are slow to import

            return report_page(cast(StudyRecord, self))

        games = (simulation.game for simulation in cast(StudyRecord, self).simulations)
        save_as(path, games, lambda: self.rows, self.to_dict, page)

    @property
    def is_empty(self) -> bool:
        return not cast(StudyRecord, self).simulations[0].games

    @property
    def has_errors(self) -> bool:
        return any(one.is_error for simulation in cast(StudyRecord, self).simulations for one in simulation.failures)

    def draw(self, console: "Console") -> None:
        from gamespec.lab.output.terminal import draw  # Rich is slow to import

        draw(cast(StudyRecord, self), console)

    def __str__(self) -> str:
        from gamespec.lab.output.terminal import plain_text

        return plain_text(self.draw)


class Simulation(SimulationRecord, _Output):
    """The figures of one game."""


class Comparison(ComparisonRecord, _Output):
    """The figures of several variants, and their differences from the first."""

    simulations: tuple[Simulation, ...]


class Point(PointRecord):
    """One combination of a sweep's values."""

    simulation: Simulation


class Sweep(SweepRecord, _Output):
    """The figures at every point, and the best points for the targets."""

    points: tuple[Point, ...]
    best: tuple[Point, ...]
