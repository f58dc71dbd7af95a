"""The two folders that hold the built-in restrictions."""

from functools import cache

from nounsense.artifacts.folder import Folder, builtin
from nounsense.senses.restrictions import FIELDS, Restrictions

GENERAL = "general"


@cache
def shipped_folder() -> Folder:
    return Folder.open(builtin("restrictions"), "restrictions")


@cache
def senses_folder() -> Folder:
    return Folder.open(builtin("senses"), "senses")


def shipped_digests() -> dict[str, str]:
    """Map each built-in sublanguage's name to its content's hash."""
    return dict(shipped_folder().meta["sublanguages"] | senses_folder().meta["sublanguages"])


def shipped_restrictions(name: str) -> Restrictions:
    folder = shipped_folder() if name in shipped_folder().meta["sublanguages"] else senses_folder()
    return Restrictions(*folder.arrays(*(f"{name}_{field}" for field in FIELDS)).values())
