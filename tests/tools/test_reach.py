"""No file makes fxgate read outside the project, or write outside the folder that it was given."""
import plistlib
import shutil

import pytest
from conftest import CASES, files_under
from limit_support import commit, effect, emitter
from shader_support import SPRITE

SECRET = "decoy-7f3a"


@pytest.fixture
def outside(project):
    """Moves the project into a folder, and puts sound files beside it. They must be the same afterwards."""
    outside = project.root / "outside"
    project.write("outside/a.fx.json", effect(emitter(id=SECRET)))
    project.write("outside/notes.json", SECRET)
    project.write(f"outside/{SECRET}.baseline", SECRET)
    project.write("outside/sheet.plist", sheet("t.png"))
    shutil.copyfile(CASES / "dot.png", outside / "t.png")
    project.root = project.root / "game"
    project.root.mkdir()
    before = files_under(outside)
    yield outside
    assert files_under(outside) == before


def sheet(image, key="spark"):
    return plistlib.dumps({"frames": {key: {"frame": "{{0,0},{2,2}}"}}, "metadata": {"textureFileName": image}})


def said(project, *words, status):
    done = project.run(*words, status=status)
    assert SECRET not in done.stdout + done.stderr
    return done.stdout + done.stderr


def test_no_texture_is_taken_from_outside(project, outside):
    project.write("sheet.plist", sheet("../outside/t.png", "framed"))
    (project.root / "linked.plist").symlink_to(outside / "sheet.plist")
    (project.root / "linked.png").symlink_to(outside / "t.png")
    (project.root / "through").symlink_to(outside)
    files = [{"file": name} for name in ("../outside/t.png", str(outside / "t.png"), "linked.png", "through/t.png")]
    keys = ["../outside/t", str(outside / "t"), "linked", "through/t", "framed", "spark"]
    project.write("a.fx.json", effect(*(emitter(id=str(i), texture=name) for i, name in enumerate(files + keys))))
    assert project.json("stats", "a.fx.json")["results"][0]["texture_bytes"] == 0
    project.run("migrate", "a.fx.json", "--out", "out")
    project.run("export-plist", "a.fx.json", "--out", "out", "--allow-loss", "--frames", 2)
    assert not list((project.root / "out").rglob("*.png"))
    assert project.json("stats", "a.fx.json", "--textures", outside)["results"][0]["texture_bytes"] > 0


def test_a_scene_names_nothing_outside(project, outside):
    project.write("a.fx.json", effect(emitter()))
    (project.root / "link.json").symlink_to(outside / "a.fx.json")
    scene = {"version": 1, "duration": 0.1, "timeline": [{"id": "a", "effect": "a.fx.json"}]}
    for name in ("../outside/a.fx.json", str(outside / "a.fx.json"), "link.json"):
        for change in ({"timeline": [{"id": "a", "effect": name}]}, {"frameTimes": {"desktop": name}}):
            project.write("a.scene.json", {**scene, **change})
            assert "lies outside the project" in said(project, "validate", "a.scene.json", status=1)


def test_a_shader_takes_no_picture_from_outside(project, outside):
    project.write("a.effect", "// fxgate: --sprite ../outside/t.png\n" + SPRITE)
    assert "lies outside the project" in said(project, "replay-hash", "a.effect", status=1)


def test_a_link_in_a_folder_is_neither_read_nor_mended(project, outside):
    project.plist("fx/a.plist")
    (project.root / "fx/file.fx.json").symlink_to(outside / "a.fx.json")
    (project.root / "fx/folder").symlink_to(outside)
    for words in (["validate", "--fix"], ["migrate", "--in-place", "--rng", "xorshift32"], ["replay-hash", "--update"]):
        assert said(project, *words, "--verbose", "fx", status=1).count("the link leads out of the project") == 2


