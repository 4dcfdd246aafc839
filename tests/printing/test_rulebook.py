import re
from html.parser import HTMLParser
from importlib import resources

import pytest
from markdown_it import MarkdownIt

import gamespec
from gamespec.presentation.colours import SWATCHES
from gamespec.printing.web_page import rules_fragment
from tests.printing.specs import pages_of

RACE = """\
## Run home.
game "Race"
players 2 to 4
## Steps that win.
option goal = 10
assumed option lead = 4 - players
option has_traps = no
var turn: Player = P1
var steps per Player = 0
def score(p: Player) = steps[p]
def stride = 2 if players == 2 else 1
def is_home = steps[turn] >= goal
## Nobody may rest at the start.
def may_rest = steps[turn] > 0

state setup:
  steps[P2] = lead
  -> run

## Whoever has {goal} steps wins, and {nothing} stays as it is.
assumed state finish:
  end: turn wins

state pass_on:
  turn = after(turn)
  -> run

state run:
  turn chooses:
    walk(far in 1 to 3): steps[turn] += far * stride
    ## Stay where you are (assumed).
    rest if may_rest: steps[turn] -= 1
    trap if has_traps: steps[turn] = 0
  if is_home: -> finish
  -> pass_on

state never: end: draw

example test "a walk":
  given steps[P1] = 3
  P1: walk 2
  expect score(P1) == 7

test "no example":
  expect P1 chooses
"""
MARKUP = r"<script>a</script> *b* _c_ `d` [e](f) #g $h$ \i |j| &amp; ~~k~~ <https://l.m>"


