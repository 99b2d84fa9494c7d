"""diff-frames on effects, baselines, folders and git revisions."""
import os
import shlex
import shutil

import pytest
from conftest import BINARY, CASES, git
from PIL import Image
from replay_helpers import copy_gated, diff, one_diff, torch, verdicts
from scene_support import SCENE, burning, write_scene


def test_parameters_are_told_in_words(project):
    torch(project, "a.fx.json", flame={"life": 0.5})
    torch(project, "b.fx.json", flame={"life": 0.8})
    text = project.run("diff-frames", "a.fx.json", "b.fx.json", "--verbose", status=1).stdout
    assert text.startswith("b.fx.json: changed from frame 1 in shape and color: the file was edited\n")
    assert 'life of "flame" 0.5 -> 0.8' in text and 'first difference: frame 1, emitter "flame", particle 0' in text


def test_a_migrated_plist_is_identical_and_with_another_seed_reshuffled(project):
    project.plist("old/a.plist")
    project.run("migrate", "old", "--out", "new")
    assert verdicts(project, "old", "new", status=0) == [("new/a.fx.json", "identical")]
    migrated = project.root / "new/a.fx.json"
    migrated.write_text(migrated.read_text().replace("{", '{"seed": 977,', 1))
    assert verdicts(project, "old", "new") == [("new/a.fx.json", "reshuffled")]
    project.run("diff-frames", "old", "new", "--allow", "reshuffled")


@pytest.mark.parametrize("flame", [{"drag": 0.500001}, {"blend": "alpha"}, {"id": "fire"}, {"softParticle": True}])
def test_another_seed_hides_no_edit(project, flame):
    torch(project, "a.fx.json")
    torch(project, "b.fx.json", seed=8, flame=flame)
    result = one_diff(project, "a.fx.json", "b.fx.json")
    assert (result["verdict"], result["cause"]) == ("changed", "file")


def test_only_an_edit_is_ranked_by_fewer_seeds(project):
    project.plist("a.plist")
    project.plist("b.plist", speed=160)
    reseeded = one_diff(project, "a.plist", "--to-seed", 9)
    edited = one_diff(project, "a.plist", "b.plist")
    assert (reseeded["verdict"], reseeded["look"]["seeds"]) == ("reshuffled", 256)
    assert one_diff(project, "a.plist", "--to-fps", 30)["look"]["seeds"] == 256
    assert edited["verdict"] == "changed" and edited["look"]["seeds"] <= 32 and edited["visibility"] > 1


def test_a_tolerance_excuses_no_draw_order(project):
    torch(project, "a.fx.json")
    torch(project, "b.fx.json", flame={"drag": 0.5001})
    torch(project, "c.fx.json", flame={"drag": 0.5001, "drawOrder": "birth"})
    assert one_diff(project, "a.fx.json", "b.fx.json", "--tolerance", 0.1, status=0)["verdict"] == "close"
    result = one_diff(project, "a.fx.json", "c.fx.json", "--tolerance", 0.1)
    assert result["verdict"] == "changed" and "the same particles are drawn in another order" in result["notes"]


def test_a_tolerance_excuses_no_blend(project):
    project.plist("a.plist")
    project.plist("b.plist", speed=80.01)
    project.plist("c.plist", speed=80.01, blendFuncSource=1)
    assert one_diff(project, "a.plist", "b.plist", "--tolerance", 0.1, status=0)["verdict"] == "close"
    assert one_diff(project, "a.plist", "c.plist", "--tolerance", 0.1)["verdict"] == "changed"


