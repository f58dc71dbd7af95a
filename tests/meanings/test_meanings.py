import csv
from pathlib import Path

import pytest

from nounsense import ArtifactError, Interpreter
from nounsense.artifacts.folder import Folder, builtin
from nounsense.meanings.model import MeaningModel
from nounsense.meanings.predicates import NAMES
from nounsense.networks.compounds import CompoundEncoder

with Path(__file__).with_name("paraphrases.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["compound"])
def test_an_answer_is_true_or_in_doubt(interpreter, case):
    reply = interpreter.classify(case["compound"])
    assert (
        reply["meaning"]["predicate"] in case["predicates"].split() or "unclear" in reply["flags"]
    )
    assert reply["paraphrase"] != case["false paraphrase"]


@pytest.mark.parametrize("model", ["default", "fine"])
def test_the_meaning_has_a_direction(interpreter, model):
    one, other = (interpreter.classify(it, model=model) for it in ("garden house", "house garden"))
    assert one["meaning"]["predicate"] == "located_in"
    assert other["meaning"]["predicate"] in ("part_of", "belongs_to")
    assert interpreter.classify("steel knives", model=model)["paraphrase"] == "knife made of steel"


def test_alternatives_follow_the_predicate_in_order(interpreter):
    meaning = interpreter.classify("bread knife")["meaning"]
    confidences = [it["confidence"] for it in (meaning, *meaning["alternatives"])]
    assert len(confidences) > 1 and confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize("compound", ["butterfly", "hot dog", "rat race"])
def test_an_idiom_is_flagged_and_not_paraphrased(interpreter, compound):
    reply = interpreter.classify(compound)
    assert reply["literalness"] < 0.5 < interpreter.classify("steel knife")["literalness"]
    assert "lexicalised" in reply["flags"] and reply["paraphrase"] is None


@pytest.mark.parametrize("compound", ["Mary Johnson", "Puma trainers", "zqxjv wqkzp"])
def test_names_and_nonsense_are_not_paraphrased(interpreter, compound):
    assert interpreter.classify(compound)["paraphrase"] is None


@pytest.mark.parametrize("modifier", ["purple", "beige", "white", "women's", "toddler", "nurse"])
def test_colours_and_people_are_never_materials(interpreter, modifier):
    heads = ["blanket", "pie", "wall", "slipper", "statue", "soup"]
    for reply in interpreter.classify_batch(f"{modifier} {head}" for head in heads):
        assert reply["meaning"]["predicate"] != "made_of"
        assert " made " not in (reply["paraphrase"] or "")


def test_new_words_are_known(interpreter):
    for word in ("covid", "bitcoin", "tiktok", "kubernetes"):
        reply = interpreter.classify(f"{word} tutorial")
        assert "unknown_modifier" not in reply["flags"] and reply["modifier"] == word


def test_every_predicate_is_defined(interpreter):
    definitions = interpreter.models()["predicates"]
    assert list(definitions) == NAMES and len(NAMES) == 30 and all(definitions.values())


def test_a_folder_built_for_another_encoder_is_refused():
    folder = Folder.open(builtin("meanings"), "meanings")
    other = Folder(folder.path, folder.meta | {"encoder": "another"}, folder.digest)
    with pytest.raises(ArtifactError, match="another encoder"):
        MeaningModel(other, CompoundEncoder.load())


def test_own_labels_have_no_meaning_and_take_their_own_wordings(run, tmp_path):
    nouns = {
        "stuff": "oak steel wool clay glass silk",
        "place": "garden office beach city farm hall",
    }
    rows = [
        f"{modifier} {head},{label}\n"
        for label, modifiers in nouns.items()
        for modifier in modifiers.split()
        for head in ("table", "chair", "box", "lamp", "mat")
    ]
    (labels := tmp_path / "labels.csv").write_text("compound,relation\n" + "".join(rows))
    definitions = tmp_path / "definitions.csv"
    command = "train", labels, "--definitions", definitions, "--output", tmp_path / "models" / "own"
    definitions.write_text("relation,definition,wording\nStuff,,M is in H\n")
    assert "between the head and the modifier" in run(*command)[1]
    definitions.write_text("relation,definition,wording\nStuff,,H made of M\nplace,,\n")
    assert run(*command)[0] == 0
    with Interpreter(model_dir=tmp_path / "models") as own:
        made, placed = (own.classify(it, model="own") for it in ("copper table", "kitchen chair"))
    assert (made["meaning"], made["paraphrase"]) == (None, "table made of copper")
    assert (placed["relation"], placed["paraphrase"]) == ("place", None)
