"""What a rule reads and writes, a whole variable or zone at a time."""

from typing import Literal, NamedTuple

from gamespec_compiler.analysis.inventory import is_piece, moves_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Parameter, RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, walk


class Store(NamedTuple):
    sort: Literal["variable", "zone"]
    number: int  # in `RuleGraph.variables` or `RuleGraph.zones`


SOME_ZONE = Store("zone", -1)  # wherever the pieces lie that an effect is handed


def reads(*roots: Part) -> set[Store]:
    """All that they name. A field is read from one of those zones, or of the `held_zones`."""
    return {store for part in walk(*roots) if isinstance(part, ex.Expression) and (store := _named(part))}


def writes(*roots: Part) -> set[Store]:
    """All that they can change. What players have seen does not count."""
    return {store for part in walk(*roots) if isinstance(part, fx.Effect) for store in _changes(part)}


def refills(*roots: Part) -> set[Store]:
    """What they can put a new value or piece into. The rest of what they write is only emptied, mixed or rolled."""
    changes = (_changes(part) for part in walk(*roots) if isinstance(part, fx.Effect))
    return {store for change in changes for store, is_refilled in change.items() if is_refilled}


def free_locals(*roots: Part) -> set[int]:
    """The slots that they use but do not bind."""
    used, bound = set[int](), set[int]()
    for part in walk(*roots):
        if hasattr(part, "slot"):
            (used if isinstance(part, ex.Local) else bound).add(part.slot)
        elif isinstance(part, ex.Recursion):
            bound.update(part.slots)
    return used - bound


def searched_zones(graph: RuleGraph) -> set[int]:
    """The zones where the rules may have to find a piece that they hold.

    Unless it comes from a variable, it is in a zone that the same state or move names.
    """
    stretches: list[tuple[Part, ...]] = [graph.opening, *(state.effects for state in graph.states)]
    stretches += [(rule,) for _, rule in moves_of(graph)]
    searching = [stretch for stretch in stretches if any(map(_looks_for_piece, walk(*stretch)))]
    named = {store.number for stretch in searching for store in reads(*stretch) if store.sort == "zone"}
    return named | held_zones(graph)


def held_zones(graph: RuleGraph) -> set[int]:
    """Where a piece can lie that some variable holds."""
    kinds = {variable.type.name for variable in graph.variables if variable.type.sort is Sort.PIECE}
    return {at for at, zone in enumerate(graph.zones) if graph.kinds[zone.kind].name in kinds}


def zones_dealt_to(graph: RuleGraph) -> set[int]:
    """Where a piece may come by luck: straight from a hidden or shuffled zone, and not by being chosen."""
    effects = [part for part in walk(*graph.states) if isinstance(part, fx.Effect)]
    decks = {Store("zone", at) for at, zone in enumerate(graph.zones) if zone.visibility == "hidden"}
    decks |= {store_of(effect.target) for effect in effects if isinstance(effect, fx.Shuffle)}
    targets = set[int]()
    for effect in effects:
        match effect:
            case fx.Deal():
                targets.add(effect.target.zone)
            case fx.Transfer() if store_of(effect.source) in decks:
                targets.add(effect.target.zone)
            case fx.Put(is_chosen=False) if reads(effect.pieces) & decks or _uses_held_piece(effect.pieces):
                targets.add(effect.target.zone)
            case fx.SwapPiles() if {store_of(effect.left), store_of(effect.right)} & decks:
                targets |= {effect.left.zone, effect.right.zone}
            case fx.SwapPieces():
                return set(range(len(graph.zones)))
            case _:
                pass
    return targets


def _uses_held_piece(pieces: ex.Expression) -> bool:
    return any(isinstance(part, ex.Local | ex.Read) and part.type.sort is Sort.PIECE for part in walk(pieces))


def is_end_of_pile(piece: ex.Expression) -> bool:
    """Whether it is the top or the bottom of a pile that it names."""
    if isinstance(piece, ex.Either):
        return is_end_of_pile(piece.then) and is_end_of_pile(piece.otherwise)
    return isinstance(piece, ex.Fold) and piece.operator in ("first", "last") and isinstance(piece.items, ex.Contents)


def only_put_of(loop: fx.For) -> fx.Put | None:
    """The line by which it moves a whole pile onto one in another zone, piece by piece, if it does nothing else."""
    match loop.items, [effect for effect in loop.body if not isinstance(effect, fx.Say)]:
        case ex.Contents(zone=zone), [fx.Put(pieces=ex.Listing(items=[ex.Local(slot=slot)]), under=False) as put]:
            is_steady = all(isinstance(part, ex.Constant | ex.Local | ex.Read) for part in walk(put.target.offset))
            return put if slot == loop.slot and zone != put.target.zone and is_steady and not put.is_chosen else None
        case _:
            return None


def _looks_for_piece(part: Part) -> bool:
    if isinstance(part, fx.Put) and isinstance(part.pieces, ex.Listing) and len(part.pieces.items) == 1:
        return not is_end_of_pile(part.pieces.items[0])
    if isinstance(part, Parameter):
        return is_piece(part) and not isinstance(part.source, ex.Contents)
    return (
        isinstance(part, fx.Effect) and SOME_ZONE in _changes(part) and not isinstance(part, fx.RollField | fx.SetField)
    )


def store_of(place: ex.Read | ex.Contents) -> Store:
    return Store("variable", place.variable) if isinstance(place, ex.Read) else Store("zone", place.zone)


def _named(node: ex.Expression) -> Store | None:
    match node:
        case ex.Read() | ex.Contents():
            return store_of(node)
        case (
            ex.Constant() | ex.OptionValue() | ex.Local() | ex.FieldOf() | ex.Tally() | ex.Arithmetic() | ex.Compare()
            | ex.Either() | ex.Within() | ex.Let() | ex.Fold() | ex.Item() | ex.Find() | ex.Range() | ex.Listing()
            | ex.Join() | ex.Slice() | ex.Lookup() | ex.Group() | ex.Each() | ex.Ranked()
            | ex.EachSubset() | ex.Recursion() | ex.Again()
        ):  # fmt: skip
            return None


def _changes(effect: fx.Effect) -> dict[Store, bool]:
    """What the effect itself writes, each with whether it is refilled."""
    match effect:
        case fx.Assign() | fx.RollVariable():
            return {store_of(effect.target): True}
        case fx.Shuffle():
            return {store_of(effect.target): False}
        case fx.Transfer() | fx.Deal():
            return {store_of(effect.source): False, store_of(effect.target): True}
        case fx.Put():
            return {SOME_ZONE: False, store_of(effect.target): True}
        case fx.SwapPiles():
            return {store_of(effect.left): True, store_of(effect.right): True}
        case fx.Reset():
            return {Store("zone", zone): True for zone in effect.zones}
        case fx.SwapPieces():
            return {SOME_ZONE: True}
        case fx.RollField() | fx.SetField():
            return {SOME_ZONE: False}
        case fx.Bind() | fx.If() | fx.For() | fx.Action() | fx.Show() | fx.Say() | fx.Reveal() | fx.Jump() | fx.End():
            return {}
