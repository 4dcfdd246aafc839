"""What `gamespec list` says about a game's pieces, and about how its card tables were read."""

import itertools
from collections import Counter
from collections.abc import Sequence

from gamespec.game import Game
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.text.layout import flow, hanging, labelled, wrap
from gamespec.presentation.text.styled import Segment, StyledLine, faint, strong
from gamespec.seats.values import Json, face_data
from gamespec_compiler.graph.rules import Face, Field, Kind, Zone
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics.tables.summary import TableColumn, TableSummary
from gamespec_compiler.sources import in_quotes

_INDENT = 4


def pieces_data(game: Game) -> list[Json]:
    return [
        {"zone": label, **face_data(game.graph.kinds[zone.kind], face), "count": count}
        for zone, label, faces in _piles(game)
        for face, count in faces.items()
    ]


def table_data(table: TableSummary) -> Json:
    columns = [
        {"column": column.letter, "heading": column.heading, "field": column.field, "counts": column.is_count}
        for column in table.columns
    ]
    warnings = [{"check": check, "message": one.message, "hint": one.hint} for check, one in table.warnings.items()]
    return {
        "file": table.source.name,
        "zone": table.zone,
        "kind": table.kind,
        "heading_rows": list(table.heading_rows),
        "piece_rows": list(table.piece_rows),
        "skipped_rows": list(table.skipped_rows),
        "columns": columns,
        "defaults": list(table.defaults),
        "warnings": warnings,
    }


def draw_pieces(game: Game, width: int) -> list[StyledLine]:
    """Where they start. The places of a zone that start alike are listed once."""
    phrases, lines = Phrases(game.lang), []
    for (zone, faces), alike in itertools.groupby(_piles(game), lambda pile: (pile[0], pile[2])):
        first, *others = (label for _, label, _ in alike)
        size = phrases.say_count("{count} piece", "{count} pieces", faces.total())
        size = phrases.say("{pieces} each", pieces=size) if others else size
        lines += wrap([strong(f"{first} … {others[-1]}" if others else first), faint(f", {size}")], width)
        kind = game.graph.kinds[zone.kind]
        sorts = [[faint(f"{count}× " * (count > 1)), Segment(_name(game, kind, face))] for face, count in faces.items()]
        lines += hanging([], flow(sorts, width - _INDENT, gap=3), _INDENT)
    return lines


def draw_table(table: TableSummary, phrases: Phrases, width: int) -> list[StyledLine]:
    rows = [(phrases.say("headings"), table.heading_rows), (phrases.say("pieces"), table.piece_rows)]
    rows += [(phrases.say("left out"), table.skipped_rows)] if table.skipped_rows else []
    facts = [([Segment(what)], [Segment(_rows(numbers, phrases))]) for what, numbers in rows]
    facts += [([faint(f"{one.letter} "), Segment(one.heading[:40])], [_use(one, phrases)]) for one in table.columns]
    if not any(column.is_count for column in table.columns):
        facts.append(([faint(phrases.say("no column"))], [Segment(phrases.say("one of each"))]))
    facts += [
        ([faint(phrases.say("no column"))], [Segment(phrases.say("{field}, by its default", field=name))])
        for name in table.defaults
    ]
    title = [strong(table.source.name), faint(f" → {table.zone}")]
    return wrap(title, width) + hanging([], labelled(facts, width - _INDENT), _INDENT)


def _piles(game: Game) -> list[tuple[Zone, str, Counter[Face]]]:
    piles: dict[tuple[int, int], Counter[Face]] = {}
    for piece in game.graph.pieces:
        piles.setdefault((piece.zone, piece.offset), Counter())[piece.face] += 1
    zones = game.graph.zones
    indexes = {at: zones[at].indexes() for at in {at for at, _ in piles}}
    return [(zones[at], zones[at].label(indexes[at][offset]), piles[at, offset]) for at, offset in sorted(piles)]


def _name(game: Game, kind: Kind, face: Face) -> str:
    """With the fields that the name itself leaves out, since those are what a misread table gets wrong."""
    wording, piece = game.wording, face_data(kind, face)
    named = {part.value for part in kind.label or () if not isinstance(part, str)}
    rest = [
        f"{wording.word(field.name)}={_value(game, field, piece['face'][field.name])}"
        for at, field in enumerate(kind.fields)
        if (kind.label or field.type.sort is Sort.TEXT) and at not in named
    ]
    return wording.value(piece) + (f" ({', '.join(rest)})" if rest else "")


def _value(game: Game, field: Field, value: Json) -> str:
    return in_quotes(" ".join(value.split())) if field.type.sort is Sort.TEXT else game.wording.value(value)


def _use(column: TableColumn, phrases: Phrases) -> Segment:
    if column.is_count:
        return Segment(phrases.say("the count"))
    return Segment(column.field) if column.field else faint(phrases.say("not read"))


def _rows(numbers: Sequence[int], phrases: Phrases) -> str:
    runs = [[number for _, number in run] for _, run in itertools.groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return phrases.say_count("row {rows}", "rows {rows}", len(numbers), rows=spans)
