import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from nounsense import Client, InputError, Settings
from nounsense.api.app import create_app

LOCAL = "http://localhost:8000"
FIX = {"predicate": "resembles"}


@pytest.fixture(scope="module")
def editable(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('glossary')}/own.db"

    def connect(peer="127.0.0.1", **settings):
        app = create_app(Settings(database_url=url, edit=True, **settings))
        return TestClient(app, LOCAL, client=(peer, 50_000))

    return connect


@pytest.fixture(scope="module")
def editor(editable):
    return editable(cors_origins="*")


def test_the_service_is_read_only_by_default(client, problem):
    assert client.get("/glossary").json() == {"entries": [], "editable": False}
    assert "--edit" in problem(client.put("/glossary/a b", json=FIX), 403, "read-only")["detail"]
    problem(client.delete("/glossary/a b"), 403, "read-only")


def test_an_entry_is_stored_listed_used_and_removed(editor, problem):
    stored = editor.put("/glossary/baby oil", json=FIX | {"note": "<b>"}).json()
    assert stored == FIX | {
        "compound": "baby oil",
        "relation": None,
        "paraphrase": None,
        "note": "<b>",
        "ignore": False,
    }
    assert editor.put("/glossary/baby oil", json=stored).json() == stored
    assert editor.get("/glossary").json() == {"entries": [stored], "editable": True}
    for sought, found in (("Baby-Oils", [stored]), ("olive oil", []), ("", [])):
        assert editor.get("/glossary", params={"compound": sought}).json()["entries"] == found
    answer = editor.post("/classify", json={"compound": "Baby-Oils"}).json()
    assert (answer["source"], answer["meaning"]["predicate"]) == ("glossary", "resembles")
    assert editor.delete("/glossary/BABY OILS").status_code == 204
    assert editor.post("/classify", json={"compound": "baby oil"}).json()["source"] == "model"
    problem(editor.delete("/glossary/baby oil"), 404, "not-found")


@pytest.mark.parametrize(
    ("compound", "body", "kind", "cause"),
    [
        ("baby oil", {}, "invalid-input", "sets nothing"),
        ("baby oil", [], "invalid-input", "JSON object"),
        ("baby oil", {"predicate": "ment_for"}, "invalid-input", "Did you mean meant_for?"),
        ("baby oil", {"relation": "INSTRUMNET"}, "invalid-input", "Did you mean INSTRUMENT?"),
        ("baby oil", {"ignored": True}, "unknown-field", "Did you mean `ignore`?"),
        ("baby oil", FIX | {"compound": "sea salt"}, "invalid-input", "the path"),
        ("baby oil", FIX | {"note": "x" * 2_001}, "limit-exceeded", "2,000"),
        ("baby oil", FIX | {"note": "\0"}, "invalid-input", "NUL"),
        ("baby%00oil", FIX, "invalid-input", "NUL"),
        ("!!", FIX, "invalid-input", "no words"),
    ],
)
def test_a_bad_entry_is_refused(editor, problem, compound, body, kind, cause):
    assert cause in problem(editor.put(f"/glossary/{compound}", json=body), 422, kind)["detail"]
    assert editor.get("/glossary").json()["entries"] == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example:8000", "Sec-Fetch-Site": "same-origin"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_no_other_site_can_write(editor, problem, headers):
    problem(editor.put("/glossary/baby oil", json=FIX, headers=headers), 403, "forbidden")
    problem(editor.delete("/glossary/baby oil", headers=headers), 403, "forbidden")


def test_no_form_can_write_and_cors_never_offers_it(editor):
    assert editor.post("/glossary/baby oil", json=FIX).status_code == 405
    asking = {"Origin": "https://other.example", "Access-Control-Request-Method": "PUT"}
    assert editor.options("/glossary/baby oil", headers=asking).status_code == 400


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_the_services_own_page_can_write(editor, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert editor.put("/glossary/baby oil", json=FIX, headers=headers).status_code == 200
    assert editor.delete("/glossary/baby oil", headers=headers).status_code == 204


def test_another_machine_needs_the_key(editable, problem):
    problem(editable("192.0.2.1").put("/glossary/baby oil", json=FIX), 403, "forbidden")
    keyed, key = editable("192.0.2.1", api_key="k"), {"Authorization": "Bearer k", "Host": "box"}
    problem(keyed.put("/glossary/baby oil", json=FIX), 401, "unauthorized")
    problem(keyed.get("/glossary"), 401, "unauthorized")
    foreign = key | {"Origin": "https://other.example"}
    problem(keyed.put("/glossary/baby oil", json=FIX, headers=foreign), 403, "forbidden")
    assert keyed.put("/glossary/baby oil", json=FIX, headers=key).status_code == 200
    assert keyed.delete("/glossary/baby oil", headers=key).status_code == 204


@pytest.mark.parametrize("compound", ["I/O port", "../a?b#c d", "crème brûlée torch"])
def test_the_client_edits(editor, compound):
    remote = Client(LOCAL, http=editor)
    entry = remote.put_entry(compound, ignore=True)
    assert entry["compound"] == compound and remote.glossary() == [entry]
    remote.remove_entry(compound)
    with pytest.raises(InputError, match="no entry"):
        remote.remove_entry(compound)


def test_every_worker_sees_an_entry_at_once(serving, tmp_path):
    database = {"NOUNSENSE_DATABASE_URL": f"sqlite:///{tmp_path}/own.db"}
    with serving("--edit", "--workers", "2", **database) as server:
        fresh = {"Connection": "close"}
        for word in map(str, range(20)):
            server.http.put("/glossary/baby oil", json={"paraphrase": word}, headers=fresh)
            answer = server.http.post("/classify", json={"compound": "baby oil"}, headers=fresh)
            assert answer.json()["paraphrase"] == word


def test_editing_beyond_loopback_does_not_start_without_a_key():
    command = [sys.executable, "-m", "nounsense", "serve", "--edit", "--host=0.0.0.0", "--port=0"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2 and "NOUNSENSE_API_KEY" in ended.stderr


def test_a_site_that_points_its_name_at_loopback_cannot_list_the_entries(server):
    assert server.http.get("/glossary").status_code == 200
    assert server.http.get("/glossary", headers={"Host": "other.example"}).status_code == 403
