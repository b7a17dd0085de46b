"""Each method, against the `Game` that it stands for."""

import json
import re
import warnings
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.adapters.engine import Engine, catalogue, methods
from tabletop_aids.display import to_html
from tabletop_aids.play.options import file_kinds
from tabletop_aids.play.rosters import check_roster
from tests.support import ROOT, SHIPPED
from tests.toys import Duel

SEED = 918_273_645_546
CARDS = """deck,name,force,copies,colour
russian,Ünter den Linden,9,30,red
front_line,Wall,1,60,
city_defense,Gate,1,60,
objectives,Hall,1,,
"""


def start(engine, ruleset, **params):
    return engine.call("new_game", ruleset=ruleset, **{"seed": SEED} | params)["game"]


def rule_of(reply):
    return reply["error"]["code"], reply["error"]["data"].get("rule")


def texts(actions):
    return [action["text"] for action in actions]


def test_rulesets_lists_names_seats_and_options(engine):
    listed = {each["name"]: each for each in engine.call("rulesets")["rulesets"]}
    assert list(listed) == [*ta.rulesets(), "duel", "race"]
    berlin = listed["battle_of_berlin"]
    assert set(berlin["seats"]) == {"zhukov", "koniev"}
    assert berlin["options"].items() >= {"hand_limit": 5, "captures_per_turn": None}.items()
    assert (berlin["aliases"], berlin["texts"]) == (["berlin"], ["berlin-cards", "berlin-position"])
    assert berlin["bots"] == ["random", "greedy", "search"]


@pytest.mark.parametrize("name", SHIPPED)
def test_what_rulesets_lists_can_be_sent_back(engine, name):
    (listed,) = (each for each in engine.call("rulesets")["rulesets"] if each["name"] == name)
    game = start(engine, name, options=listed["options"])
    assert ta.loads_game(engine.call("save", game=game)["text"]).rules == ta.ruleset(name)()
    templates = [kind.template() for kind in file_kinds(ta.ruleset(name)()) if kind.option]
    assert len(templates) == len(listed["texts"])
    assert engine.call("new_game", ruleset=name, texts=templates)["warnings"] == []
    for scenario in listed["scenarios"][1:2]:
        assert engine.call("new_game", ruleset=name, scenario=scenario)["warnings"] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_goes_as_in_python_and_tells_no_seat_the_seed(engine, ask, name):
    twin, rng = ta.Game(ta.ruleset(name)(), seed=SEED, manual=False), Random(1)
    game = start(engine, name, manual=False)

    def seat_asks(method, **params):
        reply = ask(method, game=game, **params)
        assert str(SEED) not in json.dumps(reply)
        return reply["result"]

    for move in range(30):
        if not isinstance(twin.pending, ta.Decision):
            break
        seat = twin.pending.seats[-1]
        actions = twin.legal_actions(seat)
        page = seat_asks("legal_actions", seat=seat, count=5)
        assert (texts(page["actions"]), page["total"]) == ([*map(str, actions[:5])], len(actions))
        action = str(rng.choice(actions))
        if move % 10 == 0:
            action = seat_asks("bot", seat=seat, name="greedy")["action"]["text"]
            parts = twin.rules.parts(twin.rules.parse(action))
            assert seat_asks("choices", seat=seat, parts=parts)["action"]["text"] == action
            assert seat_asks("why_not", seat=seat, action=action) == {"legal": True, "error": None}
        twin.play(action, seat=seat)
        assert seat_asks("play", seat=seat, action=action)["pending"] == ta.to_data(twin.pending)

    for seat in (None, *twin.rules.seats):
        view = twin.view(seat)
        shown = {"data": ta.to_data(view), "text": str(view), "revision": twin.revision(seat)}
        assert seat_asks("view", seat=seat) == shown
        events = [{"data": ta.to_data(each), "text": str(each)} for each in twin.events(seat)]
        assert seat_asks("events", seat=seat, since=2) == {
            "events": events[2:],
            "revision": twin.revision(seat),
            "next": len(events),
        }
    assert engine.call("log", game=game) == {"seed": SEED, "steps": ta.to_data(twin.log)}
    loaded = engine.call("load", **engine.call("save", game=game))["game"]
    assert engine.call("save", game=loaded) == {"text": twin.dumps()}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_hint_is_a_legal_action(engine, name):
    game = start(engine, name, manual=False)
    seat = engine.call("pending", game=game)["pending"]["seats"][0]
    hint = engine.call("hint", game=game, seat=seat, playouts=2)
    assert engine.call("why_not", game=game, seat=seat, action=hint["action"]["text"])["legal"]
    assert hint["advice"][0]["action"] == hint["action"]
    assert sum(each["playouts"] for each in hint["advice"]) == 2


