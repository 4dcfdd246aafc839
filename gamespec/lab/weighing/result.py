"""What `weigh` returns."""

from typing import Any

from gamespec.game import Game
from gamespec.lab.output.csv_rows import csv_bytes
from gamespec.lab.results import StudyResult
from gamespec.lab.weighing.data import COLUMNS, data_of, rows_of
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.report import report_page
from gamespec.lab.weighing.summary import WeighingSummary


class Weighing(WeighingRecord, StudyResult):
    """The worth of each choice, and of being dealt each piece."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        return rows_of(self)

    def to_dict(self) -> dict[str, Any]:
        return data_of(self)

    @property
    def is_empty(self) -> bool:
        return not self.games

    @property
    def has_errors(self) -> bool:
        return any(failure.is_error for failure in self.failures)

    def _games(self) -> list[Game]:
        return [self.game]

    def _summary(self) -> WeighingSummary:
        return WeighingSummary(self)

    def _csv(self) -> bytes:
        return csv_bytes(COLUMNS, self.rows)

    def _page(self) -> str:
        return report_page(self)
