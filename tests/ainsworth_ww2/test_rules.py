"""The source's rules and our rulings, in the order of the game's page."""

import pytest

import tabletop_aids as ta
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard
from tests.ainsworth_ww2.support import AXIS, names, on_table, placing, position, run, scores, table
from tests.support import legal, refused

AXIS_ACTS, ALLIES_ACT = ta.Decision("axis"), ta.Decision("allies")
# Blitz gives four draws, and Rifles has a defence of 1, 2, 2.
BLITZ = position(allies=["Rifles"], commands=["Blitz"])
THREE_HITS = (
    "attack, Grenadiers, hit Rifles, attack, Scouts, hit Rifles, attack, Pioneers, hit Rifles"
)
# Axis, to act, has placed attacks 1, 2 and 3; Allies have Sherman (defence 1, 2, 3) and Rifles.
LINE = position(["Scouts", "Grenadiers", "Panzer"], ["Sherman", "Rifles"])


def unit(name, attack, copies=1):
    return CombatCard(name, attack, [1, 1, 1], copies=copies)


def test_axis_starts_and_turns_alternate():
    game = table()
    assert (game.pending, legal(game)) == (AXIS_ACTS, {"draw"})
    refused(game, "draw", "not-your-turn", seat="allies")
    assert run(game, placing("Panzer")).pending == ALLIES_ACT
    assert run(game, placing("Jeep")).pending == AXIS_ACTS
    assert [event.turn for event in game.events() if event.tag == "turn_began"] == [1, 2, 3]


def test_1_a_turn_is_one_draw_or_one_strike():
    game = table(LINE)
    assert legal(game) == {"draw", "strike Sherman with Grenadiers + Panzer + Scouts"}
    for action in ("place", "discard", "attack", "spot", "stop", "hit Rifles"):
        refused(game, action, "draw-first")
    run(game, "draw, Tiger")
    refused(game, "strike Sherman with Grenadiers + Panzer + Scouts", "place-or-discard")
    refused(game, "draw", "place-or-discard")


def test_1_every_draw_is_face_up():
    game = table("draw, Tiger")
    for seat in (None, "axis", "allies"):
        assert game.view(seat).drawn.name == "Tiger"
        assert str(game.events(seat)[-1]) == "axis drew Tiger."


def test_1_the_discard_pile_becomes_the_deck_only_when_a_draw_finds_it_empty():
    game = table(placing("-A", "-Jeep", "-B", "-Jeep"), axis=[unit("A", 1), unit("B", 2)])
    axis = game.view().player("axis")
    assert (names(axis.deck), names(axis.discards)) == ([], ["A", "B"])
    game.play("draw")
    assert game.outcomes() == {"A": 0.5, "B": 0.5}
    assert str(game.events()[-1]) == "The axis deck is reshuffled."


def test_1_a_discarded_card_cannot_come_before_the_reshuffle():
    game = table(placing("-Tiger", "-Jeep"), "draw")
    with pytest.raises(ta.IllegalAction, match="Tiger cannot come"):
        game.enter("Tiger")


def test_2_a_combat_card_is_placed_or_discarded_and_only_placed_ones_score():
    game = table("draw, Tiger")
    assert legal(game) == {"place", "discard"}
    run(game, "place", placing("-Sherman", "Panzer", "Rifles"))
    assert scores(game) == [9, 2]
    assert names(game.view().player("allies").discards) == ["Sherman"]


@pytest.mark.parametrize(("target", "won"), [(8, True), (9, True), (10, False)])
def test_2_reaching_the_target_wins_at_once(target, won):
    game = table(position(["Tiger"], drawn="Panzer"), "place", target=target)
    assert game.pending == (
        ta.Over("axis", "target", {"axis": 1, "allies": -1}) if won else ALLIES_ACT
    )


def test_3_a_command_gives_that_many_draws_which_may_mix_attack_and_spot():
    game = table("draw, Blitz")
    for left, step in zip(
        (4, 3, 2, 1),
        ("attack, Tiger", "spot, Jeep", "attack, Panzer, discard", "spot, Rifles"),
        strict=True,
    ):
        assert (game.view().draws_left, legal(game)) == (left, {"attack", "spot", "stop"})
        run(game, step)
    assert game.pending == ALLIES_ACT
    assert names(game.view().player("axis").discards) == ["Tiger", "Panzer", "Blitz"]
    assert scores(game) == [0, 3]


