"""Find abbreviations where a text defines them, much as Schwartz and Hearst (2003) do."""

import re
from collections.abc import Sequence
from functools import lru_cache

_SHORT = r"(?=[\w&/-]*[A-Z][\w&/-]*[A-Z\d])([A-Za-z][\w&/-]{1,9}?)s?"
_ALONE = re.compile(_SHORT)
_AFTER = re.compile(rf"""["\u201d]? ?\((?:or |the )?["\u201c]?{_SHORT}["\u201d]?[),;]""")
_BEFORE = re.compile(rf"\b{_SHORT} \($")
_REACH = 14
_LETTER = re.compile(r"[^\W_]")


@lru_cache(1 << 16)
def abbreviation(word: str) -> str | None:
    """Give the singular of a word that looks like an abbreviation.

    >>> [abbreviation(word) for word in ("AMIs", "mRNA", "Cats")]
    ['AMI', 'mRNA', None]
    """
    match = _ALONE.fullmatch(word)
    return match[1] if match else None


def beside(text: str, start: int, end: int) -> str | None:
    """Give the abbreviation of "a phrase (AP)" or "AP (a phrase)", given the phrase's span."""
    match = _AFTER.match(text, end)
    if not match and text.startswith(")", end):
        match = _BEFORE.search(text, max(start - _REACH, 0), start)
    return match[1] if match else None


def are_initials(short: str, words: Sequence[str]) -> bool:
    return short.lower() == "".join(word[0] for word in words).lower()


def stands_for(short: str, phrase: str) -> bool:
    """Its letters must come in order in the phrase, and start it.

    >>> stands_for("HMM", "hidden Markov model"), stands_for("HMM", "Markov model")
    (True, False)
    """
    first, *others = _LETTER.findall(short.lower())
    rest = iter(phrase.lower())
    return next(rest) == first and all(letter in rest for letter in others)
