from tests.play.matches import rows, table_of

SHEET = """
    game "Sheet"
    players 2
    enum Box: ones, twos, threes, fours, fives, sixes, full_house, long_straight, chance
    var sheet: Number? per Player, Box
    state play:
      sheet[P1, ones] = 0
      sheet[P2, chance] = 23
      end: draw
"""


def test_none_is_an_empty_box_and_nought_is_not(load_text):
    assert rows(table_of(load_text(SHEET).start(1), width=100))[:3] == [
        "sheet ones twos threes fours fives sixes full house long straight chance",
        "P1 0 · · · · · · · ·",
        "P2 · · · · · · · · 23",
    ]


def test_a_sheet_that_is_too_wide_runs_down_in_two_halves_or_else_in_one(load_text):
    match = load_text(SHEET).start(1)
    assert table_of(match, width=60).split("\n")[:6] == [
        "sheet   P1  P2      sheet          P1  P2",
        "ones     0   ·      fives           ·   ·",
        "twos     ·   ·      sixes           ·   ·",
        "threes   ·   ·      full house      ·   ·",
        "fours    ·   ·      long straight   ·   ·",
        "                    chance          ·  23",
    ]
    narrow = rows(table_of(match, width=30))
    assert (narrow[:2], narrow[9]) == (["sheet P1 P2", "ones 0 ·"], "chance · 23")


def test_whatever_else_goes_by_the_same_boxes_is_on_the_sheet(load_text):
    match = load_text("""
        game "Climb"
        players 2
        var height per 2 to 4, Player = 0
        var runner per 2 to 4 = 0
        var owner: Player? per 2 to 4
        state play:
          height[3, P2] = 5
          runner[2] = 1
          owner[4] = P1
          end: draw
    """).start(1)
    assert rows(table_of(match))[:5] == ["height 2 3 4", "P1 · · ·", "P2 · 5 ·", "runner 1 · ·", "owner · · P1"]
