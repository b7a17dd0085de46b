"""Army lists, scenarios, and an owner's own deck, unit types and charts."""

import json

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc, files
from tabletop_aids.cli.main import main
from tests.combat_cards_scenario.battles import PLAIN, attack, battle, unit
from tests.support import refused

KINDS = {kind.name: kind for kind in cc.Rules().file_kinds()}
POSITION = """\
board: |
  ..w
  x..
objectives: [[1, 1]]
blue:
  army_type: militia
  lost: 2
  units:
    - {name: 1st Platoon, kind: infantry, square: [0, 0], facing: South East, shaken: yes}
red:
  army_type: elite
  units:
    - {name: P, kind: Heavy Weapon, square: [2, 0], facing: west, concealed: true}
"""

# Rosters


@pytest.mark.parametrize(
    "text",
    [
        "army_type: veteran\nunits: {Infantry: 3, Scouts: 1, Armored: 2}",
        "Army type;Veteran\nUnit;Qty\ninfantry;3\nscout;1\nArmoured;2\nTotal;6",
        "Veteran army\n- 2 x Infantry\n- 1 Scouts\n- 2 armored\n1 infantry",
    ],
)
def test_a_roster_in_each_kind_of_file(text):
    roster = cc.loads_roster(text)
    assert roster == cc.Roster("Veteran", {"Armored": 2, "Scouts": 1, "Infantry": 3})
    check = roster.check()
    assert (check.ok, roster.cost, check.points) == (True, 3 * 2 + 2 + 2 * 4, 30)
    assert [problem.rule for problem in roster.check(15).problems] == ["over-points"]


def test_an_army_may_spend_its_size_exactly():
    assert cc.Roster("elite", {"Infantry": 13}).check()
    assert not cc.Roster("elite", {"Infantry": 13, "Swarms": 1}).check()
    assert [problem.rule for problem in cc.Roster("elite").check().problems] == ["no-units"]


def test_a_check_says_how_to_mend_and_follows_the_switches():
    roster = cc.Roster("militia", {"Cavalry": 5})
    check = roster.check(15)
    assert "14 may be spent; drop units worth 1 or more" in check.problems[0].message
    assert "Cavalry cannot be given commands." in check.notes
    assert "cannot" not in str(roster.check(15, cavalry_commands=True))
    assert repr(roster.check(15, commands=False)) == "<militia roster, 15 of 15 points: legal>"


def test_all_unknown_units_come_at_once():
    with pytest.raises(ta.NotationError, match="Did you mean 'Infantry'"):
        cc.Roster("militia", {"Infantri": 1})
    with pytest.raises(ta.FileError) as caught:
        cc.loads_roster("Elite\n2 Infantri\n1 Zeppelin")
    assert [problem.line for problem in caught.value.problems] == [2, 3]


def test_the_army_type_may_be_an_argument(tmp_path):
    (tmp_path / "list.txt").write_text("4 Infantry")
    assert cc.load_roster(tmp_path / "list.txt", "militia").check().points == 35
    with pytest.raises(ta.FileError, match="cannot tell the roster's army type"):
        cc.load_roster(tmp_path / "list.txt")


@pytest.mark.parametrize("name", ["army.yaml", "army.csv", "army.txt"])
def test_a_roster_is_read_back_as_it_was_written(name, tmp_path):
    roster = cc.Roster("elite", {"Cavalry": 2, "Command": 1, "Swarms": 40})
    roster.save(tmp_path / name)
    assert cc.load_roster(tmp_path / name) == roster


def test_roster_check_serves_army_lists(tmp_path, capsys):
    path = tmp_path / "list.txt"
    path.write_text("Army type: Elite\n9 Cavalry")
    assert main(["roster", "check", str(path), "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert (found["army_type"], found["cost"], found["points"]) == ("elite", 27, 26)
    without_commands = ["--ruleset", "combat-cards", "--set", "commands=off"]
    assert main(["roster", "check", str(path), *without_commands]) == 0
    assert "27 of 36 points" in capsys.readouterr().out


# Scenarios


def test_a_position_from_the_table():
    view = ta.Game(cc.Rules(scenario=cc.loads_scenario(POSITION)), seed=1).view()
    platoon = view.unit("1st platoon")
    assert (platoon.kind, platoon.facing, platoon.shaken) == ("Infantry", "south-east", True)
    assert view.unit("P").concealed
    assert (view.player("blue").lost, view.player("blue").strength) == (2, 4)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("x..", "x.", 1, "row 1 has 2 squares, but row 0 has 3"),
        ("board: |", "board: >", 1, "on a line of its own"),
        ("[[1, 1]]", "[[1, 1], [1, 1]]", 4, "given twice"),
        ("[[1, 1]]", "[[3, 1]]", 4, "off the board"),
        ("militia", "mob", 6, "no army type 'mob'"),
        ("[0, 0]", "[0, 1]", 9, "an obstacle fills"),
        ("[0, 0]", "[2, 0]", 13, "a square holds one unit"),
        ("name: P", "name: 1ST PLATOON", 13, "used twice"),
        ("[2, 0]", "[2, 1]", 13, "concealed only in woods or a building"),
        ("west", "left", 13, "facing must be"),
    ],
)
def test_a_bad_scenario_names_the_line(old, new, line, message):
    with pytest.raises(ta.FileError, match=message) as caught:
        cc.loads_scenario(POSITION.replace(old, new))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "message"),
    [
        ("Heavy Weapon", "Heavy Wepon", "unknown-unit-type", 13, "did you mean 'Heavy Weapon'"),
        ("board:", "points: 12\nboard:", "over-points", 11, "costs 3 points, but may cost only 2"),
        ("lost: 2", "lost: 3", "army-broken", 5, "blue"),
    ],
)
def test_armies_that_cannot_take_the_table(old, new, rule, line, message, tmp_path):
    path = tmp_path / "position.yaml"
    path.write_text(POSITION.replace(old, new))
    start = cc.load_scenario(path)
    problems = KINDS["combat-cards-scenario"].problems(start)
    assert [(problem.rule, problem.line) for problem in problems] == [(rule, line)]
    with pytest.raises(ta.FileError, match=message) as caught:
        cc.Rules(scenario=start)
    assert (caught.value.path, caught.value.line) == (str(path), line)
    with pytest.raises(ta.OptionError, match=message):
        cc.Rules(scenario=attrs.evolve(start, name="Changed"))


