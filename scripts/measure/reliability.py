"""Overload a service of its own, restart its PostgreSQL, and watch its memory.

Prints a table for docs/evaluation.md, and exits with 1 if a reply was anything but 200 or 503.
"""

import argparse
import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

import uvloop

from scripts.measure.benchmarking.inputs import Inputs
from scripts.measure.benchmarking.load import Body, Tally, closed_loop, open_loop
from scripts.measure.benchmarking.processes import (
    NOUNSENSE,
    is_ready,
    postgres,
    running,
    scratch_folder,
)

_SERVE = [*NOUNSENSE, "serve"]
Finding = tuple[str, str, bool]


def overload(inputs: Inputs, scale: float) -> Iterator[Finding]:
    with running(_SERVE) as server:
        for name, path, body in (
            ("single requests", "/classify", inputs.compound),
            ("batches of 1,000", "/classify/batch", partial(inputs.batch, 1_000)),
        ):
            load, health, small = uvloop.run(
                _twice_capacity(server.port, path, body, inputs, scale)
            )
            report = f"{_describe(load)} Beside it, /health/ready: {_describe(health)}"
            sound = _sound(load) and set(health.statuses) == {200}
            if path != "/classify":
                report += f" /classify: {_describe(small)}"
                sound &= set(small.statuses) == {200}
            yield f"Twice the capacity, in {name}", report, sound


def restart(inputs: Inputs, scale: float) -> Iterator[Finding]:
    with postgres() as (url, control), running(_SERVE, NOUNSENSE_DATABASE_URL=url) as server:

        def interrupt() -> tuple[bool, float]:
            time.sleep(20 * scale)
            control("stop")
            time.sleep(5 * scale)
            noticed = not is_ready(server.port)
            control("start")
            started = time.perf_counter()
            while not is_ready(server.port) and time.perf_counter() < started + 30:
                time.sleep(0.05)
            return noticed, time.perf_counter() - started

        async def both() -> tuple[tuple[Tally, Tally, Tally], tuple[bool, float]]:
            flood = _twice_capacity(server.port, "/classify", inputs.compound, inputs, scale)
            return await asyncio.gather(flood, asyncio.to_thread(interrupt))

        (load, _, _), (noticed, seconds) = uvloop.run(both())
        after = uvloop.run(closed_loop(server.port, "/classify", inputs.compound, 1, 1))
        report = f"{_describe(load)} Ready again {seconds:.1f} s after the database."
        sound = _sound(load) and noticed and set(after.statuses) == {200}
        yield f"The same, with PostgreSQL stopped for {5 * scale:g} s", report, sound


def memory(inputs: Inputs, scale: float) -> Iterator[Finding]:
    """A tenth of the compounds have a noun that has never been seen, to fill every cache."""
    made = 0

    def batch() -> object:
        nonlocal made
        made += 1
        items = inputs.batch(1_000)["items"]
        for number, item in enumerate(items[:100]):
            letters = "".join(chr(ord("k") + int(digit)) for digit in f"{made}{number:02}")
            item["compound"] += letters
        return {"items": items}

    with running(_SERVE) as server:
        sizes, sound = [f"{server.megabytes():.0f} MB at the start"], True
        for thousands in (100 * scale, 500 * scale, 1_000 * scale):
            while made < thousands:
                tally = uvloop.run(closed_loop(server.port, "/classify/batch", batch, 1, 0.2))
                sound &= set(tally.statuses) == {200}
            sizes.append(f"{server.megabytes():.0f} after {1_000 * made:,}")
        yield "A worker's memory, over distinct compounds", ", ".join(sizes) + ".", sound


async def _twice_capacity(
    port: int, path: str, body: Body, inputs: Inputs, scale: float
) -> tuple[Tally, Tally, Tally]:
    connections = 32 if path == "/classify" else 2
    capacity = (await closed_loop(port, path, body, connections, 4 * scale)).rate
    return await asyncio.gather(
        open_loop(port, path, body, 2 * capacity, 60 * scale),
        open_loop(port, "/health/ready", None, 5, 60 * scale),
        open_loop(port, "/classify", inputs.compound, 5, 60 * scale),
    )


def _sound(tally: Tally) -> bool:
    return 200 in tally.statuses and set(tally.statuses) <= {200, 503}


def _describe(tally: Tally) -> str:
    parts = [
        f"{count:,} got {status or 'no reply'} "
        f"(99% within {1000 * tally.percentile(status, 99):,.0f} ms)"
        for status, count in sorted(tally.statuses.items())
    ]
    return (
        ", ".join(parts + [f"{tally.unsent:,} found no free connection"] * bool(tally.unsent)) + "."
    )


CHECKS: dict[str, Callable[[Inputs, float], Iterator[Finding]]] = {
    "overload": overload,
    "postgres": restart,
    "memory": memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"of: {', '.join(CHECKS)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of the time and the input")
    options = parser.parse_args()
    if unknown := set(options.checks) - set(CHECKS):
        parser.error(f"No check is named {unknown.pop()}. They are: {', '.join(CHECKS)}.")
    failed = False
    print("| Check | Result |\n|---|---|")
    with scratch_folder():
        inputs = Inputs()
        for check in options.checks or CHECKS:
            for name, report, sound in CHECKS[check](inputs, 0.1 if options.quick else 1.0):
                print(f"| {name} | {'' if sound else 'FAILED. '}{report} |", flush=True)
                failed |= not sound
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
