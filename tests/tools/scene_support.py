"""Scenes for the end-to-end tests."""
import json
import shutil

from conftest import FIXTURES

EVERYTHING = json.loads((FIXTURES / "scenes/everything.scene.json").read_text())
SCENE = "level.scene.json"


def write_scene(project, scene=EVERYTHING, name=SCENE, **changes):
    """Writes a scene with changed top-level keys, and the effects that it names beside it."""
    path = project.write(name, {**scene, **changes})
    for effect in ("spark.fx.json", "puff.fx.json"):
        shutil.copyfile(FIXTURES / "scenes" / effect, path.parent / effect)
    return path


def burning(duration=2, **fire):
    """A scene of crates that is lit at its first cell."""
    return {"version": 1, "duration": duration,
            "fire": {"effects": {"burning": "spark.fx.json"}, "map": ["cc"], "ignite": [{"cell": [0, 0]}], **fire}}


def hashes(project, *words):
    """By part: "logic" and "presentation"."""
    lines = [line.split("  ") for line in project.run("replay-hash", SCENE, *words).stdout.splitlines()]
    return {path.removeprefix(SCENE + "#"): value for value, path in lines}


def table(project, *words):
    return project.csv("stats", SCENE, *words)
