"""A `Gold` from what the file readers found."""

from ..errors import error_prefix
from ..inputs.corpus_files import M2File, ParallelText
from .gold import Gold


def gold_from(references: M2File | ParallelText) -> Gold:
    if isinstance(references, M2File):
        return Gold.from_text(references.text, references.name)
    with error_prefix(references.name):
        return Gold.from_parallel(references.sources, references.corrections)
