import re

import pytest
from fastapi.testclient import TestClient

from nounsense import Client, InputError, Settings
from nounsense.api.app import create_app

DOOR = {"compound": "car door"}
PREFLIGHT = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}


@pytest.fixture(scope="module")
def locked():
    settings = Settings(api_key="s3cret", cors_origins="https://app.example/")
    with TestClient(create_app(settings)) as client:
        yield client


@pytest.mark.parametrize(
    "header",
    [None, "Bearer wrong", "Bearer s3cre", "Bearer", "s3cret", "Basic s3cret", b"Bearer \xe9"],
)
def test_a_missing_or_wrong_key_is_refused(locked, problem, header):
    reply = locked.post("/classify", json=DOOR, headers={"Authorization": header} if header else {})
    problem(reply, 401, "unauthorized")
    assert reply.headers["www-authenticate"] == "Bearer"


def test_every_route_but_health_needs_the_key(locked):
    for path, methods in locked.get("/openapi.json").json()["paths"].items():
        for method in methods:
            expected = 200 if path.startswith("/health/") else 401
            assert locked.request(method, path).status_code == expected


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_the_page_and_docs_are_open_and_offline(locked, page):
    assets = re.findall(r'(?:src|href)="([^"]+\.(?:js|css|png))"', locked.get(page).text)
    assert assets
    for asset in assets:
        assert "//" not in asset and locked.get("/" + asset.lstrip("/")).status_code == 200


def test_the_client_sends_the_key(locked):
    with pytest.raises(InputError, match="needs a key"):
        Client("http://testserver", http=locked).classify("car door")
    assert (
        Client("http://testserver", http=locked, api_key="s3cret").classify("car door")["head"]
        == "door"
    )


def test_cors_is_off_unless_set(client, locked):
    assert (
        "access-control-allow-origin" not in client.options("/classify", headers=PREFLIGHT).headers
    )
    allowed = locked.options("/classify", headers=PREFLIGHT)
    assert (allowed.status_code, allowed.headers["access-control-allow-origin"]) == (
        200,
        "https://app.example",
    )
    other = locked.get("/health/live", headers={"Origin": "https://other.example"})
    assert "access-control-allow-origin" not in other.headers


def test_a_request_id_is_kept_if_it_is_plain(client):
    def answered(given):
        return client.get("/health/live", headers={"X-Request-ID": given}).headers["x-request-id"]

    assert answered("abc-123") == "abc-123"
    assert re.fullmatch("[0-9a-f]{16}", answered('a "b"'))
