"""Choices that a move tells everyone, only to keep them in a variable that is secret.

offer(n in 0 to 9): bid[p] = n
"""

from collections.abc import Iterator, Sequence, Set

from gamespec.authoring.checks.findings import Finding, warning
from gamespec_compiler.graph.rules import Variable
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


def find_open_arguments(rules: tree.RuleTree, meant: Set[Span]) -> Iterator[Finding]:
    if all(variable.visibility == "open" for variable in rules.equipment.variables):
        return
    for line in (line for line in rules.lines if line.span not in meant):
        if isinstance(line, tree.Move):
            yield from _in_arguments(line, meant)
        elif isinstance(line, tree.Decision) and line.is_at_once:
            yield from _in_verbs(line, meant)


def _in_arguments(move: tree.Move, meant: Set[Span]) -> Iterator[Finding]:
    for name, source in move.arguments:
        is_told = name.binder not in move.secrets and _is_plain_to_see(name, source)
        if is_told and (kept := _only_variable([*_outcomes(move.body, [name], meant)])):
            message = f"Everyone sees `{name.text}` in the move `{move.name}`, so `{kept.name}` hides nothing."
            hint = f"Write `secret {name.text} in …`. If it is no secret, write `telltale` before the move."
            yield Finding("open_argument", warning(name.span, message, hint))


def _in_verbs(decision: tree.Decision, meant: Set[Span]) -> Iterator[Finding]:
    if len(decision.body) > 1 and not any(move.arguments for move in decision.body):
        outcomes = [one for move in decision.body for one in _outcomes(move.body, [], meant, is_steered=True)]
        if kept := _only_variable(outcomes):
            message = f"Once all have chosen, everyone sees which move each made, so `{kept.name}` hides nothing."
            hint = "Make them one move with a `secret` argument. If it is no secret, write `telltale` before this."
            yield Finding("open_argument", warning(decision.span, message, hint))


def _is_plain_to_see(name: tree.Local, source: tree.Expression) -> bool:
    """A move does not show the face of a piece that others cannot see."""
    items = source.items if isinstance(source, tree.Subsets) else source
    return name.type.sort is not Sort.PIECE or (isinstance(items, tree.Stored) and items.store.visibility == "open")


def _only_variable(outcomes: Sequence[Variable | None]) -> Variable | None:
    return outcomes[0] if outcomes and all(outcomes) else None


def _outcomes(
    lines: Sequence[tree.Statement], names: list[tree.Local], meant: Set[Span], is_steered: bool = False
) -> Iterator[Variable | None]:
    """For each line that depends on the names, the secret variable that it notes them in, if that is what it does."""

    def depends(part: tree.Written | None) -> bool:
        return bool(part and any(tree.mentions(part, name) for name in names))

    for line in lines:
        match line:
            case tree.Let(acts=False):
                names += [line.name] * depends(line.value)
            case tree.If() if not any(branch.acts for branch in line.branches):
                is_asked = is_steered or any(depends(branch.condition) for branch in line.branches)
                for branch in line.branches:
                    yield from _outcomes(branch.body, names, meant, is_asked)
            case tree.For():
                yield from _outcomes(line.body, names, meant, is_steered or depends(line.clause))
            case tree.Say(is_announced=False):
                pass
            case tree.Assign(target=tree.Stored(store=Variable() as store)) if is_steered or depends(line):
                stores = (part.store for part in tree.walk(line.value) if isinstance(part, tree.Stored))
                is_a_look = any(one.visibility != "open" and one != store for one in stores)  # at another secret
                is_a_purse = line.operator != "=" and store.visibility == "private"  # behind a screen
                yield None if store.visibility == "open" or is_a_look or is_a_purse or line.span in meant else store
            case _:
                yield from [None] * (is_steered or depends(line))
