"""M2 files as Hugging Face datasets."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..inputs.corrections import corrected
from ..inputs.files import FilePath
from ..inputs.m2_text import M2Text

if TYPE_CHECKING:
    from datasets import Dataset, DatasetDict


def load_m2_dataset(path: FilePath | Mapping[str, FilePath]) -> "Dataset | DatasetDict":
    """A dataset with the columns `source`, `target`, `targets` and `m2`.

    `targets` has each annotator's correction, and `target` the first of them. `m2` is what the
    metric takes as `references`. A dict of paths gives a DatasetDict.
    """
    from datasets import Dataset, DatasetDict  # slow to import

    if isinstance(path, Mapping):
        return DatasetDict({split: load_m2_dataset(file) for split, file in path.items()})
    text = M2Text.from_file(path)
    sources, targets = [], []
    for tokens, edits in text._parsed():
        sources.append(" ".join(tokens))
        targets.append([corrected(tokens, own) for own in edits.values()])
    return Dataset.from_dict(
        {
            "source": sources,
            "target": [row[0] for row in targets],
            "targets": targets,
            "m2": text[:],
        }
    )
