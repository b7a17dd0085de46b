import contextlib
import datetime
import io
import random
import re
import sys
import tracemalloc
import zipfile

import odfdo
import openpyxl
import pytest
import xlsxwriter

from tabletop_aids import ainsworth_ww2 as ainsworth, meeting_engagement_builder as meeting
from tabletop_aids.cli.main import main
from tabletop_aids.errors import FileError, FileWarning, MissingExtra

HEADER = ["Side", "Name", "Attack", "Defence", "Command", "Qty"]
DECK = [
    ["target", 4],
    HEADER,
    ["Axis", "Jäger", 2, "2 2 2", None, 6],
    ["Axis", "Push", None, None, "x3", 2.0],
    ["Allies", "Scouts", 2, "2/2/2", None, "5"],
    ["Allies", "Go", None, None, 2, None],
]
EXPECTED = ainsworth.Scenario(
    target=4,
    axis=[
        ainsworth.CombatCard("Jäger", 2, (2, 2, 2), copies=6),
        ainsworth.CommandCard("Push", 3, copies=2),
    ],
    allies=[ainsworth.CombatCard("Scouts", 2, (2, 2, 2), copies=5), ainsworth.CommandCard("Go", 2)],
)
ROSTER = [["Nation", "american"], ["Unit", "Qty"], ["Officer", 2], ["Regular Infantry", "x18"]]


def write_xlsx(path, sheets, hidden, merged):
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.calculation.fullCalcOnLoad = None  # as a spreadsheet saves it
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
    book.save(path)


def write_ods(path, sheets, hidden, merged):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name, rows in sheets.items():
        table = odfdo.Table(name)
        table.set_values(rows)
        if merged:
            table.set_span(merged)
        document.body.append(table)
        if name in hidden:
            document.set_table_displayed(name, False)
    document.save(path)


@pytest.fixture(params=["xlsx", "ods"])
def save(request, tmp_path):
    def call(hidden=(), merged=None, **sheets):
        path = tmp_path / f"book.{request.param}"
        (write_xlsx if request.param == "xlsx" else write_ods)(path, sheets, hidden, merged)
        return path

    return call


def changed(row, column, value):
    rows = [list(each) for each in DECK]
    rows[row - 1]["ABCDEF".index(column)] = value
    return rows


def patch(path, pattern, replacement):
    """Edit the XML of a workbook's first sheet."""
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    name = "content.xml" if path.suffix == ".ods" else "xl/worksheets/sheet1.xml"
    text, count = re.subn(pattern, replacement, parts[name].decode(), count=1)
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for each, part in (parts | {name: text.encode()}).items():
            new.writestr(each, part)


def set_last_cell(path, xlsx, ods):
    """Replace the cell that holds 777."""
    if path.suffix == ".xlsx":
        patch(path, r'<c r="(\w+)" t="n"><v>777</v></c>', xlsx)
    else:
        patch(path, r'<table:table-cell [^>]*value="777".*?</table:table-cell>', ods)
    return path


def test_the_sheet_is_chosen_by_its_headers(save):
    path = save(Ideas=[["Name"], ["Tiger?"]], Old=changed(1, "B", 9), Cards=DECK, hidden=["Old"])
    assert ainsworth.load_scenario(path) == EXPECTED


def test_a_second_sheet_that_fits_is_not_dropped_in_silence(save):
    with pytest.warns(FileWarning, match="sheet 'Old': this sheet looks like cards.*--sheet"):
        assert ainsworth.load_scenario(save(Cards=DECK, Old=changed(1, "B", 9))) == EXPECTED


def test_a_table_may_stand_anywhere_and_have_loose_cells_beside_it(save):
    rows = [[None], *([None, *row] for row in DECK)]
    rows[3] += [None, "check this"]
    with pytest.warns(FileWarning, match="row 3: ignored the column I, which has no header"):
        assert ainsworth.load_scenario(save(Cards=rows)) == EXPECTED


@pytest.mark.parametrize(
    ("row", "column", "value", "message"),
    [
        (3, "C", 2.5, "cell C3: Attack must be a whole number, not '2.5'"),
        (3, "D", None, "cell D3: Defence is blank"),
        (1, "B", "many", "cell B1: target must be a whole number"),
        (5, "A", "Reds", "cell A5: the side 'Reds' is unknown"),
        (3, "D", datetime.date(2002, 1, 2), "cell D3: Defence holds the date or time 2002-01-02"),
        (3, "B", datetime.date(2002, 1, 2), "cell B3: Name holds the date"),
        (1, "B", datetime.date(2002, 1, 2), "cell B1: target holds the date"),
    ],
)
def test_an_error_names_its_cell(save, refused, row, column, value, message):
    error = refused(ainsworth.load_scenario, save(Cards=changed(row, column, value)))
    assert [problem.line for problem in error.problems] == [row]
    assert f"sheet 'Cards', {message}" in str(error)


def test_a_card_that_is_struck_out_does_not_count_in_silence(save):
    path = save(Cards=DECK)
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active["B3"].font = openpyxl.styles.Font(strike=True)
        book.save(path)
    else:
        book = odfdo.Document(path)
        style = odfdo.Style("table-cell", name="gone")
        style.set_properties({"style:text-line-through-style": "solid"}, area="text")
        book.insert_style(style, automatic=True)
        table = book.body.get_table()
        (cell := table.get_cell("B3")).style = "gone"
        table.set_cell("B3", cell)
        book.save(path)
    with pytest.raises(FileError, match="is struck out"):
        ainsworth.load_scenario(path)


def test_a_formula_gives_its_stored_value(save):
    path = set_last_cell(
        save(Cards=changed(3, "F", 777)),
        r'<c r="\1"><f>0.1*3*20</f><v>6.000000000000001</v></c>',
        '<table:table-cell table:formula="of:=2*3" office:value-type="float" office:value="6"/>',
    )
    assert ainsworth.load_scenario(path) == EXPECTED


def test_a_formula_may_give_an_empty_text(save):
    path = set_last_cell(
        save(Cards=changed(6, "F", 777)),
        r'<c r="\1" t="str"><f>""</f><v></v></c>',
        '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>',
    )
    assert ainsworth.load_scenario(path) == EXPECTED


@pytest.mark.parametrize(
    ("xlsx", "ods", "rule"),
    [
        (r'<c r="\1"><f>2*3</f></c>', '<table:table-cell table:formula="of:=6"/>', "formula-cell"),
        (
            r'<c r="\1" t="e"><f>1/0</f><v>#DIV/0!</v></c>',
            '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
            'office:string-value=""><text:p>#DIV/0!</text:p></table:table-cell>',
            "error-cell",
        ),
        (
            r'<c r="\1" t="str"><f>2*3</f></c>',
            '<table:table-cell table:formula="of:=6" office:value-type="float" office:value="0"/>',
            "formula-cell",
        ),
        (
            r'<c r="\1" t="e"><v>#VALUE!</v></c>',
            '<table:table-cell table:formula="of:=-A1" office:value-type="float" '
            'office:value="0"><text:p>#¡VALOR!</text:p></table:table-cell>',
            "error-cell",
        ),
    ],
    ids=["not calculated", "failed", "a script's stand-in", "failed in another language"],
)
def test_a_formula_without_a_value_is_not_taken_for_a_blank(save, refused, xlsx, ods, rule):
    path = set_last_cell(save(Cards=changed(3, "F", 777)), xlsx, ods)
    error = refused(ainsworth.load_scenario, path)
    assert [(problem.rule, problem.line) for problem in error.problems] == [(rule, 3)]


def test_a_formula_that_was_calculated_may_give_0(save):
    path = set_last_cell(
        save(Army=[*ROSTER, ["Truck", 777]]),
        r'<c r="\1"><f>1-1</f><v>0</v></c>',
        '<table:table-cell table:formula="of:=1-1" office:value-type="float" office:value="0">'
        "<text:p>0</text:p></table:table-cell>",
    )
    assert meeting.load_roster(path).cost == 26


def scripted(folder, rows, blank_tabs=0):
    """Write a workbook with XlsxWriter, as pandas does."""
    with xlsxwriter.Workbook(path := folder / "book.xlsx") as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        for tab in (book.add_worksheet() for _ in range(blank_tabs)):
            for number in range(1000):
                tab.write_row(number, 0, [None] * 26, bold)
    return path


@pytest.mark.parametrize("top", [ROSTER, [["american"]]], ids=["header", "no header"])
@pytest.mark.parametrize("formula", ["=2+2", "{=SUM(2,2)}"])
def test_the_0_that_a_script_stores_for_a_formula_is_no_count(tmp_path, refused, top, formula):
    error = refused(meeting.load_roster, scripted(tmp_path, [*top, ["Sherman Tank", formula]]))
    assert [problem.line for problem in error.problems] == [len(top) + 1]
    assert "holds a formula with no stored value" in str(error)


def test_a_total_that_nothing_calculated_does_no_harm(tmp_path):
    rows = [*DECK, ["Total", None, None, None, None, "=SUM(F3:F6)"]]
    assert ainsworth.load_scenario(scripted(tmp_path, rows)) == EXPECTED


def test_formatted_blank_cells_do_not_count_towards_the_limits(tmp_path):
    assert ainsworth.load_scenario(scripted(tmp_path, DECK, blank_tabs=13)) == EXPECTED


def test_excels_escapes_are_undone(tmp_path, refused):
    def name(text):
        return ainsworth.load_scenario(scripted(tmp_path, changed(3, "B", text))).axis[0].name

    assert name("Scout\r\nCars") == "Scout Cars"
    assert name("Mark_x0041_") == "Mark_x0041_"
    assert r"'Scout\x0bCars'" in str(refused(name, "Scout\vCars"))


def test_strict_open_xml(tmp_path):
    strict = tmp_path / "strict.xlsx"
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|drawingml|officeDocument)/2006"
    with zipfile.ZipFile(scripted(tmp_path, DECK)) as old, zipfile.ZipFile(strict, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(usual, rb"purl.oclc.org/ooxml/\1", old.read(name)))
    assert ainsworth.load_scenario(strict) == EXPECTED


def test_a_linked_name_is_the_text_that_it_shows(save):
    link = '<text:span>J<text:a xlink:href="https://example.org">äg</text:a></text:span>er'
    path = set_last_cell(
        save(Cards=changed(3, "B", 777)),
        r'<c r="\1" t="str"><f>HYPERLINK("https://example.org","Jäger")</f><v>Jäger</v></c>',
        ODS_TEXT.format("", link),
    )
    assert ainsworth.load_scenario(path) == EXPECTED


def test_only_the_side_may_be_merged_down_the_rows(save, refused):
    assert ainsworth.load_scenario(save(Cards=changed(4, "A", None), merged="A3:A4")) == EXPECTED
    error = refused(ainsworth.load_scenario, save(Cards=DECK, merged="F5:F6"))
    assert "cell F6: Qty is merged with the cell above" in str(error)


@pytest.mark.parametrize("rows", [ROSTER, [["American force"], [2, "Officers"], ["18 Regulars"]]])
def test_rosters(save, rows):
    assert dict(meeting.load_roster(save(Army=rows)).units) == {
        "Officer": 2,
        "Regular Infantry": 18,
    }


def test_a_rosters_errors_name_their_cells(save, refused):
    error = refused(meeting.load_roster, save(Army=[*ROSTER, ["Oficer", 1], ["Truck", 1.5]]))
    places = [str(problem).partition(":")[0] for problem in error.problems]
    assert places == ["sheet 'Army', cell A5", "sheet 'Army', cell B6"]


def test_the_commands_read_workbooks(save, capsys):
    path = str(save(Cards=DECK))
    assert main(["check", path]) == 0
    assert "ainsworth-scenario" in capsys.readouterr().out
    assert main(["simulate", "ainsworth", "--file", path, "--games", "1"]) == 0
    main(["roster", "check", str(save(Army=ROSTER)), "--json"])
    assert '"cost": 26' in capsys.readouterr().out  # 2 officers at 4, and 18 regulars at 1


def test_a_seal_covers_a_workbooks_cells(save, capsys):
    main(["roster", "seal", str(save(Army=ROSTER))])
    found = re.findall(r"(hash|salt): (\w+)", capsys.readouterr().out)
    seal = [f"--{name}={value}" for name, value in found]
    assert main(["roster", "verify", str(save(Army=ROSTER)), *seal]) == 0
    assert main(["roster", "verify", str(save(Army=[*ROSTER, ["Truck", 1]])), *seal]) == 1


