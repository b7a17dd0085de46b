"""The card games' and Meeting Engagement's adjustments, alone and at random in random games."""

from collections import Counter
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import (
    ainsworth_ww2 as ainsworth,
    battle_of_berlin as berlin,
    combat_cards_scenario as cc,
    meeting_engagement_builder as meeting,
)
from tabletop_aids.kernel.contract import apply_adjustment
from tabletop_aids.play.internals import state_of

FEW_CARDS = berlin.loads_cards("""
russian:
  - {name: Rifles, force: 4, copies: 6}
  - {name: Guns, force: 7, copies: 2}
  - {name: Reserves, draw: 2}
front_line: [{name: Trench, force: 5, copies: 4}, {name: It is Mined, force: 3}]
city_defense: [{name: Barricade, force: 6, copies: 4}]
objectives: [{name: Reichstag, force: 9}]
""")
SHORT_BERLIN = berlin.Rules(cards=FEW_CARDS, front_goal=2, city_goal=2, turn_limit=12)
SHORT_DECK = attrs.evolve(cc.Rules().cards, deck=cc.Rules().cards.deck[:2])
PATROL = [ainsworth.CombatCard("Patrol", 1, [1, 1, 1], copies=5), ainsworth.CommandCard("Go", 3)]
RULES = {
    "berlin": berlin.Rules(turn_limit=16),
    "short berlin": SHORT_BERLIN,
    "combat": cc.Rules(scenario=cc.scenario("walled-compound"), turn_limit=4),
    "short combat": cc.Rules(cards=SHORT_DECK, hand_size=2, turn_limit=4),
    "ainsworth": ainsworth.Rules(turn_limit=30),
    "short ainsworth": ainsworth.Rules(
        scenario=ainsworth.Scenario(target=6, axis=PATROL, allies=PATROL)
    ),
    "meeting": meeting.Rules(),
}


def some_adjustment(rules, view, rng):
    names = [name for source in rules.sources for name in rules.outcome_names(source)]
    if isinstance(view, berlin.View):
        names = [card.name for card in view.front_row + view.city_row + view.objectives]
    words = {
        "SEAT": rules.seats,
        "COUNT": "123",
        "CARD": [f'"{name}"' for name in names],
        "UNIT": [unit.name for unit in getattr(view, "units", ())],
        "COLUMN,ROW": [f"{rng.randrange(12)},{rng.randrange(12)}"],
        "OBJECTIVE": list(getattr(view, "control", ())),
    }
    form = rng.choice(rules.adjustments())
    return " ".join(rng.choice(words.get(word, word.split("|"))) for word in form.split())


def random_game(rules, seed):
    """Play a game of real cards with adjustments, checking every position."""
    rng, game = Random(seed), ta.Game(rules, manual=True)
    bare, census = rules.start(), Counter(rules.start().census())
    while not isinstance(pending := game.pending, ta.Over):
        if isinstance(pending, ta.Chance):
            game.enter(outcome := game.outcomes().pick(rng.random()))
            bare.resolve(outcome)
        elif rng.random() < 0.25:
            text = some_adjustment(rules, game.view(), rng)
            try:
                apply_adjustment(bare, text)
            except (ta.IllegalAction, ta.NotationError):
                pass
            else:
                game.adjust(text)
        else:
            seat = rng.choice(pending.seats)
            game.play(action := rng.choice(bare.actions(seat)), seat=seat)
            bare.apply(seat, action)
        view = game.view(seat := rng.choice(rules.seats))
        sample = rules.sample(view, rng)
        assert view == bare.view(seat) == bare.copy().view(seat) == sample.view(seat)
        assert Counter(sample.census()) == Counter(bare.census()) == census
        if getattr(view, "extra_draws", 0):
            while isinstance(sample.pending(), ta.Chance):
                sample.resolve(sample.pick(rng.random()))
            assert sample.view(seat).phase == view.phase
            assert sample.actions(sample.pending().seats[0])
    return game


