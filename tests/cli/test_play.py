import re
import signal
import sys
import time
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.cli.keyboard import completions
from tests.support import ROOT, SHIPPED

BERLIN = ("play", "berlin", "--seed", 7)


def moves(path):
    return [step.text for step in ta.load_game(path).log if step.source is None]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_ruleset_is_played_by_number(cli, name):
    status, _, err = cli("play", name, "--seed", 1, "--save", "game.json", typed=["1"] * 12)
    assert (status, err) == (0, "")
    assert len(moves("game.json")) >= 6


def test_a_whole_game_against_a_bot(cli):
    _, out, _ = cli(*BERLIN, "--set", "front_goal=2", "--set", "city_goal=1", typed=["1"] * 40)
    assert re.search(r"The game is over\. (Zhukov|Koniev) wins: .*reichstag", out, re.IGNORECASE)


def test_the_bots_hand_never_shows(cli):
    hand = ta.Game(berlin.Rules(), seed=7).view("koniev").hand
    _, out, _ = cli(*BERLIN, typed=["1", "help", "look"])
    assert [card.name for card in hand if card.name in out] == []


def test_mistakes_are_explained_and_play_goes_on(cli):
    typed = ["pass", "discard Higway", "0", "²", "\x1b[2J", "undo", "save", "discard highway"]
    _, out, _ = cli(*BERLIN, "--save", "game.json", typed=typed)
    assert "Not allowed: " in out
    assert "discard-first" not in out
    assert "Did you mean 'Highway'?" in out
    assert "\x1b" not in out
    assert moves("game.json") == ["discard Highway"]


def test_undo_goes_back_over_the_bots_turn(cli):
    cli(*BERLIN, "--save", "game.json", typed=["discard Highway", "pass", "undo", "quit"])
    assert moves("game.json") == ["discard Highway"]


def test_a_save_resumes_and_is_never_overwritten_by_another_game(cli):
    cli(*BERLIN, typed=["discard Highway", "save game.json"])
    status, _, err = cli(*BERLIN, "--save", "game.json")
    assert (status, "--resume" in err) == (2, True)
    cli("play", "--resume", "game.json", typed=["pass"])
    assert moves("game.json")[:2] == ["discard Highway", "pass"]


def test_two_people_get_a_clean_screen_each(cli):
    _, out, _ = cli(*BERLIN, "--vs", "human", typed=["", "discard Highway", "pass", "", "undo"])
    _, zhukov, koniev = out.split("\f")
    assert "Soviet Momentum" in zhukov
    assert "Soviet Momentum" not in koniev
    assert "Encircle Berlin" in koniev
    assert koniev.splitlines()[1].startswith("Pass the keyboard to Koniev")  # after the goal
    assert "cannot be taken back" in koniev


def test_real_cards_are_typed_in_and_typos_undone(cli):
    typed = ["", "Red Army; Advance", "May Day", "", "undo", "", "Highway"]
    cli("play", "berlin", "--manual", "--save", "game.json", typed=typed)
    assert [step.text for step in ta.load_game("game.json").log] == [
        "Red Army",
        "Advance",
        "Highway",
    ]


def test_a_users_cards_are_played(cli):
    Path("mine.yaml").write_text(cli("template", "berlin-cards")[1].replace("Highway", "Autobahn"))
    assert "discard Autobahn" in cli(*BERLIN, "--file", "mine.yaml")[1]


def test_completion_finds_names_with_spaces():
    names = ["Red Army", "Reichstag", "Army Group Mitte"]
    assert completions("re", names) == ["Red Army", "Reichstag"]
    assert completions("capture Reichstag with red a", names) == ["capture Reichstag with Red Army"]
    assert completions("red", names, ["redo"]) == ["Red Army", "redo"]
    assert completions("discard red", names, ["redo"]) == ["discard Red Army"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_tab_completes_from_the_whole_list_and_ctrl_c_loses_nothing(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    pytest.importorskip("readline")
    save = tmp_path / "game.json"
    arguments = ["-m", "tabletop_aids", "play", "berlin", "--manual", "--vs", "greedy"]
    child = pexpect.spawn(
        sys.executable,
        [*arguments, "--save", str(save)],
        cwd=ROOT,
        timeout=60,
        # Tests run as a background job would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    for reply in ("Zhukov draws Hitler commits Suicide", "Not allowed"):
        child.expect_exact("(opening hand) > ")
        child.sendline("hitler c\t")
        child.expect(reply)
    child.expect_exact("(opening hand) > ")
    child.send("x")
    child.expect("x")  # readline misses a signal that comes before it starts to wait
    time.sleep(0.1)
    child.sendintr()
    child.expect("The game is saved")
    child.close()
    assert [step.text for step in ta.load_game(save).log] == ["Hitler commits Suicide"]


@pytest.mark.parametrize("word", ["undo", "quit", "help", "save x.json", "1", "look"])
def test_only_a_bare_enter_shows_the_next_persons_hand(cli, monkeypatch, word):
    monkeypatch.setattr("tabletop_aids.cli.terminal.at_a_keyboard", lambda: True)
    _, out, _ = cli(*BERLIN, "--vs", "human", typed=["", "discard Highway", "pass", word])
    assert "Pass the keyboard to Koniev" in out
    assert "Encircle Berlin" not in out


def test_an_entry_taken_back_while_passing_the_keyboard_shows_no_hand(cli):
    typed = ["", "Red Army; Advance; May Day", "undo"]
    _, out, _ = cli("play", "berlin", "--manual", "--save", "game.json", typed=typed)
    assert out.split("\f")[-1].splitlines()[1].startswith("Pass the keyboard to Zhukov")
    assert ta.load_game("game.json").log == ()


def test_secret_forms_are_handed_in_from_a_file_by_their_own_side(cli):
    forms = "units: {Officer: 2}\nremove: [1, 2, 3]\nwant: [4, 5]\ndecks: [%s]\n"
    decks = "Artillery 1, Artillery 2, Command 1, Ground Support 1, Morale 1, Supply 1"
    for nation in ("american", "german"):
        Path(f"{nation}.yaml").write_text(f"nation: {nation}\n" + forms % decks)
    typed = ["submit german.yaml", "submit none.yaml", "submit american.yaml"]
    _, out, _ = cli("play", "meeting", "--seed", 1, "--save", "game.json", typed=typed)
    assert "these are the German forms, but you are American" in out
    assert ta.load_game("game.json").view().roster("american").units == {"Officer": 2}


def test_a_list_that_leaves_moves_out_says_so(cli):
    assert "leaves out" not in cli(*BERLIN)[1]
    assert "leaves out" in cli(*BERLIN, typed=["discard Secure Bridgehead"])[1]
