"""Keep Numba's cache honest.

Numba loads cached machine code unchecked, so a damaged file crashes the process. It also fails to
notice that a callee in another file has changed.
"""

import contextlib
import functools
import hashlib
from pathlib import Path


@functools.cache
def source_digest() -> str:
    """A hash of all kernels' source, to go into the names of their cache files."""
    here = Path(__file__)
    engine = here.parents[1] if here.parent.name == "base" else here.parent  # flat, on the Hub
    sources = b"".join(path.read_bytes() for path in sorted(engine.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


class CacheFiles:
    """One function's files, and a checksum of them that is written once they are whole."""

    def __init__(self, folder: str, name: str) -> None:
        self._folder, self._name = Path(folder), name
        self._seal = self._folder / f"{name}.checksum"

    def discard_if_damaged(self) -> None:
        if not self._is_sealed():
            for path in self._paths():
                path.unlink(missing_ok=True)

    def seal(self) -> None:
        with contextlib.suppress(OSError):  # The next process compiles again.
            self._seal.write_bytes(self._checksum())

    def _is_sealed(self) -> bool:
        try:
            return self._seal.read_bytes() == self._checksum()
        except OSError:
            return False

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob(f"*.{self._name}-*.nb[ic]"))

    def _checksum(self) -> bytes:
        return hashlib.sha256(b"".join(path.read_bytes() for path in self._paths())).digest()
