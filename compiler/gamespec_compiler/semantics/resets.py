"""Checking `reset`."""

from gamespec_compiler.analysis.access import Store, reads
from gamespec_compiler.analysis.inventory import lookalikes
from gamespec_compiler.diagnostics import Mistake, Note
from gamespec_compiler.graph.rules import Variable
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.names import check_distinct, storage
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.syntax.tree import Node

_Named = dict[Store, Node]


def check_reset(scope: Scope, node: Node) -> tree.Reset:
    symbols, (wanted, excepted) = scope.symbols, node.children
    check_distinct([*(wanted.children if wanted.kind == "names" else ()), *excepted.children], "mention of")
    kept = _named(symbols, excepted)
    named = _named(symbols, wanted) if wanted.kind == "names" else dict.fromkeys(_everything(symbols), wanted)
    named = {store: name for store, name in named.items() if store not in kept}
    kinds = {zone.kind for at, zone in symbols.zones.values() if Store("zone", at) in named}
    zones = {kind: _gathered_zones(symbols, kind, named, kept) for kind in sorted(kinds)}
    touched = {zone.kind for at, zone in symbols.zones.values() if Store("zone", at) in kept}
    restored = {Store("zone", at) for kind in kinds - touched for at in zones[kind]} | {
        store for store in named if store.sort == "variable"
    }
    variables = []
    for at, variable in symbols.variables.values():
        if name := named.get(Store("variable", at)):
            variables.append((at, variable, _first_value(symbols, variable, name, restored)))
    symbols.grow(len(kinds) + 4 * len(variables), node)
    return tree.Reset(node, zones, tuple(variables))


def _everything(symbols: Symbols) -> list[Store]:
    zones = (Store("zone", at) for at, _ in symbols.zones.values())
    return [*zones, *(Store("variable", at) for at, _ in symbols.variables.values())]


def _named(symbols: Symbols, names: Node) -> _Named:
    named: _Named = {}
    for name in names.children:
        if not (found := storage(symbols, name)):
            message, hint = f"There is no zone or variable `{name.text}`.", "Only those can be reset."
            raise symbols.unknown(name, message, symbols.book.names("zone", "var"), hint)
        is_variable = isinstance(found, Variable)
        number = (symbols.variables if is_variable else symbols.zones)[name.text][0]
        named[Store("variable" if is_variable else "zone", number)] = name
    return named


def _gathered_zones(symbols: Symbols, kind: int, named: _Named, kept: _Named) -> tuple[int, ...]:
    """A zone gets all its pieces back, so they are taken from every zone that is not kept."""
    zones = {Store("zone", at): zone for at, zone in symbols.zones.values() if zone.kind == kind}
    homes = {Store("zone", piece.zone) for piece in symbols.pieces if piece.kind == kind}
    reset, left = [store for store in zones if store in named], [store for store in zones if store in kept]
    if homeless := sorted(homes - named.keys()):
        home, other = zones[homeless[0]], zones[reset[0]]
        message = f"The pieces in `{other.name}` may have started in `{home.name}`, which is not reset."
        hint = f"Reset both or neither. To empty only `{other.name}`, move its pieces with `put`."
        raise Mistake(kept.get(homeless[0], named[reset[0]]).span, message, hint)
    for alike in lookalikes(symbols.kind_at(kind), kind, symbols.pieces) if left else ():
        if len({(symbols.pieces[piece].zone, symbols.pieces[piece].offset) for piece in alike}) > 1:
            name = kept[left[0]]
            message = f"Alike pieces start in different places, so nobody could tell whose stay in `{name.text}`."
            raise Mistake(name.span, message, "Give them a field that tells them apart, like `owner=player`.")
    return tuple(store.number for store in zones if store not in kept)


def _first_value(symbols: Symbols, variable: Variable, name: Node, restored: set[Store]) -> tree.Expression | None:
    """It is worked out again, so all that it reads must be as it was."""
    if not (value := symbols.first_values.get(variable.name)):
        return None
    folded = symbols.fold(value, variable.type)
    symbols.grow(sum(1 for _ in walk(folded)), name)
    if changed := sorted(reads(folded) - restored):
        other = list(symbols.variables if changed[0].sort == "variable" else symbols.zones)[changed[0].number]
        message = f"`{variable.name}` starts from `{other}`, which is not put back as it was."
        hint = f"Reset both, or leave `{variable.name}` out and give it a value with `=`."
        raise Mistake(name.span, message, hint, Note(value.span, "Its first value is here."))
    return value
