import os
import signal
from dataclasses import replace

import numpy as np
import pytest

from nounsense.senses.classes import noun_classes
from nounsense.senses.thresholds import commonest_values
from nounsense.training.corpus.parsed import parse_corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages import acquire
from nounsense.training.sublanguages.acquire import Acquisition
from nounsense.training.sublanguages.clustering import best_similarities, relevant
from nounsense.training.sublanguages.pairs import count_pairs
from scripts.wordnet import WordNet


@pytest.fixture
def corpus(treebank, tmp_path):
    return parse_corpus([treebank], tmp_path / "parsed", workers=Workers(1), piece_size=200)


def clusters(found):
    keys = {}
    for number, _, sense, _ in found.members.T.tolist():
        keys.setdefault(number, set()).add(WordNet.load().key(sense))
    return list(keys.values())


def test_the_threshold_is_the_lowest_value_in_the_fullest_bin():
    values = np.array([0.5, 0.5, 0.5, 1.2, 3.9, 3.4, 7.0, 2.5, 6.5, 0.1])
    groups = np.array([0, 0, 0, 0, 0, 0, 0, 1, 1, 2])
    assert commonest_values(values, groups, np.arange(1, 11)).tolist() == [3.4, 2.5, np.inf]


@pytest.mark.parametrize("threshold", [0.1, None])
def test_partners_that_go_with_anything_are_not_relevant(threshold):
    # Word 0 has three partners of its own, one that it shares with word 1, and one seen once.
    words, partners = np.array([0, 0, 0, 0, 0, 1]), np.array([2, 3, 4, 5, 6, 5])
    marked = relevant(words, partners, np.array([5, 5, 5, 50, 1, 5000]), 2, threshold)
    assert marked.tolist() == [True, True, True, False, False, True]


def test_best_similarities_equal_those_of_comparing_every_two():
    lexicon = WordNet.load()
    words = [lexicon.index("n")[it] for it in ("employee", "clerk", "gun", "rocket", "hand")]
    senses = np.array([sense for word in words for sense in lexicon.sense_ids(word)])
    above = {sense: lexicon.ancestors(lexicon.sense_synset.item(sense)) for sense in senses}
    expected = [
        max(
            lexicon.information(shared)
            for other in senses[lexicon.sense_word[senses] != lexicon.sense_word[sense]]
            for shared in above[sense] & above[other]
        )
        for sense in senses
    ]
    found = best_similarities(lexicon, 1, (np.zeros(5, int), np.array(words)), senses * 0, senses)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("thresholds", [(0.001, 5.0), (0.001, 3.0), (0.001, None)])
def test_the_papers_restriction_is_acquired(corpus, thresholds):
    found = clusters(Acquisition(2, *thresholds, workers=Workers(1)).run(count_pairs(corpus)))
    assert any({"fire%2:41:00::", "dismiss%2:41:00::", "employee%1:18:00::"} <= it for it in found)
    assert not any({"employee%1:18:00::", "gun%1:06:00::"} <= it for it in found)
    assert not {"fire%2:33:01::", "fire%2:33:02::"} & set().union(*found)  # the intransitive senses


def test_a_word_keeps_its_commonest_codes(monkeypatch):
    monkeypatch.setattr(acquire, "MOST_CODES", 2)
    rows = [(0, 1, 7, 5, 100, 3), (0, 1, 8, 5, 200, 1), (0, 1, 9, 5, 300, 2), (0, 1, 7, 5, 400, 4)]
    found = acquire.merge(np.array(rows).T)
    assert found.clusters.T.tolist() == [[1, 0, 1, 7], [2, 0, 1, 9]]
    assert found.members.T.tolist()[:3] == [[1, 0, 5, 7], [1, 1, 100, 3], [1, 1, 400, 4]]


def test_a_cluster_that_loses_a_worker_acquires_the_same(corpus):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    local = Acquisition(workers=Workers(1)).run(count_pairs(corpus))
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        workers = Workers(scheduler=cluster.scheduler_address)
        counts = count_pairs(replace(corpus, workers=workers))
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        remote = Acquisition(workers=workers).run(counts)
    assert len(local) and remote.digest == local.digest


def test_noun_classes():
    nouns, hypernyms, codes, _ = noun_classes()
    lexicon, rows = WordNet.load(), [nouns.index(it) for it in ("employee", "car", "truck", "idea")]
    assert hypernyms[rows[0], lexicon.senses("person", "n")[0].synset] == pytest.approx(1)
    shared = (codes[rows] @ codes[rows].T).toarray()
    assert shared[1, 2] > shared[1, 3]
