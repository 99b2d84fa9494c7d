"""The scripts of the pipeline templates, against a remote of their own and stand-ins for the services."""
import fnmatch
import hashlib
import http.server
import json
import re
import subprocess
import threading
import urllib.parse
from pathlib import Path

import pytest
from conftest import ROOT, STARTER, TEMPLATES, VERSION, read_yaml, shell, tools

# Notes its words and the file that it is given, and answers a query with $ANSWER.
GH = """#!/bin/sh
echo "$*" >> "$HOME/gh.log"
for word; do
  case $word in body=@*) cp "${word#body=@}" "$HOME/posted.md" ;; --jq) printf %s "$ANSWER" ;; esac
done
"""


@pytest.fixture
def change(project, packages, tmp_path_factory):
    """A game with baselines, and a commit that doubles a speed. Its `origin` is a bare repository."""
    project.plist("Resources/a.plist")
    project.write("tools/fxgate.tar.gz", packages["static"].read_bytes())
    project.run("replay-hash", "--update", "Resources")
    project.remote = tmp_path_factory.mktemp("remote") / "game.git"
    for words in (["init", "-q", "-b", "topic"], ["init", "-q", "--bare", project.remote], ["add", "-A"],
                  ["commit", "-qm", "effects"], ["remote", "add", "origin", project.remote]):
        tools.git(project, *words)
    project.plist("Resources/a.plist", speed=160.0)
    tools.git(project, "commit", "-qam", "faster")
    tools.git(project, "push", "-qu", "origin", "topic")
    return project


def in_remote(project, *words):
    return tools.git(project, "--git-dir", project.remote, *words)


class Job:
    """The steps of a GitHub template, by their ids or names."""

    def __init__(self, name, project, env):
        workflow = read_yaml(TEMPLATES / name)
        self.steps = {step.get("id", step.get("name")): step for step in workflow["jobs"]["fxgate"]["steps"]}
        self.project, self.home = project, Path(env["HOME"])
        tools.Project(self.home).write("gh", GH).chmod(0o755)
        self.env = {**env, **workflow["env"], "SHARD": "1/1", "NUMBER": "7", "GITHUB_REPOSITORY": "team/game",
                    "GITHUB_SERVER_URL": "https://example.invalid", "GITHUB_WORKSPACE": str(project.root),
                    "GITHUB_STEP_SUMMARY": f"{self.home}/summary.md", "GITHUB_PATH": f"{self.home}/path.txt",
                    "RUNNER_TEMP": str(self.home)}
        self.run("package")
        self.env["PATH"] = f"{self.read('path.txt').strip()}:{self.home}:{env['PATH']}"

    def run(self, step, status=0, **env):
        return shell(self.steps[step]["run"], self.project.root, {**self.env, **env}, status)

    def read(self, name):
        return (self.home / name).read_text()


def test_github_comments_with_hosted_animations(change, bare_env):
    job = Job("github-actions.yml", change, bare_env)
    job.run("Validate")
    assert (change.root / job.steps["Upload to code scanning"]["with"]["sarif_file"]).is_file()
    assert "\n::error file=Resources/a.plist" in "\n" + job.run("compare", 1, ACCEPTED="false")
    assert "<!DOCTYPE html>" in job.read(job.steps["page"]["with"]["path"].split("/")[-1])
    job.run("comment", PAGE="https://example.invalid/page", OUTCOME="failure")
    posted = job.read("posted.md")
    assert "`speed` 80 → 160" in posted and "add the label `effects-accepted`" in posted
    assert "fxgate validate: passed" in job.read("summary.md") and posted in job.read("summary.md")
    commit, name = re.search(r"\(https://example.invalid/team/game/raw/(\w+)/(\w+\.gif)\)", posted).groups()
    assert in_remote(change, "rev-parse", "refs/fxgate/7").strip() == commit
    assert in_remote(change, "rev-parse", f"{commit}:{name}") == \
        tools.git(change, "hash-object", job.home / "animations" / name)
    assert "-X POST repos/team/game/issues/7/comments" in job.read("gh.log")


def test_github_accepts_on_the_label_and_rewrites_its_comment(change, bare_env):
    job = Job("github-actions.yml", change, bare_env)
    job.run("compare", ACCEPTED="true")
    job.run("comment", OUTCOME="success", ANSWER="41")
    assert job.read("posted.md").startswith("## fxgate: 1 changed (accepted)") and "label" not in job.read("posted.md")
    assert "-X PATCH repos/team/game/issues/comments/41" in job.read("gh.log")


