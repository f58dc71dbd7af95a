"""Fine-tune MiniLM to say what a sentence states and denies, then distil it to three layers."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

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
)
from scripts.build.networks.work import READER_START, Work
from scripts.build.reader.network import Reader
from scripts.build.reader.rewrites import Lesson
from scripts.build.reader.targets import SIZES, allowed

_BATCH, _HIDDEN_NOUNS, _TOP_RATE = 48, 0.12, 1.5e-3
_TEACHER_EPOCHS, _TEACHER_RATE, _HIDDEN_WORDS = 4, 2.5e-4, 0.02
_EPOCHS, _RATE, _SWAPPED_WORDS, _SOFTNESS = 3.25, 6e-4, 0.08, 2.0
_KEPT_LAYERS, _KEPT_HEADS, _KEPT_UNITS, _TRIAL_BATCHES = (0, 2, 4), 6, 384, 24
_CONVERSE_WEIGHT, _EVEN_WEIGHT, _LABEL_WEIGHT = 0.4, 0.15, 0.3


def _blocks(values: Tensor) -> tuple[Tensor, ...]:
    return tuple(values.split(list(SIZES.values()), -1))


class _Lessons:
    """The labelled sentences as word pieces, with the held-out ones first, and any `more` last."""

    def __init__(self, work: Work, more: Mapping[str, list[Any]] | None = None) -> None:
        torch.manual_seed(0)
        self.work, self.content = work, work.json("sentences")
        self.first_of_more = len(self.content["held_out"]) + len(self.content["train"])
        for name, values in (more or {}).items():
            self.content[name] += values
        self.words = words = AutoTokenizer.from_pretrained(READER_START)
        self.vocabulary = words.convert_ids_to_tokens(list(range(len(words))))
        rows = [Lesson(*row) for row in self.content["held_out"] + self.content["train"]]
        split = piece_splitter(self.vocabulary)
        windows = [window(row.parts, split, words.cls_token_id, SIZE) for row in rows]
        self.pieces = padded([pieces for pieces, _ in windows], SIZE, 0)
        self.roles = padded([roles for _, roles in windows], SIZE, -1)
        self.allowed = on_device([allowed(row) for row in rows])
        self.as_labelled = on_device([[row.head_first, not row.head_first] for row in rows])

    def new_reader(self) -> Reader:
        reader = Reader(AutoModel.from_pretrained(READER_START), sum(SIZES.values()))
        reader.to(DEVICE)
        return reader

    def masked(self, rows: Tensor, other_words: float) -> Tensor:
        """The nouns often hint at the label. Hiding one, wherever it stands, makes the network
        read the sentence."""
        pieces, roles = self.pieces[rows], self.roles[rows]
        draw = torch.rand(len(rows), 1, device=DEVICE)
        noun = (roles == FIRST) & (draw < _HIDDEN_NOUNS)
        noun |= (roles == SECOND) & (draw > 1 - _HIDDEN_NOUNS)
        hidden = ((pieces[:, :, None] == pieces[:, None]) & noun[:, None]).any(2)
        hidden |= (roles == OTHER) & (torch.rand(roles.shape, device=DEVICE) < other_words)
        return pieces.masked_fill(hidden, self.words.mask_token_id)

    def label_losses(self, rows: Tensor, logits: Tensor) -> Tensor:
        """Any allowed answer will do. A little of the loss asks for each of those that a label
        lists, so that one doesn't crowd out the rest."""
        labelled, total = self.as_labelled[rows], torch.zeros((), device=DEVICE)
        for block, right in zip(_blocks(logits), _blocks(self.allowed[rows]), strict=True):
            logs = block.log_softmax(2)
            some = logs.masked_fill(~right, -1e4).logsumexp(2)
            each = (logs * right).sum(2) / right.sum(2)
            own = some + _EVEN_WEIGHT * (each - some)
            total = total - own.where(labelled, _CONVERSE_WEIGHT * some).mean(1)
        return total

    def teach(
        self,
        name: str,
        reader: Reader,
        loss: Callable[[Tensor], Tensor],
        epochs: float,
        rate: float,
    ) -> None:
        first = len(self.content["held_out"])
        lengths = (self.roles[first:] >= 0).sum(1) / 3
        batches = batches_by_length(lengths, _BATCH, epochs * min(self.work.scale, 1))
        top = [*reader.pool.parameters(), *reader.last.parameters()]
        rest = [one for one in reader.parameters() if not any(one is other for other in top)]
        groups = [{"params": rest, "lr": rate}, {"params": top, "lr": _TOP_RATE}]
        folder = self.work.folder
        optimise(groups, len(batches), lambda step: loss(batches[step] + first), name, folder)
        facts: Arrays = {
            "pieces": pack_strings(self.vocabulary),
            "start": np.array(self.words.cls_token_id),
            "learned": np.unique(pair_keys(self.content["learned"])),
        }
        self.work.save_arrays(name, quantised(reader.requires_grad_(False), SIZES) | facts)
        self._report(name, reader, first)

    def _report(self, name: str, reader: Reader, count: int) -> None:
        batches = torch.arange(count).split(_BATCH)
        logits = torch.cat([reader(self.pieces[rows], self.roles[rows])[0] for rows in batches])
        labelled = self.as_labelled[:count]
        answers, truths = _blocks(logits[labelled]), _blocks(self.allowed[:count][labelled])
        for task, answer, truth in zip(SIZES, answers, truths, strict=True):
            right = truth.take_along_dim(answer.argmax(1, True), 1)[~truth[:, 0]].float()
            print(
                f"{name}: held-out {task} accuracy {right.mean():.3f} on {len(right)}", flush=True
            )


