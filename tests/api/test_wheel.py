import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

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
