"""Each move, and each measure that is `per Player`, split by winner and loser, by bot, and by stage of the game."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from attrs import frozen

from gamespec.lab.game_readings import BySeat, GameReadings
from gamespec.lab.quantities import Quantity, Section
from gamespec.playouts.readings import total
from gamespec.presentation.phrases import Say
from gamespec_compiler.analysis.aims import has_no_rivals
from gamespec_compiler.graph.rules import Measure
from gamespec_compiler.graph.types import FLAG

# A split figure is named by one of these, a colon, and the name of what is split: `winners:move:cut`.
WINNERS, LOSERS, EDGE = "winners", "losers", "edge"
STAGE_NAMES = ("early", "middle", "late")


def by_bot(bot: str) -> str:
    return f"bot:{bot}"


@frozen
class _Subject:
    name: str
    label: str
    at_end: BySeat
    by_stage: Sequence[BySeat] = ()
    is_share: bool = False
    is_signed: bool = False


def list_splits(game: GameReadings, entrants: Mapping[str, list[int]], rotate: bool, say: Say) -> list[Quantity]:
    """`entrants` has the places in the plan of each bot."""
    subjects = [*_moves(game), *(one for measure in game.graph.measures for one in _measure(game, measure))]
    shared = [*_shared_measures(game)] if has_no_rivals(game.graph) else []
    return [
        *(quantity for subject in (*subjects, *shared) for quantity in _by_result(game, subject, say)),
        *(
            quantity
            for subject in subjects
            if len(entrants) > 1
            for quantity in _by_bot(game, subject, entrants, rotate, say)
        ),
        *(quantity for subject in subjects for quantity in _by_stage(game, subject, say)),
    ]


def _moments(game: GameReadings, what: str | Measure) -> list[BySeat]:
    start = game.layout.in_moment(what)
    return [game.cells(stage[start : start + len(game.seats)]) for stage in game.layout.stages]


def _moves(game: GameReadings) -> Iterator[_Subject]:
    for verb in game.layout.verbs:
        so_far = _moments(game, verb)
        later = [[now[seat] - then[seat] for seat in game.seats] for then, now in itertools.pairwise(so_far)]
        yield _Subject(f"move:{verb}", verb, so_far[-1], [so_far[0], *later])


def _measure(game: GameReadings, measure: Measure) -> Iterator[_Subject]:
    if game.graph.player not in measure.per:
        return
    place, by_rest = measure.per.index(game.graph.player), dict[tuple[str, ...], list[int]]()
    for index, cell in zip(measure.indexes(), game.layout.cells_of(measure), strict=True):
        words = [per.word(value) for per, value in zip(measure.per, index, strict=True)]
        by_rest.setdefault((*words[:place], *words[place + 1 :]), []).append(cell)
    stages, is_share = _moments(game, measure) if measure in game.layout.followed else (), measure.value.type == FLAG
    for rest, cells in by_rest.items():
        label = f"{measure.name}[{', '.join(rest)}]" if rest else measure.name
        yield _Subject(f"measure:{label}", label, [*map(game.cell, cells)], stages, is_share, not is_share)


def _shared_measures(game: GameReadings) -> Iterator[_Subject]:
    """Those that are nobody's own. They can still tell the games that all won from those that all lost."""
    for measure in game.graph.measures:
        if game.graph.player not in measure.per and measure.winners is None:
            is_share = measure.value.type == FLAG
            for index, cell in zip(measure.indexes(), game.cells(game.layout.cells_of(measure)), strict=True):
                label = measure.label(index)
                yield _Subject(f"measure:{label}", label, [cell] * len(game.seats), (), is_share, not is_share)


def _split(section: Section, subject: _Subject, part: str, meaning: str) -> "partial[Quantity]":
    name = f"{part}:{subject.name}"
    return partial(
        Quantity, section, name, subject.label, meaning, is_share=subject.is_share, is_signed=subject.is_signed
    )


def _by_result(game: GameReadings, subject: _Subject, say: Say) -> Iterator[Quantity]:
    split, is_together = partial(_split, Section.BY_RESULT, subject), has_no_rivals(game.graph)
    winners, losers = (game.mean_among(flags, subject.at_end) for flags in (game.won, game.lost))
    if is_together:  # `figures` takes the edge, which lies between different games
        meaning = say("For each player, in the games that were won.")
        yield split(WINNERS, meaning)(winners, game.whole, among=game.won[0])
        meaning = say("For each player, in the games that were lost.")
        yield split(LOSERS, meaning)(losers, game.whole, among=game.lost[0])
        return
    decided = {"whole": game.whole, "among": game.is_decided}
    yield split(WINNERS, say("For each winner, in the games that have both winners and losers."))(winners, **decided)
    yield split(LOSERS, say("For each loser, in the games that have both winners and losers."))(losers, **decided)
    yield split(EDGE, edge_meaning(say))(winners - losers, is_signed=True, **decided)
    meaning = say("The winners' figure less the losers', in that third of a game's moves.")
    for stage, by_seat in zip(STAGE_NAMES, subject.by_stage, strict=False):
        edge = game.mean_among(game.won, by_seat) - game.mean_among(game.lost, by_seat)
        yield split(f"{EDGE}:{stage}", meaning)(edge, is_signed=True, **decided)


def edge_meaning(say: Say) -> str:
    return say("The winners' figure less the losers'.")


def _by_bot(
    game: GameReadings, subject: _Subject, entrants: Mapping[str, list[int]], rotate: bool, say: Say
) -> Iterator[Quantity]:
    for bot, own in entrants.items():
        split = _split(Section.BY_BOT, subject, by_bot(bot), say("For each bot of that name, in a game."))
        yield split(game.of_entrants(own, subject.at_end, rotate), len(own))


def _by_stage(game: GameReadings, subject: _Subject, say: Say) -> Iterator[Quantity]:
    meaning = say("For each player: moves within that third of a game's moves, and measures at its end.")
    for stage, by_seat in zip(STAGE_NAMES, subject.by_stage, strict=False):
        yield _split(Section.BY_STAGE, subject, stage, meaning)(total(by_seat), len(game.seats))
