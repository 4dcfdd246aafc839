"""Where the lines of a state or an action need a box, and the ways from each box to the next.

    state play:                     stop 1: the state, which also holds its first decision
      turn chooses:
        take: points += 1           leads to stop 3
        quit:
          turn chooses:             stop 2
            really: end: draw
            stay:                   leads to stop 3
      if points > 9: -> over        stop 3: lines that several ways share, and that branch
      -> play

It goes by the typed tree, so nothing that the compiler adds can show. Any `if` is taken to go either way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from attrs import Factory, define, evolve, frozen

from gamespec.diagrams.asides import Asides, key_of
from gamespec.presentation.prose.lines import Test
from gamespec.presentation.prose.shapes import is_name_of
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

Lines = Sequence[tree.Statement]
_Loop = tree.For | tree.Repeat


@frozen
class Way:
    """Play takes the first of a stretch's ways whose tests all pass."""

    # A call is of an action that never comes back, and None is the end of an action or a `when`.
    target: "Stop | tree.Jump | tree.End | tree.Give | tree.ActionCall | None"
    tests: tuple[Test, ...] = ()
    calls: tuple[Span, ...] = ()  # through which its target is reached
    is_shared: bool = False  # other ways go on to the same line


@frozen
class Stretch:
    lines: Lines  # those that run before anyone is asked again
    ways: tuple[Way, ...]


@define(eq=False)
class Stop:
    key: str
    line: tree.Written  # the state or action, a decision, a loop, or the first of some shared lines
    stretch: Stretch = Stretch((), ())  # on arriving; for a loop, each round
    decision: tree.Decision | None = None
    in_turn: tree.Clause | None = None  # a loop that does nothing but put the decision to each player
    moves: list[tuple[tree.Move, Stretch]] = Factory(list)
    loop: tuple[_Loop, Way] | None = None  # with the way on once it is over


_Onward = Callable[[], Way]


