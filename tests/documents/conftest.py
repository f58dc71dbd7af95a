import json

import pytest

from nounsense.cli import main


@pytest.fixture
def run(capsys):
    """Run the command line, and give its exit status, its output and its errors."""

    def call(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(map(str, arguments))
        return ended.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def extract(run):
    def call(*arguments):
        status, printed, errors = run("extract", *arguments, "--json")
        assert status == 0, errors
        return json.loads(printed)["compounds"]

    return call


@pytest.fixture(scope="session")
def service():
    from fastapi.testclient import TestClient

    from nounsense.api.app import create_app

    with TestClient(create_app()) as shared:
        yield shared
