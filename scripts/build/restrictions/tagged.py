"""Dependency pairs whose senses are known: SemCor's, and those in WordNet's example sentences."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.roles import DEPENDENCIES, POS
from nounsense.training.corpus import counts
from nounsense.training.corpus.annotate import load_pipeline
from scripts.build.wordnet_files import Entry

NONE = -1
_PHRASE = -2  # marks a part of a tagged phrase, which isn't used as a word of its own
_TAGS = {"VERB": ("VB",), "NOUN": ("NN",), "ADJ": ("JJ",)}


class Sentence(NamedTuple):
    document: int
    words: list[str]
    senses: list[int]


def semcor_sentences(folder: Path, lexicon: Lexicon) -> Iterator[Sentence]:
    for document, path in enumerate(sorted(folder.glob("*/tagfiles/*.xml"))):
        for element in ElementTree.parse(path).iter("s"):
            words, senses = [], []
            for token in element:
                parts = [part for part in (token.text or "").split("_") if part.strip()]
                key = f"{token.get('lemma')}%{token.get('lexsn', '').split(';')[0]}"
                sense = None if token.get("pn") else lexicon.find(key)
                words += parts
                senses += [_PHRASE if len(parts) > 1 else NONE if sense is None else sense] * len(
                    parts
                )
            yield Sentence(document, words, senses)


def example_sentences(entries: Iterable[Entry], lexicon: Lexicon) -> Iterator[Sentence]:
    """Tag the word of each example that belongs to its synset. Examples have no document."""
    for synset, entry in enumerate(entries):
        members = {lexicon.lemma(sense): sense for sense in lexicon.members(synset)}
        for example in re.findall(r'"([^"]+)"', entry.gloss) * (entry.address[0] != "r"):
            words = re.findall(r"\w+(?=n't)|n't|'s\b|\w+(?:-\w+)*|\S", example)
            forms = [lexicon.base_forms(word.lower(), entry.address[0]) for word in words]
            senses = [next((members[f] for f in bases if f in members), NONE) for bases in forms]
            if any(sense != NONE for sense in senses):
                yield Sentence(NONE, words, senses)


def tagged_pairs(sentences: list[Sentence], lexicon: Lexicon, pipeline: str) -> NDArray[np.int32]:
    """Parse, and give rows of (document, role, sense, partner's word, partner's sense or NONE)."""
    from spacy.tokens import Doc

    nlp = load_pipeline(pipeline)
    arcs = {
        label: (2 * DEPENDENCIES.index(name), _TAGS[head], _TAGS[dependent])
        for name, (head, dependent, labels) in counts.DEPENDENCIES.items()
        for label in labels
    }
    docs = (Doc(nlp.vocab, words=sentence.words) for sentence in sentences)
    parsed = nlp.pipe(docs, batch_size=128, disable=["attribute_ruler", "lemmatizer"])
    rows = []
    for sentence, doc in zip(sentences, parsed, strict=True):
        for token in (token for token in doc if token.dep_ in arcs):
            role, head_tags, tags = arcs[token.dep_]
            if not (token.head.tag_.startswith(head_tags) and token.tag_.startswith(tags)):
                continue
            head = _word(lexicon, sentence, token.head.i, POS[role])
            dependent = _word(lexicon, sentence, token.i, POS[role + 1])
            if head and dependent:
                rows.append((sentence.document, role, head[1], *dependent))
                rows.append((sentence.document, role + 1, dependent[1], *head))
    return np.array([row for row in rows if row[2] != NONE], np.int32)


def _word(lexicon: Lexicon, sentence: Sentence, at: int, pos: str) -> tuple[int, int] | None:
    sense, index = sentence.senses[at], lexicon.index(pos)
    if sense == _PHRASE:
        return None
    if sense != NONE:
        word = int(lexicon.sense_word[sense])
        return (word, sense) if index.get(lexicon.words[word]) == word else None
    lemma = lexicon.likeliest_lemma(sentence.words[at].lower(), pos)
    return None if lemma is None else (index[lemma], NONE)
