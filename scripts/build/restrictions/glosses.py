"""Embed each synset's words and definition with a sentence encoder."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scripts.build.wordnet_files import Entry

ENCODER = "Xenova/all-MiniLM-L6-v2"
_BATCH, _MARKS = 32, 2


def describe(entry: Entry) -> str:
    definition = entry.gloss.partition('"')[0].rstrip("; ")
    return f"{', '.join(entry.words[:4])}: {definition}"


def embed(texts: Sequence[str], most_pieces: int) -> NDArray[np.float32]:
    """Give unit vectors. Texts of one length are batched, so there is no padding."""
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_pieces + _MARKS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = hf_hub_download(ENCODER, "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(model, options)
    numbers: dict[tuple[int, ...], int] = {}
    places = [numbers.setdefault(tuple(tokenizer.encode(it).ids), len(numbers)) for it in texts]
    tokens = list(numbers)
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    vectors = np.zeros((len(tokens), 384), np.float32)
    for rows in by_length.values():
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            given = np.array([tokens[row] for row in batch])
            feed = {
                "input_ids": given,
                "attention_mask": given * 0 + 1,
                "token_type_ids": given * 0,
            }
            vectors[batch] = session.run(None, feed)[0].mean(axis=1)
    unit: NDArray[np.float32] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit[places]
