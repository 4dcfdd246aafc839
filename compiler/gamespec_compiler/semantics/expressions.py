"""Checking expressions."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.types import EMPTY, FLAG, NUMBER, Sort, Type
from gamespec_compiler.semantics import boards, defs, functions, loops, names, teams, tree
from gamespec_compiler.semantics.constants import settled
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.semantics.type_rules import common, describe, fit, need_list, need_order, present
from gamespec_compiler.semantics.types import read_type
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import FUNCTIONS


def check(scope: Scope, node: Node, hint: Type | None = None) -> tree.Expression:
    """The hint only helps to tell enum values apart. `check_as` insists on a type."""
    scope = scope.inside(node)
    match node:
        case Node("number"):
            return names.member(scope.symbols, node, hint) or tree.Literal(node, NUMBER, int(node.text))
        case Node("quoted"):
            return names.quoted(scope.symbols, node, hint)
        case Node("name"):
            return _name(scope, node, hint)
        case Node("dot", [piece, field]):
            return _field(scope, node, piece, field)
        case Node("index", [base, *indexes]):
            return _index(scope, node, base, indexes)
        case Node("call", [name, *arguments]):
            return _call(scope, node, name, arguments, hint)
        case Node("listing", items):
            return _listing(scope, node, items, hint)
        case Node("comprehension"):
            return loops.check_comprehension(scope, node, hint)
        case Node("range", [low, high]):
            return _range(scope, node, low, high, hint)
        case Node("minus", [operand]):
            return tree.Unary(node, NUMBER, "-", check_as(scope, operand, NUMBER))
        case Node("not", [operand]):
            return tree.Unary(node, FLAG, "not", check_as(scope, operand, FLAG))
        case Node("arithmetic" | "and" | "or", [first, *links]):
            return _chain(scope, node, first, links, hint)
        case Node("compare", [left, sign, right]) if sign.text.endswith("in"):
            return tree.Binary(node, FLAG, sign.text, *_item_and_list(scope, left, right))
        case Node("compare", [left, sign, right]):
            return _compare(scope, node, left, sign.text, right)
        case Node("either", [*cases, otherwise]):
            return _conditional(scope, node, cases, otherwise, hint)
        case _:
            raise AssertionError(f"not an expression: {node.kind}")


def check_as(scope: Scope, node: Node, wanted: Type) -> tree.Expression:
    value = check(scope, node, wanted)
    return fit(value, wanted, hint=names.field_hint(scope.symbols, value, wanted))


def check_players(scope: Scope, node: Node) -> tree.Expression:
    """One player or a list of them."""
    value, player = check(scope, node), scope.symbols.player
    return fit(value, player.listed if value.type.many else player)


def check_link(
    scope: Scope, node: Node, so_far: tree.Expression, sign: str, operand: Node, hint: Type | None = None
) -> tree.Link:
    """`node` runs from the sign to the end of the operand."""
    if sign in ("+", "-") and so_far.type.many:
        value = check(scope, operand, hint if so_far.type.sort is Sort.NOTHING else so_far.type)
        return tree.Link(node, sign, value, common(so_far.type, value.type.listed, so_far.span.through(node.span)))
    wanted = FLAG if sign in ("and", "or") else NUMBER
    fit(so_far, wanted, hint=names.field_hint(scope.symbols, so_far, wanted))
    return tree.Link(node, sign, check_as(scope, operand, wanted), wanted)


def fixed_value(symbols: Symbols, node: Node, wanted: Type) -> int:
    return settled(symbols, check_as(Scope(symbols, fixed=True), node, wanted), wanted)[0]


def declared_type(symbols: Symbols, node: Node) -> Type:
    return read_type(symbols, node, lambda bound: fixed_value(symbols, bound, NUMBER))


def parameters_of(symbols: Symbols, callee: Node) -> tuple[Type, ...]:
    found = [parameter.children for parameter in callee.children[1].children]
    names.check_distinct([name for name, _ in found], "parameter")
    return tuple(declared_type(symbols, type_node) for _, type_node in found)


def check_arguments(
    scope: Scope, call: Node, callee: Node, arguments: list[Node]
) -> tuple[tuple[tree.Expression, ...], tuple[Type, ...]]:
    """Also gives the parameters' types for this call: one that is handed a real value cannot be `none`."""
    types = parameters_of(scope.symbols, callee)
    if len(arguments) != len(types):
        wanted = f"{len(types)} value{'' if len(types) == 1 else 's'}"
        hint = f"Write `{callee.name}{callee.children[1].text}`, with a value in place of each parameter."
        message = f"`{callee.name}` takes {wanted}, but here it gets {len(arguments)}."
        raise Mistake(call.span, message, hint if types else f"Write just `{callee.name}`.")
    values = tuple(check_as(scope, argument, wanted) for argument, wanted in zip(arguments, types, strict=True))
    return values, tuple(
        held if value.type.optional else held.present for value, held in zip(values, types, strict=True)
    )


