import csv
import json
import os
import subprocess
import sys

import pytest

from nounsense.cli import COMMANDS

TEXT = "Café owners like the car door.\r\n\r\nThey read a history\nbook. The oil price is high.\n"


@pytest.fixture
def run(run_apart):
    return run_apart


@pytest.fixture
def document(tmp_path):
    (tmp_path / "text.txt").write_bytes(TEXT.encode())
    return tmp_path / "text.txt"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(run, command):
    assert command in run("--help")[1]
    assert run(command, "--help")[0] == 0


def test_json_is_the_http_reply(run, client, document):
    sentence = "The knife is made of steel."
    for arguments, path, body in (
        (
            ["classify", "steel knife", "--context", sentence],
            "/classify",
            {"compound": "steel knife", "contexts": [sentence]},
        ),
        (["extract", document], "/extract", {"text": TEXT}),
        (
            ["disambiguate", "verb-object", "fire", "gun"],
            "/disambiguate",
            {"dependency": "verb-object", "head": "fire", "dependent": "gun"},
        ),
    ):
        status, printed, _ = run(*arguments, "--json")
        reply = json.loads(printed)
        for found in reply.get("compounds", ()):
            assert found.pop("document") == str(document)
        assert (status, reply) == (0, client.post(path, json=body).json())


def test_plain_output_shows_each_level_and_the_explanation(run):
    contexts = ["--context", "The bottle holds olive oil.", "--context", "It rained."]
    status, printed, _ = run("classify", "olive", "oil", "bottle", *contexts, "--explain")
    assert status == 0
    for expected in ("olive oil bottle: ", "  olive oil: ", "margins", "read as", "not used"):
        assert expected in printed
    assert "fire%2:41:00::" in run("disambiguate", "verb-object", "fire", "employee")[1]


def test_a_text_over_the_limit_is_read_in_parts(run, document, tmp_path, monkeypatch):
    monkeypatch.setenv("NOUNSENSE_MAX_TEXT_CHARACTERS", "40")
    assert run("extract", document, "--output", tmp_path / "out.csv")[0] == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    found = [TEXT[int(row["start"]) : int(row["end"])] for row in rows]
    assert found[-3:] == ["car door", "history\nbook", "oil price"]


def test_unique_counts_each_triple(run, document, tmp_path):
    document.write_text("The oil price is high. A car door fell. Two car doors opened.")
    assert run("extract", document, "--unique", "--output", tmp_path / "out.jsonl")[0] == 0
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [(row["head"], row["count"]) for row in rows] == [("door", 2), ("price", 1)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["classify"], "Give a compound"),
        (["classify", "carpet"], "carpet"),
        (["classify", "car door", "--model", "none"], "default, fine"),
        (["classify", "car door", "--output", "x.csv"], "--input"),
        (["classify", "car door", "--input", "x.csv"], "--input"),
        (["extract", "no-such-file.txt"], "no-such-file.txt"),
        (["extract", sys.executable], "isn't plain text"),
        (["disambiguate", "verb", "fire", "gun"], "verb-object"),
        (["serve", "--workers", "0"], "workers"),
    ],
)
def test_an_error_is_one_line_and_status_2(run, arguments, cause):
    status, printed, errors = run(*arguments)
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_extract_never_writes_over_its_input(run, document):
    assert run("extract", document, "--output", document)[0] == 2
    assert document.read_bytes() == TEXT.encode()


def test_serving_imports_no_library_for_building():
    code = "import sys; from nounsense.api.app import create_app; create_app(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"torch", "transformers", "nltk", "dask", "sklearn", "spacy"}
    assert not heavy & set(loaded.stdout.split())


def test_onnx_runtimes_usage_reports_are_off():
    variables = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    code = "import os, nounsense; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", code], env=variables).strip() == b"1"
