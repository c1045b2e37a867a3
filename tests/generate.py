"""Small inputs for tests."""

WORDS = ["a", "b", "A", "ab", "c", "d", "e", "f", "g", "h"]


def block(source, *annotations):
    """An M2 block. Each annotation lists (start, end, corrections) or (..., type)."""
    lines = [f"S {source}"]
    for annotator, edits in enumerate(annotations):
        for start, end, corrections, *kind in edits or [(-1, -1, "", "noop")]:
            texts = [corrections] if isinstance(corrections, str) else corrections
            field = "||".join(text or "-NONE-" for text in texts)
            error_type = kind[0] if kind else "X"
            lines.append(
                f"A {start} {end}|||{error_type}|||{field}|||REQUIRED|||-NONE-|||{annotator}"
            )
    return "\n".join(lines)


# With the prediction "x b c d e f g h i j", TORN's best annotator depends on the running totals.
EASY = block("a b", [(0, 1, "x")])
TORN = block("a b c d e f g h i j", [(0, 1, "x"), *[(k, k + 1, "y") for k in range(2, 10)]], [])


def random_case(rng, longest=9):
    """A source, a hypothesis and annotations, over so few words that alignments tie."""
    words = WORDS[: rng.choice([1, 2, 2, 3, 4, 6, 10])]
    source = rng.choices(words, k=rng.randint(0, longest))
    hypothesis = list(source)
    for _ in range(rng.randint(0, 4)):
        place = rng.randint(0, len(hypothesis))
        repeated = rng.choices(words, k=rng.randint(0, 2)) * rng.choice([1, 1, 1, 2, 3])
        hypothesis[place : place + rng.randint(0, 2)] = repeated
    if rng.random() < 0.25:
        hypothesis = rng.choices(words, k=rng.randint(0, longest + 3))

    def edit():
        start = rng.randint(0, len(source))
        end = min(len(source), start + rng.choice([0, 0, 0, 1, 1, 2, 3]))
        near = max(0, start + rng.randint(-2, 2))
        texts = [hypothesis[near : near + rng.randint(0, 3)] for _ in range(rng.choice([1, 1, 2]))]
        if rng.random() < 0.15:
            texts = [source[start:end]]
        return start, end, [" ".join(text) for text in texts]

    annotations = [[edit() for _ in range(rng.randint(0, 5))] for _ in range(rng.randint(1, 3))]
    for edits in annotations:
        edits += edits[:1] * (rng.random() < 0.1)
        if rng.random() < 0.8:
            edits.sort(key=lambda edit: edit[:2])
    return source, hypothesis, annotations
