"""Record the service's replies to the examples of /docs, and renew docs/openapi.json."""

import json
import tempfile
from pathlib import Path
from typing import Any

from fastapi.testclient import TestClient

from nounsense import Settings
from nounsense.api.app import create_app
from nounsense.api.bodies import too_slow
from nounsense.api.lanes import busy
from nounsense.api.openapi import RECORDED
from nounsense.api.routes import ENTRY
from nounsense.schemas.problems import problem_of
from scripts.build.examples import EXAMPLES

DESCRIPTION = Path(__file__).resolve().parents[2] / "docs" / "openapi.json"
_ENTRY_PATH = "/glossary/{compound}"
_METRIC_LINES = 3


def record(database_url: str) -> dict[str, Any]:
    """Give the replies by route, status, media type and name, and the "requests" by path and name.

    The glossary must be empty.
    """
    settings = Settings(database_url=database_url, api_key="key", edit=True)
    http = TestClient(create_app(settings), headers={"Authorization": "Bearer key"})
    found: dict[str, Any] = {"requests": EXAMPLES}

    def ask(method: str, path: str, name: str = "A reply", route: str = "", **options: Any) -> None:
        reply = http.request(method, path.format(compound=ENTRY), **options)
        kind = reply.headers["content-type"].partition(";")[0]
        value = reply.text
        if kind.endswith("json"):
            value = reply.json(parse_float=lambda number: round(float(number), 3))
        elif path == "/metrics":
            value = "".join(value.splitlines(keepends=True)[:_METRIC_LINES])
        replies = found.setdefault(route or f"{method} {path}", {})
        replies.setdefault(str(reply.status_code), {}).setdefault(kind, {})[name] = value

    for path, bodies in EXAMPLES.items():
        method = "PUT" if path == _ENTRY_PATH else "POST"
        for name, body in bodies.items():
            ask(method, path, name, json=body)
        ask(method, path, "An empty request", json={})
        if method == "PUT":
            ask("GET", "/glossary")
            http.delete(path.format(compound=ENTRY))
    for path in ("/models", "/health/live", "/health/ready", "/metrics"):
        ask("GET", path)
    ask("DELETE", "/glossary/", "No compound", f"DELETE {_ENTRY_PATH}")
    ask("DELETE", _ENTRY_PATH, "No entry", "any")
    ask("DELETE", _ENTRY_PATH, "Another site", "any", headers={"Origin": "https://example.org"})
    ask("GET", "/models", "No key", "any", headers={"Authorization": ""})
    ask("POST", "/extract", "Too large", "any", content=bytes(settings.max_body_bytes + 1))
    for problem in map(problem_of, (too_slow(), busy())):
        example = {"application/problem+json": {problem["title"]: problem}}
        found["any"][str(problem["status"])] = example
    http.app.state.service.interpreter.close()  # type: ignore[attr-defined]
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/empty.sqlite"
        lines = (f"{json.dumps(route)}: {json.dumps(it)}" for route, it in record(url).items())
        RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        document = create_app(Settings(database_url=url)).openapi()
        DESCRIPTION.write_text(json.dumps(document, indent=2) + "\n")
