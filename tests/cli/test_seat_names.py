"""A seat is named on the command line as people see it."""

import json

import pytest

import tabletop_aids as ta

KURSK = ("ainsworth", "--set", "scenario.axis_name=German", "--set", "scenario.allies_name=Soviet")


@pytest.mark.parametrize("name", ["German", "german", "axis"])
def test_an_unseen_seat(cli, name):
    assert cli("play", *KURSK, "--manual", "--unseen", name, "--save", "game.json")[0] == 0
    assert ta.load_game("game.json").unseen == {"axis"}
    assert cli("play", "--resume", "game.json", "--unseen", name)[0] == 0
    assert "its own unseen seats" in cli("play", "--resume", "game.json", "--unseen", "Soviet")[2]


def test_an_unknown_seat_is_told_the_names(cli):
    status, _, error = cli("play", *KURSK, "--manual", "--unseen", "Finnish")
    assert status == 2
    assert "German" in error


def test_the_seat_whose_cards_are_measured(cli):
    command = ("simulate", *KURSK, "--per-card", "--games", 20, "--seed", 1, "--seat")
    assert cli(*command, "Soviet")[:2] == (0, cli(*command, "allies")[1])


def test_the_seat_to_review(cli):
    cli("play", *KURSK, "--seed", 1, "--save", "game.json", typed=["draw"])
    _, out, _ = cli("review", "game.json", "--seat", "German", "--playouts", 8, "--json")
    assert [each["seat"] for each in json.loads(out)] == ["axis"]


def test_the_seat_that_wants_a_hint_for_a_position_that_follows_the_flags(cli):
    _, out, _ = cli("hint", *KURSK, "to=allies", "--seat", "Soviet", "--playouts", 8, "--json")
    assert json.loads(out)["seat"] == "allies"
