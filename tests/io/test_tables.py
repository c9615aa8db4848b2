import subprocess
import sys

import pytest

from fragc import FragcError
from fragc.io.tables import TableReader, find_header, write_csv

KNOWN = {"name", "home_town"}
PLAIN = "name,home town\nZoë,Oslo\nAl,Rome\n"
ROWS = [["Zoë", "Oslo"], ["Al", "Rome"]]


@pytest.fixture(params=["file", "text"])
def table_of(request, tmp_path):
    def table(text):
        if request.param == "text":
            return TableReader.from_text(text, KNOWN)
        (tmp_path / "rows.csv").write_bytes(text.encode())
        return TableReader.from_file(tmp_path / "rows.csv", KNOWN)

    return table


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.rstrip(),
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,\n", ",,\n")),
        "\ufeff" + PLAIN,
        "People, by name\n\n" + PLAIN,
        f"```csv\n{PLAIN}```\n",
        "sep=;\n" + PLAIN.replace(",", ";"),
        '"name","home town"\n"Zoë","Oslo"\n"Al","Rome"\n',
        PLAIN.replace("Al", "name,home town\nAl"),
        PLAIN.replace("Al", "Name,Home Town,\nAl"),
        PLAIN.replace("Al", '\ufeff"name","home town"\nAl'),
    ],
)
def test_a_table_as_people_save_it(text, table_of):
    table = table_of(text)
    expected = [dict(zip(["name", "home town"], row, strict=True)) for row in ROWS]
    assert [record.fields for record in table] == expected
    assert [row.cells[:2] for row in table.rows()] == ROWS


def test_rows_know_their_lines(table_of):
    table = table_of('Title\nname,home town\n\n"Mary\nJane",Oslo\n"a"b,c\nAl\n')
    assert [row.place for row in table.rows()] == ["lines 4 to 5", "line 6", "line 7"]
    _, badly_quoted, short = table
    assert badly_quoted.fault.startswith("not valid CSV")
    assert short.fault == 'it has only the cell "Al", and the header has 2'


def test_a_column_may_not_appear_twice(table_of):
    with pytest.raises(FragcError, match='line 2: the header has "name" twice'):
        table_of("\nname,name\nAl,Bo\n")


@pytest.mark.parametrize("text", ["", "\n\n", "name,home town"])
def test_a_table_with_no_rows(text, table_of):
    assert list(table_of(text)) == []


def test_prose_has_no_header():
    assert find_header("Al has a name. Rome is his home town.", KNOWN).known == set()


def test_written_cells_read_back(table_of):
    rows = [['Al "the Spy"', "Rome, Italy"], ["Mary\nJane", "a;b"]]
    assert [row.cells for row in table_of(write_csv([sorted(KNOWN), *rows])).rows()] == rows


def test_reading_a_table_loads_no_heavy_library():
    check = "import sys, fragc.io.tables; assert not {'numpy', 'pyarrow'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