def test_an_emitters_id_is_no_path(project, outside):
    project.write("a.fx.json", effect(*(emitter(id=name) for name in ("/../../../outside/a", "..", "\\..\\b"))))
    project.run("export-plist", "a.fx.json", "--out", "out", "--allow-loss", "--force", "--frames", 2)
    written = sorted(name for name in files_under(project.root / "out") if not name.endswith(".png"))
    assert written == ["a-_b.plist", "a-_outside_a.plist", "a-unnamed.plist"]


def test_prune_does_not_look_through_a_link(project, outside):
    project.plist("fx/a.plist")
    (project.root / "baselines").mkdir()
    (project.root / "baselines/fx").symlink_to(outside)
    said(project, "replay-hash", "--check", "fx", status=1)
    said(project, "replay-hash", "--prune", "fx", status=0)


@pytest.mark.parametrize("way", ["setting", "link"])
@pytest.mark.parametrize("setting, default, target, words", [
    ("baselines", "baselines", "../outside", ["replay-hash", "--update", "--prune"]),
    ("accepted", "fxgate-accepted.json", "../outside/notes.json", ["validate", "--accept"]),
])
def test_the_projects_files_stay_in_its_repository(project, outside, way, setting, default, target, words):
    project.plist("a.plist")
    if way == "link":
        (project.root / default).symlink_to(target)
    else:
        project.write("fxgate.toml", f'{setting} = "{target}"')
    assert f"name it with --{setting}" in said(project, *words, "a.plist", status=2)
    project.run(*words, "a.plist", f"--{setting}", "../chosen")
    assert (outside.parent / "chosen").exists()


def test_settings_may_name_a_folder_elsewhere_in_the_repository(project):
    project.plist("game/a.plist")
    project.write("game/fxgate.toml", 'baselines = "../ci"')
    commit(project)
    project.root = project.root / "game"
    project.run("replay-hash", "--update", ".")
    assert list(files_under(project.root.parent / "ci")) == ["a.plist.baseline"]


def test_settings_are_not_read_through_a_link(project, outside):
    (project.root / "fxgate.toml").symlink_to(outside / "notes.json")
    assert "name it with --config" in said(project, "validate", ".", status=2)


@pytest.mark.parametrize("link, target, named, status", [
    ("fx", "", "fx", 2), ("fx", "", "fx/a.fx.json", 2), ("fx/a.fx.json", "a.fx.json", "fx/a.fx.json", 2),
    ("fx/a.fx.json", "a.fx.json", "fx", 1)])
def test_a_link_in_an_old_revision_is_not_followed(project, outside, link, target, named, status):
    (project.root / link).parent.mkdir(exist_ok=True)
    (project.root / link).symlink_to(outside / target)
    commit(project)
    (project.root / link).unlink()
    project.write("fx/a.fx.json", effect(emitter()))
    assert " out of the " in said(project, "diff-frames", "--base", "HEAD", named, status=status)


def test_a_revision_is_no_option_for_git(project, outside):
    project.plist("a.plist")
    commit(project)
    assert "no revision" in said(project, "diff-frames", f"--base=--output={outside}/x", "a.plist", status=2)


@pytest.mark.parametrize("words", [
    ["validate", "--report", "json=reports/notes.json"], ["stats", "--html", "reports/a.html"],
    ["render", "--out", "reports/t.png"], ["migrate", "--out", "reports"], ["replay-hash", "--dump", "reports/a.csv"],
], ids=lambda words: words[0])
def test_a_link_leads_no_output_out(project, outside, words):
    project.plist("a.plist")
    (project.root / "reports").symlink_to(outside)
    assert "a link leads reports" in said(project, *words, "a.plist", status=2)


def test_settings_put_nothing_into_gits_own_folder(project):
    project.plist("a.plist", textureFileName="absent.png")
    commit(project)
    project.write("fxgate.toml", 'accepted = ".git/hooks/pre-commit"\nbaselines = ".git/hooks"')
    for words in (["validate", "--accept"], ["replay-hash", "--update"]):
        assert "leads out of the project" in said(project, *words, "a.plist", status=2)
