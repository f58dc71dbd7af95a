"""No command writes over its input or the database, and a draft is private."""

import os
import sys

import pytest

from nounsense.artifacts.atomic import atomic_file
from nounsense.artifacts.folder import write_folder
from nounsense.cli import classify
from nounsense.errors import InputError

CONLLU = (
    "1\tsteel\tsteel\tNOUN\tNN\t_\t2\tcompound\t_\t_\n2\tpan\tpan\tNOUN\tNN\t_\t0\troot\t_\t_\n"
)


def test_counts_may_not_replace_the_pairs(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.conllu").write_text(CONLLU)
    (pairs := tmp_path / "compounds.tsv").write_text("compound\nsteel pan\n")
    status, said = run("corpus", "a.conllu", "--output", "p", "--counts", ".", "--pairs", pairs)
    assert (status, pairs.read_text()) == (2, "compound\nsteel pan\n")
    assert "one of this command's inputs" in said


@pytest.mark.parametrize("ending", ["", "-wal"])
def test_an_export_may_not_replace_the_database(run, interpreter, ending):
    interpreter.prepare()
    database = os.environ["NOUNSENSE_DATABASE_URL"].removeprefix("sqlite:///")
    status, said = run("restrictions", "export", "travel", "--output", database + ending)
    assert status == 2 and "nounsense's database" in said
    assert run("db", "status")[0] == 0


def test_standard_input_counts_as_an_input(run, tmp_path, monkeypatch):
    (path := tmp_path / "in.csv").write_text("compound\ncar door\n")
    with path.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert run("classify", "--input", "-", "--output", path)[0] == 2
    assert path.read_text() == "compound\ncar door\n"


def test_a_file_inside_a_copied_folder_is_not_deleted(tmp_path):
    inner = write_folder(tmp_path / "inner", "encoder", card="")
    write_folder(tmp_path / "model", "model", card="", folders={"encoder": inner.path})
    (notes := tmp_path / "model" / "encoder" / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt, which would be lost"):
        write_folder(tmp_path / "model", "model", card="")
    assert notes.read_text() == "mine"


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
def test_nobody_else_can_read_a_draft(tmp_path):
    with atomic_file(tmp_path / "out.csv") as draft:
        draft.write_text("private")
        assert draft.parent != tmp_path and not draft.parent.stat().st_mode & 0o077
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]


def test_running_out_of_memory_is_one_line(run, monkeypatch):
    def exhausted(model_dir):
        raise MemoryError

    monkeypatch.setattr(classify, "open_interpreter", exhausted)
    status, said = run("classify", "steel knife")
    assert status == 2 and said.startswith("Error: Memory ran out")
