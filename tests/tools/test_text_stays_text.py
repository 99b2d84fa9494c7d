"""No name or value from a user's files is obeyed by a terminal, a CI runner, a spreadsheet or a browser."""
import csv
import io
import json
import os
import plistlib
import re
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from conftest import BINARY, Project
from lint_helpers import PLAIN, SOFT_DOT, emitter, plist, v2
from scene_support import burning
from shader_support import in_fragment

pytestmark = pytest.mark.posix
TAIL = ("MARK\x1b[2J\x07\x9b\u202e\u200f\u2028\r\n::error::x ##[error] ##vso[task.x] ##teamcity[x] <img src=x>"
        "<!--`$(x)`\"';=1+1;\t@x")
#: What starts a text matters: a runner passes over white space, and a spreadsheet looks at the first character.
NAMES = ["::error::" + TAIL, "\u3000::error::" + TAIL, "=1+1" + TAIL]
#: A value may hold slashes too.
VALUE = NAMES[0] + "</script>]]>[x](//x)"
OBEYED = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|##(vso|teamcity)?\\[")
#: A name in a scene has at most 64 bytes.
SHORT = "=MARK\x1b[2J\x9b\u202e\r\n::error::x ##vso[x] <img>;=1"
REPORTS = ["text", "json", "sarif", "junit", "github", "gitlab", "markdown"]
SOUND, BROKEN, EDITED = NAMES


def in_xml(text):
    return "".join(f"&#{ord(c)};" for c in text)


def write_files(project, folder, speed):
    for name in (*NAMES, os.fsdecode(b"MARK\x9b2J")):
        project.write(f"{folder}/{name}.png", SOFT_DOT)
        project.write(f"{folder}/{name}.fx.json", {
            **v2(emitter(id=NAMES[2], texture={"file": VALUE}), id=VALUE, speed=speed, life=0.1), VALUE: VALUE})
    extra = f"<key>{in_xml(VALUE)}</key><string>{in_xml(VALUE)}</string>"
    project.write(f"{folder}/{SOUND}.plist", plist(textureFileName="NAME", speed=speed, configName="VALUE")
                  .replace("NAME", in_xml(SOUND + ".png")).replace("VALUE", in_xml(VALUE))
                  .replace("<dict>", "<dict>" + extra))
    project.write(f"{folder}/{SOUND}.pex", f'<particleEmitterConfig><maxParticles value="5"/>'
                  f'<texture name="{in_xml(VALUE)}"/></particleEmitterConfig>')
    project.write(f"{folder}/{SOUND}.scene.json", {
        **burning(0.2, effects={"burning": f"{SOUND}.fx.json"}, map=["xx"], materials={SHORT: {"symbol": "x"}},
                  actors=[{"name": "::" + SHORT, "cell": [0, 0], "flammability": 1}]),
        "timeline": [{"id": "@" + SHORT, "effect": f"{SOUND}.fx.json", "start": 1 / speed}]})


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """SOUND and EDITED hold the same effects with other speeds, and the baselines of EDITED are those of SOUND."""
    project = Project(tmp_path_factory.mktemp("odd"))
    quoted = json.dumps(VALUE)
    project.write("fxgate.toml", f"profile = {quoted}\n[replay]\nframes = 8\n[profiles.{quoted}]\nparticles = 1\n")
    project.write("wrong.toml", f"{quoted} = 1")
    write_files(project, EDITED, 60)
    project.run("replay-hash", "--update", EDITED)
    write_files(project, EDITED, 90)
    write_files(project, SOUND, 60)
    project.write(f"baselines/{EDITED}/{SOUND}.gone.baseline", VALUE)
    project.write(f"{BROKEN}/{SOUND}.plist", PLAIN.replace("<real>0.2<", f"<!--\n{VALUE}--><real>0,2<"))
    project.write(f"{BROKEN}/{SOUND}.fx.json", f'{{"emitters": {VALUE}')
    project.write(f"{BROKEN}/{SOUND}.scene.json", burning(effects={"burning": VALUE}, map=[VALUE]))
    project.write(f"{BROKEN}/{SOUND}.effect", in_fragment(f"#error {VALUE}"))
    project.write(f"{BROKEN}/{SOUND}.csv", f"frame,x\n1,{VALUE}")
    project.write("fxgate-accepted.json", {"version": 1, "findings": [{"path": f"{SOUND}/gone", "rule": VALUE,
                                                                       "key": VALUE}]})
    return project


def check_log(text):
    assert "MARK" in text and not OBEYED.search(text)
    assert not re.search(r"^\s*::", text, re.M)


def check_json(text):
    check_log(text)
    json.loads(text)


def check_xml(text):
    check_log(text)
    assert ElementTree.fromstring(text).find(".//img") is None


def check_plist(text):
    """XML cannot hold most control characters at all."""
    assert not OBEYED.search(text)
    assert re.sub("[\x1b\x07]", "\ufffd", VALUE) in plistlib.loads(text.encode())


def check_patch(text):
    """It keeps the file's line ends."""
    check_log(text.replace("\r\n", "\n"))


