"""Rosters that are pasted from Markdown or from a chat."""

import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, meeting_engagement_builder as meeting

OFFICERS = {"Officer": 2}
TANKS = {"Officer": 2, "Sherman Tank": 4}
PREFIXES = ["", "- ", "* ", "> ", ">>> ", "> - ", "## ", "### ", "-# ", "1. ", "12) ", "- [ ] "]
PREFIXES += ["- [x] ", "> 3. [X] ", "### 2. ", "✅ ", "\\- "]
MARKS = ["", "*", "**", "***", "_", "__", "`", "```", "||", "**_", "*`"]


def units(lines):
    return dict(meeting.loads_roster(f"American force\n2 Officers\n{lines}\n").units)


@pytest.mark.parametrize("prefix", PREFIXES)
def test_marks_change_nothing_and_what_is_struck_out_is_not_bought(prefix):
    for mark in MARKS:
        for form in ("<4x Sherman Tank>", "<Sherman Tank> x4", "<4> Shermans", "Shermans: <4>"):
            line = form.replace("<", mark).replace(">", mark[::-1])
            assert units(prefix + line) == TANKS, line
        for form in ("<4x Sherman Tank>", "<Sherman Tank> x4", "4 <Shermans> (too dear)"):
            for strike in ("~", "~~"):
                line = form.replace("<", mark + strike).replace(">", strike + mark[::-1])
                assert units(prefix + line) == OFFICERS, line


@pytest.mark.parametrize(
    "lines",
    [
        "Sherman Tank ~~x3~~ x4",
        "~3~ 4 Shermans",
        "~~Truck~~ Sherman Tank x4",
        "**Sherman Tank**x4",
        "**Sherman Tank:** 4",
        "*4*Shermans",
        "* Sherman Tank * 4",
        "4 Shermans (~20 each, ~80 in all)",
        "[Sherman Tank](https://example.org/M4_(tank)) x4",
        "**3 Shermans\n1 Sherman**",
        "```text\n4 Shermans\n```\n* * *\n>",
        "## Tanks\n### Sherman Tank\n4 Shermans\n## Infantry (0 points)\n## 2nd Platoon",
        "**Division 1**\n4 Shermans\n~~Total: 9~~\n**Total:** ~~68~~ 88",
        "4 Shermans\n" + "".join(f"{letter}\u0336" for letter in "Truck x2"),
        "Units:\n- ~~Truck~~ x3\n- **4 Shermans**",
    ],
)
def test_lines_that_plainly_buy_four_tanks(lines):
    assert units(lines) == TANKS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4. Shermans", "may number the line or count its units"),
        ("Sherman Tank ~~x3~~", "only 'x3' is struck out"),
        ("~~Sherman Tank x3~~ x2", "is struck out"),
        ("~~3 Shermans~~ (2 Trucks)", "is struck out"),
        ("~~Sherman Tank x3", "may mean that this line is struck out"),
        ("❌ Sherman Tank x3", "may mean that this line is struck out"),
        ("// Sherman Tank x3", "may mean that this line is struck out"),
        ("### 4 Shermn Tanks", "Did you mean 'Sherman Tank'"),
        ("### 2.5 Shermans", "whole number"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(ta.FileError, match=f"line 3: .*{cause}"):
        units(line)


@pytest.mark.parametrize(
    "text",
    ["american\n2 Officers\n# 4 Shermans", "nation: american\nunits: [2 Officers]\n## 4 Shermans"],
)
def test_a_comment_that_could_be_a_heading_with_units_is_pointed_out(text):
    with pytest.warns(ta.FileWarning, match="line 3: '4 Shermans' is a comment and buys nothing"):
        assert dict(meeting.loads_roster(text).units) == OFFICERS


@pytest.mark.parametrize(
    "top", ["# German force", "## German force", "**Nation:** german", "# American force\ngerman"]
)
def test_a_title_gives_the_nation_but_a_comment_never_overrules_it(top):
    assert meeting.loads_roster(f"{top}\n2 Officers").nation == "german"


@pytest.mark.parametrize(
    "text",
    [
        "## American force\n| **Unit** | **Qty** |\n|-|-|\n| *Officer* | ~~1~~ **2** |\n"
        "| ~~Sherman Tank~~ | 3 |\n| **Total** | |",
        "Nation,american\nUnit,Qty\nOfficer,2\n~~Sherman Tank~~,3",
        "Nation: american\nUnits:\n- Officer x2\n- ~~Sherman Tank~~ x3\n- ~Truck~: 1",
    ],
)
def test_no_style_buys_what_is_struck_out(text):
    assert dict(meeting.loads_roster(text).units) == OFFICERS


@pytest.mark.filterwarnings("ignore:.*has no command card")
def test_a_card_list_as_a_markdown_table():
    top = "target: 4\n| Side | Name | Attack | Defence | Qty |\n|-|-|-|-|-|\n"
    rows = "| axis | **Scouts** | 2 | 2 2 2 | `6` |\n| allies | Rifles | 2 | 2 2 2 | 6 |\n"
    scenario = ainsworth.loads_scenario(top + rows + "| axis | ~~Tiger~~ | 5 | 5 5 5 | 1 |")
    assert [(card.name, card.copies) for card in scenario.axis] == [("Scouts", 6)]
    with pytest.raises(ta.FileError, match="line 6: Qty is struck out"):
        ainsworth.loads_scenario(top + rows + "| axis | Tiger | 5 | 5 5 5 | ~~2~~ |")
