import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.version import Version

CODE = """
import sys, nounsense.cli
assert nounsense.__file__.startswith(sys.argv[1])
nounsense.cli.main(["classify", "steel knives", "--context", "The knife is steel.", "--json"])
"""


def test_the_wheel_classifies_from_another_folder(tmp_path, interpreter):
    root, site = Path(__file__).parents[2], tmp_path / "site"
    (wheel,) = WheelBuilder(str(root)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert (site / "nounsense" / "api" / "static" / "index.html").is_file()
    variables = {
        "PYTHONPATH": str(site),
        "NOUNSENSE_DATABASE_URL": f"sqlite:///{tmp_path / 'new.db'}",
    }
    ended = subprocess.run(
        [sys.executable, "-c", CODE, str(site)],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stderr
    assert json.loads(ended.stdout) == interpreter.classify(
        "steel knives", contexts=["The knife is steel."]
    )


def test_the_metadata_names_the_models_licences_and_leaves_spacy_to_an_extra():
    core = WheelBuilder(str(Path(__file__).parents[2])).metadata.core
    assert {"MIT", "CC-BY-SA-4.0"} <= set(core.license_expression.split(" AND "))
    assert "models/encoder/README.md" in core.license_files
    assert not any(name.startswith("spacy") for name in core.dependencies)


def test_the_pins_give_intel_macs_a_runtime_that_has_wheels_for_them():
    intel = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    pins = map(
        Requirement, (Path(__file__).parents[2] / "constraints.txt").read_text().splitlines()
    )
    (pin,) = (it for it in pins if it.name == "onnxruntime" and it.marker.evaluate(intel))
    assert Version(next(iter(pin.specifier)).version) < Version("1.24")
