"""The tables that have a figure in each cell: who beats whom, and the splits of moves and measures."""

from collections.abc import Iterator, Sequence

from gamespec.lab.figures import Figure
from gamespec.lab.intervals import student_quantile
from gamespec.lab.output.numbers import spell_alike, spell_estimate, spell_signed
from gamespec.lab.output.relevance import subject_of
from gamespec.lab.output.tables import TableRow, TextTable
from gamespec.lab.quantities import Section
from gamespec.lab.records import SimulationRecord
from gamespec.lab.splits import EDGE, LOSERS, STAGE_NAMES, WINNERS, by_bot
from gamespec.presentation.phrases import Phrases

_NOTABLE = 0.05  # of the larger of the two figures


def cross_table(played: SimulationRecord, section: Section, phrases: Phrases) -> TextTable | None:
    say, bots = phrases.say, list(dict.fromkeys(played.bots))
    stages = [phrases.say_in("stage", "early"), phrases.say_in("stage", "middle"), phrases.say_in("stage", "late")]
    match section:
        case Section.DUELS:
            meaning = say("How often the bot of a row ends ahead of that of a column. Ending level counts as half.")
            columns, rows = [say("against {bot}", bot=bot) for bot in bots], list(_duels(played, bots, meaning))
        case Section.BY_RESULT:
            columns = [say("winners"), say("losers"), phrases.say_in("column", "difference")]
            columns += stages * ("win_rate" not in played.figures)
            rows = list(_results(played, len(columns), phrases))
        case Section.BY_BOT:
            columns, rows = bots, list(_split_rows(played, [*map(by_bot, bots)]))
        case _:
            columns, rows = stages, list(_split_rows(played, STAGE_NAMES))
    return TextTable((say(section), *columns), rows, section) if rows else None


def notable_edges(played: SimulationRecord) -> list[tuple[Figure, Figure]]:
    """The winners' and the losers' figures that differ by more than luck explains among so many, the clearest first."""
    figures, notable = played.figures, []
    all_winners = [figure for name, figure in figures.items() if name.startswith(f"{WINNERS}:")]
    for winners in all_winners:
        losers, edge = (figures[f"{part}:{subject_of(winners)}"] for part in (LOSERS, EDGE))
        if edge.value and edge.interval:
            widening = student_quantile(edge.games - 1, len(all_winners)) / student_quantile(edge.games - 1)
            reach = widening * (edge.value - edge.interval[0] if edge.value > 0 else edge.interval[1] - edge.value)
            size = abs(edge.value) / max(abs(winners.value or 0), abs(losers.value or 0))
            if abs(edge.value) > reach and size >= _NOTABLE:
                notable.append((abs(edge.value) / reach, winners, losers))
    return [(winners, losers) for _, winners, losers in sorted(notable, key=lambda found: -found[0])]


def _duels(played: SimulationRecord, bots: Sequence[str], meaning: str) -> Iterator[TableRow]:
    for bot in bots:
        duels = [played.figures.get(f"beats:{bot}:{rival}") for rival in bots]
        if any(duel and duel.games for duel in duels):
            beats_all = all(duel.interval and duel.interval[0] > 0.5 for duel in duels if duel)
            yield TableRow((bot, *(spell_estimate(duel) if duel else "" for duel in duels)), meaning, beats_all)


def _results(played: SimulationRecord, columns: int, phrases: Phrases) -> Iterator[TableRow]:
    figures, notable = played.figures, [winners.name for winners, _ in notable_edges(played)]
    meaning = phrases.say("For each player in a game. Early, middle and late are the difference in each third of it.")
    if "win_rate" in figures:
        meaning = phrases.say("For each player, in the games that were won and in those that were lost.")
    meaning += " " + phrases.say("What goes with winning need not cause it: `gamespec weigh` tests that.")
    for winners in (figure for name, figure in figures.items() if name.startswith(f"{WINNERS}:")):
        losers, edge = (figures[f"{part}:{subject_of(winners)}"] for part in (LOSERS, EDGE))
        stages = (spell_signed(figures.get(f"{EDGE}:{stage}:{subject_of(winners)}")) for stage in STAGE_NAMES)
        cells = (*spell_alike(winners, losers), spell_signed(edge, with_reach=True), *stages)
        if edge.games:
            yield TableRow((winners.label, *cells[:columns]), meaning, winners.name in notable)


def _split_rows(played: SimulationRecord, parts: Sequence[str]) -> Iterator[TableRow]:
    subjects = [subject_of(figure) for name, figure in played.figures.items() if name.startswith(f"{WINNERS}:")]
    for subject in subjects:
        figures = [played.figures.get(f"{part}:{subject}") for part in parts]
        if (first := figures[0]) and first.games:
            cells = (spell_estimate(one) if one and one.sample.squares else "0" for one in figures)
            yield TableRow((first.label, *cells), first.meaning)
