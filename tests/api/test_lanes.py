import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from nounsense.api.lanes import Lane, Turns
from nounsense.schemas.problems import BusyError


@pytest.mark.parametrize("blocks", [False, True])
def test_requests_that_arrive_together_share_a_turn_of_bounded_size(blocks):
    turns = []

    async def run():
        lane = Turns(lambda items: turns.append(items) or [-it for it in items], 10, blocks)
        return await asyncio.gather(*(lane.submit(number, 2048) for number in range(6)))

    assert asyncio.run(run()) == [0, -1, -2, -3, -4, -5]
    assert turns == [[0, 1, 2, 3], [4, 5]]


def test_after_a_lone_request_a_few_are_answered_on_arrival_and_a_crowd_shares_a_turn_again():
    turns = []

    async def run():
        lane = Turns(lambda items: turns.append(items) or items, 100, False)
        await lane.submit("lone", 1)
        assert lane.submit("next", 1).result() == "next"
        return await asyncio.gather(*(lane.submit(number, 1) for number in range(50)))

    assert asyncio.run(run()) == list(range(50))
    assert len(turns[-1]) > 25


def test_a_fault_in_a_turn_fails_only_its_own_request():
    async def run():
        lane = Turns(lambda items: [1 / it for it in items], 10, False)
        return await asyncio.gather(
            *(lane.submit(it, 1) for it in (1, 0, 2)), return_exceptions=True
        )

    first, fault, last = asyncio.run(run())
    assert (first, type(fault), last) == (1, ZeroDivisionError, 0.5)


def test_a_full_lane_refuses_at_once_and_then_recovers():
    async def run(lane, job, room):
        waiting = [lane.submit(job, 10**9) for _ in range(room)]
        with pytest.raises(BusyError):
            lane.submit(job, 1)
        await asyncio.gather(*waiting)
        return await lane.submit(job, 1)

    assert asyncio.run(run(Turns(lambda items: items, 3, False), "item", 3)) == "item"
    assert asyncio.run(run(Lane(9, 1024), lambda: "done", 4)) == "done"


def test_stuck_documents_stall_neither_health_nor_smaller_requests(
    client, problem, monkeypatch, eventually
):
    release = threading.Event()
    monkeypatch.setattr(
        client.app.state.service.interpreter, "answer_texts", lambda *_: release.wait(120) and [[]]
    )
    with ThreadPoolExecutor(8) as threads:
        sent = [
            threads.submit(client.post, "/extract", json={"text": "word " * 40_000})
            for _ in range(8)
        ]
        try:
            refused = eventually(lambda: [it.result() for it in sent if it.done()])[0]
            problem(refused, 503, "busy")
            assert refused.headers["retry-after"] == "1"
            assert client.get("/health/ready").status_code == 200
            assert client.post("/classify", json={"compound": "car door"}).status_code == 200
            items = [{"compound": "car door"}] * 100
            assert client.post("/classify/batch", json={"items": items}).status_code == 200
        finally:
            release.set()
    assert {it.result().status_code for it in sent} == {200, 503}


def test_a_flood_of_compounds_is_refused_before_routing(client, problem, monkeypatch):
    monkeypatch.setattr(client.app.state.service.compounds, "_most_waiting", 0)
    problem(client.post("/classify", content=b"unread"), 503, "busy")
    assert client.get("/health/ready").status_code == 200
