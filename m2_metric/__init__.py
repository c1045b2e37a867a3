from .scoring.gold import Gold
from .scoring.scorer import score
from .scoring.errors import M2Warning
