"""Tell the modifiers of several words that give a quality, and so are no compounds themselves.

Their last word alone would mislead: "without gluten", "sugar free", "gold plated", "per session".
"""

import re

NEGATORS = frozenset(["no", "non", "not", "w/o", "without"])
WITHOUT = re.compile(r"\bw/o\b", re.IGNORECASE)
_NEGATED = r"(?:without|not) .+|no [^ ]+|.+ free"
_PREPOSITIONS = "above|after|before|behind|below|in|off|on|over|per|under"
# These take the noun before them, and seldom stand alone before a head.
_COMPLETED = (
    "aware|based|bound|coated|dependent|driven|fed|flavored|friendly|grown|induced|lined|made|"
    "mounted|operated|oriented|owned|plated|powered|related|resistant|scented|shaped|sized|"
    "specific|themed"
)
_IS_NEGATED = re.compile(_NEGATED)
_IS_QUALITY = re.compile(
    rf"{_NEGATED}|(?:{_PREPOSITIONS}) (?:the )?[^ ]+|.+ (?:{_COMPLETED}|(?:year|month) old)"
)


def is_negated(modifier: str) -> bool:
    """Take a modifier's lemmas."""
    return _IS_NEGATED.fullmatch(modifier) is not None


def is_quality(modifier: str) -> bool:
    """Take a modifier's lemmas.

    >>> [is_quality(it) for it in ("plant based", "2 year old", "olive oil", "free trade")]
    [True, True, False, False]
    """
    return " " in modifier and _IS_QUALITY.fullmatch(modifier) is not None
