"""Time every feature through HTTP, Python and the command line, and print the tables.

The `http` section downloads the peer's model (23 MB) from Hugging Face the first time.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from scripts.measure.benchmarking.inputs import Inputs
from scripts.measure.benchmarking.processes import scratch_folder
from scripts.measure.benchmarking.sections import SECTIONS, Row, Run
from scripts.measure.benchmarking.tasks import BATCH, CROWD, SINGLE, THREE_CONTEXTS

# Each is the first rate divided by the second.
_RATIOS = {
    "Single requests against the peer, one connection": (("HTTP", SINGLE), ("Peer", SINGLE)),
    "Single requests against the peer, 32 connections": (("HTTP", CROWD), ("Peer", CROWD)),
    "Batches against the peer": (("HTTP", BATCH), ("Peer", BATCH)),
    "Single requests against the empty route, one connection": (
        ("HTTP", SINGLE),
        ("Empty route", SINGLE),
    ),
    "Single requests against the empty route, 32 connections": (
        ("HTTP", CROWD),
        ("Empty route", CROWD),
    ),
    "The cost of three contexts, in bare requests": (("HTTP", SINGLE), ("HTTP", THREE_CONTEXTS)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}")
    parser.add_argument("--data", type=Path, help="the data folder, for real text to extract from")
    parser.add_argument("--quick", action="store_true", help="one short round, on smaller inputs")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"No section is named {unknown.pop()}. They are: {', '.join(SECTIONS)}.")
    if options.data and not (options.data / "corpus").is_dir():
        parser.error(f"{options.data} has no corpus folder. See docs/data.md, or omit --data.")
    rows: list[Row] = []
    with scratch_folder() as folder, threadpool_limits(1):
        run = Run(Inputs(options.data), folder, options.quick)
        for name in options.sections or SECTIONS:
            print(f"Timing {name}...", file=sys.stderr)
            rows += SECTIONS[name](run)
    print(f"{_processor()}, {os.cpu_count()} cores, Python {platform.python_version()}.\n")
    _print_ratios(rows)
    print("| Through | Task | One call | Rate | Memory |\n|---|---|--:|--:|--:|")
    for row in sorted(rows, key=lambda row: row.through not in ("Peer", "Empty route")):
        rate = f"{_rounded(row.rate)} {row.unit}/s" if row.rate else ""
        memory = f"{row.megabytes:.0f} MB" if row.megabytes else ""
        took = f"{row.seconds:.2f} s" if row.seconds >= 1 else f"{_rounded(1000 * row.seconds)} ms"
        print(f"| {row.through} | {row.task} | {took} | {rate} | {memory} |")


def _print_ratios(rows: list[Row]) -> None:
    rates = {(row.through, row.task): row.rate for row in rows if row.rate}
    if ("Peer", SINGLE) in rates:
        print("| Comparison | Ratio |\n|---|--:|")
        for name, (first, second) in _RATIOS.items():
            print(f"| {name} | {rates[first] / rates[second]:.2f} |")
        print()


def _rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


if __name__ == "__main__":
    main()
