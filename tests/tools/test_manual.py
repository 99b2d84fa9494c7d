"""Runs the commands that the manual shows, and holds its options, samples and links to the product."""
import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, CASES, ROOT
from shader_support import OLD_SPRITE, SPRITE

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLACEHOLDERS = {"A": "old", "B": "fx", "FILE": "fx/hit.plist", "PATH...": "fx", "OUT.csv": "out.csv",
                "RULE": "syntax", "/opt/cocos-engine": "engine"}
# In the sample project these find a difference or a broken budget. Every other command must pass.
FAILING = re.compile(r"diff-frames (old|.*--to-target)|validate \S*barrels\S* --profile mobile")
GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_NAME": "test",
       "GIT_AUTHOR_EMAIL": "test", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def commands_in(page):
    """Code lines and code spans that call fxgate with operands, or set git up to call it."""
    pattern = r"^(?: {4}|\$ |- run: \S*/)?((?:fxgate|git (?:config|difftool)) .*)|`(fxgate [a-z-]+ [^`]+)`"
    fenced = False
    for line in page.read_text().splitlines():
        fenced ^= line.startswith("```")
        for code, span in re.findall(pattern, line):
            # A span of options alone names a feature; it is no whole command.
            if span and not re.fullmatch(r"fxgate \S+( --[\w-]+)+", span):
                yield span
            elif code and (fenced or line.startswith("    ")):
                yield code


def shell(line, folder):
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["bash", "-c", line], cwd=folder, capture_output=True, text=True, timeout=300,
                          env={**os.environ, **GIT, "PATH": path})


@pytest.fixture
def game(project):
    """A repository with every path that the manual's commands name."""
    for name in ("fx/hit.plist", "Resources/ui/hit.plist"):
        project.plist(name)
    project.plist("old/hit.plist", speed=70.0)
    project.write("assets/tint.effect", SPRITE)
    project.write("old-game/assets/old.effect", OLD_SPRITE)
    project.write("engine/chunks/builtin/uniforms/cc-global.chunk", "uniform CCCamera { mat4 cc_matViewProj; };\n")
    project.write("engine/chunks/builtin/internal/sprite-texture.chunk",
                  "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;\n")
    for folder in ("examples", "baselines"):
        shutil.copytree(ROOT / folder, project.root / folder)
    (project.root / "docs").mkdir()
    project.run("migrate", "Resources", "--out", "effects")
    project.run("replay-hash", "fx/hit.plist", "--dump", "engine.csv")
    done = shell("git init -q -b main && git add fx Resources && git commit -qm effects && git branch origin/main",
                 project.root)
    assert done.returncode == 0, done.stderr
    return project


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_in(page))],
                         ids=lambda page: str(page.relative_to(ROOT)))
def test_the_commands_of_a_page_run_in_their_order(game, page):
    for command in commands_in(page):
        line = " ".join(PLACEHOLDERS.get(word, word) for word in command.split(" "))
        # A command that names a sibling folder runs in one.
        done = shell(line, game.root / "assets" if " ../" in line else game.root)
        assert done.returncode == (1 if FAILING.search(line) else 0), f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", ["README.md", "docs/validate.md"])
def test_the_sample_finding_is_real(project, page):
    project.write("fx/dot.png", (CASES / "dot.png").read_bytes())
    project.write("fx/hit.plist", (CASES / "decimal-comma.plist").read_bytes())
    sample = re.search(r"^fx/hit.plist:.*?\n(?=```)", (ROOT / page).read_text(), re.M | re.S).group()
    assert sample in project.run("validate", "fx", status=1).stdout


def test_options_are_those_of_the_commands(project):
    commands = re.findall(r"^  ([a-z][a-z-]+) ", project.run("--help").stdout, re.M)
    helps = project.run("--help").stdout + "".join(project.run(command, "--help").stdout for command in commands)
    real = set(re.findall(r"^ +(?:-\w, *)?(--[a-z][a-z-]*)", helps, re.M))
    everywhere = set(re.findall(r"--[a-z][a-z-]*", "".join(page.read_text() for page in PAGES)))
    assert real - everywhere - {"--version"} == set(), "options that the manual never mentions"
    spans = re.findall(r"`(--[a-z][a-z-]*)", "".join(page.read_text() for page in PAGES))
    scripts = "".join(path.read_text() for folder in ("ci", "tests/benchmarks") for path in (ROOT / folder).glob("*.*"))
    assert {span for span in spans if span not in real and span not in scripts} == set(), "options that do not exist"


@each_page
def test_named_source_files_exist(page):
    names = re.findall(r"`((?:lib|tools|tests|ci|cmake|schemas|include|docs|examples)/[\w./-]*)`", page.read_text())
    assert [name for name in names if not (ROOT / name).exists() and name != "tools/fxgate"] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []
