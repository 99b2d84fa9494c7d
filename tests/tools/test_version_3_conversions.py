"""migrate and export-plist on the keys of version 3."""
import json
import plistlib
import shutil

import pytest
from conftest import ROOT, encoded
from lint_helpers import curve
from PIL import Image

FLAT = {"id": "e", "maxParticles": 300, "rate": 200, "life": 0.5, "angle": [70, 110], "speed": [60, 120], "size": 10}
TILES = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255)]
SHEET = {"texture": {"file": "sheet.png"}, "tileColumns": 3, "tileRows": 2}


def write(project, *emitters, **top):
    sheet = Image.new("RGB", (3, 2))
    sheet.putdata(TILES)
    project.write("sheet.png", encoded(sheet.resize((24, 16), Image.NEAREST)))
    effect = {"version": 3, "seed": 5, **top,
              "emitters": [{key: value for key, value in {**FLAT, **e}.items() if value is not None} for e in emitters]}
    return project.write("a.fx.json", effect)


def export(project, *words, status=0):
    """The keys of the losses."""
    report = project.json("export-plist", "a.fx.json", "--out", "out", "--target", "creator-3", *words, status=status)
    return [f.get("key") for f in report["findings"] if f["rule"] == "export-loss"]


def exported(project, name="a"):
    return plistlib.loads((project.root / f"out/{name}.plist").read_bytes())


def migrated(project, *words):
    project.run("migrate", "a.fx.json", "--out", "out", *words)
    return json.loads((project.root / "out/a.fx.json").read_text())


# The first key is the one that is named.
FEATURES = [
    {"loop": True, "duration": 1, "burst": 9, "rate": 0},
    {"rateCurve": curve(0, 2), "duration": 1},
    {"rateOverDistance": 1},
    {"smoothBirths": True},
    {"space": "world"},
    {"inheritVelocity": 0.5},
    {"emitFrom": "shell", "shape": "rectangle", "shapeParams": [9, 9], "jitter": [1, 1], "shapeScale": [2, 1]},
    {"shape": "hemisphere", "shapeParams": [9]},
    {"shape": "cone", "shapeParams": [0, 0, 9]},
    {"gravityScale": [0, 2], "gravity": [0, -90]},
    {"forceX": 9, "forceY": 9},
    {"velocityY": 9, "velocityZ": 9},
    {"speedLimit": 9, "speedLimitX": 5, "damping": 0.5},
    {"noise": [9, 9], "noiseFrequency": 0.1, "noiseOctaves": 2},
    {"height": 30},
    {"spin": 90},
    {"tileColumns": 3, **SHEET, "cellOffset": [0, 6]},
    {"lifeOverLoop": curve(1, 2), "colorOverLoop": "#ff0000", "duration": 1},
    {"facing": "stretched", "stretch": 0.1, "lengthScale": 2},
    {"tint": [1, 0.5, 0.5, 1]},
    {"size": {**curve(5, 5), "otherKeys": curve(9, 20)["keys"]}},
    {"color": {**curve("#ff0000", "#0000ff"), "readAt": "random"}},
    {"speedCurve": {**curve(1, 1), "otherKeys": curve(1, 0)["keys"]}},
]


@pytest.mark.parametrize("keys", FEATURES, ids=lambda keys: " ".join(keys))
def test_a_feature_is_one_loss_and_has_a_nearest_plist(project, keys):
    write(project, keys)
    assert export(project, status=1) == [f"/emitters/0/{next(iter(keys))}"]
    assert not (project.root / "out").exists()
    export(project, "--allow-loss")
    project.run("validate", "out", "--target", "creator-3")


@pytest.mark.parametrize("keys", [{"stretch": 0.1}, {"noiseFrequency": 1}, {"arc": 90}, {"inheritSize": True},
                                  {"loop": True}, {"loop": True, "duration": 0.3},
                                  {"shape": "edge", "shapeParams": [40], "angle": None}], ids=str)
def test_what_has_no_say_or_a_likeness_is_no_loss(project, keys):
    write(project, keys)
    assert export(project) == []
    assert (exported(project)["duration"], exported(project)["sourcePositionVariancex"]) == \
        (-1, keys.get("shapeParams", [0])[0])


@pytest.mark.parametrize("keys, tile, words", [({"cell": 4}, 4, []), ({"cell": 1, "cellOffset": 7}, 2, []),
                                               ({"cell": 5, "cellRow": 0}, 2, []), ({}, 3, ["--allow-loss"])])
def test_a_flipbook_gets_one_tile_as_its_picture(project, keys, tile, words):
    write(project, {**SHEET, **keys})
    assert len(export(project, *words)) == len(words)
    picture = Image.open(project.root / "out" / exported(project)["textureFileName"]).convert("RGB")
    assert picture.getcolors() == [(64, TILES[tile])]


