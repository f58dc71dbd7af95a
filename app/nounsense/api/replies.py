"""Errors as HTTP replies, all in one shape."""

from collections.abc import Mapping

import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from nounsense.schemas.problems import problem
from nounsense.schemas.replies import Problem

PROBLEM_JSON = "application/problem+json"
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    503: {"Retry-After": "1"},
}


def problem_reply(found: Problem, headers: Mapping[str, str] | None = None) -> Response:
    status = found["status"]
    return Response(orjson.dumps(found), status, headers or _HEADERS.get(status), PROBLEM_JSON)


async def routing_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code != 405:
        return problem_reply(
            problem("not-found", "Nothing is at this path. /docs lists the routes.")
        )
    headers = error.headers or {"Allow": "GET, HEAD"}
    detail = f"This route doesn't take that method. Use {headers['Allow']}."
    return problem_reply(problem("method-not-allowed", detail), headers)
