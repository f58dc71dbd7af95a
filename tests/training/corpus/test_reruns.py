"""A second run on the same folder loses nothing, and counts nothing twice."""

import json
import os
import sys

import pytest

from nounsense.errors import InputError, UnavailableError
from nounsense.training.corpus import annotate, counts
from nounsense.training.corpus.parsed import Corpus, parse_corpus
from nounsense.training.corpus.workers import Workers


@pytest.fixture
def parse(tmp_path, conllu):
    def run(name, copies, progress=lambda tokens: None):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(conllu(copies))
        parse_corpus([path], tmp_path / "parsed", "", Workers(1), progress, piece_size=1500)
        return knives(tmp_path)

    return run


def knives(folder):
    corpus = Corpus.open(folder / "parsed", workers=Workers(1))
    return counts.total(corpus, counts.compounds)["steel", "knife"]


def as_first_released(folder):
    path = folder / "parsed" / "corpus.json"
    manifest = json.loads(path.read_text())
    path.write_text(json.dumps({key: manifest[key] for key in ("format", "pipeline", "shards")}))


def test_an_edited_file_takes_the_place_of_its_earlier_text(parse, tmp_path):
    assert [parse("a.conllu", copies) for copies in (5, 7, 1)] == [5, 7, 1]
    assert len(list((tmp_path / "parsed").glob("*.npz"))) == 1


def test_another_file_of_the_same_name_is_added(parse):
    assert [parse("one/a.conllu", 1), parse("two/a.conllu", 2)] == [1, 3]


def test_a_stopped_run_on_an_edited_file_leaves_the_earlier_text(parse, tmp_path):
    def stop(tokens):
        raise KeyboardInterrupt

    parse("a.conllu", 1)
    with pytest.raises(KeyboardInterrupt):
        parse("a.conllu", 6, stop)
    assert (knives(tmp_path), parse("a.conllu", 6)) == (1, 6)


def test_a_corpus_of_the_first_release_knows_an_edited_file_by_its_name(parse, tmp_path):
    parse("a.conllu", 5)
    as_first_released(tmp_path)
    assert parse("a.conllu", 7) == 7
    as_first_released(tmp_path)
    with pytest.raises(InputError, match="parse into a new folder"):
        parse("a.conllu", 1)
    assert knives(tmp_path) == 7


def test_a_second_run_at_once_is_refused(parse):
    def meanwhile(tokens):
        with pytest.raises(InputError, match="Another run"):
            parse("b.conllu", 2)

    assert parse("a.conllu", 1, meanwhile) == 1


def test_a_killed_worker_is_reported():
    with pytest.raises(UnavailableError, match="A worker was killed"):
        list(Workers(2).map(os._exit, [9]))


def test_parsing_without_spacy_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match=r"pip install \"\.\[spacy\]\""):
        annotate.load_pipeline("absent")
