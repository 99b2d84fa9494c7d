"""validate on sub-emitters, trails, loops, flipbooks and the other keys of version 3."""
import json
import shutil

import pytest
from conftest import ROOT, encoded
from lint_helpers import curve, emitter, findings
from PIL import Image

FLOOR = [{"position": [0, -20]}]
ROCKET = {"id": "rocket", "maxParticles": 1, "burst": 1, "life": 1, "angle": 90, "speed": 100, "size": 8}
CREATOR = {"timing": "creator-3d"}


def v3(*emitters, **top):
    return {"version": 3, "seed": 1, **top, "emitters": list(emitters)}


def child(**keys):
    return {"id": "child", "parent": "rocket", "maxParticles": 100, "life": 0.5, "speed": 30, "size": 4, **keys}


def trail(**keys):
    return child(**{"bornOn": "path", "rate": 60, "facing": "trail", "speed": 0, **keys})


def sheet(columns, rows, tile=32):
    """A disc in each tile."""
    image = Image.new("RGBA", (columns * tile, rows * tile))
    middle = (tile - 1) / 2
    image.putdata([(255, 255, 255, 255 * (abs(complex(x % tile - middle, y % tile - middle)) < 0.45 * tile))
                   for y in range(image.height) for x in range(image.width)])
    return image


def flipbook(columns, rows, image):
    return v3(emitter(texture={"file": "sheet.png"}, tileColumns=columns, tileRows=rows)), image


def found_in(project, case):
    effect, image = case if isinstance(case, tuple) else (case, None)
    if image:
        project.write("sheet.png", encoded(image))
    project.write("a.fx.json", effect)
    return findings(project)


