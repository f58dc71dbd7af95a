"""Cut a product's title down to the compound that names the product."""

import re

from nounsense.reading.phrases.reader import MAX_CHARACTERS, MAX_WORDS

_BREAK = re.compile(
    r"[,;:|()\[\]\u2013\u2014]|\s[-/+]\s|\s(?:for|with|of|in|by|from|w/)\s", re.IGNORECASE
)
_UNITS = re.compile(
    r"x|mm|cm|m|ft|f(?:oo|ee)t|inch(?:es)?|ml|l|lit(?:re|er)s?|oz|fl|qt|g|kg|lbs?|w|v|[gt]b"
    r"|packs?|pcs?|pieces?|count|ct",
    re.IGNORECASE,
)
_TRIMMINGS = re.compile(r"[\d,|(]| - ")


def looks_like_title(text: str) -> bool:
    return bool(_TRIMMINGS.search(text))


def compound_in(title: str) -> str:
    """The title's first phrase of several words, without its sizes and model numbers.

    >>> compound_in("Set of 6 Wine Glasses 12 oz (Clear)")
    'Wine Glasses'
    """
    phrases = [_words(phrase) for phrase in _BREAK.split(title[: MAX_CHARACTERS * 5])]
    chosen = next((words for words in phrases if len(words) > 1), max(phrases, key=len))
    return " ".join(chosen[-MAX_WORDS:]) or title


def _words(phrase: str) -> list[str]:
    words: list[str] = []
    measuring = False
    for word in phrase.split():
        if any(map(str.isdigit, word)):
            measuring = True
        elif word.lower() in ("&", "and"):
            # In "salt and pepper grinder" the head is beside the last conjunct.
            words.clear()
        elif not (measuring and _UNITS.fullmatch(word.rstrip("."))):
            measuring = False
            if any(map(str.isalpha, word)):
                words.append(word)
    return words
