import csv
import datetime
import io
import json
import os
import stat

import openpyxl
import pytest

from nounsense.errors import InputError
from nounsense.tables import xlsx_writer
from nounsense.tables.cells import Formatted, Numeral
from nounsense.tables.table import Columns, Row, Table
from nounsense.tables.writer import open_output, row_writer

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "\uff1d1+1"]


def written(output_format, names, rows):
    file, table = io.BytesIO(), Table("in", "csv", names, iter(()))
    with row_writer(file, output_format, table, ["relation"]) as write:
        for cells in rows:
            write(Row(1, Columns(names), cells), {"relation": "BE"})
    return file.getvalue()


def parsed(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode(), newline=""), delimiter=separator))


@pytest.mark.parametrize(("output_format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_text_that_would_run_gets_an_apostrophe(output_format, separator):
    plain = ["-3.5", "+44", "-1,5", "a\r=1", "a\n=1", "a\t=1", 'say "a,b"']
    rows = parsed(written(output_format, ["=x"], [[c] for c in FORMULAS + plain]), separator)
    assert [row[0] for row in rows] == ["'=x", *["'" + cell for cell in FORMULAS], *plain]


def test_a_workbook_holds_text_as_text_and_keeps_number_formats():
    texts = ["=1+1", "{=A1}", "007", "http://example.org", "<r><t>a</t></r>"]
    day = Formatted(datetime.date(2024, 2, 29), 45351, "dd/mm/yyyy")
    cells = [*texts, Numeral(str(10**20 + 1)), "\ud800", day, 2.5]
    content = written("xlsx", ["=name"], [[cell] for cell in cells])
    column = openpyxl.load_workbook(io.BytesIO(content)).active["A"]
    assert [cell.value for cell in column[:-2]] == ["=name", *texts, str(10**20 + 1), "\\ud800"]
    assert {cell.data_type for cell in column[:-2]} == {"s"}
    assert (column[-2].value.day, column[-2].number_format) == (29, "dd/mm/yyyy")
    assert column[-1].value == 2.5


def test_what_a_workbook_cannot_hold_is_refused_and_not_cut(monkeypatch):
    with pytest.raises(InputError, match="32,767 characters"):
        written("xlsx", ["a"], [["x" * 32_768]])
    monkeypatch.setattr(xlsx_writer, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="2 rows"):
        written("xlsx", ["a"], [["x"], ["y"]])


def test_no_column_of_the_users_is_replaced():
    names, row = ["Relation", "note", "note", ""], ["mine", "=a", "b", "\ud800"]
    assert parsed(written("csv", names, []))[0] == [*names, "nounsense_relation"]
    keys = ["Relation", "note", "note_2", "column_4", "nounsense_relation"]
    expected = dict(zip(keys, [*row, "BE"], strict=True))
    assert json.loads(written("jsonl", names, [row])) == expected
    assert json.loads(written("json", names, [row, row])) == [expected, expected]
    assert json.loads(written("json", names, [])) == []


def test_a_field_that_comes_after_the_header_is_not_dropped():
    table = Table("in", "jsonl", ["a"], iter(()))
    with (
        row_writer(io.BytesIO(), "csv", table, []) as write,
        pytest.raises(InputError, match="'b'"),
    ):
        write(Row(70, Columns(["b"]), [1]), {})


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.csv", "old")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with open_output(pipe) as file:
            file.write(b"rows")
        assert reader.read() == b"rows"
    assert stat.S_ISFIFO(pipe.stat().st_mode)
