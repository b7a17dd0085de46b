"""Rosters in three styles, for a small game of the tests' own."""

import pytest
from hypothesis import given, settings, strategies as st

import tabletop_aids as ta
from tabletop_aids.rosters.check import Charge, RosterCheck
from tabletop_aids.rosters.format import RosterFormat, style_of
from tabletop_aids.rosters.names import Spellings

FACTIONS = Spellings("army type", {"veteran": ["vets"], "militia": []})
UNITS = {"Rifleman": ["Rifle"], "Battery": [], "Mark 4": ["Mk IV"], "Gun Crew": [], "Box": []}
FORMAT = RosterFormat("army_type", FACTIONS, Spellings("unit", UNITS), headings=r"wing \d")


def problems(text, **options):
    with pytest.raises(ta.FileError) as caught:
        FORMAT.read(text, **options)
    return caught.value.problems


@pytest.mark.parametrize(
    ("line", "units"),
    [
        ("- 18 Rifleman", {"Rifleman": 18}),
        ("-3 riflemen", {"Rifleman": 3}),
        ("• 2 Batteries", {"Battery": 2}),
        ("*2 gun-crews", {"Gun Crew": 2}),
        ("2x Boxes", {"Box": 2}),
        ("2 × Mk. IV's", {"Mark 4": 2}),
        ("x2 Rifles", {"Rifleman": 2}),
        ("Box x2", {"Box": 2}),
        ("Box×2", {"Box": 2}),
        ("Box: 2", {"Box": 2}),
        ("Box - 2", {"Box": 2}),
        ("Box (2)", {"Box": 2}),
        ("Box\t2.0", {"Box": 2}),
        ("Mark 4 x3", {"Mark 4": 3}),
        ("3 Mark 4s (dug in, range 2)", {"Mark 4": 3}),
        ("0 Box", {}),
        ("Wing 1\n1 Box\n# reserves\nWing 2\n2 Box\nTotal: 9 points", {"Box": 3}),
        ("Units:\n2 Boxes\n1 Rifle", {"Box": 2, "Rifleman": 1}),
    ],
)
def test_pasted_lines(line, units):
    assert FORMAT.read(line).units == units


@pytest.mark.parametrize(
    "line",
    [
        "2.5 Boxes",
        "1/2 Box",
        "- -3 Boxes",
        "Box: -3",
        "Box x-3",
        "Box -3",
        "-3,Box",
        "Total Boxes 3",
        "1,000 Boxes",
        "99999 Boxes",
        "Box",
        "Mark 4",
        "2 Boxes x3",
        "2 Boxes (x3)",
        "Mark: 4",
        "2 Boxes, 1 Rifle",
        "1 Box (with 2 Gun Crews)",
        "2 Mark 5",
        "7",
        "-",
        "see you on Friday",
        "9" * 400,
    ],
)
def test_a_line_that_cannot_be_placed_is_an_error_with_its_number(line):
    assert [problem.line for problem in problems(f"1 Box\n\n{line}\n1 Box")] == [3]


def test_all_problems_come_at_once_with_suggestions():
    found = problems("2 Batery\n1 Box\nRifel x2")
    assert [problem.line for problem in found] == [1, 3]
    assert "'Battery'" in found[0].message
    assert "'Rifleman'" in found[1].message


@pytest.mark.parametrize(
    "text",
    [
        "Army type: Veteran\n2 Boxes",
        "VETERAN ARMY (36 points)\n2 Boxes",
        "Unit,Count,Army type,Notes\nBox,2,veteran,\nTotal,2,,as agreed",
        "Vets:\nBox: 2",
        "army-type: veteran\nunits:\n  box: '2'\n  Rifle: 0",
        "army_type: veteran\nunits: [1 Box, {Box: 1}]",
        "army_type: veteran\nunits:\n- {name: Box, count: 2}",
        "army_type: veteran\nx-core: &core {Box: 5}\nunits: {Box: 2, <<: *core}",
        '{"army_type": "veteran", "units": {"Box": 2}}',
        "Veteran List;;\n\nName;Value;Limit;#;Sub-total\nBox;1;5;2;2\nRifle;1;5;;\nTotal;;;;2",
        "Qty\tUnit\tArmy type\n1\tBox\tveteran\n1\tBoxes\t",
    ],
)
def test_every_style_gives_the_faction_and_the_units(text):
    listing = FORMAT.read(text)
    assert (listing.faction, listing.units) == ("veteran", {"Box": 2})


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("units:\n  Box: 2.5", 2),
        ("units:\n  Box: true", 2),
        ("units:\n  Box: -1", 2),
        ("units:\n  Box: [1]", 2),
        ("units:\n  - -1 Box", 2),
        ("units:\n  Box: 1\n  Box: 2", 3),
        ("units: {Box: 1}\narmy_typ: veteran", 2),
        ("units: {Box: 1}\narmy_type: elite", 2),
        ("Unit,Count\nBox,-1", 2),
        ("Unit,Count\n,1", 2),
        ("Unit,Count\nBoat,", 2),
        ("Box,1\nUnit,Count\nBox,1", 1),
        ("Veteran\n1 Box\nMilitia", 3),
        ("9000 Box\n9000 Box", 2),
        (" \n", None),
    ],
)
def test_mistakes_name_their_line(text, line):
    assert [problem.line for problem in problems(text)] == [line]


