"""House rules that change income and the price of a victory point, or add a move."""

from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import meeting_engagement_builder as meeting
from tabletop_aids.testing import check_rules
from tests.support import refused


def is_behind(view, seat):
    return view.player(seat).victory_points < max(each.victory_points for each in view.players)


class CatchUp(ta.HouseRule):
    """Victory points cost 2 for the side that is behind."""

    name = "catch_up"

    def modify(self, view, number):
        if number.name == "victory_point_price" and is_behind(view, number.seat):
            return 2
        return number.value


@attrs.frozen
class Shift(ta.HouseRule):
    name = "shift"
    by: int = 1

    def modify(self, view, number):
        return number.value + self.by


class Aid(ta.HouseRule):
    name = "aid"

    def modify(self, view, number):
        return number.value + ("income" in number.name and is_behind(view, number.seat))


class Levy(ta.HouseRule):
    name = "levy"

    def moves(self, view, seat):
        return [ta.HouseMove("levy", [f"{seat} loses 1 vp", f"{seat} gains 4 command"], uses=1)]


def at(rule, victory_paid="every_round", **fields):
    rules = meeting.Rules(position={"to_act": "american", **fields}, victory_paid=victory_paid)
    return ta.Game(ta.with_house_rules(rules, rule), manual=True)


def totals(game):
    return [(player.command, player.victory_points) for player in game.view().players]


def test_victory_points_cost_2_for_the_side_that_is_behind():
    game = at(CatchUp(), american={"command": 6, "victory_points": 1}, german={"command": 6})
    game.play("unchanged")
    refused(game, "buy 3 vp", "not-enough-command")
    game.play("buy 1 vp", "done")
    game.play("buy 2 vp", "buy 1 vp")  # the price holds although the Germans have drawn level
    assert totals(game) == [(3, 2), (0, 3)]
    assert ta.loads_game(game.dumps(), house_rules=[CatchUp]).view() == game.view()
    variants = {"plain": meeting.Rules(), "cheap": ta.with_house_rules(meeting.Rules(), CatchUp())}
    assert "cheap" in str(ta.compare(variants, "greedy", games=20, seed=1))


@pytest.mark.parametrize("rule", [CatchUp(), Shift(), Levy()], ids=lambda rule: rule.name)
def test_the_contract_holds(rule):
    check_rules(ta.with_house_rules(meeting.Rules(), rule), games=2)


def test_prompts_bots_samples_and_positions_use_the_price():
    game = at(CatchUp(), turn=6, american={"command": 2}, german={"victory_points": 1})
    game.play("pass")
    rules, view = game.rules, game.view("american")
    actions = rules.sample(view, Random(1)).actions("american")
    assert rules.bots()["greedy"](view, actions, Random(1)) == meeting.Buy(1)
    assert "(2 each)" in rules.describe_decision(view, "american", actions)
    assert "for 2 command" in rules.describe_choice(view, ["buy"])
    assert "still buy 1 victory point" in rules.caution(view, meeting.Done())
    game.play("buy 1 vp")
    resumed = ta.Game(attrs.evolve(rules, position=game.position()))
    assert resumed.view().victory_point_price == 2
    fresh = at(CatchUp(), phase="spending", german={"victory_points": 1})
    assert fresh.view().victory_point_price == 2


def test_both_incomes_are_settled_before_either_side_is_paid():
    game = at(Aid(), american={"holds": ["Hill", "Bridge"]}, german={"victory_points": 1})
    game.play("unchanged")
    assert totals(game) == [(1, 3), (0, 1)]


def test_victory_income_is_asked_once_if_it_is_paid_at_the_end():
    game = at(Shift(), "at_end", turn=11)
    game.play("pass")
    game.play("pass")
    assert totals(game) == [(1, 0), (1, 0)]
    game.enter(1)
    assert totals(game) == [(1, 1), (1, 1)]


def test_a_free_victory_point_is_an_error_that_names_the_rule():
    with pytest.raises(ta.OptionError, match="shift makes american's victory point price 0"):
        at(Shift(-3), phase="spending")
