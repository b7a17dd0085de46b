"""The scenario on the kernel: secret forms, rounds, records from the table, and the end."""

import runpy
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import meeting_engagement_builder as meeting
from tabletop_aids.room.news import folded_news
from tests.screens import sit
from tests.support import ROOT, legal, refused

DECKS = ["Artillery 1", "Artillery 2", "Command 1", "Ground Support 1", "Morale 1", "Supply 1"]
AMERICAN = meeting.Form(
    meeting.Roster("american", {"Regular": 39, "Mortar": 1, "Extra Base": 1, "Medic": 3}),
    DECKS,
    meeting.Operations(remove=[1, 2, 3], want=[9], give=[12]),
)
GERMAN = meeting.Form(
    meeting.Roster("german", {"Tiger": 1}),
    [DECKS[0], *DECKS[:0:-1]],
    meeting.Operations(remove=[4, 5, 9], want=[8, 17]),
)
MAP = (
    meeting.Objective("Mill", "victory"),
    meeting.Objective("Ford", "victory"),
    meeting.Objective("Depot", "command", 7),
)


def at_forms(**options):
    """Roll Side A, the initiative and 90 points for the Americans."""
    game = ta.Game(meeting.Rules(objectives=MAP, **options), manual=True)
    game.enter(1, 3, 2)
    return game


def at(to_act="american", *, options=(), **fields):
    rules = meeting.Rules(objectives=MAP, position={"to_act": to_act, **fields}, **dict(options))
    return ta.Game(rules, manual=True)


def to_spending(game, *changes):
    game.play("done")
    game.enter(*changes, "unchanged")
    return game


def play_rounds(game, rounds, *changes):
    for number in range(rounds):
        to_spending(game, *(() if number else changes))
        game.play("done")
        game.play("done")
    return game


def tallies(game, seat):
    player = game.view().player(seat)
    return player.command, player.victory_points, player.bid


def test_the_dice_come_before_the_forms_and_the_view_gives_the_set_up():
    game = ta.Game(meeting.Rules(), manual=True)
    game.enter(2, 4, 6)
    view = game.view()
    assert game.pending == ta.Decision(("american", "german"))
    assert (view.player("american").side, view.initiative, view.build_points) == (
        "B",
        "german",
        120,
    )
    assert attrs.astuple(view.set_up)[1:] == (2, 3, 0)
    assert "yellow hex" in view.set_up.deployment


def test_fixed_build_points_need_no_die_and_zero_buys_nothing():
    game = ta.Game(meeting.Rules(build_points=0), manual=True)
    game.enter(1, 1)
    refused(game, "add Regular Infantry", "over-points", "german")
    assert "add" not in game.choices(seat="german")


def test_forms_stay_hidden_until_both_are_in():
    game, other = at_forms(), at_forms()
    meeting.submit(game, AMERICAN)
    meeting.submit(other, attrs.evolve(AMERICAN, roster=meeting.Roster("american")))
    for seat in ("german", None):
        assert (game.view(seat), game.events(seat)) == (other.view(seat), other.events(seat))
        assert game.view(seat).roster("american") is None
    meeting.submit(game, GERMAN)
    view = game.view()
    assert view.roster("american") == AMERICAN.roster
    assert (view.decks.american, view.decks.removed) == (tuple(DECKS[1:3]), ("Artillery 1",))
    assert view.operations.american == ()
    assert view.operations.german == ("Lay Smoke", "Massive Confusion", "Camouflage")


def test_the_optional_rule_shares_a_deck():
    game = at_forms(share=True)
    meeting.submit(game, AMERICAN)
    meeting.submit(game, GERMAN)
    decks = game.view().decks
    assert decks.american[0] == decks.german[0] == "Artillery 1"


def test_a_seats_undo_leaves_the_others_forms_alone():
    game = at_forms()
    meeting.submit(game, AMERICAN)
    game.play("add 2 Officers", seat="german")
    game.undo(seat="american")
    assert game.view("american").roster("american").units == {}
    assert game.view("german").roster("german").units == {"Officer": 2}


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        ([], "add Tiger", "wrong-nation"),
        ([], "add 7 Officers", "over-limit"),
        (["add 4 Shermans"], "add 11 Regulars", "over-points"),
        ([], "add 41 Regulars", "too-few-bases"),
        (["add Officer", "add Medic"], "add Mortar", "too-many-specialties"),
        ([], "add 0 Officers", "bad-amount"),
        (["add Officer"], "drop 2 Officers", "bad-amount"),
        (["add Officer"], "drop 0 Officers", "bad-amount"),
        ([], "drop Tiger", "bad-amount"),
        (["add Extra Base", "add 41 Regulars"], "drop Extra Base", "too-few-bases"),
        (["add Officer", "add Medic"], "drop Officer", "too-many-specialties"),
        ([], "add 999999999 Officers", "bad-amount"),
        (["rank Supply 1"], "rank Supply 1", "already-written"),
        (["want 9"], "give Tank Ace", "already-written"),
        (["remove 1", "remove 2", "remove 3"], "remove 4", "form-full"),
        ([], "done", "forms-unfinished"),
        ([], "buy 1 vp", "wrong-phase"),
        ([], "record german vp +1", "wrong-phase"),
    ],
)
def test_what_the_forms_refuse(before, action, rule):
    game = at_forms()
    for step in before:
        game.play(step, seat="american")
    refused(game, action, rule, "american")


