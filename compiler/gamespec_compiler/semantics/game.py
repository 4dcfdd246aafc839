"""Checking a whole rulebook, in the order in which its parts depend on one another."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Report
from gamespec_compiler.graph.rules import Field, Kind, RuleGraph
from gamespec_compiler.graph.types import FLAG, NUMBER, Sort, Type
from gamespec_compiler.semantics import equipment, tree
from gamespec_compiler.semantics.boards import declare_directions
from gamespec_compiler.semantics.contents import list_pieces
from gamespec_compiler.semantics.display import (
    check_display,
    check_displayed_def,
    has_outgrown_its_display,
    is_of_a_piece,
)
from gamespec_compiler.semantics.expressions import check_def, parameters_of
from gamespec_compiler.semantics.faces import check_faces
from gamespec_compiler.semantics.fields import gather_texts
from gamespec_compiler.semantics.hooks import check_each_is_set_off, gather_hooks
from gamespec_compiler.semantics.measures import check_measure
from gamespec_compiler.semantics.options import by_current_name, declare_option
from gamespec_compiler.semantics.scope import Folder, Scope, Symbols
from gamespec_compiler.semantics.statements import check_action
from gamespec_compiler.semantics.states import check_state
from gamespec_compiler.semantics.strategies import check_strategy, repertoire_of
from gamespec_compiler.semantics.symbols import Glossary
from gamespec_compiler.semantics.teams import declare_teams
from gamespec_compiler.semantics.texts import check_languages, gather_rewordings, list_topics
from gamespec_compiler.semantics.type_rules import fit
from gamespec_compiler.settings import BadSetting, Setting
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook
from gamespec_compiler.vocabulary import SPECIAL_DEFS


def begin(book: Rulebook, grammar: Grammar, report: Report, fold: Folder, players: int | None) -> Symbols:
    """The symbols that every game has."""
    counts = player_counts(book)
    players = counts[0] if players is None else players
    if players not in counts or isinstance(players, bool):
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise BadSetting(f"{book.headings[-1].name} is for {allowed} players, not {players}.")
    player = Type(Sort.PLAYER, "Player", 0, players - 1, tuple(f"P{seat + 1}" for seat in range(players)))
    return Symbols(book, grammar, report, fold, player, counts, {"Number": NUMBER, "Flag": FLAG, "Player": player})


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


def check_game(symbols: Symbols, settings: Mapping[str, Setting]) -> tree.RuleTree:
    """The tree is whole only if nothing was reported."""
    book, settings = symbols.book, by_current_name(symbols.book, settings)
    checked: dict[Node, tree.Declaration | None] = {}

    def each(kind: str, check_one: Callable[[Symbols, Node], tree.Declaration | None]) -> None:
        for node in book.all(kind):
            with symbols.report.catching():
                is_function = kind == "def" and node.children[1].children
                if kind not in ("teams", "state", "action", "measure", "strategy") and not is_function:
                    equipment.check_name_is_free(symbols, node)
                checked[node] = check_one(symbols, node)
            if node not in checked:
                symbols.faulty.add(node.name)
            if kind not in ("state", "measure", "def", "action", "strategy"):
                symbols.checked_callees.clear()  # a name in a def may now mean what has just been declared

    gather_rewordings(symbols)
    each("enum", equipment.declare_enum)
    each("map", equipment.declare_map)
    declare_directions(symbols)
    each("option", partial(declare_option, settings=settings))
    each("grid", equipment.declare_grid)
    each("piece", equipment.declare_kind)
    each("zone", equipment.declare_zone)
    symbols.pieces = pieces = list_pieces(symbols)
    gather_texts(symbols)
    symbols.piece_counts = {name: sum(one.kind == at for one in pieces) for name, (at, _) in symbols.kinds.items()}
    symbols.checked_callees.clear()
    each("var", equipment.declare_variable)
    each("teams", declare_teams)
    gather_hooks(symbols)
    each("state", check_state)
    each("measure", check_measure)
    (hints, signs), languages, kinds = check_display(symbols), check_languages(symbols), _kinds(symbols)
    # Each def and action is checked once more by itself, to find the mistakes in those that nothing uses.
    each("def", partial(_def, hints=hints))
    each("action", _action)
    if not symbols.report.failures:
        check_each_is_set_off(symbols)
    if book.all("strategy"):
        rules = filter(None, (*checked.values(), *symbols.whens.values()))
        each("strategy", partial(check_strategy, repertoire=repertoire_of(rules)))
    if not book.all("state") and not book.doubtful:
        raise Mistake(book.headings[-1].span, "The game has no states.", "Play begins in the first `state`. Add one.")
    graph = RuleGraph(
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
        hints=hints,
        languages=languages,
        topics=list_topics(symbols),
        card_texts=tuple(symbols.card_texts[node] for node in book.all("when") if node in symbols.card_texts),
        faces=check_faces(symbols),
        signs=signs,
    )
    checked |= symbols.whens
    declarations = {key: checked.get(node) or _as_written(node) for key, node in book.entries.items()}
    glossary = Glossary(book.entries.values(), symbols.references)
    headings = tuple(map(tree.Declaration, book.headings))
    return tree.RuleTree(
        graph, headings, declarations, book.former_names, glossary, tuple(symbols.tables), tuple(symbols.actions)
    )


def _as_written(node: Node) -> tree.Declaration:
    sort = tree.Wording if node.kind in ("piece", "text", "word", "about") else tree.Declaration
    return sort(node, body=tuple(map(tree.Declaration, node.body)))


def _kinds(symbols: Symbols) -> tuple[Kind, ...]:
    def marked(field: Field, key: tuple[int, int]) -> Field:
        return evolve(field, changes=key in symbols.rolled | symbols.assigned, is_assigned=key in symbols.assigned)

    return tuple(
        evolve(kind, fields=tuple(marked(field, (index, at)) for at, field in enumerate(kind.fields)))
        for index, kind in symbols.kinds.values()
    )


def _def(symbols: Symbols, node: Node, hints: dict[str, tuple[str, ...]]) -> tree.Def:
    name, per = node.children[0], parameters_of(symbols, node)
    is_special = name.text in SPECIAL_DEFS
    if is_special and per != (symbols.player,):
        hint = f"Write `def {name.text}(p: Player) = …`."
        raise Mistake(name.span, f"The {name.text} is worked out for one player at a time.", hint)
    is_on_pieces = name.text in hints and is_of_a_piece(per)
    scope = Scope(symbols, measuring=not (is_special or is_on_pieces), advising=not (is_special or name.text in hints))
    checked = check_def(scope, node, node, per, NUMBER if is_special else None)
    if is_special:
        fit(checked.value, NUMBER)
    elif is_on_pieces and has_outgrown_its_display(symbols, checked, name):
        del hints[name.text]
    elif name.text in hints:
        check_displayed_def(checked, name, per)
    return checked


def _action(symbols: Symbols, node: Node) -> tree.Action:
    types = parameters_of(symbols, node)
    is_used = (node, types, False, False, False) in symbols.checked_callees
    return check_action(Scope(symbols, measuring=not is_used), node, node, types)