def bind_parameters(scope: Scope, callee: Node, types: tuple[Type, ...]) -> tuple[Scope, tuple[tree.Local, ...]]:
    parameters = []
    for parameter, held in zip(callee.children[1].children, types, strict=True):
        scope, local = scope.with_local(parameter.children[0], held)
        parameters.append(local)
    return scope, tuple(parameters)


def check_def(scope: Scope, call: Node, callee: Node, types: tuple[Type, ...], hint: Type | None) -> tree.Def:
    gives = declared_type(scope.symbols, callee.children[2]) if callee.children[2] else None

    def begin(inner: Scope) -> tuple[tree.Def, Scope]:
        inner, parameters = bind_parameters(inner, callee, types)
        return tree.Def(callee, parameters, tree.Block(callee, gives or EMPTY, ()), gives), inner

    def finish(checked: tree.Def, inner: Scope) -> None:
        if not (value := callee.children[3]):
            checked.complete(value=defs.check_lines(inner, callee, gives, hint))
        else:
            checked.complete(value=check_as(inner, value, gives) if gives else check(inner, value, hint))

    is_telling = hint and hint.sort is Sort.ENUM and not gives
    return scope.follow(call, callee, (types, hint if is_telling else None), begin, finish)


def _result(scope: Scope, call: Node, name: Node) -> tree.Expression | None:
    """If it names an action that gives something."""
    action = scope.symbols.book.entries.get(("action", name.text))
    if not (action and action.children[2] and scope.symbols.declaration(name, "action")):
        return None
    if not scope.act:
        hint = "Its result can stand after `if`, `until`, `give` and `=`. To work a value out, write a def."
        raise Mistake(call.span, f"The action `{name.text}` cannot run here.", hint)
    return scope.act(scope, call, action)


def _chain(scope: Scope, node: Node, first_node: Node, link_nodes: list[Node], hint: Type | None) -> tree.Chain:
    length, links = len(link_nodes), list[tree.Link]()
    scope.symbols.grow(length - 1, node)
    list_hint = hint if hint and hint.many and node.kind == "arithmetic" else None
    first = so_far = check(scope.along(node, length - 1, length), first_node, list_hint)
    for at, link in enumerate(link_nodes, 1):
        sign, operand = link.children
        links.append(check_link(scope.along(node, length - at, length), link, so_far, sign.text, operand, list_hint))
        so_far = evolve(first, type=links[-1].type)  # only its type counts, and a mistake points at its start
    return tree.Chain(node, links[-1].type, first, tuple(links))


def _conditional(scope: Scope, node: Node, case_nodes: list[Node], last: Node, hint: Type | None) -> tree.Conditional:
    """A value that might belong to several enums waits for the type of those after it."""
    length, values, cases = len(case_nodes), dict[Node, tree.Expression](), list[tree.Case]()
    scope.symbols.grow(length - 1, node)
    scopes = {case: scope.along(node, at, length) for at, case in enumerate(case_nodes)}
    for case, inner in scopes.items():
        if hint or not names.needs_context(inner, case.children[0]):
            values[case] = check(inner, case.children[0], hint)
            hint = hint or values[case].type
    otherwise = check(scopes[case_nodes[-1]], last, hint)
    result = otherwise.type
    for case, inner in reversed(scopes.items()):
        value = values.get(case) or check(inner, case.children[0], result)
        result = common(value.type, result, case.span.through(node.span))
        cases.append(tree.Case(case, check_as(inner, case.children[1], FLAG), value, result))
    return tree.Conditional(node, result, tuple(reversed(cases)), otherwise)


