"""The longest match of a game and the range of its payoffs: exact for a small game, and otherwise never too narrow."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress

from gamespec.adapters.tree import GameNode, Moment, Tree
from gamespec.errors import RuleError
from gamespec.interpreter.position import Position
from gamespec_compiler import limits
from gamespec_compiler.analysis.bounds import hull
from gamespec_compiler.analysis.extent.estimate import estimate_extent, most_picks
from gamespec_compiler.analysis.extent.paths import Extent, GoesRound, TooLarge, longest_path

_MOST_STEPS = 3_000
_WORK_IN_A_STEP = 200  # of the interpreter's; a step that does more counts as several


def find_extent(tree: Tree) -> Extent:
    """Of the matches as the tree has them, so with its move limit."""
    graph, limit = tree.game.graph, tree.move_limit
    try:
        moves, picks, payoffs = WholeWalk(Tree(tree.game) if limit else tree, _MOST_STEPS).extent()
    except (GoesRound, TooLarge):
        moves, picks, payoffs = estimate_extent(graph)
    if limit and (moves is None or moves > limit):
        moves, payoffs = limit, payoffs and hull([*payoffs, 0])
    if math.isinf(picks):
        picks = most_picks(graph, limits.MATCH_LENGTH if moves is None else moves)
    return Extent(moves, picks, payoffs)


class WholeWalk:
    """Visits every position once. A step in which a rule fails is no part of any match."""

    def __init__(self, tree: Tree, most_steps: int) -> None:
        self._tree, self._steps_left = tree, most_steps
        self._moments: dict[Hashable, Moment] = {}
        self._payoffs = set[int]()

    def extent(self) -> Extent:
        """Raises `GoesRound` or `TooLarge`."""
        moves, picks = longest_path(self._steps_from)
        return Extent(moves, picks, hull(self._payoffs) if self._tree.game.graph.payoff else None)

    def _steps_from(self, place: Hashable | None) -> Iterator[tuple[Hashable | None, float]]:
        """A move that takes a subset counts once, however many steps it has."""
        waiting, midway = _ways_on(None if place is None else self._moments[place]), set[Hashable]()
        while waiting:
            last, choice, picks, odds = waiting.pop()
            self._steps_left -= 1
            if self._steps_left < 0:
                raise TooLarge
            try:
                node = self._tree.step(last, choice, picks)
            except RuleError:
                continue
            if node.outcomes * odds > self._steps_left:  # chance has about that many ways in this step alone
                raise TooLarge
            waiting += [(last, choice, (*picks, pick), odds * node.outcomes) for pick in range(node.outcomes)]
            if node.outcomes or not node.moment:
                continue
            if not node.moment.is_midway:
                yield self._place(node), len(picks)
            elif (so_far := self._place(node)) not in midway:
                midway.add(so_far)
                waiting += _ways_on(node.moment)

    def _place(self, node: GameNode) -> Hashable | None:
        assert node.moment
        p = node.moment.position
        self._steps_left -= (limits.WORK - p.work + len(p.where) + len(p.cells)) // _WORK_IN_A_STEP
        if node.over:
            with suppress(RuleError):
                self._payoffs.update(map(int, node.rewards()))
            return None
        self._moments.setdefault(place := _all_that_matters(p), node.moment)
        return place


def _ways_on(last: Moment | None) -> list[tuple[Moment | None, int, tuple[int, ...], int]]:
    """Each choice, with no picks yet, and so only one way for chance to have gone."""
    return [(last, choice, (), 1) for choice in range(len(last.position.choices) if last else 1)]


def _all_that_matters(p: Position) -> Hashable:
    """What is known of the pieces counts too, since it decides which moves are offered."""
    return p.state, tuple(map(tuple, p.piles)), tuple(p.faces), tuple(p.known), tuple(p.cells)
