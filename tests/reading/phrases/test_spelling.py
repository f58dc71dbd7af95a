import pytest

from nounsense.reading.lemmas import Lemmatiser
from nounsense.reading.spelling import fold, spelling_key

VARIANTS = """Colour:color neighbourhood:neighborhood organisation:organization analyser:analyzer
centres:centers fibreglass:fiberglass litre:liter anaemia:anemia oestrogen:estrogen foetus:fetus
catalogue:catalog traveller:traveler enrolment:enrollment tyre:tire programme:program café:CAFE
manoeuvres:maneuvers defence:defense encyclopædia:encyclopedia"""
DIFFERENT = """four:for tour:tor flour:flor poet:pet shoes:shes timbre:timber prise:prize
aerial:erial filling:filing acre:acer programmer:programr"""


@pytest.mark.parametrize("pair", VARIANTS.split())
def test_variants_share_a_key(pair):
    first, second = pair.split(":")
    assert spelling_key(first) == spelling_key(second)


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_different_words_keep_their_keys(pair):
    first, second = pair.split(":")
    assert spelling_key(first) != spelling_key(second)


def test_accents_are_dropped_from_latin_letters_only():
    assert fold("Piñata") == fold("Pin\u0303ata") == "pinata"
    assert fold("Стальной") == "стальной"
    assert fold("किताब") == "किताब"


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("gas", "gas"),
        ("boxes", "box"),
        ("harbours", "harbor"),
        ("oxen", "ox"),
        ("dormice", "dormouse"),
        ("nanobodies", "nanobody"),
        ("onesies", "onesie"),
        ("tokenisers", "tokenizer"),
        ("norovirus", "norovirus"),
    ],
)
def test_lemmas_by_list_exception_and_guess(word, lemma):
    assert Lemmatiser({"gas", "box", "harbor", "body"}, {"oxen": "ox"}).lemma(word) == lemma
