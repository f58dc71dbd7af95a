import asyncio
import gc
import weakref
from unittest.mock import Mock

import uvicorn
from uvicorn.server import ServerState

from nounsense.api.connections import TimedConnection


def test_a_closed_connection_is_freed_without_the_garbage_collector():
    async def open_and_close():
        config = uvicorn.Config(Mock(), log_config=None, interface="asgi3", ws="none")
        connection = TimedConnection({}, config=config, server_state=ServerState())
        connection.connection_made(Mock(get_extra_info=lambda *_: None))
        connection.connection_lost(None)
        return weakref.ref(connection)

    gc.disable()
    try:
        assert asyncio.run(open_and_close())() is None
    finally:
        gc.enable()
