"""The network in PyTorch: a two-way LSTM over the tagger's states and word vectors."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.reading import classes as out
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_vocabulary import OFFSETS, PAIR, SHAPE, shape_row
from scripts.build.networks.fitting import Module, on_device
from scripts.build.phrasing.examples import Batch, recased
from scripts.build.phrasing.words import VECTOR_STEP, VECTOR_WIDTH
from scripts.build.tagger.fitting import WIDTH

SEEN, MIXED, HIDDEN, LAYERS = 2 * WIDTH + VECTOR_WIDTH + 2, 160, 96, 2
_UNKNOWN_WORDS, _DROPOUT = 0.025, 0.15


class Phraser(Module):
    """The parser labels in its own way, so it has an output layer of its own on top of ours."""

    def __init__(self, tagger: Tagger, words: Arrays, forms: list[str]) -> None:
        super().__init__()
        self.mix = nn.Linear(SEEN, MIXED)
        self.lstm = nn.LSTM(MIXED, HIDDEN, LAYERS, dropout=_DROPOUT, bidirectional=True)
        self.last = nn.Linear(2 * HIDDEN + MIXED, out.WIDTH)
        self.parser = nn.Linear(2 * HIDDEN + MIXED, out.WIDTH)
        self._tagger, self._vectors = tagger, words["vectors"]
        numbers = {word: n for n, word in enumerate(unpack_strings(words["words"]), 1)}
        self._numbers = np.array([numbers.get(form.lower(), 0) for form in forms])
        self._rows = np.array([np.frombuffer(word.rows, np.int32) for word in tagger.words(forms)])
        self._shapes = np.array([list(map(shape_row, recased(form))) for form in forms])
        self._random = np.random.default_rng(0)

    def loss(self, batch: Batch) -> Tensor:
        """Sum, over tokens and tasks, the surprise that the class is one of those allowed."""
        mixed = self.mix(functional.dropout(self._seen(batch), _DROPOUT)).relu()
        both = torch.cat([self.lstm(mixed.transpose(0, 1))[0].transpose(0, 1), mixed], 2)
        logits = self.last(both) + (self.parser(both) if batch.by_parser else 0)
        allowed = on_device(batch.target)
        losses = [
            -logits[..., task].float().log_softmax(2).where(allowed[..., task], -1e4).logsumexp(2)
            for task in out.TASKS
            if task is out.GROUP or not allowed[..., task].all()
        ]
        return torch.stack(losses).sum()

    def _seen(self, batch: Batch) -> Tensor:
        rows, numbers = self._rows[batch.form], self._numbers[batch.form]
        rows[..., SHAPE] = self._shapes[batch.form, batch.case]
        unknown = self._random.random(numbers.shape) < _UNKNOWN_WORDS
        rows[unknown, :5], rows[unknown, PAIR], numbers[unknown] = OFFSETS[:5], 0, 0
        states = self._tagger.network.states([line.tobytes() for line in rows])
        states = states.reshape(len(rows), -1, 2 * WIDTH)[:, : rows.shape[1]]
        glued = np.stack([batch.glued, np.roll(batch.glued, 1, 1)], 2)
        parts = [states, self._vectors[numbers] * np.float32(VECTOR_STEP), glued]
        return on_device(np.concatenate(parts, 2, dtype=np.float32))