class StopFinder:
    def __init__(self, asides: Asides, is_worth_a_box: Callable[[Lines], bool]) -> None:
        self._asides, self._is_worth_a_box = asides, is_worth_a_box
        self._waiting: list[tuple[Stop, Callable[[Stop], None]]] = []
        self._keys: Counter[str] = Counter()

    def stops_of(self, owner: tree.State | tree.Action) -> list[Stop]:
        """Each is filled in its turn, since a long run of decisions would be too deep for recursion."""
        closing = [owner.decision] if isinstance(owner, tree.State) and owner.decision else []
        self._waiting = [(Stop(key_of(owner), owner), partial(self._fill_first, [*owner.body, *closing]))]
        for stop, fill in self._waiting:
            fill(stop)
        return [stop for stop, _ in self._waiting]

    def exits_in(self, lines: Lines) -> list[Way]:
        """Its arrows and ends, whatever is asked on the way to them. For a `when`, which has no stops."""
        ways: list[Way] = []
        self._follow(lines, None, (), (), ways)
        return ways

    def _fill_first(self, lines: Lines, stop: Stop) -> None:
        """It also holds the first decision if every way comes to that, or a loop if it starts with one."""
        at = next((at for at, line in enumerate(lines) if _asks(line)), len(lines))
        line, exits = lines[at] if lines[at:] else None, tuple(self.exits_in(lines[:at]))
        if line and (isinstance(line, tree.Decision) or _is_round_the_table(line)):
            stop.stretch = Stretch(lines[:at], exits)
            self._fill_decision(line, self._later(lines[at + 1 :], _done), stop)
        elif isinstance(line, _Loop) and not exits and not self._is_worth_a_box(lines[:at]):
            self._fill_loop(line, self._later(lines[at + 1 :], _done), stop)
        else:
            self._fill_stretch(lines, _done, stop)

    def _fill_stretch(self, lines: Lines, onward: _Onward, stop: Stop) -> None:
        stop.stretch = self._stretch(lines, onward)

    def _fill_decision(self, line: tree.Statement, onward: _Onward, stop: Stop) -> None:
        if isinstance(line, tree.For):
            stop.in_turn, line = line.clause, next(filter(_asks, line.body))
        assert isinstance(line, tree.Decision)
        stop.decision, last_resort = line, line.otherwise.body if line.otherwise else ()
        for move in line.body:
            lines = (*move.body, *(last_resort if line.is_pass(move) else ()))
            stop.moves.append((move, self._stretch(lines, onward)))

    def _fill_loop(self, line: _Loop, onward: _Onward, stop: Stop) -> None:
        stop.stretch, stop.loop = self._stretch(line.body, lambda: Way(stop)), (line, onward())

    def _new_stop(self, line: tree.Written, fill: Callable[[Stop], None], name: str = "") -> Stop:
        key = f"{self._waiting[0][0].key}/{name}"
        self._keys[key] += 1
        self._waiting.append((stop := Stop(f"{key}~{self._keys[key]}", line), fill))
        return stop

    def _stretch(self, lines: Lines, onward: _Onward) -> Stretch:
        ways: list[Way] = []
        if self._follow(lines, onward, (), (), ways):
            ways.append(onward())
        return Stretch(tuple(_until_asked(lines)), tuple(ways))

    def _later(self, lines: Lines, onward: _Onward) -> _Onward:
        """The way into lines that several others may lead to."""

        @cache
        def way_in() -> Way:
            if self._is_straight(lines) and not self._is_worth_a_box(tuple(_until_asked(lines))):
                return evolve(self._stretch(lines, onward).ways[0], is_shared=True)
            return Way(self._new_stop(lines[0], partial(self._fill_stretch, lines, onward)))

        return way_in

    def _is_straight(self, lines: Lines) -> bool:
        """Whether they have only one way out."""
        for line in lines:
            if _asks(line):
                return not isinstance(line, tree.If)
            if exits := self.exits_in([line]):
                return not exits[0].tests
        return True

    def _follow(
        self, lines: Lines, onward: _Onward | None, tests: tuple[Test, ...], calls: tuple[Span, ...], ways: list[Way]
    ) -> bool:
        """Adds their ways, and says whether play can get past them. With no `onward`, decisions make no stops."""
        for at, line in enumerate(lines):
            if onward and _asks(line):
                later = self._later(lines[at + 1 :], onward)
                if not isinstance(line, tree.If):
                    ways.append(Way(self._asking_stop(line, later), tests))
                elif self._follow_branches(line, later, tests, calls, ways):
                    ways.append(evolve(later(), tests=tests))
                return False
            if not self._follow_line(line, tests, calls, ways):
                return False
        return True

    def _asking_stop(self, line: tree.Statement, onward: _Onward) -> Stop:
        if isinstance(line, _Loop) and not _is_round_the_table(line):
            return self._new_stop(line, partial(self._fill_loop, line, onward))
        move = next(inner for inner in tree.lines_in(line) if isinstance(inner, tree.Move))
        return self._new_stop(line, partial(self._fill_decision, line, onward), move.name)  # as in any variant

    def _follow_line(
        self, line: tree.Statement, tests: tuple[Test, ...], calls: tuple[Span, ...], ways: list[Way]
    ) -> bool:
        match line:
            case tree.Jump() | tree.End() | tree.Give():
                ways.append(Way(line, tests, calls))
                return False
            case tree.If():
                return self._follow_branches(line, None, tests, calls, ways)
            case tree.For(clause=clause):
                inside = (Test(clause), *([Test(clause.condition)] if clause.condition else []))
                self._follow(line.body, None, (*tests, *inside), calls, ways)
            case tree.Repeat(until=tree.Branch(condition=condition)) if condition and not line.asks_after:
                self._follow(line.body, None, (*tests, Test(condition, holds=False)), calls, ways)
            case tree.Repeat():
                return self._follow(line.body, None, tests, calls, ways)
            case tree.Decision():
                for move in line.body:
                    self._follow(move.body, None, (*tests, Test(move)), calls, ways)
                if line.otherwise:
                    passing = Test(next(filter(line.is_pass, line.body)))
                    self._follow(line.otherwise.body, None, (*tests, passing), calls, ways)
            case tree.ActionCall() if self._asides.is_drawn(line.callee):
                ways += [] if line.callee.returns else [Way(line, tests, calls)]
                return line.callee.returns
            case tree.ActionCall() if self._asides.has_arrows(line):
                return self._follow(line.callee.body, None, tests, (*calls, line.span), ways)
            case _:
                pass
        return True

    def _follow_branches(
        self, line: tree.If, onward: _Onward | None, tests: tuple[Test, ...], calls: tuple[Span, ...], ways: list[Way]
    ) -> bool:
        """Under the `else` of a branch that always leaves, the order of the ways says enough."""
        gets_past = bool(line.branches[-1].condition)
        for branch in line.branches:
            own = [Test(branch.condition)] if branch.condition else []
            if self._follow(branch.body, onward, (*tests, *own), calls, ways):
                gets_past, tests = True, (*tests, *(test._replace(holds=False) for test in own))
        return gets_past


def _done() -> Way:
    return Way(None)


def _asks(line: tree.Written) -> bool:
    """Itself, and not through an action."""
    return any(isinstance(inner, tree.Decision) for part in line.lines for inner in tree.lines_in(part))


def _is_round_the_table(line: tree.Statement) -> bool:
    """A loop that puts one plain decision to each of its players, and does nothing else that is drawn."""
    if not isinstance(line, tree.For):
        return False
    decisions = [inner for inner in tree.lines_in(line) if isinstance(inner, tree.Decision)]
    others = [inner for inner in line.body if inner not in decisions]
    is_plain = all(isinstance(one, tree.Say | tree.Put | tree.Show | tree.Let | tree.Assign) for one in others)
    is_theirs = len(decisions) == 1 and not decisions[0].among and is_name_of(decisions[0].chooser, line.clause.name)
    return is_theirs and is_plain and not any(map(tree.results_in, others))


def _until_asked(lines: Lines) -> Iterator[tree.Statement]:
    for line in lines:
        if not _asks(line):
            yield line
            continue
        if isinstance(line, tree.If):
            yield evolve(line, branches=tuple(evolve(one, body=tuple(_until_asked(one.body))) for one in line.branches))
        return
