"""A typed client for the HTTP service. It imports no model."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from email.utils import mktime_tz, parsedate_tz
from time import sleep, time
from types import EllipsisType
from typing import Any, Self, cast
from urllib.parse import quote

import httpx
import orjson

from nounsense.documents.pieces import of_texts
from nounsense.errors import InputError, NounsenseError, UnavailableError
from nounsense.schemas.collection import Graph, GraphFormat, Term
from nounsense.schemas.glossary import GlossaryEntry
from nounsense.schemas.parsing import Parsed
from nounsense.schemas.problems import TYPE_PREFIX, problem_of
from nounsense.schemas.replies import (
    Classification,
    Disambiguation,
    Failure,
    ModelsReply,
    Occurrence,
)
from nounsense.schemas.requests import ClassifyRequest, Dependency

Item = str | Mapping[str, Any] | ClassifyRequest
Reader = Callable[[httpx.Response], Any]
_BATCH_BYTES, _TEXT_CHARACTERS = 1_000_000, 200_000
_TOO_MUCH = ("limit-exceeded", "body-too-large")
_LONGEST_BACKOFF, _LONGEST_WAIT = 30.0, 3600.0


class Client:
    """Has `Interpreter`'s methods, replies and exceptions, for a service at `url`.

    A request that finds the service busy or away is sent again up to `retries` times. `http`
    replaces the connection, for a proxy or certificates of your own. `timeout` is 60 seconds,
    or that connection's own.

    >>> with Client("http://127.0.0.1:8000") as client:  # doctest: +SKIP
    ...     client.classify("steel knives")["relation"]
    'BE'
    """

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
        self._headers = {"Content-Type": "application/json"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key}"
        self._retries = retries
        self._batch_size = batch_size
        self._http = http or httpx.Client(timeout=60)
        self._options: dict[str, Any] = {} if timeout is ... else {"timeout": timeout}

    def classify(
        self,
        compound: str | None = None,
        *,
        modifier: str | None = None,
        head: str | None = None,
        contexts: Sequence[str] = (),
        model: str = "default",
        explain: bool = False,
        sublanguage: str | None = None,
    ) -> Classification:
        nouns = {"compound": compound, "modifier": modifier, "head": head}
        choices = {"model": model, "explain": explain, "sublanguage": sublanguage}
        body = _encode({**nouns, "contexts": contexts, **choices})
        return cast(Classification, self._call("/classify", body))

    def classify_batch(self, items: Iterable[Item]) -> list[Classification | Failure]:
        """Classify any number of items, in order. A string stands for {"compound": string}."""
        return self._batch("/classify/batch", "compound", items)

    def parse(self, phrase: str) -> Parsed:
        return cast(Parsed, self._call("/parse", _encode({"phrase": phrase})))

    def parse_batch(self, items: Iterable[str | Mapping[str, Any]]) -> list[Parsed | Failure]:
        """Parse any number of phrases, in order."""
        return self._batch("/parse/batch", "phrase", items)

    def extract(
        self,
        text: str,
        *,
        model: str = "default",
        explain: bool = False,
        sublanguage: str | None = None,
    ) -> list[Occurrence]:
        """A long text is sent in pieces, which are cut again while they are over a limit."""
        options: dict[str, Any] = {"model": model, "explain": explain, "sublanguage": sublanguage}
        most = _TEXT_CHARACTERS
        if not isinstance(text, str) or len(text) <= most:
            try:
                body = _encode({"text": text, **options})
                return cast(list[Occurrence], self._call("/extract", body)["compounds"])
            except InputError as error:
                if error.kind not in _TOO_MUCH or error.field in options or len(text) < 2:
                    raise
                most = len(text) * 2 // 3
        return [
            {**it, "start": piece.place(it["start"]), "end": piece.place(it["end"])}
            for piece in of_texts([text], most)
            for it in self.extract(piece.text, **options)
        ]

    def terms(
        self, texts: Iterable[str], *, top: int | None = None, model: str = "default"
    ) -> list[Term]:
        body = _encode({"texts": _listed(texts), "top": top, "model": model})
        return cast(list[Term], self._call("/terms", body)["terms"])

    def graph(
        self, texts: Iterable[str], *, model: str = "default", unclear: bool = False
    ) -> Graph:
        body = _encode({"texts": _listed(texts), "model": model, "unclear": unclear})
        return cast(Graph, self._call("/graph", body))

    def graph_file(
        self,
        texts: Iterable[str],
        format: GraphFormat,
        *,
        model: str = "default",
        unclear: bool = False,
    ) -> bytes:
        fields = {"texts": _listed(texts), "format": format, "model": model, "unclear": unclear}
        return cast(bytes, self._call("/graph", _encode(fields), _read_file))

    def disambiguate(
        self,
        dependency: Dependency,
        head: str,
        dependent: str,
        *,
        sublanguage: str | None = None,
        head_associates: Sequence[str] | None = None,
        dependent_associates: Sequence[str] | None = None,
        threshold: float | None = None,
    ) -> Disambiguation:
        words = {"dependency": dependency, "head": head, "dependent": dependent}
        lists = {"head_associates": head_associates, "dependent_associates": dependent_associates}
        body = _encode({**words, **lists, "sublanguage": sublanguage, "threshold": threshold})
        return cast(Disambiguation, self._call("/disambiguate", body))

    def models(self) -> ModelsReply:
        return cast(ModelsReply, self._call("/models"))

    def glossary(self) -> list[GlossaryEntry]:
        return cast(list[GlossaryEntry], self._call("/glossary")["entries"])

    def put_entry(
        self,
        compound: str,
        *,
        predicate: str | None = None,
        relation: str | None = None,
        paraphrase: str | None = None,
        note: str | None = None,
        ignore: bool = False,
    ) -> GlossaryEntry:
        answers = {"predicate": predicate, "relation": relation, "paraphrase": paraphrase}
        fields = {**answers, "note": note, "ignore": ignore}
        return cast(GlossaryEntry, self._call(_entry_path(compound), _encode(fields), method="PUT"))

    def remove_entry(self, compound: str) -> None:
        self._call(_entry_path(compound), method="DELETE")

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _batch(self, path: str, field: str, items: Iterable[Item]) -> list[Any]:
        if isinstance(items, str | Mapping):
            raise InputError("`items` must be a list. Put it in square brackets.", field="items")
        results: list[Any] = []
        for batch in self._batches({field: it} if isinstance(it, str) else it for it in items):
            answers = iter(self._send(path, [it for it in batch if isinstance(it, bytes)]))
            for item in batch:
                result = next(answers) if isinstance(item, bytes) else item
                results.append(_placed(result, len(results)))
        return results

    def _batches(self, items: Iterable[object]) -> Iterator[list[bytes | InputError]]:
        batch: list[bytes | InputError] = []
        size = 0
        for item in items:
            try:
                encoded = _encode(item)
            except InputError as error:
                batch.append(error)
                continue
            if batch and (len(batch) >= self._batch_size or size + len(encoded) > _BATCH_BYTES):
                yield batch
                batch, size = [], 0
            batch.append(encoded)
            size += len(encoded)
        if batch:
            yield batch

    def _send(self, path: str, items: list[bytes]) -> list[Any]:
        """Halve a batch that is over one of the service's limits, whatever they are set to."""
        try:
            reply = self._call(path, b'{"items":[%b]}' % b",".join(items))
        except InputError as error:
            if error.kind not in _TOO_MUCH:
                raise
            if len(items) == 1:
                return [InputError(str(error), kind=error.kind)]
            half = len(items) // 2
            return self._send(path, items[:half]) + self._send(path, items[half:])
        return list(reply["results"])

    def _call(
        self, path: str, body: bytes | None = None, read: Reader | None = None, method: str = ""
    ) -> Any:
        method = method or ("GET" if body is None else "POST")
        for attempt in range(self._retries + 1):
            asked = 0.0
            try:
                reply = self._http.request(
                    method,
                    self._url + path,
                    content=body,
                    headers=self._headers,
                    **self._options,
                )
            except httpx.ReadTimeout as error:
                raise UnavailableError(
                    "The service didn't answer in time. Raise `timeout`."
                ) from error
            except httpx.TransportError as error:
                cause = f"No service answers at {self._url} ({error}). Start it: nounsense serve."
            else:
                if reply.status_code not in (429, 502, 503, 504):
                    return (read or _read)(reply)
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
    _encode(compound)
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
    if isinstance(value, ClassifyRequest):
        value = value.model_dump(exclude_defaults=True)
    try:
        return orjson.dumps(value)
    except TypeError as error:
        raise InputError(f"This can't be sent as JSON: {error}. Use strings and lists.") from None


