import bz2
import gzip
import io
import lzma
import os
import sys

import pytest

from nounsense.documents import office, sources
from nounsense.documents.pieces import cut

SENTENCE = "She washed the steel knife."
HTML = """<!doctype html><meta charset="windows-1252"><title>About</title>
<style>.code class {}</style><nav><a>The steel knife is in the site map.</a></nav>
<p class="code class">She washed the <b>steel</b>
   knife &amp; the café table.</p><script>var car_door = "the car door";</script>
<pre>Read the error log.</pre><ul><li>the oil<li>price</ul><p hidden>It is a trade secret.
"""
MARKDOWN = """\ufeff---
layout: the blog post
---
She washed the **steel** knife\\. He sold a [car door](http://example.org/the-door-handle).

```
Read the error log.
```

| What |
|---|
| It is the `oil` price. |
| He read a history book. |
"""


def pdf(*lines):
    text = " T* ".join(f"({line}) Tj" for line in lines)
    stream = f"BT /F 12 Tf 14 TL 50 700 Td {text} ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
trailer <</Root 1 0 R>>""".encode()


@pytest.fixture
def in_process(monkeypatch):
    """Convert documents where a test's patches reach."""
    monkeypatch.setattr(sources, "map_apart", lambda function, items, _: map(function, items))


def test_a_folder_gives_each_result_its_document_and_sentence(extract, tmp_path):
    (tmp_path / "inner").mkdir()
    files = {
        "a.TXT": SENTENCE.encode(),
        "b.txt.gz": gzip.compress(SENTENCE.encode()),
        "c.md.xz": lzma.compress(f"# About\n\n*{SENTENCE}*".encode()),
        "inner/d.html.bz2": bz2.compress(f"<p>{SENTENCE}".encode()),
    }
    for name, data in (files | dict.fromkeys([".hidden.txt", "e.css"], files["a.TXT"])).items():
        (tmp_path / name).write_bytes(data)
    found = [(it["document"], it["sentence"]) for it in extract(tmp_path, tmp_path / "a.TXT")]
    assert found == [(str(tmp_path / name), SENTENCE) for name in files]


@pytest.mark.parametrize(
    ("name", "source", "encoding", "expected"),
    [
        ("a.html", HTML, "cp1252", {"steel knife": "steel</b>\n   knife", "café table": None}),
        (
            "a.md",
            MARKDOWN,
            "utf-8",
            {"steel knife": "steel** knife", "car door": None, "history book": None},
        ),
    ],
)
def test_only_prose_is_read_and_offsets_count_the_file(
    extract, tmp_path, name, source, encoding, expected
):
    (tmp_path / name).write_bytes(source.encode(encoding))
    found = {it["compound"]: source[it["start"] : it["end"]] for it in extract(tmp_path / name)}
    assert found == {compound: written or compound for compound, written in expected.items()}


def test_a_pdfs_broken_words_are_mended(extract, tmp_path):
    pytest.importorskip("pypdfium2")
    lines = "She washed the steel knife and then she read a his-", "tory book in the garden."
    (tmp_path / "a.pdf").write_bytes(pdf(*lines))
    assert [it["compound"] for it in extract(tmp_path)] == ["steel knife", "history book"]


