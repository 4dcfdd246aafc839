"""What a variant can do to `when`s, and to the moves and arrows that stand in them, in actions and in other moves."""

import pytest

import gamespec
from tests.compiler.variants.places import place
from tests.language.specs import compile_with_tests

BASE = """\
game "Base"
players 2
enum Name: cellar, moat
piece Card:
  name: Name
zone hand of Card per Player: private
  Card(name=each)
var trail = 0
action mark(n: Number): trail = trail * 10 + n
action object:
  any p in [P2] may:
    veto: -> over
    shrug: mark(8)
state play:
  P1 chooses:
    play(card in hand[P1]): mark(1)
    claim: object
    haggle:
      P2 chooses:
        accept: mark(7)
        refuse: -> over
    vote:
      each p in Player chooses at once:
        aye: mark(1)
      P1 may:
        recount: -> play
      P2 may:
        protest: -> over
  -> over
state over: end: draw
state elsewhere: end: P1 wins
## Mark a two.
when play(Card(name=cellar)): mark(2)
when play(card) if card.name == cellar: mark(3)
before play(Card(name=moat)):
  P1 may:
    flee: -> over
when state over if trail == 99: mark(9)
language es:
  about cellar = "Marca un dos."
"""
CELLAR = "when play(Card(name=cellar))"


@pytest.fixture(autouse=True)
def base(variant, write):
    write(BASE, "base.game")


def played(path, *moves):
    match = gamespec.load(path).start(1)
    for move in moves:
        match.play(move)
    return match


def trail(path, *moves):
    return played(path, *moves).view()["variables"]["trail"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], 123),
        ([f"add {CELLAR}: mark(4)"], 1234),
        (["add before play: mark(4)"], 4123),
        (["replace when play( Card(name = cellar) ): mark(4)"], 143),
        (["replace when move play(Card(name=cellar)): mark(4)"], 143),
        ([f"remove {CELLAR}"], 13),
        (["remove when play(card) if card.name == cellar"], 12),
        ([f"remove {CELLAR}", f"add {CELLAR}: mark(4)"], 134),
        ([f"add {CELLAR}: mark(4)", f"remove {CELLAR}"], 134),
        (["rename cellar to vault, play to lay", "replace when lay(Card(name=vault)): mark(4)"], 143),
    ],
)
def test_a_when_is_called_by_its_first_line(variant, lines, expected):
    match = gamespec.load(variant(*lines)).start(1)
    match.play(match.moves()[0])
    assert match.view()["variables"]["trail"] == expected


def test_all_with_one_first_line_count_as_one(variant):
    variant(f"add {CELLAR}: mark(4)", name="more")
    assert trail(variant(f"replace {CELLAR}: mark(5)", extends="more"), "play cellar") == 153
    assert trail(variant(f"remove {CELLAR}", extends="more"), "play cellar") == 13


def test_a_replaced_card_text_loses_its_translation(variant):
    assert "cellar" in gamespec.load(variant("add when play: mark(4)")).graph.languages["es"].docs
    assert "es" not in gamespec.load(variant("## Mark a four.", f"replace {CELLAR}: mark(4)")).graph.languages


def test_an_inherited_when_goes_on_waiting_for_the_same_thing(variant, mistake):
    assert trail(variant("add action play: mark(6)"), "play cellar") == 123
    variant("add action play: mark(6)", name="more")
    assert trail(variant(f"replace {CELLAR}: mark(4)", extends="more"), "play cellar") == 143
    found = mistake(variant("remove before play(Card(name=moat))", f"remove {CELLAR}", "remove move play from play"))
    assert place(found) == ("variant", 4) and "inherited rule: There is no move `play`" in found.message


def test_yes_and_no_in_the_brackets_are_values(variant):
    lines = ["in play:\n  add move bet(is_high in [yes, no]): mark(1)", "add when bet(yes): mark(2)"]
    assert [trail(variant(*lines), move) for move in ("bet yes", "bet no")] == [12, 1]


