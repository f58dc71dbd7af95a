"""Settings, read from NOUNSENSE_* environment variables. docs/deployment.md lists them."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from nounsense.errors import InputError

PREFIX = "NOUNSENSE_"


def _folder(path: Path) -> Path:
    path = path.expanduser().absolute()
    if not path.is_dir():
        raise ValueError(f"{path} isn't a folder. Name the folder that holds your model folders")
    return path


def _key(key: SecretStr) -> SecretStr:
    text = key.get_secret_value()
    if not text or not all("!" <= character <= "~" for character in text):
        raise ValueError("a key travels in a header, so write it in ASCII, with no spaces")
    return key


def _origins(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [origin.strip().rstrip("/") for origin in value.split(",") if origin.strip()]


Origin = Annotated[str, Field(pattern=r"^(\*|[a-z][a-z0-9+.-]*://[^/\s]+)$")]


class Settings(BaseSettings):
    """Keyword arguments override the environment. An empty variable counts as unset."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: str | None = Field(None, repr=False)
    model_dir: Annotated[Path, AfterValidator(_folder)] | None = None

    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(8000, ge=0, le=65535)
    workers: PositiveInt = 1
    api_key: Annotated[SecretStr, AfterValidator(_key)] | None = None
    edit: bool = False
    cors_origins: Annotated[tuple[Origin, ...], NoDecode, BeforeValidator(_origins)] = ()
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    max_waiting: PositiveInt = 256
    drain_seconds: PositiveInt = 25

    max_body_bytes: PositiveInt = 4 * 1024 * 1024
    max_batch_items: PositiveInt = 1_000
    max_contexts: PositiveInt = 1_000
    max_request_contexts: PositiveInt = 10_000
    max_context_characters: PositiveInt = 2_000
    max_text_characters: PositiveInt = 200_000
    max_collection_texts: PositiveInt = 10_000
    max_collection_characters: PositiveInt = 2_000_000
    max_associates: PositiveInt = 200

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            source = f"The setting {name}" if name in values else f"{PREFIX}{name.upper()}"
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{source} is wrong: {cause}.") from None


def unknown_variables() -> list[str]:
    """Give the NOUNSENSE_* variables that name no setting, and are probably typos."""
    known = {f"{PREFIX}{name.upper()}" for name in Settings.model_fields}
    ours = [name for name in os.environ if name.startswith(PREFIX)]
    return [name for name in ours if name not in known and not name.startswith(f"{PREFIX}TEST_")]
