"""--fix-rule fits an effect of any format to its budget. stats is the judge of the result."""
import json
import plistlib

import pytest
from component_support import Game, asset, node, particles, prefab, scene
from conftest import CASES, plain_plist
from lint_helpers import curve, v1

SCREEN = 1280 * 720
MANY = {"version": 2, "emitters": [
    {"id": "flash", "maxParticles": 3, "burst": 3, "size": 33},
    {"id": "stream", "maxParticles": 1500, "rate": 1234.5, "speed": 90, "angle": [0, 360],
     "size": {"keys": [{"t": 0, "v": 90}, {"t": 0.75, "v": 150}], "scale": [0.5, 1.25]}},
    {"id": "puffs", "maxParticles": 900, "burst": 300, "bursts": [{"time": 0.5, "count": 555}],
     "size": {"start": [60, 120], "end": {"base": 100, "spread": 30}}}]}
HEAVY = {"maxParticles": 1777, "startParticleSize": 150.0, "finishParticleSize": -1.0, "emissionRate": 1777.0,
         "particleLifespan": 1.0}
FILES = {
    "a.plist": plain_plist(**HEAVY),
    "brief.plist": plain_plist(**{**HEAVY, "maxParticles": 9000, "emissionRate": None, "duration": 0.2}),
    "binary.plist": plistlib.dumps(plistlib.loads(plain_plist(**HEAVY)), fmt=plistlib.FMT_BINARY),
    "designer.json": plistlib.loads(plain_plist(**HEAVY)),
    "a.fx.json": MANY,
    "old.fx.json": v1(maxParticles=3000, rate=2500, life=[1, 1], size=curve(140, 100)),
}


def cost(project, *words):
    row, = project.csv("stats", *words, "--profile", "mobile", "--seeds", 1)
    return int(row["peak_count"]), float(row["covered_area"]) / SCREEN


def budget_findings(project, *words):
    found = project.json("validate", *words, "--profile", "mobile", status=None)["findings"]
    return {each["rule"]: each.get("fix") for each in found if each["rule"].startswith("budget-")}


@pytest.mark.parametrize("target", ["cocos2d-x-3", "creator-3"])
@pytest.mark.parametrize("name", FILES)
def test_each_budget_is_kept_and_mostly_used(project, name, target):
    project.write("dot.png", (CASES / "dot.png").read_bytes())
    words = [name, "--target", target]
    project.write(name, FILES[name])
    assert budget_findings(project, *words) == {"budget-particles": "changes-look", "budget-area": "changes-look"}
    assert "budget-particles" in budget_findings(project, *words, "--fix")
    assert "budget-particles" not in budget_findings(project, *words, "--fix-rule", "budget-particles")
    assert 0.85 * 400 <= cost(project, *words)[0] <= 400
    project.write(name, FILES[name])
    assert "budget-area" not in budget_findings(project, *words, "--fix-rule", "budget-area")
    assert 0.8 * 4 <= cost(project, *words)[1] <= 4
    project.write(name, FILES[name])
    assert budget_findings(project, *words, "--fix-rule", "budget-area", "--fix-rule", "budget-particles") == {}


def test_the_numbers_are_round_and_what_costs_little_stays(project):
    path = project.write("a.fx.json", MANY)
    before = path.read_bytes()
    words = ["validate", "a.fx.json", "--profile", "mobile", "--fix-rule", "budget-area"]
    assert '-   "rate": 1234.5,' in project.run(*words, "--diff", status=1).stdout and path.read_bytes() == before
    project.run(*words, status=None)
    flash, stream, puffs = json.loads(path.read_text())["emitters"]
    assert flash == MANY["emitters"][0]
    assert stream["size"]["scale"] == [0.5, 1.25] and [key["t"] for key in stream["size"]["keys"]] == [0, 0.75]
    for number in (stream["rate"], stream["maxParticles"], puffs["bursts"][0]["count"], *puffs["size"]["start"]):
        assert number == float(f"{number:.2g}")
    assert stream["maxParticles"] >= stream["rate"] and puffs["size"]["start"][0] < 60


def test_components_are_fitted_unless_their_plist_has_the_numbers(project):
    game = Game(project)
    heavy = {"_totalParticles": 2000, "emissionRate": 1900}
    path = game.add("a.scene", scene(node("A", particles("a", **heavy)), node("B", particles("b", **heavy))))
    assert budget_findings(project, path, "--fix-rule", "budget-particles") == {}
    assert 0.85 * 400 <= cost(project, "assets/a.scene#B")[0] <= 400
    game.plist("fire.plist", **HEAVY)
    path = game.add("b.prefab", prefab(node("Root", particles(_custom=False, _file=asset("fire.plist"),
                                                              _positionType=2), scale=2)))
    project.write("fxgate.toml", 'exclude = ["**/fire.plist"]\n')
    assert budget_findings(project, path) == {"budget-particles": None, "budget-area": None}


def test_the_pool_of_a_component(project):
    path = Game(project).one(_totalParticles=5000)
    project.run("validate", path, "--fix-rule", "pool-too-large")
    pool, = (each["_totalParticles"] for each in json.loads(path.read_text()) if "_totalParticles" in each)
    assert 30 * 1.3 <= pool <= 32 * 1.3  # 30 a second, which live for one.
