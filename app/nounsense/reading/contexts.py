"""Read context sentences as Ó Séaghdha and Copestake (2009, section 4.4) do."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from nounsense.reading.mentions import NOUNS, Nouns, Pair, Passage
from nounsense.reading.spelling import spelling_key
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import TAG_REACH
from nounsense.reading.tokens import Span

MODIFIER, HEAD = NOUNS
SIDE_WORDS = 5
_AT_ONCE = 256
# The first letters of the CLAWS tags that the paper's parser gives, for each Penn Treebank tag.
_CLASSES = {
    "n": "NN NNS NNP NNPS",
    "v": "VB VBD VBG VBN VBP VBZ MD",
    "j": "JJ JJR JJS",
    "r": "RB RBR RBS RP WRB",
    "a": "DT PRP$",
    "d": "PDT WDT WP$",
    "p": "PRP WP",
    "e": "EX",
    "i": "IN",
    "t": "TO",
    "c": "CC",
    "m": "CD",
}
_LETTERS = {tag: letter for letter, tags in _CLASSES.items() for tag in tags.split()}
# The paper drops every token with an apostrophe, but possession and negation bear on the relation.
_FIXED = {"an": "a:a", "not": "not:x", "n't": "not:x"}
_POSSESSIVE = "'s:g"
_CLITICS = frozenset(["'s", "'", "'re", "'m", "'ve"])


class Context(NamedTuple):
    """`modifier` and `head` are character spans of `sentence`, and `tokens` is the window.

    `compound` says that the sentence only uses the compound, and so tells little about it.
    """

    sentence: str
    modifier: Span
    head: Span
    tokens: tuple[str, ...]
    compound: bool = False


class Unused(NamedTuple):
    reason: str


def read_contexts(tagger: Tagger, items: Sequence[tuple[str, str, str]]) -> list[Context | Unused]:
    """Read each (modifier, head, sentence).

    >>> read_contexts(Tagger.load(), [("steel", "knife", "Knives are made of steel.")])[0].tokens
    ('H:n', 'be:v', 'make:v', 'of:i', 'M:n')
    """
    results: list[Context | Unused] = []
    for start in range(0, len(items), _AT_ONCE):
        results += _read(tagger, items[start : start + _AT_ONCE])
    return results


def _read(tagger: Tagger, items: Sequence[tuple[str, str, str]]) -> list[Context | Unused]:
    compounds = {names: Nouns(tagger, *names) for names in {item[:2] for item in items}}
    passages = {text: Passage(tagger, text) for text in {item[2] for item in items}}
    windows: list[_Window | Unused] = []
    for modifier, head, sentence in items:
        passage, nouns = passages[sentence], compounds[modifier, head]
        pair = passage.pair(nouns)
        windows.append(Unused(pair) if isinstance(pair, str) else _Window(passage, nouns, pair))
    tags = iter(tagger.tag([w.words for w in windows if isinstance(w, _Window)]))
    return [w.read(tagger, next(tags)) if isinstance(w, _Window) else w for w in windows]


class _Window:
    """Both nouns, the words between them, and five words of their sentence on either side."""

    def __init__(self, passage: Passage, nouns: Nouns, pair: Pair):
        self._passage, self._nouns, self._pair = passage, nouns, pair
        left, right = sorted([pair.modifier, pair.head])
        first = min(left.first, (pair.repeated or left).first)
        starts, words = passage.sentence_starts, passage.words
        low, high = (
            starts[bisect_right(starts, first) - 1],
            starts[bisect_right(starts, right.last)],
        )
        before = (at for at in range(first - 1, low - 1, -1) if words[at].text.isalnum())
        after = (at for at in range(right.last + 1, high) if words[at].text.isalnum())
        start = min(islice(before, SIDE_WORDS), default=first)
        end = max(islice(after, SIDE_WORDS), default=right.last) + 1
        self._range = range(start, end)
        # Words further off than this can't change a tag in the window.
        self._offset = max(low, start - TAG_REACH)
        self.words = words[self._offset : min(high, end + TAG_REACH)]

    def read(self, tagger: Tagger, tags: list[str]) -> Context:
        modifier, head, compound, repeated = self._pair
        replaced: dict[int, list[str]] = {
            at: []
            for first, last in filter(None, (modifier, head, repeated))
            for at in range(first, last + 1)
        }
        replaced[modifier.first].append(MODIFIER)
        replaced[head.first].append(HEAD)
        tokens: list[str] = []
        for at in self._range:
            word, tag = self.words[at - self._offset], tags[at - self._offset]
            if at in replaced:
                tokens += replaced[at]
            elif word.text in _FIXED:
                tokens.append(_FIXED[word.text])
            elif tag == "POS" and word.text in _CLITICS:
                tokens.append(_POSSESSIVE)
            elif word.text.isalnum() or (word.text in _CLITICS and tag[0] == "V"):
                tokens.append(f"{tagger.lemma(word, tag)}:{_LETTERS.get(tag, 'u')}")
        modifier_span, head_span = self._passage.span(modifier), self._passage.span(head)
        if head in (modifier, repeated):
            start, end = head_span
            seam = start + self._seam(self._passage.text[start:end])
            modifier_span, head_span = (start, seam) if compound else modifier_span, (seam, end)
        return Context(self._passage.text, modifier_span, head_span, tuple(tokens), compound)

    def _seam(self, closed: str) -> int:
        """Find where the modifier ends in a closed compound."""
        keys = self._nouns.modifier[-1]
        cuts = (cut for cut in range(1, len(closed)) if spelling_key(closed[:cut]) in keys)
        return next(cuts, min(len(keys[0]), len(closed) - 1))
