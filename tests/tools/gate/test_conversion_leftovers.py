"""What migrate and export-plist replace and remove in their output folder, and what they leave."""
import json
import plistlib
import re

import pytest
from conftest import CASES, encoded, files_under, plain_plist
from limit_support import effect, emitter
from PIL import Image
from shader_support import EXAMPLES, OLD_SPRITE

EXPORT = ["export-plist", "--allow-loss", "--frames", 3]
each_command = pytest.mark.parametrize("command, ending", [(["migrate"], ".fx.json"), (EXPORT, ".plist")],
                                       ids=["migrate", "export"])


def emitters(*ids):
    return effect(*(emitter(id=name, life=0.1, maxParticles=3) for name in ids))


def names(project, folder="out"):
    return sorted(re.sub(r"-[0-9a-f]{8}\.", "-MARK.", name) for name in files_under(project.root / folder))


def stale(report):
    return [(f["severity"], f["message"].split()[0]) for f in report["findings"] if f["rule"] == "output-stale"]


def designer(project, name, **changes):
    project.write("fx/dot.png", (CASES / "dot.png").read_bytes())
    return project.write(name, plistlib.loads(plain_plist(**changes)))


def mine(project, folder, ending):
    return project.write(f"{folder}/fire{ending}", plain_plist() if ending == ".plist" else emitters("main"))


@each_command
@pytest.mark.parametrize("out", ["fx", "fx/sub"])
def test_force_replaces_no_other_input(project, command, ending, out):
    designer(project, "fx/fire.json", speed=222)
    mine(project, out, ending)
    before = files_under(project.root)
    for mode in ([], ["--dry-run"]):
        assert "is an input" in project.run(*command, "fx", "--out", out, "--force", *mode, status=1).stdout
    assert files_under(project.root) == before


@each_command
@pytest.mark.parametrize("out", ["fx/sub", "out"])
def test_force_replaces_an_earlier_result_even_below_the_inputs(project, command, ending, out):
    for speed in (111, 222):
        designer(project, "fx/fire.json", speed=speed)
        project.run(*command, "fx", "--out", out, "--force")
        assert str(speed) in (project.root / out / f"fire{ending}").read_text()


@each_command
def test_a_result_beside_its_source_is_an_input_and_keeps_its_tuning(project, command, ending):
    designer(project, "fx/fire.json", speed=111)
    for _ in range(2):
        project.run(*command, "fx", "--out", "fx", "--force")
    result = project.root / f"fx/fire{ending}"
    tuned = result.read_text().replace("111", "222")
    result.write_text(tuned)
    assert "is an input" in project.run(*command, "fx", "--out", "fx", "--force", status=1).stdout
    designer(project, "fx/fire.json", maxParticles=10**9)
    assert stale(project.json(*command, "fx", "--out", "fx", "--force", status=1)) == [("warning", f"fx/fire{ending}")]
    assert result.read_text() == tuned


def test_force_replaces_an_earlier_shader_below_the_inputs_but_no_other(project):
    for remark in ("// one\n", "// two\n"):
        project.write("fx/a.effect", remark + OLD_SPRITE)
        project.run("migrate", "fx", "--out", "fx/new", "--force")
        assert remark in (project.root / "fx/new/a.effect").read_text()
    own = (EXAMPLES / "glitch.effect").read_text()
    path = project.write("fx/new/a.effect", own)
    assert "is an input" in project.run("migrate", "fx", "--out", "fx/new", "--force", status=1).stdout
    assert path.read_text() == own


@pytest.mark.parametrize("out", ["out", "fx/out"])
def test_force_renews_the_copy_of_an_atlas_image_but_replaces_no_texture_that_is_read(project, out):
    project.write("fx/a.json", json.loads((CASES / "v1.fx.json").read_text()))
    for color in ("red", "blue"):
        image = project.write("fx/dot.png", encoded(Image.new("RGBA", (4, 4), color))).read_bytes()
        project.run("migrate", "fx", "--out", out, "--force")
        assert (project.root / out / "dot.png").read_bytes() == image
    project.write("fx/dot.png", (CASES / "dot.png").read_bytes())
    user = project.write("fx/user.fx.json", effect(emitter(life=0.1, texture={"file": f"../{out}/dot.png"})))
    assert "is an input" in project.run("migrate", "fx/a.json", user, "--out", out, "--force", status=1).stdout
    assert (project.root / out / "dot.png").read_bytes() == image


def test_only_in_place_rewrites_an_input(project):
    source = project.write("fx/a.fx.json", emitters("a"))
    before = source.read_bytes()
    said = project.run("migrate", "fx", "--out", "fx", "--force", "--rng", "xorshift32", status=1).stdout
    assert "is an input" in said and source.read_bytes() == before


@each_command
@pytest.mark.parametrize("content", ["my notes", '{"name": "a package"}', plistlib.dumps({"frames": {}})])
def test_force_replaces_no_file_of_another_kind(project, command, ending, content):
    designer(project, "fx/fire.json")
    project.write(f"out/fire{ending}", content)
    before = files_under(project.root)
    assert "not even --force" in project.run(*command, "fx", "--out", "out", "--force", status=1).stdout
    assert files_under(project.root) == before


@each_command
def test_the_result_of_an_input_that_now_fails_is_named_and_with_force_removed(project, command, ending):
    source = project.plist("fx/fire.plist")
    project.run(*command, "fx", "--out", "out")
    source.write_bytes(source.read_bytes()[:900])
    before = files_under(project.root)
    words = [*command, "fx", "--out", "out"]
    assert stale(project.json(*words, status=1)) == [("warning", f"out/fire{ending}")]
    assert stale(project.json(*words, "--force", "--dry-run", status=1)) == [("note", f"out/fire{ending}")]
    assert files_under(project.root) == before
    project.run(*words, "--force", status=1)
    assert names(project) == []


