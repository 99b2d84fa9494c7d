"""Holds this build to what each release stored and printed. Files under fixtures/frozen never change."""
import json
import plistlib
import re
import shutil
import tomllib

import pytest
from conftest import FIXTURES, ROOT

RELEASES = sorted((FIXTURES / "frozen").iterdir())
PROJECTS = sorted(runs.parent for runs in (FIXTURES / "frozen").rglob("runs.txt"))
# Words for people may be reworded, and a new rule may add a note.
FREE_TO_CHANGE = {"message", "help", "notes"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def lines_of(path):
    return [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def still_holds(stored, now):
    """Whether `now` has all that `stored` has. It may have more keys, and more items between those of a list."""
    if isinstance(stored, dict):
        return isinstance(now, dict) and all(
            key in now and (type(now[key]) is type(value) if key in FREE_TO_CHANGE else still_holds(value, now[key]))
            for key, value in stored.items())
    if isinstance(stored, list):
        rest = iter(now if isinstance(now, list) else [])
        return isinstance(now, list) and all(any(still_holds(item, other) for other in rest) for item in stored)
    return stored == now


def test_the_comparison_allows_additions_only():
    stored = {"list": [{"a": 1}, {"a": 2}], "message": "old"}
    assert still_holds(stored, {"list": [{"a": 1, "b": 0}, {"a": 9}, {"a": 2}], "message": "new", "more": 0})
    assert not still_holds(stored, {"list": [{"a": 2}, {"a": 1}], "message": "old"})
    assert not still_holds(stored, {"list": [{"a": 1}, {"b": 2}], "message": "old"})
    assert not still_holds(stored, {"list": stored["list"], "message": 1})


@pytest.mark.parametrize("release, output, status, words", [
    pytest.param(release, output, int(status), words, id=f"{release.name}/{output}")
    for release in PROJECTS for output, status, *words in lines_of(release / "runs.txt")])
def test_a_stored_project_gives_the_stored_results(project, release, output, status, words):
    shutil.copytree(release / "project", project.root, dirs_exist_ok=True)
    printed = project.run(*words, status=status).stdout
    stored = (release / "outputs" / output).read_text()
    if output.endswith(".json"):
        assert still_holds(json.loads(stored), json.loads(printed)), printed
    elif output.endswith(".csv"):
        # More columns may follow.
        rows = [line.split(",") for line in stored.splitlines()]
        assert [line.split(",")[:len(rows[0])] for line in printed.splitlines()] == rows
    else:
        assert printed == stored


@each_release
def test_updating_rewrites_nothing_that_was_stored(project, release):
    shutil.copytree(release / "project", project.root, dirs_exist_ok=True)
    before = contents(project.root)
    # Each command is given something to do, so that it shows to have looked at the rest.
    settings = tomllib.loads((project.root / "fxgate.toml").read_text())
    baselines, accepted = project.root / settings["baselines"], project.root / settings["accepted"]
    shutil.copy(baselines / "fx/hit.plist.baseline", baselines / "fx/gone.plist.baseline")
    updated = project.run("replay-hash", "--update", "--prune", ".").stdout
    assert f"{len(list(baselines.rglob('*.baseline')))} identical" in updated
    project.run("validate", ".", "--prune")
    assert contents(project.root) == before
    entries = json.loads(before[accepted])["findings"]
    project.write(accepted, {"version": 1, "findings": [*entries, {**entries[0], "path": "fx/gone.plist"}]})
    project.run("validate", ".", "--prune")
    assert json.loads(accepted.read_text())["findings"] == entries


@pytest.mark.parametrize("games", [each for each in PROJECTS if each not in RELEASES], ids=lambda games: games.name)
def test_updating_rewrites_nothing_in_stored_games(project, games):
    shutil.copytree(games / "project", project.root, dirs_exist_ok=True)
    before = contents(project.root)
    updated = project.run("replay-hash", "--update", "--prune").stdout
    assert f"{len(list(project.root.rglob('*.baseline')))} identical" in updated
    project.run("validate", "--prune")
    assert contents(project.root) == before


@each_release
def test_migrating_a_stored_effect_loses_nothing(project, release):
    shutil.copytree(release / "project", project.root, dirs_exist_ok=True)
    project.run("migrate", "fx/version-2.fx.json", "--in-place")
    assert json.loads((project.root / "fx/version-2.fx.json").read_text())["extras"] == {"team": "fx"}
    project.run("replay-hash", "--check", "fx")
    project.run("export-plist", "migrated/hit.fx.json", "--out", "exported")
    original, exported = (plistlib.loads((project.root / folder / "hit.plist").read_bytes())
                          for folder in ("fx", "exported"))
    del original["textureFileName"]
    assert original.items() <= exported.items()


@each_release
def test_commands_keep_their_options(project, release):
    options = lines_of(release / "options.txt")
    for command in {words[0] for words in options}:
        found = re.findall(r"^ +(?:-\w, *)?(--[\w-]+)( \S)?", project.run(command, "--help").stdout, re.M)
        takes_value = {name: bool(value) for name, value in found}
        stored = {words[1]: len(words) > 2 for words in options if words[0] == command}
        assert stored.items() <= takes_value.items(), command


def nested(node):
    """Every object within a document."""
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from nested(child)


@pytest.mark.parametrize("schema, pattern", [
    ("effect-1", "version-1.fx.json"), ("effect-2", "version-2.fx.json"), ("effect-3", "version-3.fx.json"),
    ("scene-1", "*.scene.json"), ("scene-2", "*.scene.json"), ("scene-state-1", "level-at-*.json"),
    ("settings-1", "fxgate.toml"),
    ("accepted-1", "known.json"), ("editor-state", "*.editor.json"), ("runtime-baseline-1", "snapshots/*.json")])
def test_every_key_of_a_stored_format_is_frozen(schema, pattern):
    nodes = nested(json.loads((ROOT / f"schemas/{schema}.schema.json").read_text()))
    keys = {key for node in nodes for key in node.get("properties", {})}
    documents = [(tomllib if path.suffix == ".toml" else json).loads(path.read_text())
                 for release in RELEASES for path in release.rglob(pattern)]
    assert keys - {key for node in nested(documents) for key in node} == set(), "add a folder for the next release"
