from types import MappingProxyType

import httpx
import pytest
from fastapi.testclient import TestClient

from nounsense import Client, InputError, NounsenseError, Settings, UnavailableError
from nounsense.api.app import create_app
from nounsense.schemas.problems import problem

BUSY = {"Content-Type": "application/problem+json", "Retry-After": "2"}


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("nounsense.client.sleep", seconds.append)
    return seconds


def scripted(*replies, **options):
    remaining = list(replies)

    def answer(request):
        if isinstance(reply := remaining.pop(0), Exception):
            raise reply
        return reply

    return Client(http=httpx.Client(transport=httpx.MockTransport(answer)), **options)


def busy():
    return httpx.Response(503, json=problem("busy", "Too busy."), headers=BUSY)


def test_it_gives_what_the_interpreter_gives(server, interpreter):
    with Client(str(server.http.base_url)) as remote:
        for call in (
            lambda it: it.classify("steel knives", contexts=("The knife is made of steel.",)),
            lambda it: it.classify_batch([{"compound": "car door"}, {"compound": 1}, "oil price"]),
            lambda it: it.extract("The car door fell off."),
            lambda it: it.extract("The car door fell off." + " " * 300_000 + "The oil price rose."),
            lambda it: it.parse("rug for teen room"),
            lambda it: it.parse_batch(["dog bed", {"phrase": 1}]),
            lambda it: it.disambiguate("verb-object", "fire", "gun"),
            lambda it: it.models(),
        ):
            assert call(remote) == call(interpreter)
        with pytest.raises(InputError) as raised:
            remote.classify("car door", contexts=["x" * 2_001])
    assert (raised.value.kind, raised.value.field) == ("limit-exceeded", "contexts/0")


@pytest.mark.parametrize("compound", [None, 3])
def test_an_entry_needs_a_compound(interpreter, compound):
    with Client("http://127.0.0.1:9", retries=0) as unused:
        for caller in (interpreter, unused):
            with pytest.raises(InputError, match="`compound`"):
                caller.remove_entry(compound)


def test_a_long_list_is_split_to_fit_the_services_limits():
    items = [f"{noun} box" for noun in ("shoe", "tool", "lunch", "letter", "toy")] * 5
    items[3] = MappingProxyType({"modifier": "letter", "head": "box"})
    items[12] = "lone \ud800"
    items[17] = {"compound": "lunch box", "contexts": ["x" * 2_000]}
    items[23] = {"compound": 1}
    with TestClient(create_app(Settings(max_batch_items=4, max_body_bytes=1_000))) as http:
        results = Client("http://testserver", http=http, batch_size=10).classify_batch(iter(items))
    errors = [result["error"]["pointer"] for result in results if "error" in result]
    assert errors == ["/items/12", "/items/17", "/items/23/compound"]
    assert [result.get("modifier") for result in results[:10]] == [
        "shoe",
        "tool",
        "lunch",
        "letter",
        "toy",
    ] * 2
    assert len(results) == 25


def test_it_waits_as_long_as_a_busy_service_asks(waits):
    done = httpx.Response(200, json={"models": []})
    assert scripted(busy(), httpx.ConnectError("refused"), done).models() == {"models": []}
    assert len(waits) == 2 and waits[0] >= 2


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (503, {"Retry-After": "120"}, 120),
        (
            429,
            {
                "Retry-After": "Sat, 02 Jan 2027 10:01:30 GMT",
                "Date": "Sat, 02 Jan 2027 10:00:00 GMT",
            },
            90,
        ),
        (503, {"Retry-After": "Fri, 02 Jan 1998 10:00:00 GMT"}, 0),
        (502, {"Retry-After": "soon"}, 0),
        (504, {}, 0),
    ],
)
def test_a_proxys_refusal_is_retried_when_it_asks(waits, status, headers, seconds):
    replies = httpx.Response(status, headers=headers), httpx.Response(200, json={})
    assert scripted(*replies).models() == {}
    assert len(waits) == 1 and seconds < waits[0] < seconds + 1


def test_a_wait_of_over_an_hour_is_an_error(waits):
    with pytest.raises(UnavailableError, match="86,400 s"):
        scripted(httpx.Response(503, headers={"Retry-After": "86400"})).models()
    assert waits == []


@pytest.mark.parametrize(("timeout", "used"), [(3, 3), (..., 7), (None, None)])
def test_timeout_applies_to_a_connection_of_ones_own(timeout, used):
    echo = httpx.MockTransport(lambda it: httpx.Response(200, json=it.extensions["timeout"]))
    client = Client(http=httpx.Client(transport=echo, timeout=7), timeout=timeout)
    assert client.models()["read"] == used


@pytest.mark.parametrize("url", ["localhost:8000", "http://", "http://h:x", "http://h:99999"])
def test_a_bad_url_is_refused_at_once(url):
    with pytest.raises(InputError, match="HOST:PORT"):
        Client(url)


def test_it_gives_up_with_the_services_reason(waits):
    with pytest.raises(UnavailableError, match="Too busy"):
        scripted(busy(), busy(), retries=1).models()
    assert len(waits) == 1


def test_another_servers_reply_is_named(waits):
    with pytest.raises(NounsenseError, match="Check the URL"):
        scripted(httpx.Response(200, html="<p>Welcome</p>")).models()
    assert waits == []
