import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

# No test may report to an outside service.
os.environ.update(
    HF_UPDATE_DOWNLOAD_COUNTS="0", HF_HUB_DISABLE_TELEMETRY="1", GRADIO_ANALYTICS_ENABLED="False"
)

from m2_metric import METRIC_PATH, Gold, score

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session", autouse=True)
def compiled_kernels():
    """Compile once, so that no command under test prints the notice."""
    for matching in ("maxmatch", "span"):
        score(["a"], ["S b"], matching=matching)


@pytest.fixture(scope="session")
def data():
    if "M2_METRIC_DATA" not in os.environ:
        pytest.skip("M2_METRIC_DATA does not name the folder of corpora")
    return Path(os.environ["M2_METRIC_DATA"]).resolve()


@pytest.fixture(scope="session")
def inputs():
    return Path(__file__).parent / "inputs"


@pytest.fixture(scope="session")
def gold_file():
    return EXAMPLES / "data" / "gold.m2"


@pytest.fixture(scope="session")
def system_file():
    return EXAMPLES / "data" / "system.txt"


@pytest.fixture(scope="session")
def gold(gold_file):
    return Gold.from_file(gold_file)


@pytest.fixture
def predictions(system_file):
    return system_file.read_text("utf-8").splitlines()


@pytest.fixture
def metric():
    import evaluate

    return evaluate.load(METRIC_PATH)


@pytest.fixture(scope="session")
def command():
    """Run an installed command."""

    def run(name, *arguments, **keywords):
        program = shutil.which(name, path=sysconfig.get_path("scripts"))
        keywords = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
            **keywords,
        }
        return subprocess.run([program, *map(str, arguments)], check=False, **keywords)

    return run


@pytest.fixture
def page():
    """A tab in headless Chromium."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        tab = browser.new_page()
        tab.route(
            lambda url: url.startswith("http") and "//127.0.0.1" not in url,
            lambda route: route.abort(),
        )
        yield tab
        browser.close()
