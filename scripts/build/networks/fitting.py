"""The training loop, and the other pieces of PyTorch that the networks share."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nounsense.artifacts.atomic import atomic_file
from nounsense.artifacts.folder import Arrays, pack_strings

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# bfloat16 is several times faster where the processor has it, and slower elsewhere.
HAS_BFLOAT16 = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
UNLABELLED = -100
_WARM_UP, _CHECKPOINT_SECONDS = 0.06, 240
# Seven bits keep the integer matrix product from saturating on processors without VNNI.
_WEIGHT_LEVELS, _TABLE_LEVELS = 63, 127


class Module(torch.nn.Module):  # type: ignore[misc]
    """PyTorch is optional, so its types are unknown to the checker."""


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_BFLOAT16)


def on_device(values: Any) -> Tensor:
    return torch.as_tensor(np.asarray(values), device=DEVICE)


def padded(rows: Sequence[Sequence[int]], width: int, filler: int) -> Tensor:
    table = np.full((len(rows), width), filler, np.int32)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return on_device(table)


def optimise(
    groups: Iterable[dict[str, Any]],
    steps: int,
    loss: Callable[[int], Tensor],
    name: str,
    checkpoints: Path | None = None,
) -> None:
    """Run AdamW, with a short warm-up and a linear decay.

    The run's state is saved in the folder `checkpoints` every few minutes, and resumed from there.
    """
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    rates = [group["lr"] for group in optimiser.param_groups]
    parameters = [
        one for group in optimiser.param_groups for one in group["params"] if one.requires_grad
    ]
    checkpoint = checkpoints and checkpoints / f"{name}.checkpoint"
    first = _resume(checkpoint, optimiser, parameters) if checkpoint and checkpoint.exists() else 0
    saved, losses = time.monotonic(), []
    for step in range(first, steps):
        share = min(1, (step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps))
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * share
        with half_precision():
            value = loss(step)
        optimiser.zero_grad()
        torch.autograd.backward(value)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        losses.append(value.item())
        if (step + 1) % max(steps // 20, 1) == 0:
            print(f"{name}: step {step + 1} of {steps}, loss {np.mean(losses):.3f}", flush=True)
            losses = []
        if checkpoint and time.monotonic() - saved > _CHECKPOINT_SECONDS:
            with atomic_file(checkpoint) as draft:
                state = step + 1, parameters, optimiser.state_dict(), torch.get_rng_state()
                torch.save(state, draft)
            saved = time.monotonic()
    if checkpoint:
        checkpoint.unlink(missing_ok=True)


def _resume(checkpoint: Path, optimiser: Any, parameters: Sequence[Tensor]) -> int:
    step, values, state, chance = torch.load(checkpoint, map_location="cpu")
    for parameter, value in zip(parameters, values, strict=True):
        parameter.data.copy_(value)
    optimiser.load_state_dict(state)
    torch.set_rng_state(chance)
    return int(step)


def principal_components(sample: Tensor, count: int) -> Callable[[Tensor], Tensor]:
    """Project onto the standardised sample's top components, with a total variance of 1."""
    sample = sample.float()
    mean = sample.mean(0)
    spread = sample.std(0) + 1e-6
    centred = (sample - mean) / spread
    axes = torch.svd_lowrank(centred, min(count + 32, *centred.shape), niter=6)[2][:, :count]
    axes = axes / (centred @ axes).var(0).sum().sqrt() / spread[:, None]
    return lambda states: (states.float() - mean) @ axes


def batches_by_length(lengths: Tensor, size: int, epochs: float) -> list[Tensor]:
    """Shuffle rows into batches of similar length, since padding costs as much as text."""
    batches: list[Tensor] = []
    for _ in range(math.ceil(epochs)):
        rows = (lengths + torch.rand(len(lengths), device=DEVICE)).argsort().split(size)
        batches += [rows[number] for number in torch.randperm(len(rows))]
    return batches[: max(1, int(epochs * len(lengths) / size))]


def report_accuracy(name: str, logits: Mapping[str, Tensor], labels: Mapping[str, Tensor]) -> None:
    for task in sorted(logits.keys() & labels.keys()):
        known = labels[task] != UNLABELLED
        right = (logits[task].argmax(1) == labels[task])[known].float().mean()
        print(f"{name}: held-out {task} accuracy {right:.3f} on {int(known.sum())}", flush=True)


def quantised(module: Module, outputs: Mapping[str, int]) -> Arrays:
    """Give a module's parameters, with each matrix as int8 and a scale for each of its rows."""
    arrays: Arrays = {"outputs": pack_strings(list(outputs))}
    arrays["sizes"] = np.array(list(outputs.values()))
    for name, parameter in module.state_dict().items():
        values = parameter.float().cpu().numpy()
        if values.ndim == 2:
            levels = _TABLE_LEVELS if name.startswith("table") else _WEIGHT_LEVELS
            scale = np.maximum(np.abs(values).max(1), 1e-9) / levels
            arrays[f"{name}.scale"] = scale.astype(np.float32)
            values = np.round(values / scale[:, None]).astype(np.int8)
        arrays[name] = values
    return arrays


def dequantised(arrays: Arrays, module: Module) -> dict[str, Tensor]:
    """Give back the parameters that `quantised` stored for such a module."""
    state = {name: on_device(arrays[name]) for name in module.state_dict()}
    for name, values in state.items():
        if values.ndim == 2:
            state[name] = values * on_device(arrays[f"{name}.scale"])[:, None]
    return state
