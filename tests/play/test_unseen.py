"""Games in which nobody types in some seats' cards."""

import json
import random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, combat_cards_scenario as cc
from tests.support import legal, refused
from tests.toys import Duel

SHIPPED = berlin.Rules().cards
LIKE_CARDS = attrs.evolve(
    SHIPPED, russian=[berlin.RussianCard(f"Force {n}", force=n, copies=3) for n in range(3, 9)]
)
RULES = {
    "berlin": berlin.Rules(),
    "berlin with like cards": berlin.Rules(cards=LIKE_CARDS, turn_limit=30),
    "combat cards": cc.Rules(turn_limit=40, hand_size=12),
}


def take(game, step):
    if step.source is None:
        game.play(step.text, seat=step.seat)
    else:
        game.enter(step.text)


def received(game, seat):
    actions = () if seat is None else list(game.legal_actions(seat))
    return game.view(seat), game.events(seat), actions


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("viewer", [0, 1, None])
@pytest.mark.parametrize("name", RULES)
def test_a_seeded_game_is_followed_with_one_seats_knowledge_or_none(name, viewer, seed):
    rules = RULES[name]
    viewer = None if viewer is None else rules.seats[viewer]
    source = ta.Game(rules, seed=seed)
    ta.play_out(source, ["greedy", "random"][seed % 2])
    unseen = set(rules.seats) - {viewer}
    game, full = ta.Game(rules, manual=True, unseen=unseen), ta.Game(rules, manual=True)
    rng = random.Random(seed)
    for index, step in enumerate(source.log):
        if len(game.log) == index:
            take(game, step)
            if rng.random() < 0.01:
                game.undo()
                take(game, step)
        take(full, step)
        if not isinstance(full.pending, ta.Chance):
            assert received(game, viewer) == received(full, viewer)
    assert game.pending == source.pending
    assert {step.text for step in game.log if step.kind == "unseen"} == {"?"}
    loaded = ta.loads_game(game.dumps())
    assert (loaded.unseen, loaded.log) == (unseen, game.log)
    assert received(loaded, viewer) == received(full, viewer)


@pytest.mark.parametrize("name", RULES)
def test_those_games_pass_through_reshuffles(name):
    game = ta.Game(RULES[name], seed=0)
    ta.play_out(game, "greedy")
    assert any(event.tag == "reshuffled" for event in game.events())


@pytest.fixture
def table():
    """Turn 2. Zhukov has discarded Air Support, and koniev holds six cards that nobody has seen."""
    game = ta.Game(berlin.Rules(), manual=True, unseen={"koniev"})
    game.enter("Air Support", "Highway", "Red Army", "zhukov")
    game.enter("Minefields", "Third Panzer Army", "Berlin Suburbs")
    game.enter(next(iter(game.outcomes())))
    game.enter("Advance", "May Day", "Heavy Firepower")
    game.play("discard Air Support", "pass")
    return game


def test_a_refusal_says_why_he_cannot_hold_the_card(table):
    assert "Air Support was discarded on turn 1" in str(table.why_not("discard Air Support"))
    assert "Highway is in zhukov's hand" in refused(table, "discard Highway", "not-in-hand")
    table.play("discard Launch Attacks")
    six = table.choices(["capture", "Minefields"])[:6]
    message = refused(table, f"capture Minefields with {' + '.join(six)}", "not-in-hand")
    assert message == "koniev holds only 5 cards"
    twice = refused(table, f"capture Minefields with {six[0]} + {six[0]}", "not-in-hand")
    assert "at most 1 copy" in twice


def test_he_is_offered_every_card_that_he_could_hold_and_no_other(table):
    seen = {"Air Support", "Highway", "Red Army", "Advance", "May Day", "Heavy Firepower"}
    others = {card.name for card in SHIPPED.russian} - seen
    assert set(table.choices(["discard"])) == others
    assert legal(table) == {f"discard {name}" for name in others}


def test_every_path_through_his_menus_ends_in_a_legal_move(table):
    table.play("discard Launch Attacks")
    rng, lengths = random.Random(1), set()
    for _ in range(15):
        parts = []
        while (choices := table.choices(parts)).action is None:
            parts.append(rng.choice(choices))
        assert table.why_not(choices.action) is None
        lengths.add(len(parts))
    assert max(lengths) > 3


def test_any_card_that_i_have_not_seen_can_be_my_next(table):
    table.play("discard Launch Attacks", "pass")
    odds = table.outcomes()
    assert len(odds) == 51 - 7
    assert len(set(odds.values())) == 1
    for name in odds:
        table.copy().enter(name)
    with pytest.raises(ta.IllegalAction, match="Launch Attacks was discarded on turn 2"):
        table.enter("Launch Attacks")


def test_nothing_gives_his_private_view(table):
    for ask in (
        lambda: table.view("koniev"),
        lambda: table.events("koniev"),
        lambda: table.sample("koniev"),
        lambda: ta.hint(table),
        lambda: ta.odds(table, "discard Launch Attacks", lambda view: view.hand),
        lambda: ta.play_out(table, "greedy"),
    ):
        with pytest.raises(ta.IllegalAction) as caught:
            ask()
        assert caught.value.rule == "unseen"


def test_hints_and_odds_work_for_my_seat(table):
    table.undo()
    assert table.why_not(ta.hint(table, playouts=10).best) is None
    assert dict(ta.odds(table, "discard Highway", lambda view: len(view.hand))) == {5: 1}


def test_the_save_holds_no_guess(table):
    save = json.loads(table.dumps())
    drawn = [s["text"] for s in save["log"] if s.get("source") and s.get("seat") == "koniev"]
    assert drawn == ["?"] * 6


@pytest.mark.parametrize(
    ("rules", "options", "words"),
    [
        (berlin.Rules(), {}, "russian would be drawn from the seed"),
        (berlin.Rules(), {"manual": {"coin"}}, "russian would be drawn from the seed"),
        (ta.ruleset("ainsworth")(), {}, "real cards"),
        (Duel(), {"manual": True}, "hands_held"),
    ],
)
def test_unseen_seats_need_real_cards_and_rules_that_can_follow_them(rules, options, words):
    with pytest.raises(ta.OptionError, match=words):
        ta.Game(rules, unseen={rules.seats[1]}, **options)


def test_only_the_unseen_deck_needs_to_be_real():
    game = ta.Game(cc.Rules(), seed=1, manual={"red"}, unseen={"red"})
    assert isinstance(game.pending, ta.Decision)
    assert len(game.view("blue").hand) == game.view().player("red").hand_size
