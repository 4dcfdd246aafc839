"""The table in a real browser."""

import random
from contextlib import contextmanager, suppress

import pytest

import gamespec
from gamespec.files.library import bundled_games
from gamespec.play.host import WATCHER
from tests.browser import browser, faults_of  # noqa: F401
from tests.diagrams.specs import AWKWARD_TEXTS
from tests.native.random_specs import load_random_spec
from tests.pointing import Table, host_of

MARKET = """
    game "Market"
    players 2
    enum Gem: ruby, onyx
    piece Card:
      gem: Gem
      size: Number
    zone hand of Card per Player: private
      Card(gem=ruby, size=[1, 1, 2])
      Card(gem=onyx, size=3)
    zone shelf of Card: open
    ## Onyx is not for sale.
    def is_for_sale(card: Card) = card.gem != onyx
    state play:
      each p in Player chooses at once:
        sell(cards in 2 to 3 of hand[p], buyer in Player): put cards on shelf
        flash(card in hand[p]) if is_for_sale(card): show card
        bid(price in 5 to 60) if price mod 2 == 1: say "{price}"
      -> play
"""


@pytest.fixture(scope="module")
def tables(browser):  # noqa: F811
    """One page for each sort of screen, since they are costly to open."""
    opened = {}
    yield lambda **how: opened.get(key := tuple(how.items())) or opened.setdefault(key, Table(browser, **how))
    for table in opened.values():
        table.context.close()
        assert not table.complaints


def sit(table, game, *moves, seat=0, lang=None):
    match = (gamespec.load(game) if isinstance(game, str) else game).start(1)
    for move in moves:
        match.play(move)
    return table.seat(host_of(match), seat, lang)


def press(table, name, nth=0):
    table.page.get_by_role("button", name=name, exact=True).nth(nth).click()
    return table.answer()


def last_move(table):
    return next(entry["text"] for entry in reversed(table.host.match.log()) if entry["type"] == "move")


def labels(page, selector):
    return page.locator(selector).evaluate_all("all => all.map((one) => one.ariaLabel ?? one.lastChild.textContent)")


def test_a_card_and_a_place_make_a_move_in_either_order_and_a_pick_can_be_changed(tables):
    page = sit(table := tables(), "fruit_spy")
    assert page.locator(".t-slot.t-live").count() == 8 and not page.locator(".t-place.t-live").count()
    assert not press(table, "3, Ana") and not press(table, "5, Ana")
    assert labels(page, ".t-picked") == ["5, Ana"] and page.locator(".t-place.t-live").count() == 6
    page.get_by_role("group", name="pond").locator(".t-token").first.click()
    assert table.answer() and last_move(table) == "place 5 pond"
    assert page.locator(".t-status").inner_text() == "Waiting for Bo" and not page.locator(".t-live").count()
    table.seat(table.host, 1)
    assert not press(table, "barn") and press(table, "Tool, Bo") and last_move(table) == "place tool barn"


@pytest.mark.slow
def test_the_deck_is_cut_where_it_is_clicked_and_a_half_is_taken_by_pointing_at_it(tables):
    page = sit(table := tables(), "fruit_ninja")
    card = page.locator(".t-parting .t-slot").nth(103 - 20).bounding_box()
    page.mouse.move(card["x"] + card["width"] / 2, card["y"] + 30)
    kept = page.locator(".t-lifted").count()
    assert 18 <= kept <= 22 and not table.answer()
    page.mouse.click(card["x"] + card["width"] / 2, card["y"] + 30)
    assert table.answer() and last_move(table) == f"cut {kept}"
    page.get_by_role("group", name="table", exact=True).locator(".t-piece").last.click()
    assert table.answer() and last_move(table) == "take table"


@pytest.mark.slow
def test_a_finger_moves_the_blade_and_cuts_by_its_grip(tables):
    page = sit(table := tables(width=390, touch=True), "fruit_ninja", "cut 20", "take table")
    for card in page.locator(".t-spread > .t-slot:last-child > .t-piece").all():
        box = card.bounding_box()
        assert 0 < box["x"] < box["x"] + box["width"] < 390
    page.locator(".t-parting .t-piece").last.tap()
    assert not table.answer() and page.locator(".t-grip").inner_text() == "Cut 1"
    press(table, "More")
    page.locator(".t-grip").tap()
    assert table.answer() and last_move(table) == "cut 2"


@pytest.mark.slow
def test_a_move_that_takes_the_top_of_a_pile_is_made_by_pointing_at_that_pile(tables):
    page = sit(table := tables(), "gin_rummy", "pass", "pass")
    for seat in (0, 1, 1):
        table.host.play(seat, 0)
    table.show()
    assert labels(page, ".t-pile.t-live") == ["stock", "pile"]
    page.get_by_role("group", name="stock").locator(".t-piece").click()
    assert table.answer() and last_move(table) == "draw"


