"""The examples follow their rules, and whist has true teams and samples."""

import importlib
import re
import sys
from collections import Counter
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import kit
from tests.support import ROOT


def example(name):
    @pytest.fixture(name=name)
    def imported(monkeypatch):
        monkeypatch.syspath_prepend(ROOT / "examples")
        yield importlib.import_module(name)
        del sys.modules[name]

    return imported


NAMES = ("whist", "block_dominoes", "tic_tac_toe")
_whist, _dominoes, _tic_tac_toe = map(example, NAMES)


def dealt(rules, *hands):
    game = ta.Game(rules, manual=True)
    for cards in zip(*(hand.split() for hand in hands), strict=True):
        for card in cards:
            game.enter(card)
    return game


@pytest.mark.parametrize("name", NAMES)
def test_it_keeps_the_contract_with_public_names_alone(name, request):
    ta.testing.check_rules(request.getfixturevalue(name).Rules(), games=3, seed=1)
    source = (ROOT / "examples" / f"{name}.py").read_text(encoding="utf-8")
    assert len(re.findall("tabletop_aids", source)) == 2
    for prefix, module in {"ta": ta, "kit": kit}.items():
        assert set(re.findall(rf"\b{prefix}\.(\w+)", source)) <= set(module.__all__)


def test_tic_tac_toe_has_the_known_numbers_of_games(tic_tac_toe):
    known = {}

    def endings(state):
        if state.board not in known:
            known[state.board] = found = Counter()
            if isinstance(pending := state.pending(), ta.Over):
                found[pending.winner] = 1
            else:
                for action in state.actions(pending.seats[0]):
                    (after := state.copy()).apply(pending.seats[0], action)
                    found += endings(after)
        return known[state.board]

    assert endings(tic_tac_toe.Rules().start()) == {"x": 131_184, "o": 77_904, None: 46_080}


def test_dominoes_plays_and_scores_as_openspiel_does(block_dominoes):
    pyspiel = pytest.importorskip("pyspiel")
    peer = importlib.import_module("open_spiel.python.games.block_dominoes")
    names, rng, reasons = [tile.name for tile in block_dominoes.TILES], Random(1), set()

    def written(move):
        tile = "{:.0f}-{:.0f}".format(*move.tile)
        return f"lead {tile}" if move.edge is None else f"play {tile} on {move.edge:.0f}"

    for _ in range(60):
        deal = rng.sample(names, 14)
        game = dealt(block_dominoes.Rules(), " ".join(deal[:7]), " ".join(deal[7:]))
        other = pyspiel.load_game("python_block_dominoes").new_initial_state()
        for name in deal:
            other.apply_action(names.index(name))
        while not isinstance(game.pending, ta.Over):
            if (own := sorted(map(str, game.legal_actions()))) == ["pass"]:
                game.play("pass")
                continue
            legal = {written(peer._ACTIONS[number]): number for number in other.legal_actions()}
            assert own == sorted(legal)
            assert game.pending.seats == (("ann", "bob")[other.current_player()],)
            game.play(move := rng.choice(own))
            other.apply_action(legal[move])
        assert other.is_terminal()
        assert list(game.pending.payoffs.values()) == other.returns()
        reasons.add(game.pending.reason)
    assert reasons == {"blocked", "domino"}


def test_whist_follows_suit_and_the_winner_of_a_trick_leads(whist):
    game = dealt(
        whist.Rules(),
        "2H 3H 4H 5H 6H 7H 2D 3D 4D 5D 6D 7D 8D",
        "8H 9H TH JH 2C 3C 4C 5C 6C 7C 8C 9C TC",
        "QH KH AH 9D TD JD QD KD AD JC QC KC 2S",
        "AC 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS",
    )
    game.play("play 2H")
    assert game.why_not("play 2C").rule == "not-legal"
    refusal = game.why_not("play AH")
    assert (refusal.rule, str(refusal).split(";")[0]) == ("not-in-hand", "you hold no AH")
    for card in ("8H", "QH", "AC"):
        game.play(f"play {card}")
    assert game.pending.seats == ("south",)
    for card in ("AH", "3S", "3H", "9H"):
        game.play(f"play {card}")
    assert game.pending.seats == ("west",)