def test_a_seat_gets_the_same_replies_whatever_the_other_holds_or_has_chosen():
    def replies(card, *secret_moves):
        engine = Engine(rulesets=[Duel])
        game = start(engine, "duel", manual=True)
        engine.call("enter", game=game, outcome=["Queen", card])
        for action in secret_moves:
            engine.call("play", game=game, seat="bob", action=action)
        asked = [["view"], ["events"], ["legal_actions"], ["choices"], ["undo"], ["hint", 8]]
        asked += [["why_not", "done"], ["bot", "search", 8], ["bot", "random"], ["play", "low"]]
        return engine.handle(
            [
                {"jsonrpc": "2.0", "id": method, "method": method, "params": [game, "ann", *more]}
                for method, *more in asked
            ]
        )

    assert [reply["id"] for reply in replies("Ace") if "error" in reply] == ["undo"]
    assert replies("Ace") == replies("Jack", "high") == replies("King", "low")


@pytest.mark.parametrize("method", ["legal_actions", "choices", "undo", "hint"])
def test_a_missing_seat_never_means_the_one_on_turn(engine, ask, method):
    game = start(engine, "berlin")
    assert ask(method, game)["error"]["code"] == -32602


def test_a_seat_of_null_is_a_spectator(engine, ask):
    game = start(engine, "berlin")
    assert ask("legal_actions", game, None)["result"]["actions"] == []
    assert ask("choices", game, None)["result"] == {"choices": [], "action": None}
    assert ask("why_not", game, None, "pass")["result"]["error"]["data"]["rule"] == "spectator"
    assert ask("play", game, None, "pass")["error"]["data"]["rule"] == "spectator"


def test_a_failing_bot_does_not_give_the_seed_away(caplog):
    class WithBadBot(Duel):
        def bots(self):
            return {"bad": lambda view, actions, rng: "done"}

    engine = Engine(rulesets=[WithBadBot])
    with pytest.raises(ta.TabletopError, match="the bot bad failed") as caught:
        engine.call("bot", game=start(engine, "duel"), seat="ann", name="bad")
    assert (str(SEED) in str(caught.value), "'done'" in caplog.text) == (False, True)


def test_pages_hold_every_action_once(engine):
    game = start(engine, "berlin")
    (seat,) = engine.call("pending", game=game)["pending"]["seats"]
    whole = engine.call("legal_actions", game=game, seat=seat, count=1000)
    paged, following = [], 0
    while following is not None:
        page = engine.call("legal_actions", game=game, seat=seat, start=following, count=1)
        paged, following = paged + page["actions"], page["next"]
    assert paged == whole["actions"]
    assert len(paged) == whole["total"] > 1


def test_errors_carry_their_rule_and_change_nothing(engine, ask):
    game = start(engine, "duel")
    before = engine.call("save", game=game)
    refusal = ask("play", game, "ann", "done")
    assert rule_of(refusal) == (1001, "not-legal")
    assert ask("why_not", game, "ann", "done")["result"] == {
        "legal": False,
        "error": refusal["error"],
    }
    misspelt = ask("play", game, "ann", "hihg")["error"]
    assert (misspelt["code"], misspelt["data"]["suggestions"]) == (1002, ["high"])
    assert rule_of(ask("enter", game, "Ace")) == (1001, "decision-pending")
    assert ask("why_not", game, "cat", "high")["error"]["code"] == -32602
    assert engine.call("save", game=game) == before


