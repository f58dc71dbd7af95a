"""Measure bracketing on the English Web Treebank's compounds of exactly three common nouns."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nounsense.errors import InputError
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.training.corpus.annotate import annotate
from nounsense.training.corpus.sources import PIECE_CHARACTERS, read_pieces


def read_triples(file: Path) -> Iterator[tuple[str, bool]]:
    """Yield each compound as written, and whether its first noun modifies its second."""
    for piece in read_pieces(file, PIECE_CHARACTERS):
        shard = annotate(piece, pipeline="")
        noun, compound = shard.where(shard.pos, "NOUN"), shard.where(shard.dep, "compound")
        for at in np.flatnonzero(compound[:-2] & compound[1:-1] & ~compound[2:]).tolist():
            first, second = shard.head[at : at + 2] - at
            if noun[at : at + 3].all() and not compound[at - 1] and first in (1, 2) and second == 2:
                yield " ".join(shard.strings[form] for form in shard.form[at : at + 3]), first == 1


def branches_left(reader: PhraseReader, compound: str) -> bool | None:
    try:
        return " " not in reader.read(compound).head
    except InputError:
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    reader = PhraseReader.load()
    triples = [t for name in ("train", "dev") for t in read_triples(data / f"ewt-{name}.conllu.xz")]
    accuracy = float(np.mean([branches_left(reader, text) == left for text, left in triples]))
    margin = 1.96 * math.sqrt(accuracy * (1 - accuracy) / len(triples))
    print(f"compounds    {len(triples)}")
    print(f"nounsense    {accuracy:.1%} ± {margin:.1%}")
    print(f"always left  {np.mean([left for _, left in triples]):.1%}")


if __name__ == "__main__":
    main()
