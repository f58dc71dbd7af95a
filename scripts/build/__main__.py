"""Rebuild all of models/ from the data, seeded. Needs the `build` and `encoder` extras.

The long steps resume where they stopped.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from scripts.build.options import option_parser

# Each step uses what the earlier ones built.
STEPS = (
    "corpus",
    "lexicon",
    "nouns",
    "phrases",
    "words",
    "english",
    "tagger",
    "phrasing",
    "reader",
    "encoder",
    "restrictions",
    "senses",
    "relations",
    "meanings",
    "openapi",
)


def command(step: str, options: argparse.Namespace) -> list[str | Path]:
    if step == "corpus":
        texts = options.data / "domains", options.data / "corpus"
        return ["-m", "nounsense", "corpus", *texts, "--output", options.corpus]
    if step == "openapi":
        return ["-m", "scripts.build.openapi"]
    shared = (f"--{name}={getattr(options, name)}" for name in ("data", "corpus", "work", "scale"))
    return ["-m", f"scripts.build.{step}", *shared]


if __name__ == "__main__":
    parser = option_parser(__doc__)
    parser.add_argument("--start", choices=STEPS, default=STEPS[0], help="the first step to take")
    parser.add_argument("--stop", choices=STEPS, default=STEPS[-1], help="the last")
    arguments = parser.parse_args()
    for name in STEPS[STEPS.index(arguments.start) : STEPS.index(arguments.stop) + 1]:
        print(f"Building {name}", flush=True)
        started = time.monotonic()
        if subprocess.run([sys.executable, *command(name, arguments)]).returncode:
            sys.exit(f"The step {name} failed. Mend it, and run this again with --start {name}.")
        print(f"Built {name} in {time.monotonic() - started:,.0f} s", flush=True)
