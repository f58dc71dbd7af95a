import pytest

from nounsense.training.examples import read_rows
from scripts.build import LABELS


@pytest.mark.parametrize("model", ["default", "fine"])
def test_no_score_follows_its_batch(interpreter, model):
    items = [
        {"compound": " ".join(row.pair), "contexts": row.sentences * (number % 2), "model": model}
        for number, row in enumerate(read_rows(LABELS / "contexts/test-relations.tsv")[:150])
    ]
    for item, together in zip(items, interpreter.classify_batch(items), strict=True):
        alone = interpreter.classify(**item)
        assert together["scores"] == pytest.approx(alone["scores"], abs=1e-6)
        assert together["literalness"] == pytest.approx(alone["literalness"], abs=1e-6)
        confidences = (it["meaning"]["confidence"] for it in (together, alone))
        assert next(confidences) == pytest.approx(next(confidences), abs=1e-6)
