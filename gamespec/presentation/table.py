"""The table as one seat sees it: plain data, which each front end draws in its own way.

It is made of the rules and that seat's view, and never sees the match, so it holds no secret that the view does not.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from attrs import field, frozen

from gamespec.presentation.cards import CardFace, face_of, has_a_face
from gamespec.presentation.faces import Faces, Label, SeenPiece
from gamespec.presentation.memo import Memo
from gamespec.presentation.table_plan import MOST_BOXES, AreaPlan, Shape, Shown, plan_table, type_of
from gamespec.seats.targets import Target
from gamespec.seats.values import UNKNOWN, Json
from gamespec.seats.views import flattened
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import Variable, Zone
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.graph.words import SIDES

_MOST_EMPTY_PLACES = 12  # in a longer area, only the places that hold something are in use


@frozen
class _Copy:
    """One copy of a zone, a variable or a displayed def."""

    key: str  # as a log names it: `hand[P1]`
    name: Label
    under: tuple[Label, ...]  # what else it is `per`, apart from its place
    is_empty: bool


@frozen(slots=False)
class ShownPile(_Copy):
    pieces: tuple[SeenPiece, ...]  # from the bottom
    visibility: str
    styles: tuple[str, ...]  # from `display`
    has_faces: bool  # whether there is more to read on such pieces than their names
    _faces: Faces = field(eq=False, repr=False)

    @cached_property
    def cards(self) -> tuple[CardFace, ...]:
        """The face of each piece, as far as the seat knows it."""
        alike = {id(piece): piece for piece in self.pieces}
        printed = {key: face_of(piece.data, self._faces) for key, piece in alike.items()}
        return tuple(printed[id(piece)] for piece in self.pieces)


@frozen
class ShownValue(_Copy):
    items: tuple[Label, ...]  # just one, unless it is a list
    type: Type
    is_unknown: bool  # to this seat


Holding = ShownPile | ShownValue


@frozen
class Place:
    """A row, a cell of a board, or a player's side of the table."""

    name: Label
    holdings: tuple[Holding, ...]
    markers: tuple[Label, ...]  # the variables that point here, and the players whose pawns stand here
    is_in_use: bool
    routes: tuple[Label, ...]  # the places that it is joined to, on a map


@frozen
class Board:
    """One picture of a grid. There is one for each player's things, and one for each thing if some look alike."""

    names: tuple[Label, ...]  # of what it shows
    under: tuple[Label, ...]  # whose it is, say
    holdings: tuple[int, ...]  # which it shows of each place's
    words: tuple[tuple[Label, ...], ...]  # for each of those, the names that it can ever put on a cell


@frozen
class Area:
    """The places of one type. Squares and hexes run a1, b1, … from the bottom left, in `per.columns` columns."""

    per: Type
    shape: Shape
    places: tuple[Place, ...]
    order: Label | None  # the list that the places follow
    boards: tuple[Board, ...]  # only for squares and hexes
    sides: Mapping[str, Label]  # likewise


@frozen
class PickedPiece:
    pile: ShownPile
    piece: SeenPiece
    position: int  # from the bottom, and from 1


Touched = Place | PickedPiece | None  # None for a number, and for whatever else the seat cannot point at


@frozen
class Tabletop:
    lang: str | None
    areas: tuple[Area, ...]
    middle: tuple[Holding, ...]  # what belongs to no place
    players: Area  # by seat
    to_move: int | None
    score_name: Label | None  # if scores are shown
    scores: tuple[int | None, ...]  # None for one that the seat cannot work out
    touched: tuple[tuple[Touched, ...], ...]  # by each argument of each legal move


def lay_table(view: Json, wording: Wording, targets: Sequence[Sequence[Target]] = ()) -> Tabletop:
    """The targets are those of the seat's legal moves, if it is to move."""
    return lay_table_with(Faces(wording), Memo(), view, targets)


