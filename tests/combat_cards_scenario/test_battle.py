"""The stand-in base game, hidden cards, and the contract."""

import copy
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc
from tabletop_aids.play.internals import state_of
from tests.combat_cards_scenario.battles import (
    ELIMINATED,
    FALL_BACK,
    HAND,
    NO_EFFECT,
    PLAIN,
    SHAKEN,
    SWITCHES,
    attack,
    battle,
    end_turn,
    scenario,
    unit,
)
from tests.support import legal, refused

US, FOE = unit("A", "Infantry", 0, 0), unit("P", "Infantry", 4, 0)
RESERVE = unit("Z", "Armored", 8, 4)
SKIRMISH = scenario(
    "..w.h.\n.^.xf.\n.h....",
    *(unit("A", "Command", 0, 0), unit("B", "Cavalry", 0, 2), unit("C", "Heavy Weapon", 1, 1)),
    *(unit("P", "Scouts", 5, 0), unit("Q", "Infantry", 4, 1), unit("R", "Creatures", 5, 2)),
    objectives=[(4, 0)],
)
ALL_ON = dict.fromkeys(SWITCHES, True)


def test_the_stand_in_keeps_the_base_games_facts():
    game = ta.Game(cc.Rules(), seed=1)
    assert [(each.hand_size, each.deck_size) for each in game.view().players] == [(6, 66)] * 2
    assert len(game.rules.card_faces()) == 2 * 72
    assert len({card.action for card in game.rules.cards.deck}) == 7
    costs = {"Infantry": 2, "Command": 2, "Heavy Weapon": 3}
    costs |= {"Mechanized": 4, "Fire Support": 4, "Armored": 4}
    assert {name: cc.unit_type(name).cost for name in costs} == costs
    assert not any(cc.unit_type(name).can("Open Fire") for name in ("swarms", "creatures"))
    assert cc.unit_type("creatures").protection == 2


def test_set_up_deals_to_blue_then_red_then_tosses():
    game = ta.Game(cc.Rules(hand_size=1), manual=True)
    for source, outcome in [("blue", "Aim"), ("red", "Hide"), ("coin", "red")]:
        assert game.pending.source == source
        game.enter(outcome)
    assert (game.pending, game.view().first) == (ta.Decision("red"), "red")


# Moving


def test_a_move_is_the_unit_and_then_the_square():
    game = battle(".x...\n.....", US, unit("B", "Infantry", 0, 1), FOE)
    refused(game, "move 1,1", "no-unit-acting")
    refused(game, "play Dash on A", "not-in-hand")
    refused(game, "play Creep on P", "not-your-unit")
    game.play("play Creep on A")
    assert legal(game) == {"move 1,1", "move 2,1"}
    assert game.view("red").reach == ((1, 1), (2, 1))
    for square, rule in [
        ("1,0", "square-filled"),
        ("0,1", "square-filled"),
        ("2,0", "way-blocked"),
        ("3,1", "too-far"),
        ("5,0", "off-board"),
    ]:
        refused(game, f"move {square}", rule)
    refused(game, "target P", "finish-first")
    game.play("Move to (1, 1)")
    assert (game.view().unit("A").square, game.view().unit("A").facing) == ((1, 1), "south-east")


def test_a_hemmed_in_unit_is_offered_only_what_it_can_finish():
    game = battle("...", unit("A", "Armored", 0, 0), unit("P", "Infantry", 1, 0))
    refused(game, "play Race on A", "hemmed-in")
    game.play("play Charge on A")
    assert legal(game) == {"target P"}
    friends = [unit(name, "Infantry", column, 0) for column, name in enumerate("BC", 1)]
    game = battle(".....", unit("A", "Armored", 0, 0), *friends, FOE)
    refused(game, "play Creep on A", "hemmed-in")
    game.play("play Race on A")
    assert legal(game) == {"move 3,0"}


# Fire


def test_each_result():
    def after(card):
        game = battle(PLAIN, US, FOE, RESERVE)
        attack(game, card)
        assert [each.name for each in game.view().player("blue").discards] == ["Aim", card]
        return [(each.square, each.shaken) for each in game.view().units if each.name == "P"]

    assert after(NO_EFFECT) == [((4, 0), False)]
    assert after(SHAKEN) == [((4, 0), True)]
    assert after(FALL_BACK) == [((6, 1), True)]
    assert after(ELIMINATED) == []


