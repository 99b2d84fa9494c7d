"""Each rule on particle effects, with files that break it and files that nearly do."""
import csv
import json
import plistlib
import random
import re
import struct
import zlib
from collections import defaultdict
from pathlib import Path

import pytest
from conftest import CASES, Project, embedded
from lint_helpers import PLAIN, SOFT_DOT, V1, curve, emitter, findings, picture, plist, v1, v2

PEX = (CASES / "plain.pex").read_text()
DESIGNER = json.loads((CASES / "plain.json").read_text())
RED_DOT = picture(lambda glow: (255, 0, 0, glow))
GLOW_ON_BLACK = picture(lambda glow: (glow, glow, glow, 255))
ASSET_ID = "11111111-2222-4333-8444-555555555555"


def pex(element, **attributes):
    text = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    changed, count = re.subn(f"<{element} [^>]*?(/?)>", rf"<{element} {text}\1>", PEX)
    assert count == 1
    return {"a.pex": changed}


def designer(**changes):
    return {"a.json": {**DESIGNER, **changes}}


def binary(**changes):
    return {"a.plist": plistlib.dumps(plistlib.loads(plist(**changes).encode()), fmt=plistlib.FMT_BINARY)}


def creator(**changes):
    return {"a.plist": plist(**changes), "fxgate.toml": 'target = "creator-3"'}


def textured(image, **changes):
    return {"a.plist": plist(**changes), "dot.png": image}


def namesakes(other, version):
    """Two effects of a Cocos2d-x game that embed their images under one name."""
    return {".cocos-project.json": {"engine_version": f"cocos2d-x-{version}"},
            **{f"Resources/{i}.plist": plist(textureFileName="e.png", textureImageData=embedded(image))
               for i, image in enumerate((SOFT_DOT, other))}}


def colored(start, end):
    names = ("Red", "Green", "Blue", "Alpha")
    return {f"{when}Color{name}": float(value) for when, color in (("start", start), ("finish", end))
            for name, value in zip(names, color)}


def cgbi():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    header = struct.pack(">IIBBBBB", 1, 1, 8, 6, 0, 0, 0)
    return (SOFT_DOT[:8] + chunk(b"CgBI", b"\x50\x00\x20\x06") + chunk(b"IHDR", header) +
            chunk(b"IDAT", zlib.compress(b"\0\xff\xff\xff\xff")[2:-4]) + chunk(b"IEND", b""))


def with_emitter_text(text):
    return {"a.fx.json": json.dumps(v2()).replace('"id"', text + ', "id"')}


DENSE = {"maxParticles": 1000, "speed": 100.0, "speedVariance": 60.0, **colored((1, .6, .3, 1), (1, .6, .3, 1))}
CLEAR = colored((1, 1, 1, 0), (1, 1, 1, 0))
BLACK = colored((0, 0, 0, 1), (0, 0, 0, 1))

