"""What the options that edit files do with read-only files, links, and other runs."""
import json
import os
import subprocess

import pytest
from conftest import BINARY, files_under
from limit_support import effect, emitter
from lint_helpers import PLAIN

ACCEPTED = "fxgate-accepted.json"


def to_fix(project):
    for name in "ab":
        path = project.plist(f"fx/{name}.plist")
        path.write_text(PLAIN.replace("<dict>", "<dict><key>speed</key><real>5</real>"))
    return ["validate", "fx", "--fix"], "fx/{}.plist", "fix-failed"


def to_migrate(project):
    for name in "ab":
        project.write(f"fx/{name}.fx.json", effect(emitter(life=0.1)))
    return ["migrate", "fx", "--in-place", "--force", "--rng", "xorshift32", "--frames", 5], "fx/{}.fx.json", \
        "output-unwritable"


def to_update(project):
    for speed in (None, 999.0):
        for name in "ab":
            project.plist(f"fx/{name}.plist", speed=speed)
        if speed is None:
            project.run("replay-hash", "fx", "--update", "--frames", 5)
    return ["replay-hash", "fx", "--update"], "baselines/fx/{}.plist.baseline", "output-unwritable"


def to_export(project):
    words = ["export-plist", "fx", "--out", "out", "--force"]
    for speed in (None, 999.0):
        for name in "ab":
            project.plist(f"fx/{name}.plist", speed=speed)
        if speed is None:
            project.run(*words)
    return words, "out/{}.plist", "output-unwritable"


each_editor = pytest.mark.parametrize("prepare", [to_fix, to_migrate, to_update, to_export])


@each_editor
@pytest.mark.parametrize("cause", ["read-only", "hard link"])
def test_a_protected_file_stays_with_a_finding_and_the_run_goes_on(project, prepare, cause):
    words, pattern, rule = prepare(project)
    kept, other = (project.root / pattern.format(name) for name in "ab")
    if cause == "read-only":
        kept.chmod(0o444)
    else:
        os.link(kept, project.root / "twin")
    before = kept.read_bytes(), other.read_bytes()
    errors = [f for f in project.json(*words, status=1)["findings"] if f["severity"] == "error"]
    assert [f["rule"] for f in errors] == [rule] and cause in errors[0]["message"]
    assert kept.read_bytes() == before[0] and other.read_bytes() != before[1]


@each_editor
def test_a_link_stays_a_link_and_its_file_keeps_owner_and_permissions(project, prepare):
    words, pattern, _ = prepare(project)
    link = project.root / pattern.format("a")
    real = link.rename(link.with_name(".real" + link.name))
    link.symlink_to(real.name)
    real.chmod(0o660)
    owner = 12345 if os.geteuid() == 0 else os.geteuid()
    os.chown(real, owner, -1)
    before = real.read_bytes()
    project.run(*words)
    assert link.is_symlink() and real.read_bytes() != before
    assert (real.stat().st_mode & 0o777, real.stat().st_uid) == (0o660, owner)


def test_a_link_in_place_of_a_baseline_leads_to_no_other_file(project):
    project.plist("a.plist")
    notes = project.write("baselines/notes.txt", "mine")
    (project.root / "baselines/a.plist.baseline").symlink_to("notes.txt")
    assert "no baseline" in project.run("replay-hash", "a.plist", "--update", status=1).stdout
    assert notes.read_text() == "mine"


def test_read_only_accepted_findings_stay_and_accept_nothing(project):
    project.plist("a.plist", textureFileName="absent.png")
    project.run("validate", ".", "--accept")
    (project.root / ACCEPTED).chmod(0o444)
    project.run("validate", ".", "--accept", "--prune")
    project.plist("b.plist", textureFileName="absent.png")
    before = files_under(project.root)
    found = project.json("validate", ".", "--accept", "--show", "error", status=1)["findings"]
    assert [(f["path"], f["rule"]) for f in found] == [("b.plist", "texture-missing"), (ACCEPTED, "output-unwritable")]
    assert "read-only" in found[1]["message"] and files_under(project.root) == before


def test_accepted_findings_are_written_through_a_link(project):
    project.plist("a.plist", textureFileName="absent.png")
    real = project.write("ci/known.json", "")
    (project.root / ACCEPTED).symlink_to("ci/known.json")
    project.run("validate", "a.plist", "--accept")
    assert (project.root / ACCEPTED).is_symlink() and "texture-missing" in real.read_text()


def test_runs_that_accept_and_prune_at_once_lose_nothing_and_leave_nothing(project):
    names = [f"{folder}/{number}.plist" for folder in range(8) for number in range(25)]
    for name in names:
        project.write(name, PLAIN)
    gone = [{"path": f"{folder}/gone.plist", "rule": "texture-missing", "key": ""} for folder in range(8)]
    project.write(ACCEPTED, {"version": 1, "findings": gone})
    before = set(files_under(project.root))
    runs = [subprocess.Popen([BINARY, "validate", str(folder), "--accept", "--prune"], cwd=project.root,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for folder in range(8)]
    assert [run.wait() for run in runs] == [0] * 8
    stored = json.loads((project.root / ACCEPTED).read_text())["findings"]
    assert {entry["path"] for entry in stored} == set(names) and set(files_under(project.root)) == before
