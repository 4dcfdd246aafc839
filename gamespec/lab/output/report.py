"""The HTML report: one file that needs no network and no script. `templates/report.html` lays it out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from attrs import evolve

from gamespec.diagrams.heat import Heat
from gamespec.diagrams.inline import inline_svg
from gamespec.diff.comparing import compare_rules
from gamespec.diff.report import tell_difference
from gamespec.errors import Error
from gamespec.game import Game, from_bundle
from gamespec.lab.figures import Figure
from gamespec.lab.output.charts import share_chart, spread_chart, sweep_chart
from gamespec.lab.output.shell_commands import reproducing_command
from gamespec.lab.output.study_page import study_page
from gamespec.lab.output.summaries import summary_of
from gamespec.lab.output.summaries.sweep import headline_figures
from gamespec.lab.output.tables import Chapter
from gamespec.lab.quantities import Section
from gamespec.lab.records import SimulationRecord, StudyRecord, SweepRecord
from gamespec.presentation.phrases import Phrases, capitalised

_MOST_SPREAD_CHARTS = 6  # in one section, and curves in one of those


def report_page(record: StudyRecord) -> str:
    summary = summary_of(record)
    record, phrases, chapters = summary.record, summary.phrases, summary.chapters()
    changes = _changes_from_base(record.game) if isinstance(record, SimulationRecord) else []
    drawn, curves = record.simulations, []
    if isinstance(record, SweepRecord):
        drawn = ((record.best or record.points)[0].simulation,)
        changes = _changes_from_base(drawn[0].game if record.best else record.game) if chapters else []
        curves = [sweep_chart(record, figure, phrases) for figure in headline_figures(record)] if chapters else []
    return study_page(
        "report.html",
        summary,
        reproducing_command(record),
        chapters=chapters[::-1] if curves else chapters,  # a sweep's answer comes before its points
        curves=curves,
        charts=partial(_charts, phrases=phrases),
        rule_changes=_rule_changes,
        changes_from_base=changes,
        heat=[(simulation.name, *_heat_diagram(simulation)) for simulation in drawn if simulation.finished],
    )


def _charts(chapter: Chapter, section: Section, phrases: Phrases) -> Iterator[str]:
    rows = [row for row in chapter.figures if row[0].section is section]
    names, graph = [simulation.name for simulation in chapter.simulations], chapter.simulations[0].game.graph
    is_one_table = len({simulation.game.players for simulation in chapter.simulations}) == 1
    even = phrases.say("even split")
    by_seat = (even, 1 / graph.players) if is_one_table and graph.players > 1 and not graph.teams else None
    by_team = (even, 1 / len(graph.teams.names)) if is_one_table and graph.teams and graph.teams.names else None
    for prefix, title, guide in (
        ("team_share:", phrases.say("Win share by team"), by_team),
        ("side_share:", phrases.say("On the winning side, by seat"), None),
        ("bot_side_share:", phrases.say("On the winning side, by bot"), None),
        ("win_share:", phrases.say("Win share by seat"), by_seat),
        ("bot_share:", phrases.say("Win share by bot"), by_seat),
        ("skill_share", phrases.say("Win share of the searcher"), by_seat),
        ("ending:", phrases.say("Endings"), None),
    ):
        own = [row for row in rows if row[0].name.startswith(prefix)]
        if len(own) > (prefix == "ending:"):  # a lone ending is always all of them
            series = [(name, [figures[at] for _, figures in own]) for at, name in enumerate(names)]
            yield share_chart(title, [figure.label for figure, _ in own], series, guide)
    varied = [row for row in rows if any(figure and len(figure.histogram) > 1 for figure in row[1])]
    scores = [(figure.label, figure) for figure, _ in varied if figure.name.startswith("score:")]
    if len(names) == 1 and scores:
        yield spread_chart(phrases.say("Scores"), scores, phrases)
    charted = [row for row in varied if row[0].name in ("choices", "margin") or section is Section.MEASURES]
    groups = defaultdict[str, list[tuple[str, Figure]]](list)
    for figure, figures in charted:
        if len(names) == 1:  # the figures of a measure that is `per` something share a chart
            groups[figure.label.partition("[")[0] or figure.label].append((figure.label, figure))
        else:
            groups[figure.label] = [
                (name, own) for name, own in zip(names, figures, strict=True) if own and own.histogram
            ]
    for title, spreads in [*groups.items()][:_MOST_SPREAD_CHARTS]:
        yield spread_chart(capitalised(title), spreads[:_MOST_SPREAD_CHARTS], phrases)


def _rule_changes(old: Game, new: Game) -> list[str]:
    return tell_difference(compare_rules(old, new))


def _changes_from_base(game: Game) -> list[str]:
    """From the game that it extends, or else from its own file, if options were set."""
    bundle = game.bundle
    named = (source for (referrer, _), source in bundle.links.items() if referrer == bundle.main.name)
    base = next((source for source in named if source.name.lower().endswith(".game")), None)
    if base or game.settings:
        with suppress(Error):  # the base may not be for this many players
            original = from_bundle(evolve(bundle, main=base or bundle.main), game.players)
            if base or original.options != game.options:
                return _rule_changes(original, game)
    return []


def _heat_diagram(simulation: SimulationRecord) -> tuple[str, str]:
    """Its SVG, or else why there is none. A game too large to draw still gets its figures."""
    random_players = simulation.game.players * simulation.conditions.is_random
    try:
        return inline_svg(simulation.game, Heat(simulation.tally, simulation.finished, random_players), themed=True), ""
    except Error as problem:
        return "", str(problem)
