"""Train on the parse, the treebank and the labels, and then polish on the labels."""

import numpy as np
import torch
from torch import Tensor

from nounsense.artifacts.folder import Arrays
from nounsense.reading.tagger import Tagger
from scripts.build.networks.fitting import DEVICE, optimise
from scripts.build.networks.work import Work
from scripts.build.phrasing.examples import Examples, Rows
from scripts.build.phrasing.network import Phraser
from scripts.build.phrasing.sources import Sources

Plan = list[tuple[float, Examples, Rows]]  # each batch, with its place in the run
_TOKENS, _RATE = 768, 4e-3
_POLISH_TOKENS, _POLISH_RATE, _POLISH_TREEBANK = 512, 2e-3, 0.2
_TEXT_PASSES, _PHRASE_PASSES, _TREEBANK_PASSES = 12, 8, 4
_PARSE_SHARE, _PARSE_ENDS = 0.8, 0.5


def train(tagger: Tagger, words: Arrays, sources: Sources, work: Work) -> Arrays:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    text, stop = sources.text(), sources.forms.number(["."])[0]
    passes = [sources.parsed(), *(sources.telegraphic(text) for _ in range(_TEXT_PASSES))]
    passes += [sources.phrases()] * _PHRASE_PASSES + [sources.treebank()] * _TREEBANK_PASSES
    plan = [
        (random.uniform(0, _PARSE_ENDS if examples.by_parser else 1), examples, rows)
        for examples in passes
        for rows in examples.blocks(_TOKENS, random, stop)
        if random.random() < work.scale * (_PARSE_SHARE if examples.by_parser else 1)
    ]
    model = Phraser(tagger, words, sources.forms.texts)
    return _fit(model, plan, _TOKENS, _RATE, "phrasing", work)


def polish(tagger: Tagger, words: Arrays, sources: Sources, work: Work) -> Arrays:
    random = np.random.default_rng(1)
    torch.manual_seed(1)
    stop = sources.forms.number(["."])[0]
    plan = [
        (random.random(), examples, rows)
        for examples, share in ((sources.polish(), 1), (sources.treebank(), _POLISH_TREEBANK))
        for rows in examples.blocks(_POLISH_TOKENS, random, stop)
        if random.random() < work.scale * share
    ]
    model = Phraser(tagger, words, sources.forms.texts)
    model.load_state_dict({key: torch.as_tensor(it) for key, it in work.arrays("weights").items()})
    return _fit(model, plan, _POLISH_TOKENS, _POLISH_RATE, "polish", work)


def _fit(model: Phraser, plan: Plan, tokens: int, rate: float, name: str, work: Work) -> Arrays:
    random = np.random.default_rng(0)
    plan.sort(key=lambda entry: entry[0])

    def loss(step: int) -> Tensor:
        _, examples, rows = plan[step]
        return model.loss(examples.batch(rows, random)) / tokens

    groups = [{"params": model.to(DEVICE).parameters(), "lr": rate}]
    optimise(groups, len(plan), loss, name, work.folder)
    return {key: values.cpu().numpy() for key, values in model.state_dict().items()}
