"""Copies and their numbers, and names that look like notation."""

import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard, Copy, Hit, Strike
from tests.ainsworth_ww2.support import on_table, placing, position, rules_of, run, table
from tests.support import legal, refused

TWO_RIFLES = position(allies=["Rifles", "Rifles"], commands=["Blitz"], drawn="Scouts")


@pytest.mark.parametrize(
    ("typed", "logged", "opens"),
    [
        ("hit Rifles", "hit Rifles", [(2, 2), (1, 2, 2)]),
        ("HIT rifles#1", "hit Rifles", [(2, 2), (1, 2, 2)]),
        ("hit Rifles #2", "hit Rifles #2", [(1, 2, 2), (2, 2)]),
        (Hit(Copy("Rifles", 2)), "hit Rifles #2", [(1, 2, 2), (2, 2)]),
    ],
)
def test_like_copies_are_listed_once_and_a_number_is_honoured(typed, logged, opens):
    game = table(TWO_RIFLES)
    assert legal(game) == {"hit Rifles", "discard"}
    game.play(typed)
    assert game.log[-1].text == logged
    for each in (game, ta.loads_game(game.dumps())):
        assert [left for _, _, left in on_table(each, "allies")] == opens


def test_copies_that_differ_need_their_number():
    game = table(TWO_RIFLES, "hit Rifles, attack, Grenadiers")
    assert legal(game) == {"hit Rifles #1", "hit Rifles #2", "discard"}
    assert game.choices(["hit"]) == ("Rifles #1", "Rifles #2")
    assert "say Rifles #1 or #2" in refused(game, "hit Rifles", "which-copy")
    assert "only #1 and #2" in refused(game, "hit Rifles #3", "not-placed")


def test_a_copy_keeps_its_number_and_a_free_number_is_used_again():
    hits = "hit Rifles, attack, Grenadiers, hit Rifles #1, attack, Pioneers, hit Rifles #1"
    game = table(TWO_RIFLES, hits)
    assert on_table(game, "allies") == [("Rifles", 2, (1, 2, 2))]
    assert [number for _, number, _ in on_table(run(game, placing("Rifles")), "allies")] == [2, 1]


def test_a_spotted_copy_differs_only_if_it_scores_nothing():
    steps = position(allies=["Rifles"], commands=["Blitz"]), "spot, Rifles, attack, Scouts"
    assert legal(table(*steps)) == {"hit Rifles", "discard"}
    assert legal(table(*steps, spotted_score=False)) == {
        "hit Rifles #1",
        "hit Rifles #2",
        "discard",
    }


@pytest.mark.parametrize(
    ("cards", "left"),
    [
        ("Grenadiers + Scouts + Grenadiers", 3),
        ("Grenadiers #3 + Scouts #1 + Grenadiers", 2),
        ("Grenadiers + Scouts + Grenadiers #1", 3),
        ("Grenadiers #3 + Scouts + Grenadiers #2", 1),
    ],
)
def test_a_strike_takes_the_copies_named_or_else_the_lowest(cards, left):
    game = table(position(["Grenadiers"] * 3 + ["Scouts"], ["Rifles"]))
    assert legal(game) == {"draw", "strike Rifles with Grenadiers + Grenadiers + Scouts"}
    game.play(f"strike Rifles with {cards}")
    assert on_table(game, "axis") == [("Grenadiers", left, (1, 2, 2))]


def test_a_strike_with_copies_that_differ():
    game = table(position(["Grenadiers", "Grenadiers + Jeep", "Grenadiers", "Scouts"], ["Rifles"]))
    pairs = [(1, 2), (1, 3), (2, 3)]
    assert legal(game) - {"draw"} == {
        f"strike Rifles with Grenadiers #{a} + Grenadiers #{b} + Scouts" for a, b in pairs
    }
    refused(game, Strike("Rifles", ["Grenadiers", "Grenadiers", "Scouts"]), "which-copy")
    refused(game, "strike Rifles with Grenadiers #2 + Grenadiers #2 + Scouts", "not-placed")


def attacking(*placed):
    """Give a game in which Axis may hit any of the Allied cards placed."""
    axis = [CombatCard("infantry", 1, [1, 1, 1], copies=9), CommandCard("Go", 5)]
    allies = [CombatCard(name, 1, [1, 1, 1], copies=3) for name in dict.fromkeys(placed)]
    return table(position((), placed, commands=["Go"], drawn="infantry"), axis=axis, allies=allies)


@pytest.mark.parametrize("name", ["Hill #3", "#1 Squadron", "Company #A"])
def test_a_name_with_a_number_sign_is_quoted_but_reads_bare_too(name):
    game = attacking(name)
    assert legal(game) == {f'hit "{name}"', "discard"}
    for typed in (f"hit {name}", f'hit "{name}" #1', Hit(name)):
        assert game.why_not(typed) is None


def test_quotes_tell_such_a_name_from_a_numbered_copy():
    for typed, hit in (("hit Hill #2", 1), ('hit "Hill #2"', 2)):
        game = run(attacking("Hill", "Hill", "Hill #2"), typed)
        assert [len(left) for _, _, left in on_table(game, "allies")].index(2) == hit


def test_both_sides_may_use_a_name_in_their_own_spelling():
    game = run(attacking("INFANTRY"), "hit Infantry")
    assert game.log[-1].text == "hit INFANTRY"


@pytest.mark.parametrize(
    "text",
    ["", "hit", "hit Rifles #", "hit Rifles #two", "draw 2", "strike Rifles", "strike Rifles with"],
)
def test_unreadable_text(text):
    with pytest.raises(ta.NotationError):
        rules_of().parse(text)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ta.NotationError, match="Did you mean 'Grenadiers'"):
        rules_of().parse("hit Grenadeirs #2")


@pytest.mark.parametrize("make", [lambda: Hit(3), lambda: Copy("A", "2"), lambda: Strike("A", 5)])
def test_typed_actions_check_their_fields(make):
    with pytest.raises(ta.OptionError):
        make()


def test_no_shipped_name_needs_quotes():
    for name in ainsworth.scenarios():
        scenario = ainsworth.scenario(name)
        for card in scenario.axis + scenario.allies:
            assert '"' not in str(Strike(card.name, [card.name]))
