"""Train the compound encoder to give what its teacher gave."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.numerics.keys import pair_keys
from scripts.build.encoder.lessons import COMPONENTS, NOUN_WIDTH
from scripts.build.encoder.rare_words import fit_pieces
from scripts.build.encoder.tasks import Tasks, imitation_loss, report
from scripts.build.networks.fitting import (
    DEVICE,
    Module,
    on_device,
    optimise,
    quantised,
)
from scripts.build.networks.graph import BOUND, STATE_SCALE
from scripts.build.networks.work import Work

_WIDTH, _HIDDEN, _BLOCKS = 512, 768, 2
_STEPS, _BATCH, _DROPOUT = 8_000, 2048, 0.1
_TABLE_RATE, _RATE = 1e-3, 2.5e-3
_LABELLED_EMPHASIS = 2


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


def train_student(work: Work) -> None:
    torch.manual_seed(0)
    content = work.json("compounds")
    parts = [work.arrays(f"lessons-{number}") for number in range(work.json("lessons")["parts"])]
    targets = {name: on_device(np.concatenate([part[name] for part in parts])) for name in parts[0]}
    nouns, pairs, tasks = content["nouns"], targets.pop("pairs"), Tasks(content)
    learned = {(nouns[row["pair"][0]], nouns[row["pair"][1]]) for row in content["train"]}
    held_out = len(content["held_out"])
    emphasis = torch.ones(len(pairs), dtype=torch.long, device=DEVICE)
    emphasis[:held_out], emphasis[held_out : held_out + len(learned)] = 0, _LABELLED_EMPHASIS
    pool = torch.repeat_interleave(emphasis)

    # Each noun starts from the teacher's own vector for it, so a rare one needs few examples.
    vectors = on_device(work.arrays("nouns")["vectors"])
    vectors = vectors / vectors.std(0).sqrt()
    table = torch.cat([torch.zeros_like(vectors[:1]), 0.05 * vectors / vectors.std()])
    outputs = {"states": COMPONENTS} | tasks.sizes
    student = Student(table, outputs).to(DEVICE)

    def loss(step: int) -> Tensor:
        rows = pool[torch.randint(len(pool), (_BATCH,), device=DEVICE)]
        return imitation_loss(student(pairs[rows] + 1), {k: v[rows] for k, v in targets.items()})

    rest = [value for key, value in student.named_parameters() if not key.startswith("table")]
    groups = [
        {"params": student.table.parameters(), "lr": _TABLE_RATE},
        {"params": rest, "lr": _RATE},
    ]
    optimise(groups, work.scaled(_STEPS), loss, "encoder", work.folder)
    student.eval().requires_grad_(False)
    report("encoder", student(pairs[:held_out] + 1), tasks.labels("held_out"))

    pieces, spelt = fit_pieces(nouns, student.table.weight[1:])
    student.table = nn.Embedding.from_pretrained(torch.cat([student.table.weight, spelt]))
    facts: Arrays = {name: pack_strings(content[name]) for name in ("nouns", "links", "verbs")}
    facts |= {"pieces": pack_strings(pieces), "learned": np.unique(pair_keys(learned))}
    work.save_arrays("encoder", quantised(student, outputs) | facts)