def _name(scope: Scope, node: Node, hint: Type | None) -> tree.Expression:
    callee = scope.symbols.book.entries.get(("def", node.text))
    is_plain_def = callee and not callee.children[1].children and node.text not in scope.names
    if is_plain_def and not names.member(scope.symbols, node, hint):
        return _call(scope, node, node, [], hint)
    is_taken = node.text in scope.names or names.storage(scope.symbols, node) or names.member(scope.symbols, node, hint)
    return (None if is_taken else _result(scope, node, node)) or names.resolve(scope, node, hint)


def _field(scope: Scope, node: Node, piece_node: Node, field: Node) -> tree.Expression:
    piece = check(scope, piece_node)
    if piece.type.sort is not Sort.PIECE or piece.type.many:
        hint = "Only a single piece has fields."
        if field.text in scope.symbols.book.names("zone", "var"):
            hint = f"Write `{field.text}[{piece.text}]`."
        elif field.text in (*FUNCTIONS, *functions.HABITS, *scope.symbols.book.names("def")):
            hint = f"Write `{functions.HABITS.get(field.text, field.text)}({piece.text})`."
        elif piece.type.sort is Sort.PIECE:
            hint = f"Write `top({piece.text}).{field.text}`, or `[c.{field.text} for c in {piece.text}]`."
        raise Mistake(field.span, f"{piece.quoted} is {describe(piece.type)}, which has no fields.", hint)
    return names.field_of(scope.symbols, node, piece)


def with_key(scope: Scope, node: Node, field: tree.FieldOf) -> tree.FieldOf:
    """`card.cost[gem]`, from `card.cost`."""
    if not field.per or node.children[2:]:
        raise Mistake(node.span, f"`{field.name}` does not take that many values.", "See how the field is declared.")
    return evolve(field, syntax=node, type=field.type.item, key=check_as(scope, node.children[1], field.per))


def _index(scope: Scope, node: Node, base: Node, indexes: list[Node]) -> tree.Expression:
    span = node.span
    stored = names.storage(scope.symbols, base) if base.kind == "name" and base.text not in scope.names else None
    if stored and stored.per:
        if len(indexes) != len(stored.per):
            needed = "1 value" if len(stored.per) == 1 else f"{len(stored.per)} values"
            raise Mistake(span, f"`{base.text}` takes {needed} in one pair of brackets.", names.index_hint(stored))
        keys = tuple(check_as(scope, index, per) for index, per in zip(indexes, stored.per, strict=True))
        return names.stored(scope.symbols, node, stored, keys)
    if base.text not in scope.names and not stored and scope.symbols.declaration(base, "def"):
        callee = scope.symbols.book.entries["def", base.text]
        if callee.children[1].children:
            raise Mistake(span, f"`{base.text}` is a def, which takes round brackets.", f"Write `{base.text}(…)`.")
    items = check(scope, base)
    if isinstance(items, tree.FieldOf) and items.per and not items.key and not indexes[1:]:
        return with_key(scope, node, items)
    position = check(scope, indexes[0])
    if stored and not (items.type.many and position.type.sort is Sort.NUMBER):
        hint = f"Leave out the brackets, or declare it with `per {position.type.name}`."
        raise Mistake(span, f"There is only one `{base.text}`.", hint)
    if len(indexes) > 1:
        raise Mistake(indexes[1].span, "A list takes one position.", "Leave this out.")
    fit(position, NUMBER)
    return tree.Item(node, need_list(items).item, items, position)


def _call(scope: Scope, node: Node, name: Node, arguments: list[Node], hint: Type | None) -> tree.Expression:
    if callee := scope.symbols.declaration(name, "def"):
        values, types = check_arguments(scope, node, callee, arguments)
        checked = check_def(scope, node, callee, types, hint)
        return tree.DefCall(node, checked.gives or checked.value.type, checked, values)
    if result := _result(scope, node, name):
        return result
    if name.text == "team":
        return teams.check_team(scope, node, arguments)
    if name.text == "times":
        return functions.times(scope, node, arguments)
    if name.text == "lines":
        raise Mistake(node.span, "`lines` can only be gone through.", "Write `… for line in lines(Cell, 3)`.")
    if name.text in boards.ON_BOARDS:
        return boards.check_function(scope, node, arguments)
    if name.text == "knows":
        return functions.knows(scope, node, [check(scope, argument) for argument in arguments])
    if name.text not in FUNCTIONS and scope.symbols.declaration(name, "grid"):
        return boards.check_cell(scope, node, arguments)
    if name.text not in FUNCTIONS:
        raise functions.not_callable(scope.symbols, name)
    if name.text in ("min", "max") and len(arguments) == 2:
        values = _pair(scope, arguments[0], arguments[1])
    elif name.text in ("after", "before", "around", "position") and len(arguments) == 2:
        values = _item_and_list(scope, *arguments)
    elif name.text == "ranked" and len(arguments) == 1 and _has_keys(arguments[0]):
        values = (loops.check_ranking(scope, arguments[0]),)
    else:
        values = tuple(check(scope, argument) for argument in arguments)
    return functions.check_call(node, values)


