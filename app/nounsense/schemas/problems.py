"""The one error shape, for a whole request and for a batch's item alike."""

from nounsense.errors import InputError, NounsenseError, UnavailableError
from nounsense.schemas.replies import Problem

TYPE_PREFIX = "urn:nounsense:problem:"
# Any other kind is bad input, and has status 422.
_STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "read-only": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "body-timeout": 408,
    "body-too-large": 413,
    "internal-error": 500,
    "busy": 503,
    "database-unavailable": 503,
}


class BusyError(UnavailableError):
    """The service has as much work waiting as it allows."""


def problem(kind: str, detail: str) -> Problem:
    return {
        "type": TYPE_PREFIX + kind,
        "title": kind.replace("-", " ").capitalize().replace("json", "JSON"),
        "status": _STATUSES.get(kind, 422),
        "detail": detail,
    }


def problem_of(error: NounsenseError, within: str = "") -> Problem:
    """Describe an error. `within` is the JSON Pointer of the object that was being read."""
    if isinstance(error, UnavailableError):
        kind = "busy" if isinstance(error, BusyError) else "database-unavailable"
        return problem(kind, str(error))
    if not isinstance(error, InputError):
        raise error
    found = problem(error.kind, str(error))
    if error.field is not None:
        found["field"] = error.field.partition("/")[0]
        found["pointer"] = f"{within}/{error.field}"
    elif within:
        found["pointer"] = within
    return found
