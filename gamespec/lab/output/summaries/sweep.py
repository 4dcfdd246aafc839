"""The summary of a sweep: its best points, and then all of them."""

import math
from collections.abc import Iterator, Sequence

from gamespec.lab.figures import GAPS, Figure
from gamespec.lab.output.numbers import spell_estimate, spell_interval
from gamespec.lab.output.relevance import SHOWN_ONLY_IF_SEEN, gap, is_telling, rotating_bots, sides
from gamespec.lab.output.summaries.base import FailureReport
from gamespec.lab.output.summaries.figures import FigureSummary
from gamespec.lab.output.tables import Chapter, TableRow, TextTable
from gamespec.lab.records import (
    REPLAYED_POINTS,
    PointRecord,
    SimulationRecord,
    SweepRecord,
)
from gamespec.lab.sweep_points import spell_setting, spell_settings
from gamespec.lab.targets import Standing, Target


class SweepSummary(FigureSummary[SweepRecord]):
    def headline(self) -> str:
        options = f" {self.say('and')} ".join(self.record.points[0].settings)
        return self.say("{game} by {options}", game=self.record.game.title, options=options)

    def byline(self) -> str:
        points = self.say_count("{count:,} point", "{count:,} points", len(self.record.points))
        games = self.say("{points}, {games} at each", points=points, games=self._games(self._how.game_count))
        return self._shared_byline(games, varied=self.record.points[0].settings)

    def partial_notice(self) -> str:
        if not self.record.partial:
            return ""
        done, points = sum(not simulation.partial for simulation in self._simulations), len(self._simulations)
        notice = self.say("PARTIAL: stopped with {done:,} of {points:,} points finished.", done=done, points=points)
        way_on = self.say("Run the same sweep again to go on from here.")
        return f"{notice} {way_on}" if self.record.can_resume else notice

    def answers(self) -> list[tuple[str, list[str]]]:
        sweep = self.record
        trends = [line for one in headline_figures(sweep) for line in self._answers.of_points(sweep.points, one)]
        return [("", [*self._best_settings(sweep), *trends])]

    def chapters(self) -> list[Chapter]:
        sweep = self.record
        return (
            [self._all_points(sweep), *([self._best_points(sweep)] if sweep.best else [])] if self._first.games else []
        )

    def failures(self) -> Iterator[FailureReport]:
        failing = list(super().failures())
        yield from failing[:REPLAYED_POINTS]
        if others := failing[REPLAYED_POINTS:]:
            yield self.say("Games also failed in {count:,} more.", count=len(others)), []

    def _all_points(self, sweep: SweepRecord) -> Chapter:
        figures, say = headline_figures(sweep), self.say
        sentences = [say("± marks a 95% interval."), *(f"{figure.label}: {figure.meaning}" for figure in figures)]
        if not sweep.targets:
            sentences.append(say("To have the best settings named, add a target: `--target fair --target choices=60`."))
        return Chapter("", sentences, [self._points_table(sweep, sweep.points, figures)], has_tables_first=True)

    def _best_settings(self, sweep: SweepRecord) -> Iterator[str]:
        for best in sweep.best[:1]:
            if any(target.standing(best.simulation.figures) is Standing.MISSED for target in sweep.targets):
                yield self.say("Nearest: {settings}.", settings=spell_settings(best.settings))
            else:
                yield self.say("Best: {settings}.", settings=spell_settings(best.settings))
            yield from (self._judgement(target, best.simulation) for target in sweep.targets)

    def _best_points(self, sweep: SweepRecord) -> Chapter:
        aimed_at, seed = [target.figure for target in sweep.targets], sweep.best[0].simulation.conditions.seed
        figures = [one for one in headline_figures(sweep) if one.name in aimed_at]
        title = self.say("The nearest points, played again on fresh seeds (seed {seed})", seed=seed)
        return Chapter(title, (), [self._points_table(sweep, sweep.best, figures)], has_tables_first=True)

    def _points_table(self, sweep: SweepRecord, points: Sequence[PointRecord], figures: Sequence[Figure]) -> TextTable:
        rows, best = [], [point.settings for point in sweep.best[:1]]
        for point in (point for point in points if point.simulation.games):
            games = [f"{point.simulation.games:,}"] * sweep.partial
            estimates = (spell_estimate(point.simulation.figures.get(figure.name)) for figure in figures)
            cells = (*map(spell_setting, point.settings.values()), *games, *estimates)
            rows.append(TableRow(cells, stands_out=point.settings in best))
        header = (*points[0].settings, *[self.say("games")] * sweep.partial, *(figure.label for figure in figures))
        return TextTable(header, rows, text_columns=())

    def _judgement(self, target: Target, played: SimulationRecord) -> str:
        if not (figure := played.figures.get(target.figure)):
            return self.say("`{target}`: there is no such figure with these settings.", target=target.text)
        scale, unit = (100, "%") if figure.is_share else (1, "")
        least, most = (f"{end * scale:,.6g}{unit}" for end in (target.least, target.most))
        is_open_below = target.least < 0 and (target.is_limit or figure.name in GAPS)
        if is_open_below and math.isfinite(target.most):
            band = self.say("at most {most}", most=most)
        else:
            band = self.say("at least {least}", least=least) if target.is_limit else self._range((least, most))
        return self.say(
            "`{target}` asks for {figure} of {band}: {standing}, at {interval}.",
            target=target.text,
            figure=figure.label,
            band=band,
            standing=self.phrases.say_in("target", target.standing(played.figures)),
            interval=self._range(spell_interval(figure)),
        )


def headline_figures(sweep: SweepRecord) -> list[Figure]:
    """An example of each figure that a sweep's table and charts show."""
    wanted = [*(target.figure for target in sweep.targets), "choices", "skill_gain"]
    for played in sweep.simulations:
        wanted += [one.name for one in (*sides(played)[:1], gap(played), *rotating_bots(played)[:1]) if one]
        rare = (played.figures[name] for name in ("ties", *SHOWN_ONLY_IF_SEEN))
        wanted += [one.name for one in rare if one.value and is_telling(played, one)]
    fullest_first = sorted(sweep.simulations, key=lambda played: -played.game.players)
    examples = {name: figure for played in fullest_first for name, figure in played.figures.items()}
    return [figure for name, figure in examples.items() if name in wanted]
