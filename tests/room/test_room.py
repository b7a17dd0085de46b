"""The room as a host's program uses it."""

import json
import logging
import pickle
from random import Random

import jsonschema
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.adapters.schemas import schema
from tabletop_aids.play.history import History
from tabletop_aids.play.rights import RIGHTS, Right, Role
from tests.rooms import do, done, notices, number, refusal
from tests.screens import hand
from tests.support import ROOT, SHIPPED
from tests.surdu_skirmish.measured import able_acts

BOT = {"koniev": "greedy"}
ROW = ("Minefields", "Berlin Suburbs", "Ninth Army", "Strong Points")


def berlin_room(bots=None, **options):
    return ta.Room(ta.Game(berlin.Rules(), **{"seed": 7, **options}), bots)


def reopened(room):
    return ta.Room(ta.loads_game(room.game.dumps()))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_is_played_from_its_menus_alike_in_one_process_or_many(name):
    rules, rng = ta.ruleset(name)(), Random(1)
    me, other = rules.seats
    room = ta.Room(ta.Game(rules, seed=3), {other: "greedy"})
    validator, seen = jsonschema.Draft7Validator(schema(f"{name}-frame")), set()
    frame = room.frame(me)
    for turn in range(24):
        if not frame.menu:
            break
        line = "undo" if turn % 5 == 4 and not frame.chosen else rng.choice(frame.menu).text
        elsewhere = reopened(room).do(me, line, expect=frame.revision)
        before, frame = frame, room.do(me, line, expect=frame.revision)
        data = ta.to_data(frame)
        assert data == ta.to_data(elsewhere)
        assert frame.refusal is None or line == "undo"
        if turn % 6 == 0:
            validator.validate(json.loads(json.dumps(data)))
        if frame.revision != before.revision:
            assert frame.revision not in seen
            seen |= {frame.revision, before.revision}
            assert room.do(me, line, expect=before.revision).refusal.rule == "stale"
    assert len(seen) > 6


