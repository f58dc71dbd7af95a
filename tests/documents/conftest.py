import json

import pytest


@pytest.fixture
def run(run_apart):
    return run_apart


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