class Page(HTMLParser):
    """Its tags, and its words apart from those in pictures."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self._open = set(), set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        if tag not in ("meta", "link", "img"):
            self._open.append(tag in ("head", "svg", "pre") or ("role", "img") in attributes)

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self.text += "" if any(self._open) else f" {data} "

    @property
    def words(self):
        return self.text.split()


def from_markdown(text):
    return Page(MarkdownIt("gfm-like", {"linkify": False}).render(text))


def test_steps_come_in_the_order_of_play_and_the_endings_after_them(rules):
    headings = re.findall(r"^#+ (.*)", rules(RACE), re.MULTILINE)
    play = headings[headings.index("How to play") :]
    assert play[:4] == ["How to play", "1. Run", "2. Pass on", "The end of the game"] and "Never" not in headings


def test_lines_without_a_doc_comment_are_told_and_those_with_one_are_not(rules):
    text = rules(RACE)
    assert "**Walk.** Choose from 1 to 3: far. Add far × stride to the player's steps." in text
    assert "**Rest.** Stay where you are†. Nobody may rest at the start.\n" in text
    assert "- The turn passes to the next player.\n- Go to step 1 (Run)." in text
    assert "**Is home:** the player's steps is at least 10." in text


def test_a_doc_comment_above_a_line_speaks_for_it(rules):
    spec = RACE.replace("  if is_home:", "  ## Once you have {goal} steps:\n  if is_home:")
    spec = spec.replace("  turn = after(turn)", "  turn = after(turn)  ## Pass the baton (assumed).")
    text = rules(spec)
    assert "- Once you have 10 steps, go to “The end of the game”.\n- Otherwise, go to step 2" in text
    assert "- Pass the baton†.\n- Go to step 1 (Run)." in text and "Is home" not in text
    translated = rules(spec + 'language fr:\n  about game = "Courez."\n', "--lang", "fr")
    assert "baton" not in translated and "Once you" not in translated and "joueur suivant" in translated


def test_a_line_is_told_in_our_words_once_a_variant_has_changed_what_it_asks(rules, write):
    write(RACE.replace("  if is_home:", "  ## With {goal} steps:\n  if is_home:"), "race.game")
    assert "With 10 steps, go to" in rules('game "V" extends race\n')
    text = rules('game "V" extends race\nreplace def is_home = steps[turn] == 3\n')
    assert "With 10 steps" not in text and "**Is home:** the player's steps is 3." in text


def test_the_player_aid_and_the_diagram_say_where_play_goes_in_the_authors_words(printed):
    spec = RACE.replace("  if is_home:", "  ## At home:\n  if is_home:").replace("state run:", "## Run.\nstate run:")
    _, diagram, aid = printed(spec, to="rules.md").path.read_text(encoding="utf-8").split("~~~~")
    assert '|"at home"|' in diagram and "At home, go to “The end of the game”." in aid


def test_an_ending_is_told_with_all_that_must_hold_for_it(rules):
    ending = "  if steps[turn] < 5: -> pass_on\n  if steps[P2] == 0: end: draw\n  end: turn wins\n"
    spec = RACE.replace("  if is_home: -> finish\n  -> pass_on\n", ending)
    text = rules(spec).partition("## The end of the game")[2]
    assert "If the player's steps is at least 5 and P2's steps is 0, a draw." in text
    assert "If the player's steps is at least 5 and P2's steps is not 0, the player wins." in text
    text = rules(spec.replace("end: draw\n  end", "end: draw  ## A sleeper spoils it.\n  end"))
    assert text.count("- A sleeper spoils it.\n") == 2 and "a draw" not in text


def test_the_diagram_leaves_out_what_an_option_switches_off(printed):
    spec = RACE.replace(
        "steps[turn] += far * stride", "\n      if has_traps: -> finish\n      steps[turn] += far * stride"
    )

    def diagram(*flags):
        return printed(spec, *flags, to="rules.md").path.read_text(encoding="utf-8").split("~~~~")[1]

    assert "trap" not in diagram() and "<b>walk</b>" in diagram()
    assert all(words in diagram("--set", "has_traps=yes") for words in ("<b>trap</b>", "has traps"))


def test_numbers_come_from_the_options(rules):
    text = rules(RACE, "--set", "goal=12")
    assert "Whoever has 12 steps wins, and {nothing} stays as it is.†" in text and "Steps that win." not in text
    silent = RACE.replace("{goal}", "enough").replace("def is_home", "## They have enough.\ndef is_home")
    assert "| Steps that win. | 12 |" in rules(silent, "--set", "goal=12")


def test_a_rule_that_an_option_switches_off_is_left_out(rules):
    assert "Trap" not in rules(RACE)
    assert "**Trap.** Set the player's steps to 0." in rules(RACE, "--set", "has_traps=yes")


def test_what_depends_on_the_players_forms_a_table(rules):
    text = rules(RACE)
    assert "| Players | 2 | 3 | 4 |\n| --- | --- | --- | --- |\n| Lead† | 2 | 1 | 0 |\n| Stride | 2 | 1 | 1 |" in text
    assert "to 2, 1 or 0 (by the number of players)" in text
    text = rules(RACE, "--players", "3")
    assert "| Players |" not in text and "| Lead† | 1 |" in text and "| Stride | 1 |" in text


def test_the_mark_of_a_ruling_is_explained_only_if_there_is_one(printed):
    plain = RACE.replace("assumed ", "").replace(" (assumed)", "")
    texts = [printed(spec, to="rules.md").path.read_text(encoding="utf-8") for spec in (RACE, plain)]
    assert ["† marks a ruling of this edition" in text for text in texts] == [True, False] and "†" not in texts[1]


def test_an_example_is_told_by_playing_it(rules):
    text = rules(RACE)
    assert (
        "### Example: a walk\n\n**Before**\n\n**Steps (P1):** 3\n\n- **P1: walk 2.**" in text
        and "no example" not in text
    )
    assert "**Steps (P1):** 7" in text.partition("**Afterwards**")[2]


def test_an_example_that_is_not_true_is_left_out(printed):
    done = printed(RACE, "--players", "3", to="rules.md")
    assert 'The example "a walk" is left out' in done.err and "Example" not in done.path.read_text(encoding="utf-8")


def test_an_example_tells_what_is_forbidden_and_an_empty_one_is_left_out(printed):
    spec = RACE.replace("  given steps[P1] = 3", "  expect P1 cannot rest\n  given steps[P1] = 3")
    done = printed(spec.replace('test "no example"', 'example test "idle"'), to="rules.md")
    assert "### Example: a walk\n\n- P1 cannot rest.\n" in done.path.read_text(encoding="utf-8")
    assert 'The example "idle" is left out, since nothing happens in it.' in done.err


def test_an_example_opens_with_the_dice_as_they_lie(rules):
    assert "**Cup (P1):** Die 3\n\n**Cup (P2):** Die 6\n\n- **P1: bid 2 3.**" in rules("liars_dice")


def test_an_example_runs_as_a_test(call, write):
    assert call("test", write(RACE.replace("== 7", "== 8"))).status == 1


def test_what_a_variant_adds_under_a_doc_comment_is_told(rules, write):
    write(RACE.replace("state run:", "## Walk or rest.\nstate run:"), "race.game")
    variant = 'game "V" extends race\nin run:\n  add move hop: steps[turn] += 5\nreplace def stride = steps[P2]\n'
    text = rules(variant + "remove all tests\n")
    assert (
        "**Walk**\n" in text and "**Hop.** Add 5 to the player's steps." in text and "**Stride:** P2's steps." in text
    )


def test_an_option_in_a_doc_comment_follows_a_rename(rules, write):
    write(RACE, "race.game")
    assert "Whoever has 10 steps wins" in rules('game "V" extends race\nrename goal to finish_line\n')


def test_the_three_formats_have_the_same_text(printed):
    markdown, html, pdf = (printed(RACE, to=f"rules.{suffix}").path for suffix in ("md", "html", "pdf"))
    words = Page(html.read_text(encoding="utf-8")).words
    assert [word.rstrip(":") for word in from_markdown(markdown.read_text(encoding="utf-8")).words] == [
        word.rstrip(":") for word in words
    ]
    on_paper = (
        "".join(letter["text"] for page in pages_of(pdf) for letter in page.chars).replace(" ", "").replace("’", "'")
    )
    at = 0
    for word in words[: words.index("marks") - 1]:  # on paper, that stands at the foot of each page
        at = on_paper.index(word.rstrip(":"), at)
    assert len(words) > 150


def test_markup_stays_text(printed):
    spec = (
        RACE.replace("Run home.", f"1. {MARKUP}")
        .replace("Nobody may rest at the start.", MARKUP)
        .replace('"Race"', '"<i>#"')
    )
    markdown, html = (printed(spec, to=f"rules.{suffix}").path.read_text(encoding="utf-8") for suffix in ("md", "html"))
    for page in (from_markdown(markdown), Page(html)):
        assert page.text.count(MARKUP) == 3 and f"1. {MARKUP}" in page.text and "<i>#" in page.text
        assert not page.tags & {"script", "i", "em", "a", "s", "ol"}


def test_the_player_aid_of_a_long_game_is_still_one_page(printed):
    states = "".join(f"## Step {at} {'goes on and on ' * 5}.\nstate s{at}: -> s{at + 1}\n" for at in range(70))
    done = printed(f'game "G"\nplayers 2\n{states}state s70:\n  P1 chooses:\n    go: end: P1 wins\n')
    text = pages_of(done.path)[-1].extract_text()
    assert "Player aid" in text and "P1 wins" in text and "diagram is left out" in done.err


def test_the_fragment_has_nothing_that_a_strict_page_would_refuse():
    page = Page(rules_fragment(gamespec.load("fruit_spy", lang="fr")))
    assert not page.tags & {"style", "script", "h1", "img"} and not page.attributes & {"style", "id", "href", "src"}
    assert "Mise en place" in page.text


@pytest.mark.parametrize("colour", SWATCHES)
def test_the_style_sheet_has_the_colours_of_the_cards(colour):
    css, swatch = (resources.files("gamespec.printing") / "templates/rules.css").read_text(), SWATCHES[colour]
    assert re.findall("#[0-9a-f]{6}", re.search(rf"\.rules-{colour or 'plain'} {{.*", css)[0]) == [*swatch[:4]]
