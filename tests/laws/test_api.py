import copy
import json
import pickle

import pytest

import gamespec
from gamespec.interpreter.chance import Chance, mix
from tests.language.specs import HERE
from tests.laws import laws


def test_the_generator_is_splitmix64():
    # The first outputs for the seed 1234567, as Vigna's reference implementation gives them.
    chance, outputs = Chance(1234567), []
    for _ in range(3):
        chance.pick(2)
        outputs.append(mix(chance.state))
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_moves_are_words_and_any_letter_case_will_do():
    match = gamespec.load("fruit_spy", players=3, options={"daly_value": 12}).start(seed=7)
    assert len(match.moves()) == 48 and match.to_move == 0
    assert gamespec.Move("place", ("3", "orchard")) in match.moves()
    match.play("  PLACE 3\tOrchard ")
    assert match.to_move == 1 and match.game.options["daly_value"] == 12


def test_a_copy_is_independent_and_has_the_same_luck():
    match = laws.played(gamespec.load("fruit_ninja"), 1, 5)
    twins, before = [match.copy(), copy.deepcopy(match), pickle.loads(pickle.dumps(match))], laws.everything(match)
    for twin in twins:
        bot = gamespec.bot("random", 2)
        while not twin.over:
            twin.play(bot.choose(twin))
    assert laws.everything(match) == before
    assert twins[0].log() == twins[1].log() == twins[2].log()


def test_a_rule_error_leaves_the_match_as_it_was():
    match = gamespec.load(HERE / "failures" / "too_many_dealt.game").start(1)
    match.play("draw")
    before = laws.everything(match)
    with pytest.raises(gamespec.RuleError) as caught:
        match.play("draw")
    assert laws.everything(match) == before
    assert (caught.value.seed, caught.value.moves) == (1, ("draw", "draw"))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_narration_has_plurals_and_hides_what_the_reader_does_not_know(load_text):
    text = """
        game "Talk"
        players 2
        piece Card:
          rank: Number
        zone hand of Card per Player: private
          Card(rank=position(player))
        state play:
          for n in [0, 1, 2, 5]: say some: "{n} {n|card|cards} {{sic}}"
          say "P1 has {top(hand[P1]).rank}, and \\"{top(hand[P2])}\\"."
          end: draw
        language fr:
          text some = "{n} {n|carte|cartes}"
        language pl:
          text some = "{n} {n|karta|karty|kart}"
    """

    def said(seat, lang):
        return [entry["text"] for entry in load_text(text, lang=lang).start(0).log(seat) if "text" in entry]

    assert said(0, "en") == ["0 cards {sic}", "1 card {sic}", "2 cards {sic}", "5 cards {sic}", 'P1 has 1, and "?".']
    assert said(1, "FR-ca") == ["0 carte", "1 carte", "2 cartes", "5 cartes", 'P1 has ?, and "2".']
    assert said(None, "pl") == ["0 kart", "1 karta", "2 karty", "5 kart", 'P1 has 1, and "2".']


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: gamespec.load("fruit_ninga"), "Did you mean `fruit_ninja`?"),
        (lambda: gamespec.load("fruit_spy", players=2), "is for 3 to 5 players, not 2"),
        (lambda: gamespec.load("fruit_spy", players="3"), "must be a whole number"),
        (lambda: gamespec.load("fruit_spy", options={"daly_valu": 1}), "Did you mean `daly_value`?"),
        (lambda: gamespec.load("fruit_spy", options={"daly_value": 1.5}), "a whole number"),
        (lambda: gamespec.load("fruit_spy", options={"farm_count": 9}), "from 2 to 8"),
        (lambda: gamespec.load("fruit_spy", options={"figures_always_move": "maybe"}), "`no` or `yes`"),
        (lambda: gamespec.load("fruit_spy", lang="xx"), "has no language `xx`"),
        (lambda: gamespec.load("fruit_spy").start(1).view(3), "the seats are 0 to 2"),
        (lambda: gamespec.load("fruit_spy").start(1).log(-1), "the seats are 0 to 2"),
        (lambda: gamespec.load("fruit_spy").start("one"), "must be a whole number"),
        (lambda: gamespec.load("fruit_spy").start(1).imagine(0, 1).save("never.json"), "cannot be saved"),
        (lambda: gamespec.bot("clever"), "`clever`"),
    ],
)
def test_a_wrong_call_says_what_is_allowed(call, expected):
    with pytest.raises(gamespec.UsageError) as caught:
        call()
    assert expected in str(caught.value)


def test_an_option_keeps_its_name_from_before_a_rename():
    assert gamespec.load("dead_mans_treasure", options={"daly_value": 3}).options["ben_gunn_value"] == 3


class TestSavedMatches:
    @pytest.fixture
    def saved(self, write, tmp_path):
        spec = write('game "Quick Ninja" extends fruit_ninja\noption fruit_to_win = 15\n')
        match = laws.played(gamespec.load(spec, players=3, options={"red_bombs": 2}), 1, 12)
        match.save(tmp_path / "match.json")
        spec.unlink()
        return match, tmp_path / "match.json"

    def test_one_holds_its_rules_and_reads_no_other_file(self, saved, monkeypatch):
        match, path = saved
        monkeypatch.setattr("gamespec.files.library.read_text", lambda *_: pytest.fail("read another file"))
        resumed = gamespec.resume(path)
        assert laws.everything(resumed) == laws.everything(match)
        assert resumed.game.options["fruit_to_win"] == 15

    def test_the_picks_overrule_the_seed(self, saved):
        match, path = saved
        path.write_text(json.dumps(json.loads(path.read_text()) | {"seed": 99}))
        assert gamespec.resume(path).log() == match.log()

    def test_one_opens_up_to_a_move_that_is_no_longer_legal(self, saved):
        match, path = saved
        data = json.loads(path.read_text())
        data["moves"][4]["move"] = "cut 500"
        path.write_text(json.dumps(data))
        with pytest.warns(UserWarning, match="opens only up to move 5, `cut 500`. `500` cannot be"):
            assert gamespec.resume(path).view() == match.rewound(4).view()


@pytest.mark.parametrize("options", [{"fruit_to_win": 5}, {"red_bombs": 30}])
def test_changing_options_gives_the_game_that_loading_with_them_does(options):
    changed, loaded = gamespec.load("fruit_ninja").with_options(options), gamespec.load("fruit_ninja", options=options)
    assert laws.played(changed, 1, 500).log() == laws.played(loaded, 1, 500).log()
    assert gamespec.load("fruit_ninja").options != changed.options == pickle.loads(pickle.dumps(changed)).options


def test_a_verb_of_two_words_can_be_typed_as_it_reads(write, call):
    path = write("""
        game "G"
        players 1
        state s:
          P1 chooses:
            no_thanks(n in 1 to 2): end: draw
            ok: -> s
    """)
    match = gamespec.load(path).start(1)
    match.play("No thanks 2")
    assert str(match.turns[0].move) == "no_thanks 2"
    call("play", path, "--save", "match.json", input=b"no thanks 2\n")
    assert gamespec.resume(path.with_name("match.json")).over
