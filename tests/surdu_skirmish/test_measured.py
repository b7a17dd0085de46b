"""The game on a real table, with a tape measure."""

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tabletop_aids.adapters.engine import Engine
from tests.support import legal, refused
from tests.surdu_skirmish.measured import RULES, TEXT, able_acts, at, steps
from tests.surdu_skirmish.test_game import table

ABLE = ["SMG", "rifle", "rifle", "rifle", "rifle"]
SPLIT = "fire 1,2 at Anton 10 and 3-5 at Bruno 22 trees smoke"


def declared(target, *figures):
    return [f"declare {figure} at {target}" for figure in figures]


def test_a_scenario_without_places_has_no_near_turn_limit():
    scenario = RULES.scenario
    assert (scenario.turn_limit, scenario.forces[0].half_squads[0].place) == (1000, "")
    assert surdu.loads_scenario(f"turn_limit: 8\n{TEXT}").turn_limit == 8
    assert attrs.evolve(scenario, name="Other").turn_limit == 1000
    assert surdu.HalfSquad("Able", "", [surdu.Figure()]).player is None
    assert (RULES.table_sources, surdu.Rules().table_sources) == (("distance", "cover"), ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEXT.replace("player: Sam", "place: Barn"), "the scenario has no places"),
        (f"{TEXT}places: [{{name: A}}, {{name: B}}]", "places need distances"),
        (f"{TEXT}distances: [{{between: [A, B], inches: 3}}]", "the scenario has no places"),
        (
            TEXT + "places: [{name: A}, {name: B}]\ndistances: [{between: [A, B], inches: 3}]",
            "needs a place",
        ),
        (TEXT.replace(", figures: [LMG, rifle, rifle]", ""), "figures"),
    ],
)
def test_a_scenario_is_wholly_measured_or_not_at_all(text, words):
    with pytest.raises(ta.FileError, match=words):
        surdu.loads_scenario(text)


@pytest.mark.parametrize(
    ("line", "distance", "cover", "modifiers"),
    [
        ("fire at Anton 17.5 wall", 17.5, "wall", []),
        ('FIRE anton 17.5" Wall', 17.5, "wall", []),
        ("fire at Anton 22", 22, None, []),  # too far for the SMG
        ("fire at Anton 6 inches smoke, +1", 6, None, ["smoke", 1]),
        ("fire at Anton 0 firer moving hedge", 0, "hedge", ["firer moving"]),
        ("fire at Anton 5 wall 2, 3 = trees 4=open", 5, ["wall", "trees", "trees", None], []),
        ("fire at Anton 5 1-2=foxhole", 5, ["foxhole", "foxhole", None, None], []),
    ],
)
def test_a_line_gives_the_volley_that_fire_gives(line, distance, cover, modifiers):
    game = able_acts()
    before = game.view().half_squad("Anton").figures
    game.play(line)
    (volley,) = game.view().volleys
    modifiers = ["regular", *modifiers]
    result = surdu.fire(ABLE, before, distance, cover, modifiers, cards=volley.cards, name="Anton")
    assert (volley, game.view().half_squad("Anton").figures) == (result.record, result.target)


def test_a_line_is_small_steps_that_make_one_call():
    game = able_acts()
    start, revision = game.view(), game.revision("red")
    assert (game.why_not(SPLIT), game.view()) == (None, start)
    game.play(SPLIT, expect=revision)
    assert steps(game) == [
        *declared("Anton", 1, 2),
        *declared("Bruno", 3, 4, 5),
        *("fire", "10", "open", "22", "trees smoke"),
    ]
    end = game.view()
    with pytest.raises(ta.IllegalAction, match="moved on"):
        game.play(SPLIT, expect=revision)
    game.undo()
    assert game.view() == start
    game.redo()
    loaded = ta.loads_game(game.dumps())
    assert loaded.view() == game.view() == end
    with pytest.raises(ta.NotationError, match="several steps"):
        game.correct({5: SPLIT})
    loaded.undo()
    assert loaded.view() == start


def test_figures_fire_in_number_order_and_the_rest_take_the_open_target():
    game = able_acts()
    game.play("declare 5 at Bruno", "declare 1 at Bruno")
    game.play("fire 4,2 at Anton 17.50 and at Bruno 3")
    shooters = [[shot.shooter[-1] for shot in volley.shots] for volley in game.view().volleys]
    assert shooters == [["1", "1", "1", "3", "5"], ["2", "4"]]
    assert steps(game)[-4:] == ["3", "open", "17.50", "open"]


