"""A modifier that denies something must not be read as asserting it."""

import pytest


@pytest.mark.parametrize(
    ("typed", "modifier"),
    [
        ("bread without gluten", "without gluten"),
        ("soap without artificial colours", "without artificial color"),
        ("bra w/o wire", "without wire"),
        ("jacket not leather", "not leather"),
        ("no sugar cookies", "no sugar"),
        ("sugar free candy", "sugar free"),
        ("Lead-Free Solder Wire", "lead free"),
    ],
)
def test_what_the_head_lacks_is_a_quality(interpreter, typed, modifier):
    result = interpreter.classify(typed)
    assert (result["modifier"], result["paraphrase"]) == (modifier, None)
    assert (result["meaning"]["predicate"], result["meaning"]["alternatives"]) == (
        "described_as",
        [],
    )
    assert modifier not in [part["compound"] for part in result.get("parts", [])]


def test_a_fixed_term_that_starts_with_free_denies_nothing(interpreter):
    assert interpreter.classify("oxygen free radical")["head"] == "free radical"


@pytest.mark.parametrize(
    ("phrase", "modifier"),
    [
        ("non leather boots", "non leather"),
        ("glider without ottoman", "without ottoman"),
        ("bra w/o wire", "w/o wire"),
    ],
)
def test_a_parse_keeps_the_denial_in_its_modifier(interpreter, phrase, modifier):
    (found,) = interpreter.parse(phrase)["modifiers"]
    assert (found["text"], found["predicate"]) == (modifier, "described_as")


@pytest.mark.parametrize("sides", [("prenatal", "without iron"), ("modem not", "cable")])
def test_a_split_through_a_phrase_is_unclear(interpreter, sides):
    result = interpreter.classify(modifier=sides[0], head=sides[1])
    assert "unclear" in result["flags"] and result["paraphrase"] is None
