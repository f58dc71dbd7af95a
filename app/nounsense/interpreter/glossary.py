"""The user's glossary: checked on the way in, and held in memory for as long as it's current."""

import threading
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import cast

from nounsense.errors import InputError
from nounsense.meanings.glossary import Entries
from nounsense.meanings.predicates import NAMES
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.model import builtin_labels
from nounsense.schemas.glossary import GlossaryEntry, GlossaryRequest
from nounsense.store.database import Database
from nounsense.store.glossary import Entry, GlossaryRows
from nounsense.tables.cells import excerpt

MOST_ENTRIES = 100_000
_TYPO_SIMILARITY = 0.85


class Glossary:
    """Thread-safe. The database must have been prepared."""

    def __init__(self, database: Database) -> None:
        self._rows = GlossaryRows(database)
        self._loading = threading.Lock()
        self._known: tuple[object, Entries] = [], Entries((), _lemmas)

    def current(self) -> Entries:
        """Give the entries as they are now. Unless they changed, that costs one query at most."""
        version, known = self._rows.version(), self._known
        if version != known[0]:
            with self._loading:
                if version != self._known[0]:
                    self._known = version, Entries(self._rows.read(), _lemmas)
                known = self._known
        return known[1]

    def listed(self) -> list[GlossaryEntry]:
        ordered = sorted(self.current().all, key=lambda entry: entry.compound.casefold())
        return list(map(as_reply, ordered))

    def put(self, new: Entries, only: bool = False) -> None:
        """Store entries in place of those for the same compounds or, with `only`, of all."""

        def revise(stored: list[Entry]) -> list[Entry]:
            entries = [it for it in stored if not (only or new.find(it.compound))] + new.all
            check_size(len(entries))
            return entries

        self._rows.change(revise)

    def remove(self, compound: str) -> None:
        unwanted = gathered(Entry(compound))

        def revise(stored: list[Entry]) -> list[Entry]:
            kept = [it for it in stored if not unwanted.find(it.compound)]
            if len(kept) == len(stored):
                message = f"The glossary has no entry for {excerpt(compound)}. Check its spelling."
                raise InputError(message, kind="not-found")
            return kept

        self._rows.change(revise)


def gathered(*entries: Entry) -> Entries:
    return Entries(entries, _lemmas)


def as_reply(entry: Entry) -> GlossaryEntry:
    return cast(GlossaryEntry, entry._asdict())


def check_size(count: int) -> None:
    if count > MOST_ENTRIES:
        message = f"A glossary holds up to {MOST_ENTRIES:,} entries. Train a model on these."
        raise InputError(message, kind="limit-exceeded")


def checked(request: GlossaryRequest, labels: Callable[[], Sequence[str]]) -> Entry:
    """Make an entry, or say what is wrong with it. `labels` is `Catalog.labels`."""
    compound, predicate, relation, paraphrase, note = (
        (getattr(request, name) or "").strip() or None for name in Entry._fields[:-1]
    )
    PhraseReader.load().lemmatise(compound or "")
    if not (predicate or relation or paraphrase or request.ignore):
        raise InputError(
            "The entry sets nothing. Give it a predicate, a relation or a paraphrase, or ignore it."
        )
    return Entry(
        " ".join((compound or "").split()),
        predicate and predicate_named(predicate),
        relation and _relation(relation, labels()),
        paraphrase,
        note,
        request.ignore,
    )


def predicate_named(typed: str) -> str:
    name = "_".join(typed.lower().replace("-", " ").split())
    if name not in NAMES:
        guess = "".join(f"Did you mean {close}? " for close in get_close_matches(name, NAMES, 1))
        raise InputError(
            f"{excerpt(typed)} isn't a predicate. {guess}The predicates are: {', '.join(NAMES)}.",
            field="predicate",
        )
    return name


def _relation(typed: str, labels: Sequence[str]) -> str:
    if typed.isupper():  # "purpose" and "contains" may well be a user's own
        labels = [*builtin_labels(), *labels]
    spellings = {label.casefold(): label for label in labels}
    if typed in labels or typed.casefold() in spellings:
        return typed if typed in labels else spellings[typed.casefold()]
    for close in get_close_matches(typed.casefold(), spellings, 1, _TYPO_SIMILARITY):
        raise InputError(
            f"No model has the relation {excerpt(typed)}. Did you mean {spellings[close]}? If it's "
            "a new label of your own, name it more distinctly.",
            field="relation",
        )
    return typed


@lru_cache(MOST_ENTRIES * 5 // 4)  # after a change, only the new entries are lemmatised
def _lemmas(text: str) -> str:
    try:
        return PhraseReader.load().lemmatise(text)
    except InputError:  # an earlier release may have taken it, and it must stay removable
        return text.casefold()
