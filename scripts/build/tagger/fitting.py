"""Train the tagger's network with PyTorch, and round it for `nounsense.text.network`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from nounsense.artifacts.folder import Arrays
from nounsense.reading.tagger_network import DILATIONS, STATE_SCALE, TAG_LAYERS, WEIGHT_SCALE
from nounsense.reading.tagger_vocabulary import BLOCKS, OFFSETS, PAIR, SHAPE
from scripts.build.tagger.examples import FEATURES, LINK, TAG, Examples
from scripts.build.tagger.words import TAGS

WIDTH = 96
BATCH = 2048
_RATE = 3e-3
_LINK_WEIGHT = 3.0
_UNKNOWN_WORDS, _UNKNOWN_PROFILES, _UNKNOWN_PAIRS = 0.15, 0.02, 0.1
_DROPOUT = 0.1


class Trainee(nn.Module):  # type: ignore[misc]
    """The parser and the treebank label differently, so each has a link layer of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(sum(BLOCKS.values()), WIDTH, mode="sum")
        nn.init.normal_(self.table.weight, std=0.15)
        self.table.weight.data[: BLOCKS["word"]] *= 0.1
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.tags = nn.Linear(WIDTH, len(TAGS))
        self.links = nn.Linear(WIDTH, 4)
        self.parser_links = nn.Linear(WIDTH, 4)

    def loss(self, tokens: Tensor, gold_rows: int) -> Tensor:
        """The first `gold_rows` are the treebank's."""
        audible = (tokens[:, SHAPE, None] > 0).float()
        state = functional.dropout(self.table(tokens[:, :FEATURES]), _DROPOUT)
        for depth, (layer, step) in enumerate(zip(self.layers, DILATIONS, strict=True)):
            active = state.relu() * audible
            if depth == TAG_LAYERS:
                tags = self.tags(active)
            padded = functional.pad(active, (0, 0, step, step))
            state = state + layer(torch.cat([padded[: -2 * step], active, padded[2 * step :]], 1))
        active = state.relu()
        links = self.links(active)
        links = torch.cat(
            [links[:gold_rows], links[gold_rows:] + self.parser_links(active[gold_rows:])]
        )
        tag_loss = functional.cross_entropy(tags, tokens[:, TAG])
        return tag_loss + _LINK_WEIGHT * functional.cross_entropy(links, tokens[:, LINK])

    def arrays(self) -> Arrays:
        def rounded(values: Tensor, scale: int, kind: type) -> NDArray[Any]:
            limits: np.iinfo[Any] = np.iinfo(kind)
            whole = np.rint(values.detach().numpy() * scale)
            return np.asarray(whole.clip(limits.min, limits.max), kind)

        layers = [layer for layer in self.layers if isinstance(layer, nn.Linear)]
        weights = torch.stack([layer.weight.T.reshape(3, WIDTH, WIDTH) for layer in layers])
        bias_scale = STATE_SCALE * WEIGHT_SCALE
        return {
            "table": rounded(self.table.weight, STATE_SCALE, np.int8),
            "weights": rounded(weights, WEIGHT_SCALE, np.int16),
            "biases": rounded(torch.stack([layer.bias for layer in layers]), bias_scale, np.int32),
            "tags": rounded(self.tags.weight.T.contiguous(), WEIGHT_SCALE, np.int16),
            "tag_bias": rounded(self.tags.bias, bias_scale, np.int32),
            "links": rounded(self.links.weight.T.contiguous(), WEIGHT_SCALE, np.int16),
            "link_bias": rounded(self.links.bias, bias_scale, np.int32),
        }


def fit(
    silver: Examples,
    gold: Examples,
    steps: int,
    gold_passes: float,
    random: np.random.Generator,
    report: Callable[[int, float], None],
) -> Trainee:
    """Train on the parser's labels, with a share of the treebank's that grows towards the end."""
    torch.manual_seed(int(random.integers(2**31)))
    model = Trainee()
    optimiser = torch.optim.AdamW(
        model.parameters(), _RATE, (0.9, 0.99), weight_decay=0.02, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1, 2 * (1 - step / steps))
    )
    ramp = np.linspace(0, 1, steps) ** 2
    gold_sizes = (ramp / ramp.sum() * gold_passes * len(gold.tokens)).clip(8, BATCH * 0.75)
    for step, gold_rows in enumerate(gold_sizes.astype(int).tolist()):
        tokens = np.vstack(
            [gold.sample(gold_rows, random), silver.sample(BATCH - gold_rows, random)]
        )
        chance = random.random(BATCH)
        tokens[chance < _UNKNOWN_WORDS, 0] = 0
        tokens[chance < _UNKNOWN_PROFILES, :5] = OFFSETS[:5]
        tokens[chance > 1 - _UNKNOWN_PAIRS, PAIR] = OFFSETS[PAIR]
        loss = model.loss(torch.from_numpy(tokens).long(), gold_rows)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        report(step, loss.item())
    return model
