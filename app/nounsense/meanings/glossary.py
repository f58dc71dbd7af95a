"""Find a glossary's entry by any spelling of its compound."""

import re
from collections.abc import Callable, Iterable

from nounsense.store.glossary import Entry


class Entries:
    """Two spellings are one if their lemmas are the same, or one closes up the other: "tea pot",
    "Tea-Pots" and "teapot", but not "night rain" and "nigh train"."""

    def __init__(self, entries: Iterable[Entry], lemmatise: Callable[[str], str]) -> None:
        self.all: list[Entry] = []
        self._lemmatise = lemmatise
        self._by_letters: dict[str, list[tuple[str, Entry]]] = {}
        for entry in entries:
            self.add(entry)

    def __len__(self) -> int:
        return len(self.all)

    def add(self, entry: Entry) -> None:
        """Add an entry, which answers before any earlier one for the same compound."""
        lemmas = self._lemmatise(entry.compound)
        self.all.append(entry)
        self._by_letters.setdefault(_letters(lemmas), []).insert(0, (lemmas, entry))

    def find(self, text: str) -> Entry | None:
        return self.find_lemmas(self._lemmatise(text)) if self.all else None

    def find_lemmas(self, lemmas: str) -> Entry | None:
        for own, entry in self._by_letters.get(_letters(lemmas), ()):
            if own == lemmas or _closes_up(own, lemmas) or _closes_up(lemmas, own):
                return entry
        return None

    def ignores(self, text: str) -> bool:
        entry = self.find(text)
        return entry is not None and entry.ignore


def _letters(lemmas: str) -> str:
    return lemmas.replace(" ", "").replace("-", "").replace("s", "")


def _closes_up(closed: str, lemmas: str) -> bool:
    """A seam may keep the s that the open spelling's lemma loses: "sportscar"."""
    words = lemmas.replace("-", " ").split()
    return re.fullmatch("[-s ]?".join(map(re.escape, words)), closed) is not None
