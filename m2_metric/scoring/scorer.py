"""The functions that users call to score."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from typing_extensions import Unpack

from ..engine.annotators import choose_annotators
from ..engine.base.jit import Array
from ..engine.base.ragged import places_of
from ..engine.driver import count_edits
from ..errors import M2Error
from ..inputs.rows import Sentences, as_indices, as_texts, check_counts
from ..options import Matching, Options, ScoringOptions, Tokenize, Variant
from .corpus import Counts
from .gold import References, prepare
from .hypotheses import tokenize_corpus, tokenize_lines
from .input_warnings.checks import warn_of_input
from .input_warnings.scored import Scored
from .result import Result
from .reward import rewards


def score(
    predictions: Sentences,
    references: References,
    beta: float = 0.5,
    max_unchanged_words: int = 2,
    ignore_whitespace_casing: bool = False,
    variant: Variant = "standard",
    tokenize: Tokenize | None = "auto",
    *,
    matching: Matching = "maxmatch",
    sources: Sentences | None = None,
) -> Result:
    """The M2 score of a corpus.

    Args:
        predictions: a string, or a list of tokens, for each sentence.
        references: a `Gold`, or for each sentence an M2 block or, with `sources`, a correction or
            a list of them.
        beta: the weight of recall in the F-score.
        max_unchanged_words: how many unchanged tokens one edit may include.
        ignore_whitespace_casing: leave out system edits that change only spaces and case.
        variant: "standard", or "nus-master" or "nus-3.2" for the NUS scorer's faults too.
        tokenize: "auto" splits text only if it looks untokenized, "source" always splits it like
            the sources, "char" splits it into characters, and None leaves it as it is.
        matching: "maxmatch", or "span" to count edits as ERRANT does.
        sources: the uncorrected sentences, which plain references need.
    """
    options = Options(
        beta, max_unchanged_words, ignore_whitespace_casing, variant, tokenize, matching
    )
    texts, prepared = as_texts(predictions, "predictions"), prepare(references, sources)
    check_counts(len(texts), len(prepared))
    sentences = np.arange(len(texts))
    gold, hypotheses, done = tokenize_corpus(texts, prepared, sentences, options)
    counts = count_edits(gold._encoded(tidy=done.tidies_gold), sentences, hypotheses, done)
    result = Result(gold, hypotheses, counts, done)
    result.warnings = warn_of_input(
        Scored(gold, sentences, texts, hypotheses, options, counts, sentences.reshape(-1, 1))
    )
    return result


class SentenceScores(NamedTuple):
    """Arrays with one element for each prediction."""

    precision: Array
    recall: Array
    f_score: Array
    correct: Array
    proposed: Array
    gold: Array
    annotator: Array
    reward: Array


def sentence_scores(
    predictions: Sentences,
    references: References,
    indices: Iterable[int] | None = None,
    *,
    sources: Sentences | None = None,
    **options: Unpack[ScoringOptions],
) -> SentenceScores:
    """Score each prediction on its own, against the annotator that suits it best.

    `indices` gives the row of `references` and `sources` for each prediction, so that a source can
    have many candidates. The options are those of `score`.
    """
    checked = Options.of(options)
    texts, prepared = as_texts(predictions, "predictions"), prepare(references, sources)
    sentences = _sentences_of(indices, len(texts), len(prepared))
    gold, hypotheses, _ = tokenize_lines(texts, prepared, sentences, checked)
    encoded = gold._encoded(tidy=checked.tidies_gold)
    counts = count_edits(encoded, sentences, hypotheses, checked)
    each_alone = np.arange(len(texts)).reshape(1, -1)
    warn_of_input(Scored(gold, sentences, texts, hypotheses, checked, counts, each_alone))

    totals, chosen = choose_annotators(counts, each_alone, checked.beta)
    own: Any = Counts(*totals.T)
    annotations = places_of(encoded.arrays.annotation_starts, sentences)
    # Span matching has left them out of the gold already.
    unearnable = 0 if checked.matches_spans else encoded.idle_edits[annotations]
    return SentenceScores(
        precision=own.precision,
        recall=own.recall,
        f_score=own.f_score(checked.beta),
        correct=own.correct,
        proposed=own.proposed,
        gold=own.gold,
        annotator=encoded.annotators[annotations[chosen]],
        reward=rewards(counts, unearnable),
    )


def _sentences_of(indices: Iterable[int] | None, predictions: int, references: int) -> Array:
    if indices is None:
        check_counts(predictions, references)
        return np.arange(references)
    sentences = np.array(as_indices(indices), np.int64)
    check_counts(predictions, len(sentences), ("predictions", "indices"))
    if not predictions:
        raise M2Error("predictions: empty, there are no sentences")
    if sentences.max() >= references:
        row = sentences.argmax()
        raise M2Error(
            f"indices, row {row}: {sentences[row]} is past the last of {references} references"
        )
    return sentences
