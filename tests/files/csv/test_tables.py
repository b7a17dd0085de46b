import pytest

from tabletop_aids.errors import FileError, FileWarning
from tabletop_aids.files import Column, is_table, whole_number, write_table
from tabletop_aids.files.csv.tables import Row, read_leniently

COLUMNS = [
    Column("name", ("unit",), required=True),
    Column("copies", ("#", "qty")),
    Column("note"),
    Column("sub-total", ignored=True),
]


def read_table(text, columns, path=None):
    table = read_leniently(text, columns, path)
    if table.problems:
        raise FileError(table.problems, path)
    return table.rows


def pairs(text):
    return [(row.cells["name"], row.cells["copies"]) for row in read_table(text, COLUMNS)]


@pytest.mark.parametrize(
    "text",
    [
        'name,copies\n"Guns, heavy",2\nTotal War,3\n',
        "Unit;Qty\r\nGuns, heavy;2\r\nTotal War;3\r\n",
        "#\tNAME\n2\tGuns, heavy\n3\tTotal War",
        "\ufeffsep=|\nname|copies\nGuns, heavy|2\nTotal War|3",
        'My 5" guns; a list,\n"open\nName,Mine\n,\nname,copies\n"Guns, heavy",2\n,\n\nTotal War,3',
        'name , copies\n "Guns, heavy" , 2\nTotal\u00a0War ,3\nTOTAL:,5\n',
        ";name;#;Sub-total;\n;Guns, heavy;2;8;\n;Total War;3;9;\n;;Total;17;\n",
        "name;copies\nGuns, heavy;2;\nTotal War;3;\n",
        "name;copies\nGuns, heavy;2\nname;copies\nTotal War;3\n",
    ],
    ids=range(9),
)
def test_tables_as_spreadsheets_save_them(text):
    assert is_table(text, COLUMNS)
    assert pairs(text) == [("Guns, heavy", "2"), ("Total War", "3")]


def test_rows_know_their_lines():
    assert read_table('Title\nname,note\na,"two\nlines"\n\nb\n', COLUMNS) == [
        Row(3, {"name": "a", "note": "two\nlines"}),
        Row(6, {"name": "b", "note": ""}),
    ]


def test_ignored_columns_warn():
    with pytest.warns(FileWarning, match="f.csv: line 1: ignored .*'Artist' and number 4"):
        rows = read_table("name,copies,Artist,\na,1,b,c", COLUMNS, "f.csv")
    assert rows == [Row(2, {"name": "a", "copies": "1"})]


def test_a_total_above_other_rows_warns():
    with pytest.warns(FileWarning, match="line 2: .*total"):
        assert pairs("name,copies\nTotal,1\nb,2") == [("b", "2")]


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("name,copys\na,1", "unknown-column", 1),
        ("copies,note\n1,a", "missing-column", 1),
        ("name,qty,#\na,1,2", "duplicate-column", 1),
        ("name,note\na,b\nHold, Fast,c", "ragged-row", 3),
        ("name,note\na,\nHold, Fast,", "ragged-row", 3),
        ('name,note\n"a,b\nc,d\n', "syntax", 2),
        ('name,note\n"a,b\n"c",d\n', "syntax", 2),
        ('name,note\n"Big" Bertha,b', "syntax", 2),
        ("name,note\n" + "a" * 140_000, "syntax", 2),
        ("a,1\nb,2", "no-header", None),
        ("name" + ",x" * 200, "too-large", 1),
    ],
    ids=range(11),
)
def test_refusals(refused, text, rule, line):
    assert [(p.rule, p.line) for p in refused(read_table, text, COLUMNS).problems] == [(rule, line)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "name: a\ncopies: 2",
        "about: x, name, copies",
        "#x, name, copies",
        "# a, name, copies\n- x",
        "a: [b, name, copies, c]",
        "2 Guns\nUnit",
    ],
)
def test_yaml_and_pasted_text_are_no_table(text):
    assert not is_table(text, COLUMNS)


def test_whole_number():
    assert [whole_number(text) for text in ("3", "3.0", " 3 ", "3,00", "+3", "３")] == [3] * 6
    for text in ("2.5", "", "true", "1,000", "1_0", "²", "9" * 5000):
        assert whole_number(text) is None


def test_written_text_is_no_formula_and_reads_back_the_same():
    names = ["=1+1", "+a", "-a", "@a", "'=a", "'a", '="a"', 'a,"b"', "a;=b", "a\nb", "Total"]
    text = write_table(["name", "copies"], [(name, -1) for name in names])
    assert text.startswith("name,copies\n'=1+1,-1\n'+a,-1\n'-a,-1\n'@a,-1\n")
    assert pairs(text) == [(name, "-1") for name in names]