# "SEVERITY RULE": (cases that must get it, cases that must not get the rule). A case is a plist's text, a JSON
# effect, or files by name.
RULES = {
    "error syntax": ([PLAIN[:900], {"a.pex": PEX[:600]}, {"a.json": json.dumps(DESIGNER)[:-40]},
                      {"a.fx.json": json.dumps(V1)[:-9]}, {"a.plist": binary()["a.plist"][:-20]}], [PLAIN]),
    "error file-unreadable": ([{"a.plist": None}], [PLAIN]),
    "error limit-exceeded": ([plist(maxParticles=5_000_000), v1(maxParticles=5_000_000)], [plist(maxParticles=12_800)]),
    "error version-unsupported": ([{**V1, "version": 4}], [V1, v2(), {**v2(), "version": 3}]),
    "error parent-invalid": tuple([{**v2(emitter(id="b", parent=parent, bornOn="path")), "version": 3}
                                   for parent in parents] for parents in (["nobody", "b"], ["main"])),
    "error type-invalid": ([v1(shape="cube"), v2(gravity=[0, 1]), plist(speed=[1])], [v1(blend="alpha")]),
    "note type-loose": ([v2(rate="30")], [v2()]),
    "error number-invalid": ([plist(angle="9O"), plist(gravityx=float("nan")), binary(speed=float("inf")),
                              pex("speed", value="1,5"), designer(speed="1,5"), v1(rate="1,5")],
                             [plist(angle="90"), plist(maxRadius="__maxRadius__")]),
    "error out-of-range": ([plist(maxParticles=-1), plist(emitterType=2), binary(particleLifespan=-1.0),
                            pex("particleLifeSpan", value=-1), designer(particleLifespan=-1), v1(rate=-1),
                            v1(subTexture=[0.5, 0, 0.75, 1]), v2(subTexture=[0, 0, 32, 32])],
                           [plist(speedVariance=-5.0), v1(subTexture=[0.5, 0, 0.5, 1])]),
    "error key-missing": ([{"version": 2, "emitters": [{"id": "a"}]}], [v2()]),
    "warning key-misspelt": ([plist(speed=None, sped=80.0), designer(gravityY=5), v1(subtexture=[0, 0, 1, 1]),
                              v2(drgg=1), plist(radialAccelVariance=None, radialAccelerationVariance=5.0),
                              plist(finishParticleSize=None, endSize=8.0),
                              {"a.pex": PEX.replace("blendFuncDestination", "blendFuncDest")},
                              {"a.pex": PEX.replace("speedVariance", "speedVarience")}], [{"a.pex": PEX}]),
    "note key-unknown": ([plist(soundEffect="boom"), v2(soundEffect="boom"), plist(endSize=8.0)], [PLAIN]),
    "warning key-duplicate": ([PLAIN.replace("<dict>", "<dict><key>speed</key><real>1</real>"),
                               with_emitter_text('"rate": 1'),
                               {"a.json": json.dumps(DESIGNER).replace("{", '{"speed": 1, ')},
                               {"a.pex": PEX.replace("<speed ", '<speed value="1"/><speed ')}], [PLAIN]),
    "warning key-ignored": ([plist(emissionRate=10.0), designer(emissionRate=10), creator(yCoordFlipped=-1)],
                            [plist(emissionRate=60.0), creator(emissionRate=10.0)]),
    "warning key-unused": ([v2(motion="polar", radius=5)], [v2()]),
    "warning editor-state": ([{**V1, "previewCamera": {"zoom": 2}}], [V1]),
    "warning value-misread": ([plist(rotationIsDir="NO")], [plist(rotationIsDir=False)]),
    "warning stray-content": ([PLAIN + "</dict>"], [PLAIN + "\n\n"]),
    "warning plist-binary": ([binary()], [PLAIN]),
    "warning plist-utf16": ([{"a.plist": PLAIN.encode("utf-16")}],
                            [{"a.plist": PLAIN.encode("utf-8-sig")}, {"a.pex": PEX.encode("utf-16")}]),
    "warning key-absent": ([pex("gravity", x=0), {"a.pex": re.sub("<speedVariance [^>]*>", "", PEX)}],
                           [{"a.pex": re.sub("<(rotationStart|maxRadius|duration) [^>]*>", "", PEX)}]),
    "note axis-assumed": ([designer(yCoordFlipped=-1)], [designer(yCoordFlipped=1)]),
    "error range-reversed": ([v1(speed=[9, 1]), v2(size={"start": [9, 1], "end": 1})], [v1(speed=[9, 9])]),
    "error id-duplicate": ([v2(emitter())], [v2(emitter(id="b"))]),
    "error curve-empty": ([v1(color=curve()), v2(speedCurve=curve())], [v1(size=curve(4))]),
    "error curve-unsorted": ([v1(size={"keys": curve(1, 2)["keys"][::-1]})], [v1(size={"keys": curve(1)["keys"] * 2})]),
    "error shape-params": ([v1(shape="box"), v2(shape="ring", shapeParams=[1])], [v1(shapeParams=[25, 3])]),
    "note bezier-straight": ([v1(size={"keys": [{"t": 0, "v": 9, "interp": "bezier"}, {"t": 1, "v": 1}]})], [V1]),
    "note generator-weak": ([V1, {**v2(), "rng": "xorshift32"}], [v2(), PLAIN]),
    "error blend-invalid": ([plist(blendFuncDestination=4), binary(blendFuncSource=777), designer(blendFuncSource=-1),
                             pex("blendFuncSource", value=2), creator(blendFuncSource=99), v1(blend="screen"),
                             v1(blend=2), v2(blend=["two", 1])],
                            [creator(blendFuncSource=2), plist(blendFuncSource=772), plist(blendFuncSource=0x8003)]),
    "error flip-invalid": ([plist(yCoordFlipped=False), plist(yCoordFlipped=0.9), binary(yCoordFlipped=2),
                            designer(yCoordFlipped=0), plist(yCoordFlipped=0, emitterType=1), v2(flip=0)],
                           [plist(yCoordFlipped=-1), plist(yCoordFlipped=True), creator(yCoordFlipped=0)]),
    "warning color-scale": ([plist(finishColorAlpha=255), binary(startColorVarianceRed=40.0),
                             designer(startColorBlue=128),
                             creator(startColorRed=255.0), pex("startColor", red=255, green=0, blue=0, alpha=1),
                             v1(color=curve([255, 0, 0, 1])), v2(color={"start": [1, 1, 1, 255], "end": [1, 1, 1, 0]})],
                            [plist(startColorRed=1.2), {**v2(color=curve([4, 2, 1, 1])), "colorSpace": "linear"}]),
    "warning color-stall": ([creator(particleLifespan=9.0),
                             creator(particleLifespan=4.0, **colored((1, 1, 1, .15), (1, 1, 1, 0))),
                             creator(particleLifespan=4.0, **colored((.12, .25, 1, 1), (0, 0, 0, 1))),
                             creator(particleLifespan=3.0, **colored((1, 1, 1, 1), (1, .7, 1, 0))),
                             {**v2(life=9, maxParticles=400, color={"start": [1, 1, 1, 1], "end": [1, 1, 1, 0]}),
                              "timing": "creator-3"}],
                            [plist(particleLifespan=9.0),
                             creator(particleLifespan=8.0, **colored((1, 1, 1, 1), (1, 1, .98, 0)))]),
    "note color-stall": ([creator(particleLifespan=4.0, **colored((1, 1, 1, .76), (1, 1, 1, .6)))],
                         [creator(particleLifespan=9.0, blendFuncSource=1, **colored((1, 1, 1, 1), (1, 1, 1, 0)))]),
    "warning duration-odd": ([plist(duration=-2.0), plist(duration=None), binary(duration=-0.5),
                              pex("duration", value=-3),
                              designer(duration=-100), v1(duration=0), v2(duration=-2)],
                             [v1(duration=0, rate=0), plist(duration=0.0, particleLifespan=0.0), plist(duration=0.5)]),
    "error never-visible": ([plist(maxParticles=0), plist(particleLifespan=0.01, particleLifespanVariance=0.0),
                             plist(**CLEAR),
                             plist(**BLACK), plist(startParticleSize=0.0, finishParticleSize=-1.0), designer(**CLEAR),
                             plist(blendFuncSource=0), plist(maxParticles=5, duration=0.1),
                             pex("maxParticles", value=0),
                             plist(blendFuncSource=1, blendFuncDestination=771, **CLEAR),
                             textured(picture(lambda glow: (255, 255, 255, 0))),
                             textured(picture(lambda glow: (0, 0, 0, glow))),
                             creator(particleLifespan=10.0, **colored((1, 1, 1, 0), (1, 1, 1, 1))),
                             v1(rate=0, burst=0), v1(size=curve(0, 0)), v1(life=[0, 0]), v2(rate=0, burst=5, prewarm=2),
                             v2(size=curve(0, 0, 9), color=curve([1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 1, 0])),
                             {"version": 2, "emitters": []}],
                            [plist(blendFuncSource=1, **CLEAR), plist(blendFuncDestination=771, **BLACK),
                             plist(startParticleSize=0.0), plist(particleLifespan=0.0),
                             plist(maxParticles=1, particleLifespan=40.0),
                             plist(maxParticles=1, startColorVarianceAlpha=0.1, **CLEAR), v2(delay=100),
                             v2(rate=0, bursts=[{"time": 100, "count": 5}]), v2(rate=0.01)]),
    "warning never-visible": ([v2(emitter(id="b", size=0))], [v2(emitter(id="b"))]),
    "warning frame-rate-dependent": ([plist(maxParticles=600, duration=0.0), binary(duration=0.01),
                                      designer(maxParticles=900, duration=0.005),
                                      plist(maxParticles=50, particleLifespan=0.1, duration=0.01),
                                      {**v2(emitter(id="b", rate=600, duration=0.01, delay=100)),
                                       "timing": "cocos2d-x"},
                                      plist(particleLifespan=0.025, particleLifespanVariance=0.0)],
                                     [plist(maxParticles=600, duration=0.1), plist(particleLifespan=0.0, duration=0.01),
                                      plist(particleLifespan=0.01, duration=0.01), v1(duration=0.01, rate=600)]),
    "warning pool-too-small": ([v1(rate=0, burst=300), v2(rate=200), v2(rate=1e6), v2(life=100),
                                v2(bursts=[{"count": 40, "cycles": -1, "interval": 0.25}])],
                               [v2(rate=100), v2(rate=1000, duration=0.05), plist(particleLifespanVariance=3.0)]),
    "note pool-too-small": ([creator(emissionRate=200.0)], [creator(emissionRate=50.0), creator(emissionRate=500.0)]),
    "note pool-too-large": ([v1(maxParticles=5000), plist(maxParticles=3000, duration=0.1)],
                            [plist(maxParticles=3000), plist(maxParticles=2000, duration=0.1), v2(maxParticles=200),
                             v2(maxParticles=3100, life=100)]),
    "warning too-many-quads": ([plist(maxParticles=12000)], [plist(maxParticles=12000, duration=0.2)]),
    "error value-non-finite": ([plist(speed=3e38, gravityy=3e38), v2(life=10, gravity=[0, 3e38, 0])],
                               [plist(speed=1e9)]),
    "warning value-huge": ([plist(gravityy=1e8), plist(rotationEnd=1e7), designer(startParticleSize=2e6),
                            v1(speed=[1e7, 1e7]),
                            plist(emitterType=1, maxRadius=1e7)], [plist(speed=5e5)]),
    "warning blend-solid-box": ([textured(GLOW_ON_BLACK, blendFuncDestination=771), plist(blendFuncDestination=0),
                                 v2(blend=[1, 1], texture="dot"), creator(blendFuncSource=1)],
                                [textured(GLOW_ON_BLACK),
                                 textured(picture(lambda glow: (255, 0, 0, 255)), blendFuncDestination=771)]),
    "note blend-fringe": ([plist(blendFuncDestination=771)],
                          [plist(blendFuncSource=1, blendFuncDestination=771), v1(blend="alpha")]),
    "note wash-out": ([plist(**DENSE)], [PLAIN, plist(**DENSE, blendFuncDestination=771),
                                         # A glow in one spot, and a beam.
                                         plist(**{**DENSE, "speed": 5.0, "speedVariance": 2.0}),
                                         plist(**DENSE, angleVariance=2.0),
                                         plist(**{**DENSE, **colored((1, 0, 0, 1), (1, 0, 0, 1))})]),
    "error texture-missing": ([plist(textureFileName="no.png"), designer(textureFileName="no.png"),
                               v2(texture={"file": "no.png"})],
                              [plist(textureFileName="no.png", textureImageData=embedded(SOFT_DOT))]),
    "error texture-case": ([designer(textureFileName="Dot.png"), v2(texture={"file": "DOT.png"})], [PLAIN]),
    "error texture-corrupt": ([textured(SOFT_DOT[:60]),
                               plist(textureFileName="no.png", textureImageData=embedded(SOFT_DOT)[:80])], [PLAIN]),
    "error texture-unsupported": ([{**textured(picture(lambda glow: (9, 9, 9, glow), "TIFF")),
                                    "fxgate.toml": 'target = "axmol"'}],
                                  [textured(picture(lambda glow: (9, 9, 9, glow), "TIFF"))]),
    "warning texture-two-sources": ([plist(textureImageData=embedded(RED_DOT))],
                                    [plist(textureImageData=embedded(SOFT_DOT))]),
    "warning texture-path": ([plist(textureFileName="img\\dot.png"), plist(textureFileName="/Users/me/dot.png"),
                              designer(textureFileName="C:/art/dot.png")], [PLAIN]),
    "note texture-path": ([plist(textureFileName="C:\\Editor\\fire.png", textureImageData=embedded(SOFT_DOT))],
                          [plist(textureFileName="fire.png", textureImageData=embedded(SOFT_DOT))]),
    "warning texture-cgbi": ([textured(cgbi())], [PLAIN]),
    "note texture-unchecked": ([textured(b"PVR\x03" + bytes(60))], [PLAIN]),
    "note texture-name-clash": ([namesakes(RED_DOT, version) for version in ("2.2.6", "3.6")],
                                [namesakes(SOFT_DOT, "2.2.6"),
                                 *(namesakes(RED_DOT, version) for version in ("3.7", "3.17.2", "4.0"))]),
    "warning atlas-key-unresolved": ([v1(texture="spark")], [v1(texture="dot")]),
    "warning asset-id-unresolved": ([creator(spriteFrameUuid=ASSET_ID)],
                                    [{**creator(spriteFrameUuid=ASSET_ID),
                                      "dot.png.meta": {"subMetas": {"dot": {"uuid": ASSET_ID}}}}]),
}

