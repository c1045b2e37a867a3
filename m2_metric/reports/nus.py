"""The NUS scorer's output, which other programs parse."""

from collections.abc import Iterator

from ..scoring.corpus import Counts
from ..scoring.result import Result
from ..scoring.sentences import SentenceResult
from ..text import printable


def summary(result: Result) -> str:
    return (
        f"Precision   : {result.precision:.4f}\n"
        f"Recall      : {result.recall:.4f}\n"
        f"F_{result.options.beta:.1f}       : {result.f_score:.4f}\n"
    )


def verbose_report(result: Result) -> Iterator[str]:
    """What `-v` prints above the summary, piece by piece."""
    beta, totals = result.options.beta, Counts(0, 0, 0)
    for sentence in result.sentences:
        candidates = {
            annotator: Counts(
                totals.correct + correct, totals.proposed + proposed, totals.gold + gold
            )
            for annotator, (correct, proposed, gold) in sentence.by_annotator.items()
        }
        texts = (
            f"SOURCE        : {printable(' '.join(sentence.source))}\n"
            f"HYPOTHESIS    : {printable(' '.join(sentence.hypothesis))}\n"
        )
        for annotator, counts in candidates.items():
            yield f">> Annotator: {annotator}\n{texts}{_edit_lines(sentence, annotator)}"
            yield _count_lines(counts, beta)
        totals = candidates[sentence.annotator]
        yield f">> Chosen Annotator for line {sentence.index + 1} : {sentence.annotator}\n\n"
    yield (
        f"CORRECT EDITS  : {totals.correct}\n"
        f"PROPOSED EDITS : {totals.proposed}\n"
        f"GOLD EDITS     : {totals.gold}\n"
        f"P = {result.precision}\n"
        f"R = {result.recall}\n"
        f"F_{beta:.1f} = {result.f_score}\n"
    )


def _edit_lines(sentence: SentenceResult, annotator: int) -> str:
    edits = sentence.edits_for(annotator)
    gold = [(*edit[:3], list(edit.corrections)) for edit in sentence.gold_edits_for(annotator)]
    return (
        f"EDIT SEQ      : {[edit.trimmed()[:4] for edit in edits]}\n"
        f"GOLD EDITS    : {gold}\n"
        f"CORRECT EDITS : {[edit[:4] for edit in edits for _ in edit.matches]}\n"
    )


def _count_lines(counts: Counts, beta: float) -> str:
    return (
        f"# correct     : {counts.correct}\n"
        f"# proposed    : {counts.proposed}\n"
        f"# gold        : {counts.gold}\n"
        f"precision     : {counts.precision}\n"
        f"recall        : {counts.recall}\n"
        f"f_{beta:.1f}         : {counts.f_score(beta)}\n"
        "-------------------------------------------\n"
    )
