import csv
import io
import json
import subprocess
import sys
import threading

import openpyxl
import pytest
import xlsxwriter

from nounsense.cli import file_rows
from nounsense.cli.compound_rows import CompoundJob
from nounsense.cli.file_answers import answer_file
from nounsense.cli.titles import compounds_in
from nounsense.errors import InputError

SENTENCE = "The box was carved from wood."
PRODUCTS = f"sku,compound,context\n007,steel knives,\n\n8,,\n9,wood box,{SENTENCE}\n"
COMMAND = [sys.executable, "-m", "nounsense", "classify", "--input", "-"]


@pytest.fixture
def run(interpreter, tmp_path):
    def run(content, source="in.csv", output="out.csv", **options):
        (tmp_path / source).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = str(tmp_path / source), str(tmp_path / output)
        asked = {name: options.pop(name) for name in vars(CompoundJob()) if name in options}
        return answer_file(interpreter, CompoundJob(**asked), *paths, **options), tmp_path / output

    return run


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_rows_keep_their_order_and_a_bad_one_its_place(run, interpreter, capsys, monkeypatch):
    monkeypatch.setattr(file_rows, "BATCH_ROWS", 2)
    status, output = run(PRODUCTS)
    first, bad, last = rows = rows_of(output)
    assert (status, [row["sku"] for row in rows]) == (1, ["007", "8", "9"])
    assert list(first) == ["sku", "compound", "context", *CompoundJob.columns]
    assert (first["compound"], first["head"], first["error"]) == ("steel knives", "knife", "")
    assert bad["error"].startswith("Line 4: ") and not bad["relation"]
    alone = interpreter.classify("wood box", contexts=[SENTENCE])
    assert last["relation"] == alone["relation"]
    assert float(last["confidence"]) == pytest.approx(alone["confidence"], abs=1e-3)
    assert "Line 4: " in capsys.readouterr().err


def test_json_lines_carry_the_whole_reply(run, interpreter):
    items = [
        {"modifier": "wood", "head": "box", "contexts": [SENTENCE], "model": {"year": 2020}},
        {"compound": ["steel", "knife"]},
    ]
    status, output = run("\n".join(map(json.dumps, items)), "in.jsonl", "out.jsonl")
    good, bad = lines_of(output)
    alone = interpreter.classify("wood box", contexts=[SENTENCE])
    assert status == 1 and good.items() >= items[0].items()
    assert good["scores"] == pytest.approx(alone["scores"], abs=1e-4)
    assert (good["contexts_used"], good["nounsense_model"]) == (alone["contexts_used"], "default")
    assert (bad["error"]["line"], bad["error"]["status"]) == (2, 422)


def test_columns_can_be_named_and_are_listed_until_they_are(run):
    content = f"Title,Blurb\nwood box,{SENTENCE}\n"
    with pytest.raises(InputError, match=r"'Title', 'Blurb'.*--column"):
        run(content)
    with pytest.raises(InputError, match="--context-column"):
        run(content, column="title", context_column="text")
    _, named = run(content, output="a.jsonl", column="title", context_column="blurb")
    _, usual = run(content.replace("Title,Blurb", "compound,context"), output="b.jsonl")
    assert lines_of(named)[0]["scores"] == lines_of(usual)[0]["scores"]


def test_a_workbook_goes_out_and_comes_back_in(run):
    _, book = run(PRODUCTS, output="out.xlsx")
    header, first, *_ = openpyxl.load_workbook(book).active.values
    assert first[0] == "007" and isinstance(first[header.index("confidence")], float)
    _, again = run(book.read_bytes(), "in.xlsx")
    assert [row["relation"] for row in rows_of(again)] == [
        row["nounsense_relation"] for row in rows_of(again)
    ]


@pytest.mark.parametrize("output", ["in.csv", "link.csv"])
def test_the_output_may_not_be_the_input(run, tmp_path, output):
    (tmp_path / "link.csv").symlink_to("in.csv")
    with pytest.raises(InputError, match="one of this command's inputs"):
        run(PRODUCTS, output=output)
    assert (tmp_path / "in.csv").read_text() == PRODUCTS


def test_a_csv_keeps_its_separator(run):
    _, output = run("price;compound\n1,50;steel knife\n")
    assert output.read_text().splitlines()[1].startswith("1,50;steel knife;steel;knife;")


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_json_numbers_keep_their_digits(run, output):
    numbers = ["12345678901234567.89", "1e999", "1.50", "-0", "9" * 30, "[0.10,2]"]
    lines = [f'{{"n": {number}, "compound": "car door"}}' for number in numbers]
    written = run("\n".join(lines), "in.jsonl", output)[1].read_text().splitlines()
    assert all(n in line for n, line in zip(numbers, written[-len(numbers) :], strict=True))


