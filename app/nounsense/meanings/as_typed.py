"""What a paraphrase takes from the typed text, since lemmas lose it. Each table is by lemma."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from nounsense.reading.phrases.reader import PhraseReader, noun_lemma
from nounsense.reading.phrases.vocabulary import HEAD, NAME, PROPER
from nounsense.reading.spelling import spelling_key

_WORD = re.compile(r"[^\W_]+(?:[-&.][^\W_]+)*[+#]*")
_DOTTED = re.compile(r"(?:[A-Z]\.){2,}")
_POSSESSIVE = re.compile(r"([^\W_]+?)(['\u2019]s|(?<=s)['\u2019])(?= )")


def traits(word: str) -> int:
    return PhraseReader.load().vocabulary.words.get(noun_lemma(word), HEAD)


def capitals(typed: str, names: Container[str]) -> dict[str, str]:
    """Give the words whose capitals mean something. In a title, most don't.

    `names` are the common words that a capital outside a title makes a name: Apple.
    """
    words: list[str] = _WORD.findall(_DOTTED.sub(lambda it: it[0].replace(".", ""), typed))
    if typed.isupper():
        return {word.lower(): word for word in words if not word.isalpha()}
    is_title = not any(word.islower() for word in words[-1:])
    spelt = {}
    for word in words:
        lower = word.lower()
        proper = word not in (lower, words[-1]) and traits(lower) & PROPER  # not "Pipe Bender"
        named = proper or (lower in names and not is_title)
        if named or word[1:] != lower[1:] or len(word) == 1 or not word.isalpha():
            spelt[lower] = word
            spelt.setdefault(lower.removesuffix("s"), word.removesuffix("s"))
    for pair in pairwise(words):  # New York
        if PhraseReader.load().vocabulary.phrases.get(" ".join(pair).lower(), 0) & NAME:
            spelt |= {word.lower(): word for word in pair}
    return spelt


def possessives(typed: str) -> dict[str, str]:
    """They stay inside a modifier: "bed of a children's hospital"."""
    return {
        noun_lemma(word.lower()): (word if traits(word.lower()) & PROPER else word.lower()) + ending
        for word, ending in _POSSESSIVE.findall(typed)
    }


def spellings(typed: str, lemmas: Sequence[str]) -> dict[str, str]:
    """Give the lemmas that were typed in another spelling: tyre."""
    lower = typed.lower()
    wanted = {spelling_key(lemma): lemma for lemma in lemmas if lemma not in lower.split()}
    words = (word.removesuffix("s") for word in _WORD.findall(lower) if wanted)
    found = {wanted[key]: word for word in words if (key := spelling_key(word)) in wanted}
    return {lemma: word for lemma, word in found.items() if word != lemma}
