"""A modifier that gives a quality, or denies something, isn't read by its last word."""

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
        ("gold plated ring", "gold plated"),
        ("wall mounted steel shelf", "wall mounted"),
        ("2 year old dog", "2 year old"),
        ("per-session token", "per session"),
    ],
)
def test_a_quality_is_one_modifier(interpreter, typed, modifier):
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
        ("bread without gluten or dairy", "without gluten or dairy"),
    ],
)
def test_a_parse_keeps_the_denial_in_its_modifier(interpreter, phrase, modifier):
    (found,) = interpreter.parse(phrase)["modifiers"]
    assert (found["text"], found["predicate"]) == (modifier, "described_as")
