"""The games' own aids, asked through the engine."""

import attrs
import jsonschema
import pytest

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc, surdu_skirmish as surdu
from tabletop_aids.adapters.engine import Engine

MAP = "..w...\n.x....\n......\n"
DECKS = ["Command 1", "Artillery 1", "Supply 1", "Morale 1", "Ground Support 1", "Artillery 2"]
ENGINE = Engine()


def ask(ruleset, name, params, **more):
    """Run an aid, and check that its schema allows the params."""
    aids = ENGINE.call("aids", ruleset=ruleset, **more)["aids"]
    answer = ENGINE.call("aid", ruleset=ruleset, name=name, params=params, **more)
    jsonschema.validate(params, next(aid["params"] for aid in aids if aid["name"] == name))
    return answer


def data(*arguments, **more):
    return ask(*arguments, **more)["data"]


@pytest.mark.parametrize(
    ("ruleset", "names"),
    [
        ("combat-cards", ["sight", "reach", "shot", "command", "army", "cavalry", "roster"]),
        ("surdu", ["fire", "odds", "activate"]),
        ("meeting", ["roster", "best", "draft"]),
        ("berlin", []),
    ],
)
def test_the_aids_are_listed_with_every_parameter_described(ruleset, names):
    aids = ENGINE.call("aids", ruleset=ruleset)["aids"]
    assert [aid["name"] for aid in aids] == names
    assert all(p["description"] for aid in aids for p in aid["params"]["properties"].values())


def test_sight_goes_into_woods_but_not_through():
    into = data("combat-cards", "sight", {"map": MAP, "from": "0,0", "to": "2,0"})
    through = data("combat-cards", "sight", {"map": MAP, "from": "0,0", "to": "3,0"})
    assert into == {"sees": True, "distance": 2, "blocker": None}
    assert through == {"sees": False, "distance": 3, "blocker": [2, 0]}


@pytest.mark.parametrize(("squares", "distance"), [(True, 6), (False, 5)])
def test_distance_follows_the_squares_amendment(squares, distance):
    params = {"map": ".....\n" * 4, "from": "0,0", "to": "4,3"}
    assert (
        data("combat-cards", "sight", params, options={"squares": squares})["distance"] == distance
    )


def test_reach_goes_round_enemies_and_past_friends():
    params = {"map": MAP, "from": "0,0", "move": 2, "enemies": ["0,1"], "friends": ["1,0"]}
    assert data("combat-cards", "reach", params) == {"squares": [[2, 0], [2, 1]]}


def test_a_request_cannot_name_a_file(tmp_path):
    (path := tmp_path / "map.txt").write_text(MAP)
    with pytest.raises(ta.FileError, match="line 1"):
        ask("combat-cards", "sight", {"map": str(path), "from": "0,0", "to": "1,0"})


def test_only_a_files_text_may_be_long():
    roster = "nation: german\n" + "# a remark\n" * 500 + "units: {Officer: 2}"
    assert data("meeting", "roster", {"roster": roster})["cost"] == 8
    with pytest.raises(ta.OptionError, match="4,000 characters"):
        ask("meeting", "roster", {"roster": roster, "nation": "g" * 5000})


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, {"allowed": True, "big_guns": 1}),
        ({"distance": 4.5}, {"allowed": True, "big_guns": 0}),
        ({"distance": 8}, {"in_range": True}),
        ({"distance": 9}, {"allowed": False, "in_range": False, "big_guns": 0}),
        ({"distance": 9, "close_combat": True}, {"allowed": True, "big_guns": 1}),
        ({"building": "house"}, {"protection": 3, "big_guns": 0}),
        ({"building": "house", "attack": 5}, {"big_guns": 1}),
        ({"building": "factory", "protection": 5}, {"protection": 5}),
        ({"from": "2,2", "to": "6,2", "facing": "NE"}, {"in_arc": True, "allowed": True}),
        ({"from": "2,2", "to": "6,3", "facing": 45}, {"in_arc": False, "allowed": False}),
    ],
)
def test_shot(change, expected):
    params = {"attack": "heavy", "protection": "light", "distance": 4, "range": 8} | change
    assert data("combat-cards", "shot", params).items() >= expected.items()