def test_3_stop_ends_the_turn():
    game = table("draw, Blitz")
    assert "Blitz has 4 draws left" in refused(game, "place", "command-in-force")
    assert run(game, "stop").pending == ALLIES_ACT
    assert names(game.view().player("axis").discards) == ["Blitz"]


def test_3_attack_and_spot_need_a_card_in_the_deck_or_discard_pile():
    game = table("draw, Go", axis=[CommandCard("Go", 3)], allies=[unit("Only", 1)])
    assert legal(game) == {"spot", "stop"}
    assert "axis" in refused(game, "attack", "no-card")
    assert legal(run(game, "spot, Only")) == {"stop"}
    assert "allies" in refused(game, "spot", "no-card")


def test_3_attack_and_spot_reshuffle_the_deck_that_they_draw_from():
    decks = {"axis": [unit("A", 5), CommandCard("Go", 3)], "allies": [unit("B", 2)]}
    game = table(placing("-A", "-B"), "draw, Go, attack, A, spot", **decks)
    assert [each.source for each in game.events() if each.tag == "reshuffled"] == ["axis", "allies"]
    assert (game.pending.source, game.pending.seat) == ("allies", "axis")


def test_4_a_matching_card_may_hit_or_be_discarded():
    game = table(LINE, "draw, Blitz, attack, Panzer")
    assert legal(game) == {"hit Sherman", "discard"}
    assert "has 1, 2 and 2 open" in refused(game, "hit Rifles", "number-not-open")
    assert "allies side has no Jeep" in refused(game, "hit Jeep", "not-placed")
    refused(game, "place", "hit-or-discard")
    assert run(game, "discard").view().draws_left == 3


def test_4_a_card_that_matches_no_open_number_is_discarded_at_once():
    game = table(BLITZ, "attack, Scouts, hit Rifles, attack, Scouts")
    assert legal(game) == {"attack", "spot", "stop"}
    assert names(game.view().player("axis").discards) == ["Scouts"]


def test_4_a_hit_covers_one_number_scores_nothing_and_stays():
    game = table(BLITZ, "attack, Grenadiers, hit Rifles, stop", placing("-Jeep"))
    assert on_table(game, "allies") == [("Rifles", 1, (1, 2))]
    assert scores(game) == [0, 2]


def test_4_the_third_hit_defeats_the_card_and_ends_the_turn():
    game = table(BLITZ, THREE_HITS)
    axis, allies = game.view().players
    assert (allies.placed, allies.score, names(allies.lost)) == ((), 0, ["Rifles"])
    assert names(allies.deck + allies.discards).count("Rifles") == 3
    assert sorted(names(axis.discards)) == ["Blitz", "Grenadiers", "Pioneers", "Scouts"]
    assert game.pending == ALLIES_ACT


def test_4_with_the_option_the_remaining_draws_go_on():
    game = table(BLITZ, THREE_HITS, defeat_ends_command=False)
    assert (game.pending, game.view().draws_left) == (AXIS_ACTS, 1)
    assert run(game, "attack, Panzer").pending == ALLIES_ACT


def test_5_a_command_drawn_by_attack_starts_its_own_count():
    assert table("draw, Blitz, attack, Probe").view().draws_left == 1
    assert table("draw, Probe, attack, Blitz").view().draws_left == 4


def test_5_spent_commands_are_held_aside_until_the_turn_ends():
    game = table("draw, Probe, attack, Blitz, attack, A, attack", axis=[*AXIS[-2:], unit("A", 1)])
    assert game.outcomes() == {"A": 1}
    assert names(game.view().commands) == ["Probe", "Blitz"]
    run(game, "A, stop")
    assert names(game.view().player("axis").discards) == ["A", "Probe", "Blitz"]


def test_6_a_spotted_card_is_a_target_and_scores_for_the_enemy():
    game = table("draw, Blitz, spot, Sherman, attack, Scouts, hit Sherman")
    assert on_table(game, "allies") == [("Sherman", 1, (2, 3))]
    assert scores(game) == [0, 3]


