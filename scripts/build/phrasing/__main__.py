"""Build models/phrasing from the tagger, the labelled lines and phrases, and the parsed corpus."""

import torch

from nounsense.artifacts.folder import builtin
from nounsense.reading.phrasing import KIND
from nounsense.reading.tagger import Tagger
from scripts.build.networks.work import Work
from scripts.build.options import parse_options
from scripts.build.phrasing.export import export
from scripts.build.phrasing.sources import Sources
from scripts.build.phrasing.training import polish, train
from scripts.build.phrasing.words import build_vectors

if __name__ == "__main__":
    options = parse_options(__doc__)
    torch.set_num_threads(1)
    tagger, work = Tagger.load(), Work(options.work / "phrasing", options.scale)
    work.folder.mkdir(parents=True, exist_ok=True)
    if not work.has("words"):
        work.save_arrays("words", build_vectors(options.corpus))
    words = work.arrays("words")
    for name, step in (("weights", train), ("polished", polish)):
        if not work.has(name):
            work.save_arrays(name, step(tagger, words, Sources(options.data, options.corpus), work))
    export(builtin(KIND), words, work.arrays("polished"), tagger.digest)
