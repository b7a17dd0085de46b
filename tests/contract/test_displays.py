"""What the shipped games draw: all of it draws, users' text stays text, and secrets stay out."""

import runpy
from html.parser import HTMLParser
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import (
    ainsworth_ww2 as ainsworth,
    battle_of_berlin as berlin,
    combat_cards_scenario as cc,
    meeting_engagement_builder as meeting,
    surdu_skirmish as surdu,
)
from tabletop_aids.kernel.pending import status
from tests.support import ROOT, SHIPPED

MARKUP = "<img src=x onerror=alert(1)>"
ELEMENTS = {
    *("div", "span", "b", "s", "br", "pre", "details", "summary"),
    *("table", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("svg", "g", "title", "desc", "text", "rect", "line", "path", "circle", "polygon"),
}
DECKS = ["Command 1", "Artillery 1", "Supply 1", "Morale 1", "Ground Support 1", "Artillery 2"]


class Reader(HTMLParser):
    """Collects a fragment's text, and checks that it neither runs nor fetches anything."""

    text = ""

    def handle_starttag(self, tag, attributes):
        assert tag in ELEMENTS
        for name, value in attributes:
            assert not name.startswith(("on", "src", "href"))
            assert "url(" not in value

    def handle_data(self, data):
        self.text += data


def drawn(value):
    reader = Reader()
    reader.feed(value._repr_html_())
    return reader.text


def positions(rules, moves, every):
    """Yield a game now and then, while random moves are played."""
    game, rng = ta.Game(rules, seed=1, manual=False), Random(1)
    for move in range(moves):
        if isinstance(game.pending, ta.Over):
            break
        if move % every == 0:
            yield game
        seat = game.pending.seats[0]
        game.play(rng.choice(game.legal_actions(seat)), seat=seat)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_and_its_views_draw_themselves_from_start_to_end(name):
    rules = ta.ruleset(name)()
    game = ta.Game(rules, seed=1, manual=False)
    over = ta.play_out(game, "greedy" if "greedy" in rules.bots() else "random")
    assert status(over) in drawn(game)
    for steps in (0, 1, len(game.log) // 3, len(game.log) // 2):
        past = game.at(steps)
        assert past._repr_html_() == past.view()._repr_html_()
        for seat in rules.seats:
            assert str(past.pending) in drawn(past.view(seat))
            assert len(repr(past.view(seat))) < 200


def board():
    return cc.Board.parse("..w..\n.....").show((0, 0), move=1, target=(4, 0))


def volley():
    return surdu.fire("rifle", 2, 6, seed=1, name="Baker")


def comparison():
    variants = {"long": berlin.Rules(), "short": berlin.Rules(front_goal=1)}
    return ta.compare(variants, games=2, seed=1)


@pytest.mark.parametrize(
    ("make", "texts"),
    [
        (lambda: berlin.RussianCard(name="Guards", force=7), ["Guards", "7"]),
        (lambda: ainsworth.CombatCard("Tiger", 6, (4, 5, 9)), ["Tiger", "4 5 9"]),
        (lambda: surdu.action_deck().cards[0], ["Location"]),
        (lambda: cc.Rules().cards.deck[0], ["Result"]),
        (ainsworth.scenario, ["axis", "allies"]),
        (cc.scenario, ["facing"]),
        (lambda: meeting.Roster("german", {"Officer": 5}), ["Total", "20", "2 squads"]),
        (lambda: meeting.Roster("german", {"Officer": 5}).check(19), ["over-points"]),
        (lambda: cc.Roster("veteran", {"Cavalry": 2}).check(), ["Cavalry", "6 of 30"]),
        (lambda: meeting.draft_decks(american=DECKS, german=DECKS[::-1]), DECKS[:2]),
        (volley, ["Baker", "column 0"]),
        (board, ["woods", "in sight", "blocked at (2, 0)"]),
        (lambda: ta.Dice("2d6").odds(), ["16.7% (1/6)"]),
        (lambda: ta.simulate(berlin.Rules(), games=4, seed=1), ["zhukov", "95% interval"]),
        (comparison, ["short", "Difference"]),
        (lambda: ta.hint(ta.Game(berlin.Rules(), seed=7), playouts=6), ["discard"]),
    ],
)
def test_a_value_draws_itself(make, texts):
    value = make()
    assert [text for text in texts if text.casefold() not in drawn(value).casefold()] == []
    assert len(repr(value)) < 500


def renamed(things):
    return tuple(attrs.evolve(thing, name=f"{MARKUP} {thing.name}") for thing in things)


def within(value, *fields):
    return attrs.evolve(value, **{field: renamed(getattr(value, field)) for field in fields})


def with_markup_for_names(name):
    rules = ta.ruleset(name)()
    match rules:
        case berlin.Rules(cards=cards):
            changes = {"cards": within(cards, "russian", "front_line", "objectives")}
        case ainsworth.Rules(scenario=scenario):
            changes = {"scenario": within(scenario, "axis", "allies")}
        case meeting.Rules(prices=prices):
            changes = {"prices": within(prices, "american", "german")}
        case surdu.Rules(scenario=scenario):
            forces = [within(force, "half_squads") for force in scenario.forces]
            changes = {"scenario": attrs.evolve(scenario, forces=forces)}
        case cc.Rules(cards=cards, scenario=scenario):
            blue = within(scenario.blue, "units")
            changes = {
                "cards": within(cards, "deck"),
                "scenario": attrs.evolve(scenario, blue=blue),
            }
    return attrs.evolve(rules, **changes)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_name_in_markup_stays_text(name):
    rules = with_markup_for_names(name)
    games = positions(rules, moves=30, every=6)
    texts = [drawn(game.view(seat)) for game in games for seat in (None, *rules.seats)]
    assert any(MARKUP in text for text in texts)
    if rules.card_faces():
        face = rules.card_faces()[0]
        assert face.name in drawn(face)


def test_a_name_in_markup_stays_text_in_the_aids():
    prices = with_markup_for_names("meeting").prices
    for value in (
        meeting.Roster("german", {f"{MARKUP} Officer": 9}, prices=prices).check(),
        cc.Roster(
            "veteran",
            {MARKUP: 1},
            unit_types=cc.UnitTypes([attrs.evolve(cc.unit_type("infantry"), name=MARKUP)]),
        ).check(),
        surdu.fire(surdu.Figure(name=MARKUP), [surdu.Figure(name=MARKUP)], 6, seed=1),
        ta.Odds({MARKUP: 1}),
        ta.compare({MARKUP: berlin.Rules(), "other": berlin.Rules()}, games=1, seed=1),
        ta.hint(ta.Game(with_markup_for_names("berlin"), seed=7), playouts=6),
    ):
        assert MARKUP in drawn(value)


def distinct(cards):
    """Give every copy a name that no other text holds, so that it can be searched for."""
    copies = [card for card in cards for _ in range(card.copies)]
    return [attrs.evolve(card, name=f"Secret{at:03}", copies=1) for at, card in enumerate(copies)]


@pytest.mark.parametrize(("module", "deck"), [(berlin, "russian"), (cc, "deck")])
def test_no_hidden_card_is_in_the_markup(module, deck):
    cards = module.Rules().cards
    rules = module.Rules(cards=attrs.evolve(cards, **{deck: distinct(getattr(cards, deck))}))
    checked = 0
    for game in positions(rules, moves=12, every=3):
        for viewer in (None, *rules.seats):
            markup, view = game.view(viewer)._repr_html_(), game.view(viewer)
            seen = {card.name for card in (*view.hand, *getattr(view, "in_play", ()))}
            hands = {card.name for seat in rules.seats for card in game.view(seat).hand}
            assert all(name in markup for name in seen)
            assert markup.count("Secret") == sum(map(markup.count, seen))
            checked += len(hands - seen)
    assert checked > 20


def test_no_secret_form_is_in_the_markup():
    def markup(*moves):
        game = ta.Game(meeting.Rules(), seed=1)
        game.play(*moves, seat="german")
        return [each._repr_html_() for each in (game, game.view("american"), game.view("german"))]

    *others, own = markup("add 7 Elite Infantry", "rank Supply 1")
    *others_again, own_again = markup("add 1 Officer")
    assert others == others_again
    assert own != own_again


def test_the_pictures_are_small_and_can_be_made_again(monkeypatch):
    simulate = ta.simulate
    monkeypatch.setattr(ta, "simulate", lambda *given, **_: simulate(*given, games=2))
    subjects = runpy.run_path(str(ROOT / "examples" / "pictures.py"))["subjects"]()
    assert all(map(drawn, subjects.values()))
    sizes = {path.stem: path.stat().st_size for path in ROOT.glob("docs/images/*.png")}
    assert {*SHIPPED, "report", "cards"} == {*subjects, "cards"} <= set(sizes)
    assert sizes.pop("phones") < 3 * 60_000  # it holds three screens
    assert max(sizes.values()) < 60_000
