"""MPNet on a few word pieces, with the opening and closing marks held fixed.

The marks are two of a compound's four or five tokens, and their states hardly depend on it. So they
are learned once for each layer, and only attended to. That saves two fifths of the arithmetic.
"""

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from scripts.build.networks.fitting import DEVICE, Module

START = "sentence-transformers/all-mpnet-base-v2"


class Body(Module):
    def __init__(self) -> None:
        super().__init__()
        dropouts = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.mpnet = AutoModel.from_pretrained(START, add_pooling_layer=False, **dropouts)
        self.tokenizer = AutoTokenizer.from_pretrained(START)
        self.width: int = self.mpnet.config.hidden_size
        self.marks = nn.Parameter(torch.zeros(len(self.mpnet.encoder.layer), 2, self.width))

    def start_marks(self, pieces: Tensor) -> None:
        """Set the marks to their mean states around these texts, which are of one length."""
        with torch.no_grad():
            states = self.mpnet(self._marked(pieces), output_hidden_states=True).hidden_states
            self.marks.copy_(torch.stack([own[:, [0, -1]].mean(0) for own in states[:-1]]))

    def freeze_below(self, layer: int) -> None:
        encoder = self.mpnet.encoder
        for part in (self.mpnet.embeddings, encoder.relative_attention_bias, encoder.layer[:layer]):
            part.requires_grad_(False)

    def forward(self, pieces: Tensor) -> list[Tensor]:
        """Give the pieces' states after each layer. No row is padded."""
        embedded = self.mpnet.embeddings(self._marked(pieces))
        bias = self.mpnet.encoder.compute_position_bias(embedded[:1])[:, :, 1:-1]
        states = [embedded[:, 1:-1].contiguous()]
        for layer, marks in zip(self.mpnet.encoder.layer, self.marks, strict=True):
            learning = layer.output.dense.weight.requires_grad
            marks = marks if learning else marks.detach()
            said = _attend(layer.attention.attn, states[-1], marks, bias)
            state = layer.attention.LayerNorm(said + states[-1])
            states.append(layer.output(layer.intermediate(state), state))
        return states[1:]

    def _marked(self, pieces: Tensor) -> Tensor:
        ids = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        opening, closing = (torch.full((len(pieces), 1), own, device=DEVICE) for own in ids)
        return torch.cat([opening, pieces, closing], 1)


def _attend(attention: nn.Module, states: Tensor, marks: Tensor, bias: Tensor) -> Tensor:
    """Axes: text, asking token, answering token, head, width. On so few tokens, plain products are
    faster than the library's attention."""

    def between_marks(project: nn.Module) -> Tensor:
        opening, closing = project(marks).expand(len(states), -1, -1).split(1, 1)
        return torch.cat([opening, project(states), closing], 1).unflatten(2, heads)[:, None]

    heads = attention.num_attention_heads, attention.attention_head_size
    queries = attention.q(states).unflatten(2, heads)[:, :, None]
    scores = (queries * between_marks(attention.k)).sum(4).float() / heads[1] ** 0.5
    shares = (scores + bias.permute(0, 2, 3, 1)).softmax(2).to(queries.dtype)
    return attention.o((shares[..., None] * between_marks(attention.v)).sum(2).flatten(2))
