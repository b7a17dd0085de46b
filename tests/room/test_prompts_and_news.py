"""What people are told: what to do, what has happened, and what counting cards reveals."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

import tabletop_aids as ta
from tabletop_aids import (
    battle_of_berlin as berlin,
    combat_cards_scenario as cc,
    surdu_skirmish as surdu,
)
from tabletop_aids.display import Panel, to_html, to_text
from tabletop_aids.room.news import news_blocks, summary
from tabletop_aids.room.wording import for_people
from tests.rooms import done, prompt
from tests.support import SHIPPED
from tests.toys import Race


def decisions(rules, seed=1, bot="greedy"):
    """Play a game, and stop before each move."""
    game, rng, choose = ta.Game(rules, seed=seed), Random(seed), ta.bot(rules, bot)
    while not isinstance(game.pending, ta.Over):
        if isinstance(game.pending, ta.Chance):
            game.enter(rng.choice(list(game.outcomes())))
            continue
        seat = game.pending.seats[0]
        action = choose(game.view(seat), game.legal_actions(seat), rng)
        yield game, seat, action
        game.play(action, seat=seat)


def news(game, seat):
    return ta.Room(game).frame(seat).news


def words(block):
    return " ".join(to_text(block).split())


def marked(view):
    root = ElementTree.fromstring(to_html(view.panel()))
    return {each.get("data-part"): each for each in root.iterfind(".//*[@data-part]")}


@pytest.mark.parametrize("name", SHIPPED)
def test_every_decision_has_a_sentence_of_its_own(name):
    for game, seat, _ in decisions(ta.ruleset(name)(), bot="random"):
        sentence = prompt(game, seat)
        assert re.fullmatch(r"[A-Z].+\.", sentence)
        assert not re.search("None|none|Choose a move|to act", sentence)
    assert prompt(game, seat).startswith("The game is over")


def test_the_hand_limit_is_told_to_a_player_and_for_an_unseen_seat():
    game = next(game for game, _, _ in decisions(berlin.Rules(hand_limit=4)))
    (seat,) = game.pending.seats
    assert prompt(game, seat) == "Your hand limit is 4: discard 2 cards, one at a time."
    assert prompt(game, None) == f"Waiting for {seat.title()}."
    game = ta.Game(berlin.Rules(), manual=True, unseen=["zhukov", "koniev"])
    while isinstance(game.pending, ta.Chance):
        game.enter(list(game.outcomes())[-1])
    assert prompt(game, "koniev") == "Enter Koniev's move. The hand limit is 5: discard 1 card."


def test_other_rulesets_are_told_their_verbs():
    game, seat, action = next(decisions(Race(), bot="random"))
    assert prompt(game, seat).startswith("Choose a move: ")
    assert str(action).split()[0] in prompt(game, seat)


@pytest.mark.parametrize(
    ("name", "verbs"),
    [
        ("berlin", {"capture", "discard", "play"}),
        ("ainsworth_ww2", {"hit", "strike"}),
        ("combat_cards_scenario", {"play", "use", "move", "target", "discard"}),
        ("surdu_skirmish", {"declare", "move"}),
    ],
)
def test_the_things_that_a_move_names_can_be_tapped(name, verbs):
    checked = 0
    for game, seat, action in decisions(ta.ruleset(name)(), seed=2):
        verb, *things = game.rules.parts(action)
        if verb in verbs:
            assert set(things) <= marked(game.view(seat)).keys()
            checked += 1
        if checked == 30:
            break
    assert checked


def test_a_payment_must_exceed_the_force():
    game, seat, _ = next(decisions(berlin.Rules()))
    view = game.view(seat)
    cards, target = marked(view), view.front_row[0]
    assert cards[target.name].get("data-needs") == str(target.force + 1)
    for card in view.hand:
        assert cards[card.name].get("data-value") == (card.force and str(card.force))


def test_the_news_has_every_capture_since_my_last_move():
    mine = {}
    for game, seat, _ in decisions(berlin.Rules()):
        told = words(Panel("", news_blocks(news(game, seat))))
        for event in game.events(seat, since=mine.get(seat, 0)):
            assert event.tag != "captured" or str(event).lower() in told.lower()
        other = next(each for each in game.rules.seats if each != seat)
        assert not re.search(rf"{other.title()} draws (?!a card|\d cards)", told)
        mine[seat] = len(game.events(seat))


def test_a_pass_in_the_enemys_turn_does_not_clear_the_news():
    steps = decisions(cc.Rules())
    game, seat = next((g, s) for g, s, a in steps if a == cc.Pass() and g.view().active != s)
    before = news(game, seat)
    game.play("pass")
    assert news(game, seat)[: len(before) - 1] == before[:-1]


@pytest.mark.parametrize("seed", range(3))
def test_my_volley_is_summed_up_with_its_hits_and_who_is_out(seed):
    fired = None
    for game, seat, action in decisions(surdu.Rules(), seed):
        if fired:
            firer, before, revision = fired
            events = game.events(firer, since=revision)
            sentences = [item.text for item in news(game, firer)]
            assert sentences[0].startswith(f"{before.active} fired at ")
            assert not any(text.startswith("Card ") for text in sentences)
            told = " ".join(sentences)
            hits = sum(event.tag == "shot_flip" and event.hit for event in events)
            assert sum(map(int, re.findall(r"(\d+) hits?,", told))) == hits
            lost = [sum(each.losses for each in view.players) for view in (before, game.view())]
            assert told.count(" is out") == lost[1] - lost[0]
        fired = (seat, game.view(), game.revision(seat)) if action == surdu.Fire() else None


def test_ainsworths_news_names_each_card_once():
    *_, (game, _, _) = decisions(ta.ruleset("ainsworth_ww2")())
    events = game.events()
    told = [item.text for item in summary(game, events)]
    drawn = [event for event in events if event.tag == "drew"]
    assert all(any(event.card in text for text in told) for event in drawn)
    assert not any(
        for_people(game, str(event)) in told for event in drawn[:-1] if event.source == event.seat
    )
    shown = (event for event in events if event.tag in ("covered", "placed"))
    assert all(for_people(game, str(event)) in told for event in shown)


def test_shaken_and_acted_units_and_the_shooter_and_its_targets_are_marked():
    def is_worth_a_look(view):
        idle = [unit for unit in view.units if unit.name != view.acting]
        return view.targets and any(u.shaken for u in idle) and any(u.acted for u in idle)

    views = (game.view(seat) for game, seat, _ in decisions(cc.Rules()))
    view = next(filter(is_worth_a_look, views))
    pieces = marked(view)
    for unit in view.units:
        piece, targeted = pieces[unit.name], unit.name in view.targets
        ring = piece.find("rect")
        assert (ring.get("stroke") is not None) == (targeted or unit.name == view.acting)
        assert (ring.get("stroke-dasharray") is not None) == targeted
        assert ("!" in piece.itertext()) == unit.shaken
        if ring.get("stroke") is None:
            assert (piece.find("g[@opacity]") is not None) == unit.acted


def test_a_volley_under_way_is_told_card_by_card():
    steps = decisions(surdu.Rules())
    game = next(game for game, _, action in steps if action == surdu.Fire())
    game.play("fire")
    events = game.events()
    begun = events[: next(at for at, each in enumerate(events) if each.tag == "fired") + 2]
    begun = begun if begun[-1].hit or len(begun[-2].volley.shots) > 1 else begun[:-1]
    assert list(summary(game, begun))[-1].text == for_people(game, str(begun[-1]))


@pytest.mark.parametrize("rules", [berlin.Rules(), cc.Rules()], ids=lambda rules: rules.name)
def test_cards_that_could_be_counted_are_shown_only_on_request(rules):
    def secrets(game, seat):
        view = game.view(seat)
        known = {card.name for each in view.players if each.seat != seat for card in each.known}
        return known - {card.name for card in view.hand} - {"Assault", "Recover", "Conceal"}

    games = (step for seed in range(9) for step in decisions(rules, seed))
    game, seat = next((game, seat) for game, seat, _ in games if secrets(game, seat))
    count = done(ta.Room(game), seat, "count").reply
    assert "Card count" in count
    for name in secrets(game, seat):
        assert name in count
        for view in (game.view(seat), game.view()):
            assert f'"{name}"' not in to_html(view.panel())
            assert not re.search(rf"^ *{name}  ", str(view), re.MULTILINE)
