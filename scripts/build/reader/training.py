"""Fine-tune four layers of MiniLM to say which relation a sentence states, then distil to two."""

import copy
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.networks.network import piece_splitter
from nounsense.networks.sentences import SIZE
from nounsense.networks.windows import FIRST, OTHER, SECOND, window
from nounsense.numerics.keys import pair_keys
from scripts.build.networks.fitting import (
    DEVICE,
    batches_by_length,
    dequantised,
    on_device,
    optimise,
    padded,
    quantised,
    report_accuracy,
)
from scripts.build.networks.work import READER_START, Work
from scripts.build.reader.network import Reader

_BATCH, _HIDDEN_NOUNS = 48, 0.25
_TEACHER_EPOCHS, _TEACHER_RATE, _HIDDEN_WORDS = 4, 3e-4, 0.04
_EPOCHS, _RATE, _SWAPPED_WORDS, _SOFTNESS = 8, 6e-4, 0.1, 2.0
_KEPT_LAYERS, _KEPT_UNITS = (0, 2), 384


class _Lessons:
    """The labelled sentences as word pieces, with the held-out ones first."""

    def __init__(self, work: Work) -> None:
        torch.manual_seed(0)
        self.work, self.content = work, work.json("sentences")
        self.words = words = AutoTokenizer.from_pretrained(READER_START)
        self.vocabulary = words.convert_ids_to_tokens(list(range(len(words))))
        rows, split = (
            self.content["held_out"] + self.content["train"],
            piece_splitter(self.vocabulary),
        )
        windows = [window(row["parts"], split, words.cls_token_id, SIZE) for row in rows]
        self.pieces = padded([pieces for pieces, _ in windows], SIZE, 0)
        self.roles = padded([roles for _, roles in windows], SIZE, -1)
        # NONE comes first, which is where the served reader looks for it.
        self.names = sorted({row["relation"] for row in rows}, key=lambda n: (n != "NONE", n))
        self.labels = on_device([self.names.index(row["relation"]) for row in rows])

    def new_reader(self) -> Reader:
        reader = Reader(AutoModel.from_pretrained(READER_START), len(self.names))
        reader.to(DEVICE)
        return reader

    def masked(self, rows: Tensor, other_words: float) -> Tensor:
        """The nouns often hint at the label. Hiding some makes the network read the sentence."""
        roles, nouns = self.roles[rows], torch.rand(len(rows), 2, device=DEVICE) < _HIDDEN_NOUNS
        hidden = (roles == FIRST) & nouns[:, :1] | (roles == SECOND) & nouns[:, 1:]
        hidden |= (roles == OTHER) & (torch.rand(roles.shape, device=DEVICE) < other_words)
        return self.pieces[rows].masked_fill(hidden, self.words.mask_token_id)

    def teach(
        self, name: str, reader: Reader, loss: Callable[[Tensor], Tensor], epochs: int, rate: float
    ) -> None:
        first = len(self.content["held_out"])
        lengths = (self.roles[first:] >= 0).sum(1) / 3
        batches = batches_by_length(lengths, _BATCH, epochs * min(self.work.scale, 1))
        groups = [{"params": reader.parameters(), "lr": rate}]
        optimise(groups, len(batches), lambda step: loss(batches[step] + first), name)
        answers = reader.requires_grad_(False)(self.pieces[:first], self.roles[:first])
        report_accuracy(name, {"relation": answers}, {"relation": self.labels[:first]})
        learned = pair_keys(row["pair"] for row in self.content["train"] if "pair" in row)
        facts: Arrays = {
            "pieces": pack_strings(self.vocabulary),
            "start": np.array(self.words.cls_token_id),
            "learned": np.unique(learned),
        }
        self.work.save_arrays(name, quantised(reader, {"relation": len(self.names)}) | facts)


def train_reader_teacher(work: Work) -> None:
    lessons = _Lessons(work)
    reader = lessons.new_reader()

    def loss(rows: Tensor) -> Tensor:
        logits = reader(lessons.masked(rows, _HIDDEN_WORDS), lessons.roles[rows])
        return nn.functional.cross_entropy(logits, lessons.labels[rows], label_smoothing=0.05)

    lessons.teach("reader-teacher", reader, loss, _TEACHER_EPOCHS, _TEACHER_RATE)


def train_reader(work: Work) -> None:
    """Some words are swapped for similar ones, so the teacher shows more than the labels could."""
    lessons = _Lessons(work)
    teacher = lessons.new_reader()
    teacher.load_state_dict(dequantised(work.arrays("reader-teacher"), teacher))
    reader = copy.deepcopy(teacher)
    reader.prune(_KEPT_LAYERS, _KEPT_UNITS)
    reader.to(DEVICE)
    teacher.requires_grad_(False)
    used, slots = lessons.pieces.unique(return_inverse=True)
    directions = nn.functional.normalize(teacher.table.weight)
    nearest = [(directions[part] @ directions.T).topk(16).indices for part in used.split(512)]
    similar = torch.cat(nearest).int()

    def loss(rows: Tensor) -> Tensor:
        pieces, roles = lessons.masked(rows, 0), lessons.roles[rows]
        swapped = (torch.rand(roles.shape, device=DEVICE) < _SWAPPED_WORDS) & (roles == OTHER)
        choice = torch.randint(similar.shape[1], roles.shape, device=DEVICE)
        pieces = similar[slots[rows], choice].where(swapped, pieces)
        wanted = (teacher(pieces, roles) / _SOFTNESS).softmax(1)
        return nn.functional.cross_entropy(reader(pieces, roles) / _SOFTNESS, wanted) * _SOFTNESS

    lessons.teach("reader", reader, loss, _EPOCHS, _RATE)
