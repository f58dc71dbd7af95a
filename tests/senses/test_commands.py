import re

import pytest

from nounsense.cli import main

TABLE = "code,sense,count\n7_VO,fire%2:30:00::,400\n7_OV,pot%1:06:00::,\n7_OV,jar%1:06:00::,\n"


@pytest.fixture
def run(resolver, capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code, "".join(capsys.readouterr())

    yield call
    for known in resolver.contents.list().values():
        if not known.builtin:
            resolver.contents.remove(known.name)


@pytest.mark.parametrize("suffix", ["tsv", "xlsx"])
def test_acquire_export_import_remove(run, resolver, treebank, tmp_path, suffix):
    assert run("restrictions", "acquire", "Work", treebank, "--workers", 1)[0] == 0
    reply = resolver.disambiguate("verb-object", "fire", "clerk", "work")
    assert (reply["method"], reply["sublanguage"]) == ("restriction", "work")
    assert "--replace" in run("restrictions", "acquire", "work", treebank)[1]
    assert run("restrictions", "export", "work", "--output", tmp_path / f"w.{suffix}")[0] == 0
    assert run("restrictions", "import", "copy", tmp_path / f"w.{suffix}")[0] == 0
    assert resolver.contents.find("copy")[1:] == resolver.contents.find("work")[1:]
    assert run("restrictions", "remove", "work")[0] == 0
    listed = run("restrictions", "list")[1].split()
    assert "copy" in listed and "work" not in listed


def test_acquire_from_a_folder_of_text(run, resolver, tmp_path):
    pytest.importorskip("en_core_web_sm", reason="needs spaCy's en_core_web_sm")
    (tmp_path / "a.txt").write_text(
        "The lawyer filed a suit. The judge dismissed the lawsuit.\n" * 3
    )
    assert run("restrictions", "acquire", "legal", tmp_path, "--workers", 1)[0] == 0
    assert resolver.disambiguate("verb-object", "file", "suit", "legal")["sublanguage"] == "legal"


def test_a_written_table_is_followed_and_extended(run, resolver, tmp_path):
    (path := tmp_path / "pottery.csv").write_text(TABLE)
    assert run("restrictions", "import", "pottery", path)[0] == 0
    for noun, method in (("pot", "restriction"), ("bottle", "extended")):
        reply = resolver.disambiguate("verb-object", "fire", noun, "pottery")
        assert reply["head"]["senses"][0]["key"] == "fire%2:30:00::"
        assert (reply["method"], reply["codes"]) == (method, [["7_VO", "7_OV"]])


def test_the_commands_take_a_sublanguage(run, tmp_path):
    (text := tmp_path / "a.txt").write_text("We filed a bug report.")
    (rows := tmp_path / "a.csv").write_text("compound\nbug report\n")
    for command in (["classify", "bug report"], ["classify", "--input", rows], ["extract", text]):
        assert "bug%1:26:00::" in run(*command, "--json", "--sublanguage", "software")[1]
        status, output = run(*command, "--sublanguage", "sofware")
        assert status == 2 and output.count("There is no sublanguage") == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7_XX,pot%1:06:00::", "line 5: .*isn't a code"),
        ("7_OV,pot", "line 5: .*sense key"),
        ("7_OV,fire%2:30:00::", "needs a noun"),
        ("7_VO,fire%2:33:02::", "intransitive"),
        ("7_OV,pot%1:06:00::", "already has"),
        ("8_OV,pot%1:06:00::", "no 8_VO"),
        ("7_HM,pot%1:06:00::\n7_MH,jar%1:06:00::", "two dependencies"),
    ],
)
def test_a_bad_row_changes_nothing(run, resolver, tmp_path, row, cause):
    (path := tmp_path / "pottery.csv").write_text(TABLE)
    run("restrictions", "import", "pottery", path)
    before = resolver.contents.list()
    path.write_text(TABLE + row.replace("\n", ",\n") + ",\n")
    status, output = run("restrictions", "import", "pottery", path, "--replace")
    assert status == 2 and re.search(cause, output)
    assert resolver.contents.list() == before


def test_acquiring_nothing_says_what_to_change(run, treebank):
    status, output = run("restrictions", "acquire", "x", treebank, "--min-count", 9, "--workers", 1)
    assert status == 2 and "--min-count" in output
    assert "auto" in run("restrictions", "acquire", "x", treebank, "--similarity", "nan")[1]


def test_db(run, monkeypatch, tmp_path):
    assert run("db", "upgrade")[0] == run("db", "status")[0] == 0
    monkeypatch.setenv("NOUNSENSE_DATABASE_URL", f"sqlite:///{tmp_path}/none.sqlite")
    status, output = run("db", "status")
    assert status == 2 and "db upgrade" in output and not list(tmp_path.iterdir())
