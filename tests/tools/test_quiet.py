"""Text says little and says it plainly, flags give the rest, and reports for programs keep everything."""
import json
import re
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import CASES, ROOT, conforming
from lint_helpers import v2

STATISTICS = re.compile(r"\bseeds\b|\bmean\b|\bfirst difference\b|^ *frame +side|\d\.\d{3}", re.M)


def said(done):
    return (done.stdout + done.stderr).splitlines()


def headlines(text):
    return re.findall(r"^(\S+?)(?::\d+:\d+)?: (?:error|warning|note)\[([a-z-]+)\]", text, re.M)


@pytest.fixture
def game(project):
    """Creator 3, with three effects that each have a note, and nothing worse."""
    project.write("package.json", {"creator": {"version": "3.8.5"}})
    for name in "abc":
        project.plist(f"assets/{name}.plist", emissionRate=100.0)
    project.write("fxgate.toml", '[severity]\nkey-misspelt = "note"\n')
    for path in project.root.glob("assets/*.plist"):
        path.write_text(path.read_text().replace("<dict>", "<dict><key>sped</key><real>1</real>"))
    return project


def with_commas(project, values):
    for number, value in enumerate(values):
        path = project.plist(f"fx/{number:02}.plist")
        path.write_text((CASES / "decimal-comma.plist").read_text().replace("1,5", value))
    return project


@pytest.mark.parametrize("words, line", [
    ("validate", r"3 effects checked for creator-3 \(Cocos Creator 3\.8\.5\): 0 errors, 0 warnings, \d+ notes "
                 r"\(see --show note\)"),
    ("replay-hash --check", r"3 effects checked for creator-3 .*: 0 errors, 0 warnings; 3 identical"),
    ("replay-hash --update", r".*; 3 identical; 0 baselines changed on disk"),
    ("replay-hash --update --baselines new", r".*; 3 added; 3 baselines changed on disk"),
    ("diff-frames assets assets", "3 identical"),
    ("diff-frames assets/a.plist assets/b.plist", "1 identical"),
    ("diff-frames --to-target creator-3", "0 will not load, 0 need retuning, 3 fine; 3 identical.*"),
    ("migrate --out effects", "3 files: 3 converted.*"),
    ("render assets/a.plist --out a.png", "wrote a.png: .*"),
])
def test_a_clean_run_prints_one_line(game, words, line):
    game.run("replay-hash", "--update")
    [printed] = said(game.run(*words.split()))
    assert re.fullmatch(line, printed), printed


def test_a_game_that_has_accepted_its_findings_prints_one_line(project):
    with_commas(project, ["1,5"] * 25).run("validate", "--accept")
    [printed] = said(project.run("validate"))
    assert printed.endswith("; 25 accepted")


@pytest.mark.parametrize("flags", ["--show note", "--verbose", "--fail-on note"])
def test_notes_are_listed_on_request(game, flags):
    text = game.run("validate", *flags.split(), status=1 if "fail" in flags else 0).stdout
    assert ("assets/a.plist", "key-misspelt") in headlines(text) and "see --show note" not in text


def test_repeats_of_one_finding_are_told_once(project):
    text = with_commas(project, ["1,5"] * 30).run("validate", status=1).stdout
    assert headlines(text) == [("fx/00.plist", "number-invalid")]
    assert "\n   also: fx/01.plist:8, fx/02.plist:8, fx/03.plist:8 and 26 more places\n" in text
    assert ": 30 errors" in text


def test_many_findings_of_one_rule_are_cut_short(project):
    text = with_commas(project, [f"1,{n}" for n in range(1, 31)]).run("validate", status=1).stdout
    assert headlines(text) == [(f"fx/{n:02}.plist", "number-invalid") for n in range(10)]
    assert text.count("^^^") == 1 and "   help: write 1.9\n" in text
    assert "\nand 20 more of number-invalid; --verbose lists them\n" in text


def test_errors_come_before_warnings(project):
    project.plist("fx/-first.plist", duration=-2.0)
    text = with_commas(project, ["1,5"]).run("validate", status=1).stdout
    assert [rule for _, rule in headlines(text)] == ["number-invalid", "duration-odd"]


def test_verbose_text_and_reports_for_programs_keep_everything(project):
    with_commas(project, ["1,5"] * 30).write("fxgate.toml", '[severity]\nnumber-invalid = "note"\n')
    reports = [f"--report={style}=out.{style}" for style in ("json", "sarif", "junit", "github", "gitlab")]
    assert len(said(project.run("validate", "fx", *reports))) == 1
    read = {path.suffix[1:]: path.read_text() for path in project.root.glob("out.*")}
    counts = {
        "text": headlines(project.run("validate", "fx", "--verbose").stdout),
        "shown": headlines(project.run("validate", "fx", "--show", "note").stdout),
        "json": json.loads(read["json"])["findings"],
        "sarif": json.loads(read["sarif"])["runs"][0]["results"],
        "junit": headlines("".join(ElementTree.fromstring(read["junit"]).itertext()).replace("  ", "")),
        "github": re.findall("^::notice", read["github"], re.M),
        "gitlab": json.loads(read["gitlab"]),
    }
    assert {style: len(found) for style, found in counts.items()} == dict.fromkeys(counts, 30)


