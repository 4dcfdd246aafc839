"""`when` and `before`: lines that run with those of an action, a move or a state.

All the `when`s for one of those become one action, with an `if` for each pattern, and a `Trigger` calls that wherever
the own lines are done. So nothing after this pass needs to know what a `when` is.
"""

import itertools
from collections.abc import Iterator, Sequence

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.expressions import constants
from gamespec_compiler.graph.types import FLAG, Sort
from gamespec_compiler.graph.words import CardText
from gamespec_compiler.semantics import statements, tree
from gamespec_compiler.semantics.blocks import leaves
from gamespec_compiler.semantics.expressions import check, check_as
from gamespec_compiler.semantics.names import check_distinct, field_of, member
from gamespec_compiler.semantics.scope import Hooked, Scope, Symbols
from gamespec_compiler.semantics.type_rules import common, describe, need_list
from gamespec_compiler.semantics.types import named_type
from gamespec_compiler.semantics.when_names import check_names_given
from gamespec_compiler.syntax.tree import Node, leaf
from gamespec_compiler.variants.whens import events, sort_awaited
from gamespec_compiler.vocabulary import WITH_STATEMENTS

_Locals = tuple[tree.Local, ...]
_Lines = tuple[tree.Statement, ...]
_MOST_WRITTEN_OUT = 8  # more `when`s than this are compiled once, however many places set them off


def gather_hooks(symbols: Symbols) -> None:
    book = symbols.book
    nodes = book.nodes_in(*WITH_STATEMENTS)
    moves = {node.name: node for node in reversed(nodes) if node.kind == "move"}
    names = events(book)
    symbols.argument_names = {node.name for node in nodes if node.kind in ("argument", "parameter")}
    changed = (node.children[0] for node in nodes if node.kind in ("assign", "roll"))
    changed = (place.children[0] if place.kind == "index" else place for place in changed)
    symbols.changing_fields = {place.children[1].text for place in changed if place.kind == "dot"}
    for node in book.all("when"):
        (timing, *stated), name = node.opening, node.children[0]
        with symbols.report.catching():
            if not (sort := sort_awaited(node, names)):
                message = f"There is no {stated[0] if stated else 'action, move or state'} `{name.text}`."
                hint = "To give your own event a name, declare an `action` and use it where the event happens."
                raise symbols.unknown(name, message, (word for sort in stated or names for word in names[sort]), hint)
            if target := moves.get(name.text) if sort == "move" else book.entries[sort, name.text]:
                symbols.references[name.span] = target.children[0].span
            symbols.hooks.setdefault((timing, sort, name.text), []).append(node)


def check_each_is_set_off(symbols: Symbols) -> None:
    """For rules without other mistakes. Lines are never done if they lead away through an action that they use."""
    for (_, sort, name), nodes in symbols.hooks.items():
        if nodes[0] not in symbols.whens:
            message = f"This can never run, since the {sort} `{name}` always leads away through an action that it uses."
            hint = (
                f"Play does not come back from there. Move that arrow or `end` into `{name}` itself, or use `before`."
            )
            raise Mistake(nodes[0].span, message, hint)


def check_own_lines(scope: Scope, owner: Node, arguments: _Locals) -> _Lines:
    """The lines of an action, a move or a state, with the triggers that go before and after them."""
    before, after = (
        Hooked(owner, arguments, tuple(scope.symbols.hooks.get((timing, owner.kind, owner.name), ())))
        for timing in ("before", "when")
    )
    opening = triggers(scope, [before])
    body = statements.check_block(evolve(scope, finishing=(after, *scope.finishing)), owner.body)
    falls_through = after.whens and not leaves(scope.symbols, owner.body, doubt=False)
    return (*opening, *body, *triggers(scope, [after] if falls_through else []))


def triggers(scope: Scope, finishing: Sequence[Hooked]) -> list[tree.Trigger]:
    return [_trigger(scope, hooked) for hooked in finishing if hooked.whens]


def _trigger(scope: Scope, hooked: Hooked) -> tree.Trigger:
    first, parameters = hooked.whens[0], hooked.arguments

    def begin(inner: Scope) -> tuple[tree.Action, Scope]:
        return tree.Action(first, parameters, (), is_routine=len(hooked.whens) > _MOST_WRITTEN_OUT), inner

    def finish(action: tree.Action, inner: Scope) -> None:
        statements.complete(inner, action, tuple(_in_order(inner, hooked)))

    action = scope.inside(first).follow(first, first, tuple(one.type for one in parameters), begin, finish)
    return tree.Trigger(first, action, parameters)


def _in_order(scope: Scope, hooked: Hooked) -> Iterator[tree.Statement]:
    """Neighbours that each wait for another value of one field become one `else if` chain, which is quick to pass."""
    for key, run in itertools.groupby(hooked.whens, lambda node: _sorted_by(scope.symbols, node)[0]):
        by_value: dict[str, list[Node]] = {}
        for node in run:
            by_value.setdefault(_sorted_by(scope.symbols, node)[1], []).append(node)
        branches: list[tree.Branch] = []
        for at, nodes in enumerate(by_value.values()):
            inner, whens = scope.along(nodes[0], at, len(by_value)).inside(nodes[0]), []
            for node in nodes:
                with scope.symbols.report.catching():
                    whens.append((node, *_when(inner, node, hooked)))
            lines = (line for node, tests, body in whens for line in _under(node, tests[bool(key) :], body))
            if not key:
                yield from lines
            elif whens:
                branches.append(tree.Branch(whens[0][0], whens[0][1][0], tuple(lines)))
        yield from [tree.If(branches[0]._syntax, tuple(branches))] if branches else []


