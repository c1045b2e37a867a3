"""The exported Space: as a metric on a mock Hub, and as an app in a browser."""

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


@pytest.fixture
def app(space):
    pytest.importorskip("gradio")
    environment = os.environ | {"GRADIO_SERVER_NAME": "127.0.0.1"}
    with subprocess.Popen(
        [sys.executable, "-u", "app.py"],
        cwd=space,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as run:
        try:
            yield next(
                found[0] for line in run.stdout if (found := re.search(r"http://127\S+", line))
            )
        finally:
            run.kill()


def test_the_app(page, app, gold_file, predictions):
    from playwright.sync_api import expect

    page.goto(app)
    button, result = page.get_by_role("button", name="Score"), page.get_by_label("Result")
    page.get_by_label("One sentence to a line").fill("\n".join(predictions))
    page.get_by_label("The sources with their gold edits").fill("<b>not M2</b>")
    button.click()
    expect(result).to_have_value(re.compile("Error: M2, line 1: .*<b>not M2</b>"), timeout=60_000)

    page.get_by_label("The sources with their gold edits").clear()
    page.locator("input[type=file]").last.set_input_files(gold_file)
    page.get_by_label("gold.m2").wait_for()
    button.click()
    expect(result).to_have_value(re.compile(r"F_0.5 +: 0.8621"), timeout=180_000)
    expect(page.frame_locator("iframe[title=Report]").locator("mark.wrong")).to_have_count(2)
