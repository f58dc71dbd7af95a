import asyncio
import threading

import pytest

from nounsense import Interpreter, UnavailableError
from nounsense.api.service import Service


def test_a_waiting_request_is_refused_once_the_database_is_away(interpreter):
    async def scenario(service):
        release, ran = threading.Event(), []
        first = asyncio.ensure_future(service.run(lambda: release.wait(30)))
        second = asyncio.ensure_future(service.answer(lambda *_: ran.append(1), b"{}"))
        await asyncio.sleep(0)
        service.database._ready = False
        release.set()
        await first
        with pytest.raises(UnavailableError):
            await second
        assert not ran

    with Interpreter(interpreter.settings) as own:
        own.prepare()
        asyncio.run(scenario(Service(own)))
