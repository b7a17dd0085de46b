"""House rules, reserves and adjustments of cards."""

from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc
from tabletop_aids.display import to_text
from tabletop_aids.testing import check_rules
from tests.combat_cards_scenario.battles import PLAIN, attack, battle, end_turn, scenario, unit


class Leaderless(ta.HouseRule):
    """A side that has lost its leader has one command fewer."""

    name = "leaderless"

    def modify(self, view, number):
        if number.name != "commands":
            return number.value
        leaders = {kind.name for kind in view.unit_types if kind.can("Issue Orders")}
        led = any(each.seat == number.seat and each.kind in leaders for each in view.units)
        return number.value if led else max(number.value - 1, 0)


@attrs.frozen
class Shift(ta.HouseRule):
    name = "shift"
    by: int = 1
    numbers: tuple[str, ...] = ("commands", "move", "range", "attack_level")

    def modify(self, view, number):
        return number.value + self.by * (number.name in self.numbers)


class Relief(ta.HouseRule):
    name = "relief"

    def moves(self, view, seat):
        waiting = [f"{each.name} arrives" for each in view.reserves if each.seat == seat]
        return [ta.HouseMove("relief", waiting[:1], discard=1)] if waiting else []


DUEL = unit("A", "Infantry", 0, 0), unit("P", "Mechanized", 5, 0)
RELIEVED = scenario(PLAIN, *DUEL, unit("B", "Armored", 0, 0, reserve=True), first="blue")


def under(rule, game):
    return ta.Game(ta.with_house_rules(game.rules, rule), manual=True)


def refusal(step, text):
    with pytest.raises(ta.IllegalAction) as caught:
        step(text)
    return caught.value.rule


def test_a_side_without_its_leader_has_one_command_fewer():
    rules = ta.with_house_rules(cc.Rules(), Leaderless())
    game = ta.Game(rules, seed=7)
    game.adjust("P is eliminated")
    assert game.view(None).player("blue").commands == 2
    game.play("pass")
    assert game.view(None).player("red").commands == 1
    resumed = ta.Game(attrs.evolve(rules, position=game.position()), seed=1).view(None)
    assert (resumed.player("red").commands, resumed.played) == (1, False)
    position = {"to_act": "red", "red": {"eliminated": ["P"]}}
    later = ta.Game(attrs.evolve(rules, position=position), seed=1)
    assert later.view(None).player("red").commands == 1
    variants = {"plain": cc.Rules(), "leaderless": rules}
    assert "leaderless" in str(ta.compare(variants, "greedy", games=6, seed=1))


@pytest.mark.parametrize("rule", [Leaderless(), Shift(), Shift(-1), Relief()], ids=repr)
def test_the_contract_holds(rule):
    start = RELIEVED if rule.name == "relief" else cc.scenario("walled-compound")
    check_rules(ta.with_house_rules(cc.Rules(scenario=start, turn_limit=8), rule), games=2)


def test_a_position_keeps_extra_commands():
    rules = ta.with_house_rules(cc.Rules(), Shift())
    position = ta.Game(rules, seed=7).position()
    resumed = ta.Game(attrs.evolve(rules, position=position), seed=1)
    assert resumed.view(None).player("blue").commands == 3
    resumed.play("command Dig In on B", "command Dig In on G", "command Dig In on F")


def test_a_longer_move_and_range_are_legal_explained_and_sampled():
    plain = battle(PLAIN, *DUEL)
    assert refusal(plain.play, "play Aim on A") == "no-target"  # Infantry shoot 4 squares
    game = under(Shift(), plain)
    view, rules = game.view("blue"), game.rules
    assert "Cautious Move 3, Assault 3 and range 5" in rules.describe_part(view, "A")
    actions = rules.sample(view, Random(1)).actions("blue")
    assert rules.parts(rules.bots()["greedy"](view, actions, Random(1))) == ("play", "Aim", "A")
    game.play("play Creep on A")
    assert refusal(game.play, "move 4,0") == "too-far"
    game.play("move 3,0")


def test_a_higher_level_beats_the_protection_and_names_its_rule():
    plain = battle(PLAIN, unit("A", "Infantry", 2, 0), DUEL[1])
    (raised,) = attack(under(Shift(), plain), "Edge")
    (usual,) = attack(plain, "Edge")  # fire 3 does not beat protection 3
    assert (usual.result, raised.result) == ("No Effect", "Shaken")
    assert "The house rule shift changed the level." in str(raised)


def test_a_move_of_nothing_is_an_error_that_names_the_rule():
    with pytest.raises(ta.OptionError, match="shift makes A's Cautious Move 0"):
        under(Shift(-2, ("move",)), battle(PLAIN, *DUEL))


def test_a_reserve_counts_in_strength_and_arrives_once():
    rules = ta.with_house_rules(cc.Rules(scenario=RELIEVED), Shift())
    game = ta.Game(rules, seed=1)
    view = game.view(None)
    assert (view.player("blue").strength, view.player("blue").lost) == (6, 0)
    for shown in (view.panel(), RELIEVED.panel(), rules.forms()["reference"]):
        assert "In reserve: B (Blue Armored)." in to_text(shown)
    assert refusal(game.play, "command Dig In on B") == "in-reserve"
    assert refusal(game.adjust, "B arrives") == "square-filled"
    waiting = game.position()
    game.adjust("B arrives at 1,1")
    assert game.view(None).distances["B"]["Rapid Move"] == 5
    assert refusal(game.adjust, "B arrives at 2,2") == "already-so"
    for position, reserves in ((waiting, 1), (game.position(), 0)):
        view = ta.Game(attrs.evolve(rules, position=position), seed=1).view(None)
        assert (len(view.reserves), len(view.units)) == (reserves, 3 - reserves)
    game.play("command Dig In on B")


def test_greedy_plays_on_while_the_enemy_has_only_reserves():
    start = scenario(
        "hh.\nhh.", unit("A", "Infantry", 0, 0, reserve=True), unit("P", "Infantry", 2, 0)
    )
    rules = cc.Rules(scenario=start, house_to_house=True)
    assert ta.simulate(rules, "greedy", games=3, seed=1).reasons == {"turn-limit": 3}


def test_a_card_goes_to_the_discards_and_back_in_the_open():
    game = battle(PLAIN, *DUEL)
    assert refusal(game.adjust, "red takes Aim") == "not-in-discards"
    game.adjust("red discards Aim")
    assert refusal(game.adjust, "red discards Aim") == "not-in-hand"
    game.adjust("red takes Aim")
    red = game.view("blue").player("red")
    assert ([card.name for card in red.known], red.discards, red.hand_size) == (["Aim"], (), 7)


def test_a_move_is_added_only_between_actions():
    game = under(Relief(), battle(PLAIN, *DUEL, unit("B", "Armored", 0, 4, reserve=True)))
    game.play("play Creep on A")
    assert refusal(game.play, "relief with Aim") == "not-offered"
    game.play("move 1,0", "relief with Aim")
    end_turn(game)
    assert game.view(None).unit("B").square == (0, 4)


def test_a_correction_says_which_units_to_put_back():
    game = battle(PLAIN, *DUEL)
    before = game.view(None)
    game.play("play Creep on A", "move 0,2")
    told = game.rules.describe_correction(game.view(None), before)
    assert told == "Put A on (0, 0), facing east, with no marker."
