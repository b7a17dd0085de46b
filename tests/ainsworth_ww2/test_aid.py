"""What the view tells people at a table, and how it is drawn."""

from fractions import Fraction

from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard
from tests.ainsworth_ww2.support import placing, position, rules_of, run, table


def hit_chances(game):
    return [player.hit_chance for player in game.view().players]


def test_the_hit_chance_counts_the_deck_against_the_open_numbers():
    game = table(position(allies=["Rifles"], commands=["Blitz"]))
    assert hit_chances(game) == [Fraction(7, 12), 0]  # three 1s and four 2s
    run(game, "attack, Scouts, hit Rifles")
    assert hit_chances(game) == [Fraction(4, 11), 0]  # the 1 is covered


def test_the_hit_chance_looks_past_a_reshuffle():
    axis = [CombatCard("A", 1, [1, 1, 1]), CombatCard("B", 5, [1, 1, 1]), CommandCard("Go", 2)]
    game = table(placing("-A", "Rifles", "-B", "-Jeep"), "draw, Go", axis=axis)
    assert hit_chances(game)[0] == Fraction(1, 2)
    assert hit_chances(table("draw, Go", axis=axis[2:]))[0] == 0


def test_both_sides_strikes_are_shown_whoever_is_to_act():
    game = table(position(["Scouts", "Grenadiers", "Pioneers"], ["Jeep", "Rifles", "Rifles"]))
    axis, allies = game.view().players
    assert list(axis.strikes) == [ainsworth.Strike("Rifles", ["Scouts", "Grenadiers", "Pioneers"])]
    assert list(allies.strikes) == [ainsworth.Strike("Grenadiers", ["Jeep", "Rifles", "Rifles"])]
    assert "Grenadiers Jeep + Rifles + Rifles" in " ".join(str(game).split())


def test_the_panel_has_all_that_a_player_needs():
    turns = placing("Tiger", "Rifles", "-Panzer", "Rifles")
    game = table(turns, "draw, Probe, attack, Blitz, attack, Grenadiers, hit Rifles #2")
    text = " ".join(str(run(game, "attack, Scouts")).split())
    for words in (
        "Axis 6/20",
        "Rifles #1 2 [1] [2] [2]",
        "Rifles #2 2 [1] [2x] [2] 2 by Grenadiers",
        "Next attack draw hits: 71.4% (5/7)",
        "Blitz (x4): 2 draws left. Held aside: Probe.",
        "Axis drew, to hit or discard",
    ):
        assert words in text


def test_events_read_as_sentences():
    game = table("draw, Blitz, spot, Rifles, attack, Scouts, hit Rifles, attack, Tiger, stop")
    assert [str(event) for event in game.events()] == [
        "Turn 1: axis.",
        "axis drew Blitz.",
        "Blitz gave axis 4 draws.",
        "axis spotted Rifles.",
        "allies had to place the spotted Rifles, for a score of 2.",
        "axis drew Scouts.",
        "axis hit Rifles with Scouts, covering its 1.",
        "axis drew Tiger.",
        "axis found no match for Tiger.",
        "axis discards Tiger.",
        "axis stopped.",
        "Turn 2: allies.",
    ]


def test_a_name_stays_text_in_the_notebook():
    card = CombatCard("<img src=x>", 1, [1, 1, 1], copies=2)
    game = table(placing(card.name), axis=[card])
    for drawn in (game, game.rules.scenario, card):
        assert "<img" not in drawn._repr_html_()
        assert "&lt;img" in drawn._repr_html_()


def test_every_copy_is_printed_with_its_side():
    decks = [face.deck for face in rules_of().card_faces()]
    assert decks == ["Axis"] * 13 + ["Allies"] * 11


def test_an_observation_puts_the_viewer_first():
    game = table(position(["Tiger"]))
    axis, allies = (game.rules.observe(game.view(seat)) for seat in game.rules.seats)
    assert axis.index(6 / 20) < allies.index(6 / 20)