# These need settings, flags, another command or another kind of file.
TESTED_ELSEWHERE = {
    "gate/test_leaving_the_gate.py": "baseline-unchecked",
    "test_components.py": "component-asset-missing component-blank components-ungated prefab-invalid",
    "test_components_3d.py": "burst-stalls component-stand-in gradient-open-end limit-compounds range-not-random",
    "test_config.py": "budget-area budget-draw-calls budget-particles budget-texture-bytes",
    "test_export_plist.py": "export-loss",
    "test_usage.py": "effect-missing effect-unused",
    "gate/test_conversions_keep.py": "conversion-loss result-invalid",
    "gate/test_conversion_leftovers.py": "output-stale",
    "test_migrate.py": "conversion-mismatch look-changed output-exists output-unwritable",
    "test_replay_hash.py": """baseline-damaged baseline-missing baseline-orphaned baseline-outdated replay-changed
        replay-reshuffled""",
    "test_saved_forms.py": "dump-invalid",
    "test_scene_validate.py": """scene-degraded scene-file-unusable scene-name-unknown scene-never-plays
        scene-over-budget scene-too-slow""",
    "in_memory/logic_only_test.cpp": "baseline-partial",
    "in_memory/scene_budget_test.cpp": "scene-draw-calls",
    "test_materials.py": "material-effect material-value shader-attribute shader-device-limit",
    "test_shader_migrate.py": "shader-migration",
    "test_shader_replay.py": "replay-unsupported shader-draws-nothing shader-not-run shader-out-of-bounds",
    "test_shader_validate.py": """shader-compile shader-dialect shader-entry shader-include shader-key-ignored
        shader-layout shader-macro shader-needs-grid shader-not-compiled shader-obsolete shader-old-name
        shader-precision shader-property shader-sprite-space shader-state-invalid shader-syntax shader-uniform-unset
        shader-uniform-unused shader-variant shader-varying""",
    "test_validate_accepted.py": "accepted-stale",
    "test_validate_fix.py": "fix-failed",
    "test_version_3_validate.py": "burst-too-late flipbook-miscut",
}


