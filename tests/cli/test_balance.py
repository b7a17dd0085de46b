import csv
import json
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.analysis.balance_search.search import Search

DRAFT = """\
name: Skirmish
target: 3
axis:
  - {name: Tank, attack: 3, defence: [1, 1, 1], copies: 6}
  - {name: Squad, attack: 1, defence: [1, 1, 1], copies: 3}
  - {name: Order, command: 1}
allies:
  - {name: Tank, attack: 3, defence: [1, 1, 1], copies: 3}
  - {name: Squad, attack: 1, defence: [1, 1, 1], copies: 4}
  - {name: Order, command: 1}
"""
RUN = ("balance", "ainsworth", "--file", "draft.yaml", "--seed", 1, "--games", 150)
RUN += ("--tolerance", 0.12)


@pytest.fixture(autouse=True)
def draft(cli):
    Path("draft.yaml").write_text(DRAFT)


def test_it_writes_the_mended_file_beside_the_draft(cli):
    rules = ainsworth.Rules(scenario=ainsworth.loads_scenario(DRAFT))
    result = ta.balance(rules, "greedy", games=150, seed=1, tolerance=0.12)
    assert cli(*RUN) == (0, f"{result}\n\nWrote draft-balanced.yaml\n", "")
    assert ainsworth.load_scenario("draft-balanced.yaml") == result.rules.scenario
    assert f"#   {result.changes[0]}\n" in Path("draft-balanced.yaml").read_text()
    assert Path("draft.yaml").read_text() == DRAFT


def test_it_replaces_a_file_only_when_forced(cli):
    Path("old.yaml").write_text(DRAFT)
    status, _, errors = cli(*RUN, "--out", "old.yaml")
    assert (status, "--force" in errors, Path("old.yaml").read_text()) == (2, True, DRAFT)
    data = json.loads(cli(*RUN, "--out", "old.yaml", "--force", "--json")[1])
    assert (data["file"], data["succeeded"]) == ("old.yaml", True)
    assert Path("old.yaml").read_text().startswith("# Balanced")


def test_a_file_that_appears_during_the_search_is_kept(cli, monkeypatch):
    def best(self):
        Path("draft-balanced.yaml").write_text("mine")
        return 7, 3, 1, 3, 4, 1

    monkeypatch.setattr(Search, "best", best)
    status, output, _ = cli(*RUN)
    assert (status, Path("draft-balanced.yaml").read_text()) == (1, "mine")
    assert output.endswith("Wrote draft-balanced-2.yaml\n")
    assert Path("draft-balanced-2.yaml").read_text().startswith("# NOT balanced")


def test_a_failure_without_changes_writes_nothing(cli):
    status, output, _ = cli(*RUN, "--set", "turn_limit=1", "--only", "allies.Order", "--games", 20)
    assert (status, output.endswith("No file was written.\n")) == (1, True)
    assert [path.name for path in Path().iterdir()] == ["draft.yaml"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("balance", "meeting"), "has no numbers of copies to change"),
        ((*RUN, "--only", "turn_limit"), "has no file that holds 'turn_limit'"),
        ((*RUN, "--out", "nowhere/new.yaml"), "its folder does not exist"),
        ((*RUN, "--out", ".", "--force"), "is a folder"),
        ((*RUN, "--out", "new.xlsx"), "should end in .yaml or .csv"),
        ((*RUN, "--out", "new.csv", "--set", 'description="x "'), "not read back the same"),
        (("balance", "surdu", "--only", "tables", "--out", "new.csv"), "has no CSV form"),
    ],
)
def test_mistakes(cli, arguments, message):
    status, _, errors = cli(*arguments)
    assert (status, message in errors) == (2, True), errors


@pytest.mark.parametrize("name", ["Jäger", "=1+1", "@SUM(A1)", "Total", 'a;b, "c" | d', "007"])
def test_it_writes_a_table_that_reads_back_the_same(cli, monkeypatch, name):
    draft = DRAFT.replace("Tank", json.dumps(name)).replace("Skirmish", json.dumps(name))
    Path("draft.yaml").write_text(draft)
    monkeypatch.setattr(Search, "best", lambda _: (2, 3, 1, 3, 4, 1))
    assert cli(*RUN, "--games", 5, "--out", "fair.CSV")[1].endswith("Wrote fair.CSV\n")
    expected = ainsworth.loads_scenario(draft.replace("copies: 6", "copies: 2"))
    assert ainsworth.load_scenario("fair.CSV") == expected
    text = Path("fair.CSV").read_text(encoding="utf-8")
    rows = list(csv.reader(text.removeprefix("\ufeff").splitlines()))
    assert text.startswith("\ufeff")
    assert f"{name} (axis): 6 to 2 copies" in rows[0][0]
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]


@pytest.mark.parametrize("name", ainsworth.scenarios())
def test_a_shipped_scenario_can_become_a_table(cli, name):
    flags = ("--games", 20, "--seed", 1, "--tolerance", 0.49, "--out", "new.csv")
    assert cli("balance", "ainsworth", "--file", name, *flags)[0] == 0
    assert ainsworth.load_scenario("new.csv") == ainsworth.scenario(name)


def test_keep_size_a_cards_number_and_a_second_bot(cli):
    only = ("--only", "axis", "--only", "axis.Tank.attack", "--keep-size")
    data = json.loads(cli(*RUN, *only, "--second-bot", "search", "--playouts", 2, "--json")[1])
    assert (data["second"]["bots"]["axis"], data["second"]["games"]) == ("search(2 playouts)", 15)
    assert sum(card.copies for card in ainsworth.load_scenario(data["file"]).axis) == 10
