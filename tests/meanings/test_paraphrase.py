import csv
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from nounsense.artifacts.folder import pack_strings
from nounsense.errors import ArtifactError
from nounsense.meanings.paraphrase import Paraphraser
from nounsense.meanings.verbs import VerbEvidence
from nounsense.networks.compounds import CompoundEncoder
from scripts.build.paraphrases.choice import Example, Settings, fit_choice
from scripts.build.paraphrases.inventory import Inventory, Labelled
from scripts.build.paraphrases.links import evidence_arrays


def paraphrase(pairs, relations):
    return Paraphraser.load().paraphrase(pairs, relations, CompoundEncoder.load().encode(pairs))


def test_the_weights_are_for_the_shipped_encoder():
    assert Paraphraser.load().encoder_digest == CompoundEncoder.load().digest


@pytest.mark.parametrize(
    ("compound", "relation", "expected"),
    [
        ("steel knife", "BE", "knife made of steel"),
        ("freight train", "INSTRUMENT", "train that carries freight"),
        ("car door", "HAVE", "door of a car"),
        ("leather jacket", "SUBSTANCE-MATERIAL-INGREDIENT", "jacket made of leather"),
        ("ada lovelace", "PERSONAL_NAME", "person named Ada Lovelace"),
        ("steel knife", "MY_OWN_LABEL", None),
    ],
)
def test_paraphrases(compound, relation, expected):
    assert paraphrase([tuple(compound.split())], [relation]) == [expected]


def test_the_wording_follows_the_relation():
    made, holds = paraphrase([("chocolate", "box")] * 2, ["BE", "IN"])
    assert made == "box made of chocolate"
    assert holds.startswith(("box that contains", "box that holds", "box used for"))


def test_the_wording_shows_the_direction():
    has, part = paraphrase([("fruit", "cake"), ("cake", "crust")], ["HAVE"] * 2)
    assert has.startswith(("cake that contains", "cake made"))
    assert part.startswith(("crust of", "crust that comes from"))


@pytest.mark.parametrize("name", ["default", "fine"])
def test_every_built_in_relation_has_a_wording(name):
    with (Path(__file__).parents[2] / "data" / f"relations-{name}.tsv").open() as file:
        relations = [row["relation"] for row in csv.DictReader(file, delimiter="\t")]
    pairs = [("water", "tank")] * len(relations)
    plain = Paraphraser.load().paraphrase(pairs, relations, None)
    for text in [*paraphrase(pairs, relations), *plain]:
        assert "water" in text.lower() and "tank" in text.lower()


def test_a_batch_gives_what_single_calls_give():
    pairs = [("forest", "hut"), ("rice", "cooker"), ("{x}", "zorblat"), ("tax", "law")]
    relations = ["IN", "INSTRUMENT", "LEXICALIZED", "ABOUT"]
    single = [paraphrase([p], [r])[0] for p, r in zip(pairs, relations, strict=True)]
    assert paraphrase(pairs, relations) == single
    assert paraphrase([], []) == []


def test_features_of_another_width_are_refused():
    with pytest.raises(ArtifactError, match="another encoder"):
        Paraphraser.load().paraphrase([("tax", "law")], ["ABOUT"], np.zeros((1, 3), np.float32))


def test_fitting_learns_verbs_from_features_and_from_the_corpus():
    verbs = {"train": "carry", "mill": "grind"}
    rows = [Labelled(("log", h), "INSTRUMENT", "T3", verb) for h, verb in verbs.items()] * 20
    inventory = Inventory.gather(rows)
    links = Counter({(head, verb, "log"): 9 for head, verb in [*verbs.items(), ("cart", "carry")]})
    counts = evidence_arrays(links, inventory.verbs, str)
    examples = [Example(row.pair, row.relation, Counter([row.verb])) for row in rows]
    features = np.array([[1], [-1]] * 20, np.float32)
    meta, arrays = fit_choice(inventory, VerbEvidence(counts), examples, [], features, Settings(1))
    no_grammar = {"nouns": pack_strings([]), "traits": np.empty(0), "plurals": pack_strings([])}
    paraphraser = Paraphraser(meta | {"encoder": ""}, counts | arrays | no_grammar)
    pairs = [("box", "thing"), ("box", "thing"), ("log", "cart")]
    assert paraphraser.paraphrase(pairs, ["INSTRUMENT"] * 3, np.float32([[1], [-1], [0]])) == [
        "thing that carries boxes",
        "thing that grinds boxes",
        "cart that carries logs",
    ]
