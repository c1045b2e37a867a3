"""The sentences on which two systems differ, and what each does to the gap between them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ..scoring.result import Result
from .verdicts import JudgedSentence, judged_sentences


class SentenceDifference(NamedTuple):
    row: int
    gain: float  # its share of the second system's corpus F-score minus the first's
    first: JudgedSentence
    second: JudgedSentence


@dataclass(frozen=True, repr=False)
class Differences:
    """What `Comparison.differences` returns. Better and worse are said of the second system."""

    first: str
    second: str
    beta: float
    sentences: tuple[SentenceDifference, ...]  # the largest gain or loss first
    identical: int  # the number of other sentences, which have the same output

    @classmethod
    def between(cls, first: tuple[str, Result], second: tuple[str, Result]) -> "Differences":
        (first_name, one), (second_name, other) = first, second
        worth = edit_worth(one, other)
        outputs = enumerate(zip(one.hypotheses, other.hypotheses, strict=True))
        rows = [row for row, (old, new) in outputs if old.split() != new.split()]
        judged = zip(rows, judged_sentences(one, rows), judged_sentences(other, rows), strict=True)
        sentences = [
            SentenceDifference(row, _gain(before, after, worth), before, after)
            for row, before, after in judged
        ]
        sentences.sort(key=lambda sentence: -abs(sentence.gain))
        identical = len(one.gold) - len(sentences)
        return cls(first_name, second_name, one.options.beta, tuple(sentences), identical)

    @property
    def better(self) -> int:
        return sum(sentence.gain > 0 for sentence in self.sentences)

    @property
    def worse(self) -> int:
        return sum(sentence.gain < 0 for sentence in self.sentences)

    @property
    def stayed(self) -> int:
        """The sentences that are neither better nor worse, the identical ones included."""
        return self.identical + sum(sentence.gain == 0 for sentence in self.sentences)

    def as_dict(self) -> dict[str, Any]:
        return {
            "first": self.first,
            "second": self.second,
            "better": self.better,
            "worse": self.worse,
            "stayed": self.stayed,
            "identical": self.identical,
            "sentences": [
                {
                    "row": row,
                    "gain": gain,
                    "source": " ".join(first.source),
                    "first": _output_as_dict(first),
                    "second": _output_as_dict(second),
                }
                for row, gain, first, second in self.sentences
            ],
        }

    def __repr__(self) -> str:
        return (
            f"<Differences from {self.first!r} to {self.second!r}: "
            f"{self.better} better, {self.worse} worse, {self.stayed} stayed>"
        )


def edit_worth(first: Result, second: Result) -> tuple[float, float, float]:
    """What one more correct, proposed and gold edit adds to the second's F minus the first's.

    F is (1 + β²) correct / divisor. Taken at the mean of the two systems' F and divisor, the worth
    of all the changes in the counts adds up to the difference in F exactly.
    """
    beta_squared = first.options.beta**2
    f_score = (first.f_score + second.f_score) / 2
    divisor = sum(beta_squared * one.counts.gold + one.counts.proposed for one in (first, second))
    share = 2 / divisor if divisor else 0
    return (1 + beta_squared) * share, -f_score * share, -f_score * share * beta_squared


def _gain(before: JudgedSentence, after: JudgedSentence, worth: tuple[float, ...]) -> float:
    changes = zip(worth, before.counts, after.counts, strict=True)
    return sum(each * (new - old) for each, old, new in changes)


def _output_as_dict(sentence: JudgedSentence) -> dict[str, Any]:
    return {
        "output": " ".join(sentence.output),
        "annotator": sentence.annotator,
        **sentence.counts._asdict(),
        "edits": [edit._asdict() for edit in sentence.edits],
    }
