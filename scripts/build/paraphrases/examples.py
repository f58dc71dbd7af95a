"""Read the compounds that have verbs: the model-labelled ones, and SemEval-2010 Task 9's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from nounsense.artifacts.folder import builtin
from nounsense.networks.compounds import CompoundEncoder
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.model import Model
from nounsense.relations.views.base import Batch
from nounsense.tables.reader import open_table
from scripts.build import LABELS
from scripts.build.paraphrases.choice import Example, Floats
from scripts.build.paraphrases.inventory import Labelled


def read_labelled() -> list[Labelled]:
    reader, rows = PhraseReader.load(), []
    for file in sorted(LABELS.glob("compounds-*.tsv")):
        with open_table(file, required=[("modifier", "head", "relation", "rule", "verb")]) as table:
            for row in table:
                pair = reader.lemmas(row.get("modifier"), row.get("head"))
                rows.append(Labelled(pair, row.get("relation"), row.get("rule"), row.get("verb")))
    return [row for row in rows if row.verb]


def as_examples(rows: Sequence[Labelled]) -> list[Example]:
    return [Example(row.pair, row.relation, Counter([row.verb])) for row in rows]


def read_people(data: Path) -> list[Example]:
    """Give Task 9's compounds, each with the relation that the default model finds for it."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    file = data / "semeval2010-task9-paraphrases.tsv"
    with open_table(file, required=[("compound", "paraphrase", "count")]) as table:
        for row in table:
            votes[row.get("compound")][row.get("paraphrase")] += int(row.get("count"))
    phrases = map(PhraseReader.load().read, votes)
    pairs = [(phrase.modifier, phrase.head) for phrase in phrases]
    model = Model.load(builtin("default"))
    relations = [model.labels[n] for n in model.predict(Batch(pairs)).probabilities.argmax(1)]
    return list(map(Example, pairs, relations, votes.values()))


def encode(examples: Sequence[Example]) -> Floats:
    return CompoundEncoder.load().encode([example.pair for example in examples])
