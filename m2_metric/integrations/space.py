"""Write a folder that is ready to upload as a Hub Space."""

import re
import shutil
from pathlib import Path

from ..errors import M2Error

_PACKAGE = Path(__file__).parents[1]
_DEFAULT_NAME = "m2"


def write_space(folder: Path) -> str:
    """Fill a new or empty folder. Return the name that the Space should have."""
    if folder.exists() and any(folder.iterdir()):
        raise M2Error(f"{folder}: the folder is not empty; name a new one")
    files = _files()
    # evaluate looks for a script named after the Space or folder.
    name = folder.resolve().name
    if f"{name}.py" in files or "." in name or name == _PACKAGE.name:
        name = _DEFAULT_NAME
    files[f"{name}.py"] = files[f"{_DEFAULT_NAME}.py"]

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


def _files() -> dict[str, bytes]:
    own = {
        path.name: path.read_bytes()
        for path in (_PACKAGE / "integrations" / "space_files").iterdir()
        if path.is_file()
    }
    helpers = _flattened("metric")
    script = helpers.pop("metric")
    imports = "".join(f"from .{name} import __name__ as _\n" for name in sorted(helpers))
    script += f"\n\n# evaluate fetches only the modules named here.\n{imports}"
    # The app runs the whole package. `evaluate.load` fetches only the flat copies.
    package = [
        path
        for pattern in ("*.py", "*.html")
        for path in _PACKAGE.rglob(pattern)
        if "space_files" not in path.parts
    ]
    return {
        **own,
        **{f"{name}.py": text.encode() for name, text in helpers.items()},
        **{
            f"{_PACKAGE.name}/{path.relative_to(_PACKAGE).as_posix()}": path.read_bytes()
            for path in package
        },
        f"{_DEFAULT_NAME}.py": script.encode(),
    }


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
