"""The compound encoder's teacher: BERT, fine-tuned on several kinds of label at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from nounsense.networks.windows import FIRST, OTHER, SECOND, WHOLE
from scripts.build.networks.fitting import (
    DEVICE,
    UNLABELLED,
    Module,
    batches_by_length,
    half_precision,
    on_device,
    optimise,
    padded,
    principal_components,
    report_accuracy,
)
from scripts.build.networks.work import TEACHER, Work

# Each task's weight in the loss. The verbs only shape the states.
TASKS = {"tratz": 1.0, "relation": 1.0, "rule": 0.5, "verb": 0.5}
NOUN_WIDTH = 256
_LAYERS, _FROZEN_LAYERS, COMPONENTS = (8, 12), 3, 192
_EPOCHS, _BATCH, _RATE = 2.5, 128, 1e-4
_NOUN_PIECES, _ROWS_AT_ONCE, _ROWS_IN_A_PART = 5, 256, 20_000
_CORPUS_COMPOUNDS = 240_000


def task_labels(content: Mapping[str, Any], rows: str) -> dict[str, Tensor]:
    """Number the labels of the `train` or the `held_out` rows, for each task that is trained."""
    labels = {}
    for task in TASKS:
        if names := sorted({row[task] for row in content["train"] if task in row}):
            numbers = [
                names.index(row[task]) if row.get(task) in names else UNLABELLED
                for row in content[rows]
            ]
            labels[task] = on_device(numbers)
    return labels


class Teacher(Module):
    """It reads "modifier head [MASK]". Its state is the mean of each of the three at two layers."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__()
        dropouts = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.body = AutoModel.from_pretrained(TEACHER, add_pooling_layer=False, **dropouts)
        self.tokenizer = AutoTokenizer.from_pretrained(TEACHER)
        width = 3 * len(_LAYERS) * self.body.config.hidden_size
        sizes = {task: int(own.max()) + 1 for task, own in task_labels(content, "train").items()}
        self.heads = nn.ModuleDict({task: nn.Linear(width, size) for task, size in sizes.items()})
        self.to(DEVICE)

    @classmethod
    def trained(cls, work: Work) -> "Teacher":
        teacher = cls(work.json("compounds"))
        teacher.load_state_dict({k: on_device(v) for k, v in work.arrays("teacher").items()})
        teacher.eval().requires_grad_(False)
        return teacher

    def spell(self, nouns: Sequence[str]) -> Tensor:
        """Give each noun's word pieces, padded with -1."""
        pieces = self.tokenizer(list(nouns), add_special_tokens=False)["input_ids"]
        return padded([own[-_NOUN_PIECES:] for own in pieces], _NOUN_PIECES, -1)

    def forward(self, pairs: Tensor) -> dict[str, Tensor]:
        """`pairs` holds the two nouns of each compound, as `spell` gives them."""
        words = self.tokenizer
        ends = on_device([[words.cls_token_id, words.mask_token_id, words.sep_token_id]])
        ends = ends.expand(len(pairs), -1)
        pieces = torch.cat([ends[:, :1], pairs.flatten(1), ends[:, 1:]], 1)
        roles = on_device([OTHER, *[FIRST] * _NOUN_PIECES, *[SECOND] * _NOUN_PIECES, WHOLE, OTHER])
        width = int((pieces >= 0).sum(1).max())
        order = (pieces < 0).byte().argsort(dim=1, stable=True)[:, :width]
        pieces = pieces.gather(1, order)
        hidden = self.body(pieces.clamp(min=0), pieces >= 0, output_hidden_states=True)
        members = torch.stack([roles[order] == role for role in (FIRST, SECOND, WHOLE)], 1)
        members &= pieces[:, None] >= 0
        means = members / members.sum(2, keepdim=True).clamp(min=1)
        states = torch.cat([(means @ hidden.hidden_states[at]).flatten(1) for at in _LAYERS], 1)
        dropped = nn.functional.dropout(states, 0.1, self.training)
        return {"states": states} | {task: head(dropped) for task, head in self.heads.items()}

    def describe(self, pairs: Tensor) -> dict[str, Tensor]:
        order = (pairs >= 0).sum((1, 2)).argsort()
        with half_precision():
            parts = [self(pairs[rows]) for rows in order.split(_ROWS_AT_ONCE)]
        back, names = order.argsort(), [name for name in parts[0] if name != "verb"]
        return {name: torch.cat([part[name] for part in parts])[back].float() for name in names}


