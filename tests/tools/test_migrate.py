"""migrate, as a user runs it. tests/convert holds the round trip's property tests."""
import base64
import gzip
import json
import os
import plistlib
import pty
import shlex
import shutil
import subprocess

import pytest
from PIL import Image

from conftest import BINARY, CASES, conforming, embedded, encoded


def embedded_square(color, kind="PNG"):
    return embedded(encoded(Image.new("RGBA", (4, 4), color), kind))


def tree(folder):
    return {str(p.relative_to(folder)): (p.read_bytes(), p.stat().st_mtime_ns)
            for p in folder.rglob("*") if p.is_file()}


def emitter_of(path):
    return json.loads(path.read_text())["emitters"][0]


def texture_of(path):
    return (path.parent / emitter_of(path)["texture"]["file"]).resolve()


def version1(**changes):
    return {**json.loads((CASES / "v1.fx.json").read_text()), **changes}


def test_output_mirrors_folders_and_stands_alone(project):
    project.plist("in/a/fire.plist")
    project.write("in/b/old.json", version1())
    shutil.copy(CASES / "dot.png", project.root / "in/b")
    project.write("in/Info.plist", plistlib.dumps({"name": "x"}))
    hashes = [line[:16] for line in project.run("replay-hash", "in").stdout.splitlines()]
    report = project.json("migrate", "in", "--out", "out")
    conforming(report, "conversion-report")
    assert [r["hash"] for r in report["results"]] == hashes and report["summary"]["skipped"] == 1
    shutil.rmtree(project.root / "in")
    assert [line[:16] for line in project.run("replay-hash", "out").stdout.splitlines()] == hashes
    assert not [f for f in project.json("validate", "out")["findings"] if "texture" in f["key"]]
    assert texture_of(project.root / "out/a/fire.fx.json").read_bytes() == (CASES / "dot.png").read_bytes()
    assert emitter_of(project.root / "out/b/old.fx.json")["texture"] == "dot"
    conforming(json.loads((project.root / "out/a/fire.fx.json").read_text()), "effect-2")


@pytest.mark.parametrize("out", ["out", "in", "in/new"])
def test_a_second_run_changes_nothing(project, out):
    project.plist("in/fire.plist")
    shutil.copy(CASES / "plain.pex", project.root / "in/fire.pex")
    project.run("migrate", "in", "--out", out)
    first = tree(project.root)
    assert project.run("migrate", "in", "--out", out).stdout.startswith("2 files: 2 unchanged")
    project.run("migrate", "in", "--out", out, "--check")
    assert tree(project.root) == first


def test_equal_pixels_are_written_once_and_others_apart(project):
    red, blue = (255, 0, 0, 128), (0, 0, 255, 9)
    project.plist("in/a.plist", textureFileName="t.png", textureImageData=embedded_square(red))
    project.plist("in/b.plist", textureFileName="t.png", textureImageData=embedded_square(blue))
    project.plist("in/c/c.plist", textureFileName="../../../x.png", textureImageData=embedded_square(red, "TIFF"))
    project.run("migrate", "in", "--out", "out")
    a, b, c = (texture_of(project.root / f"out/{name}.fx.json") for name in ("a", "b", "c/c"))
    assert a == c and len(list((project.root / "out").rglob("*.png"))) == 2
    assert [Image.open(path).getpixel((0, 0)) for path in (a, b)] == [red, blue]
    # A later run on one file finds the picture under the name that another file gave it.
    project.plist("more/d.plist", textureFileName="u.png", textureImageData=embedded_square(red))
    project.run("migrate", "more", "--out", "out")
    assert texture_of(project.root / "out/d.fx.json") == a


@pytest.mark.parametrize("out", ["out", "my effects"])
def test_one_result_named_from_elsewhere_says_how_to_get_its_texture(project, out):
    project.plist("in/ui/deep/hit.plist")
    project.run("migrate", "in", "--out", out)
    project.root /= "elsewhere"
    project.root.mkdir()
    words = ["export-plist", f"../{out}/ui/deep/hit.fx.json", "--out", "x"]
    [finding] = project.json(*words, "--dry-run")["findings"]
    flag = shlex.split(finding["help"])[1:]
    assert flag == ["--textures", f"../{out}/textures"]
    assert project.json(*words, *flag)["findings"] == []
    [picture] = (project.root / "x").glob("*.png")
    assert Image.open(picture).tobytes() == Image.open(CASES / "dot.png").convert("RGBA").tobytes()


