import pandas
import pytest

import gamespec
from gamespec.lab.running import chunk_queue, jobs
from tests.lab.specs import HABITS, RACE, SHAKY


def test_the_rows_add_up_to_the_figures_however_the_games_are_played(load_text, tmp_path, monkeypatch):
    game, how = load_text(HABITS), {"games": 90, "seats": "walker,random,runner", "rotate": True}
    figures = gamespec.simulate(game, each_game=tmp_path / "a.csv", workers=1, **how).figures
    rows = pandas.read_csv(tmp_path / "a.csv")
    assert list(rows.game) == list(range(90))
    assert list(rows["bot:P2"][:3]) == ["random", "walker", "runner"]
    assert (rows.winners == "P1").mean() == figures["win_share:P1"].value
    for name in ("choices", "score:P3", "bot_share:runner", "measure:ground[P1]", "move:run", "ending:finish: exactly"):
        assert rows[name].mean() == pytest.approx(figures[name].value)
    monkeypatch.setattr(chunk_queue, "MOST_CELLS", 3_000)
    gamespec.simulate(game, each_game=tmp_path / "b.csv", engine="native", workers=2, **how)
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()


def test_a_failed_game_has_a_row_without_figures(write, call, tmp_path):
    call("simulate", write(SHAKY), "--games", "40", "--move-limit", "5", "--each-game", "games.csv")
    rows = pandas.read_csv(tmp_path / "games.csv")
    assert set(rows.result) == {"finished", "error", "too_long"}
    assert (rows["win_share:P1"].isna() == (rows.result != "finished")).all()


def test_no_slip_in_the_name_costs_a_file(write, call):
    table = write("rank\n1\n2\n", "cards.csv")
    game = write(RACE + 'piece Card:\n  rank: Number\nzone deck of Card: open\n  Card from "cards.csv"\n')
    for flags, message in (
        (["cards.csv"], "part of the rules"),
        ([game], "must end in .csv"),
        (["nowhere/a.csv"], "no folder"),
        (["a.csv", "-o", "./a.csv"], "a file of its own"),
    ):
        assert message in call("simulate", game, "--games", 10**11, "--each-game", *flags).err
    assert table.read_text() == "rank\n1\n2\n"


def test_a_run_that_is_stopped_before_its_first_game_leaves_the_earlier_list(write, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(jobs.Job, "play", interrupt)
    earlier = write("game\n0\n", "games.csv")
    with pytest.raises(KeyboardInterrupt):
        gamespec.simulate(write(RACE), games=5, workers=1, each_game=earlier)
    assert earlier.read_text() == "game\n0\n"
