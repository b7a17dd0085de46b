"""The ways in which people lay out a table of cards, tried on real games."""

import json

import pytest

import tabletop_aids as ta
from tabletop_aids import (
    ainsworth_ww2 as ainsworth,
    combat_cards_scenario as combat_cards,
    meeting_engagement_builder as meeting,
)
from tabletop_aids.cli.main import main
from tabletop_aids.errors import FileWarning
from tabletop_aids.files import read_document, recognise
from tabletop_aids.play.options import file_kinds

HEADER = "Name,Attack,Defence,Command,Copies"
ROWS = ["Scouts,2,2 2 2,,3", "Push,,,3,2"]
DECK = (
    ainsworth.CombatCard("Scouts", 2, (2, 2, 2), copies=3),
    ainsworth.CommandCard("Push", 3, copies=2),
)


def table(header=HEADER, rows=ROWS):
    lines = [f"{side},{row}" for side in ("axis", "allies") for row in rows]
    return "\n".join(["target,4", f"Side,{header}", *lines, ""])


@pytest.mark.parametrize(
    "text",
    [
        *(table(HEADER.replace("Copies", word)) for word in ("Qty", "quantity", "COUNT")),
        table("Name,Attack,Defence,Command", ["Scouts,2,2 2 2,", "Push,,,3"] * 2 + [ROWS[0][:-2]]),
        table(rows=["Scouts,2,2 2 2,,2", ROWS[1], "scouts,2,2 2 2,,"]),
        table(rows=[*ROWS, "Cut,,,,0", "Scouts,9,1 1 1,,0"]),
        table(rows=["Scouts,2,2 2 2,,×3", "Push,,,X3,2x"]),
        table(rows=["Scouts,2E+00,2 2 2,,3.00E+00", ROWS[1]]),
        table().replace(",", "|"),
        "target: 4\n"
        + "".join(
            f"| {line.replace(',', ' | ')} |\n" for line in table().split("\n")[1:-1]
        ).replace("Copies |\n", "Copies |\n|---|:-:|---|---|---|---|\n"),
        table(HEADER.replace("Defence", '"Def\nence"')),
        *(
            table(HEADER.replace("Defence", spread), ["Scouts,2,2,2,2,,3", "Push,,,,,3,2"])
            for spread in (
                "Def 1,Def 2,Def 3",
                "defense_1,Def. 2,Defence #3",
                "Defence,Defence 2,Defence (3)",
            )
        ),
    ],
    ids=range(14),
)
def test_habits(text):
    scenario = ainsworth.loads_scenario(text)
    assert scenario.axis == scenario.allies == DECK


def test_numbered_columns_go_by_their_numbers():
    text = "Name,Cost,Protection,Close combat 2,Close combat 1,Situation 1\nA,1,1,3,2,Issue Orders"
    (unit,) = combat_cards.loads_unit_types(text).unit_types
    assert (unit.close_combat, unit.situations) == ((2, 3), ("Issue Orders",))


@pytest.mark.parametrize("other", ["Qty", "Country", "Quality", "Def 1", "Note to self"])
def test_a_column_that_only_resembles_ours_is_ignored(other):
    with pytest.warns(FileWarning, match=f"ignored the column '{other}'"):
        scenario = ainsworth.loads_scenario(table(f"{HEADER},{other}", [f"{r},9" for r in ROWS]))
    assert scenario.axis == DECK


def test_a_misspelt_quantity_is_pointed_out():
    with pytest.warns(FileWarning, match="did you mean 'quantity'"):
        ainsworth.loads_scenario(
            table(HEADER.replace("Copies", "Quantiy"), [f"{n}{ROWS[0]}" for n in "abc"] + ROWS[1:])
        )


def test_a_sum_or_a_remark_under_the_table_is_no_card():
    with pytest.warns(FileWarning, match="line 7: this row was taken for a total"):
        scenario = ainsworth.loads_scenario(table(HEADER + ",Notes") + ",,,,,10\n,,,,,,To do")
    assert scenario.axis == DECK


def test_a_long_note_does_not_spoil_a_table():
    with pytest.warns(FileWarning, match="cut to 1,000 characters"):
        scenario = ainsworth.loads_scenario(
            table(HEADER + ",Notes", [ROWS[0], f"{ROWS[1]},{'a' * 1001}"])
        )
    assert scenario.axis[1].note == "a" * 1000


