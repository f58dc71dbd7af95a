import pytest

RELATIONS = {"BE", "HAVE", "IN", "AGENT", "INSTRUMENT", "ABOUT"}
FIELDS = [
    "compound", "modifier", "head", "meaning", "paraphrase", "literalness", "source", "relation",
    "confidence", "scores", "senses", "contexts_used", "flags", "model", "model_version",
]  # fmt: skip


@pytest.fixture
def classify(client):
    def send(**fields):
        reply = client.post("/classify", json=fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return send


def test_reply_has_lemmas_and_probabilities(classify):
    result = classify(compound="Steel Knives")
    assert list(result) == FIELDS
    assert (result["compound"], result["modifier"], result["head"]) == (
        "Steel Knives",
        "steel",
        "knife",
    )
    assert set(result["scores"]) == RELATIONS
    assert sum(result["scores"].values()) == pytest.approx(1)
    assert list(result["scores"].values()) == sorted(result["scores"].values(), reverse=True)
    assert (result["relation"], result["confidence"]) == next(iter(result["scores"].items()))
    assert "knife" in result["paraphrase"] and "steel" in result["paraphrase"]


def test_two_nouns_give_what_the_compound_gives(classify):
    assert classify(modifier="car", head="door") == classify(compound="car door")


def test_python_gives_what_http_gives(classify, interpreter):
    fields = {"compound": "olive oil bottle", "contexts": ["The bottle holds olive oil."]}
    assert interpreter.classify(**fields, explain=True) == classify(**fields, explain=True)


def test_inner_compounds_have_results_of_their_own(classify):
    result = classify(modifier="olive oil", head="bottle")
    assert (result["modifier"], result["head"]) == ("olive oil", "bottle")
    (part,) = result["parts"]
    assert list(part) == FIELDS
    assert part["scores"] == pytest.approx(classify(compound="olive oil")["scores"], abs=1e-4)


def test_an_unknown_noun_gets_an_answer_and_a_flag(classify):
    result = classify(compound="zqxjv knife")
    assert result["relation"] in RELATIONS and result["senses"] is None
    assert "unknown_modifier" in result["flags"] and "unknown_head" not in result["flags"]


@pytest.mark.parametrize(
    ("compound", "flag"), [("hot dog", "lexicalised"), ("very quickly", "not_nouns")]
)
def test_what_is_not_literal_is_uncertain(classify, compound, flag):
    assert {flag, "uncertain"} <= set(classify(compound=compound)["flags"])


def test_a_context_without_the_nouns_is_flagged_and_changes_nothing(classify):
    result = classify(compound="steel knife", contexts=["It rained all day."])
    assert result["contexts_used"] == 0 and "unused_context" in result["flags"]
    assert result["scores"] == classify(compound="steel knife")["scores"]


def test_explain_says_how_each_context_was_read(classify):
    contexts = ["The knife is made of steel.", "It rained all day."]
    result = classify(compound="steel knife", contexts=contexts, explain=True)
    assert result["contexts_used"] == 1
    assert set(result["explanation"]["margins"]) == RELATIONS
    assert [context["used"] for context in result["explanation"]["contexts"]] == [True, False]


def test_the_fine_model_has_37_relations(classify):
    result = classify(compound="oil price", model="fine")
    assert (result["model"], len(result["scores"])) == ("fine", 37)
    assert result["paraphrase"]


def test_a_batch_gives_each_item_its_own_answer_in_order(client, classify):
    items = [
        {"compound": "history book"},
        {"compound": "history book", "model": "fine"},
        {"compound": "history book", "contexts": ["The book is about history."]},
        {"compound": "History Books", "explain": True},
        {"compound": "glass water bottle"},
    ]
    results = client.post("/classify/batch", json={"items": items * 70}).json()["results"]
    for result, alone in zip(results, [classify(**item) for item in items] * 70, strict=True):
        assert list(result) == list(alone)
        assert (result["compound"], result["senses"]) == (alone["compound"], alone["senses"])
        assert result["scores"] == pytest.approx(alone["scores"], abs=1e-4)


def test_a_bad_item_spoils_no_other(client):
    items = [
        7,
        {"compound": 7},
        {"compond": "car door"},
        {"compound": "car door", "model": "none"},
        {"compound": "car door", "contexts": ["x"] * 10_001},
        {"compound": "carpet"},
        {"compound": "car door"},
    ]
    *bad, good = client.post("/classify/batch", json={"items": items}).json()["results"]
    assert good["head"] == "door"
    assert [result["error"]["pointer"] for result in bad] == [
        "/items/0", "/items/1/compound", "/items/2/compond", "/items/3/model", "/items/4/contexts",
        "/items/5/compound",
    ]  # fmt: skip
    assert {result["error"]["status"] for result in bad} == {422}


def test_an_empty_batch_is_empty(client):
    assert client.post("/classify/batch", json={"items": []}).json() == {"results": []}


def test_a_batch_looks_senses_up_once_and_scores_a_repeat_once(interpreter, monkeypatch):
    model, looked_up, scored = interpreter.catalog.get("default"), [], []
    senses, predict = interpreter.resolver.compound_senses, model.predict
    monkeypatch.setattr(
        interpreter.resolver,
        "compound_senses",
        lambda pairs, name: looked_up.append(pairs) or senses(pairs, name),
    )
    monkeypatch.setattr(
        model, "predict", lambda batch, **kw: scored.append(batch.pairs) or predict(batch, **kw)
    )
    items = [{"compound": "olive oil"}, {"modifier": "olive oil", "head": "bottle"}] * 300
    assert len(interpreter.classify_batch(items)) == 600
    assert looked_up == scored == [[("olive", "oil"), ("olive oil", "bottle")]]
