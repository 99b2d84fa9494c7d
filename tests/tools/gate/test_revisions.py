"""diff-frames --base asks git only for what it compares, and says so when git cannot give that."""
import os
import shutil
import subprocess
import sys

import pytest
from conftest import CASES, Project, git
from limit_support import commit
from PIL import Image
from replay_helpers import one_diff, torch, verdicts
from scene_support import burning, write_scene

# Stands in for Git LFS: git keeps a pointer, and the content lies in a store beside the repository.
FILTER = """import hashlib, pathlib, sys
way, store, name = sys.argv[1], pathlib.Path(sys.argv[2]), sys.argv[3]
with open(store / way, "a") as log:
    print(name, file=log)
data = sys.stdin.buffer.read()
if way == "clean":
    oid = hashlib.sha256(data).hexdigest()
    (store / oid).write_bytes(data)
    print(f"version https://git-lfs.github.com/spec/v1\\noid sha256:{oid}\\nsize {len(data)}")
elif (kept := store / data.split(b":")[2][:64].decode()).exists():
    sys.stdout.buffer.write(kept.read_bytes())
else:
    sys.exit("Object does not exist on the server")
"""
RED = Image.new("RGBA", (4, 4), "red")


@pytest.fixture
def game(project):
    """With room beside it."""
    (project.root / "game").mkdir()
    game = Project(project.root / "game")
    game.plist("fx/a.plist", maxParticles=5)
    git(game, "init", "-q", "-b", "main")
    return game


@pytest.fixture
def store(game):
    store = game.root.parent / "store"
    store.mkdir()
    (store / "filter.py").write_text(FILTER)
    for way in ("clean", "smudge"):
        git(game, "config", f"filter.lfs.{way}", f"{sys.executable} {store}/filter.py {way} {store} %f")
    git(game, "config", "filter.lfs.required", "true")
    game.write(".gitattributes", "*.png filter=lfs\nSomeSDK filter=lfs\n")
    for name in ("sdk/SomeSDK", "art/unrelated.png", "fx/unused.png"):
        game.write(name, name)
    commit(game)
    (store / "clean").unlink()
    return store


def filtered(store, way):
    return set((store / way).read_text().split()) if (store / way).exists() else set()


def refusal(project, *words, **options):
    return project.run("diff-frames", "--base", *words, status=2, **options).stderr


def test_only_what_is_needed_and_has_changed_goes_through_a_filter(game, store):
    for name in ("sdk/SomeSDK", "art/unrelated.png", "fx/unused.png"):
        game.write(name, "another")
    os.utime(game.root / "fx/dot.png", (1, 1))
    assert verdicts(game, "--base", "HEAD", ".", status=0) == [("fx/a.plist", "identical")]
    assert filtered(store, "smudge") == set()
    RED.save(game.root / "fx/dot.png")
    assert one_diff(game, "--base", "HEAD", ".")["cause"] == "texture"
    assert filtered(store, "smudge") == filtered(store, "clean") == {"fx/dot.png"}


def test_a_filter_that_fails_is_quoted_and_git_lfs_is_named(game, store):
    RED.save(game.root / "fx/dot.png")
    for kept in store.glob("?" * 64):
        kept.unlink()
    said = refusal(game, "HEAD", "fx")
    assert all(words in said for words in ("fx/dot.png", "does not exist on the server", "Git LFS"))


def test_two_pointers_do_not_pass_for_one_texture(game, store):
    RED.save(game.root / "fx/dot.png")
    commit(game)
    git(game, "clone", "-q", ".", "../clone")
    said = refusal(Project(game.root.parent / "clone"), "HEAD~", "fx")
    assert "fx/dot.png" in said and "Git LFS pointer" in said


def test_the_attributes_are_those_of_the_revision(game, store):
    git(game, "rm", "-q", ".gitattributes")
    git(game, "add", "--renormalize", "fx")
    commit(game)
    assert verdicts(game, "--base", "HEAD~", "fx", status=0) == [("fx/a.plist", "identical")]
    assert filtered(store, "smudge") == {"fx/dot.png"}


def test_any_ending_will_do_for_what_an_input_names(game):
    game.plist("fx/a.plist", maxParticles=5, textureFileName="dot.tex")
    shutil.copy(CASES / "dot.png", game.root / "fx/dot.tex")
    write_scene(game, burning(0.2), frameTimes={"desktop": "times.dat"})
    game.write("times.dat", "16.0\n" * 20)
    commit(game)
    assert {verdict for _, verdict in verdicts(game, "--base", "HEAD", ".", status=0)} == {"identical"}


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_is_seen(game, flag):
    name = 'fx/"odd\\\n火.plist'
    game.plist(name, maxParticles=5)
    commit(game)
    git(game, "update-index", flag, name, "fx/a.plist")
    game.plist(name, maxParticles=6)
    assert [verdict for _, verdict in verdicts(game, "--base", "HEAD", "fx")] == ["changed", "identical"]


def test_many_files_take_no_more_runs_of_git_than_few(game):
    spy = game.write("../bin/git", f'#!/bin/sh\necho >>"$0.log"\nexec {shutil.which("git")} "$@"\n')
    spy.chmod(0o755)
    runs = []
    for count in (2, 40):
        paths = [game.plist(f"fx/{number}.plist", maxParticles=1) for number in range(count)]
        commit(game)
        for path in paths:
            path.write_bytes(path.read_bytes() + b"\n")
        os.utime(game.root / "fx/dot.png", (1, 1))
        said = game.run("diff-frames", "--base", "HEAD", "fx", "--frames", 2,
                        env={"PATH": f"{spy.parent}:{os.environ['PATH']}"}).stdout
        assert said.endswith(f"{count + 1} identical\n")
        runs.append(len(spy.with_suffix(".log").read_text()))
        spy.with_suffix(".log").unlink()
    assert runs[0] == runs[1]


