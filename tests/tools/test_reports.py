"""The report formats and --shard."""
import json
import re
import shutil
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

import pytest
from conftest import CASES, Project, conforming
from lint_helpers import PLAIN, SOFT_DOT, findings, plist

FORMATS = ["text", "json", "sarif", "junit", "github", "gitlab", "markdown"]
ODD_NAME = '::error::a,b %0A "<&>" {0} [x](y) ##[group] \x1b[31m\n::add-mask::é\uffff [[ATTACHMENT|z]]'


@pytest.fixture
def broken(project):
    project.plist("fx/good.plist")
    project.write("fx/hit.plist", PLAIN.replace("<real>1.0</real>", "<real>1,5</real>", 1))
    project.write("fx/sheet.json", {"frames": {}})
    return project


def report(project, style, *words):
    return project.run("validate", ".", "--show", "warning", "--format", style, *words, status=1).stdout


def test_text(broken):
    lines = report(broken, "text").splitlines()
    assert lines[0].startswith("fx/hit.plist:8:8: error[number-invalid]: particleLifespan is \"1,5\"")
    assert lines[1:3] == ["    8 |   <real>1,5</real>", "      |         ^^^"]
    assert lines[3].startswith("   help: ") and "1.5" in lines[3]
    assert lines[-1].startswith("2 effects checked, 1 other file skipped: 1 error, 0 warnings")


def test_json_follows_its_schema_for_any_number_of_jobs(project):
    shutil.copytree(CASES, project.root / "cases")
    one, many = (project.json("validate", ".", "--jobs", jobs, status=1) for jobs in (1, 4))
    assert one == many
    conforming(one, "report-1")
    assert one["summary"]["errors"] == sum(finding["severity"] == "error" for finding in one["findings"])


def test_junit_has_a_case_for_each_effect(broken):
    suite = ElementTree.fromstring(report(broken, "junit")).find("testsuite")
    good, hit = suite.findall("testcase")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert good.get("name") == "fx/good.plist" and good.find("failure") is None
    assert "1,5" in hit.find("failure").get("message") and "fx/hit.plist:8:8" in hit.find("failure").text


def test_junit_is_never_empty(project):
    xml = project.run("validate", ".", "--allow-empty", "--format", "junit").stdout
    assert len(ElementTree.fromstring(xml).findall(".//testcase")) == 1


def test_github_puts_errors_first(broken):
    broken.plist("fx/a.plist", duration=-2.0)
    lines = report(broken, "github").splitlines()
    assert lines[0].startswith("::error file=fx/hit.plist,line=8,endLine=8,col=8,endColumn=11,"
                               "title=fxgate number-invalid::")
    assert lines[1].startswith("::warning file=fx/a.plist,")


def test_gitlab_fingerprints_are_unique_and_survive_moved_lines(project):
    text = PLAIN.replace("<dict>", "<dict>" + "<key>speed</key><real>1</real>" * 2)
    project.write("a.plist", text)
    before = json.loads(report(project, "gitlab"))
    project.write("a.plist", text.replace("<dict>", "<dict>\n"))
    after = json.loads(report(project, "gitlab"))
    assert len({issue["fingerprint"] for issue in before}) == 3
    for old, new in zip(before, after, strict=True):
        assert new["fingerprint"] == old["fingerprint"] and new["severity"] in ("minor", "critical")
        assert new["location"] == {"path": "a.plist", "lines": {"begin": old["location"]["lines"]["begin"] + 1}}


def test_ci_paths_start_at_the_repository(broken):
    (broken.root / ".git").mkdir()
    below = Project(broken.root / "fx")
    assert json.loads(report(below, "json"))["findings"][0]["path"] == "hit.plist"
    for style in ("sarif", "junit", "github", "gitlab", "markdown"):
        assert "fx/hit.plist" in report(below, style)


def test_sarif_counts_columns_in_utf16(project):
    project.write("dot.png", SOFT_DOT)
    project.write("a.plist", PLAIN.replace("\t<real>1.0<", "<!--🔥--><real>1,5<", 1))
    result = json.loads(report(project, "sarif"))["runs"][0]["results"][0]
    assert result["locations"][0]["physicalLocation"]["region"] == {
        "startLine": 8, "startColumn": 16, "endLine": 8, "endColumn": 19}
    assert json.loads(report(project, "json"))["findings"][0]["column"] == 15


def test_one_run_writes_every_format(broken):
    words = [word for style in FORMATS for word in ("--report", f"{style}=../{broken.root.name}-out/{style}")]
    assert report(broken, "text", *words) == report(broken, "text")
    for style in FORMATS:
        assert (broken.root / f"../{broken.root.name}-out/{style}").read_text() == report(broken, style)


def test_the_step_summary_is_appended_to_and_fits(project):
    for i in range(30):
        project.write(f"{i}.plist", PLAIN)
    summary = project.write("summary.md", "x" * (2**20 - 2000))
    project.run("validate", ".", "--report", f"markdown={summary}", env={"GITHUB_STEP_SUMMARY": str(summary)}, status=1)
    text = summary.read_text()
    assert len(text) <= 2**20 and text.startswith("xxx") and "### 30 errors" in text and "did not fit" in text


@pytest.mark.posix
def test_users_text_stays_text(project):
    name = f"{ODD_NAME}.plist"
    project.write(name, plist(textureFileName="{0} ##[error] <b>\u202e.png"))
    for style in ("text", "github", "markdown"):
        text = report(project, style)
        assert not re.search("##\\[|\x1b|\u202e", text)
        assert len(re.findall(r"^\s*::", text, re.M)) == (style == "github")
    assert re.match(r"::error file=%3A%3Aerror%3A%3Aa%2Cb %250A [^:,]*,line=", report(project, "github"))
    assert json.loads(report(project, "json"))["findings"][0]["path"] == name
    assert json.loads(report(project, "gitlab"))[0]["location"]["path"] == name
    result = json.loads(report(project, "sarif"))["runs"][0]["results"][0]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert re.fullmatch(r"[\w%.-]+", uri, re.A) and unquote(uri) == name and "{{0}}" in result["message"]["text"]
    junit = report(project, "junit")
    assert '"<&>"' in ElementTree.fromstring(junit).find(".//testcase").get("name") and "[[" not in junit


def test_shards_cover_each_file_once(project):
    names = sorted(project.write(f"{i}.plist", PLAIN).name for i in range(24))
    parts = [[f["path"] for f in findings(project, "--shard", f"{i}/3", "--show", "error")] for i in (1, 2, 3)]
    assert all(parts) and sorted(sum(parts, [])) == names


def test_an_empty_shard_passes_but_an_empty_library_does_not(project):
    project.write("sheet.json", {"frames": {}})
    for shard in ("1/2", "2/2"):
        project.run("validate", ".", "--shard", shard, status=2)
    project.plist("a.plist")
    for shard in ("1/2", "2/2"):
        project.run("validate", ".", "--shard", shard)


@pytest.mark.parametrize("words", ["--shard 0/2", "--shard 3/2", "--shard 2", "--format xml", "--report sarif",
                                   "--report pdf=a", "--report json=a --report sarif=./a", "--diff --format json",
                                   "--diff --accept", "--fix-rule nothing", "--report json=fx/hit.plist/a"])
def test_usage_errors(broken, words):
    assert broken.run("validate", ".", *words.split(), status=2).stderr.startswith("fxgate: ")
