"""Turn one piece of a corpus into parsed sentences, with spaCy or from CoNLL-U."""

import textwrap
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nounsense.errors import InputError
from nounsense.training.corpus.shard import Shard, Token
from nounsense.training.corpus.sources import Piece

if TYPE_CHECKING:
    from spacy.language import Language

_LONGEST_PARAGRAPH = 10_000
_RULE_FACTORIES = ("attribute_ruler", "lemmatizer")
_WORD_COLUMNS = ("TAG", "ORTH", "DEP", "POS", "MORPH", "LEMMA")


@cache
def load_pipeline(name: str) -> "Language":
    try:
        import spacy
        from thinc.api import NumpyOps, set_current_ops
    except ImportError as error:
        raise InputError('Parsing text needs spaCy. Install it: pip install ".[spacy]"') from error

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is the faster one
    try:
        nlp = spacy.load(name, exclude=["ner", "senter"])
    except OSError as error:
        raise InputError(
            f"The spaCy pipeline {name!r} isn't installed. Install it with "
            f"`python -m spacy download {name}`, or give the path of its folder."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise InputError(f"The spaCy pipeline {name!r} has no parser. Name one that has.")
    return nlp


def annotate(piece: Piece, pipeline: str) -> Shard:
    if piece.conllu:
        return Shard.from_sentences(_read_conllu(piece))
    nlp = load_pipeline(pipeline)
    rules = [p for p in nlp.pipe_names if nlp.get_pipe_meta(p).factory in _RULE_FACTORIES]
    with nlp.memory_zone():
        docs = nlp.pipe(_paragraphs(piece.text), batch_size=32, disable=rules)
        columns: list[int | str] = [*_WORD_COLUMNS, "HEAD", "SPACY", "SENT_START"]
        rows: NDArray[Any] = np.concatenate([doc.to_array(columns) for doc in docs])
        words, word_of = np.unique(rows[:, :-3], axis=0, return_inverse=True)
        hashes, ids = np.unique(_apply_rules(nlp, rules, words), return_inverse=True)
        texts = np.array([nlp.vocab.strings[key] for key in hashes.tolist()], object)
    table = texts[ids.reshape(len(words), -1)]
    table[:, 1] = [lemma.lower() for lemma in table[:, 1]]
    index: dict[str, int] = {}
    numbered = np.array([index.setdefault(text, len(index)) for text in table.flat], np.int32)
    form, lemma, pos, tag, dep = numbered.reshape(table.shape)[word_of.ravel()].T
    head = (rows[:, -3].view(np.int64) + np.arange(len(rows))).astype(np.int32)
    bounds = np.append(np.flatnonzero(rows[:, -1] == 1), len(rows)).astype(np.int32)
    return Shard(list(index), form, lemma, pos, tag, dep, head, rows[:, -2] > 0, bounds)


def _apply_rules(nlp: "Language", rules: list[str], words: NDArray[Any]) -> NDArray[Any]:
    """Run the rule-based components on each distinct word once, not on every token.

    They are nearly half of a small pipeline's time. `words` is sorted by tag, so the few rules that
    span two words ("gon na") don't fire.
    """
    from spacy.tokens import Doc

    doc = Doc(nlp.vocab, words=[nlp.vocab.strings[key] for key in words[:, 1].tolist()])
    columns: list[int | str] = [*_WORD_COLUMNS]
    doc.from_array(columns, words)  # type: ignore[arg-type]
    for name in rules:
        doc = nlp.get_pipe(name)(doc)
    return doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "DEP"])


def _paragraphs(text: str) -> Iterator[str]:
    for line in text.splitlines():
        line = " ".join(line.split())
        if len(line) > _LONGEST_PARAGRAPH:
            yield from textwrap.wrap(line, _LONGEST_PARAGRAPH, break_on_hyphens=False)
        elif line:
            yield line


def _read_conllu(piece: Piece) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    written, last, spaced = "", 0, True  # the latest multiword token, such as "don't"
    for number, line in enumerate([*piece.text.split("\n"), ""], piece.first_line):
        if not line.strip():
            if any(not 0 <= at + token.head < len(sentence) for at, token in enumerate(sentence)):
                raise InputError(
                    f"{piece.source}, line {number}: a HEAD lies outside the sentence above."
                )
            if sentence:
                yield sentence
            sentence, last = [], 0
        elif not line.startswith("#"):
            try:
                index, form, lemma, pos, tag, _, head, dep, _, misc = line.strip().split("\t")
                space = "SpaceAfter=No" not in misc
                if "-" in index:
                    written, last, spaced = form, int(index.partition("-")[2]), space
                elif index.isdigit():  # not an empty node
                    lemma = form if lemma == "_" else lemma
                    if int(index) <= last:
                        space = spaced and int(index) == last
                        size = len(written if int(index) == last else form)
                        form, written = written[:size], written[size:]
                    distance = int(head) - int(index) if int(head) else 0
                    sentence.append(Token(form, lemma, pos, tag, dep, distance, space))
            except ValueError as error:
                raise InputError(
                    f"{piece.source}, line {number}: CoNLL-U needs ten tab-separated columns, "
                    "with a number as HEAD."
                ) from error
