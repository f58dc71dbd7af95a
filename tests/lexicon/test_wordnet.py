import pytest

from nounsense.lexicon.matrices import closure
from scripts.wordnet import WordNet


@pytest.fixture(scope="module")
def lexicon():
    return WordNet.load()


def synset(lexicon, key):
    return lexicon.sense(lexicon.find(key)).synset


def test_has_all_of_wordnet(lexicon):
    assert [len(lexicon.lemmas(pos)) for pos in "nvar"] == [117_798, 11_529, 21_479, 4_481]
    assert (len(lexicon.sense_word), len(lexicon.synset_lexfile)) == (206_941, 117_659)


def test_a_sense_has_its_facts(lexicon):
    dismiss = lexicon.senses("fire", "v")[3]
    assert (dismiss.key, dismiss.frequency, dismiss.capitalised) == ("fire%2:41:00::", 7, False)
    assert lexicon.offset(dismiss.synset) == "02402825-v"
    assert "give the sack" in lexicon.synonyms(dismiss.synset)
    assert lexicon.lexfile(dismiss.synset) == "verb.social"
    paris = lexicon.senses("paris", "n")[0]
    assert paris.capitalised and lexicon.is_instance(paris.synset)
    assert lexicon.senses("zzzz", "n") == []


def test_keys_lead_back_to_their_senses(lexicon):
    assert all(lexicon.find(lexicon.key(n)) == n for n in range(0, len(lexicon.sense_word), 97))
    assert [lexicon.find(key) for key in ("", "fire", "fire%9", "fire%2:41:99::")] == [None] * 4


def test_an_adjective_lies_under_the_one_it_is_similar_to(lexicon):
    recent, past = synset(lexicon, "recent%5:00:00:past:00"), synset(lexicon, "past%3:00:00::")
    assert lexicon.ancestors(recent) == {recent, past}
    assert lexicon.information(recent) > lexicon.information(past) > 0


def test_the_matrix_of_ancestors_agrees_with_the_links(lexicon):
    matrix = closure(lexicon)
    for number in range(0, matrix.shape[0], 501):
        assert set(matrix[[number]].indices) == lexicon.ancestors(number)
    wholes = lexicon.linked(synset(lexicon, "wheel%1:06:00::"), "part_of")
    assert [lexicon.synonyms(whole) for whole in wholes] == [["wheeled vehicle"]]


@pytest.mark.parametrize(
    ("word", "pos", "lemma"),
    [
        ("knives", "n", "knife"),
        ("men", "n", "man"),
        ("boss", "n", "boss"),
        ("glasses", "n", "glasses"),
        ("wore", "v", "wear"),
        ("bigger", "a", "big"),
        ("zzzzs", "n", None),
    ],
)
def test_lemmas(lexicon, word, pos, lemma):
    assert lexicon.likeliest_lemma(word, pos) == lemma
