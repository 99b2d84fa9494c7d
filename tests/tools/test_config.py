"""fxgate.toml."""
import re
import shutil
import tomllib

import pytest
from conftest import CASES, ROOT, Project, validator
from lint_helpers import SOFT_DOT, faults, findings, plist, v2, emitter

SCHEMA = validator("settings-1")


@pytest.mark.parametrize("text, message", [
    ('\ntraget = "axmol"', '2:1: there is no setting "traget"; did you mean "target"?'),
    ('colour = 1', 'there is no setting "colour"'),
    ('fail_on = "note"', 'did you mean "fail-on"?'),
    ('target = "axmoll"', 'did you mean "axmol"?'),
    ('version = 2', "reads version 1"),
    ('include = 5', "include must be"),
    ('exclude = [""]', "cannot be empty"),
    ('[replay]\nfsp = 30', '2:1: there is no setting "fsp"'),
    ('[replay]\nfps = 0', "fps is 0"),
    ('[replay]\nfps = "29,97"', "not a number"),
    ('[tolerance]\nposition = -1', "position is -1"),
    ('[severity]\nwash-out = "loud"', "note, warning, error or off"),
    ('[[waiver]]\npaths = "a"\nrules = "syntax"', 'has no "reason"'),
    ('[[waiver]]\npaths = "a"\nrules = "syntax"\nreason = " "', "needs a reason"),
    ('[[waiver]]\npath = "a"\nrules = "syntax"\nreason = "x"', 'did you mean "paths"?'),
    ('[[budget]]\nparticle = 5', 'did you mean "particles"?'),
    ('[profiles.a.cost]\nlights-ms = 1', 'did you mean "light-ms"?'),
    ('[profiles.a]\nscreen = [1]', "[width, height]"),
])
def test_reader_and_schema_refuse(project, text, message):
    project.write("fxgate.toml", text)
    assert message in project.run("validate", ".", "--allow-empty", status=2).stderr
    assert not SCHEMA.is_valid(tomllib.loads(text))


@pytest.mark.parametrize("text, message", [
    ('target = "axmol"\ntarget = "axmol"', "fxgate.toml:2:"),
    ('target = axmol', "fxgate.toml:1:"),
    ('[severity]\nwashout = "off"', 'did you mean "wash-out"?'),
    ('profile = "mobil"', 'did you mean "mobile"?'),
    ('[profiles.a]\nbase = "a"', 'no profile "a"'),
    ('textures = ["absent"]', 'no folder "absent"'),
    ("exclude = ['fx\\old']", "backslash"),
    ('[[budget]]\ntexture-bytes = "4 megs"', "4 MiB"),
    ('[[budget]]\npaths = "fx/*.{plist,pex}"', "a pattern for each"),
    ('[[budget]]\npaths = []', "has no paths"),
    ('[[budget]]\nscreens = nan', "screens is nan"),
    pytest.param("a" + ".a" * 200_000 + " = 1", "dots", id="deep key"),
])
def test_reader_refuses(project, text, message):
    project.write("fxgate.toml", text)
    assert message in project.run("validate", ".", "--allow-empty", status=2).stderr


def test_the_examples_of_the_manual_are_valid(project):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/reference/settings.md").read_text(), re.S)
    (project.root / "Resources/images").mkdir(parents=True)
    for folder in ("boss", "old"):
        project.plist(f"Resources/fx/{folder}/a.plist", maxParticles=500, particleLifespanVariance=0.0)
    # The first leaves out old/ and lets a boss have 900 particles. The second allows 250 anywhere.
    for example, effects, over_budget in zip(examples, (1, 2), (0, 2), strict=True):
        project.write("fxgate.toml", example)
        report = project.json("validate", ".", status=int(over_budget > 0))
        assert report["summary"]["effects"] == effects
        assert [finding["rule"] for finding in report["findings"]].count("budget-particles") == over_budget
        SCHEMA.validate(tomllib.loads(example))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_nearest_file_counts_and_flags_win(project, encoding):
    project.write("fxgate.toml", '# é\r\ntarget = "cocos2d-x-4"\r\n'.encode(encoding))
    project.write("a/b/tiff.plist", (CASES / "embedded-tiff.plist").read_bytes())
    below = Project(project.root / "a")
    assert faults(below) == ["b/tiff.plist texture-unsupported"]
    assert faults(below, "--target", "cocos2d-x-3") == []
    assert faults(below, "--config", project.write("other.toml", "")) == []