def test_line_breaks_in_settings_and_names():
    text = 'name,"River\ncrossing"\ndescription,"One.\nTwo."\n' + table()
    scenario = ainsworth.loads_scenario(text.replace("Push", '"Big\nPush"'))
    assert (scenario.name, scenario.description) == ("River crossing", "One.\nTwo.")
    assert scenario.axis[1].name == "Big Push"


def test_a_first_try_gets_only_the_errors_that_it_has(refused):
    text = table().removeprefix("target,4\n").replace("allies", "Reds")
    assert list(map(str, refused(ainsworth.loads_scenario, text).problems)) == [
        "the target is missing; add a row above the header, with 'target' in its first cell and a "
        "whole number in its second",
        "line 4: the side 'Reds' is unknown; write 'axis' or 'allies' (or a name that you give in "
        "the setting 'axis_name' or 'allies_name') here, and in line 5",
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A,x3,2 2 2,,", "Attack must be a whole number, not 'x3'"),
        ("A,2,,,", "Defence is blank"),
        ("A,2,2 a 2,,", "each entry of Defence must be a whole number, not 'a'"),
        ("A,2,1/2/2002,,", "Defence holds the date or time 1/2/2002"),
        ("A,2,02-Jan,,", "Defence holds the date or time 02-Jan"),
        ("A,2,2 2 2,3,", "Command does not go with the row's other cells"),
        ("A,,,,", "this row needs"),
        ("A,2,2 2 2,,-1", "Copies must be"),
        ("Scouts,1,2 2 2,,", "the name 'Scouts' is used twice; the rows of one card must agree"),
    ],
)
def test_errors_speak_of_columns(refused, row, message):
    (problem,) = refused(ainsworth.loads_scenario, f"{table()}axis,{row}").problems
    assert str(problem).startswith(f"line 7: {message}")


def test_a_roster_has_the_same_habits():
    text = 'Nation|american\nUnit|Copies|"Cost\neach"\nOfficer|x2|4\nTruck|0|4\nOfficer|1E+00|4'
    with pytest.warns(FileWarning, match="ignored the column"):
        assert dict(meeting.loads_roster(text).units) == {"Officer": 3}


def test_bars_in_a_block_of_yaml_are_no_table():
    block = "description: |\n  name | attack | defence\n"
    text = block + "target: 4\naxis: &a\n- {name: A, attack: 2, defence: [2, 2, 2], copies: 3}\n"
    scenario = ainsworth.loads_scenario(text + "- {name: B, command: 3}\nallies: *a")
    assert scenario.description == "name | attack | defence\n"


def test_a_note_is_printed_and_saved_but_changes_no_game():
    plain = ainsworth.loads_scenario(table())
    noted = ainsworth.loads_scenario(table(HEADER + ",Notes", [ROWS[0] + ",Fast", ROWS[1]]))
    assert [card.face().note for card in noted.axis] == ["Fast", ""]
    games = [ta.Game(ainsworth.Rules(scenario=each), seed=1) for each in (plain, noted)]
    for game in games:
        ta.play_out(game, "greedy")
    first, second = (json.loads(game.dumps()) for game in games)
    assert first["log"] == second["log"]
    assert ta.loads_game(games[1].dumps()).rules.scenario == noted


@pytest.mark.parametrize("kind", [k for k in file_kinds() if k.to_csv], ids=lambda kind: kind.name)
def test_a_csv_template_reads_as_the_yaml_does(kind, capsysbinary, tmp_path):
    assert main(["template", kind.name, "--csv"]) == 0
    data = capsysbinary.readouterr().out
    assert data.startswith(b"\xef\xbb\xbf")
    (path := tmp_path / "start.csv").write_bytes(data)
    text = read_document(path)
    assert recognise(file_kinds(), text).name == kind.name
    assert kind.loads(text, path) == kind.loads(kind.template(), None)


def test_a_kind_without_a_table_says_so(capsys):
    assert main(["template", "surdu-tables", "--csv"]) == 2
    assert "no CSV form" in capsys.readouterr().err