def rules_found(root, case):
    project = Project(root)
    if isinstance(case, str) or "emitters" in case:
        case = {"a.plist" if isinstance(case, str) else "a.fx.json": case}
    for name, content in {"dot.png": SOFT_DOT, **case}.items():
        if content is None:
            (root / name).symlink_to("nowhere")
        else:
            project.write(name, content)
    found = defaultdict(set)
    for finding in findings(project):
        found[finding["rule"]].add(finding["severity"])
    return found


def each(side):
    return [pytest.param(*name.split(), case, id=f"{name} {i}") for name, sides in RULES.items()
            for i, case in enumerate(sides[side])]


@pytest.mark.parametrize("severity, rule, case", each(0))
def test_fails(tmp_path, severity, rule, case):
    found = rules_found(tmp_path, case)
    assert found.get(rule) == {severity}, dict(found)


@pytest.mark.parametrize("severity, rule, case", each(1))
def test_passes(tmp_path, severity, rule, case):
    found = rules_found(tmp_path, case)
    assert rule not in found and not any("error" in severities for severities in found.values()), dict(found)


def test_every_rule_has_both_or_is_tested_elsewhere(project):
    tested = {name.split()[1] for name, sides in RULES.items() if all(sides)}
    for module, rules in TESTED_ELSEWHERE.items():
        tested |= set(rules.split()) & set(re.findall(r"[\w-]+", (Path(__file__).parent / module).read_text()))
    assert {line.split()[0] for line in project.run("explain").stdout.splitlines()} == tested


