import pytest
from hypothesis import given, settings, strategies as st

from tabletop_aids.display import (
    Bar,
    Bars,
    Box,
    CardFace,
    Cards,
    Facts,
    Grid,
    Line,
    Mark,
    Panel,
    Piece,
    Printed,
    Table,
    Terrain,
    Text,
    Track,
    to_text,
)
from tabletop_aids.display.columns import width_of, wrap
from tabletop_aids.errors import OptionError


def lines(block, width=80):
    return to_text(block, width).split("\n")


def test_cards_show_only_the_columns_in_use():
    tank = CardFace(
        "Tank",
        "Axis",
        value="4",
        value_label="attack",
        boxes=(Box("3"), Box("5", "Gun")),
        boxes_label="defence",
    )
    assert lines(
        Cards("Table", (tank, CardFace("Rifles", "Axis", value="12", value_label="attack")), 2)
    ) == [
        "Table: 2 face down",
        "  Card    Attack  Defence   Covered (x)",
        "  Tank         4  [3] [5x]  5 by Gun",
        "  Rifles      12",
    ]
    assert to_text(Cards("Hand")) == "Hand: none"


def test_cards_with_too_many_columns_take_a_line_each():
    face = CardFace("Odd", lines=tuple((letter, letter * 2) for letter in "abcdefg"))
    assert to_text(Cards("", (face,))) == "Odd  A: aa; B: bb; C: cc; D: dd; E: ee; F: ff; G: gg"


def test_a_table_aligns_numbers_and_wide_characters():
    table = Table(("Unit", "Cost"), (("戦車", "12"), ("Cafe\u0301", "3")), footer=("Total", "15"))
    assert lines(table) == [
        "Unit   Cost",
        "-----  ----",
        "戦車     12",
        "Cafe\u0301      3",
        "-----  ----",
        "Total    15",
    ]


def test_a_form_has_blanks_and_short_rows_are_filled():
    assert lines(Table(("Rank", "Deck"), (("1",),), form=True))[-1] == "   1  ____"


def test_a_track_fills_its_stages_in_order():
    assert lines(Track("Race", (("Out", 4), ("Home", 2)), (("a", 5), ("b", 0), ("c", 9)))) == [
        "Race",
        "     Out   Home",
        "  a  ####  #.    5/6",
        "  b  ....  ..    0/6",
        "  c  ####  ##    9/6",
    ]


def test_bars_grow_both_ways_from_one_axis():
    up, down = lines(Bars("", (Bar("up", 2, "+2"), Bar("dn", -1, "-1"))))
    assert up == "up  +2  " + " " * 13 + "|" + "#" * 26
    assert down == "dn  -1  " + "#" * 13 + "|"


def test_an_interval_is_bracketed():
    drawn = to_text(Bars("", (Bar("a", 10, "", (8, 13)),), full=39))
    assert drawn.endswith("|#######[##--]")


def test_a_map_shows_pieces_marks_and_lines():
    grid = Grid(
        ("..w", "h.."),
        (
            Terrain(".", "open"),
            Terrain("w", "woods", "trees"),
            Terrain("h", "house", "roof"),
            Terrain("x", "wall"),
        ),
        (Piece("A", (0, 1), 1, (0, -1), "Scouts"),),
        (Mark("reach", ((1, 1), (7, 7))),),
        (Line((0, 1), (2, 0)), Line((0, 0), (2, 1), (1, 0))),
    )
    assert lines(grid) == [
        "   0    1    2",
        "0  .    .!   w",
        "1 (A)^  .*   .",
        ". open   w woods   h house   * reach   ! blocks a line",
        "(A)^  (0, 1), house, facing north  Scouts",
        "(0, 1) to (2, 0): clear   (0, 0) to (2, 1): blocked at (1, 0)",
    ]


def test_a_printed_value_is_its_panel():
    class Score(Printed):
        def panel(self):
            return Panel("Score", (Facts((("a", "1"), ("b", "2"))), Text("Late", "warning")))

    assert str(Score()) == "== Score ==\na: 1   b: 2\n! Late"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("ab-/ 戦\u0301", max_size=60), st.integers(2, 20))
def test_wrapping_keeps_every_character_within_the_width(text, width):
    wrapped = wrap(text, width)
    assert "".join(wrapped).replace(" ", "") == text.replace(" ", "")
    assert max(map(width_of, wrapped)) <= width


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("Panzer-Grenadier-Lehr", 15, ["Panzer-", "Grenadier-Lehr"]),
        ("a Pioneers/Engineers", 12, ["a Pioneers/", "Engineers"]),
        ("Panzer\u00adjäger", 11, ["Panzerjäger"]),
        ("Pan\u00adzer\u00adjäger", 7, ["Panzer-", "jäger"]),
        ("Pan\u00adzer\u00adjäger", 6, ["Pan-", "zer-", "jäger"]),  # the hyphen takes room too
        ("Panzer\u00ad jäger", 7, ["Panzer", "jäger"]),
        ("run tabletop-aids --force", 14, ["run", "tabletop-aids", "--force"]),
        ("a abcdefgh", 5, ["a", "abcde", "fgh"]),
    ],
)
def test_a_word_that_is_too_wide_breaks_after_a_hyphen_or_a_slash(text, width, expected):
    assert wrap(text, width) == expected


@pytest.mark.parametrize("width", [19, 1001, True, "80"])
def test_a_bad_width_is_refused(width):
    with pytest.raises(OptionError, match="from 20 to 1,000"):
        to_text(Text("a"), width)
