"""Find the noun compounds of running text, and the other sentences that speak of their nouns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import chain, groupby, islice

from nounsense.reading.groups import THRESHOLD, GroupWord, Sentence, read_texts
from nounsense.reading.mentions import Nouns, Passage
from nounsense.reading.phrases.limits import MAX_CHARACTERS, MAX_WORDS
from nounsense.reading.tagger import Tagger
from nounsense.reading.tokens import CONJUNCTIONS

MOST_CONTEXTS = 3
_LONGEST_CONTEXT = 100  # tokens. What is longer is seldom a sentence, and is slow to search.
# How many sentences are looked at, and then read, for one pair of nouns. This keeps time linear.
_SCANNED, _READ = 200, 32
# Over a letter for each word: n is a noun, and c a conjunction.
_COMPOUND = re.compile(r"(?:n{1,4}(?:,n{1,4}){0,4},?c)?n(?:(?:\(n{1,4}\))?n)+")


class _Document:
    """The distinct sentences of a text, indexed by their words."""

    def __init__(self, tagger: Tagger, passages: list[Passage]):
        self._nouns = cache(partial(Nouns, tagger))
        self._passages = [it for it in passages if len(it.words) <= _LONGEST_CONTEXT]
        self._about: dict[tuple[str, str], tuple[list[str], list[str]]] = {}

    def about(self, modifier: str, head: str) -> tuple[list[str], list[str]]:
        """List sentences that say something of both nouns, and those that only use the compound."""
        if (modifier, head) not in self._about:
            nouns = self._nouns(modifier, head)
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

    def tells(self, passage: Passage, modifier: str, head: str) -> bool:
        """Say whether a sentence holds the modifier outside the compound, near the head."""
        if len(passage.words) > _LONGEST_CONTEXT:
            return False
        nouns = self._nouns(modifier, head)
        if sum(len(passage.places.get(key, ())) for key in {*chain(*nouns.modifier[-1:])}) < 2:
            return False
        pair = passage.pair(nouns)
        return not isinstance(pair, str) and not pair.compound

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
    """A compound: `text` is the document's characters from `start` to `end`, and `unwrapped` is
    the same without a line break. `sentence` is on one line too."""

    start: int
    end: int
    text: str
    unwrapped: str
    _passage: Passage = field(repr=False, compare=False)
    _document: _Document = field(repr=False, compare=False)

    @property
    def sentence(self) -> str:
        return self._passage.text

    def contexts(self, modifier: str, head: str) -> list[str]:
        """Give up to three sentences that say something of both lemmas, its own first.

        Others that only use the compound are given if no sentence says more.
        """
        telling, uses = (
            [sentence for sentence in sentences if sentence != self.sentence]
            for sentences in self._document.about(modifier, head)
        )
        if self._document.tells(self._passage, modifier, head):
            telling.insert(0, self.sentence)
        return (telling or uses)[:MOST_CONTEXTS]


def find_compounds(
    tagger: Tagger, texts: Sequence[str], threshold: float = THRESHOLD
) -> list[list[Found]]:
    """List each text's runs of two or more nouns within a noun group, in order.

    >>> [it.text for it in find_compounds(Tagger.load(), ["She lost the olive oil bottle."])[0]]
    ['olive oil bottle']
    """
    return list(map(partial(_among, tagger), texts, read_texts(tagger, texts, threshold)))


def _among(tagger: Tagger, text: str, sentences: list[Sentence]) -> list[Found]:
    document = _Document(tagger, list(dict.fromkeys(it.passage for it in sentences)))
    found = []
    for _, unwrapped, passage, groups in sentences:
        for run in (run for it in groups if len(it) > 1 for run in _compounds(passage.text, it)):
            first, last = run[0].start, run[-1].end
            start, end = unwrapped.span(first, last)
            if last - first <= MAX_CHARACTERS:
                words = passage.text[first:last]
                found.append(Found(start, end, text[start:end], words, passage, document))
    return found


def _compounds(text: str, group: list[GroupWord]) -> Iterator[list[GroupWord]]:
    for nominal, words in groupby(group, lambda word: word.kind in ("noun", "joiner")):
        for run in _sound_runs(text, list(words)) if nominal else ():
            yield from _pieces(run)


def _sound_runs(text: str, run: list[GroupWord]) -> Iterator[list[GroupWord]]:
    """Cut a run at each joiner that neither coordinates modifiers nor brackets one inner word."""
    marks = [text[it.start : it.end].lower() if it.kind == "joiner" else "" for it in run]
    shape = "".join("c" if mark in CONJUNCTIONS else mark or "n" for mark in marks)
    for found in _COMPOUND.finditer(shape):
        yield run[found.start() : found.end()]


def _pieces(run: list[GroupWord]) -> Iterator[list[GroupWord]]:
    """Cut a run that has too many nouns at its weakest ties."""
    nouns = [at for at, word in enumerate(run) if word.kind == "noun"]
    start = 0
    while len(nouns) - start > MAX_WORDS:
        ends = range(start + 2, min(start + MAX_WORDS, len(nouns) - 2) + 1)
        end = min(ends, key=lambda end: run[nouns[end - 1]].tie)
        yield run[nouns[start] : nouns[end - 1] + 1]
        start = end
    yield run[nouns[start] :]
