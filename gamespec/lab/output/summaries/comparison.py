"""The summary of how variants differ from the first game."""

from collections.abc import Iterator, Sequence

from gamespec.lab.figures import GAPS, Difference, Verdict
from gamespec.lab.output.numbers import spell_change, spell_value
from gamespec.lab.output.relevance import is_telling, telling_differences
from gamespec.lab.output.summaries.figures import FigureSummary
from gamespec.lab.output.tables import Chapter, TableRow, TextTable
from gamespec.lab.quantities import Section
from gamespec.lab.records import (
    ComparisonRecord,
    SimulationRecord,
)


class ComparisonSummary(FigureSummary[ComparisonRecord]):
    def headline(self) -> str:
        others = ", ".join(other.name for other in self._simulations[1:])
        return self.say("{game} against {others}", game=self._first.name, others=others)

    def byline(self) -> str:
        return self._shared_byline(self.say("{games} of each on the same seeds", games=self._games(self._first.games)))

    def answers(self) -> list[tuple[str, list[str]]]:
        variants = self._variants()
        answers = [
            (other.name if variants[1:] else "", list(self._answers.of_variant(self._first, other, differences)))
            for other, differences in variants
        ]
        return [*answers, ("", list(self._answers.doubts(self._first)))]

    def chapters(self) -> list[Chapter]:
        return [self._variant(other, differences) for other, differences in self._variants()]

    def _variants(self) -> list[tuple[SimulationRecord, dict[str, Difference]]]:
        """None, until a game has been played."""
        return list(zip(self._simulations[1:], self.record.differences, strict=True)) if self._first.games else []

    def _variant(self, other: SimulationRecord, differences: dict[str, Difference]) -> Chapter:
        first, say, say_in = self._first, self.say, self.phrases.say_in
        shown = list(telling_differences(first, other, differences).values())
        rows: dict[Section, list[TableRow]] = {section: [] for section in Section}
        for one in shown:
            cells = (one.figure.label, *spell_change(one))
            verdict = say_in("verdict", one.verdict)
            rows[one.figure.section].append(TableRow((*cells, verdict), one.figure.meaning, one.verdict.is_clear))
        paired = {id(figure) for one in shown for figure in (one.first, one.other)}
        for simulation, only in ((first, say("only before")), (other, say("only after"))):
            for figure in simulation.figures.values():
                is_compared = not (figure.name in GAPS or figure.section.is_split)
                if id(figure) not in paired and is_compared and is_telling(simulation, figure):
                    values = (spell_value(figure if simulation is own else None) for own in (first, other))
                    rows[figure.section].append(TableRow((figure.label, *values, "", only), figure.meaning))
        header = (say_in("column", "before"), say_in("column", "after"), say_in("column", "difference"), "")
        tables = [TextTable((say(part), *header), own, part, (0, 4)) for part, own in rows.items() if own]
        method = say("The ± ranges all hold together with 95% confidence. Shares differ in percentage points.")
        title = say("From {game} to {variant}", game=first.name, variant=other.name)
        figures = [(one.figure, [one.first, one.other]) for one in shown]
        verdicts = self._verdicts(shown) if first.finished and other.finished else ()
        return Chapter(title, [*verdicts, method], tables, [first, other], figures)

    def _verdicts(self, differences: Sequence[Difference]) -> Iterator[str]:
        if clear := sum(one.verdict.is_clear for one in differences):
            yield self.say_count(
                "{count} of {all} figures clearly differs.",
                "{count} of {all} figures clearly differ.",
                clear,
                all=len(differences),
            )
        elif all(one.verdict is Verdict.IDENTICAL for one in differences):
            yield self.say("Every difference is exactly zero, in every game.")
        else:
            yield self.say("There is no clear difference in any figure. More games would show a smaller one.")
        if higher := self._names(differences, Verdict.HIGHER):
            yield self.say("Higher: {figures}.", figures=higher)
        if lower := self._names(differences, Verdict.LOWER):
            yield self.say("Lower: {figures}.", figures=lower)

    def _names(self, differences: Sequence[Difference], verdict: Verdict) -> str:
        return self._answers.names([one.figure for one in differences if one.verdict is verdict])
