"""Scenarios from files and from Python, their check and their limits."""

import itertools
import math
import pickle

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, files
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard, Scenario, scenario_files
from tests.ainsworth_ww2.support import rules_of

RIVER = Scenario(
    name="River crossing",
    target=6,
    axis=[
        CombatCard("Grenadiers", 2, [1, 2, 2], copies=3),
        CombatCard("Scouts", 1, [1, 1, 2]),
        CommandCard("Advance", 3),
    ],
    allies=[
        CombatCard("Rifles", 2, [2, 2, 2], copies=2),
        CombatCard("Scouts", 1, [1, 2, 2], copies=2),
        CommandCard("Advance", 2),
    ],
)
YAML = """\
name: River crossing
target: 6
axis:
  - {name: Grenadiers, attack: 2, defence: [1, 2, 2], copies: 3}
  - {name: Scouts, attack: 1, defense: [1, 1, 2]}
  - {name: Advance, command: 3}
allies:
  - {name: Rifles, attack: 2, defence: [2, 2, 2], copies: 2}
  - {name: Scouts, attack: 1, defence: [1, 2, 2], copies: 2}
  - {name: Advance, command: 2}
"""
CSV = """\
name;River crossing
target;6
Side;Name;Attack;Defense;Command;Copies
axis;Grenadiers;2;1 2 2;;3
axis;Scouts;1;1/1/2;;
axis;Advance;;;3;
Allies;Rifles;2;2,2,2;;2
Allies;Scouts;1;1 2 2;;2
Allies;Advance;;;2;
"""


@pytest.mark.parametrize(("name", "text"), [("river.yaml", YAML), ("river.csv", CSV)])
def test_a_file_gives_the_scenario(name, text, tmp_path):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert ainsworth.load_scenario(tmp_path / name) == ainsworth.loads_scenario(text) == RIVER


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("target: 6", "target: 0", 2, "from 1 to 100,000"),
        ("[1, 1, 2]", "[1, 1]", 5, "exactly 3"),
        ("[1, 1, 2]", "112", 5, "must be a list"),
        ("[1, 1, 2]", "[1, 1, 0]", 5, "from 1 to 1,000"),
        (", defense: [1, 1, 2]", "", 5, "defence is missing"),
        ("command: 3", "command: 3, attack: 1, defence: [1, 1, 1]", 6, "'command'"),
        ("command: 3", "command: 101", 6, "from 1 to 100"),
        (", command: 3", "", 6, "command"),
        ("Advance, command: 3", "SCOUTS, command: 3", 6, "used twice"),
        ("copies: 3", "copys: 3", 4, "did you mean 'copies'"),
    ],
)
def test_a_bad_file_names_the_line(old, new, line, words):
    with pytest.raises(ta.FileError, match=words) as caught:
        ainsworth.loads_scenario(YAML.replace(old, new))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({"target": 7}, "target-out-of-reach", "Allies cannot reach the target of 7"),
        ({"axis": RIVER.axis[:2]}, "no-commands", "the Axis deck has no command card"),
        (
            {"allies": [*RIVER.allies, CombatCard("Bunker", 3, [1, 1, 2])]},
            "undefeatable",
            "Bunker cannot be defeated: that takes 2 cards of attack 1 (the Axis deck has 1)",
        ),
    ],
)
def test_the_check_finds_what_would_spoil_a_game(changes, rule, words):
    spoilt = attrs.evolve(RIVER, **changes)
    (problem,) = spoilt.check()
    assert (problem.rule, words in problem.message) == (rule, True)
    kind, _ = ainsworth.Rules().file_kinds()
    assert kind.problems(spoilt) == (problem,)
    with pytest.warns(ta.FileWarning) as caught:
        assert ainsworth.loads_scenario(files.dump_yaml(ta.to_data(spoilt))) == spoilt
    assert [str(each.message) for each in caught] == [problem.message]


@pytest.mark.parametrize("name", ainsworth.scenarios())
def test_shipped_scenarios_are_sound_and_labelled_as_ours(name):
    scenario = ainsworth.scenario(name)
    assert scenario.check() == ()
    assert "Our own scenario" in scenario.description


@pytest.mark.parametrize(
    "make",
    [
        lambda: CombatCard("A", True, [1, 1, 1]),
        lambda: CombatCard("A", 1, "123"),
        lambda: CommandCard(" ", 1),
        lambda: CommandCard("A", 1, copies=101),
        lambda: attrs.evolve(RIVER, axis=[]),
        lambda: attrs.evolve(RIVER, axis=["Grenadiers"]),
        lambda: attrs.evolve(RIVER, axis=[CommandCard(f"C{n}", 1, copies=100) for n in range(11)]),
        lambda: ainsworth.Rules(scenario="bocage"),
        lambda: ainsworth.Rules(spotted_score="no"),
        lambda: ainsworth.Rules(turn_limit=0),
        lambda: ainsworth.scenario("nowhere"),
    ],
)
def test_values_from_python_are_checked(make):
    with pytest.raises(ta.OptionError):
        make()


def test_decks_that_could_offer_too_many_strikes_are_refused():
    deck = [CombatCard(f"Unit {number}", 1, [1, 1, 1]) for number in range(60)]
    # Under a target of 36: 35 targets x 6,545 triples = 229,075. Under 37: 36 x 7,140.
    rules_of(deck, deck, target=36)
    for settings in ({"target": 37}, {"target": 36, "spotted_score": False}):
        with pytest.raises(ta.OptionError, match=r"more strikes .* limit of 250,000"):
            rules_of(deck, deck, **settings)


@pytest.mark.parametrize("defence", [[1, 1, 1], [1, 2, 2], [1, 2, 3]])
def test_the_bound_on_strikes_is_never_below_a_table_that_fits(defence, monkeypatch):
    deck = [CombatCard(f"Unit {attack}", attack, defence, copies=9) for attack in (1, 2, 3)]
    tables = [n for n in itertools.product(range(10), repeat=3) if n[0] + 2 * n[1] + 3 * n[2] < 19]
    triples = max(
        math.prod(math.comb(n[a], defence.count(a + 1)) for a in range(3)) for n in tables
    )
    monkeypatch.setattr(scenario_files, "MAX_STRIKES", triples * max(map(sum, tables)) - 1)
    with pytest.raises(ta.OptionError, match="strikes"):
        rules_of(deck, deck, target=19)


@pytest.mark.parametrize(("copies", "score"), [(2, 2), (15, 1)])
def test_large_decks_like_the_shipped_ones_are_within_the_limit(copies, score):
    shipped = ainsworth.scenario("winter-offensive")
    decks = (
        [attrs.evolve(card, copies=card.copies * copies) for card in deck]
        for deck in shipped.decks.values()
    )
    assert rules_of(*decks, target=shipped.target * score).scenario.check() == ()


def test_rules_survive_data_and_pickling():
    rules = ainsworth.Rules(scenario=RIVER, spotted_score=False)
    rules.start()
    assert files.from_data(ainsworth.Rules, ta.to_data(rules)) == rules
    assert hash(pickle.loads(pickle.dumps(rules))) == hash(rules)
