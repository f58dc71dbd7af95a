import json
import random

import pytest

from nounsense.cli import main
from nounsense.errors import InputError
from nounsense.meanings.predicates import NAMES
from nounsense.reading import classes


@pytest.mark.parametrize(
    ("phrase", "head", "modifiers"),
    [
        ("Hiking Boots Size 9", "boot", "Hiking=used_for; Size 9=described_as"),
        ("Coffee Mug Black 350ml", "mug", "Coffee=holds; Black=described_as; 350ml=described_as"),
        ("Bed Sheet Queen", "sheet", "Bed=meant_for; Queen=described_as"),
        pytest.param(
            "Acme Home - Dog Bed",
            "bed",
            "Acme Home=named; Dog=meant_for",
            marks=pytest.mark.xfail(strict=True, reason="the brand is cut in two"),
        ),
        ("rug for teen room", "rug", "teen room=meant_for"),
        ("desk with drawers", "desk", "drawers=has"),
        ("salt and pepper grinder", "grinder", "salt=acts_on; pepper=acts_on"),
        (
            "Puma men's black leather running shoes",
            "shoe",
            "Puma=named; men's=meant_for; black=described_as; leather=made_of; running=used_for",
        ),
        ("sofa", "sofa", ""),
    ],
)
def test_head_and_modifiers(interpreter, phrase, head, modifiers):
    reply = interpreter.parse(phrase)
    found = "; ".join(f"{it['text']}={it['predicate']}" for it in reply["modifiers"])
    assert (reply["head"]["lemma"], found) == (head, modifiers)


def test_a_modifier_that_is_a_compound_has_parts(interpreter):
    (modifier,) = interpreter.parse("case for credit cards")["modifiers"]
    assert modifier["parts"] == [interpreter.classify("credit cards")]


@pytest.mark.parametrize(
    "text", ["The pump is leaking again.", "apples, pears, plums", "<b>dog bed</b>", "?!"]
)
def test_what_is_no_phrase_is_told_so(interpreter, text):
    expected = {"phrase": text, "head": None, "modifiers": [], "flags": ["not_a_phrase"]}
    assert interpreter.parse(text) == expected


def test_no_shape_is_refused_and_offsets_hold(interpreter):
    rng = random.Random(0)
    pieces = [*"a1-_'&.,/(\" \n\u0301钢🔥\u200b", " dog ", "bed ", " and ", " for ", "'s"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(1, 12))) for _ in range(150)]
    for text, reply in zip(texts, interpreter.parse_batch(texts), strict=True):
        for piece in filter(None, [reply["head"], *reply["modifiers"]]):
            assert piece["text"] == text[piece["start"] : piece["end"]] != ""


def test_a_bad_item_spoils_no_other(interpreter):
    good, long, wrong = interpreter.parse_batch(["dog bed", "dog " * 41, {"phrase": 1}])
    assert good["head"] == interpreter.parse("dog bed")["head"]
    assert "limit is 40" in long["error"]["detail"]
    assert wrong["error"]["pointer"] == "/items/2/phrase"
    with pytest.raises(InputError, match="empty"):
        interpreter.parse("")


def test_the_attributes_are_where_the_predicates_have_them():
    assert list(NAMES[classes.ATTRIBUTES]) == ["named", "described_as"]
    assert len(NAMES) == classes.PREDICATE.stop - classes.PREDICATE.start


def test_the_command_reads_a_phrase_or_a_file(interpreter, tmp_path, capfd):
    def run(*arguments):
        with pytest.raises(SystemExit) as caught:
            main(["parse", *map(str, arguments)])
        return caught.value.code, capfd.readouterr().out

    assert json.loads(run("dog bed", "--json")[1]) == interpreter.parse("dog bed")
    (source := tmp_path / "in.csv").write_text("id;Query\n007;desk with drawers\n2;\n")
    assert run("--input", source) == (
        1,
        "id;Query;head;lemma;modifiers;flags;error\n"
        "007;desk with drawers;desk;desk;drawers=has;;\n"
        "2;;;;;;Line 3: The row has no phrase. Fill it in, or remove the row.\n",
    )
    assert run("--input", source, "--output", source)[0] == 2
    source.write_text("phrase,id\n red rug ,1\n")
    padded = json.loads(run("--input", source, "--json")[1])
    assert padded["phrase"][padded["head"]["start"] : padded["head"]["end"]] == "rug"
    (listed := tmp_path / "in.txt").write_text("dog bed\n")
    assert json.loads(run("--input", listed, "--json")[1]) == interpreter.parse("dog bed")


def test_a_modifier_doesnt_end_in_a_preposition(interpreter):
    parsed = interpreter.parse("HDMI to VGA adapter")
    assert [it["text"] for it in parsed["modifiers"]] == ["HDMI to VGA"]


def test_a_relative_clause_is_one_modifier(interpreter):
    parsed = interpreter.parse("desk chair that holds 500 lbs")
    assert [it["text"] for it in parsed["modifiers"]] == ["desk", "that holds 500 lbs"]
