"""Write a paraphrase: the modifier's article, number and capitals, and a verb that agrees."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Final, NamedTuple, Self

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.meanings import as_typed
from nounsense.reading.phrases.vocabulary import HEAD

FORMS = ("", "a", "the", "s")
BARE_FORM, INDEFINITE, DEFINITE, PLURAL = FORMS
COPULA: Final = "that be"
# These order or point, and read badly after "that is". So do participles: "app that is existing".
_ONLY_BEFORE_A_NOUN = frozenset(
    "first second third fourth fifth last next former latter later earlier previous prior "  # noqa: SIM905
    "other same main sole only own said above upper lower inner outer resultant".split()
)
_KEPT_PLURAL = re.compile(r"[^siua]s$")  # a plural with a sense of its own: glasses case
_COUNTED = re.compile(r"(?:[\d.,/]+|one|two|three|four|five|six|seven|eight|nine|ten) ")
_JOINER = re.compile("(, | and | or )")
_SAYABLE = re.compile(r"(?:[^AEIOU][AEIOUY]|[AEIO][^AEIOU]|[BCFGP][LR]|S[CKLMNPT])..")  # NASA
_VOWEL_SOUND = re.compile(r"(?!eu|uni(?![mn])|u[bkrst][aeiou]|on[ec]e?\b)[aeiou]|hour|hon[eo]|heir")


class Wording(NamedTuple):
    """The words between the head and the modifier, and the modifier's form, from `FORMS`."""

    words: str
    form: str


def repeats(head: str, verb: str) -> bool:
    """Say whether a verb would only repeat the head: "cooker that cooks rice"."""
    return head.rpartition(" ")[2].startswith(verb.split()[1][:4])


def add_s(word: str) -> str:
    """Make a regular plural or third person."""
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


@lru_cache(1024)
def _agreeing(words: str, plural: bool) -> str:
    if not words.startswith("that "):
        return words
    _, verb, *rest = words.split()
    if verb == "be":
        verb = "are" if plural else "is"
    elif not plural:
        verb = "has" if verb == "have" else verb + "es" if verb[-1] == "o" else add_s(verb)
    return " ".join(["that", verb, *rest])


def _indefinite_article(phrase: str) -> str:
    first = re.split(r"[ ,'\u2019-]", phrase)[0]
    if not first.isalpha() or len(first) == 1 or (first.isupper() and not _SAYABLE.match(first)):
        vowel = first.lower().startswith((*"aefhilmnorsx8", "11", "18"))  # spelt out: an MRI
    else:
        vowel = bool(_VOWEL_SOUND.match(first.lower()))
    return "an" if vowel else "a"


@dataclass(frozen=True)
class Grammar:
    """Each table's keys are lemmas.

    `plurals` has those that `add_s` gets wrong: a mass noun's is itself, and a noun that is a
    plural already has "". `adjectives` gives the noun that a relational adjective stands for, and
    "" for any other. `capitals` has the words that are always written so, and `names` those that
    are sometimes names (Apple).
    """

    plurals: Mapping[str, str]
    adjectives: Mapping[str, str]
    capitals: Mapping[str, str]
    names: Mapping[str, str]

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tables = (unpack_strings(arrays[field.name]) for field in fields(cls))
        return cls(*(dict(line.split("\t") for line in table) for table in tables))

    def write(self, modifier: str, head: str, wording: Wording, typed: str) -> str | None:
        """Join two lemmas, whose capitals and spelling follow the text `typed`.

        An adjective that stands for no noun fits only after "that is", and else gives None. So does
        a counted modifier, whose number may have lost its unit or sign: "$20 gift".
        """
        words, form = wording
        pieces = _JOINER.split(modifier)
        if _COUNTED.match(modifier):
            return None
        plural_head = self.plurals.get(head.rpartition(" ")[2]) == ""
        if words == COPULA and modifier.rpartition(" ")[2] in self.adjectives:
            form = BARE_FORM
        elif form == INDEFINITE and (plural_head if words == COPULA else len(pieces) > 1):
            form = PLURAL  # one "a" may not suit every conjunct
        names = self.names if form in (BARE_FORM, DEFINITE) else ()
        spelt = {} if typed.islower() else as_typed.capitals(typed, names)
        if not {modifier, head}.issubset(typed.split()):
            spelt = as_typed.spellings(typed, f"{modifier} {head}".replace(",", "").split()) | spelt
        for at in range(0, len(pieces), 2):  # each conjunct: "food for cats and dogs"
            before, space, last = pieces[at].rpartition(" ")
            if not (noun := self._stands_for(last, bool(before), words)):
                return None
            before = self._cased(before, spelt | as_typed.possessives(typed)) if before else ""
            pieces[at] = before + space + self._inflected(noun, form, spelt)
        phrase = "".join(pieces)
        if form == DEFINITE:
            phrase = f"the {phrase}"
        elif form == INDEFINITE and self._takes_article(noun or ""):
            phrase = f"{_indefinite_article(phrase)} {phrase}"
        return f"{self._cased(head, spelt)} {_agreeing(words, plural_head)} {phrase}"

    def _stands_for(self, word: str, modified: bool, link: str) -> str | None:
        """Give what a modifier's last word becomes after `link`, if it can stand there."""
        if link == COPULA:
            return None if word in _ONLY_BEFORE_A_NOUN or word.endswith("ing") else word
        if modified and (word in self.adjectives or not as_typed.traits(word) & HEAD):
            return None  # "attacker injected"
        return self.adjectives.get(word, word)

    def _takes_article(self, noun: str) -> bool:
        """A plural doesn't, and nor does a gerund that is never plural."""
        plural = self.plurals.get(noun)
        return plural != "" and not (plural == noun and noun.endswith("ing"))

    def _cased(self, lemmas: str, spelt: Mapping[str, str]) -> str:
        if " " in lemmas and lemmas not in self.capitals:
            return " ".join([self._cased(word, spelt) for word in lemmas.split()])
        return spelt.get(lemmas) or self.capitals.get(lemmas, lemmas)

    def _inflected(self, lemma: str, form: str, spelt: Mapping[str, str]) -> str:
        written = self._cased(lemma, spelt)
        if form != PLURAL or not lemma.isalpha() or len(lemma) == 1:
            return written
        plural = self.plurals.get(lemma)
        if plural in ("", lemma) or (plural is None and _KEPT_PLURAL.search(lemma)):
            return written
        if written == lemma:
            return plural or add_s(lemma)
        if written.islower():
            return add_s(written)
        return written + "s" if written.isupper() and not written.endswith("S") else written
