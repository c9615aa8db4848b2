import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet
import pytest

import fragc
from fragc.evaluation.rows.labelled_rows import LabelledRows

ROWS = [
    {
        "context": "Zoë, Al and Bo are spies.\nAl loves Zoë.",
        "sentence": "Al is a spy",
        "label": True,
    },
    {"context": "Al is a judge. Bo is a spy.", "sentence": "Bo is a judge", "label": False},
]
COLUMNS = {name: [row[name] for row in ROWS] for name in ROWS[0]}


def table(delimiter=",", header=tuple(COLUMNS)):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(row.values() for row in ROWS)])
    return text.getvalue()


def read(given, **options):
    return [(r.passage, r.claim, r.label, r.fault) for r in LabelledRows(given, **options)]


EXPECTED = [(*row.values(), None) for row in ROWS]
FILES = {
    "lines.jsonl": "\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS)),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "array.json": "\ufeff" + json.dumps(ROWS, indent=2),
    "array.jsonl": json.dumps(ROWS),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}, indent=1),
    "columns.json": json.dumps(COLUMNS),
    "pandas.json": json.dumps({name: dict(enumerate(each)) for name, each in COLUMNS.items()}),
    "keyed.json": json.dumps({"a": ROWS[0], "b": ROWS[1]}),
    "plain.csv": table(),
    "tabs.tsv": table("\t"),
    "tabs.txt": table("\t"),
    "excel.CSV": "\ufeffMy label, v2;;\r\n;;\r\n"
    + table(";", ("Context ", "SENTENCE", "Label"))
    + ";;",
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name].encode())
    assert read(tmp_path / name) == EXPECTED


def test_stdin(cli):
    assert json.loads(cli("audit", "-", "--json", stdin=table())[1])["confirmed"] == 2


def test_a_folder_gives_splits(written, tmp_path):
    written("set/train.jsonl", ROWS)
    written("set/.cache/other.jsonl", ROWS)
    written("set/dataset_info.json", ["{}"])
    pa.parquet.write_table(pa.table(COLUMNS), tmp_path / "set/test-00000-of-00001.parquet")
    assert LabelledRows(tmp_path / "set").splits == {"test": 2, "train": 2}


@pytest.mark.parametrize(
    ("names", "splits"),
    [
        ("part-0 part-1 part-10", {"train": 3}),
        ("shard_0 shard_1 Chunk2 part.3 data_4 5", {"train": 6}),
        ("part-00000-5f1c-c000 part-00001-5f1c-c000", {"train": 2}),
        ("train-0 train-1 test_shard1 test-1-of-2 test-2-of-2", {"train": 2, "test": 3}),
        ("test/part-0 test/part-1 split=dev/part-0", {"test": 2, "dev": 1}),
        ("depth-1 depth-2 test_r1 counterpart-1", None),
    ],
)
def test_shards_are_one_split(names, splits, written, tmp_path):
    for name in names.split():
        written(f"set/{name}.jsonl", ROWS[:1])
    assert LabelledRows(tmp_path / "set").splits == (splits or dict.fromkeys(names.split(), 1))


def test_shards_are_read_in_the_order_of_their_numbers(written, tmp_path):
    for number in range(12):
        written(f"set/part-{number}.jsonl", [{**ROWS[0], "id": number}])
    assert [row.id for row in LabelledRows(tmp_path / "set")] == list(map(str, range(12)))


def test_a_generated_folder_that_lost_a_file(cli, tmp_path):
    cli("generate", "--rows", 20, "--split", "a=0.5,b=0.5", "--out", "rows")
    (tmp_path / "rows/data/b-00000.parquet").unlink()
    status, _, err = cli("audit", "rows")
    assert status == 2
    assert "b-00000.parquet" in err


@pytest.mark.parametrize(
    "cell", ["['Al is a spy', 'Bo is a spy']", "['Al is a spy'\n 'Bo is a spy']"]
)
def test_a_list_in_a_cell(cell):
    assert (
        read([{"premises": cell, "hypothesis": "x", "label": 1}])[0][0]
        == "Al is a spy\nBo is a spy"
    )


def test_bad_rows_spoil_only_themselves(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_bytes(table().encode() + b'a,b\nZo\xeb,b,1\n,b,1\n"a"b,c,1\na,b,1\n')
    faults = [each[3] and each[3][:14] for each in read(path)]
    assert faults[2:] == [
        "it has 2 cells",
        "this is not UT",
        "it has no stru",
        "not valid CSV:",
        None,
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"context": "", "question": "", "label": 1}, "--column structure=NAME or"),
        ({"structure": "", "premises": "", "sentence": "", "label": 1}, "do not show whether"),
        ({**ROWS[0], "story": ""}, 'may be "context" or "story"'),
        ({"structure": "", "sentence": "", "gold": 1, "answer": 0}, 'may be "gold" or "answer"'),
        ({"structure": "", "sentence": "", "y": 1}, "no column holds the label"),
    ],
)
def test_a_doubtful_column_is_an_error_that_lists_the_columns(row, message):
    with pytest.raises(fragc.FragcError, match=message) as caught:
        read([row])
    assert all(f'"{name}"' in str(caught.value) for name in row)


def test_chosen_columns_and_coded_labels():
    rows = [{"a": "Al is a spy", "b": "Al is a spy", "y": code} for code in (0, 1, 2.0)]
    columns = {"premises": "A", "hypothesis": "b", "label": "y"}
    with pytest.raises(fragc.FragcError, match="0, 1 and 2 are codes"):
        read(rows, columns=columns)
    meanings = {"0": "entailment", "1": "neutral", "2": "contradiction"}
    assert [each[2] for each in read(rows, columns=columns, labels=meanings)] == [
        *meanings.values()
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"\n\n", "no rows"),
        ("bare.tsv", b"Al is a spy\tBo is a spy\tno\nAl is shy\tAl is shy\tyes", "do not show"),
        ("coded.tsv", b"Al is a spy\tBo is a spy\tok\nAl is shy\tAl is shy\tok", "put a header"),
        ("cut.json", b'[{"a": 1}, {"a"', "after row 1: not valid JSON"),
        ("fake.parquet", b"PAR1 and no more", "cannot read"),
        ("wide.csv", table().encode("utf-16"), "not UTF-8"),
        ("book.xlsx", b"PK\x03\x04", "workbook"),
        ("deep.jsonl", b"[" * 100_000, "JSON"),
    ],
)
def test_a_file_that_cannot_be_read(name, content, message, cli, tmp_path):
    (tmp_path / name).write_bytes(content)
    status, out, err = cli("audit", name)
    assert (status, out) == (2, "")
    assert name in err
    assert message in err
