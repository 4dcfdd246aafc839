"""Finishing the moves of a hint. A search rates only the next step, and "reroll ..." would tell a player little."""

from collections.abc import Callable
from typing import NamedTuple

from gamespec.bots.search.contest import Estimate
from gamespec.match import Match
from gamespec.seats.moves import Move, Namer

_MOST_FINISHED = 3  # half-made moves; each takes a search for every further step


class Rated(NamedTuple):
    match: Match
    estimate: Estimate
    gain: float  # the lead or the chance, whichever is played for

    @property
    def is_partial(self) -> bool:
        p = self.match.position
        return self.match.game.program.rule_of(p, p.choices[self.estimate.choice]).is_partial


def best_whole_moves(steps: list[Rated], rate: Callable[[Match], list[Rated]], namer: Namer) -> dict[Move, Rated]:
    """`rate` gives the next steps, best first. Those that are passed over on the way to one move may begin another."""
    whole, waiting = [step for step in steps if not step.is_partial], [step for step in steps if step.is_partial]
    for _ in range(_MOST_FINISHED):
        waiting.sort(key=lambda step: -step.gain)
        best = [waiting.pop(0)] if waiting else []
        while best and best[0].is_partial:
            (onward := best[0].match.copy()).play_index(best[0].estimate.choice)
            best = rate(onward)
            waiting += (step for step in best[1:] if step.is_partial)
            whole += (step for step in best if not step.is_partial)
    names = {match: namer.moves(match.position) for match in {step.match for step in whole}}
    found: dict[Move, Rated] = {}  # the same items may have been picked in another order
    for step in sorted(whole, key=lambda step: -step.gain):
        found.setdefault(names[step.match][step.estimate.choice], step)
    return found
