"""Cut a typed phrase into words, dropping what isn't part of the compound."""

import re
import unicodedata
from typing import NamedTuple

from nounsense.errors import InputError
from nounsense.reading.qualities import WITHOUT
from nounsense.reading.spelling import fold, singular_acronyms

_DETERMINERS = frozenset(["a", "an", "the", "my", "your", "his", "her", "its", "our", "their"])
_UNUSABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
# A word may hold an apostrophe or "&" (o'clock, r&d), be a number (2.5, 1/2) or end as c++ does.
_WORD = re.compile(
    r"(?:[a-z]\.){2,}(?![a-z])"
    r"|[^\W_]+(?:(?:['&]|(?<=\d)[.,/:](?=\d))[^\W_]+)*(?:\+\+|(?<=\b[a-z])#|(?<=\d)%)?"
    r"|&"
)
_ABBREVIATION = re.compile(r"(?<=\w) ?\((?=[\w-]*[A-Z][\w-]*[A-Z\d])[\w-]{2,10}\)")
_PLAIN_PAIR = re.compile(r"[A-Za-z]{1,40} [A-Za-z]{1,40}")
_HYPHENS = frozenset("-\u2010")


class Word(NamedTuple):
    """A folded word. It is `tied` when a hyphen joins it to the word before."""

    text: str
    tied: bool = False
    possessive: bool = False


def without_abbreviations(text: str) -> str:
    """Drop what only repeats the words before it: "heart rate (HR) monitor"."""
    return _ABBREVIATION.sub("", text) if "(" in text else text


def check_characters(text: str, field: str) -> None:
    if not text.isprintable() and (found := _UNUSABLE.search(text)):
        raise InputError(
            f"The {field} holds U+{ord(found[0]):04X}, which is a control character or half a "
            "surrogate pair. Remove it, and check the text's encoding.",
            field=field,
        )


def plain_pair(text: str) -> list[str] | None:
    """Give the words of the usual input, which is two words of letters, at little cost."""
    words = singular_acronyms(text).lower().split(" ") if _PLAIN_PAIR.fullmatch(text) else None
    return None if not words or words[0] in _DETERMINERS else words


def split_words(text: str) -> list[Word]:
    """Give the words of a phrase, without its punctuation or a leading article.

    >>> [word.text for word in split_words("“The Chef's_knife.”")]
    ['chef', 'knife']
    """
    text = WITHOUT.sub("without", fold(singular_acronyms(without_abbreviations(text))))
    plain = text.split(" ")
    words = list(map(Word, plain)) if all(map(str.isalpha, plain)) else _scan(text)
    if len(words) > 1 and words[0].text in _DETERMINERS:
        letter = words[0].text == "a" and words[1].tied and not all(w.tied for w in words[1:])
        if not letter:  # as in "A-frame house"
            return [words[1]._replace(tied=False), *words[2:]]
    return words


def _scan(text: str) -> list[Word]:
    # Python's \w lacks the vowel signs of Indic scripts, so letters stand in for them.
    masked = text if text.isascii() else "".join(map(_letter_for_mark, text))
    words: list[Word] = []
    end = 0
    for match in _WORD.finditer(masked):
        word = text[match.start() : match.end()]
        tied = bool(words) and text[end : match.start()] in _HYPHENS
        end = match.end()
        if word.endswith("'s"):
            words.append(Word(word[:-2], tied, possessive=True))
        elif word == "s" and words and text[match.start() - 1] in "'`":
            words[-1] = words[-1]._replace(possessive=True)
        else:
            word = word.replace(".", "") if word.endswith(".") else "and" if word == "&" else word
            words.append(Word(word, tied))
    return words


def _letter_for_mark(character: str) -> str:
    is_sign = unicodedata.category(character) in ("Mn", "Mc") and "\u0590" <= character < "\u2000"
    return "x" if is_sign else character