def check_random_game(rules, seed):
    game = random_game(rules, seed)
    loaded = ta.loads_game(game.dumps())
    assert (loaded.log, loaded.view(), loaded.events()) == (game.log, game.view(), game.events())
    for unseen in (rules.seats[1:], rules.seats) if state_of(game).hands_held() else ():
        blind = ta.Game(rules, manual=True, unseen=unseen)
        for index, step in enumerate(game.log):
            if len(blind.log) == index:  # else it was a card that nobody saw
                take = blind.adjust if step.kind else blind.enter if step.source else blind.play
                take(step.text)
        seat = None if unseen == rules.seats else rules.seats[0]
        assert (blind.view(seat), blind.events(seat)) == (game.view(seat), game.events(seat))
    return game


@pytest.mark.parametrize("name", RULES)
def test_random_adjustments_keep_the_contract(name):
    game = check_random_game(RULES[name], seed=1)
    assert any(step.kind == "adjust" for step in game.log)


def refusal(game, text):
    before = game.log, game.view()
    with pytest.raises(ta.IllegalAction) as caught:
        game.adjust(text)
    assert (game.log, game.view()) == before
    return caught.value.rule


@pytest.mark.parametrize("rules", [berlin.Rules(), cc.Rules()])
@pytest.mark.parametrize("player", [0, 1])
def test_either_seat_draws_and_the_decision_goes_on(rules, player):
    game, seat = ta.Game(rules, seed=7), rules.seats[player]
    before = game.view(seat)
    game.adjust(f"{seat.upper()} draws 2 cards")
    assert game.log[-3] == ta.Step(f"{seat} draws 2", kind="adjust")
    assert (game.pending, len(game.view(seat).hand)) == (before.pending, len(before.hand) + 2)
    assert [event.card for event in game.events(rules.seats[1 - player])[-2:]] == [None, None]
    halfway = ta.loads_game(game.at(len(game.log) - 1).dumps())
    assert (halfway.view().extra_draws, halfway.pending.seat) == (1, seat)
    assert len(rules.observe(halfway.view(seat))) == len(rules.observe(before))
    game.undo()
    assert game.view(seat) == before
    assert refusal(game, f"{seat} draws 0") == "bad-amount"
    assert refusal(game, f"{seat} draws 20") == "hand-full"


def test_a_draw_stops_when_no_card_is_to_be_had():
    game = ta.Game(SHORT_BERLIN, seed=1)  # 3 + 3 + 3 of the 9 cards are dealt
    before = game.view()
    game.adjust("zhukov draws 1")
    assert game.view() == before
    game = ta.Game(RULES["short combat"], seed=1)
    game.adjust(f"blue draws {len(SHORT_DECK) - 2}")
    assert game.view().player("blue").deck_size == 1


@pytest.mark.parametrize("text", ["", "zhukov drews 1", "zhukov draws", "zhukov draws 1 2"])
def test_an_unreadable_adjustment_shows_the_forms(text):
    with pytest.raises(ta.NotationError, match="Write SEAT draws COUNT"):
        ta.Game(berlin.Rules(), seed=1).adjust(text)


def test_a_bare_state_is_adjusted_only_at_a_decision():
    with pytest.raises(ta.IllegalAction, match="only at a decision"):
        apply_adjustment(berlin.Rules().start(), "zhukov draws 1")


def test_berlin_cards_are_removed_and_captured():
    game = ta.Game(berlin.Rules(front_goal=1, city_goal=0), seed=7)
    first, second, *rest = game.view().front_row
    game.adjust(f"{first.name} is removed")
    assert refusal(game, f"{first.name} is removed") == "not-in-row"
    assert refusal(game, "koniev captures Reichstag") == "capture-order"
    for name in (second.name, "Zitadelle", "Reichstag"):
        game.adjust(f"koniev captures {name}")
    assert (game.view().front_row, str(game.pending)) == (tuple(rest), "koniev wins (reichstag)")


