"""A step for each folder of models/. `python -m scripts.build` runs them all."""

from pathlib import Path

LABELS = Path(__file__).resolve().parents[2] / "data"
# The parsed sources that the networks learn from: all the domains, and a fifth of the rest.
SAMPLE = (
    *(
        f"{domain}-*"
        for domain in (
            "engineering",
            "instructions",
            "law",
            "medicine",
            "news",
            "shopping",
            "software",
        )
    ),
    "oanc-*",
    "*wikipedia-00*",
)
