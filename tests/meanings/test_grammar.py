import pytest

from nounsense.meanings.grammar import Grammar, Wording
from nounsense.meanings.model import MeaningModel
from scripts.build.meanings.words import grammar_arrays

GRAMMAR = Grammar(
    plurals={"knife": "knives", "sheep": "sheep", "goods": "", "tooth": "teeth"},
    adjectives={"solar": "sun", "dental": "tooth", "sturdy": ""},
    capitals={"ngo": "NGO", "mri": "MRI", "paris": "Paris"},
    names={"apple": "Apple"},
)


@pytest.mark.parametrize(
    ("typed", "words", "form", "expected"),
    [
        ("steel|knife", "made of", "", "knife made of steel"),
        ("knife|factory", "that make", "s", "factory that makes knives"),
        ("sheep|farmer", "that raise", "s", "farmer that raises sheep"),
        ("goods|train", "that carry", "a", "train that carries goods"),
        ("leather|goods", "that contain", "", "goods that contain leather"),
        ("sample|goods", "that be", "a", "goods that are samples"),
        ("glasses|case", "for", "s", "case for glasses"),
        ("bus|lane", "for", "s", "lane for buses"),
        ("ngo|fund", "for", "s", "fund for NGOs"),
        ("mri|result", "of", "a", "result of an MRI"),
        ("engine|part", "of", "a", "part of an engine"),
        ("hour|end", "of", "a", "end of an hour"),
        ("union|member", "of", "a", "member of a union"),
        ("x-ray|image", "from", "a", "image from an x-ray"),
        ("old car|door", "of", "a", "door of an old car"),
        ("woman|driver", "that be", "a", "driver that is a woman"),
        ("paris|hotel", "in", "s", "hotel in Paris"),
        ("solar|panel", "that use", "the", "panel that uses the sun"),
        ("dental|floss", "for", "s", "floss for teeth"),
        ("sturdy|box", "that be", "a", "box that is sturdy"),
        ("sturdy|box", "for", "", None),
        ("former|owner", "that be", "", None),
        ("existing|app", "that be", "", None),
        ("G6PD|deficiency", "of", "s", "deficiency of G6PD"),
        ("IT|department", "that deal in", "", "department that deals in IT"),
        ("UUID|field", "for", "a", "field for a UUID"),
        ("SBOM|entry", "in", "a", "entry in an SBOM"),
        ("SCUBA|valve", "of", "a", "valve of a SCUBA"),
        ("iPhone|case", "for", "a", "case for an iPhone"),
        ("Apple|employee", "that work for", "", "employee that works for Apple"),
        ("Apple|pie", "made of", "s", "pie made of apples"),
        ("cat and dog|food", "for", "s", "food for cats and dogs"),
        ("knife or fork|holder", "for", "s", "holder for knives or forks"),
        ("sheep and goat|farm", "for", "a", "farm for sheep and goats"),
        ("5 gallon|bucket", "that hold", "a", None),
        ("attacker injected|script", "for", "", None),
        ("New York|hotel", "in", "", "hotel in New York"),
        ("CPU, GPU and RAM|usage", "of", "", "usage of CPU, GPU and RAM"),
        ("dental and ngo|fund", "for", "s", "fund for teeth and NGOs"),
        ("sturdy and solar|box", "for", "", None),
        ("Ryanair|Profit", "of", "", "profit of Ryanair"),
        ("Bosch drill|battery", "for", "a", "battery for a Bosch drill"),
        ("Steel|Knife", "made of", "", "knife made of steel"),
        ("STEEL|KNIFE", "made of", "", "knife made of steel"),
        ("钢|刀", "made of", "", "刀 made of 钢"),
    ],
)
def test_wordings_are_grammatical(typed, words, form, expected):
    modifier, head = typed.lower().split("|")
    assert GRAMMAR.write(modifier, head, Wording(words, form), typed.replace("|", " ")) == expected


def test_a_word_keeps_its_typed_spelling():
    assert GRAMMAR.write("tire", "color", Wording("of", "s"), "Tyre colours") == "colour of tyres"


def test_what_the_lemmas_drop_is_put_back():
    bed = GRAMMAR.write("child hospital", "bed", Wording("of", "a"), "children's hospital bed")
    assert bed == "bed of a children's hospital"
    assert GRAMMAR.write("us", "flag", Wording("of", "the"), "U.S. flag") == "flag of the US"


def test_the_tables_survive_storing():
    assert Grammar.from_arrays(grammar_arrays(GRAMMAR)) == GRAMMAR


def test_the_shipped_tables_know_irregular_words():
    grammar = MeaningModel.load().grammar
    assert [grammar.plurals[noun] for noun in ("child", "equipment")] == ["children", "equipment"]
    assert [grammar.adjectives[word] for word in ("solar", "chinese")] == ["sun", "china"]
    assert not grammar.capitals.keys() & {"the", "based", "three"}
