"""Every example in the README and the docs runs: each page's in order, in a folder of its own.

Commands that install, build or measure would take hours or change the machine, so stand-ins check
what they name: a target of `make`, an extra, a script and its arguments, a file.
"""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import openpyxl
import pytest
import rdflib

from scripts.measure.benchmarking.processes import NOUNSENSE, running

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SCHEDULER = "tcp://127.0.0.1:8786"
TEXT = """The steel knife lay on the oak table. The knife is made of steel, and the table of oak.
She washed the olive oil bottle, the cups and the plates.
"""
TEXT += "We drank the wine. We drank the beer. We sipped the wine. We sipped the beer.\n" * 3
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
START = "from scripts.measure.benchmarking.processes import *; import sys\n"
START += "with running([*NOUNSENSE, *sys.argv[1:]]): pass"
STAND_INS = {
    "nounsense": f"""[ "$1" = serve ] && PYTHONPATH={ROOT} exec {sys.executable} -c '{START}' "$@"
        exec {sys.executable} -m nounsense "$@" """,
    "curl": f'exec {shutil.which("curl")} --fail-with-body "$@"',
    "make": f'exec {shutil.which("make")} --dry-run -C {ROOT} "$@"',
    "pip": f"""for extra in $(echo "$*" | grep -o '\\[.*\\]' | tr '[],' ' '); do
        echo " {" ".join(EXTRAS)} " | grep -q " $extra " || exit 1; done""",
    "python": f'cd {ROOT} && exec {sys.executable} "$@" --help',
    "docker": f"test -f {ROOT}/Dockerfile -a -f {ROOT}/docker-compose.yml",
    "neo4j-admin": 'for it; do case $it in *=*) test -s "${it#*=}" || exit 1;; esac; done',
    "activate": "true",
}

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["bash", "curl", "make", "openssl"])),
    reason="needs bash, curl, make and openssl",
)


@pytest.fixture(scope="module")
def port():
    with running([*NOUNSENSE, "serve", "--edit"]) as server:
        yield server.port


@pytest.fixture
def folder(tmp_path):
    """The files that the examples name."""
    (tools := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in STAND_INS.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    for name in ("manuals", "articles", "contracts"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "first.txt").write_text(TEXT)
    (tmp_path / "more.txt.gz").write_bytes(gzip.compress(b"A knife cuts bread and cheese.\n"))
    (tmp_path / "queries.csv").write_text("query\nrug for teen room\n")
    (tmp_path / "terms.csv").write_text("compound\nsteel knife\n")
    workbook = openpyxl.Workbook()
    for row in ("Title", "Steel Water Bottle, 750ml"):
        workbook.active.append([row])
    workbook.save(tmp_path / "products.xlsx")
    return tmp_path


def command_for(language, code):
    if language == "python":
        return [sys.executable, "-c", code]
    return ["bash", "-e", "-o", "pipefail", "-c", re.sub(r"(?m)^\$ ", "", code)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_run(page, folder, port, empty_glossary):
    text = re.sub(r"(localhost|127.0.0.1):8000", rf"\1:{port}", page.read_text(encoding="utf-8"))
    if re.search(r"nounsense (corpus|restrictions acquire \w+) \w+/", text):
        pytest.importorskip("en_core_web_sm", reason="needs spaCy's en_core_web_sm")
    environment = os.environ | {"PATH": f"{folder / '.venv/bin'}:{os.environ['PATH']}"}
    with ExitStack() as stack:
        if SCHEDULER in text:
            from distributed import LocalCluster

            cluster = LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None)
            text = text.replace(SCHEDULER, stack.enter_context(cluster).scheduler_address)
        python, printed = "", ""
        for language, code in BLOCK.findall(text):
            if language == "json":
                shown = json.loads(code)
                if "compound" in shown or "phrase" in shown:  # the reply to the example before
                    assert shown.keys() == json.loads(printed).keys()
            elif language == "sparql":
                assert list(rdflib.Graph().parse(folder / "graph.ttl").query(code))
            elif language != "text":
                assert language in ("sh", "console", "python")
                if language == "python":  # a page's Python is one program
                    code = python = python + code
                command = command_for(language, code)
                done = subprocess.run(
                    command, cwd=folder, env=environment, capture_output=True, text=True
                )
                assert done.returncode == 0, f"{code}\n{done.stdout[-1000:]}{done.stderr}"
                printed = done.stdout


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
