import contextlib
import warnings
from typing import Literal

import attrs
import pytest
from hypothesis import given, settings, strategies as st

from tabletop_aids.errors import FileError, FileWarning
from tabletop_aids.files import dump_yaml, load_card_list, loads_card_list

TITLE = "Our scenario\nName,River\ntarget,20,,\n"
TABLE = """\
Side,Name,Attack,Defense,Command,Copies
Axis,Führer's Guard,2,1 2 2,,3
allies,"700,000 Men",4.0,3 2 2,,
axis,Advance,,,3,
Total,,6,,3,3
"""


@attrs.frozen
class Card:
    name: str
    against: tuple[Literal["front_line", "city"], ...] = ()
    tags: tuple[str, ...] = ()
    rare: bool = False


@attrs.frozen
class Deck:
    cards: tuple[Card, ...]
    goal: Card | None = None


@pytest.mark.parametrize("cell", ["1 2 2", "1/2/2", '"1,2,2"', '"[1, 2, 2]"', "1; 2; 2"])
def test_a_table_gives_the_same_as_yaml(tmp_path, river, scenario, cell):
    (tmp_path / "river").write_bytes((TITLE + TABLE.replace("1 2 2", cell)).encode("utf-16"))
    assert load_card_list(scenario, tmp_path / "river") == river
    assert loads_card_list(scenario, dump_yaml(river)) == river


def test_a_missing_or_misspelt_setting_is_explained(scenario, refused):
    with pytest.warns(FileWarning, match="line 2: .*did you mean 'target'"):
        error = refused(loads_card_list, scenario, "name,River\ntaget,20\n" + TABLE)
    assert "the target is missing; add a row above the header" in str(error)


def test_errors_carry_the_rows_line(scenario, refused):
    rows = "axs,a,1,1\naxis,b,2.5,1\naxis,c,d,1,1,1,1\n,e,1,1\n"
    error = refused(loads_card_list, scenario, TITLE + TABLE.replace("Total,,6,,3,3\n", rows))
    assert [(problem.line, problem.rule) for problem in error.problems] == [
        (8, "unknown-deck"),
        (9, "wrong-type"),
        (10, "ragged-row"),
        (11, "unknown-deck"),
    ]
    twice = TITLE + TABLE.replace("Advance", "Führer's Guard")
    assert refused(loads_card_list, scenario, twice).line == 7


def test_one_list_needs_no_deck_column():
    text = "name;against;tags;rare\n1944;Front Line;Red Army;TRUE\nnull;city front_line;a/b, c;"
    assert loads_card_list(Deck, text).cards == (
        Card("1944", ("front_line",), ("Red Army",), rare=True),
        Card("null", ("city", "front_line"), ("a/b", "c")),
    )


def test_a_row_may_fill_a_single_card():
    assert loads_card_list(Deck, "deck,name\n,a\ngoal,b") == Deck((Card("a"),), Card("b"))


def test_a_csv_file_without_a_header_is_told_so(scenario, refused):
    assert "no header" in str(refused(loads_card_list, scenario, "axis,a,1\n", "cards.csv"))


PIECES = [*"\n\t ,;:-#\"'[]{}&*!|>?%\\\0\x85é0", "<<: ", "&a ", "*a", "---\n", "name", "1e999"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 200), st.sampled_from(PIECES)), max_size=5))
def test_damaged_files_give_a_value_or_a_file_error(river, scenario, as_table, edits):
    text = TITLE + TABLE if as_table else dump_yaml(river)
    for place, piece in edits:
        text = text[:place] + piece + text[place + 1 :]
    with contextlib.suppress(FileError), warnings.catch_warnings(action="ignore"):
        assert isinstance(loads_card_list(scenario, text), scenario)
