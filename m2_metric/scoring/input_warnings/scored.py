"""What the checks look at."""

from typing import NamedTuple

from ...engine.base.jit import Array
from ...engine.records import AnnotatorCounts
from ...options import Options
from ..gold import Gold


class Scored(NamedTuple):
    gold: Gold
    sentences: Array  # the gold's row for each prediction
    predictions: list[str]
    hypotheses: list[str]  # the same, as they were scored
    options: Options
    counts: AnnotatorCounts
    corpora: Array  # as for `choose_annotators`

    def source(self, row: int) -> str:
        return self.gold._encoded().source_text(self.sentences[row])