@each_command
@pytest.mark.parametrize("case", ["written by hand", "the only copy"])
def test_a_result_that_may_be_needed_is_named_and_stays(project, command, ending, case):
    source = project.plist("fx/fire.plist")
    project.run(*command, "fx", "--out", "out")
    source.write_bytes(b"" if case == "the only copy" else source.read_bytes()[:900])
    if case == "written by hand":
        mine(project, "out", ending)
    before = files_under(project.root)
    report = project.json(*command, "fx", "--out", "out", "--force", status=1)
    assert stale(report) == [("warning", f"out/fire{ending}")] and files_under(project.root) == before


def test_plists_follow_the_emitters_and_those_of_other_effects_stay(project):
    project.write("ui/a-boss.fx.json", emitters("x"))
    project.write("ui/a-big.fx.json", emitters("x", "y"))
    project.run(*EXPORT, "ui", "--out", "out")
    others = names(project)
    for ids, files in [("x", ["a"]), ("xyz", ["a-x", "a-y", "a-z"]), ("xz", ["a-x", "a-z"]), ("z", ["a"])]:
        project.write("fx/a.fx.json", emitters(*ids))
        project.run(*EXPORT, "fx", "--out", "out", "--force")
        assert names(project) == sorted(others + [f"{name}.plist" for name in files])


@pytest.mark.parametrize("out", ["out", "fx/out"])
def test_the_plists_of_a_deleted_or_renamed_effect_are_named_and_stay(project, out):
    def notes(*operands):
        findings = project.json(*EXPORT, *operands, "--out", out, "--force")["findings"]
        return [(f["severity"], f["path"], re.findall(r"[\w-]+\.plist", f["message"]))
                for f in findings if f["rule"] == "output-stale"]

    for name, ids in [("old", "x"), ("kept", "x"), ("ui/gone", "xy")]:
        project.write(f"fx/{name}.fx.json", emitters(*ids))
    project.write(f"{out}/mine.plist", plain_plist())
    assert notes("fx") == []
    (project.root / "fx/old.fx.json").rename(project.root / "fx/new.fx.json")
    (project.root / "fx/ui/gone.fx.json").unlink()
    assert notes("fx") == [("note", f"{out}/ui", ["gone-x.plist", "gone-y.plist"]), ("note", out, ["old.plist"])]
    assert notes("fx/kept.fx.json") == [] and {"old.plist", "ui/gone-x.plist"} <= set(names(project, out))
    assert "gives old.plist" in project.run(*EXPORT, "fx", "--out", out, "--check", "--show=note").stdout


def test_a_check_fails_on_a_plist_too_many(project):
    project.write("a.fx.json", emitters("x", "y", "z"))
    project.run(*EXPORT, "a.fx.json", "--out", "out")
    project.write("a.fx.json", emitters("x", "y"))
    project.run(*EXPORT, "a.fx.json", "--out", "new")
    for name, content in files_under(project.root / "new").items():
        project.write(f"out/{name}", content)
    report = project.json(*EXPORT, "a.fx.json", "--out", "out", "--check", status=1)
    assert stale(report) == [("warning", "out/a-z.plist")] and report["summary"]["outdated"] == 1


def test_plists_of_the_first_release_are_current(project):
    project.write("a.fx.json", emitters("x", "y"))
    project.run(*EXPORT, "a.fx.json", "--out", "out")
    for path in (project.root / "out").glob("*.plist"):
        text, count = re.subn("<!--.*-->\n", "", path.read_text())
        assert count == 1
        path.write_text(text)
    assert project.json(*EXPORT, "a.fx.json", "--out", "out", "--check")["summary"]["unchanged"] == 1


def test_a_result_that_is_renamed_for_a_rival_leaves_no_copy(project):
    project.plist("fx/fire.plist")
    project.run("migrate", "fx", "--out", "out")
    rival = designer(project, "fx/fire.json")
    project.run("migrate", "fx", "--out", "out", "--force")
    assert names(project) == ["fire-json.fx.json", "fire-plist.fx.json", "textures/dot-MARK.png"]
    rival.unlink()
    project.run("migrate", "fx", "--out", "out", "--force")
    assert "fire.fx.json" in names(project) and "fire-plist.fx.json" not in names(project)


def test_editor_state_goes_when_the_input_has_none(project):
    version1 = json.loads((CASES / "v1.fx.json").read_text())
    for extra, files in [({"previewCamera": 1}, ["a.editor.json", "a.fx.json"]), ({}, ["a.fx.json"])]:
        project.write("a.json", {**version1, **extra})
        project.run("migrate", "a.json", "--out", "out", "--force")
        assert names(project) == files


@each_command
@pytest.mark.parametrize("out", ["out", "fx/out"])
def test_a_texture_goes_with_the_last_result_that_names_it(project, command, ending, out):
    def textures():
        return len(list((project.root / out).rglob("*.png")))
    for name in "ab":
        project.plist(f"fx/{name}.plist")
    project.run(*command, "fx", "--out", out)
    project.write(f"{out}/mine-0123abcd.png", (CASES / "dot.png").read_bytes())
    project.write("fx/dot.png", encoded(Image.new("RGBA", (4, 4), "red")))
    project.run(*command, "fx/a.plist", "--out", out, "--force")
    assert textures() == 3
    project.run(*command, "fx", "--out", out, "--force")
    assert textures() == 2 and (project.root / out / "mine-0123abcd.png").exists()
    project.run("validate", f"{out}/a{ending}", f"{out}/b{ending}")
