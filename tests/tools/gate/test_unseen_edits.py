"""Edits that a replay does not show, through the commands: the check, a revision, another target and a plot."""
import shutil

from conftest import CASES, git
from PIL import Image
from replay_helpers import check, diff, one_diff, verdicts


def late(size):
    return {"version": 2, "emitters": [
        {"id": "a", "maxParticles": 600, "burst": 600, "life": 0.2, "speed": 90, "delay": 40, "size": size}]}


def test_a_late_edit_is_found_and_shown_against_a_revision(project):
    project.write("fx/a.fx.json", late(4))
    for words in (["init"], ["add", "."], ["commit", "-m", "An effect"]):
        git(project, *words)
    project.write("fx/a.fx.json", late(40))
    result = one_diff(project, "--base", "HEAD", "fx", "--plot", "plot.png")
    assert (result["verdict"], result["first_frame"]) == ("changed", 40 * 60 + 1)
    assert [moment["after"]["count"] for moment in result["around"]] == [0, 600, 600, 600]
    # The first panel holds white dots, where an empty one has only its axes and captions.
    panel = Image.open(project.root / "plot.png").convert("RGB").crop((20, 110, 300, 330))
    assert sum(min(pixel) > 240 for pixel in panel.getdata()) > 100


def test_a_new_source_position_is_told_of(project):
    project.plist("fx/a.plist")
    project.plist("old/a.plist")
    project.plist("old/b.plist")
    project.plist("fx/b.plist")
    project.run("replay-hash", "--update", "fx")
    project.plist("fx/a.plist", sourcePositionx=160.0)
    for words in (["replay-hash", "--check", "--show=note", "fx"], ["diff-frames", "old", "fx"]):
        assert "sourcePosition [0, 0] -> [160, 0]" in project.run(*words).stdout
    assert "1 baseline changed" in project.run("replay-hash", "--update", "fx").stdout
    assert check(project, "fx", status=0) == []


def test_a_migration_loses_nothing_that_the_gate_holds(project):
    project.plist("fx/a.plist", positionType=2, sourcePositionx=160.0, textureFileName="red/glow.png")
    project.run("migrate", "fx", "--out", "json", "--target", "creator-3", status=None)
    assert verdicts(project, "fx", "json", "--target", "creator-3", status=0) == [("json/a.fx.json", "identical")]


def test_what_another_target_cannot_load_is_grouped_as_unreadable(project):
    project.plist("fx/plain.plist")
    shutil.copy(CASES / "binary.plist", project.root / "fx")
    (project.root / "fx/tiff").mkdir()
    shutil.copy(CASES / "embedded-tiff.plist", project.root / "fx/tiff")
    report = diff(project, "fx", "--to-target", "axmol", status=1)
    assert [(cause["name"], sorted(cause["paths"])) for cause in report["causes"]] == [
        ("unreadable", ["fx/binary.plist", "fx/tiff/embedded-tiff.plist"])]
    assert report["summary"]["identical"] == 1


def test_an_update_warns_of_a_texture_that_it_cannot_hold(project):
    project.plist("fx/a.plist", textureFileName="gone.png")
    printed = project.run("replay-hash", "--update", "fx").stdout
    assert "warning[texture-missing]" in printed and "cannot see its pixels change" in printed
    assert check(project, "fx", status=0) == []
