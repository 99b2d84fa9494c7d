"""What a merge, Git LFS or a crash leaves behind is never skipped."""
import json
import plistlib

import pytest
from conftest import CASES
from lint_helpers import PLAIN, findings
from replay_helpers import check
from scene_support import burning

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n"


def conflicting(text):
    return f"<<<<<<< HEAD\n{text}\n||||||| base\n{text}\n=======\n{text}\n>>>>>>> art\n"


@pytest.mark.parametrize("name, text, line", [
    ("a.plist", conflicting(PLAIN), 1),
    ("a.plist", PLAIN.replace("<dict>\n", "<dict>\n" + conflicting("<key>a</key><true/>")), 5),
    ("a.pex", conflicting((CASES / "plain.pex").read_text()), 1),
    ("a.json", conflicting((CASES / "plain.json").read_text()), 1),
    ("a.json", conflicting((CASES / "v1.fx.json").read_text()), 1),
    ("a.scene.json", conflicting(json.dumps(burning())), 1),
], ids=["plist", "part", "pex", "designer", "effect", "scene"])
def test_a_merge_conflict_is_named(project, name, text, line):
    project.write(name, text)
    assert [(f["line"], f["message"]) for f in findings(project)] == [
        (line, "the file holds an unresolved merge conflict")]
    assert "merge conflict" in project.run("replay-hash", ".", status=1).stderr


@pytest.mark.parametrize("content, cause", [
    (POINTER, "Git LFS pointer"), ("", "is empty"), (bytes(4096), "zero bytes"), (PLAIN.encode("utf-32"), "UTF-32"),
    (PLAIN.encode("utf-32-be"), "UTF-32"), (conflicting(PLAIN), "merge conflict"),
], ids=["lfs", "empty", "zeroed", "utf-32", "utf-32-be", "conflict"])
def test_a_lost_effect_fails_both_gates_and_keeps_its_baseline(project, content, cause):
    project.plist("a.plist")
    project.run("replay-hash", "--update", ".")
    project.write("a.plist", content)
    (found,) = findings(project)
    assert found["severity"] == "error" and cause in found["message"]
    assert [message for _, _, message in check(project, ".")] == [found["message"]]
    project.run("replay-hash", "--prune", ".")
    assert (project.root / "baselines/a.plist.baseline").exists()


def test_the_mishaps_of_other_files_are_none_of_ours(project):
    project.plist("a.plist")
    project.write("sheet.plist", conflicting(plistlib.dumps({"frames": {}}).decode()))
    project.write("level.json", POINTER)
    assert findings(project) == []
