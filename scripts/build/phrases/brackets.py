"""Fit the bracketing model's weights on labelled triples."""

from collections.abc import Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from nounsense.reading.phrases.associations import Associations
from nounsense.reading.phrases.bracketing import triple_features
from nounsense.reading.phrases.vocabulary import Vocabulary


def fit_bracketing(
    vocabulary: Vocabulary, evidence: Associations, is_left: Mapping[tuple[str, ...], bool]
) -> tuple[list[float], float]:
    """Give the weights, and their accuracy under ten-fold cross-validation."""
    features = np.array([triple_features(vocabulary, evidence, triple) for triple in is_left])
    labels = list(is_left.values())
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    accuracy = cross_val_score(model, features, labels, cv=folds).mean()
    return model.fit(features, labels).coef_[0].round(4).tolist(), float(accuracy)