def test_buttons_reach_what_a_line_does():
    line, buttons = able_acts(), able_acts()
    line.play("fire 2 at Anton 18 wall 3=trees smoke")
    for parts in (["declare", "2", "Anton"], ["fire"]):
        buttons.play(buttons.choices(parts).action)
    for answer in ("18", "smoke", "by figure", "wall", "wall", "trees", "wall"):
        assert answer in buttons.outcomes()
        assert RULES.sample(buttons.view(), None).view(None) == buttons.view()
        buttons.enter(answer)
    assert buttons.view() == line.view()


def test_a_distance_that_nobody_reaches_wastes_the_activation_if_measured_afterwards():
    game = able_acts()
    game.play("fire at Anton")
    assert game.pending == ta.Chance("distance", "red", "the distance in inches from Able to Anton")
    game.enter(99.5)
    assert "99.5 inches away (out of range, so nobody will fire at Anton" in game.pending.reason
    game.enter("open")
    result = next(str(event) for event in game.events() if event.tag == "resolved")
    assert result.startswith("Able fired no shot at Anton, 99.5 inches away. Out of range: ")
    assert "shooter 5 (the rifle reaches only 36 inches)" in result
    (volley,) = game.view().volleys
    assert (volley.shots, len(volley.silent), game.pending.source) == ((), 5, "activation")


@pytest.mark.parametrize(("distance", "short"), [(3, False), (36, True)])
def test_the_figures_that_fall_short_are_named_before_and_after_the_volley(distance, short):
    game = able_acts()
    game.play("fire at Anton")
    game.enter(distance)
    warning = " (out of range for Able's figure 1)" * short
    assert game.pending.reason == f"the cover of Anton, {distance} inches away{warning}"
    game.enter("open")
    result = next(str(event) for event in game.events() if event.tag == "resolved")
    assert ("Out of range: shooter 1 (" in result) == ("Out of range" in result) == short


def test_only_distances_that_a_declared_figure_reaches_are_offered():
    game = able_acts()
    game.play("fire 1 at Anton and 2 at Bruno")
    for weapon in ("SMG", "rifle"):
        assert max(map(float, game.outcomes())) == RULES.tables.weapon(weapon).range
        game.enter(3, "open")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("fire at Baker 10", "not-an-enemy"),
        ("fire at Anton 175", "out-of-range"),
        ("fire 1,2 at Anton 22", "out-of-range"),
        ("fire 6 at Anton 10", "no-such-figure"),
        ("fire 5 at Anton 10", "stunned"),
        ("fire 1 at Anton 10 and 1 at Bruno 10", "already-declared"),
        ("fire at Anton 10 and at Bruno 10", "no-shots"),
        ("fire", "no-shots"),
    ],
)
def test_illegal_lines_change_nothing(line, rule):
    game = at(Able={"stunned": [5]})
    assert refused(game, line, rule) == str(game.why_not(line))


@pytest.mark.parametrize(
    "line",
    [
        *(f"fire at Anton {rest}" for rest in ("wall", "-3", "nan", "1e3", "1,000", "10001")),
        *(f"fire at Anton 9 {rest}" for rest in ("wal", "wall trees", "5=wall", "1=smoke", "and")),
        *(f"fire at Anton 9 {rest}" for rest in ("elite", "+101", "1=wall 1=trees", "wall 12")),
        *(f"fire {figures} at Anton 9" for figures in ("0", "3-1", "1-999999999", ",", "1--2")),
        "fire 1 at Anton 9 and 2 at Anton 12",
        "fire 1 at Anton and 2 at Bruno 12",
        "fire at",
        "move to Barn",
    ],
)
def test_unreadable_lines_change_nothing(line):
    game = able_acts()
    with pytest.raises(ta.NotationError):
        game.play(line)
    assert steps(game) == []


def test_a_line_at_the_wrong_moment_is_refused_for_that():
    game = able_acts()
    refused(game, SPLIT, "not-your-turn", "blue")
    game.play("hold")
    refused(game, SPLIT, "chance-pending")
    game.end(None, "time")
    refused(game, SPLIT, "game-over")


def test_a_line_cannot_choose_a_distance_that_the_seed_draws():
    game = ta.Game(RULES, seed=1, manual=False)
    target = "Anton" if game.pending.seats == ("red",) else "Able"
    refused(game, f"fire at {target} 5", "table-only")


def test_names_with_numbers_and_keywords():
    text = TEXT.replace("Anton", "Squad 1").replace("Bruno", "Squad 12 and at")
    game = able_acts(surdu.Rules(scenario=surdu.loads_scenario(text)))
    game.play("fire 1 at Squad 1 12 and 2 at Squad 12 and at 7")
    volleys = [(volley.target, volley.distance) for volley in game.view().volleys]
    assert volleys == [("Squad 1", 12), ("Squad 12 and at", 7)]