def test_a_time_scale_goes_into_the_values(project):
    write(project, {"duration": 1, "gravity": [0, -10], "spin": 90}, timeScale=2)
    assert export(project, status=1)[0] == "/timeScale"
    export(project, "--allow-loss")
    wanted = {"particleLifespan": 0.25, "duration": 0.5, "emissionRate": 400, "speed": 180, "gravityy": -40,
              "rotationEnd": 45}
    assert {key: exported(project)[key] for key in wanted} == wanted


def test_looping_bursts_become_their_mean_rate(project):
    write(project, {"rate": 0, "burst": 10, "duration": 2, "loop": True,
                    "bursts": [{"time": 1, "count": 5, "cycles": -1, "interval": 0.5}, {"time": 3, "count": 99}]})
    export(project, "--allow-loss")
    assert (exported(project)["emissionRate"], exported(project)["duration"]) == (10, -1)


def test_what_only_movement_bears_gets_the_rate_that_fills_its_pool(project):
    write(project, {"rate": 0, "rateOverDistance": 2})
    assert export(project, "--allow-loss") == ["/emitters/0/rateOverDistance"]
    plist = exported(project)
    assert "emissionRate" not in plist and (plist["maxParticles"], plist["particleLifespan"]) == (300, 0.5)


def test_a_sub_emitter_stands_alone_and_a_trail_is_left_out(project):
    write(project, {"id": "tail", "parent": "e", "bornOn": "path", "facing": "trail"},
          {"size": {"start": 10, "end": 3}},
          {"id": "pop", "parent": "e", "rate": None, "burst": 7, "delay": 5, "inheritSize": True, "size": 2})
    assert sorted(export(project, status=1)) == ["/emitters", "/emitters/0/facing", "/emitters/2/parent"]
    export(project, "--allow-loss")
    assert sorted(path.name for path in (project.root / "out").glob("*.plist")) == ["a-e.plist", "a-pop.plist"]
    assert (exported(project, "a-pop")["maxParticles"], exported(project, "a-pop")["startParticleSize"]) == (7, 6)


def test_a_trail_alone_has_no_plist(project):
    write(project, {"facing": "trail"})
    assert export(project, "--allow-loss", status=1) == ["/emitters"]


def test_the_3d_timing_is_a_loss(project):
    write(project, {"size": -2}, timing="creator-3d")
    assert export(project, status=1) == ["/timing", "/emitters/0/size"]
    export(project, "--allow-loss")
    assert exported(project)["startParticleSize"] == 2


def test_the_examples_are_current_and_migrate_with_their_hashes(project):
    shutil.copytree(ROOT / "examples/effects/textures", project.root / "textures")
    shutil.copytree(ROOT / "examples/effects/version-3", project.root / "fx")
    project.run("migrate", "fx", "--check")
    project.run("migrate", "fx", "--out", "fx/out")
    # The results are known for such, and are not taken for inputs.
    assert project.json("migrate", "fx", "--out", "fx/out", "--check")["summary"]["unchanged"] == 4
    before, after = (project.run("replay-hash", f"{folder}/rocket.fx.json").stdout.split()[0]
                     for folder in ("fx", "fx/out"))
    assert before == after


def test_a_file_without_new_keys_is_written_as_version_2(project):
    write(project, {"color": "#ff0000", "gravity": [0, -9]}, **{"$schema": "https://example.com/effect-3.schema.json"})
    result = migrated(project)
    assert (result["version"], result["$schema"]) == (2, "https://example.com/effect-2.schema.json")


def test_a_key_that_version_2_ignored_stays_without_effect(project):
    write(project, {"loop": True, "duration": 1, "trail": {"width": 3}}, version=2, timeScale=3)
    result = migrated(project, "--color-space", "linear")
    assert result["version"] == 2 and result["extras"] == {"timeScale": 3}
    assert "loop" not in result["emitters"][0]
    assert result["emitters"][0]["extras"] == {"loop": True, "trail": {"width": 3}}


def test_every_colour_goes_into_linear_light(project):
    grey, linear = [0.5] * 4, pytest.approx([((0.5 + 0.055) / 1.055) ** 2.4] * 3 + [0.5], abs=1e-6)
    write(project, {"tint": grey, "colorOverLoop": grey, "color": {**curve(grey), "otherKeys": curve(grey)["keys"]}})
    result, = migrated(project, "--color-space", "linear")["emitters"]
    assert [result["tint"], result["colorOverLoop"], result["color"]["otherKeys"][0]["v"]] == [linear] * 3


def test_fixed_timing_keeps_a_3d_effect_loading_and_showing(project):
    write(project, {"size": -2, "prewarm": 100, "duration": 200, "bursts": [{"time": 300, "count": 5}]},
          timing="creator-3d")
    result, = migrated(project, "--timing", "fixed", "--frames", 30)["emitters"]
    assert (result["size"], result["prewarm"], "bursts" in result) == (2, 60, False)
