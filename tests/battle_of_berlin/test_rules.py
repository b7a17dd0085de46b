"""The rulings, played at a table where the test deals every card."""

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.support import legal, refused

CARDS = berlin.Rules().cards
ROW = ["Minefields", "Berlin Suburbs", "Suicide Aircraft", "Ninth Army"]
PLAIN = ["Red Army", "Soviet Vengeance", "Soviet Momentum", "Breakthrough"]


def first_turn(hand, **options):
    """Give zhukov's first Attack phase, with this hand, against ROW."""
    players = {"zhukov": {"hand": hand}, "koniev": {"hand": 0}}
    position = {"to_act": "zhukov", "front_row": ROW, **players}
    return ta.Game(berlin.Rules(position=position, **options), manual=True)


def small(russian=(), **options):
    """Start a game of plain cards, in which any Russian card captures any German one."""
    cards = berlin.Cards(
        russian=russian or [berlin.RussianCard("Rifles", 9, copies=30)],
        front_line=[berlin.GermanCard("Trench", 1, copies=30)],
        city_defense=[berlin.GermanCard("House", 1, copies=30)],
        objectives=CARDS.objectives,
    )
    options = {"front_goal": 1, "city_goal": 1, "opening_hand": 1} | options
    game = ta.Game(berlin.Rules(cards=cards, **options), seed=1, manual={"coin"})
    game.enter("zhukov")
    return game


def test_set_up_deals_to_zhukov_then_koniev_then_flips_the_coin():
    log = ta.Game(berlin.Rules(), seed=1).log
    steps = [(step.source, step.seat) for step in log]
    deal = [("russian", "zhukov")] * 3 + [("russian", "koniev")] * 3
    first_turn = [("front_line", None)] * 4 + [("russian", log[6].text)] * 3
    assert steps == [*deal, ("coin", None), *first_turn]


def test_a_turn_has_any_number_of_captures_and_only_pass_ends_it():
    table = first_turn(PLAIN[:2])
    table.play("capture Minefields with Red Army", "capture Ninth Army with Soviet Vengeance")
    assert legal(table) == {"pass"}
    assert len(table.view().front_row) == 2
    table.play("pass")
    table.enter("Strong Points", "Panzer Corps")
    assert table.pending == ta.Chance("russian", "koniev", "Logistics phase")


def test_captures_can_be_limited():
    table = first_turn(PLAIN, captures_per_turn=1)
    table.play("capture Minefields with Red Army")
    assert legal(table) == {"pass"}
    refused(table, "capture Berlin Suburbs with Breakthrough", "capture-limit")


@pytest.mark.parametrize(("city_opens", "city_row"), [("either", 4), ("both", 0)])
def test_the_city_opens_for_one_and_the_front_closes_for_both(city_opens, city_row):
    game = small(city_opens=city_opens)
    game.play("capture Trench with Rifles")
    assert game.view().city_row == ()
    game.play("pass")
    assert (len(game.view().front_row), len(game.view().city_row)) == (4, city_row)
    game.play("capture Trench with Rifles", "pass")
    assert (len(game.view().front_row), len(game.view().city_row)) == (3, 4)


def test_captures_come_in_order_and_each_player_has_his_own_zitadelle():
    game = small()
    refused(game, "capture Reichstag with Rifles", "capture-order")
    game.play("capture Trench with Rifles")
    refused(game, "capture Trench with Rifles", "capture-order")
    refused(game, "capture House with Rifles", "not-in-row")
    game.play("pass")
    game.play("capture Trench with Rifles", "capture House with Rifles")
    refused(game, "capture House with Rifles", "capture-order")
    refused(game, "capture Reichstag with Rifles", "capture-order")
    game.play("capture Zitadelle with Rifles", "pass")
    game.play("discard Rifles", "capture House with Rifles", "capture Zitadelle with Rifles")
    game.play("capture Reichstag with Rifles")
    assert game.pending == ta.Over("zhukov", "reichstag", {"zhukov": 1, "koniev": -1})


def test_the_force_must_be_greater_and_overpaying_is_legal():
    table = first_turn(["Advance", "Highway", "Thrust Deep"])
    message = refused(table, "capture Minefields with Highway + Advance", "force-too-low")
    assert message == "Advance + Highway give force 4; Minefields needs more than 5"
    refused(table, "capture Minefields with Thrust Deep", "force-too-low")
    assert {action for action in legal(table) if "Minefields" in action} == {
        "capture Minefields with Advance + Thrust Deep",
        "capture Minefields with Highway + Thrust Deep",
        "capture Minefields with Advance + Highway + Thrust Deep",
    }


