"""Train the sentence reader, cut down from MiniLM, to give what its teacher gave."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.encoder.distil.fitting import (
    DEVICE,
    Module,
    imitation_loss,
    on_device,
    optimise,
    quantised,
    report_accuracy,
)
from nounsense.encoder.distil.graph import HEADS, STATE_SCALE
from nounsense.encoder.distil.sentence_teacher import all_sentences, relation_names, windows
from nounsense.encoder.distil.teacher import label_numbers
from nounsense.encoder.distil.work import READER_START, Work
from nounsense.encoder.network import piece_splitter
from nounsense.encoder.seen import pair_keys
from nounsense.encoder.sentences import SIZE
from nounsense.encoder.windows import FIRST, SECOND, WHOLE

# Layers, and the width of their feed-forward parts.
READERS = {"reader": (2, 512), "reader-3": (3, 512), "reader-4": (4, 1024)}
_PIECE_WIDTH = 128
_STEPS, _BATCH = 9_000, 1024


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


class Layer(Module):
    """A BERT layer that keeps only its strongest feed-forward units."""

    def __init__(self, source: Any, hidden: int) -> None:
        super().__init__()
        three = [
            source.attention.self.query,
            source.attention.self.key,
            source.attention.self.value,
        ]
        self.qkv = _linear(torch.cat([p.weight for p in three]), torch.cat([p.bias for p in three]))
        self.mix, self.mix_norm = source.attention.output.dense, source.attention.output.LayerNorm
        up, down = source.intermediate.dense, source.output.dense
        kept = (up.weight.norm(dim=1) * down.weight.norm(dim=0)).topk(hidden).indices
        self.up = _linear(up.weight[kept], up.bias[kept])
        self.down, self.down_norm = (
            _linear(down.weight[:, kept], down.bias),
            source.output.LayerNorm,
        )

    def forward(self, state: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.qkv(state).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask)
        state = self.mix_norm(state + self.mix(mixed.transpose(1, 2).flatten(2)))
        result: Tensor = self.down_norm(state + self.down(self.up(state).relu()))
        return result


class Student(Module):
    def __init__(self, source: Any, layers: int, hidden: int, outputs: dict[str, int]) -> None:
        super().__init__()
        start, self.outputs = source.embeddings, outputs
        words = start.word_embeddings.weight.data
        mean = words.mean(0)
        axes = torch.linalg.eigh((words - mean).T @ (words - mean))[1][:, -_PIECE_WIDTH:]
        self.table = nn.Embedding(len(words), _PIECE_WIDTH, _weight=(words - mean) @ axes)
        self.widen = _linear(axes, mean)
        # A mark is a role and a position in one.
        marks = start.position_embeddings.weight[:SIZE] + start.token_type_embeddings.weight[0]
        marks = (marks + 0.02 * torch.randn(WHOLE + 1, 1, len(mean))).flatten(0, 1).detach()
        self.table_marks = nn.Embedding(len(marks), len(mean), _weight=marks)
        self.norm = start.LayerNorm
        self.layers = nn.ModuleList(Layer(one, hidden) for one in source.encoder.layer[:layers])
        self.pool = nn.Linear(3 * len(mean), len(mean))
        self.last = nn.Linear(len(mean), sum(outputs.values()))

    def forward(self, pieces: Tensor, roles: Tensor) -> dict[str, Tensor]:
        marks = roles.clamp(min=0) * SIZE + torch.arange(SIZE, device=roles.device)
        state = self.norm(self.widen(self.table(pieces)) + self.table_marks(marks))
        state = nn.functional.dropout(state, 0.05, self.training)
        for layer in self.layers:
            state = layer(state, (roles >= 0)[:, None, None])
        picks = torch.stack(
            [(roles == role).byte().argmax(1) for role in (WHOLE, FIRST, SECOND)], 1
        )
        picked = state.take_along_dim(picks[:, :, None], 1).flatten(1)
        blocks = self.last(self.pool(picked).relu()).split(list(self.outputs.values()), 1)
        named = zip(self.outputs, blocks, strict=True)
        return {
            name: block * (STATE_SCALE if name.endswith("states") else 1) for name, block in named
        }


def train_reader(work: Work, name: str) -> None:
    torch.manual_seed(0)
    content, source = work.json("sentences"), work.model(READER_START)
    tokenizer = AutoTokenizer.from_pretrained(source)
    vocabulary = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    sentences, split = all_sentences(work, content), piece_splitter(vocabulary)
    pieces, roles = windows(sentences, split, tokenizer.cls_token_id, SIZE, 0)
    described = work.arrays("teacher-sentences")
    targets = {block: on_device(described[block]) for block in ("relation", "states")}
    outputs = {block: values.shape[1] for block, values in targets.items()}
    student = Student(AutoModel.from_pretrained(source), *READERS[name], outputs).to(DEVICE)

    # Sentences that state a relation count double, and the labelled ones much more.
    held_out, labelled = len(content["held_out"]), len(content["train"])
    emphasis = 1 + (targets["relation"].argmax(1) > 0).long()
    emphasis[:held_out], emphasis[held_out : held_out + labelled] = 0, 10
    pool = torch.repeat_interleave(emphasis)

    def loss(step: int) -> Tensor:
        rows = pool[torch.randint(len(pool), (max(16, work.scaled(_BATCH)),), device=DEVICE)]
        wanted = {block: values[rows] for block, values in targets.items()}
        return imitation_loss(student(pieces[rows], roles[rows]), wanted)

    optimise([{"params": student.parameters(), "lr": 8e-4}], work.scaled(_STEPS), loss, name)
    with torch.no_grad():
        truth = label_numbers(content["held_out"], "relation", relation_names(content))
        logits = student.eval()(pieces[:held_out], roles[:held_out])
        report_accuracy(name, logits, {"relation": truth})
    facts: Arrays = {
        "pieces": pack_strings(vocabulary),
        "start": np.array(tokenizer.cls_token_id),
        "learned": np.unique(pair_keys(row["pair"] for row in content["train"] if "pair" in row)),
        "outputs": pack_strings(list(outputs)),
        "sizes": np.array(list(outputs.values())),
    }
    work.save_arrays(name, quantised(student) | facts)
