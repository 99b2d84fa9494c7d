"""No effect leaves the gate without a word, and --prune takes only our own baselines of effects that are gone."""
import json
import os
import shutil
import subprocess

import pytest
from conftest import BINARY, CASES, Project, files_under, git, plain_plist
from limit_support import commit, effect, emitter
from replay_helpers import COLUMNS, check, diff, dump_rows, one_diff, verdicts, write_rows
from scene_support import burning, write_scene
from shader_support import in_fragment

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n"
HEADER = ",".join(COLUMNS) + "\n"
SMALL = effect(emitter(life=0.1))
INPUTS = {
    "a.plist": plain_plist(maxParticles=3), "a.xml": (CASES / "plain.pex").read_bytes(),
    "a.json": json.dumps(SMALL).encode(), "b.json": (CASES / "plain.json").read_bytes(),
    "level.json": json.dumps({"version": 1, "duration": 0.1, "timeline": [
        {"effect": "kept.fx.json", "start": 0, "position": [0, 0]}]}).encode(),
    "a.effect": in_fragment("").encode(), "a.csv": (HEADER + "1,main,0,1,2,0,8,0,1,1,1,1\n").encode(),
}


def record(project, *names, words=()):
    for name in names:
        project.write(name, SMALL)
    project.run("replay-hash", "--update", *names, *words)


def rules_of(project, *words, status):
    findings = project.json("replay-hash", "--check", *words, status=status)["findings"]
    return [(finding["severity"], finding["rule"], finding["message"]) for finding in findings]


def prune(project, *words, status=0):
    """The names of the files that it removes."""
    before = files_under(project.root)
    project.run("replay-hash", "--prune", *words, status=status)
    return sorted(set(before) - set(files_under(project.root)))


def without_privileges(project, *words):
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode != 0):
        pytest.skip("root reads everything")
    return subprocess.run([*prefix, BINARY, *words], cwd=project.root, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True)


@pytest.mark.parametrize("setting, severity, cause", [
    ('include = ["fx/b.json", "fx/*.jsn"]', "warning", "no pattern of include"),
    ('include = ["b.json"]', "warning", "no pattern of include"),
    ('exclude = ["a*"]', "note", "exclude in fxgate.toml"),
])
def test_settings_that_drop_a_recorded_effect_are_named_and_do_not_fail(project, setting, severity, cause):
    record(project, "fx/a.json", "fx/b.json", "other/a.json")
    project.write("fxgate.toml", setting)
    for paths in (["fx"], ["fx/a.json", "fx/b.json"]):
        ((found, rule, message),) = rules_of(project, *paths, status=0)
        assert (found, rule) == (severity, "baseline-unchecked") and f"fx/a.json is not checked: {cause}" in message
    assert sum(len(check(project, "fx", "--shard", f"{i}/3", status=0)) for i in (1, 2, 3)) == 1
    assert check(project, "fx/b.json", status=0) == [] and prune(project, ".") == []


@pytest.mark.parametrize("words", ["validate fx", "replay-hash fx", "stats fx/b.json", "diff-frames fx fx"])
def test_every_command_names_an_include_that_matches_nothing(project, words):
    for name in ("fx/b.json", "other/deep/c.json", "fx/c.plist"):
        project.write(name, SMALL)
    idle = ["fx/*.plst", "fxx", "*.pex", "other/*.json", "FX/**"]
    project.write("fxgate.toml", f'include = {json.dumps([*idle, "fx/*.json", "other", "**/deep/*", "c.json"])}')
    said = project.run(*words.split()).stderr
    assert [line.split('"')[1] for line in said.splitlines() if "matches nothing" in line] == idle


def test_what_only_naming_reaches_is_listed_by_a_check_of_its_folder(project):
    record(project, "fx/a.json", "fx/.wip/b.json", "fx/c.particle", "fx/hits/d.json")
    (project.root / "fx/hits").rename(project.root / "fx/.hits")
    (project.root / "fx/hits").symlink_to(".hits")
    found = rules_of(project, "fx", status=0)
    assert [message.split()[0] for _, _, message in found] == ["fx/.wip/b.json", "fx/c.particle", "fx/hits/d.json"]
    shutil.rmtree(project.root / "fx/.wip")
    assert prune(project, "fx") == []


@pytest.mark.parametrize("folder", ["fx/hits", "fx", ".", ".."])
def test_effects_in_the_baselines_folder_are_checked(project, folder):
    game = Project(project.root / "game")
    for name in ("fx/a.json", "fx/hits/b.json"):
        game.write(name, SMALL)
    words = [".", "--baselines", folder]
    game.run("replay-hash", "--update", *words)
    assert check(game, *words, status=0) == []
    game.write("fx/hits/b.json", effect(emitter(life=0.2)))
    assert [found[:2] for found in check(game, *words)] == [("fx/hits/b.json", "replay-changed")]


