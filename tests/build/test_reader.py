import random

import numpy as np
import pytest

from nounsense.artifacts.folder import pack_strings
from nounsense.networks.network import piece_splitter
from nounsense.networks.sentences import SIZE, SentenceReader
from nounsense.networks.windows import cut, window
from nounsense.reading.contexts import Context
from scripts.build.reader.rewrites import Lesson
from scripts.build.reader.targets import BLOCKS, SIZES, allowed

PIECES = ["[UNK]", "[CLS]", *"abcdefghij"]


def test_a_sentence_teaches_the_converse_for_the_other_order():
    names = [f"{block} {label}" for block, labels in BLOCKS.items() for label in labels]
    lesson = Lesson((), head_first=False, relation="IN", stated=["holds"])
    assert [np.compress(way, names).tolist() for way in allowed(lesson)] == [
        ["relation IN", "stated located_in", "denied NONE"],
        ["relation IN", "stated holds", "denied NONE"],
    ]


def test_the_served_reader_agrees_with_pytorch(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the `encoder` extra")
    from transformers import BertConfig, BertModel

    from scripts.build.networks.fitting import dequantised, padded, quantised
    from scripts.build.reader.export import export_reader
    from scripts.build.reader.network import Reader

    torch.manual_seed(0)
    shape = {
        "hidden_size": 96,
        "num_attention_heads": 3,
        "num_hidden_layers": 2,
        "intermediate_size": 32,
    }
    source = BertModel(BertConfig(vocab_size=len(PIECES), initializer_range=0.07, **shape))
    module = Reader(source, sum(SIZES.values()))
    for layer in module.layers:
        layer.prune(torch.rand(3 + 32), heads=2, units=24)
    module.requires_grad_(False)
    module.last.weight *= 8  # so that the chances are far from even
    weights = quantised(module, SIZES)
    module.load_state_dict(dequantised(weights, module))
    facts = {"pieces": pack_strings(PIECES), "start": np.array(1), "learned": np.zeros(0)}
    export_reader(weights | facts, tmp_path / "reader", "")

    chance, contexts = random.Random(0), []
    for length in range(2, 40):
        spans = [(2 * at, 2 * at + 1) for at in chance.sample(range(length), 2)]
        contexts.append(Context(" ".join(chance.choices(PIECES[2:], k=length)), *spans, ()))
    windows = [window(cut(*one[:3]), piece_splitter(PIECES), 1, SIZE) for one in contexts]
    pieces, roles = zip(*windows, strict=True)
    both, _ = module(padded(pieces, SIZE, 0), padded(roles, SIZE, -1))
    logits = both[range(len(both)), [int(one.modifier < one.head) for one in contexts]]
    relation, stated, denied = (one.softmax(1) for one in logits.split(list(SIZES.values()), 1))
    reader = SentenceReader.load(tmp_path / "reader")
    said = reader.said(reader.read(contexts))
    assert (both[:, 0] - both[:, 1]).abs().max() > 1
    for served, wanted in zip(said, (relation.sqrt(), stated, denied), strict=True):
        np.testing.assert_allclose(served, wanted, atol=0.02)
