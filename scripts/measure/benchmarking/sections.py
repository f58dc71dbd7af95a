"""The benchmark's sections. Each yields its rows, the median of several rounds."""

import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep
from typing import NamedTuple

import psutil
import uvloop

from scripts.measure.benchmarking.inputs import LABELLED, Inputs
from scripts.measure.benchmarking.load import closed_loop
from scripts.measure.benchmarking.processes import NOUNSENSE, Server, running
from scripts.measure.benchmarking.tasks import BATCH, CROWD, SINGLE, THREE_CONTEXTS, Task, tasks

_REFERENCE = [sys.executable, str(Path(__file__).with_name("references.py"))]
_SHORT_TURNS = 10


class Row(NamedTuple):
    """`seconds` is one call's time, and `rate` is in `unit` a second."""

    through: str
    task: str
    seconds: float
    rate: float | None = None
    unit: str = ""
    megabytes: float | None = None


@dataclass(frozen=True)
class Run:
    inputs: Inputs
    folder: Path
    quick: bool

    @property
    def rounds(self) -> int:
        return 1 if self.quick else 3

    @property
    def seconds(self) -> float:
        return 0.4 if self.quick else 1.2


def http(run: Run) -> Iterator[Row]:
    """The servers take turns within each round, so that they meet the same noise. The tasks
    that the main ratios rest on take many short turns too."""
    with (
        running([*NOUNSENSE, "serve"]) as ours,
        running([*_REFERENCE, "--peer", str(LABELLED)]) as peer,
        running([*_REFERENCE, "--peer", str(LABELLED), "--threads", "1"]) as narrow_peer,
        running(_REFERENCE) as empty,
    ):
        plan: list[tuple[str, Server, Task]] = []
        for task in tasks(run.inputs):
            plan.append(("HTTP", ours, task))
            if task.name in (SINGLE, CROWD, BATCH):
                plan += [("Peer", peer, task), ("Peer", narrow_peer, task)]
            if task.name in (SINGLE, CROWD):
                nothing = Task(task.name, "/empty", task.body, connections=task.connections)
                plan.append(("Empty route", empty, nothing))
        found = defaultdict(list)
        compared = [it for it in plan if it[2].name in (SINGLE, THREE_CONTEXTS, BATCH)]
        each_round = [(run.seconds, plan), (run.seconds / 5, compared * _SHORT_TURNS)]
        for seconds, turns in [(0.05, plan), *each_round * run.rounds]:
            for through, server, task in turns:
                load = closed_loop(server.port, task.path, task.body, task.connections, seconds)
                tally = uvloop.run(load)
                if set(tally.statuses) != {200}:
                    raise SystemExit(f"{through}, {task.name}: got {dict(tally.statuses)}.")
                durations = tally.durations[200]
                # On one connection, the time spent making up the next input is left out.
                rate = tally.rate if task.connections > 1 else len(durations) / sum(durations)
                found[through, task, server.port].append(
                    (statistics.median(durations), rate * task.count)
                )
    # The peer runs on every core and on one, and the faster counts.
    fastest: dict[tuple[str, Task], Row] = {}
    for (through, task, _), (_warm_up, *rounds) in found.items():
        seconds, rate = map(statistics.median, zip(*rounds, strict=True))
        row = Row(through, task.name, seconds, rate, task.unit)
        fastest[through, task] = max(
            row, fastest.get((through, task), row), key=lambda it: it.rate or 0
        )
    yield from fastest.values()


def python(run: Run) -> Iterator[Row]:
    from nounsense import Interpreter

    interpreter = Interpreter()
    interpreter.warm_up()
    methods: dict[str, Callable[..., object]] = {
        "/classify": interpreter.classify,
        "/classify/batch": interpreter.classify_batch,
        "/parse": interpreter.parse,
        "/parse/batch": interpreter.parse_batch,
        "/disambiguate": interpreter.disambiguate,
        "/extract": interpreter.extract,
        "/terms": interpreter.terms,
        "/graph": interpreter.graph,
    }
    for task in tasks(run.inputs):
        if task.connections > 1:
            continue
        durations: list[float] = []
        deadline = perf_counter() + run.rounds * run.seconds / 2
        while perf_counter() < deadline:
            fields, started = task.body(), perf_counter()
            methods[task.path](**fields)
            durations.append(perf_counter() - started)
        rate = task.count / statistics.mean(durations)
        yield Row("Python", task.name, statistics.median(durations), rate, task.unit)
    interpreter.close()


