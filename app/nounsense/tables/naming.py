"""Name the added columns so that none takes the place of one of the user's."""

from collections.abc import Iterable, Sequence
from itertools import count

from nounsense.tables.table import column_key

PREFIX = "nounsense_"


def added_names(theirs: Iterable[str], ours: Iterable[str]) -> list[str]:
    """Our names, with a prefix on those that the user has taken.

    >>> added_names(["Head", "error", "nounsense_error"], ["head", "relation", "error"])
    ['nounsense_head', 'relation', 'nounsense_error_2']
    """
    taken = set(map(column_key, theirs))
    return [_unused(PREFIX + name, taken) if name in taken else name for name in ours]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Names that can be a JSON object's keys.

    >>> distinct_names(["note", "", "note"])
    ['note', 'column_2', 'note_2']
    """
    taken, seen, distinct = set(names), set(), []
    for position, name in enumerate(names, 1):
        if name in seen or not name:
            name = _unused(name or f"column_{position}", taken)
            taken.add(name)
        seen.add(name)
        distinct.append(name)
    return distinct


def _unused(name: str, taken: set[str]) -> str:
    numbered = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)