@pytest.mark.parametrize("person", ["koniev", None, ta.REFEREE])
@pytest.mark.parametrize("line", ["", "discard Highway", "1", "d ...", "count", "undo", "help"])
def test_nobody_is_shown_anothers_hand_unasked(person, line):
    room = berlin_room()
    cards = hand(room.game, "zhukov") - {"Highway"}
    frame = do(room, person, "" if person is ta.REFEREE else line)
    assert not any(card in json.dumps(ta.to_data(frame)) + repr(frame) for card in cards)
    assert not any(step.is_move for step in room.game.log)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("discard Red Army", "not-in-hand"),
        ("fly away", "notation"),
        ("undo many", "option"),
        ("save game.json", "notation"),
        ("submit forms.yaml", "notation"),
        ("x" * 5000, "option"),
        (None, "option"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_refused_line_raises_nothing_and_names_its_rule(line, rule, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room = berlin_room(BOT)
    frame = do(room, "zhukov", line)
    assert frame.refusal.rule == ta.to_data(frame)["refusal"]["rule"] == rule
    assert room.frame("zhukov").refusal is None
    assert not list(tmp_path.iterdir())
    jsonschema.validate(ta.to_data(frame), schema("berlin-frame"))


def test_a_line_without_a_revision_is_never_played():
    room = berlin_room(BOT)
    with pytest.raises(TypeError):
        room.do("zhukov", "discard Highway")
    assert room.do("zhukov", "discard Highway", expect=None).refusal is not None
    assert not any(step.is_move for step in room.game.log)


def test_an_aid_opens_no_file(tmp_path):
    (tmp_path / "army.txt").write_text("Nation: german\n1 Officer\n")
    room = ta.Room(ta.Game(meeting.Rules(), seed=1))
    assert "cannot be opened" in refusal(room, "german", f"aid roster {tmp_path / 'army.txt'}")


def test_a_submenu_is_opened_by_its_text_or_its_number():
    room = berlin_room(manual=True, unseen=berlin.Rules().seats)
    done(room, "koniev", "; ".join(["koniev", *ROW]))
    place, first = next((n, i) for n, i in enumerate(room.frame("koniev").menu, 1) if not i.action)
    opened = done(room, "koniev", first.text)
    assert opened.chosen == first.parts == done(room, "koniev", str(place)).chosen
    assert all(item.parts[: len(first.parts)] == first.parts for item in opened.menu)
    by_text = done(reopened(room), "koniev", opened.menu[-1].text)
    by_number = do(room, "koniev", str(len(opened.menu)), chosen=opened.chosen)
    assert by_number.chosen or by_number.played
    assert (by_number.chosen, by_number.played) == (by_text.chosen, by_text.played)


def test_a_costly_slip_is_marked_and_can_be_asked_about():
    room = ta.Room(ta.Game(meeting.Rules(), seed=1))
    while room.game.why_not("done", seat="german"):
        move = next(each for each in room.game.legal_actions("german") if each.tag != "add")
        done(room, "german", move)
    assert "no units" in next(i for i in room.frame("german").menu if i.text == "done").caution
    question = do(room, "german", "done", ask_first=True).question
    assert ("no units" in question.text, "german" in room.game.pending.seats) == (True, True)
    done(room, "german", question.line)
    assert room.game.pending.seats == ("american",)


def test_a_shortened_target_is_matched_against_the_table_first():
    room = berlin_room(manual=True, unseen={"koniev"})
    done(room, "zhukov", "costly; fixing; 6250 t; z; reinf; maze; heavy sov; 1500 t")
    done(room, "zhukov", "highway; artillery b; red army; d fixing")
    assert len(do(room, "zhukov", "c army w red").readings) > 1  # none of them is in the row
    (played,) = done(room, "zhukov", "c heavy w red").played
    assert played.startswith("capture Heavy Soviet")


# Bots


def test_a_slow_bot_moves_elsewhere_as_it_would_here():
    here = berlin_room(BOT)
    waiting = ta.Room(ta.Game(berlin.Rules(), seed=7), BOT, slow_bots=["greedy"])
    for room in (here, waiting):
        done(room, "zhukov", "d high; pass")
    assert (waiting.waiting_bots(), here.waiting_bots()) == (("koniev",), ())
    while waiting.waiting_bots():
        worker = ta.Room(pickle.loads(pickle.dumps(waiting.game)), slow_bots=["greedy"])
        done(waiting, "koniev", worker.bot_move("koniev"))
    assert waiting.game.log == here.game.log


def test_a_failing_bot_is_logged_and_its_error_is_kept_from_the_players(caplog):
    def bad(view, actions, rng):
        raise ValueError(view.hand[0].name)

    room = berlin_room({"koniev": bad})
    with caplog.at_level(logging.ERROR):
        frame = done(room, "zhukov", "d high; pass")
    assert "bot for Koniev is stuck" in frame.prompt
    assert isinstance(room.bot_error, ta.BotError)
    assert room.game.view("koniev").hand[0].name in caplog.text
    assert not any(card in json.dumps(ta.to_data(frame)) for card in hand(room.game, "koniev"))
    assert done(room, "zhukov", "undo").actor == "zhukov"
    with pytest.raises(ta.OptionError, match="give it again"):
        reopened(room)


def test_passes_that_were_asked_for_are_made_and_undone_with_the_move_before():
    room = berlin_room(BOT)
    done(room, "zhukov", "always")
    room = reopened(room)
    while room.frame("zhukov").turn == 1:
        log, menu = room.game.log, [item.text for item in room.frame("zhukov").menu]
        assert menu != ["pass"]
        done(room, "zhukov", menu[0])
    assert "pass" in [step.text for step in room.game.log[len(log) :] if step.seat == "zhukov"]
    done(room, "zhukov", "undo")
    assert room.game.log == log


# Changes to the past


def test_everybody_who_saw_a_step_is_told_that_it_was_taken_back_until_they_move():
    room = berlin_room()
    done(room, "zhukov", "d high")
    done(room, "zhukov", "undo")
    room = reopened(room)
    assert notices(room, "zhukov") == ['Took back "discard Highway".']
    for other in ("koniev", None, ta.REFEREE):
        assert notices(room, other) == ['Zhukov took back "discard Highway".']
    done(room, "zhukov", "d secure; pass")
    assert (notices(room, "zhukov"), notices(room, None)) == ([], [])
    assert notices(room, "koniev")
    done(room, "koniev", "1")
    assert notices(room, "koniev") == []


def test_trying_out_cards_is_told_to_the_other_player_without_their_names():
    room = berlin_room(manual=True)
    done(room, "zhukov", "Air Support; Highway; Red Army")
    for card in ("Highway", "Advance", "Red Army", "May Day"):
        if do(room, "koniev", card).refusal is None:
            done(room, "koniev", "undo")
    clash, undone = notices(reopened(room), "zhukov")
    assert clash.startswith("Koniev entered a card that could not come from the russian deck.")
    assert undone.startswith("Koniev took back something secret (drawn by Koniev from the russian")
    assert all(text.endswith("This happened 2 times.") for text in (clash, undone))


def test_undo_after_a_correction_reverses_it_also_in_another_process():
    room = berlin_room(manual=True, unseen={"koniev"})
    done(room, "zhukov", "; ".join(["Highway", "Red Army", "Advance", "zhukov", *ROW]))
    log = room.game.log
    for person in (ta.REFEREE, "zhukov"):
        done(room, person, f"fix {number(room, person, 'Minefields')} flank")
        room = reopened(room)
        done(room, person, "undo")
        assert room.game.log == log
        assert notices(room, None)[-1].endswith("was Flank Threatened, and is now Minefields.")
    done(room, ta.REFEREE, "undo")
    assert room.game.log == ()
    room = reopened(room)
    done(room, ta.REFEREE, "redo")
    assert room.game.log == log


def test_many_undos_replay_the_game_once(monkeypatch):
    room, replays = berlin_room(BOT), []
    for _ in range(12):
        done(room, "zhukov", "1")
    replayed = History.replayed
    monkeypatch.setattr(History, "replayed", lambda *args: replays.append(1) or replayed(*args))
    done(room, "zhukov", "undo 12")
    assert (len(replays), any(step.is_move for step in room.game.log)) == (1, False)


def test_news_since_a_revision_has_only_what_is_new():
    room = berlin_room()
    seen = done(room, "zhukov", "d high").revision
    assert room.frame("zhukov", since=seen).news == ()
    room.game.undo()
    room.game.play("discard Secure Bridgehead")
    assert list(map(str, room.frame("zhukov", since=seen).news)) == [
        "Zhukov discards Secure Bridgehead.",
        'The referee took back Zhukov\'s "discard Highway".',
    ]


# The table of rights


def test_the_guide_has_the_same_table_as_the_code():
    guide = (ROOT / "docs/guides/hosting.md").read_text("utf-8").partition("\n| may |")[2]
    rows = [line.split("|")[2:-1] for line in guide.partition("\n\n")[0].splitlines()[2:]]
    roles = (Role.ALONE, Role.SHARING, Role.OPEN_PLAYER, Role.PLAYER)
    told = [[cell.strip() != "no" for cell in row] for row in rows]
    assert told == [[right in RIGHTS[role] for role in roles] for right in Right]
    assert RIGHTS[Role.REFEREE] == RIGHTS[Role.ALONE]


def dealt(bots=None):
    room = berlin_room(bots)
    done(room, "zhukov", "d high; play set")
    return room


def answered():
    room = ta.Room(ta.Game(ta.ruleset("ainsworth")(), manual=True))
    done(room, "axis", "draw; gren; place")
    done(room, "allies", "draw")
    return room


def measured():
    room = ta.Room(able_acts())
    done(room, "red", "fire at Anton 10 wall")
    return room


@pytest.mark.parametrize(
    ("make", "person", "line", "rule"),
    [
        (dealt, ta.REFEREE, "undo", None),
        (dealt, "zhukov", "undo", "undo-answered"),
        (dealt, "koniev", "undo", "nothing-to-undo"),
        (dealt, None, "undo", "spectator"),
        (dealt, "zhukov", "adjust zhukov draws 1", "referee-only"),
        (dealt, "zhukov", "end zhukov", "referee-only"),
        (dealt, "zhukov", "redo", "referee-only"),
        (dealt, "koniev", "concede", None),
        (dealt, ta.REFEREE, "end draw: the hall closed", None),
        (lambda: dealt(BOT), "zhukov", "undo 2", None),
        (lambda: dealt(BOT), "zhukov", "adjust zhukov draws 1", None),
        (lambda: dealt(BOT), "koniev", "undo", "spectator"),
        (answered, "axis", "undo", "undo-answered"),
        (answered, "allies", "undo", None),
        (answered, "axis", "fix 2 paratroopers", None),
        (answered, "allies", "fix 2 paratroopers", None),
        (answered, "allies", "fix 3 draw", "not-your-move"),
        (measured, "red", "undo", "undo-answered"),
    ],
)
def test_who_may_do_what(make, person, line, rule):
    room = make()
    log, frame = room.game.log, do(room, person, line)
    assert (frame.refusal and frame.refusal.rule) == rule
    assert (room.game.log == log) == (rule is not None)
