import csv
import io
import os
import random
import sys

import pytest

from nounsense.errors import InputError
from nounsense.tables.reader import open_table

NOUNS = [("compound",), ("modifier", "head")]
LABELLED = [("modifier", "head", "relation"), ("compound", "relation")]
CLEAN = 'sku,compound,context\n1,steel knife,"Knives, of steel."\n2,café table,\n'
EXPECTED = [("1", "steel knife", "Knives, of steel."), ("2", "café table", "")]


@pytest.fixture
def read(tmp_path):
    def read(content, name="in.csv", required=NOUNS, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(path, required, **options) as table:
            return table, list(table.rows)

    return read


def values(rows):
    assert not any(row.problem for row in rows)
    return [(row.get("sku"), row.get("compound"), row.get("context")) for row in rows]


@pytest.mark.parametrize("name", ["in.csv", "in.TSV", "in.txt"])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n  \n,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("sku,compound,context", " SKU,Compound ,CONTEXT"),
        "Our products, by line\n\n" + CLEAN,
        "Compound,,\n" + CLEAN,
        '"A title with an open quote\n' + CLEAN,
        "sep=;\nsku;compound;context\n1;steel knife;Knives, of steel.\n2;café table",
        "sku\tcompound\tcontext\n1\tsteel knife\tKnives, of steel.\n2\tcafé table\t\n",
        'sku, compound, context\n1, steel knife, "Knives, of steel."\n2, café table, \n',
        '"sku","compound","context"\n"1","steel knife","Knives, of steel."\n"2","café table",""\n',
    ],
)
def test_untidy_files_give_the_clean_files_rows(read, content, name):
    assert values(read(content, name)[1]) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be"])
def test_another_encoding_is_refused_until_it_is_named(read, encoding):
    with pytest.raises(InputError, match="--encoding"):
        read(CLEAN.encode(encoding))
    assert values(read(CLEAN.encode(encoding), encoding=encoding)[1]) == EXPECTED


def test_ascii_in_utf16_with_no_mark_is_not_taken_for_utf8(read):
    with pytest.raises(InputError, match="--encoding utf-16"):
        read("steel knife\n".encode("utf-16-le"), "in.txt")


def test_lines_are_numbered_as_in_an_editor(read):
    table, rows = read('Title\n\ncompound,note\na b,"one\ntwo"\n\nc d,x\n')
    assert [(row.line, row.get("note")) for row in rows] == [(4, "one\ntwo"), (7, "x")]
    assert "line 3" in table.notes[0]


def test_a_stray_quote_spoils_only_its_own_row(read):
    _, rows = read('compound,n\n"a b,1\nc d,2\n"e f",3\n12" pipe,4\n')
    assert [bool(row.problem) for row in rows] == [True, False, False, False]
    assert [row.get("compound") for row in rows[1:]] == ["c d", "e f", '12" pipe']


def test_quotes_in_unquoted_tsv_are_characters(read):
    contexts = ['"Stop," he said.', '"It opens here', 'and closes here"']
    _, rows = read("compound\tcontext\n" + "".join(f"a b\t{c}\n" for c in contexts), "in.tsv")
    assert [row.get("context") for row in rows] == contexts


def test_a_row_with_too_many_cells_is_malformed_and_stops_strict_reading(read, tmp_path):
    _, (row,) = read("compound,n\nnuts, bolts,3\n")
    assert "3 cells" in row.problem and "'3'" in row.problem
    with open_table(tmp_path / "in.csv", NOUNS) as table, pytest.raises(InputError, match="line 2"):
        list(table)


@pytest.mark.parametrize("separator", ",;\t")
def test_whatever_the_csv_module_writes_is_read_back(read, separator):
    chance = random.Random(0)
    cell = lambda: "".join(chance.choices('ab ,;"\n\r', k=chance.randrange(6)))  # noqa: E731
    written = [[f"row {number}", cell(), cell()] for number in range(300)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["compound", "a", "b"], *written])
    assert [row.cells for row in read(text.getvalue())[1]] == written


def test_a_list_keeps_its_commas_and_quotes(read):
    entries = ["steel knife", "nuts, bolts", "compound", '"hot dog']
    table, rows = read("\n".join(entries), "in.txt")
    assert (table.format, [row.get("compound") for row in rows]) == ("list", entries)


def test_one_column_is_read_with_or_without_its_header(read):
    assert read("Compound\nsteel knife\n", "in.txt")[1][0].get("compound") == "steel knife"
    assert read("Product\nsteel knife\n", required=[("product",)])[1][0].line == 2
    table, rows = read("Product\nsteel knife\n")
    assert len(rows) == 2 and "--column" in table.notes[0]


def test_repeated_columns_are_kept_and_the_first_is_read(read):
    table, (row,) = read("compound,Compound\na b,c d\n")
    assert (row.get("compound"), row.cells) == ("a b", ["a b", "c d"])
    assert "first" in table.notes[0]


def test_the_1443_sets_original_file(read):
    table, rows = read("steel knife BE 1 2.1\nhoney bee ACTOR 2 4.2\n", "set.txt", LABELLED)
    assert table.columns == ["modifier", "head", "relation", "direction", "rule"]
    assert [row.get("relation") for row in rows] == ["BE", "ACTOR"]


def test_json_lines_have_the_union_of_their_fields(read):
    content = '{"Compound": "a b"}\n' * 60 + '"c d"\n{"head": "e", "n": NaN}\n[1]\n{"compound\n'
    table, rows = read(content, "in.jsonl")
    assert table.columns == ["Compound", "compound", "head", "n"]
    assert [row.get("compound") for row in rows[59:62]] == ["a b", "c d", ""]
    assert [row.line for row in rows if row.problem] == [63, 64]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("Stock\nsku;title;price\n1;steel knife;3,5\n", "in.csv", "are 'sku', 'title', 'price'"),
        ("title,note\nsteel knife,\ncar door,\n", "in.txt", "are 'title', 'note'"),
        ('{"title": "steel knife"}', "in.jsonl", "are 'title'"),
        ('[\n  {\n    "compound": "a b"\n  }\n]', "in.json", "isn't JSON Lines"),
        ('{"a": ' * 100_000, "in.jsonl", "isn't JSON Lines"),
        (" \n\n", "in.csv", "is empty"),
        (",,\n,,\n", "in.csv", "is empty"),
        ("x" * 4_000_001, "in.txt", "line 1 is over"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "in.xls", "old .xls"),
        (b"PK\x03\x04 and no more", "in.xlsx", "damaged"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used_says_why(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_missing_file_and_an_unknown_encoding_are_named(read, tmp_path):
    with (
        pytest.raises(InputError, match=r"absent\.csv"),
        open_table(tmp_path / "absent.csv", NOUNS),
    ):
        pass
    with pytest.raises(InputError, match="'ansi-ish' isn't a known"):
        read(CLEAN, encoding="ansi-ish")


def test_a_pipe_is_read_without_waiting_for_its_end(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as pipe, os.fdopen(writing, "w") as source:
        print("steel knife\n" * 100, file=source, flush=True)
        monkeypatch.setattr(sys, "stdin", pipe)
        with open_table("-", NOUNS) as table:
            assert next(table.rows).get("compound") == "steel knife"
            assert table.progress is None
