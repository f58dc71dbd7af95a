import shutil
from pathlib import Path

import pytest

from nounsense import InputError, Interpreter
from nounsense.cli import main


def train(output, labels):
    rows = [
        f"{m} {h},{labels[0]}"
        for m in ("steel", "wood", "glass", "iron", "silk")
        for h in ("knife", "box", "cup", "door")
    ]
    rows += [
        f"{m} {h},{labels[1]}"
        for m in ("history", "war", "art", "law", "sport")
        for h in ("book", "film", "talk", "story")
    ]
    labelled = output.parent / "labelled.csv"
    labelled.write_text("\n".join(["compound,relation", *rows]))
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["train", str(labelled), "--output", str(output), "--views", "lexical"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    train(folder / "mine", ["stuff", "ABOUT"])
    shutil.copytree(folder / "mine", folder / "broken")
    (folder / "broken" / "arrays.npz").write_bytes(b"")
    shutil.copytree(folder / "mine", folder / ".hidden")
    return folder


@pytest.fixture(scope="module")
def own(folder):
    with Interpreter(model_dir=folder) as interpreter:
        yield interpreter


def test_built_in_models_are_described(client):
    default, fine = client.get("/models").json()["models"]
    assert (default["name"], fine["name"], len(fine["labels"])) == ("default", "fine", 37)
    for model in (default, fine):
        assert set(model["definitions"]) == set(model["labels"])
        assert 0.5 < model["metrics"]["accuracy"] < 1


def test_a_users_model_answers_by_name_without_a_paraphrase(own):
    result = own.classify("history book", model="mine")
    assert (result["model"], result["relation"], result["paraphrase"]) == ("mine", "ABOUT", None)


def test_a_damaged_folder_is_refused_by_name_and_spoils_no_other(own, folder):
    with pytest.raises(InputError, match="broken is damaged") as raised:
        own.classify("history book", model="broken")
    assert str(folder) not in str(raised.value)
    listing = own.models()
    assert [model["name"] for model in listing["models"]] == ["default", "fine", "mine"]
    assert list(listing["unusable"]) == ["broken"]


def test_a_name_is_never_a_path(own, folder):
    for name in (
        str(folder / "mine"),
        f"../{folder.name}/mine",
        "./mine",
        "mine/",
        ".",
        "..",
        ".hidden",
        "lexicon",
    ):
        with pytest.raises(InputError) as raised:
            own.classify("history book", model=name)
        assert raised.value.kind == "unknown-model"


def test_a_folder_is_followed_as_it_is_added_retrained_and_removed(folder, tmp_path: Path):
    with Interpreter(model_dir=tmp_path) as interpreter:
        shutil.copytree(folder / "mine", tmp_path / "new")
        assert interpreter.classify("steel knife", model="new")["relation"] == "stuff"
        train(tmp_path / "new", ["matter", "topic"])
        assert interpreter.classify("steel knife", model="new")["relation"] == "matter"
        shutil.rmtree(tmp_path / "new")
        with pytest.raises(InputError, match="No model is named 'new'"):
            interpreter.classify("steel knife", model="new")


def test_a_folder_read_while_half_copied_loads_once_it_is_whole(folder, tmp_path):
    arrays = shutil.copytree(folder / "mine", tmp_path / "copy") / "arrays.npz"
    whole = arrays.read_bytes()
    arrays.write_bytes(whole[:100])
    interpreter = Interpreter(model_dir=tmp_path)
    assert "damaged" in interpreter.models()["unusable"]["copy"]
    arrays.write_bytes(whole)
    assert interpreter.classify("history book", model="copy")["relation"] == "ABOUT"
