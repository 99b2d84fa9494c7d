"""replay-hash: printing, and the life of a baseline."""
import difflib
import os
import plistlib
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, CASES, ROOT, files_under, plain_plist
from PIL import Image
from replay_helpers import GATED, check, copy_gated, torch

BASELINE = "baselines/fx/plain.plist.baseline"


def test_prints_a_line_an_effect_and_goes_on_after_a_bad_file(project):
    copy_gated(project)
    shutil.copy(CASES / "cut-short.plist", project.root / "fx")
    project.write("fx/sheet.plist", plistlib.dumps({"frames": {}}))
    one, two = (project.run("replay-hash", "fx", "--jobs", jobs, status=1) for jobs in (1, 2))
    assert re.fullmatch(r"([0-9a-f]{16}  fx/\S+\n){3}", one.stdout)
    assert "fx/cut-short.plist" in one.stderr and "skipped 1 other file" in one.stderr
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)


def hashes_in(folder):
    return {name: re.search(rb"\nhash (.*)", text)[1] for name, text in files_under(folder).items()}


def test_the_first_releases_baselines_hold_and_are_upgraded_only_on_request(project):
    copy_gated(project)
    assert check(project, "fx", status=0) == []
    project.run("replay-hash", "--update", "fx")
    assert files_under(project.root / "baselines") == files_under(GATED / "baselines")
    project.run("replay-hash", "--update", "--upgrade", "fx")
    assert all(text.startswith(b"fxgate-baseline 2 ") for text in files_under(project.root / "baselines").values())
    assert hashes_in(project.root / "baselines") == hashes_in(GATED / "baselines")
    assert check(project, "fx", status=0) == []
    assert project.run("diff-frames", GATED / "baselines", "baselines").stdout == "3 identical\n"


def test_baselines_are_written_byte_for_byte(project):
    shutil.copytree(ROOT / "examples/effects", project.root / "examples/effects")
    project.run("replay-hash", "--update", "examples/effects/legacy", "examples/effects/version-1", "--simulation", 1)
    for folder in ("baselines/examples/effects/legacy", "baselines/examples/effects/version-1"):
        assert files_under(project.root / folder) == files_under(ROOT / folder)


def test_a_baseline_of_120_frames_is_small(project):
    project.plist("a.plist")
    project.run("replay-hash", "--update", "a.plist", "--frames", 120)
    text = (project.root / "baselines/a.plist.baseline").read_text()
    assert len(text) < 4_000 and len(text.splitlines()) < 40


@pytest.fixture(params=[1, 2])
def in_each_format(project, request):
    copy_gated(project)
    if request.param == 2:
        project.run("replay-hash", "--update", "--upgrade", "fx")


def planted(project, faults, *words):
    done = subprocess.run([BINARY.with_stem("fxgate_planted"), "replay-hash", "--verbose", *words, "fx"],
                          cwd=project.root, env={**os.environ, "FXGATE_PLANTED": faults}, capture_output=True,
                          text=True)
    return done.returncode, dict(re.findall(r"^fx/(\S+): (error.*\n.*)", done.stdout, re.M))


@pytest.mark.source
def test_a_new_generator_in_the_simulator_is_reshuffled(project, in_each_format):
    assert planted(project, "", "--check") == (0, {})
    status, errors = planted(project, "rng", "--check")
    assert status == 1 and len(errors) == 3
    for error in errors.values():
        assert "[replay-reshuffled]" in error and "the simulator changed" in error and "looks the same" in error


@pytest.mark.source
def test_other_curve_sampling_in_the_simulator_is_changed(project, in_each_format):
    status, errors = planted(project, "curves", "--check")
    assert status == 1 and set(errors) == {"torch.fx.json", "v1.fx.json"}
    assert "changed from frame 1 in shape: the simulator changed" in errors["torch.fx.json"]
    assert "]: particles differ too little to see (the simulator changed" in errors["torch.fx.json"]
    assert "color" in errors["v1.fx.json"] and "position" not in errors["v1.fx.json"]
    assert all("the random streams are the same" in error for error in errors.values())


@pytest.mark.source
def test_a_new_generator_does_not_hide_other_curve_sampling(project, in_each_format):
    before = files_under(project.root / "baselines")
    status, errors = planted(project, "rng,curves", "--update", "--only", "reshuffled")
    assert status == 1 and set(errors) == {"torch.fx.json", "v1.fx.json"}
    assert all("so does a replay without any randomness" in error for error in errors.values())
    after = files_under(project.root / "baselines")
    assert [name for name in before if before[name] != after[name]] == [os.path.join("fx", "plain.plist.baseline")]


