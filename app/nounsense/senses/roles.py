"""The four dependencies, and the eight roles that a word can play in them.

The head of dependency `d` has role `2 * d`, and its dependent `2 * d + 1`.
"""

DEPENDENCIES = ("verb-object", "verb-subject", "adjective-noun", "noun-noun")
SUFFIXES = ("VO", "OV", "VS", "SV", "NA", "AN", "HM", "MH")
POS = "vnvnnann"
VERB_WITH_OBJECT, HEAD_NOUN, MODIFIER_NOUN = 0, 6, 7


def code(number: int, role: int) -> str:
    """Name one side of a restriction.

    >>> code(102, VERB_WITH_OBJECT)
    '102_VO'
    """
    return f"{number}_{SUFFIXES[role]}"