@pytest.mark.parametrize("options", [{}, {"date_1904": True}])
def test_workbook_cells_keep_their_numbers_and_formats(run, options):
    cells = [
        (1.25, "h:mm"),
        (45351, 14),
        (45351, 31),
        (9.5, 44),
        (45351, 57),
        (60, "d mmm"),
        (-2, 21),
    ]
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [*"abcdefg", "compound"])
        sheet.write(1, len(cells), "car door")
        for column, (number, code) in enumerate(cells):
            sheet.write_number(1, column, number, book.add_format({"num_format": code}))

    def stored(source):
        book = openpyxl.load_workbook(source, read_only=True)
        book._date_formats = set()
        row = book.active[2][: len(cells)]
        return book.epoch, [(it.value, it.style_array.numFmtId, it.number_format) for it in row]

    _, output = run(content.getvalue(), "in.xlsx", "out.xlsx")
    assert stored(io.BytesIO(output.read_bytes())) == stored(content)


def test_a_late_failure_leaves_the_old_output(run, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(InputError, match="--encoding"):
        run(b"compound\n" + b"car door\n" * 2000 + b"caf\xe9 table\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]
    assert (tmp_path / "out.csv").read_text() == "old"


def test_a_run_in_which_every_row_fails_leaves_the_old_output(run, tmp_path, capsys):
    (tmp_path / "out.csv").write_text("old")
    status, output = run("sku,compound\n1,\n")
    assert (status, output.read_text()) == (2, "old")
    assert "Line 2: " in capsys.readouterr().err


def test_a_piped_row_is_answered_before_the_next_comes():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as it:
        watchdog = threading.Timer(120, it.kill)
        watchdog.start()
        it.stdin.write(b"steel knife\n")
        assert it.stdout.readline().startswith(b"compound\t")
        assert it.stdout.readline().startswith(b"steel knife\t")
        it.stdin.write(b"car door\n\n")
        assert it.stdout.readline().startswith(b"car door\t")
        watchdog.cancel()
    assert it.returncode == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "out.ods"}, "which format"),
        ({"as_json": True}, "--json disagrees"),
        ({"output_format": "tsv"}, "--format tsv disagrees"),
        ({"explain": True}, "needs JSON"),
        ({"model": "absent"}, "absent"),
        ({"sheet": "One"}, "no sheets"),
    ],
)
def test_options_that_cannot_be_met_write_nothing(run, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        run(PRODUCTS, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_pipe_that_closes_early_ends_the_command_quietly(tmp_path):
    (tmp_path / "in.txt").write_text("café table\n" * 20_000, encoding="utf-8")
    with (
        (tmp_path / "in.txt").open() as source,
        subprocess.Popen(
            COMMAND, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as it,
    ):
        header, first = it.stdout.readline(), it.stdout.readline()
        it.stdout.close()
        assert (it.stderr.read(), it.wait()) == (b"", 0)
    assert header.startswith(b"compound\tmodifier\t")
    assert first.decode().startswith("café table\t")


@pytest.mark.parametrize(
    ("title", "compound"),
    [
        ("Steel Water Bottle, 750ml", "Steel Water Bottle"),
        ("Set of 6 Wine Glasses 12 fl. oz (Clear)", "Wine Glasses"),
        ("2 Pack 30 x 40 cm Picture Frames - Black Oak", "Picture Frames"),
        ("Battery Pack for X200 Cameras", "Battery Pack"),
        ("Salt & Pepper Grinder", "Salt & Pepper Grinder"),
        ("Teapot (1.5 L)", "Teapot"),
        ("1234", "1234"),
    ],
)
def test_a_title_is_cut_down_to_its_compound(title, compound):
    assert compounds_in([title]) == [compound]


def test_titles_are_trimmed_only_on_request(run, capsys):
    content = "compound\nGarden Hose 50ft with Brass Spray Nozzle (Green)\n"
    assert run(content)[0] == 2 and "--titles" in capsys.readouterr().err
    status, output = run(content, titles=True)
    (row,) = rows_of(output)
    assert (status, row["compound"], row["head"]) == (0, content.splitlines()[1], "hose")