def test_an_edit_of_any_one_number_is_a_short_diff_of_the_baseline(project):
    numbers = {key: value for key, value in plistlib.loads(plain_plist()).items() if not isinstance(value, str)}
    baselines = []
    for step in (0, 1):
        for key, value in numbers.items():
            project.plist(f"{key}.plist", **{key: value + step})
        project.run("replay-hash", "--update")
        baselines.append(files_under(project.root / "baselines"))
    diffs = [[line for line in difflib.ndiff(*(side[name].decode().splitlines() for side in baselines))
              if line[0] in "+-"] for name in baselines[0]]
    diffs = [lines for lines in diffs if lines]
    assert len(diffs) > 40 and max(map(len, diffs)) <= 25
    assert all(re.match(r". (set|engine) ", lines[0]) for lines in diffs)


@pytest.mark.parametrize("edit, words", [
    ({"speed": 81.0}, "from frame 1 in position: the file was edited; speed 80 +- 20 -> 81 +- 20"),
    ({"finishParticleSize": 9.0}, "from frame 1 in shape: the file was edited; size.end 8 -> 9"),
    ({"startColorGreen": 0.75}, "from frame 1 in color"),
    ({"duration": 0.5}, "from frame 31 in count"),
    ({"duration": 10.0}, "from frame 601 in count"),
    ({"blendFuncDestination": 771}, "changed: the file was edited; blend additive -> alpha"),
    ({"emitterType": 1}, "the file was edited; motion cartesian -> polar; "),
    ({"duration": 0.25}, "duration endless -> 0.25"),
    ({"rotationEnd": 90.0}, "edited; rotation.end as at the start -> 90; obvious"),
    ({"finishColorAlpha": 0.5}, "mean alpha at frame"),
])
def test_an_edit_is_explained_from_the_baseline_alone(project, edit, words):
    copy_gated(project)
    project.plist("fx/plain.plist", **edit)
    ((path, rule, message),) = check(project, "fx")
    assert (path, rule) == ("fx/plain.plist", "replay-changed") and words in message
    assert files_under(project.root / "baselines") == files_under(GATED / "baselines")
    project.run("replay-hash", "--update", "fx")
    assert check(project, "fx", status=0) == []


def test_texture_pixels_count_but_not_their_name_or_container(project):
    copy_gated(project)
    picture = Image.open(CASES / "dot.png").convert("RGBA")
    picture.save(project.root / "fx/renamed.png", compress_level=0)
    project.plist("fx/plain.plist", textureFileName="renamed.png", editorRemark="saved again")
    assert check(project, "fx", status=0) == []
    picture.putpixel((8, 8), (1, 2, 3, 200))
    picture.save(project.root / "fx/renamed.png")
    ((_, rule, message),) = check(project, "fx")
    assert rule == "replay-changed" and "\nchanged: the texture changed" in message


def test_another_draw_order_is_changed(project):
    copy_gated(project)
    torch(project, flame={"drawOrder": "birth"})
    assert "drawn in another order" in check(project, "fx")[0][2]


def test_an_edit_that_plays_the_same_passes_with_a_note(project):
    copy_gated(project)
    torch(project, flame={"maxParticles": 500})
    assert [rule for _, rule, _ in check(project, "fx", status=0)] == ["baseline-outdated"]
    project.run("replay-hash", "--update", "fx")
    assert check(project, "fx", status=0) == []


def test_reshuffled_fails_unless_allowed_and_comes_after_changed(project):
    copy_gated(project)
    torch(project, seed=8)
    assert [rule for _, rule, _ in check(project, "fx")] == ["replay-reshuffled"]
    project.run("replay-hash", "--check", "fx", "--allow", "reshuffled")
    project.write("fx/v1.fx.json", (GATED / "fx/v1.fx.json").read_text().replace('"rate": 60', '"rate": 61'))
    assert [rule for _, rule, _ in check(project, "fx", "--allow", "reshuffled")] == [
        "replay-changed", "replay-reshuffled"]


