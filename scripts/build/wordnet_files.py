"""Read WordNet's own database files: see wndb(5WN). Only the build scripts need them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nounsense.errors import InputError

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
Address = tuple[str, int]  # a synset's part of speech and offset


@dataclass(frozen=True)
class Entry:
    """A line of a data file. `frames` are (frame, word), where word 0 stands for all."""

    address: Address
    lexfile: int
    satellite: bool
    words: list[str]
    pointers: list[tuple[str, Address]]
    frames: list[tuple[int, int]]
    gloss: str


def nltk_corpus(name: str) -> Path:
    """Find an unpacked corpus below the folders in $NLTK_DATA, or below ~/nltk_data."""
    roots = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), "~/nltk_data"]
    for root in filter(None, roots):
        if (folder := Path(root, "corpora", name).expanduser()).is_dir():
            return folder
    raise InputError(f"NLTK's {name} isn't unpacked below $NLTK_DATA/corpora. Set NLTK_DATA.")


def read_entries(folder: Path) -> Iterator[Entry]:
    """Yield the synsets in the order that numbers them."""
    for pos, name in FILES.items():
        for line in (folder / f"data.{name}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                yield _entry(pos, line)


def _entry(pos: str, line: str) -> Entry:
    facts, _, gloss = line.partition("|")
    offset, lexfile, kind, size, *rest = facts.split()
    end = 2 * int(size, 16)
    words = [re.sub(r"\((a|p|ip)\)$", "", word).replace("_", " ") for word in rest[:end:2]]
    frames_at = end + 1 + 4 * int(rest[end])
    pointers = [
        (rest[at], (rest[at + 2].replace("s", "a"), int(rest[at + 1])))
        for at in range(end + 1, frames_at, 4)
    ]
    frames = [
        (int(rest[at + 1]), int(rest[at + 2], 16)) for at in range(frames_at + 1, len(rest), 3)
    ]
    address = (pos, int(offset))
    return Entry(address, int(lexfile), kind == "s", words, pointers, frames, gloss.strip())
