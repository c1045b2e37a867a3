"""A slow, literal reading of the rules in docs/algorithm.md. It shares no code with the package."""

from collections import Counter, defaultdict
from typing import NamedTuple


class Arc(NamedTuple):
    length: int
    keeps: int
    inserts_first: bool


def optimal_steps(source, hypothesis, substitution):
    n, m = len(source), len(hypothesis)

    def steps_into(i, j):
        if i and j:
            yield (i - 1, j - 1), 0 if source[i - 1] == hypothesis[j - 1] else substitution
        if i:
            yield (i - 1, j), 1
        if j:
            yield (i, j - 1), 1

    distance = {}
    vertices = [(i, j) for i in range(n + 1) for j in range(m + 1)]
    for vertex in vertices:
        distance[vertex] = min((distance[u] + cost for u, cost in steps_into(*vertex)), default=0)
    steps, reached = [], {(n, m)}
    for head in reversed(vertices):
        for tail, cost in steps_into(*head):
            if head in reached and distance[tail] + cost == distance[head]:
                steps.append((tail, head))
                reached.add(tail)
    return steps


class Sentence:
    """Gold edits are (start, end, corrections). An arc is named by its (tail, head)."""

    def __init__(self, source, hypothesis, max_keeps, variant):
        self.max_keeps = max_keeps
        self.source, self.hypothesis, self.variant = source, hypothesis, variant
        self.end = (len(source), len(hypothesis))
        steps = sorted(optimal_steps(source, hypothesis, 1) + optimal_steps(source, hypothesis, 2))
        self.arcs = {}
        into, out_of = defaultdict(set), defaultdict(set)
        for tail, head in steps:
            keep = head == (tail[0] + 1, tail[1] + 1) and source[tail[0]] == hypothesis[tail[1]]
            self.arcs[tail, head] = Arc(1, keep, tail[0] == head[0])
            into[head].add(tail)
            out_of[tail].add(head)

        offers = []
        for k in sorted(out_of):
            for u in sorted(into[k]):
                for v in sorted(out_of[k]):
                    first, step, held = self.arcs[u, k], self.arcs[k, v], self.arcs.get((u, v))
                    offer = Arc(first.length + 1, first.keeps + step.keeps, first.inserts_first)
                    if offer.keeps <= max_keeps and (held is None or offer.length < held.length):
                        self.arcs[u, v] = offer
                        into[v].add(u)
                        offers.append((u, v))

        self.entries, deleted = steps, False
        for arc in offers:
            deleted = not deleted and self.is_idle(arc)
            if not deleted:
                self.entries.append(arc)

    def is_idle(self, arc):
        return self.arcs[arc].keeps == self.arcs[arc].length

    def edit(self, arc):
        (i, j), (last_i, last_j) = arc
        start, end = i, last_i
        if self.variant == "nus-3.2":
            start = j if i == 0 and self.arcs[arc].inserts_first else i
            end = last_j - 1 if last_i == 0 else last_i
        return start, end, " ".join(self.source[i:last_i]), " ".join(self.hypothesis[j:last_j])

    def fits(self, arc, gold_edit):
        start, end, corrections = gold_edit
        *place, text = self.edit(arc)
        return place == [start, end, " ".join(self.source[start:end])] and text in corrections

    def weights(self, gold, unit, tax, large=False):
        reward = -unit * len(self.entries)
        deleted = sorted(self.arcs.keys() - set(self.entries))  # A large lattice keeps them.
        listed = self.entries + deleted if large else self.entries
        weights = {arc: unit * self.arcs[arc].length for arc in listed}
        insertions = defaultdict(list)
        for arc in listed:
            start, end, _, _ = self.edit(arc)
            if start == end and large and arc[0][0] != arc[1][0]:
                continue  # Rule 9's arcs down from row 0 take no part in the rationing.
            if start == end:
                insertions[start].append(arc)
            elif any(self.fits(arc, edit) for edit in gold):
                weights[arc] = reward
            elif not self.is_idle(arc):
                weights[arc] += tax
        for position, entries in insertions.items():
            available = [edit for edit in gold if edit[:2] == (position, position)]
            self.ration(sorted(entries), available, weights, reward, tax)
        return weights

    def ration(self, entries, available, weights, reward, tax):
        front, back, at_front = 0, len(entries) - 1, True
        while front <= back:
            at_front = at_front or front == back
            arc = entries[front if at_front else back]
            fitting = [k for k, edit in enumerate(available) if self.fits(arc, edit)]
            front, back = (front + 1, back) if at_front else (front, back - 1)
            if not fitting:
                weights[arc] += tax
                at_front = not at_front
            elif at_front:
                weights[arc], available = reward, available[fitting[0] + 1 :]
                while front < len(entries) and entries[front][0] != arc[1]:
                    weights[entries[front]] += tax
                    front += 1
            else:
                weights[arc], available = reward, available[: fitting[-1]]
                while back >= 0 and entries[back][1] != arc[0]:
                    weights[entries[back]] += tax
                    back -= 1

    def bellman_ford(self, entries, weights):
        distance, last_arc, changed = {(0, 0): 0}, {}, True
        while changed:
            changed = False
            for tail, head in entries:
                if tail in distance:
                    offered = distance[tail] + weights[tail, head]
                    if head not in distance or offered < distance[head]:
                        distance[head], last_arc[head], changed = offered, (tail, head), True
        return distance, last_arc

    def score(self, gold, ignore_whitespace_casing):
        """The counts and the proposed edits."""
        _, last_arc = self.bellman_ford(self.entries, self.weights(gold, 1, 0.001))
        path, vertex = [], self.end
        while vertex != (0, 0):
            path.insert(0, last_arc[vertex])
            vertex = path[0][0]
        proposed = [arc for arc in path if not self.is_idle(arc)]
        if ignore_whitespace_casing:
            folded = {arc: {t.replace(" ", "").lower() for t in self.edit(arc)[2:]} for arc in path}
            proposed = [arc for arc in proposed if len(folded[arc]) == 2]
        correct, after = 0, 0
        for arc in proposed:
            credits = [k for k in range(after, len(gold)) if self.fits(arc, gold[k])]
            for k in credits[:1] if self.variant == "standard" else credits:
                correct, after = correct + 1, k + 1
        return (correct, len(proposed), len(gold)), [self.edit(arc) for arc in proposed]

    def large_weights(self, gold):
        """The exact weight of each arc that a large lattice allows, and which of them are idle."""
        weights = self.weights(gold, 1000, 1, large=True)
        weights = {a: w for a, w in weights.items() if any(self.fits(a, edit) for edit in gold)}
        idle = {arc for arc in weights if self.is_idle(arc)}
        multiplicity = Counter(self.entries)
        steps = sorted(arc for arc, held in self.arcs.items() if held.length == 1)
        runs = defaultdict(dict)  # by head, then by tail and keeps: the shortest run of steps
        for step in steps:
            tail, head = step
            keep = self.arcs[step].keeps
            offers = [(step, 1000 + (0 if keep else multiplicity[step]))]
            for (first, keeps), length in [*runs[tail].items(), ((tail, 0), 0)]:
                if keeps + keep <= self.max_keeps:
                    held = runs[head].get((first, keeps + keep), length + 1)
                    runs[head][first, keeps + keep] = min(held, length + 1)
                    offers += [((first, head), 1000 * (length + 1) + 1)] if length else []
            for arc, weight in offers:
                weights[arc] = min(weight, weights.get(arc, weight))
            idle |= {step} if keep else set()
        return weights, idle

    def is_lightest_when_large(self, gold, edit_arcs):
        """Whether these arcs, joined by idle ones, make a lightest path through a large lattice."""
        weights, idle = self.large_weights(gold)
        allowed = sorted(arc for arc in weights if arc in edit_arcs or arc in idle)
        # A bonus on each of the given arcs makes the path through all of them stand out.
        bonus = 10**15
        favoured = {arc: weights[arc] - bonus * (arc in edit_arcs) for arc in allowed}
        attained = self.bellman_ford(allowed, favoured)[0].get(self.end)
        lightest = self.bellman_ford(sorted(weights), weights)[0][self.end]
        return attained == lightest - bonus * len(edit_arcs)


def tidy(gold):
    edits = sorted(gold, key=lambda edit: edit[:2])
    return [e for k, e in enumerate(edits) if e[0] == e[1] or e not in edits[:k]]
