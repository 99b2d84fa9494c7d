"""The server of `fxgate edit`, over real connections. tests/external/desks runs these on the packages too."""
import contextlib
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from conftest import BINARY, DESK

not_on_windows = pytest.mark.skipif(DESK == "windows", reason="Windows has no BROWSER")


class Editor:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().rstrip("\n")
        parts = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/[0-9a-f]{32}/)", self.address)
        assert parts, self.address
        self.port, self.root = int(parts[1]), parts[2]
        self.origin = f"http://127.0.0.1:{self.port}"

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def ask(self, path, body=None, **headers):
        """The status, the headers and the body. A request with a body is a POST."""
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", path, body, {"Origin": self.origin, **headers})
            response = connection.getresponse()
            return response.status, response.headers, response.read()


@contextlib.contextmanager
def editing(project, *words, env=None):
    project.plist("火焰.plist")
    with subprocess.Popen([BINARY, "edit", *words], cwd=project.root, env={**os.environ, **(env or {})}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        try:
            yield Editor(process)
        finally:
            process.kill()


@pytest.fixture
def editor(project):
    with editing(project, "--no-open", "--port", "0") as running:
        yield running


def test_the_address_serves_the_page_and_its_calls(editor):
    status, headers, page = editor.ask(editor.root + "?from=test")
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    for name in ("editor.js", "editor.css"):
        status, _, content = editor.ask(editor.root + name)
        assert name.encode() in page and status == 200 and len(content.decode()) > 1000
    status, _, library = editor.ask(editor.root + "api/library", b"{}")
    assert status == 200 and "火焰.plist" in str(json.loads(library))


def test_strangers_are_told_nothing(editor):
    call = editor.root + "api/library"
    for path, headers in [("/api/library", {}), (f"/{'0' * 32}/api/library", {}),
                          (call, {"Origin": "http://site.example"}), (call, {"Sec-Fetch-Site": "cross-site"}),
                          (call, {"Host": "site.example", "Origin": "http://site.example"})]:
        assert editor.ask(path, b"{}", **headers)[::2] == (403, b"")
    assert editor.ask("/")[::2] == (403, b"")
    assert editor.ask(call, b"{}")[0] == 200


def test_connections_are_kept_and_served_side_by_side(editor):
    def converse(_):
        with editor.connect() as connection:
            sockets = set()
            for _ in range(20):
                connection.request("POST", editor.root + "api/library", b"{}", {"Origin": editor.origin})
                sockets.add(connection.sock)
                assert b".plist" in connection.getresponse().read()
            return len(sockets)

    # This one holds a thread, which waits for the body.
    with editor.connect() as stalled, ThreadPoolExecutor(6) as pool:
        stalled.request("POST", editor.root + "api/library", None, {"Origin": editor.origin, "Content-Length": "2"})
        assert list(pool.map(converse, range(6))) == [1] * 6
        stalled.send(b"{}")
        assert stalled.getresponse().status == 200


def test_a_long_body_arrives_whole_and_a_huge_one_is_not_awaited(editor):
    call = editor.root + "api/library"
    assert editor.ask(call, b"{" + b" " * 3_000_000 + b"}")[0] == 200
    assert editor.ask(call, b"", **{"Content-Length": str((64 << 20) + 1)})[0] == 413


def test_it_listens_on_loopback_alone(editor):
    rows = [row.split() for name in ("tcp", "tcp6") if (table := Path("/proc/net", name)).exists()
            for row in table.read_text().splitlines()]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{editor.port:04X}")]
    assert listening == [f"0100007F:{editor.port:04X}"]


def test_a_port_in_use_is_refused(project):
    project.plist("a.plist")
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        done = project.run("edit", "--no-open", "--port", port, status=2)
    assert done.stdout == "" and f"127.0.0.1:{port}: another program is using that port" in done.stderr


def test_ctrl_c_ends_it_and_the_next_run_has_another_secret(project, editor):
    assert editor.ask(editor.root)[0] == 200
    editor.process.send_signal(signal.SIGINT)
    assert editor.process.wait(60) == (130 if DESK == "windows" else -signal.SIGINT)
    with editing(project, "--no-open") as later:
        assert later.ask(editor.root)[0] == 403


@not_on_windows
def test_the_browser_gets_the_address_and_is_not_waited_for(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    browser, opened = folder / "browser", folder / "opened"
    # It stays for as long as the editor does.
    browser.write_text(f'#!/bin/sh\necho "$@" >{folder}/part && mv {folder}/part {opened}\n'
                       'while kill -0 $PPID; do sleep 0.1; done\n')
    browser.chmod(0o755)
    with editing(project, env={"BROWSER": f"{folder}/missing:{browser} $HOME --app=%s"}) as editor:
        assert editor.ask(editor.root)[0] == 200
        deadline = time.monotonic() + 120
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert opened.read_text() == f"$HOME --app={editor.address}\n"


@not_on_windows
def test_a_missing_browser_is_only_reported(project):
    with editing(project, env={"BROWSER": "no-such-browser"}) as editor:
        assert editor.ask(editor.root)[0] == 200
        editor.process.kill()
        assert "cannot run no-such-browser: it is not on the PATH" in editor.process.stderr.read()
