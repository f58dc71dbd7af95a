"""The compound encoder's teacher: MPNet, fine-tuned on several kinds of label at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from scripts.build.encoder.body import Body
from scripts.build.encoder.tasks import Tasks, label_loss, report
from scripts.build.networks.fitting import (
    DEVICE,
    HAS_BFLOAT16,
    Module,
    half_precision,
    on_device,
    optimise,
    padded,
)
from scripts.build.networks.work import Work

_LAYERS, _FROZEN_LAYERS = (8, 12), 3
_EPOCHS, _BATCH, _RATE = 3, 512, 2e-4
_NOUN_PIECES, _ROWS_AT_ONCE = 4, 384


class Teacher(Module):
    """It reads "modifier head". Its state is each noun's, at two layers."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__()
        self.body, self.tasks = Body(), Tasks(content)
        width = 2 * len(_LAYERS) * self.body.width
        self.heads = nn.Linear(width, sum(self.tasks.sizes.values()))
        self.any_good = nn.Linear(width, 1)  # what the verdicts on one wording say of the others
        self.to(DEVICE)

    @classmethod
    def trained(cls, work: Work) -> "Teacher":
        teacher = cls(work.json("compounds"))
        teacher.load_state_dict({k: on_device(v) for k, v in work.arrays("teacher").items()})
        teacher.eval().requires_grad_(False)
        if HAS_BFLOAT16:
            teacher.body.bfloat16()
        return teacher

    def spell(self, nouns: Sequence[str]) -> Tensor:
        """Give each noun's word pieces, padded with -1."""
        pieces = self.body.tokenizer(list(nouns), add_special_tokens=False)["input_ids"]
        return padded([own[-_NOUN_PIECES:] for own in pieces], _NOUN_PIECES, -1)

    def forward(self, pairs: Tensor) -> dict[str, Tensor]:
        """`pairs` holds the nouns of compounds with equally many pieces, as `spell` gives them."""
        real = pairs >= 0
        hidden = self.body(pairs[real].view(len(pairs), -1))
        of_head = real.nonzero()[:, 1].view(len(pairs), 1, -1)
        members = torch.cat([1 - of_head, of_head], 1)
        means = members / members.sum(2, keepdim=True).clamp(min=1)
        pooled = torch.cat([means @ hidden[at - 1] for at in _LAYERS], 1)
        states = nn.functional.layer_norm(pooled.float(), pooled.shape[-1:]).flatten(1)
        seen, sizes = nn.functional.dropout(states, 0.1, self.training) / 2, self.tasks.sizes
        outputs = dict(zip(sizes, self.heads(seen).split([*sizes.values()], 1), strict=True))
        return outputs | {"states": states, "good": outputs["good"] + self.any_good(seen)}

    def describe(self, pairs: Tensor) -> dict[str, Tensor]:
        batches = _of_equal_length(pairs, _ROWS_AT_ONCE)
        with half_precision():
            parts = [self(pairs[rows]) for rows in batches]
        back = torch.cat(batches).argsort()
        return {name: torch.cat([part[name] for part in parts])[back].float() for name in parts[0]}


def _of_equal_length(pairs: Tensor, size: int) -> list[Tensor]:
    """Shuffle the rows into batches of at most `size`, each with one number of pieces."""
    shuffled = torch.randperm(len(pairs), device=DEVICE)
    lengths = (pairs[shuffled] >= 0).sum((1, 2))
    groups = (shuffled[lengths == length] for length in lengths.unique())
    batches = [rows for group in groups for rows in group.tensor_split(-(-len(group) // size))]
    return [batches[at] for at in torch.randperm(len(batches))]


def train_teacher(work: Work) -> None:
    torch.manual_seed(0)
    content = work.json("compounds")
    teacher = Teacher(content)
    pieces, labels = teacher.spell(content["nouns"]), teacher.tasks.labels("train")
    pairs = pieces[on_device([row["pair"] for row in content["train"]])]
    teacher.body.start_marks(pairs[torch.randperm(len(pairs))[:_BATCH], :, 0].long())
    teacher.body.freeze_below(_FROZEN_LAYERS)
    batches = [rows for _ in range(_EPOCHS) for rows in _of_equal_length(pairs, _BATCH)]
    batches = batches[: work.scaled(len(batches))]

    def loss(step: int) -> Tensor:
        rows = batches[step]
        own = {task: column[rows] for task, column in labels.items()}
        return label_loss(teacher(pairs[rows]), own) * len(rows) / _BATCH

    teacher.train()
    groups = [
        {"params": teacher.body.parameters(), "lr": _RATE},
        {"params": [*teacher.heads.parameters(), *teacher.any_good.parameters()], "lr": 5 * _RATE},
    ]
    optimise(groups, len(batches), loss, "teacher", work.folder)
    teacher.eval().requires_grad_(False)
    work.save_arrays("teacher", {k: v.cpu().numpy() for k, v in teacher.state_dict().items()})
    held_out = teacher.describe(pieces[on_device([row["pair"] for row in content["held_out"]])])
    report("teacher", held_out, teacher.tasks.labels("held_out"))
