"""A text file's numbered lines."""

import io
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from nounsense.errors import InputError

MAX_LINE = 4_000_000

Line = tuple[int, str]


def read_lines(file: BinaryIO, name: str, encoding: str) -> Iterator[Line]:
    """Yield each line with its ending. The file is left open."""
    try:
        text = io.TextIOWrapper(file, encoding=encoding, newline="")
    except LookupError:
        raise InputError(
            f"{encoding!r} isn't a known text encoding. Use one such as utf-8, cp1252 or utf-16."
        ) from None
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InputError(
                    f"{name}, line {number} is over {MAX_LINE:,} characters long. "
                    "Give a file with one compound or one row on each line."
                )
            if number == 1 and "\0" in line.rstrip("\0\r\n")[:4]:
                raise _wrong_encoding(name, encoding, "it starts with NUL characters")
            # Files that were joined end to end have a byte-order mark at each join.
            yield number, line.removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        around = error.object[max(error.start - 20, 0) : error.end + 10]
        raise _wrong_encoding(name, encoding, f"it holds the bytes {str(around)[1:]}") from None
    except UnicodeError as error:
        raise _wrong_encoding(name, encoding, str(error)) from None
    finally:
        if not file.closed:
            text.detach()


def _wrong_encoding(name: str, encoding: str, evidence: str) -> InputError:
    return InputError(
        f"{name} isn't text in the {encoding} encoding: {evidence}. Save it as UTF-8 (in Excel, "
        "'CSV UTF-8') or as .xlsx, or name its encoding: --encoding cp1252 for a Western Windows "
        "CSV, --encoding utf-16 for Excel's 'Unicode Text'."
    )
