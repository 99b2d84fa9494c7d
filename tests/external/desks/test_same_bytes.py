"""A package prints and writes what the build from source does, byte for byte, and each takes the other's baselines."""
import io
import json
import random
import shutil
import shlex

import pytest
from conftest import BINARY, FIXTURES, NATIVE, ROOT, run, tools
from PIL import Image

NO_EGL = {"FXGATE_EGL": "none"}
CODE_PAGES = {"GBK": "火焰 誠", "GB18030": "火 😀", "Big5": "火焰", "Shift_JIS": "炎 ほのお", "EUC-JP": "炎", "EUC-KR": "불꽃",
              "windows-1251": "огонь", "windows-1252": "brûlé €", "ISO-8859-2": "ogień", "KOI8-R": "огонь"}


def examples(project):
    shutil.copytree(ROOT / "examples", project.root / "fx", ignore=shutil.ignore_patterns("embedding", "build"))


def readers(project):
    """Every legacy container, broken files, every kind of image, and text in code pages."""
    shutil.copytree(FIXTURES / "cases", project.root / "fx/cases")
    shutil.copytree(FIXTURES / "engine/random", project.root / "fx/random")
    shutil.copytree(FIXTURES / "effects", project.root / "fx/fields")
    shutil.copytree(FIXTURES / "images", project.root / "fx/images")
    noise = Image.frombytes("RGB", (37, 29), random.Random(1).randbytes(37 * 29 * 3))
    for name, options in {"a.jpg": {"subsampling": 2}, "b.jpg": {"subsampling": 1}, "a.webp": {"quality": 60},
                          "a.tiff": {"compression": "jpeg"}, "b.tiff": {"compression": "tiff_adobe_deflate"}}.items():
        noise.save(project.root / f"fx/images/noise-{name}", **options)
    for image in sorted((project.root / "fx/images").iterdir()):
        project.plist(f"fx/images/{image.name}.plist", textureFileName=image.name)
    for page, text in CODE_PAGES.items():
        path = project.plist(f"fx/火 焰/{page}.plist", configName=text)
        path.write_bytes(path.read_text().replace("UTF-8", page).encode(page))


def creator(project):
    shutil.copytree(FIXTURES / "creator", project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("recordings"))


def games(project):
    shutil.copytree(FIXTURES / "old-textures", project.root / "fx", ignore=shutil.ignore_patterns("baselines"))
    project.write("fx/cocos/Classes/a.cpp", 'auto p = ParticleSystemQuad::create("Gone.plist");\n')


COMMANDS = [
    "validate --profile mobile --report json=out/v.json --report sarif=out/v.sarif --report markdown=out/v.md",
    "replay-hash --update",
    "stats --format csv",
    "render --out out/sheet.png",
    "diff-frames --to-seed 5 --frames 60 --format json --html out/diff.html --plot out/plot.png",
    "export-plist --out ../plists --allow-loss",
    "migrate --out ../migrated",
    "validate --accept",
    "validate --fix",
]


def same_after(twins, words):
    """Runs a command on each side, and returns how it has ended."""
    wanted = run(NATIVE, twins[0].root, *words, env=NO_EGL)
    assert run(BINARY, twins[1].root, *words) == wanted, words
    ours, theirs = (tools.files_under(twin.root.parent) for twin in twins)
    assert sorted(ours) == sorted(theirs) and [name for name in ours if ours[name] != theirs[name]] == [], words
    return wanted


@pytest.fixture
def twins(tmp_path):
    return [tools.Project(tmp_path / side / "我的 game") for side in ("source", "package")]


@pytest.mark.parametrize("fill", [examples, readers, creator, games])
def test_every_command(twins, fill):
    for twin in twins:
        twin.root.mkdir(parents=True)
        fill(twin)
    for command in COMMANDS:
        status, out, log = same_after(twins, shlex.split(command))
        assert status < 2 and out + log, (command, log)
    assert list((twins[1].root / "baselines").rglob("*.baseline"))


def test_dumps_animations_and_saved_states(twins):
    for twin in twins:
        examples(twin)
    effect = min((twins[0].root / "fx/effects").glob("*.fx.json")).relative_to(twins[0].root)
    for command in [f"replay-hash {effect} --frames 40 --dump out/dump.csv", f"render {effect} --out out/a.gif",
                    f"render {effect} --out out/a.apng", f"stats {effect} --html out/gallery.html",
                    "replay-hash fx/scenes/barrels.scene.json --save-state out/state.json", "init", "manual"]:
        assert same_after(twins, shlex.split(command))[0] == 0
    assert Image.open(io.BytesIO((twins[1].root / "out/a.gif").read_bytes())).n_frames > 1


def test_a_comparison_with_git(twins):
    for twin in twins:
        twin.plist("fx/火 a.plist")
        twin.plist("fx/gone.plist", speed=3.0)
        for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "first"]):
            tools.git(twin, *words)
        twin.plist("fx/火 a.plist", startParticleSize=200.0)
        (twin.root / "fx/gone.plist").unlink()
    status, out, _ = same_after(twins, ["diff-frames", "--base", "HEAD", "--format", "json"])
    assert status == 1 and sorted(result["verdict"] for result in json.loads(out)["results"]) == ["changed", "removed"]


@pytest.mark.parametrize("recorder, checker", [(NATIVE, BINARY), (BINARY, NATIVE)], ids=["to-package", "from-package"])
def test_baselines_are_identical_on_the_other_desk(project, recorder, checker):
    """Here the build from source draws the shaders."""
    examples(project)
    assert run(recorder, project.root, "replay-hash", "--update")[0] == 0
    recorded = tools.files_under(project.root)
    count = len(list(project.root.rglob("*.baseline")))
    status, out, _ = run(checker, project.root, "replay-hash", "--check")
    assert status == 0 and out.endswith(f"; {count} identical\n".encode()) and count > 20
    assert run(checker, project.root, "replay-hash", "--update")[0] == 0
    assert tools.files_under(project.root) == recorded
