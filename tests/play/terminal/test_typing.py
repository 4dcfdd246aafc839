import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamespec.play.drafts import Draft
from gamespec.play.terminal.commands import Commands, TypedCommand
from gamespec.presentation.text.styled import plain_text
from gamespec.seats.moves import Namer
from tests.play.matches import after, at_random, menu_of, moves_in
from tests.specs import EVERY_GAME, load


def meant(match, text):
    return [str(match.moves()[at]) for at in menu_of(match).fitting(text)]


@pytest.mark.parametrize("text", ["place 3 orchard", "PLACE 3 Orchard", "p 3 o", "  pl   3 orch ", "3 o"])
def test_any_case_unique_prefixes_and_no_verb(text):
    assert meant(after("fruit_spy"), text) == ["place 3 orchard"]


@pytest.mark.parametrize("text", ["poser outil étang", "POSER OUTIL E\u0301TANG", "ou eta", "Place Tool Pond"])
def test_a_translated_move_needs_no_accents_and_the_original_still_works(text):
    assert meant(after("fruit_spy", lang="fr"), text) == ["place tool pond"]


def test_a_number_is_never_short_for_a_longer_one():
    assert meant(after("fruit_ninja"), "cut 10") == ["cut 10"]
    assert meant(after("liars_dice"), "bid 1 1") == ["bid 1 1"]
    match = after("goofspiel", "bid 1", "bid 1")
    assert meant(match, "bid 1") == []


def test_runs_of_moves_are_collapsed():
    assert plain_text(menu_of(after("fruit_ninja")).draw(80)) == "cut 1..102"
    assert plain_text(menu_of(after("fruit_ninja", "cut 9")).draw(80)) == "take table|hand"
    assert plain_text(menu_of(after("fruit_spy", seed=3)).draw(80)) == (
        "place CARD FARM  CARD: 1..7 tool  FARM: mill garden pond orchard vineyard barn"
    )


def test_completion_offers_only_what_is_legal():
    menu = menu_of(after("fruit_spy", "place tool pond", "place 1 pond", "place 1 pond"))
    assert menu.completions("p") == ["place"]
    assert menu.completions("place ") == list("1234567")
    assert menu.completions("pl 3 V") == ["vineyard"]
    assert menu_of(after("fruit_ninja")).completions("cut ") == []


@pytest.mark.parametrize(
    ("name", "lang", "text", "why"),
    [
        ("fruit_ninja", "en", "c 200", "`200` is not allowed here. KEEP can be `1..102`."),
        ("fruit_ninja", "en", "0", "`0` is not allowed here. KEEP can be `1..102`."),
        ("fruit_ninja", "en", "stop", "`stop` is not a move now. You can play `cut KEEP`."),
        ("fruit_ninja", "en", "cut", "`cut` fits more than one move: `cut 1..102`."),
        ("fruit_ninja", "en", "cut 1 2", "This move is written `cut KEEP`."),
        ("fruit_ninja", "en", "steal", "can be played only once it is saved."),
        ("fruit_ninja", "es", "robar", "Un Plátano de Poder solo se puede jugar una vez guardado."),
        ("fruit_ninja", "es", "cut 0", "`0` no vale aquí. CARTAS puede ser `1..102`."),
        ("fruit_spy", "fr", "poser 9 grange", "`7` ou `outil`."),
        ("fruit_spy", "en", "t moon", "`moon` is not allowed here. FARM can be"),
    ],
)
def test_a_refusal_says_why(name, lang, text, why):
    told = menu_of(after(name, lang=lang)).why_not(text)
    assert why in told and "has_banana" not in told


def test_a_refusal_finds_the_verb_that_was_left_out():
    assert menu_of(after("tic_tac_toe", "mark b2")).why_not("b2").startswith("`mark b2` is not allowed now.")


@EVERY_GAME
def test_every_move_can_be_typed_in_every_language(name):
    for lang in load(name).graph.languages:
        for match in at_random(load(name, lang=lang), seed=3, most=8):
            if not match.over:
                menu, commands = menu_of(match), Commands(match.game.wording)
                for first in (0, len(menu.moves) - 1):
                    draft, at = Draft(Namer(match.game.program, match.game.wording), match.position), first
                    while draft.rule(at).is_partial:
                        draft, at = draft.then(at), 0
                    assert menu.meant(str(draft.moves[at]).upper()) == (*draft.steps, at)
                    assert not commands.read(str(draft.moves[at]))


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["poser", "3", "-", "é", "\u0301", "/", "{x}", "\0", "²", "9" * 5000]), min_size=1, max_size=4
    )
)
def test_any_line_is_a_move_or_gets_a_reason(words):
    menu, text = menu_of(after("fruit_spy", lang="fr")), " ".join(words)
    assert len(menu.fitting(text)) == 1 or 0 < len(menu.why_not(text)) < 1000
    assert all(" " not in word for word in menu.completions(text))


def test_a_games_verb_beats_a_command_and_a_slash_gets_the_command(cli, write):
    write("""
        game "Goalkeeper"
        players 1
        state play:
          P1 chooses:
            save: -> play
            quit: end: nobody wins
    """)
    out = cli("play spec.game", "save", "SAVE", "/save kept.json", "/quit", "quit").out
    assert "undo · /save · /quit" in out
    assert moves_in("kept.json") == ["save", "save"]


def test_commands_can_be_shortened_unless_that_begins_a_word_of_the_game():
    commands = Commands(load("fruit_ninja", lang="es").wording)
    assert (
        commands.read("SALIR") == commands.read("quit") == commands.read("sali", shortened=True) == TypedCommand("quit")
    )
    assert commands.read("guardar mi partida.json") == TypedCommand("save", "mi partida.json")
    assert commands.read("sa", shortened=True) is None  # sandía


def test_a_refusal_whose_reason_is_too_much_work_to_find_is_still_a_refusal(monkeypatch):
    menu = menu_of(after("tic_tac_toe"))
    monkeypatch.setattr("gamespec_compiler.limits.WORK", 1)
    assert menu.why_not("mark z9") == "There is no such move."
