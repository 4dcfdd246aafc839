"""Options, and the settings that a caller gives them."""

import re
from collections.abc import Mapping

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, listed, suggest
from gamespec_compiler.graph.rules import Option, RuleGraph
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.lowering.expressions import declared_type, fixed_value, lower
from gamespec_compiler.lowering.fitting import widest
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook

Setting = int | bool | str
_FLAG_WORDS = {"yes": 1, "true": 1, "on": 1, "1": 1, "no": 0, "false": 0, "off": 0, "0": 0}


class BadSetting(Exception):
    """The caller, not the spec, asked for a number of players or an option that the game does not have."""


def by_current_name(book: Rulebook, settings: Mapping[str, Setting]) -> dict[str, Setting]:
    options = book.names("option")
    current = {former: name for name in options for former in book.former_names.get(name, ())}
    current |= {name: name for name in options}
    for name in settings:
        if name not in current and name not in book.doubtful:
            hint = suggest(str(name), options, f"It has {listed(options, 'and', 30)}." if options else "It has none.")
            raise BadSetting(f"The game has no option `{name}`. {hint}")
    return {current.get(name, name): value for name, value in settings.items()}


def declare_option(symbols: Symbols, node: Node, settings: Mapping[str, Setting]) -> None:
    name, type_node, value_node = node.children
    if type_node:
        option_type = declared_type(symbols, type_node)
    else:
        option_type = widest(lower(Scope(symbols, fixed=True), value_node).type)
    if option_type.many or option_type.optional or option_type.sort is Sort.PIECE:
        hint = "Make one option for each value."
        raise Mistake(value_node.span, "An option is a number, `yes` or `no`, or a value of an enum.", hint)
    value = fixed_value(symbols, value_node, option_type)
    if name.text in settings:
        value = _read_setting(name.text, settings[name.text], option_type)
    former_names = symbols.book.former_names.get(name.text, ())
    option = Option(name.text, name.span, node.doc, option_type, value, node.assumed, former_names)
    symbols.options[name.text] = (len(symbols.options), option)


def reset_options(graph: RuleGraph, settings: Mapping[str, Setting]) -> RuleGraph | None:
    """The graph with other values for some options, or None if that takes a new compilation."""
    options = {option.name: option for option in graph.options}
    for name, setting in settings.items():
        if name not in options or options[name].shapes:
            return None
        options[name] = evolve(options[name], value=_read_setting(name, setting, options[name].type))
    return evolve(graph, options=tuple(options.values()))


def _read_setting(name: str, setting: Setting, option_type: Type) -> int:
    word = str(setting).strip()
    if option_type.sort is Sort.NUMBER:
        if re.fullmatch(r"[-+]?[0-9]{1,10}", word) and int(word) in option_type.values:
            return int(word)
        allowed = f"a whole number from {option_type.low:,} to {option_type.high:,}"
    else:
        words = {known.lower(): value for value, known in enumerate(option_type.words)}
        if word in option_type.words:
            return option_type.words.index(word)
        if (value := (_FLAG_WORDS if option_type.sort is Sort.FLAG else words).get(word.lower())) is not None:
            return value
        allowed = listed(option_type.words)
    raise BadSetting(f"The option `{name}` cannot be `{word[:40]}`. It takes {allowed}.")