def _problem(reply: httpx.Response) -> dict[str, Any]:
    if reply.headers.get("Content-Type") == "application/problem+json":
        return dict(reply.json())
    remedy = "Check the service and its proxy" if reply.is_server_error else "Check the URL"
    return {"detail": f"The reply is a {reply.status_code}, and not nounsense's. {remedy}."}


def _read(reply: httpx.Response) -> Any:
    if reply.status_code == 204:
        return None
    if reply.is_success and reply.headers.get("Content-Type", "").startswith("application/json"):
        return orjson.loads(reply.content)
    found = _problem(reply)
    if not reply.is_client_error or "type" not in found:
        raise NounsenseError(found["detail"])
    kind = found["type"].removeprefix(TYPE_PREFIX)
    raise InputError(found["detail"], kind=kind, field=found.get("pointer", "")[1:] or None)


def _read_file(reply: httpx.Response) -> bytes:
    if "Content-Disposition" not in reply.headers or not reply.is_success:
        _read(reply)
    return reply.content


def _listed(texts: Iterable[str]) -> object:
    """Leave what is no collection of texts for the service to refuse."""
    is_collection = isinstance(texts, Iterable) and not isinstance(texts, str | Mapping)
    return list(texts) if is_collection else texts


def _placed(result: Classification | Failure | InputError, place: int) -> Classification | Failure:
    """Point an error at the item's place in the caller's list, not in the batch that held it."""
    if isinstance(result, InputError):
        return {"error": problem_of(result, f"/items/{place}")}
    if "error" in result:
        error = cast(Failure, result)["error"]
        error["pointer"] = "/".join(["", "items", str(place), *error["pointer"].split("/")[3:]])
    return result
