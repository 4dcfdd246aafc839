"""What a result says, as headings, sentences and tables of text. The terminal and the report each draw them."""

import itertools
from collections.abc import Iterator, Sequence

from attrs import frozen

from gamespec.lab.figures import Difference, Figure, Verdict
from gamespec.lab.grids import spell_setting, spell_settings
from gamespec.lab.output.commands import replaying_command
from gamespec.lab.output.numbers import (
    spell_certainty,
    spell_difference,
    spell_estimate,
    spell_interval,
    spell_spread,
    spell_value,
)
from gamespec.lab.quantities import Section
from gamespec.lab.results import Comparison, Outcome, Point, Simulation, Sweep, simulations_of
from gamespec.lab.studies import REPLAYED_POINTS, SKILL_GAMES
from gamespec.lab.targets import Standing, Target

_SHOWN_ONLY_IF_SEEN = ("no_winner", "errors", "too_long")
_SORTS = {Section.MOVES: "move ", Section.STATES: "state ", Section.ENDINGS: "ending "}
_MOST_NAMED = 8  # in a summary


@frozen
class Line:
    cells: tuple[str, ...]
    meaning: str = ""  # said once under a run of lines that share it
    stands_out: bool = False


@frozen
class Table:
    header: tuple[str, ...]  # the first is the table's title
    lines: tuple[Line, ...]
    section: Section | None = None
    text_columns: tuple[int, ...] = (0,)  # the others hold numbers

    def runs(self) -> Iterator[tuple[str, list[Line]]]:
        return ((meaning, list(lines)) for meaning, lines in itertools.groupby(self.lines, lambda line: line.meaning))


@frozen
class Sheet:
    title: str
    sentences: tuple[str, ...]
    tables: tuple[Table, ...]


@frozen
class Trouble:
    """The failed games of one simulation."""

    summary: str
    examples: tuple[tuple[str, str | None], ...]  # what went wrong, and the command that shows it


def headline(outcome: Outcome) -> str:
    first = simulations_of(outcome)[0]
    match outcome:
        case Simulation():
            return first.name
        case Comparison():
            return f"{first.name} against {', '.join(other.name for other in outcome.simulations[1:])}"
        case Sweep():
            return f"{outcome.game.title} by {' and '.join(outcome.points[0].settings)}"


def byline(outcome: Outcome) -> str:
    simulations = simulations_of(outcome)
    first, how = simulations[0], simulations[0].conditions
    games, settings = _counted(first.games, "game"), first.game.settings
    if isinstance(outcome, Comparison):
        games += " of each on the same seeds"
    if isinstance(outcome, Sweep):
        games = f"{_counted(len(simulations), 'point')}, {_counted(how.games, 'game')} at each"
        settings = {name: value for name, value in settings.items() if name not in outcome.points[0].settings}
    is_one_table = len({simulation.game.players for simulation in simulations}) == 1
    parts = [
        games,
        _counted(first.game.players, "player") if is_one_table else "",
        spell_settings(settings)
        if all(settings.items() <= other.game.settings.items() for other in simulations)
        else "",
        f"all {first.bots[0]}" if len(set(first.bots)) == 1 else " v ".join(first.bots),
        "seats rotated" if how.rotate else "",
        f"seed {how.seed}",
    ]
    return ", ".join(filter(None, parts)) + "."


def partial_notice(outcome: Outcome) -> str:
    if not outcome.partial:
        return ""
    simulations = simulations_of(outcome)
    if isinstance(outcome, Sweep):
        done = sum(not simulation.partial for simulation in simulations)
        way_on = " Run the same sweep again to go on from here." if outcome.can_resume else ""
        return f"PARTIAL: stopped with {done:,} of {len(simulations):,} points finished.{way_on}"
    first = simulations[0]
    if first.games == first.conditions.games:
        return "PARTIAL: stopped while measuring skill."
    return f"PARTIAL: stopped after {first.games:,} of {first.conditions.games:,} games."


def list_caveats(outcome: Outcome) -> list[str]:
    simulations, caveats = simulations_of(outcome), []
    how = simulations[0].conditions
    if how.is_random:
        caveats.append("These figures describe random play. For good play, try `--seats search`.")
    elif "random" in how.bots:
        caveats.append("A `random` bot takes part, so these figures partly describe random play.")
    if any(simulation.finished < simulation.games for simulation in simulations):
        caveats.append("Failed games are counted apart. The other figures describe only the games that finished.")
    if how.skill:
        caveats.append(f"Skill is measured in {_counted(min(how.games, SKILL_GAMES), 'further game')}.")
    if all(_never_has_leader(simulation) for simulation in simulations):
        caveats.append("The lead never changed hands. If scores are counted only at the end, it cannot.")
    return caveats


