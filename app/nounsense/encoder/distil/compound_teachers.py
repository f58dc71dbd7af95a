"""Choose the compounds to distil on, and have each teacher describe them."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoTokenizer

from nounsense.encoder.distil.fitting import on_device, padded, report_accuracy
from nounsense.encoder.distil.teacher import Inputs, Teacher, label_names, label_numbers
from nounsense.encoder.distil.work import FROZEN_TEACHER, TUNED_TEACHER, Work
from nounsense.encoder.windows import FIRST, OTHER, SECOND, WHOLE
from nounsense.kernels.strings import text_key

_WALKED, _INDEPENDENT, _RARE = 1_900_000, 500_000, 1_500_000
_NOUN_PIECES = 5
_EPOCHS = 4
_ALL_TASKS = ("tratz", "relation", "rule", "verb")


@dataclass(frozen=True)
class Plan:
    model: str
    prompt: str
    tasks: tuple[str, ...] = ()
    layers: tuple[int, ...] = (-1,)
    components: int = 96


_LONG = "The {m} {h} is the {h} that {mask} the {m}."
TEACHERS = {
    "frozen": Plan(FROZEN_TEACHER, _LONG, layers=(6, 8, 10), components=160),
    "long": Plan(TUNED_TEACHER, _LONG, _ALL_TASKS),
    "medium": Plan(TUNED_TEACHER, "The {m} {h}: {h} {mask} {m}", _ALL_TASKS),
    "short": Plan(TUNED_TEACHER, "The {m} {h} {mask}", _ALL_TASKS),
    "tratz-only": Plan(TUNED_TEACHER, "The {m} {h}: {h} {mask} {m}", ("tratz",)),
}


def choose_pairs(work: Work) -> None:
    """Save the held-out rows, then the real compounds, then recombinations of their nouns."""
    content, chance = work.json("compounds"), np.random.default_rng(0)
    natural = np.array(content["natural"])
    natural = natural[chance.permutation(len(natural))[: work.scaled(len(natural))]]
    held_out, train = (np.array([r["pair"] for r in content[key]]) for key in ("held_out", "train"))
    real = np.concatenate([train, natural[:, :2]])
    weights = np.concatenate([np.full(len(train), 3.0), np.sqrt(natural[:, 2])])

    def draw(count: int) -> NDArray[Any]:
        return real[chance.choice(len(real), work.scaled(count), p=weights / weights.sum())]

    def sharing(nouns: NDArray[Any], side: int) -> NDArray[Any]:
        ordered = real[real[:, side].argsort(kind="stable")]
        low, high = (ordered[:, side].searchsorted(nouns, end) for end in ("left", "right"))
        return np.asarray(ordered[chance.integers(low, high)])

    # From "steel knife" by "bread knife" and "bread box" to "steel box": likelier than chance.
    walked = draw(_WALKED)
    walked[:, 1] = sharing(sharing(walked[:, 1], 1)[:, 0], 0)[:, 1]
    independent = np.stack([draw(_INDEPENDENT)[:, 0], draw(_INDEPENDENT)[:, 1]], 1)
    rare = draw(_RARE)
    limits = np.where(chance.random(len(rare)) < 0.75, content["known"], len(content["nouns"]))
    rare[np.arange(len(rare)), chance.integers(2, size=len(rare))] = chance.integers(limits)

    pairs = np.concatenate([real, walked, independent, rare])
    codes = np.array([len(content["nouns"]), 1])
    first = np.sort(np.unique(pairs @ codes, return_index=True)[1])
    first = first[~np.isin(pairs[first] @ codes, held_out @ codes)]
    emphasis = np.concatenate([np.zeros(len(held_out)), np.where(first < len(real), 3, 1)])
    pairs = np.concatenate([held_out, pairs[first]])
    work.save_arrays("pairs", {"pairs": pairs, "emphasis": emphasis.astype(np.float32)})


class Prompter:
    """Fill a prompt with pairs of numbered nouns, on the device."""

    def __init__(self, model: str, prompt: str, nouns: list[str]) -> None:
        tokenizer = AutoTokenizer.from_pretrained(model)

        def split(texts: list[str]) -> list[list[int]]:
            return list(tokenizer(texts, add_special_tokens=False)["input_ids"])

        pieces = [own[-_NOUN_PIECES:] for own in split([f" {noun}" for noun in nouns])]
        self.nouns = padded(pieces, _NOUN_PIECES, -1)
        self.padding = tokenizer.pad_token_id
        self.segments: list[tuple[int | Tensor, int]] = []
        fields = re.split(r" ?\{(\w+)\}", prompt)
        roles = {"m": FIRST, "h": SECOND}
        self._add([tokenizer.cls_token_id], OTHER)
        for number, field in enumerate(fields):
            if number % 2 == 0:
                self._add(split([field])[0] if field else [], OTHER)
            elif field == "mask":
                self._add([tokenizer.mask_token_id], WHOLE)
            else:  # only a noun's first mention has its role
                self.segments.append(("mh".index(field), roles.pop(field, OTHER)))
        self._add([tokenizer.sep_token_id], OTHER)

    def _add(self, pieces: list[int], role: int) -> None:
        if pieces:
            self.segments.append((on_device([pieces]).int(), role))

    def lengths(self, pairs: Tensor) -> Tensor:
        return (self.nouns >= 0).sum(1)[pairs].sum(1)

    def inputs(self, pairs: Tensor) -> Inputs:
        def fill(rows: Tensor) -> tuple[Tensor, Tensor]:
            parts = [
                self.nouns[pairs[rows, part]]
                if isinstance(part, int)
                else part.expand(len(rows), -1)
                for part, _ in self.segments
            ]
            marks = [torch.full_like(p, r) for p, (_, r) in zip(parts, self.segments, strict=True)]
            pieces, roles = torch.cat(parts, 1), torch.cat(marks, 1)
            order = (pieces < 0).byte().argsort(dim=1, stable=True)
            pieces, roles = pieces.gather(1, order), roles.gather(1, order)
            return pieces.where(pieces >= 0, self.padding), roles.where(pieces >= 0, -1)

        return fill


def held_out_labels(
    content: dict[str, Any], tasks: tuple[str, ...] = _ALL_TASKS
) -> dict[str, Tensor]:
    train, held_out = content["train"], content["held_out"]
    return {task: label_numbers(held_out, task, label_names(train, task)) for task in tasks}


def run_teacher(work: Work, name: str) -> None:
    plan, content = TEACHERS[name], work.json("compounds")
    torch.manual_seed(text_key(name))
    rows = [row for row in content["train"] if any(task in row for task in plan.tasks)]
    names = {task: label_names(rows, task) for task in plan.tasks}
    teacher = Teacher(work.model(plan.model), {t: len(n) for t, n in names.items()}, plan.layers)
    prompter = Prompter(work.model(plan.model), plan.prompt, content["nouns"])
    if plan.tasks:
        labels = {task: label_numbers(rows, task, names[task]) for task in plan.tasks}
        inputs = prompter.inputs(on_device([row["pair"] for row in rows]))
        teacher.learn(inputs, labels, _EPOCHS * work.scale, name)
    pairs = on_device(work.arrays("pairs")["pairs"])
    described = teacher.describe(prompter.inputs(pairs), prompter.lengths(pairs), plan.components)
    held_out = {
        key: on_device(values[: len(content["held_out"])]) for key, values in described.items()
    }
    report_accuracy(name, held_out, held_out_labels(content))
    work.save_arrays(f"teacher-{name}", described)
