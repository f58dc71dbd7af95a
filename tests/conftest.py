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


@pytest.fixture
def empty_glossary(interpreter):
    """Leave no entry behind in the session's database."""
    yield
    for entry in interpreter.glossary():
        interpreter.remove_entry(entry["compound"])


@pytest.fixture(scope="session")
def reader():
    from nounsense.reading.phrases.reader import PhraseReader

    return PhraseReader.load()


@pytest.fixture
def run_apart(capsys):
    """Run the command line, and give its exit status, its output and its errors."""
    from nounsense.cli import main

    def call(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def run(run_apart):
    """Run the command line, and give its exit status and all that it printed."""

    def call(*arguments):
        status, output, errors = run_apart(*arguments)
        return status, output + errors

    return call


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips makes that a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
