"""Keeps the tests away from the user's settings and data folder."""

import os
import tempfile
from pathlib import Path

import pytest


def pytest_configure(config):
    """Runs before any test module is imported, and child processes inherit the result."""
    folder = tempfile.TemporaryDirectory(prefix="nounsense-tests-")
    config.add_cleanup(folder.cleanup)
    for name in list(os.environ):
        if name.startswith("NOUNSENSE_") and not name.startswith("NOUNSENSE_TEST_"):
            del os.environ[name]
    os.environ["XDG_DATA_HOME"] = folder.name
    os.environ["NOUNSENSE_DATABASE_URL"] = f"sqlite:///{Path(folder.name) / 'session.db'}"
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def interpreter():
    """The built-in models, on the session's SQLite database."""
    from nounsense import Interpreter

    with Interpreter() as shared:
        yield shared
