import random

import pytest

from nounsense.reading.tokens import LONGEST_SENTENCE, split_sentences, tokenise


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cook's knife doesn't cut.", "The cook 's knife does n't cut ."),
        ("a steel-knife (U.S. made)", "a steel - knife ( U.S. made )"),
        ("IL-2 rose 3.5% at O'Brien's R&D lab", "IL-2 rose 3.5 % at O'Brien 's R&D lab"),
        (
            "See https://example.org/a-b, or a.b@example.org.",
            "See https://example.org/a-b , or a.b@example.org .",
        ),
        ("cafe\u0301 table...", "cafe\u0301 table ..."),
    ],
)
def test_tokens(text, expected):
    assert tokenise(text)[0] == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It fell. Who saw? nobody did.", ["It fell.", "Who saw?", "nobody did."]),
        ("Dr. J. Smith, e.g. in Fig. 2, agrees.", ["Dr. J. Smith, e.g. in Fig. 2, agrees."]),
        ("It left the U.S. The U.S. army came.", ["It left the U.S.", "The U.S. army came."]),
        ('"Stop." He did.', ['"Stop."', "He did."]),
        ("He bought a sharp steel\r\nknife today.", ["He bought a sharp steel\r\nknife today."]),
        ("She lives in\nParis.", ["She lives in\nParis."]),
        ("olive oil\nwater bottle\tcar door", ["olive oil", "water bottle", "car door"]),
        ("Care of the kitchen garden\nTools rust.", ["Care of the kitchen garden", "Tools rust."]),
        ("- a pot for the tea\n- cups too.", ["- a pot for the tea", "- cups too."]),
        (
            "He bought some more steel\n\nknife sales fell.",
            ["He bought some more steel", "knife sales fell."],
        ),
        (" \n ", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize("unit", ["word ", "word, ", "w"])
def test_an_endless_sentence_is_cut_and_nothing_is_lost(unit):
    text = unit * 5000
    found = sentences(text)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


def test_offsets_hold_and_every_character_is_covered_in_random_text():
    rng = random.Random(0)
    pieces = [*"aB1 .,'-\n\t!é\u2019😀\0\ud800", "n't", "www.", "Mr.", "  "]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=30))
        forms, edges = tokenise(text)
        assert [text[edges[2 * n] : edges[2 * n + 1]] for n in range(len(forms))] == forms
        assert "".join(forms) == "".join(text.split())
        assert "".join("".join(sentences(text)).split()) == "".join(text.split())