@pytest.mark.parametrize("row", csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"),
                         ids=lambda row: f"{row['file']} {row['target']}")
def test_reported_faults(project, row):
    report = project.json("validate", CASES / row["file"], "--target", row["target"], "--show", "warning",
                          status=int(row["expect"].startswith("error")))
    found = {f"{finding['severity']} {finding['rule']}" for finding in report["findings"]}
    assert not found if row["expect"] == "clean" else row["expect"] in found | {"no error"}


def test_a_blend_for_premultiplied_textures_is_mended_on_creator(project):
    project.plist("a.plist", blendFuncSource=1, blendFuncDestination=771)
    project.run("validate", ".", "--target", "creator-3", "--fix-rule", "blend-solid-box", "--fail-on", "warning")
    assert plistlib.loads((project.root / "a.plist").read_bytes())["blendFuncSource"] == 770


def test_the_suggested_pool_is_the_peak_and_three_tenths(project):
    project.write("a.fx.json", v2(rate=0, burst=1000))
    project.write("b.fx.json", v2(rate=0, burst=100, maxParticles=5000))
    project.plist("c.plist", maxParticles=3000, duration=0.1)
    small, large, legacy = (f for f in findings(project) if f["rule"].startswith("pool-"))
    assert small["help"].endswith("write 1300") and "write 130," in large["help"]
    assert "sets the rate" in legacy["help"] and "fix" not in legacy


