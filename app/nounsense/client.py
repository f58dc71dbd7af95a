"""A typed client for the HTTP service. It imports no model."""

import random
from collections.abc import Iterable
from email.utils import mktime_tz, parsedate_tz
from time import sleep, time
from types import EllipsisType
from typing import Any, cast
from urllib.parse import quote

import httpx
import orjson

from nounsense.batching import batches
from nounsense.calls import TOO_MUCH, Calls
from nounsense.errors import InputError, NounsenseError, UnavailableError
from nounsense.schemas.glossary import GlossaryEntry
from nounsense.schemas.problems import TYPE_PREFIX, problem_of
from nounsense.schemas.replies import Classification, Failure, ModelsReply
from nounsense.schemas.validation import glossary_request

_BATCH_BYTES = 1_000_000
_LONGEST_BACKOFF, _LONGEST_WAIT = 30.0, 3600.0


class Client(Calls):
    """Has `Interpreter`'s methods, replies and exceptions, for a service at `url`.

    A request that finds the service busy or away is sent again up to `retries` times. `http`
    replaces the connection, for a proxy or certificates of your own. `timeout` is 60 seconds,
    or that connection's own.

    >>> with Client("http://127.0.0.1:8000") as client:  # doctest: +SKIP
    ...     client.classify("steel knives")["relation"]
    'BE'
    """

    _longest_text = 200_000

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        timeout: float | EllipsisType | None = ...,
        retries: int = 6,
        batch_size: int = 1_000,
        http: httpx.Client | None = None,
    ) -> None:
        if batch_size < 1 or retries < 0:
            raise InputError("batch_size must be 1 or more, and retries 0 or more.")
        self._url = _checked(url)
        self._retries, self._batch_size = retries, batch_size
        self._http = http or httpx.Client(timeout=60)
        self._options: dict[str, Any] = {} if timeout is ... else {"timeout": timeout}
        self._options["headers"] = headers = {"Content-Type": "application/json"}
        if api_key:
            headers["Authorization"] = f"Bearer {api_key}"

    def models(self) -> ModelsReply:
        return cast(ModelsReply, self._call("GET", "/models"))

    def glossary(self) -> list[GlossaryEntry]:
        return cast(list[GlossaryEntry], self._call("GET", "/glossary")["entries"])

    def remove_entry(self, compound: str) -> None:
        self._call("DELETE", _entry_path(compound))

    def close(self) -> None:
        self._http.close()

    def _ask(self, path: str, **fields: object) -> Any:
        return self._call("POST", path, _encode(fields))

    def _store(self, compound: str, **fields: object) -> GlossaryEntry:
        return cast(GlossaryEntry, self._call("PUT", _entry_path(compound), _encode(fields)))

    def _ask_each(self, path: str, items: Iterable[object]) -> list[Any]:
        """Send any number of items, in as many requests as they need."""
        results: list[Any] = []
        for batch in batches(map(_encode_item, items), self._batch_size, _size, _BATCH_BYTES):
            answers = iter(self._send(path, [it for it in batch if isinstance(it, bytes)]))
            for item in batch:
                result = next(answers) if isinstance(item, bytes) else item
                results.append(_placed(result, len(results)))
        return results

    def _send(self, path: str, items: list[bytes]) -> list[Any]:
        """Halve a batch that is over one of the service's limits, whatever they are set to."""
        try:
            reply = self._call("POST", path, b'{"items":[%b]}' % b",".join(items))
        except InputError as error:
            if error.kind not in TOO_MUCH:
                raise
            if len(items) == 1:
                return [InputError(str(error), kind=error.kind)]
            half = len(items) // 2
            return self._send(path, items[:half]) + self._send(path, items[half:])
        return list(reply["results"])

    def _call(self, method: str, path: str, body: bytes | None = None) -> Any:
        for attempt in range(self._retries + 1):
            asked = 0.0
            try:
                reply = self._http.request(method, self._url + path, content=body, **self._options)
            except httpx.ReadTimeout as error:
                raise UnavailableError(
                    "The service didn't answer in time. Raise `timeout`."
                ) from error
            except httpx.TransportError as error:
                cause = f"No service answers at {self._url} ({error}). Start it: nounsense serve."
            else:
                if reply.status_code not in (429, 502, 503, 504):
                    return _read(reply)
                cause, asked = _problem(reply)["detail"], _asked_wait(reply)
            if asked > _LONGEST_WAIT:
                raise UnavailableError(f"{cause} The service asks for a wait of {asked:,.0f} s.")
            if attempt < self._retries:
                backoff = min(0.1 * 2 ** min(attempt, 10), _LONGEST_BACKOFF)
                sleep(max(asked, backoff) + backoff * random.uniform(0, 1))
        raise UnavailableError(cause)


def _checked(url: str) -> str:
    try:
        parts = httpx.URL(url)
        if parts.scheme in ("http", "https") and parts.host and 0 <= (parts.port or 0) < 65536:
            return url.rstrip("/")
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise InputError("The service's URL must be http(s)://HOST:PORT, with a port up to 65535.")


def _entry_path(compound: str) -> str:
    """Escape even the dots, so that no compound reads as a step in the path."""
    glossary_request(compound, {})
    return "/glossary/" + quote(compound, safe="").replace(".", "%2E")


def _asked_wait(reply: httpx.Response) -> float:
    """Read Retry-After, which is seconds or a date. A date counts from the server's own clock."""
    asked = reply.headers.get("Retry-After", "")
    try:
        if until := parsedate_tz(asked):
            now = parsedate_tz(reply.headers.get("Date"))
            return mktime_tz(until) - (mktime_tz(now) if now else time())
        return max(0.0, float(asked))
    except (ValueError, OverflowError):
        return 0.0


def _encode(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError as error:
        raise InputError(f"This can't be sent as JSON: {error}. Use strings and lists.") from None


def _encode_item(item: object) -> bytes | InputError:
    try:
        return _encode(item)
    except InputError as error:
        return error


def _size(item: bytes | InputError) -> int:
    return len(item) if isinstance(item, bytes) else 0


def _problem(reply: httpx.Response) -> dict[str, Any]:
    if reply.headers.get("Content-Type") == "application/problem+json":
        return dict(reply.json())
    remedy = "Check the service and its proxy" if reply.is_server_error else "Check the URL"
    return {"detail": f"The reply is a {reply.status_code}, and not nounsense's. {remedy}."}


def _read(reply: httpx.Response) -> Any:
    if reply.status_code == 204:
        return None
    if reply.is_success and "Content-Disposition" in reply.headers:
        return reply.content
    if reply.is_success and reply.headers.get("Content-Type", "").startswith("application/json"):
        return orjson.loads(reply.content)
    found = _problem(reply)
    if not reply.is_client_error or "type" not in found:
        raise NounsenseError(found["detail"])
    kind = found["type"].removeprefix(TYPE_PREFIX)
    raise InputError(found["detail"], kind=kind, field=found.get("pointer", "")[1:] or None)


def _placed(result: Classification | Failure | InputError, place: int) -> Classification | Failure:
    """Point an error at the item's place in the caller's list, not in the batch that held it."""
    if isinstance(result, InputError):
        return {"error": problem_of(result, f"/items/{place}")}
    if "error" in result:
        error = cast(Failure, result)["error"]
        error["pointer"] = "/".join(["", "items", str(place), *error["pointer"].split("/")[3:]])
    return result
