"""Names for systems that were given as files."""

from collections.abc import Sequence
from pathlib import PurePath


def short_names(paths: Sequence[str]) -> list[str]:
    """The shortest names that tell the paths apart.

    `run/a/out.txt` and `run/b/out.txt` give `a` and `b`. A repeated path gets its position too.
    """
    distinct = list(dict.fromkeys(map(PurePath, paths)))
    shortest = dict(zip(distinct, _shortest(_without_shared_suffix(distinct)), strict=True))
    names: list[str] = []
    for position, path in enumerate(paths, 1):
        name = shortest[PurePath(path)]
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names


def _without_shared_suffix(paths: list[PurePath]) -> list[PurePath]:
    suffixes = {path.suffix for path in paths}
    # The ".5" of "GPT-3.5" is part of the name.
    shared = len(suffixes) == 1 and suffixes.pop()[1:].isalpha()
    return [path.with_suffix("") for path in paths] if shared else paths


def _shortest(paths: list[PurePath]) -> list[str]:
    """The fewest neighbouring parts that will do, as near the end as they can be."""
    deepest = max((len(path.parts) for path in paths), default=0)
    for kept in range(1, deepest):
        for dropped in range(deepest - kept + 1):
            parts = [path.parts[: -dropped or None][-kept:] for path in paths]
            if all(parts) and len(set(parts)) == len(parts):
                return [PurePath(*one).as_posix() for one in parts]
    return [path.as_posix() for path in paths]
