"""The shapes in a typed tree that prose has words for."""

from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.tree import (
    Binary,
    Chain,
    Comprehension,
    DefCall,
    Expression,
    FieldOf,
    FunctionCall,
    Local,
    Stored,
    Unary,
)
from gamespec_compiler.sources import Span


def find_lets_above(rules: tree.RuleTree) -> dict[Span, list[tree.Let]]:
    """For each line, the `let`s that stand above it with nothing but narration in between."""
    found = {}
    for block in (line.under for line in rules.lines):
        lets: list[tree.Let] = []
        for line in block:
            found[line.span] = lets
            lets = [*lets, line] if isinstance(line, tree.Let) else lets if isinstance(line, tree.Say) else []
    return found


def find_choosers(rules: tree.RuleTree) -> dict[Span, Expression]:
    """Who makes each move."""
    decisions = (line for line in rules.lines if isinstance(line, tree.Decision))
    return {move.span: decision.chooser for decision in decisions for move in decision.body}


def is_place(node: tree.Written) -> bool:
    return node.is_name or isinstance(node, Stored | tree.Item)


def is_noun(node: Expression) -> bool:
    return is_place(node) or isinstance(node, DefCall | FunctionCall)


def is_player(node: Expression) -> bool:
    return node.is_name and node.type.sort is Sort.PLAYER and not node.type.many


def is_sum(node: Expression) -> bool:
    return isinstance(node, tree.Range) or (isinstance(node, Chain) and node.operator not in ("and", "or"))


def is_not(node: Expression) -> bool:
    return isinstance(node, Unary) and node.operator == "not"


def is_name_of(node: tree.Written, name: Local) -> bool:
    return isinstance(node, Local) and node.binder == name.binder


def has_clause(node: Expression) -> bool:
    return isinstance(node, Comprehension) and any(clause.condition for clause in node.clauses)


def only_picks(each: Comprehension) -> bool:
    """Whether it keeps some of a list's items as they are."""
    return len(each.clauses) == 1 and is_name_of(each.result, each.clauses[0].name)


def only_narrates(when: tree.When) -> bool:
    return all(isinstance(line, tree.Say) for line in when.body)


def left_out(clause: tree.Clause) -> Expression | None:
    """`turn`, in `for p in Player if p != turn`."""
    test = clause.condition
    return (
        test.right
        if isinstance(test, Binary) and test.operator == "!=" and is_name_of(test.left, clause.name)
        else None
    )


def measure_of(node: Expression, name: Local) -> str:
    """What it tells of that item, if it is just a field, a def or a variable of it."""
    match node:
        case FieldOf(piece=only, key=None) | DefCall(arguments=[only]) if is_name_of(only, name):
            return node.name
        case Stored(keys=[only]) if is_name_of(only, name):
            return node.store.name
        case _:
            return ""
