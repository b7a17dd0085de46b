import json

import pytest
from hypothesis import given, settings, strategies as st

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.support import refused
from tests.toys import Duel, Race


def played():
    game = ta.Game(berlin.Rules(hand_limit=4), seed=7)
    game.play("discard Highway", "discard Heavy Firepower")
    game.play("pass")
    return game


SAVE = played().dumps()


def edited(**changes):
    return json.dumps(json.loads(SAVE) | changes)


def test_a_save_keeps_the_options_the_undo_steps_and_the_future(tmp_path):
    game = played()
    game.save(tmp_path / "game.json")
    loaded = ta.load_game(tmp_path / "game.json", rules=berlin.Rules)
    assert (loaded.rules, loaded.log, loaded.dumps()) == (game.rules, game.log, SAVE)
    for each in (game, loaded):
        each.undo()
        each.undo()
        assert len(each.view("zhukov").hand) == 6
        ta.play_out(each, "greedy")
    assert loaded.log == game.log


def test_outcomes_come_from_the_log_and_not_from_the_seed():
    assert ta.loads_game(edited(seed=8)).view("koniev") == played().view("koniev")


def test_a_save_names_no_class_or_module():
    assert "tabletop_aids" not in SAVE
    assert "Rules" not in SAVE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SAVE[:-300], "cut off"),
        ("[]", "not a saved game"),
        (edited(format=4), "newer format"),
        (edited(ruleset_version=2), "newer version 2"),
        (edited(ruleset_version=0), "version 0"),
        (edited(ruleset="os.path"), "no ruleset"),
        (edited(rules={"hand_limit": 99}), "hand_limit"),
        (edited(rules=None), "rules"),
        (edited(manual=["dice"]), "no source"),
        (edited(seed=7.5), "seed"),
        (edited(meta=[1]), "meta must be a dict"),
        (SAVE.replace('"joined": true', '"joined": 7'), r"line \d+: step \d+ of the log"),
        (SAVE.replace('"seat": "koniev"', '"seat": "zhukov"'), "step 4"),
        (" " * (8 * 2**20 + 1), "limit"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_damaged_save_says_what_is_wrong(text, words):
    with pytest.raises(ta.FileError, match=words):
        ta.loads_game(text)


def test_an_illegal_move_is_reported_on_its_line():
    text = SAVE.replace("discard Highway", "discard May Day")
    with pytest.raises(ta.FileError, match="you hold no May Day") as caught:
        ta.loads_game(text)
    assert "discard May Day" in text.split("\n")[caught.value.line - 1]


def test_a_ruleset_that_is_not_installed_opens_by_its_class():
    game = ta.Game(Duel(), seed=1)
    with pytest.raises(ta.FileError, match="rules="):
        ta.loads_game(game.dumps())
    assert ta.loads_game(game.dumps(), rules=Duel).view("ann") == game.view("ann")
    with pytest.raises(ta.FileError, match="not of 'duel'"):
        ta.loads_game(SAVE, rules=Duel)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("text"), inner),
    max_leaves=3,
)


@settings(max_examples=60)
@given(st.sampled_from([*json.loads(SAVE), *ta.to_data(ta.Step(""))]), json_values)
def test_any_edit_gives_a_game_or_a_file_error(key, value):
    save = json.loads(SAVE) | {"rules": {"hand_limit": 4}}
    (save if key in save else save["log"][3])[key] = value
    try:
        result = ta.loads_game(json.dumps(save))
    except ta.FileError as error:
        result = error
    assert isinstance(result, ta.Game | ta.FileError)


@pytest.mark.parametrize(
    "text",
    [
        SAVE.upper().replace("NULL", "null").replace("TRUE", "true"),
        edited(format="1", seed="7"),
        edited(format=1.0, seed=7.0),
        f"```json\n{SAVE}```\n",
    ],
    ids=["capitals", "quoted numbers", "decimal points", "code fence"],
)
def test_a_save_is_read_as_leniently_as_any_file(text):
    loaded = ta.loads_game(text, rules=berlin.Rules)
    assert loaded.dumps().lower() == SAVE.lower()


def test_no_save_is_written_that_could_not_be_opened(monkeypatch):
    monkeypatch.setattr("tabletop_aids.files.plain_data.MAX_VALUES", 100)
    with pytest.raises(ta.FileError, match="limit of 100 values"):
        played().dumps()


def test_a_long_log_does_not_count_against_the_limit_of_values(monkeypatch):
    game = ta.Game(Race())
    game.play(*["pushed"] * 20)
    monkeypatch.setattr("tabletop_aids.files.plain_data.MAX_VALUES", 10)
    assert ta.loads_game(game.dumps(), rules=Race).log == game.log


def test_a_game_never_grows_past_what_a_save_holds(monkeypatch):
    game = played()
    for module in ("history", "loading"):
        monkeypatch.setattr(f"tabletop_aids.play.{module}.MAX_STEPS", len(game.log))
    refused(game, game.legal_actions()[0], "too-long")
    assert ta.loads_game(game.dumps()).log == game.log
