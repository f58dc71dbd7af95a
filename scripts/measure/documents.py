"""Measure `terms` against people's terms, list domains' top terms, or measure how runs scale."""

import argparse
import lzma
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

from nounsense import Interpreter
from scripts.measure.benchmarking.processes import NOUNSENSE, scratch_folder

DOMAINS = ("medicine-medquad", "software-aws-rds", "law-cfr")
COMMANDS = {"rows.tsv": "extract", "graph.ttl": "extract", "terms.tsv": "terms"}
_LINES = 60  # in a document
_SAMPLE_WORDS = 200_000


class Run(NamedTuple):
    """Memory is the greatest resident size in MB, of the main process and of all together."""

    seconds: float
    main: float
    together: float


def documents(data: Path, sources: str, words: int) -> Iterator[str]:
    """Cut the matching domains into documents, and take some at random."""
    texts = []
    for path in sorted((data / "domains").glob(f"{sources}.txt.xz")):
        lines = lzma.decompress(path.read_bytes()).decode().split("\n")
        texts += ["\n".join(lines[at : at + _LINES]) + "\n" for at in range(0, len(lines), _LINES)]
    random.Random(0).shuffle(texts)
    for text in texts:
        yield text
        if (words := words - len(text.split())) <= 0:
            return


def agreement(data: Path) -> None:
    marked = set((data / "terms-dev.txt").read_text(encoding="utf-8").splitlines())
    texts = (data / "terms-dev-abstracts.txt").read_text(encoding="utf-8").split("\n\n")
    top = Interpreter().terms(texts, top=len(marked))
    names = {term["term"].lower() for term in top}
    forms = names | {variant.lower() for term in top for variant in term["variants"]}
    print(f"Of {len(marked):,} marked terms, the top {len(top):,} have")
    print(f"  {len(marked & names) / len(marked):.1%} as their `term`")
    print(f"  {len(marked & forms) / len(marked):.1%} as their `term` or a variant")


def top_terms(data: Path) -> None:
    for domain in DOMAINS:
        top = Interpreter().terms(documents(data, domain, _SAMPLE_WORDS), top=100)
        print(f"{domain}: {'; '.join(term['term'] for term in top)}\n")


def scaling(data: Path, words: int, outputs: list[str], scratch: Path) -> None:
    if not hasattr(os, "sched_setaffinity") or len(os.sched_getaffinity(0)) < 2:
        sys.exit("This needs Linux, and two cores.")
    sizes = {}
    for name, wanted in {"warm-up": 1, "small": words, "large": 10 * words}.items():
        (scratch / name).mkdir()
        sizes[name] = 0
        for number, text in enumerate(documents(data, "*", wanted)):
            (scratch / name / f"{number:06}.txt").write_text(text, encoding="utf-8")
            sizes[name] += len(text.split())
    _run(1, "extract", scratch / "warm-up", scratch / "rows.tsv")  # loads the database
    print(f"Small is {sizes['small']:,} words, and large {sizes['large']:,}.\n")
    print("| Command | Small, one core | Small, two | Large, two | Memory | In the main process |")
    print("|---|--:|--:|--:|--:|--:|")
    for output in outputs:
        command = COMMANDS[output]
        one, two, large = (
            _run(cores, command, scratch / name, scratch / output)
            for cores, name in ((1, "small"), (2, "small"), (2, "large"))
        )
        print(
            f"| `{command} --output {output}` | {one.seconds:.1f} s "
            f"| {two.seconds:.1f} s ({one.seconds / two.seconds:.2f} times as fast) "
            f"| {large.seconds:.0f} s ({large.seconds / two.seconds:.1f} times as long) "
            f"| {two.together:.0f} to {large.together:.0f} MB "
            f"| {two.main:.0f} to {large.main:.0f} MB |",
            flush=True,
        )


def _run(cores: int, command: str, folder: Path, output: Path) -> Run:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started, main, together = perf_counter(), 0, 0
    process = psutil.Popen(
        [*NOUNSENSE, command, str(folder), "--output", str(output)],
        stdin=subprocess.DEVNULL,
        preexec_fn=partial(os.sched_setaffinity, 0, allowed),
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            sizes = [it.memory_info().rss for it in (process, *process.children())]
            main, together = max(main, sizes[0]), max(together, sum(sizes))
        sleep(0.1)
    if process.returncode:
        sys.exit(f"nounsense {command} failed.")
    return Run(perf_counter() - started, main / 1e6, together / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["agreement", "top", "scaling"])
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--words", type=int, default=1_000_000, help="in scaling's small folder")
    parser.add_argument("--outputs", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    options = parser.parse_args()
    with scratch_folder() as scratch:
        if options.what == "scaling":
            scaling(options.data, options.words, options.outputs, scratch)
        else:
            (agreement if options.what == "agreement" else top_terms)(options.data)


if __name__ == "__main__":
    main()
