"""Following lines of the typed tree into the defs and actions that they use."""

from collections.abc import Collection, Iterator

from gamespec_compiler.semantics import tree

Callee = tree.Def | tree.Action


def all_within(
    *roots: tree.Written, with_whens: bool = True, but: Collection[tree.Written] = ()
) -> Iterator[tree.Written]:
    """Their parts, and those of every def and action that they come to use, each once."""
    waiting, seen = list(roots), set[int]()
    for root in waiting:
        for part in (part for part in tree.walk(root) if part not in but):
            yield part
            if (callee := callee_of(part, with_whens)) and id(callee) not in seen:
                seen.add(id(callee))
                waiting.append(callee)


def callee_of(part: tree.Written, with_whens: bool = False) -> Callee | None:
    if isinstance(part, tree.DefCall | tree.ActionCall) and (with_whens or not isinstance(part, tree.Trigger)):
        return part.callee
    return None


def has_within(root: tree.Written, *sorts: type[tree.Written]) -> bool:
    """Leaving aside the `when`s that it sets off."""
    return any(isinstance(part, sorts) for part in all_within(root, with_whens=False))


def called_by(rules: tree.RuleTree, *roots: tree.Written, but: Collection[tree.Written] = ()) -> list[Callee]:
    """The defs and actions that they come to use, each once and as it is declared."""
    callees = filter(None, map(callee_of, all_within(*roots, with_whens=False, but=but)))
    return [declared(rules, key) for key in dict.fromkeys((callee.kind, callee.name) for callee in callees)]


def declared(rules: tree.RuleTree, key: tuple[str, str]) -> Callee:
    callee = rules.declarations[key]
    assert isinstance(callee, Callee)
    return callee
