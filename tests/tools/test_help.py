"""The help, the man page and the completions agree with each other, and with what the commands take."""
import re
import subprocess

import pytest

COMMANDS = ["init", "validate", "edit", "new", "set", "migrate", "export-plist", "replay-hash", "diff-frames",
            "stats", "render", "explain", "completion", "manual"]


def options_of(project, command):
    """Each option in the help, with what its value is called."""
    return dict(re.findall(r"^  (--\S+) (\S*)", project.run(command, "--help").stdout, re.M))


def offered(script, *words):
    """What bash offers for the last word."""
    call = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _fxgate fxgate "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
    return set(subprocess.run(["bash", "-s", "fxgate", *words], input=script + call, capture_output=True, text=True,
                              check=True).stdout.split())


def test_the_overview_lists_every_command(project):
    assert re.findall(r"^  (\w\S+)", project.run("--help").stdout, re.M) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_in_the_man_page_and_completed(project, command):
    options = options_of(project, command)
    page = project.run("manual").stdout.replace("\\-", "-")
    section = page.split(f"\n.SS fxgate {command}")[1].split("\n.S")[0]
    assert re.findall(r"^\\fB(--[\w-]+)", section, re.M) == list(options)
    assert offered(project.run("completion", "bash").stdout, command, "--") == {"--help", *options}


@pytest.mark.parametrize("command", [["validate"], ["migrate", "--check"], ["export-plist", "--out", "out"],
                                     ["replay-hash", "--update"], ["diff-frames", "--to-seed", "1"], ["explain"],
                                     ["stats"], ["render", "--out", "a.png"]], ids=lambda command: command[0])
def test_the_values_offered_are_those_that_an_option_takes(project, command):
    script = project.run("completion", "bash").stdout
    operands = [] if command == ["explain"] else [project.plist("a.plist")]
    compared = 0
    for option, value in options_of(project, command[0]).items():
        # A project may define profiles of its own.
        if value in ("", "N", "FILE", "DIR", "PATH") or option.endswith("profile"):
            continue
        refusal = project.run(*command, *operands, option, "?", status=None).stderr
        if taken := re.search(rf"{option} takes ((?:[\w-]+, )*(?:[\w-]+ or )?[\w-]+), not", refusal):
            assert offered(script, command[0], option, "") == set(re.split(", | or ", taken[1])), option
            compared += 1
    assert compared > 0


def test_an_unknown_shell(project):
    assert 'takes bash, zsh or fish, not "csh"' in project.run("completion", "csh", status=2).stderr


def test_a_missing_operand_is_described(project):
    assert "completion needs SHELL: " in project.run("completion", status=2).stderr
