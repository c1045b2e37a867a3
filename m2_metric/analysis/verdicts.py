"""Sort a sentence's edits into right, wrong and missed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import M2Error, excerpt
from ..scoring.corpus import Counts
from ..scoring.result import Result
from ..scoring.sentences import SentenceResult, quick_sentences

RIGHT, WRONG, MISSED = "right", "wrong", "missed"


class Judged(NamedTuple):
    start: int
    end: int
    source: str
    corrections: tuple[str, ...]
    verdict: str
    error_types: tuple[str, ...]  # of the gold edits that it stands for; a wrong edit has none


class JudgedSentence(NamedTuple):
    """One system's output for a sentence, against the annotator chosen for the corpus score."""

    source: list[str]
    output: list[str]
    annotator: int
    counts: Counts
    edits: list[Judged]  # the system's, and the gold edits that it missed, left to right


def require_result(value: object) -> None:
    """The metric's dict of scores is an easy thing to pass by mistake."""
    if not isinstance(value, Result):
        raise M2Error(f"expected the result of m2_metric.score, not {excerpt(value)}")


def judged_sentences(result: Result, rows: Sequence[int] | None = None) -> Iterator[JudgedSentence]:
    """The sentences in these rows, or all."""
    sentences = quick_sentences(result)
    for sentence in sentences if rows is None else sentences.select(rows):
        yield JudgedSentence(
            sentence.source,
            sentence.hypothesis,
            sentence.annotator,
            sentence.counts,
            _judge(sentence),
        )


def _judge(sentence: SentenceResult) -> list[Judged]:
    missed, judged = dict(enumerate(sentence.gold_edits)), []
    for edit in sentence.edits:
        if edit.matches:
            error_types = tuple(missed.pop(place).error_type for place in edit.matches)
            judged.append(Judged(*edit[:3], (edit.correction,), RIGHT, error_types))
        else:
            start, end, source, correction, _ = edit.trimmed()
            judged.append(Judged(start, end, source, (correction,), WRONG, ()))
    judged += [Judged(*edit[:4], MISSED, (edit.error_type,)) for edit in missed.values()]
    return sorted(judged, key=lambda edit: edit[:2])
