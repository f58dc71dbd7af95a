"""Time `nounsense classify --input` from start to exit, and report its peak memory (Unix only).

Each row has a stock number, a price, and a compound of two WordNet nouns that never repeats.
"""

import argparse
import csv
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

HEADER = ("sku", "compound", "price")
NOUNS = 20_000


def rows(count: int) -> Iterator[tuple[str, str, float]]:
    from nounsense.lexicon.wordnet import Lexicon

    chance = random.Random(0)
    nouns = chance.sample(sorted(it for it in Lexicon.load().lemmas("n") if it.isalpha()), NOUNS)
    for number, pair in enumerate(chance.sample(range(NOUNS**2), count)):
        modifier, head = divmod(pair, NOUNS)
        yield f"A{number:07}", f"{nouns[modifier]} {nouns[head]}", chance.randrange(10_000) / 100


def write_input(path: Path, count: int) -> None:
    if path.suffix == ".xlsx":
        from xlsxwriter import Workbook

        # With shared strings, as Excel saves it.
        with Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([HEADER, *rows(count)]):
                sheet.write_row(number, 0, row)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([HEADER, *rows(count)])
        else:
            objects = (dict(zip(HEADER, row, strict=True)) for row in rows(count))
            file.writelines(json.dumps(fields) + "\n" for fields in objects)


def measure(folder: Path, suffix: str, count: int) -> str:
    source, output = folder / f"in.{suffix}", folder / f"out.{suffix}"
    # In a process of its own, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(write_input, source, count).result()
    files = ["--input", str(source), "--output", str(output)]
    command = [sys.executable, "-m", "nounsense", "classify", *files]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"The command failed on {count:,} rows of {suffix}.")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    processor = usage.ru_utime + usage.ru_stime
    return f"| {suffix} | {count:,} | {seconds:.0f} | {processor:.0f} | {megabytes:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    formats = ["csv", "jsonl", "xlsx"]
    parser.add_argument("--formats", nargs="+", choices=formats, default=formats)
    parser.add_argument("--rows", nargs="+", type=int, default=[100_000, 1_000_000])
    arguments = parser.parse_args()
    print("| In and out | Rows | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in arguments.formats:
            for count in arguments.rows:
                print(measure(Path(folder), suffix, count), flush=True)


if __name__ == "__main__":
    main()