def _sorted_by(symbols: Symbols, node: Node) -> tuple[tuple[int, str] | None, str]:
    """The argument and the printed field that it tests first, if that is for one plain value; and the value."""
    for at, wish in enumerate(node.children[1].children):
        if wish.kind != "pattern" or not wish.children[2].children:
            if wish.kind == "number" or wish.text in symbols.members or _is_a_value(wish):
                break
            continue
        field, value = wish.children[2].children[0].children
        if value.text in symbols.members and (field.children or [field])[0].text not in symbols.changing_fields:
            return (at, field.text), value.text
        break
    return None, ""


def _when(scope: Scope, node: Node, hooked: Hooked) -> tuple[list[tree.Expression], _Lines]:
    """What its brackets ask of the arguments, and the lines to run then."""
    _, wishes, watcher, guard = node.children
    if wishes and len(wishes.children) != len(hooked.arguments):
        names = ", ".join(argument.text for argument in hooked.arguments)
        message = f"The {hooked.owner.kind} `{node.name}` has {len(hooked.arguments) or 'no'} arguments."
        raise Mistake(wishes.span, message, f"Write `{node.name}({names})`." if names else "Leave out the brackets.")
    tests: list[tree.Expression] = []
    pairs = [*zip(wishes.children, hooked.arguments, strict=False)]
    check_names_given(scope.symbols, node, [pair for pair in pairs if _is_a_name(scope.symbols, *pair)])
    for wish, argument in pairs:
        scope, own = _wish(scope, wish, argument)
        tests += own
    clause, inner_tests = None, list[tree.Expression]()
    if watcher:
        pattern, source = watcher.children[0], check(scope, watcher.children[1])
        name = pattern.children[0] or leaf("name", pattern.children[1].span, pattern.children[1].text.lower())
        item = tree.Local(name, need_list(source).item, pattern.span)
        scope, inner_tests = _wish(scope.inside(watcher), pattern, item)
        clause = tree.Clause(watcher, item, source, None)
    condition = check_as(scope, guard, FLAG) if guard else None
    body = statements.check_block(scope.inside(node), node.body)
    written = tree.When(node, hooked.owner.kind, tuple(tests), clause, tuple(inner_tests), condition, body)
    scope.symbols.whens.setdefault(node, written)
    _note_text(scope.symbols, node, inner_tests if watcher else tests)
    lines = _under(guard or watcher, [*inner_tests, *filter(None, [condition])], body)
    return tests, (tree.For(watcher, clause, lines),) if clause else lines


def _wish(scope: Scope, wish: Node, argument: tree.Local) -> tuple[Scope, list[tree.Expression]]:
    """A name for the argument, a value that it must be, or a piece that it must be like."""
    symbols, held = scope.symbols, argument.type
    if _is_a_name(symbols, wish, argument):
        return _named(scope, wish, argument), []
    if wish.kind != "pattern":
        return scope, [_equality(wish, argument, check(scope, wish, held))]
    name, kind, face = wish.children
    if named_type(symbols, kind).name != held.name or held.sort is not Sort.PIECE or held.many:
        message = f"`{argument.text}` is {describe(held)}, so it cannot be like `{kind.text}(…)`."
        raise Mistake(wish.span, message, "Give it a name here, and test it after `if`.")
    check_distinct([setting.children[0] for setting in face.children], "value for")
    tests = []
    for setting in face.children:
        word, value = setting.children
        field = field_of(symbols, Node("dot", (argument._syntax, word), word.span, (0, ".", 1)), argument)
        wanted = check(scope, value, field.type.listed if value.kind == "listing" else field.type)
        tests.append(_equality(setting, field, wanted))
    return _named(scope, name, argument) if name else scope, tests


def _named(scope: Scope, name: Node, argument: tree.Local) -> Scope:
    scope.symbols.references[name.span] = name.span  # only this tells it from a value
    return scope.bind(name, argument)


def _is_a_name(symbols: Symbols, wish: Node, argument: tree.Local) -> bool:
    return wish.kind == "name" and not (member(symbols, wish, argument.type) or _is_a_value(wish))


def _is_a_value(wish: Node) -> bool:
    """Of the language's own, so that it is no name for the argument."""
    return wish.text in ("yes", "no", "none") or (wish.text[:1] == "P" and wish.text[1:].isdecimal())


def _equality(node: Node, actual: tree.Expression, wanted: tree.Expression) -> tree.Expression:
    common(actual.type, wanted.type.item, node.span)
    sign = "in" if wanted.type.many else "=="
    spelt = Node("compare", (actual._syntax, wanted._syntax), node.span, (0, f" {sign} ", 1))
    return tree.Binary(spelt, FLAG, sign, actual, wanted)


def _under(node: Node, tests: list[tree.Expression], body: _Lines) -> _Lines:
    for test in reversed(tests):
        line = evolve(test._syntax, telltale=node.telltale)
        body = (tree.If(line, (tree.Branch(line, test, body),)),)
    return body


def _note_text(symbols: Symbols, node: Node, tests: list[tree.Expression]) -> None:
    """The doc comment is the text of the pieces that its last pattern describes."""
    fields = [(one.left, one.right) for one in tests if isinstance(one, tree.Binary)]
    described = [(field, value) for field, value in fields if isinstance(field, tree.FieldOf)]
    described = [(field, value) for field, value in described if field.piece is described[-1][0].piece]
    values = [(field.field, constants(symbols.fold(value, value.type))) for field, value in described]
    if node.doc and values and all(allowed for _, allowed in values):
        name = next((value.text for _, value in described if value.text in symbols.members), "")
        wanted = tuple((field, tuple(allowed or ())) for field, allowed in values)
        symbols.card_texts[node] = CardText(described[0][0].kind, wanted, node.doc, name)
