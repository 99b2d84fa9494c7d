"""A name that is too long, a baseline that cannot be written and a lack of memory each concern one file only."""
import plistlib
import resource
import subprocess

import pytest
from conftest import BINARY, files_under, plain_plist
from limit_support import SANITIZED, commit, effect, emitter
from replay_helpers import check, verdicts

SMALL = effect(emitter(life=0.1))
# 252 bytes each. The first two differ only past the place where a baseline's name is cut.
LONG_NAMES = ["a" * 246 + "1.json", "a" * 246 + "2.json", "x" + "火" * 82 + ".json"]


def test_a_long_name_has_a_baseline_like_any_other(project):
    longest_whole = "b" * 241 + ".json"
    for name in (*LONG_NAMES, longest_whole):
        project.write(f"fx/{name}", SMALL)
    project.run("replay-hash", "--update", "fx")
    recorded = files_under(project.root / "baselines/fx")
    assert len(recorded) == 4 and f"{longest_whole}.baseline" in recorded
    assert all(len(name.encode()) <= 255 for name in recorded)
    assert check(project, "fx", status=0) == []
    assert [verdict for _, verdict in verdicts(project, "baselines/fx", "fx", status=0)] == ["identical"] * 4

    commit(project)
    project.write(f"fx/{LONG_NAMES[0]}", effect(emitter(life=0.2)))
    assert [found[:2] for found in check(project, "fx")] == [(f"fx/{LONG_NAMES[0]}", "replay-changed")]
    assert verdicts(project, "--base", "HEAD", "fx")[0] == (f"fx/{LONG_NAMES[0]}", "changed")
    (project.root / "fx" / LONG_NAMES[1]).unlink()
    project.write("fxgate.toml", 'exclude = "x*.json"')
    project.run("replay-hash", "--update", "--prune", "fx")
    assert len(files_under(project.root / "baselines")) == 3
    (project.root / "fxgate.toml").unlink()
    assert check(project, "fx", status=0) == []


@pytest.mark.parametrize("words, made", [("migrate", "z.fx.json"), ("export-plist --allow-loss", "z.plist")])
def test_an_output_whose_name_would_be_too_long_fails_alone(project, words, made):
    for name in ("a" * 250 + ".json", "z.json"):
        project.write(f"fx/{name}", effect(emitter(life=0.1, burst=0, rate=20, speed=10)))
    done = project.run(*words.split(), "fx", "--out", "out", status=1)
    assert "File name too long" in done.stdout + done.stderr and made in files_under(project.root / "out")


def test_a_baseline_that_cannot_be_written_does_not_stop_the_others(project):
    for name in ("a/x.json", "b/y.json"):
        project.write(name, SMALL)
    project.write("baselines/a", "a file in the way")
    report = project.json("replay-hash", "--update", ".", "--jobs", 1, status=2)
    assert [(finding["path"], finding["rule"]) for finding in report["findings"]] == [("a/x.json", "output-unwritable")]
    assert check(project, "b", status=0) == []


def with_little_memory(project, *words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

    done = subprocess.run([BINARY, *words, "--jobs", "2"], cwd=project.root, preexec_fn=cap, timeout=900,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 1, done.stdout
    return done.stdout.splitlines()


HOGS = {
    "pool": effect(emitter(maxParticles=4_194_304, life=[0.1, 0.2], size=[1, 9], rotation=[0, 9])),
    "values": '{"version": 2, "emitters": [], "extras": [' + "0," * 4_000_000 + "0]}",
    "tags": "<plist><dict>" + f"<key>{'k' * 16}</key><string>{'v' * 16}</string>" * 520_000 + "</dict></plist>",
}


@pytest.mark.skipif(SANITIZED, reason="a sanitizer maps terabytes")
@pytest.mark.parametrize("hog, words", [
    *(("pool", words) for words in (
        "replay-hash fx", "replay-hash --update fx", "stats fx --html a.html", "stats fx --per-frame",
        "render fx --out a.png", "diff-frames fx fx --html a.html", "migrate fx --out out",
        "export-plist fx --out out --allow-loss")),
    ("values", "validate fx"), ("values", "validate fx --accept"), ("tags", "validate fx")])
@pytest.mark.native
def test_the_file_that_takes_all_memory_is_named_and_no_other(project, hog, words):
    for number in range(6):
        project.write(f"fx/{number}.fx.json", effect(emitter(life=0.1, burst=0, rate=20, speed=10)))
    project.write("fx/2-hog.fx.json", HOGS[hog])
    lines = with_little_memory(project, *words.split(), *([] if "--out out" in words else ["--frames", "3"]))
    errors = [line for line in lines if "error[" in line]
    assert len(errors) == 1 and errors[0].startswith("fx/2-hog.fx.json") and "out of memory" in errors[0], lines


@pytest.mark.skipif(SANITIZED, reason="a sanitizer maps terabytes")
@pytest.mark.parametrize("place", [b"<dict>", b"</dict>"])
@pytest.mark.native
def test_a_plist_with_too_many_values_is_refused_before_they_take_memory(project, place):
    values = b"<key>a</key><array>" + b"<a/>" * 4_000_000 + b"</array>"
    project.write("a.plist", plain_plist().replace(place, place + values if place == b"<dict>" else values + place))
    assert "more than the limit of 524288 values" in with_little_memory(project, "validate", ".")[0]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer maps terabytes")
@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY], ids=["xml", "binary"])
@pytest.mark.native
def test_only_its_top_level_makes_an_effect_of_a_plist_with_too_many_values(project, form):
    plain, many = plistlib.loads(plain_plist()), {"list": [True] * 300_000}
    project.write("effect.plist", plistlib.dumps({"A": many, **plain, "zz": {"list": [False] * 300_000}}, fmt=form))
    project.write("level.plist", plistlib.dumps({"A": plain, "zz": [True] * 2_000_000}, fmt=form))
    (error,) = (line for line in with_little_memory(project, "validate", ".") if "error[" in line)
    assert error.startswith("effect.plist") and "more than the limit of 524288 values" in error
