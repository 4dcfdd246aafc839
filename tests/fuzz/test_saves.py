"""Whatever a saved match holds, the commands that read it give their result or a message. Likewise a typed move."""

import json

import pytest

import gamespec
from gamespec.saves import dump_match, parse_match
from tests.fuzz.damage import TEXTS, damaged_bytes, damaged_json, is_plain
from tests.language.specs import FEATURES, HERE
from tests.laws import laws

SPECS = ("subsets", "at_once", "asking_inside", "whens", "secret_answers", "card_faces")
COMMANDS = [
    ["replay", "match.json"],
    ["replay", "match.json", "--seat", "1"],
    ["replay", "match.json", "--json"],
    ["play", "--resume", "match.json", "--seats", "human"],
]


def saved_with_notes(name, length):
    match = laws.played(gamespec.load(HERE / "features" / f"{name}.game"), 1, length)
    if len(match.waiting) > 1:  # an answer out of turn is stored in a way of its own
        match.play(match.moves(match.waiting[-1])[0], match.waiting[-1])
    players = match.game.players
    match.notes = {
        "seats": ["human"] * players,
        "names": ["Ana", "Bo", "Cleo", "Dev"][:players],
        "undos": [{"seat": 0, "length": 0, "peek": True}],
        "remarks": [{"move": at, "name": "Ana", "seat": seat, "text": "Hm."} for at, seat in enumerate([0, None, 0])],
        "next_move": "pass",
    }
    return json.loads(dump_match(match))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_save_with_remarks(fuzz, fuzz_scale, call, tmp_path):
    saves = [saved_with_notes(name, length) for name in SPECS for length in (1, 4)]
    commands = COMMANDS + [["replay", "match.json", "-o", "match.html"]] * (fuzz_scale > 1)

    def attempt(rng):
        data = dict(rng.choice(saves))
        for key in rng.choices([*["notes"] * 20, *["moves"] * 8, *data], k=rng.choice([1, 1, 2])):
            data[key] = damaged_json(data[key], rng)
        text = json.dumps(data).encode()
        (tmp_path / "match.json").write_bytes(damaged_bytes(text, rng) if rng.random() < 0.1 else text)
        done = call(*rng.choice(commands), input=b"undo\nyes\n1\nlog\nquit\n")
        assert is_plain(done.out + done.err) and "Traceback" not in done.err
        assert done.status == 0 or (done.status in (1, 2) and done.err)
        return ["read" if done.status == 0 else "refused"] + ["remark shown"] * ("Hm." in done.out)

    assert fuzz(attempt, 24).keys() == {"read", "refused", "remark shown"}


def test_a_damaged_save_that_opens_can_be_saved_again(fuzz):
    saves = [json.loads(dump_match(laws.played(gamespec.load(spec), 1, 5))) for spec in FEATURES]

    def attempt(rng):
        try:
            match = parse_match(json.dumps(damaged_json(rng.choice(saves), rng)), "match.json").match
        except gamespec.Error as problem:
            assert is_plain(str(problem))
            return ["refused"]
        assert parse_match(dump_match(match), "again.json").match.log() == match.log()
        return ["opened"]

    assert fuzz(attempt, 100).keys() == {"opened", "refused"}


def test_any_text_is_a_move_or_is_refused(fuzz):
    game, words = gamespec.load("fruit_spy"), ("place", "PLACE", "3", "tool", "barn", "@1", "?1", "...", "{")

    def attempt(rng):
        typed, match = ["place", "3", "barn"], game.start(1)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(3)
            typed[at : at + rng.randrange(2)] = [rng.choice([*words, *words, *TEXTS, chr(rng.randrange(0x3000))])]
        try:
            match.play(" ".join(typed))
        except gamespec.IllegalMove as refusal:
            assert is_plain(str(refusal))
            return ["refused"]
        assert str(match.turns[0].move).split() == " ".join(typed).lower().split()
        return ["played"]

    assert fuzz(attempt, 100).keys() == {"played", "refused"}
