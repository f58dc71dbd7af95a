"""The shipped networks have learned nothing from the compounds that they are tested on."""

from pathlib import Path

import pytest

from nounsense.artifacts.folder import builtin
from nounsense.networks.compounds import CompoundEncoder
from nounsense.networks.sentences import SentenceReader
from nounsense.relations.model import Model
from nounsense.training.evaluation import score_model
from nounsense.training.examples import read_rows
from scripts.build.labels import loosely
from scripts.build.networks.sources import CONTEXTS, in_slice, read_statements, reserved_pairs

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the data folder, ../shared/data")


@needs_data
def test_the_encoder_learned_no_reported_or_calibrating_compound():
    encoder = CompoundEncoder.load()
    for name in ("compounds-1443.tsv", "tratz-val.tsv"):
        assert not encoder.has_learned([row.pair for row in read_rows(DATA / name)]).any()
    pairs = [row.pair for row in read_rows(DATA / "tratz-train.tsv")]
    assert encoder.has_learned(pairs).mean() > 0.85
    assert not encoder.has_learned([p for p in pairs if in_slice(p, "calibrate", 8)]).any()


@needs_data
def test_the_reader_learned_no_reported_compound():
    reader, reserved = SentenceReader.load(), reserved_pairs(DATA)
    own = [row.pair for row in read_statements(CONTEXTS / "sentences.tsv")]
    assert reader.has_learned(own).mean() > 0.7
    alike = [pair for pair in own if loosely(pair) in reserved]
    assert not reader.has_learned([*reserved, *alike]).any()


def test_contexts_decide_the_held_out_cases():
    scored = score_model(
        Model.load(builtin("default")), read_rows(ROOT / "data/contexts/test-relations.tsv")
    )
    assert len(scored.rows) >= 150  # those whose compounds the encoder learned are left out
    assert scored.figures()["accuracy"] > 0.75
