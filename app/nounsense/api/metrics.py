"""Prometheus metrics. With several workers, any of them reports the sum over all."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    """Labels come from short fixed lists, never from a request's text."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        labels = ["method", "route", "status"]
        requests = Counter("nounsense_requests", "Requests answered.", labels, registry=registry)
        durations = Histogram(
            "nounsense_request_duration_seconds",
            "Time from a request's headers to its reply.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._series = cache(lambda *key: (requests.labels(*key), durations.labels(key[1])))

    def record(self, method: str, route: str, status: int, seconds: float) -> None:
        requests, durations = self._series(method, route, status)
        requests.inc()
        durations.observe(seconds)

    def render(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)
