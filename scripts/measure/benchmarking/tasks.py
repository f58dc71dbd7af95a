"""What is timed through both HTTP and Python."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from scripts.measure.benchmarking.inputs import Inputs, Json

SINGLE = "classify"
CROWD = "classify, 32 connections"
THREE_CONTEXTS = "classify, 3 contexts"
BATCH = "batch of 1,000"


@dataclass(frozen=True)
class Task:
    """One call handles `count` of `unit`."""

    name: str
    path: str
    body: Callable[[], Json]
    count: int = 1
    unit: str = "requests"
    connections: int = 1


def tasks(inputs: Inputs) -> list[Task]:
    one, many = inputs.compound, inputs.batch
    return [
        Task(SINGLE, "/classify", one),
        Task(CROWD, "/classify", one, connections=32),
        Task(THREE_CONTEXTS, "/classify", partial(one, 3)),
        Task("classify, 1,000 contexts", "/classify", partial(one, 1_000), 1_000, "sentences"),
        Task("classify, fine", "/classify", partial(one, model="fine")),
        Task("batch of 10", "/classify/batch", partial(many, 10), 10, "compounds"),
        Task(BATCH, "/classify/batch", partial(many, 1_000), 1_000, "compounds"),
        Task(
            f"{BATCH}, fine",
            "/classify/batch",
            partial(many, 1_000, model="fine"),
            1_000,
            "compounds",
        ),
        Task("parse", "/parse", inputs.phrase),
        Task("parse, 1,000", "/parse/batch", partial(inputs.phrases, 1_000), 1_000, "phrases"),
        Task("disambiguate", "/disambiguate", inputs.dependency),
        Task("extract, 100 words", "/extract", partial(inputs.text, 100), 100, "words"),
        Task("extract, 2,500 words", "/extract", partial(inputs.text, 2_500), 2_500, "words"),
        Task("extract, 25,000 words", "/extract", partial(inputs.text, 25_000), 25_000, "words"),
        Task("terms, 100 words", "/terms", partial(inputs.texts, 100), 100, "words"),
        Task("terms, 25,000 words", "/terms", partial(inputs.texts, 25_000), 25_000, "words"),
        Task("graph, 25,000 words", "/graph", partial(inputs.texts, 25_000), 25_000, "words"),
    ]
