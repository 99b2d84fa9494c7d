"""SARIF logs pass the published schema, which SARIF_SCHEMA names."""
import json
import os
import shutil
from pathlib import Path

import jsonschema
import pytest
from conftest import CASES

VALIDATOR = jsonschema.Draft4Validator(json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text()))


def test_validate(project):
    shutil.copytree(CASES, project.root / "fx é #1")
    log = json.loads(project.run("validate", ".", "--format", "sarif", status=1).stdout)
    VALIDATOR.validate(log)
    assert {result["level"] for result in log["runs"][0]["results"]} == {"error", "warning", "note"}

    log["runs"][0]["results"][0]["level"] = "fatal"
    with pytest.raises(jsonschema.ValidationError):
        VALIDATOR.validate(log)


def test_replay_hash(project):
    project.plist("a.plist")
    project.run("replay-hash", "--update", ".")
    VALIDATOR.validate(json.loads(project.run("replay-hash", "--check", ".", "--format", "sarif").stdout))
    project.plist("a.plist", speed=99.0)
    log = json.loads(project.run("replay-hash", "--check", ".", "--format", "sarif", status=1).stdout)
    VALIDATOR.validate(log)
    assert log["runs"][0]["results"]
