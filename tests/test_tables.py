"""Tables as people and programs save them."""

import gzip
import json
import zipfile

import pandas as pd
import pytest

from m2_metric import M2Error
from m2_metric.inputs import files
from m2_metric.inputs.corpus_files import read_predictions, read_references
from m2_metric.inputs.files import InputFile

TEXTS = ["NA", "null", "007", "1.50", "2020-01-01", "", '"Go," he said; 好', '"Quoted"', "a\\b c"]
FRAME = pd.DataFrame({"id": range(len(TEXTS)), "source": "A b .", "prediction": TEXTS})


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return InputFile(tmp_path / name, name)

    return save


@pytest.mark.parametrize(
    ("name", "content"),
    {
        "lines.jsonl": FRAME.to_json(orient="records", lines=True),
        "lines.json": FRAME.to_json(orient="records", lines=True),
        "lines.txt": FRAME.to_json(orient="records", lines=True),
        "records.json": FRAME.to_json(orient="records", indent=2),
        "pandas.json": FRAME.to_json(),
        "columns.json": json.dumps(FRAME.to_dict("list")),
        "wrapped.json": json.dumps({"version": 1, "data": FRAME.to_dict("records")}),
        "strings.json": json.dumps(TEXTS),
        "pandas.csv": FRAME.to_csv(),
        "unnamed.csv": pd.DataFrame(TEXTS).to_csv(),
        "one-column.csv": FRAME.prediction.to_csv(index=False) + "\n\n",
        "excel.CSV": "\ufeff" + FRAME.to_csv(sep=";", lineterminator="\r\n", index=False),
        "title.csv": "Source\nRun 3, May\n\n" + FRAME.to_csv() + ",,,\n",
        "capitals.csv": FRAME.rename(columns=str.upper).to_csv(),
        "pandas.tsv": FRAME.to_csv(sep="\t"),
        "raw.tsv": "src\thyp\n" + "".join(f"A b .\t{text}\n" for text in TEXTS),
        "packed.csv.gz": gzip.compress(FRAME.to_csv().encode()),
        "rows.parquet": FRAME.to_parquet(),
        "rows.parquet.gz": gzip.compress(FRAME.to_parquet()),
    }.items(),
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_form_gives_the_text_unchanged(saved, name, content):
    assert read_predictions(saved(name, content), expected=len(TEXTS)) == TEXTS


@pytest.mark.parametrize(
    ("name", "content", "column", "expected"),
    [
        ("a.tsv", 'hyp\n" Go .\nNow . "\n', None, ['" Go .', 'Now . "']),
        ("a.tsv", 'id\thyp\n1\t"Go."\n', None, ['"Go."']),
        ("a.tsv", 'id\thyp\n1\t"Go, now."\n', None, ["Go, now."]),
        ("a.csv", 'id,hyp\r\n1,"a\r\nb"\r\n2,c\r\n', None, ["a\nb", "c"]),
        ("a.csv", "hyp\na, b\n\nc\n", None, ["a, b", "", "c"]),
        ("a.csv", "原句,修改\n我,你\n", "修改", ["你"]),
        ("a.csv", "Model A,Model B\na b,c d\n", "model b", ["c d"]),
        ("a.txt", "1\ta b .\tc d .\n", "3", ["c d ."]),
        ("a.tsv", "1\tDear Sir\n2\tReferences\n", None, ["Dear Sir", "References"]),
        ("a.tsv", "Dear sir\tDear Sir\n", "2", ["Dear Sir"]),
        ("a.tsv", "sentence_1\ta b .\n", None, ["a b ."]),
        ("a.txt", "a\tb .\n", None, ["a\tb ."]),
        ("a.jsonl", '{"hyp": ["a", "b"]}', None, ["a b"]),
        ("a.jsonl", '{"src": "a b", "tgt": "c d", "output": "e f"}', None, ["e f"]),
    ],
)
def test_cells(saved, name, content, column, expected):
    assert read_predictions(saved(name, content), column) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "one,two\na b,c d\n", "which column has the predictions.*are 'one', 'two'"),
        ("a.csv", "text,output\na b,\nc d,\n", "which column"),
        ("a.csv", "text,target\na b,c d\n", "which column"),
        ("a.csv", "hyp,pred\na b,c d\n", "which column"),
        ("a.csv", "hyp,hyp\na b,c d\n", "which column"),
        ("a.csv", "src,tgt,comment\na b,c d,e f\n", "which column"),
        ("a.csv", "id,hyp\n1,a, b\n", "line 1 has 2 cells, but line 2 has 3"),
        ("a.csv", 'id,hyp\n1,"a\n2,b\n', "line 2: a cell starts with a quote"),
        ("a.tsv", 'id\thyp\n1\t"a\nb"\n', "line 3 has 1.*line break inside a cell"),
        ("a.tsv", "Results\none\ttwo\na b\tc d\n", "title above the header"),
        ("a.csv", "id,hyp\n", "empty"),
        ("a.json", "[]", "empty"),
        ("a.jsonl", '{"hyp": "a"}\n{"hyp": "b}\n', "not valid JSON.*line 2"),
        ("a.jsonl", '{"hyp": "a"}\n{"hyp": null}\n', "row 2 of the predictions: expected a string"),
        ("a.jsonl", '{"hyp": [5, 7]}', "decode token ids"),
        ("a.parquet", "hyp\na\n", "not a whole Parquet file"),
        ("a.txt", gzip.compress(b"a", mtime=0), "gzipped"),
        ("a.txt", "\nS a\nA 0 1|||R|||b|||REQUIRED|||-NONE-|||0\n", "this is M2"),
    ],
)
def test_what_cannot_be_read_is_named(saved, name, content, message):
    with pytest.raises(M2Error, match=f"^{name}.*{message}"):
        read_predictions(saved(name, content))


