"""Cut a sentence's noun groups into the runs of words that terms are taken from."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from nounsense.documents.terms.words import is_listed, is_vague, word_key
from nounsense.reading.groups import GroupWord
from nounsense.reading.spelling import fold

NOUN, ADJECTIVE, VAGUE, NAME = "n", "a", "v", "N"
_KINDS: Final = {"noun": NOUN, "adjective": ADJECTIVE, "name": NAME}
_WORD = re.compile(r"(?=\S*[a-z]|\D$)[^\W_][\w&'./+#\u2010-]{0,40}")
_LATIN_ENDS = "situ|vitro|vivo|silico|utero|parte|novo|facto"
# The tagger can take these for nouns: "the parties hereto", "in situ".
_NEVER = re.compile(f"(?:t?here|where)(?:after|by|from|in|of|on|to|under|with)|{_LATIN_ENDS}")
_LATIN = re.compile(rf"\b(?:in|ex|de) (?:{_LATIN_ENDS}) $", re.IGNORECASE)
_LONGEST_LATIN = 11
_POSSESSIVES = ("'s ", "\u2019s ", "' ", "\u2019 ")
# After a name in the possessive, these make a term and not a possession.
_EPONYMS = frozenset(["disease", "syndrome", "law", "theorem", "test", "coefficient", "lymphoma"])


class Word(NamedTuple):
    start: int
    end: int
    form: str
    key: str
    kind: str


def runs(text: str, groups: Sequence[Sequence[GroupWord]]) -> Iterator[list[Word]]:
    """A conjunction, a bracket or a number ends a run. "Crohn's disease" is one."""
    before: list[Word] = []
    for group in groups:
        for is_run, words in groupby((_word(text, it) for it in group), lambda it: bool(it.kind)):
            if is_run and (run := _with_vague(list(words))):
                if len(before) == 1 and _is_eponym(text, before[0], run[0]):
                    name, end = before.pop(), run[0].start - 1
                    run.insert(0, name._replace(end=end, form=text[name.start : end], kind=NOUN))
                yield from [before] * bool(before)
                before = _latin_before(text, run[0].start) + run
    yield from [before] * bool(before)


def _word(text: str, word: GroupWord) -> Word:
    form = text[word.start : word.end]
    key = _key(form)
    return Word(word.start, word.end, form, key, _KINDS.get(word.kind, "") if key else "")


@lru_cache(1 << 16)
def _key(form: str) -> str:
    folded = fold(form)
    return word_key(form) if _WORD.fullmatch(folded) and not _NEVER.fullmatch(folded) else ""


def _latin_before(text: str, start: int) -> list[Word]:
    """Give the "in vitro" of "in vitro fertilisation", which is in no noun group."""
    found = _LATIN.search(text, max(start - _LONGEST_LATIN, 0), start)
    if not found:
        return []
    return [Word(found.start(), start - 1, found[0][:-1], word_key(found[0]), ADJECTIVE)]


def _with_vague(run: list[Word]) -> list[Word]:
    """Mark the vague adjectives, but not that of "multiple sclerosis"."""
    for at, word in enumerate(run[:-1]):
        if word.kind == ADJECTIVE and is_vague(word.form):
            run[at] = word if is_listed(word.form, run[at + 1].form) else word._replace(kind=VAGUE)
    return run


def _is_eponym(text: str, name: Word, noun: Word) -> bool:
    return (
        text[name.end : noun.start] in _POSSESSIVES
        and name.form.istitle()
        and (noun.key in _EPONYMS or is_listed(name.form, noun.form))
    )
