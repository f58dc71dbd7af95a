"""Build the tables behind models/phrases and models/paraphrases."""

from pathlib import Path

LABELS = Path(__file__).resolve().parents[2] / "data"
