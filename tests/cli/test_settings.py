import csv
import json
from pathlib import Path

import attrs
import openpyxl
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.cli.common import add_rules_arguments, rules_from
from tabletop_aids.cli.parser import Parser
from tabletop_aids.play.house.ruleset import split_house_rules

DECK = """\
target,4
side,name,attack,defence,command,copies
axis,Tiger,1,1 1 1,,4
axis,Order,,,1,2
allies,Sherman,1,1 1 1,,4
allies,Order,,,1,2
allies,Gun,2,1 1 1,,1
"""
GAME = ("ainsworth", "--file", "deck.csv")
CLUB = """\
import attrs
import tabletop_aids as ta

@attrs.frozen
class Mercy(ta.HouseRule):
    name = "mercy"
    lead: int = 1
"""


@pytest.fixture(autouse=True)
def deck(cli):
    Path("deck.csv").write_text(DECK)


def rules_for(*words):
    parser = Parser()
    add_rules_arguments(parser)
    return rules_from(parser.parse_args(words))


@pytest.mark.parametrize(
    ("setting", "old", "new"),
    [
        ("target=3", "target,4", "target,3"),
        ("Scenario.Target=3", "target,4", "target,3"),
        ("Tiger.defence=1 1 2", "Tiger,1,1 1 1", "Tiger,1,1 1 2"),
        ("allies.Order.copies=5", "allies,Order,,,1,2", "allies,Order,,,1,5"),
    ],
)
def test_set_changes_what_a_file_gave(setting, old, new):
    scenario = ainsworth.loads_scenario(DECK.replace(old, new))
    rules = rules_for(*GAME, "--set", setting, "--set", "turn_limit=9")
    assert rules == ainsworth.Rules(scenario=scenario, turn_limit=9)


@pytest.mark.parametrize("name", ["lead", "mercy.lead"])
def test_set_reaches_through_house_rules(name):
    Path("settings_club.py").write_text(CLUB)
    flags = ("--house-rule", "settings_club.py:Mercy", "--set", f"{name}=6", "--set", "target=3")
    rules, (mercy,) = split_house_rules(rules_for(*GAME, *flags))
    assert (rules.scenario.target, mercy.lead) == (3, 6)


def test_set_and_vary_play_the_same_games(cli):
    run = ("simulate", *GAME, "--games", 20, "--seed", 1, "--json")
    report = json.loads(cli(*run, "--set", "target=3")[1])
    (record,) = json.loads(cli(*run, "--vary", "target=3")[1])["records"]
    assert record["turns"] == report["turns"]["value"]


def test_a_save_keeps_a_nested_option(cli):
    cli("play", *GAME, "--set", "target=3", "--seed", 1, "--save", "game.json")
    expected = attrs.evolve(ainsworth.loads_scenario(DECK), target=3)
    assert ta.load_game("game.json").rules.scenario == expected


def test_vary_reads_a_workbook(cli):
    book = openpyxl.Workbook()
    for row in csv.reader(DECK.splitlines()):
        book.active.append(row)
    book.save("deck.xlsx")
    assert cli("simulate", "ainsworth", "--vary", "scenario=deck.xlsx", "--games", 2)[0] == 0


@pytest.mark.parametrize(
    "command",
    [
        ("play", *GAME),
        ("serve", *GAME),
        ("simulate", *GAME),
        ("balance", *GAME),
        ("aid", *GAME),
        ("print", "ainsworth", "cards.pdf", "--file", "deck.csv"),
    ],
    ids=lambda command: command[0],
)
def test_every_command_checks_a_nested_value(cli, command):
    status, _, errors = cli(*command, "--set", "target=0")
    assert (status, "cannot set target=0: target must be" in errors) == (2, True), errors


def test_a_roster_is_checked_with_a_nested_value(cli):
    Path("army.yaml").write_text("nation: american\nunits: {Officer: 2}\n")
    status, _, errors = cli("roster", "check", "army.yaml", "--set", "prices.nope=1")
    assert (status, "and the options inside those" in errors) == (2, True), errors


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("targt=3", "did you mean 'target'?"),
        ("target=x", "target must be a whole number, not 'x'"),
        ("Order.copies=2", "give more of its path"),
        ("Tiger=3", "Tiger must be a mapping"),
    ],
)
def test_mistakes(cli, setting, message):
    status, _, errors = cli("simulate", *GAME, "--set", setting)
    assert (status, message in errors) == (2, True), errors
