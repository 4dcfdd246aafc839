"""What a result says to people, as headings, sentences and tables of text. The terminal and the report draw it."""

from gamespec.lab.output.summaries.comparison import ComparisonSummary
from gamespec.lab.output.summaries.simulation import SimulationSummary
from gamespec.lab.output.summaries.sweep import SweepSummary
from gamespec.lab.records import ComparisonRecord, SimulationRecord, StudyRecord, SweepRecord


def summary_of(record: StudyRecord, lang: str | None = None) -> SimulationSummary | ComparisonSummary | SweepSummary:
    """In the language of the first game, unless another is named."""
    match record:
        case SimulationRecord():
            return SimulationSummary(record, lang)
        case ComparisonRecord():
            return ComparisonSummary(record, lang)
        case SweepRecord():
            return SweepSummary(record, lang)