@pytest.mark.parametrize(
    ("lines", "moves", "expected"),
    [
        ("in play:\n  add move rest: mark(5)", [], "play cellar, play moat, claim, haggle, vote, rest"),
        ("in play:\n  remove move refuse", ["haggle"], "accept"),
        ("in play:\n  replace move accept(n in 1 to 2): mark(n)", ["haggle"], "accept 1, accept 2, refuse"),
        ("in play beside accept:\n  add move stall: mark(5)", ["haggle"], "accept, refuse, stall"),
        ("in play beside aye:\n  add move nay: mark(5)", ["vote"], "aye, nay"),
        ("in play beside protest:\n  replace move pass if no: mark(5)", ["vote", "aye", "aye", "pass"], "protest"),
        ("in object:\n  add move frown: mark(5)", ["claim"], "veto, shrug, frown, pass"),
        ("in action object:\n  remove move veto", ["claim"], "shrug, pass"),
        ("remove move veto from object", ["claim"], "shrug, pass"),
        ("in before play(Card(name=moat)):\n  add move hide: mark(5)", ["play moat"], "flee, hide, pass"),
    ],
)
def test_a_move_is_changed_wherever_it_stands(variant, lines, moves, expected):
    assert ", ".join(map(str, played(variant(lines), *moves).moves())) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("redirect over to elsewhere", "veto refuse flee protest shrug"),
        ("in object:\n  redirect over to elsewhere", "veto"),
        ("in play:\n  redirect over to elsewhere", "refuse protest shrug"),
        ("redirect over to elsewhere in haggle", "refuse"),
        ("redirect over to elsewhere in flee", "flee"),
        ("in before play(Card(name=moat)):\n  redirect over to elsewhere", "flee"),
    ],
)
def test_arrows_are_redirected_in_actions_and_whens(variant, line, expected):
    ways = ["claim, veto", "haggle, refuse", "play moat, flee", "vote, aye, aye, pass, protest", "claim, shrug"]
    path = variant(line)
    assert " ".join(way.split()[-1] for way in ways if played(path, *way.split(", ")).winners == (0,)) == expected


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (f"{CELLAR}: mark(4)", "Write `add when`"),
        ("remove when play(Card(name=moat))", f"Give its whole first line: `{CELLAR}`"),
        ("replace when play(card): mark(4)", "`when play(card) if card.name == cellar`"),
        ("remove when claim", "Nothing waits for `claim`"),
        ("remove when state play(Card(name=cellar))", "has no `when state play("),
        ("in play:\n  replace move pass: mark(5)", "`in play beside recount:` or `in play beside protest:`"),
        ("in play beside nothing:\n  add move x: mark(5)", "has no move `nothing`"),
        ("in play beside aye:\n  remove move accept", "no move `accept` beside `aye` to remove"),
        ("in play beside aye:\n  redirect over to play", "`beside` says where moves are changed"),
        ("in play:\n  remove move recount", "only move"),
        ("in object:\n  remove move pass", "can always pass"),
        ("in object:\n  add move pass: mark(5)", "Write `replace move`"),
        ("in mark:\n  add move x: mark(5)", "The action `mark` has no moves"),
        ("rename pass to rest", "a meaning of its own under `may`"),
        ("rename flee to pass", "a meaning of its own under `may`"),
        ("in action play:\n  remove move claim", "no action `play`"),
    ],
)
def test_a_faulty_change_says_what_to_write(variant, mistake, lines, said):
    found = mistake(variant(lines))
    assert place(found)[0] == "variant" and said in f"{found.message} {found.hint}"


def test_a_broken_when_is_blamed_on_the_line_that_breaks_it(variant):
    found = compile_with_tests(
        variant("add var other = 0", "replace enum Name: cellar, keep", "add var more = 0")
    ).diagnostics
    assert [place(one) for one in found] == [("variant", 3)]
    assert "breaks an inherited rule" in found[0].message and place(found[0].notes[0]) == ("base", 35)


CLASHES = [
    (f"replace {CELLAR}: mark(4)", f"replace {CELLAR}: mark(5)"),
    (f"replace {CELLAR}: mark(4)", f"remove {CELLAR}"),
    (f"rename cellar to vault\nremove {CELLAR.replace('cellar', 'vault')}", f"replace {CELLAR}: mark(5)"),
    ("remove before play(Card(name=moat))", "in before play(Card(name=moat)):\n  add move hide: mark(5)"),
    ("remove before play(Card(name=moat))", "redirect over to elsewhere"),
    ("in play:\n  replace move haggle: mark(5)", "in play:\n  remove move refuse"),
    ("in play:\n  remove move haggle", "in play beside accept:\n  add move stall: mark(5)"),
    ("in play:\n  remove move haggle", "redirect over to elsewhere in refuse"),
    ("replace action object: mark(5)", "in object:\n  remove move veto"),
]
AGREEMENTS = [
    (f"add {CELLAR}: mark(4)", f"add {CELLAR}: mark(4)", {1234}),
    (f"add {CELLAR}: mark(4)", f"add {CELLAR}: mark(5)", {12345, 12354}),
    (f"add {CELLAR}: mark(4)", "add before play(Card(name=cellar)): mark(4)", {41234}),
    (f"add {CELLAR}: mark(4)", f"remove {CELLAR}", {134}),
    (f"remove {CELLAR}", f"remove {CELLAR}", {13}),
    (f"replace {CELLAR}: mark(4)", "remove when play(card) if card.name == cellar", {14}),
    ("in play:\n  remove move refuse", "in play:\n  remove move refuse", {123}),
]


@pytest.mark.parametrize("order", ["a, b", "b, a"])
@pytest.mark.parametrize(("one", "other"), CLASHES)
def test_combined_variants_clash(variant, mistake, one, other, order):
    variant(one, name="a"), variant(other, name="b")
    assert "Two variants that are combined both change" in mistake(variant(extends=order)).message


@pytest.mark.parametrize(("one", "other", "trails"), AGREEMENTS)
def test_combined_variants_agree(variant, one, other, trails):
    variant(one, name="a"), variant(other, name="b")
    assert {trail(variant(extends=order), "play cellar") for order in ("a, b", "b, a")} == trails
