"""A weighing as one HTML file. `output/templates/weighing.html` lays it out."""

from collections.abc import Sequence
from typing import NamedTuple

from gamespec.lab.output.study_page import study_page
from gamespec.lab.weighing.data import reproducing_command
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.summary import WeighingSummary
from gamespec.lab.weighing.tables import WorthTable


class Axis(NamedTuple):
    """One for all tables, so that a small worth looks small. Only an interval wider than all worths is cut off."""

    low: float
    high: float

    @staticmethod
    def of(tables: Sequence[WorthTable]) -> "Axis":
        estimates = [row.estimate for table in tables for row in table.rows if row.estimate]
        values = [0.0, *(estimate.value for estimate in estimates)]
        span = max(values) - min(values)
        values += [end for one in estimates if one.interval[1] - one.interval[0] <= span for end in one.interval]
        margin = (max(values) - min(values)) / 20 or 1
        return Axis(min(values) - margin, max(values) + margin)

    def at(self, value: float) -> str:
        return f"{min(max((value - self.low) / (self.high - self.low), 0), 1):.1%}"


def report_page(record: WeighingRecord) -> str:
    summary = WeighingSummary(record)
    return study_page("weighing.html", summary, reproducing_command(record), axis=Axis.of(summary.tables))
