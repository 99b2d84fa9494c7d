"""Runs the commands that the manual shows, and holds its options, samples and links to the product."""
import json
import os
import re
import shutil
import subprocess

import pytest
from component_support import Game, node, prefab, spatial
from conftest import BINARY, CASES, DESK, Project, ROOT
from lint_helpers import v2
from PIL import Image
from replay_helpers import torch
from shader_support import OLD_SPRITE, SPRITE

INDEX = ROOT / "docs/README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("README*.md")), ROOT / "examples/README.md", *MANUAL]
# test_guide.py runs the commands and samples of the READMEs and the guide. commands.md is the text of --help.
RUN_HERE = [page for page in PAGES
            if page.parent != ROOT and ROOT / "docs/guide" not in page.parents and page.name != "commands.md"]
PLACEHOLDERS = {"A": "old", "B": "fx", "FILE": "fx/hit.plist", "PATH...": "fx", "OUT.csv": "out.csv",
                "RULE": "syntax", "/opt/cocos-engine": "engine"}
# In the sample project these find a difference, a broken budget or a missing baseline. Every other command must pass.
FAILING = re.compile(r"diff-frames (old|.*--to-(target|fps)|--base origin|--base main --)|"
                     r"validate \S*barrels\S* --profile mobile|validate && fxgate replay-hash --check")
# What a command prints in the sample project. The first entry that matches its line counts.
PRINTS = {
    r"^git config| > ": r"\A\Z",
    r"diff-frames .*--format markdown": r"`fx/hit.plist`: `speed` 70 → 80",
    r"diff-frames .*--to-fps": r"^fx/hit.plist: changed: .*\n  fps 60 -> 30$",
    r"diff-frames .*--to-target .*--fix": r"^fixed premultiplyTexture in fx/hit.plist, which embeds the texture",
    r"difftool|diff-frames (old|--base origin|--base main --)":
        r"^fx/hit.plist: changed: particles move 15% faster.*\n  speed 70 -> 80$",
    r"diff-frames .*--to-target": r"^fx/hit.plist: changed: .*\n  target cocos2d-x-3 -> creator-3$",
    r"diff-frames": r"^1 identical$",
    r"validate .*--accept": r"^fxgate-accepted.json: 1 finding added",
    r"validate && ": r": 0 errors[\s\S]*; 7 added, \d+ identical$",
    r"validate \S*barrels": r"error\[scene-over-budget\]",
    r"validate|replay-hash --check": r"\b[1-9]\d* (effect|shader)s? checked.*: 0 errors",
    r"replay-hash .*--update +examples": r"; [1-9]\d* identical; 0 baselines changed on disk$",
    r"replay-hash --update +#": r"; 7 added, \d+ identical; 7 baselines changed on disk$",
    r"replay-hash .*--update": r"; 1 added; 1 baseline changed on disk$",
    r"replay-hash": r"^[0-9a-f]{16}  (fx/hit.plist|\S+#logic)$",
    r"stats .*--events": r"^frame +tick +event .*\n +2\d\d ",
    r"stats .*--per-frame": r"^frame,count,.*\n(\d+,.*\n){200}\Z",
    r"stats": r"^path[ ,]+peak_count.*\n\S+\.(plist|json)[ ,]+[1-9]",
    r"migrate|export-plist": r"^([1-9]) files?: \1 converted",
    r"render": r"",  # Its result is the picture.
    r"fxgate set .*--diff": r'^\+ +"size": 12',
    r"fxgate set assets": r"^assets/explosion.prefab$",
    r"fxgate set ": r"^fx/hit.plist$",
    r"fxgate new ": r"^wrote \S+torch\.",
    r"fxgate edit": r"\Ahttp://127\.0\.0\.1:\d+/\w+/$",
    r"init": r"^wrote fxgate.toml$",
    r"explain": r"^syntax \(error\)$",
}
# What a file holds that a command is told to write, by its ending. A folder stands for the files in it.
HOLDS = {".html": "<!doctype html>", ".csv": "frame,emitter,id,x,y,z,", ".json": '"version"', ".sarif": '"2.1.0"',
         ".xml": "<testsuites", ".md": "<!-- Written by `fxgate ", ".plist": "<key>maxParticles</key>",
         ".effect": "a_texCoord"}
# The editor runs until it is stopped.
UNTIL_IT_LISTENS = 'export BROWSER=true; exec 3< <(exec {}\n); head -n 1 <&3; kill $!'
GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_NAME": "test",
       "GIT_AUTHOR_EMAIL": "test", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test"}


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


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


def with_explosion(project):
    parts = [node(name, spatial(name, count, speed=2))
             for name, count in (("Smoke", 300), ("Sparks", 160), ("Debris", 80))]
    Game(project).with_white_texture().add("explosion.prefab", prefab(node("Explosion", *parts)))
    return project


