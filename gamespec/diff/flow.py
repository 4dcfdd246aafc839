"""Comparing what is written as lines: declarations, states, moves, and the arrows in them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from attrs import evolve

from gamespec.diff.changes import Change, Version
from gamespec.diff.outlines import Arrow, Part, Rule, Tokens
from gamespec.diff.pairing import Pairing, Shape
from gamespec.diff.remarks import is_changed, pair_moves, remarks_on
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.symbols import Symbol

_ShapeOf = Callable[[Tokens], Shape]


def compare_part(pairing: Pairing, old: Part | None, new: Part | None) -> Iterator[Change]:
    either = new or old
    assert either
    is_same = bool(old and new and _body(old, pairing.old_shape) == _body(new, pairing.new_shape))
    if not is_same:
        lines = tuple(_line_changes(pairing, _own_lines(old), _own_lines(new)))
        change = Change(either.symbol.sort, _version(old), _version(new), subject_of(either), lines)
        if old and new:
            moves = [(was, now) for was, now in pair_moves(pairing, old, new) if was and now]
            edited = (now[0].written for was, now in moves if is_changed(pairing, was, now))
            spans = tuple(move.name_span for move in edited if isinstance(move, tree.Move))
            change = evolve(change, remarks=tuple(remarks_on(pairing, old, new)), changed_moves=spans)
        yield change
    old_arrows, new_arrows = (part.arrows if part else [] for part in (old, new))
    pairs = zip(old_arrows, new_arrows, strict=True) if is_same else _pair_arrows(pairing, old_arrows, new_arrows)
    for before, after in pairs:
        if not (before and after and _route(before, pairing.old_shape) == _route(after, pairing.new_shape)):
            subject = f"arrow in {subject_of(either)}"
            yield Change("arrow", _arrow_version(old, before), _arrow_version(new, after), subject)


def subject_of(part: Part) -> str:
    symbol = part.symbol
    if part.event:
        return part.declaration.text.removesuffix(":")
    return f"{symbol.sort} {symbol.name}" + (f" of {symbol.owner.sort} {symbol.owner.name}" if symbol.owner else "")


def _own_lines(part: Part | None) -> list[Rule]:
    """The pieces under a zone are compared by themselves."""
    return part.lines[: 1 if part.symbol.sort == "zone" else None] if part else []


def _body(part: Part, shape_of: _ShapeOf) -> object:
    """Without its narration, and without where its arrows lead."""
    if part.symbol.sort == "piece":  # the order of the fields changes no rule
        return Counter(shape_of(line.tokens) for line in part.lines)
    rules = [line for line in _own_lines(part) if not line.is_narration]
    rows = [
        (str(line.depth), *(("->",) if isinstance(line.written, tree.Jump | tree.End) else line.tokens))
        for line in rules
    ]
    return shape_of((*(token for row in rows for token in row), *_passing_names(part)))


def _passing_names(part: Part) -> Tokens:
    """Those that an `end` uses, since only the whole part tells which `let` or argument each one is."""
    return tuple(token for arrow in part.arrows for token in arrow.target if isinstance(token, Symbol) and token.place)


def _route(arrow: Arrow, shape_of: _ShapeOf) -> tuple[Shape, Shape]:
    return shape_of(arrow.guard), shape_of(arrow.target)


def _pair_arrows(pairing: Pairing, olds: list[Arrow], news: list[Arrow]) -> list[tuple[Arrow | None, Arrow | None]]:
    """First those that are the same, then those that lead the same way, then those under the same conditions."""
    old_routes = {at: _route(arrow, pairing.old_shape) for at, arrow in enumerate(olds)}
    new_routes = {at: _route(arrow, pairing.new_shape) for at, arrow in enumerate(news)}
    partners: dict[int, Arrow] = {}
    for aspect in (slice(0, 2), slice(1, 2), slice(0, 1)):
        for at, route in list(new_routes.items()):
            found = next((old for old, other in old_routes.items() if other[aspect] == route[aspect]), None)
            if found is not None:
                partners[at] = olds[found]
                del old_routes[found], new_routes[at]
    return [*((olds[at], None) for at in old_routes), *((partners.get(at), new) for at, new in enumerate(news))]


def _line_changes(pairing: Pairing, olds: list[Rule], news: list[Rule]) -> Iterator[str]:
    old_keys: Sequence[Hashable]
    new_keys: Sequence[Hashable]
    old_keys, new_keys = (
        [(line.depth, (line.written.text,) if line.is_narration else shape_of(line.tokens)) for line in lines]
        for lines, shape_of in ((olds, pairing.old_shape), (news, pairing.new_shape))
    )
    if old_keys == new_keys:  # one passing name has taken the place of another
        old_keys, new_keys = ([(line.depth, (line.written.text,)) for line in lines] for lines in (olds, news))
    return marked_lines(old_keys, new_keys, [*map(_indented, olds)], [*map(_indented, news)])


def marked_lines(
    old_keys: Sequence[Hashable], new_keys: Sequence[Hashable], olds: Sequence[str], news: Sequence[str]
) -> Iterator[str]:
    """For `Change.lines`. Two lines are the same if their keys are."""
    matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=False)
    for verdict, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if verdict != "equal":
            yield from (f"- {line}" for line in olds[old_start:old_end])
        yield from (f"{' ' if verdict == 'equal' else '+'} {line}" for line in news[new_start:new_end])


def _indented(line: Rule) -> str:
    return "  " * line.depth + line.written.text


def _version(part: Part | None) -> Version | None:
    if not part:
        return None
    owner = part.symbol.owner
    text = "\n".join(map(_indented, _own_lines(part)))
    return Version(part.symbol.name, text, part.declaration.name_span, owner.name if owner else part.event)


def _arrow_version(part: Part | None, arrow: Arrow | None) -> Version | None:
    if not (part and arrow):
        return None
    symbol, node = part.symbol, arrow.written
    place = (symbol.owner.name, symbol.name) if symbol.owner else (symbol.name, "")
    return Version(node.state if isinstance(node, tree.Jump) else "", arrow.text, node.span, *place)
