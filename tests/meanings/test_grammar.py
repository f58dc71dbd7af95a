import pytest

from nounsense.meanings.grammar import Reading, third_person
from nounsense.meanings.paraphrase import Paraphraser
from nounsense.meanings.wordings import Wording

ONE, KIND, MATERIAL, PLACE = Reading


@pytest.mark.parametrize(
    ("compound", "verb", "reading", "expected"),
    [
        ("steel|knife", "be made of", MATERIAL, "knife made of steel"),
        ("stone|wall", "be made of", MATERIAL, "wall made of stone"),
        ("plum|wine", "be made from", MATERIAL, "wine made from plums"),
        ("freight|train", "carry", KIND, "train that carries freight"),
        ("knife|factory", "make", KIND, "factory that makes knives"),
        ("child|book", "be about", KIND, "book about children"),
        ("sheep|farmer", "raise", KIND, "farmer that raises sheep"),
        ("arms|dealer", "sell", KIND, "dealer that sells arms"),
        ("ngo|fund", "support", KIND, "fund that supports NGOs"),
        ("car|door", "be of", ONE, "door of a car"),
        ("engine|part", "be of", ONE, "part of an engine"),
        ("hour|end", "be of", ONE, "end of an hour"),
        ("union|member", "belong to", ONE, "member that belongs to a union"),
        ("x-ray|image", "come from", ONE, "image that comes from an x-ray"),
        ("sun|light", "come from", ONE, "light that comes from the sun"),
        ("old car|door", "be of", ONE, "door of an old car"),
        ("olive oil|bottle", "contain", KIND, "bottle that contains olive oil"),
        ("woman|driver", "be", ONE, "driver that is a woman"),
        ("pie|chart", "be like", ONE, "chart that is like a pie"),
        ("leather|goods", "contain", KIND, "goods that contain leather"),
        ("weather|news", "concern", KIND, "news that concerns weather"),
        ("farm|boy", "live", PLACE, "boy that lives on a farm"),
        ("night|flight", "occur", PLACE, "flight that occurs at night"),
        ("morning|prayer", "be", PLACE, "prayer in the morning"),
        ("new york|taxi", "be", PLACE, "taxi in New York"),
        ("zorblat|box", "hold", KIND, "box that holds zorblats"),
        ("钢|刀", "contain", KIND, "刀 that contains 钢"),
    ],
)
def test_wordings_are_grammatical(compound, verb, reading, expected):
    written = Paraphraser.load().write(tuple(compound.split("|")), Wording(verb, reading))
    assert written == expected


def test_third_person():
    verbs = ["be", "have", "go", "teach", "study", "play", "make"]
    assert " ".join(map(third_person, verbs)) == "is has goes teaches studies plays makes"
