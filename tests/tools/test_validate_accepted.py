"""The file of accepted findings."""
import json

import pytest
from conftest import Project, conforming
from lint_helpers import PLAIN, faults, findings

FILE = "fxgate-accepted.json"


def entries(project):
    stored = json.loads((project.root / FILE).read_text())
    conforming(stored, "accepted-1")
    return [f"{entry['path']} {entry['key']}" for entry in stored["findings"]]


@pytest.fixture
def accepted(project):
    project.plist("fx/a.plist", blendFuncSource=2)
    project.plist("ui/b.plist", yCoordFlipped=0)
    project.run("validate", ".", "--accept")
    return project


def test_only_new_findings_fail(accepted):
    assert entries(accepted) == ["fx/a.plist blendFuncSource", "ui/b.plist yCoordFlipped"]
    assert accepted.json("validate", ".")["summary"]["accepted"] == 2
    accepted.plist("fx/a.plist", blendFuncSource=2, blendFuncDestination=4)
    assert [f["key"] for f in findings(accepted) if f["severity"] == "error"] == ["blendFuncDestination"]
    assert len(faults(accepted, "--ignore-accepted")) == 3


def test_lines_and_the_working_folder_do_not_matter(accepted):
    path = accepted.root / "fx/a.plist"
    path.write_text(path.read_text().replace("<dict>", "<dict>\n\n\n"))
    accepted.write("fxgate.toml", "")
    assert faults(Project(accepted.root / "fx")) == []
    accepted.run("validate", path)


def test_one_more_of_the_same_is_new(project):
    def with_duplicates(count):
        project.write("a.plist", PLAIN.replace("<dict>", "<dict>" + "<key>speed</key><real>1</real>" * count))
    with_duplicates(2)
    project.run("validate", ".", "--accept")
    assert faults(project) == []
    with_duplicates(3)
    assert faults(project) == ["a.plist key-duplicate"]


def test_partial_runs_keep_the_other_entries(accepted):
    accepted.plist("fx/a.plist", duration=-2.0)
    (accepted.root / "ui/b.plist").unlink()
    accepted.run("validate", "fx", "--accept", "--prune")
    assert entries(accepted) == ["fx/a.plist duration", "ui/b.plist yCoordFlipped"]


def test_shards_keep_the_other_entries(accepted):
    before = entries(accepted)
    for shard in range(1, 6):
        accepted.run("validate", ".", "--accept", "--prune", "--shard", f"{shard}/5")
        assert entries(accepted) == before


@pytest.mark.parametrize("rule, status", [
    ("axis-assumed", 0), ("frame-rate-dependent", 0), ("pool-too-large", 0), ("pool-too-small", 0),
    ("shader-uniform-unset", 0), ("texture-name-clash", 0), ("wash-out", 0), ("key-ignored", 1)])
def test_entries_that_only_an_earlier_release_reported_fail_nothing(project, rule, status):
    project.plist("a.plist")
    project.write(FILE, {"version": 1, "findings": [{"path": "a.plist", "rule": rule, "key": "maxParticles"}]})
    project.run("validate", ".", "--fail-on", "note", status=status)
    project.run("validate", ".", "--prune")
    assert entries(project) == []


def test_stale_entries_are_noted_and_pruned_on_request(accepted):
    assert "accepted-stale" not in [f["rule"] for f in findings(accepted)]
    accepted.plist("fx/a.plist")
    (accepted.root / "ui/b.plist").unlink()
    stale = [(f["path"], f["line"]) for f in findings(accepted) if f["rule"] == "accepted-stale"]
    assert stale == [(FILE, 4), (FILE, 5)]
    accepted.run("validate", ".", "--accept")
    assert len(entries(accepted)) == 2
    accepted.run("validate", ".", "--prune")
    assert entries(accepted) == []


def test_pruning_accepts_nothing_and_spares_a_file_that_could_not_be_checked(accepted):
    accepted.write("fx/a.plist", PLAIN[:900])
    accepted.run("validate", ".", "--prune", status=1)
    assert entries(accepted) == ["fx/a.plist blendFuncSource", "ui/b.plist yCoordFlipped"]


@pytest.mark.parametrize("text",
                         ["<<<<<<< HEAD\n", '{"version": 2, "findings": []}', '{"version": 1, "findings": [{}]}'])
def test_a_damaged_file_stops_the_run_and_is_kept(accepted, text):
    path = accepted.write(FILE, text)
    assert f"{FILE}:1:" in accepted.run("validate", ".", "--accept", status=2).stderr
    assert path.read_text() == text


def test_another_file(accepted):
    accepted.run("validate", ".", "--accepted", "ci/axmol.json", status=2)
    accepted.run("validate", "fx", "--accepted", "ci/axmol.json", "--accept")
    accepted.write("fxgate.toml", 'accepted = "ci/axmol.json"')
    assert faults(accepted) == ["ui/b.plist flip-invalid"]


def test_a_shader_goes_through_the_same_gate(project):
    project.write("a.effect", "CCEffect %{\n  techniques: [\n}%\n")
    assert project.json("validate", ".", status=1)["summary"]["shaders"] == 1
    project.run("validate", ".", "--accept")
    assert project.json("validate", ".")["summary"]["accepted"] == len(entries(project)) > 0


def test_a_schema_named_in_the_file_stays_and_a_quoted_version_is_read(accepted):
    file = accepted.root / FILE
    accepted.write(FILE, {"$schema": "schemas/accepted-1.schema.json", "version": "1", "findings": []})
    accepted.run("validate", ".", "--accept")
    stored = json.loads(file.read_text())
    assert stored["$schema"] == "schemas/accepted-1.schema.json" and stored["findings"]


def test_a_long_first_run_ends_with_a_tally_and_the_way_to_green(project):
    for number in range(20):
        project.plist(f"{number}.plist", textureFileName="absent.png")
    hint = "--accept records"
    whole = project.run("validate", ".", status=1).stdout
    assert hint in whole
    assert "   20  error[texture-missing]\n" in project.run("validate", ".", "--verbose", status=1).stdout
    assert hint not in project.run("validate", "0.plist", status=1).stdout
