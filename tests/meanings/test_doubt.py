"""Where the words themselves show that a reading may be false, the answer is silent."""

import pytest


@pytest.mark.parametrize("typed", ["beef/vegetable stock", "Razors & Razor Blades"])
def test_what_may_be_a_list_is_unclear(interpreter, typed):
    result = interpreter.classify(typed)
    assert "unclear" in result["flags"] and result["paraphrase"] is None


def test_a_paraphrase_keeps_to_the_typed_preposition(interpreter):
    assert interpreter.classify("cabinet under sink")["paraphrase"] is None
    assert interpreter.classify("markers for kids")["paraphrase"] == "marker for kids"
    assert interpreter.classify("neon green jacket women")["paraphrase"] == "jacket for women"


def test_a_letter_or_a_number_is_no_kind_of_thing(interpreter):
    graph = interpreter.graph(["Take vitamin D supplements."], unclear=True)
    assert "d" not in [node["id"] for node in graph["nodes"]]
    triples = [(edge["head"], edge["predicate"], edge["modifier"]) for edge in graph["edges"]]
    assert ("vitamin d", "kind_of", "vitamin") in triples


@pytest.mark.parametrize("sides", [("prenatal", "without iron"), ("modem not", "cable")])
def test_a_split_through_a_phrase_is_unclear(interpreter, sides):
    result = interpreter.classify(modifier=sides[0], head=sides[1])
    assert "unclear" in result["flags"] and result["paraphrase"] is None