def test_only_cards_in_hand_and_targets_in_the_row_count():
    table = first_turn(PLAIN)
    refused(table, "capture Minefields with Advance", "not-in-hand")
    refused(table, "capture Minefields with Red Army + Red Army", "not-in-hand")
    refused(table, "capture Panzer Corps with Soviet Vengeance", "not-in-row")
    refused(table, "play Red Army", "not-playable")
    refused(table, "discard Red Army", "no-discard-due")


def test_a_forbidden_card_cannot_even_be_added_to_a_payment():
    table = first_turn(["Red Army", "May Day", "Set Piece Offensive"])
    message = refused(table, "capture Minefields with Red Army + May Day", "card-note")
    assert (
        message
        == "to use May Day you must have captured at least 7 City Defense cards, but you have 0"
    )
    refused(table, "capture Minefields with Red Army + Set Piece Offensive", "no-force")


FRONT_ONLY = [
    "Defeat Enemy on Open Field",
    "Spearheads",
    "Begin Offensive",
    "Powerful Mobile Forces",
    "Fixing Attacks",
    "Encircle Berlin",
    "Highway",
    "Shatter German Divisions",
    "Pour Tanks through Gaps",
]
# For each note, the numbers of earlier captures (10 Front, 8 City, 2 objectives) that allow it.
ALLOWED = {
    **dict.fromkeys(FRONT_ONLY, range(10)),
    **dict.fromkeys(["Tighten the Noose", "Railway Tunnels"], range(10, 18)),
    **dict.fromkeys(["Hitler commits Suicide", "May Day", "Surrender Negotiations"], range(17, 20)),
    "Secure Bridgehead": range(5),
    "Expand Bridgehead": range(7),
    "German Armies Retreat": range(7, 20),
    "Set Piece Offensive": range(0),
}


def test_every_card_note_at_every_point_of_the_race():
    for progress in range(20):
        rows = {"front_row": ["Minefields"], "city_row": ["Garrison"] * (progress >= 10)}
        for card in CARDS.russian:
            hand = list({"Breach Enemy Defenses", card.name})
            players = {"zhukov": {"captured": progress, "hand": hand}, "koniev": {"hand": 0}}
            game = ta.Game(berlin.Rules(position={"to_act": "zhukov", **rows, **players}))
            payable = any(card.name in getattr(move, "cards", ()) for move in game.legal_actions())
            assert payable == (progress in ALLOWED.get(card.name, range(20))), (card, progress)


def test_logistics_discards_down_one_card_at_a_time_face_up():
    table = first_turn(PLAIN, hand_limit=2)
    assert legal(table) == {f"discard {name}" for name in PLAIN}
    assert "4 cards" in refused(table, "pass", "discard-first")
    table.play("discard Red Army")
    refused(table, "pass", "discard-first")
    table.play("discard Breakthrough")
    assert "pass" in legal(table)
    assert [card.name for card in table.view("koniev").discards] == ["Red Army", "Breakthrough"]


def test_an_empty_deck_takes_the_discards_and_with_none_the_draw_is_skipped():
    game = small([berlin.RussianCard("Rifles", 9, copies=5)])
    game.play("capture Trench with Rifles")
    assert (game.view().deck_size, len(game.view().discards)) == (0, 1)
    game.play("pass")
    assert game.pending == ta.Decision("koniev")
    assert [player.hand_size for player in game.view().players] == [3, 2]


def test_set_piece_offensive_draws_two_and_is_discarded_when_the_turn_ends():
    table = first_turn([*PLAIN, "Set Piece Offensive"])
    table.play("play Set Piece Offensive")
    table.enter("Advance", "Highway")
    view = table.view("zhukov")
    assert (len(view.hand), view.discards, view.phase) == (6, (), "attack")
    table.play("pass")
    assert [card.name for card in table.view().discards] == ["Set Piece Offensive"]
    assert len(table.view("zhukov").hand) == 6


def test_set_piece_offensive_waits_for_the_attack_phase():
    table = first_turn(["Red Army", "Set Piece Offensive"], hand_limit=1)
    refused(table, "play Set Piece Offensive", "discard-first")


