import pytest

from nounsense import InputError

TEXT = "Zoë 🙂 bought a chocolate box.\r\nThe box was moulded from chocolate. A car door fell."


def test_offsets_slice_the_text(client, interpreter):
    compounds = client.post("/extract", json={"text": TEXT}).json()["compounds"]
    assert all(TEXT[it["start"] : it["end"]] == it["compound"] for it in compounds)
    assert {"chocolate box", "car door"} <= {it["compound"] for it in compounds}
    assert compounds == interpreter.extract(TEXT)


def test_the_other_sentences_are_contexts(interpreter):
    used = {it["compound"]: it["contexts_used"] for it in interpreter.extract(TEXT)}
    assert (used["chocolate box"], used["car door"]) == (1, 0)


@pytest.mark.parametrize("text", ["", " \n", "It rained."])
def test_a_text_may_have_no_compounds(client, text):
    assert client.post("/extract", json={"text": text}).json() == {"compounds": []}


def test_a_gathered_sentence_that_goes_unused_raises_no_flag(interpreter):
    aside = "The notice names the copyright holder."
    assert "unused_context" in interpreter.classify("copyright notice", contexts=[aside])["flags"]
    text = f"Keep the copyright notice. {aside}"
    for found in (interpreter.extract(text), interpreter.terms([text])):
        assert found and not any("unused_context" in it["flags"] for it in found)


def test_disambiguate_ranks_senses(client, interpreter):
    fields = {"dependency": "verb-object", "head": "fired", "dependent": "employees"}
    reply = client.post("/disambiguate", json=fields | {"sublanguage": None}).json()
    assert reply == interpreter.disambiguate(**fields)
    assert reply["head"]["senses"][0]["key"] == "fire%2:41:00::"
    assert sum(sense["score"] for sense in reply["head"]["senses"]) == pytest.approx(1)


def test_an_unknown_dependency_lists_the_known_ones(interpreter):
    with pytest.raises(InputError, match="verb-subject"):
        interpreter.disambiguate("verb", "fire", "gun")


def test_a_word_that_wordnet_lacks_has_no_senses(client):
    fields = {"dependency": "adjective-noun", "head": "suit", "dependent": "zqxjv"}
    reply = client.post("/disambiguate", json=fields).json()
    assert reply["head"]["senses"] and reply["dependent"]["senses"] == []


def test_an_unknown_sublanguage_lists_the_known_ones(client, problem):
    fields = {"dependency": "noun-noun", "head": "wall", "dependent": "cell", "sublanguage": "x"}
    found = problem(client.post("/disambiguate", json=fields), 422, "unknown-sublanguage")
    assert "biomedical" in found["detail"]
