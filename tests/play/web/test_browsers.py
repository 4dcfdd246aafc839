"""Real browsers at a real server's tables. A console error or a request to another site fails any of these."""

import random

import pytest

from tests.browser import faults_of
from tests.play.web.specs import RACE
from tests.pointing import tap

pytestmark = pytest.mark.slow
STATE = "document.querySelector('.t-table').dataset.state"
MOVES = "document.querySelectorAll('#story [data-move]').length"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def expect(page, text, within="body"):
    page.locator(within).get_by_text(text).first.wait_for()


def step(page, size):
    page.wait_for_selector('.t-table[data-state="choosing"]')
    page.locator(".t-controls").get_by_role("button", name=str(size)).click()


def test_a_first_move_takes_three_clicks_at_most(server, browsers):
    page = browsers.open(server.address)
    game = page.locator(".games li", has_text="Tic-tac-toe")
    game.wait_for()
    assert faults_of(page) == [] and "key" not in page.url
    game.get_by_role("button", name="Play now").click()
    page.locator(".t-live").first.click()
    page.wait_for_function(f"() => {MOVES} === 2")  # the strong bot has answered
    press(page, "Hint")
    expect(page, "Chance to win")
    assert faults_of(page) == []


@pytest.mark.parametrize(
    "name", ["fruit_spy", *(pytest.param(one, marks=pytest.mark.long) for one in ("coup", "six_nimmt"))]
)
def test_three_browsers_play_a_game_to_its_end(server, browsers, name):
    options = {"limit": 12} if name == "six_nimmt" else {}
    rng, table = random.Random(name), server.open_table(name, "me", "guest", "guest", options=options)
    pages = [
        browsers.host(server, table),
        browsers.join(server, table, "Bo", width=390, dark=True, lang="es"),
        browsers.join(server, table, "Cleo", dark=True, lang="fr"),
    ]
    assert [*map(faults_of, pages)] == [[]] * 3
    pages[0].evaluate("catchUp()")
    while (states := [page.evaluate(STATE) for page in pages]) != ["over"] * 3:
        tap(page := rng.choice([page for page, state in zip(pages, states, strict=True) if state == "choosing"]), rng)
        for one in (page, *(other for other in pages if other is not page)):
            one.evaluate("catchUp()")
    assert len({page.evaluate(MOVES) for page in pages}) == 1 and [*map(faults_of, pages)] == [[]] * 3
    pages[1].click("#again")
    pages[0].wait_for_function(f"() => {MOVES} === 0")


def test_the_host_sets_up_a_table_and_all_that_is_at_hand_works(server, browsers):
    host = browsers.host(server)
    host.locator(".games li", has_text="Race").get_by_role("button", name="With friends").click()
    host.get_by_label("Your name").fill("<i>Ana")
    host.get_by_text("Options (1)").click()
    host.get_by_label("goal").fill("5")
    assert faults_of(host) == []
    press(host, "Open the table")
    host.click("#invite-now")
    link = host.get_by_label("Link", exact=True).input_value()
    assert link == host.url and faults_of(host) == []
    host.keyboard.press("Escape")
    bo = browsers.open(link, width=390)
    expect(bo, "You are invited")
    assert faults_of(bo) == []
    bo.get_by_label("Your name").fill("Bo")
    bo.keyboard.press("Enter")
    step(host, 1)
    step(bo, 1)
    expect(host, "Bo: step 1", "#story")
    press(host, "Undo")
    expect(bo, "<i>Ana would like to take back a move")
    assert faults_of(bo) == []
    press(bo, "Take it back")
    expect(host, "takes back a move")
    step(host, 3)
    expect(bo, "<i>Ana: step 3", "#story")
    press(bo, "✎ Remark")
    bo.get_by_label("What did you think?").fill("<b>Bold</b> of her.")
    assert faults_of(bo) == []
    press(bo, "Pin it")
    press(bo, "Rules")
    bo.wait_for_selector("#rules article")
    assert faults_of(bo) == []
    press(bo, "Close")
    bo.reload()
    step(bo, 2)
    host.get_by_role("link", name="Finished matches").click()
    expect(host, "1 remark")
    assert not host.locator("main i").count() and faults_of(host) == []
    host.locator("#listings details").evaluate("(list) => list.open = true")
    host.get_by_role("link", name="Replay").first.click()
    host.wait_for_selector(".t-table")
    host.keyboard.press("End")
    expect(host, "<b>Bold</b> of her.")


def test_a_lost_connection_shows_and_the_page_carries_on_after_a_restart(serve, write, browsers):
    write(RACE, "race.game")
    server = serve("race.game")
    page = browsers.host(server, server.open_table("race.game", "me", "random"))
    step(page, 1)
    page.wait_for_function(f"() => {MOVES} === 2")
    server.kill()
    expect(page, "The connection is lost")
    assert page.locator("#table").evaluate("(table) => table.inert")
    server.start()
    page.wait_for_selector("#offline", state="hidden")
    step(page, 2)
    page.wait_for_function(f"() => {MOVES} === 4")
    browsers.complaints[:] = [one for one in browsers.complaints if not one.startswith("WebSocket connection to")]


def test_the_designer_sees_the_diagram_a_mistake_and_the_figures(serve, write, browsers):
    write(RACE, "race.game")
    server = serve("race.game")
    page = browsers.host(server, server.open_table("race.game", "me", "random"), dark=True)
    press(page, "Design")
    page.wait_for_selector("#diagram .here")
    write(RACE.replace("-> run", "-> ran"), "race.game")
    expect(page, "race.game has mistakes")
    assert faults_of(page) == []
    write(RACE.replace("1 to 3", "1 to 4"), "race.game")
    expect(page, "games each")
    assert faults_of(page) == []
    step(page, 4)
    expect(page, "step 4", "#story")