def test_folders_are_listed_worst_first_for_any_jobs(project):
    for name in ("same", "slight", "gross", "gone", "broken"):
        project.plist(f"old/{name}.plist")
    for name, speed in {"same": 80.0, "slight": 86.0, "gross": 300.0, "fresh": 1.0}.items():
        project.plist(f"new/{name}.plist", speed=speed)
    shutil.copyfile(CASES / "cut-short.plist", project.root / "new/broken.plist")
    torch(project, "old/t.fx.json")
    torch(project, "new/t.fx.json", seed=1)
    assert verdicts(project, "old", "new") == [
        ("new/broken.plist", "changed"), ("new/gross.plist", "changed"), ("new/slight.plist", "changed"),
        ("old/gone.plist", "removed"), ("new/fresh.plist", "added"), ("new/t.fx.json", "reshuffled"),
        ("new/same.plist", "identical")]
    one, two = (project.run("diff-frames", "old", "new", "--jobs", jobs, status=1).stdout for jobs in (1, 2))
    assert one == two and "error[syntax]" in one
    assert verdicts(project, "old", "new/same.plist", status=0) == [("new/same.plist", "identical")]


def test_baselines_stand_on_either_side_or_both(project):
    copy_gated(project)
    project.plist("fx/plain.plist", speed=100.0)
    torch(project, seed=8)
    project.run("replay-hash", "--update", "fx", "--baselines", "later", "--simulation", 1)
    for sides in (("baselines/fx", "fx"), ("fx", "baselines/fx"), ("baselines", "later")):
        results = diff(project, *sides, status=1)["results"]
        assert [result["verdict"] for result in results] == ["changed", "reshuffled", "identical"]
        speeds = ["80 +- 20", "100 +- 20"][::-1 if sides[0] == "fx" else 1]
        assert results[0]["parameters"] == [{"name": "speed", "before": speeds[0], "after": speeds[1]}]


def test_a_move_to_creator_is_grouped_by_cause(project):
    project.plist("fx/flipped.plist", yCoordFlipped=-1)
    project.plist("fx/rated.plist", emissionRate=20.0)
    torch(project)
    report = diff(project, "fx", "--to-target", "creator-3", status=1)
    causes = {cause["name"]: cause["paths"] for cause in report["causes"]}
    assert (causes["flip"], causes["rate"]) == (["fx/flipped.plist"], ["fx/rated.plist"])
    assert len(causes["timing"]) == 2 and "keepAspect" not in causes
    assert report["summary"]["identical"] == 1
    assert "flip (1 file): Creator ignores yCoordFlipped" in project.run(
        "diff-frames", "fx", "--to-target", "creator-3", status=1).stdout


def test_frame_rates_are_compared_at_equal_times(project):
    copy_gated(project)
    for fps in (30, 144):
        assert verdicts(project, "fx", "--to-fps", fps) == [
            ("fx/plain.plist", "changed"), ("fx/torch.fx.json", "identical"), ("fx/v1.fx.json", "identical")]
    assert one_diff(project, "fx/plain.plist", "--to-fps", 30)["first_frame"] == 2


def test_another_seed_or_generator(project):
    torch(project, "a.fx.json")
    # Under xorshift32 the flames of one run all live equally long.
    for words, verdict in ((("--to-seed", 5), "reshuffled"), (("--to-rng", "xorshift32"), "changed")):
        result = one_diff(project, "a.fx.json", *words)
        assert (result["verdict"], result["cause"]) == (verdict, "seed")


@pytest.fixture
def repository(project):
    for name in ("fx/edited $(x).plist", "fx/gone.plist", "fx/same.plist"):
        project.plist(name)
    torch(project, "fx/far.fx.json", flame={"texture": {"file": "../art/far.png"}})
    project.write("art/far.png", (CASES / "dot.png").read_bytes())
    for words in (["init"], ["add", "."], ["commit", "-m", "Effects"]):
        git(project, *words)
    project.plist("fx/edited $(x).plist", speed=120.0)
    return project


