import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nounsense import Settings
from nounsense.api.examples import EXAMPLES

ROOT = Path(__file__).parents[2]


def test_the_committed_description_is_current(client):
    committed = json.loads((ROOT / "docs" / "openapi.json").read_text())
    assert committed == client.get("/openapi.json").json(), "docs/api.md says how to renew it"


@pytest.mark.parametrize("path", [path for path in EXAMPLES if "{" not in path])
def test_the_examples_work(client, path):
    for body in EXAMPLES[path].values():
        reply = client.post(path, json=body)
        assert reply.status_code == 200 and '"error"' not in reply.text


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "deployment.md").read_text()
    assert [
        name for name in Settings.model_fields if f"`NOUNSENSE_{name.upper()}`" not in page
    ] == []


def test_every_problem_type_is_documented():
    page = (ROOT / "docs" / "api.md").read_text()
    source = "".join(path.read_text() for path in (ROOT / "app").rglob("*.py"))
    kinds = set(re.findall(r'(?:kind ?= ?|problem\(\s*)"([a-z]+(?:-[a-z]+)+)"', source))
    assert len(kinds) > 10
    assert [kind for kind in kinds if f"`{kind}`" not in page] == []


def test_schemathesis_finds_no_fault_and_no_reply_outside_the_schema(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", str(server.http.base_url.join("/openapi.json"))),
        *("--checks", checks, "--phases", "examples,coverage,fuzzing"),
        *("--seed", "1", "--max-examples", "40", "--suppress-health-check", "all", "--no-color"),
    ]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
