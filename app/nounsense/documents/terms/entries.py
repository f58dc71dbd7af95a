"""Write up a ranked phrase: its name, its variants and its sentences."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from nounsense.documents.terms.ranking import rank
from nounsense.documents.terms.table import TermTable, Uses
from nounsense.reading.spelling import spelling_key

_CAPITAL_DISCOUNT = 0.5  # headings and the starts of sentences add capitals


class Entry(NamedTuple):
    """A term that has yet to be interpreted, with `contexts`."""

    term: str
    score: float
    occurrences: int
    documents: int
    variants: list[str]
    example: str
    contexts: tuple[str, ...]


def entries(table: TermTable) -> Iterator[Entry]:
    """Yield the terms of a whole collection's table, the best first."""
    table.merge_abbreviations()
    for score, uses in rank(table):
        term, *variants = _forms(table, uses)
        yield Entry(
            term, score, uses.count, uses.document_count, variants, uses.example, uses.contexts
        )


def _forms(table: TermTable, uses: Uses) -> list[str]:
    """List the spellings that differ in more than capitals, the term's name first."""
    if len(forms := list(uses.forms)) > 1:
        counts, spellings = Counter[str](), dict[str, str]()
        for form in sorted(forms, key=lambda form: -_weight(form, uses.forms)):
            counts[spellings.setdefault(form.lower(), form)] += uses.forms[form]
        forms = [form for form, _ in counts.most_common()]
        name = max(forms, key=lambda form: _fitness(form, uses))
        forms.insert(0, forms.pop(forms.index(name)))
    first, _, rest = forms[0].partition(" ")
    if _has_capital(first) and rest[:1].islower() and not uses.named:
        alone = known.forms if (known := table.uses.get(uses.words[0])) else {}
        if _weight(first.lower(), alone) >= _weight(first, alone) > 0:
            forms[0] = f"{first.lower()} {rest}"
    return forms


def _weight(form: str, counts: dict[str, int]) -> float:
    return counts.get(form, 0) * _CAPITAL_DISCOUNT ** sum(map(_has_capital, form.split()))


def _has_capital(word: str) -> bool:
    return word[0].isupper() and word[1:].islower()


def _fitness(form: str, uses: Uses) -> tuple[bool, bool]:
    """A term's name is spelt out, and in the singular."""
    last = spelling_key(form.replace("-", " ").split()[-1])
    return form.count(" ") + 1 >= len(uses.words), uses.words[-1].endswith(last)
