"""All that is in a game's box: its pieces, and the places, pawns, stones, boards and dice that its rules imply."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from attrs import evolve, frozen

from gamespec.game import Game
from gamespec.presentation.cards import components
from gamespec.presentation.faces import Faces
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.rolls import dice_of
from gamespec.presentation.table_plan import AreaPlan, Shown, plan_table
from gamespec.printing.boards import PrintedBoard, draw_board, draw_sheet
from gamespec.printing.edition import Edition
from gamespec.printing.looks import Look, back_look, front_look, named_look
from gamespec.seats.values import Json, plain
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Kind, RuleGraph, Variable
from gamespec_compiler.graph.types import Sort, Type

_MOST_COUNTED = 6  # things of one sort, for each player


@frozen
class Stack:
    """Things that are alike."""

    group: str  # the name of their kind, their enum or their variable
    front: Look
    back: Look
    counts: tuple[int, ...]  # in use, for each of the edition's numbers of players
    piece: Json = None  # as a view has it, if they are pieces

    @property
    def count(self) -> int:
        return max(self.counts)


@frozen
class Dice:
    name: str
    sides: Type
    counts: tuple[int, ...]


@frozen
class GameBox:
    stacks: tuple[Stack, ...]
    boards: tuple[PrintedBoard, ...] = ()
    dice: tuple[Dice, ...] = ()  # these are not printed


def pack_box(edition: Edition) -> GameBox:
    game, faces = edition.games[-1], edition.faces
    areas = [area for area in plan_table(game.graph).areas if area.per.sort is not Sort.PLAYER]
    stacks = [*_pieces(edition), *(stack for area in areas for stack in _furnishings(area, edition))]
    _warn_of_stray_texts(stacks, edition)
    boards = [board for area in areas for board in _boards(area, faces)]
    return GameBox(tuple(stacks), tuple(boards), tuple(_dice(edition)))


def compare_boxes(
    old: GameBox, new: GameBox, old_art: Callable[[Look], Hashable], new_art: Callable[[Look], Hashable]
) -> tuple[GameBox, GameBox]:
    """What to take out of the old box, and what to put in. The functions tell pictures apart by what they show."""

    def key(stack: Stack, art: Callable[[Look], Hashable]) -> Hashable:
        return evolve(stack.front, name="", picture=""), art(stack.front), evolve(stack.back, name="")

    def surplus(
        box: GameBox, art: Callable[[Look], Hashable], other: GameBox, others: Callable[[Look], Hashable]
    ) -> GameBox:
        spare, stacks = Counter[Hashable](), []
        for stack in other.stacks:
            spare[key(stack, others)] += stack.count
        for stack in box.stacks:
            matched = min(stack.count, spare[key(stack, art)])
            spare[key(stack, art)] -= matched
            stacks += [evolve(stack, counts=(stack.count - matched,))] * (stack.count > matched)
        return GameBox(tuple(stacks), tuple(board for board in box.boards if board not in other.boards))

    return surplus(old, old_art, new, new_art), surplus(new, new_art, old, old_art)


def sides_of(graph: RuleGraph, kind: Kind) -> Type | None:
    """If its pieces are dice: they are rolled, and have nothing printed on them."""
    return dice_of(graph).get(("kind", kind.name)) if all(field.changes for field in kind.fields) else None


def _pieces(edition: Edition) -> Iterator[Stack]:
    found: dict[Hashable, tuple[Json, Faces, list[int]]] = {}
    for at, game in reversed([*enumerate(edition.games)]):
        faces = Faces(game.wording)
        for piece, count in components(game.graph):
            if not sides_of(game.graph, game.graph.kind_named(piece["kind"])):
                key = piece["kind"], *piece["face"].values()
                found.setdefault(key, (piece, faces, [0] * len(edition.games)))[2][at] = count
    for piece, faces, counts in found.values():
        yield Stack(piece["kind"], front_look(piece, faces), back_look(piece, faces), tuple(counts), piece)


def _warn_of_stray_texts(stacks: Sequence[Stack], edition: Edition) -> None:
    """A comment that opens with the name of a card was meant for that card, and not for those that its `when` fits."""
    titles = dict.fromkeys(stack.front.title for stack in stacks if stack.piece)
    for text in dict.fromkeys(map(edition.wording.doc, edition.graph.card_texts)):
        bearers = [stack.front.title for stack in stacks if text in stack.front.text]
        if bearers and (meant := text.partition(":")[0].strip()) in titles and meant not in bearers:
            edition.warn(
                f"“{text}” is printed on `{bearers[0]}`, and not on `{meant}`. The comment above a `when` is the text "
                "of the cards in its brackets. Move it down to the first line under the `when`."
            )


def _dice(edition: Edition) -> Iterator[Dice]:
    graph = edition.graph
    for at, kind in enumerate(graph.kinds):
        if sides := sides_of(graph, kind):
            counts = (sum(piece.kind == at for piece in game.graph.pieces) for game in edition.games)
            yield Dice(kind.name, sides, tuple(counts))
    for held in graph.variables:
        if ("variable", held.name) in dice_of(graph) and held.type.sort is Sort.NUMBER:
            sizes = (one.size for game in edition.games for one in game.graph.variables if one.name == held.name)
            yield Dice(held.name, held.type, tuple(sizes))


def _furnishings(area: AreaPlan, edition: Edition) -> Iterator[Stack]:
    """Cards for places that are laid out in some order, pawns for what goes from place to place, and stones."""
    faces, games, graph = edition.faces, edition.games, edition.faces.graph

    def stack(group: str, look: Look, counts: Callable[[Game], int], back: Look | None = None) -> Stack:
        return Stack(group, look, back or look, tuple(map(counts, games)))

    if area.order:
        in_use = _first_value(games[-1], area.order)
        for word in filter(in_use.__contains__, area.per.words):
            look = named_look("card", faces.name(word), graph)
            yield stack(area.per.name, evolve(look, sort=faces.name(area.per.name).text), lambda _: 1)
    for pawn in area.markers if area.order or area.per.is_board else ():
        for seat in graph.player.values if pawn.per else [-1]:
            look = named_look("token", faces.name(pawn.name), graph, faces.player(seat) if pawn.per else None)
            yield Stack(pawn.name, look, look, tuple(int(seat < game.players) for game in games))
    for held in filter(holds_stones, area.contents if area.per.is_board else ()):
        stones, cells = (
            [named_look("token", faces.player(seat), graph) for seat in graph.player.values],
            area.per.values,
        )
        if len(stones) == 2:  # one for each cell is enough, with a player on each side
            yield stack(held.name, stones[0], lambda _: len(area.per.values), stones[1])
        else:
            count = min(len(cells), limits.PIECES // len(stones))
            for seat, look in enumerate(stones):
                yield Stack(held.name, look, look, tuple(count * (seat < game.players) for game in games))


def holds_stones(held: object) -> bool:
    return isinstance(held, Variable) and held.type.sort is Sort.PLAYER and len(held.per) == 1 and not held.type.many


def is_on_a_sheet(held: Shown) -> bool:
    """A few numbers that go up and down, like a stock of goods, are better kept with counters."""
    is_count = isinstance(held, Variable) and held.type.sort is Sort.NUMBER and not held.type.optional
    return not is_count or any(len(per.values) > _MOST_COUNTED for per in held.per if per.sort is not Sort.PLAYER)


def _first_value(game: Game, order: Variable) -> list[str]:
    """The places that a match starts with. If the setup picks some by chance, it could be any."""
    starts = ({*game.start(seed).view()["variables"][order.name]} for seed in range(3))
    first, *others = starts
    is_fixed = first and all(first == other for other in others)
    return [*first] if is_fixed else [plain(order.type, value) for value in order.type.values]


def _boards(area: AreaPlan, faces: Faces) -> Iterator[PrintedBoard]:
    """What each player keeps on a grid is kept with a pencil, on a board of its own."""
    players = [faces.player(seat).text for seat in faces.graph.player.values]
    own = [held for held in area.contents if faces.graph.player in held.per]
    if area.shape == "sheet":
        rows = [faces.name(area.per.word(value)).text for value in area.per.values]
        yield from (
            draw_sheet(capitalised(faces.name(held.name).text), rows, players) for held in own if is_on_a_sheet(held)
        )
    elif area.per.is_board:
        titles = [f"{faces.name(held.name).text} ({player})" for held in own for player in players if area.per.columns]
        is_shared = not titles or len(own) < len(area.contents) or area.markers
        for title in [faces.phrases.say("board")] * bool(is_shared) + titles:
            yield draw_board(area.per, capitalised(title), faces)
