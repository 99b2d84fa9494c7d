"""Lends these checks the scratch project of the end-to-end tests, a shell, and stand-ins for the packages."""
import importlib.util
import json
import os
import re
import shlex
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
import yaml

spec = importlib.util.spec_from_file_location("tools", Path(__file__).resolve().parents[2] / "tools/conftest.py")
tools = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tools)

ROOT, CASES, FIXTURES, Project, project = tools.ROOT, tools.CASES, tools.FIXTURES, tools.Project, tools.project
TEMPLATES = ROOT / "ci/templates"
VERSION = re.search(r"project\(fxgate\s+VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[1]
STARTER = f'#!/bin/sh\nexec {shlex.quote(str(tools.BINARY))} "$@"\n'


def read_yaml(path):
    return yaml.safe_load(path.read_text())


@pytest.fixture
def bare_env(tmp_path_factory):
    """An environment without fxgate, the user's or an outer run's git settings, or a way for npm to the network."""
    folders = [folder for folder in os.environ["PATH"].split(":") if not Path(folder, "fxgate").exists()]
    identity = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
    return {"PATH": ":".join([*folders, str(ROOT / "build-lefthook/bin")]), "LANG": "C.UTF-8", **identity,
            "HOME": str(tmp_path_factory.mktemp("home")), "npm_config_offline": "true", "npm_config_audit": "false",
            "npm_config_update_notifier": "false"}


@pytest.fixture
def shell_env(bare_env):
    """The same with fxgate on PATH."""
    Path(bare_env["HOME"], "fxgate").symlink_to(tools.BINARY)
    return {**bare_env, "PATH": f"{bare_env['HOME']}:{bare_env['PATH']}"}


def shell(command, folder, env, status=0):
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env=env, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, stdin=subprocess.DEVNULL, text=True)
    assert done.returncode == status, done.stdout
    return done.stdout


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """Files with the names and layouts of the three packages, whose program is a script that starts the native one."""
    folder = Project(tmp_path_factory.mktemp("packages"))
    static, windows = f"fxgate-{VERSION}-linux-x86_64-static", f"fxgate-{VERSION}-windows-x86_64"
    for program in ("package/start", f"{static}/bin/fxgate", f"{windows}/fxgate.exe"):
        folder.write(program, STARTER).chmod(0o755)
    folder.write("package/package.json", {"name": "fxgate", "version": VERSION, "bin": {"fxgate": "start"}})
    made = {"npm": folder.root / f"fxgate-{VERSION}.tgz", "static": folder.root / f"{static}.tar.gz",
            "windows": folder.root / f"{windows}.zip"}
    for kind, top in (("npm", "package"), ("static", static)):
        with tarfile.open(made[kind], "w:gz") as archive:
            archive.add(folder.root / top, top)
    with zipfile.ZipFile(made["windows"], "w") as archive:
        archive.write(folder.root / windows / "fxgate.exe", f"{windows}/fxgate.exe")
    return made


def matches(patterns, text):
    """What problem matchers' patterns take from each line, by Node: both GitHub and VS Code use ECMAScript's syntax."""
    script = """
        const {patterns, lines} = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const found = line => patterns.flatMap(({regexp, ...fields}) => {
            const groups = new RegExp(regexp).exec(line);
            const value = field => typeof field == "number" ? groups[field] : field;
            if (!groups) return [];
            return [Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, value(field)]))];
        });
        console.log(JSON.stringify(lines.flatMap(found)));"""
    given = json.dumps({"patterns": patterns, "lines": text.split("\n")})
    return json.loads(subprocess.run(["node", "-e", script], input=given, capture_output=True, text=True,
                                     check=True).stdout)


def github_patterns(path):
    """Each with what its matcher gives it as a default."""
    return [{**{key: matcher[key] for key in ("severity", "fromPath") if key in matcher}, **pattern}
            for matcher in json.loads(path.read_text())["problemMatcher"] for pattern in matcher["pattern"]]