def test_a_check_replays_with_the_baselines_own_settings(project):
    project.plist("fx/a.plist")
    project.run("replay-hash", "--update", "fx", "--frames", 50, "--fps", 30, "--seed", 9, "--target", "creator-3")
    assert check(project, "fx", status=0) == check(project, "fx", "--simulation", "latest", status=0) == []
    ((_, _, message),) = check(project, "fx", "--target", "cocos2d-x-3")
    assert "the settings differ; target creator-3 -> cocos2d-x-3" in message
    project.plist("fx/a.plist", speed=5.0)
    project.run("replay-hash", "--update", "fx")
    text = (project.root / "baselines/fx/a.plist.baseline").read_text()
    assert "frames 50 chosen\nfps 30\nscale 1024\nseed 9 chosen\ntarget creator-3" in text


def test_orphans_count_only_under_walked_folders_and_go_only_by_prune(project):
    copy_gated(project)
    project.plist("fx/deep/old.plist")
    assert [rule for _, rule, _ in check(project, "fx")] == ["baseline-missing"]
    project.run("replay-hash", "--update", "fx")
    shutil.rmtree(project.root / "fx/deep")
    project.write("baselines/fx/README.md", "kept")
    assert check(project, "fx/plain.plist", status=0) == []
    project.run("replay-hash", "--update", "fx")
    assert [found[:2] for found in check(project, ".")] == [
        ("baselines/fx/deep/old.plist.baseline", "baseline-orphaned")]
    shards = [check(project, "fx", "--shard", f"{i}/3", status=None) for i in (1, 2, 3)]
    assert sum(map(len, shards)) == 1
    project.run("replay-hash", "--prune", "fx")
    assert not (project.root / "baselines/fx/deep").exists()
    assert len(files_under(project.root / "baselines")) == 4


def test_a_broken_or_excluded_effect_keeps_its_baseline(project):
    copy_gated(project)
    shutil.copyfile(CASES / "cut-short.plist", project.root / "fx/plain.plist")
    project.write("fxgate.toml", 'exclude = ["fx/v1.fx.json"]\n')
    assert "error[syntax]" in project.run("replay-hash", "--update", "--prune", "fx", status=1).stdout
    assert files_under(project.root / "baselines") == files_under(GATED / "baselines")


def test_a_crlf_checkout_passes_and_is_left_alone(project):
    copy_gated(project)
    converted = b"\xef\xbb\xbf" + (GATED / BASELINE).read_bytes().replace(b"\n", b"\r\n")
    project.write(BASELINE, converted)
    assert check(project, "fx", status=0) == []
    project.run("replay-hash", "--update", "fx")
    assert (project.root / BASELINE).read_bytes() == converted


@pytest.mark.parametrize("damage, words", [
    (lambda text: text.replace("fps 60\n", "<<<<<<< HEAD\nfps 60\n=======\nfps 30\n>>>>>>> other\n"), "merge conflict"),
    (lambda text: text[:5000], "cut short"),
    (lambda text: "", "empty"),
    (lambda text: re.sub("hash .", "hash 0", text, count=1), "its hash is not that of its frames"),
    (lambda text: re.sub(r"\n40 40 .*", "", text), "its hash is not that of its frames"),
    (lambda text: text.replace("frames 144", "frames many"), '"many" is not a whole number'),
])
def test_damage_is_named_and_update_mends_it(project, damage, words):
    copy_gated(project)
    project.write(BASELINE, damage((GATED / BASELINE).read_text()))
    ((path, rule, message),) = check(project, "fx")
    assert (path, rule) == (BASELINE, "baseline-damaged") and words in message
    project.run("replay-hash", "--update", "--only", "reshuffled", "fx", status=1)
    project.run("replay-hash", "--update", "fx")
    assert hashes_in(project.root / "baselines") == hashes_in(GATED / "baselines")
    assert check(project, "fx", status=0) == []


@pytest.mark.parametrize("old, new", [("baseline 1", "baseline 99"), ("simulation 1", "simulation 99")])
def test_a_later_releases_baseline_is_refused_and_kept(project, old, new):
    copy_gated(project)
    later = (GATED / BASELINE).read_text().replace(old, new)
    project.write(BASELINE, later)
    assert check(project, "fx")[0][1] == "version-unsupported"
    project.run("replay-hash", "--update", "fx", status=1)
    assert (project.root / BASELINE).read_text() == later


def test_baselines_stay_inside_their_folder(project):
    project.plist("art/a.plist")
    project.plist("game/fx/b.plist")
    outer, project.root = project.root, project.root / "game"
    project.run("replay-hash", "--update", "../art")
    assert list(files_under(project.root / "baselines")) == [os.path.join("_parent_", "art", "a.plist.baseline")]
    assert [found[:2] for found in check(project, ".", "../art")] == [("fx/b.plist", "baseline-missing")]
    (project.root / "baselines/fx").symlink_to(outer / "art")
    assert "leads out of the baselines folder" in project.run("replay-hash", "--update", "fx", status=2).stderr
    assert not list((outer / "art").glob("*.baseline"))


