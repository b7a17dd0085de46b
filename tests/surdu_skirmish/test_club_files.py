"""A club's own weapons and covers, and its figures by the handful."""

import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tabletop_aids.cli.main import main

MG42 = "add_weapons:\n  - {name: MG42, dice: 5, penetration: 2, ranges: [16, 32, 48]}\n"


def club(figures):
    return (
        "forces:\n- {name: US, half_squads: [{name: Able, figures: [rifle]}]}\n"
        f"- {{name: German, half_squads: [{{name: Anton, figures: {figures}}}]}}\n"
    )


def test_additions_keep_our_tables_and_are_saved_with_them():
    ours = surdu.Tables()
    tables = surdu.loads_tables(MG42 + "add_covers: [{name: Wall, protection: 9, protects: [leg]}]")
    assert tables.weapons == (
        *ours.weapons,
        surdu.Weapon("MG42", (16, 32, 48), penetration=2, dice=5),
    )
    assert (len(tables.covers), tables.cover("wall").protection) == (len(ours.covers), 9)
    rules = surdu.Rules(tables=tables, scenario=surdu.loads_scenario(club("[MG42]")))
    assert ta.loads_game(ta.Game(rules, seed=1).dumps()).rules == rules


def test_a_faulty_addition_is_reported_on_its_line():
    with pytest.raises(ta.FileError, match=r"line 3: add_weapons\[1\].*4 ranges"):
        surdu.loads_tables(MG42 + "  - {name: Gun, penetration: 2, ranges: [1, 2, 3, 4]}")


@pytest.mark.parametrize(
    ("figures", "weapons"),
    [
        ("[1 MG42, 4 rifles]", ["MG42", *["rifle"] * 4]),
        ("[LMG, {rifle: 2}, 2x Bren gun]", ["LMG", "rifle", "rifle", "Bren gun", "Bren gun"]),
        ("{SMG: 1, rifles: 2, Boys: 1}", ["SMG", "rifle", "rifle", "Boys"]),
        ("[303 Enfield]", ["303 Enfield"]),
        ("2 light machine guns", ["light machine gun"] * 2),
        ("[2 inch mortar, 6 pounder, {endurance: 2}]", ["2 inch mortar", "6 pounder", "rifle"]),
    ],
)
def test_figures_can_be_counted(figures, weapons):
    (anton,) = surdu.loads_scenario(club(figures)).forces[1].half_squads
    assert [figure.weapon for figure in anton.figures] == weapons


@pytest.mark.parametrize("figures", ["[0 rifles]", "[{rifle: 999999999}]", "[{rifle: many}]"])
def test_a_count_has_limits(figures):
    with pytest.raises(ta.FileError, match="line 3: a number of figures must be from 1 to 20"):
        surdu.loads_scenario(club(figures))


def test_check_takes_other_files(tmp_path, capsys):
    scenario, tables = tmp_path / "club.yaml", tmp_path / "tables.yaml"
    scenario.write_text(club("[MG42, rifle]"))
    tables.write_text(MG42)
    assert main(["check", str(scenario)]) == 1
    assert "add_weapons" in capsys.readouterr().out
    assert main(["check", str(scenario), "--file", str(tables)]) == 0
    scenario.write_text(club("[MG42, Bren, Sten]"))
    assert main(["check", str(tables), "--file", str(scenario)]) == 1
    assert "2 problems" in capsys.readouterr().out
