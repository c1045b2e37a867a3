"""Sort a sentence's edits into right, wrong and missed."""

from typing import NamedTuple

from ..scoring.sentences import SentenceResult

RIGHT, WRONG, MISSED = "right", "wrong", "missed"


class Judged(NamedTuple):
    start: int
    end: int
    source: str
    corrections: tuple[str, ...]
    verdict: str
    error_types: tuple[str, ...]  # of the gold edits that it stands for; a wrong edit has none


def judge(sentence: SentenceResult) -> list[Judged]:
    """The system's edits and the gold edits that it missed, left to right."""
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
