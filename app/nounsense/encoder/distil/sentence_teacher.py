"""Vary the labelled sentences, fine-tune a teacher on them, and have it read everything."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM, AutoTokenizer

from nounsense.encoder.distil.fitting import (
    DEVICE,
    half_precision,
    on_device,
    padded,
    report_accuracy,
)
from nounsense.encoder.distil.teacher import Teacher, label_names, label_numbers
from nounsense.encoder.distil.work import FROZEN_TEACHER, TUNED_TEACHER, Work
from nounsense.encoder.network import Splitter
from nounsense.encoder.windows import FIRST, SECOND, cut, window

Parts = list[str]
_VARIANTS, _AT_ONCE = 700_000, 4096
_EPOCHS, _SIZE, _COMPONENTS = 5, 42, 48
_HIDDEN_NOUNS = 0.25


def relation_names(content: dict[str, Any]) -> list[str]:
    """List the labels with NONE first, which is where the served reader looks for it."""
    return sorted(label_names(content["train"], "relation"), key=lambda name: name != "NONE")


def vary_sentences(work: Work) -> None:
    """Swap nouns, and let a masked language model rewrite a word or two, of labelled sentences."""
    torch.manual_seed(0)
    content, chance = work.json("sentences"), random.Random(0)
    seeds = [row["parts"] for row in content["train"] if "pair" in row]
    tokenizer = AutoTokenizer.from_pretrained(work.model(FROZEN_TEACHER))
    model = AutoModelForMaskedLM.from_pretrained(work.model(FROZEN_TEACHER)).to(DEVICE).eval()
    pieces = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    unwordly = on_device([not (piece.isascii() and piece.isalpha()) for piece in pieces])

    def masked() -> Parts:
        parts = list(chance.choice(content["paraphrases"] if chance.random() < 0.1 else seeds))
        donor = chance.choice(seeds)
        for part in range(5):
            if part != 2 and chance.random() < (0.3 if part % 2 else 0.15):
                parts[part] = donor[part]
        if chance.random() < 0.2:
            parts[0], parts[4] = " ".join(parts[0].split()[-1:]), "."
        for part in chance.choices(range(5), (1, 1, 6, 1, 1), k=chance.randint(1, 2)):
            if words := parts[part].split():
                (at,) = chance.choices(range(len(words)), [len(word) for word in words])
                parts[part] = " ".join([*words[:at], tokenizer.mask_token, *words[at + 1 :]])
        return parts

    variants = []
    for left in range(work.scaled(_VARIANTS), 0, -_AT_ONCE):
        batch = [masked() for _ in range(min(left, _AT_ONCE))]
        inputs = tokenizer(list(map(" ".join, batch)), padding=True, return_tensors="np")
        ids, mask = on_device(inputs["input_ids"]), on_device(inputs["attention_mask"])
        with torch.no_grad(), half_precision():
            states = model.bert(ids, mask).last_hidden_state[ids == tokenizer.mask_token_id]
            top = model.cls(states).float().masked_fill(unwordly, -1e4).topk(60)
        drawn = top.indices.gather(1, (top.values / 2).softmax(1).multinomial(1))
        fillers = (pieces[piece] for piece in drawn.flatten().tolist())
        for parts in batch:
            splits = (part.split(tokenizer.mask_token) for part in parts)
            variants.append(
                [first + "".join(next(fillers) + s for s in rest) for first, *rest in splits]
            )
    work.save_json("variants", variants)


def all_sentences(work: Work, content: dict[str, Any]) -> Iterator[Parts]:
    """Yield the held-out sentences, then the labelled ones, and then all the others."""
    yield from (row["parts"] for row in content["held_out"] + content["train"])
    yield from content["paraphrases"][: work.scaled(len(content["paraphrases"]))]
    yield from work.json("variants")
    for text, *places in content["corpus"]:
        for at in range(0, len(places), 4):
            a, b, c, d = places[at : at + 4]
            yield cut(text, (a, b), (c, d))


def windows(
    sentences: Iterator[Sequence[str]], split: Splitter, start: int, size: int, filler: int
) -> tuple[Tensor, Tensor]:
    pieces, roles = zip(*(window(parts, split, start, size) for parts in sentences), strict=True)
    return padded(pieces, size, filler), padded(roles, size, -1)


def run_sentence_teacher(work: Work) -> None:
    torch.manual_seed(0)
    content, name = work.json("sentences"), work.model(TUNED_TEACHER)
    tokenizer, names = AutoTokenizer.from_pretrained(name), relation_names(content)

    @cache
    def split(word: str) -> list[int]:
        return list(tokenizer.backend_tokenizer.encode(f" {word}", add_special_tokens=False).ids)

    def read(sentences: Iterator[Parts]) -> tuple[Tensor, Tensor]:
        marked = ([f"{a} [", b, f"] {c} [", d, f"] {e}"] for a, b, c, d, e in sentences)
        return windows(marked, split, tokenizer.cls_token_id, _SIZE, tokenizer.pad_token_id)

    teacher = Teacher(name, {"relation": len(names)})
    pieces, roles = read(row["parts"] for row in content["train"])
    labels = {"relation": label_numbers(content["train"], "relation", names)}

    def hide_some_nouns(rows: Tensor) -> tuple[Tensor, Tensor]:
        """The nouns often hint at the label, and the teacher is to read the sentence instead."""
        hidden = torch.rand(len(rows), 2, device=DEVICE) < _HIDDEN_NOUNS
        own = roles[rows]
        masked = (own == FIRST) & hidden[:, :1] | (own == SECOND) & hidden[:, 1:]
        return pieces[rows].masked_fill(masked, tokenizer.mask_token_id), own

    teacher.learn(hide_some_nouns, labels, _EPOCHS * work.scale, "sentences")
    pieces, roles = read(all_sentences(work, content))
    described = teacher.describe(lambda r: (pieces[r], roles[r]), (roles >= 0).sum(1), _COMPONENTS)
    truth = label_numbers(content["held_out"], "relation", names)
    logits = on_device(described["relation"][: len(truth)])
    report_accuracy("sentences", {"relation": logits}, {"relation": truth})
    work.save_arrays("teacher-sentences", described)
