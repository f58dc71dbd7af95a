"""Restrictions as a table that people can read, edit and pass on: a row for each sense's code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from nounsense.errors import InputError
from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.restrictions import Restrictions
from nounsense.senses.roles import POS, SUFFIXES, code
from nounsense.senses.similarity import PAPER_THRESHOLD, fits_syntax
from nounsense.store.database import Row as StoredRow
from nounsense.tables.cells import excerpt
from nounsense.tables.table import Row, Table

COLUMNS = ("code", "sense", "count", "class")
_LARGEST = 9_999_999
_CODE = re.compile(rf"([0-9]{{1,7}})_({'|'.join(SUFFIXES)})")
_COUNT = re.compile(r"([0-9]{1,7})(?:[.,]0{1,2})?")
_NAMES = {"n": "a noun", "v": "a verb", "a": "an adjective"}
Cluster = tuple[int, int]  # a number and a role


def export_rows(stored: Iterable[StoredRow]) -> Iterator[list[str | int]]:
    """Turn the rows of `Contents.read` into `COLUMNS`. A class is named by its first word's key."""
    lexicon = Lexicon.load()
    for number, role, lemma, sense, count, *classes in sorted(stored):
        key = lexicon.key(lexicon.sense_ids(lexicon.index(POS[role])[lemma])[sense - 1])
        yield [code(number, role), key, count, lexicon.key(lexicon.members(classes[role % 2])[0])]


def import_rows(table: Table) -> Restrictions:
    """Check every row, and refuse the table at the first that is wrong."""
    lexicon = Lexicon.load()
    members: dict[Cluster, dict[int, int]] = defaultdict(dict)
    classes: dict[Cluster, int] = {}
    for row in table:
        try:
            _add(lexicon, row, members, classes)
        except ValueError as error:
            raise InputError(f"{table.name}, line {row.line}: {error}") from None
    if not members:
        raise InputError(f"{table.name} has no rows. Each needs a code and a sense key.")
    clusters: dict[int, tuple[int, ...]] = {}
    for number, role in sorted(members):
        if (number, role ^ 1) not in members:
            raise InputError(
                f"{table.name} has {code(number, role)} but no {code(number, role ^ 1)} to go "
                "with it. Add that code's senses, or remove both."
            )
        if sum(members[number, role].values()) > 100 * _LARGEST:
            raise InputError(f"{table.name}: {code(number, role)} has counts too large to add up.")
        if role % 2 == 0:
            if number in clusters:
                raise InputError(f"{table.name} uses {number} for two dependencies. Renumber one.")
            sides = [(number, role), (number, role + 1)]
            above = [classes[it] if it in classes else _class(lexicon, members[it]) for it in sides]
            clusters[number] = (number, role // 2, *above)
    rows = sorted((*key, *member) for key, senses in members.items() for member in senses.items())
    return Restrictions(np.array([*clusters.values()], np.int32).T, np.array(rows, np.int32).T)


def _add(
    lexicon: Lexicon, row: Row, members: dict[Cluster, dict[int, int]], classes: dict[Cluster, int]
) -> None:
    written = _CODE.fullmatch(row.get("code").upper())
    if not written:
        raise ValueError(
            f"{excerpt(row.get('code'))} isn't a code. Write a number of up to 7 digits, an "
            f"underscore and one of {', '.join(SUFFIXES)}, such as 102_VO."
        )
    number, role = cluster = int(written[1]), SUFFIXES.index(written[2])
    sense = _sense(lexicon, row.get("sense"), role)
    if not fits_syntax(lexicon, np.array([sense]), role)[0]:
        raise ValueError(f"{lexicon.key(sense)} is intransitive. Use a sense that takes an object.")
    count = _COUNT.fullmatch(row.get("count") or "1")
    if not count or int(count[1]) == 0:
        raise ValueError(
            f"the count {excerpt(row.get('count'))} isn't a whole number from 1 to {_LARGEST}. "
            "Write it in digits alone."
        )
    if sense in members[cluster]:
        raise ValueError(f"{code(number, role)} already has {lexicon.key(sense)}. Remove one row.")
    members[cluster][sense] = int(count[1])
    if row.get("class"):
        synset = lexicon.sense_synset.item(_sense(lexicon, row.get("class"), role))
        if classes.setdefault(cluster, synset) != synset:
            raise ValueError(f"{code(number, role)} has another class above. Give it only one.")


def _sense(lexicon: Lexicon, key: str, role: int) -> int:
    sense = lexicon.find(key.lower())
    if sense is None:
        raise ValueError(
            f"{excerpt(key)} isn't a WordNet 3.0 sense key, such as fire%2:41:00::. "
            "`nounsense disambiguate` lists a word's keys."
        )
    if lexicon.index(POS[role]).get(lexicon.lemma(sense)) != lexicon.sense_word[sense]:
        raise ValueError(f"a {SUFFIXES[role]} code needs {_NAMES[POS[role]]}, and {key} isn't one.")
    return sense


def _class(lexicon: Lexicon, senses: dict[int, int]) -> int:
    """Take the narrowest synset above all the senses or, if that says little, the commonest's."""
    synsets = [lexicon.sense_synset.item(it) for it in sorted(senses, key=lambda it: -senses[it])]
    shared = frozenset.intersection(*map(lexicon.ancestors, synsets))
    telling = sorted(it for it in shared if lexicon.information(it) >= PAPER_THRESHOLD)
    return max(telling, key=lexicon.information, default=synsets[0])