@pytest.mark.parametrize("just_added, passed, accepted", [("true", "false", True), ("false", "true", True),
                                                          ("false", "false", False)])
def test_github_holds_the_label_to_one_commit(change, bare_env, just_added, passed, accepted):
    job = Job("github-actions.yml", change, bare_env)
    output = change.write("output.txt", "")
    job.run("label", JUST_ADDED=just_added, ANSWER=passed, COMMIT="abc", GITHUB_OUTPUT=str(output))
    assert output.read_text() == ("accepted=true\n" if accepted else "")
    assert ("-X DELETE repos/team/game/issues/7/labels/effects-accepted" in job.read("gh.log")) != accepted
    job.run("compare", 0 if accepted else 1, ACCEPTED=output.read_text().partition("=")[2].strip())
    assert "twice as fast" in job.read("comment.md")


def test_github_does_not_offer_the_label_for_a_broken_file(change, bare_env):
    change.write("Resources/a.plist", (change.root / "Resources/a.plist").read_bytes()[:1500])
    job = Job("github-actions.yml", change, bare_env)
    job.run("compare", 1, ACCEPTED="true")
    job.run("comment", OUTCOME="failure")
    assert "1 broken" in job.read("posted.md") and "label" not in job.read("posted.md")


def test_github_gives_a_fork_the_summary(change, bare_env):
    job = Job("github-actions.yml", change, bare_env)
    tools.git(change, "remote", "set-url", "origin", change.remote / "refused")
    (job.home / "gh").write_text("#!/bin/sh\nexit 1\n")
    job.run("compare", 1)
    assert "::notice" in job.run("comment", OUTCOME="failure")
    assert "twice as fast" in job.read("summary.md") and "![" not in job.read("summary.md")


def test_github_is_silent_where_no_effect_changed(change, bare_env):
    tools.git(change, "commit", "--allow-empty", "-qm", "code")
    job = Job("github-actions.yml", change, bare_env)
    job.run("compare")
    job.run("comment", OUTCOME="success")
    assert "no effect has changed" in job.read("summary.md") and "POST" not in job.read("gh.log")


def test_github_updates_baselines(change, bare_env):
    job = Job("github-baselines.yml", change, bare_env)
    assert "\n::error file=Resources/a.plist" in "\n" + job.run("Compare with the baselines", 1)
    job.run("Validate")
    broken = change.write("Resources/b.plist", (change.root / "Resources/a.plist").read_bytes()[:1500])
    job.run("update")
    broken.unlink()
    assert in_remote(change, "diff", "--name-only", "topic^", "topic") == "baselines/Resources/a.plist.baseline\n"
    job.run("Compare with the baselines")
    assert "fxgate replay-hash: failed" in job.read("summary.md") and "labels/update-baselines" in job.read("gh.log")