def train_teacher(work: Work) -> None:
    torch.manual_seed(0)
    content = work.json("compounds")
    teacher, labels = Teacher(content), task_labels(content, "train")
    teacher.body.embeddings.requires_grad_(False)
    teacher.body.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
    pieces = teacher.spell(content["nouns"])
    pairs = pieces[on_device([row["pair"] for row in content["train"]])]
    batches = batches_by_length((pairs >= 0).sum((1, 2)), _BATCH, _EPOCHS * min(work.scale, 1))

    def loss(step: int) -> Tensor:
        rows = batches[step]
        outputs = teacher(pairs[rows])
        losses = [
            TASKS[task]
            * nn.functional.cross_entropy(
                outputs[task].float(), own[rows], reduction="sum", label_smoothing=0.05
            )
            for task, own in labels.items()
        ]
        return torch.stack(losses).sum() / _BATCH

    teacher.train()
    groups = [
        {"params": teacher.body.parameters(), "lr": _RATE},
        {"params": teacher.heads.parameters(), "lr": 10 * _RATE},
    ]
    optimise(groups, len(batches), loss, "teacher")
    teacher.eval().requires_grad_(False)
    held_out = teacher.describe(pieces[on_device([row["pair"] for row in content["held_out"]])])
    report_accuracy("teacher", held_out, task_labels(content, "held_out"))
    work.save_arrays("teacher", {k: v.cpu().numpy() for k, v in teacher.state_dict().items()})


def lesson_pairs(work: Work, content: Mapping[str, Any]) -> Tensor:
    """Give the held-out rows, the labelled ones, and a sample of the corpus's that favours the
    frequent."""
    labelled = np.array([row["pair"] for row in content["held_out"] + content["train"]])
    natural, codes = np.array(content["natural"]), np.array([len(content["nouns"]), 1])
    natural = natural[~np.isin(natural[:, :2] @ codes, labelled @ codes)]
    chances = np.random.default_rng(0).random(len(natural)) ** (1 / np.minimum(natural[:, 2], 10))
    chosen = natural[np.argsort(-chances)[: work.scaled(_CORPUS_COMPOUNDS)], :2]
    return on_device(np.concatenate([labelled, chosen]))


def give_lessons(work: Work) -> None:
    """Save the teacher's outputs a part at a time, and then its vector for each noun."""
    content, teacher = work.json("compounds"), Teacher.trained(work)
    pieces, pairs = teacher.spell(content["nouns"]), lesson_pairs(work, content)
    torch.manual_seed(0)
    sample = teacher.describe(pieces[pairs[-work.scaled(_ROWS_IN_A_PART) :]])["states"]
    project = principal_components(sample, COMPONENTS)
    parts = pairs.split(_ROWS_IN_A_PART)
    for number, part in enumerate(parts):
        if not work.has(f"lessons-{number}"):
            outputs = teacher.describe(pieces[part])
            outputs |= {"states": project(outputs["states"]), "pairs": part}
            work.save_arrays(f"lessons-{number}", {k: v.cpu().numpy() for k, v in outputs.items()})
    states = teacher.describe(torch.stack([pieces, pieces], 1))["states"]
    vectors = principal_components(states[::2], NOUN_WIDTH)(states)
    work.save_arrays("lessons", {"nouns": vectors.cpu().numpy(), "parts": np.array(len(parts))})