def test_entering_outcomes_and_both_undos(engine, ask):
    game = start(engine, "duel", manual=["deck"])
    assert ask("enter", game, ["ace", "joker"])["error"]["code"] == 1002
    assert engine.call("enter", game=game, outcome="ace")["pending"]["seat"] == "bob"
    left = [["Jack", "1/3"], ["Queen", "1/3"], ["King", "1/3"]]
    assert engine.call("outcomes", game=game) == {"exact": True, "outcomes": left}
    engine.call("enter", game=game, outcome="King")
    for seat, action in [("ann", "low"), ("bob", "high")]:
        engine.call("play", game=game, seat=seat, action=action)
    engine.call("undo", game=game, seat="ann")
    assert texts(engine.call("log", game=game)["steps"]) == ["Ace", "King", "high"]
    engine.call("referee_undo", game=game)
    assert engine.call("referee_undo", game=game)["pending"]["type"] == "chance"


def test_a_save_cut_mid_draw_plays_on(engine):
    text = ta.Game(Duel(), seed=1).at(1).dumps()
    assert engine.call("load", text=text)["pending"]["type"] == "decision"


def test_open_games_are_apart_limited_and_never_renumbered(engine, ask, monkeypatch):
    monkeypatch.setattr(methods, "MAX_GAMES", 2)
    first, second = start(engine, "duel"), start(engine, "duel")
    engine.call("play", game=first, seat="ann", action="low")
    assert engine.call("view", game=second, seat="ann")["data"]["chosen"] is None
    assert rule_of(ask("new_game", "duel")) == (1001, "too-many-games")
    assert rule_of(ask("load", engine.call("save", game=first)["text"])) == (1001, "too-many-games")
    engine.call("close", game=first)
    start(engine, "race")
    assert [each["game"] for each in engine.call("games")["games"]] == [2, 3]
    assert rule_of(ask("view", first)) == rule_of(ask("close", first)) == (1001, "no-such-game")


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("hint", [1, "ann", 1001], "1 to 1,000"),
        ("bot", [1, "ann", "search", 10**9], "1 to 1,000"),
        ("bot", [1, "ann", "random", 5], "takes no options"),
        ("legal_actions", [1, "ann", 0, 1001], "1 to 1,000"),
        ("legal_actions", [1, "ann", -1], "start"),
        ("events", [1, "ann", -1], "since"),
        ("view", [1, "ann", 10**9], "40 to 200"),
        ("enter", [1, []], "empty"),
        ("roll", ["999999999d6"], "0 to 1,000"),
        ("new_game", ["dual"], "this engine also has duel, race"),
        ("new_game", ["os.path"], "no ruleset"),
        ("new_game", ["berlin", {"hand_limit": True}], "hand_limit"),
        ("new_game", ["berlin", {"hand_limit": 99}], "1 to 14"),
        ("new_game", ["berlin", {"hand_limt": 4}], "did you mean 'hand_limit'"),
        ("check_roster", ["1 Infantry", {"path": "x"}], "no term 'path'"),
    ],
)
def test_limits_and_wrong_values(engine, ask, method, params, words):
    start(engine, "duel")
    error = ask(method, *params)["error"]
    assert (error["code"], words in error["message"]) == (-32602, True), error


def test_cards_come_as_text_and_their_warnings_go_back_each_time(engine):
    options = {"hand_limit": 6, "city_opens": "both", "captures_per_turn": None}
    for _ in range(2):
        opened = engine.call("new_game", ruleset="berlin", options=options, texts=[CARDS])
        assert ["colour" in warning for warning in opened["warnings"]] == [True]
    rules = ta.loads_game(engine.call("save", game=opened["game"])["text"]).rules
    assert (rules.hand_limit, rules.city_opens) == (6, "both")
    assert rules.cards.russian[0].name == "Ünter den Linden"


