"""Read a compound as it was typed: its lemmas, its bracketing and its flags."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nounsense.artifacts.folder import Folder, builtin
from nounsense.errors import InputError
from nounsense.reading.phrases import limits
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.bracketing import Bracketer
from nounsense.reading.phrases.closed import Splitter
from nounsense.reading.phrases.flags import find_flags
from nounsense.reading.phrases.phrase import Phrase, nest
from nounsense.reading.phrases.typed import check_characters, plain_pair, split_words
from nounsense.reading.phrases.words import Term, Terms, lemmas_of
from nounsense.reading.spelling import fold
from nounsense.reading.tokens import CONJUNCTIONS

_COORDINATION = re.compile(r"(.*\w.*?),? (?:and|or|&|and/or) (.+)", re.IGNORECASE | re.DOTALL)
_FIRST_CONJUNCT = re.compile(r"[,&]|\b(?:and|or)\b", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"(?<!\bw)(?<=[a-z])/[a-z]", re.IGNORECASE)  # beef/vegetable stock
_NO_PHRASE = ("not_nouns", "not_a_phrase")
# The last word stays the head unless its chance is under this. Plain nouns need less.
_DOUBTFUL_HEAD, _DOUBTFUL_NOUN = 0.4, 0.05


class PhraseReader:
    """Gives every way of typing a compound the same lemmas.

    >>> PhraseReader.load().read("The Olive-Oil Bottles.")[1:3]
    ('olive oil', 'bottle')
    """

    def __init__(self, splitter: Splitter, bracketer: Bracketer):
        self.vocabulary = splitter.vocabulary
        self._bracketer = bracketer
        self._terms = Terms(splitter)

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "PhraseReader":
        folder = Folder.open(path or builtin("phrases"), "phrases")
        vocabulary = v.Vocabulary.from_arrays(folder.arrays(*v.ARRAYS))
        splitter = Splitter.from_folder(Folder.open(builtin("words"), "words"), vocabulary)
        return PhraseReader(splitter, Bracketer(splitter.vocabulary, folder))

    def read(
        self, compound: str | None = None, modifier: str | None = None, head: str | None = None
    ) -> Phrase:
        """Read `compound`, or else `modifier` and `head`, which fix the top split."""
        if compound is not None and modifier is None and head is None:
            terms = self._read_whole(compound)
            if len(terms) == 2 and terms[1].traits & v.HEAD and not terms[1].written[0].isdigit():
                modifier, head = self._terms.shown(terms)
                flags = find_flags(self.vocabulary, terms, 1, compound)
                return Phrase(compound, modifier, head, flags)
            return self._around_head(compound, terms)
        if compound is not None or modifier is None or head is None:
            raise limits.wrong_fields(compound, modifier, head)
        limits.check_length(len(modifier) + len(head), limits.longer(modifier, head))
        first = self._read_side(modifier, "modifier")
        terms = first + self._read_side(head, "head")
        limits.check_words(terms, limits.longer(modifier, head))
        return self._compound(f"{modifier} {head}", terms, len(first))

    def read_compound(self, compound: str) -> Phrase:
        """Read words of which the last is known to be the head."""
        return self._compound(compound, self._read_whole(compound))

    def lemma(self, text: str) -> str:
        """Lemmatise a noun of one word or several. What has no words is only folded."""
        return " ".join(self._terms.shown(self._terms.of(split_words(text), 1))) or fold(text)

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

    def _around_head(self, text: str, terms: list[Term]) -> Phrase:
        """Let the tagger find the head, which words may follow: "rug for teen room"."""
        from nounsense.reading.parsing import parse_phrases
        from nounsense.reading.phrases.heads import core_of
        from nounsense.reading.tagger import Tagger

        (parse,) = parse_phrases(Tagger.load(), [text])
        nouns = all(term.traits & v.HEAD and term.written.isalpha() for term in terms)
        if "not_a_phrase" in parse.flags and not (nouns and text.replace(" ", "").isalpha()):
            return self._bracketed(text, terms)._replace(flags=_NO_PHRASE)
        if len(terms) > 2 and terms[-2].lemma in CONJUNCTIONS:
            return self._first_conjunct(text, terms)
        phrase = self._compound(text, terms)
        doubtful = parse.last_is_head < (_DOUBTFUL_NOUN if nouns else _DOUBTFUL_HEAD)
        fixed = "name" in phrase.flags or (nouns and self._is_listed(terms))
        if doubtful and parse.sureness > 0.5 and not fixed:
            core = core_of(parse, limits.MAX_WORDS)
            if core and split_words(core.modifier) and split_words(core.head):
                nouns_read = self.read(modifier=core.modifier, head=core.head)
                phrase = nouns_read if core.linked else self.read_compound(nouns_read.text)
                links = tuple(it.written for it in terms if core.linked and it.traits & v.FUNCTION)
                return phrase._replace(text=text, linked=core.linked, links=links)
        return phrase

    def _first_conjunct(self, text: str, terms: list[Term]) -> Phrase:
        """Read coordinated heads by the first: "kitchen knives and forks". Bare ones are a list."""
        first = _FIRST_CONJUNCT.split(text)[0].strip()
        if first != text.strip() and len(split_words(first)) > 1:
            return self.read(first)._replace(text=text)
        return self._bracketed(text, [terms[0], terms[-1]])._replace(flags=_NO_PHRASE)

    def _compound(self, text: str, terms: list[Term], split: int | None = None) -> Phrase:
        phrase = self._coordination(text, terms, split) or self._bracketed(text, terms, split)
        if len(terms) > 2 and _ALTERNATIVES.search(text):
            return phrase._replace(flags=(*phrase.flags, "unclear"), parts=())
        return phrase

    def _bracketed(self, text: str, terms: list[Term], split: int | None = None) -> Phrase:
        splits = {(0, 2): 1} if len(terms) == 2 else self._bracketer.bracket(terms, split)
        return nest(self.vocabulary, text, terms, self._terms.shown(terms), splits)

    def _coordination(self, text: str, terms: list[Term], split: int | None) -> Phrase | None:
        """Read "liver and kidney function" as one modifier, with a part for each conjunct."""
        found = len(terms) > 3 and _COORDINATION.fullmatch(" ".join(text.split()))
        if not found:
            return None
        *conjuncts, rest = (
            self._terms.of(split_words(it), 1) for it in (*found[1].split(","), found[2])
        )
        if len(rest) < 2 or not all(conjuncts):
            return None
        if split is not None:
            size = split - (len(terms) - len(rest))
        elif len(rest) > 2 and (len(conjuncts[-1]) > 1 or self._is_listed(rest[:2])):
            size = self._bracketer.bracket(rest)[0, len(rest)]
        else:
            size = 1
        if not 0 < size < len(rest):
            return None
        head = rest[size:]
        parts = [
            self._bracketed(" ".join(self._terms.shown(it + head)), it + head, len(it))
            for it in (*conjuncts, rest[:size])
        ]
        word = "or" if any(term.written == "or" for term in terms) else "and"
        modifier = f"{', '.join(part.modifier for part in parts[:-1])} {word} {parts[-1].modifier}"
        flags = tuple(flag for flag in parts[0].flags if all(flag in it.flags for it in parts))
        if _is_plural(conjuncts[-1][-1]) and not _is_plural(rest[size - 1]):
            flags += ("unclear",)  # it may well be a head: "Beds & Bed Frames"
        return Phrase(text, modifier, parts[-1].head, flags, tuple(parts))

    def _is_listed(self, terms: Sequence[Term]) -> bool:
        return bool(self.vocabulary.phrases.get(lemmas_of(terms), 0) & v.LISTED)

    def _read_whole(self, compound: str) -> list[Term]:
        if plain := plain_pair(compound):
            return self._terms.of_plain(*plain)
        limits.check_length(len(compound), "compound")
        terms = self._read_side(compound, "compound", fewest=2)
        limits.check_words(terms, "compound")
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


def _is_plural(term: Term) -> bool:
    return term.written != term.lemma and term.written.endswith("s") and not term.possessive


def noun_lemma(word: str) -> str:
    """Lemmatise one folded word with the built-in lemmatiser."""
    return PhraseReader.load().vocabulary.lemmatiser.lemma(word)
