import re

import pytest

import gamespec
from benchmarks.replaying import long_spec
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.formats import draw
from gamespec.diagrams.heat import measure_heat
from gamespec.diagrams.inline import inline_svg
from gamespec.diagrams.replay_page import replay_page
from gamespec.notes import Remark, note_remarks
from tests.browser import SCREENS, faults_of
from tests.diagrams.specs import AWKWARD_TEXTS, BLUFF, RACE, awkward_spec
from tests.laws.laws import played
from tests.specs import GAMES, load, tiered

SHOWN = ".sheet:not([hidden])"


@pytest.fixture
def show(tmp_path, open_page):
    def show(content, **how):
        path = tmp_path / "page.html"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return open_page(path, **how)

    return show


@pytest.fixture
def race(load_text):
    return load_text(RACE)


def box(page, key):
    return page.locator(f'{SHOWN} [data-key="{key}"]')


def text_of(page, selector):
    return page.locator(selector).inner_text()


def test_a_click_shows_the_doc_comment_and_the_source(show, race):
    page = show(draw(Drawing(race), ".html"))
    box(page, "play").click()
    assert "Walk or run." in text_of(page, "#details")
    assert "spec.game:15" in text_of(page, "#details")
    assert page.locator("#details .keyword").all_inner_texts()[:3] == ["state", "if", "->"]
    page.locator(f"{SHOWN} .edge text", has_text="if die is 6").click()
    assert page.locator("#details .lit").all_inner_texts() == ["if die == 6: -> play"]
    page.locator("#details button").first.click()
    assert text_of(page, "#details h2") == "Play"
    assert not page.locator("#heat").is_visible()


def test_the_mouse_pans_and_zooms_without_choosing(show, race):
    page = show(draw(Drawing(race), ".html"))
    start = box(page, "play").bounding_box()
    page.mouse.move(start["x"] + 20, start["y"] + 20)
    page.mouse.down()
    page.mouse.move(start["x"] + 120, start["y"] + 60, steps=2)
    page.mouse.up()
    assert box(page, "play").bounding_box()["x"] == pytest.approx(start["x"] + 100, abs=1)
    assert not page.locator("#details").is_visible()
    page.mouse.wheel(0, -200)
    page.wait_for_function("stage.scale > 1.5")
    assert box(page, "play").bounding_box()["width"] > 1.3 * start["width"]
    page.click("#fit")
    assert box(page, "play").bounding_box() == pytest.approx(start, abs=1)


def test_the_keyboard_is_enough(show, race):
    page = show(draw(Drawing(race), ".html"))
    page.focus("#stage")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert text_of(page, "#details h2") == "Setup"
    start = box(page, "setup").bounding_box()
    page.keyboard.press("ArrowLeft")
    assert box(page, "setup").bounding_box()["x"] > start["x"]
    page.keyboard.press("-")
    assert box(page, "setup").bounding_box()["width"] < start["width"]
    page.keyboard.press("/")
    page.keyboard.type("GATE")
    assert [part.get_attribute("data-key") for part in page.locator(".found").all()] == ["setup"]
    page.fill("#search", "next turn")
    page.keyboard.press("Enter")
    assert text_of(page, "#details h2") == "Next turn"
    page.keyboard.press("Escape")
    assert page.locator("#overview").is_visible()


def test_heat_and_changes_can_be_switched(show, race, write):
    variant = gamespec.load(write('game "Other" extends spec\nredirect lost to setup\nremove state lost\n', "b.game"))
    page = show(draw(Drawing(variant, heat=measure_heat(variant, 5, 0), base=race), ".html"))

    def showing():
        return tuple(word in page.locator(SHOWN).text_content() for word in ("per game", "REMOVED"))

    assert showing() == (True, True)
    box(page, "lost").click()
    assert "end: draw" in text_of(page, "#details")
    page.click("#heat")
    assert showing() == (False, True)
    page.click("#diff")
    assert showing() == (False, False) and page.locator("#overview").is_visible()
    box(page, "play").click()
    assert "if place[turn] > 100: -> setup\n" in text_of(page, "#details")
    page.click("#heat")
    assert showing() == (True, False)


