"""The firefight."""

import pickle
from fractions import Fraction

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import files, surdu_skirmish as surdu
from tests.support import legal, refused

SCENARIO = surdu.loads_scenario("""
turn_limit: 2
move: 10
places: [{name: Wood, cover: trees}, {name: Field}, {name: House, cover: wall}, {name: Hill},
         {name: Cellar}]
distances:
  - {between: [wood, House], inches: 10}
  - {between: [Wood, Field], inches: 6}
  - {between: [Field, House], inches: 6}
  - {between: [Wood, Hill], inches: 20}
  - {between: [Field, Hill], inches: 15, sight: false}
forces:
  - name: red
    half_squads: [{name: Able, place: Wood, quality: elite, figures: [rifle, Rifle, pistol]}]
  - name: blue
    half_squads:
      - {name: Anton, place: House, quality: elite, figures: [rifle, rifle]}
      - {name: Bruno, place: Hill, quality: green, figures: [rifle]}
""")
# Cards 1 to 4 hit and incapacitate the head, 5 to 8 hit and wound the leg, and 9 to 12 miss.
FACES = [("HH", "head", "incapacitate"), ("HH", "leg", "wound"), ("M", "arm", "wound")]
DECK = surdu.ActionDeck([surdu.ActionCard(n + 1, *FACES[n // 4]) for n in range(12)])
RULES = surdu.Rules(scenario=SCENARIO, action_deck=DECK)


def table(*outcomes, **options):
    """Start a game with real cards: the rolls of Able, Anton and Bruno, then activation cards."""
    game = ta.Game(attrs.evolve(RULES, **options), manual=True)
    if outcomes:
        game.enter(*outcomes)
    return game


def at(to_act, **half_squads):
    """Start from a position in which Able, Anton and Bruno have rolled 1, 2 and 3."""
    rolls = enumerate(("Able", "Anton", "Bruno"), 1)
    standing = {name: {"roll": roll, **half_squads.get(name, {})} for roll, name in rolls}
    return table(position={"half_squads": standing, "to_act": to_act})


def volley(game, target, *cards, figures=(1,)):
    game.play(*(f"declare {figure} at {target}" for figure in figures), "fire")
    game.enter(*cards)


def acting(game):
    return game.view().active, *game.view().waiting


def test_units_activate_by_half_squad_on_a_card_of_their_roll():
    game = table(1, 2, 3, "5")
    assert game.pending.source == "activation"
    game.enter(2)
    assert (game.pending, acting(game)) == (ta.Decision("blue"), ("Anton",))
    game.play("hold")
    game.enter("3 regular")
    assert acting(game) == (None,)
    game.enter("3")
    assert (acting(game), game.view().first) == (("Bruno",), "blue")


def test_the_end_card_brings_new_rolls_and_a_whole_deck():
    game = table(1, 2, 3, "5", "end")
    assert game.pending == ta.Chance("die", "red", "the number that Able will act on")
    assert (game.view().turn, len(game.view().activation_cards)) == (2, 25)


def test_without_an_end_card_the_turn_ends_with_the_deck():
    deck = surdu.ActivationDeck([surdu.ActivationCard(1)], end_cards=0)
    game = table(1, 2, 3, "1", activation_deck=deck)
    game.play("hold")
    assert game.view().turn == 2


def test_on_one_number_better_troops_act_first_and_the_sides_lead_by_turns():
    assert acting(table(4, 4, 4, "4")) == ("Able", "Anton", "Bruno")
    assert acting(table(1, 1, 1, "end", 4, 4, 4, "4")) == ("Anton", "Able", "Bruno")


def test_a_half_squad_fires_moves_or_holds():
    declarations = {f"declare {n} at {enemy}" for n in (1, 2) for enemy in ("Anton", "Bruno")}
    assert legal(table(1, 2, 3, "1")) == declarations | {"move to Field", "hold"}


def test_shots_are_declared_before_the_first_flip_and_fire_may_be_split():
    game = table(1, 2, 3, "1")
    game.play("declare 2 at Bruno", "declare 1 anton")
    assert (legal(game), len(game.view().action_cards)) == ({"fire"}, 12)
    game.play("fire")
    game.enter(5, 1, 6, 2)
    view = game.view()
    assert [(v.target, v.shots[0].column) for v in view.volleys] == [("Bruno", 1), ("Anton", 0)]
    assert (view.hits, view.casualties, view.player("blue").losses) == (2, 2, 2)


def test_the_game_flips_as_fire_does():
    game = table(1, 2, 3, "1")
    volley(game, "Anton", 1, 6, 2, 3, figures=(1, 2))
    alone = surdu.fire({"rifle": 2}, 2, 10, "wall", deck=DECK, cards=[1, 6, 2, 3])
    assert game.view().half_squad("anton").figures == alone.target
    assert game.events()[-4:] == alone.record.steps


def test_a_stun_costs_the_figures_next_activation_and_pins_its_half_squad():
    game = table(1, 2, 3, "1")
    volley(game, "Anton", 1, 5, "2")
    assert legal(game) == {"declare 2 at Able", "hold"}
    refused(game, "declare 1 at Able", "stunned")
    refused(game, "move to Field", "stunned")
    game.play("hold")
    game.enter("2")
    assert {"declare 1 at Able", "move to Field"} <= legal(game)


def test_a_half_squad_that_is_all_stunned_loses_its_activation():
    game = table(1, 2, 3, "1")
    volley(game, "Anton", 1, 5, 2, 6, "2", figures=(1, 2))
    assert (game.events()[-1].tag, game.pending.source) == ("stayed_down", "activation")
    assert game.view().half_squad("Anton").figures == (surdu.Figure(),) * 2


def test_quality_movement_and_the_scenario_shift_the_column():
    game = table(1, 2, 3, "1", scenario=attrs.evolve(SCENARIO, modifiers=["night"]))
    game.play("move Field")
    game.enter("2")
    volley(game, "Able", 9, "1")
    assert game.view().volleys[0].shots[0].column == 2 + 1
    game.play("move to Wood")
    game.enter("1 elite")
    game.play("hold")
    game.enter("3")
    volley(game, "Able", 10)
    assert game.view().volleys[0].shots[0].column == 2 + 2 + 1  # night, green and range


def test_a_half_squad_that_is_out_neither_acts_nor_rolls_nor_is_a_target():
    game = table(1, 2, 1, "1")
    volley(game, "Bruno", 5, 1)
    assert game.pending.source == "activation"
    game.enter("end", 1, 2, "1")
    refused(game, "declare 1 at Bruno", "target-out")


def test_the_game_ends_when_a_side_is_out():
    game = at("Able", Anton={"endurance": [0, 0]})
    volley(game, "Bruno", 7, 3, figures=(1, 2))
    game.enter(9)
    assert (game.pending.winner, game.pending.reason) == ("red", "side-out")


def test_at_the_turn_limit_the_side_that_lost_fewer_figures_wins():
    assert table(1, 2, 3, "end", turn_limit=1).pending.winner is None
    game = table(1, 2, 3, "end", 1, 2, 3, "2")
    volley(game, "Able", 5, 1, "end")
    assert (game.pending.winner, game.pending.reason) == ("blue", "turn-limit")


def test_refusals():
    game = at("Able", Able={"endurance": [3, 0, 3]})
    for action, rule in {
        "fire": "no-shots",
        "declare 0 at Anton": "no-such-figure",
        "declare 4 at Anton": "no-such-figure",
        "declare 2 at Anton": "figure-out",
        "declare 1 at Able": "not-an-enemy",
        "move to Wood": "already-there",
        "move to Hill": "too-far",
        "move to Cellar": "too-far",
        "move to House": "enemy-held",
    }.items():
        refused(game, action, rule)
    assert "10 inches away" in refused(game, "declare 3 at Anton", "out-of-range")
    game.play("move to Field")
    game.enter("1")
    refused(game, "declare 1 at Bruno", "no-sight")
    game.play("declare 1 at Anton")
    refused(game, "declare 1 at Anton", "already-declared")
    refused(game, "hold", "must-fire")


def test_the_odds_of_casualties():
    deck = surdu.ActivationDeck([surdu.ActivationCard(1, copies=2)], end_cards=0)
    game = table(1, 2, 3, "1", activation_deck=deck)
    game.play("declare 1 at Anton")
    odds = ta.odds(game, "fire", lambda view: view.casualties)
    assert odds[1] == Fraction(4 * 3 + 4 * 4, 12 * 11)  # a hit, and then a head card


def odd_names():
    force, place = surdu.Force, surdu.Place
    figures = [surdu.Figure(name="<i>"), surdu.Figure("SMG")]
    return surdu.Scenario(
        turn_limit=2,
        places=[place("to"), place('"Hill" 3'), place("1")],
        distances=[surdu.Distance(["to", '"hill" 3'], 2.5), surdu.Distance(["1", "to"], 0)],
        forces=[
            force("fire", [surdu.HalfSquad("at 2", "to", figures)]),
            force("Żubr", [surdu.HalfSquad("1", '"Hill" 3', figures)]),
        ],
    )


@pytest.mark.parametrize(
    "options",
    [
        {"scenario": surdu.scenario(), "action_deck": surdu.action_deck(), "turn_limit": 1},
        {"scenario": odd_names(), "ties": "penetrates"},
        {
            "activation_deck": surdu.activation_deck("look-sarge"),
            "action_deck": attrs.evolve(DECK, discards=range(1, 12)),
            "tables": surdu.Tables(modifiers=[]),
        },
    ],
)
def test_conformance(options):
    ta.testing.check_rules(attrs.evolve(RULES, **options), games=1)


@pytest.mark.parametrize("name", surdu.scenarios())
def test_greedy_beats_random_with_seats_swapped(name):
    rules = surdu.Rules(scenario=surdu.scenario(name))
    wins = 0
    for seat, other in (rules.seats, rules.seats[::-1]):
        bots = {seat: "greedy", other: "random"}
        wins += ta.simulate(rules, bots=bots, games=25, seed=1).wins[seat]
    assert wins >= 35


def test_rules_are_plain_values():
    rules = surdu.Rules(scenario=surdu.scenario("mill outpost"))
    ta.play_out(ta.Game(rules, seed=1), "greedy")
    for twin in (
        pickle.loads(pickle.dumps(rules)),
        files.from_data(surdu.Rules, ta.to_data(rules)),
    ):
        assert (twin, hash(twin)) == (rules, hash(rules))


def test_both_decks_have_faces():
    decks = [face.deck for face in surdu.Rules().card_faces()]
    assert decks == ["Action"] * 50 + ["Activation"] * 25


def test_a_typed_action_takes_only_names():
    for make in (surdu.Move, lambda target: surdu.Declare(1, target)):
        with pytest.raises(ta.OptionError, match="must be"):
            make(surdu.scenario().places[0])
