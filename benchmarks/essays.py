"""Whole essays on which a model starts to loop."""

from timing import block, seconds

from m2_metric import Gold, score
from m2_metric.inputs.m2_format import parse_block

_SOURCE_TOKENS, _OUTPUT_TOKENS, _PERIOD = 3000, 4096, 10


def looping_essay(corpus, tokens_followed):
    """Sentences from a quarter of the way in, and an output that follows them, then loops."""
    source, output, annotations = [], [], {}
    for row in range(max(0, len(corpus.gold) // 4 - 5), len(corpus.gold)):
        tokens, by_annotator = parse_block(corpus.gold[row])
        if len(source) + len(tokens) > _SOURCE_TOKENS:
            break
        for annotator, edits in by_annotator.items():
            annotations.setdefault(annotator, []).extend(
                (len(source) + start, len(source) + end, "||".join(texts))
                for start, end, texts, _ in edits
            )
        source += tokens
        output += corpus.predictions[row].split()
    loop = output[tokens_followed : tokens_followed + _PERIOD] * _OUTPUT_TOKENS
    prediction = (output[:tokens_followed] + loop)[:_OUTPUT_TOKENS]
    return [" ".join(prediction)], Gold([block(source, *annotations.values())])


def measure(corpora, report):
    report.table("Looping essays", "gold", "annotators", "loops from token", "MaxMatch", "span")
    for corpus in corpora:
        for tokens_followed in (0, 300):
            inputs = looping_essay(corpus, tokens_followed)
            times = [
                report.time(seconds(lambda a=inputs, m=matching: score(*a, matching=m)))
                for matching in ("maxmatch", "span")
            ]
            report.row(corpus.gold_name, len(inputs[1].annotators), tokens_followed, *times)
