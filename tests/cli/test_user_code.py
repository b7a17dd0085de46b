"""Rulesets and house rules that the command line names as FILE.py:Class."""

import json
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids.adapters.engine import Engine
from tabletop_aids.cli.user_code import house_rule_class
from tests.support import ROOT

CLUB = """
import attrs
import tabletop_aids as ta

@attrs.frozen
class Short(ta.HouseRule):
    name = "short"
    turns: int = 3

    def ending(self, view):
        if view.turn > self.turns:
            return ta.Over.among(("zhukov", "koniev"), None, f"after-{self.turns}")

class Never(ta.HouseRule):
    name = "never"

    def forbid(self, view, action):
        return "no" if view.phase == "attack" else None
"""
OWN = f"{ROOT / 'examples' / 'own_ruleset.py'}:Beachcombers"
SHORT = ("--house-rule", "club.py:Short")


@pytest.fixture(autouse=True)
def club(cli):
    Path("club.py").write_text(CLUB)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_house_rule_and_its_option_reach_a_simulation(cli, workers):
    flags = ("--set", "short.turns=2", "--set", "hand_limit=6", "--workers", workers)
    out = cli("simulate", "berlin", *SHORT, *flags, "--games", 4, "--json")[1]
    assert json.loads(out)["reasons"] == {"after-2": 4}


def test_a_save_opens_only_with_its_house_rule(cli):
    cli("play", "berlin", *SHORT, "--set", "short.turns=2", "--save", "game.json", typed=["1"])
    for command in (("play", "--resume"), ("check",), ("review", "--playouts", 2)):
        status, out, err = cli(*command, "game.json")
        assert (status != 0, "'short'" in out + err) == (True, True)
        assert cli(*command, "game.json", *SHORT)[0] == 0
    assert "after 2" in cli("play", "--resume", "game.json", *SHORT, typed=["1"] * 20)[1]


def test_a_save_cannot_be_given_a_new_house_rule(cli):
    cli("play", "berlin", "--save", "game.json")
    assert "keeps its own house rules" in cli("play", "--resume", "game.json", *SHORT)[2]


def test_a_seat_without_a_move_can_still_undo(cli):
    typed = ["discard Highway", "undo"]
    flags = ("--seed", 7, "--house-rule", "club.py:Never", "--save", "game.json")
    status, out, _ = cli("play", "berlin", *flags, typed=typed)
    assert (status, "no legal move (never)" in out) == (0, True)
    assert "discard" not in Path("game.json").read_text().partition('"log"')[2]


def test_a_ruleset_in_a_file_is_listed_played_and_resumed(cli):
    assert "waves" in cli("rulesets", OWN)[1]
    assert cli("play", OWN, "--set", "waves=2", "--save", "game.json", typed=["dig"])[0] == 0
    assert cli("play", OWN, "--resume", "game.json")[0] == 0
    assert "beachcombers" in cli("check", "game.json", "--ruleset", OWN)[1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("club.py:Shrot", "Short and Never"),
        ("club.py", "Short and Never"),
        ("club", "FILE.py:Class"),
        ("none.py:Short", "no such Python file"),
        ("club.py:attrs", "subclass of ta.HouseRule"),
        ("broken.py:Short", "line 2: the code failed with ZeroDivisionError"),
    ],
)
def test_a_wrong_name_or_file_is_explained(cli, name, words):
    Path("broken.py").write_text("\n1 / 0")
    status, _, err = cli("simulate", "berlin", "--house-rule", name)
    assert (status, words in err) == (2, True)


def test_neither_a_save_nor_a_request_can_name_code(cli):
    Path("marks.py").write_text("open('ran', 'w').close()")
    save = json.loads(ta.Game(ta.ruleset("berlin")()).dumps())
    engine = Engine()
    for change in ({"ruleset": "marks.py:X"}, {"house_rules": [{"name": "marks.py:X"}]}):
        Path("game.json").write_text(json.dumps(save | change))
        assert cli("play", "--resume", "game.json")[0] == 2
    for params in ({"ruleset": "marks.py:X"}, {"house_rules": {"marks.py:X": {}}}):
        with pytest.raises(ta.OptionError):
            engine.call("new_game", **{"ruleset": "berlin"} | params)
    assert not Path("ran").exists()


def test_the_engine_plays_and_loads_the_house_rules_that_its_host_offers():
    engine = Engine(house_rules=[house_rule_class("club.py:Short")])
    assert engine.call("rulesets")["house_rules"] == ["short"]
    opened = engine.call("new_game", ruleset="berlin", house_rules={"short": {"turns": 0}})
    loaded = engine.call("load", **engine.call("save", game=opened["game"]))
    assert opened["pending"]["reason"] == loaded["pending"]["reason"] == "after-0"


@pytest.mark.parametrize("opponent", ["greedy", "human"])
def test_the_opening_screen_names_the_house_rules(cli, opponent):
    out = cli("play", "berlin", *SHORT, "--vs", opponent, "--seed", 7)[1]
    assert "House rule: short (turns 3)." in out
