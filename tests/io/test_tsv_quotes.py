"""GLUE's TSV has no quoting and a spreadsheet's has. No row may vanish from either."""

import csv
import json
import random

import pytest

from fragc.io.tables import TableReader

HEADER = ["id", "premise", "hypothesis"]


@pytest.fixture
def written(tmp_path):
    def write(name, lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


def read(path):
    table = TableReader.from_file(path, HEADER)
    return [record.fault or list(record.fields.values()) for record in table], table.notes


@pytest.mark.parametrize(
    ("premises", "expected", "note"),
    [
        (['"Go', "b", 'Stop"'], None, "as part of the text"),
        (['"Go', "b", "c"], None, None),
        (['"Go," he said', "b", '"c"'], None, None),
        (['a "b" c', 'b"'], None, None),
        (['"Go"', '"a ""b"""'], ["Go", 'a "b"'], "as enclosing the cell"),
        (['"a\nb"', '"c\td"'], ["a\nb", "c\td"], None),
    ],
)
def test_quotes_at_the_start_of_a_cell(premises, expected, note, written):
    lines = ["\t".join(HEADER), *(f"{at}\t{cell}\th" for at, cell in enumerate(premises))]
    rows, notes = read(written("rows.tsv", lines))
    assert rows == [[str(at), cell, "h"] for at, cell in enumerate(expected or premises)]
    assert [note in each and "line 2" in each for each in notes] == [True] * bool(note)


def test_a_short_row_does_not_make_others_vanish(written):
    lines = ["\t".join(HEADER), '1\t"Go\th', "2\tshort", "3\tb\th", '4\tStop"\th']
    rows, notes = read(written("rows.tsv", lines))
    assert [each[0] for each in rows if isinstance(each, list)] == ["1", "3", "4"]
    assert (rows[1], len(notes)) == ("it has 2 cells, and the header has 3", 1)


@pytest.mark.parametrize("has_quoting", [True, False])
def test_random_tables_keep_their_rows_and_change_no_text_without_a_note(has_quoting, tmp_path):
    rng, path = random.Random(0), tmp_path / "rows.tsv"
    pieces = ['"', '"', "a", "a b", *["a\nb", "a\tb"] * has_quoting]
    for _ in range(300):
        rows = [
            [str(at), *("".join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(2))]
            for at in range(3)
        ]
        with path.open("w", newline="") as file:
            if has_quoting:
                csv.writer(file, delimiter="\t").writerows([HEADER, *rows])
            else:
                file.writelines("\t".join(row) + "\n" for row in [HEADER, *rows])
        found, notes = read(path)
        assert found == rows or notes
        assert has_quoting or [each[0] for each in found] == ["0", "1", "2"]


def test_each_command_reads_every_row_and_gives_the_note(cli, written):
    lines = ["id\tcomment\tpremises\thypothesis\tlabel\tprediction"]
    for at, comment in enumerate(['"Go', "on", 'now"']):
        lines.append(f"{at}\t{comment}\tAl is a spy\tAl is a spy\tyes\tyes")
    path = written("rows.tsv", lines)
    audit = json.loads(cli("audit", path, "--json")[1])
    assert (audit["rows"], "each line is one row" in audit["notes"][0]) == (3, True)
    score = json.loads(cli("score", path, "--predictions", path, "--json")[1])
    assert (score["rows"], score["accuracy"], score["notes"][0]) == (3, 1, audit["notes"][0])
    status, out, err = cli("entail", "--file", path)
    assert (status, out.split(), "each line is one row" in err) == (0, ["entailment"] * 3, True)
