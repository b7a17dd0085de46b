"""Evenings at a real table, typed into the terminal."""

import re
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.kernel.names import AmbiguousName
from tabletop_aids.room.shorthand import full_move
from tests.benchmarks.keystrokes import COMMAND, Typist, at_the_terminal, table_game
from tests.support import SHIPPED

SAVE = ("--save", "game.json")
ALONE = (*COMMAND, *SAVE)
SET_UP = ["7500 air; highway; red", "zh", "mine; suburbs; ninth; strong p"]
MY_TURN = [*SET_UP, "adv; may; heavy f"]
HIS_TURN = [*MY_TURN, "d high; pass"]


def log():
    return [step.text for step in ta.load_game("game.json").log]


def test_a_whole_game_as_one_player_with_a_slip_that_is_mended_five_moves_later(tmp_path):
    real, seen = table_game(seed=1)
    steps = [step for _, step in seen]

    def moves_until_shown(at):
        moves = [step.text for step in steps[at:] if step.source is None]
        return next((count for count, move in enumerate(moves) if steps[at].text in move), 0)

    slip = next(
        at for at, s in enumerate(steps) if s.source == "russian" and moves_until_shown(at) > 5
    )
    moves = [at for at, step in enumerate(steps) if at > slip and step.source is None]
    so_far = " ".join(step.text for step in steps[: moves[4] + 1])
    wrong = next(name for name in real.rules.outcome_names("russian") if name not in so_far)

    def evening():
        typist = Typist()
        for at, step in enumerate(steps):
            yield from typist.send(wrong) if at == slip else typist.enter(step)
            if at == moves[4]:
                assert f"{slip + 1}  {wrong} (drawn by Zhukov from the russian deck)" in (
                    yield from typist.send("history")
                )
                answer = yield from typist.send(f"fix {slip + 1} {steps[slip].text.lower()}")
                assert f"was {wrong}, and is now {steps[slip].text}." in answer

    out = at_the_terminal([*COMMAND, "--save", str(tmp_path / "game.json")], evening())
    assert "Pass the keyboard" not in out
    assert "did Koniev draw" not in out
    typed = ta.load_game(tmp_path / "game.json")
    assert typed.events("zhukov") == real.events("zhukov")
    assert typed.view("zhukov") == real.view("zhukov")


@pytest.mark.parametrize("name", ["ainsworth", "surdu", "cc", "meeting"])
def test_an_evening_of_each_other_game_with_one_seat_unseen(cli, name):
    rules = ta.ruleset(name)()
    real = ta.Game(rules, seed=3, manual=False)
    ta.play_out(real, "greedy")
    me, other = rules.seats
    steps = list(real.log[:60])
    if name == "meeting":  # his forms are typed in once he shows them
        shown = max(at for at, step in enumerate(steps) if step.text.startswith("rank"))
        end = next(at for at in range(shown, 60) if steps[at].text == "done") + 1
        steps[:end] = sorted(
            steps[:end], key=lambda step: (step.source is None, step.seat == other)
        )
    followed = ta.Game(rules, manual=True, unseen={other})
    typed = []
    for step in steps:
        if step.source is None:
            followed.play(step.text, seat=step.seat)
        elif getattr(followed.pending, "seat", 0) == step.seat and (
            name != "cc" or step.seat != other or followed.pending.reason == "combat result"
        ):
            followed.enter(step.text)
        else:
            continue
        typed.append(step.text.lower())
    lines = ["; ".join(typed[at : at + 4]) for at in range(0, len(typed), 4)]
    status, out, err = cli("play", name, "--manual", "--unseen", other, *SAVE, typed=lines)
    assert (status, err, "Not played" in out, "\f" in out) == (0, "", False, False)
    assert ta.load_game("game.json").events(me) == followed.events(me)


