import pytest

from nounsense.senses.resolver import Resolver
from nounsense.settings import Settings

PAIRS = [
    *(("fire", noun) for noun in ("employee", "clerk", "gun", "pistol")),
    *((verb, noun) for verb in ("dismiss", "hire") for noun in ("employee", "clerk")),
    *(("shoot", noun) for noun in ("gun", "pistol")),
]


@pytest.fixture(scope="session")
def resolver():
    """The built-in tables, in the session's database."""
    shared = Resolver(Settings().database_url)
    shared.prepare()
    yield shared
    shared.close()


@pytest.fixture
def treebank(tmp_path):
    """The paper's verbs and objects, three times each, as CoNLL-U."""
    sentence = "1\t{0}\t{0}\tVERB\tVB\t_\t0\troot\t_\t_\n2\t{1}\t{1}\tNOUN\tNN\t_\t1\tobj\t_\t_\n\n"
    (path := tmp_path / "work.conllu").write_text("".join(sentence.format(*p) for p in PAIRS * 3))
    return path