@pytest.mark.slow
def test_both_pages_fit_a_dark_phone(show, race):
    for content in (draw(Drawing(race), ".html"), replay_page(played(race, 1), 0)):
        page = show(content, width=360, height=700, dark=True, touch=True)
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
            360,
            700,
        ]
        assert page.locator("aside").bounding_box()["width"] == 360
        parts = page.locator(".flow polygon").first, box(page, "play").locator("text").last
        paper, ink = (part.evaluate("part => getComputedStyle(part).fill") for part in parts)
        assert (paper, ink) == ("rgb(22, 25, 31)", "rgb(232, 235, 240)")
        width = box(page, "play").bounding_box()["width"]
        page.tap("#zoom-in")
        assert box(page, "play").bounding_box()["width"] > width


def test_a_replay_steps_through_the_match(show):
    match = load("tic_tac_toe").start(1)
    for cell in ("a1", "a2", "b2", "a3", "c3"):
        match.play(f"mark {cell}")
    page = show(replay_page(match, None))
    empty = text_of(page, "#table")
    assert text_of(page, "#counter") == "0 / 5" and "mark" not in text_of(page, "#narration")
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert "P2: mark a2" in text_of(page, "#narration li:last-child")
    assert text_of(page, "#table") != empty
    assert page.locator(".here").get_attribute("data-key") == "play"
    assert page.locator(".edge.passed").count() == 2
    page.keyboard.press("End")
    assert "P1 wins" in text_of(page, "#narration") and "wins" in page.locator(".here").text_content()
    page.locator("#narration li").first.click()
    assert text_of(page, "#table") == empty
    page.click("#autoplay")
    page.locator("#narration li", has_text="mark a1").wait_for()


@pytest.mark.slow
@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_texts_stay_text_on_both_pages(show, load_text, text):
    game = load_text(awkward_spec(text))
    page = show(draw(Drawing(game, detail=True), ".html"))
    assert page.title() == text_of(page, "h1") == text_of(page, "#about") == text
    for key in ("__proto__", "subgraph", "end"):
        box(page, key).click()
    assert text in text_of(page, "#details")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    match = game.start(1)
    match.play_index(0)
    replay = show(replay_page(match, 0))
    replay.keyboard.press("End")
    assert text.replace("{", "(").replace("}", ")") in text_of(replay, "#narration")
    assert (replay.locator("script").count(), replay.locator("img").count()) == (3, 0)


@pytest.fixture
def variant(write):
    """Its file is `last.game`, over `middle.game`, over the race."""
    write(RACE.replace("place[turn] += 1", 'say hop: "Hop."\n          place[turn] += 1'), "race.game")
    write('game "Middle" extends race\nin play:\n  redirect play to setup\n  add move rest: -> play\n', "middle.game")
    last = 'game "Last" extends middle\ntext hop = "Skip."\nredirect lost to setup\nremove state lost\n'
    return gamespec.load(write(last + 'language fr:\n  text hop = "Saut."\n', "last.game"))


def listed_under(page, heading):
    return page.locator(f"#details h3:text-is('{heading}') + ul li").all_inner_texts()


def test_what_a_variant_has_removed_is_listed_apart(show, variant, race):
    page = show(draw(Drawing(variant, base=race), ".html"))
    box(page, "play.run").click()
    assert listed_under(page, "Leads to") == ["Next turn 1. if die is 1", "Setup 2. if die is 6", "Next turn otherwise"]
    assert listed_under(page, "No longer leads to") == ["Play 2. if die is 6"]
    box(page, "play").click()
    assert listed_under(page, "No longer comes from") == ["run 2. if die is 6"]
    assert not any("die is 6" in row for row in listed_under(page, "Comes from"))
    page.fill("#search", "die is 6")
    assert page.locator("#list .badge").all_inner_texts() == ["+ new", "− removed"]
    assert page.locator("#list del").count() == 1


def test_each_line_of_source_is_as_the_game_has_it_and_says_where_it_comes_from(show, variant):
    page = show(draw(Drawing(variant), ".html"))
    box(page, "play").click()
    assert "race.game:15" in text_of(page, "#details h3 .quiet")
    assert page.locator(".code div:has(.origin)").all_inner_texts() == [
        "if place[turn] > 100: -> setup\nlast.game:3",
        'say hop: "Skip."\nlast.game:2',
        "if die == 6: -> setup\nmiddle.game:3",
        "rest: -> play\nmiddle.game:4",
    ]