# The effect; then the severity, rule and key of its only finding, and words of the message.
BROKEN = {
    "no duration": (v3({**ROCKET, "sizeOverLoop": curve(1, 2)}), "warning key-unused 0/sizeOverLoop", "at its start"),
    "spinning streak": (v3({**ROCKET, "facing": "stretched", "spin": 90}), "warning key-unused 0/spin", "its way"),
    "even stream": (v3(emitter(shape="circle", shapeParams=[9], arcMode="even", rate=30, maxParticles=40, life=1)),
                    "warning key-unused 0/arcMode", "one by one"),
    "no plane": (v3(ROCKET, child(bornOn="collision", burst=3)), "warning never-visible 1/bornOn", "no planes"),
    "polar parent": (v3({"id": "rocket", "maxParticles": 1, "burst": 1, "motion": "polar"},
                        child(bornOn="collision", burst=3)), "warning never-visible 1/bornOn", "polar"),
    "plane out of reach": (v3({**ROCKET, "planes": FLOOR}, child(bornOn="collision", burst=3)),
                           "warning never-visible 1/bornOn", "none hits a plane"),
    "no burst": (v3(ROCKET, child()), "warning never-visible 1/burst", "death, but the burst is 0"),
    "no rate": (v3(ROCKET, child(bornOn="path")), "warning never-visible 1/bornOn", "along its parent's path"),
    "parent at rest": (v3({**ROCKET, "speed": 0}, child(bornOn="path", rateOverDistance=1)),
                       "warning never-visible 1/rateOverDistance", "travels far enough"),
    "barren parent": (v3({**ROCKET, "burst": 0}, child(burst=3)), "error never-visible 0/rate", "ever born"),
    "faded parent": (v3({**ROCKET, "color": curve("#ffffff", "#ffffff00", "#ffffff00")},
                        child(burst=3, inheritColor=True)), "warning never-visible 1/inheritColor", "invisible"),
    "sizeless parent": (v3({**ROCKET, "size": curve(8, 0, 0)}, child(burst=3, inheritSize=True)),
                        "warning never-visible 1/inheritSize", "is 0"),
    "ends at birth": (v3({**ROCKET, "angle": -90, "planes": [{**FLOOR[0], "kills": True}]},
                         child(bornOn="collision", burst=3, endsWithParent=True)),
                      "warning never-visible 1/endsWithParent", "ends with its parent"),
    "born dead": (v3(emitter(planes=[{"position": [0, 50], "kills": True}])), "error never-visible 0/planes", "behind"),
    "sparse trail": (v3(ROCKET, trail(rate=2, life=0.2)), "warning never-visible 1/facing", "two points"),
    "trail at a death": (v3(ROCKET, child(burst=1, facing="trail")), "warning never-visible 1/facing", "two points"),
    "flat rate curve": (v3(emitter(duration=1, rateCurve=curve(0, 0))), "error never-visible 0/rateCurve", "above 0"),
    "no height": (v3(emitter(height=0)), "error never-visible 0/height", "height is 0"),
    "no length": (v3(emitter(facing="stretched", lengthScale=0)), "error never-visible 0/lengthScale", "length of 0"),
    "clear tint": (v3(emitter(tint=[1, 1, 1, 0])), "error never-visible 0/tint", "tint"),
    "negative size": (v3(emitter(size=-3)), "error never-visible 0/size", "size is 0"),
    "no size over the loop": (v3(emitter(duration=1, sizeOverLoop=curve(0))),
                              "error never-visible 0/size", "size is 0"),
    "moved but clear": (v3(emitter(rate=0, rateOverDistance=1, color="#ffffff00")), "error never-visible 0/color",
                        "alpha is 0"),
    "stopped time": (v3(emitter(), timeScale=0), "error never-visible ", "never starts"),
    "over before its burst": (v3(emitter(rate=0, burst=5, duration=0.01), **CREATOR), "error never-visible 0/duration",
                              "before the frame"),
    "late burst": (v3(emitter(duration=1, loop=True, bursts=[{"time": 1, "count": 5}])),
                   "warning burst-too-late 0/bursts", "starts again after 1 s"),
    "late burst in 3D": (v3(emitter(duration=1, bursts=[{"time": 2, "count": 5}]), **CREATOR),
                         "warning burst-too-late 0/bursts", "stops after 1 s"),
    # Ten parents of twenty children each.
    "few slots for children": (v3({**ROCKET, "burst": 10, "maxParticles": 10}, child(burst=20)),
                               "warning pool-too-small 1/maxParticles", "asks for 200 at once"),
    "torn trail": (v3(ROCKET, trail(maxParticles=10)), "warning pool-too-small 1/maxParticles", "trail tears"),
    # A life of 0.9 s spans four loops of 0.25 s.
    "loops overlap": (v3(emitter(rate=0, burst=50, life=0.9, duration=0.25, loop=True)),
                      "warning pool-too-small 0/maxParticles", "asks for 200 at once"),
    "rate rises late": (v3(emitter(duration=40, rateCurve=curve(1, 1, 9))), "warning pool-too-small 0/maxParticles",
                        "gaps"),
    "lives grow": (v3(emitter(duration=9, lifeOverLoop=curve(1, 9))), "warning pool-too-small 0/maxParticles", "gaps"),
    "flood": (v3(emitter(rate=1e8, duration=1, loop=True)), "warning pool-too-small 0/maxParticles", "at least"),
    "many slots for children": (v3(ROCKET, child(burst=20, maxParticles=5000)), "note pool-too-large 1/maxParticles",
                                "uses only 20 "),
    "slow motion": (v3(emitter(rate=600, maxParticles=100), timeScale=0.01), "warning pool-too-small 0/maxParticles",
                    "asks for 600 at once"),
    "force": (v3(emitter(forceX=1e8)), "warning value-huge 0/forceX", "particle's x"),
    "velocity": (v3(emitter(velocityY={**curve(0, 0), "otherKeys": curve(1e8, 1e8)["keys"]})),
                 "warning value-huge 0/velocityY", "particle's y"),
    "noise": (v3(emitter(noise=[1e9, 0])), "warning value-huge 0/noise", "particle's x"),
    "jitter": (v3(emitter(jitter=[1e8, 0])), "warning value-huge 0/jitter", "particle's x"),
    "spin": (v3(emitter(spin=1e8)), "warning value-huge 0/spin", "rotation"),
    "height": (v3(emitter(height=1e7)), "warning value-huge 0/height", "height"),
    "inherited size": (v3({**ROCKET, "size": 1e4}, child(burst=1, size=1e3, inheritSize=True)),
                       "warning value-huge 0/size", "size"),
    "tint in bytes": (v3(emitter(tint=[255, 128, 0, 255])), "warning color-scale 0/tint", "255"),
    "hastened emission": (v3(emitter(rate=200, duration=0.15, life=9), timing="cocos2d-x", timeScale=10),
                          "warning frame-rate-dependent 0/duration", "30 fps"),
    "wrong columns": (flipbook(3, 2, sheet(4, 2)), "warning flipbook-miscut 0/tileColumns", "cut through"),
    "wrong rows": (flipbook(4, 4, sheet(4, 2)), "warning flipbook-miscut 0/tileRows", "cut through"),
    "ragged sheet": (flipbook(4, 2, sheet(4, 2).crop((0, 0, 127, 64))), "note flipbook-miscut 0/tileColumns",
                     "127 pixels"),
}