@pytest.mark.slow
def test_a_double_click_does_not_answer_the_next_question(tables):
    page = sit(table := tables(), "connect_four")
    box = page.get_by_role("button", name="b", exact=True).bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    assert table.answer()
    table.host.play(1, 0)
    table.show()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert not table.answer() and labels(page, ".t-ground:has(.t-new)") == ["a1: Bo"]


@pytest.mark.slow
def test_a_trick_that_is_swept_up_is_held_up_until_the_table_is_touched(tables):
    page = sit(table := tables(), "hearts")
    page.evaluate("() => { window.wait = setTimeout; window.setTimeout = () => 0 }")
    while not page.locator(".t-held").count():
        table.host.play(table.host.match.to_move, 0)
        table.show()
    table.host.play(table.host.match.to_move, 0)
    table.show()
    page.evaluate("() => { window.setTimeout = wait }")
    assert page.locator(".t-held").count() == 4 and page.locator(".t-middle .t-piece").count() == 1
    page.locator(".t-status").click()
    assert not page.locator(".t-held").count()


@pytest.mark.slow
def test_a_pile_that_hides_its_count_is_drawn_without_one(tables, load_text):
    page = sit(tables(), load_text(MARKET.replace("Player: private", "Player: private, hiding count")))
    assert labels(page, ".t-far [role=img]") == ["you cannot tell how many"]
    assert page.locator(".t-far .t-count").all_inner_texts() == ["?"] and page.locator(".t-near .t-slot").count() == 4


def test_a_subset_can_lose_any_item_and_outlasts_anothers_answer(tables, load_text):
    page = sit(table := tables(), load_text(MARKET), seat=1)
    press(table, "Sell…")
    for name, nth in (("Ruby 1", 1), ("Onyx 3", 0), ("Ruby 1", 0), ("Onyx 3", 0)):
        assert not press(table, name, nth)
    table.host.match.play("flash ruby-2", 0)
    table.show()
    table.answer()
    assert labels(page, ".t-picked") == ["Ruby 1", "Ruby 1"] and "2 / 3" in page.locator(".t-controls").inner_text()
    assert not press(table, "Next") and press(table, "Ana", -1) and last_move(table) == "sell ruby-1 ruby-1 P1"


@pytest.mark.slow
def test_taps_that_come_faster_than_the_answers_all_count(tables):
    page = sit(table := tables(), "yahtzee")
    for at in (4, 0, 2):
        page.locator(".t-for-die").nth(at).click()
    pips = labels(page, ".t-picked")
    assert not table.answer() and press(table, "Reroll (3)")
    assert sorted(last_move(table).split()[1:]) == pips and len(pips) == 3


