"""What is known of each word and phrase of a collection. Batches' tables add up to the whole."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

MOST_CONTEXTS = 5
# An abbreviation's uses count for a term that has this share of its definitions.
_AGREED = 2 / 3
_PLEASING_LENGTH = 120


@dataclass(slots=True)
class Uses:
    """The occurrences of one word or phrase, in all its spellings.

    `alone` counts those that are no part of a longer phrase, and `nested` those that are. Neither
    counts copies of one passage. `contexts` are sentences that have its nouns apart, and
    `documents` has four bytes for each document's number.
    """

    words: tuple[str, ...]
    kinds: str
    forms: dict[str, int] = field(default_factory=dict)
    documents: bytes = b""
    alone: int = 0
    nested: int = 0
    named: int = 0
    example: str = ""
    contexts: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return sum(self.forms.values())

    @property
    def document_count(self) -> int:
        return len(set(memoryview(self.documents).cast("I")))

    def __reduce__(self) -> tuple[object, ...]:
        return Uses, _FIELDS(self)  # a third of the time that slots take to pickle

    def add(self, other: "Uses") -> None:
        if len(other.words) > len(self.words):  # "data set" has parts that "dataset" hides
            self.words, self.kinds = other.words, other.kinds
        for form, count in other.forms.items():
            self.forms[form] = self.forms.get(form, 0) + count
        self.documents += other.documents
        self.alone += other.alone
        self.nested += other.nested
        self.named += other.named
        self.example = min(self.example, other.example, key=awkwardness)
        self.contexts = (*self.contexts, *other.contexts)[:MOST_CONTEXTS]


_FIELDS = attrgetter(*Uses.__slots__)


def awkwardness(sentence: str) -> float:
    """A good example is a whole sentence, of middling length."""
    if not sentence:
        return float("inf")
    return abs(len(sentence) - _PLEASING_LENGTH) + 200 * (sentence[-1] != ".")


@dataclass
class TermTable:
    """`uses` is keyed by lemmas run together, or by a lone abbreviation with its capitals.

    `definitions` counts each abbreviation with the key of what it was said to stand for.
    """

    uses: dict[str, Uses] = field(default_factory=dict)
    definitions: Counter[tuple[str, str]] = field(default_factory=Counter)
    size: int = 0

    def add(self, other: "TermTable") -> None:
        self.size += other.size
        self.definitions.update(other.definitions)
        for key, uses in other.uses.items():
            if (known := self.uses.setdefault(key, uses)) is not uses:
                known.add(uses)

    def merge_abbreviations(self) -> None:
        """Count "MT" as "machine translation", and "MT system" as "machine translation system"."""
        meanings: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for (short, key), count in self.definitions.items():
            meanings[short][key] = count
        agreed = {}
        for short, keys in meanings.items():
            for key, count in keys.items():
                if count >= _AGREED * sum(keys.values()) and short in self.uses:
                    agreed[short] = key
                    self.uses[key].add(self.uses[short])
                else:
                    self.uses[key].forms.setdefault(short, 0)
        lowered = {short.lower(): (short, key) for short, key in agreed.items()}
        for key, uses in list(self.uses.items()):
            if len(uses.words) > 1 and not lowered.keys().isdisjoint(uses.words):
                written = " ".join(uses.forms)
                spelt_out = "".join(
                    lowered[word][1] if word in lowered and lowered[word][0] in written else word
                    for word in uses.words
                )
                if spelt_out != key and spelt_out in self.uses:
                    self.uses[spelt_out].add(self.uses.pop(key))
