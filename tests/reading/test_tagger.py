import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from nounsense.errors import ArtifactError
from nounsense.reading.mentions import Passage
from nounsense.reading.phrasing import Phrasing
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import TAG_REACH
from nounsense.senses.replies import read_word

WORDS = "the a steel knife plans cuts of in water bottle left is quickly , . Paris zorbles"


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load()


@pytest.fixture(scope="module")
def jumbles(tagger):
    rng = random.Random(0)
    return [tagger.words(rng.choices(WORDS.split(), k=rng.randrange(40))) for _ in range(120)]


def test_nouns_have_one_lemma_in_compounds_contexts_and_senses(reader):
    tagger = Tagger.load()
    for noun in ("species", "data", "bases", "knives", "physics", "kubernetes", "zqxjvies"):
        lemma = reader.lemma(noun)
        assert tagger.lemma(tagger.words([noun])[0], "NNS") == lemma
        word = read_word(noun, "n")
        assert word.number is None or word.lemma == lemma


def test_tags_and_lemmas_follow_the_context(tagger):
    words = tagger.words(["She", "leaves", "the", "leaves", "that", "the", "mice", "have", "eaten"])
    (tags,) = tagger.tag([words])
    assert (tags[1], tags[3]) == ("VBZ", "NNS")
    lemmas = [tagger.lemma(word, tag) for word, tag in zip(words, tags, strict=True)]
    assert lemmas == ["she", "leave", "the", "leaf", "that", "the", "mouse", "have", "eat"]


def test_results_are_exactly_the_same_alone_and_in_a_batch(tagger, jumbles):
    assert tagger.tag(jumbles) == [tagger.tag([words])[0] for words in jumbles]


def test_the_upper_layers_agree_alone_and_in_a_batch(tagger):
    passages = [
        Passage(tagger, text) for text in ("Dog bed, 2-pack", "", "The oil pump leaks a lot.")
    ]
    phrasing = Phrasing.load(tagger)
    for passage, chances in zip(passages, phrasing.chances(passages, slice(None)), strict=True):
        np.testing.assert_allclose(chances, phrasing.chances([passage], slice(None))[0], atol=1e-6)


def test_a_tag_depends_only_on_the_words_within_reach(tagger, jumbles):
    long = [words for words in jumbles if len(words) > 2 * TAG_REACH + 2]
    cut = tagger.tag([words[1 : 2 * TAG_REACH + 2] for words in long])
    assert [tags[TAG_REACH] for tags in cut] == [tags[TAG_REACH + 1] for tags in tagger.tag(long)]


def test_a_copy_of_the_folder_loads_and_a_damaged_one_is_refused(tagger, tmp_path):
    copy = shutil.copytree(tagger.path, tmp_path / "tagger")
    assert Tagger.load(copy).digest == tagger.digest
    (copy / "arrays.npz").write_bytes(b"")
    with pytest.raises(ArtifactError, match="damaged"):
        Tagger.load(copy)


def test_serving_needs_neither_spacy_nor_torch():
    code = (
        "import sys; from nounsense.reading import contexts, extraction, tagger;"
        "extraction.find_compounds(tagger.Tagger.load(), ['a steel knife']);"
        "print(sorted({'spacy', 'torch', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