@pytest.mark.slow
def test_a_slider_offers_only_the_legal_numbers(tables, load_text):
    page = sit(table := tables(), load_text(MARKET), "flash ruby-1", seat=1)
    page.get_by_role("slider").focus()
    for key in ("End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert table.answer() and last_move(table) == "bid 57"


def test_what_cannot_be_picked_says_why_and_so_does_a_refusal(tables):
    page = sit(table := tables(), "connect_four", *["drop a"] * 6)
    assert labels(page, ".t-live") == [*"bcdefg"]
    page.locator(".t-refused").click(force=True)  # a test's click would wait for it to be enabled
    assert "until its column is full" in page.get_by_role("alert").inner_text()
    page.evaluate("table.refuse('')")
    page.locator('.t-felt [tabindex="0"]').focus()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert "until its column is full" in page.get_by_role("alert").inner_text()
    page.get_by_role("button", name="b", exact=True).dblclick()
    assert page.evaluate("sent.splice(0)") == [["play", [0]]]
    page.evaluate("table.refuse('Too late.')")
    assert page.get_by_role("alert").inner_text() == "Too late." and press(table, "c")


@pytest.mark.slow
def test_the_keyboard_is_enough_and_keeps_its_place(tables):
    page = sit(table := tables(), "tic_tac_toe")
    assert page.locator('.t-felt [tabindex="0"]').count() == 1
    page.locator('.t-felt [tabindex="0"]').focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert table.answer() and last_move(table) == "mark c2"
    table.host.play(1, 0)
    table.show()
    page.keyboard.press("Space")
    assert table.answer() and labels(page, '.t-felt [role="img"]') == ["a3: Ana", "c2: Ana", "a1: Bo"]


@pytest.mark.slow
def test_a_card_with_a_text_is_read_before_it_is_played(tables):
    page = sit(table := tables(width=390, touch=True), "love_letter")
    page.locator(".t-live").first.click()
    assert not table.answer() and len(page.locator(".t-preview .t-text").inner_text()) > 20
    page.locator(".t-picked").click()
    assert table.answer()
    page.locator(".t-near .t-look").first.click()
    assert page.locator("dialog[open] .t-text").count() == 1
    page.keyboard.press("Escape")


@pytest.mark.slow
def test_shots_go_on_the_others_board_and_ships_on_ones_own(tables):
    page = sit(table := tables(), "battleship")

    def marked_boards():
        return labels(page, ".t-board:has(.t-live)")

    assert marked_boards() == ["Ana"]
    while table.host.match.view()["state"] == "deploy":
        table.host.play(table.host.match.to_move, 0)
    table.show()
    assert marked_boards() == ["Bo"]


@contextmanager
def frozen_motion(page):
    """What is moving comes to rest, and whatever sets off next stays where it starts."""
    page.evaluate("""() => {
      document.getAnimations().forEach((one) => one.finish());
      window.hold = Element.prototype.animate;
      Element.prototype.animate = function (...how) { hold.apply(this, how).pause() };
    }""")
    yield
    page.evaluate("() => { Element.prototype.animate = hold }")


@pytest.mark.slow
def test_a_card_flies_from_the_hand_to_its_place_unless_motion_is_unwanted(tables):
    for moving in (True, False):
        page = sit(table := tables(moving=moving), "fruit_spy", seat=WATCHER)
        start = page.get_by_role("group", name="Ana").bounding_box()
        table.host.match.play("place 3 pond")
        with frozen_motion(page):
            table.show()
            card = page.get_by_role("group", name="pond").locator(".t-back").bounding_box()
        assert (start["y"] < card["y"] + 20 < start["y"] + start["height"]) == moving


@pytest.mark.slow
def test_the_halves_of_a_cut_slide_apart_in_their_order(tables):
    page = sit(table := tables(moving=True), "fruit_ninja", seat=WATCHER)
    table.host.match.play("cut 30")
    with frozen_motion(page):
        table.show()
        places = page.locator(".t-spread").evaluate_all(
            """all => all.flatMap((one) => [...one.querySelectorAll(".t-piece")].reverse())
                .map((card) => card.getBoundingClientRect().x)"""
        )
    assert len(places) == 103 and places == sorted(places)


@pytest.mark.slow
@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_texts_stay_text(tables, load_text, text):
    quoted = text.replace("\\", "\\\\").replace('"', '\\"').replace("{", "(").replace("}", ")")
    words = "".join(f'      {name} = "{quoted}"\n' for name in ("ruby", "shelf", "flash", "price"))
    page = sit(tables(), load_text(f'{MARKET}    display onyx as "<img/>"\n    language en:\n{words}'))
    shown = text.replace("{", "(").replace("}", ")")
    assert shown in page.locator(".t-middle").text_content() and "<img/>" in page.locator(".t-near").text_content()
    assert not page.locator("#table :is(img, script, a)").count()


def play_to_the_end(table, match, seed, most_moves=5_000):
    """The first seat points, and the others play at random. It gives control back after each of the first's moves."""
    rng, host = random.Random(seed), host_of(match)
    table.seat(host, 0)
    while not match.over and len(match.turns) < most_moves:
        if 0 in match.waiting:
            table.play_by_pointing(rng)
            yield
        while not match.over and 0 not in match.waiting:
            match.play_index(rng.randrange(len(match.moves())))
            host.pass_for_idle_players()
        table.show()


CUT_OFF = """() => {
  const felt = document.querySelector(".t-felt").getBoundingClientRect();
  const parts = [...document.querySelectorAll(".t-felt :is(.t-piece, .t-seat, .t-place, .t-value, .t-marker)")];
  const isOut = ({ left, right }) => left < felt.left - 1 || right > felt.right + 1;
  const lost = parts.filter((one) => isOut(one.getBoundingClientRect()) && !one.closest(".t-map, .t-sheet"));
  return lost.map((one) => one.outerHTML.slice(0, 200));
}"""
VARIED = ("fruit_ninja", "fruit_spy", "honey_valley", "yahtzee", "coup", "connect_four")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name if name in VARIED else pytest.param(name, marks=pytest.mark.long) for name in bundled_games()]
)
def test_every_game_is_played_to_its_end_by_pointing(tables, name):
    """On a phone or on a wide screen, with a look at the other."""
    screens = [tables(width=390, dark=True), tables()][:: 1 if len(name) % 2 else -1]
    match = gamespec.load(name).start(2)
    for made, _ in enumerate(play_to_the_end(screens[0], match, 2)):
        if made % 10 == 2 and not match.over:
            screens[1].seat(screens[0].host, match.to_move)
            assert [one.page.evaluate(CUT_OFF) for one in screens] == [[], []]
            assert made > 2 or faults_of(screens[1].page) == []
    assert match.over and screens[0].page.locator('[data-state="over"]').count() == 1
    assert faults_of(screens[0].page) == [] and not screens[0].complaints


@pytest.mark.slow
def test_random_specs_can_be_played_by_pointing(tables, tmp_path, fuzz_scale):
    moves = 0
    for seed in range(12 * fuzz_scale):
        with suppress(gamespec.RuleError):
            match = load_random_spec(tmp_path, seed).start(seed)
            moves += len([*play_to_the_end(tables(), match, seed, most_moves=12)])
    assert moves > 10
