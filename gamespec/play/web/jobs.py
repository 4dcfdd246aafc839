"""What `workers` are given to do. A job takes and gives plain data, and imports what only it needs."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from gamespec.bots import NoNativeCode
from gamespec.game import Game
from gamespec.match import Match
from gamespec.play.drafts import Steps
from gamespec.play.host import Host
from gamespec.play.seating import Seating
from gamespec.play.web import limits
from gamespec.presentation.phrases import Phrases
from gamespec.saves import dump_match, parse_match

_GAMES = (20, 200, 2_000, 10_000)  # for the figures, one after the other
_SECONDS_TO_GO_ON = 0.2


class Snapshot(NamedTuple):
    """A match in a form that is quick to send. A worker that has met it before plays only the new turns."""

    opening: str
    turns: list[tuple[int, tuple[int, ...]]]
    seating: Seating

    @staticmethod
    def of(host: Host) -> "Snapshot":
        match = host.match
        opening = _opening(match.game, match.seed, match.opening_picks)
        return Snapshot(opening, _choices(match), host.seating)

    def host(self) -> Host:
        latest = _latest_match(self.opening)
        if self.turns[: len(latest[0].turns)] != _choices(latest[0]):
            latest[0] = latest[0].rewound(0)
        for choice, picks in self.turns[len(latest[0].turns) :]:
            latest[0].play_index(choice, picks)
        return Host(latest[0], self.seating)


def _choices(match: Match) -> list[tuple[int, tuple[int, ...]]]:
    return [(turn.choice, turn.picks) for turn in match.turns]


@lru_cache(maxsize=limits.TABLES)
def _opening(game: Game, seed: int, picks: tuple[int, ...]) -> str:
    return dump_match(Match(game, seed, picks))


@lru_cache(maxsize=32)
def _latest_match(opening: str) -> list[Match]:
    return [parse_match(opening, "The match").match]


def teach_bots(game: Game) -> bool:
    """Puts their lesson and their code in the cache. False if there is no native code, so that they play at random."""
    try:
        from gamespec.bots.quick.lessons import lesson_for

        lesson_for(game)
    except (NoNativeCode, ImportError):
        return False
    return True


def bot_move(snapshot: Snapshot, seat: int) -> Steps:
    host = snapshot.host()
    with suppress(NoNativeCode):
        return host.ask_bot(seat, at_once=True)
    return host.ask_bot(seat)  # now at random


def hints(snapshot: Snapshot, seat: int, lang: str) -> list[tuple[str, float]]:
    host = snapshot.host()
    return [(host.wording_in(lang).readable(str(move)), worth) for move, worth in host.hints(seat, lang)]


def replay(saved: str, lang: str) -> str:
    from gamespec.diagrams.replay_page import replay_page

    match = parse_match(saved, "The match").match
    return replay_page(parse_match(saved, "The match", lang).match if lang in match.game.graph.languages else match)


def rules(game: Game, lang: str) -> str:
    from gamespec.printing.web_page import rules_fragment

    return rules_fragment(
        Game(game.bundle, game.compilation, game.settings, lang if lang in game.graph.languages else None)
    )


class Diagram(NamedTuple):
    svg: str
    boxes: dict[int, str]  # the key of the box for each state in which play can rest
    problem: str = ""


def diagram(game: Game) -> Diagram:
    from attrs import evolve

    from gamespec.diagrams.lighting import Lighting
    from gamespec.diagrams.pictures import to_svg
    from gamespec.diagrams.tracing import trace

    flow = trace(game)
    lighting, states = Lighting(flow, game.graph), enumerate(game.graph.states)
    boxes = {at: lighting.resting([state.site], {"state": state.name}) for at, state in states if state.decision}
    return Diagram(to_svg(evolve(flow, title="", doc="")), boxes)


class Figures(NamedTuple):
    games: int
    rows: list[tuple[str, str, str, str, bool]]  # a label, before, after, the difference, and whether that is clear


def figures(before: Game, after: Game, lang: str) -> Figures:
    """The lab's main figures for both, from as many random games as fit in a moment."""
    from gamespec.lab.api import compare
    from gamespec.lab.output.numbers import spell_change
    from gamespec.lab.output.relevance import is_telling
    from gamespec.lab.output.translation import translated
    from gamespec.lab.quantities import Section
    from gamespec.lab.records import ComparisonRecord

    try:
        compare(before, after, games=1, workers=1, engine=(engine := "native"))  # which compiles
    except NoNativeCode:
        engine = "interpreter"
    for games in _GAMES:
        start = time.process_time()
        played = compare(before, after, games=games, workers=1, engine=engine)
        if time.process_time() - start > _SECONDS_TO_GO_ON:
            break
    comparison = translated(played, Phrases(lang))
    assert isinstance(comparison, ComparisonRecord)
    main, long_lists = (Section.WINNERS, Section.LENGTH, Section.MEASURES), (Section.MOVES, Section.STATES)
    rows = [
        (one.figure.label, *spell_change(one), one.verdict.is_clear)
        for one in comparison.differences[0].values()
        if any(map(is_telling, comparison.simulations, (one.first, one.other)))
        and one.figure.section not in long_lists
        and (one.verdict.is_clear or one.figure.section in (*main, Section.FAILURES))
    ]
    return Figures(comparison.simulations[0].games, rows)