def _has_keys(node: Node) -> bool:
    return node.kind == "comprehension" and bool(node.children[2])


def _pair(scope: Scope, left: Node, right: Node, hint: Type | None = None) -> tuple[tree.Expression, tree.Expression]:
    """Two values that should be of one type, each helping to read the other."""
    if not hint and names.needs_context(scope, left):
        second = check(scope, right)
        return check(scope, left, second.type), second
    first = check(scope, left, hint)
    return first, check(scope, right, hint or first.type)


def _item_and_list(scope: Scope, item: Node, source: Node) -> tuple[tree.Expression, tree.Expression]:
    if source.kind in ("listing", "range") and not names.needs_context(scope, item):
        value = check(scope, item)
        need_list(items := check(scope, source, value.type.listed))
    else:
        items = check(scope, source)
        value = check(scope, item, need_list(items).item)
    hint = names.field_hint(scope.symbols, value, items.type.item)
    common(value.type, items.type.item, item.span.through(source.span), hint)
    return value, items


def _listing(scope: Scope, node: Node, items: tuple[Node, ...], hint: Type | None) -> tree.Expression:
    values: list[tree.Expression] = []
    joined: Type | None = None
    for item in items:
        values.append(check(scope, item, hint.item if hint else joined))
        if values[-1].type.many:
            raise Mistake(item.span, "A list cannot hold another list.", _joining_hint(items, len(values) - 1))
        joined = common(joined or values[-1].type, values[-1].type, node.span)
    return tree.Listing(node, joined.listed if joined else EMPTY, tuple(values))


def _joining_hint(items: tuple[Node, ...], at: int) -> str:
    """The item there is a list. Written out in full, since `0 + 2 to 10` would be taken for a sum."""
    if len(items) == 1:
        return "Leave out the square brackets round it."
    parts = [f"[{', '.join(item.text for item in items[:at])}]"] * bool(at)
    is_last = at + 1 == len(items)
    parts += [items[at].text if items[at].kind in ("name", "index", "call", "listing") else f"({items[at].text})"]
    return f"Join the lists with `+`: `{' + '.join(parts if is_last else [*parts, '[…]'])}`."


def _range(scope: Scope, node: Node, low: Node, high: Node, hint: Type | None) -> tree.Expression:
    first, last = _pair(scope, low, high, hint.item if hint else None)
    if first.type.many and low.kind == "arithmetic":
        start = low.children[-1].children[1]
        remedy = f"Put the range in round brackets: `({start.text} to {high.text})`."
        raise Mistake(low.span, f"This range would start at the list {first.quoted}.", remedy)
    ends = common(first.type, last.type, node.span).present
    if ends.many or ends.sort not in (Sort.ENUM, Sort.PLAYER):
        ends = NUMBER
    return tree.Range(node, ends.listed, fit(first, ends), fit(last, ends))


def _compare(scope: Scope, node: Node, left: Node, sign: str, right: Node) -> tree.Expression:
    first, second = _pair(scope, left, right)
    hint = names.field_hint(scope.symbols, first, second.type) or names.field_hint(scope.symbols, second, first.type)
    shared = common(first.type, second.type, node.span, hint)
    if sign not in ("==", "!="):
        if shared.many:
            message = "Lists are not higher or lower than one another."
            raise Mistake(node.span, message, "Compare `count(…)` or `sum(…)`.")
        need_order(first, names.field_hint(scope.symbols, first, NUMBER))
        present(second)
    return tree.Binary(node, FLAG, sign, first, second)
