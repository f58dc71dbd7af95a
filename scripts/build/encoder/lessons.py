"""Have the teacher describe many compounds, and each noun, for the encoder to imitate."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from scripts.build.encoder.teacher import Teacher
from scripts.build.labels import loosely
from scripts.build.networks.fitting import on_device, principal_components
from scripts.build.networks.work import Work

NOUN_WIDTH, COMPONENTS = 256, 192
_ROWS_IN_A_PART = 20_000
_CORPUS_COMPOUNDS, _SWAPS_IN_LABELLED = 380_000, 140_000
_LEAST_PAIRS, _NEIGHBOURS = 6, 12
Pairs = NDArray[np.int64]


def _neighbours(vectors: Tensor) -> Pairs:
    units = torch.nn.functional.normalize(vectors)
    nearest = [(some @ units.T).topk(_NEIGHBOURS + 1).indices[:, 1:] for some in units.split(2000)]
    return np.asarray(torch.cat(nearest).cpu())


def _for_rare_nouns(pairs: Pairs, neighbours: Pairs, chance: np.random.Generator) -> Pairs:
    """Put each noun that is in few compounds into some compounds of its neighbours."""
    nouns = pairs.ravel()
    uses, places = np.bincount(nouns, minlength=len(neighbours)), nouns.argsort(kind="stable")
    rare = np.repeat(np.arange(len(uses)), np.maximum(_LEAST_PAIRS - uses, 0))
    lenders = neighbours[rare, chance.integers(_NEIGHBOURS, size=len(rare))]
    rare, lenders = rare[uses[lenders] > 0], lenders[uses[lenders] > 0]
    taken = places[(uses.cumsum() - uses)[lenders] + chance.integers(uses[lenders])]
    made: Pairs = pairs[taken // 2]
    made[np.arange(len(made)), taken % 2] = rare
    return made


def _lesson_pairs(work: Work, content: Mapping[str, Any], neighbours: Pairs) -> Tensor:
    """Give the held-out rows, the labelled ones, and then others that no test has: a sample of the
    corpus's that favours the frequent, and compounds in which a neighbour replaces one noun."""
    chance, nouns = np.random.default_rng(0), content["nouns"]
    held_out, train, natural = (
        np.array([row["pair"] for row in content[part]])
        for part in ("held_out", "train", "natural")
    )
    train = np.unique(train, axis=0)
    counts = np.array([min(row["count"], 20) for row in content["natural"]])
    natural = natural[np.argsort(-(chance.random(len(natural)) ** (1 / counts)))]
    natural = natural[: work.scaled(_CORPUS_COMPOUNDS)]
    swapped = train[chance.integers(len(train), size=work.scaled(_SWAPS_IN_LABELLED))]
    rows, sides = np.arange(len(swapped)), chance.integers(2, size=len(swapped))
    swapped[rows, sides] = neighbours[
        swapped[rows, sides], chance.integers(_NEIGHBOURS, size=len(rows))
    ]
    rare = _for_rare_nouns(np.concatenate([train, natural, swapped]), neighbours, chance)
    others = np.unique(np.concatenate([natural, swapped, rare[: work.scaled(len(rare))]]), axis=0)
    barred = set(map(tuple, content["barred"])) | {loosely((nouns[m], nouns[h])) for m, h in train}
    others = others[[loosely((nouns[m], nouns[h])) not in barred for m, h in others.tolist()]]
    return on_device(np.concatenate([held_out, train, chance.permutation(others)]))


def describe_nouns(work: Work) -> None:
    """A noun's vector is the teacher's state for it as both modifier and head."""
    torch.manual_seed(0)
    teacher = Teacher.trained(work)
    pieces = teacher.spell(work.json("compounds")["nouns"])
    states = teacher.describe(torch.stack([pieces, pieces], 1))["states"]
    vectors = principal_components(states[::3], NOUN_WIDTH)(states)
    work.save_arrays("nouns", {"vectors": vectors.cpu().numpy()})


def give_lessons(work: Work) -> None:
    """Save the teacher's outputs a part at a time."""
    content, teacher = work.json("compounds"), Teacher.trained(work)
    neighbours = _neighbours(on_device(work.arrays("nouns")["vectors"]))
    pieces, pairs = teacher.spell(content["nouns"]), _lesson_pairs(work, content, neighbours)
    torch.manual_seed(0)
    sample = pairs[len(content["held_out"]) :]
    sample = sample[torch.randperm(len(sample))[: COMPONENTS + work.scaled(_ROWS_IN_A_PART // 2)]]
    project = principal_components(teacher.describe(pieces[sample])["states"], COMPONENTS)
    parts = pairs.split(_ROWS_IN_A_PART)
    for number, part in enumerate(parts):
        if not work.has(f"lessons-{number}"):
            print(f"lessons: part {number + 1} of {len(parts)}", flush=True)
            outputs = teacher.describe(pieces[part])
            outputs["states"] = project(outputs["states"])
            arrays = {name: values.half().cpu().numpy() for name, values in outputs.items()}
            work.save_arrays(f"lessons-{number}", arrays | {"pairs": part.cpu().numpy()})
    work.save_json("lessons", {"parts": len(parts)})
