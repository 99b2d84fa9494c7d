"""--fix, --fix-rule and --diff."""
import json
import plistlib
import random
import subprocess

import pytest
from conftest import BINARY, CASES, DESK
from lint_helpers import PLAIN, SOFT_DOT, curve, faults, findings, plist, v1

DUPLICATE = "\t<key>speed</key>\n\t<real>5</real>\n"
WITH_DUPLICATE = PLAIN.replace("<dict>\n", "<dict>\n" + DUPLICATE)


@pytest.fixture(autouse=True)
def texture(project):
    project.write("dot.png", SOFT_DOT)


@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_fix_touches_only_those_bytes_and_keeps_the_hash(project, encoding, newline):
    def saved(text):
        return text.replace("</dict>", "<!-- é --></dict>").replace("\n", newline).encode(encoding)
    path = project.write("a.plist", saved(WITH_DUPLICATE))
    path.chmod(0o640)
    before = project.run("replay-hash", "a.plist").stdout
    assert project.json("validate", ".", "--fix")["summary"]["fixed"] == 1
    assert path.read_bytes() == saved(PLAIN) and (DESK == "windows" or path.stat().st_mode & 0o777 == 0o640)
    assert project.run("replay-hash", "a.plist").stdout == before


@pytest.mark.parametrize("rule, wrong, right", [
    ("number-invalid", PLAIN.replace("<real>0.2<", "<real>0,2<"), PLAIN),
    ("key-misspelt", PLAIN.replace("particleLifespanV", "particleLifeSpanV"), PLAIN),
    ("blend-invalid", plist(blendFuncSource=2), plist()),
    ("duration-odd", plist(duration=-2), plist(duration=-1)),
    ("flip-invalid", plist(yCoordFlipped=0), plist(yCoordFlipped=1)),
    ("color-scale", plist(startColorRed=255.0, finishColorGreen=51),
     plist(finishColorGreen=0.2).replace("startColorRed</key>\n\t<real>1.0", "startColorRed</key>\n\t<real>1")),
], ids=lambda value: value[:14])
def test_a_fix_that_changes_the_look_needs_a_request(project, rule, wrong, right):
    path = project.write("a.plist", wrong)
    assert faults(project, "--fix") == [f"a.plist {rule}"]
    assert path.read_text() == wrong
    assert faults(project, "--fix-rule", rule) == []
    assert path.read_text() == right


def test_a_value_between_the_tags_of_a_pex_has_its_place(project):
    pex = (CASES / "plain.pex").read_text().replace("</particleE", "<finishColorRed>51</finishColorRed></particleE")
    path = project.write("a.pex", pex)
    assert "a.pex color-scale" in faults(project)
    findings(project, "--fix-rule", "color-scale")
    assert path.read_text() == pex.replace(">51<", ">0.2<")


def test_fixes_in_json(project):
    path = project.write("a.fx.json", v1(maxParticles=10, color=curve([255, 102, 0, 1], [51, 0, 0, 0])))
    found = findings(project, "--fix-rule", "color-scale", "--fix-rule", "pool-too-small")
    assert not {"color-scale", "pool-too-small"} & {finding["rule"] for finding in found}
    assert json.loads(path.read_text())["emitters"][0]["color"] == curve([1, 0.4, 0, 1], [0.2, 0, 0, 0])


def test_waived_and_binary_files_stay(project):
    waived = project.write("a.plist", WITH_DUPLICATE)
    data = plistlib.dumps(plistlib.loads(plist(blendFuncSource=2).encode()), fmt=plistlib.FMT_BINARY)
    binary = project.write("b.plist", data)
    project.write("fxgate.toml", '[[waiver]]\npaths = "a.plist"\nrules = "key-duplicate"\nreason = "Generated"')
    project.run("validate", ".", "--fix", "--fix-rule", "blend-invalid", status=1)
    assert waived.read_text() == WITH_DUPLICATE and binary.read_bytes() == data


@pytest.mark.parametrize("element", ['<gravity x="0" z="1" y="0"/>', '<gravity z="1" x="0" y="0"/>'])
def test_no_fix_cuts_into_a_pex_element_or_drops_its_unknown_attribute(project, element):
    for copies in (1, 2):
        text = (CASES / "plain.pex").read_text().replace("<gravity ", element * copies + "<gravity ", 1)
        # A duplicate without such an attribute does go.
        path = project.write("a.pex", text.replace("<speed ", '<speed value="5"/><speed ', 1))
        project.run("validate", "a.pex", "--fix")
        assert element in path.read_text() and path.read_text().count("<gravity ") >= 2
        assert path.read_text().count("<speed ") == 1


def test_a_link_stays_a_link(project):
    target = project.write("real.plist", WITH_DUPLICATE)
    (project.root / "link.plist").symlink_to("real.plist")
    project.run("validate", "link.plist", "--fix")
    assert (project.root / "link.plist").is_symlink() and target.read_text() == PLAIN


def test_a_file_that_would_lose_bytes_is_left(project):
    data = WITH_DUPLICATE.replace("</dict>", "<!-- \ud800 --></dict>").encode("utf-16", "surrogatepass")
    path = project.write("a.plist", data)
    assert faults(project, "--fix") == ["a.plist fix-failed", "a.plist key-duplicate", "a.plist plist-utf16"]
    assert path.read_bytes() == data


@pytest.mark.parametrize("seed", range(8))
def test_the_diff_is_a_patch_that_does_what_fix_does(project, seed):
    draw = random.Random(seed)
    entries = PLAIN.split("\t<key>")
    for i in draw.sample(range(1, 8), 2):
        entries[i] = "speed</key>\n\t<real>5</real>\n\t<key>" + entries[i]
    text = "\t<key>".join(e.replace(".0<", ",5<") if "Color" not in e and draw.random() < 0.2 else e for e in entries)
    data = text.replace("\n", draw.choice(["\n", "\r\n"])).rstrip().encode(draw.choice(["utf-8", "utf-8-sig"]))
    patched, fixed = project.write("a b.plist", data), project.write("c.plist", data)
    choice = ["--fix", "--fix-rule", "number-invalid"]
    patch = subprocess.run([BINARY, "validate", "a b.plist", "--diff", *choice], cwd=project.root,
                           capture_output=True).stdout
    assert patched.read_bytes() == data
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, cwd=project.root, check=True)
    project.run("validate", "c.plist", *choice, status=None)
    assert patched.read_bytes() == fixed.read_bytes() != data


def test_the_diff_of_a_sound_file_is_empty(project):
    project.write("a.plist", PLAIN)
    assert project.run("validate", ".", "--diff").stdout == ""
    project.write("b.plist", WITH_DUPLICATE)
    patch = project.run("validate", ".", "--diff", status=1).stdout
    assert "+++ b/b.plist" in patch and "a.plist" not in patch


def test_the_diff_holds_no_command_for_a_runner(project):
    project.write("a.plist", WITH_DUPLICATE.replace("<dict>\n", "<dict><!--\n  ::error::x ##[group]\u009b\n-->\n"))
    patch = project.run("validate", ".", "--diff", status=1).stdout
    assert "error::x" in patch and not any(text in patch for text in ("::error", "##[", "\u009b"))