@pytest.fixture
def game(project):
    """A repository with every path that the manual's commands name."""
    for name in ("fx/hit.plist", "old/hit.plist"):
        project.plist(name, speed=70.0)
    project.plist("Resources/ui/hit.plist", duration=-2.0)  # A warning to accept.
    project.write("effects/spark.fx.json", v2(angle=90, texture={"file": "dot.png"}))
    shutil.copy(CASES / "dot.png", project.root / "effects")
    project.write("assets/tint.effect", SPRITE)
    project.write("old-game/assets/old.effect", OLD_SPRITE)
    project.write("engine/chunks/builtin/uniforms/cc-global.chunk", "uniform CCCamera { mat4 cc_matViewProj; };\n")
    project.write("engine/chunks/builtin/internal/sprite-texture.chunk",
                  "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;\n")
    for folder in ("examples", "baselines"):
        shutil.copytree(ROOT / folder, project.root / folder)
    (project.root / "docs/reference").mkdir(parents=True)
    done = shell("git init -q -b main && git add fx Resources && git commit -qm effects && git branch origin/main",
                 project.root)
    assert done.returncode == 0, done.stderr
    project.plist("fx/hit.plist")
    project.run("replay-hash", "fx/hit.plist", "--dump", "engine.csv")
    return project


def files_at(path):
    """Each file, with what tells that it was written again."""
    return {(file, file.stat().st_ino, file.stat().st_mtime_ns) for file in (path, *path.rglob("*")) if file.is_file()}


