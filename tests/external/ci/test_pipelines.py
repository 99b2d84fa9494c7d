"""The fxgate commands of the pipeline templates run, and write the files that the templates upload."""
import subprocess

import pytest
import yaml
from conftest import ROOT


def template(name):
    return yaml.safe_load((ROOT / "ci/templates" / name).read_text())


@pytest.fixture
def broken(project):
    project.plist("Resources/a.plist")
    project.run("replay-hash", "--update", "Resources")
    project.plist("Resources/a.plist", yCoordFlipped=0)
    return project


def fail(command, project, env):
    done = subprocess.run(["bash", "-ec", command], cwd=project.root, env=env, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout


def test_github(broken, shell_env):
    workflow = template("github-actions.yml")
    steps = workflow["jobs"]["fxgate"]["steps"]
    summary = broken.write("summary.md", "")
    env = {**shell_env, **workflow["env"], "SHARD": "1/1", "GITHUB_STEP_SUMMARY": str(summary),
           "GITHUB_WORKSPACE": str(broken.root)}
    for command in (step["run"] for step in steps if step.get("run", "").startswith("fxgate ")):
        assert fail(command, broken, env).startswith("::error file=Resources/a.plist")
    assert "fxgate validate: failed" in summary.read_text() and "fxgate replay-hash: failed" in summary.read_text()
    assert (broken.root / steps[-1]["with"]["sarif_file"]).is_file()


@pytest.mark.parametrize("job", ["fxgate-validate", "fxgate-baselines"])
def test_gitlab(broken, shell_env, job):
    pipeline = template("gitlab-ci.yml")
    env = {**shell_env, **pipeline[".fxgate"]["variables"], "CI_PROJECT_DIR": str(broken.root)}
    fail("\n".join(pipeline[job]["script"]), broken, env)
    for report in pipeline[job]["artifacts"]["reports"].values():
        assert "Resources/a.plist" in (broken.root / report).read_text()