@pytest.mark.parametrize(
    ("board", "target", "modifiers", "result"),
    [
        (".....", unit("P", "Mechanized", 4, 0), {"outmatched": -1}, "No Effect"),
        (".....", unit("P", "Infantry", 4, 0, "north-east"), {"rear": 1}, "Fall Back"),
        (".....", unit("P", "Infantry", 4, 0, "north"), {}, "Shaken"),
        (".....", unit("P", "Armored", 4, 0, "east"), {"outmatched": -1, "rear": 1}, "Shaken"),
        ("....w", unit("P", "Armored", 4, 0), {"outmatched": -1, "cover": -1}, "No Effect"),
        (".....", unit("P", "Infantry", 4, 0, dug_in=True), {"dug_in": -1}, "No Effect"),
        ("....^", unit("P", "Infantry", 4, 0, shaken=True), {"shaken": 1}, "Fall Back"),
    ],
)
def test_modifiers_move_the_result(board, target, modifiers, result):
    (event,) = attack(battle(board, US, target), SHAKEN)
    assert (event.drawn, event.modifiers, event.result) == ("Shaken", modifiers, result)


def test_why_a_target_is_refused():
    foes = unit("Q", "Infantry", 0, 2), unit("R", "Infantry", 5, 0), unit("S", "Infantry", 1, 0)
    hidden = unit("P", "Infantry", 3, 1, concealed=True)
    game = battle("......\nw..w..\n......", US, hidden, *foes)
    game.play("play Aim on A")
    assert legal(game) == {"target S"}
    assert refused(game, "target Q", "out-of-sight") == "(0, 1) blocks the line from A to Q"
    assert refused(game, "target R", "out-of-range") == "A's range is 4, but R is 5 away"
    refused(game, "target P", "concealed")
    refused(game, "target A", "not-an-enemy")


def test_a_shaken_unit_can_only_recover():
    game = battle(PLAIN, unit("A", "Infantry", 0, 0, shaken=True), FOE)
    assert {each for each in legal(game) if each.endswith(" A")} == {
        "play Rally on A",
        "command Recover on A",
    }
    refused(game, "play Aim on A", "shaken")
    game.play("play Rally on A")
    assert not game.view().unit("A").shaken


@pytest.mark.parametrize(
    ("actions", "concealed"),
    [
        (("play Creep on A", "move 1,0"), True),
        (("play Creep on A", "move 0,1"), False),
        (("play Charge on A", "move 1,0"), False),
        (("play Aim on A", "target P"), False),
    ],
)
def test_concealment_lasts_through_a_cautious_move_in_cover(actions, concealed):
    game = battle("ww\n..\n..", US, unit("P", "Infantry", 0, 2))
    refused(game, "play Trench on A", "wrong-terrain")
    game.play("play Hide on A")
    end_turn(game)
    end_turn(game)
    refused(game, "command Conceal on A", "already-so")
    game.play(*actions)
    assert game.view().unit("A").concealed is concealed


def test_moving_ends_being_dug_in():
    game = battle(PLAIN, unit("A", "Infantry", 0, 0, dug_in=True), FOE)
    game.play("play Creep on A", "move 1,0")
    assert not game.view().unit("A").dug_in


# Assault


def test_an_assault_may_only_move():
    game = battle(PLAIN, US, FOE)
    game.play("play Charge on A")
    refused(game, "target P", "no-contact")
    game.play("move 2,0")
    assert game.view().phase == "actions"


def test_a_defender_that_is_not_shaken_strikes_back_from_its_own_deck():
    game = battle("....w", unit("A", "Infantry", 1, 0), FOE)
    game.play("play Charge on A", "move 3,0", "target P")
    game.enter(NO_EFFECT)
    assert game.events()[-1].modifiers == {}
    assert game.pending == ta.Chance("red", "red", "combat result")
    game.enter(ELIMINATED)
    assert (game.pending.winner, game.pending.reason) == ("red", "army-broken")
    game.undo()
    game.undo()
    game.enter(SHAKEN)
    assert game.pending == ta.Decision("blue")


# Situations


def test_orders_give_each_near_unit_a_free_action_this_turn():
    near = unit("B", "Civilians", 2, 1), unit("C", "Infantry", 0, 2)
    game = battle(PLAIN, unit("A", "Command", 0, 0), *near, unit("D", "Infantry", 3, 0), RESERVE)
    game.play("use Race on A", "order Dig In on B")
    assert "play Creep on A" in legal(game)
    refused(game, "order Dig In on D", "no-orders")
    refused(game, "order Assault on B", "no-orders")
    refused(game, "use Charge on A", "no-target")
    view = game.view("blue")
    assert view.player("blue").commands == 2
    worth_a_look = set(map(str, game.rules.shortlist(view, game.legal_actions())))
    assert {"order Dig In on C", "play Trench on C"} & worth_a_look == {"order Dig In on C"}
    end_turn(game)
    end_turn(game)
    refused(game, "order Dig In on C", "no-orders")


