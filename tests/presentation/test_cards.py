import pytest
from attrs import evolve

import gamespec
from gamespec.errors import FileError
from gamespec.files.pictures import find_picture
from gamespec.presentation.cards import back_of, components, drawn_face_of, face_of
from gamespec.presentation.faces import Faces
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.cards import draw_card, draw_cards, draw_figures
from gamespec.presentation.text.styled import text_of, width_of

SPEC = """\
game "G"
players 2
enum Name: fox, snow_owl
enum Gem: ruby, onyx
piece Card named "{name}":
  name: Name
  gem: Gem
  cost: Number per Gem
  power: Number = 0
  flies: Flag
  damage: Number = 0
  note: Text
zone row of Card: open
  Card(name=snow_owl, gem=onyx, cost[ruby]=2, power=1, flies=yes, note="Hoot.")
state play:
  P1 chooses:
    hit(card in row):
      card.damage += 1
      end: draw
## It hits back.
when hit(Card(name=snow_owl)): say "Ouch."
language es:
  snow_owl = "búho", about snow_owl = "Se defiende.", about hit = "Golpea."
"""
FACE = """\
face Card:
  title "The {name}"
  corner power, cost
  colour by gem
  text strength: "+{power} {power|die|dice}"
  text note
  picture "art/{name}-{power}.png"
language es:
  text strength = "+{power} {power|dado|dados}"
"""
OWL = {"name": "snow_owl", "gem": "onyx", "cost[ruby]": 2, "cost[onyx]": 0, "power": 1, "flies": True, "damage": 0}
OWL |= {"note": "Hoot."}


@pytest.fixture
def face(load_text):
    return lambda spec, known, **how: face_of({"kind": "Card", "face": known}, Faces(load_text(spec, **how).wording))


def parts(card):
    figures = (text_of(draw_figures(part)) for part in (card.corner, card.figures, card.counters))
    return card.title, *figures, card.text, card.picture


def test_by_default_every_field_that_says_something_shows(face):
    figures = "onyx, cost 2 ruby, power 1, flies"
    assert parts(face(SPEC, OWL)) == ("snow_owl", "", figures, "", ("It hits back.", "Hoot."), "")


def test_a_face_puts_each_part_in_its_place(face):
    card = face(SPEC + FACE + "display onyx as grey\n", OWL | {"damage": 2})
    text = ("+1 die", "It hits back.", "Hoot.")
    assert parts(card) == ("The snow owl", "power 1, cost 2 ruby", "onyx", "damage 2", text, "art/snow_owl-1.png")
    assert card.colour == "grey" != face(SPEC + FACE, OWL | {"gem": "ruby"}).colour != face(SPEC + FACE, OWL).colour


def test_a_nought_stands_in_the_corner_and_not_in_the_text(face):
    card = face(SPEC + FACE, OWL | {"name": "fox", "power": 0, "cost[ruby]": 0, "note": ""})
    assert parts(card)[1:5] == ("power 0", "onyx", "", ())


def test_a_face_is_translated(face):
    assert face(SPEC + FACE, OWL | {"power": 2}, lang="es").text == ("+2 dados", "Se defiende.", "Hoot.")


def test_what_is_not_known_is_not_shown(face):
    card = face(SPEC + FACE, {"power": 1})
    assert parts(card) == ("? (1)", "power 1", "", "", ("+1 die",), "") and not card.colour


def test_a_rename_follows_into_a_face_but_not_into_a_path(write, face):
    write(SPEC + FACE.replace("art/", "power/"), "base.game")
    known = {name.replace("power", "might").replace("ruby", "opal"): value for name, value in OWL.items()}
    card = face('game "V" extends base\nrename power to might, ruby to opal\n', known)
    assert (parts(card)[1], card.picture) == ("might 1, cost 2 opal", "power/snow_owl-1.png")


@pytest.mark.parametrize("width", [12, 25, 80])
def test_a_face_is_drawn_within_the_width_and_as_mere_text(face, width):
    card = evolve(face(SPEC + FACE, OWL), text=("\x1b[2J 長い長い長い長い長い長い" + "x" * 90,))
    for line in (*draw_card(card, width), *draw_cards([("@1", card)], width)[0]):
        assert width_of(line) <= width and "\x1b" not in text_of(line)


def test_a_picture_is_found_in_the_variants_folder_first(write, tmp_path):
    own, inherited = write("", "variant/art/a.png"), write("", "base/art/b.svg")
    write("", "base/art/a.png")
    folders = [tmp_path / "variant", tmp_path / "base"]
    assert [find_picture(path, folders) for path in ("art/a.png", "art\\b.svg")] == [own, inherited]


@pytest.mark.parametrize("path", ["../out.png", "art/../../out.png", "..\\out.png", "{out}", "link.png", "notes.txt"])
def test_a_picture_cannot_lie_outside(write, tmp_path, path):
    outside, inside = write("", "out.png"), write("", "game/notes.txt")
    (tmp_path / "game/art").mkdir()
    (tmp_path / "game/link.png").symlink_to(outside)
    with pytest.raises(FileError, match=r"outside|link|does not end"):
        find_picture(path.format(out=outside), [inside.parent])


