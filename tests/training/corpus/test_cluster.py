import os
import signal

import pytest

from nounsense.training.corpus import counts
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
