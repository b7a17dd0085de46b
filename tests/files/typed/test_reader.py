import enum
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NewType

import attrs
import pytest

from tabletop_aids.errors import NotationError, OptionError
from tabletop_aids.files import loads, parse_yaml, read_text, structure
from tabletop_aids.kernel.validators import Whole

CLEAN = """\
name: River
target: 20
axis:
  - {name: Führer's Guard, attack: 2, defence: [1, 2, 2], copies: 3}
  - {name: Advance, command: 3}
allies:
  - {name: "700,000 Men", attack: 4, defence: [3, 2, 2]}
"""


class Wound(enum.StrEnum):
    FULL = "wound"
    LIGHT = "wound(-)"


class Level(enum.Enum):
    LOW = 1
    VERY_HIGH = 2


@attrs.frozen
class Square:
    column: int
    row: int

    @classmethod
    def from_text(cls, text):
        if len(text) != 2:
            raise NotationError(f"{text!r} is no square")
        return cls(ord(text[0]) - ord("a"), int(text[1]))


@attrs.frozen
class Hand:
    hand_limit: int = attrs.field(default=5, validator=Whole(1, 14))
    opening: int = attrs.field(default=3)
    spare: int = attrs.field(init=False, default=0)

    @opening.validator
    def _fits(self, _, value):
        if value > self.hand_limit:
            raise OptionError("the opening hand is too large")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", " \t\r\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("name", "NAME").replace("defence", "Defense"),
        CLEAN.replace("20", "'20'").replace("attack: 2", "attack: 2.0"),
        "x-base: &base {attack: 4, defense: [9], name: x}\n"
        + CLEAN.replace("attack: 4", "<<: *base"),
        f"---\n{CLEAN}---\n",
    ],
    ids=range(7),
)
def test_files_as_people_write_them(tmp_path, river, scenario, text):
    (tmp_path / "river.yaml").write_bytes(text.encode())
    assert loads(scenario, read_text(tmp_path / "river.yaml")) == river
    assert structure(scenario, parse_yaml(text)) == river


@pytest.mark.parametrize(
    ("cls", "text", "value"),
    [
        (str, "010", "010"),
        (str, "1944", "1944"),
        (str, "No", "No"),
        (str, "'null'", "null"),
        (int, "010", 10),
        (int, "'-3.0'", -3),
        (bool, '"no"', False),
        (bool, "TRUE", True),
        (float, "2", 2.0),
        (Fraction, "1/6", Fraction(1, 6)),
        (Fraction, "0.1", Fraction(1, 10)),
        (int | None, "none", None),
        (str | None, "~", None),
        (Literal["none"] | None, "none", "none"),
        (Literal["front_line", 2], "Front Line", "front_line"),
        (Literal["front_line", 2], "2.0", 2),
        (Wound, "Wound (−)", Wound.LIGHT),
        (Level, "2", Level.VERY_HIGH),
        (Level, "very high", Level.VERY_HIGH),
        (int | str, "3", 3),
        (int | str, "'3'", "3"),
        (int | float, "3.0", 3.0),
        (int | tuple[int, ...], "[3]", (3,)),
        (str | Mapping[str, int], "{a: 1}", {"a": 1}),
        (tuple[int, str], "[1, 2]", (1, "2")),
        (frozenset[int], "[2, 1]", frozenset({1, 2})),
        (Mapping[int, Wound], "{1: wound}", {1: Wound.FULL}),
        (dict[Square, bool], "{c4: yes}", {Square(2, 4): True}),
        (Square, "{column: 2, row: 4}", Square(2, 4)),
        (NewType("Force", int), "3", 3),
        (Hand, "Hand Limit: 6", Hand(6)),
        (Hand, "hand-limit: 6", Hand(6)),
    ],
)
def test_values(cls, text, value):
    read = loads(cls, text)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("cls", "text", "message"),
    [
        (int, "2.5", "must be a whole number, not '2.5'"),
        (int, "true", "must be a whole number, not 'true'"),
        (int, "3.000", "must be a whole number"),
        (int, "9" * 5000, "must be a whole number"),
        (float, "1e999", "must be a number"),
        (Fraction, "1/0", "must be a number or a fraction"),
        (bool, "maybe", "must be true or false"),
        (dict[str, str], "name:", "name must be text, not blank"),
        (dict[str, str], "name: null", "put it in quotes"),
        (tuple[int, ...], '"123"', "must be a list"),
        (tuple[int, int], "[1, 2, 3]", "must have 2 entries, not 3"),
        (Wound, "wond", "did you mean 'wound'?"),
        (int | tuple[int, ...], "{}", "a whole number, or a list"),
        (dict[int, int], "{1: 1, 01: 2}", "is given twice"),
        (dict[int, int], "{a: 1}", "a: the key must be a whole number"),
        (list[Square], "[c44]", "[0]: 'c44' is no square"),
        (Hand, "hand_limt: 3", "unknown key 'hand_limt' (did you mean 'hand_limit'?)"),
        (Hand, "hand_limit: 3\nHand Limit: 4", "line 2: hand_limit is given twice"),
        (Hand, "\nopening: 6", "line 2: opening: the opening hand is too large"),
        (Hand, "# nothing", "the file is empty"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nothing_is_converted_by_guess(refused, cls, text, message):
    assert message in str(refused(loads, cls, text))


def test_all_problems_come_at_once_with_field_and_line(scenario, refused):
    text = """\
name:
target: 500
axis:
  - {name: Advance, command: 3, command: 2}
  - {name: Nothing}
  - name: " "
    attack: 20
    defence: [1, x]
    copys: 2
  - {name: Guns, attack: 0, defence: [], copies: 0}
  - {name: Tank, attack: 1}
"""
    error = refused(loads, scenario, text, "river.yaml")
    assert (error.path, error.line) == ("river.yaml", 1)
    assert [(p.line, p.rule, p.message.split(" must")[0]) for p in error.problems] == [
        (1, "wrong-type", "name"),
        (2, "invalid", "target"),
        (4, "duplicate-key", "the key 'command' is given twice"),
        (5, "missing-key", "axis[1] needs command, or attack and defence"),
        (6, "invalid", "axis[2].name"),
        (7, "invalid", "axis[2].attack"),
        (8, "wrong-type", "axis[2].defence[1]"),
        (9, "unknown-key", "axis[2] has the unknown key 'copys' (did you mean 'copies'?)"),
        (10, "invalid", "axis[3].attack"),
        (10, "invalid", "axis[3].copies"),
        (11, "missing-key", "axis[4].defence is missing; it"),
    ]


def test_an_error_about_one_entry_lands_on_its_line(scenario, refused):
    error = refused(loads, scenario, CLEAN.replace("Advance", "Führer's Guard"))
    assert str(error).startswith("line 5: axis[1]: the name")


def test_a_check_that_needs_a_bad_field_is_skipped(refused):
    assert len(refused(loads, Hand, "hand_limit: x\nopening: 6").problems) == 1


def test_the_list_of_problems_is_limited(refused):
    problems = refused(loads, list[int], "- x\n" * 300).problems
    assert (len(problems), problems[-1].rule) == (101, "too-many-problems")


def test_control_characters_never_reach_a_message(refused):
    assert "\x1b" not in str(refused(loads, dict[str, int], '"\\e[2J": "\\e[2J"'))