def check_written(path):
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as picture:
            assert picture.format == path.suffix[1:].upper() and (picture.format == "PNG" or picture.n_frames > 1)
            picture.seek(picture.n_frames // 2)
            assert len(set(picture.convert("RGBA").getdata())) > 1, f"{path} is blank"
    else:
        assert HOLDS[path.suffix].lower() in path.read_text().lower(), path


@each_of([page for page in RUN_HERE if any(commands_in(page))])
def test_the_commands_of_a_page_run_in_their_order(game, page):
    if page.name == "shaders.md" and DESK != "source":
        pytest.skip("needs a build that draws shaders")
    if page.name == "components.md":
        with_explosion(game)
    for command in commands_in(page):
        line = " ".join(PLACEHOLDERS.get(word, word) for word in command.split(" "))
        # A command that names a sibling folder runs in one.
        folder = game.root / "assets" if " ../" in line else game.root
        names = re.findall(r" (?:--(?:out|animations|html|plot|dump|save-state) |--report \w+=|> )(\S+)", line)
        before = {name: files_at(folder / name) for name in names}
        done = shell(UNTIL_IT_LISTENS.format(line) if line.startswith("fxgate edit") else line, folder)
        said = done.stdout + done.stderr
        assert done.returncode == (1 if FAILING.search(line) else 0), f"{line}\n{said}"
        expected = next((prints for pattern, prints in PRINTS.items() if re.search(pattern, line)), None)
        assert expected is not None and re.search(expected, said, re.M), f"{line}\n{said}"
        for name in names:
            written = files_at(folder / name) - before[name]
            assert written, f"{line}\ndid not write {name}"
            for path, *_ in written:
                check_written(path)


def a_finding(project):
    project.plist("fx/hit.plist").write_bytes((CASES / "decimal-comma.plist").read_bytes())
    return project.run("validate", "fx", status=1).stdout


def a_failed_check(project):
    project.plist("fx/plain.plist")
    project.run("replay-hash", "--update", "fx")
    project.plist("fx/plain.plist", speed=100.0)
    return project.run("replay-hash", "--check", "fx", status=1).stdout


def a_difference(project, *flags):
    project.plist("old/plain.plist")
    project.plist("fx/plain.plist", speed=100.0)
    return project.run("diff-frames", "old/plain.plist", "fx/plain.plist", *flags, status=1).stdout


def its_statistics(project):
    return a_difference(project, "--verbose")


def a_cause(project):
    project.plist("a.plist")
    project.plist("b.plist")
    return project.run("diff-frames", ".", "--to-fps", 30, status=1).stdout


def a_comment(project):
    project.write("fxgate.toml", 'profile = "mobile"\n')
    project.plist("old/hit.plist")
    project.plist("fx/hit.plist", maxParticles=480)
    return project.run("diff-frames", "old", "fx", "--format", "markdown", status=1).stdout


def a_port(project):
    project.plist("fx/hit.plist", emissionRate=15.0)
    project.plist("fx/fog.plist", particleLifespan=10.0)
    shutil.copy(CASES / "plain.pex", project.root / "fx/old.pex")
    return project.run("diff-frames", "fx", "--to-target", "creator-3", status=1).stdout


def a_prefab_over_budget(project):
    return with_explosion(project).run("validate", "--profile", "mobile", status=1).stdout


def a_recognition(project):
    project.write("package.json", {"creator": {"version": "3.6.2"}})
    project.plist("assets/a.plist")
    return project.run("validate").stdout


def a_dump(project):
    project.run("replay-hash", torch(project), "--dump", "a.csv")
    return (project.root / "a.csv").read_text()


def a_migration(project):
    for number in range(12):
        project.plist(f"Resources/{number}.plist")
    for number in range(3):
        project.write(f"Resources/level-{number}.json", {})
    return project.run("migrate", "Resources", "--out", "effects").stdout


def a_migration_report(project):
    project.plist("Resources/hit.plist")
    return project.json("migrate", "Resources", "--out", "effects")


def an_empty_picture(project):
    project.plist("hit.plist")
    return project.run("render", "hit.plist", "--out", "hit.png", "--zoom", 1, "--center", "9000,0").stdout


def a_table_of_frames(project):
    return project.run("stats", project.plist("a.plist"), "--per-frame", "--format", "csv").stdout


def among_the_scenes(project):
    shutil.copytree(ROOT / "examples", project.root, dirs_exist_ok=True)
    project.write("fxgate.toml", "")
    return Project(project.root / "scenes")


def a_scene_over_budget(project):
    return among_the_scenes(project).run("validate", "barrels.scene.json", "--profile", "mobile", status=1).stdout


def a_scenes_hashes(project):
    return among_the_scenes(project).run("replay-hash", "barrels.scene.json").stdout


def a_scenes_difference(project):
    scenes = among_the_scenes(project)
    old = (scenes.root / "barrels.scene.json").rename(scenes.root / "old.scene.json")
    scenes.write("barrels.scene.json", old.read_text().replace('"threshold": 0.9', '"threshold": 0.8'))
    return scenes.run("diff-frames", old.name, "barrels.scene.json", "--verbose", status=1).stdout


# What prints each sample of a page, in the page's order.
SAMPLES = {
    "docs/reference/baselines.md": [a_failed_check],
    "docs/reference/ci.md": [a_comment],
    "docs/reference/components.md": [a_prefab_over_budget],
    "docs/reference/converting.md": [a_migration, a_migration_report, a_port],
    "docs/reference/diff-frames.md": [a_difference, its_statistics, a_cause],
    "docs/reference/frame-dumps.md": [a_dump],
    "docs/reference/pictures.md": [an_empty_picture],
    "docs/reference/projects.md": [a_recognition],
    "docs/reference/scene-commands.md": [a_scene_over_budget, a_scenes_hashes, a_scenes_difference],
    "docs/reference/stats.md": [a_table_of_frames],
    "docs/reference/validate.md": [a_finding],
}


def samples_in(page):
    """The fenced blocks that show output, without their prompts: those in no language, and JSON reports."""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
    return [re.sub(r"^\$ .*\n", "", text, flags=re.M) for language, text in blocks
            if language in ("", "text", "console") or language == "json" and '"summary"' in text]


@each_of(RUN_HERE)
def test_every_sample_is_checked(page):
    assert len(samples_in(page)) == len(SAMPLES.get(page.relative_to(ROOT).as_posix(), []))


@pytest.mark.parametrize("page, index, make", [
    pytest.param(page, index, make, id=f"{page} {make.__name__}")
    for page, makers in SAMPLES.items() for index, make in enumerate(makers)])
def test_a_sample_is_what_the_tool_prints(project, page, index, make):
    sample, printed = samples_in(ROOT / page)[index], make(project)
    if isinstance(printed, dict):
        assert json.loads(sample) == printed
    else:
        assert f"\n{sample}" in f"\n{printed}", printed


def test_options_are_those_of_the_commands(project):
    commands = re.findall(r"^  ([a-z][a-z-]+) ", project.run("--help").stdout, re.M)
    helps = project.run("--help").stdout + "".join(project.run(command, "--help").stdout for command in commands)
    real = set(re.findall(r"^ +(?:-\w, *)?(--[a-z][a-z-]*)", helps, re.M))
    everywhere = set(re.findall(r"--[a-z][a-z-]*", "".join(page.read_text() for page in PAGES)))
    assert real - everywhere - {"--version"} == set(), "options that the manual never mentions"
    spans = re.findall(r"`(--[a-z][a-z-]*)", "".join(page.read_text() for page in PAGES))
    scripts = "".join(path.read_text() for folder in ("ci", "tests/benchmarks") for path in (ROOT / folder).glob("*.*"))
    assert {span for span in spans if span not in real and span not in scripts} == set(), "options that do not exist"


@each_of(PAGES)
def test_named_source_files_exist(page):
    names = re.findall(r"`((?:lib|tools|tests|ci|cmake|schemas|include|docs|examples)/[\w./-]*)`", page.read_text())
    assert [name for name in names if not (ROOT / name).exists() and not name.startswith("tools/fxgate")] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_of(PAGES)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_index_lists_every_page():
    index = INDEX.read_text()
    names = [page.relative_to(INDEX.parent).as_posix() for page in MANUAL if page != INDEX]
    assert names and [name for name in names if f"({name})" not in index] == []
