import subprocess
import sys
from pathlib import Path

import gamespec

SOUND = 'game "T"\nplayers 2\nstate play:\n  P1 chooses:\n    stop: end: draw\n'
IDLE = SOUND + "var idle = 0\n"
FAILING = SOUND + "    split:\n      n = 1 / n\n      -> play\nvar n = 0\n"


def test_a_sound_game_is_met_with_silence(call, write):
    done = call("check", "--strict", write(SOUND))
    assert (done.status, done.out, done.err) == (0, "", "")


def test_a_warning_fails_only_with_strict(call, write):
    write(IDLE)
    done = call("check", "spec.game")
    assert (done.status, done.out) == (0, "")
    assert "spec.game:6:5: warning: No rule uses the variable `idle`." in done.err
    assert call("check", "spec.game", "--strict").status == 1


def test_json_lists_findings_with_a_match_that_opens(call, write):
    write(FAILING)
    done = call("check", "spec.game", "--json")
    (finding,) = done.json()["findings"]
    assert (done.status, done.json()["passed"], done.err) == (1, False, "")
    assert [finding[key] for key in ("check", "severity", "file", "line")] == ["rule_fails", "error", "spec.game", 7]
    assert gamespec.resume(finding["match"]).notes["next_move"] == "split"


def test_replay_shows_the_failure(call, write):
    write(FAILING)
    saved = call("check", "spec.game").err.split("see it: gamespec replay ")[1].splitlines()[0]
    replayed = call("replay", saved.strip("'"))
    assert "This divides by 0." in replayed.out + replayed.err


def test_saved_matches_replace_no_file(call, write, tmp_path):
    write(FAILING)
    call("check", "spec.game")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "spec.game"]
    saved = Path(call("check", "spec.game", "--json", "-o", "found").json()["findings"][0]["match"])
    saved.write_text("played on from here")
    again = Path(call("check", "spec.game", "--json", "-o", "found").json()["findings"][0]["match"])
    assert saved.read_text() == "played on from here"
    assert gamespec.resume(again).notes["next_move"] == "split"


def test_a_finding_is_told_even_if_its_match_cannot_be_saved(call, write):
    write(FAILING)
    done = call("check", "spec.game", "-o", "spec.game")
    assert "Cannot make the folder" in done.err
    assert "This divides by 0." in done.err


def test_one_bad_file_does_not_stop_the_others(call, write):
    write(SOUND.replace("draw", "drow wins"), "typo.game")
    write(IDLE, "idle.game")
    done = call("check", "missing.game", "typo.game", "idle.game")
    assert done.status == 1
    assert all(part in done.err for part in ("no file missing.game", "typo.game:5:16: error", "idle.game:6:5: warning"))


def test_tests_are_compiled_too(call, write):
    done = call("check", write(SOUND + 'test "t":\n  expect nothing_here\n'))
    assert done.status == 1
    assert ":7:10: error" in done.err


def test_set_checks_another_value(call):
    done = call("check", "fruit_spy", "--set", "tokens_for_three=9", "--games", 1)
    assert done.status == 1
    assert "`bag` has 2 in it" in done.err


def test_wrong_calls(call):
    assert call("check", "no_such_game").status == 2
    assert call("check", "pig", "--players", 99).status == 2
    assert call("check", "pig", "--set", "nothing=1").status == 2


def test_check_needs_no_native_code(write):
    script = """
import sys
from gamespec.cli import main
try:
    main()
finally:
    print(sorted({"numba", "llvmlite"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script, "check", write(SOUND)], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "[]\n")
