import itertools

from gamespec.presentation.table import lay_table
from gamespec.presentation.text.styled import Segment
from gamespec.presentation.text.table import draw_table
from tests.play.matches import after, rows, table_of
from tests.presentation.specs import BOARDS


def test_places_are_rows_in_the_order_of_their_circle_with_figures_on_them():
    match = after("fruit_spy", "place 3 orchard", "place 5 orchard", "place tool pond", seed=3)
    assert rows(table_of(match, seat=1)) == [
        "clockwise fruit face down face up",
        "mill Papa 2 4 · ·",
        "garden 3 5 · ·",
        "pond 4 5 [P3] ·",
        "orchard 3 7 [P2:5] P1:3",
        "vineyard 4 6 · ·",
        "barn Daly 2 4 · ·",
        "",
        "hand",
        "▸ P1 [?]×7",
        "P2 1 2 3 4 6 7 tool",
        "P3 [?]×7",
    ]


def test_a_back_that_was_seen_shows_in_words_and_in_its_colour():
    match = after("fruit_ninja", "cut 50")
    back = match.view()["zones"]["table"][-1]["face"]["back"]
    assert f"table [?]×52 [{back}] ← top" in rows(table_of(match, seat=1))
    assert Segment(f"[{back}]", back) in itertools.chain(*draw_table(lay_table(match.view(1), match.game.wording)))


def test_a_grid_is_a_grid_with_a1_at_the_bottom_left():
    match = after("tic_tac_toe", "mark a1", "mark c2")
    assert rows(table_of(match)) == ["3 · · ·", "2 · · O", "1 X · ·", "a b c", "", "▸ P1 X", "P2 O"]


def test_boards_per_player_markers_and_values_per_two_things(load_text):
    match = load_text(BOARDS).start(1)
    match.play("fire c1")
    assert [row for row in rows(table_of(match)) if row] == [
        "P1: shot P2: shot pit",
        "2 · ghost · 2 · ghost · 2 · ghost ·",
        "1 · · shot 1 · · · 1 · · 3",
        "a b c a b c a b c",
        *("tricks sun moon", "P1 · 2", "P2 · ·"),
        *("box 2 (2)", "trump moon", "▸ P1", "P2 dealer"),
    ]


def test_pawns_alone_are_enough_for_a_grid(load_text):
    match = load_text("""
        game "Chase"
        players 2
        grid Cell: 2 by 2
        var pawn: Cell per Player = a1
        var mood: Number per Flag
        var lit = yes
        state play:
          P1 chooses:
            step(cell in neighbours(pawn[P1])):
              pawn[P1] = cell
              -> play
    """).start(1)
    match.play("step a2")
    assert {"2 P1 ·", "1 P2 ·", "lit yes"} <= set(rows(table_of(match)))


def test_several_things_on_one_grid_each_have_a_named_board(load_text):
    match = load_text("""
        game "Shots"
        players 2
        grid Cell: 2 by 1
        enum Shot: miss, hit
        piece Ship
        var mine: Shot? per Cell
        var theirs: Shot? per Cell
        zone sea of Ship per Cell: open
        state play:
          mine[a1] = hit
          theirs[b1] = miss
          end: draw
    """).start(1)
    assert rows(table_of(match))[:3] == ["mine theirs sea", "1 hit · 1 · miss 1 · ·", "a b a b a b"]