def test_the_callers_faction_fills_in_and_must_agree():
    assert FORMAT.read("1 Box", faction="Vets").faction == "veteran"
    assert "militia" in problems("Militia\n1 Box", faction="veteran")[0].message
    with pytest.raises(ta.OptionError, match="veteran or militia"):
        FORMAT.read("1 Box", faction="navy")


ODD = ["=1+1", "-5", "x Wing", "88 Gun", "Hill #3", "a: b", 'say "no", then', "Total", "★", "010"]
ODD += [
    "x-ray",
    "Gun (heavy)",
    "Gun",
    "Guns",
    "units",
    "Name",
    "C+",
    "C#",
    "Flak~",
    "2. Panzer",
    "militia",
]


@pytest.mark.parametrize("style", ["yaml", "csv", "text"])
@pytest.mark.parametrize("names", [ODD, []])
def test_what_is_written_reads_back(style, names):
    form = RosterFormat("army_type", FACTIONS, Spellings("unit", dict.fromkeys(ODD, ())))
    units = {name: number for number, name in enumerate(names, 1)}
    listing = form.read(form.write("veteran", units, style))
    assert (listing.faction, listing.units) == ("veteran", units)


def test_a_long_run_of_blank_lines_is_read():
    assert FORMAT.read("\n" * 100_000 + "1 Box").items[0].line == 100_001


def test_the_style_follows_the_ending():
    assert [*map(style_of, ["a.YML", "a.csv", "a.txt", "a"])] == ["yaml", "csv", "text", "text"]


PIECES = ["Box", "units:", "Unit,Count", "army_type", "veteran", *'\n\n  -2x,:()[]{}"#.\t&*']


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_only_a_file_error_comes_out(text):
    FORMAT.likeness(text)
    try:
        listing = FORMAT.read(text)
    except (ta.FileError, ta.FileWarning):
        return
    assert all(count > 0 for count in listing.units.values())


def test_a_table_pasted_with_only_spaces_between_its_cells():
    header = "Name  Value Limit # Sub-total\n"
    rows = "Rifleman 1 54 20 20\nBox 4 6\nMark 4 9 3 2\nGun Crew 5 4 0 0\n1 Battery"
    assert FORMAT.read(header + rows).units == {"Rifleman": 20, "Mark 4": 2, "Battery": 1}
    found = problems(header + "Box 2\nBox 4 6 -1\nBox 4 6 1.5\nBocks 4 6 1\nBox 4 6 two")
    assert [problem.line for problem in found] == [2, 3, 4, 5, 6]


def test_a_row_whose_model_could_be_a_figure_is_not_guessed():
    form = RosterFormat("army_type", FACTIONS, Spellings("unit", {"Tiger": ["Tiger 1"]}))
    with pytest.raises(ta.FileError, match=r"line 2: .* can be read in two ways"):
        form.read("Name Value Limit #\nTiger 1 36 2")


def test_a_check_adds_up_its_bill_and_draws_itself():
    bill = (Charge("<b>Box", 2, 3), Charge("Battery", 1, 4))
    problem = ta.Problem("over-points", "drop a point")
    check = RosterCheck(
        key="army_type", faction="veteran", points=9, bill=bill, problems=(problem,)
    )
    assert not check
    assert "10 of 9 points: illegal" in str(check)
    assert "over-points: drop a point" in str(check)
    assert "<b>Box" not in check._repr_html_()
    data = ta.to_data(check)
    assert (data["army_type"], data["cost"], data["ok"]) == ("veteran", 10, False)
    assert data["units"] == {"<b>Box": 2, "Battery": 1}
