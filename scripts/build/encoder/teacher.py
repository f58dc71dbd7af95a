"""The compound encoder's teacher: MPNet, fine-tuned on several kinds of label at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from scripts.build.encoder.tasks import Tasks, label_loss, report
from scripts.build.networks.fitting import (
    DEVICE,
    HAS_BFLOAT16,
    Module,
    batches_by_length,
    half_precision,
    on_device,
    optimise,
    padded,
)
from scripts.build.networks.work import Work

START = "sentence-transformers/all-mpnet-base-v2"
_LAYERS, _FROZEN_LAYERS = (8, 12), 3
_EPOCHS, _BATCH, _RATE = 3, 256, 1.7e-4
_NOUN_PIECES, _ROWS_AT_ONCE = 5, 256
_OPENING, _MODIFIER, _HEAD, _CLOSING = range(4)


class Teacher(Module):
    """It reads "modifier head". Its state is the opening mark's and each noun's, at two layers."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__()
        dropouts = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.body = AutoModel.from_pretrained(START, add_pooling_layer=False, **dropouts)
        self.tokenizer = AutoTokenizer.from_pretrained(START)
        self.tasks = Tasks(content)
        width = 3 * len(_LAYERS) * self.body.config.hidden_size
        self.heads = nn.Linear(width, sum(self.tasks.sizes.values()))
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
        pieces = self.tokenizer(list(nouns), add_special_tokens=False)["input_ids"]
        return padded([own[-_NOUN_PIECES:] for own in pieces], _NOUN_PIECES, -1)

    def forward(self, pairs: Tensor) -> dict[str, Tensor]:
        """`pairs` holds the two nouns of each compound, as `spell` gives them."""
        words = self.tokenizer
        ends = on_device([[words.cls_token_id, words.sep_token_id]]).expand(len(pairs), -1)
        pieces = torch.cat([ends[:, :1], pairs.flatten(1), ends[:, 1:]], 1)
        roles = on_device(
            [_OPENING, *[_MODIFIER] * _NOUN_PIECES, *[_HEAD] * _NOUN_PIECES, _CLOSING]
        )
        width = int((pieces >= 0).sum(1).max())
        order = (pieces < 0).byte().argsort(dim=1, stable=True)[:, :width]
        pieces = pieces.gather(1, order)
        real = pieces >= 0
        hidden = self.body(
            pieces.where(real, words.pad_token_id), real.long(), output_hidden_states=True
        )
        members = torch.stack([roles[order] == role for role in (_OPENING, _MODIFIER, _HEAD)], 1)
        members &= real[:, None]
        means = members / members.sum(2, keepdim=True).clamp(min=1)
        pooled = torch.cat([means @ hidden.hidden_states[at] for at in _LAYERS], 1)
        states = nn.functional.layer_norm(pooled.float(), pooled.shape[-1:]).flatten(1)
        logits = self.heads(nn.functional.dropout(states, 0.1, self.training) / 2)
        sizes = self.tasks.sizes
        return {"states": states} | dict(
            zip(sizes, logits.split([*sizes.values()], 1), strict=True)
        )

    def describe(self, pairs: Tensor) -> dict[str, Tensor]:
        order = (pairs >= 0).sum((1, 2)).argsort()
        with half_precision():
            parts = [self(pairs[rows]) for rows in order.split(_ROWS_AT_ONCE)]
        back = order.argsort()
        return {name: torch.cat([part[name] for part in parts])[back].float() for name in parts[0]}


def train_teacher(work: Work) -> None:
    torch.manual_seed(0)
    content = work.json("compounds")
    teacher = Teacher(content)
    teacher.body.embeddings.requires_grad_(False)
    teacher.body.encoder.relative_attention_bias.requires_grad_(False)
    teacher.body.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
    pieces, labels = teacher.spell(content["nouns"]), teacher.tasks.labels("train")
    pairs = pieces[on_device([row["pair"] for row in content["train"]])]
    batches = batches_by_length((pairs >= 0).sum((1, 2)), _BATCH, _EPOCHS * min(work.scale, 1))

    def loss(step: int) -> Tensor:
        rows = batches[step]
        return label_loss(teacher(pairs[rows]), {task: own[rows] for task, own in labels.items()})

    teacher.train()
    groups = [
        {"params": teacher.body.parameters(), "lr": _RATE},
        {"params": teacher.heads.parameters(), "lr": 5 * _RATE},
    ]
    optimise(groups, len(batches), loss, "teacher", work.folder)
    teacher.eval().requires_grad_(False)
    work.save_arrays("teacher", {k: v.cpu().numpy() for k, v in teacher.state_dict().items()})
    held_out = teacher.describe(pieces[on_device([row["pair"] for row in content["held_out"]])])
    report("teacher", held_out, teacher.tasks.labels("held_out"))
