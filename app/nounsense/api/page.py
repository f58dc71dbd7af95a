"""Serve the page's files. Browsers check them on each visit, so no two releases get mixed."""

from pathlib import Path

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).with_name("static")
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
_POLICY = "default-src 'self'; img-src 'self' data:"


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def page_reply(editable: bool) -> Response:
    """Another site mustn't frame a page that edits, since it could steer its reader's clicks."""
    policy = f"{_POLICY}; frame-ancestors 'self'" if editable else _POLICY
    headers = _HEADERS | {"Content-Security-Policy": policy}
    return FileResponse(STATIC / "index.html", headers=headers)
