"""A seat's view as a fixed number of floats. It reads only that and its context, so it knows no more than the seat."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gamespec.adapters.actions import Actions, Spelling
from gamespec.adapters.columns import FieldColumns, Mark, VariableColumns
from gamespec.adapters.context import DecisionContext
from gamespec.errors import UsageError
from gamespec.seats.values import UNKNOWN, Json, plain
from gamespec.seats.views import flattened
from gamespec_compiler.analysis.inventory import faces_of, printed_fields
from gamespec_compiler.graph.rules import RuleGraph

Tensor = NDArray[np.float32]

BOTTOM_PIECES = 4  # of each pile are given one by one, as is the top one: enough for a trick, or a row of cards
MOST_FLOATS = 10_000_000


class TensorLayout:
    """The layout of a flat tensor."""

    def __init__(self, shapes: dict[str, tuple[int, ...]]) -> None:
        self.shapes, self.size = shapes, sum(map(math.prod, shapes.values()))

    def blank(self) -> Tensor:
        return np.zeros(self.size, np.float32)

    def parts(self, tensor: Tensor) -> dict[str, Tensor]:
        """Named windows onto the tensor, or onto each of a stack of them."""
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            end = start + math.prod(shape)
            parts[name], start = tensor[..., start:end].reshape(tensor.shape[:-1] + shape), end
        return parts


class Tensors(TensorLayout):
    def __init__(self, graph: RuleGraph, actions: Actions, context: DecisionContext) -> None:
        self._graph = graph
        self._kinds = [_PileEncoder(graph, kind) for kind in range(len(graph.kinds))]
        self._states = {name: at for at, name in enumerate(dict.fromkeys(state.name for state in graph.states))}
        self._variables = [(held, VariableColumns(graph, held)) for held in graph.variables if not held.is_internal]
        self._kept = {held.name: (held, VariableColumns(graph, held)) for held in context.public}
        shapes: dict[str, tuple[int, ...]] = {
            "seat": (graph.players,),
            "to_move": (graph.players,),
            "state": (len(self._states),),
            **({"decision": (context.decisions,)} if context.decisions else {}),
            **{f"var {held.name}": (held.size, columns.width) for held, columns in self._variables},
            **{name: (held.size, columns.width) for name, (held, columns) in self._kept.items()},
            **{f"zone {zone.name}": (zone.size, self._kinds[zone.kind].width) for zone in graph.zones},
            **({"begun": (actions.longest - 1, actions.count)} if actions.longest > 1 else {}),
            **({"chosen": (actions.count,)} if actions.has_steps else {}),
        }
        super().__init__(shapes)
        if self.size > MOST_FLOATS:
            raise UsageError(
                f"An observation of {graph.title} needs {self.size:,} numbers; the limit is {MOST_FLOATS:,}."
            )

    def encode(self, view: Json, begun: Spelling = (), chosen: Iterable[int] = ()) -> Tensor:
        """The view has its context added. The seat has `begun` to spell a move, and `chosen` some steps of one."""
        tensor = self.blank()
        parts = self.parts(tensor)
        parts["seat"][view["seat"]] = 1
        if not view["over"]:
            parts["to_move"][view["to_move"]] = 1
        self.write_state_and_variables(parts, view)
        if view["decision"] is not None:
            parts["decision"][view["decision"]] = 1
        for name, cells in view["kept"].items():
            held, columns = self._kept[name]
            for offset, row in enumerate(parts[name]):
                add_marks(
                    row, columns.marks(cells.get(offset, [] if held.type.many else plain(held.type, held.default)))
                )
        for zone in self._graph.zones:
            for row, pile in zip(parts[f"zone {zone.name}"], flattened(zone, view["zones"]), strict=True):
                self._kinds[zone.kind].write(row, [] if pile == UNKNOWN else pile)
        for step, action in enumerate(begun):
            parts["begun"][step, action] = 1
        for action in chosen:
            parts["chosen"][action] += 1
        return tensor

    def write_state_and_variables(self, parts: dict[str, Tensor], view: Json) -> None:
        parts["state"][self._states[view["state"]]] = 1
        for held, columns in self._variables:
            for row, value in zip(parts[f"var {held.name}"], flattened(held, view["variables"]), strict=True):
                add_marks(row, columns.marks(value))


def add_marks(row: Tensor, marks: Iterable[Mark]) -> None:
    for column, amount in marks:
        row[column] += amount


class _PileEncoder:
    """A pile's row: its size; how many pieces of each face are known to be in it; the same for each value of
    each field; and then the known fields of the top piece and of the bottom few."""

    def __init__(self, graph: RuleGraph, kind: int) -> None:
        fields, faces = graph.kinds[kind].fields, faces_of(graph, kind)
        self._values = FieldColumns(graph, kind)
        printed = [(at, fields[at]) for at in printed_fields(graph.kinds[kind])]
        self._printed = [field.name for _, field in printed]
        distinct = dict.fromkeys(tuple(plain(field.type, face[at]) for at, field in printed) for face in faces)
        self._faces = {face: at for at, face in enumerate(distinct)} if len(printed) > 1 else {}
        self._bottom = min(BOTTOM_PIECES, len(faces))
        self.width = 1 + len(self._faces) + (2 + self._bottom) * self._values.width

    def write(self, row: Tensor, pile: Sequence[Json]) -> None:
        row[0] = len(pile)
        by_face, by_value = row[1 : 1 + len(self._faces)], row[1 + len(self._faces) :].reshape(2 + self._bottom, -1)
        for position, piece in enumerate(pile):
            if not (face := piece["face"]):
                continue
            if self._faces and all(name in face for name in self._printed):
                by_face[self._faces[tuple(face[name] for name in self._printed)]] += 1
            for column, amount in self._values.marks(piece):
                by_value[0, column] += amount
                if position == len(pile) - 1:
                    by_value[1, column] = amount
                if position < self._bottom:
                    by_value[2 + position, column] = amount
