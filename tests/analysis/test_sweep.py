import itertools
import json
import math
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, combat_cards_scenario as combat
from tabletop_aids.analysis.nested_options import find_option, with_options
from tabletop_aids.analysis.simulation.fairness import edge_of
from tests.analysis.card_games import Duel, VictoryLap, duel
from tests.analysis.games import Dice, roll

RULES = Duel(toss=True, turns=3, head_start=1)
OPTIONS = {"bonus": [-1, 0, 1, 99], "head_start": range(-1, 2)}


@pytest.fixture(scope="module")
def swept():
    return ta.sweep(RULES, OPTIONS, games=200, seed=1)


def test_the_fairest_gives_no_edge_to_a_seat_nor_to_moving_first(swept):
    assert swept.fairest == attrs.evolve(RULES, head_start=0)
    assert swept.fairest_options == {"bonus": 0, "head_start": 0}
    cells = {(record["bonus"], record["head_start"]): record for record in swept.records}
    assert list(cells) == list(itertools.product(*OPTIONS.values()))
    favoured = {(1, 0): "ann", (-1, 0): "bob", (0, 1): "first mover", (0, -1): "second mover"}
    for cell, who in favoured.items():
        assert (cells[cell]["favours"], cells[cell]["edge_low"] > 0) == (who, True)
    assert cells[0, 0]["edge_low"] == 0


def test_each_combination_is_a_simulation_on_the_same_seeds(swept):
    alone = ta.simulate(swept.fairest, games=200, seed=1, records=False)
    assert swept.reports[4] == alone
    assert swept.records[4]["rates.ann_low"] == alone.rates["ann"].low
    with ThreadPoolExecutor(2) as pool:
        elsewhere = ta.sweep(RULES, OPTIONS, games=9, seed=1, executor=pool)
    assert elsewhere == ta.sweep(RULES, OPTIONS, games=9, seed=1)


def test_invalid_combinations_are_reported(swept):
    record = swept.records[-1]
    assert record["error"] == "bonus must be a whole number from -9 to 9, not 99"
    assert (record["games"], record["edge"], swept.reports[-1]) == (0, None, None)
    assert len({tuple(record) for record in swept.records}) == 1
    assert "3 invalid combinations (such as bonus=99, head_start=-1): bonus must be" in str(swept)


def test_a_fair_game_raises_few_false_alarms():
    # In a fair game with a toss, Ann's wins and the first mover's are independent binomials.
    chances = [math.comb(50, wins) / 2**50 for wins in range(51)]
    exact = sum(
        chances[ann] * chances[first]
        for ann, first in itertools.product(range(51), repeat=2)
        if edge_of({"ann": ann, "bob": 50 - ann}, {True: first, False: 50 - first}).size.low > 0
    )
    assert 0.01 < exact <= 0.05
    sweeps = [ta.sweep(Duel(toss=True), {"turns": [2]}, games=60, seed=n) for n in range(60)]
    # At a true rate of 5%, more than 6 of 60 happens once in 30 tries.
    assert sum(each.records[0]["edge_low"] > 0 for each in sweeps) <= 6


def test_a_whole_sweep_of_fair_settings_seldom_calls_one_unfair():
    swept = ta.sweep(Duel(), {"head_start": range(20)}, games=50, seed=1)  # unused without a toss
    assert swept.records[0]["edge_high"] == edge_of(swept.reports[0].wins, among=20).size.high
    alarms = sum(
        math.comb(200, wins) / 2**200
        for wins in range(201)
        if edge_of({"ann": wins, "bob": 200 - wins}, among=20).size.low > 0
    )
    assert 0.01 < 20 * alarms <= 0.05


def test_the_edge_is_of_the_games_that_were_won():
    assert edge_of({"ann": 30, "bob": 10}).size.value == 0.25
    assert edge_of({"ann": 50, "bob": 40, "cat": 0}).size.value == pytest.approx(1 / 3)
    assert edge_of({"ann": 0, "bob": 0}) is None


