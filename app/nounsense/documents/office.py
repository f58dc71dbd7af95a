"""The text of PDF and Word files. Their libraries are in the `documents` extra."""

import re
import unicodedata
import zipfile
from contextlib import closing
from io import BytesIO

from nounsense.errors import InputError

MOST_BYTES = 256_000_000
# PDFium puts one of these in the place of a hyphen that ends a line.
_BROKEN_WORD = re.compile(r"\b(\w+)[\x02\ufffe](\w+)")
_HYPHENATED = re.compile(r"\b\w+-\w+")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\ufffe]")


def read_pdf(data: bytes) -> str:
    import pypdfium2

    pages = []
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            for page in pdf:
                with closing(page):
                    pages.append(page.get_textpage().get_text_bounded())
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("needs a password. Save a copy without one.") from None
        raise
    text = _LIGATURE.sub(lambda it: unicodedata.normalize("NFKC", it[0]), "\n\n".join(pages))
    if not text.strip():
        raise InputError("has no text, only pictures. Run it through an OCR program first.")
    hyphenated = set(_HYPHENATED.findall(text))

    def mend(word: re.Match[str]) -> str:
        return "-"[: f"{word[1]}-{word[2]}" in hyphenated].join(word.groups())

    return _CONTROL.sub(" ", _BROKEN_WORD.sub(mend, text))


def read_docx(data: bytes) -> str:
    """Give the body's paragraphs, with those of tables and text boxes. Tracked changes apply."""
    import docx

    with zipfile.ZipFile(BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
    body = docx.Document(BytesIO(data)).element.body
    # Word stores a text box twice, and keeps moved text at its old place too.
    runs = body.xpath(".//w:r[not(ancestor::*[local-name()='Fallback'] or ancestor::w:moveFrom)]")
    paragraphs: dict[object, list[str]] = {}
    for run in runs:
        paragraphs.setdefault(next(run.iterancestors("{*}p"), None), []).append(run.text)
    return "\n\n".join(map("".join, paragraphs.values()))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"is over {MOST_BYTES // 10**6} MB. Split it, or save it as plain text.")
