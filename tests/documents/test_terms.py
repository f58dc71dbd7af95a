import csv
import json
import pickle

import pytest

from nounsense import Client, Interpreter
from nounsense.documents.pieces import of_texts
from nounsense.documents.terms.abbreviations import abbreviation, beside, stands_for
from nounsense.documents.terms.candidates import scan
from nounsense.documents.terms.entries import entries
from nounsense.documents.terms.table import TermTable
from nounsense.errors import InputError
from nounsense.reading.tagger import Tagger

TEXTS = [
    "He has muscular dystrophy (MD). The tumour cell grew. It took a long time.",
    "There is no cure for MD. We counted the tumor cells. She studied the muscular dystrophies.",
    "They made a new bone scan. It is a rare disease. The bone scan showed a tumour cell.",
]


def found(*texts):
    """Each text is a batch of its own, and its table comes as from another process."""
    table = TermTable()
    for piece in of_texts(texts, 10_000):
        table.add(pickle.loads(pickle.dumps(scan(Tagger.load(), [piece]))))
    return {entry.term: entry for entry in entries(table)}


def test_spellings_plurals_and_abbreviations_are_one_term():
    terms = found(*TEXTS)
    dystrophy, cell = terms["muscular dystrophy"], terms["tumour cell"]
    assert sorted(dystrophy.variants) == ["MD", "muscular dystrophies"]
    assert (dystrophy.occurrences, dystrophy.documents) == (4, 2)
    assert (cell.variants, cell.occurrences, cell.documents) == (["tumor cells"], 3, 3)
    assert cell.example in " ".join(TEXTS) and "cell" in cell.example


def test_an_acronyms_plural_is_the_same_term():
    terms = found("The storage API is slow. Other storage APIs are faster.")
    assert terms["storage API"].variants == ["storage APIs"]


def test_a_fields_terms_outrank_general_english():
    order = list(found(*TEXTS))
    assert set(order[:3]) == {"muscular dystrophy", "tumour cell", "bone scan"}


def test_a_vague_adjective_is_dropped_unless_it_makes_the_term():
    terms = found("We bought a new heat pump. She has multiple sclerosis.")
    assert set(terms) == {"heat pump", "multiple sclerosis"}


def test_closed_spellings_and_capitals_are_merged():
    terms = found("The web site is slow. A website is down.", "Web sites are useful.")
    assert sorted(map(str.lower, terms["web site"].variants)) == ["web sites", "website"]


def test_an_abbreviation_is_merged_inside_a_longer_term():
    terms = found(
        "We study machine translation (MT).",
        "They built a machine translation system. The MT system failed.",
    )
    assert terms["machine translation system"].variants == ["MT system"]


def test_an_abbreviation_with_two_meanings_counts_for_neither():
    terms = found("He has mitral stenosis (MS). MS is rare.", "We used mass spectrometry (MS).")
    for name in ("mitral stenosis", "mass spectrometry"):
        assert (terms[name].variants, terms[name].occurrences) == (["MS"], 1)


def test_an_abbreviation_goes_to_the_words_with_its_initials():
    terms = found("We tested the secure server integration services (SSIS).")
    assert terms["secure server integration services"].variants == ["SSIS"]


def test_a_heading_that_runs_into_its_sentence_is_no_term_or_edge(interpreter):
    texts = ["Chemotherapy Chemotherapy is a cancer treatment."]
    assert [it["term"] for it in interpreter.terms(texts)] == ["cancer treatment"]
    nodes = {node["id"] for node in interpreter.graph(texts, unclear=True)["nodes"]}
    assert nodes == {"cancer treatment", "cancer", "treatment"}


def test_an_eponym_is_a_term_and_a_possession_is_not():
    assert set(found("She has Crohn's disease. He took Mary's coat.")) == {"Crohn's disease"}


def test_a_latin_modifier_is_kept_whole():
    assert set(found("They tried in vitro fertilisation.")) == {"in vitro fertilisation"}