def test_check_names_the_card_whose_field_leads_outside_or_nowhere(write, call):
    write("", "out.png"), write("", "game/in.png")
    for note, problem in (("../out.png", "is outside the folder"), ("gone.png", "no file `gone.png`"), ("in.png", "")):
        write(SPEC.replace("Hoot.", note) + 'face Card:\n  picture "{note}"\n', "game/g.game")
        done = call("check", "game/g.game", "--strict")
        assert done.status == bool(problem)
        assert not problem or ("`snow_owl` has no picture" in done.out + done.err and problem in done.out + done.err)


def test_a_save_holds_a_bundled_table_by_a_name_that_fits_any_install_and_no_picture(tmp_path):
    gamespec.load("honey_valley").start(1).save(tmp_path / "match.json")
    saved = (tmp_path / "match.json").read_text()
    assert '"name": "gamespec/games/honey_valley/cards.csv"' in saved and "<svg" not in saved


@pytest.mark.parametrize(
    ("fields", "is_counter"),
    [
        (["face: 1 to 6 = 1"], False),
        (["face: 1 to 6 = 1", "held: Flag"], False),
        (["face: Side = 1", "size: Number = 6"], False),
        (["face: 1 to 6 = 1", "size: Number = 6"], True),
    ],
)
def test_a_field_that_the_name_makes_plain_is_no_counter(face, fields, is_counter):
    lines = ['game "Die"', "players 2", "enum Side: 1, claw", "piece Card:", *(f"  {field}" for field in fields)]
    lines += ["zone dice of Card: open", "  Card", "state play:", "  top(dice).face = 1", "  end: draw"]
    card = face("\n".join(lines), {"face": "1" if "Side" in fields[0] else 1, "held": False, "size": 6})
    assert (bool(card.counters), "face" in parts(card)[2]) == (is_counter, False)


@pytest.mark.parametrize(
    ("name", "kind", "marks"),
    [
        ("fruit_ninja", "Card", {("green",), ("yellow",), ("red",)}),
        ("fruit_spy", "Spy", {("P1",), ("P2",), ("P3",)}),
        ("fruit_spy", "Token", {()}),
        ("hanabi", "Card", {()}),
    ],
)
def test_backs_differ_only_in_what_they_show(name, kind, marks):
    game = gamespec.load(name)
    backs = {back_of(piece, Faces(game.wording)) for piece, _ in components(game.graph) if piece["kind"] == kind}
    assert {tuple(mark.text for mark in back.marks) for back in backs} == marks
    assert len(backs) == len({back.colour for back in backs}) == len(marks)


def test_a_drawn_face_spells_out_a_name_that_is_made_for_typing():
    game = gamespec.load("fruit_ninja")
    drawn = (drawn_face_of(piece, Faces(game.wording)) for piece, _ in components(game.graph))
    headings = {(face.title, *(figure.values[0].text for figure in face.corner)) for face in drawn}
    assert {("Lemon", "5"), ("Bomb",), ("Steal",)} <= headings


GAUGED = """
game "G"
players 2
option bonus = 2
enum Name: ant, bee
piece Card named "{name}":
  name: Name
  legs: Number
piece Tile:
  number: Number
zone hand of Card: open
  Card(name=ant, legs=6)
zone bag of Tile: open
  Tile(number=0 to 3)
def rank(card: Card) = position(card.name)
def worth(card: Card) = card.legs + bonus
def is_fast(card: Card) = card.legs > 4
def share(tile: Tile) = 12 / tile.number
state play: end: draw
display rank, worth, is_fast, share
"""


@pytest.mark.parametrize(
    ("kind", "known", "corner", "figures"),
    [
        ("Card", {"name": "bee", "legs": 6}, "rank 2", "legs 6, worth 8, is fast"),
        ("Card", {"name": "ant", "legs": 4}, "rank 1", "legs 4, worth 6"),
        ("Card", {"name": "ant"}, "rank 1", ""),
        ("Card", {}, "", ""),
        ("Tile", {"number": 3}, "", "number 3, share 4"),
        ("Tile", {"number": 0}, "", "number 0"),
    ],
)
def test_a_displayed_def_stands_on_a_piece_as_far_as_its_fields_are_known(load_text, kind, known, corner, figures):
    game = load_text(GAUGED)
    card = face_of({"kind": kind, "face": known}, Faces(game.wording))
    assert (text_of(draw_figures(card.corner)), text_of(draw_figures(card.figures))) == (corner, figures)
    assert game.start(1).view()["displayed"] == {}


def test_the_sides_of_a_grid_are_marked_for_those_who_play(load_text):
    spec = 'game "G"\nplayers 2 to 3\ngrid Cell: 3 by 3\nvar stone: Player? per Cell\nstate play: end: draw\n'
    game = load_text(
        spec + "display P1 as north\ndisplay P1 as south\ndisplay P2 as red\ndisplay P2 as east\ndisplay P3 as west"
    )
    (board,) = lay_table(game.start(1).view(), game.wording).areas
    sides = {side: (owner.text, owner.colour) for side, owner in board.sides.items()}
    assert sides == {"north": ("P1", "cyan"), "south": ("P1", "cyan"), "east": ("P2", "red")}
