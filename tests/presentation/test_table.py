import json

import pytest
from attrs import asdict

from gamespec.presentation.faces import Label
from gamespec.presentation.table import PickedPiece
from gamespec.seats.moves import UNFINISHED
from gamespec_compiler.graph.types import Sort
from tests.play.matches import after, at_random, table_for
from tests.presentation.specs import BOARDS
from tests.specs import EVERY_GAME, load


def holdings(table):
    places = [place for area in (*table.areas, table.players) for place in area.places]
    return {one.key: one for one in (*table.middle, *(one for place in places for one in place.holdings))}


def test_places_come_in_their_order_with_their_markers_in_the_players_words():
    (farms,) = table_for(after("fruit_spy", seed=3, lang="fr"), 0).areas
    in_use = [place for place in farms.places if place.is_in_use]
    assert farms.order.text == "sens horaire"
    assert [place.name.text for place in in_use] == ["moulin", "potager", "étang", "verger", "vigne", "grange"]
    assert [place.name.means for place in farms.places if not place.is_in_use] == ["field", "hill"]
    assert {marker.means for place in in_use for marker in place.markers} == {"daly", "papa"}


def test_a_piece_has_only_what_the_seat_knows():
    match = after("fruit_spy", "place 3 orchard", seed=3)
    (own,), (other,) = (holdings(table_for(match, seat))["lurking[orchard]"].pieces for seat in (0, 1))
    assert (own.name, own.is_face_down, own.colour) == ("3", True, "cyan")
    assert (other.name, other.is_face_down, other.face) == (None, True, {"owner": "P1"})
    assert other.holder == Label("P1", "cyan", "P1")
    assert not holdings(table_for(match, 0))["hand[P1]"].pieces[0].is_face_down


def test_boards_values_and_markers(load_text):
    match = load_text(BOARDS).start(1)
    match.play("fire c1")
    table = table_for(match, 0)
    (board, sheet), held = table.areas, holdings(table)
    assert (board.shape, sheet.shape) == ("squares", "sheet")
    assert [[label.text for label in (*one.under, *one.names)] for one in board.boards] == [
        ["P1", "shot"],
        ["P2", "shot"],
        ["pit"],
    ]
    assert (board.per.columns, [place.name.means for place in board.places]) == (
        3,
        ["a1", "b1", "c1", "a2", "b2", "c2"],
    )
    assert [one.key for one in board.places[2].holdings if not one.is_empty] == ["shot[P1, c1]", "pit[c1]"]
    assert [[marker.text for marker in place.markers] for place in table.players.places] == [[], ["dealer"]]
    assert [label.text for label in (*held["tricks[P1, moon]"].under, *held["tricks[P1, moon]"].items)] == ["P1", "2"]
    assert [one.key for one in table.middle] == ["trump", "box"]


def test_a_move_touches_its_piece_and_its_place():
    match = after("fruit_spy", seed=3)
    card, farm = table_for(match, 0).touched[[*map(str, match.moves())].index("place 3 orchard")]
    assert (card.pile.key, card.piece.name, farm.name.means) == ("hand[P1]", "3", "orchard")
    assert card.pile.pieces[card.position - 1] == card.piece


def test_a_move_touches_an_unseen_piece_a_player_and_the_right_board_but_no_row_for_a_number(load_text):
    match = load_text("""
        game "Pointing"
        players 2
        grid Sea: 2 by 1
        grid Land: 3 by 1
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=1 to 2)
        var wet: Flag per Sea
        var dry: Flag per Land
        var used: Flag per 1 to 2
        state play:
          P1 chooses:
            point(card in deck, who in Player, cell in Sea, number in 1 to 2): end: draw
    """).start(1)
    table = table_for(match, 0)
    card, who, cell, number = table.touched[[*map(str, match.moves())].index("point @2 P2 b1 1")]
    assert (card.pile.key, card.position, card.piece.name, number) == ("deck", 2, None, None)
    assert who is table.players.places[1] and cell is table.areas[0].places[1]


@pytest.mark.parametrize(
    ("verbs", "pointed_at"),
    [
        ([], {"9": 3, "?1": 1, "?2": 2}),  # the 9 was seen to land on top
        (["wait", "lay"], {"@1": None, "@2": None}),  # either may be the 9, which the table shows
        (["wait", "lay", "look"], {"4": 1, "9": 2}),
    ],
)
def test_a_move_touches_the_piece_of_anothers_hand_where_the_table_shows_it(load_text, verbs, pointed_at):
    match = load_text("""
        game "Taking"
        players 2
        piece Card named "{rank}":
          rank: Number
        zone deck of Card: hidden
          Card(rank=1 to 5)
        zone table of Card: open
          Card(rank=9)
        zone hand of Card per Player: private
        state setup:
          deal 2 from deck to hand[P2]
          put table on hand[P2]
          -> take
        state take:
          P1 chooses:
            take(card in hand[P2]): end: draw
            wait: -> lay
            look:
              show hand[P2] to P1
              -> take
        state lay:
          P2 chooses:
            lay(card in hand[P2]):
              put card on table
              -> take
    """).start(1)
    for verb in verbs:
        match.play(next(move for move in match.moves() if move.name == verb))
    touched = zip(match.moves(), table_for(match, 0).touched, strict=True)
    assert {move.args[0]: one[0] and one[0].position for move, one in touched if one} == pointed_at


@EVERY_GAME
def test_each_named_piece_of_a_move_is_on_the_table_and_the_table_keeps_secrets(name):
    for match in at_random(load(name), seed=4, most=6):
        if match.over:
            break
        table, rules = table_for(match, match.to_move), match.game.graph.states[match.position.state].decision.moves
        for move, (rule, _), touched in zip(match.moves(), match.position.choices, table.touched, strict=True):
            said = [word for word in move.args if word != UNFINISHED]  # a step repeats the words of the steps before it
            own = said[len(said) - len(touched) :]
            for word, parameter, one in zip(own, rules[rule].parameters, touched, strict=True):
                assert isinstance(one, PickedPiece) == (parameter.source.type.sort is Sort.PIECE)
                name_of = match.game.namer.wording.piece
                if isinstance(one, PickedPiece):
                    assert word == name_of(one.piece.data) or (word.startswith("@") and one.piece.is_face_down)
                else:
                    assert one is None or word == one.name.means
        assert table_for(match.imagine(match.to_move, seed=1), match.to_move) == table


def test_it_is_plain_data():
    table = asdict(table_for(after("tic_tac_toe", "mark b2"), 1))
    centre = json.loads(json.dumps(table, default=lambda sort: sort.value))["areas"][0]["places"][4]
    assert centre["holdings"][0]["items"] == [{"text": "P1", "colour": "red", "means": "P1"}]
