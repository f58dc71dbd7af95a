"""Write a paraphrase: the modifier's article, number and capitals, and a verb that agrees."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Final, NamedTuple, Self

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.reading.phrases.vocabulary import PROPER
from nounsense.reading.spelling import spelling_key

FORMS = ("", "a", "the", "s")
BARE_FORM, INDEFINITE, DEFINITE, PLURAL = FORMS
COPULA: Final = "that be"
# These order or point, and read badly after "that is". So do participles: "app that is existing".
_ONLY_BEFORE_A_NOUN = frozenset(
    "first second third fourth fifth last next former latter later earlier previous prior "  # noqa: SIM905
    "other same main sole only own said above upper lower inner outer resultant".split()
)
_KEPT_PLURAL = re.compile(r"[^siua]s$")  # a plural with a sense of its own: glasses case
_JOINER = re.compile("(, | and | or )")
_TYPED_WORD = re.compile(r"[^\W_]+(?:[-&.][^\W_]+)*[+#]*")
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
    first = re.split(r"[ -]", phrase)[0]
    if not first.isalpha() or len(first) == 1 or (first.isupper() and not _SAYABLE.match(first)):
        vowel = first.lower().startswith((*"aefhilmnorsx8", "11", "18"))  # spelt out: an MRI
    else:
        vowel = bool(_VOWEL_SOUND.match(first.lower()))
    return "an" if vowel else "a"


def _is_proper(word: str) -> bool:
    """Say whether a word is no common one, so that a typed capital is its own."""
    vocabulary = PhraseReader.load().vocabulary
    return bool(vocabulary.words.get(vocabulary.lemmatiser.lemma(word), PROPER) & PROPER)


def _respelt(typed: str, lemmas: Sequence[str]) -> dict[str, str]:
    """Give the lemmas that were typed in another spelling: tyre, daemon."""
    lower = typed.lower()
    wanted = {spelling_key(lemma): lemma for lemma in lemmas if lemma not in lower.split()}
    words = (word.removesuffix("s") for word in _TYPED_WORD.findall(lower) if wanted)
    found = {wanted[key]: word for word in words if (key := spelling_key(word)) in wanted}
    return {lemma: word for lemma, word in found.items() if word != lemma}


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

        An adjective that stands for no noun fits only after "that is", and else gives None.
        """
        words, form = wording
        plural_head = self.plurals.get(head.rpartition(" ")[2]) == ""
        if words == COPULA and modifier.rpartition(" ")[2] in self.adjectives:
            form = BARE_FORM
        elif words == COPULA and plural_head and form == INDEFINITE:
            form = PLURAL
        spelt = {} if typed.islower() else self._as_typed(typed, form)
        if not {modifier, head}.issubset(typed.split()):
            spelt = _respelt(typed, f"{modifier} {head}".replace(",", "").split()) | spelt
        pieces = _JOINER.split(modifier)
        for at in range(0, len(pieces), 2):  # each conjunct: "food for cats and dogs"
            before, space, last = pieces[at].rpartition(" ")
            if not (noun := self._stands_for(last, bool(before), words)):
                return None
            pieces[at] = self._cased(before, spelt) + space + self._inflected(noun, form, spelt)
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
        return None if modified and word in self.adjectives else self.adjectives.get(word, word)

    def _takes_article(self, noun: str) -> bool:
        """A plural doesn't, and nor does a gerund that is never plural."""
        plural = self.plurals.get(noun)
        return plural != "" and not (plural == noun and noun.endswith("ing"))

    def _as_typed(self, typed: str, form: str) -> dict[str, str]:
        """Give the words whose capitals mean something. In a title, most don't."""
        words: list[str] = _TYPED_WORD.findall(typed)
        if typed.isupper():
            return {word.lower(): word for word in words if not word.isalpha()}
        is_title = not any(word.islower() for word in words[-1:])
        spelt = {}
        for word in words:
            lower = word.lower()
            named = lower in self.names and form in (BARE_FORM, DEFINITE) and not is_title
            named = named or (word != lower and _is_proper(lower))
            if named or word[1:] != lower[1:] or len(word) == 1 or not word.isalpha():
                spelt[lower] = word
                spelt.setdefault(lower.removesuffix("s"), word.removesuffix("s"))
        return spelt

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
