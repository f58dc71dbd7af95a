import numpy as np

from nounsense.training.corpus.shard import Shard, Token
from scripts.build.tagger import examples, silver, variants
from scripts.build.tagger.examples import COMMON, NAME, NAME_MODIFIER, UNLINKED

POS = {"NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "IN": "ADP"}


def shard(*sentences):
    """Each token is written form/tag/relation/distance to its head."""
    rows = [[token.split("/") for token in sentence.split()] for sentence in sentences]
    return Shard.from_sentences(
        [
            Token(form, form, POS.get(tag, "X"), tag, dep, int(head), True)
            for form, tag, dep, head in row
        ]
        for row in rows
    )


def test_links_join_the_nouns_of_one_compound():
    parsed = shard(
        "New/NNP/compound/1 York/NNP/compound/3 glass/NN/compound/2 water/NN/compound/1 "
        "bottles/NNS/ROOT/0 today/NN/npadvmod/-1"
    )
    links = examples.link_labels(parsed).tolist()
    assert links == [NAME, NAME_MODIFIER, COMMON, COMMON, UNLINKED, UNLINKED]


def test_a_noun_that_the_parser_took_for_an_adjective_is_linked():
    parsed = shard("fresh/JJ/amod/2 garlic/JJ/amod/1 bread/NN/ROOT/0")
    links = examples.link_labels(silver.corrected(parsed))
    assert links.tolist() == [UNLINKED, COMMON, UNLINKED]


def test_an_opening_is_joined_to_a_clause_without_its_comma():
    parsed = shard(
        *["In/IN/prep/4 winter/NN/pobj/-1 ,/,/punct/2 roads/NNS/nsubj/1 close/VBP/ROOT/0"] * 20
    )
    ((a, b, c, d),) = variants.unmarked_openings(parsed, np.random.default_rng(0))
    forms = [parsed.strings[form] for form in [*parsed.form[a:b], *parsed.form[c:d]]]
    assert forms == ["In", "winter", "roads", "close"]