def test_links_lead_where_they_led(game):
    torch(game, "fx/b.fx.json", flame={"texture": {"file": "art/t.png"}})
    game.write("old/t.png", (CASES / "dot.png").read_bytes())
    RED.save(game.write("new/t.png", ""))
    (game.root / "fx/art").symlink_to("../old")
    (game.root / "fx/loop").symlink_to("loop")
    (game.root / "alias").symlink_to("fx")
    commit(game)
    assert verdicts(game, "--base", "HEAD", "alias/b.fx.json", status=0) == [("alias/b.fx.json", "identical")]
    (game.root / "fx/art").unlink()
    (game.root / "fx/art").symlink_to("../new")
    assert verdicts(game, "--base", "HEAD", "fx") == [("fx/b.fx.json", "changed"), ("fx/a.plist", "identical")]


def test_worktrees_and_shallow_and_partial_clones(game):
    commit(game)
    game.plist("fx/a.plist", maxParticles=6)
    commit(game)
    git(game, "config", "uploadpack.allowFilter", "true")
    git(game, "worktree", "add", "-q", "../work")
    for name, option in (("shallow", "--depth=1"), ("partial", "--filter=blob:none"), ("cut", "--filter=blob:none")):
        git(game, "clone", "-q", option, game.root.as_uri(), f"../{name}")
    work, shallow, partial, cut = (Project(game.root.parent / name) for name in ("work", "shallow", "partial", "cut"))
    for clone in (work, partial):
        assert one_diff(clone, "--base", "HEAD~", "fx")["parameters"][0]["before"] == "5"
    assert "shallow clone" in refusal(shallow, "HEAD~", "fx")
    git(cut, "remote", "set-url", "origin", str(game.root.parent / "nowhere"))
    assert verdicts(cut, "--base", "HEAD", "fx", status=0) == [("fx/a.plist", "identical")]
    assert "does not appear to be a git repository" in refusal(cut, "HEAD~", "fx")


@pytest.fixture
def superproject(game):
    """Its topic branch has moved the submodule art/ on to an edit. Both repositories have a branch main."""
    art = Project(game.root.parent / "art")
    art.plist("deep/b.plist", maxParticles=5)
    git(art, "init", "-q", "-b", "main")
    commit(art)
    git(game, "-c", "protocol.file.allow=always", "submodule", "add", "../art", "art")
    commit(game)
    git(game, "checkout", "-qb", "topic")
    game.plist("art/deep/b.plist", maxParticles=6)
    git(game, "-C", "art", "commit", "-qam", "More")
    commit(game)
    return game


@pytest.mark.parametrize("path", [".", "art", "art/", "art/deep", "art/deep/b.plist"])
def test_a_submodule_is_at_the_commit_that_the_revision_records(superproject, path):
    assert verdicts(superproject, "--base", "main", path)[0] == ("art/deep/b.plist", "changed")


def test_within_a_submodule_the_revision_is_its_own(superproject):
    art = Project(superproject.root / "art")
    assert verdicts(art, "--base", "main", ".", status=0) == [("deep/b.plist", "identical")]
    assert verdicts(art, "--base", "main~", ".") == [("deep/b.plist", "changed")]


def test_a_submodule_that_is_not_fetched_matters_only_if_it_has_moved_and_is_asked_about(superproject):
    git(superproject, "submodule", "deinit", "-f", "art")
    for path in (".", "art", "art/deep/b.plist"):
        assert "in the submodule art, the commit has changed" in refusal(superproject, "main", path)
    same = [("fx/a.plist", "identical")]
    assert verdicts(superproject, "--base", "HEAD", ".", status=0) == same
    assert verdicts(superproject, "--base", "main", "fx", status=0) == same
    for setting in ('exclude = "art"', 'include = "fx/*.plist"'):
        superproject.write("fxgate.toml", setting)
        assert verdicts(superproject, "--base", "main", ".", status=0) == same


def test_a_submodule_that_lacks_the_earlier_commit_is_named(superproject):
    git(superproject, "update-index", "--cacheinfo", f"160000,{'1' * 40},art")
    git(superproject, "commit", "-qm", "Lost")
    assert "in the submodule art, git knows no such revision" in refusal(superproject, "HEAD", "art")


def test_outside_a_repository_git_says_so(project):
    project.plist("a.plist")
    said = refusal(project, "HEAD", "a.plist", env={"GIT_CEILING_DIRECTORIES": str(project.root.parent), "LC_ALL": "C"})
    assert "not a git repository" in said


@pytest.mark.skipif(subprocess.run(["git", "lfs"], capture_output=True).returncode != 0, reason="needs Git LFS")
def test_with_git_lfs_itself(game):
    git(game, "lfs", "install", "--local")
    git(game, "lfs", "track", "*.png", "*.plist")
    commit(game)
    RED.save(game.root / "fx/dot.png")
    assert one_diff(game, "--base", "HEAD", "fx")["cause"] == "texture"
    shutil.rmtree(game.root / ".git/lfs")
    said = refusal(game, "HEAD", "fx")
    assert "cannot read fx/dot.png" in said and "Git LFS" in said