def test_stunned_figures_stay_behind_and_a_mover_is_harder_to_hit():
    game = able_acts()
    game.adjust("Able 2 duck back")
    assert {"move", "hold"} <= legal(game)
    game.play("move")
    assert str(game.events()[-1]) == "Able moves without its stunned figure 2."
    assert not game.view().half_squad("Able").figures[1].stunned
    game.enter("3")
    game.adjust("Baker moved")
    game.play("fire 1 at Able 5 target moving and 2 at Baker 5")
    assert [volley.shots[0].column for volley in game.view().volleys] == [1, 1]


def test_real_cards_are_asked_for_and_explained_and_the_distance_can_be_mended():
    deck = surdu.ActionDeck([surdu.ActionCard(n, "HHH", "head", "incapacitate") for n in (1, 2, 3)])
    game = able_acts(attrs.evolve(RULES, action_deck=deck), manual=True)
    game.play("fire 2 at Anton 1.75 wall")
    assert game.pending.reason == "shot 1 of 1 at Anton, by shooter 2's rifle"
    game.enter(1)
    assert game.pending.reason == "where shot 1 hits Anton"
    game.enter(2, "3")
    game.correct({7: 17.5})
    assert game.view().volleys[0].shots[0].column == 2
    shown = " ".join(str(game.view()).split())
    for words in (
        "Able fired at Anton, 17.5 inches away and in cover (wall): 1 hit, 1 figure out.",
        "figure 2 is out",
        "Able (Sam)",
        "1:SMG(3)",
    ):
        assert words in shown
    with pytest.raises(ta.IllegalAction, match="no longer fit"):
        game.correct({7: "30"})  # a miss, which takes no second card


def test_fire_at_works_with_places():
    game = table(1, 2, 3, "1")
    refused(game, "fire 3 at Anton", "out-of-range")
    with pytest.raises(ta.NotationError, match="places give the distance"):
        game.play("fire at Anton 10")
    game.play("fire at Anton")  # the pistol does not reach
    assert [step.text for step in game.log[4:]] == [*declared("Anton", 1, 2), "fire"]


def test_the_engine_takes_lines():
    engine = Engine()
    game = engine.call("load", text=able_acts().dumps())["game"]
    request = {"game": game, "seat": "red"}
    assert not engine.call("why_not", **request, action="fire at Anton 99")["legal"]
    assert engine.call("why_not", **request, action=SPLIT)["legal"]
    engine.call("play", **request, action=SPLIT)
    assert "trees smoke" in steps(ta.loads_game(engine.call("save", game=game)["text"]))


def test_house_rules_see_the_steps_of_a_line():
    class SpareBruno(ta.HouseRule):
        name = "spare-bruno"

        def forbid(self, view, action):
            return "not Bruno" if getattr(action, "target", None) == "Bruno" else None

    game = able_acts(ta.with_house_rules(RULES, SpareBruno()))
    refused(game, SPLIT, "spare-bruno")
    game.play("fire at Anton 17.5")
    assert game.view().volleys[0].distance == 17.5


def test_bots_and_the_conformance_check_use_stand_in_odds():
    ta.testing.check_rules(attrs.evolve(RULES, turn_limit=4), games=1)
    report = ta.simulate(RULES, bots="greedy", games=4, seed=1)
    assert sum(report.wins.values()) == 4
    assert str(ta.hint(able_acts(), playouts=20).best) in legal(able_acts())


@pytest.mark.filterwarnings("ignore:We recommend agents")
def test_agents_play_a_measured_table():
    pytest.importorskip("pettingzoo")
    pyspiel = pytest.importorskip("pyspiel")
    from pettingzoo.test import api_test

    from tabletop_aids.adapters import openspiel, pettingzoo

    rules = attrs.evolve(RULES, turn_limit=2)
    api_test(pettingzoo.env(rules), num_cycles=100)
    pyspiel.random_sim_test(openspiel.game(rules), num_sims=1, serialize=False, verbose=False)


def test_the_sources_can_be_read_on_the_class():
    assert surdu.Rules().sources == ("die", "activation", "action")


def test_an_unknown_cover_lists_the_choices_however_many_there_are():
    own = [surdu.Cover(f"bunker {number}", 4, ["leg"]) for number in range(15)]
    game = able_acts(surdu.Rules(scenario=RULES.scenario, tables=surdu.Tables(add_covers=own)))
    with pytest.raises(ta.NotationError, match=r"For the cover, choose .* or bunker 14\."):
        game.play("fire at Anton 10 zzz")
