import json
import shutil

import numpy as np
import pytest

from nounsense.errors import ArtifactError
from nounsense.relations.model import Model
from nounsense.relations.views import VIEWS, resources
from nounsense.relations.views.base import Batch
from nounsense.training.examples import Example, read_examples, respell
from nounsense.training.persist import Description, save_model
from nounsense.training.trainer import Recipe, Trainer

BARE = "modifier,head,relation"


@pytest.fixture(scope="module")
def trained(rows, tmp_path_factory):
    examples = [Example((m, h), label, sentences=[text]) for m, h, label, text in rows]
    trainer = Trainer(examples, Recipe(list(VIEWS)))
    fit, path = trainer.fit_all(), tmp_path_factory.mktemp("trained") / "model"
    return trainer, fit, save_model(trainer, fit, path, Description()), path


@pytest.mark.parametrize("contexts", [False, True])
def test_a_reloaded_model_scores_as_it_did_when_trained(trained, contexts):
    trainer, fit, fresh, path = trained
    pairs = [example.pair for example in trainer.examples]
    sentences = [example.sentences * contexts for example in trainer.examples]
    model = Model.load(path)
    together = model.predict(Batch(pairs, sentences)).probabilities
    assert np.array_equal(together, fresh.predict(Batch(pairs, sentences)).probabilities)
    alone = [
        model.predict(Batch([p], [s])).probabilities[0]
        for p, s in zip(pairs, sentences, strict=True)
    ]
    np.testing.assert_allclose(alone, together, atol=1e-5)
    # The Gram matrices of training, against the folded half-precision arrays of serving.
    expected = trainer.probabilities(fit, np.arange(len(pairs)), contexts)
    np.testing.assert_allclose(together, expected, atol=1e-3)
    np.testing.assert_allclose(together.sum(1), 1)


def test_new_compounds_flags_and_explanations(trained):
    model = trained[2]
    pairs = [("plastic", "spoon"), ("zqxv", "book"), ("village", "inn")]
    sentences = [[], [], ["The inn stands in the village.", "The inn is shut."]]
    answers = model.predict(Batch(pairs, sentences), explain=True)
    assert [model.labels[best] for best in answers.probabilities.argmax(1)[::2]] == [
        "material",
        "place",
    ]
    assert "unknown_modifier" in answers.flags[1]
    assert "unused_context" in answers.flags[2]
    assert answers.contexts_used == [0, 0, 1]
    told = answers.explanations[2]
    shares = sum(view["place"] for view in told["views"].values())
    assert told["margins"]["place"] == pytest.approx(shares + told["intercepts"]["place"])
    assert "H:n stand:v" in told["contexts"][0]["read_as"]
    assert "village" in told["contexts"][1]["reason"]


def test_a_users_model_needs_no_builtin_folder(trained, monkeypatch, tmp_path):
    monkeypatch.setattr(resources, "builtin", lambda name: tmp_path / "gone")
    batch = Batch([("oak", "desk")], [["The desk is made of oak."]])
    assert Model.load(trained[3]).predict(batch).contexts_used == [1]
    shutil.copytree(trained[3], tmp_path / "copy")
    (tmp_path / "copy" / "encoder" / "network.onnx").write_bytes(b"")
    with pytest.raises(ArtifactError, match=r"network\.onnx"):
        Model.load(tmp_path / "copy")


def test_held_out_labels_do_not_reach_the_fit(rows):
    def scores(held_out_label):
        examples = [Example((m, h), label, sentences=[text]) for m, h, label, text in rows]
        for example in examples[::5]:
            example.relation = held_out_label
        trainer = Trainer(examples, Recipe(["lexical", "senses", "patterns"]))
        numbers = np.arange(len(rows))
        return trainer.probabilities(trainer.fit(numbers[numbers % 5 > 0]), numbers[::5])

    np.testing.assert_allclose(scores("place"), scores("topic"), atol=1e-9)


def test_train_without_contexts_says_so_and_flags_them(rows, write_table, run, tmp_path):
    file = write_table(rows, BARE)
    versions = []
    for name in ("first", "second"):
        status, output = run("train", file, "--output", tmp_path / name, "--views", "lexical")
        assert status == 0
        assert "bare compounds" in output
        versions.append(Model.load(tmp_path / name).version)
    assert versions[0] == versions[1]
    batch = Batch([("oak", "desk")], [["The desk is made of oak."]])
    assert "unused_context" in Model.load(tmp_path / "first").predict(batch).flags[0]
    status, output = run("evaluate", file, "--model", tmp_path / "first")
    assert (status, "trained on every compound" in output) == (2, True)


def test_evaluate_prints_figures(rows, write_table, run):
    file = write_table(rows, BARE)
    figures = json.loads(run("evaluate", file, "--views", "lexical", "--json")[1])
    assert figures["accuracy"] > 0.9
    assert figures["macro_f1"] > 0.9
    assert np.sum(figures["confusion"]) == len(rows)
    assert "Confusion matrix" in run("evaluate", file, "--views", "lexical")[1]


def test_evaluate_follows_the_fold_column(rows, write_table, run):
    by_label = write_table([(m, h, label, label) for m, h, label, _ in rows], f"{BARE},fold")
    assert json.loads(run("evaluate", by_label, "--views", "lexical", "--json")[1])["accuracy"] == 0


def test_the_smallest_set_trains(write_table, run, tmp_path):
    rows = [("oak", "desk", "A"), ("tin", "cup", "A"), ("war", "film", "B"), ("zqxv", "vxqz", "C")]
    assert run("train", write_table(rows, BARE), "--output", tmp_path / "m")[0] == 0
    assert Model.load(tmp_path / "m").predict(Batch([("oak", "desk")])).probabilities.shape == (
        1,
        3,
    )


def test_the_forms_of_a_labelled_file(write_table, tmp_path):
    expected = [Example(("honey", "bee"), "AGENT"), Example(("steel", "knife"), "INSTRUMENT")]
    (tmp_path / "original.txt").write_text(
        "honey bee ACTOR 2 2.1.4.2\nsteel knife INST 1 2.1.5.2\n"
    )
    assert read_examples(tmp_path / "original.txt") == expected
    rows = [("Honey Bees", "AGENT"), ("steel knives", "INSTRUMENT"), ("honey bee", "agent")]
    assert read_examples(write_table(rows, "Compound,Relation")) == expected


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda rows: rows[:9], [], "different relations"),
        (lambda rows: [rows[0], ("a", "b", "")], [], "line 3: the relation is empty"),
        (lambda rows: rows, ["--views", "lexcal"], "no view named 'lexcal'"),
        (lambda rows: rows, ["--views", "relational"], "only contexts"),
        (lambda rows: rows, ["--corpus", "nowhere"], "isn't a parsed corpus"),
    ],
)
def test_bad_input_is_named(rows, write_table, run, tmp_path, change, options, cause):
    status, output = run(
        "train", write_table(change(rows), BARE), "--output", tmp_path / "m", *options
    )
    assert (status, cause in output) == (2, True)
    assert not (tmp_path / "m").exists()


def test_labels_that_differ_only_in_their_encoding_are_one():
    examples = [Example(("a", "b"), label) for label in ("Cafe\u0301", "\uff29\uff2e")]
    respell(examples, ["Caf\u00e9", "IN"])
    assert [it.relation for it in examples] == ["Caf\u00e9", "IN"]
