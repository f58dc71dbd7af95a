"""Give compounds' senses by lookup alone, with one query for any number of them."""

from collections.abc import Sequence
from typing import Any

from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.likely import Likely, LikelySenses
from nounsense.senses.roles import HEAD_NOUN, MODIFIER_NOUN, code
from nounsense.senses.shipped import GENERAL
from nounsense.store.contents import Sublanguage
from nounsense.store.lookups import Lookups

Senses = tuple[int | None, int | None]


def compound_senses(
    lookups: Lookups, pairs: Sequence[tuple[str, str]], sublanguage: Sublanguage | None
) -> list[dict[str, Any] | None]:
    """Describe each (modifier, head), or give None if neither noun has a likely sense."""
    lexicon, likely = Lexicon.load(), LikelySenses.load()
    numbers = lexicon.index("n")
    nouns = [(numbers.get(modifier), numbers.get(head)) for modifier, head in pairs]
    found = [likely.general(*pair) for pair in nouns]
    # General English only adds the codes, which need both senses.
    asked = [at for at, it in enumerate(nouns if sublanguage else found) if None not in it]
    allowed: list[dict[Senses, int]] = [{} for _ in pairs]
    if asked:
        name, start = sublanguage.name if sublanguage else GENERAL, lexicon.sense_start.item
        rows = lookups.allowed(name, HEAD_NOUN, [pairs[at][::-1] for at in asked])
        for place, _, number, head_sense, modifier_sense in sorted(rows, reverse=True):
            modifier, head = (start(numbers[noun]) for noun in pairs[asked[place]])
            senses = modifier + modifier_sense - 1, head + head_sense - 1
            allowed[asked[place]].setdefault(senses, number)
    if sublanguage:
        builtin = sublanguage.name if sublanguage.builtin else None
        for sides, pair, restrictions in zip(found, nouns, allowed, strict=True):
            commonest = next(iter(restrictions), (None, None))
            sides[:] = [
                None if noun is None else likely.special(general, noun, tabled, builtin)
                for general, noun, tabled in zip(sides, pair, commonest, strict=True)
            ]
    return [_describe(lexicon, it, codes) for it, codes in zip(found, allowed, strict=True)]


def _describe(
    lexicon: Lexicon, sides: Sequence[Likely | None], allowed: dict[Senses, int]
) -> dict[str, Any] | None:
    modifier, head = sides
    if not (modifier or head):
        return None
    number = allowed.get((modifier[0], head[0])) if modifier and head else None
    return {
        "modifier": modifier and lexicon.key(modifier[0]),
        "head": head and lexicon.key(head[0]),
        "modifier_confidence": modifier and modifier[1],
        "head_confidence": head and head[1],
        "codes": [] if number is None else [code(number, MODIFIER_NOUN), code(number, HEAD_NOUN)],
    }
