"""Errors as HTTP replies, all in one shape."""

from collections.abc import Mapping
from http.client import responses

import orjson
from fastapi.exceptions import RequestValidationError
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


async def http_error(request: Request, error: HTTPException) -> Response:
    status, headers, detail = error.status_code, error.headers, str(error.detail)
    phrase = responses.get(status, "Refused")
    if status == 404 and detail == phrase:
        detail = "Nothing is at this path. /docs lists the routes."
    elif status == 405 and detail == phrase:
        headers = headers or {"Allow": "GET, HEAD"}
        detail = f"This route doesn't take that method. Use {headers['Allow']}."
    found = problem(phrase.lower().replace(" ", "-"), detail)
    found["status"] = status
    return problem_reply(found, headers)


async def parameter_error(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return problem_reply(problem("invalid-input", f"`{first['loc'][-1]}`: {first['msg']}."))
