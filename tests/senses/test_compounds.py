import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from nounsense import Interpreter
from nounsense.errors import InputError
from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.likely import NO_SENSE, LikelySenses


def keys(interpreter, compound, sublanguage=None):
    senses = interpreter.classify(compound, sublanguage=sublanguage)["senses"] or {}
    return senses.get("modifier"), senses.get("head")


def test_a_pairs_own_answer_comes_before_its_nouns():
    lexicon = Lexicon.load()
    first = lexicon.sense_start.item
    arrays = {
        "noun_answers": np.array([[[1, 80], [0, 0]], [[0, 0], [2, 90]]], np.uint8),
        "pair_steps": np.array([2], np.uint32),  # noun 1 before noun 0
        "pair_answers": np.array([[[3, 75], [0, 0]]], np.uint8),
        "usual": np.array([[0, 0, 7], [0, 1, NO_SENSE]]),
    }
    likely = LikelySenses(lexicon, arrays, ["law"])
    modifier, head = likely.general(0, 1)
    assert (modifier, head) == ((first(0) + 1, 0.8), (first(1) + 2, 0.9))
    assert likely.general(1, 0) == [(first(1) + 3, 0.75), None]
    assert likely.general(None, 1) == [None, head]
    assert likely.special(modifier, 0, None, "law")[0] == 7
    assert likely.special(head, 1, None, "law") is None
    assert likely.special(head, 1, head[0], "travel") == head
    assert likely.special(head, 1, 9, "travel") is None
    assert likely.special(head, 1, 9, None)[0] == 9


def test_each_side_has_a_confidence_or_is_null(interpreter):
    senses = interpreter.classify("river bank")["senses"]
    assert (senses["modifier"], senses["head"]) == ("river%1:17:00::", "bank%1:17:01::")
    assert 0.75 <= senses["head_confidence"] < 1
    assert [code[-3:] for code in senses["codes"]] == ["_MH", "_HM"]
    senses = interpreter.classify("zxqv employee")["senses"]
    assert senses["head"] == "employee%1:18:00::"
    assert (senses["modifier"], senses["modifier_confidence"], senses["codes"]) == (None, None, [])


@pytest.mark.parametrize(
    ("compound", "head"),
    [
        ("toothbrush", "brush%1:06:00::"),
        ("computer mouse", "mouse%1:06:00::"),
        ("fruit bat", "bat%1:05:00::"),
        ("prison cell", "cell%1:06:01::"),
        ("field point", None),
    ],
)
def test_the_partner_settles_the_head(interpreter, compound, head):
    assert keys(interpreter, compound)[1] == head


def test_idioms_and_adjectives_get_no_noun_sense(interpreter):
    assert interpreter.resolver.compound_senses([("guinea", "pig")]) != [None]
    assert interpreter.classify("guinea pig")["senses"] is None
    assert keys(interpreter, "disposable employee") == (None, "employee%1:18:00::")


def test_sublanguages_in_one_batch(interpreter):
    items = [{"compound": "bug report", "sublanguage": it} for it in (None, "Software", "nope")]
    general, software, unknown = interpreter.classify_batch(items)
    assert (general["senses"] or {}).get("modifier") != "bug%1:26:00::"
    assert software["senses"]["modifier"] == "bug%1:26:00::"
    assert unknown["error"]["type"].endswith("unknown-sublanguage")
    assert keys(interpreter, "bar member", "law")[0] == "bar%1:14:00::"
    assert keys(interpreter, "container name", "software")[0] is None  # WordNet lacks that sense
    with pytest.raises(InputError, match="law, software"):
        interpreter.extract("", sublanguage="nope")


@pytest.mark.parametrize("name", [None, "law"])
def test_a_batch_of_compounds_takes_one_query(resolver, monkeypatch, name):
    pairs = [("river", "bank"), ("zxqv", "bank"), ("car", "door"), ("jury", "trial")] * 100
    alone = [resolver.compound_senses([pair], resolver.find(name))[0] for pair in pairs]
    fetch, queries = resolver.database.fetch, []
    monkeypatch.setattr(resolver.database, "fetch", lambda *it: queries.append(it) or fetch(*it))
    assert resolver.compound_senses(pairs, resolver.find(name)) == alone
    ((sql, parameters),) = queries
    steps = [row[3] for row in fetch(f"EXPLAIN QUERY PLAN {sql}", parameters)]
    assert all("lemma=?" in step for step in steps if "heads" in step or "dependents" in step)


def test_a_users_sublanguage_keeps_its_name_until_it_is_removed(
    resolver, run, tmp_path, monkeypatch
):
    (file := tmp_path / "copy.db").write_bytes(Path(resolver.database.name).read_bytes())
    monkeypatch.setenv("NOUNSENSE_DATABASE_URL", f"sqlite:///{file}")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE sublanguages SET builtin = 0, digest = '' WHERE name = 'law'")
    (table := tmp_path / "a.csv").write_text(
        "code,sense\n1_MH,bar%1:06:04::\n1_HM,member%1:18:00::"
    )
    assert run("restrictions", "import", "law", table, "--replace")[0] == 0
    with Interpreter() as interpreter:
        senses = interpreter.classify("bar member", sublanguage="law")["senses"]
        assert (senses["modifier"], senses["codes"]) == ("bar%1:06:04::", ["1_MH", "1_HM"])
        assert run("restrictions", "remove", "law")[0] == 0
        assert keys(interpreter, "bar member", "law")[0] == "bar%1:14:00::"
