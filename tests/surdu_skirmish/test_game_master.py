"""Three turns on a measured table in the terminal, checked against `surdu.fire`."""

import itertools
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tests.surdu_skirmish.measured import RULES, TEXT

SEED = 2
QUALITY = {"Able": "regular", "Baker": "green", "Anton": "elite", "Bruno": "regular"}
# What is typed after the target, and the same as arguments of `surdu.fire`. None is a move.
ORDERS = [
    ("17.5 wall", (17.5, "wall", [])),
    ("10", (10, None, [])),
    None,
    ("22 trees smoke", (22, "trees", ["smoke"])),
    ("5.25 hedge", (5.25, "hedge", [])),
]


def evening():
    """Plan three turns: give each activation's half squad, line, target and conditions."""
    game, orders, plan = ta.Game(RULES, seed=SEED), itertools.cycle(ORDERS), []
    while (view := game.view()).turn <= 3:
        enemies = view.player("blue" if game.pending.seats == ("red",) else "red").half_squads
        target = next(unit.name for unit in enemies if not unit.out)
        order = next(orders)
        line = f"fire at {target} {order[0]}" if order else "move"
        plan.append((view.active, line, target, order and order[1], len(game.log)))
        game.play(line)
    return game, plan


@pytest.mark.parametrize("real_cards", [False, True])
def test_three_turns_in_the_terminal_equal_fire_on_the_same_cards(cli, real_cards):
    planned, plan = evening()
    lines = {start: line for _, line, _, _, start in plan}
    typed = [
        lines.get(index, step.text)
        for index, step in enumerate(planned.log)
        if index in lines or (real_cards and step.source in ("die", "activation", "action"))
    ]
    Path("table.yaml").write_text(TEXT, encoding="utf-8")
    how = ["--manual"] if real_cards else ["--seed", SEED]
    status, out, error = cli(
        "play",
        "surdu",
        "--file",
        "table.yaml",
        "--save",
        "s.json",
        *how,
        typed=typed,
    )
    assert (status, error) == (0, "")
    game = ta.load_game("s.json")
    assert game.view().turn > 3

    # The same evening again, kept on paper with nothing but `surdu.fire`.
    squads = {each.name: each.figures for f in RULES.scenario.forces for each in f.half_squads}
    deck, moving, orders = surdu.action_deck(), set(), iter(plan)
    volleys = 0
    for event in game.events():
        if event.tag not in ("resolved", "moved", "stayed_down"):
            continue
        name = event.half_squad
        if event.tag != "stayed_down":
            active, _, target, conditions, _ = next(orders)
            assert (name, event.tag) == (active, "resolved" if conditions else "moved")
        if event.tag == "resolved":
            distance, cover, named = conditions
            modifiers = [QUALITY[name], *["target moving"] * (target in moving), *named]
            cards = event.volley.cards
            result = surdu.fire(
                squads[name], squads[target], distance, cover, modifiers, deck=deck, cards=cards
            )
            assert event.volley.steps == result.record.steps
            assert str(event) in " ".join(out.split())
            squads[target], deck, volleys = result.target, result.deck, volleys + 1
        squads[name] = tuple(figure.recovered() for figure in squads[name])
        moving = moving | {name} if event.tag == "moved" else moving - {name}
    assert volleys >= 8
    assert squads == {name: game.view().half_squad(name).figures for name in squads}


def test_short_lines_questions_and_fixes_in_the_terminal(cli):
    Path("table.yaml").write_text(TEXT, encoding="utf-8")
    typed = [
        "1;2;3;4;1",
        "f an 1.75 w",
        "fix 12 17.5; 13 tr sm",
        "undo 1",
        "f br",
        "12.5",
        "wa 2=tr",
    ]
    _, out, _ = cli("play", "surdu", "--file", "table.yaml", "--manual", typed=typed)
    for words in (
        "Able (Sam) acts",
        "at Anton, 1.75 inches away",
        "trees smoke",
        "What is the distance in inches from Able to Bruno?",
        "Bruno is in mixed cover (wall for 1, 3 and 4; trees for 2)",
    ):
        assert words in out


def test_with_real_cards_the_screen_says_who_acts_next_on_the_same_side(cli):
    Path("table.yaml").write_text(TEXT, encoding="utf-8")
    _, out, _ = cli("play", "surdu", "--file", "table.yaml", "--manual", typed=["1;1;3;4;1", "m"])
    assert "Baker acts" in out


def test_the_fire_command_says_when_it_shoots_as_elite(cli):
    volley = ("fire", "rifle", "--target", 3, "--distance", 9)
    assert "count as elite" in cli(*volley)[1]
    assert "count as elite" not in cli(*volley, "--modifier", "Green")[1]