@pytest.mark.parametrize("kind", ["combat-cards-map", "surdu-tables"])
def test_check_says_which_kinds_cannot_be_workbooks(save, capsys, kind):
    assert main(["check", str(save(Army=ROSTER)), "--kind", kind]) == 1
    assert "1 problem\n  this kind of file must be text" in capsys.readouterr().out


def test_what_must_be_yaml_says_so(save, refused):
    assert "only a card list or a roster" in str(refused(meeting.load_form, save(Army=ROSTER)))


def test_the_missing_extra_is_named(save, monkeypatch, capsys):
    path = save(Cards=DECK)
    for module in ("openpyxl.reader.excel", "odfdo"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(MissingExtra, match=r"\[sheets\]"):
        ainsworth.load_scenario(path)


ODS_TEXT = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
HUGE = {
    "far right": (
        r'<c r="XFD3"><v>1</v></c>',
        '<table:table-cell table:number-columns-repeated="16000"/>' + ODS_TEXT.format("", "x"),
    ),
    "far down": (
        r'</row><row r="1048576"><c r="A1048576"><v>1</v></c>',
        '</table:table-row><table:table-row table:number-rows-repeated="1048000"/>'
        "<table:table-row>" + ODS_TEXT.format("", "x"),
    ),
    "repeats": (
        "".join(f'</row><row r="{n}"><c r="XFD{n}"><v/></c>' for n in range(4, 400)),
        '</table:table-row><table:table-row table:number-rows-repeated="40000">'
        + ODS_TEXT.format('table:number-columns-repeated="200"', "x" * 1000),
    ),
    "spaces": (" " * 2**25, ODS_TEXT.format("", '<text:s text:c="4000000000"/>')),
    "tags": ("<a/>" * 400_000,) * 2,
}


@pytest.mark.parametrize("case", HUGE)
def test_a_small_file_that_holds_a_huge_sheet_is_refused(save, refused, case):
    path = set_last_cell(save(Cards=changed(3, "F", 777)), *HUGE[case])
    assert path.stat().st_size < 70_000
    assert refused(ainsworth.load_scenario, path).problems[0].rule == "too-large"


def test_a_bomb_is_never_unpacked(tmp_path, refused):
    path = tmp_path / "bomb.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(100 * 2**20), compresslevel=1)
    tracemalloc.start()
    try:
        assert "32 MiB when unpacked" in str(refused(ainsworth.load_scenario, path))
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()


def test_xml_entities_are_refused(save, refused):
    path = save(Cards=DECK)
    patch(path, "<(?=worksheet|office:document-content)", '<!DOCTYPE a [<!ENTITY b "c">]><')
    assert "entities" in str(refused(ainsworth.load_scenario, path))


def test_a_damaged_workbook_gives_a_value_or_a_file_error(save, refused):
    path, generator = save(Cards=DECK), random.Random(1)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert "damaged or cut off" in str(refused(ainsworth.load_scenario, path))
    for _ in range(30):
        data = bytearray(whole)
        data[generator.randrange(len(data))] ^= 0xFF
        path.write_bytes(data)
        with contextlib.suppress(FileError):
            assert ainsworth.load_scenario(path) == EXPECTED


ROS = '<?xml version="1.0"?>\n<roster xmlns="http://www.battlescribe.net/schema/rosterSchema">\n'


@pytest.mark.parametrize("name", ["army.ros", "army.rosz", "army.zip", "army.txt"])
def test_an_army_builders_file_gets_one_message(tmp_path, refused, name):
    text = ROS + '<selection name="Officer"/>\n' * 20_000 + "</roster>"
    if name.endswith(("z", "zip")):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("army.ros", text)
    else:
        (tmp_path / name).write_text(text)
    for error in (
        refused(meeting.load_roster, tmp_path / name),
        refused(meeting.loads_roster, ROS),
    ):
        assert [problem.rule for problem in error.problems] == ["army-builder"]
        assert "BattleScribe" in str(error)
