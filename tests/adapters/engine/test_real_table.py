"""Unseen seats, mending, endings, revisions and notes, through the engine."""

import pytest

import tabletop_aids as ta

OPENING = ["Air Support", "Highway", "Red Army", "koniev", "Minefields"]


def rule_of(reply):
    return reply["error"]["data"].get("rule")


@pytest.fixture
def table(engine):
    """A game of Berlin in which koniev, who is unseen, must discard."""
    opened = engine.call(
        "new_game", ruleset="berlin", options={"row_size": 1}, manual=True, unseen=["koniev"]
    )
    assert opened["unseen"] == ["koniev"]
    engine.call("enter", game=opened["game"], outcome=OPENING)
    return opened["game"]


def test_an_unseen_seat_has_menus_and_moves_but_no_view(ask, table):
    cards = ask("choices", table, "koniev", ["discard"])["result"]["choices"]
    assert "May Day" in cards
    assert "Highway" not in cards
    assert ask("legal_actions", table, "koniev")["result"]["total"] == len(cards)
    for request in (["view"], ["events"], ["hint"], ["bot", "random"]):
        assert rule_of(ask(request[0], table, "koniev", *request[1:])) == "unseen"
    seen = ask("revision", table, "koniev")["result"]["revision"]
    assert "result" in ask("play", table, "koniev", "discard May Day", seen)
    assert ask("load", ask("save", table)["result"]["text"])["result"]["unseen"] == ["koniev"]
    assert ask("new_game", ruleset="berlin", unseen=["koniev"])["error"]["code"] == -32602


def test_a_slip_is_corrected_and_old_revisions_go_stale(ask, table):
    seen = ask("view", table, "zhukov")["result"]["revision"]
    assert ask("events", table, "zhukov", seen)["result"]["events"] == []
    assert ask("correct", table, {"0": "Red Army"})["error"]["data"]["step"] == 2
    assert "result" in ask("correct", table, {"0": "May Day"})
    assert ask("log", table)["result"]["steps"][0]["text"] == "May Day"
    assert rule_of(ask("events", table, "zhukov", seen)) == "stale"
    assert ask("events", table, "zhukov", "soon")["error"]["code"] == -32602


@pytest.mark.parametrize(
    "changes", [{}, {"x": "May Day"}, {"-1": "May Day"}, {"999": "May Day"}, {"0": None}, {"0": []}]
)
def test_bad_changes_are_refused(ask, table, changes):
    assert ask("correct", table, changes)["error"]["code"] in (-32602, 1002)


@pytest.mark.parametrize(
    ("method", "params"), [("redo", ()), ("correct", ({"0": "May Day"},)), ("end", (None, "time"))]
)
def test_a_late_request_of_the_referee_does_nothing(ask, table, method, params):
    old = ask("referee_revision", table)["result"]["revision"]
    ask("end", table, None, "by mistake")
    ask("referee_undo", table)
    now = ask("referee_revision", table)["result"]["revision"]
    assert rule_of(ask(method, table, *params, old)) == "stale"
    assert "result" in ask(method, table, *params, now)
    assert rule_of(ask(method, table, *params, now)) == "stale"


def test_a_retried_move_is_played_once(ask):
    game = ask("new_game", ruleset="meeting", seed=1)["result"]["game"]
    seen = ask("events", game, "german")["result"]["revision"]
    ask("play", game, "american", "add 1 Regular Infantry")
    request = ("play", game, "german", "add 1 Regular Infantry", seen)
    assert "result" in ask(*request)
    assert rule_of(ask(*request)) == "stale"
    assert len(ask("events", game, "german", seen)["result"]["events"]) == 1


def test_adjustments_and_endings_are_undone_and_redone(ask, table):
    listed = {each["name"]: each["adjustments"] for each in ask("rulesets")["result"]["rulesets"]}
    assert "SEAT draws COUNT" in listed["battle_of_berlin"]
    assert ask("adjust", table, "zhukov draws 1")["result"]["pending"]["seat"] == "zhukov"
    assert ask("referee_undo", table)["result"]["text"] == "koniev to act"
    assert ask("redo", table)["result"]["pending"]["type"] == "chance"
    assert ask("concede", table, "koniev")["result"]["text"] == "zhukov wins (conceded)"
    ask("referee_undo", table)
    assert ask("end", table, None, "time")["result"]["text"] == "nobody wins (time)"
    assert rule_of(ask("end", table, "zhukov", "time")) == "game-over"


def test_meta_is_copied_checked_and_saved(engine, ask, table):
    notes = {"players": ["Ann"], "story": "x" * 5000}
    engine.call("set_meta", game=table, meta=notes)["meta"]["players"].append("Bob")
    notes["players"].append("Cy")
    assert "64 KiB" in ask("set_meta", table, {"story": "x" * 70_000})["error"]["message"]
    assert engine.call("meta", game=table)["meta"]["players"] == ["Ann"]
    assert ta.loads_game(engine.call("save", game=table)["text"]).meta["players"] == ["Ann"]


@pytest.mark.parametrize("distance", [17.5, "17.5", [17.5]])
def test_a_distance_can_be_entered_as_a_fraction(engine, distance):
    game = engine.call("new_game", ruleset="surdu", scenario="tape-measure", seed=1)["game"]
    while (pending := engine.call("pending", game=game)["pending"])["type"] == "decision":
        seat = pending["seats"][0]
        moves = [a["text"] for a in engine.call("legal_actions", game=game, seat=seat)["actions"]]
        firing = [move for move in moves if move == "fire" or " at " in move]
        engine.call("play", game=game, seat=seat, action=(firing or moves)[0])
    engine.call("enter", game=game, outcome=distance)
    assert engine.call("log", game=game)["steps"][-1]["text"] == "17.5"
