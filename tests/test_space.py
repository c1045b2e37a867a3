"""The exported Space, as a metric on a mock Hub."""

import hashlib
import http.server
import os
import re
import subprocess
import sys
import threading

import pytest

from m2_metric.integrations.space import write_space


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "space"
    write_space(folder)
    return folder


@pytest.fixture
def hub(space):
    """The address of a Hub that has the Space user/m2, on its main branch only."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            path = space / self.path.removeprefix("/spaces/user/m2/resolve/main/").lstrip("/")
            content = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if path.is_file() else 404)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_metric_card_runs_without_this_package(space, hub, tmp_path):
    [example] = re.findall(
        r"```python\n(.*?)```", (space / "README.md").read_text("utf-8"), re.DOTALL
    )
    program = f"import sys; sys.modules['m2_metric'] = None\n{example}"
    environment = os.environ | {"HF_ENDPOINT": hub, "HF_HOME": str(tmp_path)}
    for compilations in (1, 0):
        run = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert (run.returncode, run.stderr.count("compiling")) == (0, compilations), run.stderr
