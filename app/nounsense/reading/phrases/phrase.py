"""A compound that has been read, with the compounds inside it."""

from collections.abc import Sequence
from typing import NamedTuple

from nounsense.reading.phrases.bracketing import Splits
from nounsense.reading.phrases.flags import find_flags, has_function_word
from nounsense.reading.phrases.vocabulary import Vocabulary
from nounsense.reading.phrases.words import Term, lemmas_of
from nounsense.reading.qualities import is_quality


class Phrase(NamedTuple):
    """`modifier` and `head` are lemmas. `parts` are those of the two that are compounds too, or a
    compound for each conjunct. It's `linked` if words after the head gave the modifier, and then
    `links` are its prepositions and the like."""

    text: str
    modifier: str
    head: str
    flags: tuple[str, ...] = ()
    parts: tuple["Phrase", ...] = ()
    linked: bool = False
    links: tuple[str, ...] = ()


def nest(
    vocabulary: Vocabulary, typed: str, terms: Sequence[Term], lemmas: Sequence[str], splits: Splits
) -> Phrase:
    """Make a phrase of each bracket."""

    def bracket(text: str, start: int, end: int) -> Phrase:
        split = splits[start, end]
        flags = find_flags(vocabulary, terms[start:end], split - start, typed)
        parts = [
            bracket(" ".join(lemmas[a:b]), a, b)
            for a, b in ((start, split), (split, end))
            if b - a > 1 and _is_compound(terms[a:b], typed)
        ]
        modifier, head = " ".join(lemmas[start:split]), " ".join(lemmas[split:end])
        return Phrase(text, modifier, head, flags, tuple(parts))

    return bracket(typed, 0, len(terms))


def _is_compound(terms: Sequence[Term], typed: str) -> bool:
    """A quality has no relation to interpret, and nor has "pass the hash"."""
    return not has_function_word(terms, typed) and not is_quality(lemmas_of(terms))