def train_reader_teacher(work: Work) -> None:
    lessons = _Lessons(work)
    reader = lessons.new_reader()

    def loss(rows: Tensor) -> Tensor:
        logits, _ = reader(lessons.masked(rows, _HIDDEN_WORDS), lessons.roles[rows])
        return lessons.label_losses(rows, logits).mean()

    lessons.teach("reader-teacher", reader, loss, _TEACHER_EPOCHS, _TEACHER_RATE)


def _pruned(teacher: Reader, lessons: _Lessons) -> Reader:
    reader = copy.deepcopy(teacher)
    kept, worths = [reader.layers[number] for number in _KEPT_LAYERS], []
    first = len(lessons.content["held_out"])
    for rows in torch.randint(first, len(lessons.pieces), (_TRIAL_BATCHES, _BATCH // 3)):
        logits, _ = reader(lessons.masked(rows, 0), lessons.roles[rows])
        lessons.label_losses(rows, logits).mean().backward()
        worths.append(torch.stack([layer.worth() for layer in kept]))
        reader.zero_grad()
    for layer, worth in zip(kept, torch.stack(worths).sum(0), strict=True):
        layer.prune(worth, _KEPT_HEADS, _KEPT_UNITS)
    reader.layers = nn.ModuleList(kept)
    reader.to(DEVICE)
    return reader


def train_reader(work: Work) -> None:
    """Some words are swapped for similar ones, so the teacher shows more than the labels could.
    The restatements, which it never saw, are learned from their labels."""
    lessons = _Lessons(work, work.json("restatements"))
    teacher = lessons.new_reader()
    teacher.load_state_dict(dequantised(work.arrays("reader-teacher"), teacher))
    reader = _pruned(teacher, lessons)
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
        (wanted, wanted_states), (logits, states) = teacher(pieces, roles), reader(pieces, roles)
        total = (states - wanted_states).square().mean((1, 2)) / wanted_states.var()
        for own, other in zip(
            _blocks(logits / _SOFTNESS), _blocks(wanted / _SOFTNESS), strict=True
        ):
            total = total - _SOFTNESS * (other.softmax(2) * own.log_softmax(2)).sum(2).mean(1)
        by_label = lessons.label_losses(rows, logits)
        taught = total + _LABEL_WEIGHT * by_label
        return taught.where(rows < lessons.first_of_more, by_label).mean()

    lessons.teach("reader", reader, loss, _EPOCHS, _RATE)
