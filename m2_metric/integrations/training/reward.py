"""A reward function for TRL's GRPOTrainer."""

from collections.abc import Callable, Sequence
from typing import Any

from typing_extensions import Unpack

from ...errors import M2Error, each_cause_once, excerpt
from ...inputs.rows import as_list
from ...options import Options, ScoringOptions
from ...scoring.scorer import sentence_scores
from .answers import Messages, Postprocess, answers_in, text_in
from .gold_columns import GoldColumns


def make_reward(
    *,
    source_column: str | None = None,
    reference_column: str | None = None,
    postprocess: Postprocess | None = None,
    **options: Unpack[ScoringOptions],
) -> Callable[..., list[float]]:
    """A function `f(completions=, **columns)` that gives each completion a reward from -1 to 1.

    Args:
        source_column, reference_column: where the plain text is, if there is no `m2` column
            and the names are not usual ones.
        postprocess: cleans each answer, after any thinking block is removed.
        options: those of `score`.
    """
    Options.of(options)
    return _Reward(GoldColumns(source_column, reference_column), postprocess, options)


class _Reward:
    """Not a closure, so that it can be pickled for workers."""

    def __init__(
        self, columns: GoldColumns, postprocess: Postprocess | None, options: ScoringOptions
    ) -> None:
        self.__name__ = "m2_reward"  # TRL logs a reward under this name.
        self._columns, self._postprocess, self._options = columns, postprocess, options
        self._warnings: set[str] = set()

    def __call__(self, *, completions: Sequence[str | Messages], **columns: Any) -> list[float]:
        references, sources = self._columns.read(columns)
        texts = list(map(text_in, as_list(completions, "completions")))
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise M2Error(
                    f"completions, row {row}: expected text or chat messages, not {excerpt(text)}"
                )
        answers = answers_in(texts, self._postprocess)
        with each_cause_once(self._warnings):  # A young policy would warn at every step.
            scores = sentence_scores(answers, references, sources=sources, **self._options)
        return scores.reward.tolist()