def lay_table_with(faces: Faces, memo: Memo, view: Json, targets: Sequence[Sequence[Target]] = ()) -> Tabletop:
    """For one who lays many tables, since the faces and the memo remember what they have worked out."""
    wording, graph, plan = faces.wording, faces.graph, plan_table(faces.graph)
    *areas, players = [_area(area, view, faces, memo) for area in plan.areas]
    middle = tuple([memo.made(one.name, _holding, one, one.name, (), _data(one, view), faces) for one in plan.middle])
    on_table = dict(_targets((*areas, players), middle)) if targets else {}
    touched = tuple(tuple(map(on_table.get, arguments)) for arguments in targets)
    score_name = faces.name("score") if graph.score and "nothing" not in graph.hints.get("score", ()) else None
    return Tabletop(
        wording.lang, tuple(areas), middle, players, view["to_move"], score_name, tuple(view["scores"]), touched
    )


def marked_sides(faces: Faces) -> dict[str, Label]:
    """Whose each side of a grid is, if `display` says so."""
    hints, absent = (
        faces.graph.hints,
        {f"P{count}" for count in faces.graph.player_counts} - {*faces.graph.player.words},
    )
    return {side: faces.name(name) for name in hints if name not in absent for side in hints[name] if side in SIDES}


def is_supply(area: Area) -> bool:
    """A pile for each sort of card, so that its top card says all that there is to say."""
    piles = [(place, one) for place in area.places for one in place.holdings]
    return (
        area.shape == "rows"
        and len(piles) == len(area.places)
        and all(
            isinstance(pile, ShownPile)
            and "top" in pile.styles
            and pile.has_faces
            and not place.markers
            and all(card.title == place.name.text for card in pile.cards[-1:])
            for place, pile in piles
        )
    )


def _targets(areas: Sequence[Area], middle: Sequence[Holding]) -> Iterator[tuple[Target, Touched]]:
    """A number is never taken for a place: a bid of 3 has nothing to do with row 3."""
    places = [(area.per, place) for area in areas for place in area.places]
    yield from ((Target(per.name, place.name.means), place) for per, place in places if per.sort is not Sort.NUMBER)
    for pile in (*middle, *(holding for _, place in places for holding in place.holdings)):
        if isinstance(pile, ShownPile):
            for position, piece in enumerate(pile.pieces, 1):
                yield Target(pile.key, position), PickedPiece(pile, piece, position)


def _area(plan: AreaPlan, view: Json, faces: Faces, memo: Memo) -> Area:
    def place(data: Sequence[Json], pointing: Sequence[str], is_in_play: bool, word: str) -> Place:
        copies = zip(plan.places[word].copies, data, strict=True)
        holdings = tuple([memo.made(copy.key, _holding, *copy, own, faces) for copy, own in copies])
        return _place(per, word, holdings, pointing, is_in_play, faces)

    per, most = plan.per, _MOST_EMPTY_PLACES if plan.shape == "rows" else MOST_BOXES
    in_play = dict.fromkeys(_data(plan.order, view) if plan.order else plan.places if len(plan.places) <= most else [])
    data = [one for shown in plan.contents for one in flattened(shown, view[_section_of(shown)])]
    markers, places = _markers(plan, view), []
    for word in in_play | plan.places if plan.order else plan.places:
        key, _, pick = plan.places[word]
        places.append(memo.made(key, place, pick(data), markers.get(word, ()), word in in_play, word))
    boards = tuple(_boards(per, places[0].holdings, faces)) if per.columns else ()
    order = faces.name(plan.order.name) if plan.order else None
    return Area(per, plan.shape, tuple(places), order, boards, marked_sides(faces) if boards else {})


def _place(
    per: Type, word: str, holdings: tuple[Holding, ...], pointing: Sequence[str], is_in_play: bool, faces: Faces
) -> Place:
    markers = tuple(map(faces.name, pointing))
    is_in_use = is_in_play or bool(markers) or not all(holding.is_empty for holding in holdings)
    if per.sort is Sort.PLAYER:
        markers = _partners(per.words.index(word), faces) + markers
    ends = per.routes[per.words.index(word)] if per.routes else ()
    return Place(faces.name(word), holdings, markers, is_in_use, tuple(faces.name(per.words[end]) for end in ends))


