import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import tabletop_aids as ta
from tabletop_aids.analysis.simulation.progress import Progress
from tests.analysis.games import Dice, roll
from tests.support import ROOT

MEASURES = {"third": lambda game: sum(game.view().scores) / 3}


def run(bots=lambda view, actions, rng: rng.choice(actions), **options):
    return ta.simulate(Dice(), bots, **{"games": 300, "seed": 1, "measures": MEASURES} | options)


@pytest.fixture
def no_process_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.usefixtures("no_process_left")
def test_workers_change_nothing():
    report = run(workers=2)
    assert report == run()
    assert report.replay(299).pending.winner == report.records[299]["winner"]


def test_any_executor_takes_lambdas_and_stays_open():
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, mp_context=spawn)):
        with executor:
            assert run(executor=executor) == run()
            assert executor.submit(abs, -1).result() == 1


def test_comparisons_and_matches_are_the_same_on_an_executor():
    variants = {"three": Dice(), "four": Dice(sure=4)}
    with ThreadPoolExecutor(2) as threads:
        for call in (
            lambda **options: ta.compare(variants, games=70, seed=1, **options),
            lambda **options: ta.match(Dice(), roll, "random", games=70, seed=1, **options),
        ):
            assert call(executor=threads) == call()


@pytest.mark.usefixtures("no_process_left")
def test_a_bots_error_is_the_same_from_a_worker():
    def faulty(view, actions, rng):
        return "roll" if rng.random() < 0.98 else None

    errors = []
    for workers in (1, 2):
        with pytest.raises(ta.BotError) as caught:
            run(faulty, workers=workers)
        errors.append((str(caught.value), caught.value.seed, caught.value.step))
    assert errors[0] == errors[1]


@pytest.mark.usefixtures("no_process_left")
def test_a_dead_worker_is_reported():
    with pytest.raises(ta.TabletopError, match="a worker process died"):
        run(lambda *_: os._exit(1), workers=2, games=1)


@pytest.mark.usefixtures("no_process_left")
@pytest.mark.parametrize("recovers", [True, False])
def test_a_dead_workers_games_are_played_again_or_the_rest_is_kept(tmp_path, recovers):
    fatal_seed, died = run().records[150]["seed"], tmp_path / "died"

    def deadly(game, third=MEASURES["third"]):
        if game.seed == fatal_seed and not (recovers and died.exists()):
            died.touch()
            os._exit(1)
        return third(game)

    if recovers:
        assert run(workers=2, measures={"third": deadly}) == run()
    else:
        with pytest.raises(ta.TabletopError, match="died 3 times") as caught:
            run(workers=2, measures={"third": deadly})
        assert caught.value.report == run(games=caught.value.report.games)
    assert died.exists()


def test_what_cannot_travel_is_named():
    lock = threading.Lock()
    with pytest.raises(ta.OptionError, match="bots and measures must be picklable"):
        run(lambda *_: lock, workers=2)
    with ThreadPoolExecutor(1) as threads, pytest.raises(ta.OptionError, match="measures give"):
        run(executor=threads, measures={"lock": lambda game: threading.Lock()})


CELL = """
import multiprocessing, signal, tabletop_aids as ta
from tabletop_aids.analysis.simulation.progress import Progress
from tests.analysis.games import Dice

class Stubborn:
    def __call__(self, view, actions, rng):
        return actions[-1]

def advance(self, games, counted=iter(range(10**9))):
    if next(counted) == 50:
        print("running", flush=True)

Progress.advance = advance
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    ta.simulate(Dice(), [Stubborn(), lambda v, a, r: a[0]], games=10**7, seed=1, workers=2)
except ta.Interrupted as stop:
    report = stop.report
    again = ta.simulate(Dice(), [Stubborn(), lambda v, a, r: a[0]], games=report.games, seed=1)
    print(report.games >= 50, report == again, multiprocessing.active_children())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_the_workers_of_bots_from_a_cell():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", CELL]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "running\n"
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            assert process.communicate(timeout=60)[0] == "True True []\n"
        finally:
            process.kill()


STARTING = """
import multiprocessing, os, signal, threading, time, tabletop_aids as ta
from tests.analysis.games import Dice

def press():
    while len(multiprocessing.active_children()) < 2:
        time.sleep(0.001)
    time.sleep(0.05)  # they are importing
    os.killpg(0, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press).start()
try:
    ta.simulate(Dice(), games=10**7, workers=2)
except ta.Interrupted:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_while_workers_start_prints_nothing_of_theirs():
    command = [sys.executable, "-c", STARTING]
    options = {"capture_output": True, "text": True, "timeout": 60, "start_new_session": True}
    done = subprocess.run(command, cwd=ROOT, check=False, **options)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_a_dask_cluster_survives_a_killed_worker_and_stops_quietly(tmp_path, monkeypatch, caplog):
    distributed = pytest.importorskip("distributed")
    victim = tmp_path / "victim"
    fatal_seed = run().records[150]["seed"]

    def die_once(game):
        if game.seed == fatal_seed and not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return MEASURES["third"](game)

    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        pids = set(client.run(os.getpid).values())
        report = run(executor=client.get_executor(), workers=2, measures={"third": die_once})

        def interrupt(self, games):
            raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(Progress, "advance", interrupt)
            for _ in range(3):
                with pytest.raises(ta.Interrupted):
                    run(executor=client.get_executor(), games=10**5)
    assert "Exception in callback" not in caplog.text
    assert int(victim.read_text()) in pids
    assert report == run()
