"""The sheets, as they are read back from the PDF."""

import itertools
from collections import Counter

import pytest
from PIL import ImageStat

import gamespec
from gamespec.presentation.cards import components
from gamespec.presentation.faces import Faces
from gamespec.presentation.phrases import Phrases
from gamespec.printing.box import GameBox, Stack
from gamespec.printing.looks import Look, front_look
from gamespec.printing.sheets import PAPERS, SIZES, PaperLayout, lay_out
from tests.printing.specs import MM, PLAY, TAGGED, cell_at, cuts_on, pages_of, strokes_on, words_on

COUNTS = {"Ant": 3, "Gnu": 4, "Bee": 1, "Cat": 1, "Dog": 1, "Eel": 1, "Fox": 1}


def titles_on(page):
    return [word for word in words_on(page) if word[0] in COUNTS]


def tags_on(page):
    return [word for word in words_on(page) if word[0].startswith("x")]


@pytest.mark.parametrize("paper", PAPERS)
def test_each_card_is_there_as_often_as_in_the_game_with_its_own_back_behind_it(printed, paper):
    pages, found = pages_of(printed(TAGGED, "--only", "cards", "--paper", paper).path), Counter()
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        cuts, width = cuts_on(front), front.width / MM
        assert (width, front.height / MM) == pytest.approx(PAPERS[paper], abs=0.01)
        sides = [{round(far - near, 1) for near, far in itertools.pairwise(own)} for own in cuts]
        assert sides == [{63}, {88}]
        behind = {cell_at(width - x, y, cuts): tag for tag, x, y in tags_on(back)}
        assert behind == {cell_at(x, y, cuts): f"x{title.lower()}" for title, x, y in titles_on(front)}
        found.update(title for title, *_ in titles_on(front))
    assert found == COUNTS


def test_a_folded_sheet_has_each_back_across_the_fold_and_upside_down(printed):
    for page in pages_of(printed(TAGGED, "--only", "cards", "--sheets", "folded").path):
        cuts, height = cuts_on(page), page.height / MM
        assert cuts[1][1] == pytest.approx(height / 2, abs=0.01)
        turned = {
            cell_at(x, height - y, cuts): word[::-1]
            for word, x, y in words_on(page)
            if word.endswith("x") and y > height / 2
        }
        assert turned == {cell_at(x, y, cuts): f"x{title.lower()}" for title, x, y in titles_on(page)} != {}


def test_a_large_kit_is_typeset_in_parts_and_looks_the_same(printed, monkeypatch):
    def read(name):
        path = printed(TAGGED, to=name).path
        pages = [
            sorted((one["text"], round(one["x0"]), round(one["matrix"][5])) for one in page.chars)
            for page in pages_of(path)
        ]
        return pages, path.read_bytes()

    pages, whole = read("whole.pdf")
    monkeypatch.setattr("gamespec.printing.typesetter._SIDES_AT_ONCE", 2)
    in_parts, joined = read("parts.pdf")
    assert in_parts == pages and whole != joined == read("again.pdf")[1]


def test_fronts_can_go_without_backs(printed):
    pages = pages_of(printed(TAGGED, "--only", "cards", "--sheets", "fronts").path)
    assert [(len(titles_on(page)), len(tags_on(page))) for page in pages] == [(9, 0), (3, 0)]


@pytest.mark.parametrize(("steps", "blank_pages"), [(1, 0), (12, 0), (30, 1)])
def test_after_a_rulebook_of_any_length_a_front_starts_a_new_leaf(printed, steps, blank_pages):
    docs = "".join(f"## {'Words and more words. ' * 9}\nstate s{at}: -> s{at + 1}\n" for at in range(steps))
    spec = TAGGED.replace("state play", f"{docs}state s{steps}")
    pages = pages_of(printed(spec).path)
    assert (len(pages) - 4) % 2 == 0 and len(titles_on(pages[-4])) == 9
    assert sum(not page.chars for page in pages) == blank_pages


def test_backs_can_be_shifted_and_fronts_stay(printed):
    plain = pages_of(printed(TAGGED, "--only", "cards").path)
    shifted = pages_of(printed(TAGGED, "--only", "cards", "--shift-backs", "1.5,-2", to="shifted.pdf").path)
    assert words_on(plain[0]) == words_on(shifted[0])
    moves = {
        (round(x - was[1], 2), round(y - was[2], 2))
        for was, (_, x, y) in zip(tags_on(plain[1]), tags_on(shifted[1]), strict=True)
    }
    assert moves == {(1.5, -2)}


def test_backs_are_all_alike_and_a_drift_of_three_millimetres_meets_only_white(printed):
    front, back = pages_of(printed(TAGGED.replace(", showing tag", ""), "--only", "cards").path)[:2]
    across, down = cuts_on(front)
    whole = back.to_image(resolution=254).original.convert("L")
    cards = [whole.crop([round(10 * at) for at in (x, y, x + 63, y + 88)]) for x in across[:-1] for y in down[:-1]]
    assert len({round(ImageStat.Stat(card).mean[0]) for card in cards}) == 1
    assert not back.chars
    for card in cards:
        assert card.getextrema()[0] < 100
        card.paste(255, (30, 30, 600, 850))
        assert card.getextrema() == (255, 255)


def test_a_ruler_shows_the_true_size_and_no_mark_is_near_the_edge(printed):
    page = pages_of(printed(TAGGED, "--only", "cards", "--paper", "letter").path)[0]
    strokes = strokes_on(page)
    assert 50 in [round(right - left + bottom - top, 1) for left, top, right, bottom in strokes]
    assert "Flip on the long edge" in "".join(letter["text"] for letter in page.chars)
    for left, top, right, bottom in strokes:
        assert min(left, top, 215.9 - right, 279.4 - bottom) >= 5


