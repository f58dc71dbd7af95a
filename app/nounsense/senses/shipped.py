"""The folder of built-in restrictions."""

from functools import cache

from nounsense.artifacts.folder import Folder, builtin
from nounsense.senses.restrictions import FIELDS, Restrictions

GENERAL = "general"


@cache
def shipped_folder() -> Folder:
    return Folder.open(builtin("restrictions"), "restrictions")


def shipped_digests() -> dict[str, str]:
    """Map each built-in sublanguage's name to its content's hash."""
    return dict(shipped_folder().meta["sublanguages"])


def shipped_restrictions(name: str) -> Restrictions:
    return Restrictions(*shipped_folder().arrays(*(f"{name}_{field}" for field in FIELDS)).values())
