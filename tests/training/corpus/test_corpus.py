import bz2
import gzip
import lzma

import pytest

from nounsense.cli import main
from nounsense.errors import ArtifactError, InputError
from nounsense.relations.nouns import NounStatistics
from nounsense.training.corpus import counts, parsed
from nounsense.training.corpus.annotate import annotate
from nounsense.training.corpus.contexts import find_contexts
from nounsense.training.corpus.parsed import Corpus, parse_corpus
from nounsense.training.corpus.sources import Piece
from nounsense.training.corpus.workers import Workers

HERE = Workers(1)


@pytest.fixture
def corpus(tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu())
    return parse_corpus([tmp_path / "a.conllu"], tmp_path / "parsed", workers=HERE)


def test_counts(corpus):
    assert counts.total(corpus, counts.compounds) == {("steel", "knife"): 1}
    listed = ("knife", "fork", "spoon")
    expected = {(a, b): 1 for a in listed for b in listed if a != b}
    assert counts.total(corpus, counts.coordinations) == expected
    assert set(counts.total(corpus, counts.dependency_pairs)) == {
        ("verb-object", "use", "knife"),
        ("verb-object", "make", "knife"),
        ("verb-subject", "use", "cook"),
        ("adjective-noun", "knife", "sharp"),
        ("noun-noun", "knife", "steel"),
    }


def test_contexts_are_near_distinct_and_sampled(corpus):
    pairs = [("steel", "knife"), ("steel", "fork")]
    found = find_contexts(Corpus(corpus.shards * 2, HERE), pairs)
    near = ["Cooks use sharp steel knives", "The knife was made of steel"]
    assert sorted(found["steel", "knife"]) == near
    assert found["steel", "fork"] == []
    assert find_contexts(corpus, pairs, most=1)["steel", "knife"] == found["steel", "knife"][:1]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_compressed_files_in_a_folder(tmp_path, conllu, corpus, suffix, module):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / f"a.conllu.{suffix}").write_bytes(module.compress(conllu().encode()))
    packed = parse_corpus([tmp_path / "in"], tmp_path / "in" / "out", workers=HERE)
    assert [shard.name for shard in packed.shards] == [shard.name for shard in corpus.shards]


def test_a_stopped_run_resumes(tmp_path, conllu, monkeypatch):
    (tmp_path / "a.conllu").write_text(conllu(6))
    arguments = ([tmp_path / "a.conllu"], tmp_path / "parsed")

    def stop(tokens):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        parse_corpus(*arguments, workers=HERE, progress=stop, piece_size=1500)
    assert len(Corpus.open(arguments[1]).shards) == 1
    done = []
    monkeypatch.setattr(parsed, "annotate", lambda *a: done.append(a) or annotate(*a))
    corpus = parse_corpus(*arguments, workers=HERE, piece_size=1500)
    assert len(done) == len(corpus.shards) - 1 > 1
    on_processes = Corpus(corpus.shards, Workers(2))
    assert counts.total(on_processes, counts.compounds) == {("steel", "knife"): 6}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.conllu", b"# x\n1\tword\n", "line 2: CoNLL-U needs ten"),
        ("a.conllu", b"1\ta\ta\tX\t_\t_\t7\tdep\t_\t_\n", "HEAD lies outside"),
        ("a.txt", b"caf\xe9", "isn't UTF-8"),
        ("a.txt.gz", b"plain", "can't be read"),
        ("a.txt", b" \n", "no text"),
        ("a.txt", b"Some text.", "no_such_pipeline' isn't installed"),
    ],
)
def test_bad_input_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        parse_corpus([tmp_path / name], tmp_path / "parsed", "no_such_pipeline", HERE)


def test_a_damaged_shard_is_named(corpus):
    corpus.shards[0].write_bytes(b"PK")
    with pytest.raises(ArtifactError, match=corpus.shards[0].name):
        counts.total(corpus, counts.compounds)


def test_the_command_writes_counts_contexts_and_statistics(tmp_path, corpus):
    (tmp_path / "pairs.csv").write_text("compound\nSteel knives\n")
    options = {"output": "parsed", "counts": "out", "pairs": "pairs.csv", "nouns": "nouns"}
    with pytest.raises(SystemExit, match="0"):
        main(["corpus", *(f"--{name}={tmp_path / value}" for name, value in options.items())])
    lines = (tmp_path / "out" / "compounds.tsv").read_text("utf-8-sig").splitlines()
    assert lines == ["modifier\thead\tcount", "steel\tknife\t1"]
    assert "made of steel" in (tmp_path / "out" / "contexts.tsv").read_text()
    statistics = NounStatistics(tmp_path / "nouns")
    assert statistics.nouns == ["fork", "knife", "spoon"]
    assert statistics.distributions[0].values.tolist() == [0.5, 0.5]


def test_text_is_parsed_as_the_whole_pipeline_would():
    pipeline = pytest.importorskip("en_core_web_sm", reason="needs the en_core_web_sm pipeline")
    text = "The cooks sharpened their steel knives. Mice and geese were running in Paris."
    shard = annotate(Piece("a.txt", f"{text}\n\n{text}", False, 1), "en_core_web_sm")
    columns = (shard.form, shard.lemma, shard.pos, shard.dep, shard.form[shard.head])
    found = [tuple(shard.strings[i] for i in row) for row in zip(*columns, strict=True)]
    tokens = pipeline.load()(text)
    assert found == 2 * [(t.text, t.lemma_.lower(), t.pos_, t.dep_, t.head.text) for t in tokens]
    assert shard.text(2) == "The cooks sharpened their steel knives."


def test_a_multiword_token_gives_back_its_own_text(tmp_path):
    rows = [("1", "I"), ("2-3", "won't"), ("2", "will"), ("3", "not"), ("4", "go")]
    lines = [f"{index}\t{form}\t_\tX\t_\t_\t0\tdep\t_\t_\n" for index, form in rows]
    rows = [("1-2", "Don't"), ("1", "Do"), ("2", "n't"), ("3", "go")]
    lines += ["\n", *(f"{index}\t{form}\t_\tX\t_\t_\t0\tdep\t_\t_\n" for index, form in rows)]
    shard = annotate(Piece("a.conllu", "".join(lines), True, 1), "")
    assert [shard.text(0), shard.text(1)] == ["I won't go", "Don't go"]
