"""Say when a phrase is a name, or isn't made of nouns."""

from collections.abc import Sequence

from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.words import Term, lemmas_of
from nounsense.reading.qualities import NEGATORS, is_negated


def find_flags(
    vocabulary: v.Vocabulary, terms: Sequence[Term], split: int, typed: str
) -> tuple[str, ...]:
    """Flag the compound whose modifier is `terms[:split]`. `typed` is the text that holds it."""
    if len(terms) == 2 and _plainly_nouns(vocabulary, *terms):
        return ()
    listed = vocabulary.phrases.get(lemmas_of(terms), 0)
    if not listed & v.LISTED and _is_name(vocabulary, terms, _has_capitals(typed)):
        return ("name",)
    if not listed & v.ATTESTED and not (
        _is_noun(vocabulary, terms[:split], v.MODIFIER, typed)
        and _is_noun(vocabulary, terms[split:], v.HEAD, typed)
    ):
        garbled = not listed and _is_garbled(vocabulary, terms[:split], terms[split:], typed)
        return ("not_nouns", "unclear") if garbled else ("not_nouns",)
    return ()


def _is_garbled(
    vocabulary: v.Vocabulary, modifier: Sequence[Term], head: Sequence[Term], typed: str
) -> bool:
    """Say whether the split has cut through a phrase: [prenatal] [without iron]."""
    first, second = lemmas_of(modifier), lemmas_of(head)
    if len(head) > 1 and has_function_word(head, typed):
        return not vocabulary.phrases.get(second, 0) & v.LISTED
    return not is_negated(first) and not NEGATORS.isdisjoint(first.split())


def _plainly_nouns(vocabulary: v.Vocabulary, modifier: Term, head: Term) -> bool:
    """Most pairs show no sign of being anything else, and need no closer look."""
    return (
        modifier.traits & (v.MODIFIER | v.PROPER | v.FIRST_NAME) == v.MODIFIER
        and head.traits & (v.HEAD | v.PROPER) == v.HEAD
        and f"{modifier.written} {head.written}" not in vocabulary.phrases
    )


def _has_capitals(typed: str) -> bool:
    return not typed.islower() and not typed.split()[-1].islower()


def _is_name(vocabulary: v.Vocabulary, terms: Sequence[Term], capitals: bool) -> bool:
    """Capitals count only beside other evidence, since titles and headings have them too."""
    written = vocabulary.phrases.get(" ".join([term.written for term in terms]), 0)
    if written & v.NAME or (capitals and written & v.NAME_WITH_CAPITALS):
        return True
    *others, last = terms
    if last.traits & v.PROPER:  # Mary Johnson, Lake Erie
        opens = v.PROPER | v.STARTS_NAME | v.FIRST_NAME
        return all(term.traits & opens or (capitals and not term.known) for term in others)
    if others[-1].possessive:
        return False
    if not capitals:
        return bool(
            others[0].traits & v.FIRST_NAME and last.traits & v.ENDS_NAME and len(terms) == 2
        )
    named = all(term.traits & (v.PROPER | v.FIRST_NAME) for term in others) or (
        len(others) > 1 and _is_name(vocabulary, others, capitals)
    )
    # Oxford Street, but not Oxford Shirt.
    return named and bool(last.traits & v.ENDS_NAME or (not last.known and last.lemma.isalpha()))


def _is_noun(vocabulary: v.Vocabulary, side: Sequence[Term], needed: int, typed: str) -> bool:
    """A side is judged by its last word, or as a whole if the lexicon lists it."""
    if len(side) > 1:
        if vocabulary.phrases.get(lemmas_of(side), 0) & v.LISTED:
            return True
        if has_function_word(side, typed):
            return False
    if side[-1].traits & needed or (len(side) > 1 and side[-1].is_label):
        return True
    return _is_acronym(side[-1], typed)


def has_function_word(terms: Sequence[Term], typed: str) -> bool:
    return any(term.traits & v.FUNCTION and not _is_acronym(term, typed) for term in terms)


def _is_acronym(term: Term, typed: str) -> bool:
    acronym = term.written.upper()  # IT department
    return acronym.isalpha() and not typed.isupper() and acronym in typed.split()
