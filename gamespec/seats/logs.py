"""The events of a match as one seat saw them."""

from collections.abc import Iterable

from gamespec.interpreter.events import Chose, Drawn, Ended, Event, Handled, Passed, Performed, Rested, Said, Sighting
from gamespec.interpreter.program import Program
from gamespec.seats.values import UNKNOWN, Json, piece_data, seen_data
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.types import NONE


def tell(program: Program, events: Iterable[Event], seat: int | None, wording: Wording) -> list[dict[str, Json]]:
    """With the "text" of each move and each line of narration."""
    entries = entries_of(program, events, seat)
    for entry in entries:
        if entry["type"] in ("move", "say"):
            entry["text"] = wording.entry(entry)
    return entries


def entries_of(program: Program, events: Iterable[Event], seat: int | None) -> list[dict[str, Json]]:
    """For a seat, the events are those of its witness."""
    return [entry for event in events if (entry := _entry(program, event, seat))]


def _entry(program: Program, event: Event, seat: int | None) -> dict[str, Json] | None:
    graph = program.graph
    match event:
        case Handled():
            return _handling(program, event, seat)
        case Passed() | Performed() | Rested():
            return None
        case Chose() if event.rule.step != "whole":
            return None
        case Chose():
            arguments = _arguments(program, event, seat)
            return {"type": "move", "seat": event.seat, "name": event.rule.name, "args": arguments}
        case Said():
            typed = zip(graph.lines[event.line].types, event.values, strict=True)
            values = [seen_data(program, value_type, value, seat) for value_type, value in typed]
            return {"type": "say", "line": event.line, "values": values}
        case Drawn():
            variable = graph.variables[event.variable]
            name, value = variable.label(variable.indexes()[event.offset]), event.value
            return {"type": "chance", "variable": name, "value": seen_data(program, variable.type, value, seat)}
        case Ended():
            return {"type": "end", "winners": list(event.winners), "scores": list(event.scores)}


def _handling(program: Program, event: Handled, seat: int | None) -> dict[str, Json]:
    entry: dict[str, Json] = {"type": event.how, "zone": _pile_name(program, event.pile)}
    if event.how != "shuffle":
        entry["pieces"] = [piece_data(program, piece, seat) for piece in event.pieces]
    if event.source is not None:
        entry["from"], entry["under"] = _pile_name(program, event.source), event.under
    return entry


def _pile_name(program: Program, pile: int) -> str:
    return UNKNOWN if pile == NONE else program.layout.pile_name(pile)


def _arguments(program: Program, event: Chose, seat: int | None) -> list[Json]:
    arguments = []
    for parameter, value in zip(event.rule.parameters, event.arguments, strict=True):
        arguments.append(seen_data(program, parameter.source.type, value, seat))
        if isinstance(value, Sighting) and value.place:
            arguments[-1] |= {"zone": program.layout.pile_name(value.place[0]), "position": value.place[1]}
    return arguments
