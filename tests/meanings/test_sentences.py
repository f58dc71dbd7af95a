import numpy as np
import pytest

from nounsense.meanings.model import Evidence
from nounsense.meanings.predicates import NAMES, NUMBERS
from nounsense.meanings.sentences import update
from nounsense.networks.sentences import SentenceReader


def chances(rest=0.0, **named):
    row = np.full(len(NAMES), rest, np.float32)
    row[[NUMBERS[name] for name in named]] = list(named.values())
    return row


def updated(prior, stated=(), denied=()):
    """Give the chances after sentences that each either state or deny."""
    evidence = Evidence([("a", "b")], np.zeros((1, 1)), np.array([prior]), [1.0], [0], {})
    stated, denied = [*stated, *[chances()] * len(denied)], [*[chances()] * len(stated), *denied]
    update(evidence, [0] * len(stated), np.array(stated), np.array(denied))
    return dict(zip(NAMES, evidence.chances[0].tolist(), strict=True))


def predicate(result):
    return result["meaning"]["predicate"]


BOX = chances(0.02, holds=0.98, meant_for=0.79)


def test_a_stated_predicate_displaces_a_labelled_one():
    after = updated(BOX, [chances(made_of=0.97)])
    assert after["made_of"] > 0.95 and after["holds"] < 0.1


def test_a_confirmed_meaning_keeps_its_companions():
    after = updated(BOX, [chances(holds=0.97)])
    assert after["holds"] > 0.98 and after["meant_for"] > 0.75


def test_sentences_that_disagree_leave_doubt():
    assert max(updated(BOX, [chances(made_of=0.97), chances(about=0.97)]).values()) < 0.6


def test_idle_sentences_neither_move_nor_dilute():
    idle, stating = [chances(0.01)] * 50, [chances(made_of=0.97)]
    assert list(updated(BOX, idle, idle).values()) == BOX.tolist()
    assert updated(BOX, stating + idle) == updated(BOX, stating)


def test_a_denial_lowers_its_own_predicate_alone():
    after = updated(BOX, denied=[chances(holds=0.9, meant_for=0.02)])
    assert after["holds"] < 0.1 and after["meant_for"] == pytest.approx(0.79)


def test_no_sentence_makes_a_material_of_what_is_never_one():
    assert updated(chances(0.02, made_of=0), [chances(made_of=0.97)])["made_of"] == 0


@pytest.mark.parametrize("model", ["default", "fine"])
@pytest.mark.parametrize(
    ("compound", "sentence", "true"),
    [
        ("student report", "The report is about students.", "about"),
        ("wood shed", "We store the wood in the shed.", "holds"),
        ("metal cutter", "This cutter cuts metal.", "acts_on"),
        ("robot doctor", "The doctor repairs robots.", "acts_on deals_in"),
        ("plastic bin", "The bin is for recycling plastic.", "holds meant_for"),
        ("chocolate box", "The chocolate box was moulded from chocolate.", "made_of"),
        ("cheese knife", "The knife is not made of cheese, it cuts cheese.", "acts_on meant_for"),
    ],
)
def test_a_sentence_sets_the_predicate(interpreter, model, compound, sentence, true):
    result = interpreter.classify(compound, contexts=[sentence], model=model)
    assert predicate(result) in true.split()
    assert result["contexts_used"] == 1 and "unused_context" not in result["flags"]


def test_the_paraphrase_follows_the_sentence(interpreter):
    result = interpreter.classify("student report", contexts=["The report is about students."])
    assert result["paraphrase"].startswith("report about") and "unclear" not in result["flags"]


def test_the_reader_knows_which_noun_is_the_head(interpreter):
    sentences = ["The fire was caused by the explosion."]
    assert predicate(interpreter.classify("explosion fire", contexts=sentences)) == "caused_by"
    assert predicate(interpreter.classify("fire explosion", contexts=sentences)) == "causes"


@pytest.mark.parametrize("compound", ["chocolate box", "paper bag", "steel knife"])
def test_a_denial_is_no_support(interpreter, compound):
    modifier, head = compound.split()
    result = interpreter.classify(compound, contexts=[f"The {head} is not made of {modifier}."])
    assert predicate(result) != "made_of"
    assert "made" not in (result["paraphrase"] or "")
    assert result["scores"] == interpreter.classify(compound)["scores"]


def test_a_denied_wording_is_not_given_for_another_predicate(interpreter):
    result = interpreter.classify("water bottle", contexts=["The bottle is not meant for water."])
    assert " for " not in (result["paraphrase"] or "")


@pytest.mark.parametrize(
    "sentence",
    [
        "There is a notice placed by the copyright holder.",
        "The copyright notice was placed by the copyright holder.",
        "Keep the copyright notice.",
    ],
)
def test_a_mention_inside_a_compound_changes_nothing(interpreter, sentence):
    result = interpreter.classify("copyright notice", contexts=[sentence])
    bare = interpreter.classify("copyright notice")
    assert (result["meaning"], result["paraphrase"]) == (bare["meaning"], bare["paraphrase"])
    assert predicate(result) != "done_by"


def test_a_sentence_is_read_once_for_the_relation_and_the_meaning(interpreter, monkeypatch):
    interpreter.prepare()
    seen, read = [], SentenceReader.read
    monkeypatch.setattr(SentenceReader, "read", lambda *own: seen.extend(own[1]) or read(*own))
    interpreter.classify("oak box", contexts=["The box is made of oak.", "The box isn't for oak."])
    assert len(seen) == 2


def test_in_running_text_only_a_plain_statement_counts(interpreter):
    def meaning(text):
        return interpreter.extract(text)[0]["meaning"]

    stating = "We bought a chocolate box. The box is made of chocolate."
    assert meaning(stating)["predicate"] == "made_of"
    in_passing = "Unpack the motor housing. Slide the housing over the motor."
    assert meaning(in_passing) == interpreter.classify("motor housing")["meaning"]
