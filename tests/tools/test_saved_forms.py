"""Files as people save them give the results of clean ones, or a message that names the cause."""
import base64
import gzip
import json
import os
import plistlib
import re
import shutil
import subprocess
import textwrap
import unicodedata

import pytest
from conftest import BINARY, CASES, DESK, Project, ROOT, git
from lint_helpers import PLAIN, SOFT_DOT, faults, findings, plist, v2
from replay_helpers import dump_rows, write_rows
from scene_support import burning, write_scene
from shader_support import SPRITE, edited

# Their second bytes are a backslash or a brace.
GBK_REMARK, SJIS_REMARK = "颜色 皚 淺", "倍 ソ 表"
CHINESE_FOLDER = "特效 新"

ENCODINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "two-boms": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-bare": lambda text: text.encode("utf-16-le"),
}
XML_REMARK = (r">\n", "> <!-- {} -->\n")
HASH_REMARK = (r"\n(?=.)", "\n# {}\n")
#: By extension: where a comment may stand and its form; and the same for a number in quotes.
REMARKS = {".plist": XML_REMARK, ".pex": XML_REMARK, ".toml": HASH_REMARK, ".baseline": HASH_REMARK,
           ".csv": HASH_REMARK, ".effect": (r";\n", "; // {}\n")}
QUOTED = {".plist": (r"<(real|integer)>(.*?)</\1>", r"<string>\2</string>"),
          ".json": (r'(?<=": )(-?[\d.]+)(?=[,}\s])', r'"\1"'), ".toml": (r"= (\d+)", r'= "\1"'),
          ".csv": (r"[^,\n]+", r'"\g<0>"')}


def saved(path, form):
    """The bytes of a clean text file in another form. A form that its format lacks leaves it as it is."""
    text = path.read_text()
    if form == "quoted" and path.name != "fxgate-accepted.json":
        return re.sub(*QUOTED.get(path.suffix, ("^", "")), text).encode()
    if form in ENCODINGS:
        return text.encode() if path.suffix == ".effect" and "utf-16" in form else ENCODINGS[form](text)
    if form == "quoted" or path.suffix not in REMARKS:
        return text.encode()
    place, remark = REMARKS[path.suffix]
    changed = re.sub(place, remark.format(GBK_REMARK if form == "gbk" else SJIS_REMARK), text)
    assert changed != text
    return changed.encode(form)


def write_library(project, folder="fx"):
    """A file of each format that fxgate reads."""
    project.write("fxgate.toml", '# Short replays.\n[replay]\nframes = 6\nseed = 7\n')
    shutil.copytree(ROOT / "examples/effects/version-1", project.root / folder)
    for name in ("plain.plist", "plain.pex", "plain.json", "decimal-comma.plist", "dot.png"):
        shutil.copyfile(CASES / name, project.root / folder / name)
    write_scene(project, burning(), f"{folder}/level.scene.json")
    project.write(f"{folder}/sprite.effect", SPRITE)
    project.run("replay-hash", f"{folder}/plain.plist", "--dump", f"{folder}/dump.csv")


def hashes(project, *words, **options):
    return [line.split()[0] for line in project.run("replay-hash", *words, **options).stdout.splitlines()]


def without_comments(path):
    """A conversion keeps the comments of its input, and marks the plists of one effect with a comment."""
    comments = {".plist": rb"<!--.*?-->\n", ".json": rb',\n  "extras": \{\s*"comments": \[.*?\]\s*\}'}
    return re.sub(comments.get(path.suffix, b"^"), b"", path.read_bytes(), flags=re.S)


def conversions(project, folder, out):
    """What migrate and export-plist write, by content."""
    project.run("migrate", folder, "--out", f"{out}/json", status=None)
    project.run("export-plist", folder, "--out", f"{out}/plist", "--allow-loss", status=None)
    written = [path for path in (project.root / out).rglob("*") if path.suffix in (".json", ".plist", ".png")]
    assert len(written) > 12
    return sorted(map(without_comments, written))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("clean"))
    write_library(project)
    project.run("validate", "fx", "--accept")
    project.run("replay-hash", "--update", "fx")
    project.hashes = hashes(project, "fx")
    project.conversions = conversions(project, "fx", ".out")
    assert len(project.hashes) == 11
    return project


@pytest.fixture
def library(project, clean):
    shutil.copytree(clean.root, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".out"))
    return project


@pytest.mark.parametrize("form", [*ENCODINGS, "gbk", "shift_jis", "quoted"])
def test_a_whole_project_saved_in_another_form_gives_the_same_results(library, clean, form):
    for path in library.root.rglob("*.*"):
        if path.suffix != ".png":
            path.write_bytes(saved(path, form))
    assert hashes(library, "fx") == clean.hashes
    assert "10 identical" in library.run("replay-hash", "--check", "fx").stdout
    assert conversions(library, "fx", ".out") == clean.conversions
    wanted = ["fx/decimal-comma.plist plist-utf16", "fx/plain.plist plist-utf16"] if "utf-16" in form else []
    assert faults(library) == wanted


