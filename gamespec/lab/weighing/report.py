"""A weighing as one HTML file. `output/templates/weighing.html` lays it out."""

from collections.abc import Sequence
from typing import NamedTuple

from gamespec.lab.output.study_page import study_page
from gamespec.lab.weighing.data import reproducing_command
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.summary import WeighingSummary, WorthRow


class Axis(NamedTuple):
    """It holds 0, and every worth of a table. Only an interval that is wider than all of those is cut off."""

    low: float
    high: float

    @staticmethod
    def of(rows: Sequence[WorthRow]) -> "Axis":
        estimates = [row.estimate for row in rows if row.estimate]
        values = [0.0, *(estimate.value for estimate in estimates)]
        span = max(values) - min(values)
        values += [end for one in estimates if one.interval[1] - one.interval[0] <= span for end in one.interval]
        margin = (max(values) - min(values)) / 20 or 1
        return Axis(min(values) - margin, max(values) + margin)

    def at(self, value: float) -> str:
        return f"{min(max((value - self.low) / (self.high - self.low), 0), 1):.1%}"


def report_page(record: WeighingRecord) -> str:
    return study_page("weighing.html", WeighingSummary(record), reproducing_command(record), axis_of=Axis.of)
