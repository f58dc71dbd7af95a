"""Measure the networks when they are trained again on less. Needs the `encoder` extra, and the
working folder of python -m scripts.build.encoder.

`labels` puts two teachers in the encoder's place: the real one, and one that learns from Tratz's
labels alone. `nouns` trains the context model without any sentence about a noun of the test cases.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from nounsense.networks.compounds import CompoundEncoder
from nounsense.numerics import Dense
from nounsense.relations.views.resources import Resources
from nounsense.training.evaluation import cross_validate, score_model
from nounsense.training.examples import read_examples, read_rows
from nounsense.training.persist import Description, save_model
from nounsense.training.trainer import Recipe, Trainer
from scripts.build import LABELS
from scripts.build.encoder.teacher import COMPONENTS, Teacher, train_teacher
from scripts.build.networks.export import export_reader
from scripts.build.networks.fitting import principal_components
from scripts.build.networks.sources import context_examples
from scripts.build.networks.work import Work
from scripts.build.reader.training import train_reader, train_reader_teacher
from scripts.measure.accuracy import show, wordings


class TeacherAsEncoder(CompoundEncoder):
    def use(self, work: Work) -> None:
        self.teacher, self.blocks = Teacher.trained(work), {}
        start = 0
        sizes = {task: head.out_features for task, head in self.teacher.heads.items()}
        for name, size in ({"states": COMPONENTS} | sizes).items():
            if name != "verb":
                self.blocks[name] = [start, start + size]
                start += size

    def encode(self, pairs: Sequence[tuple[str, str]]) -> Dense:
        nouns = self.teacher.spell([noun for pair in pairs for noun in pair])
        outputs = self.teacher.describe(nouns.unflatten(0, (-1, 2)))
        states = outputs.pop("states")
        blocks = [principal_components(states, COMPONENTS)(states)]
        blocks += [logits.softmax(1).sqrt() for logits in outputs.values()]
        return np.asarray(torch.cat(blocks, 1).cpu())


def without_model_labels(options: argparse.Namespace) -> None:
    full, plain = Work(options.work), Work(options.work / "tratz-only")
    if not plain.has("teacher"):
        content = full.json("compounds")
        rows = {
            key: [row for row in content[key] if "tratz" in row] for key in ("train", "held_out")
        }
        plain.save_json("compounds", content | rows)
        train_teacher(plain)
    examples = read_examples(options.data / "compounds-1443.tsv")
    for name, work in (("With", full), ("Without", plain)):
        torch.manual_seed(0)
        resources = Resources()
        resources.encoder = encoder = TeacherAsEncoder.load()
        encoder.use(work)
        figures = cross_validate(Trainer(examples, Recipe(), resources=resources)).figures()
        print(f"{name} the model-labelled compounds: {figures['accuracy']:.1%}", flush=True)


def without_test_nouns(options: argparse.Namespace) -> None:
    cases, work = read_rows(LABELS / "context-test.tsv"), Work(options.work / "other-nouns")
    nouns = {noun for case in cases for noun in case.pair}
    if not work.has("reader"):
        content = Work(options.work).json("sentences")
        for rows in content.values():
            rows[:] = [row for row in rows if nouns.isdisjoint(row.get("pair", row["parts"][1::2]))]
        work.save_json("sentences", content)
        train_reader_teacher(work)
        train_reader(work)
    export_reader(work.arrays("reader"), work.folder / "reader", "For comparison.\n")
    taught = [one for one in context_examples(options.data, LABELS) if nouns.isdisjoint(one.pair)]
    examples = read_examples(options.data / "compounds-1443.tsv")
    trainer = Trainer(examples, Recipe(), taught, Resources({"reader": work.folder / "reader"}))
    model = save_model(trainer, trainer.fit_all(), work.folder / "model", Description())
    known = set(wordings(taught))
    new = [case for case, own in zip(cases, wordings(cases), strict=True) if own not in known]
    print(f"Trained on {len(taught):,} sentences.")
    show("Ambiguous cases, nouns held out", score_model(model, cases))
    show("Of those, the ones in a new wording", score_model(model, new))


if __name__ == "__main__":
    sections = {"labels": without_model_labels, "nouns": without_test_nouns}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--work", type=Path, default=Path("build/encoder"))
    parser.add_argument("--only", action="append", choices=sections)
    arguments = parser.parse_args()
    for section in arguments.only or sections:
        sections[section](arguments)
