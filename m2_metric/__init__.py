"""The M2 (MaxMatch) score for grammatical error correction."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

from .analysis.breakdown import Breakdown, breakdown
from .analysis.comparison import Comparison, PairTest, SystemScore, compare
from .analysis.differences import Differences
from .errors import M2Error, M2Warning
from .integrations.dataset import load_m2_dataset
from .integrations.training.reward import make_reward
from .integrations.training.seq2seq.compute_metrics import make_compute_metrics
from .options import VERSION
from .reports.html import html_report
from .reports.terminal import text_report
from .scoring.corpus import Counts
from .scoring.edits import Edit, GoldEdit
from .scoring.extraction import extract_edits
from .scoring.gold import Gold
from .scoring.result import Result
from .scoring.scorer import SentenceScores, score, sentence_scores
from .scoring.sentences import SentenceResult

if TYPE_CHECKING:
    from .integrations.training.callback import M2Callback as M2Callback
    from .metric import M2 as M2

__version__ = VERSION

METRIC_PATH = str(Path(__file__).with_name("m2_metric.py"))
"""What to pass to `evaluate.load`."""

__all__ = [
    "METRIC_PATH",
    "Breakdown",
    "Comparison",
    "Counts",
    "Differences",
    "Edit",
    "Gold",
    "GoldEdit",
    "M2Error",
    "M2Warning",
    "PairTest",
    "Result",
    "SentenceResult",
    "SentenceScores",
    "SystemScore",
    "breakdown",
    "compare",
    "extract_edits",
    "html_report",
    "load_m2_dataset",
    "make_compute_metrics",
    "make_reward",
    "score",
    "sentence_scores",
    "text_report",
]

# These need evaluate or transformers, which take seconds to import, so `__all__` leaves them out.
_LAZY = {"M2": ".metric", "M2Callback": ".integrations.training.callback"}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_LAZY[name], __name__), name)
