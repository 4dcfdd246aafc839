"""What a result says to people, as headings, sentences and tables of text. The terminal and the report draw it."""

import itertools
from collections.abc import Iterator, Sequence

from gamespec.lab.conditions import Conditions
from gamespec.lab.figures import Difference, Figure, Verdict
from gamespec.lab.output.answers import AnswerWriter
from gamespec.lab.output.cross_tables import grid_of
from gamespec.lab.output.numbers import MISSING, spell_change, spell_estimate, spell_interval, spell_value
from gamespec.lab.output.relevance import SHOWN_ONLY_IF_SEEN, gap, is_telling, rotating_bots, sides, telling_differences
from gamespec.lab.output.shell_commands import replaying_command
from gamespec.lab.output.tables import Chapter, TableRow, TextTable
from gamespec.lab.output.translation import translated
from gamespec.lab.quantities import Section
from gamespec.lab.records import (
    REPLAYED_POINTS,
    ComparisonRecord,
    PointRecord,
    SimulationRecord,
    StudyRecord,
    SweepRecord,
)
from gamespec.lab.sweep_points import spell_setting, spell_settings
from gamespec.lab.targets import Standing, Target
from gamespec.presentation.phrases import Phrases
from gamespec_compiler.graph.words import ORIGINAL

_GRIDS = (Section.DUELS, Section.BY_RESULT, Section.BY_BOT, Section.BY_STAGE)


