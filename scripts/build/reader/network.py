"""The sentence reader's network: MiniLM, which can be cut down."""

from typing import Any

import torch
from torch import Tensor, nn

from nounsense.networks.sentences import SIZE
from nounsense.networks.windows import FIRST, SECOND, WHOLE
from scripts.build.networks.fitting import DEVICE, Module
from scripts.build.networks.graph import HEAD_WIDTH

_PIECE_WIDTH = 256


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


class Layer(Module):
    """A BERT layer with one matrix for queries, keys and values."""

    def __init__(self, source: Any) -> None:
        super().__init__()
        three = [
            source.attention.self.query,
            source.attention.self.key,
            source.attention.self.value,
        ]
        self.qkv = _linear(torch.cat([p.weight for p in three]), torch.cat([p.bias for p in three]))
        self.mix, self.mix_norm = source.attention.output.dense, source.attention.output.LayerNorm
        self.up, self.down = source.intermediate.dense, source.output.dense
        self.down_norm = source.output.LayerNorm
        self.activation: nn.Module = nn.GELU()

    def worth(self) -> Tensor:
        """Estimate, from the gradients, how far the loss would move without each attention head,
        and then without each feed-forward unit."""
        mix, down = ((one.weight * one.weight.grad).sum(0) for one in (self.mix, self.down))
        return torch.cat([mix.view(-1, HEAD_WIDTH).sum(1), down]).abs().detach()

    def prune(self, worth: Tensor, heads: int, units: int) -> None:
        """Keep what is worth most, with the served graph's ReLU for GELU."""
        self.activation = nn.ReLU()
        places = torch.arange(self.qkv.out_features, device=DEVICE).view(3, -1, HEAD_WIDTH)
        of_heads, of_units = worth[: places.shape[1]], worth[places.shape[1] :]
        kept = places[:, of_heads.topk(heads).indices].flatten(1)
        self.qkv = _linear(self.qkv.weight[kept.flatten()], self.qkv.bias[kept.flatten()])
        self.mix = _linear(self.mix.weight[:, kept[0]], self.mix.bias)
        kept = of_units.topk(units).indices
        self.up = _linear(self.up.weight[kept], self.up.bias[kept])
        self.down = _linear(self.down.weight[:, kept], self.down.bias)

    def forward(self, state: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.qkv(state).unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask)
        state = self.mix_norm(state + self.mix(mixed.transpose(1, 2).flatten(2)))
        result: Tensor = self.down_norm(state + self.down(self.activation(self.up(state))))
        return result


class Reader(Module):
    def __init__(self, source: Any, labels: int) -> None:
        super().__init__()
        start = source.embeddings
        words = start.word_embeddings.weight.data
        mean = words.mean(0)
        axes = torch.linalg.eigh((words - mean).T @ (words - mean))[1][:, -_PIECE_WIDTH:]
        self.table = nn.Embedding.from_pretrained((words - mean) @ axes)
        self.widen = _linear(axes, mean)
        # A mark is a role and a position in one.
        marks = start.position_embeddings.weight[:SIZE] + start.token_type_embeddings.weight[0]
        marks = (marks + 0.02 * torch.randn(WHOLE + 1, 1, len(mean))).flatten(0, 1).detach()
        self.table_marks = nn.Embedding(len(marks), len(mean), _weight=marks)
        self.norm = start.LayerNorm
        self.layers: Any = nn.ModuleList(map(Layer, source.encoder.layer))
        self.pool = nn.Linear(3 * len(mean), len(mean))
        self.last = nn.Linear(len(mean), labels)

    def forward(self, pieces: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
        """Give the logits and the states beneath them, with the first noun as the head and then
        with the second. The role of padding is -1."""
        width = int((roles >= 0).sum(1).max())
        pieces, roles = pieces[:, :width], roles[:, :width]
        marks = roles.clamp(min=0) * SIZE + torch.arange(width, device=DEVICE)
        state = self.norm(self.widen(self.table(pieces)) + self.table_marks(marks))
        for layer in self.layers:
            state = layer(state, (roles >= 0)[:, None, None])
        picks = [(roles == role).byte().argmax(1) for role in (WHOLE, FIRST, SECOND)]
        picked = state.take_along_dim(torch.stack(picks, 1)[:, :, None], 1)
        pooled = self.pool(torch.stack([picked, picked[:, [0, 2, 1]]], 1).flatten(2))
        return self.last(pooled.relu()).float(), pooled.float()
