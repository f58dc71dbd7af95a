"""Rebuild all of models/ from the data, seeded. Needs the `build` and `encoder` extras.

The parse and the distillation resume where they stopped, and --start skips the steps before one.
"""

import argparse
import subprocess
import sys
from pathlib import Path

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
    "restrictions",
    "senses",
    "encoder",
    "reader",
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
    scale = ["--scale", str(options.scale)] if step == "encoder" else []
    return [
        "-m",
        f"scripts.build.{step}",
        "--data",
        options.data,
        "--corpus",
        options.corpus,
        *scale,
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"))
    parser.add_argument("--start", choices=STEPS, default=STEPS[0])
    parser.add_argument("--skip", choices=STEPS, action="append", default=[], help="keep as it is")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the distillation to do")
    arguments = parser.parse_args()
    for name in STEPS[STEPS.index(arguments.start) :]:
        if name not in arguments.skip:
            print(f"Building {name}", flush=True)
            if subprocess.run([sys.executable, *command(name, arguments)]).returncode:
                sys.exit(
                    f"The step {name} failed. Mend it, and run this again with --start {name}."
                )