@pytest.mark.posix
def test_names_with_spaces_chinese_capitals_and_other_code_pages(library, clean):
    folder = library.root / CHINESE_FOLDER / os.fsdecode("火".encode("gbk"))
    folder.parent.mkdir()
    (library.root / "fx").rename(folder)
    for name in ("plain.plist", "plain.pex", "plain.json", "treasure.fx.json", "level.scene.json", "sprite.effect",
                 "dump.csv"):
        (folder / name).rename(folder / name.upper())
    assert sorted(hashes(library, CHINESE_FOLDER)) == sorted(clean.hashes)
    assert f"{CHINESE_FOLDER}/\\xbb\\xf0/PLAIN.PEX" in library.run("replay-hash", CHINESE_FOLDER).stdout
    library.run("validate", CHINESE_FOLDER, "--accept")
    assert library.json("validate", CHINESE_FOLDER)["summary"]["accepted"] == 1
    library.run("replay-hash", "--update", CHINESE_FOLDER)
    assert "10 identical" in library.run("replay-hash", "--check", CHINESE_FOLDER).stdout
    # Node passes on no argument that is not UTF-8.
    assert DESK == "npm" or conversions(library, folder, ".out") == clean.conversions


def test_a_locale_with_a_decimal_comma_changes_nothing(library, clean, tmp_path_factory):
    locales = tmp_path_factory.mktemp("locales")
    # Turkish also has its own capital I.
    if not shutil.which("localedef") or subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9",
                                                        locales / "tr_TR"]).returncode:
        pytest.skip("no locale can be generated here")
    turkish = {"LOCPATH": str(locales), "LC_ALL": "tr_TR"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **turkish}) == b",\n"
    assert hashes(library, "fx", env=turkish) == clean.hashes
    for words in (["validate", "fx", "--ignore-accepted"], ["stats", "fx", "--format", "csv"]):
        assert library.run(*words, env=turkish, status=None).stdout == library.run(*words, status=None).stdout != ""


def test_a_checkout_with_autocrlf_passes_the_gate(library):
    library.run("migrate", "fx/plain.plist", "fx/treasure.fx.json", "--out", "migrated")
    for words in (["init"], ["add", "."], ["commit", "-m", "effects"], ["rm", "-r", "."], ["reset", "--hard"]):
        git(library, "-c", "core.autocrlf=true", *words)
    assert b"\r\n" in (library.root / "baselines/fx/sprite.effect.baseline").read_bytes()
    library.run("validate", "fx", "--fail-on", "warning")
    assert "; 0 baselines changed" in library.run("replay-hash", "--update", "fx").stdout
    library.run("migrate", "fx/plain.plist", "fx/treasure.fx.json", "--out", "migrated", "--check")
    assert library.run("diff-frames", "--base", "HEAD", "fx").stdout.splitlines()[-1].startswith("10 identical")


@pytest.mark.parametrize("between", ["\n", "\r\n\t\t", " "])
def test_wrapped_base64_holds_the_same_image(project, between):
    data = between.join(["", *textwrap.wrap(base64.b64encode(gzip.compress(SOFT_DOT)).decode(), 61), ""])
    project.write("clean/dot.png", SOFT_DOT)
    project.write("clean/a.plist", PLAIN)
    project.write("a.plist", plist(textureImageData="DATA").replace("DATA", data))
    project.write("b.plist", plistlib.dumps({**plistlib.loads(PLAIN.encode()), "textureImageData": data},
                                            fmt=plistlib.FMT_BINARY))
    project.write("a.json", {**json.loads((CASES / "plain.json").read_text()), "textureImageData": data})
    project.write("a.pex", (CASES / "plain.pex").read_text().replace("<texture ", f'<texture data="{data}" '))
    for name in ("a.plist", "b.plist", "a.json", "a.pex"):
        assert project.json("diff-frames", "clean/a.plist", name)["results"][0]["verdict"] == "identical"


@pytest.mark.parametrize("form", ["gbk", "shift_jis"])
def test_a_fix_and_its_patch_keep_comments_in_other_code_pages(project, form):
    project.write("dot.png", SOFT_DOT)
    remark = f"</real><!-- {GBK_REMARK if form == 'gbk' else SJIS_REMARK} -->"
    right = PLAIN.replace("</real>", remark).encode(form)
    patched, fixed = (project.write(name, right.replace(b">0.2<", b">0,2<")) for name in ("火 a.plist", "b.plist"))
    patch = subprocess.run([BINARY, "validate", patched.name, "--diff", "--fix-rule", "number-invalid"],
                           cwd=project.root, capture_output=True).stdout
    subprocess.run(["git", "apply"], input=patch, cwd=project.root, check=True)
    project.run("validate", fixed.name, "--fix-rule", "number-invalid")
    assert patched.read_bytes() == fixed.read_bytes() == right


