"""The M2 (MaxMatch) score for grammatical error correction."""

from pathlib import Path

from .analysis.breakdown import Breakdown, breakdown
from .analysis.comparison import Comparison, PairTest, SystemScore, compare
from .analysis.differences import Differences
from .errors import M2Error, M2Warning
from .integrations.dataset import load_m2_dataset
from .integrations.trainer import make_compute_metrics
from .options import VERSION
from .reports.html import html_report
from .reports.terminal import text_report
from .scoring.corpus import Counts
from .scoring.edits import Edit, GoldEdit
from .scoring.gold import Gold
from .scoring.result import Result
from .scoring.scorer import SentenceScores, score, sentence_scores
from .scoring.sentences import SentenceResult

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
    "html_report",
    "load_m2_dataset",
    "make_compute_metrics",
    "score",
    "sentence_scores",
    "text_report",
]
