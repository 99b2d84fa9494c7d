"""The Action's steps, run in a shell with the variables and files that GitHub's runner gives them."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, Project, github_patterns, matches, read_yaml, shell

ACTION = read_yaml(ROOT / "action.yml")
GAME = "我的 game & \"co\""


class Runner:
    def __init__(self, workspace, temporary, env):
        self.workspace = workspace
        self.files = {name: temporary / name for name in ("GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in self.files.values():
            file.touch()
        self.env = {**env, **{name: str(file) for name, file in self.files.items()}, "RUNNER_OS": "Linux",
                    "RUNNER_TEMP": str(temporary), "GITHUB_ACTION_PATH": str(ROOT)}

    def use(self, inputs, status):
        values = {f"inputs.{name}": inputs.get(name, about["default"]) for name, about in ACTION["inputs"].items()}
        self.log = ""
        for step in ACTION["runs"]["steps"]:
            env = {name: re.sub(r"\$\{\{ (\S+) }}", lambda found: values[found[1]], text)
                   for name, text in step["env"].items()}
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=self.workspace, text=True,
                                  env={**self.env, **env}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            self.log += done.stdout
            if done.returncode != 0:
                break
            for line in self.files["GITHUB_OUTPUT"].read_text().splitlines():
                name, value = line.split("=", 1)
                values[f"steps.{step.get('id')}.outputs.{name}"] = value
            self.env["PATH"] = ":".join([*self.files["GITHUB_PATH"].read_text().splitlines(), self.env["PATH"]])
        assert done.returncode == status, self.log
        return self.log

    def annotations(self, text):
        """The file, from the workspace, and the rule of each."""
        matcher = Path(re.search(r"^::add-matcher::(.*)", self.log, re.M)[1])
        return [(os.path.normpath(Path(found["fromPath"]).parent / found["file"]), found["code"])
                for found in matches(github_patterns(matcher), text)]


@pytest.fixture
def runner(project, bare_env, tmp_path_factory):
    return Runner(project.root, tmp_path_factory.mktemp("runner temp"), bare_env)


@pytest.fixture
def with_fxgate(runner, shell_env):
    runner.env["PATH"] = shell_env["PATH"]
    return runner


def test_no_expression_becomes_shell_code():
    assert [step["run"] for step in ACTION["runs"]["steps"] if "${{" in step["run"]] == []


@pytest.mark.parametrize("kind, system, program", [("npm", "macOS", "fxgate"), ("static", "Linux", "fxgate"),
                                                   ("windows", "Windows", "fxgate.exe")])
def test_each_package_gates_a_game_in_a_folder(project, runner, packages, kind, system, program):
    package = f"-工具 #1/{packages[kind].name}"
    project.write(package, packages[kind].read_bytes())
    game = Project(project.root / GAME)
    game.plist("fx/火 a.plist")
    game.run("replay-hash", "--update")
    game.plist("fx/火 a.plist", yCoordFlipped=0)
    before = set(project.root.rglob("*"))
    runner.env["RUNNER_OS"] = system

    log = runner.use({"package": package, "working-directory": GAME}, status=1)
    assert runner.annotations(log) == [(f"{GAME}/fx/火 a.plist", rule) for rule in ("flip-invalid", "replay-changed")]
    assert "::error" not in log and set(project.root.rglob("*")) == before
    summary = runner.files["GITHUB_STEP_SUMMARY"].read_text()
    assert "fxgate validate: failed" in summary and "fxgate replay-hash: failed" in summary
    assert shell(f"{program} --version", project.root, runner.env).startswith("fxgate ")


def test_without_commands_it_sets_up_the_later_steps(project, with_fxgate):
    project.plist("a.plist", yCoordFlipped=0)
    assert with_fxgate.annotations(with_fxgate.use({"commands": ""}, status=0)) == []
    later = shell("fxgate validate --show error", project.root, with_fxgate.env, status=1)
    assert with_fxgate.annotations(later) == [("a.plist", "flip-invalid")]


def test_quotes_keep_words_together_and_nothing_is_expanded(project, with_fxgate):
    names = ["-big 火.plist", "$HOME `id`;.plist", "*.plist"]
    for name in [*names, "unnamed.plist"]:
        project.plist(name, yCoordFlipped=0)
    commands = f"\n  \nvalidate --show error -- '{names[0]}' \"{names[1]}\" {names[2]}\r\n"
    log = with_fxgate.use({"commands": commands}, status=1)
    assert sorted(with_fxgate.annotations(log)) == sorted((name, "flip-invalid") for name in names)


def test_every_line_runs_and_the_worst_status_counts(project, with_fxgate):
    project.plist("a.plist")
    log = with_fxgate.use({"commands": "validate typo\nreplay-hash --check\nvalidate --diff\nstats"}, status=2)
    assert all(said in log for said in ("typo: no such file", "baseline-missing", "would be fixed", "peak_count"))


@pytest.mark.parametrize("inputs, said", [
    ({"working-directory": "typo"}, "typo: no such folder"),
    ({"working-directory": "a\nb"}, "must be one line"),
    ({"commands": "validate 'a"}, "a quote is not closed")])
def test_a_bad_input_is_named(with_fxgate, inputs, said):
    assert re.match(f"fxgate .*^::error title=fxgate::[^\n]*{said}", with_fxgate.use(inputs, status=2), re.M | re.S)


@pytest.mark.parametrize("package, system, said", [
    ("", "Linux", "not on PATH"),
    ("typo.tgz", "Linux", "no such file"),
    ("a\nb", "Linux", "must be one line"),
    ("a.deb", "Linux", "is not a .tgz"),
    ("pointer.tar.gz", "macOS", "is for Linux"),
    ("a.zip", "Linux", "is for Windows"),
    ("pointer.tar.gz", "Linux", "Git LFS"),
    ("other.tar.gz", "Linux", "not a package of fxgate")])
def test_a_bad_package_is_named(project, runner, packages, package, system, said):
    for name in ("a.deb", "a.zip", "pointer.tar.gz"):
        project.write(name, "version 1\n")
    shutil.copy(packages["npm"], project.root / "other.tar.gz")
    runner.env["RUNNER_OS"] = system
    assert re.search(f"^::error title=fxgate::.*{said}", runner.use({"package": package}, status=2), re.M)
