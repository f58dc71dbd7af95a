"""The options that every build step takes."""

import argparse
from pathlib import Path


def option_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"), help="the parse")
    parser.add_argument("--work", type=Path, default=Path("build"), help="holds checkpoints")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the training to do")
    return parser


def parse_options(description: str | None) -> argparse.Namespace:
    return option_parser(description).parse_args()