def as_excel_shows(cell):
    """Excel's General format, which is what it saves: at most 11 characters and a sign."""
    if not re.fullmatch(r"-?[\d.]+(e-\d+)?", cell):
        return cell
    value = float(cell)
    if 0 < abs(value) < 1e-4:
        return f"{value:.5E}"
    return f"{value:.{10 - len(str(int(abs(value))))}f}".rstrip("0").rstrip(".")


@pytest.mark.parametrize("name, mark, options", [
    ("a.csv", ".", {"encoding": "utf-8-sig"}),
    ("a.CSV", ",", {"encoding": "utf-8-sig", "delimiter": ";"}),
    ("a.txt", ",", {"encoding": "utf-16", "delimiter": "\t"}),
])
def test_a_dump_as_excel_saves_it(project, name, mark, options):
    project.write("a.fx.json", v2(id="-火焰", spread=360))
    rows = [{key: as_excel_shows(cell).replace(".", mark) for key, cell in row.items()}
            for row in dump_rows(project, "a.fx.json", "--frames", 40)]
    assert hashes(project, write_rows(project, name, rows, **options)) == hashes(project, "a.fx.json", "--frames", 40)


DECOMPOSED = unicodedata.normalize("NFD", "éガ불")
DESIGNER = (CASES / "plain.json").read_text()


@pytest.mark.parametrize("words, files, cause", [
    ("validate", {"a.plist": PLAIN.encode("utf-16")}, "UTF-16 loads on macOS and iOS only"),
    ("validate --target creator-3", {"a.plist": PLAIN.encode("utf-16")}, "error[plist-utf16]"),
    ("validate", {"a.plist": PLAIN.replace("<real>-1", "<real>\u22121")}, "U+2212 is not ASCII"),
    ("validate", {"a.plist": plist(textureFileName="火.png").encode("gbk")}, "is not UTF-8"),
    ("validate", {"a.plist": plist(textureFileName="éガ불.png"), f"{DECOMPOSED}.png": SOFT_DOT}, "Unicode form"),
    ("validate", {"a.fx.json": v2(texture={"file": f"{DECOMPOSED}/a.png"}), "éガ불/a.png": SOFT_DOT}, "Unicode form"),
    pytest.param("validate", {"a.plist": plist(textureFileName="火.png"), os.fsdecode("火.png".encode("gbk")): SOFT_DOT},
                 "on the disk is not UTF-8", marks=pytest.mark.posix),
    ("validate", {"a.plist": PLAIN, "dot.png": SOFT_DOT.replace(b"\r\n", b"\n")}, "line ends were converted"),
    ("validate", {"a.json": f"```json\n{DESIGNER}```\n"}, 'but found "```json"'),
    ("validate", {"a.json": "\u00a0" + DESIGNER}, "no-break space"),
    ("validate", {"a.fx.json": json.dumps(v2(id="火"), ensure_ascii=False).encode("gbk")}, "is not UTF-8"),
    ("validate", {"a.effect": SPRITE.encode("utf-16")}, "UTF-16, which the editor cannot read"),
    ("validate", {"a.effect": edited("value: 0 }", 'value: 0, editor: { tooltip: "表" } }').encode("shift_jis")},
     "save the file as UTF-8"),
    ("replay-hash", {"a.csv": "frame,emitter,x\n1,火,0\n".encode("gbk")}, "a.csv:2:1: error[dump-invalid]: the emitter"),
    ("replay-hash", {"a.xlsx": b"PK\3\4"}, "save a workbook as CSV"),
    ("validate", {"a.plist": PLAIN, "fxgate.toml": '# 火\nexclude = ["火"]'.encode("gbk")}, "2:12: this text is not"),
    ("validate", {"a.plist": PLAIN, "fxgate.toml": r'textures = "art\images"'}, "write / between folders"),
    ("validate", {"a.plist": PLAIN, "fxgate.toml": r'baselines = "art\new"'}, "write / between folders"),
    ("validate", {"a.plist": PLAIN, "fxgate.toml": r'exclude = "art\temp"'}, "write / between folders"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_form_that_would_be_misread_is_named(project, words, files, cause):
    for name, content in files.items():
        project.write(name, content)
    done = project.run(*words.split(), next(iter(files)), status=None)
    assert done.returncode != 0 and cause in done.stdout + done.stderr


def test_another_name_is_not_taken_for_a_look_alike(project):
    project.write("a.plist", plist(textureFileName="火ガ.png"))
    project.write(unicodedata.normalize("NFD", "水ガ.png"), SOFT_DOT)
    (missing,) = (finding for finding in findings(project) if finding["rule"] == "texture-missing")
    assert missing["help"].startswith("put the image beside the effect")