def test_an_embedded_image_that_is_not_decoded_is_kept(project):
    pvr = b"PVR\3" + bytes(range(80))
    project.plist("a.plist", textureFileName="t.pvr", textureImageData=base64.b64encode(gzip.compress(pvr)).decode())
    project.run("migrate", "a.plist", "--out", "out")
    assert texture_of(project.root / "out/a.fx.json").read_bytes() == pvr
    project.run("export-plist", "a.plist", "--out", "back", "--embed")
    name = plistlib.loads((project.root / "back/a.plist").read_bytes())["textureFileName"]
    assert (project.root / "back" / name).read_bytes() == pvr


def test_a_frame_that_cannot_be_cut_out_is_a_warning(project):
    project.write("in/a.json", version1())
    project.write("in/sheet.pvr", b"PVR\3" + bytes(80))
    project.write("in/sheet.plist", plistlib.dumps({"frames": {"dot": {"frame": "{{0,0},{4,4}}"}},
                                                    "metadata": {"format": 2, "textureFileName": "sheet.pvr"}}))
    [finding] = project.json("migrate", "in", "--out", "out")["findings"]
    assert finding["severity"] == "warning" and "not copied" in finding["message"]


def test_a_legacy_file_in_the_output_folder_is_no_earlier_result(project):
    project.plist("fx/a.plist")
    assert project.run("migrate", ".", "--out", "fx").stdout.startswith("1 file: 1 converted")
    assert project.run("migrate", ".", "--out", "fx").stdout.startswith("1 file: 1 unchanged")


def test_colliding_names_are_told_apart(project):
    for name in ("a/fire.plist", "b/Fire.plist", "b/fire-pex.plist"):
        project.plist(name)
    shutil.copy(CASES / "plain.pex", project.root / "a/fire.pex")
    project.run("migrate", "a", "b", "--out", "out")
    assert sorted(p.name for p in (project.root / "out").glob("*.json")) == [
        "Fire-plist-2.fx.json", "fire-pex-2.fx.json", "fire-pex.fx.json", "fire-plist.fx.json"]


def test_output_is_the_same_for_every_jobs(project):
    runs = [project.run("migrate", CASES, "--out", f"out{n}", "--jobs", n, status=1).stdout for n in (1, 3)]
    one, three = ({name: data for name, (data, _) in tree(project.root / f"out{n}").items()} for n in (1, 3))
    assert runs[0] == runs[1] and one == three and len(one) > 20


def test_unknown_keys_and_asset_ids_survive(project):
    project.plist("a.plist", spriteFrameUuid="1234", studio={"tags": ["x", 2]}, sourcePositionx=160.0)
    project.run("migrate", "a.plist", "--out", "out")
    assert emitter_of(project.root / "out/a.fx.json")["extras"] == {
        "plist": {"sourcePositionx": 160, "spriteFrameUuid": "1234", "studio": {"tags": ["x", 2]}}}


def test_in_place_moves_editor_state_to_a_sidecar(project):
    path = project.write("fx/a.json", version1(previewCamera={"zoom": 2}, team="vfx"))
    assert "fx/a.json: outdated" in project.run("migrate", "fx", "--check", status=1).stdout
    project.run("migrate", "fx", "--in-place")
    effect, sidecar = json.loads(path.read_text()), json.loads((project.root / "fx/a.editor.json").read_text())
    assert (effect["version"], effect["extras"]) == (2, {"team": "vfx"})
    assert sidecar["editorState"] == {"effect": {"previewCamera": {"zoom": 2}}}
    conforming(sidecar, "editor-state")
    project.run("migrate", "fx", "--check")


def test_force_does_not_give_two_effects_one_sidecar(project):
    project.write("a.fx.json", version1(previewCamera=1))
    second = project.write("a.json", version1(previewCamera=2))
    assert "output-exists" in project.run("migrate", ".", "--in-place", "--force", status=1).stdout
    assert json.loads((project.root / "a.editor.json").read_text())["editorState"]["effect"]["previewCamera"] == 1
    assert json.loads(second.read_text())["previewCamera"] == 2


def test_in_place_leaves_legacy_and_current_files_alone(project):
    project.plist("fx/a.plist")
    project.write("fx/b.fx.json", '{"version":2,   "emitters":[{"id":"e","maxParticles":1,"rate":0}]}')
    before = tree(project.root)
    report = project.json("migrate", "fx", "--in-place", status=1)
    assert [r["status"] for r in report["results"]] == ["failed", "unchanged"]
    assert [r["status"] for r in project.json("migrate", "fx", "--check", status=1)["results"]] == [
        "outdated", "unchanged"]
    assert tree(project.root) == before


