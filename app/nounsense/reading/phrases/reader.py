"""Read a compound as it was typed: its lemmas, its bracketing and its flags."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nounsense.artifacts.folder import Folder, builtin
from nounsense.errors import InputError
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.bracketing import Bracketer, Splits
from nounsense.reading.phrases.flags import find_flags
from nounsense.reading.phrases.typed import check_characters, split_words
from nounsense.reading.phrases.words import Term, Terms

MAX_CHARACTERS = 200
MAX_WORDS = 6


class Phrase(NamedTuple):
    """`modifier` and `head` are lemmas. `parts` are those of the two that are compounds too."""

    text: str
    modifier: str
    head: str
    flags: tuple[str, ...] = ()
    parts: tuple["Phrase", ...] = ()


class PhraseReader:
    """Gives every way of typing a compound the same lemmas.

    >>> PhraseReader.load().read("The Olive-Oil Bottles.")[1:3]
    ('olive oil', 'bottle')
    """

    def __init__(self, vocabulary: v.Vocabulary, bracketer: Bracketer):
        self.vocabulary = vocabulary
        self._bracketer = bracketer
        self._terms = Terms(vocabulary)

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "PhraseReader":
        folder = Folder.open(path or builtin("phrases"), "phrases")
        vocabulary = v.Vocabulary.from_arrays(folder.arrays(*v.ARRAYS))
        return PhraseReader(vocabulary, Bracketer(vocabulary, folder))

    def read(
        self, compound: str | None = None, modifier: str | None = None, head: str | None = None
    ) -> Phrase:
        """Read `compound`, or else `modifier` and `head`, which fix the top split."""
        if compound is not None and modifier is None and head is None:
            text, terms, split = compound, self._read_whole(compound), None
        elif compound is None and modifier is not None and head is not None:
            _check_length(len(modifier) + len(head), _longer(modifier, head))
            first = self._read_side(modifier, "modifier")
            text, terms, split = (
                f"{modifier} {head}",
                first + self._read_side(head, "head"),
                len(first),
            )
            _check_words(len(terms), _longer(modifier, head))
        else:
            raise _wrong_fields(compound, modifier, head)
        splits = {(0, 2): 1} if len(terms) == 2 else self._bracketer.bracket(terms, split)
        return self._phrase(text, terms, self._terms.shown(terms), splits, (0, len(terms)), text)

    def lemmas(self, modifier: str, head: str) -> tuple[str, str]:
        """Lemmatise a training row as `read` would, with no limits."""
        first = self._read_side(modifier, "modifier")
        lemmas = self._terms.shown(first + self._read_side(head, "head"))
        return " ".join(lemmas[: len(first)]), " ".join(lemmas[len(first) :])

    def lemmatise(self, text: str) -> str:
        """Give the lemmas that `read` would, for a phrase of any number of words."""
        terms = self._read_side(text, "compound", fewest=2)
        if len(terms) == 1:  # a closed word stays closed, since its split may be a guess
            return "".join(self._terms.shown(self._terms.split(terms[0]) or terms))
        return " ".join(self._terms.shown(terms))

    def _read_whole(self, compound: str) -> list[Term]:
        _check_length(len(compound), "compound")
        terms = self._read_side(compound, "compound", fewest=2)
        _check_words(len(terms), "compound")
        if len(terms) > 1:
            return terms
        if pieces := self._terms.split(terms[0]):
            return pieces
        raise InputError(
            f"{terms[0].written!r} is one word, and doesn't split into two nouns that make up its "
            "meaning as 'teapot' does. Give two to six nouns, or give `modifier` and `head`.",
            kind="not-a-compound",
            field="compound",
        )

    def _read_side(self, text: str, field: str, fewest: int = 1) -> list[Term]:
        check_characters(text, field)
        words = split_words(text)
        if not words:
            example = "'steel knife'" if field == "compound" else "a noun"
            raise InputError(
                f"The {field} has no words in it. Give one such as {example}.", field=field
            )
        return self._terms.of(words, fewest)

    def _phrase(
        self,
        text: str,
        terms: Sequence[Term],
        lemmas: Sequence[str],
        splits: Splits,
        span: tuple[int, int],
        typed: str,
    ) -> Phrase:
        (start, end), split = span, splits[span]
        flags = find_flags(self.vocabulary, terms[start:end], split - start, typed)
        parts = [
            self._phrase(" ".join(lemmas[a:b]), terms, lemmas, splits, (a, b), typed)
            for a, b in ((start, split), (split, end))
            if b - a > 1
        ]
        modifier, head = " ".join(lemmas[start:split]), " ".join(lemmas[split:end])
        return Phrase(text, modifier, head, flags, tuple(parts))


def _wrong_fields(compound: str | None, modifier: str | None, head: str | None) -> InputError:
    message = "Give either `compound`, or both `modifier` and `head`."
    if compound is not None:
        return InputError(message, field="compound")
    missing = "head" if modifier is not None else "modifier" if head is not None else "compound"
    return InputError(f"`{missing}` is missing. {message}", kind="missing-field", field=missing)


def _longer(modifier: str, head: str) -> str:
    return "head" if len(head) > len(modifier) else "modifier"


def _check_length(length: int, field: str) -> None:
    if length > MAX_CHARACTERS:
        raise InputError(
            f"The compound has {length:,} characters, and the limit is {MAX_CHARACTERS}. "
            "For running text, use extract.",
            kind="limit-exceeded",
            field=field,
        )


def _check_words(count: int, field: str) -> None:
    if count > MAX_WORDS:
        raise InputError(
            f"The compound has {count} words, and the limit is {MAX_WORDS}. "
            "Shorten it, or use extract to find the compounds in it.",
            kind="limit-exceeded",
            field=field,
        )
