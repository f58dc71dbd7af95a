"""Logs, as one JSON object a line on standard error. They hold none of the users' text."""

import logging
import re
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime

import orjson

_access = logging.getLogger("nounsense.access")
_UPGRADE = re.compile("Unsupported upgrade|No supported WebSocket")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage().strip().encode(errors="replace").decode(),
            "pid": record.process,
        }
        if request_id := getattr(record, "request_id", None):
            entry["request_id"] = request_id
        if record.exc_info and record.exc_info[0]:
            # An exception's message may quote the input, so only its type and place are kept.
            entry["error"] = record.exc_info[0].__name__
            frames = traceback.extract_tb(record.exc_info[2])
            entry["stack"] = [f"{it.filename}:{it.lineno} {it.name}" for it in frames]
        return orjson.dumps(entry).decode()


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("nounsense").setLevel(level.upper())
    # Java and `curl --http2` offer an upgrade with each request. Declining it isn't news.
    logging.getLogger("uvicorn.error").addFilter(lambda it: not _UPGRADE.match(str(it.msg)))
    logging.captureWarnings(True)


def log_request(request_id: str, method: str, route: str, status: int, seconds: float) -> None:
    """Write the line directly, which takes a fifth of the time that a log record does."""
    if not _access.isEnabledFor(logging.INFO):
        return
    entry = {
        "time": datetime.now(UTC),
        "level": "info",
        "message": "request",
        "request_id": request_id,
        "method": method,
        "route": route,
        "status": status,
        "duration_ms": round(1000 * seconds, 2),
    }
    with suppress(OSError):  # a full disk or a closed pipe must not stop the service
        sys.stderr.write(orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE).decode())
