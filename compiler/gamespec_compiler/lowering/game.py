"""Lowering a whole rulebook, in the order in which its parts depend on one another."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Report
from gamespec_compiler.graph.rules import Formula, Kind, RuleGraph
from gamespec_compiler.graph.types import FLAG, NUMBER, Sort, Type
from gamespec_compiler.lowering import build, equipment
from gamespec_compiler.lowering.contents import list_pieces
from gamespec_compiler.lowering.expressions import lower, lower_as, parameters_of
from gamespec_compiler.lowering.options import BadSetting, Setting, by_current_name, declare_option
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.lowering.statements import lower_block
from gamespec_compiler.lowering.states import lower_state
from gamespec_compiler.lowering.texts import gather_rewordings, list_topics, lower_hints, lower_languages
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook

_Result = TypeVar("_Result")


def begin(book: Rulebook, grammar: Grammar, report: Report, players: int | None) -> Symbols:
    """The symbols that every game has."""
    counts = player_counts(book)
    players = counts[0] if players is None else players
    if players not in counts or isinstance(players, bool):
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise BadSetting(f"{book.headings[-1].name} is for {allowed} players, not {players}.")
    player = Type(Sort.PLAYER, "Player", 0, players - 1, tuple(f"P{seat + 1}" for seat in range(players)))
    symbols = Symbols(book, grammar, report, player, counts, {"Number": NUMBER, "Flag": FLAG, "Player": player})
    symbols.states = {name: symbols.new_site() for name in book.names("state")}
    return symbols


def player_counts(book: Rulebook) -> range:
    line = book.entries.get(("players",))
    if not line:
        if "players" in book.doubtful:
            raise AlreadyReported
        raise Mistake(book.headings[0].span, "The game does not say how many can play.", "Add `players 2 to 4`.")
    fewest, most = (int((end or line.children[0]).text) for end in line.children)
    if not 1 <= fewest <= most <= limits.PLAYERS:
        hint = f"A game has 1 to {limits.PLAYERS} players, and the lower number comes first."
        raise Mistake(line.span, "A game cannot have that number of players.", hint)
    return range(fewest, most + 1)


def lower_game(symbols: Symbols, settings: Mapping[str, Setting]) -> RuleGraph:
    """The graph is whole only if nothing was reported."""
    book, settings = symbols.book, by_current_name(symbols.book, settings)

    def each(kind: str, lower_one: Callable[[Symbols, Node], _Result]) -> list[_Result]:
        results: list[_Result] = []
        for node in book.all(kind):
            done = len(results)
            with symbols.report.catching():
                if kind not in ("state", "action", "measure") and not (kind == "def" and node.children[1].children):
                    equipment.check_name_is_free(symbols, node)
                results.append(lower_one(symbols, node))
            if len(results) == done:
                symbols.faulty.add(node.name)
        return results

    gather_rewordings(symbols)
    each("enum", equipment.declare_enum)
    each("option", lambda symbols, node: declare_option(symbols, node, settings))
    each("grid", equipment.declare_grid)
    each("piece", equipment.declare_kind)
    each("zone", equipment.declare_zone)
    pieces = list_pieces(symbols)
    opening = tuple(effect for effects in each("var", equipment.declare_variable) for effect in effects)
    states = tuple(each("state", lower_state))
    measures = tuple(each("measure", _measure))
    hints, languages = lower_hints(symbols), lower_languages(symbols)
    kinds, lines = _kinds(symbols), tuple(symbols.lines)
    # Each def and action is lowered once more by itself, to find the mistakes in those that nothing uses.
    formulas = {formula.name: formula for formula in each("def", _formula)}
    each("action", _try_action)
    if not book.all("state") and not book.doubtful:
        raise Mistake(book.headings[-1].span, "The game has no states.", "Play begins in the first `state`. Add one.")
    gauges = [formulas[name] for name in hints if name in formulas and name != "score"]
    for gauge in gauges:
        with symbols.report.catching():
            _check_gauge(gauge)
    return RuleGraph(
        title=book.headings[-1].name,
        span=book.headings[-1].span,
        player_counts=symbols.player_counts,
        player=symbols.player,
        options=tuple(evolve(option, shapes=option.name in symbols.shaping) for _, option in symbols.options.values()),
        enums=tuple(enum for enum in symbols.types.values() if enum.sort is Sort.ENUM),
        kinds=kinds,
        pieces=pieces,
        zones=tuple(zone for _, zone in symbols.zones.values()),
        variables=tuple(variable for _, variable in symbols.variables.values()),
        opening=opening,
        states=states,
        score=formulas.get("score"),
        payoff=formulas.get("payoff"),
        measures=measures,
        slots=symbols.slots,
        sites=symbols.sites,
        gauges=tuple(gauges),
        hints=hints,
        lines=lines,
        languages=languages,
        topics=list_topics(symbols),
    )


def _kinds(symbols: Symbols) -> tuple[Kind, ...]:
    return tuple(
        evolve(kind, fields=tuple(evolve(f, rolled=(index, at) in symbols.rolled) for at, f in enumerate(kind.fields)))
        for index, kind in symbols.kinds.values()
    )


def _own_scope(symbols: Symbols, node: Node) -> tuple[Scope, tuple[Type, ...], tuple[int, ...]]:
    scope, slots = Scope(symbols, measuring=True).entering(node, node), []
    parameters = parameters_of(symbols, node)
    for name, parameter_type in parameters:
        scope, slot = scope.with_local(name, parameter_type)
        slots.append(slot)
    return scope, tuple(parameter_type for _, parameter_type in parameters), tuple(slots)


def _formula(symbols: Symbols, node: Node) -> Formula:
    name, _, body = node.children
    scope, per, slots = _own_scope(symbols, node)
    if name.text in ("score", "payoff"):
        if per != (symbols.player,):
            hint = f"Write `def {name.text}(p: Player) = …`."
            raise Mistake(name.span, f"The {name.text} is worked out for one player at a time.", hint)
        value = lower_as(evolve(scope, measuring=False), body, NUMBER)
    else:
        value = lower(scope, body)
    return Formula(name.text, name.span, node.doc, per, slots, value)


def _try_action(symbols: Symbols, node: Node) -> None:
    lower_block(_own_scope(symbols, node)[0], node.body)


def _measure(symbols: Symbols, node: Node) -> Formula:
    name, body = node.children
    scope = Scope(symbols, measuring=True)
    value = lower(scope, body)
    if value.type != FLAG:
        value = build.arithmetic("+", lower_as(scope, body, NUMBER), 0, body.span)
    return Formula(node.name, name.span, node.doc, (), (), value)


def _check_gauge(gauge: Formula) -> None:
    is_table = all(per.is_finite and not (per.many or per.optional) for per in gauge.per)
    if not is_table or gauge.size > limits.VALUES or gauge.value.type.sort is Sort.PIECE:
        hint = "A displayed def takes players or enum values, and gives something other than pieces."
        raise Mistake(gauge.span, f"`{gauge.name}` cannot be displayed.", hint)