SOUND = {
    "collision": v3({**ROCKET, "angle": -90, "planes": FLOOR}, child(bornOn="collision", burst=3)),
    "collision by chance": v3({**ROCKET, "angle": [0, 270], "planes": FLOOR}, child(bornOn="collision", burst=3)),
    "late death": v3({**ROCKET, "life": 100}, child(burst=3)),
    "invisible carrier": v3({**ROCKET, "size": 0}, trail()),
    "inheritance": v3(ROCKET, child(burst=3, inheritSize=True, inheritColor=True)),
    "born by movement": v3(emitter(rate=0, rateOverDistance=0.5, maxParticles=5000)),
    "children of movement": v3({**ROCKET, "burst": 0, "rateOverDistance": 1}, child(burst=3, maxParticles=5000)),
    "trail of the game": v3(emitter(rate=60, speed=0, facing="trail", space="world")),
    "streak": v3(emitter(facing="stretched", lengthScale=0, stretch=0.1, height=0)),
    "only the other keys show": v3(emitter(size={**curve(0, 0), "otherKeys": curve(9, 9)["keys"]})),
    "size comes late in the loop": v3(emitter(duration=100, sizeOverLoop=curve(0, 0, 1))),
    "bright tint": v3(emitter(tint=[2, 2, 2, 4], color=[1, 1, 1, 0.002])),
    "mirrored": v3(emitter(size=-0.3), **CREATOR),
    "one frame of life": v3(emitter(life=0), **CREATOR),
    "burst within the loop": v3(emitter(duration=1, loop=True, bursts=[{"time": 0.9, "count": 5}])),
    "burst after a stream": v3(emitter(duration=1, bursts=[{"time": 2, "count": 5}])),
    "short loop": v3(emitter(duration=0.01, loop=True), timing="cocos2d-x"),
    "thin rate curve": v3(emitter(rate=900, duration=2, rateCurve=curve(0.1, 0.05))),
    "floor ends lives": v3(emitter(rate=200, life=9, angle=-90, planes=[{**FLOOR[0], "kills": True}])),
    "hastened": v3(emitter(), timeScale=4),
    "right tiles": flipbook(4, 2, sheet(4, 2)),
    "scaled sheet": flipbook(5, 3, sheet(5, 3).resize((128, 128), Image.NEAREST)),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_effect_is_told_once(project, name):
    case, expected, words = BROKEN[name]
    found = found_in(project, case)
    assert [f"{f['severity']} {f['rule']} {f['key'][len('/emitters/'):]}" for f in found] == [expected]
    assert words in found[0]["message"]


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_effect_is_left_alone(project, name):
    assert found_in(project, SOUND[name]) == []


@pytest.fixture
def examples(project):
    shutil.copytree(ROOT / "examples/effects/textures", project.root / "textures")
    return shutil.copytree(ROOT / "examples/effects/version-3", project.root / "fx")


def test_the_examples_have_no_faults(project, examples):
    assert [f for f in findings(project) if f["severity"] != "note"] == []


@pytest.mark.parametrize("effect", [
    v3({**ROCKET, "life": 35}, child(burst=600, maxParticles=600)),
    v3(emitter(maxParticles=600, rate=50, life=10), timeScale=0.2),
    v3(emitter(maxParticles=600, rate=600, life=1, duration=60, rateCurve=curve(0.01, 0.01, 0.01, 1)))],
    ids=["child", "slow", "curve"])
def test_a_peak_after_the_usual_replay_breaks_the_budget(project, effect):
    project.write("a.fx.json", effect)
    assert "budget-particles" in project.run("validate", "a.fx.json", "--profile", "mobile", status=1).stdout


def test_a_curve_over_no_duration_stays_at_its_start(project):
    assert [(each["rule"], each["key"]) for each in found_in(project, v3(emitter(sizeOverLoop=curve(0, 1))))] == [
        ("never-visible", "/emitters/0/size"), ("key-unused", "/emitters/0/sizeOverLoop")]


def with_pools(effect, capacity):
    return {**effect, "emitters": [{**each, "maxParticles": capacity} for each in effect["emitters"]]}


def test_the_suggested_pools_drop_no_birth(project, examples):
    """Pools that drop nothing replay as those without a limit do, through three generations."""
    rocket = json.loads((examples / "rocket.fx.json").read_text())
    project.write("fx/tight.fx.json", with_pools(rocket, 2))
    project.write("fx/roomy.fx.json", with_pools(rocket, 5000))
    project.run("validate", "fx/tight.fx.json", "--fix-rule", "pool-too-small", "--fail-on", "warning")
    tight, roomy = (project.run("replay-hash", f"fx/{name}.fx.json").stdout.split()[0] for name in ("tight", "roomy"))
    assert tight == roomy


@pytest.mark.parametrize("rule, budget", [("budget-particles", "particles = 150"), ("budget-area", "screens = 0.01")])
@pytest.mark.parametrize("name", ["rocket", "rain", "explosion"])
def test_a_budget_is_fitted_without_tearing_a_trail_or_starving_a_child(project, examples, name, rule, budget):
    path = examples / f"{name}.fx.json"
    before = json.loads(path.read_text())["emitters"]
    project.write("fxgate.toml", f"[[budget]]\n{budget}")
    assert rule in project.run("validate", path, status=1).stdout
    found = project.json("validate", path, "--fix-rule", rule)["findings"]
    assert [f for f in found if f["rule"] == "pool-too-small" and f["key"] in
            [f"/emitters/{i}/maxParticles" for i, each in enumerate(before) if "parent" in each]] == []
    for was, now in zip(before, json.loads(path.read_text())["emitters"]):
        if was.get("facing") == "trail":
            assert (now["rate"], now["maxParticles"]) == (was["rate"], was["maxParticles"])


def test_version_2_is_told_which_of_its_unknown_keys_version_3_reads(project):
    project.write("a.fx.json", {"version": 2, "timeScale": 2, "emitters": [emitter(
        loop=True, space="world", trail=1, size={**curve(1, 2), "readAt": "random"},
        planes=[{"position": [0, -9, 0], "kills": True}])]})
    found = findings(project)
    assert {f["rule"] for f in found} == {"key-unknown"}
    assert {f["key"].split("/")[-1]: '"version": 3' in f.get("help", "") for f in found} == {
        "timeScale": True, "loop": True, "space": True, "readAt": True, "kills": True, "trail": False}