def test_a_docx_is_read_with_its_tables_and_tracked_insertions(extract, tmp_path):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    paragraph = document.add_paragraph("She washed the ste")
    inserted = docx.oxml.OxmlElement("w:ins")
    inserted.append(paragraph.add_run("el knife.")._r)
    paragraph._p.append(inserted)
    document.add_table(1, 1).cell(0, 0).text = "He sold a car door."
    document.save(tmp_path / "a.docx")
    (tmp_path / "~$a.docx").write_bytes(b"lock")
    assert [it["compound"] for it in extract(tmp_path)] == ["steel knife", "car door"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"He sold a car door. " * 9 + b"caf\xe9", "--encoding cp1252"),
        ("a.txt.gz", gzip.compress(b"He sold a car door. " * 99)[:-9], "can't be read"),
        ("a.html", b"<p>caf\xe9", "--encoding cp1252"),
        ("a.md", b"\0\1", "isn't Markdown"),
        ("a.md", b"#" * 1001, "is over"),
        ("a.pdf", b"%PDF-1.4 and no more", "isn't PDF"),
        ("a.pdf", pdf(), "OCR"),
        ("a.docx", b"text", "isn't DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_reported_and_spoils_no_other(
    run, tmp_path, monkeypatch, in_process, name, data, cause
):
    pytest.importorskip("docx")
    monkeypatch.setattr(sources, "_BLOCK_BYTES", 50)
    monkeypatch.setattr(office, "MOST_BYTES", 1000)
    monkeypatch.setenv("NOUNSENSE_MAX_TEXT_CHARACTERS", "40")
    (tmp_path / name).write_bytes(data)
    (tmp_path / "b.txt").write_text(SENTENCE)
    status, _, errors = run("extract", tmp_path, "--output", tmp_path / "out.csv")
    assert status == 1 and name in errors and cause in errors
    _, row = (tmp_path / "out.csv").read_text().splitlines()
    assert "steel knife" in row


def test_a_document_that_kills_its_reader_spoils_no_other(tmp_path):
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    documents = [
        sources.Document(tmp_path / f"{number}.html", 1, data)
        for number, data in enumerate([b"<p>one", Fatal(), b"<p>three"])
    ]
    errors = []
    pieces = sources.read_pieces(documents, None, 100, 2, errors.append)
    assert [(it.number, it.text.strip()) for it in pieces] == [(0, "one"), (2, "three")]
    (error,) = errors
    assert "1.html crashed the HTML reader" in str(error)


def test_a_missing_library_names_the_extra(run, tmp_path, monkeypatch, in_process):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    (tmp_path / "a.pdf").write_bytes(pdf(SENTENCE))
    status, printed, errors = run("extract", tmp_path)
    assert (status, printed) == (2, "") and ".[documents]" in errors


def test_other_kinds_are_named_and_a_document_is_never_written_over(run, tmp_path):
    (tmp_path / "a.odt").write_text(SENTENCE)
    assert "no document" in run("extract", tmp_path)[2]
    (tmp_path / "b.txt").write_text(SENTENCE)
    assert "1 (.odt)" in run("extract", tmp_path)[2]
    assert run("extract", tmp_path, "--output", tmp_path / "b.txt")[0] == 2
    assert (tmp_path / "b.txt").read_text() == SENTENCE


def test_standard_input_keeps_the_released_columns_in_place(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SENTENCE.encode())))
    header, row = (line.split("\t") for line in run("extract", "-", "--unique")[1].splitlines())
    released = "start end compound modifier relation head confidence paraphrase flags count"
    assert " ".join(header[:10]) == released
    assert (row[:3], row[-2:]) == (["15", "26", "steel knife"], ["-", SENTENCE])


def test_workers_give_what_one_process_does(extract, tmp_path, monkeypatch):
    monkeypatch.setattr("nounsense.cli.collection.BATCH_CHARACTERS", 30)
    for number, noun in enumerate(["knife", "door", "bottle", "pan", "pipe", "box"]):
        (tmp_path / f"{number}.{('md', 'txt')[number % 2]}").write_text(f"I got a steel {noun}.")
    alone = extract(tmp_path, "--workers", 1)
    assert len(alone) == 6 and extract(tmp_path, "--workers", 2) == alone


def test_pieces_end_at_a_paragraph_whatever_the_blocks():
    text = "One two three.\n\nFour five. Six seven eight nine ten."
    pieces = list(cut(0, "a", [text], 20))
    assert [it.text for it in pieces[:2]] == ["One two three.\n\n", "Four five. Six "]
    assert all(text[it.place(0) :].startswith(it.text) for it in pieces)
    assert list(cut(0, "a", text, 20)) == pieces