@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_additions_that_keep_the_roster_legal_are_listed(seed):
    game, rng = at_forms(free_bases=2), Random(seed)
    game.play("add 2 Officers", "add Medic", seat="german")
    units = game.rules.prices.german
    for _ in range(4):
        army = game.view("german").roster("german").units
        tried = [
            (unit.name, count) for unit in units for count in range(1, min(unit.limit + 2, 14))
        ]
        rosters = [meeting.Roster("german", {**army, n: army.get(n, 0) + c}) for n, c in tried]
        fit = [r.check(90, free_bases=2).ok for r in rosters]
        adds = [meeting.Add(*add) for add, ok in zip(tried, fit, strict=True) if ok]
        listed = [a for a in game.legal_actions("german") if a.tag == "add" and a.count < 14]
        assert listed == adds
        if adds:
            game.play(rng.choice(adds), seat="german")


def test_a_unit_is_dropped_in_secret_and_what_followed_it_stays():
    game = at_forms()
    game.play("add Tiger", "add 5 Regulars", "add 2 Medics", "rank Supply 1", seat="german")
    drops = {str(a) for a in game.legal_actions("german") if a.tag == "drop"}
    assert drops == {"drop 1 Tiger I Tank", "drop 1 Medic Specialty", "drop 2 Medic Specialty"}
    game.play("drop Tiger", "drop Medic", "drop Regular", seat="german")
    army = {"Regular Infantry": 4, "Medic Specialty": 1}
    assert game.view("german").player("german").entries[:3] == (army, 10, ("Supply 1",))
    assert game.events("american") == at_forms().events("american")
    assert ta.loads_game(game.dumps()).view("german") == game.view("german")


@pytest.mark.parametrize("turn", [2, 7])
def test_a_quiet_round_takes_one_entry_from_each_side(turn):
    game = at(turn=turn, american={"holds": ["Mill", "American Start"]})
    game.play("pass", seat="american")
    game.play("pass", seat="german")
    assert tallies(game, "american") == (1, 1, 0)
    if turn == 7:
        game.enter(4)
    assert (game.view().turn, game.view().phase) == (turn + 1, "action")


@pytest.mark.parametrize("turn", [2, 7])
def test_a_quiet_round_takes_one_tap_from_each_side(turn):
    game = at(turn=turn, german={"holds": ["Mill", "German Start"]})
    user = sit(game)
    user.click("nothing changed, so pass")
    user.click(user.moves[0])
    assert tallies(game, "german") == (1, 1, 0)
    if turn == 7:
        game.enter(4)
    assert (game.view().turn, game.view().phase) == (turn + 1, "action")


def test_no_button_ends_the_round_with_command_that_could_be_wasted():
    user = sit(at(turn=7, german={"holds": ["Depot"]}))
    user.click("nothing changed, so pass")
    assert user.moves[0] == "done"


def test_a_simulated_game_says_why_it_has_no_drop():
    game = ta.Game(meeting.Rules(), seed=1, manual=False)
    game.play("add Tiger", seat="german")
    assert "leave out `manual`" in str(game.why_not("drop Tiger", seat="german"))


def test_a_pass_stops_at_command_that_the_end_of_the_game_would_waste():
    game = at(turn=6, american={"holds": ["Depot"]})
    game.play("pass")
    assert (game.view().phase, game.pending.seats) == ("spending", ("american",))
    assert "still buy 2 victory points" in game.rules.caution(game.view("american"), meeting.Done())


