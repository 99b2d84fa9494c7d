"""The problem matchers take from the text exactly the findings that the JSON report lists."""
import json
import re
import shutil

import pytest
from conftest import CASES, ROOT, STARTER, TEMPLATES, github_patterns, matches, shell

GITHUB = github_patterns(ROOT / "ci/action/matcher.json")
VSCODE = json.loads(re.sub(r"^ *//.*", "", (TEMPLATES / "vscode-tasks.json").read_text(), flags=re.M))
TASKS = {task["command"].removeprefix("fxgate ").removesuffix(" --show note"): task for task in VSCODE["tasks"]}
FOLDER = "Resources/火焰 fx [2]"
DECOY = "a.plist:1:2: error[syntax]: no"


@pytest.fixture
def game(project):
    shutil.copytree(CASES, project.root / FOLDER)
    project.write(".cocos-project.json", {})
    project.write("src/main.lua", 'cc.ParticleSystemQuad:create("gone.plist")')
    # Findings that are quoted in a message, in its help and in the line shown, also where that has no margin.
    project.plist("Resources/-quoting.plist", textureFileName=DECOY)
    far = project.plist("Resources/far.plist", textureFileName=DECOY)
    far.write_text(far.read_text().replace("<dict>", "<dict>" + "\n" * 10_000))
    return project


def reported(game, command):
    return sorted((finding["path"], finding.get("line") or 0, finding.get("column") or 0, finding["severity"],
                   finding["rule"], finding["message"]) for finding in game.json(*command, status=1)["findings"])


def matched(patterns, text):
    return sorted((found["file"], int(found.get("line", 0)), int(found.get("column", 0)), found["severity"],
                   found["code"], found["message"]) for found in matches(patterns, text))


def vscode_patterns(command):
    patterns = [matcher["pattern"] for matcher in TASKS[command]["problemMatcher"]]
    # VS Code drops a match that has no line, unless its pattern is of this kind.
    assert all(("line" in pattern) != (pattern.get("kind") == "file") for pattern in patterns)
    return patterns


def check_both_matchers(game, command):
    expected, done = reported(game, command.split()), game.run(*command.split(), "--show", "note", status=1)
    assert matched(vscode_patterns(command), done.stderr + done.stdout) == expected
    # GitHub drops a severity that it does not know, such as "note".
    assert matched(GITHUB, done.stderr + done.stdout) == sorted(
        (*finding[:3], finding[3].replace("note", "notice"), *finding[4:]) for finding in expected)
    return expected


def test_validate(game):
    findings = check_both_matchers(game, "validate")
    assert {finding[3] for finding in findings} == {"error", "warning", "note"}
    assert {min(finding[1], 1) for finding in findings} == {0, 1}
    assert any(finding[1] > 10_000 and DECOY in finding[5] for finding in findings)


def test_replay_hash(project):
    for name in ("edited", "gone"):
        project.plist(f"{FOLDER}/{name}.plist")
    project.run("replay-hash", "--update")
    project.plist(f"{FOLDER}/edited.plist", speed=99.0)
    (project.root / FOLDER / "gone.plist").unlink()
    project.plist("new.plist", angle=3.0)
    findings = check_both_matchers(project, "replay-hash --check")
    assert {finding[4] for finding in findings} == {"replay-changed", "baseline-orphaned", "baseline-missing"}


def test_annotations_are_not_matched_again(game):
    done = game.run("validate", "--format", "github", status=1)
    # The runner shows a matcher only the lines that are no commands.
    commands, others = re.subn(r"^::.*\n", "", done.stderr + done.stdout, flags=re.M)[::-1]
    assert commands > 0 and matches(GITHUB, others) == []


def test_the_tasks_find_the_projects_package(project, bare_env):
    project.write("node_modules/.bin/fxgate", STARTER).chmod(0o755)
    project.plist("a.plist")
    path = VSCODE["options"]["env"]["PATH"].replace("${workspaceFolder}", str(project.root))
    env = {**bare_env, "PATH": path.replace("${env:PATH}", bare_env["PATH"])}
    for command, says in [("validate", "0 errors"), ("replay-hash --update", "1 added"),
                          ("replay-hash --check", "1 identical")]:
        assert says in shell(TASKS[command]["command"], project.root, env)
