"""Every quantity that the lab takes of a game, in the order in which they are shown."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial

from gamespec.lab.endings import list_endings
from gamespec.lab.game_readings import GameReadings
from gamespec.lab.quantities import Quantity, Section
from gamespec.lab.splits import list_splits
from gamespec.playouts.batch import Result
from gamespec.playouts.readings import total
from gamespec.presentation.phrases import ENGLISH, Phrases, Say
from gamespec_compiler.analysis.aims import has_no_rivals
from gamespec_compiler.analysis.inventory import written_moves
from gamespec_compiler.graph.rules import MoveRule, RuleGraph
from gamespec_compiler.graph.types import FLAG
from gamespec_compiler.sources import Span

SKILLED_BOT = "search:200"

_Entrants = Mapping[str, list[int]]  # the places in the plan of each bot


def list_quantities(graph: RuleGraph, bots: Sequence[str], rotate: bool, phrases: Phrases = ENGLISH) -> list[Quantity]:
    say, game = phrases.say, GameReadings(graph)
    entrants = {bot: [at for at, name in enumerate(bots) if name == bot] for bot in bots}
    rotating, players = entrants if rotate else {}, graph.player.words
    is_named = len(entrants) > 1 and not rotate
    seats = [f"{player} ({bot})" if is_named else player for player, bot in zip(players, bots, strict=True)]
    return [
        *_sides(game, seats, rotating, say),
        *_winners(game, seats, rotating, say),
        *(() if has_no_rivals(graph) else _duels(game, rotating, say)),
        *_length(game, say),
        *(_bot_payoffs(game, rotating, say) if graph.payoff else ()),
        *_scores(game, say),
        *_endings(game, say),
        *_measures(game, say),
        *_uses(game, say),
        *_failures(game, say),
        *list_splits(game, entrants, rotate, say),
    ]


def list_skill_quantities(graph: RuleGraph, phrases: Phrases = ENGLISH) -> list[Quantity]:
    """For games in which the first bot is `SKILLED_BOT`, the others are `random`, and the seats rotate.

    Each row goes on with that of the same game between `random` bots. One of those expects an equal part of whatever
    is won there, which is steadier than its own luck.
    """
    say, game, players = phrases.say, GameReadings(graph), graph.players
    unskilled, skill = GameReadings(graph, game.layout.size), partial(Quantity, Section.SKILL)
    wins = say("How often one `{bot}` bot wins among `random` bots, taking each seat in turn.", bot=SKILLED_BOT)
    note = say("It plays for its payoff, not to win.") if graph.payoff else say("Near 0, luck decides the game.")
    gain = say("How much more it wins than `random` does in its place.") + f" {note}"
    earned = say("How much more payoff it earns in a game than `random` does in its place.")
    share = game.of_entrant(0, game.side_shares)
    more_wins = share * players - total(unskilled.side_shares)
    more_payoff = game.of_entrant(0, game.standings) * players - total(unskilled.standings)
    payoff = skill("skill_payoff", say("payoff from skill"), earned, more_payoff, players, is_signed=True)
    return [
        skill("skill_share", say("searcher wins"), wins, share, game.whole, is_share=True),
        skill(
            "skill_gain", say("gain from skill"), gain, more_wins, game.whole * players, is_share=True, is_signed=True
        ),
        *([payoff] if graph.payoff else []),
    ]


def _sides(game: GameReadings, seats: Sequence[str], entrants: _Entrants, say: Say) -> Iterator[Quantity]:
    share, graph = partial(Quantity, Section.WINNERS, is_share=True), game.graph
    if has_no_rivals(graph):
        yield share("win_rate", say("games won"), say("How often the game is won."), game.won[0])
    if not graph.teams:
        return
    meaning = say("How often each team wins. A tie between teams is split evenly.")
    for number, team in enumerate(graph.teams.names):
        yield share(
            f"team_share:{team}", say("team {team} wins", team=team), meaning, game.team_share(number), game.whole
        )
    meaning = say("How often each seat is on the winning side. A tie between teams is split evenly.")
    for player, who, reading in zip(graph.player.words, seats, game.side_shares, strict=True):
        yield share(f"side_share:{player}", say("side of {who} wins", who=who), meaning, reading, game.whole)
    meaning = say("How often each bot is on the winning side, taking each seat in turn.")
    for bot, own in entrants.items():
        reading, label = game.of_entrants(own, game.side_shares, rotate=True), say("side of {who} wins", who=bot)
        yield share(f"bot_side_share:{bot}", label, meaning, reading, game.whole * len(own))


def _winners(game: GameReadings, seats: Sequence[str], entrants: _Entrants, say: Say) -> Iterator[Quantity]:
    share, graph = partial(Quantity, Section.WINNERS, is_share=True), game.graph
    meaning = say("How often each seat wins. A shared win is split evenly.")
    if graph.teams:
        meaning = say("Each seat's share of the wins. A team's win is split evenly among its players.")
    for player, who, reading in zip(graph.player.words, seats, game.shares, strict=True):
        yield share(f"win_share:{player}", say("{who} wins", who=who), meaning, reading, game.whole)
    meaning = say("How often each bot wins, taking each seat in turn.")
    for bot, own in entrants.items():
        label = say("each {bot} wins", bot=bot) if len(own) > 1 else say("{who} wins", who=bot)
        reading = game.of_entrants(own, game.shares, rotate=True)
        yield share(f"bot_share:{bot}", label, meaning, reading, game.whole * len(own))
    meaning = say("How often several players share the win.")
    if graph.teams:
        meaning = say("How often several teams share the win.")
    yield share("ties", say("ties"), meaning, game.winning_teams.exceeds(1))
    meaning = say("How often a game ends without a winner.")
    yield share("no_winner", say("nobody wins"), meaning, game.winner_count.equals(0))


def _duels(game: GameReadings, entrants: _Entrants, say: Say) -> Iterator[Quantity]:
    meaning = say("How often the one bot ends ahead of the other. Ending level counts as half.")
    for (bot, own), (rival, others) in itertools.permutations(entrants.items(), 2):
        label, whole = say("{bot} beats {rival}", bot=bot, rival=rival), 2 * len(own) * len(others)
        points = total(game.duel(one, other) for one in own for other in others)
        yield Quantity(Section.DUELS, f"beats:{bot}:{rival}", label, meaning, points, whole, is_share=True)


def _bot_payoffs(game: GameReadings, entrants: _Entrants, say: Say) -> Iterator[Quantity]:
    meaning = say("Each bot's payoff at the end, taking each seat in turn.")
    for bot, own in entrants.items():
        label, reading = say("{who} payoff", who=bot), game.of_entrants(own, game.standings, rotate=True)
        yield Quantity(Section.SCORES, f"bot_payoff:{bot}", label, meaning, reading, len(own), is_signed=True)


def _length(game: GameReadings, say: Say) -> Iterator[Quantity]:
    length = partial(Quantity, Section.LENGTH, has_spread=True)
    meaning = say("Decisions in a game, by all players, that offer more than one legal move.")
    yield length("choices", say("choices"), meaning, game.cell(game.layout.choices))
    yield length("length", say("moves"), say("Moves in a game, with the forced ones."), game.cell(game.layout.length))


def _scores(game: GameReadings, say: Say) -> Iterator[Quantity]:
    tension, graph, layout = partial(Quantity, Section.SCORES, has_spread=True), game.graph, game.layout
    points = partial(tension, is_signed=True)
    for player, score in zip(graph.player.words, game.cells(layout.scores), strict=True):
        yield points(f"score:{player}", say("{who} score", who=player), say("Each seat's score at the end."), score)
    for player, payoff in zip(graph.player.words, game.standings, strict=True) if graph.payoff else ():
        yield points(f"payoff:{player}", say("{who} payoff", who=player), say("Each seat's payoff at the end."), payoff)
    if graph.players == 1 or not (graph.score or graph.payoff):
        return
    meaning = say("How far the winner ends ahead of the best loser. Small means close.")
    yield points("margin", say("winning margin"), meaning, game.margin())
    meaning = say("How often in a game the lead passes to another player.")
    yield tension("lead_changes", say("lead changes"), meaning, game.cell(layout.lead_changes))
    deficit, meaning = total(game.cells(layout.deficit)), say("How often the winner was behind at some time.")
    yield Quantity(Section.SCORES, "comebacks", say("comebacks"), meaning, deficit.exceeds(0), is_share=True)
    meaning = say("The furthest that the winner was ever behind the leader.")
    yield tension("deficit", say("deficit made up"), meaning, deficit)


def _endings(game: GameReadings, say: Say) -> Iterator[Quantity]:
    share = partial(Quantity, Section.ENDINGS, is_share=True)
    for one in list_endings(game.graph, say):
        yield share(f"ending:{one.label}", one.label, one.meaning, game.ended(one), origin=_at(*one.spans))


def _measures(game: GameReadings, say: Say) -> Iterator[Quantity]:
    for measure in game.graph.measures:
        doc = " ".join(measure.doc.split())
        for index, reading in zip(measure.indexes(), game.cells(game.layout.cells_of(measure)), strict=True):
            label, origin = measure.label(index), (_at(measure.span), index)
            own = partial(Quantity, Section.MEASURES, f"measure:{label}", label, reading=reading, origin=origin)
            if measure.value.type == FLAG:
                yield own(doc or say("How often this holds at the end of a game."), is_share=True)
            else:
                usual = say("The mean of this `measure`, taken at the end of each game.")
                yield own(doc or usual, is_signed=True, has_spread=True)


def _uses(game: GameReadings, say: Say) -> Iterator[Quantity]:
    moves: dict[str, list[MoveRule]] = defaultdict(list)
    for rule in written_moves(game.graph):
        moves[rule.name].append(rule)
    meaning = say("How often each move is made in a game, by all players together.")
    for name, rules in moves.items():
        uses = game.passes([rule.site for rule in rules])
        yield Quantity(Section.MOVES, f"move:{name}", name, meaning, uses, origin=_at(*(rule.span for rule in rules)))
    meaning = say("How often play enters each state in a game.")
    for state in (state for state in game.graph.states if not state.is_part):
        uses = game.passes([state.site])
        yield Quantity(Section.STATES, f"state:{state.name}", state.name, meaning, uses, origin=_at(state.span))


def _failures(game: GameReadings, say: Say) -> Iterator[Quantity]:
    failed, result = partial(Quantity, Section.FAILURES, is_share=True), game.cell(game.layout.result)
    yield failed("errors", say("errors"), say("How often a rule fails in play."), result.equals(Result.ERROR.value))
    meaning = say("How often a game is given up at the move limit.")
    yield failed("too_long", say("too long"), meaning, result.equals(Result.TOO_LONG.value))


def _at(*spans: Span) -> Hashable:
    """By the file's text, since two games may have reached one file by different paths."""
    return tuple((span.source.text, span.line, span.column) for span in spans)
