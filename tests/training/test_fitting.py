import numpy as np
import pytest

from nounsense.numerics.softmax import softmax
from nounsense.training.fit_calibration import fit_blend, fit_calibration, fit_scale
from nounsense.training.folds import inner_folds, split
from nounsense.training.metrics import score
from nounsense.training.svm import TRAIN_ONLY
from nounsense.training.weights import fit_weights


def drawn(probabilities, chance):
    return (chance.random((len(probabilities), 1)) > probabilities.cumsum(1)).sum(1)


def test_calibration_recovers_the_scale_and_keeps_its_promise():
    chance = np.random.default_rng(0)
    margins = chance.normal(size=(8000, 4))
    labels, vague = drawn(softmax(3 * margins), chance), drawn(softmax(1.5 * margins), chance)
    assert fit_scale(margins, labels)[0] == pytest.approx(3, rel=0.05)
    calibration = fit_calibration(margins[:4000], labels[:4000], margins, vague)
    assert calibration.unknown_scale == pytest.approx(0.5, rel=0.1)
    scores = calibration(margins[4000:], np.zeros(4000))
    figures = score(
        scores, labels[4000:], calibration.sure(scores, np.zeros(4000, int)), list("abcd")
    )
    assert figures["sure_accuracy"] == pytest.approx(0.855, abs=0.015)
    assert figures["calibration_error"] < 0.03


def test_a_telling_context_decides_and_an_idle_one_does_not():
    chance = np.random.default_rng(0)
    bare, labels = softmax(chance.normal(size=(600, 3))), chance.integers(-1, 3, 600)
    margins = np.where(labels[:, None] == np.arange(3), 1.0, -1.0) + chance.normal(0, 0.2, (600, 3))
    blend = fit_blend(bare, margins, labels)
    prior = np.array([[0.8, 0.1, 0.1]])
    assert blend(prior, np.array([[-1.0, 1, -1]]))[0, 1] > 0.9
    np.testing.assert_allclose(blend(prior, np.array([[-1.0, -0.9, -1]])), prior, atol=0.02)


def test_an_informative_kernel_outweighs_noise():
    chance = np.random.default_rng(0)
    labels = chance.integers(3, size=200)
    features = (
        np.eye(3)[labels] + chance.normal(0, 0.3, (200, 3)),
        chance.normal(0, 0.5, (200, 3)),
    )
    blocks = [lambda a, b, x=x: x[a] @ x[b].T for x in features]
    signal, noise = fit_weights(blocks, np.arange(200), labels, 3)
    assert signal > 10 * noise


def test_folds_are_stratified_and_keep_groups_together():
    labels, groups = np.repeat([0, 1], 50), [row // 2 for row in range(100)]
    folds = split(groups, labels, seed=1)
    assert np.array_equal(folds[::2], folds[1::2])
    assert np.bincount(folds[:50]).tolist() == [10] * 5


@pytest.mark.parametrize("size", [300, 9000])
def test_rows_that_a_view_has_learned_are_never_validated_on(size):
    learned = np.arange(size) % 4 > 0
    folds = inner_folds(range(size), np.arange(size) % 3, learned, seed=0)
    assert np.array_equal(folds == TRAIN_ONLY, learned)


def test_figures_by_hand():
    scores = np.array([[0.95, 0.05], [0.95, 0.05], [0.25, 0.75], [0.25, 0.75]])
    figures = score(scores, np.array([0, 0, 0, 1]), scores.max(1) > 0.9, ["a", "b"])
    assert figures["accuracy"] == 0.75
    assert figures["macro_f1"] == pytest.approx((0.8 + 2 / 3) / 2)
    assert figures["calibration_error"] == pytest.approx((0.05 + 0.25) / 2)
    assert (figures["sure_coverage"], figures["sure_accuracy"]) == (0.5, 1)
    assert figures["confusion"] == [[2, 1], [0, 1]]
