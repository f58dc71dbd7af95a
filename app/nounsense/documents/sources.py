"""Find a collection's documents, and read each as its name says."""

import codecs
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import IO, NamedTuple

from nounsense.artifacts.files import READ_ERRORS, files_below, is_compressed, open_file
from nounsense.documents import office
from nounsense.documents.pieces import UNCHANGED, Anchor, Piece, cut
from nounsense.errors import InputError
from nounsense.processes import map_apart

PLAIN = "plain text"
KINDS = {
    **dict.fromkeys(["", ".txt", ".text", ".rst"], PLAIN),
    **dict.fromkeys([".md", ".markdown", ".mdx"], "Markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "HTML"),
    ".pdf": "PDF",
    ".docx": "DOCX",
}
_BLOCK_BYTES = 1_000_000
Converted = tuple[str, Sequence[Anchor]]


class Document(NamedTuple):
    """`data` is what came through a pipe, which can't be read twice."""

    path: Path
    size: int
    data: bytes | None = None

    @property
    def name(self) -> str:
        return str(self.path).encode(errors="replace").decode()

    @property
    def kind(self) -> str:
        return KINDS.get(ending(self.path), PLAIN)

    def open(self) -> IO[bytes]:
        return open_file(self.path) if self.data is None else BytesIO(self.data)


def ending(path: Path) -> str:
    return (path.with_suffix("") if is_compressed(path) else path).suffix.lower()


def find_documents(paths: Sequence[str]) -> tuple[list[Document], list[Path]]:
    """List each document once, and apart from them the folders' files of other kinds."""
    found: dict[object, Document] = {}
    others = []
    for given in dict.fromkeys(paths):
        path = Path(given)
        if given == "-" or (path.exists() and not path.is_file() and not path.is_dir()):
            data = sys.stdin.buffer.read() if given == "-" else path.read_bytes()
            found[given] = Document(path, len(data), data)
            continue
        for file in files_below(path) if path.is_dir() else [path]:
            if file is not path and (ending(file) not in KINDS or file.name.startswith("~$")):
                others.append(file)  # "~$" starts the name of Word's lock on an open file
                continue
            size = 0
            with suppress(OSError):
                size = file.stat().st_size
            found.setdefault(file.resolve(), Document(file, size))
    return list(found.values()), others


def read_pieces(
    documents: Sequence[Document],
    encoding: str | None,
    most: int,
    workers: int,
    report: Callable[[InputError], object],
) -> Iterator[Piece]:
    """Yield the documents' text in order. An unreadable document gives no piece, and is reported.

    Other processes convert those that aren't plain text, since a native library may crash on one.
    """
    try:
        TextIOWrapper(BytesIO(), encoding or "utf-8")
    except LookupError:
        raise InputError(f"{encoding!r} isn't a text encoding. Use one such as cp1252.") from None
    formatted = [it for it in documents if it.kind != PLAIN]
    converted = map_apart(partial(_try_convert, encoding), formatted, workers)
    for number, document in enumerate(documents):
        if document.kind == PLAIN:
            try:
                # The first reading only checks, so that no document is half used.
                if any([*map(bool, _blocks(document, encoding))]):
                    yield from cut(number, document.name, _blocks(document, encoding), most)
            except InputError as error:
                report(error)
        elif (result := next(converted)) is None:
            cause = f"crashed the {document.kind} reader. It may be damaged, or too large."
            report(InputError(f"{document.name} {cause}"))
        elif isinstance(result, InputError):
            report(result)
        else:
            yield from cut(number, document.name, [result[0]], most, result[1])


def _blocks(document: Document, encoding: str | None) -> Iterator[str]:
    with _reading(document, encoding), document.open() as file:
        blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
        yield from map(_checked, codecs.iterdecode(blocks, encoding or "utf-8"))


def _checked(text: str) -> str:
    if "\0" in text:
        raise UnicodeError
    return text


def _try_convert(encoding: str | None, document: Document) -> Converted | InputError:
    try:
        with _reading(document, encoding):
            return _convert(document, encoding)
    except InputError as error:
        return error


def _convert(document: Document, encoding: str | None) -> Converted:
    with document.open() as file:
        data = file.read(office.MOST_BYTES + 1)
    office.check_size(len(data))
    if document.kind in ("PDF", "DOCX"):
        return (office.read_pdf if document.kind == "PDF" else office.read_docx)(data), UNCHANGED
    from nounsense.documents.markup import read_html, read_markdown

    if document.kind == "HTML" and not encoding:
        return read_html(data)
    read = read_html if document.kind == "HTML" else read_markdown
    return read(_checked(data.decode(encoding or "utf-8")))


@contextmanager
def _reading(document: Document, encoding: str | None) -> Iterator[None]:
    """Say in one line why a document can't be read."""
    try:
        yield
    except InputError as error:
        cause = str(error)
    except ModuleNotFoundError:
        cause = 'needs the `documents` extra. Install it: pip install ".[documents]"'
    except UnicodeError:
        cause = (
            f"isn't {document.kind} in the {encoding or 'utf-8'} encoding. Save it as UTF-8 text, "
            "or name its encoding, as in --encoding cp1252."
        )
    except READ_ERRORS as error:
        cause = f"can't be read: {getattr(error, 'strerror', None) or error}."
    except MemoryError:
        raise
    except Exception as error:  # the libraries raise many kinds for a damaged file
        cause = f"is damaged, or isn't {document.kind} ({' '.join(str(error).split())[:100]})."
    else:
        return
    raise InputError(f"{document.name} {cause}")