def command_line(run: Run) -> Iterator[Row]:
    inputs, table, text = run.inputs, run.folder / "compounds.txt", run.folder / "text.txt"
    _command("classify", inputs.compound()["compound"])  # loads the database

    def classify(contexts: int = 0, model: str = "default") -> list[str]:
        item = inputs.compound(contexts)
        given = [f"--context={sentence}" for sentence in item.get("contexts", [])]
        return ["classify", item["compound"], *given, "--model", model]

    small: dict[str, Callable[[], list[str]]] = {
        SINGLE: classify,
        "classify, 3 contexts": lambda: classify(3),
        "classify, 1,000 contexts": lambda: classify(1_000),
        "classify, fine": lambda: classify(model="fine"),
        "parse": lambda: ["parse", inputs.phrase()["phrase"]],
        "disambiguate": lambda: ["disambiguate", *inputs.dependency().values()],
    }
    for name, arguments in small.items():
        seconds, megabytes = sorted(_command(*arguments()) for _ in range(run.rounds))[
            run.rounds // 2
        ]
        yield Row("Command", name, seconds, megabytes=megabytes)
    for rows in (1_000, 10_000 if run.quick else 100_000):
        table.write_text("".join(f"{inputs.compound()['compound']}\n" for _ in range(rows)))
        output = str(run.folder / "relations.csv")
        seconds, megabytes = _command("classify", "--input", str(table), "--output", output)
        yield Row("Command", f"file of {rows:,} rows", seconds, rows / seconds, "rows", megabytes)
    rows = 1_000 if run.quick else 20_000
    table.write_text("".join(f"{inputs.phrase()['phrase']}\n" for _ in range(rows)))
    seconds, megabytes = _command("parse", "--input", str(table), "--output", output)
    yield Row("Command", f"parse, {rows:,} rows", seconds, rows / seconds, "rows", megabytes)
    for words in (2_500, 25_000 if run.quick else 250_000):
        text.write_text(inputs.text(words)["text"], encoding="utf-8")
        graph = "--output", str(run.folder / "graph.ttl")
        commands = {"extract": ["extract"], "graph": ["extract", *graph], "terms": ["terms"]}
        for name, command in commands.items():
            seconds, megabytes = _command(*command, str(text))
            task = f"{name}, {words:,} words"
            yield Row("Command", task, seconds, words / seconds, "words", megabytes)


def train(run: Run) -> Iterator[Row]:
    header, *lines = LABELLED.read_text(encoding="utf-8").splitlines(keepends=True)
    relation = header.split("\t").index("relation")
    lines = [line for line in lines if line.split("\t")[relation]]
    for rows in (300,) if run.quick else (300, 1_500):
        labelled = run.folder / "labelled.tsv"
        labelled.write_text(header + "".join(lines[:: len(lines) // rows][:rows]), encoding="utf-8")
        for arguments in (["train", "--output", str(run.folder / "model")], ["evaluate"]):
            seconds, megabytes = _command(*arguments, str(labelled))
            yield Row("Command", f"{arguments[0]}, {rows:,} rows", seconds, megabytes=megabytes)


def start_up(run: Run) -> Iterator[Row]:
    def start(*options: str) -> tuple[float, float]:
        url = f"sqlite:///{run.folder / 'start-up.db'}"
        with running([*NOUNSENSE, "serve", *options], NOUNSENSE_DATABASE_URL=url) as server:
            family = [server.process, *server.process.children()]
            # Proportional sizes count a shared page once over all the processes.
            sizes = [getattr(it.memory_full_info(), "pss", it.memory_info().rss) for it in family]
            return server.ready_seconds, sum(sizes) / 1e6 if options else server.megabytes()

    seconds, megabytes = start()
    yield Row("Command", "serve, first start", seconds, megabytes=megabytes)
    seconds, megabytes = sorted(start() for _ in range(run.rounds))[run.rounds // 2]
    yield Row("Command", "serve, until ready", seconds, megabytes=megabytes)
    seconds, megabytes = start("--workers", "4")
    yield Row("Command", "serve, 4 workers together", seconds, megabytes=megabytes)


def _command(*arguments: str) -> tuple[float, float]:
    """Give a command's wall time, from a cold interpreter, and its processes' most memory."""
    started, most = perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([*NOUNSENSE, *arguments], stdout=subprocess.DEVNULL, stderr=log)
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum(it.memory_info().rss for it in (watched, *watched.children())))
            sleep(0.01)
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"nounsense {arguments[0]} failed:\n{log.read().decode()}")
    return perf_counter() - started, most / 1e6


SECTIONS = {
    "http": http,
    "python": python,
    "cli": command_line,
    "train": train,
    "start-up": start_up,
}
