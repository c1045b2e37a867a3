"""From numbers of edits to precision, recall and F."""

from typing import NamedTuple


class _Numbers(NamedTuple):
    correct: int
    proposed: int
    gold: int


class Counts(_Numbers):
    """Numbers of edits. The scores also work element by element on arrays of them.

    The counts of a result know its beta, which is the default of their F-score.
    """

    _beta = 0.5

    def _with_beta(self, beta: float) -> "Counts":
        counts = Counts(*self)
        counts._beta = beta
        return counts

    @property
    def precision(self) -> float:
        return _ratio(self.correct, self.proposed, if_empty=1)

    @property
    def recall(self) -> float:
        return _ratio(self.correct, self.gold, if_empty=1)

    def f_score(self, beta: float | None = None) -> float:
        beta = self._beta if beta is None else beta
        precision, recall, weight = self.precision, self.recall, beta * beta
        return _ratio((1 + weight) * precision * recall, weight * precision + recall, if_empty=0)

    def as_dict(self, beta: float | None = None) -> dict[str, float]:
        """The scores and counts, under the keys that the metric uses."""
        beta = self._beta if beta is None else beta
        scores = {
            "precision": self.precision,
            "recall": self.recall,
            f"f{beta:g}": self.f_score(beta),
        }
        return scores | self._asdict()


def _ratio(part: float, whole: float, *, if_empty: int) -> float:
    empty = whole == 0  # and then so is `part`
    return (part + empty * if_empty) / (whole + empty)