def test_a_pool_that_is_far_too_small_is_not_simply_raised(project):
    project.write("a.fx.json", v2(rate=0, burst=200, maxParticles=50))
    project.write("b.fx.json", v2(rate=0, burst=1649, maxParticles=50))
    near, far = findings(project)
    assert near["help"].startswith("write 260,")
    assert far["help"].startswith("lower the rate") and "asks for about 1,600 at once" in far["message"]


def test_what_never_shows_is_not_also_blamed_on_the_frame_rate(project):
    project.plist("none.plist", maxParticles=40, duration=0.01)
    project.plist("some.plist", maxParticles=200, duration=0.01)
    assert [(f["path"], f["rule"]) for f in findings(project) if f["severity"] != "note"] == [
        ("none.plist", "never-visible"), ("some.plist", "frame-rate-dependent")]


def test_a_solar2d_game_is_told_of_its_axis_once(project):
    for name in "a.json", "b.json":
        project.write(name, designer(yCoordFlipped=-1)["a.json"])
    project.write("dot.png", SOFT_DOT)

    def told():
        return [f["path"] for f in findings(project) if f["rule"] == "axis-assumed"]
    assert told() == ["a.json", "b.json"]
    project.write("main.lua", "")
    project.write("build.settings", "")
    assert told() == ["a.json"]


def test_the_suggested_pool_drops_no_birth(project):
    """A pool that drops nothing replays as one without a limit does."""
    draw = random.Random(1)
    for i in range(40):
        bursts = [{"time": draw.random(), "count": 30, "cycles": draw.choice([1, 3, -1]),
                   "interval": draw.random() + .05}]
        settings = {"rate": draw.choice([0, 50, 400]), "burst": 9, "life": sorted([draw.random(), 3 * draw.random()]),
                    "duration": draw.choice([-1, 0.3, 2]), "delay": draw.choice([0, 1]),
                    "prewarm": draw.choice([0, 0.5]),
                    "bursts": bursts[:i % 2]}
        project.write(f"tight/{i}.fx.json", v2(maxParticles=1, **settings))
        project.write(f"roomy/{i}.fx.json", v2(maxParticles=5000, **settings))
    project.run("validate", "tight", "--fix-rule", "pool-too-small", status=None)
    tight, roomy = (project.run("replay-hash", folder).stdout.split()[::2] for folder in ("tight", "roomy"))
    assert len(tight) == 40 and tight == roomy
