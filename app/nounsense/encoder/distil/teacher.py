"""A pretrained transformer that reads marked word pieces, as it is or fine-tuned."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from nounsense.artifacts.folder import Arrays
from nounsense.encoder.distil.fitting import (
    DEVICE,
    UNLABELLED,
    Module,
    on_device,
    optimise,
    principal_components,
)
from nounsense.encoder.windows import FIRST, SECOND, WHOLE

# From row numbers to their pieces and roles. The role of padding is -1.
Inputs = Callable[[Tensor], tuple[Tensor, Tensor]]
_BATCH, _RATE = 64, 2e-5
_ROWS_AT_ONCE = 4096 if DEVICE == "cuda" else 128


def label_names(rows: Sequence[Mapping[str, Any]], task: str) -> list[str]:
    return sorted({row[task] for row in rows if task in row})


def label_numbers(rows: Sequence[Mapping[str, Any]], task: str, names: Sequence[str]) -> Tensor:
    numbers = {name: number for number, name in enumerate(names)}
    return on_device([numbers.get(row.get(task, ""), UNLABELLED) for row in rows])


class Teacher(Module):
    """Its state is the mean of each role's pieces at `layers`, and each task has a linear head."""

    def __init__(self, name: str, tasks: Mapping[str, int], layers: Sequence[int] = (-1,)) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
        self.layers = layers
        width = 3 * len(layers) * self.body.config.hidden_size
        self.heads = nn.ModuleDict({task: nn.Linear(width, size) for task, size in tasks.items()})
        self.to(DEVICE)

    def forward(self, pieces: Tensor, roles: Tensor) -> dict[str, Tensor]:
        width = int((roles >= 0).sum(1).max())
        pieces, roles = pieces[:, :width].long(), roles[:, :width]
        hidden = self.body(pieces, attention_mask=roles >= 0, output_hidden_states=True)
        chosen = [hidden.hidden_states[layer] for layer in self.layers]
        members = torch.stack([roles == role for role in (FIRST, SECOND, WHOLE)], 1)
        means = (members / members.sum(2, keepdim=True).clamp(min=1)).to(chosen[0].dtype)
        states = torch.cat([(means @ layer).flatten(1) for layer in chosen], 1)
        dropped = nn.functional.dropout(states, 0.1, self.training)
        return {"states": states} | {task: head(dropped) for task, head in self.heads.items()}

    def learn(self, inputs: Inputs, labels: Mapping[str, Tensor], epochs: float, name: str) -> None:
        size = len(next(iter(labels.values())))
        order = torch.cat([torch.randperm(size, device=DEVICE) for _ in range(int(epochs) + 1)])

        def loss(step: int) -> Tensor:
            rows = order[step * _BATCH : (step + 1) * _BATCH]
            outputs = self(*inputs(rows))
            losses = [
                nn.functional.cross_entropy(
                    outputs[task].float(), labels[task][rows], reduction="sum", label_smoothing=0.05
                )
                * (1.0 if task in ("tratz", "relation") else 0.5)
                for task in self.heads
            ]
            return torch.stack(losses).sum() / _BATCH

        self.train()
        groups = [
            {"params": self.body.parameters(), "lr": _RATE},
            {"params": self.heads.parameters(), "lr": 10 * _RATE},
        ]
        optimise(groups, max(1, int(epochs * size / _BATCH)), loss, name)

    def describe(self, inputs: Inputs, lengths: Tensor, components: int) -> Arrays:
        """Give every row's logits, and its state's principal components."""
        self.eval().requires_grad_(False).zero_grad()
        if DEVICE == "cuda":
            self.bfloat16()
        sample = torch.randperm(len(lengths), device=DEVICE)[:40_000].split(_ROWS_AT_ONCE)
        states = torch.cat([self(*inputs(rows))["states"] for rows in sample])
        project = principal_components(states, components, standardise=True)
        order = lengths.argsort()
        parts: dict[str, list[Tensor]] = {}
        for rows in order.split(_ROWS_AT_ONCE):
            outputs = self(*inputs(rows))
            outputs["states"] = project(outputs["states"])
            for name, values in outputs.items():
                if name != "verb":  # it only shapes the states
                    parts.setdefault(name, []).append(values.half())
        back = order.argsort()
        return {name: np.asarray(torch.cat(part)[back].cpu()) for name, part in parts.items()}
