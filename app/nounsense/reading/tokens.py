"""Cut text into sentences and tokens, in linear time, keeping character offsets."""

import re
from collections.abc import Iterator
from itertools import accumulate

from nounsense.reading.wrapping import blocks

Span = tuple[int, int]
HYPHENS = frozenset("-\u2010\u2011")
CONJUNCTIONS = frozenset(["and", "or", "&", "and/or"])
LONGEST_SENTENCE = 2000

_TITLES = "Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|St|Mt|Ft|[Ff]igs?|vs|cf|approx"
_SHORT_FORMS = "Inc|Corp|Ltd|Co|Jr|Sr|Dept|Ave|etc|al|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
# Combining accents, soft hyphens and word joiners belong to their word.
_LETTERS = r"(?:[^\W_]++|[\u0300-\u036f\u00ad\u2060])++"
_CLITIC = r"['\u2019](?i:s|re|ve|ll|d|m)\b"
_NOT = r"[nN]['\u2019][tT]\b"
_TOKEN = re.compile(
    rf"""(
      [A-Za-z]++(?=[ ,])                                # the usual case first, for speed
    | (?:https?://|www\.)\S*[\w/]
    | \w[\w.+-]{{0,40}}+@\w++(?:[.-]\w++)++
    | (?:[A-Za-z]\.){{2,}}+ | (?:{_TITLES}|{_SHORT_FORMS})\.
    | \d++(?:[.,:/]\d++)++
    | [A-Za-z]{{2,6}}(?={_NOT}) | {_NOT} | (?<=\w){_CLITIC}
    | {_LETTERS}(?:(?:(?!{_CLITIC})['\u2019&]|(?<=[A-Z])-(?=\d)){_LETTERS})*+
    | \.{{2,}}+ | -{{2,}}+ | [!?]++ | [^\s\u200b\ufeff]
    )""",
    re.VERBOSE,
)

_STOP = re.compile(r"""(?<![.!?])[.!?]++["'\u2019\u201d)\]]*+\s++""")
_ABBREVIATED = re.compile(
    rf"(?:\b(?:{_TITLES}|(?<!\.)[A-Z]|e\.g|i\.e)|(\b(?:{_SHORT_FORMS})|\.[A-Za-z]))$"
)


def tokenise(text: str) -> tuple[list[str], list[int]]:
    """Give the tokens and their edges: token i is `text[edges[2 * i] : edges[2 * i + 1]]`.

    >>> tokenise("The cook's knife")
    (['The', 'cook', "'s", 'knife'], [0, 3, 4, 8, 8, 10, 11, 16, 16])
    """
    parts = _TOKEN.split(text)
    return parts[1::2], list(accumulate(map(len, parts)))


def split_sentences(text: str) -> Iterator[Span]:
    """Yield the spans of the sentences, headings, list items and table cells of a text."""
    for start, end in blocks(text):
        for stop in _STOP.finditer(text, start, end):
            if stop.end() < end and _ends_sentence(text, stop):
                yield from _bounded(text, start, stop.end())
                start = stop.end()
        yield from _bounded(text, start, end)


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if text[stop.start()] != ".":
        return True
    short = _ABBREVIATED.search(text, max(stop.start() - 6, 0), stop.start())
    return not short or (bool(short[1]) and text[stop.end()].isupper())


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a sentence that is too long at a comma or a space, and drop the spaces at its end."""
    while end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
        cut = text.rfind(", ", low, high) + 1 or text.rfind(" ", low, high) + 1 or high
        yield start, cut
        start = cut
    if size := len(text[start:end].rstrip()):
        yield start, start + size
