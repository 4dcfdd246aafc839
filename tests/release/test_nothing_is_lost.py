import errno
import os
import resource
import subprocess
import sys

import pytest

import gamespec
from tests.laws import laws


@pytest.fixture
def saved(tmp_path):
    match = laws.played(gamespec.load("fruit_ninja"), 1, 6)
    match.save(tmp_path / "match.json")
    match.play(match.moves()[0])
    return match, tmp_path / "match.json"


@pytest.mark.parametrize("problem", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_save_that_is_cut_off_leaves_the_last_good_one(problem, saved, monkeypatch):
    match, path = saved
    before = path.read_bytes()

    def fail(_):
        raise problem

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((gamespec.FileError, KeyboardInterrupt)):
        match.save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_fmt_on_a_disk_that_fills_up_leaves_the_spec(write):
    path = write('game   "G"\nplayers 2\nstate s: end: draw\n' + "# padding\n" * 500)
    before = path.read_bytes()
    done = subprocess.run(
        [sys.executable, "-B", "-m", "gamespec", "fmt", path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, path.read_bytes()) == (1, before)
    assert "Cannot write" in done.stderr


def test_saving_through_a_link_keeps_the_link_and_the_permissions(saved):
    match, path = saved
    path.chmod(0o640)
    link = path.with_name("link.json")
    link.symlink_to(path)
    match.save(link)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    assert gamespec.resume(path).log() == match.log()


def test_a_folder_that_does_not_exist_is_named(saved):
    with pytest.raises(gamespec.FileError, match=r"Cannot write .*nowhere.*No such file"):
        saved[0].save(saved[1].parent / "nowhere" / "match.json")


def test_ctrl_c_inside_a_move_leaves_no_half_move(saved, monkeypatch):
    match = saved[0]
    before, program = laws.everything(match), match.game.program

    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(program, "settle", interrupt)
    with pytest.raises(KeyboardInterrupt):
        match.play(match.moves()[0])
    assert laws.everything(match) == before