def test_a_report_ends_the_action_phase_and_one_undo_takes_both_back():
    game = at()
    game.play("german takes Mill")
    assert [step.text for step in game.log] == ["done", "german takes Mill"]
    game.undo()
    assert not game.log


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"initiative": "german"}, "to_act: the side with the initiative"),
        ({"phase": "status", "turn": 5}, "phase: there is no status phase"),
        ({"turn": 12}, "turn"),
        ({"taken": ["Mill"]}, "taken: objectives change hands only"),
        ({"german": {"holds": ["Moon"]}}, "german.holds: there is no objective"),
        ({"american": {"holds": ["Mill"]}, "german": {"holds": ["Mill"]}}, "american holds Mill"),
        ({"german": {"command": -1}}, "command"),
        ({"german": {"units": {"Sherman": 1}}}, "german.units: Sherman Tank is not on"),
        (
            {"german": {"units": {"Tiger": 2}}, "build_points": 70},
            "german.units: the army costs 72",
        ),
        ({"german": {"decks": DECKS}}, "american.decks: give both"),
        ({"build_points": 70, "options": {"build_points": 90}}, "build_points: the rules fix"),
    ],
)
def test_an_impossible_position_names_its_field(fields, message):
    with pytest.raises(ta.OptionError, match=message):
        at(**fields)


def test_the_pregame_has_no_position():
    with pytest.raises(ta.IllegalAction, match="finish both sides' forms"):
        at_forms().position()


def test_a_whole_form_goes_in_or_nothing_does():
    game = at_forms()
    too_much = attrs.evolve(GERMAN, roster=meeting.Roster("german", {"Tiger": 3}))
    with pytest.raises(ta.IllegalAction, match=r"(?s)limited to 2.*108 points"):
        meeting.submit(game, too_much)
    assert game.log == at_forms().log
    game.play("add Officer", seat="german")
    meeting.submit(game, AMERICAN)
    for form, rule in ((GERMAN, "forms-begun"), (AMERICAN, "wrong-phase")):
        with pytest.raises(ta.IllegalAction) as caught:
            meeting.submit(game, form)
        assert caught.value.rule == rule
    with pytest.raises(ta.OptionError):
        meeting.submit(meeting.Rules(), AMERICAN)


def test_control_comes_from_the_table_unless_it_is_simulated():
    game = ta.Game(meeting.Rules(), seed=1)
    assert ta.play_out(game, "greedy").source == "control"
    simulated = ta.Game(meeting.Rules(), seed=1, manual=False)
    assert isinstance(ta.play_out(simulated, "random"), ta.Over)
    assert not any(step.text.startswith("record") for step in simulated.log)
    cut = simulated.at(len(simulated.log) - 2)
    refused(cut, "record german vp +1", "table-only")


def test_objectives_start_free_stay_held_and_pay_every_round():
    game = play_rounds(at(), 1)
    assert tallies(game, "american") == (0, 0, 0)
    play_rounds(game, 2, *(f"american takes {name}" for name in ("Mill", "Ford", "American Start")))
    assert tallies(game, "american") == (2, 4, 0)
    play_rounds(game, 1, "german takes Ford", "german takes American Start", "german takes Depot")
    assert (tallies(game, "american"), tallies(game, "german")) == ((2, 5, 0), (7, 1, 0))


def test_an_objective_changes_hands_once_a_round():
    game = at()
    game.play("done")
    game.enter("german takes Mill")
    with pytest.raises(ta.IllegalAction, match="already changed hands"):
        game.enter("american takes Mill")


def test_command_buys_victory_points_cards_and_the_initiative():
    game = at()
    refused(game, "spend 1 on cards", "wrong-phase")
    refused(game, "add Officer", "wrong-phase")
    to_spending(game, "american takes Depot")
    assert {"buy 2 vp", "spend 7 on cards"} <= legal(game)
    assert "costs 9 command, but you have 7" in refused(game, "buy 3 vp", "not-enough-command")
    refused(game, "spend 0 on cards", "bad-amount")
    game.play("buy", "spend 1 on cards", "spend 2 on initiative")
    assert tallies(game, "american") == (1, 1, 2)


def test_the_higher_bid_takes_the_initiative_bids_stay_and_a_tie_passes_it():
    game = play_rounds(at(), 1, "german takes Depot")
    assert game.view().initiative == "german"
    to_spending(game).play("spend 1 on initiative", "done")
    game.play("done")
    assert [play_rounds(game, 1).view().initiative for _ in range(2)] == ["german"] * 2


def test_cards_on_the_table_are_recorded_logged_and_undone():
    game = at()
    game.play("record german command +4", "record german command -1", "record american vp +2")
    game.play(meeting.Record("german", "bid", 1))
    assert (tallies(game, "american"), tallies(game, "german")) == ((0, 2, 0), (3, 0, 1))
    refused(game, "record german command -4", "below-zero")
    refused(game, "record german vp +11", "bad-amount")
    refused(game, "record american initiative", "has-initiative")
    game.play("record german initiative")
    assert (game.view().initiative, game.pending.seats) == ("german", ("german",))
    assert ta.loads_game(game.dumps()).view() == game.view()
    game.undo(seat="american")
    assert game.view().initiative == "american"