@pytest.mark.parametrize("name", INPUTS)
def test_damage_that_leaves_no_trace_of_an_input_fails_every_gate(project, name):
    project.write("fx/kept.fx.json", SMALL)
    project.write("fx/dot.png", (CASES / "dot.png").read_bytes())
    project.write(f"fx/{name}", INPUTS[name])
    if "shader-not" in project.run("replay-hash", "--update", "fx", "--frames", 2, status=None).stdout:
        pytest.skip("this build or machine draws no shaders")
    shutil.copytree(project.root / "fx", project.root / "old")
    commit(project)
    recorded = files_under(project.root / "baselines")
    assert len(recorded) == 2
    for content in ("", POINTER, bytes(99), INPUTS[name][:4]):
        project.write(f"fx/{name}", content)
        for words in ("validate fx", "replay-hash --check --allow removed fx", "replay-hash --update --prune fx",
                      *(f"diff-frames --frames 2 --allow added,removed {sides}"
                        for sides in ("--base HEAD fx", "old fx", "baselines/fx fx"))):
            said = project.run(*words.split(), status=1).stdout
            assert f"fx/{name}" in said and (content != POINTER or "Git LFS" in said), words
        assert files_under(project.root / "baselines") == recorded
    (project.root / "fx" / name).unlink()
    later = project.write(f"baselines/fx/{name}.baseline", b"fxgate-baseline 99" + recorded[f"fx/{name}.baseline"][17:])
    assert prune(project, "fx") == []
    later.write_bytes(recorded[f"fx/{name}.baseline"])
    assert prune(project, "fx") == [f"baselines/fx/{name}.baseline"]


def test_without_a_baseline_such_a_file_is_named_in_the_log(project):
    project.write("fx/kept.json", SMALL)
    for name, content in (("a.json", ""), ("b.csv", POINTER), ("c.plist", "<?xml"), ("d.json", {"name": "a level"})):
        project.write(f"fx/{name}", content)
    for words in ("validate fx", "replay-hash --update fx", "stats fx", "diff-frames fx fx"):
        assert ": fx/a.json, fx/b.csv and fx/c.plist\n" in project.run(*words.split()).stderr


@pytest.mark.parametrize("content, kept", [({}, True), ({"emitters": []}, True), ({"frames": {}}, False)])
def test_an_edit_that_makes_a_file_no_effect(project, content, kept):
    record(project, "a.json", "b.json")
    project.write("a.json", content)
    assert [rule for _, rule, _ in check(project, ".")] == ["syntax" if kept else "baseline-orphaned"]
    done = project.run("validate", ".", status=int(kept))
    assert "a.json" in done.stdout + done.stderr
    assert prune(project, ".") == ([] if kept else ["baselines/a.json.baseline"])


def test_another_tools_baselines_are_none_of_ours(project):
    record(project, "a.json", "gone.json")
    (project.root / "gone.json").unlink()
    project.write("ui/login.json", {"name": "login"})
    for name in ("baselines/ui/login.baseline", "baselines/ui/login.json.baseline", "baselines/old.json.baseline",
                 "ui/speed.baseline"):
        project.write(name, "login p95 120ms\n")
    project.write("baselines/empty.baseline", "")
    assert prune(project, ".") == ["baselines/gone.json.baseline"]
    assert check(project, ".", status=0) == []
    assert verdicts(project, ".", ".", status=0) == [("a.json", "identical")]


@pytest.mark.parametrize("content, goes", [
    (POINTER, False), ("", False), ("fxgate-baseline 1 prefab\nend\n", False),
    ("fxgate-baseline 1 effect\nhash", True), ("<<<<<<< HEAD\nfxgate-baseline 1 effect\n", True)])
def test_an_orphan_goes_only_if_its_content_shows_it_to_be_ours(project, content, goes):
    record(project, "a.json")
    project.write("baselines/gone.plist.baseline", content)
    assert [rule for _, rule, _ in check(project, ".")] == ["baseline-orphaned"]
    assert len(prune(project, ".")) == goes


def test_the_baselines_of_a_project_with_another_root_are_no_orphans(project):
    record(project, "fx/a.json")
    inner = Project(project.root / "fx")
    inner.run("replay-hash", "--prune", ".", "--baselines", "../baselines")
    project.run("replay-hash", "--prune", ".", "--baselines", ".")
    assert (project.root / "baselines/fx/a.json.baseline").exists()
    assert [rule for _, rule, _ in check(project, ".", "--baselines", ".")] == ["baseline-missing"]


@pytest.mark.parametrize("folder", ["golden", "tests/golden"])
def test_a_prune_from_the_wrong_working_folder_takes_only_what_is_gone(project, folder):
    record(project, "fx/a.json", "fx/gone.json", words=["--baselines", folder])
    (project.root / "fx/gone.json").unlink()
    inner = Project(project.root / "fx")
    said = inner.run("replay-hash", "--prune", ".", "--baselines", f"../{folder}").stdout
    assert "fx/a.json is not there, but a.json is" in said
    assert list(files_under(project.root / folder)) == ["fx/a.json.baseline"]


def break_link(project):
    shutil.rmtree(project.root / "art")
    (project.root / "art").symlink_to("../mounted/art")


