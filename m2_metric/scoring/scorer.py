"""The functions that users call to score."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..engine.annotators import choose_annotators
from ..engine.base.jit import Array
from ..engine.batches import AnnotatorCounts, count_edits
from ..errors import M2Error
from ..inputs.rows import Sentences, as_indices, as_texts, check_counts
from ..options import Options, Tokenize, Variant
from .corpus import Counts
from .gold import Gold, References, as_gold
from .input_warnings import warn_if_shifted, warn_if_tidying_matters, warn_if_untokenized
from .result import Result
from .retokenize import retokenize


def score(
    predictions: Sentences,
    references: References,
    beta: float = 0.5,
    max_unchanged_words: int = 2,
    ignore_whitespace_casing: bool = False,
    variant: Variant = "standard",
    tokenize: Tokenize | None = None,
) -> Result:
    """The M2 score of a corpus.

    Args:
        predictions: a tokenized string, or a list of tokens, for each sentence.
        references: a `Gold`, or an M2 block for each sentence.
        beta: the weight of recall in the F-score.
        max_unchanged_words: how many unchanged tokens one edit may include.
        ignore_whitespace_casing: leave out system edits that change only spaces and case.
        variant: "standard", or "nus-master" or "nus-3.2" for the NUS scorer's faults too.
        tokenize: "source" for untokenized predictions, "char" for character-level gold.
    """
    options = Options(beta, max_unchanged_words, ignore_whitespace_casing, variant, tokenize)
    texts, gold = as_texts(predictions, "predictions"), as_gold(references)
    check_counts(len(texts), len(gold))
    hypotheses, outcomes = _count(texts, gold, np.arange(len(gold)), options)
    if len(gold) > 2:
        warn_if_shifted(gold.packed(), hypotheses, outcomes)
    return Result(gold, hypotheses, outcomes, options)


class SentenceScores(NamedTuple):
    """Arrays with one element for each prediction."""

    precision: Array
    recall: Array
    f_score: Array
    correct: Array
    proposed: Array
    gold: Array
    annotator: Array


def sentence_scores(
    predictions: Sentences,
    references: References,
    indices: Iterable[int] | None = None,
    **options: Any,
) -> SentenceScores:
    """Score each prediction on its own, against the annotator that suits it best.

    `indices` gives the row of `references` for each prediction, so that a source can have many
    candidates. The options are those of `score`.
    """
    checked = Options.of(options)
    texts, gold = as_texts(predictions, "predictions"), as_gold(references)
    sentences = np.arange(len(gold)) if indices is None else np.array(as_indices(indices), np.int64)
    check_counts(
        len(texts), len(sentences), ("predictions", "references" if indices is None else "indices")
    )
    if not texts:
        raise M2Error("predictions: empty, there are no sentences")
    if sentences.max() >= len(gold):
        row = sentences.argmax()
        raise M2Error(
            f"indices, row {row}: {sentences[row]} is past the last of {len(gold)} references"
        )

    _, outcomes = _count(texts, gold, sentences, checked)
    totals, chosen = choose_annotators(outcomes, np.arange(len(texts)).reshape(1, -1), checked.beta)
    counts: Any = Counts(*totals.T)
    packed = gold.packed()
    annotators = packed.annotators[
        packed.arrays.annotation_starts[sentences] + chosen - outcomes.starts[:-1]
    ]
    return SentenceScores(
        counts.precision,
        counts.recall,
        counts.f_score(checked.beta),
        counts.correct,
        counts.proposed,
        counts.gold,
        annotators,
    )


def _count(
    texts: list[str], gold: Gold, sentences: Array, options: Options
) -> tuple[list[str], AnnotatorCounts]:
    packed = gold.packed(tidy=options.is_standard)
    hypotheses = (
        retokenize(packed, sentences, texts, options.tokenize) if options.tokenize else texts
    )
    outcomes = count_edits(packed, sentences, hypotheses, options)
    if options.is_standard:
        warn_if_tidying_matters(gold, sentences, outcomes)
    if not options.tokenize:
        warn_if_untokenized(packed, sentences, hypotheses)
    return hypotheses, outcomes
