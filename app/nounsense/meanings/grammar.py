"""Give a noun its article, number and capitals, and make a verb agree."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final

# A noun's traits, as bits.
MASS: Final = 1  # freight
STUFF: Final = 2  # it can be a mass noun: stone
UNIQUE: Final = 4  # the sun
PLURAL: Final = 8  # goods
CAPITAL: Final = 16
UPPER: Final = 32
OTHER_ARTICLE: Final = 64  # the spelling misleads: an hour, a union
PLACE_SHIFT: Final = 7  # the bits above hold an index into PLACES, or 0 if the corpus can't say
PLACES = ("", *(f"{p} {a}" for p in ("in", "on", "at", "during") for a in ("a", "the", "bare")))

_MASS_ENDINGS = ("ing", "ness", "ism", "ology", "ics", "ium", "ide", "ware", "sis", "itis")


class Reading(StrEnum):
    """How a wording refers to the modifier."""

    ONE = "one"  # door of a car
    KIND = "kind"  # plant that makes cars
    MATERIAL = "material"  # wall made of stone
    PLACE = "place"  # boy that lives on a farm: the noun chooses its preposition


def add_s(word: str) -> str:
    """Make a regular plural or third person."""
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def third_person(verb: str) -> str:
    return {"be": "is", "have": "has"}.get(verb) or (
        verb + "es" if verb[-1] == "o" else add_s(verb)
    )


def starts_with_a_vowel(word: str, upper: bool) -> bool:
    if upper or not word[1:2].isalpha():  # spelt out: an MRI, an x-ray
        return word.startswith((*"aefhilmnorsx8", "11", "18"))
    return word[0] in "aeiou" and not word.startswith(("eu", "uni", "use", "uri", "uti"))


class Grammar:
    """`traits` and `plurals` are by lemma; `plurals` has those that `add_s` gets wrong."""

    def __init__(self, traits: Mapping[str, int], plurals: Mapping[str, str]):
        self._traits, self._plurals = traits, plurals

    def is_plural(self, noun: str) -> bool:
        return bool(self._traits.get(noun.rpartition(" ")[2], 0) & PLURAL)

    def written(self, noun: str) -> str:
        """Put back the capitals of a name or an acronym."""
        if " " in noun and noun not in self._traits:
            first, _, last = noun.rpartition(" ")
            return f"{self.written(first)} {self.written(last)}"
        traits = self._traits.get(noun, 0)
        return noun.upper() if traits & UPPER else noun.title() if traits & CAPITAL else noun

    def phrase(self, noun: str, reading: Reading) -> str:
        """Make a noun phrase of a lemma, with a preposition too if `reading` is `PLACE`."""
        last = noun.rpartition(" ")[2]
        traits = self._traits.get(noun, self._traits.get(last))
        if traits is None:
            countable = last.isascii() and last[-1].isalpha() and not last.endswith(_MASS_ENDINGS)
            traits = STUFF if countable else MASS
        if reading is Reading.PLACE:
            preposition, _, article = PLACES[traits >> PLACE_SHIFT].partition(" ")
            if article == "bare" and last != noun and not traits & (MASS | CAPITAL | PLURAL):
                article = "a"  # at school, but at a law school
            return f"{preposition or 'in'} {self._after(article or _article(traits), noun)}"
        if reading is Reading.MATERIAL and traits & STUFF:
            return self.written(noun)
        article = _article(traits)
        if article != "a" or reading is Reading.ONE:
            return self._after(article, noun)
        text = self.written(noun)
        if traits & (UPPER | CAPITAL):
            return text + "s" if traits & UPPER else add_s(text)
        return text.removesuffix(last) + (self._plurals.get(last) or add_s(last))

    def _after(self, article: str, noun: str) -> str:
        if article == "a":
            first = noun.partition(" ")[0]
            traits = self._traits.get(first, 0)
            if starts_with_a_vowel(first, bool(traits & UPPER)) != bool(traits & OTHER_ARTICLE):
                article = "an"
        return self.written(noun) if article == "bare" else f"{article} {self.written(noun)}"


def _article(traits: int) -> str:
    return "the" if traits & UNIQUE else "bare" if traits & (MASS | PLURAL) else "a"
