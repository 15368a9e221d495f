"""Whom the server answers. test/editor_api_test.cpp has what it lets them reach."""

import http.client
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from editor_driver import Server, eventually


@pytest.fixture
def address(tmp_path):
    server = Server(tmp_path)
    yield urlsplit(server.address)
    server.stop()


def status(address, path, method="GET", **headers):
    connection = http.client.HTTPConnection(address.netloc, timeout=30)
    connection.request(method, path, body="{}" if method == "POST" else None, headers=headers)
    return connection.getresponse().status


def test_it_wants_its_token_its_host_and_its_origin(address):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", address.geturl())
    for method, path in [("GET", address.path), ("POST", f"{address.path}api/list")]:
        assert status(address, path, method) == 200
        assert status(address, path, method, Origin=f"http://{address.netloc}") == 200
        assert status(address, path.replace(address.path, "/"), method) == 403
        assert status(address, path.replace(address.path, f"/{'0' * 32}/"), method) == 403
        assert status(address, path, method, Host=f"example.test:{address.port}") == 403
        assert status(address, path, method, Origin="http://example.test") == 403
        assert status(address, path, method, Origin="null") == 403
    assert status(address, f"{address.path}../levelwire") == 404


def test_it_listens_on_the_loopback_address_alone(address):
    rows = [line.split() for name in ["tcp", "tcp6"] for line in lines_of(f"/proc/net/{name}")]
    listening = [
        row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{address.port:04X}")
    ]
    assert listening == [f"0100007F:{address.port:04X}"]


def lines_of(path):
    return Path(path).read_text().splitlines()[1:] if Path(path).exists() else []


def test_it_opens_the_browser_at_a_new_address_each_time(address, tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with subprocess.Popen(
        ["levelwire", "edit"], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            printed = server.stdout.readline()
            eventually(
                lambda: (
                    (tmp_path / "opened").exists() and (tmp_path / "opened").read_text() == printed
                )
            )
        finally:
            server.terminate()
    assert address.path not in printed


def test_the_page_loads_nothing_from_elsewhere(editor):
    editor.copy("guard")
    editor.start("patrol.asset")
    loaded = editor.browser.execute_script(
        "return performance.getEntriesByType('resource').map((r) => r.name)"
    )
    assert loaded
    assert all(name.startswith(editor.server.address) for name in loaded)