def test_include_exclude_and_texture_folders(project):
    for name in ("fx/a.plist", "fx/old/b.plist", "ui/c.plist"):
        project.write(name, plist())
    project.write("images/dot.png", SOFT_DOT)
    project.write("fxgate.toml", 'include = ["fx"]\nexclude = ["**/old"]')
    assert faults(project) == ["fx/a.plist texture-missing"]
    project.write("fxgate.toml", 'textures = ["images"]')
    assert faults(project) == []


def test_severities(project):
    project.plist("a.plist", duration=-2.0)
    for level, expected in (("error", ["error"]), ("note", ["note"]), ("off", [])):
        project.write("fxgate.toml", f'[severity]\nduration-odd = "{level}"')
        assert [f["severity"] for f in findings(project) if f["rule"] == "duration-odd"] == expected


def test_fail_on(project):
    project.plist("a.plist", duration=-2.0)
    project.write("fxgate.toml", 'fail-on = "warning"')
    assert "duration-odd" in project.run("validate", ".", "--show", "error", status=1).stdout
    project.run("validate", ".", "--fail-on", "error")


def test_a_waiver_covers_its_paths_and_rules_alone(project):
    project.write("fx/code/a.plist", plist(duration=-2.0))
    project.write("fx/b.plist", plist())
    project.write("fxgate.toml", '[[waiver]]\npaths = ["fx/code"]\nrules = ["texture-missing"]\nreason = "Set in code"')
    assert faults(project) == ["fx/b.plist texture-missing", "fx/code/a.plist duration-odd"]
    assert Project(project.root / "fx/code").json("validate", "a.plist")["summary"]["waived"] == 1


def test_budgets_by_profile_and_folder(project):
    for name in ("a.plist", "boss/b.plist", "boss/ui/c.plist"):
        project.plist(name, maxParticles=600)
    assert faults(project) == faults(project, "--profile", "desktop") == []
    assert len(faults(project, "--profile", "mobile")) == 3
    project.write("fxgate.toml", """profile = "mobile"
        [[budget]]
        paths = ["boss"]
        profile = "desktop"
        [[budget]]
        paths = ["boss/ui"]
        particles = 50""")
    assert faults(project) == ["a.plist budget-particles", "boss/ui/c.plist budget-particles"]
    assert "desktop or mobile" in project.run("validate", ".", "--profile", "tv", status=2).stderr


@pytest.mark.parametrize("rule, setting, fits, exceeded", [
    ("budget-particles", "particles", 12, 11),
    ("budget-area", "screens", 3.01, 2.99),  # 12 quads of 50 x 50 on a screen of 100 x 100
    ("budget-draw-calls", "draw-calls", 2, 1),
    ("budget-texture-bytes", "texture-bytes", '"4 KiB"', 4095),  # one texture of 32 x 32
])
def test_each_budget_at_its_edge(project, rule, setting, fits, exceeded):
    puff = {"rate": 0, "burst": 4, "size": 50, "texture": {"file": "dot.png"}}
    project.write("dot.png", SOFT_DOT)
    project.write("a.fx.json", v2(emitter(id="b", **puff), emitter(id="c", blend="additive", **puff), **puff))
    for limit, expected in ((fits, []), (exceeded, [f"a.fx.json {rule}"])):
        project.write("fxgate.toml", f'[profiles.watch]\nbase = "mobile"\nscreen = [100, 100]\n{setting} = {limit}')
        assert faults(project, "--profile", "watch") == expected


def test_a_budget_gives_a_scene_its_profile_and_its_effects_are_checked_once(project):
    shutil.copytree(ROOT / "examples", project.root, dirs_exist_ok=True)
    scene = "scenes/festival.scene.json"
    alone = project.json("validate", scene)["summary"]
    assert alone["scenes"] == 1 and alone["effects"] > 0
    folders = ["effects", "scenes/effects"]
    together = project.json("validate", scene, *folders)["summary"]
    assert together["effects"] == project.json("validate", *folders)["summary"]["effects"]
    project.write("fxgate.toml", f'[profiles.tiny]\nparticles = 5\n[[budget]]\npaths = "{scene}"\nprofile = "tiny"')
    assert {f["path"] for f in project.json("validate", scene, "--show", "error", status=1)["findings"]} == {scene}


def test_a_budget_that_covers_nothing_is_mentioned(project):
    project.plist("fx/a.plist")
    project.write("fxgate.toml", '[[budget]]\npaths = ["Fx/", "fx/"]\nparticles = 1000')
    assert project.run("validate", "fx").stderr == 'the budget for "Fx/" covers none of these files\n'
    assert project.run("validate", "fx/a.plist").stderr == ""