class Summary:
    """In the language of the first game, unless another is named."""

    def __init__(self, record: StudyRecord, lang: str | None = None) -> None:
        self.lang = lang or record.simulations[0].game.lang
        self.phrases = Phrases(self.lang)
        self.say, self.say_count = self.phrases.say, self.phrases.say_count
        self.record = record if self.lang == ORIGINAL else translated(record, self.phrases)
        self._simulations = self.record.simulations
        self._first, self._how = self._simulations[0], self._simulations[0].conditions
        self._findings = AnswerWriter(self.phrases)

    def headline(self) -> str:
        match self.record:
            case SimulationRecord():
                return self._first.name
            case ComparisonRecord():
                others = ", ".join(other.name for other in self._simulations[1:])
                return self.say("{game} against {others}", game=self._first.name, others=others)
            case SweepRecord():
                options = f" {self.say('and')} ".join(self.record.points[0].settings)
                return self.say("{game} by {options}", game=self.record.game.title, options=options)

    def byline(self) -> str:
        first, how, all_games = self._first, self._how, [simulation.game for simulation in self._simulations]
        games, settings = self._games(first.games), first.game.settings
        if isinstance(self.record, ComparisonRecord):
            games = self.say("{games} of each on the same seeds", games=games)
        if isinstance(self.record, SweepRecord):
            points = self.say_count("{count:,} point", "{count:,} points", len(all_games))
            games = self.say("{points}, {games} at each", points=points, games=self._games(how.game_count))
            settings = {name: value for name, value in settings.items() if name not in self.record.points[0].settings}
        players = self.say_count("{count:,} player", "{count:,} players", first.game.players)
        parts = [
            games,
            players if len({game.players for game in all_games}) == 1 else "",
            spell_settings(settings) if all(settings.items() <= game.settings.items() for game in all_games) else "",
            *tell_conditions(how, first.game.players, self.phrases),
        ]
        return ", ".join(filter(None, parts)) + "."

    def partial_notice(self) -> str:
        say, played, asked = self.say, self._first.games, self._how.game_count
        if not self.record.partial:
            return ""
        if isinstance(self.record, SweepRecord):
            done, points = sum(not simulation.partial for simulation in self._simulations), len(self._simulations)
            notice = say("PARTIAL: stopped with {done:,} of {points:,} points finished.", done=done, points=points)
            way_on = say("Run the same sweep again to go on from here.")
            return f"{notice} {way_on}" if self.record.can_resume else notice
        if played == asked:
            return say("PARTIAL: stopped while measuring skill.")
        return say("PARTIAL: stopped after {played:,} of {asked:,} games.", played=played, asked=asked)

    def answers(self) -> list[tuple[str, list[str]]]:
        """What comes first: sentences, and where a comparison has several variants, the name that they are about."""
        found = self._findings
        if not self._first.games:
            return []
        match record := self.record:
            case SimulationRecord():
                return [("", list(found.of_simulation(record)))]
            case ComparisonRecord():
                variants = list(zip(record.simulations[1:], record.differences, strict=True))
                answers = [
                    (other.name if variants[1:] else "", list(found.of_variant(self._first, other, differences)))
                    for other, differences in variants
                ]
                return [*answers, ("", list(found.doubts(self._first)))]
            case SweepRecord():
                trends = [line for one in headline_figures(record) for line in found.of_points(record.points, one)]
                return [("", [*self._best_settings(record), *trends])]

    def caveats(self) -> Iterator[str]:
        if self._how.is_random:
            yield self.say("These figures describe random play. For good play, try `--seats quick`.")
        elif "random" in self._how.bots:
            yield self.say("A `random` bot takes part, so these figures partly describe random play.")
        if any(simulation.finished < simulation.games for simulation in self._simulations):
            yield self.say("Failed games are counted apart. The other figures describe only the games that finished.")
        if self._how.skill:
            yield self.say_count(
                "Skill is measured in {count:,} further game.",
                "Skill is measured in {count:,} further games.",
                self._how.skill_game_count,
            )
        if all(map(_is_always_tied, self._simulations)):
            yield self.say("Several players win every game. If they are partners, say so with a `teams` line.")
        if all(map(_never_has_leader, self._simulations)):
            yield self.say("The lead never changed hands. If scores are counted only at the end, it cannot.")

    def failures(self) -> Iterator[tuple[str, list[tuple[str, str | None]]]]:
        """For each simulation with failed games: a count, and examples with the commands that show them."""
        failing = [simulation for simulation in self._simulations if simulation.failures]
        most = REPLAYED_POINTS if isinstance(self.record, SweepRecord) else len(failing)
        limit = self._how.move_limit
        for simulation in failing[:most]:
            name = "" if simulation is self.record else f"{simulation.name}: "
            examples = [
                (one.told(self.phrases, limit), replaying_command(simulation.game, one)) for one in simulation.failures
            ]
            yield name + self._count_failures(simulation), examples
        if len(failing) > most:
            yield self.say("Games also failed in {count:,} more.", count=len(failing) - most), []

    def chapters(self) -> list[Chapter]:
        if not self._first.games:
            return []
        match record := self.record:
            case SimulationRecord():
                return list(self._figure_chapters(record))
            case ComparisonRecord():
                return [self._variant(*pair) for pair in zip(record.simulations[1:], record.differences, strict=True)]
            case SweepRecord():
                return [self._all_points(record), *([self._best_points(record)] if record.best else [])]

    def _games(self, count: int) -> str:
        return self.say_count("{count:,} game", "{count:,} games", count)

    def _count_failures(self, played: SimulationRecord) -> str:
        errors = self.say_count("{count:,} hit an error", "{count:,} hit an error", played.errors)
        too_long = self.say_count(
            "{count:,} reached the limit of {limit:,} moves",
            "{count:,} reached the limit of {limit:,} moves",
            played.too_long,
            limit=self._how.move_limit,
        )
        failed = self.phrases.listed([errors] * bool(played.errors) + [too_long] * bool(played.too_long))
        told = self.say(
            "Of {games}, {failed}.", games=self._games(played.games), failed=failed or self.say("none failed")
        )
        if (skill := played.figures.get("skill_share")) and (lost := played.skill_games - skill.games):
            told += " " + self.say("Of {all:,} that measure skill, {lost:,} failed.", all=played.skill_games, lost=lost)
        return told

    def _figure_chapters(self, simulation: SimulationRecord) -> Iterator[Chapter]:
        """The tables of a chapter line up, so each grid stands alone."""
        figures = [figure for figure in simulation.figures.values() if figure.games and is_telling(simulation, figure)]
        tables = filter(None, (self._figure_table(simulation, section, figures) for section in Section))
        for _, alike in itertools.groupby(tables, lambda table: table.section in _GRIDS and table.section):
            yield Chapter("", (), list(alike), [simulation], [(figure, [figure]) for figure in figures])

    def _figure_table(
        self, simulation: SimulationRecord, section: Section, figures: Sequence[Figure]
    ) -> TextTable | None:
        if section in _GRIDS:
            return grid_of(simulation, section, self.phrases)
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

    def _range(self, ends: Sequence[str]) -> str:
        return self.phrases.say_in("interval", "{low} to {high}", low=ends[0], high=ends[1]) if ends else MISSING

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
                is_compared = not (figure.name in ("seat_gap", "team_gap") or figure.section.is_split)
                if id(figure) not in paired and is_compared and is_telling(simulation, figure):
                    values = (spell_value(figure if simulation is own else None) for own in (first, other))
                    rows[figure.section].append(TableRow((figure.label, *values, "", only), figure.meaning))
        header = (say_in("column", "before"), say_in("column", "after"), say_in("column", "difference"), "")
        tables = [TextTable((say(part), *header), own, part, (0, 4)) for part, own in rows.items() if own]
        method = say("The ± ranges all hold together with 95% confidence. Shares differ in percentage points.")
        title = say("From {game} to {variant}", game=first.name, variant=other.name)
        figures = [(one.figure, [one.first, one.other]) for one in shown]
        return Chapter(title, [*self._verdicts(shown), method], tables, [first, other], figures)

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
        return self._findings.names([one.figure for one in differences if one.verdict is verdict])

    def _all_points(self, sweep: SweepRecord) -> Chapter:
        figures, say = headline_figures(sweep), self.say
        sentences = [say("± marks a 95% interval."), *(f"{figure.label}: {figure.meaning}" for figure in figures)]
        if not sweep.targets:
            sentences.append(say("To have the best settings named, add a target: `--target fair --target choices=60`."))
        return Chapter("", sentences, [self._points_table(sweep, sweep.points, figures)])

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
        return Chapter(title, (), [self._points_table(sweep, sweep.best, figures)])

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
        if (
            target.least < 0
            and (target.is_limit or figure.name in ("seat_gap", "team_gap"))
            and target.most < float("inf")
        ):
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


def tell_conditions(how: Conditions, players: int, phrases: Phrases) -> Iterator[str]:
    """For a byline: who played, and with what luck."""
    bots, versus = how.names(players), phrases.say_in("between two bots", " v ")
    yield phrases.say("all {bot}", bot=bots[0]) if len(set(bots)) == 1 else versus.join(bots)
    yield from [phrases.say("seats rotated")] * how.rotate
    yield phrases.say("seed {seed}", seed=how.seed)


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


def _never_has_leader(simulation: SimulationRecord) -> bool:
    figures = simulation.figures
    return all(
        is_telling(simulation, figures.get(name)) and figures[name].value == 0 for name in ("lead_changes", "comebacks")
    )


def _is_always_tied(simulation: SimulationRecord) -> bool:
    return simulation.figures["ties"].value == 1 and not simulation.game.graph.teams and simulation.game.players > 2
