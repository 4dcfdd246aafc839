from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.narration import Reveal, beats_of, run_together, verdict_of
from tests.specs import load

QUIET = """
    game "Quiet"
    players 2
    var die: 4 to 4 per -1 to 0 = 4
    state play:
      P1 chooses:
        wait: -> play
        greet(who in Player):
          say "Hello, {who}."
          -> play
        throw:
          roll die[-1]
          -> play
"""


def beats_after(game, *moves):
    match = game.start(1)
    for move in moves:
        match.play(move)
    return beats_of(match.log(0), game.wording)


def test_a_beat_has_its_player_its_move_and_what_was_said_with_the_values_apart(load_text):
    (beat,), second = beats_after(load_text(QUIET), "greet P2"), Label("P2", "magenta", "P2")
    assert (beat.seat, beat.player.text, beat.moves) == (0, "P1", ((Label("greet "), second),))
    assert (beat.said, beat.reveals) == (((Label("Hello, "), second, Label(".")),), ())


def test_a_roll_is_told_with_the_whole_name_of_its_variable(load_text):
    (beat,) = beats_after(load_text(QUIET), "throw")
    assert beat.reveals == (Reveal("die -1", (Label("4", "", 4),)),)


def test_moves_run_together_until_there_is_something_to_tell(load_text):
    beats = run_together(beats_after(load_text(QUIET), "wait", "wait", "throw", "greet P1", "wait"))
    assert [len(beat.moves) for beat in beats] == [3, 1, 1]


def test_verdicts():
    faces = Faces(load("fruit_spy").wording)
    verdicts = [verdict_of(winners, faces).text for winners in ([], [1], [0, 2], [0, 1, 2])]
    assert verdicts == ["Nobody wins.", "P2 wins!", "P1 and P3 share the win.", "It is a draw."]