def test_unseen_seats_and_real_sources_resume_bare(cli):
    cli(*ALONE, typed=HIS_TURN)
    _, out, _ = cli("play", "--resume", "game.json", typed=["spear"])
    assert ("Zhukov's hand\n" in out, "Koniev> " in out) == (True, True)
    assert log()[-1] == "discard Spearheads"
    cli("play", "surdu", "--table", "die", "--save", "dice.json", typed=["6; 1"])
    cli("play", "--resume", "dice.json", typed=["2; 1"])
    assert {(s.source, s.typed) for s in ta.load_game("dice.json").log} == {
        ("die", True),
        ("activation", False),
    }


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--unseen koniev", "--manual"),
        ("--manual --unseen konev", "koniev"),
        ("--table rusian", "russian"),
        ("--manual --unseen koniev --vs greedy", "a bot cannot play koniev"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_anything_is_saved(cli, flags, message):
    status, _, err = cli("play", "berlin", *flags.split(), *SAVE)
    assert (status, message in err, Path("game.json").exists()) == (2, True, False)


def test_with_every_seat_unseen_it_keeps_the_score(cli):
    typed = ["zh; mine; suburbs; ninth; strong p", "d high", "c mine w red", "pass"]
    _, out, _ = cli(*ALONE, "--unseen", "zhukov", typed=typed)
    assert "Zhukov's hand: 6 face down" in out
    assert log()[-2:] == ["capture Minefields with Red Army", "pass"]


def test_the_opponents_menu_offers_what_he_could_hold_and_takes_the_rest_of_a_move(cli):
    _, out, _ = cli(*ALONE, typed=[*HIS_TURN, "1", "spear", "1", "sheer + thrust"])
    cards = out.split("Koniev> ")[1]
    assert "Spearheads" in cards
    assert [name for name in ("Highway", "Red Army", "May Day") if name in cards] == []
    assert log()[-1] == "capture Minefields with Sheer Weight of Numbers + Thrust Deep"


def test_prompts_and_errors_use_a_players_words(cli):
    _, out, _ = cli(*ALONE, typed=["Higway", "7500"])
    assert "Which card did Zhukov draw?" in out
    assert "The russian deck has no card 'Higway'. Did you mean 'Highway'?" in out
    assert "no card '7500'. Did you mean '7,500 Aircraft'?" in out


def test_the_table_is_shown_once_in_a_turn_with_real_cards(cli):
    _, out, _ = cli(*ALONE, typed=[*MY_TURN, "high", "1", "pass", "flank", "spear", "pass"])
    assert out.count("== Battle of Berlin ==") == 1


def test_a_whole_turn_goes_on_one_line_and_the_names_are_echoed(cli):
    _, out, _ = cli(
        "play", "ainsworth", "--manual", *SAVE, typed=["draw; gren; place", "1;sher;pl"]
    )
    assert log() == ["draw", "Grenadiers", "place", "draw", "Sherman", "place"]
    assert " placed Sherman" in out


def test_a_line_that_stops_says_how_far_it_got(cli):
    _, out, _ = cli(*ALONE, typed=["7500 air; xyzzy; red"])
    assert "Played: 7,500 Aircraft\nNot played: xyzzy; red\n" in out
    assert log() == ["7,500 Aircraft"]


def test_a_number_settles_an_ambiguous_name_and_the_line_goes_on(cli):
    _, out, _ = cli(*ALONE, typed=["red; push; high", "2"])
    assert "'push' could be 'Push Forward' or 'Push Germans Back'" in out
    assert log()[:3] == ["Red Army", "Push Germans Back", "Highway"]


def test_a_name_stays_ambiguous_when_the_other_card_is_gone(cli):
    _, out, _ = cli(*ALONE, typed=["push f", "push"])
    assert "could be" in out
    assert log() == ["Push Forward"]


def test_a_wrong_card_that_was_played_since_is_fixed_in_one_line(cli):
    typed = [*HIS_TURN, "fix 2 breakt", "fix 2 breakt; 12 d breakt"]
    _, out, _ = cli(*ALONE, typed=typed)
    assert "step 12 (Zhukov: discard Highway) would no longer fit" in out
    assert "Step 12 was discard Highway, and is now discard Breakthrough." in out
    assert "Highway" not in " ".join(log())


@pytest.mark.parametrize(
    "line",
    [
        "fix",
        "fix x",
        "fix 0 red",
        "fix 99 red",
        "fix 1 a; 1 b",
        "fix 1 red",
        "fix 12 zzz",
        "redo",
        "redo 2",
        "history x",
        "adjust zzz",
        "concede nobody",
        "end",
        "end nobody",
        ";",
        '"',
        "hint",
        "1; 999",
        "9" * 5000,
    ],
    ids=lambda line: line[:12],
)
def test_a_bad_line_is_explained_and_changes_nothing(cli, line):
    status, out, _ = cli(*ALONE, typed=[*HIS_TURN, line])
    assert (status, log()[-4]) == (0, "pass")
    assert "error: " in out or "Not allowed" in out


def test_one_redo_restores_all_that_an_undo_took_back(cli):
    _, out, _ = cli(*ALONE, typed=[*HIS_TURN, "undo 3", "save before.json", "redo"])
    assert "Took back Advance, May Day and Heavy Firepower (drawn by Zhukov" in out
    assert "Restored Advance, May Day" in out
    assert ta.load_game("before.json").log[-4].text == "pass"


def test_adjust_lists_its_forms_and_takes_shortened_words(cli):
    typed = [*MY_TURN, "adjust", "adjust mine is rem", "fix 12 ninth is rem", "adjust zh dr 1"]
    _, out, _ = cli(*ALONE, typed=typed)
    assert all(f"adjust {form}" in out for form in berlin.Rules().adjustments())
    assert "Adjusted: Minefields is removed." in out
    assert log()[-2:] == ["Ninth Army is removed", "zhukov draws 1"]


@pytest.mark.parametrize(("line", "winner"), [("concede", "zhukov"), ("concede zh", "koniev")])
def test_the_seat_at_the_prompt_concedes_unless_another_is_named(cli, line, winner):
    cli(*ALONE, typed=[*HIS_TURN, line])
    assert str(ta.load_game("game.json").pending) == f"{winner} wins (conceded)"


@pytest.mark.parametrize(("line", "winner"), [("end draw", None), ("end kon", "koniev")])
def test_the_players_can_end_a_game_early(cli, line, winner):
    cli(*ALONE, typed=[*HIS_TURN, line])
    over = ta.load_game("game.json").pending
    assert (over.winner, over.reason) == (winner, "agreed")


def test_the_scoreboard_stays_up_once_the_forms_are_shown(cli):
    cards = ta.Game(ta.ruleset("meeting")(), seed=1, manual=False)
    ta.play_out(cards, "greedy")
    forms = [s for s in cards.log if s.source is None]
    forms = forms[: [at for at, s in enumerate(forms) if s.text == "done"][1] + 1]
    lines = [s.text for seat in cards.rules.seats for s in forms if s.seat == seat]
    typed = [*lines, "undo", "fix 4 done", *["done"] * 3]
    _, out, _ = cli("play", "meeting", "--seed", 1, "--vs", "human", typed=typed)
    assert out.count("Pass the keyboard") == 2
    assert "the secret choices have been shown" in out


@pytest.mark.parametrize("name", SHIPPED)
def test_every_word_of_every_rulesets_moves_can_be_shortened(name):
    rules = ta.ruleset(name)()
    game = ta.Game(rules, seed=2, manual=False)
    ta.play_out(game, "random")
    for move in {step.text for step in game.log if step.source is None}:
        short = re.sub(r"(?<=[A-Za-z]{4})[a-z]\b", "", move)
        try:
            meanings = [full_move(rules, short)]
        except AmbiguousName as error:
            meanings = [move for candidate in error.candidates if candidate in move]
        assert move in meanings


def test_the_rest_of_a_move_is_typed_as_its_notation_has_it(cli):
    typed = ["1; 2; 3", "1; 3 elite", "3; 004"]
    cli(
        "play",
        "meeting",
        "--manual",
        "--unseen",
        "american",
        "--unseen",
        "german",
        *SAVE,
        typed=typed,
    )
    assert log()[3:] == ["add 3 Elite Infantry", "remove 004"]


def test_the_table_says_which_card_is_due_in_a_players_words(cli):
    shown = cli(*ALONE, typed=["look"])[1]
    assert "set-up: waiting for Zhukov to draw from the russian deck (opening hand)" in shown


def test_a_typed_in_game_without_a_file_is_kept_on_leaving(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    out = cli(*COMMAND, typed=[*SET_UP, "quit"])[1]
    assert ta.load_game(re.search(r"saved in (.+)\.$", out)[1]).log[0].text == "7,500 Aircraft"


@pytest.mark.parametrize(("answer", "handed_in"), [("no", False), ("yes", True)])
def test_an_empty_army_is_asked_about(cli, monkeypatch, answer, handed_in):
    monkeypatch.setattr("tabletop_aids.cli.terminal.at_a_keyboard", lambda: True)
    game = ta.Game(ta.ruleset("meeting")(), seed=1)
    while game.why_not("done", seat="american"):
        game.play(
            next(a for a in game.legal_actions("american") if a.tag != "add"), seat="american"
        )
    game.save("game.json")
    out = cli("play", "--resume", "game.json", "--vs", "greedy", typed=["american", "done", answer])
    assert "Your army has no units" in out[1]
    assert ta.load_game("game.json").view().player("american").ready is handed_in
