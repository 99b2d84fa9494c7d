"""Follows the guide and the READMEs as a reader does, in one shell for each page.

Each line of an `sh` block is a command that must exit with 0. A `text` block is all that the `sh` block before it
prints, on both streams. A comment on the line above an `sh` block makes an exception:

    <!-- exits with 1 -->                Its last command does.
    <!-- runs until Ctrl-C -->           Its last command is stopped once it has printed the editor's address.
    <!-- tested with the packages -->    It is left to tests/external/ci/test_readme.py.

FXGATE_GUIDE_UPDATE=1         Rewrites the `text` blocks with what is printed. Read the prose around them afterwards.
FXGATE_GUIDE_SHELL=COMMAND    Starts bash in a real checkout, where the pages then install and build for themselves:
                              `bash` for this one, or `chroot ROOT env -i -C CHECKOUT PATH=/usr/bin:/usr/sbin bash`.
"""
import os
import re
import shlex
import subprocess
from dataclasses import dataclass

import pytest
from conftest import BINARY, ROOT

GUIDE = ROOT / "docs/guide"
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(GUIDE.glob("*.md"))]
REAL_SHELL = os.environ.get("FXGATE_GUIDE_SHELL")
MARKS = {"runtime-in-a-game.md": pytest.mark.source}
BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
END_OF_STEP = "\x1e"
# The reader has a home of their own, and no settings for git.
PRELUDE = """
exec 2>&1 </dev/null
unset FXGATE_GUIDE_SHELL XDG_CONFIG_HOME "${!GIT_@}"
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
export CCACHE_DIR=${CCACHE_DIR:-~/.cache/ccache} HOME=$scratch GIT_CONFIG_NOSYSTEM=1 BROWSER=true
expect() { [ "$1" = "$2" ] || { echo "exit status $1, not $2, from: $3"; exit 1; }; }
"""
UNTIL_IT_LISTENS = "exec 3< <(exec {} 2>/dev/null); read -r address <&3; kill $!; [[ $address == http://127.0.0.1:* ]]"


@dataclass
class Step:
    commands: list
    exception: str
    shown: re.Match = None

    def script(self):
        lines = []
        for number, command in enumerate(self.commands, 1):
            exception = self.exception if number == len(self.commands) else None
            line = UNTIL_IT_LISTENS.format(command) if exception == "runs until Ctrl-C" else command
            lines += [line, f"expect $? {int(exception == 'exits with 1')} {shlex.quote(command)}"]
        return "\n".join([*lines, f"printf '{END_OF_STEP}'\n"])


def steps_of(page):
    steps = []
    for block in BLOCK.finditer(page.read_text()):
        exception, language, text = block.groups()
        assert language in ("sh", "text", "c", "cmake"), f"nothing checks this block:\n{block[0]}"
        if language == "sh":
            assert exception in (None, "exits with 1", "runs until Ctrl-C", "tested with the packages")
            steps.append(Step([re.sub(r" +# .*", "", line) for line in text.splitlines()], exception))
        elif language == "text":
            assert steps and not steps[-1].shown and steps[-1].exception in (None, "exits with 1"), \
                f"no command prints this:\n{text}"
            steps[-1].shown = block
    return steps


def built_checkout(project):
    """Stands for a checkout in which the scripts have nothing left to install, build or test."""
    for script in ("ci/demo.sh", "ci/install.sh", "ci/test.sh"):
        assert os.access(ROOT / script, os.X_OK)
        project.write(script, "#!/bin/sh\n").chmod(0o755)
    # By ln, since only the shell follows these links, which Wine may then go without.
    subprocess.run(["ln", "-s", ROOT / "docs", ROOT / "examples", project.root], check=True)
    subprocess.run(["ln", "-s", BINARY.parent, project.root / "build"], check=True)
    return project.root


def each(pages):
    return pytest.mark.parametrize(
        "page", [pytest.param(page, id=page.name, marks=MARKS.get(page.name, ())) for page in pages])


@each(page for page in PAGES if page.name != "terms.md")
def test_a_reader_gets_to_the_end_and_sees_what_is_shown(project, page):
    steps = [step for step in steps_of(page) if step.exception != "tested with the packages"]
    script = PRELUDE + "".join(step.script() for step in steps)
    done = subprocess.run([*shlex.split(REAL_SHELL or "bash"), "-c", script], capture_output=True, encoding="utf-8",
                          cwd=ROOT if REAL_SHELL else built_checkout(project), timeout=3600 if REAL_SHELL else 300)
    *printed, rest = done.stdout.split(END_OF_STEP)
    assert done.returncode == 0 and len(printed) == len(steps), rest + done.stderr
    outputs = [(step, output) for step, output in zip(steps, printed) if step.shown]
    assert outputs and all(output for _, output in outputs), "a command that is shown to print something is silent"

    if os.environ.get("FXGATE_GUIDE_UPDATE"):
        text = page.read_text()
        for step, output in reversed(outputs):
            text = text[:step.shown.start(3)] + output + text[step.shown.end(3):]
        page.write_text(text)
    else:
        for step, output in outputs:
            assert output == step.shown[3], f"{step.commands[-1]}\nIf that is meant, run with FXGATE_GUIDE_UPDATE=1"


@each(page for page in PAGES if ".zh-CN" in page.name)
def test_a_translation_has_the_same_steps(page):
    translated, english = ([(step.commands, step.exception, bool(step.shown)) for step in steps_of(path)]
                           for path in (page, page.with_name(page.name.replace(".zh-CN", ""))))
    assert translated == english


def test_the_sample_game_is_shown_to_reach_the_tools_hash():
    game, tool = (step.shown[3] for step in steps_of(GUIDE / "runtime-in-a-game.md") if step.shown)
    assert game.endswith(tool)


def test_code_is_quoted_from_a_program_that_is_built():
    sample = (GUIDE / "games/loop/game.c").read_text() + (GUIDE / "games/loop/CMakeLists.txt").read_text()
    for _, language, text in BLOCK.findall("".join(page.read_text() for page in PAGES)):
        if language in ("c", "cmake"):
            assert {line.strip() for line in text.splitlines()} <= {line.strip() for line in sample.splitlines()}


def test_each_page_has_pictures_and_they_exist():
    for page in PAGES:
        pictures = re.findall(r'(?:!\[[^]]+\]\(|<img src=")([^)"]+)', page.read_text())
        assert pictures and all((page.parent / name).is_file() for name in pictures), page.name
