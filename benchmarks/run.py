"""Time m2_metric beside other scorers, and print the ratios as Markdown tables.

A ratio in brackets is the first peer's time on the first system, divided by ours.
"""

import argparse
import platform
import warnings

import errant_peer
import essays
import features
import growth
import peers
import worst_cases
from timing import Corpus, Report

import m2_metric
from m2_metric.engine.base.cores import core_count

PARTS = {
    "essays": essays.measure,
    "growth": growth.measure,
    "worst-cases": worst_cases.measure,
    "features": features.measure,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", metavar="GOLD")
    parser.add_argument("systems", metavar="SYSTEM", nargs="+")
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help="a scorer that takes SYSTEM GOLD and prints the NUS scorer's three lines",
    )
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one run of a peer")
    parser.add_argument("--also", nargs="+", choices=PARTS, default=[], help="more tables")
    parser.add_argument(
        "--other",
        nargs=2,
        action="append",
        default=[],
        metavar=("GOLD", "SYSTEM"),
        help="another corpus, for the essays; the first is also for ERRANT and the features",
    )
    parser.add_argument("--errant", metavar="DIR", help="the folder of ERRANT's commands")
    arguments = parser.parse_args()

    warnings.simplefilter("ignore", m2_metric.M2Warning)
    print(f"{platform.machine()}, {core_count()} cores, Python {platform.python_version()}")
    corpora = [Corpus.read(arguments.gold, system) for system in arguments.systems]
    report = Report()
    peers.measure(corpora, dict(arguments.peer), arguments.timeout, report)
    others = [Corpus.read(*files) for files in arguments.other]
    if arguments.errant:
        errant_peer.measure([corpora[0], *others[:1]], arguments.errant, report)
    for part in arguments.also:
        PARTS[part]([corpora[0], *others], report)


if __name__ == "__main__":
    main()
