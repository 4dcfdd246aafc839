"""What the lab's calls return: each is its record, with the means to show and save it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from gamespec.game import Game
from gamespec.lab.output.csv_rows import csv_bytes, rows_of
from gamespec.lab.output.json_data import data_of
from gamespec.lab.output.saving import save_as
from gamespec.lab.output.summaries import summary_of
from gamespec.lab.output.summaries.base import Summary
from gamespec.lab.records import ComparisonRecord, PointRecord, SimulationRecord, StudyRecord, SweepRecord

if TYPE_CHECKING:
    from rich.console import Console


class StudyResult(ABC):
    @property
    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """Flat records, as in the CSV file: `pandas.DataFrame(result.rows)`."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    def save(self, path: str | PathLike[str]) -> None:
        """As `.csv`, `.json`, or an `.html` report."""
        save_as(path, self._games(), self._csv, self.to_dict, self._page)

    @property
    @abstractmethod
    def is_empty(self) -> bool: ...

    @property
    @abstractmethod
    def has_errors(self) -> bool: ...

    def draw(self, console: "Console") -> None:
        from gamespec.lab.output.terminal import draw  # Rich is slow to import

        draw(self._summary(), console)

    def __str__(self) -> str:
        from gamespec.lab.output.terminal import plain_text

        return plain_text(self._summary())

    @abstractmethod
    def _games(self) -> Iterable[Game]: ...

    @abstractmethod
    def _summary(self) -> Summary: ...

    @abstractmethod
    def _csv(self) -> bytes: ...

    @abstractmethod
    def _page(self) -> str: ...


class _FigureResult(StudyResult):
    @property
    def rows(self) -> list[dict[str, Any]]:
        return rows_of(self._record)

    def to_dict(self) -> dict[str, Any]:
        return data_of(self._record)

    @property
    def is_empty(self) -> bool:
        return not self._record.simulations[0].games

    @property
    def has_errors(self) -> bool:
        return any(one.is_error for simulation in self._record.simulations for one in simulation.failures)

    @property
    def _record(self) -> StudyRecord:
        return cast(StudyRecord, self)

    def _games(self) -> Iterable[Game]:
        return (simulation.game for simulation in self._record.simulations)

    def _summary(self) -> Summary:
        return summary_of(self._record)

    def _csv(self) -> bytes:
        rows = self.rows
        return csv_bytes(rows[0], rows)

    def _page(self) -> str:
        from gamespec.lab.output.report import report_page  # charts and diagrams are slow to import

        return report_page(self._record)


class Simulation(SimulationRecord, _FigureResult):
    """The figures of one game."""


class Comparison(ComparisonRecord, _FigureResult):
    """The figures of several variants, and their differences from the first."""

    simulations: tuple[Simulation, ...]


class Point(PointRecord):
    """One combination of a sweep's values."""

    simulation: Simulation


class Sweep(SweepRecord, _FigureResult):
    """The figures at every point, and the best points for the targets."""

    points: tuple[Point, ...]
    best: tuple[Point, ...]
