"""Learn from untagged pairs which kinds of sense take which kinds of partner.

A word's partners are drawn from a mixture of its senses' distributions, and a sense's distribution
is a function of its gloss. So words with one sense teach the others what their senses select.
"""

import numpy as np
import torch
from scipy import sparse
from torch import nn

from nounsense.artifacts.folder import Arrays
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, expand, shares
from nounsense.senses.ranker import ROLES, STEP, project

_WORDS, _PARTNERS, _RIVALS, _WIDTH = 96, 12, 4, 64
_GAIN_IN, _GAIN_OUT = 8.0, 0.5


class _Half(nn.Module):  # type: ignore[misc]
    def __init__(self, size: int, hidden: int):
        super().__init__()
        self.first = nn.Linear(size, hidden)
        self.heads = nn.ModuleList(nn.Linear(hidden, _WIDTH) for _ in range(ROLES))

    def forward(self, role: int, vectors: Array) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            hidden = self.first(torch.from_numpy(vectors * (STEP * _GAIN_IN))).relu()
            projected: torch.Tensor = self.heads[role](hidden)
        return projected.float() * _GAIN_OUT

    def arrays(self, side: str) -> Arrays:
        state = {name: values.numpy() for name, values in self.state_dict().items()}
        roles = range(ROLES)
        return {
            f"{side}_in": state["first.weight"].T.copy() * _GAIN_IN,
            f"{side}_bias": state["first.bias"],
            f"{side}_out": np.array([state[f"heads.{r}.weight"].T for r in roles]) * _GAIN_OUT,
            f"{side}_out_bias": np.array([state[f"heads.{r}.bias"] for r in roles]) * _GAIN_OUT,
        }


class _Sampler:
    """Draws words and their partners, with frequent ones damped."""

    def __init__(self, matrix: sparse.csr_array, random: np.random.Generator):
        self._matrix, self._random = matrix.astype(np.float64).power(0.7), random
        self._words = np.cumsum(self._matrix.sum(axis=1) ** 0.75)
        self._cells = np.append(0, np.cumsum(self._matrix.data))

    def draw(self) -> tuple[Array, Array]:
        words = self._words.searchsorted(self._random.random(_WORDS) * self._words[-1])
        low, high = (self._cells[self._matrix.indptr[words + end], None] for end in (0, 1))
        points = low + self._random.random((_WORDS, _PARTNERS)) * (high - low)
        return words, self._matrix.indices[self._cells.searchsorted(points, "right") - 1]


def fit_selection(
    lexicon: Lexicon, matrices: list[sparse.csr_array], arrays: Arrays, steps: int
) -> Arrays:
    """Train both halves of the network, and give them with each sense's affinity."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    glosses, vectors = arrays["gloss_vectors"], arrays["word_vectors"]
    matrices = [matrix[:, arrays["known_words"]] for matrix in matrices]
    samplers = [_Sampler(matrix, random) for matrix in matrices]
    sense_half, partner_half = _Half(glosses.shape[1], 384), _Half(vectors.shape[1], 192)
    parameters = [*sense_half.parameters(), *partner_half.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.05)
    log_prior = (
        torch.tensor(shares(arrays["sense_weights"] ** 0.8, lexicon.sense_word)).float().log()
    )
    for step in range(steps):
        role = step % ROLES
        words, partners = samplers[role].draw()
        word, senses = expand(lexicon.sense_start[words], lexicon.sense_start[words + 1])
        wanted = sense_half(role, glosses[lexicon.sense_synset[senses]])
        offered = partner_half(role, vectors[partners])
        rivals = wanted @ offered[:, :_RIVALS].flatten(0, 1).T
        norm = rivals.logsumexp(1, keepdim=True) - np.log(rivals.shape[1])
        scores = (wanted[:, None] * offered[word]).sum(-1) - norm + log_prior[senses, None]
        mixed = torch.zeros(partners.shape).index_add(0, torch.from_numpy(word), scores.exp())
        # Holding the normaliser near 1 lets serving do without it.
        loss = 0.3 * norm.square().mean() - (mixed + 1e-12).log().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    network = sense_half.arrays("sense") | partner_half.arrays("partner")
    return network | {"sense_affinity": _affinity(lexicon, matrices, arrays | network)}


def _affinity(lexicon: Lexicon, matrices: list[sparse.csr_array], arrays: Arrays) -> Array:
    """Give each sense's mean score with all its word's partners: a hint at the commonest sense."""
    scores, sizes = np.zeros(len(lexicon.sense_word)), np.zeros(len(lexicon.sense_word))
    for role, counts in enumerate(matrices):
        matrix = counts.sqrt()
        size = matrix.sum(axis=1)[lexicon.sense_word]
        senses = np.flatnonzero((size > 0) & (np.diff(lexicon.sense_start) > 1)[lexicon.sense_word])
        glosses = arrays["gloss_vectors"][lexicon.sense_synset[senses]] * STEP
        offered = matrix @ project(arrays, "partner", role, arrays["word_vectors"] * STEP)
        wanted = project(arrays, "sense", role, glosses)
        scores[senses] += np.vecdot(wanted, offered[lexicon.sense_word[senses]])
        sizes += size
    return np.asarray(np.round(scores / (sizes + 5) * 32) / 32, np.float32)
