import json

import pytest

from nounsense.errors import InputError

DISMISS, SHOOT = {"fire%2:41:00::"}, {"fire%2:33:00::", "fire%2:33:01::"}
WEAR, FILE = {"wear%2:29:00::"}, {"file%2:32:02::", "file%2:32:01::"}
EMPLOYEE, GUN = "employee%1:18:00::", "gun%1:06:00::"
CLOTHING, LAWSUIT = "suit%1:06:00::", "suit%1:04:00::"


def best(reply):
    return tuple(reply[side]["senses"][0]["key"] for side in ("head", "dependent"))


@pytest.mark.parametrize(
    ("verb", "noun", "verb_senses", "noun_sense", "method"),
    [
        ("fire", "employee", DISMISS, EMPLOYEE, "restriction"),
        ("fire", "gun", SHOOT, GUN, "restriction"),
        ("wear", "suit", WEAR, CLOTHING, "restriction"),
        ("file", "suit", FILE, LAWSUIT, "restriction"),
    ],
)
def test_the_papers_examples_from_the_tables(resolver, verb, noun, verb_senses, noun_sense, method):
    reply = resolver.disambiguate("verb-object", verb, noun)
    assert best(reply)[0] in verb_senses
    assert (best(reply)[1], reply["method"]) == (noun_sense, method)
    assert [code[-3:] for code in reply["codes"][0]] == ["_VO", "_OV"]


@pytest.mark.parametrize(
    ("verb", "noun", "objects", "verbs", "verb_senses", "noun_sense"),
    [
        (
            "fire",
            "employee",
            "employee clerk gun pistol",
            "fire dismiss hire recruit",
            DISMISS,
            EMPLOYEE,
        ),
        ("fire", "gun", "employee clerk gun pistol", "fire shoot pop discharge", SHOOT, GUN),
        (
            "wear",
            "suit",
            "suit garment clothes uniform",
            "wear have_on record file",
            WEAR,
            CLOTHING,
        ),
        (
            "file",
            "suit",
            "suit proceedings lawsuit litigation",
            "wear have_on record file",
            FILE,
            LAWSUIT,
        ),
        ("fire", "employee", "employee clerk", "fire dismiss", DISMISS, EMPLOYEE),
        ("wear", "suit", "suit clothes", "wear have_on", WEAR, CLOTHING),
    ],
)
def test_the_papers_examples_12_and_15(
    resolver, verb, noun, objects, verbs, verb_senses, noun_sense
):
    reply = resolver.disambiguate(
        "verb-object", verb, noun, None, objects.split(), verbs.split(), 3
    )
    assert best(reply)[0] in verb_senses
    assert (best(reply)[1], reply["method"]) == (noun_sense, "associates")


def test_word_lists_that_cluster_nothing_leave_the_transitive_senses(resolver):
    reply = resolver.disambiguate("verb-object", "fire", "gun", None, ["qqq"], ["dismiss"], 50)
    keys = [sense["key"] for sense in reply["head"]["senses"]]
    assert keys[0] == "fire%2:33:00::" and "fire%2:33:02::" not in keys
    assert reply["unknown_associates"] == ["qqq"]


def test_adjectives_cluster_by_their_similar_to_links(resolver):
    reply = resolver.disambiguate("adjective-noun", "pupil", "bright", None, ["brainy"])
    assert best(reply)[1] == "bright%5:00:00:intelligent:00"


def test_a_sublanguage_changes_the_answer(resolver):
    general, special = (
        resolver.disambiguate("adjective-noun", "culture", "primary", name)
        for name in (None, "Biomedical")
    )
    assert best(general)[0] != best(special)[0] == "culture%1:04:01::"
    assert special["sublanguage"] == "biomedical"


def test_the_reply(resolver):
    reply = json.loads(json.dumps(resolver.disambiguate("verb-object", " Fired", "EMPLOYEES")))
    assert reply == resolver.disambiguate("verb-object", "fire", "employee")
    first, scores = reply["head"]["senses"][0], [it["score"] for it in reply["head"]["senses"]]
    assert (first["offset"], first["kind_of"]) == ("02402825-v", "remove")
    assert {"dismiss", "sack"} <= set(first["synonyms"])
    assert scores == sorted(scores, reverse=True) and sum(scores) == pytest.approx(1, abs=1e-9)
    assert (
        resolver.disambiguate("verb-object", "took off", "ice-creams")["head"]["lemma"]
        == "take off"
    )


@pytest.mark.parametrize("unknown", ["zxqv", "", "\0", "%'"])
def test_a_word_that_wordnet_lacks(resolver, unknown):
    reply = resolver.disambiguate("verb-object", "fire", unknown)
    assert (reply["dependent"]["senses"], reply["method"], reply["codes"]) == (
        [],
        "most_frequent",
        [],
    )
    assert reply["head"]["senses"][0]["key"] == "fire%2:33:01::"


def test_bad_requests(resolver):
    with pytest.raises(InputError, match=r"biomedical, general, government.*travel") as raised:
        resolver.disambiguate("verb-object", "zxqv", "gun", "legal\0")
    assert raised.value.kind == "unknown-sublanguage"
    with pytest.raises(InputError, match="word lists"):
        resolver.disambiguate("verb-object", "fire", "gun", threshold=3)


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("saw wood", "saw wood"),
        ("saw doctors", "see doctor"),
        ("found company", "found company"),
        ("found evidence", "find evidence"),
        ("fell tree", "fell tree"),
        ("ground coffee", "grind coffee"),
        ("wear glasses", "wear glasses"),
        ("fill glasses", "fill glass"),
        ("protect species", "protect species"),
    ],
)
def test_the_partner_chooses_among_a_forms_lemmas(resolver, typed, lemmas):
    reply = resolver.disambiguate("verb-object", *typed.split())
    assert [reply[side]["lemma"] for side in ("head", "dependent")] == lemmas.split()
