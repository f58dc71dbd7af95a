"""Train the compound encoder to give what its teachers gave."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.encoder.compounds import noun_rows
from nounsense.encoder.distil.compound_teachers import TEACHERS, held_out_labels
from nounsense.encoder.distil.fitting import (
    DEVICE,
    Module,
    imitation_loss,
    on_device,
    optimise,
    principal_components,
    quantised,
    report_accuracy,
)
from nounsense.encoder.distil.graph import BOUND, STATE_SCALE
from nounsense.encoder.distil.work import FROZEN_TEACHER, Work
from nounsense.encoder.network import UNKNOWN_PIECE, piece_splitter
from nounsense.encoder.seen import pair_keys
from nounsense.text.backoff import numbered

# The second is the same encoder without the model-labelled compounds, for comparison.
STUDENTS = {"encoder": ("long", "medium", "short"), "encoder-tratz-only": ("tratz-only",)}
_NOUN_WIDTH, _WIDTH, _HIDDEN, _BLOCKS = 256, 512, 768, 4
_STEPS, _BATCH = 20_000, 8192


class Student(Module):
    def __init__(self, rows: int, outputs: Mapping[str, int]) -> None:
        super().__init__()
        self.outputs = outputs
        self.table = nn.Embedding(rows, _NOUN_WIDTH, padding_idx=0)
        self.table.weight.data *= 0.05
        self.first = nn.Linear(2 * _NOUN_WIDTH, _WIDTH)
        self.up = nn.ModuleList(nn.Linear(_WIDTH, 2 * _HIDDEN) for _ in range(_BLOCKS))
        self.down = nn.ModuleList(nn.Linear(_HIDDEN, _WIDTH) for _ in range(_BLOCKS))
        self.last = nn.Linear(_WIDTH, sum(outputs.values()))

    def forward(self, nouns: Tensor) -> dict[str, Tensor]:
        def normal(values: Tensor) -> Tensor:
            return nn.functional.layer_norm(values, values.shape[-1:]).clamp(-BOUND, BOUND)

        vectors = nn.functional.dropout(normal(self.table(nouns).sum(2)), 0.03, self.training)
        state = self.first(vectors.flatten(1)).float()
        for up, down in zip(self.up, self.down, strict=True):
            gate, value = up(normal(state)).chunk(2, 1)
            state = state + down(gate.relu() * value)
        blocks = self.last(normal(state)).split(list(self.outputs.values()), 1)
        # A state's entries are small, and a logit's are large.
        named = zip(self.outputs, blocks, strict=True)
        return {
            name: block * (STATE_SCALE if name.endswith("states") else 1) for name, block in named
        }


def _targets(work: Work, teachers: Sequence[str]) -> dict[str, Tensor]:
    """Join the frozen teacher's states with the tuned teachers' states and mean logits."""
    tuned = [work.arrays(f"teacher-{name}") for name in teachers]
    states = torch.cat([on_device(one.pop("states")) for one in tuned], 1)
    project = principal_components(states[:: len(states) // 100_000 + 1], 96, standardise=False)
    return {
        "frozen-states": on_device(work.arrays("teacher-frozen")["states"]),
        "tuned-states": project(states).half(),
    } | {task: torch.stack([on_device(one[task]) for one in tuned]).mean(0) for task in tuned[0]}


def train_student(work: Work, name: str) -> None:
    torch.manual_seed(0)
    content, chosen = work.json("compounds"), work.arrays("pairs")
    nouns, known = content["nouns"], content["nouns"][: content["known"]]
    vocabulary = AutoTokenizer.from_pretrained(work.model(FROZEN_TEACHER)).get_vocab()
    pieces = [UNKNOWN_PIECE] + [
        piece
        for piece in sorted(vocabulary)
        if piece.isascii()
        and piece.removeprefix("##").isalpha()
        and (len(piece) < 5 or "#" in piece)
    ]
    numbers, split = numbered(known), piece_splitter(pieces)
    rows_of = on_device([noun_rows(noun, numbers, split) for noun in nouns])
    pairs, targets = on_device(chosen["pairs"]), _targets(work, STUDENTS[name])
    pool = torch.repeat_interleave(on_device(chosen["emphasis"]).long())
    outputs = {block: values.shape[1] for block, values in targets.items()}
    student = Student(1 + len(known) + len(pieces), outputs).to(DEVICE)

    def loss(rows: Tensor) -> Tensor:
        wanted = {block: values[rows] for block, values in targets.items()}
        return imitation_loss(student(rows_of[pairs[rows]]), wanted)

    rest = [value for key, value in student.named_parameters() if not key.startswith("table")]
    groups = [{"params": student.table.parameters(), "lr": 4e-3}, {"params": rest, "lr": 2e-3}]
    size = (max(64, work.scaled(_BATCH)),)
    optimise(
        groups,
        work.scaled(_STEPS),
        lambda _: loss(pool[torch.randint(len(pool), size, device=DEVICE)]),
        name,
    )
    with torch.no_grad():
        student.eval()
        held_out, labels = torch.arange(len(content["held_out"])), held_out_labels(content)
        print(f"{name}: held-out loss {loss(held_out):.3f}")
        report_accuracy(name, student(rows_of[pairs[held_out]]), labels)
        report_accuracy(f"{name}'s teachers", {k: v[held_out] for k, v in targets.items()}, labels)

    tasks = TEACHERS[STUDENTS[name][0]].tasks
    learned = (row["pair"] for row in content["train"] if any(task in row for task in tasks))
    facts: Arrays = {
        "nouns": pack_strings(known),
        "pieces": pack_strings(pieces),
        "learned": np.unique(pair_keys((nouns[m], nouns[h]) for m, h in learned)),
        "outputs": pack_strings(list(outputs)),
        "sizes": np.array(list(outputs.values())),
    }
    work.save_arrays(name, quantised(student) | facts)
