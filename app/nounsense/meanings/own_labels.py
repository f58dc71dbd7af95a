"""Paraphrases for a user's own labels, from the `wording` column of their definitions."""

import re

from nounsense.errors import InputError

_HEAD, _MODIFIER = r"(?:H|\{?head\}?)", r"(?:M|\{?modifier\}?)"
_WORDING = re.compile(rf"(?:{_HEAD} )?(.+?)(?: {_MODIFIER})?")


def linking_words(wording: str, label: str) -> str:
    """Give the words that stand between the head and the modifier.

    >>> linking_words("H made of M", "material"), linking_words("made of", "material")
    ('made of', 'made of')
    """
    match = _WORDING.fullmatch(" ".join(wording.split()))
    if not match or re.search(r"\b[HM]\b|[{}]", match[1]):
        raise InputError(
            f"The wording of {label!r} is {wording!r}. Give the words that go between the head "
            "and the modifier, such as 'made of' or 'H made of M'."
        )
    return match[1]
