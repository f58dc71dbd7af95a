import textwrap

import pytest

from nounsense.reading.extraction import find_compounds
from nounsense.reading.tagger import Tagger

PROSE = (
    "The repair crew drained the fuel tank before the safety inspection. They raised the level of "
    "tumour necrosis factor in the blood samples. A DNA test confirmed it. The Kubernetes API "
    "server rejects an access token if the insurance contract has no start date."
)


def compounds(text):
    found = find_compounds(Tagger.load(), [text])[0]
    assert all(text[it.start : it.end] == it.text for it in found)
    return [it.unwrapped for it in found]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n  "])
def test_wrapped_text_gives_the_same_compounds_at_any_width(ending):
    expected = compounds(PROSE)
    assert len(expected) >= 8
    for width in range(20, 120, 5):
        assert compounds(ending.join(textwrap.wrap(PROSE, width))) == expected, width


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He read the insur-\nance contract twice.", ["insurance contract"]),
        ("He read the insurance con\u00ad\ntract twice.", ["insurance contract"]),
        ("The IL-\n6 receptor was blocked.", ["IL-6 receptor"]),
        ("Garden Tools\nThe steel knife is the sharpest of all.", ["Garden Tools", "steel knife"]),
    ],
)
def test_a_hyphenated_word_is_whole_and_a_heading_stands_alone(text, expected):
    assert compounds(text) == expected
