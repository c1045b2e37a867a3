"""The scoring options, checked once."""

import functools
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, TypedDict, get_args

import numpy as np

from .errors import M2Error, excerpt

VERSION = "0.2.0"

Variant = Literal["standard", "nus-master", "nus-3.2"]
Tokenize = Literal["auto", "source", "char"]
Matching = Literal["maxmatch", "span"]
VARIANTS, TOKENIZERS, MATCHINGS = get_args(Variant), get_args(Tokenize), get_args(Matching)

_ANY_VARIANT = f"one of {', '.join(VARIANTS)}"
_ANY_TOKENIZER = f"one of {', '.join(TOKENIZERS)}, or None"
_ANY_MATCHING = f"one of {', '.join(MATCHINGS)}"
_MAXMATCH_ONLY = ("max_unchanged_words", "ignore_whitespace_casing", "variant")


class ScoringOptions(TypedDict, total=False):
    """The keywords that every scoring function takes. `score` describes them."""

    beta: float
    max_unchanged_words: int
    ignore_whitespace_casing: bool
    variant: Variant
    tokenize: Tokenize | None
    matching: Matching


@dataclass(frozen=True)
class Options:
    beta: float = 0.5
    max_unchanged_words: int = 2
    ignore_whitespace_casing: bool = False
    variant: Variant = "standard"
    tokenize: Tokenize | None = "auto"
    matching: Matching = "maxmatch"

    def __post_init__(self) -> None:
        beta, keeps = self.beta, self.max_unchanged_words
        self._require(
            "beta", _is_a(beta, numbers.Real) and 0 <= beta <= 1e6, "a number from 0 to 1,000,000"
        )
        self._require(
            "max_unchanged_words",
            _is_a(keeps, numbers.Integral) and keeps >= 0,
            "a whole number, 0 or more",
        )
        self._require(
            "ignore_whitespace_casing",
            isinstance(self.ignore_whitespace_casing, bool | np.bool_),
            "True or False",
        )
        self._require("variant", self.variant in VARIANTS, _ANY_VARIANT)
        self._require("tokenize", self.tokenize in (None, *TOKENIZERS), _ANY_TOKENIZER)
        self._require("matching", self.matching in MATCHINGS, _ANY_MATCHING)
        for name in _MAXMATCH_ONLY if self.matches_spans else ():
            if getattr(self, name) != getattr(Options, name):
                raise M2Error(
                    f"{name} is an option of MaxMatch, and means nothing to span matching"
                )
        object.__setattr__(self, "beta", float(beta))

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            raise M2Error(f"{name} must be {expected}, not {excerpt(getattr(self, name))}")

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Options":
        for name in keywords.keys() - OPTION_NAMES:
            raise M2Error(f"unknown option {name!r}; the options are {', '.join(OPTION_NAMES)}")
        return cls(**keywords)

    @property
    def matches_spans(self) -> bool:
        return self.matching == "span"

    @property
    def tidies_gold(self) -> bool:
        return self.variant == "standard" and not self.matches_spans

    def signature(self, gold_digest: str) -> str:
        if self.matches_spans:
            rules = f"matching:span|beta:{self.beta:.12g}"
        else:
            rules = (
                f"variant:{self.variant}|beta:{self.beta:.12g}"
                f"|max_unchanged_words:{self.max_unchanged_words}"
                f"|ignore_whitespace_casing:{'yes' if self.ignore_whitespace_casing else 'no'}"
            )
        return f"{rules}|tokenize:{self.tokenize or 'none'}|gold:{gold_digest}|version:{VERSION}"


OPTION_NAMES = tuple(field.name for field in fields(Options))


@functools.lru_cache  # Checking the options again would be a tenth of the time for one sentence.
def with_tokenize(options: Options, tokenize: Tokenize | None) -> Options:
    return replace(options, tokenize=tokenize)


def _is_a(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