@pytest.mark.slow
def test_a_french_page_has_french_narration_and_plurals(show):
    page = show(draw(Drawing(load("dead_mans_treasure", lang="fr")), ".html"))
    box(page, "figures_move").click()
    assert page.locator("#details .quoted").all_inner_texts() == [
        '"Ben Gunn avance, direction {ben_gunn}."',
        '"Le fantôme du capitaine Flint dérive, direction {flint}."',
    ]
    for wanted, heading in (("dérive", "1 RÉSULTAT"), ("ben gunn", "3 RÉSULTATS")):
        page.fill("#search", wanted)
        assert text_of(page, "#list-heading") == heading


def test_with_the_base_named_first_the_page_has_its_rules_and_heat_too(show, call, variant, tmp_path):
    assert not call("graph", "middle", "--diff", "last", "--heat", "--games", "5", "-o", "p.html").status
    page = show((tmp_path / "p.html").read_bytes())
    assert text_of(page, "h1") == "Last"
    page.click("#diff")
    box(page, "play").click()
    assert text_of(page, "h1") == "Middle" and '"Hop."' in text_of(page, "#details")
    assert "NEVER" in page.locator(f'{SHOWN} [data-between="play->lost"]').text_content()


@pytest.mark.slow
def test_the_details_are_next_to_the_search_field_and_to_the_diagram(show):
    page = show(draw(Drawing(load("fruit_ninja")), ".html"))

    def focus_is(selector):
        return page.evaluate("selector => document.activeElement.matches(selector)", selector)

    page.keyboard.press("/")
    page.keyboard.type("dud")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert focus_is("#back")
    page.keyboard.press("Tab")
    assert focus_is("#details button")
    box(page, "save").focus()
    page.keyboard.press("Enter")
    assert focus_is("#back") and text_of(page, "#details h2") == "Save"
    page.keyboard.press("Escape")
    assert focus_is('[data-key="save"]')


def test_the_rules_can_be_listed_by_use(show, race):
    page = show(draw(Drawing(race, heat=measure_heat(race, 30, 0)), ".html"))
    page.click("#by-use")
    *used, last = page.locator("#list .use").all_inner_texts()
    figures = [float(text.split()[0]) for text in used]
    assert last == "never" and len(used) == 8 and figures == sorted(figures, reverse=True)
    page.locator("#list button").last.click()
    assert text_of(page, "#details h2") == "if the player's place > 100"
    page.click("#back")
    page.click("#heat")
    assert not page.locator("#by-use").is_visible() and page.locator("#list li").count() == 4


def test_a_reload_keeps_the_step(show, race):
    page = show(replay_page(played(race, 1), 0))
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    table = text_of(page, "#table")
    page.reload()
    assert text_of(page, "#counter").startswith("3 /") and text_of(page, "#table") == table
    for address, step in (("1", "1 /"), ("nonsense", "0 /")):
        page.evaluate("address => { location.hash = address }", address)
        page.locator("#counter", has_text=step).wait_for()


@pytest.mark.slow
def test_the_scoring_is_told_a_line_at_a_time_and_a_phone_shows_the_winner_and_the_hands(show):
    page = show(replay_page(played(load("fruit_spy"), 5), 0), width=390, height=700)
    assert text_of(page, ".t-status") == "Waiting for P1"
    page.keyboard.press("End")
    lines = page.locator("#narration li:last-child p").all_inner_texts()
    assert "Elsewhere, by strength (in brackets):" in lines
    assert sum(bool(re.match(r"[A-Z][a-z]+: (P\d|Nobody)", line)) for line in lines) == 5
    assert "wins" in text_of(page, ".t-status") and page.locator(".t-near").get_attribute("aria-label") == "P1"
    for part in (".t-status", ".t-near"):
        assert 0 < page.locator(part).bounding_box()["y"] < 680


def test_remarks_stand_at_their_step_and_a_seat_gets_only_its_own(show, load_text):
    match = load_text(BLUFF).start(1)
    for move in ("offer 1", "offer 2", "offer 1", "haggle"):
        match.play(move)
    note_remarks(match, [Remark(3, "Ana", 0, "<b>Too cheap</b>"), Remark(1, "Bo", 1, "I hold the storm")])
    assert "I hold" not in replay_page(match, 0)
    page = show(replay_page(match, None))
    assert page.locator("#narration .remark").all_inner_texts() == ["Bo I hold the storm"]
    page.locator("#remarks button", has_text="Ana").click()
    assert text_of(page, "#counter") == "1 / 2"
    assert text_of(page, "#narration li:last-child .remark") == "Ana <b>Too cheap</b>"


