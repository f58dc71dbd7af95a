"""The encoder is written twice, for training and for serving, and the two agree."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the encoder extra")

from nounsense.artifacts.folder import pack_strings  # noqa: E402
from nounsense.networks.compounds import CompoundEncoder  # noqa: E402
from nounsense.numerics.keys import text_key  # noqa: E402
from scripts.build.encoder.body import Body  # noqa: E402
from scripts.build.encoder.export import export_encoder  # noqa: E402
from scripts.build.encoder.lessons import NOUN_WIDTH  # noqa: E402
from scripts.build.encoder.student import Student  # noqa: E402
from scripts.build.networks.fitting import optimise, quantised  # noqa: E402

NOUNS = ["steel", "knife", "oak", "table"]
OUTPUTS = dict.fromkeys(["states", "tratz", "relation", "best", "link", "verb", "true"], 5)
OUTPUTS |= {"literal": 1, "forms": 8, "good": 10}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    torch.manual_seed(0)
    table = torch.randn(len(NOUNS) + 2, NOUN_WIDTH)
    table[0] = 0
    student = Student(table, OUTPUTS).eval().requires_grad_(False)
    words = {"nouns": NOUNS, "pieces": ["[UNK]"], "links": ["of"], "verbs": ["that use"]}
    weights = quantised(student, OUTPUTS) | {k: pack_strings(v) for k, v in words.items()}
    weights["learned"] = np.empty(0, np.uint64)
    weights["borrower_keys"] = np.array([text_key("teak")], np.uint64)
    weights["borrowed_rows"] = np.array([[3, 3, 3, 3]], np.uint16)
    export_encoder(weights, path := tmp_path_factory.mktemp("models") / "encoder", "")
    return student, CompoundEncoder.load(path)


def test_the_graph_gives_what_the_module_does(both):
    student, encoder = both
    trained = student(torch.tensor([[1, 2], [3, 4]]))
    served = encoder.encode([("steel", "knife"), ("oak", "table")])
    spans = encoder.blocks | encoder.meta["heads"]
    expected = {name: trained[name] for name in ("states", "true", "forms", "good")}
    expected |= {"best": trained["best"].softmax(1).sqrt(), "link": trained["link"].softmax(1)}
    for name, values in expected.items():
        assert served[:, slice(*spans[name])] == pytest.approx(values.numpy(), abs=0.05)


def test_a_rare_word_takes_its_neighbours_vectors(both):
    _, encoder = both
    teak, oak, unknown = encoder.encode([(it, "table") for it in ("teak", "oak", "zqx")])
    assert encoder.knows("teak") and not encoder.knows("zqx")
    assert teak == pytest.approx(oak, abs=0.02) and unknown != pytest.approx(oak, abs=0.02)


def test_a_stopped_run_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.build.networks.fitting._CHECKPOINT_SECONDS", -1)

    def run(folder, stop_at=None):
        weight, steps = torch.ones(3, requires_grad=True), []

        def loss(step):
            if step == stop_at:
                raise KeyboardInterrupt
            steps.append(step)
            return (weight - step).square().sum()

        optimise([{"params": [weight], "lr": 0.1}], 6, loss, "toy", folder)
        return weight.tolist(), steps

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, stop_at=4)
    assert run(tmp_path) == (run(None)[0], [4, 5])


def test_the_teachers_body_gives_what_mpnet_does():
    body = Body().requires_grad_(False)
    texts = ["steel knife", "olive oil", "car door", "tax lawyer", "storm damage", "shoe shop"]
    marked = torch.tensor(body.tokenizer(texts)["input_ids"])
    body.start_marks(pieces := marked[:, 1:-1])
    whole = body.mpnet(marked).last_hidden_state[:, 1:-1]
    assert torch.cosine_similarity(body(pieces)[-1], whole, dim=2).min() > 0.99
