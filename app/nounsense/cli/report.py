"""Print an evaluation's figures for a person."""

from collections.abc import Mapping
from typing import Any

import typer


def print_figures(figures: Mapping[str, Any]) -> None:
    """The confusion matrix numbers its columns, so that long labels and many of them still fit."""
    lines = [
        f"Accuracy           {figures['accuracy']:.1%} of {figures['scored']:,} compounds",
        f"Macro F1           {figures['macro_f1']:.1%}",
        f"Weighted F1        {figures['weighted_f1']:.1%}",
        f"Calibration error  {figures['calibration_error']:.3f}",
    ]
    if figures["sure_accuracy"] is not None:
        lines.append(
            f"Not uncertain      {figures['sure_coverage']:.1%} of them, "
            f"{figures['sure_accuracy']:.1%} right"
        )
    if skipped := figures["compounds"] - figures["scored"]:
        lines.append(
            f"Not scored         {skipped:,} that the model or its encoder has learned from"
        )
    names = [f"{number:>3} {label}" for number, label in enumerate(figures["labels"], 1)]
    width = max(map(len, names))
    lines += ["", f"{'':{width}}  Precision  Recall      F1  Compounds"]
    for name, row in zip(names, figures["per_class"].values(), strict=True):
        lines.append(
            f"{name:{width}}  {row['precision']:9.1%}  {row['recall']:6.1%}  {row['f1']:6.1%}"
            f"  {row['support']:9,}"
        )
    cell = len(str(max(len(names), *map(max, figures["confusion"])))) + 1
    lines += ["", "Confusion matrix (rows are true relations, columns are answers)"]
    for name, counts in [
        ("", range(1, len(names) + 1)),
        *zip(names, figures["confusion"], strict=True),
    ]:
        lines.append(f"{name:{width}} " + "".join(f"{count:{cell}}" for count in counts))
    typer.echo("\n".join(lines))