def test_reconnaissance_uncovers_a_unit_and_helps_attacks_this_turn():
    foe = unit("P", "Infantry", 4, 0, concealed=True)
    game = battle("....w", US, unit("B", "Scouts", 1, 0), foe, scouts=True)
    refused(game, "play Aim on A", "no-target")
    game.play("use Hide on B", "target P")
    refused(game, "use Creep on B", "no-target")
    assert attack(game, NO_EFFECT)[0].modifiers == {"spotted": 1, "cover": -1}
    end_turn(game)
    assert not game.view().unit("P").spotted


def test_opportunity_fire_can_stop_an_assault():
    game = battle(PLAIN, unit("A", "Infantry", 1, 0), FOE, RESERVE, reactions=True)
    refused(game, "use Trench on A", "nothing-to-answer")
    game.play("play Charge on A", "move 3,0")
    assert legal(game, "red") == {"use Trench on P", "use Trench on Z", "pass"}
    refused(game, "command Open Fire on P", "react-or-pass")
    refused(game, "use Aim on P", "react-or-pass")
    refused(game, "use Volley on P", "not-in-hand")
    unanswered = game.copy()
    unanswered.play("pass")
    assert legal(unanswered, "blue") == {"target P"}
    game.play("use Trench on P")
    game.enter(SHAKEN)
    assert (game.pending, game.view().phase) == (ta.Decision("blue"), "actions")
    assert game.view().player("red").hand_size == 6


def test_being_asked_to_react_reveals_nothing():
    seen = []
    for red_hand in (HAND, [card.replace("Trench", "Aim") for card in HAND]):
        game = battle(PLAIN, US, FOE, reactions=True, red_hand=red_hand)
        game.play("play Creep on A", "move 1,0")
        assert game.pending == ta.Decision("red")
        asked = game.view("blue")
        game.play("pass")
        seen.append((asked, game.view("blue"), game.events("blue")))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("board", "reactions"), [("..w..", True), (".....", False)])
def test_no_question_out_of_sight_or_without_reactions(board, reactions):
    game = battle(board, US, FOE, reactions=reactions)
    game.play("play Creep on A", "move 1,0")
    assert game.pending == ta.Decision("blue")


# The end


def test_an_army_breaks_past_half_its_points():
    foes = FOE, unit("Q", "Infantry", 3, 1)
    game = battle(PLAIN, US, unit("B", "Infantry", 0, 1), *foes)
    attack(game, ELIMINATED)
    game.play("command Open Fire on B")
    refused(game, "target P", "eliminated")
    game.play("target Q")
    game.enter(ELIMINATED)
    assert (game.pending.winner, game.pending.reason) == ("blue", "army-broken")


@pytest.mark.parametrize(("objectives", "winner"), [((), "blue"), ([(8, 4)], "red")])
def test_the_turn_limit_scores_losses_and_objectives(objectives, winner):
    game = battle(PLAIN, US, FOE, RESERVE, turn_limit=1, objectives=objectives)
    attack(game, ELIMINATED)
    game.play("pass")
    assert [player.score for player in game.view().players] == [2, 3 * len(objectives)]
    assert (game.pending.winner, game.pending.reason) == (winner, "turn-limit")


# Hidden cards


def test_a_reshuffle_shows_the_hand_that_it_found():
    names = ("Ace", "Bow", "Cap", "Dot")
    cards = cc.Cards([cc.Card(name, action="Dig In", result="No Effect") for name in names])
    game = battle(PLAIN, US, FOE, cards=cards, hand=names[:3], red_hand=names[:3])
    refused(game, "use Ace on A", "not-on-card")
    game.play("discard Ace", "discard Bow", "pass")
    game.enter("Dot")
    game.enter("Ace")
    for viewer in ("red", None):
        assert [card.name for card in game.view(viewer).player("blue").known] == ["Cap", "Dot"]
    hands = Counter(
        card.name for seed in range(12) for card in game.sample("red", seed=seed).view("blue").hand
    )
    assert hands["Cap"] == hands["Dot"] == hands["Ace"] + hands["Bow"] == 12
    assert hands["Ace"] * hands["Bow"] > 0
    end_turn(game)
    game.play("play Cap on A")
    assert [card.name for card in game.view("red").player("blue").known] == ["Dot"]


