"""Each target plays and reads a legacy file as its engine does, and simulation 1 as it always did."""
import csv
import json
import math
import plistlib
import re
from collections import defaultdict

import pytest
from conftest import CASES, FIXTURES
from lint_helpers import PLAIN, findings
from scene_support import SCENE, burning

CREATORS = ["creator-2-old", "creator-2", "creator-3-old", "creator-3"]
TARGETS = ["cocos2d-x-2", "cocos2d-x-3", "cocos2d-x-4", "axmol", *CREATORS]
PEX = (CASES / "plain.pex").read_text()
CERTAIN = {"particleLifespanVariance": 0.0, "angleVariance": 0.0, "speedVariance": 0.0}


def by_frame(path):
    frames = defaultdict(list)
    for row in csv.DictReader(path.read_text().splitlines()):
        frames[int(row["frame"])].append({key: float(row[key]) for key in "x y size rotation r g b a".split()})
    return frames


def played(project, effect, target, frames, *words):
    project.run("replay-hash", effect, "--target", target, "--frames", frames, "--dump", "out.csv", *words)
    dump = project.root / "out.csv"
    result = by_frame(dump)
    dump.unlink()
    return result


def hash_of(project, effect, target, *words):
    return project.run("replay-hash", effect, "--target", target, *words).stdout.split()[0]


def said(project, target, rule):
    return [f for f in findings(project, "--target", target) if f["rule"] == rule]


def with_value(project, key, element):
    """plain.plist with an element that plistlib would not write."""
    project.plist("a.plist")
    rest = re.sub(rf"<key>{key}</key>\s*<.*?</\w+>", "", PLAIN)
    project.write("a.plist", rest.replace("</dict>", f"<key>{key}</key>{element}</dict>"))


def migrated(project, target):
    project.run("migrate", "a.plist", "--target", target, "--out", target)
    return json.loads((project.root / target / "a.fx.json").read_text())["emitters"][0]


