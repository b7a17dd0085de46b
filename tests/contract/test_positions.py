"""Every shipped game that offers positions: taking them from games, and playing on from them."""

from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.cli.main import main
from tabletop_aids.play.options import make_rules

KINDS = {
    name: kind
    for name in ta.rulesets()
    for kind in ta.ruleset(name)().file_kinds()
    if kind.option == "position"
}
AT_EVERY_DECISION = ("battle_of_berlin", "ainsworth_ww2")
every_game = pytest.mark.parametrize("name", KINDS)


def move(game, rng):
    seat = rng.choice(game.pending.seats)
    game.play(rng.choice(game.legal_actions(seat)), seat=seat)


def moments(name, seed, count=4):
    """Give some games, each stopped at a decision of one random game that has a position."""
    game, rng, found = ta.Game(ta.ruleset(name)(), seed=seed, manual=False), Random(seed), []
    while not isinstance(game.pending, ta.Over) and len(game.log) < 600:
        try:
            game.position()
        except ta.IllegalAction as refusal:
            if refusal.rule != "no-position" or name in AT_EVERY_DECISION:
                raise
        else:
            found.append(len(game.log))
        move(game, rng)
    assert found
    return [game.at(steps) for steps in rng.sample(found, min(count, len(found)))]


def seen(game, seats):
    return {seat: (game.view(seat), list(game.legal_actions(seat))) for seat in seats}


def started(name, position, seed):
    return ta.Game(make_rules(name, texts=[str(position)]), seed=seed, manual=False)


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_a_game_goes_on_from_its_position_through_yaml_and_a_save(name, seed):
    for game in moments(name, seed):
        seats, rng = game.rules.seats, Random(seed)
        again = ta.loads_game(started(name, game.position(), seed).dumps())
        assert again.rules == attrs.evolve(game.rules, position=ta.to_data(game.position()))
        assert again.position() == game.position()
        assert again.view() == game.view()
        for _ in range(25):
            if isinstance(again.pending, ta.Over):
                break
            assert seen(again, seats) == seen(game, seats)
            done = len(again.log)
            move(again, rng)
            if any(step.source for step in again.log[done:]):  # the two seeds' cards differ
                break
            game.play(again.log[done].text, seat=again.log[done].seat)
        assert ta.play_out(again, "random").reason


@every_game
def test_a_seats_own_position_gives_it_the_same_view_and_moves(name):
    for game in moments(name, 11):
        for seat in game.rules.seats:
            assert seen(started(name, game.position(seat), 5), [seat]) == seen(game, [seat])


@every_game
def test_games_from_positions_keep_the_contract(name):
    (game,) = moments(name, 12, 1)
    for text in (str(game.position(game.rules.seats[0])), KINDS[name].template()):
        ta.testing.check_rules(make_rules(name, texts=[text]), games=1)


@every_game
def test_check_knows_the_template(name, tmp_path, capsys):
    path = tmp_path / "position.yaml"
    path.write_text(KINDS[name].template())
    assert main(["check", str(path)]) == 0
    assert KINDS[name].name in capsys.readouterr().out


@every_game
def test_a_position_stays_out_of_repr_and_the_sheets(name):
    plain, rules = ta.ruleset(name)(), make_rules(name, texts=[KINDS[name].template()])
    assert repr(rules) == repr(plain)
    assert rules.forms() == plain.forms()
    assert "position" not in ta.to_data(plain)


@every_game
def test_an_ended_game_has_no_position(name):
    (game,) = moments(name, 13, 1)
    game.end(None, "time")
    with pytest.raises(ta.IllegalAction, match="the game is over"):
        game.position()