def test_other_warnings_are_left_to_the_host():
    @attrs.frozen
    class Dated(Duel):
        def __attrs_post_init__(self):
            warnings.warn("old", DeprecationWarning, stacklevel=1)

    with pytest.warns(DeprecationWarning, match="old"):
        assert Engine(rulesets=[Dated]).call("new_game", ruleset="duel")["warnings"] == []


def test_a_bad_file_lists_its_problems(ask):
    error = ask("new_game", ruleset="berlin", texts=[CARDS.replace(",9,", ",2.5,")])["error"]
    assert (error["code"], error["data"]["problems"][0]["line"]) == (1003, 2)
    assert ask("load", '{"format": 1, ')["error"]["data"]["problems"][0]["rule"] == "cut-off"


def test_a_path_is_never_opened(ask, tmp_path):
    cards, save = tmp_path / "cards.csv", tmp_path / "save.json"
    cards.write_text(CARDS, encoding="utf-8")
    ta.Game(Duel()).save(save)
    for params in ({"texts": [str(cards)]}, {"scenario": str(cards)}):
        assert "error" in ask("new_game", ruleset="berlin", **params)
    assert "error" in ask("new_game", "berlin", {"cards": str(cards)})
    assert "error" in ask("load", str(save))


def test_a_ruleset_that_fails_to_load_spoils_no_other(engine, monkeypatch):
    monkeypatch.setattr(catalogue, "rulesets", lambda: ("broken", "battle_of_berlin"))
    listed = engine.call("rulesets")
    assert [each["name"] for each in listed["rulesets"]] == ["battle_of_berlin", "duel", "race"]
    assert ["'broken'" in warning for warning in listed["warnings"]] == [True]


@pytest.mark.parametrize("rulesets", [Duel, [Duel()], ["berlin"], [Duel, Duel], [ta.Rules]])
def test_the_host_adds_classes_of_rulesets(rulesets):
    with pytest.raises(ta.OptionError):
        Engine(rulesets=rulesets)


def test_roll_and_schema(engine):
    assert engine.call("roll", dice="3d6 + 1", seed=5) == {
        "dice": "3d6+1",
        "result": ta.Dice("3d6+1", seed=5).roll(),
    }
    assert "mine" in engine.call("schema", name="duel-view")["properties"]


@pytest.mark.parametrize(
    ("text", "terms", "ruleset"),
    [
        ("28 Regular Infantry", {"nation": "american"}, "meeting_engagement_builder"),
        ("Army type: Veteran\n5 Infantry", {}, "combat_cards_scenario"),
    ],
)
def test_check_roster(engine, text, terms, ruleset):
    checked = engine.call("check_roster", text=text, terms=terms)
    assert (checked["ruleset"], checked["data"]["ok"]) == (ruleset, True)
    assert checked["text"] == str(check_roster(text, **terms))
    poor = engine.call("check_roster", text=text, terms=terms | {"points": 10}, ruleset=ruleset)
    assert [problem["rule"] for problem in poor["data"]["problems"]] == ["over-points"]


def test_a_view_has_html_only_on_request(engine):
    engine.call("new_game", ruleset="berlin", seed=SEED)
    game = ta.Game(ta.ruleset("berlin")(), seed=SEED)
    assert "html" not in engine.call("view", game=1)
    for seat in ("zhukov", "koniev", None):
        shown = engine.call("view", game=1, seat=seat, html=True)
        assert shown["html"] == to_html(game.view(seat).panel())


def test_the_page_lists_every_method_with_its_params(engine):
    page = (ROOT / "docs" / "guides" / "engine.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z][a-z_.]+)\((.*?)\)`", page, re.MULTILINE)
    assert dict(rows) == {
        name: ", ".join(key + "?" * (p.default is not p.empty) for key, p in method.params.items())
        for name, method in engine._methods.items()
    }