@pytest.mark.slow
def test_a_long_match_tells_its_latest_steps_and_draws_the_top_of_a_long_pile(show, load_text):
    page = show(replay_page(played(load_text(long_spec(520, piled=130)), 1), 0))
    page.keyboard.press("End")
    assert page.locator("#narration li > .quiet").all_text_contents() == [str(step) for step in range(20, 521)]
    assert "pile · 130" in text_of(page, "#table") and page.locator(".t-indexed").count() == 120
    page.locator("#position").fill("120")
    assert page.locator("#narration li").count() == 121 and "pile · 120" in text_of(page, "#table")


def test_only_the_loop_that_was_taken_lights_up_its_sign(show, load_text):
    moves = "    one: -> play\n    two: -> play\n    stop: end: draw\n"
    match = load_text(f'game "L"\nplayers 1\nstate play:\n  P1 chooses:\n{moves}').start(1)
    match.play("two")
    page = show(replay_page(match, 0))
    assert page.locator('.passed[data-key="play>play"]').count() == 0
    page.click("#next")
    assert page.locator('.passed[data-key="play>play"]').count() == page.locator(".edge.passed").count() == 1


@pytest.mark.slow
def test_the_zoom_buttons_cover_nothing(show, race):
    for width in (390, 1280):
        page = show(draw(Drawing(race), ".html"), width=width)
        stage, buttons, panel = (page.locator(part).bounding_box() for part in ("#stage", ".zoom", "aside"))
        assert stage["y"] + stage["height"] <= buttons["y"] + 0.5
        assert buttons["y"] + buttons["height"] <= panel["y"] + 0.5 or buttons["width"] <= panel["x"]


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_axe_finds_no_serious_fault_in_the_explorer(show, variant, race, screen):
    page = show(draw(Drawing(variant, heat=measure_heat(variant, 5, 0), base=race), ".html"), **screen)
    assert faults_of(page) == []
    page.click("#by-use")
    assert faults_of(page) == []
    page.fill("#search", "play")
    assert faults_of(page) == []
    page.keyboard.press("Enter")
    assert page.locator(".origin").count() and faults_of(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", tiered(["hearts", "fruit_ninja"], slow=["hearts"]))
def test_axe_finds_no_serious_fault_in_a_replay(show, name, screen):
    page = show(replay_page(played(load(name), 5), None), **screen)
    assert faults_of(page) == []
    page.keyboard.press("End")
    assert faults_of(page) == []


@pytest.mark.slow
def test_that_check_notices_faint_text_and_a_page_that_is_too_wide(show):
    page = show('<html lang="en"><title>t</title><p style="color: #ccc; width: 900px">Faint</p></html>', width=390)
    assert [fault.partition(":")[0] for fault in faults_of(page)] == ["color-contrast", "too wide"]


FLAWS = """() => {
  const flaws = [];
  for (const svg of document.querySelectorAll("svg")) {
    const texts = [...svg.querySelectorAll("text")].map((text) => [text, text.getBBox()]);
    const outlines = [...svg.querySelectorAll(".node")].map((node) => [node, node.querySelector("path, polygon")]);
    const overlap = (a, b) => Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 2
      && Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 3;
    const note = (text, flaw) => flaws.push(`${svg.ariaLabel}: "${text.textContent}" ${flaw}`);
    for (const [text, own] of texts) {
      for (const [other, box] of texts) if (other !== text && overlap(own, box)) note(text, "overlaps a text");
      for (const [node, outline] of outlines.filter(([, outline]) => outline)) {
        const box = outline.getBBox();
        if (node !== text.parentNode && overlap(own, box)) note(text, "overlaps a box");
        if (node === text.parentNode && own.x + own.width > box.x + box.width - 2) note(text, "overflows");
      }
    }
  }
  return flaws;
}"""


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_labels_overlap_in_a_bundled_game(show, name):
    games = [load(name, lang=lang) for lang in load(name).graph.languages]
    page = show('<meta charset="utf-8">' + "".join(map(inline_svg, games)))
    assert page.locator("svg").count() == len(games)
    assert page.evaluate(FLAWS) == []


def test_an_action_and_a_group_can_be_explored(show, load_text):
    page = show(draw(Drawing(load_text(BLUFF)), ".html"))
    box(page, "action claims").dispatch_event("click")
    assert "any rival in others(p) may:" in text_of(page, "#details")
    page.locator("#details .links button", has_text="Act").click()
    page.locator("#details .links button", has_text="When play").click()
    assert text_of(page, "#details").count("when play(") == 2
