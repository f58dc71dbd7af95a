import datetime
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter

from nounsense.errors import InputError
from nounsense.tables.cells import Formatted
from nounsense.tables.reader import open_table

NOUNS = [("compound",)]


def save(path, sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def read(path, **options):
    with open_table(path, NOUNS, **options) as table:
        return table, list(table)


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}, {"date_1904": True}])
def test_cells_keep_their_types(tmp_path, options):
    day = datetime.date(2024, 2, 29)
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Stock list"])
        sheet.write_row(2, 0, ["compound", *"abcdefg"])
        sheet.write_rich_string(3, 0, "steel ", book.add_format({"bold": True}), "knife")
        sheet.write_row(3, 1, [7, None, True, "a\r_x0041_ "])
        sheet.write_datetime(3, 5, day, book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write_number(3, 6, 0.15, book.add_format({"num_format": "0%"}))
        sheet.write_formula(3, 7, "=B4*2", None, 14)
    table, (row,) = read(tmp_path / "in.xlsx")
    assert row.line == 4
    assert row.cells[:5] == ["steel knife", 7, None, True, "a\r_x0041_ "]
    serial = 45351 - 1462 * table.counts_from_1904
    assert row.cells[5:] == [Formatted(day, serial, "dd/mm/yyyy"), Formatted(0.15, 0.15, 9), 14]


def test_a_formula_with_no_value_yet_is_kept_as_its_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["compound", "total"])
    book.active.append(["steel knife", "=2*3"])
    book.save(tmp_path / "in.xlsx")
    assert read(tmp_path / "in.xlsx")[1][0].cells == ["steel knife", "=2*3"]


def test_a_late_cell_beyond_the_header_gets_a_column(tmp_path):
    rows = [["compound"], *[["a b"]] * 100, ["c d", None, "remark"]]
    table, rows = read(save(tmp_path / "in.xlsx", {"One": rows}))
    assert (table.columns, rows[-1].cells) == (["compound", "", ""], ["c d", None, "remark"])


def test_the_first_sheet_that_fits_is_read_unless_one_is_named(tmp_path):
    sheets = {"Cover": [["Hello"]], "Old": [["compound"], ["a b"]], "New": [["compound"], ["c d"]]}
    path = save(tmp_path / "in.xlsx", sheets)
    table, rows = read(path)
    assert rows[0].cells == ["a b"] and "'Old' was read" in table.notes[0]
    assert read(path, sheet="new")[1][0].cells == ["c d"]
    with pytest.raises(InputError, match="'Cover', 'Old', 'New'"):
        read(path, sheet="Newest")


def test_a_sheet_without_the_column_lists_its_own(tmp_path):
    with pytest.raises(InputError, match="are 'sku', 'title'"):
        read(save(tmp_path / "in.xlsx", {"One": [["Stock"], ["sku", "title"], [1, "a b"]]}))


def test_a_stray_cell_far_to_the_right_brings_no_empty_columns(tmp_path):
    rows = [["compound"], *[["a b"]] * 100, ["c d", *[None] * 15_999, "stray"]]
    table, rows = read(save(tmp_path / "in.xlsx", {"One": rows}))
    assert (table.columns, rows[-1].cells) == (["compound", ""], ["c d", "stray"])


@pytest.mark.parametrize(("size", "cause"), [(30_000_000, "unpacks to"), (300_000, "cell A2 has")])
def test_a_huge_string_is_refused_before_it_costs_memory(tmp_path, size, cause):
    plain = save(tmp_path / "plain.xlsx", {"One": [["compound"], ["MARK"]]})
    with ZipFile(plain) as old, ZipFile(tmp_path / "in.xlsx", "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"MARK", b"a" * size))
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "in.xlsx")
    highest = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert highest < 20_000_000
