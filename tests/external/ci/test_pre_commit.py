"""The hooks, under the real pre-commit."""
import plistlib
import shutil
import subprocess

import pytest
from conftest import ROOT


@pytest.fixture
def sh(project, shell_env):
    def run(command, status=0, cwd=project.root):
        done = subprocess.run(command, shell=True, cwd=cwd, env=shell_env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr
    run("git init -q")
    return run


def test_the_template_stops_a_commit(project, sh):
    shutil.copy(ROOT / "ci/templates/pre-commit-config.yaml", project.root / ".pre-commit-config.yaml")
    project.write("Info.plist", plistlib.dumps({"CFBundleName": "game"}))
    assert "Passed" in sh("pre-commit install && git add . && git commit -m 'No effect yet'")

    project.plist("-big fire.plist", yCoordFlipped=0)
    assert "-big fire.plist:" in sh("git add . && git commit -m Frozen", status=1)
    project.write("fxgate.toml", 'exclude = ["-big*"]')
    assert "Passed" in sh("git add . && git commit -m Excluded")


def test_the_hooks_of_the_repository(project, sh, tmp_path_factory):
    source = tmp_path_factory.mktemp("fxgate")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)
    commit = sh("git init -q && git add . && git commit -qm Hooks && git rev-parse HEAD", cwd=source).split()[-1]
    hooks = [{"id": "fxgate-validate"}, {"id": "fxgate-replay-hash"}]
    project.write(".pre-commit-config.yaml", {"repos": [{"repo": str(source), "rev": commit, "hooks": hooks}]})
    project.plist("fx/a.plist")
    project.plist("fx/b.plist")
    project.run("replay-hash", "--update", "fx")
    assert sh("git add . && pre-commit run && git commit -qm Two").count("Passed") == 2

    project.plist("fx/a.plist", speed=99.0)
    output = sh("git add . && pre-commit run", status=1)
    assert "Passed" in output and "fx/a.plist" in output and "b.plist" not in output
