import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time

import pytest

import legalplay
from legalplay import workers
from legalplay.audit import audit, runner

from .pools import CLEAN, PLANTED, written

CARDS = [
    *CLEAN["magic"][:6],
    *PLANTED["magic"]["unanswered", "Mist Stag"],
    *PLANTED["magic"]["explosion", "Cinder Storm"],
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return written(tmp_path_factory.mktemp("running") / "set.json", CARDS)


@pytest.fixture(scope="module")
def expected(path, tmp_path_factory):
    return json.dumps(audit(path, positions=4, workers=1, out=tmp_path_factory.mktemp("expected")))


def test_any_number_of_workers_gives_one_result_even_if_one_is_killed(path, expected):
    others, killed = set(multiprocessing.active_children()), []

    def kill_a_worker(stage, done, total):
        if done == 2 and len(killed) < 2:
            killed.append((set(multiprocessing.active_children()) - others).pop())
            killed[-1].kill()

    assert json.dumps(audit(path, positions=4, workers=3, progress=kill_a_worker)) == expected
    assert len(killed) == 2


def test_an_interrupted_audit_resumes_past_a_damaged_line(path, expected, data_folder, monkeypatch):
    performed, perform = [], runner.perform
    monkeypatch.setattr(runner, "perform", lambda plan, task: performed.append(task) or perform(plan, task))

    def interrupt(stage, done, total):
        if len(performed) == 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit(path, positions=4, workers=1, progress=interrupt)
    (journal,) = (data_folder / "audits").iterdir()
    lines = journal.read_text().splitlines()
    assert len([json.loads(line) for line in lines]) == 10
    journal.write_text("\n".join([lines[0].replace(":2", ":3", 1), *lines[1:9], lines[9][:20]]))

    assert json.dumps(audit(path, positions=4, workers=1)) == expected
    assert [task for task in performed[10:] if task in performed[:10]] == [performed[0], performed[9]]
    assert list((data_folder / "audits").iterdir()) == []


def test_a_killed_command_resumes_under_another_hash_seed(path, expected, tmp_path):
    command = [sys.executable, "-m", "legalplay", "audit", path, "--positions=4", "--workers=2", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": "7"}) as process:
        while process.poll() is None and not any(each.stat().st_size for each in tmp_path.glob("unfinished-*")):
            time.sleep(0.01)
        process.kill()
        process.communicate(timeout=60)  # the pipe closes only once its workers have ended too
    assert not (tmp_path / "audit.json").exists()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "8"})
    assert json.dumps(json.loads((tmp_path / "audit.json").read_text())) == expected


def test_a_dask_cluster_gives_the_same_result_even_if_a_worker_is_killed(path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "processes": True, "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        victims = [cluster.workers[0].process.process]

        def kill_a_worker(stage, done, total):
            if done == 2 and victims:
                os.kill(victims.pop().pid, 9)

        report = audit(path, positions=4, games=2, scheduler=cluster.scheduler_address, progress=kill_a_worker)
    assert (json.dumps(report), victims) == (json.dumps(audit(path, positions=4, games=2, workers=1)), [])


def test_a_scheduler_that_does_not_answer_is_bad_input(path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_PATIENCE", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(legalplay.InputError, match="cannot reach a Dask scheduler"):
            audit(path, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
