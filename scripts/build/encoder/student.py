"""Train the compound encoder to give what its teacher gave."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from scipy.sparse import csr_array, eye_array
from torch import Tensor, nn
from transformers import AutoTokenizer

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.networks.compounds import SLOTS, noun_rows
from nounsense.networks.network import UNKNOWN_PIECE, piece_splitter
from nounsense.numerics.keys import pair_keys
from scripts.build.encoder.teacher import NOUN_WIDTH, task_labels
from scripts.build.networks.fitting import (
    DEVICE,
    Module,
    on_device,
    optimise,
    quantised,
    report_accuracy,
)
from scripts.build.networks.graph import BOUND, STATE_SCALE
from scripts.build.networks.work import TEACHER, Work

_WIDTH, _HIDDEN, _BLOCKS = 512, 768, 2
_STEPS, _BATCH, _DROPOUT = 3_000, 1024, 0.1
_TABLE_RATE, _RATE = 1e-3, 2e-3
_LABELLED_EMPHASIS = 3


class Student(Module):
    def __init__(self, table: Tensor, outputs: Mapping[str, int]) -> None:
        super().__init__()
        self.outputs = outputs
        self.table = nn.Embedding.from_pretrained(table, freeze=False, padding_idx=0)
        self.first = nn.Linear(2 * NOUN_WIDTH, _WIDTH)
        self.up = nn.ModuleList(nn.Linear(_WIDTH, 2 * _HIDDEN) for _ in range(_BLOCKS))
        self.down = nn.ModuleList(nn.Linear(_HIDDEN, _WIDTH) for _ in range(_BLOCKS))
        self.last = nn.Linear(_WIDTH, sum(outputs.values()))

    def forward(self, nouns: Tensor) -> dict[str, Tensor]:
        def normal(values: Tensor) -> Tensor:
            return nn.functional.layer_norm(values, values.shape[-1:]).clamp(-BOUND, BOUND)

        vectors = nn.functional.dropout(normal(self.table(nouns)), _DROPOUT, self.training)
        state = self.first(vectors.flatten(1)).float()
        for up, down in zip(self.up, self.down, strict=True):
            gate, value = up(normal(state)).chunk(2, 1)
            state = state + down(gate.relu() * value)
        blocks = self.last(normal(state)).float().split(list(self.outputs.values()), 1)
        outputs = dict(zip(self.outputs, blocks, strict=True))
        return outputs | {"states": outputs["states"] * STATE_SCALE}


def _imitation_loss(outputs: Mapping[str, Tensor], targets: Mapping[str, Tensor]) -> Tensor:
    """Add the squared error of the states to the divergence of each task's logits."""
    loss = 2 * (outputs["states"] - targets["states"]).square().sum(1).mean()
    for task in [name for name in outputs if name != "states"]:
        mine, theirs = outputs[task].log_softmax(1), targets[task].log_softmax(1)
        loss = loss + (theirs.exp() * (theirs - mine)).sum(1).mean()
    return loss


def _fit_pieces(nouns: Sequence[str], vectors: Tensor) -> tuple[list[str], Tensor]:
    """Give word pieces, and vectors for them that add up to the vectors of the nouns they spell.

    That is a ridge regression, solved by damped Jacobi steps.
    """
    pieces = [UNKNOWN_PIECE] + [
        piece
        for piece in sorted(AutoTokenizer.from_pretrained(TEACHER).get_vocab())
        if piece.isascii()
        and piece.removeprefix("##").isalpha()
        and (len(piece) < 5 or "#" in piece)
    ]
    split = piece_splitter(pieces)
    columns = np.ravel([noun_rows(noun, {}, split) for noun in nouns])
    entries = (np.ones(len(columns)), (np.arange(len(columns)) // SLOTS, columns))
    spelling = csr_array(entries, shape=(len(nouns), len(pieces) + 1))[:, 1:]
    left, right = spelling.T @ spelling + eye_array(len(pieces)), spelling.T @ vectors.cpu().numpy()
    fitted = np.zeros_like(right)
    for _ in range(40):
        fitted += 0.4 * (right - left @ fitted) / left.diagonal()[:, None]
    return pieces, on_device(fitted).float()


def train_student(work: Work) -> None:
    torch.manual_seed(0)
    content, lessons = work.json("compounds"), work.arrays("lessons")
    parts = [work.arrays(f"lessons-{number}") for number in range(int(lessons["parts"]))]
    targets = {name: on_device(np.concatenate([part[name] for part in parts])) for name in parts[0]}
    nouns, pairs = content["nouns"], targets.pop("pairs")
    held_out, labelled = len(content["held_out"]), len(content["train"])
    emphasis = torch.ones(len(pairs), dtype=torch.long, device=DEVICE)
    emphasis[:held_out], emphasis[held_out : held_out + labelled] = 0, _LABELLED_EMPHASIS
    pool = torch.repeat_interleave(emphasis)

    # Each noun starts from the teacher's own vector for it, so a rare one needs no examples.
    vectors = on_device(lessons["nouns"])
    vectors = vectors / vectors.std(0).sqrt()
    table = torch.cat([torch.zeros_like(vectors[:1]), 0.05 * vectors / vectors.std()])
    outputs = {name: values.shape[1] for name, values in targets.items()}
    student = Student(table, outputs).to(DEVICE)

    def loss(step: int) -> Tensor:
        rows = pool[torch.randint(len(pool), (_BATCH,), device=DEVICE)]
        return _imitation_loss(student(pairs[rows] + 1), {k: v[rows] for k, v in targets.items()})

    rest = [value for key, value in student.named_parameters() if not key.startswith("table")]
    groups = [
        {"params": student.table.parameters(), "lr": _TABLE_RATE},
        {"params": rest, "lr": _RATE},
    ]
    optimise(groups, work.scaled(_STEPS), loss, "encoder")
    student.eval().requires_grad_(False)
    answers = student(pairs[:held_out] + 1)
    gap = _imitation_loss(answers, {name: values[:held_out] for name, values in targets.items()})
    print(f"encoder: held-out loss {gap:.3f}")
    report_accuracy("encoder", answers, task_labels(content, "held_out"))

    pieces, spelt = _fit_pieces(nouns, student.table.weight[1:])
    student.table = nn.Embedding.from_pretrained(torch.cat([student.table.weight, spelt]))
    learned = ((nouns[row["pair"][0]], nouns[row["pair"][1]]) for row in content["train"])
    facts: Arrays = {
        "nouns": pack_strings(nouns),
        "pieces": pack_strings(pieces),
        "learned": np.unique(pair_keys(learned)),
    }
    work.save_arrays("encoder", quantised(student, outputs) | facts)
