"""Read context sentences as Ó Séaghdha and Copestake (2009, section 4.4) do."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from nounsense.batching import batches
from nounsense.reading.mentions import NOUNS, Mention, Nouns, Pair, Passage
from nounsense.reading.spelling import spelling_key
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import TAG_REACH
from nounsense.reading.tokens import Span

MODIFIER, HEAD = NOUNS
SIDE_WORDS = 5
_AT_ONCE = 256
_TRIES = 3  # at a pair of mentions that are outside other compounds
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
_VERBS = frozenset(["VBZ", "VBP", "VBD", "MD"])
_LINKS = _VERBS | {"VBN", "VBG", "IN", "TO"}
# After a noun, these make no other thing of it: "the concert tonight", "a lemon colour".
_TIMES = ("today", "tonight", "tomorrow", "yesterday", "day", "night", "hour", "year")
_NOT_HEADS = {*_TIMES, "brand", "color", "colour", "property", "quality", "shape", "size"}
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


_ONLY_INSIDE = Unused("It mentions the nouns inside other compounds.")


def read_contexts(tagger: Tagger, items: Sequence[tuple[str, str, str]]) -> list[Context | Unused]:
    """Read each (modifier, head, sentence).

    >>> read_contexts(Tagger.load(), [("steel", "knife", "Knives are made of steel.")])[0].tokens
    ('H:n', 'be:v', 'make:v', 'of:i', 'M:n')
    """
    return [result for some in batches(items, _AT_ONCE) for result in _read(tagger, some)]


def _read(tagger: Tagger, items: Sequence[tuple[str, str, str]]) -> list[Context | Unused]:
    compounds = {names: Nouns(tagger, *names) for names in {item[:2] for item in items}}
    passages = {text: Passage(tagger, text) for text in {item[2] for item in items}}
    results: list[Context | Unused] = [_ONLY_INSIDE] * len(items)
    waiting: dict[int, list[Mention]] = {number: [] for number in range(len(items))}
    for _ in range(_TRIES):
        windows = {}
        for number, barred in waiting.items():
            passage, nouns = passages[items[number][2]], compounds[items[number][:2]]
            if isinstance(pair := passage.pair(nouns, barred), str):
                results[number] = Unused(pair)
            else:
                windows[number] = _Window(passage, nouns, pair)
        tagged = tagger.tag([window.words for window in windows.values()])
        before, waiting = waiting, {}
        for (number, window), tags in zip(windows.items(), tagged, strict=True):
            if inside := window.inside_others(tags):
                waiting[number] = before[number] + inside
            else:
                results[number] = window.read(tagger, tags)
        if not waiting:
            break
    return results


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

    def inside_others(self, tags: list[str]) -> list[Mention]:
        """List the mentions that modify another noun, as "copyright" does in "copyright holder".

        A verb is easily tagged as a noun ("the box stores locks"), so the sentence must make sense
        without that word for its verb.
        """
        if self._pair.compound:
            return []
        left, right = sorted(self._pair[:2])
        between = tags[left.last + 1 - self._offset : right.first - self._offset]
        linked, has_verb = not _LINKS.isdisjoint(between), not _VERBS.isdisjoint(tags)
        inside = []
        for mention, makes_sense in ((left, has_verb and linked), (right, has_verb)):
            after = mention.last + 1 - self._offset
            if mention.last + 1 in self._range and self.words[after].text not in _NOT_HEADS:
                singular = tags[after] == "NN" and mention == right
                if singular or (makes_sense and tags[after] in ("NN", "NNS")):
                    inside.append(mention)
        return inside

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
