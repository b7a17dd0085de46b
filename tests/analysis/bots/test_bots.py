import pickle

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.analysis.bots import loop, play_out
from tabletop_aids.analysis.bots.lookup import bot_names, seat_bots
from tabletop_aids.cli.main import main
from tests.analysis.games import BlindKuhn, Dice, Endless, Kuhn, roll, stay

BERLIN = berlin.Rules()


def test_search_is_listed_where_it_can_play():
    assert bot_names(BERLIN) == ("random", "greedy", "search")
    assert bot_names(Dice()) == ("random", "search")
    assert bot_names(BlindKuhn()) == ("random",)
    with pytest.raises(ta.OptionError, match=r"`sample\(view, rng\)`"):
        ta.bot(BlindKuhn(), "search")


def test_bots_are_seated_in_every_form():
    assert seat_bots(Dice(), stay) == {"ann": stay, "bob": stay}
    assert seat_bots(Dice(), [stay, roll]) == {"ann": stay, "bob": roll}
    assert seat_bots(Dice(), {"BOB": roll}) == {"bob": roll}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("gredy", {}, "did you mean 'greedy'"),
        ("greedy", {"playouts": 5}, "takes no options"),
        ("search", {"depth": 5}, "only playouts, but got depth"),
        ("search", {"playouts": 0}, "from 1 to 1,000,000"),
    ],
)
def test_wrong_names_and_options(name, options, message):
    with pytest.raises(ta.OptionError, match=message):
        ta.bot(BERLIN, name, **options)


def test_a_bot_sees_its_own_seat_alone():
    seen = set()

    def spy(view, actions, rng):
        seen.add((view.seat, getattr(view, "_origin", None)))
        return actions[0]

    ta.simulate(Kuhn(), {"ann": "random", "bob": spy}, games=5)
    assert seen == {("bob", None)}


def in_turn_five(fault):
    """Make a bot that plays well until it has many attacks to choose from in turn 5 or later."""
    greedy = ta.bot(BERLIN, "greedy")

    def player(view, actions, rng):
        ready = view.turn >= 5 and view.phase == "attack" and len(actions) > 2
        return fault() if ready else greedy(view, actions, rng)

    return player


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda: None, "returned None, which is not one of the actions"),
        (lambda: 0, "returned 0"),
        (lambda: "pass", "returned 'pass'"),
        (lambda: [berlin.Pass()], r"returned \[Pass"),
        (lambda: berlin.Capture("Reichstag", ["Red Army"]), "returned Capture"),
        (lambda: berlin.Capture([], ["No Such Card"]), "returned Capture"),
    ],
)
def test_a_faulty_bot_is_reported_with_seed_and_position(fault, message):
    player = in_turn_five(fault)
    with pytest.raises(ta.BotError, match=message) as caught:
        ta.simulate(BERLIN, player, games=3, seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"at step {error.step} (turn 5), the bot for {error.seat}" in str(error)
    assert str(error.seed) not in str(error) + repr(error)

    game = ta.Game(BERLIN, seed=error.seed)
    with pytest.raises(ta.BotError) as again:
        ta.play_out(game, player)
    assert str(again.value) == str(error)
    assert (len(game.log), game.pending.seats) == (error.step, (error.seat,))


def test_a_bot_cannot_add_to_its_actions():
    def cheat(view, actions, rng):
        actions += ("win",)
        return "win"

    with pytest.raises(ta.BotError, match="returned 'win'"):
        ta.simulate(Dice(), cheat)


def test_a_game_that_never_ends_is_stopped(monkeypatch):
    with pytest.raises(ta.OptionError, match=f"limit of {loop.MAX_STEPS:,} steps"):
        ta.simulate(Endless(), games=1)
    monkeypatch.setattr(play_out, "MAX_STEPS", 20)
    with pytest.raises(
        ta.OptionError, match=r"^the game has not ended within the limit of 20 steps$"
    ):
        ta.play_out(ta.Game(Endless(), seed=4), "random")


def test_the_terminal_says_how_to_repeat_a_bots_failure(monkeypatch, capsys):
    monkeypatch.setattr(berlin.Rules, "bots", lambda _: {"faulty": lambda *_: 1 / 0})
    with pytest.raises(ta.BotError) as caught:
        ta.simulate(BERLIN, "faulty", seed=1)
    assert main(["simulate", "berlin", "--bots", "faulty", "--seed", "1"]) == 2
    assert f"ta.Game(rules, seed={caught.value.seed})" in capsys.readouterr().err