@pytest.mark.parametrize("trace", sorted(FIXTURES.glob("engine/others/*/*.csv")),
                         ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_target_follows_the_trace_of_its_engine(project, trace):
    ours = played(project, FIXTURES / f"engine/exact/{trace.stem}.plist", trace.parent.name, 90)
    theirs = by_frame(trace)

    def near(one, other):
        return all(abs(one[key] - want) <= (0.001 if key in "rgba" else 0.02 + 2e-4 * abs(want))
                   for key, want in other.items())

    assert [len(ours[frame]) for frame in range(1, 91)] == [len(theirs[frame]) for frame in range(1, 91)]
    assert all(any(near(one, other) for one in ours[frame]) for frame in theirs for other in theirs[frame])


def creator_levels(target, life, start, end, fps):
    """One particle's colour byte in each frame of its life, by the engine's arithmetic in doubles."""
    byte = round if target == "creator-3" else math.floor
    state = byte(start * 255)
    slope = (byte(end * 255) - state) / life
    levels = []
    while (life := life - 1 / fps) > 0:
        state += slope * (1 / fps)
        levels.append(byte(min(max(state, 0), 255)))
        state = state if target == "creator-2" else levels[-1]
    return levels


@pytest.mark.parametrize("target", CREATORS[1:])
@pytest.mark.parametrize("life, fps", [(0.5, 60), (0.8, 60), (1.2, 60), (1.2000000476837158, 60), (1.7, 30), (3.4, 60),
                                       (4.25, 60), (8.5, 60), (0.7, 50)])
def test_creators_life_and_colours_are_those_of_doubles(project, target, life, fps):
    ends = {"Red": (1.0, 0.0), "Green": (0.0, 1.0), "Blue": (0.0, 0.8), "Alpha": (0.9, 0.3)}
    colors = {f"{side}Color{name}": end for name in ends for side, end in zip(["start", "finish"], ends[name])}
    project.plist("a.plist", maxParticles=1, emissionRate=1000.0, duration=0.0, particleLifespan=life, **CERTAIN,
                  **colors)
    frames = played(project, "a.plist", target, 520, "--fps", fps)
    for name, (start, end) in ends.items():
        shown = [round(particles[0][name[0].lower()] * 255) for particles in frames.values()]
        assert shown == creator_levels(target, life, start, end, fps), name


@pytest.mark.parametrize("duration", [0.1, 0.10000000149011612, 0.25, 0.3, 0.30000001192092896, 0.5])
def test_creators_duration_is_a_double(project, duration):
    project.plist("a.plist", maxParticles=100, emissionRate=61.0, duration=duration, particleLifespan=9.0, **CERTAIN)
    elapsed = steps = 0
    while elapsed <= duration:
        elapsed, steps = elapsed + 1 / 60, steps + 1
    assert len(played(project, "a.plist", "creator-3", 50)[50]) == steps


@pytest.mark.parametrize("target", TARGETS)
def test_a_plist_survives_migrate_and_export(project, target):
    # Every byte that a colour can be, so that none slips a level on its way through decimals.
    for i in range(0, 256, 16):
        keys = [key for key in plistlib.loads(PLAIN.encode()) if "Color" in key]
        project.plist(f"fx/{i}.plist", **{key: (i + n + 0.3) / 255 for n, key in enumerate(keys)}, maxParticles=9,
                      particleLifespan=[0.2, 0.20000000298023224][i // 16 % 2], particleLifespanVariance=i // 128 / 10,
                      duration=0.30000000000000004, emitterType=i // 32 % 2, minRadiusVariance=4.5, maxRadius=7.5,
                      configName="a", yCoordFlipped=-1)
    project.run("migrate", "fx", "--target", target, "--out", "json")
    project.run("export-plist", "json", "--target", target, "--out", "back")
    hashes = [[line.split()[0] for line in project.run("replay-hash", folder, "--target", target).stdout.splitlines()]
              for folder in ("fx", "json", "back")]
    assert len(set(hashes[0])) == 16 and hashes[0] == hashes[1] == hashes[2]
    back = plistlib.loads((project.root / "back/16.plist").read_bytes())
    assert back["minRadiusVariance"] == 4.5 and back["yCoordFlipped"] == -1


def test_version_2_changes_only_what_was_wrong(project):
    tie = FIXTURES / "engine/exact/e01.plist"
    for target in ("cocos2d-x-3", "cocos2d-x-4", "axmol"):
        assert hash_of(project, tie, target, "--simulation", 1) == hash_of(project, tie, target)
    project.plist("a.plist", particleLifespan=0.5, **CERTAIN)
    old, new = (hash_of(project, "a.plist", "creator-3", "--simulation", version) for version in (1, 2))
    assert old != new
    # A stored effect means the same under both.
    for version, timing, expected in ((1, "creator-3", old), (2, "creator-3.8.4", new)):
        project.run("migrate", "a.plist", "--target", "creator-3", "--simulation", version, "--out", timing)
        assert f'"timing": "{timing}"' in (project.root / timing / "a.fx.json").read_text()
        assert {hash_of(project, timing, "creator-3", "--simulation", each) for each in (1, 2)} == {expected}


@pytest.mark.parametrize("key, element", [("particleLifespan", "<real>0.5</real>"), ("maxRadius", "<real/>"),
                                          ("emissionRate", "<string>0</string>")])
def test_a_baseline_of_version_1_holds_and_stays(project, key, element):
    with_value(project, key, element)
    path = project.root / "a.plist"
    path.write_text(re.sub(r"(LifespanVariance</key>\s*<real>)[^<]*", r"\g<1>0", path.read_text()))
    project.run("replay-hash", "--update", "a.plist", "--target", "creator-3", "--simulation", 1)
    baseline = project.root / "baselines/a.plist.baseline"
    recorded = baseline.read_text()
    assert "simulation 1" in recorded
    assert project.json("replay-hash", "--check", "a.plist")["findings"] == []
    project.run("replay-hash", "--update", "a.plist")
    assert baseline.read_text() == recorded
    project.run("replay-hash", "--check", "a.plist", "--simulation", "latest", status=1)


@pytest.mark.parametrize("target, key, element, parameter, expected", [
    ("cocos2d-x-2", "speed", "<string>1.23456789e2</string>", "speed", {"base": 123.45679, "spread": 20}),
    ("cocos2d-x-2", "maxParticles", "<real>5e1</real>", "maxParticles", 5),
    ("cocos2d-x-2", "rotationIsDir", "<real>0.0</real>", "alignToLaunch", True),
    ("cocos2d-x-2", "rotationIsDir", "<string></string>", "alignToLaunch", None),
    ("cocos2d-x-2", "yCoordFlipped", "<integer>-1</integer>", "flip", None),
    ("creator-2", "blendFuncSource", "<integer>2</integer>", "blend", [2, "one"]),
    ("creator-3-old", "blendFuncSource", "<integer>2</integer>", "blend", "additive"),
    ("creator-2", "blendFuncDestination", "<integer>0</integer>", "blend", None),
])
def test_a_value_is_read_as_the_engine_reads_it(project, target, key, element, parameter, expected):
    with_value(project, key, element)
    assert migrated(project, target).get(parameter) == expected


@pytest.mark.parametrize("target, verdict", [("creator-2", 1), ("creator-2-old", 1), ("creator-3", 0)])
def test_creator_2_takes_an_absent_position_type_for_relative(project, target, verdict):
    project.plist("absent.plist")
    project.plist("free.plist", positionType=0)
    project.plist("relative.plist", positionType=1)
    project.run("diff-frames", "absent.plist", "free.plist", "--target", target, status=verdict)
    project.run("diff-frames", "absent.plist", "relative.plist", "--target", target, status=1 - verdict)


@pytest.mark.parametrize("key, element, rule, severity, words, targets", [
    ("blendFuncSource", "<integer>776</integer>", "blend-invalid", "warning", "importer", CREATORS[2:]),
    ("blendFuncSource", "<string>770</string>", "blend-invalid", "warning", "importer", CREATORS[2:]),
    ("blendFuncSource", "<integer>2</integer>", "blend-invalid", "error", "no OpenGL", TARGETS[:6]),
    ("emissionRate", "<string>0</string>", "number-invalid", "error", "no particle", CREATORS),
    ("emissionRate", "<string>0.0</string>", "number-invalid", "error", "no particle", CREATORS),
    ("emissionRate", "<string>60/s</string>", "number-invalid", "error", "NaN", CREATORS),
    ("maxRadius", "<real/>", "number-invalid", "error", "cannot load", CREATORS),
    ("notes", "<array><integer></integer></array>", "number-invalid", "error", "cannot load", CREATORS),
    ("maxRadius", "<real> </real>", "number-invalid", "error", "", []),
    ("", "<real>1</real>", "syntax", "error", "cannot load", CREATORS),
    ("yCoordFlipped", "<integer>-1</integer>", "key-ignored", "warning", "TARGET never", ["cocos2d-x-2", *CREATORS]),
])
def test_a_fault_is_reported_on_the_targets_that_have_it(project, key, element, rule, severity, words, targets):
    with_value(project, key, element)
    for target in TARGETS:
        found = said(project, target, rule)
        assert [f["severity"] for f in found] == [severity] * (target in targets), target
        assert all(words.replace("TARGET", target) in f["message"] for f in found)


@pytest.mark.parametrize("element", ["<real/>", "<real></real>"])
def test_an_empty_number_is_mended(project, element):
    with_value(project, "maxRadius", element)
    project.run("validate", "a.plist", "--target", "creator-3", "--fix")
    assert plistlib.loads((project.root / "a.plist").read_bytes())["maxRadius"] == 0


@pytest.mark.parametrize("changes", [{"maxParticles": 0, "particleLifespan": 0.0}, {"particleLifespan": -1.0}])
def test_only_the_engines_that_crash_are_said_to(project, changes):
    project.plist("a.plist", **changes)
    crashing = [target for target in TARGETS
                if any("crashes" in f["message"] for f in said(project, target, "out-of-range"))]
    assert crashing == ["cocos2d-x-3", "cocos2d-x-4", "axmol"]


@pytest.mark.parametrize("rule", ["plist-binary", "plist-utf16"])
def test_only_cocos2dx_has_apples_parser(project, rule):
    binary = plistlib.dumps(plistlib.loads(PLAIN.encode()), fmt=plistlib.FMT_BINARY)
    content = binary if rule == "plist-binary" else PLAIN.encode("utf-16")
    project.plist("a.plist").write_bytes(content)
    assert [said(project, target, rule)[0]["severity"] for target in TARGETS] == ["warning"] * 3 + ["error"] * 5


@pytest.mark.parametrize("life, start, end, rounded, cut", [
    (1.0, 0.0, 1.0, None, None),
    (6.0, 0.0, 1.0, None, "leaves it at 0"),
    (10.0, 1.0, 0.0, "leaves it at 1", "drops it to 0 within 4.2 s"),
    (3.0, 1.0, 0.96, None, "drops it to 0.29 within 3 s"),
    (4.3, 1.0, 0.0, None, None),
])
def test_a_slow_fade_is_judged_by_each_colour_model(project, life, start, end, rounded, cut):
    flat = {f"{side}Color{name}": 1.0 for side in ("start", "finish") for name in ("Red", "Green", "Blue")}
    project.plist("a.plist", particleLifespan=life, startColorAlpha=start, finishColorAlpha=end, **flat, **CERTAIN)
    for target, words in zip(CREATORS, (cut, None, cut, rounded)):
        messages = [f["message"] for f in said(project, target, "color-stall")]
        assert len(messages) == bool(words) and all(message.endswith(words) for message in messages), target


@pytest.mark.parametrize("element, value, rule", [("blendFuncSource", 776, "blend-invalid"),
                                                  ("finishParticleSize", -1, "value-misread"),
                                                  ("rotationIsDir", "true", "key-ignored"),
                                                  ("emissionRate", 5, "key-ignored")])
def test_a_pex_is_judged_by_starling(project, element, value, rule):
    project.plist("a.plist").unlink()
    rest = re.sub(f"<{element} [^>]*>", "", PEX)
    project.write("a.pex", rest.replace("<speed ", f'<{element} value="{value}"/><speed '))
    [finding] = said(project, "cocos2d-x-3", rule)
    assert "Starling" in finding["message"] and (finding["severity"] == "note") == (rule == "value-misread")


def test_designer_json_is_judged_by_solar2d(project):
    values = plistlib.loads(project.plist("a.plist", finishParticleSize=-1.0).read_bytes())
    project.write("a.json", values)
    [finding] = said(project, "cocos2d-x-3", "value-misread")
    assert finding["path"].endswith("a.json") and "Solar2D" in finding["message"]


def test_a_scene_keeps_the_version_of_its_baseline(project):
    project.plist("a.plist", particleLifespan=0.5, **CERTAIN)
    project.write(SCENE, burning(effects={"burning": "a.plist"}))
    project.run("replay-hash", "--update", SCENE, "--target", "creator-3", "--simulation", 1)
    baseline = project.root / f"baselines/{SCENE}.baseline"
    recorded = baseline.read_text()
    assert project.json("replay-hash", "--check", SCENE)["findings"] == []
    project.run("replay-hash", "--update", SCENE)
    assert "versions 1 1" in recorded and baseline.read_text() == recorded
    project.run("replay-hash", "--check", SCENE, "--simulation", "latest", status=1)
