"""Find a corpus's files, and cut them into pieces of bounded size."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nounsense.artifacts.files import READ_ERRORS, files_below, open_file
from nounsense.errors import InputError

PIECE_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Piece:
    """Whole lines of text, or whole CoNLL-U sentences, that will make one shard."""

    source: str
    text: str
    conllu: bool
    first_line: int

    @property
    def name(self) -> str:
        """A name that follows the content, so that a rerun finds the shards that are done."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:20]


def find_files(inputs: Sequence[Path], exclude: Path) -> list[Path]:
    """List the given files and those below the given folders, but for hidden ones."""
    files: list[Path] = []
    excluded = exclude.resolve()
    for path in inputs:
        if not path.exists():
            raise InputError(f"{path} doesn't exist. Give a text file, a CoNLL-U file or a folder.")
        if not path.is_dir():
            files.append(path)
            continue
        files += [it for it in files_below(path) if not it.resolve().is_relative_to(excluded)]
    return files


def is_conllu(path: Path) -> bool:
    return ".conllu" in [suffix.lower() for suffix in path.suffixes]


def read_pieces(path: Path, size: int = PIECE_CHARACTERS) -> Iterator[Piece]:
    conllu = is_conllu(path)
    lines: list[str] = []
    held, first = 0, 1
    for number, line in enumerate(_lines(path, size), 2):
        lines.append(line)
        held += len(line)
        if held >= size and not (conllu and line.strip() and held < 2 * size):
            yield Piece(path.name, "".join(lines), conllu, first)
            lines, held, first = [], 0, number
    if any(line.strip() for line in lines):
        yield Piece(path.name, "".join(lines), conllu, first)


def _lines(path: Path, longest: int) -> Iterator[str]:
    try:
        with open_file(path, "rt", encoding="utf-8-sig") as file:
            for line in iter(partial(file.readline, longest), ""):
                if "\0" in line:
                    raise UnicodeError
                yield line
    except UnicodeError as error:
        raise InputError(f"{path} isn't UTF-8 text. Save it as UTF-8, or leave it out.") from error
    except READ_ERRORS as error:
        raise InputError(f"{path} can't be read: {error}.") from error
