"""What real projects hold raises no false alarm, and a broken effect is never taken for a foreign file."""
import json
import plistlib

import pytest
from conftest import CASES, embedded
from lint_helpers import PLAIN, SOFT_DOT, faults, v2

SETTINGS = plistlib.loads(PLAIN.encode())
NORMAL = {
    "canvas-position": {"sourcePositionx": 160.0, "sourcePositiony": 240.0},
    "fractional-count": {"maxParticles": 60.7},
    "colour-spread": {"startColorVarianceRed": 1.0, "finishColorVarianceBlue": 2.0},
    "large-variance": {"particleLifespanVariance": 1.5, "startParticleSizeVariance": 90.0},
    "negative-variance": {"angleVariance": -30.0, "particleLifespanVariance": -0.2},
    "burst": {"particleLifespan": 0.0, "particleLifespanVariance": 0.7, "duration": 0.01},
    "burst-of-no-duration": {"particleLifespan": 0.0, "particleLifespanVariance": 0.7, "duration": 0.0},
    "burst-with-its-rate": {"particleLifespan": 0.0, "particleLifespanVariance": 0.7, "emissionRate": "Infinity"},
    "constant-size": {"finishParticleSize": -1.0},
    "growing-from-nothing": {"startParticleSize": -5.0},
    "template-in-gravity-mode": {"maxRadius": "__maxRadius__", "rotatePerSecond": "NaN"},
    "template-in-radius-mode": {"emitterType": 1, "maxRadius": 80.0, "speed": "__speed__"},
    "empty-image-data": {"textureImageData": ""},
    "embedded-only": {"textureFileName": "absent.png", "textureImageData": embedded(SOFT_DOT)},
}


@pytest.mark.parametrize("target", ["cocos2d-x-3", "cocos2d-x-4", "axmol", "creator-3"])
def test_normal_patterns_get_no_warning(project, target):
    project.write("dot.png", SOFT_DOT)
    for name, changes in NORMAL.items():
        settings = {**SETTINGS, **changes}
        project.write(f"{name}.plist", b"\xef\xbb\xbf" + plistlib.dumps(settings))
        project.write(f"{name}.json", {**settings, "yCoordFlipped": 1})
        project.write(f"{name}-solar2d.json", settings)
    assert faults(project, "--target", target) == []


def test_a_games_own_files_are_skipped(project):
    files = {"quality.json": {"maxParticles": 500},
             "quality.plist": plistlib.dumps({"maxParticles": 500, "shadows": True}),
             "spells.json": {"version": 1, "fire": {"damage": 3, "effects": ["burn"]}},
             "cutscene.json": {"version": 3, "timeline": [{"effect": "fade", "start": 1}]},
             "level.json": {"name": "cave", "torch": SETTINGS},
             "sheet.plist": '{ frames = { a = { x = 0; }; }; metadata = { textureFileName = "a.png"; }; }'}
    for name, content in files.items():
        project.write(name, content)
    summary = project.json("validate", ".", "--allow-empty")["summary"]
    assert (summary["skipped"], summary["errors"]) == (len(files), 0)


def test_a_scene_is_known_by_its_content(project):
    project.write("spark.fx.json", v2())
    project.write("a.json", {"version": 1, "timeline": [{"effect": "spark.fx.json"}]})
    project.write("b.json", {"version": 1, "fire": {"effects": {"burning": "spark.fx.json"}, "map": ["cc"]}})
    assert project.json("validate", ".", status=None)["summary"]["scenes"] == 2


def test_a_pex_is_known_by_its_elements(project):
    project.write("dot.png", SOFT_DOT)
    project.write("a.pex", (CASES / "plain.pex").read_text())
    project.write("b.pex", (CASES / "plain.pex").read_text().replace("particleEmitterConfig", "emitter"))
    first, second = project.run("replay-hash", ".").stdout.split()[::2]
    assert first == second


def test_a_file_cut_anywhere_after_its_first_particle_key_is_an_error(project):
    texts = {"plist": (PLAIN, "</integer>"), "json": (json.dumps(SETTINGS), "60")}
    names = []
    for ending, (text, first_value) in texts.items():
        start = text.index(first_value) + len(first_value)
        for length in range(start, start + 120):
            names.append(project.write(f"{length}.{ending}", text[:length]).name)
    assert faults(project) == sorted(f"{name} syntax" for name in names)


def test_an_old_style_particle_plist_is_an_error(project):
    project.write("a.plist", "{\n" + "".join(f'  {key} = "{value}";\n' for key, value in SETTINGS.items()) + "}\n")
    assert "OpenStep" in project.run("validate", ".", status=1).stdout