def test_a_value_that_blows_up_is_named(project):
    torch(project, "a.fx.json", flame={"speed": 3e38, "gravity": [0, 3e38, 0], "drag": 0})
    for words in (["replay-hash"], ["replay-hash", "--dump", "out.csv"], ["stats"], ["stats", "--per-frame"]):
        assert re.search(r'value-non-finite.*frame \d+.*"flame"', project.run(*words, "a.fx.json", status=1).stderr)
    assert "value-non-finite" in project.run("replay-hash", "--update", "a.fx.json", status=1).stdout
    assert sorted(os.listdir(project.root)) == ["a.fx.json", "dot.png"]


@pytest.mark.parametrize("words", [
    "--check --update fx", "--check --prune fx", "--check --only reshuffled fx", "--update --only close fx",
    "--dump out.csv fx", "--dump fx/plain.plist fx/plain.plist", "--format json fx", "--simulation 3 fx", "baselines",
])
def test_usage_errors(project, words):
    copy_gated(project)
    assert project.run("replay-hash", *words.split(), status=2).stderr.splitlines()[-1].startswith("fxgate: ")


def test_a_finding_points_at_the_edit_and_not_at_the_seed(project):
    copy_gated(project)
    path = project.root / "fx/torch.fx.json"
    lines = path.read_text().replace('"seed": 7', '"seed": 8').replace('"drag": 0.5', '"drag": 0.6').splitlines()
    path.write_text("\n".join(lines))
    (finding,) = project.json("replay-hash", "--check", "fx", status=1)["findings"]
    assert '"drag"' in lines[finding["line"] - 1]


def test_a_short_check_says_what_it_left_out_and_hides_no_edit(project):
    copy_gated(project)
    ((_, rule, message),) = check(project, "fx/plain.plist", "--frames", 10, status=0)
    assert rule == "baseline-outdated" and message.endswith("only 10 of the baseline's 144 frames were compared")
    project.plist("fx/plain.plist", duration=0.5)
    assert "changed from frame 31 in count" in check(project, "fx/plain.plist", "--frames", 10)[0][2]


def test_another_frame_rate_is_not_measured_at_the_wrong_moments(project):
    copy_gated(project)
    ((_, _, message),) = check(project, "fx/torch.fx.json", "--fps", 30)
    assert "the settings differ; fps 60 -> 30" in message and "seeds" not in message


def test_a_moved_effect_is_held_against_its_former_baseline(project):
    for name in ("fx/same.plist", "fx/edited.plist"):
        project.plist(name, speed=100)
    project.run("replay-hash", "--update", "fx")
    shutil.rmtree(project.root / "fx")
    project.plist("fx/moved/same.plist", speed=100)
    project.plist("fx/moved/edited.plist", speed=300)
    project.plist("fx/moved/new.plist", speed=100)
    printed = project.run("replay-hash", "--check", "fx", status=1).stdout
    said = dict(re.findall(r"^fx/moved/(\w+).plist: (.*)", printed, re.M))
    assert said["same"].endswith("it plays exactly as fx/same.plist did")
    assert "against fx/edited.plist, it is changed" in said["edited"] and "100 +- 20 -> 300 +- 20" in said["edited"]
    assert said["new"].endswith("new.plist.baseline")


def test_a_migrated_effect_is_held_against_the_plists_baseline(project):
    plist = project.plist("fx/hit.plist")
    project.run("replay-hash", "--update", "fx")
    project.run("migrate", "fx", "--out", "fx")
    plist.unlink()
    assert "it plays exactly as fx/hit.plist did" in project.run("replay-hash", "--check", "fx", status=1).stdout


def test_a_broken_file_and_a_run_from_a_subfolder_get_a_way_out(project):
    project.plist("fx/a.plist")
    (project.root / ".git").mkdir()
    assert project.run("replay-hash", "--update", "fx").stderr == ""
    shutil.copy(CASES / "cut-short.plist", project.root / "fx")
    assert "under exclude" in project.run("replay-hash", "--check", "fx", status=1).stderr
    project.root /= "fx"
    assert "there are baselines in ..;" in project.run("replay-hash", "--check", "a.plist", status=1).stderr