@pytest.fixture
def gitlab():
    """A server that lists its `notes`, and keeps what else it is asked in `requests`."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            if self.command != "GET":
                server.requests.append((self.command, self.path, dict(urllib.parse.parse_qsl(body))))
            self.send_response(200 if self.headers["PRIVATE-TOKEN"] == "secret" else 401)
            self.end_headers()
            self.wfile.write(json.dumps(server.notes).encode())

        do_GET = do_POST = do_PUT = answer

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.notes, server.requests = [{"id": 3, "body": "Nice!"}], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def run_gitlab(name, job, project, env, server, status, **variables):
    pipeline = read_yaml(TEMPLATES / name)
    # Its presence spares the job the installation.
    tools.Project(Path(env["HOME"])).write("git-lfs", "").chmod(0o755)
    env = {**env, **pipeline[".fxgate"]["variables"], "PATH": f"{env['PATH']}:{env['HOME']}", "TMPDIR": env["HOME"],
           "CI_PROJECT_DIR": str(project.root), "CI_JOB_URL": "https://example.invalid/jobs/9", "CI_PROJECT_ID": "5",
           "CI_API_V4_URL": f"http://127.0.0.1:{server.server_port}", "CI_MERGE_REQUEST_PROJECT_ID": "5",
           "CI_MERGE_REQUEST_IID": "7", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME": "topic", "CI_COMMIT_SHA": "HEAD",
           "CI_MERGE_REQUEST_DIFF_BASE_SHA": tools.git(project, "rev-parse", "HEAD^").strip(),
           "CI_PROJECT_URL": str(project.remote.with_suffix("")), **variables}
    script = "\n".join(["set -eo pipefail", *pipeline[".fxgate"]["before_script"], *pipeline[job]["script"]])
    lint = subprocess.run(["shellcheck", "--shell=bash", "-"], input=script, capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout
    shell(script, project.root, env, status)
    return {kind: (project.root / path).read_text()
            for kind, path in pipeline[job].get("artifacts", {}).get("reports", {}).items()}


def test_gitlab_comments_and_accepts_on_the_label(change, bare_env, gitlab):
    def run(status, **variables):
        return run_gitlab("gitlab-ci.yml", "fxgate-changes", change, bare_env, gitlab, status, **variables)

    assert "<failure" in run(1)["junit"] and gitlab.requests == []
    run(1, FXGATE_TOKEN="secret", CI_MERGE_REQUEST_LABELS="not-effects-accepted")
    method, path, form = gitlab.requests.pop()
    assert (method, path) == ("POST", "/projects/5/merge_requests/7/notes") and "add the label" in form["body"]
    linked = re.findall(r"\(https://example.invalid/jobs/9/artifacts/raw/(.*?)\)", form["body"])
    assert [(change.root / name).suffix for name in linked if (change.root / name).is_file()] == [".gif", ".html"]
    gitlab.notes.append({"id": 4, "body": form["body"]})
    assert "<failure" not in run(0, FXGATE_TOKEN="secret", CI_MERGE_REQUEST_LABELS="art,effects-accepted")["junit"]
    assert gitlab.requests.pop()[:2] == ("PUT", "/projects/5/merge_requests/7/notes/4")
    run(1, FXGATE_TOKEN="expired")


@pytest.mark.parametrize("name", ["gitlab-ci.yml", "gitlab-baselines.yml"])
def test_gitlab_validates_with_a_build_from_source(change, bare_env, gitlab, name):
    (change.root / "tools/fxgate.tar.gz").unlink()
    build = f'#!/bin/sh\ncd "$FXGATE_SOURCE" && mkdir build && cat >build/fxgate <<\\END\n{STARTER}END\n'
    change.write("tools/fxgate/ci/setup.sh", build + "chmod +x build/fxgate\n").chmod(0o755)
    change.plist("Resources/a.plist", yCoordFlipped=0)
    reports = run_gitlab(name, "fxgate-validate", change, bare_env, gitlab, 1)
    assert len(reports) == 2 and all("Resources/a.plist" in report for report in reports.values())


def test_gitlab_updates_baselines(change, bare_env, gitlab):
    def run(job, status):
        return run_gitlab("gitlab-baselines.yml", job, change, bare_env, gitlab, status, FXGATE_TOKEN="secret")

    assert all("Resources/a.plist" in report for report in run("fxgate-baselines", 1).values())
    run("fxgate-update", 0)
    assert in_remote(change, "diff", "--name-only", "topic^", "topic") == "baselines/Resources/a.plist.baseline\n"
    assert gitlab.requests == [("PUT", "/projects/5/merge_requests/7", {"remove_labels": "update-baselines"})]
    run("fxgate-baselines", 0)


def test_a_release_has_each_package_once_with_its_checksum(project, bare_env, packages):
    jobs = read_yaml(ROOT / ".github/workflows/release.yml")["jobs"]
    names = [package.name for package in packages.values()] + [f"fxgate_{VERSION}_amd64.deb"]
    uploaded = [name for row in jobs["build"]["strategy"]["matrix"]["include"]
                for name in fnmatch.filter([*names, f"fxgate-{VERSION}-linux-x86_64.tar.gz"], row["file"])]
    assert sorted(uploaded) == sorted(names)

    for name in names:
        project.write(name, name)
    checksums = jobs["release"]["steps"][1]["run"]
    assert "not the version" in shell(checksums, project.root, {**bare_env, "GITHUB_REF_NAME": "v99"}, status=1)
    shell(checksums, project.root, {**bare_env, "GITHUB_REF_NAME": f"v{VERSION}"})
    assert sorted((project.root / "SHA256SUMS").read_text().splitlines()) == sorted(
        f"{hashlib.sha256(name.encode()).hexdigest()}  {name}" for name in names)
