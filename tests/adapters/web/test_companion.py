"""`serve --aids`: the calculators alone, and the table that people draw."""

import html
import re

import pytest

import tabletop_aids as ta
from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.adapters.screen.aid_map import DrawnMap
from tests.adapters.web.support import Page, Server
from tests.screens import words

SHOT = {"aid-attack": "heavy", "aid-protection": "light", "aid-range": "8"}


def send(desk, *messages):
    """Send messages, where text stands for a tap on that square, and give the page's words."""
    for each in messages:
        message = {"do": "aid"} | ({"square": each} if isinstance(each, str) else each)
        if isinstance(desk, Page):
            assert desk.request(body=message).status == 200
        else:
            desk.handle(message)
    return desk.look().text if isinstance(desk, Page) else words(desk.html())


def new_desk(ruleset="combat-cards", rows="..w..h\n......\n", store=len):
    aids = ta.ruleset(ruleset)().aids()
    table = aids[0].grid and DrawnMap(aids[0].grid, rows, store)
    return AidDesk(aids, table), table


def test_a_list_that_grows_too_long_can_be_shortened():
    aids = ta.ruleset("meeting")().aids()
    desk = AidDesk([aid for aid in aids if "german_decks" in aid.schema()["properties"]])
    send(desk, *[{"add": "german_decks", "word": "Regular Infantry"}] * 120)
    assert desk.html().count("Regular Infantry") >= 120
    assert "must be a short line" not in send(desk, {"aid-german_decks": ""})


def test_the_table_is_shared_and_survives_a_restart(tmp_path):
    with Server(tmp_path, "combat-cards", "--aids") as first:
        ann, bob = (Page(first.links["aids"], name).look() for name in ("ann", "bob"))
        send(ann, {"columns": "4", "rows": "2"}, "2,0", {"tool": "h"}, "3,1")
        assert "Map of 4 columns and 2 rows" in bob.wait().html
        assert Page(first.links["aids"][:-1]).request().status == 404
    assert (tmp_path / "combat-cards-table.txt").read_text() == "..w.\n...h\n"
    assert not list(tmp_path.glob("*.json"))
    with Server(tmp_path, "combat-cards", "--aids", "--port", first.port) as second:
        assert second.links == first.links
        assert "because of the woods at (2, 0)" in send(ann, "0,0", "3,0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a ruleset"),
        (["berlin"], "has no aids"),
        (["surdu", "--vs", "greedy"], "drop --vs"),
    ],
)
def test_a_wrong_command_is_explained(cli, arguments, message):
    status, _, err = cli("serve", "--aids", "--port", 0, *arguments)
    assert (status, message in err) == (2, True)


def test_a_leftover_distance_is_refused():
    desk, _ = new_desk()
    assert "within the range" in send(desk, {"tab": "shot"}, SHOT | {"aid-distance": "7"})
    assert "given as 7, but the squares are 2 apart" in send(desk, "3,0", "5,0")
    assert "protection is moderate" in send(desk, {"aid-distance": ""})


def test_taps_go_to_the_chosen_parameter():
    desk, _ = new_desk()
    assert "(0, 0) sees (0, 1)" in send(desk, "0,0", "1,0", {"tool": "to"}, "0,1")
    assert "3 squares" in send(desk, {"tab": "reach"}, {"aid-move": "1"})
    assert "2 squares" in send(desk, {"tool": "friends"}, "1,1", "1,0", "1,0")


def test_every_change_to_the_table_can_be_undone():
    desk, table = new_desk()
    send(desk, "0,0", "5,1", {"tab": ""}, "2,0", {"columns": "2", "rows": "3"})
    assert table.grid.rows == ("..",) * 3
    assert "Tap the square for To" in send(desk, {"tab": "sight"})
    send(desk, {"tab": ""}, {"edit": "example"}, {"edit": "clear"}, *[{"edit": "undo"}] * 5)
    assert table.grid.rows == ("..w..h", "......")


def test_a_table_that_cannot_be_stored_stays_as_it_was():
    def full(_):
        raise ta.OptionError("the disk is full")

    desk, table = new_desk(store=full)
    assert "The disk is full" in send(desk, {"tab": ""}, "0,0")
    assert table.grid.rows[0] == "..w..h"


def test_a_volley_is_built_by_taps_and_rolled_only_when_asked_for():
    desk, _ = new_desk("surdu")
    weapons = ({"add": "weapons", "word": word} for word in ("rifle", "light machine gun"))
    typed = {"aid-target": "5", "aid-distance": "17,5", "unfinished": True}
    assert "What happens" not in send(desk, *weapons, typed)
    assert "What happens" in (rolled := send(desk, {}))
    assert send(desk, typed) == rolled
    assert "What happens" not in send(desk, typed | {"aid-target": "4"})


def test_lists_are_written_as_people_write_them():
    desk, _ = new_desk("surdu")
    for weapons in ("3 rifles, LMG", "LMG,3 Rifle", "rifle rifle, rifle LMG", "rifle=3 LMG"):
        volley = {"aid-weapons": weapons, "aid-target": "5", "aid-distance": "10"}
        assert "6 shots" in send(desk, volley)  # one for each rifle, and three for the LMG
    assert "shots" not in send(desk, volley | {"aid-weapons": "rifle 3, LMG"})
    assert "have one quality" in send(desk, volley | {"aid-modifiers": "green, regular"})
    squads = {"aid-half_squads": "First Squad elite, Baker: green,"}
    assert re.search("First Squadelite.*Bakergreen", send(desk, {"tab": "activate"}, squads))
    assert "needs both a name and a value" in send(desk, {"aid-half_squads": "Able"})


def test_a_long_choice_of_names_is_a_list():
    desk, _ = new_desk("meeting")
    tiger = {"add": "value", "word": "Tiger I Tank"}
    assert "72 of 90 points" in send(desk, {"tab": "best"}, tiger, {"aid-nation": "german"})
    send(desk, {"tab": "draft"})
    assert ">Heavy Fog</option>" in desk.html()
    assert ">Heavy Fog</button>" not in desk.html()


@pytest.mark.parametrize("ruleset", ["surdu", "meeting"])
def test_no_form_or_refusal_has_the_syntax_of_a_command(ruleset):
    desk, _ = new_desk(ruleset)
    for aid in ta.ruleset(ruleset)().aids():
        for typed in ({}, {"aid-at_least": "Machine Gun Crew", "aid-half_squads": "Able x"}):
            text = send(desk, {"tab": aid.name}, {"aid-nation": "german"} | typed)
            assert not re.search(r"\w[=[]|--\w|`|[a-z]_[a-z]", text), text


def test_no_page_of_combat_cards_has_the_syntax_of_a_command():
    desk, _ = new_desk()
    for aid in ta.ruleset("combat-cards")().aids():
        for message in ({"tab": aid.name}, SHOT | {"aid-range": "", "aid-move": "1"}, "0,0", "1,0"):
            text = send(desk, message, {"aid-roster": "2 Infantry"})
            assert not re.search(r"\w=|--\w|`|[a-z]_[a-z]", text), text


@pytest.mark.parametrize("name", ["tab", "tool", "square", "edit", "add", "rows", "aid-from"])
@pytest.mark.parametrize("value", [None, ["0,0"], "<i>", "99,99"])
def test_a_malformed_message_changes_no_table_and_stays_text(name, value):
    desk, table = new_desk()
    send(desk, {name: value}, {"tab": ""}, {name: value}, {"tab": "sight"})
    assert table.grid.rows == ("..w..h", "......")
    assert "<i>" not in html.unescape(desk.html())