def test_a_revision_comes_with_its_textures(repository):
    Image.new("RGBA", (4, 4), "red").save(repository.root / "art/far.png")
    (repository.root / "fx/gone.plist").unlink()
    repository.plist("fx/fresh.plist")
    (repository.root / "scratch").mkdir()
    status = git(repository, "status", "--porcelain")
    report = diff(repository, "--base", "HEAD", "fx", status=1)
    assert [(result["path"], result["verdict"], result.get("cause")) for result in report["results"]] == [
        ("fx/far.fx.json", "changed", "texture"), ("fx/edited $(x).plist", "changed", "file"),
        ("fx/gone.plist", "removed", None), ("fx/fresh.plist", "added", None), ("fx/same.plist", "identical", None)]
    assert verdicts(repository, "--base", "HEAD", "fx/gone.plist") == [("fx/gone.plist", "removed")]
    repository.run("diff-frames", "--base", "HEAD", "fx/same.plist", env={"TMPDIR": str(repository.root / "scratch")})
    assert git(repository, "status", "--porcelain") == status and not os.listdir(repository.root / "scratch")


def test_a_revision_comes_with_a_scenes_frame_times(repository):
    write_scene(repository, burning(), frameTimes={"desktop": "times.txt"})
    repository.write("times.txt", "16.0\n" * 20)
    git(repository, "add", ".")
    git(repository, "commit", "-m", "A scene")
    assert verdicts(repository, "--base", "HEAD", SCENE, status=0) == [(SCENE, "identical")]


def test_a_revision_comes_with_its_submodules_and_undecoded_textures(repository):
    repository.plist("fx/art/a.plist", textureFileName="t.dds")
    repository.write("fx/art/t.dds", b"DDS " + bytes(124))
    for folder in ("fx/art", "."):
        for words in (["init"], ["add", "."], ["commit", "-m", "Art"]):
            git(repository, "-C", folder, *words)
    assert ("fx/art/a.plist", "identical") in verdicts(repository, "--base", "HEAD", "fx", status=0)
    repository.plist("fx/art/a.plist", textureFileName="t.dds", speed=200.0)
    git(repository, "-C", "fx/art", "commit", "-am", "Faster")
    assert verdicts(repository, "--base", "HEAD", "fx")[0] == ("fx/art/a.plist", "changed")


@pytest.mark.native
def test_a_revision_that_cannot_be_had(repository):
    assert "no such revision" in repository.run("diff-frames", "--base", "nowhere", "fx", status=2).stderr
    assert "no revision" in repository.run("diff-frames", "--base=--all", "fx", status=2).stderr
    assert "no such file" in repository.run("diff-frames", "--base", "HEAD", "typo", status=2).stderr
    without_git = repository.run("diff-frames", "--base", "HEAD", "fx", env={"PATH": "art"}, status=2)
    assert "cannot run git" in without_git.stderr


def test_as_a_git_difftool_and_external_diff(repository):
    command = f"{shlex.quote(str(BINARY))} diff-frames"
    tool = f'difftool.fxgate.cmd={command} --as "$MERGED" "$LOCAL" "$REMOTE"'
    repository.plist("fx/plain.plist")
    git(repository, "add", "fx/plain.plist")
    git(repository, "mv", "fx/gone.plist", "fx/moved.plist")
    for words in (["-c", tool, "difftool", "-y", "-t", "fxgate"], ["difftool", "-y", "-x", command],
                  ["-c", f"diff.external={command} --git", "diff"]):
        text = git(repository, *words, "HEAD")
        assert "fx/edited $(x).plist: changed: particles move 50% faster" in text
        assert "speed 80 -> 120" in text and "texture" not in text
        assert ": added" in text and ": identical" in text


@pytest.mark.parametrize("words", [
    "fx", "fx fx fx", "fx nowhere", "fx/dot.png fx/dot.png", "fx fx --tolerance speed=1", "fx fx --tolerance 0,5",
    "fx fx --allow changed", "fx --to-fps 0", "fx fx --git", "fx fx --as a.plist",
])
def test_usage_errors(project, words):
    copy_gated(project)
    assert project.run("diff-frames", *words.split(), status=2).stderr.startswith("fxgate: ")


def test_a_side_that_is_no_effect_is_called_so(project):
    project.plist("a.plist")
    project.write("b.csv", "time,left\n1,2\n")
    result = one_diff(project, "a.plist", "b.csv")
    assert result["notes"] == ["the second file is no effect, baseline or frame dump"]
