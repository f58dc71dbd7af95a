"""Give vectors to the words that the encoder's table lacks."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array, eye_array
from torch import Tensor
from transformers import AutoTokenizer

from nounsense.artifacts.folder import Arrays
from nounsense.networks.compounds import SLOTS, piece_rows
from nounsense.networks.network import UNKNOWN_PIECE, piece_splitter
from nounsense.numerics.keys import text_key
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.reading.phrases.vocabulary import UNIT
from scripts.build.encoder.body import START
from scripts.build.networks.fitting import half_precision, on_device
from scripts.build.networks.work import Work

_VECTORS = "en_core_web_lg"
_COMMONEST, _LEAST_SIMILARITY = 300_000, 0.45


def fit_pieces(nouns: Sequence[str], vectors: Tensor) -> tuple[list[str], Tensor]:
    """Give word pieces, and vectors for them that add up to the vectors of the nouns they spell.

    That is a ridge regression, solved by damped Jacobi steps.
    """
    pieces = [UNKNOWN_PIECE] + [
        piece
        for piece in sorted(AutoTokenizer.from_pretrained(START).get_vocab())
        if piece.isascii()
        and piece.removeprefix("##").isalpha()
        and (len(piece) < 5 or "#" in piece)
    ]
    split = piece_splitter(pieces)
    columns = np.ravel([piece_rows(noun, 1, split) for noun in nouns])
    entries = (np.ones(len(columns)), (np.arange(len(columns)) // SLOTS, columns))
    spelling = csr_array(entries, shape=(len(nouns), len(pieces) + 1))[:, 1:]
    left, right = spelling.T @ spelling + eye_array(len(pieces)), spelling.T @ vectors.cpu().numpy()
    fitted = np.zeros_like(right)
    for _ in range(40):
        fitted += 0.4 * (right - left @ fitted) / left.diagonal()[:, None]
    return pieces, on_device(fitted).float()


def _hyphenated(nouns: Sequence[str], reader: PhraseReader) -> dict[str, int]:
    """Give the table's row for each hyphenated word that the table has only closed."""
    rows = {noun: row for row, noun in enumerate(nouns, 1)}
    units = (phrase for phrase, traits in reader.vocabulary.phrases.items() if traits & UNIT)
    closed = {unit.replace(" ", "-"): unit.replace(" ", "") for unit in units}
    return {word: rows[own] for word, own in closed.items() if own in rows and word not in rows}


def find_neighbours(work: Work) -> None:
    """For each further word that spaCy has a vector for, list the nearest words of the table."""
    import spacy

    vocab = spacy.load(_VECTORS).vocab
    nouns, reader = work.json("compounds")["nouns"], PhraseReader.load()
    row_of: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda entry: entry[1]):
        word = vocab.strings[key].lower()
        if row < work.scaled(_COMMONEST) and word.isascii() and word.isalpha() and len(word) > 2:
            row_of.setdefault(word, row)
    lenders = [number for number, noun in enumerate(nouns) if noun in row_of]
    known = set(nouns)
    words = [w for w in row_of if w not in known and reader.lemmas(w, w)[1] == w]
    vectors = on_device(vocab.vectors.data)
    units = torch.nn.functional.normalize(vectors - vectors[list(row_of.values())].mean(0))
    table = units[[row_of[nouns[number]] for number in lenders]]
    with half_precision():
        found = [
            (some @ table.T).topk(SLOTS) for some in units[[row_of[w] for w in words]].split(2000)
        ]
    similar = (torch.cat([part.values[:, 0] for part in found]) >= _LEAST_SIMILARITY).cpu().numpy()
    rows = np.array(lenders)[torch.cat([part.indices for part in found]).cpu().numpy()[similar]] + 1
    keys = np.array([text_key(word) for word in words], np.uint64)[similar]
    spellings = _hyphenated(nouns, reader)
    keys = np.append(keys, np.array(list(map(text_key, spellings)), np.uint64))
    rows = np.vstack([rows, *([row] * SLOTS for row in spellings.values())])
    order = keys.argsort()
    arrays: Arrays = {"borrower_keys": keys[order], "borrowed_rows": rows[order].astype(np.uint16)}
    work.save_arrays("neighbours", arrays)