def list_troubles(outcome: Outcome) -> list[Trouble]:
    failing = [simulation for simulation in simulations_of(outcome) if simulation.failures]
    troubles, most = [], REPLAYED_POINTS if isinstance(outcome, Sweep) else len(failing)
    for simulation in failing[:most]:
        limit = f"reached the limit of {simulation.conditions.move_limit:,} moves"
        counts = ((simulation.errors, "hit an error"), (simulation.too_long, limit))
        told = " and ".join(f"{count:,} {what}" for count, what in counts if count)
        summary = f"Of {_counted(simulation.games, 'game')}, {told or 'none failed'}."
        if (skill := simulation.figures.get("skill_share")) and (lost := simulation.skill_games - skill.games):
            summary += f" Of {simulation.skill_games:,} that measure skill, {lost:,} failed."
        examples = tuple((one.message, replaying_command(simulation.game, one)) for one in simulation.failures)
        troubles.append(Trouble(summary if outcome is simulation else f"{simulation.name}: {summary}", examples))
    if len(failing) > most:
        troubles.append(Trouble(f"Games also failed in {len(failing) - most:,} more.", ()))
    return troubles


def list_sheets(outcome: Outcome) -> list[Sheet]:
    if not simulations_of(outcome)[0].games:
        return []
    match outcome:
        case Simulation():
            return [Sheet("", (), tuple(_figure_tables(outcome)))]
        case Comparison():
            first, *others = outcome.simulations
            return [_variant_sheet(first, *pair) for pair in zip(others, outcome.differences, strict=True)]
        case Sweep():
            return [_points_sheet(outcome), *([_best_sheet(outcome)] if outcome.best else [])]


def headline_figures(sweep: Sweep) -> list[Figure]:
    """An example of each figure that a sweep's table and charts show."""
    wanted = [*(target.figure for target in sweep.targets), "win_share:P1", "seat_gap", "choices", "skill_gain"]
    fullest_first = sorted(sweep.simulations, key=lambda played: -played.game.players)
    examples = {name: figure for played in fullest_first for name, figure in played.figures.items()}
    wanted += [name for name in examples if name.startswith("bot_share:")][:1]
    for name in ("ties", *_SHOWN_ONLY_IF_SEEN):
        wanted += [name] * any(played.figures[name].value for played in sweep.simulations)
    return [figure for name, figure in examples.items() if name in wanted]


def _figure_tables(simulation: Simulation) -> Iterator[Table]:
    figures = [figure for figure in simulation.figures.values() if figure.games and _is_telling(simulation, figure)]
    for section in Section:
        if own := [figure for figure in figures if figure.section is section]:
            header = (section.value, "", "95% interval", "9 in 10 games" * any(figure.spread for figure in own))
            lines = (Line((f.label, spell_value(f), spell_certainty(f), spell_spread(f)), f.meaning) for f in own)
            yield Table(header, tuple(lines), section)


def _variant_sheet(first: Simulation, other: Simulation, differences: dict[str, Difference]) -> Sheet:
    shown = [one for one in differences.values() if _is_telling(first, one.first) or _is_telling(other, one.other)]
    lines: dict[Section, list[Line]] = {section: [] for section in Section}
    for one in shown:
        cells = (one.figure.label, spell_value(one.first), spell_value(one.other), spell_difference(one))
        lines[one.figure.section].append(Line((*cells, one.verdict.value), one.figure.meaning, one.verdict.is_clear))
    paired = {id(figure) for one in differences.values() for figure in (one.first, one.other)}
    for simulation, side in ((first, "before"), (other, "after")):
        for figure in simulation.figures.values():
            if id(figure) not in paired and figure.name != "seat_gap" and _is_telling(simulation, figure):
                values = (spell_value(figure if simulation is own else None) for own in (first, other))
                lines[figure.section].append(Line((figure.label, *values, "", f"only {side}"), figure.meaning))
    tables = [
        Table((section.value, "before", "after", "difference", ""), tuple(own), section, (0, 4))
        for section, own in lines.items()
        if own
    ]
    method = "The ± ranges all hold together with 95% confidence. Shares differ in percentage points."
    return Sheet(f"From {first.name} to {other.name}", (*_findings(shown), method), tuple(tables))


