"""Write a folder that is ready to upload as a Hub Space."""

import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from ..errors import M2Error

_PACKAGE = Path(__file__).parents[1]
_SPACE_FILES = _PACKAGE / "integrations" / "space_files"
_DEFAULT_NAME = "m2"
_GRADIO_SETTINGS = re.compile(r"sdk: gradio\nsdk_version: .*\napp_file: .*")


def metric_card() -> str:
    """The Space's README, without the settings at its top."""
    return (_SPACE_FILES / "README.md").read_text("utf-8").partition("\n---\n")[2]


def write_space(folder: Path, page: str | None = None) -> str:
    """Fill a new or empty folder. Return the name that the Space should have.

    With a `page` of HTML the Space is static. Without one, the Gradio app is its page.
    """
    if folder.exists() and any(folder.iterdir()):
        raise M2Error(f"{folder}: the folder is not empty; name a new one")
    script, files = _metric_files()
    files |= _app_files()
    if page is not None:
        card = (_SPACE_FILES / "README.md").read_text("utf-8")
        files["README.md"] = _GRADIO_SETTINGS.sub(
            "sdk: static\napp_file: index.html", card
        ).encode()
        files["index.html"] = page.encode()
    # evaluate looks for a script named after the Space or folder.
    name = _script_name(folder.resolve().name, files)
    files[f"{name}.py"] = script
    if name.lower() != _DEFAULT_NAME:  # Some disks take M2.py and m2.py for one file.
        files[f"{_DEFAULT_NAME}.py"] = script

    existed = folder.exists()
    try:
        for file_name, content in files.items():
            (folder / file_name).parent.mkdir(parents=True, exist_ok=True)
            (folder / file_name).write_bytes(content)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        if existed:
            folder.mkdir(exist_ok=True)
        raise
    return name


def _script_name(wanted: str, files: Iterable[str]) -> str:
    """The wanted name, unless the Hub would refuse it or it would hide a file or a module."""
    from importlib.metadata import packages_distributions  # slow to import

    modules = {_PACKAGE.name, "gradio", *sys.stdlib_module_names, *packages_distributions()}
    taken = {name.removesuffix(".py").lower() for name in (*files, *modules)}
    is_allowed = re.fullmatch(r"\w+(-\w+)*", wanted, re.ASCII)
    return wanted if is_allowed and wanted.lower() not in taken else _DEFAULT_NAME


def _metric_files() -> tuple[bytes, dict[str, bytes]]:
    """The script, and the flat copies of its modules. `evaluate.load` fetches only these."""
    helpers = _flattened("metric")
    script = helpers.pop("metric")
    imports = "".join(f"from .{name} import __name__ as _\n" for name in sorted(helpers))
    script += f"\n\n# evaluate fetches only the modules named here.\n{imports}"
    return script.encode(), {f"{name}.py": text.encode() for name, text in helpers.items()}


def _app_files() -> dict[str, bytes]:
    """The card and the app, beside the whole package, which the app runs."""
    files = {}
    for path in _PACKAGE.rglob("*"):
        if path.is_file() and path.parent.name != "__pycache__":
            root = _SPACE_FILES if path.is_relative_to(_SPACE_FILES) else _PACKAGE.parent
            files[path.relative_to(root).as_posix()] = path.read_bytes()
    return files


def _flattened(root: str) -> dict[str, str]:
    """A module and all that it imports, with `engine/kernel.py` as `engine__kernel`."""
    texts: dict[str, str] = {}

    def add(parts: list[str]) -> str:
        def flat_import(match: re.Match[str]) -> str:
            return f"from .{add(parts[: -len(match[1])] + match[2].split('.'))} import"

        name = "__".join(parts)
        if name not in texts:
            text = _PACKAGE.joinpath(*parts).with_suffix(".py").read_text("utf-8")
            texts[name] = text
            texts[name] = re.sub(r"from (\.+)([\w.]+) import", flat_import, text)
        return name

    add([root])
    return texts
