"""What is drawn once, beside the states: each action that asks, and each group of `when`s."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from attrs import frozen

from gamespec_compiler.analysis.exits import reachable
from gamespec_compiler.semantics import tree


@frozen(eq=False)
class WhenGroup:
    """All the `when`s, or all the `before`s, that one action, move or state sets off."""

    whens: tuple[tree.When, ...]

    @property
    def key(self) -> str:
        return " ".join(self.whens[0].event)


Aside = tree.Action | WhenGroup


def key_of(owner: tree.State | Aside) -> str:
    """That of its first box. A state and an action may have the same name."""
    if isinstance(owner, WhenGroup):
        return owner.key
    return owner.name if isinstance(owner, tree.State) else f"action {owner.name}"


class Asides:
    def __init__(self, rules: tree.RuleTree) -> None:
        self._actions = {action.name: action for action in rules.each(tree.Action, "action")}
        by_event = defaultdict(list)
        for when in rules.each(tree.When, "when"):
            by_event[when.event].append(when)
        self._groups = {whens[0].span: WhenGroup(tuple(whens)) for whens in by_event.values()}
        self._steering = self._actions_with(lambda line: isinstance(line, tree.Decision | tree.Jump | tree.End))
        self._with_whens = self._actions_with(lambda line: isinstance(line, tree.Trigger))

    def all(self) -> list[Aside]:
        return [*filter(self.is_drawn, self._actions.values()), *self._groups.values()]

    def is_drawn(self, action: tree.Action) -> bool:
        """The arrows of any other action are drawn at each place that uses it."""
        return action.kind == "action" and action.name in self._steering and self._actions[action.name].is_routine

    def has_arrows(self, call: tree.ActionCall) -> bool:
        return not isinstance(call, tree.Trigger) and call.callee.name in self._steering

    def used_by(self, parts: Iterable[tree.Written]) -> list[Aside]:
        """Those that play comes back from, directly or through actions that are not drawn."""
        found: dict[Aside, None] = {}
        seen = set[str]()
        for part in (waiting := [*parts]):
            for call in _calls_in(part):
                name = call.callee.name
                if isinstance(call, tree.Trigger):
                    found[self._groups[call.span]] = None
                elif self.is_drawn(call.callee):
                    found |= {self._actions[name]: None} if call.callee.returns else {}
                elif name in self._with_whens and name not in seen:
                    seen.add(name)
                    waiting.append(self._actions[name])
        return list(found)

    def whens_in(self, parts: Iterable[tree.Written]) -> list[tree.When]:
        return [when for group in self.used_by(parts) if isinstance(group, WhenGroup) for when in group.whens]

    def _actions_with(self, is_wanted: Callable[[tree.Written], bool]) -> set[str]:
        """Among their own lines or those of the actions that they use, but not those of any `when`."""
        names = list(self._actions)
        numbers = {name: at for at, name in enumerate(names)}
        actions = list(enumerate(self._actions.values()))
        callers = [
            (numbers[call.callee.name], at)
            for at, action in actions
            for call in _calls_in(action)
            if not isinstance(call, tree.Trigger)
        ]
        direct = (at for at, action in actions if any(map(is_wanted, tree.walk(action))))
        return {names[at] for at in reachable(direct, callers)}


def _calls_in(part: tree.Written) -> Iterator[tree.ActionCall]:
    return (inner for inner in tree.walk(part) if isinstance(inner, tree.ActionCall))
