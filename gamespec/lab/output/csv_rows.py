"""Results as flat records, for pandas and for spreadsheets."""

from collections.abc import Iterable
from typing import Any

from gamespec.lab.csv_text import EXCEL_MARK, csv_text
from gamespec.lab.figures import Difference, Figure
from gamespec.lab.records import ComparisonRecord, PointRecord, SimulationRecord, StudyRecord, SweepRecord

Row = dict[str, Any]


def rows_of(record: StudyRecord) -> list[Row]:
    """A row for each figure; in a sweep, one for each point. All the rows of a result have the same keys."""
    match record:
        case SimulationRecord():
            rows = [_figure_row(record, figure) for figure in record.figures.values()]
        case ComparisonRecord():
            rows = rows_of(record.simulations[0])
            for simulation, differences in zip(record.simulations[1:], record.differences, strict=True):
                rows += _variant_rows(simulation, differences)
        case SweepRecord():
            rows = [_point_row(point, False) for point in record.points]
            rows += [_point_row(point, True) for point in record.best]
    blank = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    return [blank | row for row in rows]


def csv_bytes(columns: Iterable[str], rows: list[Row]) -> bytes:
    return (EXCEL_MARK + csv_text([columns, *(row.values() for row in rows)])).encode("utf-8", errors="replace")


def _figure_row(simulation: SimulationRecord, figure: Figure, difference: Difference | None = None) -> Row:
    low, high = figure.interval or (None, None)
    spread = figure.spread or {}
    compared = {**_estimate(difference, "difference"), "verdict": difference.verdict.value} if difference else {}
    return {
        "game": simulation.name,
        "figure": figure.name,
        "value": figure.value,
        "low": low,
        "high": high,
        **compared,
        "p5": spread.get("low"),
        "median": spread.get("median"),
        "p95": spread.get("high"),
        "games": figure.games,
        "partial": simulation.partial,
        "meaning": figure.meaning,
    }


def _variant_rows(simulation: SimulationRecord, differences: dict[str, Difference]) -> list[Row]:
    rows = [_figure_row(simulation, figure, differences.get(name)) for name, figure in simulation.figures.items()]
    absent = {"value": 0.0, "low": 0.0, "high": 0.0, "games": simulation.finished}
    return rows + [_figure_row(simulation, one.figure, one) | absent for one in differences.values() if not one.other]


def _estimate(estimate: Figure | Difference, name: str) -> Row:
    low, high = estimate.interval or (None, None)
    return {name: estimate.value, f"{name}_low": low, f"{name}_high": high}


def _point_row(point: PointRecord, is_confirmation: bool) -> Row:
    simulation = point.simulation
    row: Row = {"games": simulation.games, "confirmation": is_confirmation, "partial": simulation.partial}
    for name, figure in simulation.figures.items():
        row |= _estimate(figure, name)
    return {f"option:{name}" if name in row else name: value for name, value in point.settings.items()} | row