def test_the_display_has_the_map_and_only_the_viewers_hand():
    game = battle("..h..", US, FOE, hand=["Creep"], red_hand=["Volley"])
    game.play("play Creep on A")
    for drawn in (str(game.view("blue")), game._repr_html_()):
        assert "Volley" not in drawn
        assert "A can move here" in drawn
    assert "Volley" in str(game.view("red"))
    assert "(A)>" in str(game.view("red"))


# The contract


@pytest.mark.parametrize(
    "options",
    [
        ALL_ON | {"cavalry_commands": True},
        *(ALL_ON | {name: False} for name in SWITCHES),
        {"reactions": False, "hand_size": 1},
    ],
    ids=["all-on", *SWITCHES, "reactions"],
)
def test_the_contract_holds_with_each_switch_on_and_off(options):
    deck = [attrs.evolve(card, copies=1) for card in cc.Rules().cards.deck[::2]]
    rules = cc.Rules(scenario=SKIRMISH, cards=cc.Cards(deck), turn_limit=4, **options)
    ta.testing.check_rules(rules, games=1, seed=len(str(options)))


def every_action(rules):
    units = [each.name for each in (*rules.scenario.blue.units, *rules.scenario.red.units)]
    cards = [card.name for card in rules.cards.deck]
    deeds = {part for card in rules.cards.deck for part in (card.action, card.situation)}
    for kinds, names in (((cc.Play, cc.Use), cards), ((cc.Command, cc.Order), deeds)):
        yield from (kind(name, each) for kind in kinds for name in names for each in units)
    yield from (cc.Move((column, row)) for column in range(7) for row in range(4))
    yield from map(cc.Face, ("north", "north-east", "east", "south-east"))
    yield from map(cc.Face, ("south", "south-west", "west", "north-west"))
    yield from (*map(cc.Target, units), *map(cc.Discard, cards), cc.Pass())


@pytest.mark.parametrize("squares", [True, False])
def test_exactly_the_listed_actions_are_accepted(squares):
    rules = cc.Rules(scenario=SKIRMISH, turn_limit=10, **ALL_ON | {"squares": squares})
    candidates, rng, state = list(every_action(rules)), random.Random(3), rules.start()
    while not isinstance(pending := state.pending(), ta.Over):
        if isinstance(pending, ta.Chance):
            state.resolve(state.pick(rng.random()))
            continue
        (seat,) = pending.seats
        accepted = {each for each in candidates if state.why_not(seat, each) is None}
        assert accepted == set(state.actions(seat))
        state.apply(seat, rng.choice(state.actions(seat)))


def test_a_deep_copy_shares_the_tables():
    state = state_of(ta.Game(cc.Rules(scenario=SKIRMISH), seed=1))
    assert copy.deepcopy(state).lookups is state.lookups


@pytest.mark.parametrize("name", ["on", "A on B", '"A"', "pass", "3,4", "<b>Ąb</b> c"])
def test_any_name_round_trips(name):
    cards = cc.Cards([cc.Card(name, action="Open Fire", result="shaken", copies=9)])
    blue = cc.Army("militia", [cc.Placement(name, "infantry", (0, 0), "east")])
    rules = cc.Rules(scenario=attrs.evolve(scenario(PLAIN, US, FOE), blue=blue), cards=cards)
    for action in (
        *(kind(name, name) for kind in (cc.Play, cc.Use)),
        *(kind("Dig In", name) for kind in (cc.Command, cc.Order)),
        *(kind(name) for kind in (cc.Target, cc.Discard)),
    ):
        assert rules.parse(str(action)) == action
    assert "<b>" not in ta.Game(rules, seed=1).view("blue")._repr_html_()


WORDS = 'play use command order move face target discard pass on to A P Aim Assault ne 3 , ( ) " -'
GAME = battle(PLAIN, US, FOE)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=5))
def test_any_text_is_an_action_or_an_error(words):
    refusal = GAME.why_not(" ".join(words))
    assert refusal or str(GAME.rules.parse(" ".join(words))) in legal(GAME)


@pytest.mark.parametrize("name", cc.scenarios())
def test_greedy_beats_random_with_seats_swapped(name):
    rules = cc.Rules(scenario=cc.scenario(name))
    wins = 0
    for seat, other in (("blue", "red"), ("red", "blue")):
        wins += ta.simulate(rules, bots={seat: "greedy", other: "random"}, games=10, seed=1).wins[
            seat
        ]
    assert wins >= 0.7 * 20