def test_nobody_wins_at_the_turn_limit():
    game = ta.Game(berlin.Rules(), seed=1)
    over = ta.play_out(game, lambda view, actions, rng: actions[-1])
    assert over == ta.Over(None, "turn-limit", {"zhukov": 0, "koniev": 0})
    assert sum(step.text == "pass" for step in game.log) == 200


def test_the_second_player_can_get_extra_cards():
    game = small(second_player_cards=2)
    assert [player.hand_size for player in game.view().players] == [1 + 3, 1 + 2]


def test_samples_keep_the_cards_that_a_reshuffle_gave_away():
    game = ta.Game(berlin.Rules(), seed=5)
    ta.play_out(game, "random")
    draws = [at for at, step in enumerate(game.log) if step.source == "russian"]
    reshuffled = game.at(draws[51] + 1)
    drawer = game.log[draws[51]].seat
    (waiting,) = set(game.rules.seats) - {drawer}
    held = reshuffled.view(waiting).hand
    assert held
    assert {reshuffled.sample(drawer, seed=n).view(waiting).hand for n in range(10)} == {held}
    hands = [set(reshuffled.sample(waiting, seed=n).view(drawer).hand) for n in range(20)]
    kept = set(game.at(draws[51]).view(drawer).hand)
    assert set.intersection(*hands) == kept


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"front_goal": 19}, "38 Front Line cards"),
        ({"city_goal": 13}, "26 City Defense cards"),
        ({"hand_limit": 11}, "reach 15 cards"),
        ({"opening_hand": 6, "second_player_cards": 6}, "reach 15 cards"),
        ({"draw": 0}, "from 1"),
        ({"turn_limit": 10**9}, "10,000"),
        ({"hand_limit": True}, "whole number"),
        ({"city_opens": "never"}, "'either' or 'both'"),
        ({"cards": "deck.yaml"}, "Cards"),
    ],
)
def test_unplayable_options_are_refused_with_the_reason(options, reason):
    with pytest.raises(ta.OptionError, match=reason):
        attrs.evolve(berlin.Rules(), **options)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"objectives": [berlin.GermanCard("Bunker", 60)]}, "Bunker needs a force of more than 60"),
        ({"russian": [berlin.RussianCard("Scouts", 1, copies=20)]}, "no hand can beat"),
        ({"russian": [berlin.RussianCard("Tanks", 10, only="front_line", copies=9)]}, "City"),
        ({"russian": [berlin.RussianCard("Tanks", 10, min_front=1, copies=9)]}, "after 0"),
        ({"russian": CARDS.russian[:5]}, "opening hands need 6"),
        (
            {"front_line": [*CARDS.front_line, berlin.GermanCard("Wall", 99, copies=4)]},
            "could block the whole Front Line row",
        ),
    ],
)
def test_unplayable_cards_are_refused_with_the_reason(change, reason):
    with pytest.raises(ta.OptionError, match=reason):
        berlin.Rules(cards=attrs.evolve(CARDS, **change))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"front_goal": 2, "city_goal": 0, "hand_limit": 8, "draw": 5, "row_size": 1},
        {"front_goal": 0, "city_goal": 2, "opening_hand": 0, "captures_per_turn": 1},
        {"front_goal": 3, "city_opens": "both", "second_player_cards": 2, "turn_limit": 9},
    ],
)
def test_the_contract_holds(options):
    ta.testing.check_rules(berlin.Rules(**options), games=1, seed=1)


def test_the_contract_holds_with_copies_and_awkward_names():
    russian = [
        berlin.RussianCard("Guns + Tanks", 3, copies=4),
        berlin.RussianCard('"Ivan" with Friends', 3, copies=3),
        berlin.RussianCard("pass", draw=3, max_city=0, copies=2),
    ]
    cards = attrs.evolve(
        CARDS, russian=russian, front_line=[berlin.GermanCard("A with B", 4, copies=9)]
    )
    ta.testing.check_rules(berlin.Rules(cards=cards, front_goal=3, city_goal=1), games=2, seed=1)


@pytest.mark.parametrize("wrong", [3, None, CARDS.russian[0]])
def test_a_typed_action_takes_only_names(wrong):
    for make in (
        berlin.Discard,
        berlin.Play,
        lambda value: berlin.Capture(value, ["Red Army"]),
        lambda value: berlin.Capture("Minefields", value),
        lambda value: berlin.Capture("Minefields", [value]),
    ):
        with pytest.raises(ta.OptionError, match="must be"):
            first_turn(["Red Army"]).play(make(wrong))
