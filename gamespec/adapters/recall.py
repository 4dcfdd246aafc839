"""All that a seat has seen, as a fixed number of floats: its view now, and a row for each step that led there.

It is made only of what `GameNode.recollection` tells in words, so it knows no more than that. A row has no room for all
that a step may tell, such as each roll in a loop, so a faint fingerprint of the words makes sure that it knows no less.
"""

import hashlib
from collections.abc import Hashable, Iterator
from weakref import WeakKeyDictionary

import numpy as np

from gamespec.adapters.columns import MOST_ONE_HOT, FieldColumns
from gamespec.adapters.tensors import Tensor, TensorLayout, add_marks
from gamespec.adapters.tree import GameNode, Moment, Tree
from gamespec.seats.values import UNKNOWN, Json, plain
from gamespec_compiler.analysis.bounds import argument_bounds
from gamespec_compiler.analysis.inventory import is_piece, kind_of, written_moves
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import Sort

_FINGERPRINT_BYTES = 8
_FAINT = 2**-12  # so that a learner has little to gain from it; a byte times this is exact even in 16 bits


class Recall(TensorLayout):
    def __init__(self, tree: Tree, most_moves: int) -> None:
        graph, self._now = tree.game.graph, tree.tensors
        self._verbs = _numbered(rule.name for rule in written_moves(graph))
        self._values = [FieldColumns(graph, kind) for kind in range(len(graph.kinds))]
        self._kinds = {kind.name: at for at, kind in enumerate(graph.kinds)}
        self._arguments = _numbered(_argument_columns(graph, self._values))
        # Where several moves are revealed in one step, each seat has its own row.
        self._has_rows = any(state.decision and state.decision.together for state in graph.states)
        rows = (graph.players,) * self._has_rows
        self._piles = {zone.label(index): (zone, at) for zone in graph.zones for at, index in enumerate(zone.indexes())}
        self._step = TensorLayout(
            {
                "mover": (graph.players,),
                "verb": (*rows, len(self._verbs)),
                "arguments": (*rows, len(self._arguments)),
                **{name: shape for name, shape in self._now.shapes.items() if name.split()[0] in ("state", "var")},
                **{f"zone {zone.name}": (zone.size, self._values[zone.kind].width) for zone in graph.zones},
            }
        )
        self._most_steps = 1 + most_moves  # the first is the setup
        past = {f"past {name}": (self._most_steps, *shape) for name, shape in self._step.shapes.items() if all(shape)}
        super().__init__({**self._now.shapes, **past, "fingerprint": (_FINGERPRINT_BYTES,)})
        self._rows = WeakKeyDictionary[Moment, dict[int, Tensor]]()

    def encode(self, node: GameNode, seat: int) -> Tensor:
        tensor = self.blank()
        parts = self.parts(tensor)
        tensor[: self._now.size] = node.tensor(seat)
        # Only a resampled state, which no real match need lead to, could have more steps.
        past = node.moment.recalled(seat) if node.moment else []
        steps = [moment for moment in past if not moment.is_midway][: self._most_steps]
        rows = np.array([self._row(moment, seat) for moment in steps], np.float32).reshape(len(steps), self._step.size)
        for name, columns in self._step.parts(rows).items():
            if columns.size:
                parts[f"past {name}"][: len(steps)] = columns
        digest = hashlib.blake2b(node.recollection(seat).encode(errors="replace"), digest_size=_FINGERPRINT_BYTES)
        parts["fingerprint"][:] = np.frombuffer(digest.digest(), np.uint8) * _FAINT
        return tensor

    def _row(self, moment: Moment, seat: int) -> Tensor:
        rows = self._rows.setdefault(moment, {})
        if seat not in rows:
            parts = self._step.parts(row := self._step.blank())
            self._now.write_state_and_variables(parts, moment.view(seat))
            for entry in moment.log(seat):
                if entry["type"] == "move":
                    self._write_move(parts, entry)
                elif "pieces" in entry and entry["zone"] != UNKNOWN:
                    zone, at = self._piles[entry["zone"]]
                    for piece in entry["pieces"]:
                        add_marks(parts[f"zone {zone.name}"][at], self._values[zone.kind].marks(piece))
            rows[seat] = row
        return rows[seat]

    def _write_move(self, parts: dict[str, Tensor], entry: Json) -> None:
        verb, arguments = (
            parts[name][entry["seat"]] if self._has_rows else parts[name] for name in ("verb", "arguments")
        )
        parts["mover"][entry["seat"]] = verb[self._verbs[entry["name"]]] = 1
        for at, argument in enumerate(entry["args"]):
            for item in argument if isinstance(argument, list) else [argument]:
                marks = (((at, column), amount) for column, amount in self._marks(item))
                add_marks(
                    arguments, ((self._arguments[key], amount) for key, amount in marks if key in self._arguments)
                )

    def _marks(self, item: Json) -> list[tuple[Hashable, float]]:
        """The columns that an argument fills, as far as the game has them."""
        if not isinstance(item, dict):
            return [(("value", item), 1), *([("amount", item)] if isinstance(item, int) else [])]
        kind = self._kinds[item["kind"]]
        place = [(("pile", item["zone"]), item["position"])] if "position" in item else []
        return [
            *((self._values[kind].keys[column], amount) for column, amount in self._values[kind].marks(item)),
            *place,
        ]


def _argument_columns(graph: RuleGraph, values: list[FieldColumns]) -> Iterator[tuple[int, Hashable]]:
    """Verbs share the columns for their first argument, for their second, and so on. A subset adds up its items."""
    for rule in written_moves(graph):
        for at, (parameter, (low, high)) in enumerate(zip(rule.parameters, argument_bounds(graph, rule), strict=True)):
            if is_piece(parameter):
                kind = kind_of(graph, parameter.source)
                zones = (zone for zone in graph.zones if zone.kind == kind and zone.visibility != "private")
                yield from ((at, ("pile", zone.label(index))) for zone in zones for index in zone.indexes())
                yield from ((at, key) for key in values[kind].keys)
            elif parameter.source.type.sort is Sort.NUMBER and high - low >= MOST_ONE_HOT:
                yield at, "amount"
            else:
                yield from ((at, ("value", plain(parameter.source.type, value))) for value in range(low, high + 1))


def _numbered(keys: Iterator[Hashable]) -> dict[Hashable, int]:
    return {key: at for at, key in enumerate(dict.fromkeys(keys))}
