"""People are told which house rules are in force, and what those forbid."""

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, battle_of_berlin as berlin
from tests.rooms import prompt
from tests.screens import sit


@attrs.frozen
class Curfew(ta.HouseRule):
    name = "curfew"
    turns: int = 2

    def ending(self, view):
        seats = [player.seat for player in view.players]
        return ta.Over.among(seats, seats[0], "curfew") if view.turn > self.turns else None


@attrs.frozen
class Ban(ta.HouseRule):
    name = "ban"
    start: str

    def forbid(self, view, action):
        return "not today" if str(action).startswith(self.start) else None


PLAIN = berlin.Rules()
RULES = ta.with_house_rules(PLAIN, Curfew())
RUN = {"games": 4, "seed": 1}


@pytest.mark.parametrize(
    "study",
    [
        lambda: ta.simulate(RULES, "greedy", **RUN),
        lambda: ta.compare({1: RULES, 2: attrs.evolve(RULES, hand_limit=4)}, "greedy", **RUN),
        lambda: ta.match(RULES, "greedy", "random", **RUN),
        lambda: ta.sweep(RULES, {"curfew.turns": [1, 2]}, "greedy", **RUN),
        lambda: ta.card_report(RULES, **RUN),
        lambda: ta.review(ta.Game(RULES, seed=7), "zhukov"),
        lambda: ta.balance(ta.with_house_rules(ainsworth.Rules(), Curfew()), "greedy", **RUN),
    ],
)
def test_a_study_names_the_house_rule_in_its_title(study):
    assert study().panel().title.endswith(", with the house rule curfew")


def test_a_comparison_names_the_house_rules_of_each_variant():
    variants = {"plain": PLAIN, "club": ta.with_house_rules(RULES, Ban("play"))}
    panel = ta.compare(variants, "greedy", **RUN).panel()
    assert panel.title == "Comparison"
    assert panel.blocks[0].rows == (("plain", "none"), ("club", "curfew, ban"))


def test_the_play_screen_names_them_with_their_options():
    rules = ta.with_house_rules(RULES, Ban("<b>"))
    assert (
        "House rules: curfew (turns 2) and ban (start <b>)."
        in sit(ta.Game(rules, seed=7), "zhukov", "player").text
    )
    assert "House rule" not in sit(ta.Game(PLAIN, seed=7), "zhukov", "player").text


def test_a_prompt_says_why_a_verb_is_gone():
    game = ta.Game(ta.with_house_rules(ainsworth.Rules(), Ban("place")), seed=1)
    while game.view(None).phase != "place":
        assert "house rule" not in prompt(game, game.pending.seats[0])
        game.play(game.legal_actions()[0])
    assert prompt(game, game.pending.seats[0]).endswith(
        'or discard it. The house rule ban forbids "place" here: not today.'
    )


def test_a_prompt_tells_only_the_actor_that_some_moves_are_gone():
    game = ta.Game(ta.with_house_rules(PLAIN, Ban("discard Highway")), seed=7)
    assert prompt(game, "zhukov").endswith("The house rule ban forbids some moves here: not today.")
    assert prompt(game, "koniev") == prompt(game, None) == "Waiting for Zhukov."


def test_an_unseen_seats_prompt_owes_nothing_to_the_guess():
    for card in PLAIN.cards.russian:
        rules = ta.with_house_rules(PLAIN, Ban(str(berlin.Discard(card.name))))
        game = ta.Game(rules, manual=True, unseen=set(rules.seats))
        while isinstance(game.pending, ta.Chance):
            game.enter(next(iter(game.outcomes())))
        assert "forbids some moves" in prompt(game, game.pending.seats[0])
