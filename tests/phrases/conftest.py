import sys
from pathlib import Path

import pytest

from nounsense.phrases.reader import PhraseReader

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))


@pytest.fixture(scope="session")
def reader():
    return PhraseReader.load()