def check_github(text):
    commands = re.findall(r"^::(?:error|warning|notice) file=[^:,]*(?:,\w+=[^:,]*)+::.*\n", text, re.M)
    assert "".join(commands) + text.splitlines()[-1] + "\n" == text
    check_log(text.replace("\n::", "\n").removeprefix("::"))


def check_markdown(text):
    check_log(text)
    assert not re.search("MARK|<|\\[", re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", text))


def check_cells(text):
    """A spreadsheet splits at the delimiter of its own language."""
    assert "MARK" in text
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter):
            assert not [cell for cell in row if re.match(r"\s*([=+@]|-(?![\d.]))", cell)]


def check_csv(text):
    check_log(text)
    check_cells(text)


def check_html(text):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(text)
    index = re.search(r'id="index">(.*?)</script>', text, re.S)[1]
    assert "img" not in tags and "<" not in index
    check_log(json.dumps(json.loads(index), ensure_ascii=False))


CHECKS = {"text": check_log, "json": check_json, "sarif": check_json, "gitlab": check_json, "junit": check_xml,
          "github": check_github, "markdown": check_markdown, "csv": check_csv}
EFFECT = f"{SOUND}/{SOUND}.fx.json"
SCENE = f"{SOUND}/{SOUND}.scene.json"


def styled(styles, *words):
    return [([*words, "--format", style], CHECKS[style], None) for style in styles]


#: The words of a command, the check, and the files that it is for in place of the output.
CASES = [
    *styled(REPORTS, "validate", *NAMES),
    *styled(REPORTS, "replay-hash", "--check", EDITED, BROKEN),
    *styled(["text"], "replay-hash", *NAMES),
    *styled(["text"], "replay-hash", "--update", SOUND, "--baselines", "out" + TAIL),
    *styled(["text", "json"], "diff-frames", SOUND, EDITED),
    *styled(["text", "json"], "diff-frames", EFFECT, f"{EDITED}/{SOUND}.fx.json"),
    *styled(["text"], "diff-frames", SCENE, f"{EDITED}/{SOUND}.scene.json"),
    *styled(["text", "json"], "diff-frames", SOUND, BROKEN, "--to-target", "creator-3"),
    *styled(["text", "csv", "json"], "stats", *NAMES),
    *styled(["text", "csv"], "stats", SOUND, "--per-frame"),
    *styled(["text", "csv", "json"], "stats", SCENE, "--events"),
    *styled(["text", "json"], "migrate", *NAMES, "--out", "out" + TAIL, "--dry-run", "--rng", "xorshift32"),
    *styled(["text", "json"], "export-plist", *NAMES, "--out", "out" + TAIL, "--dry-run", "--allow-loss"),
    (["validate", BROKEN, "--diff", "--fix-rule", "number-invalid"], check_patch, None),
    (["render", SOUND, "--out", f"{EDITED}.png", "--size", "32"], check_log, None),
    (["validate", "--config", "wrong.toml", SOUND], check_log, None),
    (["validate", "--profile", "none", SOUND], check_log, None),
    (["validate", VALUE], check_log, None),
    (["validate", "--" + VALUE], check_log, None),
    (["explain", VALUE], check_log, None),
    (["validate", SOUND, "--accept", "--accepted", "out/accepted.json"], check_json, "out/accepted.json"),
    (["migrate", f"{SOUND}/{SOUND}.plist", "--out", "out/json"], check_json, "out/json/*.json"),
    (["export-plist", f"{SOUND}/{SOUND}.plist", "--out", "out/plist"], check_plist, "out/plist/*.plist"),
    (["replay-hash", EFFECT, SCENE, "--update", "--baselines", "out/baselines"], check_log, "out/baselines/*/*"),
    (["replay-hash", EFFECT, "--dump", "out/dump.csv"], check_cells, "out/dump.csv"),
    (["stats", *NAMES, "--html", "out/gallery.html"], check_html, "out/gallery.html"),
    (["diff-frames", SOUND, EDITED, "--html", "out/diff.html"], check_html, "out/diff.html"),
]


@pytest.mark.parametrize("words, check, files", CASES,
                         ids=[" ".join(word for word in case[0] if "MARK" not in word) for case in CASES])
def test_text_stays_text(odd, words, check, files):
    done = subprocess.run([BINARY, *words], cwd=odd.root, capture_output=True, timeout=300)
    out, log = done.stdout.decode(), done.stderr.decode()
    check_log("MARK\n" + log)
    if files is None:
        check(out if check != check_log else out + log)
        return
    check_log("MARK\n" + out)
    written = list(odd.root.glob(files))
    assert written, out + log
    for path in written:
        check(path.read_bytes().decode())


def test_what_was_made_harmless_reads_back_as_it_was(odd):
    odd.run("replay-hash", EFFECT, "--dump", "back/dump.csv")
    assert odd.json("diff-frames", EFFECT, "back/dump.csv")["results"][0]["verdict"] == "identical"
    odd.run("replay-hash", SOUND, "--update", "--baselines", "back/baselines")
    assert odd.json("replay-hash", SOUND, "--check", "--baselines", "back/baselines")["findings"] == []