SHOT = {"attack": "very heavy", "protection": "light", "range": 8, "map": "..w..h\nf....."}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"from": "0,0", "to": "5,0"}, {"sees": False, "allowed": False, "big_guns": 0}),
        ({"from": "3,0", "to": "5,0"}, {"sees": True, "protection": 3, "big_guns": 1}),
        ({"from": "3,1", "to": "0,1"}, {"allowed": True, "protection": 4, "big_guns": 0}),
        ({"from": "0,1", "to": "3,1", "facing": "north"}, {"in_arc": False, "allowed": False}),
    ],
)
def test_a_shot_takes_sight_and_buildings_from_a_map(change, expected):
    assert data("combat-cards", "shot", SHOT | change).items() >= expected.items()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"distance": 5}, "given as 5, but the squares are 2 apart"),
        ({"distance": 5, "map": None}, "given as 5, but the squares are 2 apart"),
        ({"building": "factory"}, "is house on the map"),
        ({"facing": "east"}, "in no building"),
    ],
)
def test_a_shot_refuses_values_that_disagree(change, words):
    with pytest.raises(ta.OptionError, match=words):
        ask("combat-cards", "shot", SHOT | {"from": "3,0", "to": "5,0"} | change)


@pytest.mark.parametrize(
    ("rows", "words"),
    [(".x.\n.x.\n...", "A move of 5 gets there"), (".x.\n.x.", "No single move gets there")],
)
def test_sight_says_what_move_goes_round_an_obstacle(rows, words):
    assert words in ask("combat-cards", "sight", {"map": rows, "from": "0,0", "to": "2,0"})["text"]


def test_the_army_types_and_cavalry_are_the_sources():
    types = data("combat-cards", "army", {})["army_types"]
    assert [(name, *each.values()) for name, each in types.items()] == [
        ("civilian", 0, 0, 36),
        ("militia", 1, 1, 35),
        ("professional", 2, 3, 33),
        ("veteran", 3, 6, 30),
        ("elite", 4, 10, 26),
    ]
    assert data("combat-cards", "army", {"points": 15})["army_types"]["elite"]["army_size"] == 5
    cavalry = data("combat-cards", "cavalry", {})
    assert (cavalry["cost"], cavalry["attacks"], cavalry["takes_commands"]) == (3, 2, False)


def test_shot_counts_squares_and_names_amendments_that_are_off():
    params = {"attack": 4, "protection": 2, "range": 8, "from": "0,0", "to": "2,3"}
    plain = data("combat-cards", "shot", params)
    assert (plain["distance"], plain["switched_off"]) == (4, ["big_guns"])
    assert data("combat-cards", "shot", params, scenario="walled-compound")["switched_off"] == []


@pytest.mark.parametrize(
    ("unit", "action", "cost", "rule"),
    [
        ("leader", "Issue Orders", 2, None),
        ("commander", "Assault", 1, None),
        ("scout", "Issue Orders", None, "wrong-unit-type"),
        ("civilian", "Assault", None, "takes-no-commands"),
        ("swarm", "Assault", None, "takes-no-commands"),
        ("infantry", "Rapid Move", 1, None),  # only our stand-in forbids it
    ],
)
def test_command(unit, action, cost, rule):
    answer = data("combat-cards", "command", {"unit": unit, "action": action})
    assert (answer["allowed"], answer["cost"], answer["rule"]) == (rule is None, cost, rule)


def test_command_follows_an_owners_units_and_options():
    units = "unit_types: [{name: Leader, cost: 2, protection: 2, close_combat: [2]}]"
    slow = data(
        "combat-cards", "command", {"unit": "leader", "action": "Rapid Move"}, texts=[units]
    )
    assert (slow["unit"], slow["rule"]) == ("Leader", "wrong-unit-type")
    table = data("combat-cards", "command", {}, options={"cavalry_commands": True})["units"]
    assert table["Cavalry"] == {"action": 1, "issue_orders": None}


