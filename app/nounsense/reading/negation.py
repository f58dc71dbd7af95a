"""Tell a modifier that says what its head lacks: "without laces", "no sugar", "gluten free"."""

import re

NEGATORS = frozenset(["no", "non", "not", "w/o", "without"])
WITHOUT = re.compile(r"\bw/o\b", re.IGNORECASE)
_NEGATED = re.compile(r"(?:without|not) .+|no [^ ]+|.+ free")


def is_negated(modifier: str) -> bool:
    """Take a modifier's lemmas."""
    return " " in modifier and _NEGATED.fullmatch(modifier) is not None
