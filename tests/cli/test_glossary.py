import json

import pytest

pytestmark = pytest.mark.usefixtures("empty_glossary")


def test_add_list_and_remove(run):
    assert run("glossary", "add", "baby oil", "--predicate", "resembles")[0] == 0
    assert run("glossary", "add", "et", "al", "--ignore") == (0, "et al: ignored\n")
    assert run("glossary", "list") == (0, "baby oil: resembles\net al: ignored\n")
    assert json.loads(run("classify", "baby oils", "--json")[1])["source"] == "glossary"
    assert "glossary" in run("classify", "baby oils")[1]
    assert run("glossary", "remove", "Baby-Oil")[0] == 0
    status, output = run("glossary", "remove", "baby oil")
    assert status == 2 and "no entry for 'baby oil'" in output


def test_add_changes_only_what_is_given_or_outdated(run):
    def add(*options):
        return run("glossary", "add", "baby oil", *options)[1].removeprefix("baby oil: ").strip()

    add("--ignore", "--note", "n")
    assert add("--predicate", "has", "--paraphrase", "p") == "has, paraphrase 'p', note 'n'"
    assert add("--relation", "in", "--note", "") == "has, relation 'IN', paraphrase 'p'"
    assert add("--predicate", "about") == "about, relation 'IN'"
    assert "fine model's" in add("--relation", "PURPOSE")
    assert "purpose is your own label" in add("--relation", "purpose")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_an_export_comes_back_the_same(run, interpreter, tmp_path, suffix):
    texts = ["=1+1", "'=1+1", "''@a", "'tis", "-3.5", '"a", b;\tc\nd', "007", "ü <r>", "a\\nb"]
    for number, text in enumerate(texts):
        interpreter.put_entry(f"+oil {number}", paraphrase=text, note=text, ignore=number == 2)
    before, file = interpreter.glossary(), tmp_path / f"glossary.{suffix}"
    assert run("glossary", "export", "--output", file)[0] == 0
    interpreter.put_entry("sea salt", ignore=True)
    interpreter.put_entry("oil 1", predicate="has")
    assert run("glossary", "import", file) == (0, "Stored 9 entries.\n")
    assert interpreter.glossary()[:-1] == before
    run("glossary", "import", file, "--replace")
    assert interpreter.glossary() == before
    if suffix == "csv":
        assert "\n'+oil 0,,,'=1+1,'=1+1,\n" in file.read_text()


def test_an_import_with_bad_rows_names_them_and_stores_nothing(run, interpreter, tmp_path):
    interpreter.put_entry("car door", ignore=True)
    rows = ["Compound;Predicate;Ignore", "sea salt;comes_from;", "baby oil;for;", "et al;;maybe"]
    (tmp_path / "a.csv").write_text("\n".join([*rows, "Sea-Salts;has;", "hot dog;;"]))
    status, output = run("glossary", "import", tmp_path / "a.csv", "--replace")
    causes = ["3: 'for' isn't a predicate", "4: `ignore` is 'maybe'", "on line 2", "6: The entry"]
    assert status == 2 and all(cause in output for cause in causes)
    assert [it["compound"] for it in interpreter.glossary()] == ["car door"]


def test_a_file_with_only_a_header_doesnt_empty_the_glossary(run, interpreter, tmp_path):
    interpreter.put_entry("car door", ignore=True)
    (tmp_path / "a.csv").write_text("compound,predicate\n")
    status, output = run("glossary", "import", tmp_path / "a.csv", "--replace")
    assert status == 2 and "has no entries" in output and interpreter.glossary()


def test_a_mistyped_column_is_named(run, tmp_path):
    (tmp_path / "a.csv").write_text("compound,predicate,Ignored\nsea salt,has,yes\n")
    status, output = run("glossary", "import", tmp_path / "a.csv")
    assert status == 2 and "'Ignored'. Name it 'ignore'" in output


def test_train_learns_either_column_of_an_export(run, interpreter, tmp_path):
    for noun in ("table", "cup", "bowl", "gate"):
        interpreter.put_entry(f"steel {noun}", predicate="made_of", relation="material")
        interpreter.put_entry(f"garden {noun}", predicate="located_in", relation="place")
    interpreter.put_entry("tax book", predicate="about")
    interpreter.put_entry("et al", relation="junk", predicate="has", ignore=True)
    file, models = tmp_path / "glossary.csv", tmp_path / "models"
    run("glossary", "export", "--output", file)
    output = run("evaluate", file, "--views", "lexical", "--label-column", "predicate")[1]
    assert "9 compounds" in output and "located_in" in output
    (tmp_path / "words.csv").write_text("relation,definition,wording\nplace,Where,kept in\n")
    options = "--views", "lexical", "--definitions", tmp_path / "words.csv"
    output = run("train", file, "--output", models / "own", *options)[1]
    assert "8 compounds, 2 relations" in output

    def answer(*options):
        run("glossary", "add", "steel cup", *options)
        asked = "steel cup", "--model", "own", "--model-dir", models, "--json"
        return json.loads(run("classify", *asked)[1])

    result = answer("--relation", "place", "--predicate", "")
    assert result["scores"] == {"place": 1, "material": 0} and result["meaning"] is None
    assert result["paraphrase"].startswith("cup kept in ")
    assert answer("--predicate", "holds")["meaning"]["predicate"] == "holds"
