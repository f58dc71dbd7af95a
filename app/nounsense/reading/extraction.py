"""Find the noun compounds of running text, and the other sentences that speak of their nouns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, dropwhile, islice, pairwise

import numpy as np

from nounsense.reading.mentions import Mention, Nouns, Passage
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import COMMON, NAME, Floats
from nounsense.reading.tokens import split_sentences

MOST_WORDS, MOST_CHARACTERS, MOST_CONTEXTS = 6, 200, 3
THRESHOLD = 0.45  # chosen on the held-out eighth of the treebank's training file
# How many sentences are looked at, and then read, for one pair of nouns. This keeps time linear.
_SCANNED, _READ = 200, 32


class _Document:
    """The distinct sentences of a text, indexed by their words."""

    def __init__(self, tagger: Tagger, passages: list[Passage]):
        self._tagger, self._passages = tagger, passages
        self._about: dict[tuple[str, str], tuple[list[str], list[str]]] = {}

    def about(self, modifier: str, head: str) -> tuple[list[str], list[str]]:
        """List sentences that say something of both nouns, and those that only use the compound."""
        if (modifier, head) not in self._about:
            nouns = Nouns(self._tagger, modifier, head)
            telling: list[str] = []
            uses: list[str] = []
            for number in sorted(self._candidates(nouns)):
                passage = self._passages[number]
                if not isinstance(pair := passage.pair(nouns), str):
                    (uses if pair.compound else telling).append(passage.text)
                    if len(telling) > MOST_CONTEXTS:  # one may be the compound's own
                        break
            self._about[modifier, head] = telling, uses
        return self._about[modifier, head]

    @cached_property
    def _index(self) -> dict[str, dict[int, None]]:
        index: dict[str, dict[int, None]] = defaultdict(dict)
        for number, passage in enumerate(self._passages):
            for key in passage.places:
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

    def contexts(self, modifier: str, head: str) -> list[str]:
        """Give up to three other sentences of the document that mention both lemmas.

        Those that only use the compound are given if no sentence says more.
        """
        telling, uses = (
            [sentence for sentence in sentences if sentence != self._sentence]
            for sentences in self._document.about(modifier, head)
        )
        return (telling or uses)[:MOST_CONTEXTS]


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
        passage.text: [passage.span(run) for run in _compounds(tagger, passage, odds, threshold)]
        for passage, odds in zip(passages, links, strict=True)
    }
    document = _Document(tagger, passages)
    return [
        Found(offset + start, offset + end, sentence[start:end], sentence, document)
        for offset, sentence in sentences
        for start, end in spans[sentence]
        if end - start <= MOST_CHARACTERS
    ]


def _compounds(
    tagger: Tagger, passage: Passage, odds: Floats, threshold: float
) -> Iterator[Mention]:
    strength = odds[:, COMMON:].sum(1)
    runs: list[list[int]] = []
    for token in np.flatnonzero(strength[:-1] > threshold).tolist():
        following = token + 1 + passage.hyphenated(token)
        if not _can_join(passage, token, following):
            continue
        if runs and runs[-1][-1] == token - 2 and passage.hyphenated(token - 2):
            runs[-1].append(token)
        elif not runs or runs[-1][-1] != token:
            runs.append([token])
        runs[-1].append(following)
    done = -1
    for run in runs:
        run = _whole_words(passage, _without_names(tagger, passage, run, odds))
        for piece in _pieces(run, strength):
            if len(piece) > 1 and piece[0] > done and not _one_word(passage, piece):
                done = piece[-1]
                yield Mention(piece[0], done)


def _without_names(tagger: Tagger, passage: Passage, run: list[int], odds: Floats) -> list[int]:
    """Drop a name that ends a run, and one that opens it but is no established modifier."""
    kinds = odds[run[:-1], COMMON:].argmax(1) + COMMON
    end = len(run)
    while end > 1 and kinds[end - 2] == NAME:
        end -= 1
    common = next((n for n in range(end - 1) if kinds[n] == COMMON), end - 1)
    if common:
        name, noun = run[common - 1 : common + 1]
        written = passage.text[slice(*passage.span(Mention(name, name)))]
        acronym = not (written.isalpha() and written.istitle())
        if not acronym and not tagger.has_seen(passage.words[name], passage.words[noun]):
            return run[common:end]
    return run[:end]


def _whole_words(passage: Passage, run: list[int]) -> list[int]:
    """Take in the ends of "high-speed train" and "chest x-ray"; leave out "24-hour" whole."""
    if len(run) < 2:
        return run
    if len(passage.words[run[-1]].text) == 1 and passage.hyphenated(run[-1]):
        run = [*run, run[-1] + 2]
    first = run[0] - 2
    if passage.hyphenated(first) and passage.words[first].text.isalpha():
        run = [first, *run]
    return list(dropwhile(lambda token: passage.hyphenated(token - 2), run))


def _can_join(passage: Passage, token: int, following: int) -> bool:
    """Both must be words, and no gap between columns may part them."""
    texts = (passage.words[token].text, passage.words[following].text)
    gap = passage.text[passage.edges[2 * token + 1] : passage.edges[2 * following]]
    return all(map(_is_word, texts)) and (0 < len(gap) < 3 or "\n" in gap)


def _is_word(text: str) -> bool:
    letters = text.replace(".", "").replace("&", "").replace("'", "").replace("-", "")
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