def test_6_spotting_can_lose_the_game():
    over = table("draw, Blitz, spot, Sherman, spot, Rifles", target=5).pending
    assert (over.winner, over.reason) == ("allies", "target")


def test_6_with_the_option_spotted_cards_score_nothing_but_can_strike():
    spotting = "draw, Blitz, spot, Sherman, spot, Rifles, spot, Jeep, stop"
    game = table(position(["Scouts"]), spotting, target=5, spotted_score=False)
    assert scores(game) == [1, 0]
    assert scores(run(game, "strike Scouts with Jeep + Rifles + Sherman")) == [0, 0]


def test_6_a_spotted_command_goes_to_the_enemy_pile_and_ends_the_turn():
    game = table("draw, Blitz, spot, Advance")
    assert [names(player.discards) for player in game.view().players] == [["Blitz"], ["Advance"]]
    assert game.pending == ALLIES_ACT


def test_7_a_strike_spends_three_cards_and_sends_all_hits_home():
    game = table(
        LINE,
        "draw, Probe, attack, Pioneers, hit Sherman",
        "draw, Advance, attack, Jeep, hit Panzer, stop",
        "strike Sherman with Scouts + Grenadiers + Panzer",
    )
    axis, allies = game.view().players
    assert sorted(names(axis.discards)) == ["Grenadiers", "Panzer", "Pioneers", "Probe", "Scouts"]
    assert names(allies.discards) == ["Advance", "Jeep"]
    assert (axis.placed, axis.lost, names(allies.lost)) == ((), (), ["Sherman"])
    assert (scores(game), game.pending) == ([0, 2], ALLIES_ACT)


@pytest.mark.parametrize(
    ("strike", "rule", "words"),
    [
        ("Rifles with Scouts + Grenadiers + Panzer", "numbers-differ", "needs 1, 2 and 2"),
        ("Rifles with Scouts + Grenadiers + Grenadiers", "not-placed", "only 1 copy of Grenadiers"),
        ("Rifles with Scouts + Grenadiers + Pioneers", "not-placed", "axis side has no Pioneers"),
        ("Rifles with Scouts + Grenadiers + Blitz", "not-placed", "axis side has no Blitz"),
        ("Panzer with Scouts + Grenadiers + Panzer", "not-placed", "allies side has no Panzer"),
        ("Sherman with Scouts + Grenadiers", "three-cards", "not 2"),
    ],
)
def test_7_a_strike_needs_three_own_cards_with_the_three_numbers(strike, rule, words):
    assert words in refused(table(LINE), f"strike {strike}", rule)


@pytest.mark.parametrize(("attack", "winner"), [(2, "axis"), (3, None), (4, "allies")])
def test_8_scores_decide_when_a_side_has_no_combat_card_left(attack, winner):
    decks = {"axis": [unit("A", 3, copies=2)], "allies": [unit("B", attack), CommandCard("Go", 1)]}
    over = table(placing("A", "B"), **decks).pending
    assert (over.winner, over.reason) == (winner, "no-combat-cards")


def test_8_it_is_checked_for_both_sides_and_only_when_a_turn_ends():
    game = table("draw, Blitz, spot, B", allies=[unit("B", 2)])
    assert game.pending == AXIS_ACTS
    assert str(run(game, "stop").pending) == "allies wins (no-combat-cards)"


def test_8_the_target_comes_first():
    assert table(placing("A"), axis=[unit("A", 3)], target=3).pending.reason == "target"


@pytest.mark.parametrize(
    ("last", "winner"), [("-Panzer", "allies"), ("Scouts", None), ("Tiger", "axis")]
)
def test_9_scores_decide_at_the_turn_limit(last, winner):
    over = table(placing("-Scouts", "Jeep", last), turn_limit=3).pending
    assert (over.winner, over.reason) == (winner, "turn-limit")


def test_9_the_limit_is_200_turns():
    game = ta.Game(table().rules, seed=1)
    ta.play_out(game, lambda view, actions, rng: actions[-1])  # draw, then discard or stop
    assert (game.view().turn, game.pending.winner) == (200, None)
