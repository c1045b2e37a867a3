"""The functions that users call to score."""

import numpy as np

from .batches import count_edits
from .gold import References, as_gold
from .options import Options
from .result import Result
from .rows import Sentences, as_texts, check_counts


def score(
    predictions: Sentences,
    references: References,
    beta: float = 0.5,
    max_unchanged_words: int = 2,
    ignore_whitespace_casing: bool = False,
    variant: str = "standard",
    tokenize: str | None = None,
) -> Result:
    options = Options(beta, max_unchanged_words, ignore_whitespace_casing, variant, tokenize)
    hypotheses, gold = as_texts(predictions, "predictions"), as_gold(references)
    check_counts(len(hypotheses), len(gold))
    outcomes = count_edits(gold.packed(tidy=options.is_standard), np.arange(len(gold)), hypotheses, options)
    return Result(gold, hypotheses, outcomes, options)
