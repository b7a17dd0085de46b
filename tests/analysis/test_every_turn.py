"""A game step by step, and a simulation turn by turn."""

from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.support import SHIPPED


def lead(view):
    zhukov, koniev = (len(p.front_line + p.city_defense + p.objectives) for p in view.players)
    return zhukov - koniev


@pytest.mark.parametrize("name", SHIPPED)
def test_a_walk_gives_all_that_a_seat_knew_and_counts_nothing_else(name):
    game = ta.Game(ta.ruleset(name)(), seed=2, manual=False)
    ta.play_out(game, "greedy")
    for seat in (None, *game.rules.seats):
        steps = list(game.walk(seat))
        assert [step.index for step in steps] == list(range(len(steps)))
        assert tuple(event for step in steps for event in step.events) == game.events(seat)
        assert steps[-1].view == game.view(seat)
        assert all(step.events or step.text for step in steps)


def test_a_walk_shows_each_past_view_and_no_hidden_card():
    game = ta.Game(berlin.Rules(), seed=7)
    for step in game.walk("koniev"):
        assert step.view == game.at(step.index + 1).view("koniev")
        assert (step.text is None) == (game.log[step.index].seat == "zhukov")


def test_another_seats_secret_steps_leave_no_trace_in_a_walk():
    game = ta.Game(ta.ruleset("meeting")(), seed=1, manual=False)
    while len(game.pending.seats) == 1:
        game.play(game.legal_actions()[0])
    before = list(game.walk("german"))
    game.play(game.legal_actions("american")[0], seat="american")
    assert list(game.walk("german")) == before


def test_each_turn_of_each_game_has_a_record():
    report = ta.simulate(berlin.Rules(), games=4, seed=1, per_turn={"lead": lead})
    for number, record in enumerate(report.records):
        firsts = {}
        for step in report.replay(number).walk():
            firsts.setdefault(step.view.turn, lead(step.view))
        assert [row for row in report.turn_records if row["game"] == number] == [
            {"game": number, "turn": turn, "winner": record["winner"], "lead": firsts[turn]}
            for turn in range(1, record["turns"] + 1)
        ]
    at_eight = [row["lead"] for row in report.turn_records if row["turn"] == 8]
    assert report.turn_means["lead"][8].value == pytest.approx(fmean(at_eight))
    (line,) = report.plot().get_lines()
    assert line.get_ydata()[7] == pytest.approx(fmean(at_eight))


def test_turn_records_are_flat_and_the_same_on_workers_and_executors():
    per_turn = {"hand": lambda view: {p.seat: p.hand_size for p in view.players}}
    with ThreadPoolExecutor(2) as pool:
        alone, *others = (
            ta.simulate(berlin.Rules(), games=6, seed=1, per_turn=per_turn, **way).turn_records
            for way in ({"workers": 1}, {"workers": 2}, {"executor": pool})
        )
    assert list(alone[0]) == ["game", "turn", "winner", "hand.zhukov", "hand.koniev"]
    assert others == [alone, alone]


@pytest.mark.parametrize("per_turn", [{"turn": lead}, {"lead": 3}, [lead], {"x": lambda v: 1 / 0}])
def test_a_wrong_per_turn_is_refused(per_turn):
    with pytest.raises(ta.OptionError):
        ta.simulate(berlin.Rules(), games=1, per_turn=per_turn)


def test_a_measure_can_read_and_change_its_game_without_harm_to_the_next():
    def undone(game):
        game.undo()
        return len(game.log)

    measures = {"undone": undone, "steps": lambda game: len(game.log)}
    report = ta.simulate(berlin.Rules(), games=1, seed=1, measures=measures)
    (record,), steps = report.records, len(report.replay(0).log)
    assert (record["undone"], record["steps"]) == (steps - 1, steps)
