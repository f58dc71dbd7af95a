"""The exceptions that nounsense raises on purpose. Each message names the cause and the remedy."""


class NounsenseError(Exception):
    """The base of every error that a caller can act on."""


class InputError(NounsenseError):
    """A request, an argument or a user's file is wrong.

    `kind` is the stable name behind the HTTP problem type, and `field` is the request's field.
    """

    def __init__(self, message: str, *, kind: str = "invalid-input", field: str | None = None):
        super().__init__(message)
        self.kind = kind
        self.field = field


class ArtifactError(NounsenseError):
    """A model or corpus folder is missing, damaged or too new."""


class UnavailableError(NounsenseError):
    """Something that the request needs, such as the database, is away for now."""
