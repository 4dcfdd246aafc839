"""The summary of one game's figures."""

import itertools
from collections.abc import Iterator, Sequence

from gamespec.lab.figures import Figure
from gamespec.lab.output.cross_tables import cross_table
from gamespec.lab.output.numbers import spell_interval, spell_value
from gamespec.lab.output.relevance import is_telling
from gamespec.lab.output.summaries.figures import FigureSummary
from gamespec.lab.output.tables import Chapter, TableRow, TextTable
from gamespec.lab.quantities import Section
from gamespec.lab.records import (
    SimulationRecord,
)

_CROSS_TABLES = (Section.DUELS, Section.BY_RESULT, Section.BY_BOT, Section.BY_STAGE)


class SimulationSummary(FigureSummary[SimulationRecord]):
    def headline(self) -> str:
        return self.record.name

    def byline(self) -> str:
        return self._shared_byline(self._games(self.record.games))

    def answers(self) -> list[tuple[str, list[str]]]:
        return [("", list(self._answers.of_simulation(self.record)))] if self.record.games else []

    def chapters(self) -> list[Chapter]:
        return list(self._figure_chapters(self.record)) if self.record.games else []

    def _figure_chapters(self, simulation: SimulationRecord) -> Iterator[Chapter]:
        """The tables of a chapter line up, so each cross table stands alone."""
        figures = [figure for figure in simulation.figures.values() if figure.games and is_telling(simulation, figure)]
        tables = filter(None, (self._figure_table(simulation, section, figures) for section in Section))
        for _, alike in itertools.groupby(tables, lambda table: table.section in _CROSS_TABLES and table.section):
            yield Chapter("", (), list(alike), [simulation], [(figure, [figure]) for figure in figures])

    def _figure_table(
        self, simulation: SimulationRecord, section: Section, figures: Sequence[Figure]
    ) -> TextTable | None:
        if section in _CROSS_TABLES:
            return cross_table(simulation, section, self.phrases)
        own = [figure for figure in figures if figure.section is section]
        spread = self.say("9 in 10 games") * any(figure.spread for figure in own)
        header = (self.say(section), "", self.say("95% interval"), spread)
        return TextTable(header, [self._figure_row(figure) for figure in own], section) if own else None

    def _figure_row(self, figure: Figure) -> TableRow:
        # An interval round a number that never varied would look like a slip.
        is_constant = figure.value and not figure.is_share and figure.games > 1 and not figure.sample.scatter
        certainty = self.say("in every game") if is_constant else self._range(spell_interval(figure))
        spread = self._range([f"{ends[end]:,}" for end in ("low", "high")]) if (ends := figure.spread) else ""
        return TableRow((figure.label, spell_value(figure), certainty, spread), figure.meaning)
