"""Read labelled compounds and their sentences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

from nounsense.errors import InputError
from nounsense.meanings.own_labels import linking_words
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from nounsense.tables.reader import open_table
from nounsense.tables.table import Row, column_key
from nounsense.tables.text_writers import unguard
from nounsense.training.corpus.contexts import find_contexts
from nounsense.training.corpus.parsed import Corpus

NEUTRAL = "NONE"
MOST_ROWS = 200_000
_PROBLEMS_SHOWN = 50
_COMMON, _TYPO_SIMILARITY = 4, 0.75
_ORIGINAL_SPELLINGS = {"ACTOR": "AGENT", "INST": "INSTRUMENT"}


@dataclass
class Example:
    pair: Pair
    relation: str
    fold: str = ""
    sentences: list[str] = field(default_factory=list)
    line: int = field(default=0, compare=False)


def read_rows(
    path: Path, encoding: str | None = None, sheet: str | None = None, column: str = "relation"
) -> list[Example]:
    """Read an example from each row, with the lemmas that serving would use.

    A glossary's rows that are ignored, or set something other than `column`, are left out.
    """
    examples, problems = [], []
    needed = [("modifier", "head", column), ("compound", column)]
    with open_table(path, needed, encoding=encoding, sheet=sheet) as table:
        is_glossary = table.has("predicate") and table.has("ignore")
        spellings = _ORIGINAL_SPELLINGS if table.has("direction") and table.has("rule") else {}
        for row in table.rows:
            try:
                if not is_glossary or row.problem or _teaches(path, row, column):
                    examples.append(_example(path, row, column, spellings))
            except InputError as error:
                problems.append(str(error))
            if len(examples) + len(problems) > MOST_ROWS:
                raise InputError(f"{path} has over {MOST_ROWS:,} rows. Use a sample of them.")
    respell(examples, [label for label, _ in Counter(e.relation for e in examples).most_common()])
    # A glossary's labels were checked as they came in, and "causes" is no slip for "caused_by".
    if problems := problems + ([] if is_glossary else _mistyped_labels(path, examples)):
        more = [f"... and {len(problems) - _PROBLEMS_SHOWN:,} more."]
        raise InputError(
            "\n".join(problems[:_PROBLEMS_SHOWN] + more * (len(problems) > _PROBLEMS_SHOWN))
        )
    if not examples:
        remedy = f" None has a {column}. Name another with --label-column." * is_glossary
        raise InputError(f"{path} has no labelled rows.{remedy}")
    return examples


def _teaches(path: Path, row: Row, column: str) -> bool:
    try:
        return bool(row.get(column)) and not row.ticked("ignore")
    except InputError as error:
        raise InputError(f"{path}, line {row.line}: {error}") from error


def _example(path: Path, row: Row, column: str, spellings: Mapping[str, str]) -> Example:
    relation, context = unguard(row.get(column)), row.get("context")
    if row.problem or not relation:
        cause = row.problem or f"the {column} is empty. Fill it in or drop the row."
        raise InputError(f"{path}, line {row.line}: {cause}")
    relation = spellings.get(relation.upper(), relation)
    return Example(
        read_pair(path, row), relation, row.get("fold"), [context] * bool(context), row.line
    )


def _mistyped_labels(path: Path, examples: Sequence[Example]) -> list[str]:
    """Find the labels that one row has, and that are spelt nearly as a common one is."""
    counts = Counter(example.relation for example in examples)
    common = {label.casefold(): label for label, count in counts.items() if count >= _COMMON}
    return [
        f"{path}, line {example.line}: only this row has the relation {example.relation!r}. If it "
        f"isn't a slip for {common[close]!r}, give it a second row."
        for example in examples
        if counts[example.relation] == 1
        for close in get_close_matches(example.relation.casefold(), common, 1, _TYPO_SIMILARITY)
    ]


def read_pair(path: Path, row: Row) -> Pair:
    reader = PhraseReader.load()
    try:
        if row.get("modifier") or row.get("head") or not row.get("compound"):
            return reader.lemmas(row.get("modifier"), row.get("head"))
        phrase = reader.read(row.get("compound"))
    except InputError as error:
        raise InputError(f"{path}, line {row.line}: {error}") from error
    return phrase.modifier, phrase.head


def read_definitions(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Give each label's definition, and its wording if the file has one."""
    with open_table(path, [("relation", "definition")]) as table:
        rows = {row.get("relation"): row for row in table}
    wordings = {label: row.get("wording") for label, row in rows.items() if row.get("wording")}
    definitions = {label: row.get("definition") for label, row in rows.items()}
    return definitions, {label: linking_words(it, label) for label, it in wordings.items()}


def respell(examples: Sequence[Example], labels: Sequence[str]) -> None:
    """Treat labels that differ only in letter case, spacing or the punctuation around them as one,
    spelt as the first such in `labels`."""
    spellings = {_label_key(label): label for label in reversed(labels)}
    for example in examples:
        example.relation = spellings.get(_label_key(example.relation), example.relation)


def _label_key(label: str) -> str:
    return column_key(normalize("NFKC", label).strip(" .,;:'\"")) or label


def read_examples(
    path: Path, encoding: str | None = None, sheet: str | None = None, column: str = "relation"
) -> list[Example]:
    """Read a labelled file. Rows that repeat a compound and its relation pool their sentences."""
    merged: dict[tuple[Pair, str], Example] = {}
    for example in read_rows(path, encoding, sheet, column):
        first = merged.setdefault((example.pair, example.relation), example)
        if first is not example:
            first.sentences += example.sentences
    return list(merged.values())


def add_corpus_contexts(examples: Sequence[Example], corpus: Corpus, most: int, seed: int) -> None:
    found = find_contexts(corpus, (example.pair for example in examples), most, seed)
    for example in examples:
        example.sentences += found[example.pair]
