import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from nounsense import Settings
from nounsense.api.openapi import RECORDED
from scripts.build.examples import EXAMPLES
from scripts.build.openapi import record

ROOT = Path(__file__).parents[2]
RENEW = "Run: python -m scripts.build.openapi"


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    steps = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: it for step, inner in steps for at, it in leaves(inner, (*path, step)).items()}


def responses(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            for status, response in operation["responses"].items():
                yield f"{method} {path} {status}", response.get("content", {}).values()


def test_the_committed_description_is_current(client):
    committed = json.loads((ROOT / "docs" / "openapi.json").read_text())
    assert committed == client.get("/openapi.json").json(), RENEW


@pytest.mark.parametrize("path", [path for path in EXAMPLES if "{" not in path])
def test_the_examples_work(client, path):
    for body in EXAMPLES[path].values():
        reply = client.post(path, json=body)
        assert reply.status_code == 200 and '"error"' not in reply.text


def test_every_field_has_a_description(document):
    bare = [
        f"{name}.{field}"
        for name, schema in document["components"]["schemas"].items()
        for field, own in schema.get("properties", {}).items()
        if not own.get("description")
    ]
    assert bare == []


def test_the_example_replies_are_what_the_service_gives(interpreter):
    given = leaves(record(interpreter.settings.database_url))
    assert leaves(json.loads(RECORDED.read_text())) == pytest.approx(given, abs=0.005), RENEW


def test_every_reply_has_an_example_with_only_the_fields_described(document):
    schemas = document["components"]["schemas"]
    closed = {name: {"additionalProperties": False} | schema for name, schema in schemas.items()}
    for name, contents in responses(document):
        assert not contents or any("examples" in content for content in contents), name
        for content in contents:
            schema = content.get("schema", {}) | {"components": {"schemas": closed}}
            for example in content.get("examples", {}).values():
                jsonschema_rs.validate(schema, example["value"])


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
        *("--request-timeout", "120"),
        *("--seed", "1", "--max-examples", "40", "--suppress-health-check", "all", "--no-color"),
    ]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
