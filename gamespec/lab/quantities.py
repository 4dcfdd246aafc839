"""What the lab measures: each quantity's name, its meaning, and how to read it off a batch of games."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import StrEnum
from functools import partial

from attrs import frozen

from gamespec.lab.endings import list_endings
from gamespec.lab.readings import Readings, whole_win
from gamespec.lab.samples import Column
from gamespec.playouts.batch import Result
from gamespec_compiler.graph.rules import MoveRule, RuleGraph
from gamespec_compiler.graph.types import FLAG
from gamespec_compiler.sources import Span

SKILLED_BOT = "search:200"


class Section(StrEnum):
    WINNERS = "Who wins"
    SKILL = "Skill"
    LENGTH = "Length"
    SCORES = "Scores and tension"
    ENDINGS = "How games end"
    MEASURES = "Your measures"
    MOVES = "Moves per game"
    STATES = "States per game"
    FAILURES = "Failed games"


@frozen
class Quantity:
    name: str
    label: str
    section: Section
    meaning: str
    read: Callable[[Readings], Column]
    whole: int = 1  # the reading that stands for 1
    is_share: bool = False  # shown in percent
    is_signed: bool = False  # can be below 0
    has_spread: bool = False
    origin: Hashable = None  # its place in the spec, by which it is known again after a rename

    @property
    def is_zero_if_absent(self) -> bool:
        """A variant without this move, state or ending never uses it."""
        return self.section in (Section.ENDINGS, Section.MOVES, Section.STATES)


def list_quantities(graph: RuleGraph, bots: Sequence[str], rotate: bool) -> list[Quantity]:
    return [
        *_winners(graph, bots, rotate),
        *_length(),
        *(_bot_payoffs(bots) if rotate and graph.payoff else ()),
        *_scores(graph),
        *_endings(graph),
        *_measures(graph),
        *_uses(graph),
        *_failures(),
    ]


def list_skill_quantities(graph: RuleGraph) -> list[Quantity]:
    """For games in which the first bot is `SKILLED_BOT`, the others are `random`, and the seats rotate."""
    skill = partial(Quantity, section=Section.SKILL, whole=whole_win(graph.players), is_share=True)
    wins = f"How often one `{SKILLED_BOT}` bot wins among `random` bots, taking each seat in turn."
    gain = "How much more it wins than `random` does in its place."
    gain += " It plays for its payoff, not to win." if graph.payoff else " Near 0, luck decides the game."
    earned = "How much more payoff it earns in a game than `random` does in its place."
    payoff = Quantity(
        "skill_payoff", "payoff from skill", Section.SKILL, earned, Readings.skill_payoff, graph.players, is_signed=True
    )
    return [
        skill("skill_share", "searcher wins", meaning=wins, read=lambda games: games.share_of_entrants([0])),
        skill("skill_gain", "gain from skill", meaning=gain, read=Readings.skill_gain, is_signed=True),
        *([payoff] if graph.payoff else []),
    ]


def _winners(graph: RuleGraph, bots: Sequence[str], rotate: bool) -> Iterator[Quantity]:
    share, whole = partial(Quantity, section=Section.WINNERS, is_share=True), whole_win(graph.players)
    is_mixed = len(set(bots)) > 1
    meaning = "How often each seat wins. A shared win is split evenly."
    for seat, player in enumerate(graph.player.words):
        label = f"{player} ({bots[seat]}) wins" if is_mixed and not rotate else f"{player} wins"
        read = partial(Readings.share, seat=seat)
        yield share(f"win_share:{player}", label, meaning=meaning, read=read, whole=whole)
    meaning = "How often each bot wins, taking each seat in turn."
    for bot, entrants in _by_name(bots).items() if rotate else ():
        label = f"each {bot} wins" if len(entrants) > 1 else f"{bot} wins"
        read = partial(Readings.share_of_entrants, entrants=entrants)
        yield share(f"bot_share:{bot}", label, meaning=meaning, read=read, whole=whole * len(entrants))
    meaning = "How often several players share the win."
    yield share("ties", "ties", meaning=meaning, read=lambda games: games.winner_count > 1)
    meaning = "How often a game ends without a winner."
    yield share("no_winner", "nobody wins", meaning=meaning, read=lambda games: games.winner_count == 0)


def _bot_payoffs(bots: Sequence[str]) -> Iterator[Quantity]:
    meaning = "Each bot's payoff at the end, taking each seat in turn."
    for bot, entrants in _by_name(bots).items():
        read = partial(Readings.payoff_of_entrants, entrants=entrants)
        yield Quantity(
            f"bot_payoff:{bot}", f"{bot} payoff", Section.SCORES, meaning, read, len(entrants), is_signed=True
        )


def _by_name(bots: Sequence[str]) -> dict[str, list[int]]:
    return {bot: [entrant for entrant, name in enumerate(bots) if name == bot] for bot in bots}


def _length() -> Iterator[Quantity]:
    length = partial(Quantity, section=Section.LENGTH, has_spread=True)
    meaning = "Decisions in a game, by all players, that offer more than one legal move."
    yield length("choices", "choices", meaning=meaning, read=lambda games: games.batch.choices)
    meaning = "Moves in a game, with the forced ones."
    yield length("length", "moves", meaning=meaning, read=lambda games: games.batch.lengths)


def _scores(graph: RuleGraph) -> Iterator[Quantity]:
    points = partial(Quantity, section=Section.SCORES, has_spread=True, is_signed=True)
    for seat, player in enumerate(graph.player.words):
        read = partial(lambda seat, games: games.batch.scores[:, seat], seat)
        yield points(f"score:{player}", f"{player} score", meaning="Each seat's score at the end.", read=read)
    for seat, player in enumerate(graph.player.words) if graph.payoff else ():
        read = partial(lambda seat, games: games.details.standings[:, seat], seat)
        yield points(f"payoff:{player}", f"{player} payoff", meaning="Each seat's payoff at the end.", read=read)
    if graph.players == 1 or not (graph.score or graph.payoff):
        return
    meaning = "How far the winner ends ahead of the best loser. Small means close."
    yield points("margin", "winning margin", meaning=meaning, read=Readings.margin)
    tension = partial(Quantity, section=Section.SCORES)
    meaning = "How often in a game the lead passes to another player."
    yield tension(
        "lead_changes", "lead changes", meaning=meaning, read=lambda games: games.details.lead_changes, has_spread=True
    )
    meaning = "How often the winner was behind at some time."
    yield tension(
        "comebacks", "comebacks", meaning=meaning, read=lambda games: games.details.deficit > 0, is_share=True
    )
    meaning = "The furthest that the winner was ever behind the leader."
    yield tension(
        "deficit", "deficit made up", meaning=meaning, read=lambda games: games.details.deficit, has_spread=True
    )


def _endings(graph: RuleGraph) -> Iterator[Quantity]:
    for ending in list_endings(graph):
        name, read = f"ending:{ending.label}", partial(Readings.ended, ending=ending)
        yield Quantity(
            name, ending.label, Section.ENDINGS, ending.meaning, read, is_share=True, origin=_at(*ending.spans)
        )


def _measures(graph: RuleGraph) -> Iterator[Quantity]:
    for index, measure in enumerate(graph.measures):
        is_flag = measure.value.type == FLAG
        usual = (
            "How often this holds at the end of a game."
            if is_flag
            else "The mean of this `measure`, taken at the end of each game."
        )
        yield Quantity(
            f"measure:{measure.name}",
            measure.name,
            Section.MEASURES,
            " ".join(measure.doc.split()) or usual,
            partial(lambda index, games: games.details.measures[:, index], index),
            is_share=is_flag,
            is_signed=not is_flag,
            has_spread=not is_flag,
            origin=_at(measure.span),
        )


def _uses(graph: RuleGraph) -> Iterator[Quantity]:
    moves: dict[str, list[MoveRule]] = defaultdict(list)
    for rule in (rule for state in graph.states if state.decision for rule in state.decision.moves):
        moves[rule.name].append(rule)
    meaning = "How often each move is made in a game, by all players together."
    for name, rules in moves.items():
        read = partial(Readings.passes, sites=[rule.site for rule in rules])
        yield Quantity(f"move:{name}", name, Section.MOVES, meaning, read, origin=_at(*(rule.span for rule in rules)))
    meaning = "How often play enters each state in a game."
    for state in graph.states:
        read = partial(Readings.passes, sites=[state.site])
        yield Quantity(f"state:{state.name}", state.name, Section.STATES, meaning, read, origin=_at(state.span))


def _failures() -> Iterator[Quantity]:
    failed = partial(Quantity, section=Section.FAILURES, is_share=True)
    meaning = "How often a rule fails in play."
    yield failed("errors", "errors", meaning=meaning, read=lambda games: games.batch.results == Result.ERROR.value)
    meaning = "How often a game is given up at the move limit."
    yield failed(
        "too_long", "too long", meaning=meaning, read=lambda games: games.batch.results == Result.TOO_LONG.value
    )


def _at(*spans: Span) -> Hashable:
    """By the file's text, since two games may have reached one file by different paths."""
    return tuple((span.source.text, span.line, span.column) for span in spans)


@frozen
class Pair:
    """One quantity in the first game of a comparison and in another. One of them may lack it."""

    name: str
    first: Quantity | None
    other: Quantity | None

    @property
    def quantity(self) -> Quantity:
        quantity = self.other or self.first
        assert quantity
        return quantity


def pair_up(first: Sequence[Quantity], other: Sequence[Quantity]) -> list[Pair]:
    """By name, or else by origin. What cannot be compared is left out."""
    unpaired, names = {quantity.name: quantity for quantity in first}, {quantity.name for quantity in other}
    renamed = {(q.section, q.origin): q.name for q in first if q.origin and q.name not in names}
    pairs = []
    for quantity in other:
        name = quantity.name if quantity.name in unpaired else renamed.get((quantity.section, quantity.origin), "")
        pairs.append(Pair(quantity.name, unpaired.pop(name, None), quantity))
    pairs += [Pair(name, quantity, None) for name, quantity in unpaired.items()]
    return [pair for pair in pairs if (pair.first and pair.other) or pair.quantity.is_zero_if_absent]
