import pytest

import gamespec
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.styled import plain_text
from gamespec.presentation.text.table import draw_table
from tests.play.matches import after, rows, table_for, table_of


def test_each_row_of_hexes_stands_half_a_cell_further_right():
    match = gamespec.load("hex", options={"size": 3}).start(1)
    match.play("place b2")
    match.play("place c1")
    assert table_of(match).split("\n")[:4] == [
        "        3   ·   ·   ·",
        "      2   ·   X   ·",
        "    1   ·   ·   O",
        "      a   b   c",
    ]


def test_the_cells_on_offer_are_marked_unless_all_empty_ones_are():
    othello, hexes = (rows(plain_text(draw_table(table_for(after(name), 0)))) for name in ("othello", "hex"))
    assert othello[2:6] == ["6 · · · · • · · ·", "5 · · · X O • · ·", "4 · · • O X · · ·", "3 · · · • · · · ·"]
    assert "•" not in "".join(hexes)


FLEETS = """
    game "Fleets"
    players 2
    grid Cell: 5 by 2
    enum Ship: carrier, cruiser
    enum Shot: miss, hit
    piece Boat:
      ship: Ship
    zone port of Boat per Player: private
      Boat(ship=cruiser)
    var shot: Shot? per Player, Cell
    def ship(p: Player, cell: Cell) = top(port[p]).ship if cell == a1 or top(port[p]).ship == carrier else none
    state play:
      shot[P1, a1] = hit
      shot[P2, b2] = miss
      P1 chooses:
        fire(cell in Cell): end: draw
    display ship
    display port as nothing
"""


@pytest.mark.parametrize(
    ("seat", "lines"),
    [
        (0, ["2 · · · · · 2 _ M _ _ _", "1 Hr · · · · 1 _ _ _ _ _", "a b c d e a b c d e"]),
        (1, ["2 _ _ _ _ _ 2 · M · · ·", "1 H _ _ _ _ 1 r · · · ·", "a b c d e a b c d e"]),
    ],
)
def test_ones_own_secret_board_stands_beside_the_others_in_letters_with_a_key(load_text, seat, lines):
    screen = rows(table_of(load_text(FLEETS).start(1), seat=seat, width=50))
    assert screen[:5] == ["P1: shot, ship P2: shot, ship", *lines, "H hit M miss r cruiser"]


def test_pieces_and_values_share_a_board_and_what_a_letter_cannot_show_is_listed(load_text):
    match = load_text("""
        game "Field"
        players 2
        grid Cell: 4 by 1
        enum Role: king, knight
        enum Ground: wood, hill
        piece Man named "{role}":
          role: Role
          owner: Player
        zone box of Man: open
          Man(role=each, owner=each)
        zone men of Man per Cell: open
        var ground: Ground? per Cell
        state play:
          for c in [a1, a1, b1, c1]: put top(box) on men[c]
          ground[b1] = wood
          end: draw
    """).start(1)
    assert rows(table_of(match, width=100))[0] == "1 P2:knight P1:knight wood P2:king P1:king ·"
    assert rows(table_of(match, width=60))[:4] == [
        "1 XK×2 wOI XI ·",
        "a b c d",
        "I king K knight O P2 X P1 w wood",
        "men a1: P2:knight P1:knight",
    ]
    assert rows(table_of(match, width=18))[2:4] == ["b1 wood P2:king", "c1 P1:king"]


def test_a_map_has_a_row_for_each_place_with_its_routes(load_text):
    match = load_text("""
        game "Roads"
        players 2
        map Town:
          quay: mill, fort
          mill
          fort
          isle
        var pawn: Town per Player = mill
        var troops per Player, Town = 0
        state play:
          troops[P2, fort] = 3
          end: draw
    """).start(1)
    assert rows(table_of(match))[:5] == [
        "troops routes to",
        "quay · mill, fort",
        "mill P1 P2 · quay",
        "fort P2:3 quay",
        "isle · ·",
    ]
    (towns,) = lay_table(match.view(0), match.game.wording).areas
    assert (towns.shape, [end.means for end in towns.places[0].routes]) == ("map", ["mill", "fort"])
