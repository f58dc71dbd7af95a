import random

import pytest

from nounsense.reading.contexts import Context, Unused, read_contexts
from nounsense.reading.tagger import Tagger


def read(modifier, head, sentence):
    return read_contexts(Tagger.load(), [(modifier, head, sentence)])[0]


def words(context):
    return " ".join(token.split(":")[0] for token in context.tokens)


def marked(context):
    return tuple(context.sentence[slice(*span)] for span in (context.modifier, context.head))


def test_an_acronym_is_found_in_its_plural():
    assert marked(read("storage", "api", "These APIs are used for storage.")) == ("storage", "APIs")


def test_the_window_is_lemmatised_and_tagged_with_five_words_on_either_side():
    sentence = (
        "Long ago, she wrote a very good book, describing events in American history, "
        "when elected officials took principled stands."
    )
    assert " ".join(read("history", "book", sentence).tokens[:12]) == (
        "she:p write:v a:a very:r good:j H:n describe:v event:n in:i american:j M:n when:r"
    )
    assert len(read("history", "book", sentence).tokens) == 16


@pytest.mark.parametrize(
    ("modifier", "head", "sentence", "expected"),
    [
        ("steel", "knife", "KNIVES are made of Steel", ("Steel", "KNIVES")),
        ("leaf", "child", "The children raked leaves", ("leaves", "children")),
        ("colour", "center", "The centres study colors", ("colors", "centres")),
        ("cafe", "table", "A table stood in the café", ("café", "table")),
        ("arms", "dealer", "The dealer sold arms", ("arms", "dealer")),
        ("customer", "account", "The customer\u2019s account closed", ("customer", "account")),
        ("olive oil", "bottle", "The bottle holds olive oil", ("olive oil", "bottle")),
        ("olive oil", "bottle", "The bottle holds oil", ("oil", "bottle")),
        ("x-ray", "machine", "The machine takes X-rays", ("X-rays", "machine")),
        ("email", "address", "An address for e-mails", ("e-mails", "address")),
        ("e-mail", "address", "An address for emails", ("emails", "address")),
        ("king", "king", "He was the king of kings", ("kings", "king")),
        ("water", "plant", "She waters the plant", ("waters", "plant")),
        ("zorble", "box", "A box of zorbles", ("zorbles", "box")),
        ("tea", "pot", "😀 The teapots are full of tea", ("tea", "pots")),
    ],
)
def test_nouns_are_found_in_any_form(modifier, head, sentence, expected):
    context = read(modifier, head, sentence)
    assert marked(context) == expected
    assert not context.compound
    assert context.tokens.count("M:n") == context.tokens.count("H:n") == 1


@pytest.mark.parametrize("use", ["tea pots", "tea-pots", "teapots", "tea_pots"])
def test_the_compound_itself_mentions_both_nouns(use):
    context = read("tea", "pot", f"The {use} broke.")
    assert (words(context), marked(context), context.compound) == (
        "the M H break",
        ("tea", "pots"),
        True,
    )


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A steel knife is a knife made of steel.", "a steel knife be a H make of M"),
        ("The steel knife is made of steel.", "the H be make of M"),
        ("The steel knife is a good knife.", "the M H be a good knife"),
        ("It was cold. The knife is steel. We left.", "the H be M"),
        ("I want a knife. Steel makes a very good knife.", "M make a very good H"),
        ("I want a knife. It is steel.", "i want a H it be M"),
        ("The knife from the steel company is steel.", "the H from the steel company be M"),
        ("The steel's knife isn't here.", "the M 's H be not here"),
    ],
)
def test_the_most_telling_mentions_are_read(sentence, expected):
    assert words(read("steel", "knife", sentence)) == expected


@pytest.mark.parametrize(
    ("modifier", "sentence", "reason"),
    [
        ("steel", "The knife is sharp", "doesn't mention 'steel'"),
        ("steel", "The steel is hard", "doesn't mention 'knife'"),
        ("steel", "", "neither 'steel' nor 'knife'"),
        ("steel", "A steely knifepoint", "neither"),
        ("knife", "The knife", "only once"),
        ("steel", "The knife was sold by the steel company.", "'steel' inside another compound"),
        ("steel", "The knife rack is made of steel.", "'knife' inside another compound"),
        ("steel", "knife " + "word " * 11 + "steel", "more than 10 words apart"),
    ],
)
def test_an_unused_context_says_why(modifier, sentence, reason):
    assert reason in read(modifier, "knife", sentence).reason


def test_punctuation_does_not_count_towards_the_distance():
    assert isinstance(read("steel", "knife", "knife " + "word, " * 10 + "steel"), Context)


def test_odd_text_is_read_the_same_alone_and_in_a_batch():
    rng = random.Random(0)
    pieces = ["tea", "pot", "pots", "teapot", "of", " ", " ", " ", *"-_.\n'\0\ud800\u0301😀"]
    nouns = ["tea", "pot", "tea pot", "-", ""]
    items = [(*rng.choices(nouns, k=2), "".join(rng.choices(pieces, k=25))) for _ in range(1500)]
    results = read_contexts(Tagger.load(), items)
    assert results == [read(*item) for item in items]
    used = [result for result in results if not isinstance(result, Unused)]
    assert len(used) > 100
    for context in used:
        assert context.tokens.count("M:n") == context.tokens.count("H:n") == 1
        assert all(marked(context))
