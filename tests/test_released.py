"""What the first release stored still opens whole, and gives the same scores.

The release itself, taken from the repository's history, writes the files and the answers.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

RELEASE = "7e07fed"
ROOT = Path(__file__).parents[1]
WORDS = {
    "material": ("steel wood glass cotton", "knife table bowl", "is made of"),
    "place": ("forest city garden desert", "hut hotel path", "stands in the"),
}
ITEMS = [
    {"modifier": "copper", "head": "cup", "model": "own"},
    {"modifier": "zqxjv", "head": "shed", "model": "own"},
    {"compound": "stone shed", "contexts": ["The shed is made of stone."], "model": "own"},
    {"compound": "river path", "contexts": ["That path runs by a river."], "model": "own"},
]
TREEBANK = (
    "1\tfire\tfire\tVERB\tVB\t_\t0\troot\t_\t_\n2\t{0}\t{0}\tNOUN\tNN\t_\t1\tobj\t_\t_\n"
    "3\t{1}\t{1}\tNOUN\tNN\t_\t2\tconj\t_\t_\n\n"
)
TABLE = "code,sense,count\n7_VO,fire%2:30:00::,400\n7_OV,pot%1:06:00::,\n7_OV,jar%1:06:00::,\n"


def nounsense(code, folder, *arguments):
    variables = {
        "PYTHONPATH": str(code / "app"),
        "NOUNSENSE_DATABASE_URL": f"sqlite:///{folder / 'user.db'}",
        "NOUNSENSE_MODEL_DIR": str(folder / "models"),
    }
    command = [sys.executable, "-m", "nounsense", *arguments]
    ended = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True)
    assert ended.returncode == 0, ended.stderr.decode()
    return ended.stdout.decode()


def contents(code, folder, name):
    nounsense(code, folder, "corpus", "--output", "parsed", "--counts", name)
    answers = nounsense(code, folder, "classify", "--input", "items.jsonl", "--model", "own")
    return {
        "counts": {path.name: path.read_text() for path in (folder / name).iterdir()},
        "sublanguage": nounsense(code, folder, "restrictions", "export", "pottery"),
        "answers": [json.loads(line) for line in answers.splitlines()],
    }


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    code, folder = tmp_path_factory.mktemp("release"), tmp_path_factory.mktemp("user")
    archive = ["git", "archive", RELEASE, "app", "models", "migrations"]
    taken = subprocess.run(archive, cwd=ROOT, capture_output=True)
    if taken.returncode:
        pytest.skip(f"needs the repository's history, back to {RELEASE}")
    subprocess.run(["tar", "-x", "-C", code], input=taken.stdout, check=True)
    rows = [
        f"{modifier},{head},{label},The {head} {verb} {modifier}.\n"
        for label, (modifiers, heads, verb) in WORDS.items()
        for modifier in modifiers.split()
        for head in heads.split()
    ]
    (folder / "models").mkdir()
    (folder / "labels.csv").write_text("modifier,head,relation,context\n" + "".join(rows))
    (folder / "items.jsonl").write_text("\n".join(map(json.dumps, ITEMS)))
    (folder / "a.conllu").write_text(TREEBANK.format("steel", "wood") * 3)
    (folder / "pottery.csv").write_text(TABLE)
    nounsense(code, folder, "corpus", "a.conllu", "--output", "parsed", "--nouns", "nouns")
    nounsense(code, folder, "train", "labels.csv", "--output", "models/own")
    nounsense(code, folder, "restrictions", "import", "pottery", "pottery.csv")
    return folder, contents(code, folder, "before"), contents(ROOT, folder, "after")


def test_a_sublanguage_and_a_parsed_corpus_keep_their_contents(stored):
    _, before, after = stored
    assert (
        "pot%1:06:00::" in before["sublanguage"] and before["sublanguage"] == after["sublanguage"]
    )
    assert "steel" in before["counts"]["coordinations.tsv"] and before["counts"] == after["counts"]


def test_a_model_folder_keeps_its_scores(stored):
    _, before, after = stored
    assert [answer["contexts_used"] for answer in after["answers"]] == [0, 0, 1, 1]
    for old, new in zip(before["answers"], after["answers"], strict=True):
        assert new["scores"] == pytest.approx(old["scores"], abs=5e-4)
        assert new["model_version"] == old["model_version"]


def test_noun_statistics_and_an_exported_table_are_read(stored):
    folder, before, _ = stored
    (folder / "exported.tsv").write_text(before["sublanguage"])
    nounsense(ROOT, folder, "restrictions", "import", "copy", "exported.tsv")
    assert nounsense(ROOT, folder, "restrictions", "export", "copy") == before["sublanguage"]
    assert "Accuracy" in nounsense(ROOT, folder, "evaluate", "labels.csv", "--nouns", "nouns")


def test_a_database_gains_a_glossary(stored):
    folder, *_ = stored
    nounsense(ROOT, folder, "glossary", "add", "tin cups", "--relation", "place")
    answer = json.loads(nounsense(ROOT, folder, "classify", "tin cup", "--model", "own", "--json"))
    assert (answer["relation"], answer["source"]) == ("place", "glossary")