def test_the_compound_has_houses_cavalry_and_scouts():
    compound = cc.scenario("walled-compound")
    assert {"Cavalry", "Scouts"} <= {each.kind for each in compound.blue.units}
    assert "h house" in str(compound)
    assert cc.scenario() == cc.scenario(cc.scenarios()[0])


@pytest.mark.parametrize("name", KINDS)
def test_each_template_is_recognised_and_has_no_problem(name):
    kind = KINDS[name]
    assert files.recognise(KINDS.values(), kind.template()) is kind
    assert not kind.problems or not kind.problems(kind.loads(kind.template(), None))


@pytest.mark.parametrize(
    ("text", "name"),
    [("..w#\n....", "combat-cards-map"), ("Elite\n2 Infantry\n1 Scuots", "combat-cards-roster")],
)
def test_a_file_with_a_mistake_is_recognised(text, name):
    assert files.recognise(KINDS.values(), text) is KINDS[name]


# An owner's base game


def test_an_owners_deck_unit_types_and_charts():
    cards = cc.loads_cards("Name,Action,Result,Copies\nAim,open fire,Pinned,9")
    types = cc.loads_unit_types(
        "Name;Cost;Protection;Firepower;Range;Close combat\nRifles;1;1;2;Very long;1 1"
    )
    shipped = KINDS["combat-cards-charts"].template().partition("results:")[0]
    charts = cc.loads_charts(
        shipped.replace("8, 16", "7, 14") + "results: [{name: Pinned, fall_back: very short}]"
    )
    units = unit("A", "Rifles", 0, 0), unit("P", "Rifles", 14, 0), unit("Q", "Rifles", 15, 1)
    own = {"cards": cards, "unit_types": types, "charts": charts}
    game = battle("................\n" * 2, *units, hand=["Aim"], red_hand=["Aim"], **own)
    assert attack(game, "Aim")[0].result == "Pinned"
    assert (game.view().unit("P").square, game.view().unit("P").shaken) == ((15, 0), False)
    assert ta.loads_game(game.dumps()).view() == game.view()
    assert cc.Roster("elite", {"rifles": 26}, unit_types=types).check()


def test_an_owners_unit_types_check_a_roster_without_a_scenario(cli, tmp_path):
    types = "Name;Cost;Protection;Close combat\nRifles;7;1;1"
    (tmp_path / "types.csv").write_text(types)
    (tmp_path / "list.txt").write_text("Elite\n3 Rifles")
    assert "21 of 26 points: legal" in cli("roster", "check", "list.txt", "--file", "types.csv")[1]
    with pytest.raises(ta.OptionError, match="'Hill Farm' cannot be played"):
        ta.Game(cc.Rules(unit_types=cc.loads_unit_types(types)))


def test_a_card_may_have_an_action_that_the_battle_lacks():
    cards = cc.loads_cards("Name,Action,Situation,Result,Copies\n17,none,,Shaken,9")
    units = unit("A", "Infantry", 0, 0), unit("P", "Infantry", 1, 0)
    refused(
        battle(PLAIN, *units, cards=cards, hand=["17"], red_hand=["17"]),
        "play 17 on A",
        "not-on-card",
    )


def test_scouts_and_cavalry_follow_an_owners_types():
    stronger = [attrs.evolve(kind, close_combat=[7]) for kind in cc.Rules().unit_types.unit_types]
    assert cc.unit_type("scouts", cc.UnitTypes(stronger)).close_combat == (7,)
    assert cc.unit_type("cavalry", cc.UnitTypes(stronger)).close_combat == (7, 7)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cc.Rules(hand_size=21), "1 to 20"),
        (lambda: cc.Rules(scouts="yes"), "True or False"),
        (lambda: cc.Rules(scenario="hill-farm"), "type Scenario"),
        (lambda: cc.Rules(cards=cc.Cards(cc.Rules().cards.deck[:1])), "too small for a hand of 6"),
        (
            lambda: cc.Rules(
                cards=cc.Cards([cc.Card("A", action="Assault", result="Rout", copies=9)])
            ),
            "no result 'Rout'",
        ),
        (lambda: cc.Card("A", action="Dance", result="Shaken"), "action must be"),
        (lambda: cc.UnitType("A", cost=1, protection=1, firepower=1, close_combat=[1]), "range"),
        (lambda: cc.UnitTypes([cc.unit_type("scouts")]), "another name"),
        (lambda: attrs.evolve(cc.Rules().charts, bands=[2, 1, 4, 8, 16]), "at least as long"),
        (lambda: cc.Army("elite", [unit("A", "Infantry", 0, 0)] * 51), "1 to 50"),
        (lambda: battle(PLAIN, unit("A", "Infantry", 0, 0)), "1 to 50"),
        (lambda: cc.Roster("elite", ["Infantry"]), "each unit to its count"),
        (lambda: cc.Roster("elite", {"Infantry": -1}), "whole number"),
    ],
)
def test_values_built_in_python_are_checked(call, message):
    with pytest.raises(ta.OptionError, match=message):
        call()
