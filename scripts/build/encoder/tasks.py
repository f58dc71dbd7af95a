"""What the teacher and the encoder say of a compound, and the losses on it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from nounsense.lexicon.backoff import numbered
from nounsense.meanings.grammar import FORMS
from nounsense.meanings.predicates import NAMES
from scripts.build.networks.fitting import UNLABELLED, on_device, report_accuracy

# Each task's weight in the loss.
WEIGHTS = {
    "tratz": 1.3,
    "relation": 1.0,
    "best": 1.0,
    "link": 0.5,
    "verb": 0.5,
    "true": 0.7,
    "literal": 1.0,
    "forms": 0.4,
    "good": 0.7,
}
# The encoder is small, so it spends more of itself on the predicates.
_IMITATED = WEIGHTS | {"best": 2.0, "true": 2.0, "tratz": 1.5, "good": 2.0}
# These have one right class. `true` and `literal` are log odds. So is `good`, for a paraphrase with
# each link and each verb. `forms` has a group of classes for each link, and one for all the verbs.
CHOICES = ("tratz", "relation", "best", "link", "verb")
_SMOOTHING = 0.03
# The verdict on a wording is imitated the more, the likelier a label is to have it, up to a point.
_OFTEN_SAID, _UNSAID = 0.2, 0.001


class Tasks:
    def __init__(self, content: Mapping[str, Any]) -> None:
        self._content, self._links = content, content["links"]
        self.classes: dict[str, list[str]] = {
            task: sorted({row[task] for row in content["train"] if task in row})
            for task in ("tratz", "relation")
        }
        self.classes |= {"best": NAMES, "link": [*self._links, ""], "verb": [*content["verbs"], ""]}
        self.sizes = {task: len(names) for task, names in self.classes.items()}
        self.sizes |= {
            "true": len(NAMES),
            "literal": 1,
            "forms": (len(self._links) + 1) * len(FORMS),
            "good": self.sizes["link"] + self.sizes["verb"],
        }

    def labels(self, part: str) -> dict[str, Tensor]:
        """Number the labels of the `train` or the `held_out` rows."""
        rows = self._content[part]
        predicates = [row.get("predicates", [None]) for row in rows]
        values = {
            task: [row.get(task) for row in rows] for task in (*CHOICES, "link_form", "verb_form")
        }
        values["best"] = [own[0] for own in predicates]
        classes = self.classes | {"link_form": list(FORMS), "verb_form": list(FORMS)}
        labels = {
            task: on_device(
                [classes[task].index(v) if v in classes[task] else UNLABELLED for v in own]
            )
            for task, own in values.items()
        }
        labels["true"] = on_device([[name in own for name in NAMES] for own in predicates]).float()
        literal = [
            [0 if own[0] == "idiom" else 0.35 if "idiom" in own else 1] for own in predicates
        ]
        return labels | {"literal": on_device(literal).float(), "good": self._verdicts(rows)}

    def _verdicts(self, rows: Sequence[Mapping[str, Any]]) -> Tensor:
        columns = numbered(self.classes["link"] + self.classes["verb"])
        verdicts = np.full((len(rows), self.sizes["good"]), UNLABELLED, np.int8)
        for own, row in zip(verdicts, rows, strict=True):
            for words, good in row.get("good", {}).items():
                own[columns[words]] = good
        return on_device(verdicts)


def label_loss(outputs: Mapping[str, Tensor], labels: Mapping[str, Tensor]) -> Tensor:
    """Give the mean over the rows. A row adds nothing for a task in which it has no label."""

    def choice(logits: Tensor, right: Tensor) -> Tensor:
        return cross_entropy(logits.float(), right, reduction="sum", label_smoothing=_SMOOTHING)

    losses = {task: choice(outputs[task], labels[task]) for task in CHOICES}
    judged = labels["best"] != UNLABELLED
    for task, known in (("true", judged), ("literal", judged), ("good", labels["good"] >= 0)):
        logits, right = outputs[task][known].float(), labels[task][known].float()
        losses[task] = binary_cross_entropy_with_logits(logits, right, reduction="sum")
    forms = outputs["forms"].unflatten(1, (-1, len(FORMS)))
    after_link = forms[torch.arange(len(forms)), labels["link"].clamp(min=0)]
    losses["forms"] = choice(after_link, labels["link_form"])
    losses["forms"] += choice(forms[:, -1], labels["verb_form"])
    return torch.stack([WEIGHTS[task] * losses[task] for task in WEIGHTS]).sum() / len(judged)


def imitation_loss(outputs: Mapping[str, Tensor], targets: Mapping[str, Tensor]) -> Tensor:
    """Add the squared error of the states to each task's cross-entropy with the teacher."""

    def divergence(mine: Tensor, theirs: Tensor) -> Tensor:
        mine, theirs = mine.log_softmax(-1), theirs.float().log_softmax(-1)
        return (theirs.exp() * (theirs - mine)).sum(-1)

    losses = {task: divergence(outputs[task], targets[task]).mean() for task in CHOICES}
    for task in ("true", "literal"):
        chances = targets[task].float().sigmoid()
        each = binary_cross_entropy_with_logits(outputs[task], chances, reduction="none")
        losses[task] = each.sum(1).mean()
    mine, theirs = (own["forms"].unflatten(1, (-1, len(FORMS))) for own in (outputs, targets))
    # A sentence may call for any link, so the unlikely ones count a little too.
    likely = targets["link"].float().softmax(1) + 0.05
    likely[:, -1] = 0.5
    losses["forms"] = (divergence(mine, theirs) * likely).sum(1).mean()
    said = torch.cat([targets[task].float().softmax(1) for task in ("link", "verb")], 1)
    said = (said / _OFTEN_SAID).clamp(max=1) / 2
    said[:, [likely.shape[1] - 1, -1]] = 0  # "no link" and "no verb"
    chances = targets["good"].float().sigmoid()
    losses["good"] = binary_cross_entropy_with_logits(
        outputs["good"], chances, said + _UNSAID, reduction="sum"
    ) / len(said)
    states = 2 * (outputs["states"] - targets["states"]).square().sum(1).mean()
    return states + torch.stack([_IMITATED[task] * losses[task] for task in WEIGHTS]).sum()


def report(name: str, outputs: Mapping[str, Tensor], labels: Mapping[str, Tensor]) -> None:
    report_accuracy(name, outputs, {task: labels[task] for task in CHOICES})
    judged = labels["best"] != UNLABELLED
    right = labels["true"].gather(1, outputs["true"].argmax(1, keepdim=True))[judged].mean()
    print(f"{name}: held-out predicate true {right:.3f} on {int(judged.sum())}", flush=True)