def _boards(grid: Type, holdings: Sequence[Holding], faces: Faces) -> Iterator[Board]:
    if not holdings:
        yield Board((faces.name(grid.name),), (), (), ())
    for under in dict.fromkeys(one.under for one in holdings):
        own = [at for at, one in enumerate(holdings) if one.under == under]
        can_share = len({_looks_like(holdings[at]) for at in own}) == len(own)
        for shown in [own] if can_share else [[at] for at in own]:
            names, words = zip(*((holdings[at].name, _words(holdings[at], faces)) for at in shown), strict=True)
            yield Board(names, under, tuple(shown), words)


def _looks_like(holding: Holding) -> object:
    """Two things that agree in this could not be told apart on one cell. A flag shows as its name."""
    if isinstance(holding, ShownPile):
        return Sort.NUMBER if "count" in holding.styles else Sort.PIECE
    return {Sort.FLAG: holding.key, Sort.ENUM: holding.type.name}.get(holding.type.sort, holding.type.sort)


def _words(holding: Holding, faces: Faces) -> tuple[Label, ...]:
    if isinstance(holding, ShownPile) or holding.type.sort not in (Sort.FLAG, Sort.ENUM):
        return ()
    return (holding.name,) if holding.type.sort is Sort.FLAG else tuple(map(faces.name, holding.type.words))


def _holding(shown: Shown, key: str, path: Sequence[str], data: Json, faces: Faces) -> Holding:
    name, under = faces.name(shown.name), tuple(map(faces.name, path))
    if not isinstance(shown, Zone):
        held = type_of(shown)
        is_empty = data is None if held.optional and not held.many else not data
        return ShownValue(key, name, under, is_empty, faces.value(data), held, data == UNKNOWN)
    if data == UNKNOWN:  # it hides its count
        return ShownValue(key, name, under, False, faces.value(data), NUMBER, True)
    pieces, styles = tuple([faces.piece(piece, shown) for piece in data]), faces.graph.hints.get(shown.name, ())
    has_faces = has_a_face(faces.graph, faces.graph.kinds[shown.kind])
    return ShownPile(key, name, under, not data, pieces, shown.visibility, styles, has_faces, faces)


def _markers(plan: AreaPlan, view: Json) -> dict[str, list[str]]:
    """By place: the variables that point there, and then the players whose pawns stand there."""
    markers, to_move = defaultdict[str, list[str]](list), view["to_move"]
    for held in plan.markers:
        if not held.per and (word := view["variables"][held.name]) is not None:
            # That it is a player's turn is shown anyway.
            is_to_move = plan.per.sort is Sort.PLAYER and (to_move is None or word == plan.per.words[to_move])
            markers[word] += [] if is_to_move and held.name in plan.turn_markers else [held.name]
    for held in plan.markers:
        for player, word in view["variables"][held.name].items() if held.per else ():
            markers[word].append(player)
    return {word: names for word, names in markers.items() if names}


def _partners(seat: int, faces: Faces) -> tuple[Label, ...]:
    """Only where the teams are listed, and not all are on one."""
    lineups = faces.graph.teams.lineups if faces.graph.teams else ()
    mates = [faces.player(other).text for lineup in lineups if seat in lineup for other in lineup if other != seat]
    is_telling = mates and len(lineups) > 1
    words = faces.phrases.say("with {names}", names=faces.phrases.listed(mates))
    return (Label(f"({words})"),) if is_telling else ()


def _data(shown: Shown, view: Json) -> Json:
    return view[_section_of(shown)][shown.name]


def _section_of(shown: Shown) -> str:
    return "zones" if isinstance(shown, Zone) else "variables" if isinstance(shown, Variable) else "displayed"