def test_copies_of_a_passage_do_not_raise_a_term():
    varied = "The fuel pump broke. We replaced a fuel pump. He cleaned the old fuel pump again. "
    terms = found(varied + "\nPlease read the fuel gauge.\n" * 20)
    assert list(terms) == ["fuel pump", "fuel gauge"] and terms["fuel gauge"].occurrences == 20


def test_a_terms_meaning_is_pooled_from_other_documents_too(interpreter):
    texts = ["She opened the chocolate box.", "He saw the chocolate box."]
    (bare,) = interpreter.terms(texts)
    (told,) = interpreter.terms([*texts, "The box was made of chocolate."])
    assert told["meaning"]["predicate"] == "made_of" != bare["meaning"]["predicate"]


@pytest.mark.parametrize(
    ("text", "start", "short"),
    [("heart rates (HRs) rose", 0, "HR"), ("HR (heart rates) rose", 4, "HR"), ("a b", 0, None)],
)
def test_an_abbreviation_is_found_on_either_side(text, start, short):
    assert beside(text, start, start + len("heart rates")) == short


def test_an_abbreviation_must_spell_its_phrase():
    assert stands_for("LVEF", "left ventricular ejection fraction")
    assert not stands_for("EF", "left ventricular ejection fraction")
    assert not stands_for("HX", "heart rate") and abbreviation("Heart") is None


def test_every_interface_gives_the_same_terms(run, service, interpreter, tmp_path):
    for number, text in enumerate(TEXTS):
        (tmp_path / f"{number}.txt").write_text(text)
    terms = interpreter.terms(TEXTS, top=3)
    assert len(terms) == 3 and all(it["meaning"]["predicate"] for it in terms)
    assert Client("http://testserver", http=service).terms(TEXTS, top=3) == terms
    for workers in (1, 2):
        printed = run("terms", tmp_path, "--top", 3, "--json", "--workers", workers)[1]
        assert list(map(json.loads, printed.splitlines())) == terms
    assert run("terms", tmp_path, "--output", tmp_path / "terms.csv")[0] == 0
    rows = {it["term"]: it for it in csv.DictReader((tmp_path / "terms.csv").open())}
    assert rows["muscular dystrophy"]["variants"] == "MD; muscular dystrophies"


def test_an_adjective_is_no_fault_in_a_term(interpreter):
    assert "not_nouns" in interpreter.classify("wooden spoon")["flags"]
    (term,) = interpreter.terms(["She washed the wooden spoon."])
    assert term["term"] == "wooden spoon" and "not_nouns" not in term["flags"]


def test_the_glossary_wins_in_terms_and_graphs(tmp_path):
    with Interpreter(database_url=f"sqlite:///{tmp_path / 'own.db'}") as own:
        own.put_entry("tumor cells", ignore=True)
        own.put_entry("bone scan", predicate="paid_for")
        texts = [*TEXTS, "We measured the tumour cell size."]
        terms = {it["term"]: it for it in own.terms(texts, top=3)}
        graph = own.graph(texts, unclear=True)
    assert len(terms) == 3 and "tumour cell" not in terms
    scanned = terms["bone scan"]
    assert (scanned["meaning"]["predicate"], scanned["source"]) == ("paid_for", "glossary")
    assert not {"tumor cell", "tumour cell"} & {node["id"] for node in graph["nodes"]}
    edge = next(it for it in graph["edges"] if it["modifier"] == "bone")
    assert (edge["predicate"], edge["source"], edge["count"]) == ("paid_for", "glossary", 2)


def test_no_text_has_no_terms_and_a_bad_request_is_refused(interpreter):
    assert interpreter.terms([]) == interpreter.terms(["", "?"]) == []
    for texts, options in (("one text", {}), ([], {"top": 0}), ([], {"model": "none"})):
        with pytest.raises(InputError):
            interpreter.terms(texts, **options)
