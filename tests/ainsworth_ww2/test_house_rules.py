"""House rules that change Ainsworth's numbers or add a move, and the adjustments that they use."""

from fractions import Fraction
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.display import to_text
from tests.ainsworth_ww2.support import names, on_table, position, rules_of, run, scores
from tests.rooms import done


@attrs.frozen
class Ace(ta.HouseRule):
    """A named card scores double."""

    name = "ace"
    card: str = "Tiger"

    def modify(self, view, number):
        if number.name == "score" and number.card.name == self.card:
            return 2 * number.value
        return number.value


class Weather(ta.HouseRule):
    """Every number is one less in the odd turns, and one more in the even ones."""

    name = "weather"

    def modify(self, view, number):
        return number.value + (-1 if view.turn % 2 else 1)


class Workshop(ta.HouseRule):
    name = "workshop"

    def moves(self, view, seat):
        damaged = [each for each in view.player(seat).placed if each.hits]
        effects = [f"{seat} repairs {each.card.name} #{each.number}" for each in damaged]
        return [ta.HouseMove("workshop", effects, uses=1)] if effects else []


def game_with(rule, start=None, **options):
    return ta.Game(ta.with_house_rules(rules_of(position=start, **options), rule), manual=True)


@pytest.mark.parametrize("rule", [Ace(), Weather(), Workshop()])
def test_each_rule_keeps_the_contract(rule):
    ta.testing.check_rules(ta.with_house_rules(ainsworth.Rules(turn_limit=16), rule), games=2)


def test_a_doubled_card_helps_its_side():
    plain = ainsworth.Rules()
    variants = {"plain": plain, "ace": ta.with_house_rules(plain, Ace("Grenadiers"))}
    reports = ta.compare(variants, "greedy", games=60, seed=1).reports.values()
    before, after = (sum(each["winner"] == "axis" for each in report.records) for report in reports)
    assert after > before


def test_a_named_card_scores_double_until_it_falls():
    game = run(game_with(Ace()), "draw, Tiger")  # its attack is 6
    room = ta.Room(game)
    assert room.frame("axis").prompt == "You drew Tiger. Place it to score 12, or discard it."
    news = [item.text for item in done(room, "axis", "place").news]
    assert "House rule ace: the score of Tiger is 12, not 6." in news
    assert "Axis placed Tiger, for a score of 12." in news
    assert scores(game) == [12, 0]
    assert "Scores 12." in to_text(game.view().panel())
    game.adjust("axis loses Tiger")
    game.adjust("axis places Panzer")
    assert scores(game) == [3, 0]


def test_the_doubled_score_reaches_the_target():
    game = game_with(Ace(), position(["Panzer"], drawn="Tiger"), target=15)
    assert "wins the game" in game.rules.caution(game.view(), ainsworth.Discard())
    assert run(game, "place").pending.winner == "axis"
    with pytest.raises(ta.OptionError, match="already over"):
        game_with(Ace(), position(["Panzer", "Tiger"]), target=15)


def test_the_caution_before_a_spot_counts_the_doubled_card():
    game = game_with(Ace(), position(to_act="allies", commands=["Advance"]), target=12)
    assert "7.7%" in game.rules.caution(game.view(), ainsworth.Spot())  # 1 card of the 13
    assert run(game, "spot, Tiger").pending.winner == "axis"


@pytest.mark.parametrize(("card", "move"), [("Panzer", "discard"), ("Tiger", "place")])
def test_greedy_places_its_last_card_only_if_the_score_wins(card, move):
    start = position(allies=["Sherman"] * 3, drawn="Tiger")  # 6 would lose to 9, and 12 wins
    start["axis"]["lost"] = ["Scouts", "Grenadiers", "Panzer"] * 3 + ["Pioneers"]
    game = game_with(Ace(card), start)
    assert str(ta.bot(game.rules, "greedy")(game.view(), game.legal_actions(), Random(0))) == move


def test_a_placed_card_keeps_its_score_even_in_a_position():
    game = run(game_with(Weather()), "draw, Panzer, place, draw, Sherman, place")
    game = run(game, "draw, Scouts, place")
    assert scores(game) == [(3 - 1) + (1 - 1), 3 + 1]
    assert scores(game_with(Weather(), game.position())) == [2, 4]
    run(game, "draw, Advance")
    assert game_with(Weather(), game.position()).view().draws_left == 3 + 1


def test_a_command_gives_the_changed_number_of_draws():
    assert run(game_with(Weather()), "draw, Blitz").view().draws_left == 4 - 1
    assert game_with(Weather(), position(commands=["Blitz"], turn=2)).view().draws_left == 4 + 1
    assert run(game_with(Weather()), "draw, Probe").view().active == "allies"


def test_lower_scores_may_not_allow_too_many_strikes():
    horde = [ainsworth.CombatCard(f"Unit {at}", 5, [5, 5, 5]) for at in range(60)]
    with pytest.raises(ta.OptionError, match=r"house rule weather .* strikes"):
        game_with(Weather(), axis=horde, allies=horde)


def test_a_house_move_waits_until_the_drawn_card_is_used():
    game = game_with(Workshop(), position(["Panzer + Jeep"]))
    game.play("workshop")
    assert on_table(game, "axis") == [("Panzer", 1, (1, 2, 3))]
    assert names(game.view().player("allies").discards) == ["Jeep"]
    drawn = game_with(Workshop(), position(["Panzer + Jeep"], drawn="Tiger"))
    assert drawn.choices() == ("place", "discard")


def test_a_card_can_be_moved_through_every_place():
    game = ta.Game(rules_of(position=position(["Panzer"])), manual=True)
    for card in ("Jeep", "Rifles", "Sherman"):
        game.adjust(f"allies hits Panzer with {card}")
    axis, allies = game.view().players
    assert (axis.score, names(axis.lost)) == (0, ["Panzer"])
    assert names(allies.discards) == ["Jeep", "Rifles", "Sherman"]
    for text in ("axis recovers Panzer", "axis discards Blitz", "axis returns Panzer"):
        game.adjust(text)
    axis = game.view().player("axis")
    assert (axis.lost, names(axis.discards), axis.deck_size) == ((), ["Blitz"], 12)
    assert run(game, "draw").outcomes()["Panzer"] == Fraction(3, 12)


def test_an_unnamed_card_can_be_moved():
    start = {"to_act": "axis", "axis": {"lost": 1, "discards": 1}}
    game = ta.Game(rules_of(position=start), manual=True)
    game.adjust("axis recovers Tiger")
    game.adjust("axis returns Probe")
    assert run(game, "draw").outcomes()["Probe"] == Fraction(1, 12)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("axis recovers Tiger", "no-card"),
        ("axis returns Blitz", "no-card"),
        ("axis discards Tiger", "no-card"),
        ("axis repairs Tiger", "no-card"),
        ("allies hits Tiger with Jeep", "number-not-open"),
        ("allies hits Panzer with Jeep", "not-placed"),
        ("allies hits Tiger with Advance", "not-combat-card"),
    ],
)
def test_a_refused_adjustment_changes_nothing(text, rule):
    game = ta.Game(rules_of(position=position(["Tiger"])), manual=True)
    before = game.view()
    with pytest.raises(ta.IllegalAction) as refusal:
        game.adjust(text)
    assert (refusal.value.rule, game.view()) == (rule, before)
