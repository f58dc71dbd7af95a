import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from nounsense.relations.kernels import sparse, strings
from nounsense.relations.kernels.dense import GaussianSums, gaussian, on_grid
from nounsense.relations.kernels.sparse import Index, Vector, gram, jensen_shannon, product
from scripts.measure.pairclass import pairclass


def plain_jsd(p, q):
    return sum(
        p[c] * math.log2((p[c] + q[c]) / p[c]) + q[c] * math.log2((p[c] + q[c]) / q[c])
        for c in p.keys() & q.keys()
    )


def plain_dot(p, q):
    return sum(p[c] * q[c] for c in p.keys() & q.keys())


def plain_gaps(string, length):
    found = Counter()
    for at in combinations(range(len(string)), length):
        found[tuple(string[i] for i in at)] += 0.5 ** (at[-1] - at[0] + 1)
    return found


def plain_distribution(own, length):
    total = sum((plain_gaps(string, length) for string in own), Counter())
    return {key: value / total.total() for key, value in total.items()}


def plain_ave(first, second, length):
    def normalised(s, t):
        s, t = plain_gaps(s, length), plain_gaps(t, length)
        return plain_dot(s, t) / math.sqrt(plain_dot(s, s) * plain_dot(t, t)) if s and t else 0

    values = [normalised(s, t) for s in first for t in second]
    return sum(values) / len(values) if values else 0


def random_sets(seed):
    chance = random.Random(seed)
    sets = [
        [chance.choices("abcde", k=chance.randint(2, 8)) for _ in range(chance.randint(1, 4))]
        for _ in range(9)
    ]
    return [*sets, []]


def embed(pool, sets, length):
    return [pool([strings.subsequences(string, length) for string in own]) for own in sets]


def test_jensen_shannon_by_hand():
    rows = [([1, 2], [0.5, 0.5]), ([2, 3], [0.5, 0.5]), ([4], [1.0])]
    vectors = [Vector(np.array(keys), np.array(values)) for keys, values in rows]
    assert gram(vectors, jensen_shannon).tolist() == [[2, 1, 0], [1, 2, 0], [0, 0, 2]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("length", [1, 2, 3])
def test_set_kernels_match_their_definitions(seed, length):
    sets = random_sets(seed)
    plain = [plain_distribution(own, length) for own in sets]
    jsd = gram(embed(strings.distribution, sets, length), jensen_shannon)
    ave = gram(embed(strings.mean_unit, sets, length), product)
    np.testing.assert_allclose(jsd, [[plain_jsd(p, q) for q in plain] for p in plain], atol=1e-6)
    expected = [[plain_ave(a, b, length) for b in sets] for a in sets]
    np.testing.assert_allclose(ave, expected, atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("pool", "term"), [(strings.distribution, jensen_shannon), (strings.mean_unit, product)]
)
def test_kernel_sums_are_symmetric_and_positive_semidefinite(seed, pool, term):
    total = 0
    for length in (1, 2, 3):
        total = total + gram(embed(pool, random_sets(seed), length), term)
        assert np.array_equal(total, total.T)
        assert np.linalg.eigvalsh(total).min() > -1e-9


def test_blocks_and_the_index_agree_with_the_whole_matrix(monkeypatch):
    vectors = embed(strings.distribution, random_sets(0), 3)
    whole = gram(vectors, jensen_shannon)
    index = Index.of(vectors)
    np.testing.assert_allclose([index.compare(v, jensen_shannon) for v in vectors], whole)
    monkeypatch.setattr(sparse, "_BLOCK_ENTRIES", 40)
    assert len(list(sparse._feature_blocks(vectors))) > 3
    np.testing.assert_allclose(gram(vectors, jensen_shannon), whole)


def test_pairclass_counts_the_wildcard_patterns():
    keys, _ = pairclass(["far", "a", "H:n", "of", "M:n", "is", "far"])
    patterns = [f"{a} H:n {b} M:n {c}" for a in "a*" for b in ("of", "*") for c in ("is", "*")]
    assert sorted(keys.tolist()) == sorted(map(strings.text_key, patterns))
    assert len(pairclass(["M:n", "a", "b", "c", "H:n"])[0]) == 2**3
    assert len(pairclass(["M:n", "a", "b", "c", "d", "H:n"])[0]) == 0


def test_gaussian_matches_its_definition():
    points = np.random.default_rng(0).normal(size=(12, 4)).astype(np.float32)
    expected = np.exp(-0.3 * np.square(points[:, None] - points).sum(2))
    found = gaussian(points, points, 0.3)
    np.testing.assert_allclose(found, expected, atol=1e-5)
    assert np.linalg.eigvalsh(found).min() > -1e-5


@pytest.mark.parametrize("stored", [on_grid, np.float16], ids=["now", "first release"])
def test_gaussian_sums_match_their_definition_and_ignore_the_batch(stored):
    random = np.random.default_rng(0)
    support, queries = (random.normal(0, 0.2, (n, 30)).astype(np.float32) for n in (500, 200))
    support, columns = stored(support).astype(np.float32), [slice(0, 25), slice(25, 30)]
    weights = random.normal(size=(2, 500, 3))
    sums = GaussianSums([support[:, it] for it in columns], weights, columns, 0.5)
    seen = on_grid(queries) if stored is on_grid else queries
    kernels = [gaussian(seen[:, it].astype(float), support[:, it], 0.5) for it in columns]
    np.testing.assert_allclose(sums(queries), sum(map(np.matmul, kernels, weights)), atol=1e-4)
    alone = np.concatenate([sums(row[None]) for row in queries])
    np.testing.assert_allclose(alone, sums(queries), rtol=0, atol=1e-9)
