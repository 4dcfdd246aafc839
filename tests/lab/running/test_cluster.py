"""A real Dask scheduler and workers, which listen only on the loopback address."""

import json
import socket
import subprocess
import sys
import time

import pytest

import gamespec
from gamespec.lab.running import cluster
from gamespec.lab.running.chunk_queue import ChunkQueue
from tests.lab.specs import RACE, values

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands in an empty folder, where they can find no spec."""
    folder, started = tmp_path / "elsewhere", []
    folder.mkdir()

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
        started.append(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(dask, tmp_path):
    card = tmp_path / "scheduler.json"
    process, deadline = dask("scheduler", "--port", 0, "--scheduler-file", card), time.monotonic() + 60
    while not (card.exists() and card.read_text().rstrip().endswith("}")):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return process, json.loads(card.read_text())["address"]


@pytest.fixture
def closed_address():
    with socket.socket() as reserved:  # bound and never listening, so nobody else can answer there
        reserved.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{reserved.getsockname()[1]}"


def after_games(monkeypatch, games, action):
    """Tries the action after each chunk from then on, until it returns something true."""
    record, done = ChunkQueue.record, []

    def recording(queue, task, chunk):
        record(queue, task, chunk)
        if queue.played >= games and not done and action():
            done.append(queue.played)

    monkeypatch.setattr(ChunkQueue, "record", recording)
    return done


@pytest.mark.slow
def test_losing_a_worker_changes_no_figure_and_losing_the_scheduler_keeps_what_is_known(
    dask, scheduler, write, monkeypatch, tmp_path
):
    from distributed import Client

    process, address = scheduler
    flags = ["--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
    workers = [dask("worker", address, "--name", f"worker{at}", *flags) for at in range(2)]
    write(RACE)
    game = gamespec.load(write('game "Far" extends spec\noption goal = 20', "far.game"), 2)
    for path in tmp_path.glob("*.game"):
        path.unlink()
    how = {"games": 12_000, "engine": "interpreter"}
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        names = client.run(lambda dask_worker: dask_worker.name)

        def kill_a_busy_worker():
            busy = [names[where] for where, tasks in client.processing().items() if tasks]
            if busy:
                workers[int(busy[0][-1])].kill()
            return busy

        killed_at = after_games(monkeypatch, 500, kill_a_busy_worker)
        remote = gamespec.simulate(game, scheduler=address, **how)
        assert killed_at[0] < 12_000
        assert len(client.nthreads()) == 1
    assert values(remote) == values(gamespec.simulate(game, games=12_000, engine="native"))

    def walker(view, moves):
        return "walk"

    swept = gamespec.sweep(game, {"goal": [3, 4]}, seats=walker, games=5, scheduler=address)
    assert [point.simulation.figures["choices"].value for point in swept.points] == [5, 7]

    how = {"seats": "random", "games": 300}
    gamespec.simulate(game, each_game=tmp_path / "far.csv", scheduler=address, **how)
    gamespec.simulate(game, each_game=tmp_path / "near.csv", **how)
    assert (tmp_path / "far.csv").read_bytes() == (tmp_path / "near.csv").read_bytes()
    assert gamespec.weigh(game, scheduler=address, **how).rows == gamespec.weigh(game, **how).rows

    after_games(monkeypatch, 100, lambda: process.kill() or process.wait())
    with pytest.raises(gamespec.Error, match=r"connection to the scheduler .* was lost") as lost:
        gamespec.simulate(game, scheduler=address, games=10**9, engine="interpreter")
    assert lost.value.partial.partial
    assert lost.value.partial.games > 0


@pytest.mark.slow
def test_a_scheduler_without_workers_is_not_waited_on_for_ever(scheduler, write, monkeypatch, capsys):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    with pytest.raises(gamespec.Error, match="no workers"):
        gamespec.simulate(write(RACE), scheduler=scheduler[1], progress=True)
    assert "Waiting for a worker" in capsys.readouterr().err


@pytest.mark.slow
def test_an_unreachable_scheduler_is_a_clear_error(run, closed_address):
    address = closed_address
    done = run("simulate", "fruit_ninja", "--scheduler", address, timeout=15)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"No Dask scheduler answered at {address} in 5 s. Is `dask scheduler` running there?\n"


@pytest.mark.parametrize("address", ["", "tcp://", "nonsense", "tcp://127.0.0.1:port", "tcp://127.0.0.1:99999"])
def test_a_malformed_address_is_refused_without_connecting(write, monkeypatch, address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(gamespec.UsageError, match="not the address of a scheduler"):
        gamespec.simulate(write(RACE), scheduler=address)


def test_a_missing_extra_is_named(write, monkeypatch, closed_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(gamespec.UsageError, match="`cluster` extra"):
        gamespec.simulate(write(RACE), scheduler=closed_address)
