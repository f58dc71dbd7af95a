"""`train` and `evaluate` say what is wrong with a file, and when a figure flatters."""

import json
import re

from nounsense.networks.compounds import CompoundEncoder
from scripts.build import LABELS
from scripts.build.labels import read_labels

VIEWS = "--views", "lexical"


def test_every_bad_row_is_named(run, rows, write_table, tmp_path):
    bad = [("oak", "chest", "", ""), ("", "chest", "material", ""), ("a", "b", "", "")]
    status, said = run("train", write_table([*bad, *rows]), "--output", tmp_path / "m")
    assert status == 2 and all(f"line {line}: " in said for line in (2, 3, 4))


def test_stray_punctuation_makes_no_new_label(run, rows, write_table):
    file = write_table([*rows, ("oak", "chest", "Material.", "")])
    status, said = run("evaluate", file, *VIEWS, "--json")
    assert (status, json.JSONDecoder().raw_decode(said)[0]["labels"]) == (
        0,
        ["material", "place", "topic"],
    )


def test_a_mistyped_label_is_refused_and_another_lone_one_is_named(run, rows, write_table):
    status, said = run("evaluate", write_table([("oak", "chest", "materail", ""), *rows]), *VIEWS)
    assert status == 2 and "line 2: " in said and "'material'" in said
    status, said = run("evaluate", write_table([("cat", "bed", "audience", ""), *rows]), *VIEWS)
    assert status == 0 and "Only one compound has the relation 'audience'" in said


def test_rows_that_the_encoder_learned_are_left_out_or_else_warned_of(run, write_table):
    labels = [it for it in read_labels(LABELS / "compounds" / "general.tsv")[:3000] if it.relation]
    known = CompoundEncoder.load().has_learned([label.pair for label in labels])
    learned, fresh = (
        [(*it.pair, it.relation) for it, seen in zip(labels, known, strict=True) if seen == wanted]
        for wanted in (True, False)
    )
    header = "modifier,head,relation"
    status, said = run("evaluate", write_table(learned[:50], header), "--model", "default")
    assert status == 0 and "has learned from 50 of the compounds" in said
    _, said = run("evaluate", write_table(learned[:50] + fresh[:30], header), "--model", "default")
    assert 20 <= int(re.search(r"of (\d+) compounds", said)[1]) <= 30 and "Warning" not in said


def test_evaluate_finds_a_model_by_name(run, rows, write_table, tmp_path, monkeypatch):
    assert run("train", write_table(rows[::2]), *VIEWS, "--output", tmp_path / "own" / "m")[0] == 0
    monkeypatch.setenv("NOUNSENSE_MODEL_DIR", str(tmp_path / "own"))
    status, said = run("evaluate", write_table(rows[1::2]), "--model", "m")
    assert status == 0 and f"of {len(rows[1::2])} compounds" in said
