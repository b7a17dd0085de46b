"""Saving and resuming in the terminal: no game is lost, and nobody loses their seat."""

import tempfile
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.cli import terminal

BERLIN = ("play", "berlin", "--seed", 7)
CAPTURE = "capture Berlin Suburbs with Heavy Firepower"
RESUME = ("play", "--resume", "game.json")


def moves(path="game.json"):
    return [step.text for step in ta.load_game(path).log if step.source is None]


def seating():
    return list(ta.load_game("game.json").meta["seating"].values())


@pytest.fixture
def meanwhile(monkeypatch):
    """Make something happen while the terminal waits at its first prompt."""

    def arrange(happening):
        ask = terminal.ask

        def ask_late(*arguments):
            monkeypatch.setattr(terminal, "ask", ask)
            happening()
            return ask(*arguments)

        monkeypatch.setattr(terminal, "ask", ask_late)

    return arrange


def save_on_konievs_turn():
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Highway", "pass")
    game.save("game.json")


@pytest.mark.parametrize("flags", [("--vs", "human"), ("--seat", "koniev")])
def test_resuming_moves_for_nobody_and_shows_the_right_hand(cli, flags):
    cli(
        *BERLIN,
        *flags,
        "--save",
        "game.json",
        typed=["discard Highway", "pass"] * ("--vs" in flags),
    )
    before = Path("game.json").read_bytes()
    out = cli(*RESUME, typed=[""])[1]
    assert ("Koniev> " in out, "Zhukov> " in out) == (True, False)
    assert Path("game.json").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (("--vs", "search"), ["search", "human"]),
        (("--seat", "zhukov"), ["human", "random"]),
        (("--vs", "human"), ["human", "human"]),
    ],
)
def test_a_flag_overrides_only_its_part_of_the_seating(cli, flags, expected):
    cli(*BERLIN, "--seat", "koniev", "--vs", "random", "--save", "game.json")
    cli(*RESUME, *flags)
    assert seating() == expected


def test_a_save_without_seating_is_asked_about_before_any_bot_moves(cli, monkeypatch):
    monkeypatch.setattr("tabletop_aids.cli.play.at_a_keyboard", lambda: True)
    save_on_konievs_turn()
    cli(*RESUME)
    assert ta.load_game("game.json").meta == {}
    cli(*RESUME, typed=["nobody", "greedy", "koniev"])
    assert (seating(), moves()) == (["greedy", "human"], ["discard Highway", "pass"])


def test_piped_input_takes_the_first_seat_of_a_save_without_seating(cli):
    save_on_konievs_turn()
    assert "Zhukov> " in cli(*RESUME)[1]
    assert ta.load_game("game.json").meta == {}


def test_a_seating_that_makes_no_sense_is_reported(cli):
    game = ta.Game(berlin.Rules(), seed=7)
    game.meta["seating"] = {"zhukov": ["human"]}
    game.save("game.json")
    status, _, err = cli(*RESUME)
    assert (status, "is ignored" in err) == (0, True)


def test_the_widget_keeps_a_saves_seating(cli):
    cli(*BERLIN, "--vs", "human", "--save", "game.json", typed=["discard Highway", "pass"])
    game = ta.load_game("game.json")
    ta.widget(game).close()
    assert game.pending == ta.Decision("koniev")


def test_an_idle_terminal_writes_nothing(cli, meanwhile):
    cli(*BERLIN, "--save", "game.json")
    meanwhile(save_on_konievs_turn)
    cli(*RESUME, typed=["look", "quit"])
    assert moves() == ["discard Highway", "pass"]
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_both_games_are_kept_when_two_programs_play_on(cli, meanwhile):
    cli(*BERLIN, "--save", "game.json")
    Path("game-2.json").write_text("mine")
    meanwhile(save_on_konievs_turn)
    out = cli(*RESUME, typed=["discard Highway", CAPTURE])[1]
    assert out.count("changed by another program") == 1
    assert moves() == ["discard Highway", "pass"]
    assert moves("game-3.json") == ["discard Highway", CAPTURE]
    assert Path("game-2.json").read_text() == "mine"


def test_a_tilde_leads_the_guard_and_the_writer_to_the_same_file(cli, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("notes.txt").write_text("mine")
    assert cli(*BERLIN, "--save", "~/notes.txt")[0] == 2
    cli(*BERLIN, typed=["save ~/notes.txt", "save ~/game.json", "save game.json", "1"])
    assert (Path("notes.txt").read_text(), len(moves())) == ("mine", 1)


def test_play_goes_on_after_a_failed_save(cli, meanwhile):
    Path("usb").mkdir()
    meanwhile(lambda: Path("usb").rename("unplugged"))
    typed = ["discard Highway", CAPTURE, "save game.json"]
    status, out, _ = cli(*BERLIN, "--save", "usb/game.json", typed=typed)
    assert (status, out.count("Warning"), moves()) == (0, 1, typed[:2])


def test_leaving_after_a_failed_save_keeps_the_game_somewhere(
    cli, meanwhile, monkeypatch, tmp_path
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path("usb").mkdir()
    meanwhile(lambda: Path("usb").rename("unplugged"))
    status, out, _ = cli(*BERLIN, "--save", "usb/game.json", typed=["discard Highway"])
    (spare,) = tmp_path.glob("*.json")
    assert (status, str(spare) in out, moves(spare)) == (1, True, ["discard Highway"])


def test_the_last_die_of_a_game_can_be_taken_back(cli):
    game = ta.Game(meeting.Rules(), manual=True)
    game.enter(1, 1, 2)
    while ta.play_out(game, "greedy").source != "die":
        game.enter("unchanged")
    game.save("game.json")
    cli(*RESUME, typed=["6"])
    assert isinstance(ta.load_game("game.json").pending, ta.Over)
    cli(*RESUME, typed=["undo"])
    assert ta.load_game("game.json").log == game.log


@pytest.mark.parametrize(
    ("line", "left", "said"),
    [
        ("undo 2", 1, "Took back Zhukov's \"capture"),
        ("undo 5", 3, "only 3 of 5"),
        ("undo x", 3, "how many"),
    ],
)
def test_undo_takes_back_as_many_moves_as_asked_or_none(cli, line, left, said):
    typed = ["discard Highway", CAPTURE, "pass", line]
    assert said in cli(*BERLIN, "--vs", "greedy", "--save", "game.json", typed=typed)[1]
    assert [move for move in moves() if move in typed][:3] == typed[:left]