@pytest.mark.parametrize(("paper", "size", "sheets"), [*itertools.product(PAPERS, SIZES, ("two-sided", "folded"))])
def test_every_size_fits_on_every_paper(paper, size, sheets):
    look = Look("card", "A", "A")
    laid = lay_out(GameBox((Stack("Card", look, look, (20,)),)), PaperLayout(paper, size, sheets), Phrases("en"))
    assert sum(len(sheet.slots) for sheet in laid) == 40
    assert {(slot.width, slot.height) for sheet in laid for slot in sheet.slots} == {SIZES[size]}
    for x1, y1, x2, y2 in laid[0].marks:
        assert min(x1, x2, y1, y2, laid[0].width - max(x1, x2), laid[0].height - max(y1, y2)) >= 5


def test_low_ink_takes_less_than_a_quarter(printed):
    def ink(*flags):
        pages = pages_of(printed(TAGGED, "--only", "cards", *flags, to=f"{len(flags)}.pdf").path)[:2]
        return sum(255 - ImageStat.Stat(page.to_image(resolution=50).original.convert("L")).mean[0] for page in pages)

    assert ink("--low-ink") < ink() / 4


def test_a_colour_comes_with_its_sign_and_its_word(printed):
    spec = TAGGED.replace('  text "A', '  colour by tag\n  text "A') + "display xant as red\n"
    front, back = pages_of(printed(spec, "--only", "cards").path)[:2]
    for page in (front, back):
        assert page.extract_text().count("▲") == page.extract_text().count("xant") == 3


def test_a_grid_gives_a_board_and_stones_with_a_player_on_each_side(printed):
    front, back, board = pages_of(printed("tic_tac_toe", "--only", "cards").path)
    assert (front.extract_text().count("P1"), back.extract_text().count("P2")) == (9, 9)
    cells = {word: (x, y) for word, x, y in words_on(board)}
    assert cells["a1"][0] < cells["c1"][0] and cells["a3"][1] < cells["a1"][1]


def test_a_map_gives_a_board_with_its_routes_and_a_pawn_for_each_player(printed):
    spec = 'game "G"\nplayers 2 to 3\nmap Town:\n  ash: elm\n  elm: oak\n  oak\nvar cart: Town per Player = ash\n'
    spec += "state play:\n  P1 chooses:\n    go(town in neighbours(cart[P1])): end: P1 wins\n"
    pawns, _, board = pages_of(printed(spec, "--only", "cards").path)
    assert pawns.extract_text().count("Cart") == 3
    assert {"Ash", "Elm", "Oak"} <= {word for word, *_ in words_on(board)} and len(board.lines) == 2


def test_a_die_is_asked_for_and_not_printed(call, rules):
    assert "**1 die.** Bring your own, with the sides 1 to 6." in rules("pig")
    done = call("print", "pig", "--only", "cards", "-o", "kit.pdf")
    assert (done.status, done.err) == (1, "Pig has no cards, tokens or boards to print.\n")


def test_the_box_serves_the_most_players_unless_told_how_many(printed):
    spec = (
        'game "G"\nplayers 2 to 4\npiece Chip\nzone deck of Chip: open\n  (players + 1) Chip\ndisplay deck as tokens\n'
        + PLAY
    )
    for flags, count in (((), 5), (("--players", "2"), 3)):
        page = pages_of(printed(spec, "--only", "cards", *flags, to=f"{count}.pdf").path)[0]
        assert page.extract_text().count("Chip") == count and cuts_on(page)[0][1] - cuts_on(page)[0][0] == 25


def test_the_same_input_gives_the_same_bytes(run, write, tmp_path):
    write(TAGGED)
    for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        assert run("print", "spec.game", "-o", f"{seed}.pdf", env={"PYTHONHASHSEED": seed, "TZ": zone}).returncode == 0
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()
    assert "CreationDate" not in pages_of(tmp_path / "1.pdf")[0].pdf.metadata


DICE = """\
game "Dice"
players 2 to 3
enum Slot: a, b, c
piece Die:
  held: Flag
  pips: 1 to 6 = 1
zone cup of Die: open
  2 Die()
var eight: 1 to 8 per Slot = 1
var four: 1 to 4 per Player = 1
state s:
  for x in Slot: roll eight[x]
  for p in Player: roll four[p]
  for d in cup: roll d.pips
  P1 chooses:
    flip(d in cup):
      d.pips = 7 - d.pips
      d.held = yes
      end: draw
"""


def test_every_die_is_counted_and_none_is_printed_as_a_card(rules):
    text = rules(DICE)
    for dice, sides in (("2 dice", 6), ("3 eights", 8), ("3 fours", 4)):
        assert f"**{dice}.** Bring your own, with the sides 1 to {sides}." in text
    assert "| Fours | 2 | 3 |" in text and "Card reference" not in text and "Counters" not in text


def test_a_card_that_is_named_like_a_move_says_what_that_does():
    faces = Faces(gamespec.load("fruit_ninja").wording)
    looks = {look.title: look for piece, _ in components(faces.graph) for look in [front_look(piece, faces)]}
    assert looks["Ignore"].reminder == "Play an ignore banana to defuse a bomb."
    assert {title for title, look in looks.items() if look.reminder} == {"Steal", "Ignore", "Again"}


def test_a_small_diagram_shares_the_page_of_the_aid(printed):
    _, last = pages_of(printed("pig").path)
    assert "Player aid" in last.extract_text() and "The flow of play" in last.extract_text()
