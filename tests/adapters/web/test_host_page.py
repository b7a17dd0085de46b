"""Starting games, seating players and refereeing, as the host's page does."""

import re

import pytest

import tabletop_aids as ta
from tabletop_aids.adapters.engine import Engine
from tests.adapters.web.support import Page, Server, berlin, eventually


def start(server, ruleset, fields):
    assert server.host.request(body={"do": "start", "ruleset": ruleset} | fields).status == 204
    return next(iter(server.games().values()))


def test_a_game_starts_with_its_options_and_its_bot(server):
    table = start(server, "berlin", {"option hand_limit": "6", "seat koniev": "greedy"})
    assert table.saved().rules.hand_limit == 6
    assert list(table.links) == ["zhukov", "spectator", "referee"]
    eventually(lambda: table.saved().pending.seats == ("zhukov",))


def test_a_game_starts_with_a_shipped_scenario(server):
    engine = Engine()
    rulesets = engine.call("rulesets")["rulesets"]
    name, scenario = next((r["name"], r["scenarios"][-1]) for r in rulesets if r["scenarios"][1:])
    engine.call("new_game", ruleset=name, scenario=scenario)
    expected = ta.loads_game(engine.call("save", game=1)["text"]).rules
    assert start(server, name, {"scenario": scenario}).saved().rules == expected
    assert expected != ta.ruleset(name)()


def test_an_unseen_hand_brings_real_cards_with_it(server):
    game = start(server, "berlin", {"unseen koniev": "on"}).saved()
    assert (game.manual, game.unseen) == (set(game.rules.sources), {"koniev"})


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"option hand_limit": "many"}, "hand_limit"),
        ({"option hand_limit": 6}, "must be text"),
        ({"seat zhukov": "greedy", "seat koniev": "random"}, "for a person to play"),
        ({"seat koniev": "greedy", "unseen koniev": "on"}, "unseen"),
        ({"do": "seat", "game": "berlin-1.json"}, "reload this page"),
    ],
)
def test_a_wrong_form_is_explained_and_starts_nothing(server, fields, words):
    before = server.games().keys()
    reply = server.host.request(body={"do": "start", "ruleset": "berlin"} | fields)
    assert (reply.status, words in reply.text) == (400, True)
    assert server.games().keys() == before


def test_a_bot_takes_a_seat_and_gives_it_back(server):
    table = server.open(berlin())
    page = table["zhukov"]
    waiting = page.begin(page.next_frame)
    server.host.request(body={"do": "seat", "game": table.key, "seat zhukov": "greedy"})
    assert (waiting.getresponse().status, page.request().status) == (404, 404)
    waiting.close()
    eventually(lambda: table.saved().pending.seats == ("koniev",))
    server.host.request(body={"do": "seat", "game": table.key, "seat zhukov": "human"})
    assert page.look().revision == table.saved().revision("zhukov")
    assert table.saved().meta["seating"] == {"zhukov": "human", "koniev": "human"}


def test_the_referee_takes_back_adjusts_and_ends(server):
    table, expected = server.open(berlin()), berlin()
    table["zhukov"].send("play", move="discard Highway").send("play", move="pass")
    referee = table["referee"].send("undo").send("adjust", line="koniev draws 1")
    expected.play("discard Highway")
    expected.adjust("koniev draws 1")
    assert table.saved().log == expected.log
    assert "The referee took back" in table["koniev"].text
    assert "Soviet Momentum" not in referee.html
    assert "Soviet Momentum" in referee.send("look", seat="zhukov").html
    referee.send("end", winner="koniev", reason="closing time")
    assert table.saved().pending.winner == "koniev"


def test_the_referee_corrects_a_real_card(server):
    game = ta.Game(ta.ruleset("berlin")(), manual=True)
    game.enter("Highway", "Red Army")
    table = server.open(game)
    table["referee"].send("look", seat="zhukov").send("fix", line="1 Advance")
    assert [step.text for step in table.saved().log] == ["Advance", "Red Army"]
    assert "Advance" in table["zhukov"].text


def test_a_game_that_is_put_away_keeps_its_save_and_loses_its_links(server):
    table = start(server, "ainsworth", {})
    log, form = table.saved().log, {"do": "put away", "game": table.key}
    assert server.host.request(body=form).status == 204
    assert ta.load_game(server.folder / "closed" / table.save.name).log == log
    newer = start(server, "ainsworth", {})
    assert newer.name == table.name
    assert {Page(link).request().status for link in table.links.values()} == {404}
    assert (server.host.request(body=form).status, newer.save.exists()) == (400, True)
    server.host.request(body=form | {"game": newer.key})
    assert len(list(server.folder.glob(f"closed/{table.name}*"))) == 2


@pytest.mark.parametrize("obstacle", ["closed", "tokens"])
def test_a_game_that_cannot_be_put_away_goes_on(tmp_path, obstacle):
    with Server(tmp_path, "berlin", "--seed=7") as server:
        table, tokens = server.games()["berlin-1"], tmp_path / ".links" / "berlin-1.json.tokens"
        if obstacle == "closed":
            (tmp_path / "closed").touch()
        else:
            tokens.unlink()
            tokens.mkdir()
        reply = server.host.request(body={"do": "put away", "game": table.key})
        assert (reply.status, "cannot move" in reply.text) == (400, True)
        table["zhukov"].send("play", move="discard Highway")
        assert table.saved().log[-1].text == "discard Highway"
        assert [save.name for save in tmp_path.rglob("*.json")] == ["berlin-1.json"]


def test_a_game_whose_save_was_deleted_can_be_put_away(server):
    table = server.open(berlin())
    table.save.unlink()
    assert server.host.request(body={"do": "put away", "game": table.key}).status == 204
    assert ta.load_game(server.folder / "closed" / table.save.name).log == berlin().log


def test_a_person_alone_against_a_bot_can_undo_past_its_answer(server):
    table = server.open(berlin())
    server.host.request(body={"do": "seat", "game": table.key, "seat koniev": "greedy"})
    page = table["zhukov"].send("play", move="discard Highway")
    before = table.saved().log
    page.send("play", move="pass")
    assert table.saved().view().turn == 3
    page.send("type", line="undo")
    assert table.saved().log == before


def test_an_option_with_fixed_words_is_a_list(server):
    choices = re.search(
        '<select name="option city_opens">(.*?)</select>', server.host.request().text
    )
    assert re.findall('value="(.*?)"', choices[1]) == ["", "either", "both"]
    assert start(server, "berlin", {"option city_opens": "both"}).saved().rules.city_opens == "both"


@pytest.mark.parametrize(
    ("ruleset", "shown"),
    [
        ("berlin", "Captures"),
        ("ainsworth", "Bocage, turn .*Score"),
        ("combat-cards", "Hill Farm, turn .*Score"),
        ("surdu", "Orchard Farm, turn .*lost"),
        ("meeting", "round 1.*Victory"),
    ],
)
def test_each_game_has_its_standing(server, ruleset, shown):
    game = ta.Game(ta.ruleset(ruleset)(), seed=1)
    ta.play_out(game, dict.fromkeys(game.rules.seats, "random"))
    assert re.search(shown, server.open(game).text)
    assert Page(server.links["host"][:-1]).request("/standings").status == 404
