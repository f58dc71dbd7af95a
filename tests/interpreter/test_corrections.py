"""Entries overrule the model, and the rest of a result agrees with them."""

import pytest

from nounsense.meanings.predicates import NAMES

pytestmark = pytest.mark.usefixtures("empty_glossary")


@pytest.mark.parametrize(
    "spellings",
    [
        ("tea pot", "Teapots", "TEA-POT", "the tea_pots"),
        ("colour chart", "Color charts"),
        ("crème brûlée torch", "creme brulee torches"),
        ("chef's knife", "chef knives"),
        ("teapot lid", "tea pot lids", "tea-pot lid"),
        ("T-shirt printer", "t shirt printers", "tshirt printer"),
        ("sports car", "sportscars"),
        ("zorb flange", "zorbflange", "Zorb-Flanges", "zorbflanges"),
    ],
)
def test_an_entry_holds_for_every_spelling(interpreter, spellings):
    for stored in spellings:
        interpreter.put_entry(stored, paraphrase=stored)
        assert len(interpreter.glossary()) == 1
        if " " in stored or stored == "Teapots":
            results = interpreter.classify_batch(spellings)
            assert [it.get("paraphrase") for it in results] == [stored] * len(spellings)


@pytest.mark.parametrize(
    ("stored", "other"),
    [("car spot", "car pot"), ("night rain", "nigh train"), ("oil price", "price oil")],
)
def test_an_entry_holds_for_no_other_compound(interpreter, stored, other):
    interpreter.put_entry(stored, predicate="about")
    assert interpreter.classify(other)["source"] == "model"


@pytest.mark.parametrize("compound", ["steel knife", "hot dog", "Oxford Street", "zqxj blorft"])
def test_the_rest_agrees_with_a_predicate(interpreter, compound):
    before = interpreter.classify(compound)
    for predicate in NAMES:
        interpreter.put_entry(compound, predicate=predicate)
        result = interpreter.classify(compound)
        assert result["meaning"] == {"predicate": predicate, "confidence": 1, "alternatives": []}
        assert (result["source"], result["scores"]) == ("glossary", before["scores"])
        assert "unclear" not in result["flags"]
        assert ("lexicalised" in result["flags"]) == (predicate == "idiom")
        if predicate in ("idiom", "named"):
            assert result["paraphrase"] is None
        elif predicate == "counters" and compound != "hot dog":
            assert " against " in result["paraphrase"] and "name" not in result["flags"]


def test_a_changed_predicate_is_worded_afresh(interpreter):
    interpreter.put_entry("Steel knife", predicate="Made of")
    assert interpreter.classify("steel knife")["paraphrase"] == "knife made of steel"
    interpreter.put_entry("steel knife", predicate="acts_on")
    stated = interpreter.classify("steel knife", contexts=["The knife is made of steel."])
    assert stated["paraphrase"].startswith("knife for ")


def test_the_scores_agree_with_a_relation(interpreter):
    before = interpreter.classify("zqxj blorft")
    interpreter.put_entry("zqxj blorft", relation="about")
    result = interpreter.classify("zqxj blorft")
    assert (result["relation"], result["confidence"]) == ("ABOUT", 1)
    assert next(iter(result["scores"].items())) == ("ABOUT", sum(result["scores"].values()))
    assert result["scores"].keys() == before["scores"].keys()
    assert "uncertain" not in result["flags"] and result["meaning"] == before["meaning"]


def test_a_built_in_label_corrects_only_its_own_model(interpreter):
    before = interpreter.classify("oil price", model="fine")
    interpreter.put_entry("oil price", relation="IN")
    assert interpreter.classify("oil price", model="fine") == before
    interpreter.put_entry("oil price", relation="cost", predicate="paid_for")
    result = interpreter.classify("oil price", model="fine")
    assert (result["scores"]["cost"], result["meaning"]["predicate"]) == (1, "paid_for")


def test_inner_parts_and_texts_are_corrected(interpreter):
    interpreter.put_entry("olive oils", paraphrase="green gold")
    whole = interpreter.classify(modifier="olive oil", head="bottle")
    assert (whole["source"], whole["parts"][0]["paraphrase"]) == ("model", "green gold")
    assert [it["paraphrase"] for it in interpreter.extract("We buy olive oil.")] == ["green gold"]


def test_an_ignored_term_is_not_found_but_can_be_asked_about(interpreter):
    text = "The freight trains passed a forest hut with an olive oil bottle."
    interpreter.put_entry("Freight-Train", ignore=True)
    interpreter.put_entry("olive oil", ignore=True)
    found = interpreter.extract(text)
    assert [it["compound"] for it in found] == ["forest hut", "olive oil bottle"]
    assert "olive oil" not in [it["compound"] for it in found[1].get("parts", [])]
    assert interpreter.classify("freight train")["source"] == "model"


def test_a_parse_follows_the_glossary(interpreter):
    interpreter.put_entry("leather shoe", predicate="resembles")
    black, leather = interpreter.parse("black leather shoes")["modifiers"]
    assert (leather["predicate"], leather["confidence"]) == ("resembles", 1)
    assert (black["source"], leather["source"]) == ("model", "glossary")


def test_a_phrase_with_a_preposition_has_only_its_own_entry(interpreter):
    interpreter.put_entry("steel knife", predicate="made_of")
    assert interpreter.classify("knife for steel")["source"] == "model"
    interpreter.put_entry("knives for steel", predicate="acts_on")
    assert interpreter.classify("knife for steel")["source"] == "glossary"


def test_a_graph_follows_the_glossary(interpreter):
    interpreter.put_entry("freight train", ignore=True)
    interpreter.put_entry("forest huts", predicate="made_of")
    edge, kind = interpreter.graph(["The freight train passed a forest hut."])["edges"]
    assert (edge["predicate"], edge["confidence"], edge["source"]) == ("made_of", 1, "glossary")
    assert kind["head"] == "forest hut"


def test_a_batch_asks_after_the_glossary_once(interpreter, monkeypatch):
    compounds = [f"{noun} box" for noun in ("shoe", "tool", "steel", "olive oil")]
    interpreter.put_entry("shoe box", predicate="about")
    interpreter.classify("shoe box")
    database, queries = interpreter.resolver.database, []
    fetch = database.fetch
    monkeypatch.setattr(database, "fetch", lambda *it: queries.append(it[0]) or fetch(*it))
    monkeypatch.setattr(database, "reading", None)
    interpreter.classify_batch(compounds)
    monkeypatch.undo()
    assert sum("glossary" in sql for sql in queries) == 1