def leave_out(project):
    commit(project)
    git(project, "sparse-checkout", "set", "fx", "baselines")


def leave_unfetched(project):
    git(project, "init", "-q")
    git(project, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},art")
    shutil.rmtree(project.root / "art")


def unpack_archive(project):
    project.write(".gitmodules", '[submodule "art"]\n\tpath = art\n')
    shutil.rmtree(project.root / "art/deep")


@pytest.mark.parametrize("hide, cause", [(break_link, "leads nowhere"), (leave_out, "sparse checkout"),
                                         (leave_unfetched, "not been fetched"), (unpack_archive, "not been fetched")])
def test_what_this_checkout_lacks_is_not_known_to_be_gone(project, hide, cause):
    record(project, "fx/a.json", "fx/gone.json", "art/deep/b.json")
    project.write("art/deep/broken.fx.json", "{")
    project.run("validate", ".", "--accept")
    (project.root / "fx/gone.json").unlink()
    hide(project)
    assert prune(project, ".") == ["baselines/fx/gone.json.baseline"]
    ((severity, rule, message),) = rules_of(project, ".", status=1)
    assert (severity, rule) == ("error", "baseline-orphaned") and cause in message
    project.run("validate", ".", "--prune")
    assert "broken.fx.json" in (project.root / "fxgate-accepted.json").read_text()


@pytest.mark.parametrize("locked, mode", [("fx/deep", 0), ("fx", 0o444), ("fx/deep/b.json", 0), ("baselines/fx", 0)])
@pytest.mark.parametrize("setting", ["", 'include = ["a.json", "fx/deep/*.json"]'])
@pytest.mark.posix
def test_what_cannot_be_read_fails_and_keeps_its_baseline(project, locked, mode, setting):
    record(project, "a.json", "fx/deep/b.json")
    project.write("fxgate.toml", setting)
    (project.root / locked).chmod(mode)
    done = without_privileges(project, "replay-hash", "--check", ".")
    without_privileges(project, "replay-hash", "--prune", ".")
    (project.root / locked).chmod(0o755)
    assert done.returncode == 1 and "cannot be read" in done.stdout and "1 identical" in done.stdout
    assert len(files_under(project.root / "baselines")) == 2


def test_a_read_only_baseline_is_not_pruned(project):
    record(project, "a.json", "b.json", "c.json")
    for name in ("b.json", "c.json"):
        (project.root / name).unlink()
    (project.root / "baselines/b.json.baseline").chmod(0o444)
    assert prune(project, ".", status=2) == ["baselines/c.json.baseline"]


def test_a_dump_without_rows_is_never_recorded_and_never_passes(project):
    for name in ("old/a.csv", "new/a.csv", "new/b.csv"):
        project.write(name, HEADER)
    for words in ([], ["--frames", 5]):
        assert "dump-invalid" in project.run("replay-hash", "--update", "new", *words, status=1).stdout
        assert one_diff(project, "old/a.csv", "new/a.csv", *words)["verdict"] == "changed"
    assert not (project.root / "baselines").exists()
    assert diff(project, "/dev/null", "new/b.csv", "--allow", "added", status=1)["summary"]["added"] == 1


@pytest.mark.parametrize("seeds", [[1], [1, 2, 3, 4]])
def test_a_cut_dump_fails_against_its_baseline_and_its_earlier_self(project, seeds):
    project.write("a.fx.json", effect(emitter(maxParticles=3)))
    rows = [{"seed": seed, **row} for seed in seeds
            for row in dump_rows(project, "a.fx.json", "--frames", 20, "--seed", seed)]
    whole = (project.root / write_rows(project, "whole.csv", rows)).read_text()
    project.write("a.csv", whole)
    project.run("replay-hash", "--update", "a.csv")
    lines = whole.splitlines(keepends=True)
    for cut in (whole[:-30], *("".join(lines[:-count]) for count in (1, 3, 60))):
        project.write("a.csv", cut)
        assert [path for path, _, _ in check(project, "a.csv")] == ["a.csv"]
        assert one_diff(project, "whole.csv", "a.csv")["verdict"] == "changed"


def test_a_dump_that_ends_before_its_effect_says_so_in_every_report(project):
    for name in ("a", "b"):
        project.write(f"fx/{name}.json", effect(emitter(maxParticles=3)))
        project.run("replay-hash", f"fx/{name}.json", "--frames", 5, "--dump", f"dumps/{name}.csv")
    project.run("replay-hash", "--update", "fx")
    for side in ("fx", "baselines/fx"):
        assert project.run("diff-frames", side, "dumps").stdout.count("compared up to frame 5") == 2
    assert verdicts(project, "fx", "dumps", "--frames", 6) == [("dumps/a.csv", "changed"), ("dumps/b.csv", "changed")]


def test_an_emptied_scene_fails_as_it_is_and_not_as_a_damaged_baseline(project):
    write_scene(project, burning(0.2))
    project.run("replay-hash", "--update", "level.scene.json")
    project.write("level.scene.json", "")
    assert [message for _, _, message in check(project, "level.scene.json")] == ["the file is empty"]