@pytest.mark.parametrize("seed", range(4))
def test_no_sample_gives_a_seat_a_suit_that_it_failed_to_follow(whist, seed):
    rules, rng, voids = whist.Rules(), Random(seed), set()
    game = ta.Game(rules, seed=seed)
    for _ in range(13):
        led = None
        for _ in range(4):
            (seat,), action = game.pending.seats, rng.choice(game.legal_actions())
            game.play(action)
            if action.card[1] != (led := led or action.card[1]):
                voids.add((seat, led))
            for viewer in (*rules.seats, None):
                hands = rules.sample(game.view(viewer), rng).hands
                assert not voids & {(s, card.suit) for s in rules.seats for card in hands.of(s)}
    assert voids


def lowest(view, actions, rng):
    return actions[0]


def test_a_match_gives_a_bot_a_whole_team(whist):
    match = ta.match(whist.Rules(), lowest, "random", games=9, seed=1, workers=1)
    assert {side: list(report.bots.values()) for side, report in match.reports.items()} == {
        "north and south": ["lowest", "random", "lowest", "random"],
        "east and west": ["random", "lowest", "random", "lowest"],
    }
    assert (match.games, match.bot, match.opponent) == (10, "lowest", "random")
    assert match.score.value == pytest.approx(match.wins / 10)


def test_a_sweep_counts_a_teams_win_once(whist):
    @attrs.frozen
    class Rigged(whist.Rules):
        nothing: int = 0

    bots = [lowest, "random", lowest, "random"]
    sweep = ta.sweep(Rigged(), {"nothing": [0]}, bots, games=30, seed=1, workers=1)
    (record,), (report,) = sweep.records, sweep.reports
    assert record["edge"] == pytest.approx(abs(report.wins["north"] / 30 - 0.5))


def test_equal_bots_get_the_even_score_that_a_match_prints(whist):
    class Alone(whist.Rules):
        teams = ()

    class Truce(ta.HouseRule):
        name = "truce"

    teams = whist.Rules()
    for rules, even in ((teams, 0.5), (ta.with_house_rules(teams, Truce()), 0.5), (Alone(), 0.25)):
        match = ta.match(rules, lowest, lowest, games=8, seed=1, workers=1)
        assert match.score.value == match.even_score == even
        assert f"An even score: {even:.1%}" in str(match)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ((("north", "up"),), "must be tuples of its seats"),
        ((("north", "south"), ("south", "east")), "no seat named twice"),
        (("north", "south"), "must be tuples of its seats"),
        (2, "must be tuples of its seats"),
        ((("north", "east", "south", "west"),), "two teams or more"),
        ((("north", "east"),), "a team must win together"),
    ],
)
def test_a_match_refuses_teams_that_cannot_be(whist, declared, message):
    @attrs.frozen
    class Wrong(whist.Rules):
        teams = declared

    with pytest.raises(ta.OptionError, match=message):
        ta.match(Wrong(), "random", "random", games=3, seed=1, workers=1)


def test_partners_have_the_same_figures_and_a_hint_plays_for_the_team(whist):
    report = ta.simulate(whist.Rules(), "random", games=20, seed=1, workers=1)
    assert report.wins["north"] == report.wins["south"] == 20 - report.wins["east"]
    suits = (" ".join(rank + suit for rank in "23456789TJQKA") for suit in "HDSC")
    game = dealt(whist.Rules(), *suits)  # south holds every trump
    for _ in range(32):
        game.play(game.legal_actions()[0])
    while game.pending.seats != ("north",):
        game.play(game.legal_actions()[0])
    assert game.view("north").tricks["north"] == 0
    assert {(a.win_rate.value, a.payoff) for a in ta.hint(game, playouts=10)} == {(1, 1)}