def test_dry_run_shows_the_plan_and_writes_nothing(project):
    project.plist("a.plist")
    assert "  create out/a.fx.json\n" in project.run("migrate", "a.plist", "--out", "out", "--dry-run").stdout
    project.run("migrate", "a.plist", "--out", "out", "--check", status=1)
    assert not (project.root / "out").exists()


def test_other_content_is_replaced_only_by_force(project):
    project.plist("a.plist")
    mine = '{"version": 2, "emitters": []}'
    edited = project.write("out/a.fx.json", mine)
    assert "output-exists" in project.run("migrate", "a.plist", "--out", "out", status=1).stdout
    assert edited.read_text() == mine and list(tree(project.root / "out")) == ["a.fx.json"]
    project.run("migrate", "a.plist", "--out", "out", "--force")
    assert emitter_of(edited)["maxParticles"] == 60


def test_nothing_is_written_outside_the_output_folder(project):
    project.plist("in/sub/a.plist")
    escaping = version1()
    escaping["emitters"][0]["texture"] = "../in/sub/dot"
    project.write("in/b.json", escaping)
    (project.root / "elsewhere").mkdir()
    (project.root / "deep/out").mkdir(parents=True)
    (project.root / "deep/out/sub").symlink_to(project.root / "elsewhere")
    report = project.json("migrate", "in", "--out", "deep/out", "--force", status=1)
    assert [f["rule"] for f in report["findings"]] == ["texture-missing", "output-unwritable"]
    assert list(tree(project.root / "deep")) == ["out/b.fx.json"] and not tree(project.root / "elsewhere")


def test_a_bad_file_is_reported_and_a_missing_texture_is_a_warning(project):
    report = project.json("migrate", *(CASES / f"{name}.plist" for name in ("cut-short", "texture-absent")),
                          "--out", "out", status=1)
    assert [(f["severity"], f["rule"]) for f in report["findings"]] == [
        ("error", "syntax"), ("warning", "texture-missing")]
    assert list(tree(project.root / "out")) == ["texture-absent.fx.json"]


def test_a_result_that_would_not_load_is_not_written(project):
    nested = 1
    for _ in range(62):
        nested = [nested]
    project.plist("a.plist", deep=nested)
    assert "conversion-mismatch" in project.run("migrate", "a.plist", "--out", "out", status=1).stdout
    assert not (project.root / "out").exists()


def test_a_new_generator_or_timing_is_reported(project):
    project.write("in/a.json", version1())
    project.plist("in/b.plist", duration=0.0, maxParticles=600)
    report = project.json("migrate", "in", "--out", "out", "--rng", "counter", "--timing", "fixed")
    notes = [f["message"] for f in report["findings"] if f["rule"] == "look-changed"]
    assert notes[0].startswith("rng xorshift32 -> counter") and notes[1].startswith("timing cocos2d-x -> fixed")
    assert all("hash" not in r for r in report["results"]) and report["results"][1]["deviation"] < 0.25
    for name in "ab":
        assert not {"rng", "timing"} & set(json.loads((project.root / f"out/{name}.fx.json").read_text()))


def test_colours_become_linear_once(project):
    path = project.write("a.fx.json", {"version": 2, "emitters": [
        {"id": "e", "maxParticles": 9, "rate": 9, "color": [0.5, 0.04, [0.2, 1], 0.5]}]})
    assert "look-changed" in project.run("migrate", path, "--in-place", "--color-space", "linear", "--show=note").stdout
    once = path.read_text()
    red, green, blue, alpha = emitter_of(path)["color"]
    assert [red, green, *blue, alpha] == pytest.approx([0.2140411, 0.0030960, 0.0331048, 1, 0.5], abs=1e-6)
    project.run("migrate", path, "--in-place", "--color-space", "linear")
    assert path.read_text() == once and json.loads(once)["colorSpace"] == "linear"


def test_progress_shows_on_a_terminal_only(project):
    project.plist("a.plist")
    assert project.run("migrate", "a.plist", "--out", "out").stderr == ""
    ours, theirs = pty.openpty()
    subprocess.run([BINARY, "migrate", "a.plist", "--out", "out"], cwd=project.root, stderr=theirs, check=True,
                   stdout=subprocess.DEVNULL)
    # With the other end closed, a terminal that was sent nothing fails the read and does not hang it.
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert b"[########" in terminal.read(4096)


@pytest.mark.parametrize("words", [[], ["--out", "o", "--in-place"], ["--out", "a.plist"],
                                   ["--out", "o", "--timing", "engine"], ["--out", "o", "--format", "xml"]])
def test_usage_errors(project, words):
    project.plist("a.plist")
    project.run("migrate", "a.plist", *words, status=2)
    assert not (project.root / "o").exists()
