"""What `weigh` returns."""

from os import PathLike
from typing import TYPE_CHECKING, Any

from gamespec.lab.output.saving import save_as
from gamespec.lab.weighing.data import COLUMNS, data_of, rows_of
from gamespec.lab.weighing.record import WeighingRecord

if TYPE_CHECKING:
    from rich.console import Console


class Weighing(WeighingRecord):
    """The worth of each choice, and of being dealt each piece."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Flat records, as in the CSV file: `pandas.DataFrame(result.rows)`."""
        return rows_of(self)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return data_of(self)

    def save(self, path: str | PathLike[str]) -> None:
        """As `.csv`, `.json`, or an `.html` report."""
        from gamespec.lab.weighing.report import report_page

        save_as(
            path, [self.game], lambda: self.rows or [dict.fromkeys(COLUMNS)], self.to_dict, lambda: report_page(self)
        )

    @property
    def is_empty(self) -> bool:
        return not self.games

    @property
    def has_errors(self) -> bool:
        return any(failure.is_error for failure in self.failures)

    def draw(self, console: "Console") -> None:
        from gamespec.lab.weighing.terminal import draw  # Rich is slow to import

        draw(self, console)

    def __str__(self) -> str:
        from gamespec.lab.output.terminal import plain_text

        return plain_text(self.draw)
