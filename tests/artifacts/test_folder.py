import json
import subprocess
import sys

import numpy as np
import pytest

from nounsense.artifacts import atomic
from nounsense.artifacts.folder import Folder, write_folder
from nounsense.errors import ArtifactError, InputError


def write(path, value=1, **options):
    return write_folder(path, "toy", card="A toy.", arrays={"x": np.array([value])}, **options)


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_folder_is_replaced_whole(tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(atomic, "_exchange", lambda first, second: False)
    first, second = write(tmp_path / "toy"), write(tmp_path / "toy", 2)
    assert second.arrays()["x"].tolist() == [2]
    assert first.digest != second.digest
    assert [entry.name for entry in tmp_path.iterdir()] == ["toy"]


def test_equal_content_has_equal_digests(tmp_path):
    assert write(tmp_path / "a").digest == write(tmp_path / "b").digest


def test_a_killed_writer_leaves_the_earlier_folder(tmp_path):
    before = write(tmp_path / "toy")
    program = (
        "import os, sys, pathlib, shutil\n"
        "from nounsense.artifacts.folder import write_folder\n"
        "shutil.copytree = lambda *a, **k: os._exit(9)\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "write_folder(path, 'toy', card='', files={'a': b'new'}, folders={'b': path})"
    )
    assert subprocess.run([sys.executable, "-c", program, before.path]).returncode == 9
    assert Folder.open(before.path, "toy") == before


@pytest.mark.parametrize("name", ["arrays.npz", "manifest.json"])
def test_damage_is_refused_by_name(tmp_path, name):
    file = write(tmp_path / "toy").path / name
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(ArtifactError, match=f"toy is damaged: {name}"):
        Folder.open(tmp_path / "toy", "toy")


def test_an_edited_manifest_is_refused(tmp_path):
    manifest = write(tmp_path / "toy", meta={"labels": ["A"]}).path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"meta": {"labels": ["B"]}}))
    with pytest.raises(ArtifactError, match="has changed"):
        Folder.open(tmp_path / "toy", "toy")


def test_a_newer_format_and_another_kind_are_refused(tmp_path):
    path = write(tmp_path / "toy", format_version=2).path
    with pytest.raises(ArtifactError, match=r"format 2.*Upgrade"):
        Folder.open(path, "toy")
    with pytest.raises(ArtifactError, match="not a model folder"):
        Folder.open(path, "model", 2)


def test_a_users_files_are_never_overwritten(tmp_path):
    (write(tmp_path / "toy").path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        write(tmp_path / "toy")
    with pytest.raises(InputError, match="isn't a toy folder"):
        write(tmp_path)
    assert (tmp_path / "toy" / "notes.txt").read_text() == "mine"
