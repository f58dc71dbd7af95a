import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from nounsense.artifacts.folder import builtin
from nounsense.errors import InputError

TEXT = "She lost the olive oil bottle. The freight train was late."


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("nounsense")  # found through the entry point
    return pipeline


def results(doc, key="compounds"):
    return [span._.nounsense for span in doc.spans[key]]


def test_spans_carry_the_interpreters_results(nlp, interpreter):
    doc = nlp(TEXT)
    spans = doc.spans["compounds"]
    assert [span.text for span in spans] == ["olive oil bottle", "freight train"]
    assert results(doc) == interpreter.extract(TEXT)
    assert [span.label_ for span in spans] == [result["relation"] for result in results(doc)]
    assert doc[:1]._.nounsense is None
    assert results(nlp("")) == []


def test_documents_can_be_saved(nlp):
    doc = nlp(TEXT)
    assert results(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == results(doc)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (restored,) = DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert results(restored) == results(doc)


def test_a_saved_pipeline_keeps_its_settings(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("nounsense", config={"spans_key": "terms", "explain": True})
    nlp.to_disk(tmp_path)
    assert "explanation" in results(spacy.load(tmp_path)(TEXT), "terms")[0]


def test_several_processes_give_the_same_results(nlp):
    expected = results(nlp(TEXT))
    docs = nlp.pipe([TEXT] * 2, n_process=2, batch_size=1)
    assert [results(doc) for doc in docs] == [expected] * 2


def test_a_text_may_be_as_long_as_the_pipeline_allows(nlp):
    assert len(results(nlp(TEXT + " " * 200_000))) == 2


def test_a_span_matches_its_compound_where_the_tokens_differ(nlp):
    doc = nlp.get_pipe("nounsense")(Doc(nlp.vocab, ["He sold", "steel", "knives."]))
    (span,) = doc.spans["compounds"]
    assert span.text == span._.nounsense["compound"] == "steel knives."


def test_model_dir_is_searched(tmp_path):
    shutil.copytree(builtin("default"), tmp_path / "mine")
    nlp = spacy.blank("en")
    nlp.add_pipe("nounsense", config={"model": "mine", "model_dir": str(tmp_path)})
    assert results(nlp(TEXT))[0]["model"] == "mine"


def test_an_unknown_model_is_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("nounsense", config={"model": "nonesuch"})
    with pytest.raises(InputError, match="nonesuch"):
        nlp(TEXT)
