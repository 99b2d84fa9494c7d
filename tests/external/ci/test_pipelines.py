"""The pipeline templates run from a package, and write the files that they upload. A release gets its files."""
import fnmatch
import hashlib

import pytest
from conftest import ROOT, STARTER, TEMPLATES, VERSION, read_yaml, shell


@pytest.fixture
def broken(project):
    project.plist("Resources/a.plist")
    project.run("replay-hash", "--update", "Resources")
    project.plist("Resources/a.plist", yCoordFlipped=0)
    return project


def test_github(broken, bare_env, packages, tmp_path_factory):
    workflow = read_yaml(TEMPLATES / "github-actions.yml")
    steps = workflow["jobs"]["fxgate"]["steps"]
    broken.write(workflow["env"]["FXGATE_PACKAGE"], packages["static"].read_bytes())
    summary, path = broken.write("summary.md", ""), broken.write("path.txt", "")
    env = {**bare_env, **workflow["env"], "SHARD": "1/1", "GITHUB_STEP_SUMMARY": str(summary), "GITHUB_PATH": str(path),
           "GITHUB_WORKSPACE": str(broken.root), "RUNNER_TEMP": str(tmp_path_factory.mktemp("runner"))}
    shell(next(step["run"] for step in steps if step.get("id") == "package"), broken.root, env)
    env["PATH"] = f"{path.read_text().strip()}:{env['PATH']}"
    for command in (step["run"] for step in steps if step.get("run", "").startswith("fxgate ")):
        assert "\n::error file=Resources/a.plist" in "\n" + shell(command, broken.root, env, status=1)
    assert "fxgate validate: failed" in summary.read_text() and "fxgate replay-hash: failed" in summary.read_text()
    assert (broken.root / steps[-1]["with"]["sarif_file"]).is_file()


@pytest.mark.parametrize("job, source", [("fxgate-validate", "package"), ("fxgate-baselines", "submodule")])
def test_gitlab(broken, bare_env, packages, job, source):
    pipeline = read_yaml(TEMPLATES / "gitlab-ci.yml")
    variables = pipeline[".fxgate"]["variables"]
    if source == "package":
        broken.write(variables["FXGATE_PACKAGE"], packages["static"].read_bytes())
    else:
        build = f'#!/bin/sh\ncd "$FXGATE_SOURCE" && mkdir build && cat >build/fxgate <<\\END\n{STARTER}END\n'
        broken.write(f"{variables['FXGATE_SOURCE']}/ci/setup.sh", build + "chmod +x build/fxgate\n").chmod(0o755)
    env = {**bare_env, **variables, "CI_PROJECT_DIR": str(broken.root), "TMPDIR": bare_env["HOME"]}
    shell("\n".join(pipeline[".fxgate"]["before_script"] + pipeline[job]["script"]), broken.root, env, status=1)
    for report in pipeline[job]["artifacts"]["reports"].values():
        assert "Resources/a.plist" in (broken.root / report).read_text()


def test_a_release_has_each_package_once_with_its_checksum(project, bare_env, packages):
    jobs = read_yaml(ROOT / ".github/workflows/release.yml")["jobs"]
    names = [package.name for package in packages.values()] + [f"fxgate_{VERSION}_amd64.deb"]
    uploaded = [name for row in jobs["build"]["strategy"]["matrix"]["include"]
                for name in fnmatch.filter([*names, f"fxgate-{VERSION}-linux-x86_64.tar.gz"], row["file"])]
    assert sorted(uploaded) == sorted(names)

    for name in names:
        project.write(name, name)
    checksums = jobs["release"]["steps"][1]["run"]
    assert "not the version" in shell(checksums, project.root, {**bare_env, "GITHUB_REF_NAME": "v99"}, status=1)
    shell(checksums, project.root, {**bare_env, "GITHUB_REF_NAME": f"v{VERSION}"})
    assert sorted((project.root / "SHA256SUMS").read_text().splitlines()) == sorted(
        f"{hashlib.sha256(name.encode()).hexdigest()}  {name}" for name in names)