def _findings(differences: Sequence[Difference]) -> Iterator[str]:
    clear = [one for one in differences if one.verdict.is_clear]
    if all(one.verdict is Verdict.IDENTICAL for one in differences):
        yield "Every difference is exactly zero, in every game."
    elif not clear:
        yield "There is no clear difference in any figure. More games would show a smaller one."
    else:
        yield f"{len(clear)} of {len(differences)} figures clearly {'differs' if len(clear) == 1 else 'differ'}."
    for verdict in (Verdict.HIGHER, Verdict.LOWER):
        figures = [one.figure for one in clear if one.verdict is verdict]
        names = [f"{_SORTS.get(figure.section, '')}{figure.label}" for figure in figures[:_MOST_NAMED]]
        if names:
            rest = f"; and {len(figures) - len(names)} more" if len(figures) > len(names) else ""
            yield f"{verdict.value.capitalize()}: {'; '.join(names)}{rest}."


def _points_sheet(sweep: Sweep) -> Sheet:
    best = [point.settings for point in sweep.best[:1]]
    played = [point for point in sweep.points if point.simulation.games]
    figures = headline_figures(sweep)
    lines = [Line(_point_cells(point, figures, sweep.partial), stands_out=point.settings in best) for point in played]
    header = (*sweep.points[0].settings, *["games"] * sweep.partial, *(figure.label for figure in figures))
    sentences = ["± marks a 95% interval.", *(f"{figure.label}: {figure.meaning}" for figure in figures)]
    if not sweep.targets:
        sentences.append("To have the best settings named, add a target: `--target fair --target choices=60`.")
    return Sheet("", tuple(sentences), (Table(header, tuple(lines), text_columns=()),))


def _best_sheet(sweep: Sweep) -> Sheet:
    aimed_at = [target.figure for target in sweep.targets]
    figures, best = [figure for figure in headline_figures(sweep) if figure.name in aimed_at], sweep.best[0]
    lines = [Line(_point_cells(point, figures), stands_out=point is best) for point in sweep.best]
    table = Table((*best.settings, *(figure.label for figure in figures)), tuple(lines), text_columns=())
    standings = [target.standing(best.simulation.figures) for target in sweep.targets]
    lead = "Nearest" if Standing.MISSED in standings else "Best"
    sentences = [
        f"{lead}: {spell_settings(best.settings)}.",
        *(_judgement(target, best) for target in sweep.targets),
    ]
    return Sheet(
        f"The nearest points, played again on fresh seeds (seed {best.simulation.conditions.seed})",
        tuple(sentences),
        (table,),
    )


def _judgement(target: Target, point: Point) -> str:
    if not (figure := point.simulation.figures.get(target.figure)):
        return f"`{target.text}`: there is no such figure with these settings."
    scale, unit = (100, "%") if figure.is_share else (1, "")
    least, most = (f"{end * scale:,.6g}{unit}" for end in (target.least, target.most))
    is_open_below = target.least < 0 and (target.is_limit or figure.name == "seat_gap") and target.most < float("inf")
    band = f"at most {most}" if is_open_below else f"at least {least}" if target.is_limit else f"{least} to {most}"
    standing = target.standing(point.simulation.figures)
    return f"`{target.text}` asks for {figure.label} of {band}: {standing}, at {spell_interval(figure)}."


def _point_cells(point: Point, figures: Sequence[Figure], with_games: bool = False) -> tuple[str, ...]:
    played = point.simulation
    estimates = (spell_estimate(played.figures.get(figure.name)) for figure in figures)
    return (*map(spell_setting, point.settings.values()), *[f"{played.games:,}"] * with_games, *estimates)


def _is_telling(simulation: Simulation, figure: Figure | None) -> bool:
    """Tables leave out what would only say that nothing happened. JSON and CSV have every figure."""
    if not figure or (figure.name.startswith("score:") and not simulation.game.graph.score):
        return False
    return bool(figure.value) or figure.name not in _SHOWN_ONLY_IF_SEEN


def _never_has_leader(simulation: Simulation) -> bool:
    figures = simulation.figures
    return all(name in figures and figures[name].value == 0 for name in ("lead_changes", "comebacks"))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
