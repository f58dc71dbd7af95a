import random

import numpy as np
import pytest

from nounsense.networks.compounds import CompoundEncoder
from nounsense.networks.sentences import SIZE, SentenceReader
from nounsense.networks.windows import FIRST, SECOND, cut, window
from nounsense.reading.contexts import Context

NOUNS = ["steel", "knife", "olive oil", "zorblaxity", "café", "東京", "x" * 200, "\ud800", "-"]


def test_a_compounds_features_do_not_depend_on_its_batch():
    encoder, chance = CompoundEncoder.load(), random.Random(0)
    pairs = [(chance.choice(NOUNS), chance.choice(NOUNS)) for _ in range(150)]
    alone = np.concatenate([encoder.encode([pair]) for pair in pairs])
    assert np.isfinite(alone).all()
    np.testing.assert_allclose(encoder.encode(pairs), alone, atol=1e-6)


def test_word_pieces_tell_unknown_nouns_apart():
    encoder = CompoundEncoder.load()
    assert not encoder.knows("zorblaxologist")
    features = encoder.encode([("city", "zorblaxologist"), ("city", "zorblaxification")])
    assert np.linalg.norm(features[0] - features[1]) > 0.3


def test_a_sentences_features_do_not_depend_on_its_batch():
    reader, chance = SentenceReader.load(), random.Random(0)
    sentences = []
    for _ in range(40):
        words = chance.choices(NOUNS, k=chance.randint(2, 30))
        ends = np.cumsum([len(word) + 1 for word in words]) - 1
        spans = [(end - len(word), end) for word, end in zip(words, ends, strict=True)]
        sentences.append(Context(" ".join(words), *chance.sample(spans, 2), ()))
    alone = np.concatenate([reader.read([one]) for one in sentences])
    np.testing.assert_allclose(reader.read(sentences), alone, atol=1e-6)


def test_cut_orders_the_nouns_as_the_sentence_does():
    assert cut("A box of old tin.", (13, 16), (2, 5)) == ["A", "box", " of old ", "tin", "."]


@pytest.mark.parametrize(
    "lengths", [(0, 1, 0, 1, 0), (40, 9, 40, 9, 40), (40, 1, 2, 1, 0), (0, 0, 26, 1, 9)]
)
def test_a_window_fits_and_keeps_both_nouns(lengths):
    pieces, roles = window(["w " * count for count in lengths], lambda word: [7], 1, SIZE)
    assert len(pieces) == len(roles) <= SIZE
    assert roles.index(FIRST) < roles.index(SECOND)
