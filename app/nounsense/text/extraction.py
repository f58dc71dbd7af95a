"""Find the noun compounds of running text, and the other sentences that speak of their nouns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise

import numpy as np

from nounsense.text.mentions import Mention, Nouns, Passage
from nounsense.text.network import COMMON, NAME, Floats
from nounsense.text.tagger import Tagger
from nounsense.text.tokens import split_sentences

MOST_WORDS, MOST_CHARACTERS = 6, 200
THRESHOLD = 0.45  # chosen on the held-out eighth of the treebank's training file
# How many sentences are looked at, and then read, for one pair of nouns. This keeps time linear.
_SCANNED, _READ = 200, 12


class _Document:
    """The distinct sentences of a text, indexed by their words."""

    def __init__(self, tagger: Tagger, passages: list[Passage]):
        self._tagger, self._passages = tagger, passages
        self._about: dict[tuple[str, str], list[tuple[bool, str]]] = {}

    def about(self, modifier: str, head: str) -> list[tuple[bool, str]]:
        """List sentences with both nouns, each with whether it only uses their compound."""
        if (modifier, head) not in self._about:
            nouns = Nouns(self._tagger, modifier, head)
            passages = [self._passages[number] for number in sorted(self._candidates(nouns))]
            self._about[modifier, head] = [
                (pair.compound, passage.text)
                for passage in passages
                if not isinstance(pair := passage.pair(nouns), str)
            ]
        return self._about[modifier, head]

    @cached_property
    def _index(self) -> dict[str, dict[int, None]]:
        index: dict[str, dict[int, None]] = defaultdict(dict)
        for number, passage in enumerate(self._passages):
            for key in {key for word in passage.words for key in word.keys}:
                index[key][number] = None
        return index

    def _candidates(self, nouns: Nouns) -> set[int]:
        if not nouns.closed:
            return set()
        modifier, head, closed = (
            [self._index[key] for key in keys if key in self._index]
            for keys in (nouns.modifier[-1], nouns.head[-1], nouns.closed)
        )
        rarer, commoner = sorted([modifier, head], key=lambda lists: sum(map(len, lists)))
        scanned = islice(chain(*rarer), _SCANNED)
        both = (number for number in scanned if any(number in others for others in commoner))
        return set(islice(chain(both, *closed), _READ))


@dataclass(frozen=True, slots=True)
class Found:
    """A compound: `text` is the document's characters from `start` to `end`."""

    start: int
    end: int
    text: str
    _sentence: str = field(repr=False, compare=False)
    _document: _Document = field(repr=False, compare=False)

    def contexts(self, modifier: str, head: str, limit: int = 3) -> list[str]:
        """Give other sentences of the document that mention both lemmas.

        Those that only use the compound are given if no sentence says more.
        """
        others = [s for s in self._document.about(modifier, head) if s[1] != self._sentence]
        telling = [text for compound, text in others if not compound]
        return (telling or [text for _, text in others])[:limit]


def find_compounds(tagger: Tagger, text: str, threshold: float = THRESHOLD) -> list[Found]:
    """List the longest runs of nouns that make a compound, in order.

    >>> [found.text for found in find_compounds(Tagger.load(), "She lost the olive oil bottle.")]
    ['olive oil bottle']
    """
    sentences = [(start, text[start:end]) for start, end in split_sentences(text)]
    distinct = dict.fromkeys(sentence for _, sentence in sentences)
    passages = [Passage(tagger, sentence) for sentence in distinct]
    links = tagger.link([passage.words for passage in passages])
    spans = {
        passage.text: [passage.span(run) for run in _compounds(passage, odds, threshold)]
        for passage, odds in zip(passages, links, strict=True)
    }
    document = _Document(tagger, passages)
    return [
        Found(offset + start, offset + end, sentence[start:end], sentence, document)
        for offset, sentence in sentences
        for start, end in spans[sentence]
        if end - start <= MOST_CHARACTERS
    ]


def _compounds(passage: Passage, odds: Floats, threshold: float) -> Iterator[Mention]:
    strength = odds[:, COMMON:].sum(1)
    runs: list[list[int]] = []
    for token in np.flatnonzero(strength[:-1] > threshold).tolist():
        following = token + 1 + passage.hyphenated(token)
        if _can_join(passage, token, following):
            if not runs or runs[-1][-1] != token:
                runs.append([token])
            runs[-1].append(following)
    for run in runs:
        while len(run) > 1 and odds[run[-2], COMMON:].argmax() + COMMON == NAME:
            run.pop()
        if passage.hyphenated(run[0] - 2):  # "high-speed train" has no "speed train" in it
            run = run[1:]
        for piece in _pieces(run, strength):
            if len(piece) > 1 and not _one_word(passage, piece):
                yield Mention(piece[0], piece[-1])


def _can_join(passage: Passage, token: int, following: int) -> bool:
    """Both must be words, and no gap between columns may part them."""
    texts = (passage.words[token].text, passage.words[following].text)
    gap = passage.text[passage.edges[2 * token + 1] : passage.edges[2 * following]]
    return all(map(_is_word, texts)) and (0 < len(gap) < 3 or "\n" in gap)


def _is_word(text: str) -> bool:
    letters = text.replace(".", "").replace("&", "").replace("'", "")
    return text[:1].isalnum() and letters.isalnum() and not letters.isdigit()


def _one_word(passage: Passage, piece: list[int]) -> bool:
    """Tell "x-ray" and "T-shirt", and the start of "state-of-the-art", from "knife-edge"."""
    if not all(following == token + 2 for token, following in pairwise(piece)):
        return False
    return passage.hyphenated(piece[-1]) or any(len(passage.words[at].text) < 3 for at in piece)


def _pieces(run: list[int], strength: Floats) -> Iterator[list[int]]:
    """Cut a run that has too many words at its weakest links."""
    start = 0
    while len(run) - start > MOST_WORDS:
        ends = range(start + 2, min(start + MOST_WORDS, len(run) - 2) + 1)
        end = min(ends, key=lambda end: strength[run[end - 1]])
        yield run[start:end]
        start = end
    yield run[start:]
