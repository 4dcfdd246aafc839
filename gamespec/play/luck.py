"""Matches whose luck nobody can work out. A seed could be searched for, with our own engine, from one's own cards."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from gamespec.errors import IllegalMove, RuleError
from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.position import Fault
from gamespec.match import Match
from gamespec.notes import note_failing_move, note_remarks, remarks_of
from gamespec.play.drafts import without_drafts
from gamespec.seats.typed_moves import find_move


class SystemChance(Chance):
    """Takes the picks that it is given where they fit, and all others from the system's randomness."""

    def __init__(self, supplied: Sequence[int] = ()) -> None:
        super().__init__(0, supplied)

    def pick(self, count: int) -> int:
        if count == 1:
            return 0
        wished = self.supplied.popleft() if self.supplied else count
        self.picks.append(wished if wished < count else secrets.randbelow(count))
        return self.picks[-1]


def start_unseeded(game: Game, picks: Sequence[int] = ()) -> Match:
    """Its seed is only for the bots. A `RuleError` comes without it."""
    chance = SystemChance(picks)
    try:
        game.program.start(chance)
    except Fault as fault:
        raise RuleError(fault.diagnostic) from None
    return Match(game, secrets.randbits(64), chance.picks)


def replayed_under(game: Game, match: Match) -> Match:
    """The same luck and moves under other rules, as far as those allow."""
    again = start_unseeded(game, match.opening_picks)
    with suppress(IllegalMove, RuleError):
        for turn in match.turns:
            if again.to_move != turn.seat:
                break
            again.position.chance = SystemChance(turn.picks)
            again.play_index(find_move(game.namer, again.position, again.moves(), str(turn.move)))
        else:
            again.position.chance = SystemChance()
            for seat, move in match.early.moves():
                again.play(move, seat)
    again = without_drafts(again)
    again.notes = deepcopy(match.notes)
    note_failing_move(again, None)
    note_remarks(again, remarks_of(again))
    return again
