"""Time the first load and lookups, on the built-in tables and on tables ten times their size.

The larger tables hold each general English row nine more times, under altered lemmas and new
numbers, so the copies lie among the real rows in the same index. No pair is asked twice.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.resolver import Resolver
from nounsense.senses.roles import DEPENDENCIES, HEAD_NOUN
from nounsense.senses.shipped import GENERAL, shipped_restrictions
from nounsense.store.contents import Load

ROUNDS, PAIRS = 5, 1000


def enlarged(times: int) -> Load:
    tables = shipped_restrictions(GENERAL)
    steps = [copy * (len(tables) + 1) for copy in range(times)]
    pairs = ((row[0] + step, *row[1:]) for step in steps for row in tables.load().code_pairs)
    senses = (
        (role, f"{lemma} {step}" if step else lemma, number + step, *rest)
        for role, lemma, number, *rest in tables.load().sense_codes
        for step in steps
    )
    return Load(f"x{times}", pairs, senses)


def draw(role: int, size: int) -> list[tuple[int, int]]:
    """Pair words at random, each drawn as often as it has codes, so that busy words dominate."""
    _, roles, senses, _ = shipped_restrictions(GENERAL).members
    random, words = np.random.default_rng(role), Lexicon.load().sense_word[senses]
    sides = (random.choice(words[roles == role + side], 2 * size).tolist() for side in (0, 1))
    return list(dict.fromkeys(zip(*sides, strict=True)))[:size]


def timed(
    call: Callable[..., object], calls: Sequence[Sequence[Any]], clock: Callable[[], float]
) -> float:
    start = clock()
    for arguments in calls:
        call(*arguments)
    return (clock() - start) * 1e6 / PAIRS


def measure(resolver: Resolver, turn: int, clock: Callable[[], float]) -> dict[str, float]:
    lemma = Lexicon.load().words.__getitem__
    mixed = [
        (role, pair)
        for role in range(0, 8, 2)
        for pair in draw(role, ROUNDS * PAIRS // 2)[turn :: 2 * ROUNDS]
    ]
    typed = [
        (DEPENDENCIES[role // 2], *map(lemma, pair))
        for role in range(0, 8, 2)
        for pair in draw(role, ROUNDS * PAIRS // 2)[ROUNDS + turn :: 2 * ROUNDS]
    ]
    nouns = [(lemma(m), lemma(h)) for h, m in draw(HEAD_NOUN, 2 * ROUNDS * PAIRS)[turn::ROUNDS]]
    return {
        "A compound's senses": timed(
            resolver.compound_senses, [([p],) for p in nouns[:PAIRS]], clock
        ),
        "The same, in a batch of 1,000": timed(resolver.compound_senses, [(nouns[PAIRS:],)], clock),
        "Looking up any pair's codes": timed(partial(resolver.evidence, GENERAL), mixed, clock),
        "A whole `disambiguate`": timed(resolver.disambiguate, typed, clock),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    clock = time.process_time if parser.parse_args().cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            Resolver(f"sqlite:///{folder}/{name}.sqlite") for name in ("small", "large")
        )
        start = clock()
        small.prepare()
        print(f"First load: {clock() - start:.1f} s\n")
        large.contents.prepare({GENERAL: "x10"}, lambda _: enlarged(10))
        turns = [[measure(it, turn, clock) for it in (small, large)] for turn in range(ROUNDS)]
        sizes = [f"{it.contents.find(GENERAL).senses:,} sense codes" for it in (small, large)]
        small.close()
        large.close()
    print(f"| µs for each pair | {sizes[0]} | {sizes[1]} | Ratio |\n|---|---|---|---|")
    for name in turns[0][0]:
        first, second = np.median([[result[name] for result in turn] for turn in turns], axis=0)
        print(f"| {name} | {first:.0f} | {second:.0f} | {second / first:.2f} |")


if __name__ == "__main__":
    main()