def test_the_sources_words_name_unit_types():
    names = [cc.unit_type(word).name for word in ("commander", "leader", "scout", "civilian")]
    assert names == ["Command", "Command", "Scouts", "Civilians"]
    assert cc.command_cost("leader", "Issue Orders") == 2


def test_a_combat_cards_roster():
    params = {"roster": "1 leader\n4 Infantry", "army_type": "veteran", "points": 15}
    check = data("combat-cards", "roster", params)
    assert (check["cost"], check["points"], check["ok"]) == (10, 9, False)


VOLLEY = {"weapons": ["rifle=3", "LMG"], "target": 5, "distance": 18}


def test_fire_is_the_public_function():
    expected = surdu.fire({"rifle": 3, "LMG": 1}, 5, 18, "trees", ["smoke", 1], seed=7)
    params = VOLLEY | {"cover": ["trees", "smoke"], "modifiers": [1]}
    assert data("surdu", "fire", params | {"seed": 7}) == ta.to_data(expected)
    flipped = data("surdu", "fire", params | {"cards": list(expected.record.cards)})
    assert flipped == ta.to_data(expected)


@pytest.mark.parametrize("modifiers", [[], ["Night"]])
def test_the_scenarios_modifiers_apply_once(modifiers):
    rules = surdu.Rules(scenario=attrs.evolve(surdu.scenario(), modifiers=["night"]))
    odds = next(aid for aid in rules.aids() if aid.name == "odds")
    expected = surdu.hit_odds({"rifle": 3, "LMG": 1}, 18, ["night"])
    assert odds.run(VOLLEY | {"modifiers": modifiers}).data["hits"] == ta.to_data(expected)


def test_odds_are_the_public_functions():
    answer = ask("surdu", "odds", VOLLEY | {"cover": ["wall"]})
    assert answer["data"]["hits"] == ta.to_data(surdu.hit_odds({"rifle": 3, "LMG": 1}, 18))
    assert answer["data"]["shots"]["rifle"] == ta.to_data(surdu.shot_odds("rifle", 5, 18, "wall"))
    assert "as elite" in " ".join(answer["text"].split())


def test_activate_uses_the_rules_deck():
    squads = {"Able": "elite", "Baker": "green"}
    turn = data("surdu", "activate", {"half_squads": squads, "seed": 3}, scenario="look-sarge")
    deck = surdu.activation_deck("look-sarge")
    assert turn == ta.to_data(surdu.activate(squads, deck=deck, seed=3))


def test_a_meeting_roster_and_its_warnings():
    answer = ask("meeting", "roster", {"roster": "2 Tigers\nTotal: 70", "points": 70})
    assert (answer["data"]["cost"], answer["data"]["ok"]) == (72, False)
    assert "Warning: line 2: the roster gives its total as 70" in answer["text"]


def test_best_keeps_to_the_rules_budget():
    params = {"nation": "german", "value": {"Tiger": 1}}
    assert data("meeting", "best", params)["units"] == {"Tiger I Tank": 2}
    assert data("meeting", "best", params, options={"build_points": 70})["cost"] == 36


@pytest.mark.parametrize(("share", "decks"), [(False, []), (True, DECKS[:2])])
def test_a_draft_of_the_same_priorities(share, decks):
    params = {"american_decks": DECKS, "german_decks": DECKS}
    draft = data("meeting", "draft", params, options={"share": share})
    assert (draft["decks"]["german"], draft["operations"]) == (decks, None)


def test_a_draft_names_the_side_at_fault():
    with pytest.raises(ta.OptionError, match="German side, remove must name 3 cards"):
        ask("meeting", "draft", {"american_remove": [1, 2, 3], "american_want": [4, 5]})
    with pytest.raises(ta.OptionError, match="either both sides' forms"):
        ask("meeting", "draft", {})
