import pytest

import gamespec
from gamespec.bots import has_learned
from gamespec.notes import failing_move
from gamespec.play.host import WATCHER, Host
from gamespec.play.seating import seat_players
from gamespec.presentation.narration import beats_of
from gamespec.saves import dump_match, parse_match
from tests.play.matches import after, host_of


def test_a_match_is_played_to_its_end_with_no_screen_and_the_story_keeps_up():
    host = host_of(after("fruit_spy", lang="fr"), "human", "random", "random", names="Zoé")
    while (seat := host.match.to_move) is not None:
        host.play(seat, *([0] if seat == 0 else host.ask_bot(seat)))
        assert host.story(0) == beats_of(host.match.log(0), host.wording, 0)
    assert next(beat.player.text for beat in host.story(1) if beat.player) == "Zoé"
    assert host.table(None).touched == ()


def test_a_seat_that_is_not_to_move_gets_no_moves_and_can_make_none():
    host = host_of(after("fruit_spy", lang="fr"), "human")
    assert str(host.moves(0)[0]).startswith("poser ") and len(host.table(0).touched) == len(host.moves(0))
    assert (host.moves(1), host.table(1).touched) == ([], ())
    for attempt in (lambda: host.play(1, 0), lambda: host.hints(1), lambda: host.ask_bot(1)):
        with pytest.raises(gamespec.IllegalMove, match="not your move"):
            attempt()
    for index in (-1, len(host.moves(0))):
        with pytest.raises(gamespec.IllegalMove, match="no such move"):
            host.play(0, index)
    assert host.match.turns == []


def test_an_undo_is_planned_first_and_what_is_saved_has_it_with_the_seating():
    host = host_of(after("tic_tac_toe"), "human", "random", names="Ana")
    host.play(0, 4)
    host.play(1, *host.ask_bot(1))
    undo = host.plan_undo(0)
    assert (undo.length, len(host.story(0))) == (0, 2)
    host.undo(undo)
    assert host.story(0) == []
    assert parse_match(dump_match(host.match), "saved").match.notes == {
        "seats": ["human", "random"],
        "names": ["Ana", "P2"],
        "undos": [{"seat": 0, "length": 0, "peek": False}],
    }


def test_a_failing_move_is_noted_until_another_is_played(load_text):
    game = load_text("""
        game "Faulty"
        players 1
        var die: 1 to 6 = 6
        state play:
          P1 chooses:
            wait: -> play
            bump:
              die += 1
              -> play
    """)
    host = host_of(game.start(1))
    with pytest.raises(gamespec.RuleError) as caught:
        host.play(0, 1)
    assert (caught.value.seed, failing_move(host.match)) == (None, "bump")
    host.play(0, 0)
    assert failing_move(host.match) is None


def test_each_viewer_has_a_language_and_a_watcher_has_no_hand():
    host = host_of(after("fruit_spy"), "human", "random", "random", names="Zoé")
    assert [str(host.draft(0, lang).moves[0]).split()[0] for lang in ("fr", None, "fr")] == ["poser", "place", "poser"]
    host.play(0, 0)
    for seat in (0, WATCHER):
        assert host.story(seat, "fr") == beats_of(host.match.log(seat), host.wording_in("fr"), seat) != host.story(seat)
    assert host.table(WATCHER, lang="es").lang == "es"
    assert host.table(WATCHER).players != host.table(None).players


def test_a_bot_that_is_to_move_at_once_does_not_wait_to_learn(monkeypatch, tmp_path):
    monkeypatch.setattr("gamespec.native.cache.cache_folder", lambda: tmp_path)
    match = gamespec.load("tic_tac_toe").start(1)
    for move in ("mark a1", "mark b2", "mark b1"):
        match.play(move)
    host = Host(match, seat_players(match, ["human", "search"]))
    assert str(match.moves()[host.ask_bot(1, at_once=True)[0]]) == "mark c1"
    assert not has_learned(match.game)
    host.ask_bot(1)
    assert has_learned(match.game)
