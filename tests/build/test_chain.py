"""The rebuild command runs through every step on miniature data, and its models then serve."""

import json
import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.build.phrasing.marked import lines_by_hash

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
CORPORA = Path(os.environ.get("NLTK_DATA", "")) / "corpora"
# How many lines of each file to keep, from its start.
TEXT_LINES, LABELLED_LINES, DATA_LINES = 40, 700, 3000

pytestmark = [
    pytest.mark.skipif(not DATA.is_dir(), reason="needs the data folder, ../shared/data"),
    pytest.mark.skipif(not (CORPORA / "semcor").is_dir(), reason="needs $NLTK_DATA"),
]


def shorten(source, target, lines):
    opener = lzma.open if source.suffix == ".xz" else open
    target.parent.mkdir(parents=True, exist_ok=True)
    with opener(source, "rb") as whole, opener(target, "wb") as part:
        kept = [line for line, _ in zip(whole, range(lines), strict=False)]
        if ".conll" in source.name:  # end with a whole sentence
            kept = kept[: len(kept) - kept[::-1].index(b"\n")]
        part.writelines(kept)


def thin(source, target, lines):
    """Keep a table's header, and rows from all over it."""
    header, *rows = source.read_bytes().splitlines(keepends=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(b"".join([header, *rows[:: len(rows) // lines + 1]]))


def keep_present(source, target, data):
    """Keep the labels of the lines that the miniature texts still have."""
    header, *rows = (row.split("\t") for row in source.read_text().splitlines(keepends=True))
    present = [row for row in rows if row[1] in lines_by_hash(data, row[0])]
    target.write_text("".join(map("\t".join, [header, *present])))


def keep_known_relations(table, training):
    known = {row.split("\t")[2] for row in training.read_text().splitlines()}
    rows = [row for row in table.read_text().splitlines() if row.split("\t")[2] in known]
    table.write_text("\n".join(rows))


@pytest.fixture
def checkout(tmp_path):
    """A copy of the code with no models, beside a little of each kind of data."""
    for name in ("app", "migrations", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "docs").mkdir()
    for path in (ROOT / "data").rglob("*.tsv"):
        most = 10**6 if path.stem == "second" else LABELLED_LINES
        thin(path, tmp_path / path.relative_to(ROOT), most)
    for path in (it for it in DATA.rglob("*") if it.is_file()):
        target = tmp_path / "little" / path.relative_to(DATA)
        if path.suffix == ".tsv":
            thin(path, target, LABELLED_LINES // 2)
        else:
            shorten(path, target, DATA_LINES if path.parent == DATA else TEXT_LINES)
    keep_known_relations(tmp_path / "little/tratz-val.tsv", tmp_path / "little/tratz-train.tsv")
    for name in ("reading/lines.tsv", "reading/phrases.tsv"):
        keep_present(ROOT / "data" / name, tmp_path / "data" / name, tmp_path / "little")
    corpora = tmp_path / "nltk" / "corpora"
    for name in ("wordnet", "wordnet_ic"):
        shutil.copytree(CORPORA / name, corpora / name)
    tagged = sorted((CORPORA / "semcor").glob("*/tagfiles/*.xml"))[:15]
    for path in (CORPORA / "semcor" / "LICENSE", *tagged):
        shorten(path, corpora / path.relative_to(CORPORA), 10**6)
    return tmp_path


def test_every_model_is_rebuilt_from_nothing_and_serves(checkout):
    for name in ("torch", "transformers", "en_core_web_sm", "en_core_web_lg"):
        pytest.importorskip(name, reason=f"needs {name}")
    paths = {"PYTHONPATH": str(checkout / "app"), "NLTK_DATA": str(checkout / "nltk")}

    def run(*arguments):
        command, environment = [sys.executable, "-m", *arguments], os.environ | paths
        environment["NOUNSENSE_DATABASE_URL"] = f"sqlite:///{checkout / 'little.db'}"
        done = subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
        return done.stdout

    run("scripts.build", "--data", "little", "--scale", "0.005")
    built, shipped = ({it.name for it in (at / "models").iterdir()} for at in (checkout, ROOT))
    assert built == shipped
    context = "--context=The knife is made of steel."
    reply = json.loads(run("nounsense", "classify", "steel knives", context, "--json"))
    version = json.loads((checkout / "models/default/manifest.json").read_text())["meta"]
    assert (reply["head"], reply["contexts_used"]) == ("knife", 1)
    assert sum(reply["scores"].values()) == pytest.approx(1) and version["compounds"] < 1443
