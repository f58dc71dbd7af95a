import random
from itertools import pairwise

import pytest

from nounsense.interpreter.interpreter import Interpreter
from nounsense.reading.extraction import find_compounds
from nounsense.reading.tagger import Tagger

MISSED = pytest.mark.xfail(strict=True, reason="some coordinations are missed")


def find(text):
    return find_compounds(Tagger.load(), [text])[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The freight train passed a forest hut.", ["freight train", "forest hut"]),
        ("She lost the olive oil bottle.", ["olive oil bottle"]),
        ("After dinner guests left.", []),
        ("During lunch students talked loudly.", []),
        ("The dinner guests left.", ["dinner guests"]),
        ("John Smith flew to New York.", []),
        ("The company president John Smith spoke.", ["company president"]),
        ("DNA damage kills cancer cells.", ["DNA damage", "cancer cells"]),
        ("We met on a Sunday morning.", ["Sunday morning"]),
        ("Oil Prices Rise After Pipeline Attack", ["Oil Prices", "Pipeline Attack"]),
        ("Leather Dog Collar With Brass Buckle", ["Leather Dog Collar", "Brass Buckle"]),
        ("car door\nwater bottle\tsteel knife", ["car door", "water bottle", "steel knife"]),
        ("He bought a new kitchen\nknife today.", ["kitchen\nknife"]),
        ("He bought a kitchen      knife today.", []),
        ("The x-ray machine took an x-ray.", ["x-ray machine"]),
        ("It has a 24-hour clock.", []),
        ("", []),
        ("Heat oil in a pan.", []),
        ("Press power button to start.", ["power button"]),
        ("1. Test smoke alarm.", ["smoke alarm"]),
        ("Contact customer support for help.", ["customer support"]),
        ("Does the pump leak?", []),
        ("If the valve sticks, replace it.", []),
        ("The cooling fan runs when the engine is hot.", ["cooling fan"]),
        ("Storm Damages Power Lines", ["Power Lines"]),
        ("Government Cuts Fuel Tax", ["Fuel Tax"]),
        ("Gas and electricity prices rose.", ["Gas and electricity prices"]),
        ("They measured liver and kidney function.", ["liver and kidney function"]),
        pytest.param("Bring a bus or train ticket.", ["bus or train ticket"], marks=MISSED),
        ("The heart rate (HR) monitor failed.", ["heart rate (HR) monitor"]),
        ("We bought a 3D printer.", ["3D printer"]),
        ("The IL-6 receptor was blocked.", ["IL-6 receptor"]),
        ("Vitamin D supplements may help.", ["Vitamin D supplements"]),
        ("Use png_permit_features() instead.", []),
        ("Smith et al. used it.", []),
    ],
)
def test_compounds(text, expected):
    assert [found.text for found in find(text)] == expected


def test_offsets_count_code_points_and_repeats_are_all_found():
    text = "😀 The car door fell.\r\n\r\n" * 3
    assert [(found.start, found.end) for found in find(text)] == [(6, 14), (30, 38), (54, 62)]


def test_spans_stay_within_the_limits_and_never_overlap():
    rng = random.Random(0)
    nouns = ["water", "bottle", "car", "door", "x", "factory", "Paris", "oil" * 40]
    text = "".join(rng.choice(nouns) + rng.choice("      -") for _ in range(3000))
    found = find(text)
    assert len(found) > 100
    for compound in found:
        assert text[compound.start : compound.end] == compound.text
        assert 2 <= len(compound.text.split()) <= 6
        assert len(compound.text) <= 200
    assert all(first.end < second.start for first, second in pairwise(found))


def test_contexts_are_the_other_sentences_that_say_something_of_both_nouns():
    text = (
        "I found a chocolate box. We all liked the chocolate box. The box was red. "
        "The boxes were made of chocolate. The boxes were made of chocolate."
    )
    assert find(text)[0].contexts("chocolate", "box") == ["The boxes were made of chocolate."]


def test_its_own_sentence_comes_first_if_it_says_more():
    own, other = "The chocolate box was moulded from chocolate.", "The box held chocolate."
    assert find(f"{other} {own}")[0].contexts("chocolate", "box") == [own, other]


def test_endless_nouns_are_no_context():
    found = find("water bottle car door oil price steel knife " * 40)
    assert found
    assert not any(it.contexts("car", "door") for it in found)


def test_a_text_of_any_length_is_read_in_pieces():
    text = "She lost the olive oil bottle. " * 20
    found = Interpreter(max_text_characters=100).extract(text)
    assert [text[it["start"] : it["end"]] for it in found] == ["olive oil bottle"] * 20


def test_plain_uses_are_contexts_when_nothing_says_more():
    (found,) = find("I broke the tea pot. The teapot was old.")
    assert found.contexts("tea", "pot") == ["The teapot was old."]
    assert found.contexts("tea", "cup") == []


def test_a_repetitive_text_gives_few_contexts():
    text = " ".join(f"The car door {n} is the door of a car." for n in range(500))
    found = find(text)
    assert len(found) > 400
    assert {len(compound.contexts("car", "door")) for compound in found} == {3}