def test_combat_cards_units_are_changed_but_no_action_is_wrecked():
    game = ta.Game(cc.Rules(), seed=7)
    game.adjust("H is shaken")
    assert game.why_not("play Race on H").rule == "shaken"
    game.adjust("H recovers")
    game.adjust("H moves to (5, 8)")
    assert game.view().unit("H").square == (5, 8)
    assert refusal(game, "G moves to 5,8") == "square-filled"
    game.play("play Race on H")
    assert refusal(game, "H is eliminated") == "under-way"
    for unit in game.view().units:
        if unit.seat == "red" and not isinstance(game.pending, ta.Over):
            game.adjust(f"{unit.name} is eliminated")
    assert str(game.pending) == "blue wins (army-broken)"


def test_the_last_target_of_a_shot_cannot_be_taken_away():
    scenario = cc.loads_scenario(
        """
first: blue
board: "..w..."
blue: {army_type: veteran, units: [{name: A, kind: Infantry, square: [0, 0], facing: east}]}
red: {army_type: veteran, units: [{name: B, kind: Infantry, square: [1, 0], facing: west}]}
"""
    )
    game = ta.Game(cc.Rules(scenario=scenario), seed=1)
    game.play("command Open Fire on A")
    assert refusal(game, "B moves to 5,0") == "under-way"


def test_ainsworth_cards_are_placed_removed_and_lost():
    scenario = attrs.evolve(ainsworth.scenario(), target=5)
    game = ta.Game(ainsworth.Rules(scenario=scenario), manual=True)
    assert refusal(game, "axis removes Grenadiers") == "not-placed"
    assert refusal(game, "allies places Advance") == "not-combat-card"
    for verb in ("places", "places", "removes", "loses"):
        game.adjust(f"axis {verb} grenadiers")
    axis = game.view().player("axis")
    assert (axis.score, axis.placed, len(axis.discards), len(axis.lost)) == (0, (), 1, 1)
    for card in sorted(axis.deck, key=lambda card: -getattr(card, "attack", 0)):
        if not isinstance(game.pending, ta.Over):
            game.adjust(f"axis places {card.name}")
    assert str(game.pending) == "axis wins (target)"


def test_meeting_totals_objectives_and_initiative_are_adjusted():
    game = ta.Game(meeting.Rules(build_points=80), manual=True)
    game.enter(1, 1)
    for text in ("gains 5 vp", "loses 2 vp", "takes the initiative", "holds American Start"):
        game.adjust(f"german {text}")
    view = game.view()
    assert (view.player("german").victory_points, view.initiative) == (3, "german")
    assert (view.control["American Start"], view.pending.seats) == ("german", game.rules.seats)
    assert refusal(game, "german loses 4 vp") == "below-zero"
    game.adjust("nobody holds American Start")
    assert refusal(game, "nobody holds American Start") == "already-so"


def why_refused(game, card):
    with pytest.raises(ta.IllegalAction) as caught:
        game.enter(card)
    return str(caught.value).partition(": ")[2]


def test_a_refused_card_is_placed_in_plain_sight():
    game = ta.Game(berlin.Rules(row_size=2), manual=True, unseen={"koniev"})
    game.enter("Air Support", "Highway", "Red Army", "zhukov", "Minefields")
    assert why_refused(game, "Minefields").endswith("turn 1 and is in the Front Line row")
    game.enter("Berlin Suburbs", "Advance", "May Day", "Heavy Firepower")
    game.adjust("koniev captures Minefields")
    game.play("discard Highway", "pass")
    assert why_refused(game, "Minefields").endswith("is among koniev's captures")

    game = ta.Game(ainsworth.Rules(), manual=True)
    single = next(c for c in game.rules.scenario.axis if c.copies == 1 and hasattr(c, "attack"))
    game.adjust(f"axis places {single.name}")
    game.play("draw")
    assert why_refused(game, single.name) == f"{single.name} is on the table"

    state = state_of(game := ta.Game(cc.Rules(), seed=7))
    assert state.locate("blue", "Race") is None
    state.apply("blue", game.rules.parse("discard Race"))
    assert (state.locate("blue", "Race"), state.locate("red", "Race")) == (
        "in the discard pile",
        None,
    )
