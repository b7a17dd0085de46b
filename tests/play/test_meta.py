import json

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin


@pytest.fixture
def game():
    return ta.Game(berlin.Rules(), seed=7)


def test_every_json_value_comes_back_as_it_was(game):
    meta = {"a": [1, 1.0, "1", True, "true", None, "null"], "A": {"x-y": "\xa0é", "text": ""}}
    game.meta.update(meta)
    assert repr(ta.loads_game(game.dumps()).meta) == repr(meta)


def test_undo_and_copies_keep_it_and_a_sample_does_not(game):
    game.play("discard Highway")
    game.meta["token"] = "secret"
    game.undo()
    assert game.meta == game.copy().meta == game.at(0).meta == {"token": "secret"}
    assert game.sample("koniev").meta == {}


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({1, 2}, r"meta\['note'\] cannot be saved"),
        ([(1, 2)], r"meta\['note'\]\[0\]"),
        (float("nan"), "nan"),
        (10**200, "huge number"),
        ({1: 2}, "keys .* must be text"),
        ("\ud800", "Unicode"),
        ("x" * 65_536, "64 KiB"),
        (json.loads("[" * 16 + "]" * 16), "16 levels"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_a_save_cannot_hold_is_refused_and_the_old_file_stays(game, tmp_path, value, words):
    game.save(path := tmp_path / "game.json")
    with pytest.raises(ta.OptionError, match=words):
        game.meta = {"note": value}
    game.meta["note"] = value
    with pytest.raises(ta.OptionError, match=words):
        game.save(path)
    assert ta.load_game(path).meta == {}
