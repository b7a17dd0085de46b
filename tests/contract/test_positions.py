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


@every_game
def test_python_reads_a_position_from_its_file_or_its_text(name, tmp_path):
    (game,) = moments(name, 0, count=1)
    position, path = game.position(), tmp_path / "table.yaml"
    path.write_text(str(position), encoding="utf-16")
    assert type(position).from_file(path) == type(position).from_yaml(str(position)) == position
    path.write_text("turn: soon")
    with pytest.raises(ta.FileError, match=r"table\.yaml: line 1: turn must be"):
        type(position).from_file(path)
    for mistake in (path, str(path), str(position)):
        with pytest.raises(ta.OptionError, match=r"Position\.from_file or Position\.from_yaml"):
            ta.ruleset(name)(position=mistake)


@pytest.mark.parametrize("name", ["battle_of_berlin", "combat_cards_scenario"])
def test_another_games_position_is_called_what_it_is(name):
    with pytest.raises(ta.FileError, match="of the kind ainsworth-position, but this game takes"):
        make_rules(name, texts=[KINDS["ainsworth_ww2"].template()])


@every_game
def test_the_shortest_position_is_recognised(name, tmp_path, capsys):
    path = tmp_path / "table.yaml"
    to_act = "" if name == "surdu_skirmish" else f"to_act: {ta.ruleset(name)().seats[0]}"
    path.write_text(f"turn: 3\n{to_act}")
    assert main(["check", str(path)]) == 0
    assert KINDS[name].name in capsys.readouterr().out
    assert started(name, path.read_text(), seed=1).view().turn == 3


def test_a_hint_for_the_waiting_seat_says_who_is_to_act(capsys):
    assert main(["hint", "berlin", "to=z", "--seed", "1", "--seat", "koniev"]) == 2
    assert "zhukov to act, so koniev has no move" in capsys.readouterr().err
