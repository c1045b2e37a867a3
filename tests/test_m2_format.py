"""Reading M2, in the forms in which people save it, and writing it from parallel text."""

import contextlib
import random

import pytest
from generate import block, random_case

from m2_metric import Gold, M2Error, load_m2_dataset, score
from m2_metric.engine.text import encoded_gold
from m2_metric.inputs.m2_format import BlockError, parse_block, tidied

LINE = "A 0 1|||X|||b|||REQUIRED|||-NONE-|||0"
SAVED_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no final newline": str.rstrip,
    "blank lines around": lambda text: f"\n \n{text}\n\n\n",
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "more blank lines": lambda text: text.replace("\n\n", "\n\n  \n\n"),
    "indented": lambda text: text.replace("\n", "\n  "),
    "tabs and no-break spaces": lambda text: text.replace("S ", "S\t").replace(" .", "\xa0."),
    "Unicode line separators": lambda text: text.replace(" .", "\u2028.").replace(
        " a new", "\x85a new"
    ),
    "I and T lines": lambda text: text.replace("mat .\n", "mat .\nI 7\nT0-A0 The cat .\n"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_change_nothing(form, tmp_path, gold_file, gold, predictions):
    path = tmp_path / "gold.m2"
    path.write_bytes(SAVED_FORMS[form](gold_file.read_text("utf-8")).encode())
    result, clean = score(predictions, Gold.from_file(path)), score(predictions, gold)
    assert (result.counts, result.signature) == (clean.counts, clean.signature)


def test_who_takes_part_in_a_sentence():
    m2 = "\n".join(
        ["S a", LINE[:-1] + "7", LINE.replace("0 1", "1 5")[:-1] + "3", LINE.replace("X", "noop")]
    )
    first, second = score(["b", "a"], [m2, "S a"]).sentences
    assert first.by_annotator == {0: (0, 1, 0), 3: (0, 1, 0), 7: (1, 1, 1)}
    assert second.by_annotator == {0: (0, 0, 0)}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:-4], "5 fields"),
        (LINE.replace("0 1", "0 x"), "offsets"),
        (LINE.replace("0 1", "1 0"), "ends before it starts"),
        (LINE[:-1] + "me", "annotator 'me'"),
        ("stray text", "found 'stray text'"),
        ("\x1b[31m", r"found '\\x1b"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, cause):
    path = tmp_path / "gold.m2"
    path.write_text(f"\nS a\n{LINE}\n\nS a\n{line}\n")
    with pytest.raises(M2Error, match=f"gold.m2, line 6: .*{cause}"):
        Gold.from_file(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\n \n", "empty"),
        (b"S a\r\n\r\nS caf\xe9\r\n", "line 3: not UTF-8"),
        ("S a".encode("utf-16"), "line 1: not UTF-8"),
        (f"S a\n\n{LINE}".encode(), "line 3: .*no S line"),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    (tmp_path / "gold.m2").write_bytes(content)
    with pytest.raises(M2Error, match=f"gold.m2.*{message}"):
        Gold.from_file(tmp_path / "gold.m2")


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
def test_damaged_text_gives_a_gold_or_our_error(gold_file):
    rng, clean = random.Random(0), gold_file.read_text("utf-8")[:420].rpartition("\n\n")[0]
    scraps = [
        *"SAIT|-0123 \n\r\t\0\ufeff\u2028\ud800٣²",
        "|||",
        "||",
        "-NONE-",
        "noop",
        "9" * 30,
        "\nS",
        "\nA ",
        "",
    ]
    loaded = 0
    for _ in range(3000):
        text = clean
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(scraps) + text[place + rng.choice([0, 0, 1, 5]) :]
        with contextlib.suppress(M2Error):
            gold = Gold.from_text(text)
            result = score(
                ["The cat"] * len(gold), gold, variant=rng.choice(["standard", "nus-3.2"])
            )
            assert [len(one.gold_edits) for one in result.sentences] == [
                one.counts.gold for one in result.sentences
            ]
            loaded += len(gold.digest) == 12
    assert 300 < loaded < 2700


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
def test_the_scanner_reads_what_the_parser_reads(monkeypatch):
    monkeypatch.setattr(encoded_gold, "_LETTERS_PER_SCAN", 2000)
    rng, blocks = random.Random(0), []
    scraps = [*"AS|-01 \n\r\t\xa0", "||", "|||", "-NONE-", "noop", "UNK", "  ", "\nT0-A1 a\n"]
    for _ in range(4000):
        source, _, annotations = random_case(rng)
        text = block(" ".join(source), *annotations)
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(scraps) + text[place + rng.choice([0, 1]) :]
        try:
            parse_block(text)
            blocks.append(text)
        except BlockError:
            with pytest.raises(M2Error):
                Gold([text])

    gold = Gold(blocks)._encoded(tidy=False)
    _, annotation_starts, edit_starts, edits, (ids, starts) = gold.arrays

    def correction(number):
        own = ids[starts[number] : starts[number + 1]].tolist()
        return None if min(own, default=0) < 0 else " ".join(gold.words[word] for word in own)

    for row, (tokens, by_annotator) in enumerate(map(parse_block, blocks)):
        annotations = range(*annotation_starts[row : row + 2])
        assert (gold.source(row), list(gold.annotators[annotations])) == (tokens, [*by_annotator])
        for annotation, own in zip(annotations, by_annotator.values(), strict=True):
            scanned = edits[slice(*edit_starts[annotation : annotation + 2])].tolist()
            assert [(a, b, [*map(correction, range(c, d))], u) for a, b, c, d, u in scanned] == [
                (a, b, [t if t == " ".join(t.split()) else None for t in texts], kind == "UNK")
                for a, b, texts, kind in own
            ]
            assert (annotation in gold.untidy) == (tidied(own) != own)


def test_only_the_first_of_cherrants_cuts_counts(inputs):
    path = inputs / "cherrant-alternatives" / "gold.m2"
    [system] = path.with_name("system.txt").read_text("utf-8").splitlines()
    assert load_m2_dataset(path)["target"][:] == [system]
    assert score([system], Gold.from_file(path)).counts == (2, 2, 2)


def test_unclear_meaning_is_gold_but_is_not_applied(inputs):
    data = load_m2_dataset(inputs / "unclear-meaning" / "gold.m2")
    assert data["target"][:] == ["Clouds told nothing .", "He walks to the thing of it ."]
    assert score(data["target"], data["m2"]).counts == (1, 1, 3)


def test_parallel_text_with_several_corrections():
    gold = Gold.from_parallel(["a b c d", "e"], [["a x c d y", "a b c d", "b c d"], "e"])
    assert list(gold) == [
        block("a b c d", [(1, 2, "x", "R"), (4, 4, "y", "M")], [], [(0, 1, "", "U")]),
        block("e", []),
    ]


@pytest.mark.parametrize("variant", ["standard", "nus-master", "nus-3.2"])
def test_each_correction_scores_one_against_its_own_gold(variant):
    rng = random.Random(1)
    pairs = [case[:2] for _ in range(3000) if (case := random_case(rng))[0] or variant != "nus-3.2"]
    sources, corrections = (
        [" ".join(tokens) for tokens in side] for side in zip(*pairs, strict=True)
    )
    assert (
        score(corrections, Gold.from_parallel(sources, corrections), variant=variant).f_score == 1
    )


@pytest.mark.parametrize("correction", ["a | c", "a |x y| c", "| b |", "a -NONE- x c"])
def test_awkward_tokens_survive(correction):
    result = score([correction], Gold.from_parallel(["a b c"], [correction]))
    assert result.f_score == 1
    assert result.counts.correct > 0


@pytest.mark.parametrize("token", ["-NONE-", "||", "x|||y"])
def test_tokens_that_m2_cannot_hold_are_refused_by_name(token):
    with pytest.raises(M2Error, match="row 1") as error:
        Gold.from_parallel(["a", "a b c"], ["a", f"a {token} c"])
    assert repr(token) in str(error.value)