def test_a_record_can_come_before_every_step_that_a_card_could_change():
    game = at("german", turn=6)
    for phase in ("action", "spending", "spending", "status"):
        assert game.view().phase == phase
        game.play("record german vp +1", "done")
        if phase == "action":
            game.enter("unchanged")
    game.enter(6)
    assert (game.pending.winner, tallies(game, "german")) == ("german", (0, 4, 0))


def test_from_round_six_the_holder_of_the_initiative_rolls_for_twelve():
    game = at(turn=6, phase="status")
    for number in range(6, 12):
        game.play("done")
        assert game.pending == ta.Chance("die", game.view().initiative, "the end of the game")
        ended = game.copy()
        ended.enter(12 - number)
        assert (ended.view().turn, ended.pending.winner) == (number, None)
        if number < 11:
            game.enter(11 - number)
            play_rounds(game, 1)


@pytest.mark.parametrize(
    ("paid", "points", "winner"),
    [("every_round", (5, 1), "american"), ("at_end", (0, 1), "german")],
)
def test_victory_markers_pay_every_round_or_once(paid, points, winner):
    game = play_rounds(at(options={"victory_paid": paid}), 5, "american takes Mill")
    play_rounds(game, 1, "german takes Mill").play("done")
    game.enter(6)
    assert tuple(player.victory_points for player in game.view().players) == points
    assert (game.pending.winner, game.pending.reason) == (winner, "victory-points")


def test_greedy_fields_an_army_and_buys_all_the_victory_points_it_can():
    game = at_forms()
    ta.play_out(game, "greedy")
    assert game.view().roster("german").cost == 90
    game.enter("american takes Depot", "unchanged")
    ta.play_out(game, "greedy")
    assert tallies(game, "american") == (1, 2, 0)


ODD_UNITS = [
    meeting.Unit("88 Gun", 0, 3, "crew"),
    meeting.Unit('"Done" <b>', 2, 9, "figure"),
    meeting.Unit("7", 1, 2, "specialty"),
]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "prices": meeting.Prices(american=ODD_UNITS, german=ODD_UNITS[:2]),
            "objectives": [meeting.Objective("unchanged; <i>", "command", 20)],
            "free_bases": 2,
            "share": True,
            "build_points": 15,
            "victory_paid": "at_end",
        },
    ],
)
def test_it_keeps_the_contract(options):
    ta.testing.check_rules(meeting.Rules(**options), games=1)


@pytest.mark.parametrize(
    "options",
    [
        {"share": 1},
        {"build_points": -1},
        {"free_bases": 101},
        {"objectives": ["Mill"]},
        {"objectives": MAP * 2},
        {"victory_paid": "never"},
        {"prices": None},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ta.OptionError):
        meeting.Rules(**options)


def test_blank_forms_follow_the_price_lists():
    forms = meeting.Rules(build_points=100).forms()
    assert list(forms) == ["american", "german", "reference"]
    assert ("Tiger I Tank", "36", "2", "", "") in forms["german"].blocks[0].rows
    assert "100 Build Points" in forms["german"].subtitle


def test_the_example_plays_a_whole_evening(capsys):
    runpy.run_path(str(ROOT / "examples" / "meeting_evening.py"), run_name="__main__")
    assert "wins (victory-points)" in capsys.readouterr().out


def test_the_view_says_how_to_write_the_forms_and_marks_what_is_shared():
    game = ta.Game(meeting.Rules(share=True), seed=1)
    assert "add COUNT UNIT" in str(game.view("german"))
    decks = ["Command 1", "Supply 1", "Morale 1", "Artillery 1", "Artillery 2", "Ground Support 1"]
    for nation, wish in (("american", "Lay Smoke"), ("german", "Camouflage")):
        cards = meeting.Operations(remove=[1, 2, 3], want=["Tank Ace", wish])
        meeting.submit(game, meeting.Form(meeting.Roster(nation), decks, cards))
    shown = " ".join(str(game.view()).split())
    assert shown.count("Command 1 (shared)") == 2
    assert shown.count("(shared)") == 6


def test_the_folded_news_tells_both_sides_what_they_were_dealt():
    room = ta.Room(ta.Game(ta.ruleset("meeting")(), seed=2))
    while not (game := room.game).view().turn:
        seat = game.pending.seats[0]
        game.play(next(a for a in game.legal_actions(seat) if a.tag != "add"), seat=seat)
    folded = folded_news(room.frame("american").news)
    assert "American fields" in folded
    assert "German fields" in folded
