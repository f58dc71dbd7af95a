import pytest
from fastapi import APIRouter, Depends, HTTPException
from fastapi.testclient import TestClient

from nounsense import InputError, Settings
from nounsense.api import routes
from nounsense.api.app import create_app
from nounsense.api.openapi import REQUESTS

DOOR = {"compound": "car door"}
PAIR = {"dependency": "verb-object", "head": "fire", "dependent": "gun"}
BAD_FIELDS = [
    ("/classify", {"compond": "car door"}, "unknown-field", "/compond"),
    ("/classify", DOOR | {"a/b": 1}, "unknown-field", "/a~1b"),
    ("/classify", {"compound": ["car", "door"]}, "invalid-input", "/compound"),
    ("/classify", {"compound": "car\0door"}, "invalid-input", "/compound"),
    ("/classify", {"compound": "carpet"}, "not-a-compound", "/compound"),
    ("/classify", {"compound": "car " + "d" * 197}, "limit-exceeded", "/compound"),
    ("/classify", {"compound": "car " * 7}, "limit-exceeded", "/compound"),
    ("/classify", DOOR | {"explain": "yes"}, "invalid-input", "/explain"),
    ("/classify", DOOR | {"model": "coarse"}, "unknown-model", "/model"),
    ("/classify", DOOR | {"contexts": "A door."}, "invalid-input", "/contexts"),
    ("/classify", DOOR | {"contexts": ["A door.", None]}, "invalid-input", "/contexts/1"),
    ("/classify", DOOR | {"contexts": ["x"] * 1_001}, "limit-exceeded", "/contexts"),
    ("/classify", DOOR | {"contexts": ["x" * 2_001]}, "limit-exceeded", "/contexts/0"),
    ("/classify/batch", {}, "missing-field", "/items"),
    ("/classify/batch", {"item": []}, "unknown-field", "/item"),
    ("/classify/batch", {"items": [DOOR] * 1_001}, "limit-exceeded", "/items"),
    (
        "/classify/batch",
        {"items": [DOOR | {"contexts": ["x"] * 910}] * 11},
        "limit-exceeded",
        "/items",
    ),
    ("/extract", {"text": "x" * 200_001}, "limit-exceeded", "/text"),
    ("/extract", {"text": "", "model": "coarse"}, "unknown-model", "/model"),
    ("/disambiguate", PAIR | {"dependency": "verb"}, "invalid-input", "/dependency"),
    ("/disambiguate", PAIR | {"threshold": -1}, "invalid-input", "/threshold"),
    (
        "/disambiguate",
        PAIR | {"head_associates": ["x"] * 201},
        "limit-exceeded",
        "/head_associates",
    ),
]


@pytest.mark.parametrize(("path", "body", "kind", "pointer"), BAD_FIELDS)
def test_a_bad_field_is_pointed_to(client, problem, path, body, kind, pointer):
    assert problem(client.post(path, json=body), 422, kind)["pointer"] == pointer


@pytest.mark.parametrize(
    "body", [{}, {"modifier": "car"}, DOOR | {"modifier": "car", "head": "door"}]
)
def test_one_form_of_the_compound_is_needed(client, body):
    reply = client.post("/classify", json=body)
    assert reply.status_code == 422 and "compound" in reply.json()["detail"]


def test_input_at_the_limits_is_answered(client):
    contexts = ["x" * 2_000] + [f"Door {number} of the car." for number in range(999)]
    assert client.post("/classify", json=DOOR | {"contexts": contexts}).status_code == 200
    assert client.post("/classify/batch", json={"items": [DOOR] * 1_000}).status_code == 200
    assert client.post("/extract", json={"text": " " * 200_000}).status_code == 200


def test_a_typo_gets_a_suggestion(client):
    assert "`contexts`?" in client.post("/classify", json=DOOR | {"context": []}).json()["detail"]


def test_a_field_in_the_url_is_not_ignored(client, problem):
    problem(client.post("/classify?model=fine", json=DOOR), 422, "invalid-input")


def test_routing_errors_have_the_same_shape(client, problem):
    problem(client.get("/nothing"), 404, "not-found")
    problem(client.get("/static/nothing.js"), 404, "not-found")
    reply = client.get("/classify")
    problem(reply, 405, "method-not-allowed")
    assert reply.headers["allow"] == "POST"


def test_a_dependency_guards_every_post_and_its_exception_keeps_its_status(problem, monkeypatch):
    def deny(team: int = 0):
        raise HTTPException(403, "Not you.", {"X-Team": str(team)})

    def parameter(page: int = 0): ...

    guarded = APIRouter(dependencies=[Depends(deny)])
    guarded.include_router(routes.interpret)
    monkeypatch.setattr(routes, "interpret", guarded)
    app = create_app()
    app.get("/pages")(parameter)
    client = TestClient(app)
    for path in REQUESTS.keys() - {"/glossary/{compound}"}:  # which is a PUT
        reply = client.post(f"{path}?team=7", json=DOOR)
        assert problem(reply, 403, "forbidden")["detail"] == "Not you."
        assert reply.headers["x-team"] == "7"
    assert "`page`" in problem(client.get("/pages?page=x"), 422, "invalid-input")["detail"]


def test_a_fault_is_a_500_without_its_text(client, problem, monkeypatch):
    def fail(request):
        raise RuntimeError("private")

    monkeypatch.setattr(client.app.state.service.interpreter, "answer_texts", fail)
    reply = client.post("/extract", json={"text": "x"})
    assert reply.headers["x-request-id"] in problem(reply, 500, "internal-error")["detail"]
    assert "private" not in reply.text


@pytest.mark.parametrize(
    "call",
    [
        lambda it: it.classify("car door", contexts="A door."),
        lambda it: it.classify("car door", contexts=["x"] * 1_001),
        lambda it: it.classify("car \ud800door"),
        lambda it: it.classify_batch([DOOR] * 1_001),
        lambda it: it.classify_batch("car door"),
        lambda it: it.extract(b"car door"),
        lambda it: it.disambiguate(**PAIR, threshold=float("nan")),
    ],
)
def test_python_has_the_same_checks(interpreter, call):
    with pytest.raises(InputError):
        call(interpreter)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "high"),
        ("WORKERS", "0"),
        ("MODEL_DIR", "no/such/folder"),
        ("CORS_ORIGINS", "example.com"),
        ("API_KEY", "two words"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"NOUNSENSE_{name}", value)
    with pytest.raises(InputError, match=f"NOUNSENSE_{name}") as raised:
        Settings()
    assert "two words" not in str(raised.value)