def test_an_office_file_is_called_that(tmp_path):
    with zipfile.ZipFile(tmp_path / "upload", "w") as archive:
        archive.writestr("word/document.xml", "a")
    with pytest.raises(M2Error, match=r"^essay.docx: .* zip .* \.docx"):
        read_predictions(InputFile(tmp_path / "upload", "essay.docx"))


@pytest.mark.parametrize(
    ("content", "flags", "corrections"),
    [
        ("src,ref0,ref1\na b,c d,\n", {}, [["c d", ""]]),
        ("source,input,output\nlang8,a b,c d\n", {}, ["c d"]),
        ("source,text,corrected\nlang8,a b,c d\n", {}, ["c d"]),
        ("text,corrected\na b,c d\n", {}, ["c d"]),
        ("bad,good\na b,c d\n", {"source_column": "bad"}, ["c d"]),
        ("src,x,y\na b,c d,e f\n", {"reference_columns": ["y", "x"]}, [["e f", "c d"]]),
    ],
)
def test_references(saved, content, flags, corrections):
    assert read_references(saved("a.csv", content), **flags)[:2] == (["a b"], corrections)


def test_an_instruction_column_is_not_a_reference(saved):
    content = "instruction,input,output\nFix it,a b,c d\nFix it,e f,g h\n"
    assert read_references(saved("a.csv", content)).corrections == ["c d", "g h"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source,prompt,prediction\na b,Fix a b,c d\n", "which column has the references"),
        ("source,target\na b,\nc d,\n", "the references are all empty"),
        ("source,target\n,a b\n,c d\n", "the sources are all empty"),
    ],
)
def test_tables_without_pairs(saved, content, message):
    with pytest.raises(M2Error, match=message):
        read_references(saved("a.csv", content))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"a" * 5001),
        ("a.gz", gzip.compress(b"a" * 5001)),
        ("a.parquet", pd.DataFrame({"hyp": ["a" * 5001]}).to_parquet()),
    ],
    ids=["text", "gzip", "parquet"],
)
def test_the_size_limit_is_on_unpacked_bytes(saved, monkeypatch, name, content):
    assert read_predictions(saved(name, content)) == ["a" * 5001]
    monkeypatch.setattr(files, "SIZE_LIMIT", 5000)
    with pytest.raises(M2Error, match="too large"):
        read_predictions(saved(name, content))
