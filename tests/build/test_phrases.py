"""The counts behind the tables, on sentences that can be checked by eye."""

from collections import Counter

import numpy as np

from nounsense.numerics.keys import find_sorted
from nounsense.reading.phrases.associations import unpack_sorted
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard, Token
from scripts.build.phrases.entries import written_pairs
from scripts.build.phrases.runs import noun_runs, pack_sorted
from scripts.build.phrases.usage import Usage

SENTENCES = [
    """The/the/DET/DT/det/2 freight/freight/NOUN/NN/compound/1 train/train/NOUN/NN/nsubj/1
    carries/carry/VERB/VBZ/ROOT/0 olive/olive/NOUN/NN/compound/1 oil/oil/NOUN/NN/compound/1
    bottles/bottle/NOUN/NNS/dobj/-3 ././PUNCT/./punct/-4""",
    """A/a/DET/DT/det/1 knife/knife/NOUN/NN/ROOT/0 made/make/VERB/VBN/acl/-1 of/of/ADP/IN/prep/-1
    steel/steel/NOUN/NN/pobj/-1 in/in/ADP/IN/prep/-3 Port/port/PROPN/NNP/compound/1
    Talbot/talbot/PROPN/NNP/pobj/-2 ././PUNCT/./punct/-7""",
]


def shard(copies=1):
    words = [[word.split("/") for word in sentence.split()] for sentence in SENTENCES * copies]
    return Shard.from_sentences([[Token(*w[:5], int(w[5]), True) for w in s] for s in words])


def test_runs():
    assert noun_runs(shard()) == {
        ("whole", "freight", "train"): 1,
        ("left", "olive", "oil", "bottles"): 1,
    }


def test_written_pairs():
    assert set(written_pairs(shard())) == {
        ("nouns", "freight", "train"),
        ("nouns", "olive", "oil"),
        ("nouns", "oil", "bottles"),
        ("lower", "carries", "olive"),
        ("name", "port", "talbot"),
    }


def test_usage(tmp_path):
    shard(copies=3).save(tmp_path / "shard.npz")
    usage = Usage.count(Corpus([tmp_path / "shard.npz"]))
    assert (usage["bottles"]["plural"], usage["train"]["the"], usage["steel"]["bare"]) == (3, 3, 3)
    assert (usage["port"]["capital"], usage["the"]["capital"]) == (3, 0)
    assert usage["absent"] == Counter()


def test_sorted_numbers_survive_packing():
    numbers = unpack_sorted(pack_sorted(np.array([0, 7, 70_000, 2**32 - 1], np.uint32)))
    assert [find_sorted(numbers, n) for n in (0, 8, 70_000, 2**32 - 1)] == [0, None, 2, 3]
