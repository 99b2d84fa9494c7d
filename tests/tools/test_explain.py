"""explain, the manual and SARIF come from one table."""
import json

from conftest import ROOT


def test_the_manual_is_current(project):
    assert (ROOT / "docs/reference/rules.md").read_text() == project.run("explain", "--format", "markdown").stdout, \
        "run: fxgate explain --format markdown > docs/reference/rules.md"


def test_every_rule_is_listed_once_and_described_in_sarif(project):
    names = [line.split()[0] for line in project.run("explain").stdout.splitlines()]
    log = json.loads(project.run("validate", ".", "--allow-empty", "--format", "sarif").stdout)
    rules = log["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == names == sorted(set(names))
    for rule in rules:
        for part in ("shortDescription", "fullDescription", "help"):
            assert 0 < len(rule[part]["text"]) <= 1024


def test_one_rule(project):
    page = project.run("explain", "flip-invalid").stdout
    assert page.startswith("flip-invalid (error)\n")
    assert all(label in page for label in ("Checks:", "Why:", "Fix:"))


def test_a_misspelt_rule(project):
    assert "did you mean never-visible?" in project.run("explain", "never-visibel", status=2).stderr


def test_help_takes_a_command(project):
    page = project.run("help", "validate").stdout
    assert "Usage: fxgate validate " in page and page == project.run("validate", "--help").stdout
