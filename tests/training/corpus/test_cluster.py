import os
import signal
import time

import pytest

from nounsense.errors import UnavailableError
from nounsense.training.corpus import counts
from nounsense.training.corpus import workers as workers_module
from nounsense.training.corpus.parsed import parse_corpus
from nounsense.training.corpus.workers import Workers

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


def test_a_cluster_that_loses_a_worker_counts_as_one_machine_does(tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu(40))
    files = [tmp_path / "a.conllu"]
    local = parse_corpus(files, tmp_path / "local", workers=Workers(1), piece_size=1500)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_one(tokens):
            if victims and tokens > local.tokens / 3:
                os.kill(victims.pop(), signal.SIGKILL)

        workers = Workers(scheduler=cluster.scheduler_address)
        remote = parse_corpus(files, tmp_path / "remote", "", workers, kill_one, piece_size=1500)
        assert not victims
        for count in (counts.dependency_pairs, counts.coordinations, counts.compounds):
            assert counts.total(remote, count) == counts.total(local, count) != {}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(workers_module, "PATIENCE_SECONDS", 1.0)
    monkeypatch.setattr("nounsense.processes.PATIENCE_SECONDS", 1.0)


def test_a_cluster_without_workers_is_reported(impatient):
    options = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=0, **options) as cluster,
        pytest.raises(UnavailableError, match="has no workers"),
    ):
        list(Workers(scheduler=cluster.scheduler_address).map(abs, [1]))


def test_a_scheduler_that_goes_away_is_reported(impatient):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        results = Workers(scheduler=cluster.scheduler_address).map(time.sleep, [0, *[2] * 20])
        next(results)
        cluster.sync(cluster.scheduler.close)
        with pytest.raises(UnavailableError, match="went away"):
            list(results)


@pytest.mark.parametrize("port", ["99999", "abc"])
def test_a_bad_port_is_reported(impatient, port):
    with pytest.raises(UnavailableError, match=port):
        list(Workers(scheduler=f"tcp://127.0.0.1:{port}").map(abs, [1]))
