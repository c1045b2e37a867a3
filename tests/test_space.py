"""The exported Space: published with the real `hf` commands to a mock Hub, and loaded from it."""

import base64
import hashlib
import http.server
import json
import os
import re
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from m2_metric.commands.main import main
from m2_metric.integrations.space import metric_card, write_space
from m2_metric.options import OPTION_NAMES

MANUAL = Path(__file__).parents[1] / "docs" / "host-on-the-hub.md"


class FreeAccount(http.server.BaseHTTPRequestHandler):
    """As much of the Hub as it takes to create, fill and fetch the Space user/m2."""

    def do_POST(self):
        body, hub = self.rfile.read(int(self.headers["Content-Length"])), self.server
        if self.path == "/api/repos/create":
            if json.loads(body)["sdk"] != "static":
                return self.answer(402, {"error": "Payment Required"})
            hub.created = True
            return self.answer(200, {"url": f"{hub.address}/spaces/user/m2"})
        if "/preupload/" in self.path:
            plain = {"uploadMode": "regular", "shouldIgnore": False}
            return self.answer(200, {"files": [one | plain for one in json.loads(body)["files"]]})
        if self.path == "/api/spaces/user/m2/commit/main" and hub.created:
            for entry in map(json.loads, body.splitlines()):
                if entry["key"] == "file":
                    hub.files[entry["value"]["path"]] = base64.b64decode(entry["value"]["content"])
            commit = {"commitUrl": f"{hub.address}/spaces/user/m2/commit/1", "commitOid": "1"}
            return self.answer(200, commit)
        return self.answer(200 if self.path == "/api/validate-yaml" else 404, {})

    def do_GET(self):
        if self.path == "/api/spaces/user/m2" and self.server.created:
            return self.answer(200, {"id": "user/m2"})
        content = self.server.files.get(self.path.removeprefix("/spaces/user/m2/resolve/main/"))
        return self.answer(404, {}) if content is None else self.answer(200, content)

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, content):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A mock Hub, which is the only one that programs started from the test know."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), FreeAccount) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.created, server.files = False, {}
        for name in [name for name in os.environ if name.startswith("HF_")]:
            monkeypatch.delenv(name)
        for name, value in {
            "HF_ENDPOINT": server.address,
            "HF_HOME": str(tmp_path / "home"),
            "HF_TOKEN": "made-up",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_HUB_DISABLE_UPDATE_CHECK": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        }.items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_publish_and_load(hub, command, capfd):
    assert main(["space", "m2"]) == 0
    steps = re.findall(r"^  (hf .*)", capfd.readouterr().err, re.MULTILINE)
    assert "\n".join(steps) in MANUAL.read_text("utf-8")
    _, create, upload = (shlex.split(step.replace("USER", "user")) for step in steps)
    written = {path.relative_to("m2").as_posix() for path in Path("m2").rglob("*.*")}
    for cache in ("m2/__pycache__", "m2/m2_metric/engine/__pycache__"):  # as `app.py` leaves them
        Path(cache).mkdir()
        Path(cache, "kernel.nbi").touch()

    assert "Payment Required" in command(*upload).stderr
    for step in (create, upload):
        run = command(*step)
        assert run.returncode == 0, run.stderr
    assert hub.files.keys() == written
    assert b"\nsdk: static\napp_file: index.html\n" in hub.files["README.md"]

    examples = re.findall(r"```python\n(.*?)```", metric_card(), re.DOTALL)
    program = "\n".join(["import sys; sys.modules['m2_metric'] = None", *examples])
    for is_first in (True, False):
        run = subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True, check=False
        )
        assert (run.returncode, "compiling" in run.stderr) == (0, is_first), run.stderr


def test_the_card_has_every_input_and_option():
    described = re.findall(r"^- \*\*(\w+)\*\*", metric_card(), re.MULTILINE)
    assert set(described) == {"predictions", "references", "sources", "indices", *OPTION_NAMES}


def test_a_gradio_space(tmp_path, capfd):
    assert main(["space", str(tmp_path / "gec"), "--sdk", "gradio"]) == 0
    assert "create USER/gec --repo-type space --space-sdk gradio" in capfd.readouterr().err
    assert "\nsdk: gradio\n" in (tmp_path / "gec" / "README.md").read_text("utf-8")
    assert not (tmp_path / "gec" / "index.html").exists()


@pytest.mark.parametrize(
    ("folder", "name"),
    [("M2", "M2"), ("my-m2", "my-m2")]
    + [(taken, "m2") for taken in ("App", "M2_Metric", "numpy", "json", "v1.0")],
)
def test_the_script_hides_nothing_on_any_disk(tmp_path, folder, name):
    assert write_space(tmp_path / folder) == name
    names = [path.name.lower() for path in (tmp_path / folder).iterdir()]
    assert len(set(names)) == len(names)
    assert b"class M2(" in (tmp_path / folder / f"{name}.py").read_bytes()


def test_the_page_is_the_card_with_a_report(page, tmp_path):
    main(["space", str(tmp_path / "m2")])
    page.goto((tmp_path / "m2" / "index.html").as_uri())
    assert page.locator("h1").inner_text() == "Metric Card for M2"
    assert not re.search(r"`|\*\*|^- ", page.locator("body").inner_text(), re.MULTILINE)
    report = page.frame_locator("iframe").locator("body").inner_text()
    assert "cautious" in report
    assert "0.8333" in report  # two edits, both right, of four