@pytest.fixture
def edited(project):
    """Particles that fly straight at 80 px/s, and then at 160."""
    straight = {"gravityx": 0.0, "gravityy": 0.0, "speedVariance": 0.0}
    project.plist("old/hit.plist", speed=80.0, **straight)
    project.plist("fx/hit.plist", speed=80.0, **straight)
    project.run("replay-hash", "--update", "fx")
    project.plist("fx/hit.plist", speed=160.0, **straight)
    return project


@pytest.mark.parametrize("words", ["diff-frames old fx", "replay-hash --check fx"])
def test_a_difference_is_what_a_player_sees(edited, words):
    text = edited.run(*words.split(), status=1).stdout
    assert re.search(r"changed\]?: particles move twice as fast", text) and "speed 80 -> 160" in text
    assert not STATISTICS.search(text), text
    assert re.search(r"over \d+ seeds", edited.run(*words.split(), "--verbose", status=1).stdout)


def test_edited_values_are_rounded_unless_that_hides_the_edit(project):
    for name, life in (("a", 0.3333333), ("b", 1.6666666), ("c", 0.3333444)):
        project.write(f"{name}.fx.json", v2(life=life))
    assert "\n  life 0.333 -> 1.667\n" in project.run("diff-frames", "a.fx.json", "b.fx.json", status=1).stdout
    assert "life 0.3333333 -> 0.3333444" in project.run("diff-frames", "a.fx.json", "c.fx.json", status=None).stdout


def test_the_report_of_a_check_keeps_the_statistics(edited):
    [finding] = conforming(edited.json("replay-hash", "--check", "fx", status=1), "report-1")["findings"]
    assert re.match(r"changed from frame 1 in position: .* over \d+ seeds", finding["details"])


@pytest.mark.parametrize("style", ["sarif", "junit", "github", "gitlab"])
def test_so_do_the_reports_for_ci_services(edited, style):
    report = edited.run("replay-hash", "--check", "fx", "--format", style, status=1).stdout
    assert re.search(r"changed from frame 1 in position: .* over \d+ seeds", report)


def test_another_size_makes_no_particle_fainter(project):
    project.plist("a.plist")
    project.plist("b.plist", startParticleSize=0.0, finishParticleSize=40.0)
    text = project.run("diff-frames", "a.plist", "b.plist", status=1).stdout
    assert re.search("larger|smaller|as large", text) and not re.search("fainter|opaque", text)


def test_a_check_says_that_the_texture_has_gone(project):
    project.plist("fx/a.plist")
    project.run("replay-hash", "--update", "fx")
    (project.root / "fx/dot.png").unlink()
    assert "]: its texture is missing" in project.run("replay-hash", "--check", "fx", status=1).stdout


def test_a_conversion_tells_of_a_change_that_a_player_would_notice(project):
    effect = ROOT / "examples/effects/fire.fx.json"
    words = ["export-plist", effect, "--out", "out", "--allow-loss", "--dry-run"]
    assert project.run(*words).stdout.count("looks different: the change is ") == 3
    findings = conforming(project.json(*words), "conversion-report")["findings"]
    assert sum(finding.get("details", "").startswith("deviation ") for finding in findings) == 3


def test_long_lists_of_differences_are_cut_short_for_each_verdict(project):
    project.plist("old/gone.plist")
    for number in range(15):
        project.plist(f"fx/{number:02}.plist", angle=float(number))
    lines = project.run("diff-frames", "old", "fx", status=1).stdout.splitlines()
    assert lines == ["old/gone.plist: removed", *(f"fx/{number:02}.plist: added" for number in range(10)),
                     "and 5 more; --verbose lists them", "1 removed, 15 added"]
    assert project.run("diff-frames", "old", "fx", "--verbose", status=1).stdout.count(": added") == 15


def test_each_help_opens_with_a_few_options(project):
    for command in re.findall(r"^  (\w\S+)", project.run("--help").stdout, re.M):
        opening = project.run(command, "--help").stdout.split("\nExample")[0]
        assert len(re.findall(r"^  --", opening, re.M)) <= 6, command
    opening = project.run("validate", "--help").stdout.split("\nExample")[0]
    assert re.findall(r"^  (--\S+)", opening, re.M)[:2] == ["--fix", "--accept"]


def test_the_page_of_commands_is_current(project):
    assert (ROOT / "docs/reference/commands.md").read_text() == project.run("manual", "--format", "markdown").stdout, \
        "run: fxgate manual --format markdown > docs/reference/commands.md"