def test_a_setting_that_nearly_always_draws_is_not_the_fairest():
    options = {"ann.Blank.copies": [4, 100], "bob.Blank.copies": [4, 100]}
    swept = ta.sweep(duel((1, 4), (1, 4)), options, games=200, seed=1)
    assert swept.fairest == duel((1, 4), (1, 4))


def test_seats_may_vary_and_an_option_keeps_its_name():
    records = ta.sweep(Dice(), {"players": [1, 2, 3]}, roll, games=5).records
    assert "two seats or more" in records[0]["error"]
    assert (records[1]["rates.cat"], records[2]["games"]) == (None, 5)
    (record,) = ta.sweep(Duel(), {"turns": [3]}, games=2, measures={"one": lambda _: 1}).records
    assert (record["turns"], record["result.turns"], record["measures.one"]) == (3, 0, 1)


def test_it_reaches_nested_options():
    options = {"target": [3], "Tiger.copies": [2], "scenario.allies.sherman.attack": [5]}
    scenario = ta.sweep(ainsworth.Rules(), options, games=1).fairest.scenario
    cards = {card.name: card for card in scenario.axis + scenario.allies}
    assert (scenario.target, cards["Tiger"].copies, cards["Sherman"].attack) == (3, 2, 5)
    assert ta.sweep(VictoryLap(), {"cards.B": [7]}, games=1).fairest.cards["B"] == 7


def test_a_whole_scenario_and_its_target_can_vary_together():
    desert = ainsworth.scenario("desert-armour")
    swept = ta.sweep(ainsworth.Rules(), {"target": [3], "scenario": [desert]}, games=1)
    assert swept.fairest.scenario == attrs.evolve(desert, target=3)
    assert swept.records[0]["scenario"] == desert.name


def test_defaults_that_follow_the_scenario_still_follow_it():
    rules = combat.Rules()
    for scenario in map(combat.scenario, combat.scenarios()):
        changed = with_options(rules, {find_option(rules, "scenario"): scenario})
        assert changed == combat.Rules(scenario=scenario)


def test_it_shows_itself(swept):
    assert (
        repr(swept) == "<Sweep of 12 combinations of duel: the fairest has bonus=0, head_start=0>"
    )
    assert f"{swept.records[4]['edge']:.1%}*" in str(swept)
    assert swept._repr_html_().count(">invalid</td>") == 3
    assert json.loads(json.dumps(ta.to_data(swept)))["records"] == swept.records
    assert "Even this setting favours ann" in str(ta.sweep(Duel(), {"bonus": [5]}, games=20))
    assert "Nobody won any game" in str(ta.sweep(Dice(), {"dice": [0], "sure": [0]}, games=2))


def test_it_plots_a_heat_map(swept):
    ax = swept.plot(pytest.importorskip("matplotlib.figure").Figure().add_subplot())
    assert ax.images[0].get_array().ravel().tolist() == [each["edge"] for each in swept.records]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("head_start", "bonus")


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (Duel(), {}, "at least one option"),
        (Duel(), {"bonos": [1]}, r"no option 'bonos' \(did you mean 'bonus'\?\)"),
        (Duel(), {"Ace.copies": [1]}, "'decks.ann.Ace.copies' or 'decks.bob.Ace.copies'"),
        (Duel(), {"bonus": [1], "decks.bonus": [2]}, "are the same option"),
        (Duel(), {3: [1]}, "name must be text"),
        (Duel(), {"bonus": 3}, "needs a list of values"),
        (Duel(), {"bonus": "12"}, "needs a list of values"),
        (Duel(), {"bonus": []}, "at least one value"),
        (Duel(), {"bonus": itertools.count()}, "limit of 1,000 combinations"),
        (Duel(), {"bonus": [50]}, "no combination is valid.*not 50"),
    ],
)
def test_wrong_arguments(rules, options, message):
    with pytest.raises(ta.OptionError, match=message):
        ta.sweep(rules, options)
