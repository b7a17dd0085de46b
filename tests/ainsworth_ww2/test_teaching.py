"""What a newcomer is told of each choice, and of what has happened."""

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard
from tabletop_aids.room.news import folded_news
from tests.ainsworth_ww2.support import position, table
from tests.rooms import do, done

LAST = [CombatCard("A", 1, [1, 1, 1]), CommandCard("Go", 2)]


def question(given, line, **settings):
    asked = do(ta.Room(table(given, **settings)), "axis", line, ask_first=True).question
    return asked and asked.text


def test_a_spot_that_may_lose_is_asked_about_with_its_chance():
    given = position(allies=["Sherman"], commands=["Blitz"])
    assert "(1/5)" in question(given, "spot", target=6)  # two Shermans among ten cards
    assert question(given, "spot", target=7) is None
    assert question(given, "spot", target=6, spotted_score=False) is None


def test_using_up_a_last_combat_card_while_behind_is_asked_about():
    assert "on points" in question(position(commands=["Blitz"]), "spot", allies=LAST)
    assert question(position(["Tiger"], commands=["Blitz"]), "spot", allies=LAST) is None
    given = position(allies=["Jeep"], commands=["Go"], drawn="A")
    assert "on points" in question(given, "hit Jeep", axis=LAST)


def test_discarding_the_winning_card_is_asked_about():
    assert "wins the game" in question(position(drawn="Tiger"), "discard", target=6)
    assert question(position(drawn="Tiger"), "discard", target=7) is None


def test_choices_give_their_price():
    def meanings(given):
        return {item.parts[0]: item.meaning for item in ta.Room(table(given)).frame("axis").menu}

    assert "scores for the enemy" in meanings(position(commands=["Blitz"]))["spot"]
    strike = meanings(position(["Scouts", "Grenadiers", "Panzer"], ["Sherman"]))["strike"]
    assert "costs you 6 points. Sherman is defeated, and the enemy loses 3 points." in strike
    hit = meanings(position(allies=["Jeep + Panzer"], commands=["Blitz"], drawn="Scouts"))["hit"]
    assert "1 more hit." in hit


def test_a_card_explains_its_boxed_numbers():
    reply = done(ta.Room(table(position(["Tiger + Rifles"]))), None, "explain tig").reply
    assert "attacks of 2, 3 and 3 defeat it. Tiger has only 3 and 3 open." in reply


def test_the_news_gives_misses_and_spots_once():
    room = ta.Room(table(position(commands=["Blitz"])))
    done(room, "axis", "attack; Tiger; attack; Panzer; spot; Jeep; spot; Advance")
    assert folded_news(room.frame("allies").news, 400) == (
        "Axis attacked, but found no match for Tiger or Panzer. "
        "Allies had to place the spotted Jeep, for a score of 1. "
        "Axis spotted Advance, a command card, which ended the turn."
    )


@pytest.mark.parametrize(
    ("name", "words"), [("", "The Allies win: they"), ("Soviet", "The Soviet side wins: it")]
)
def test_the_ending_has_the_sides_own_name(name, words):
    rules = table(position(to_act="allies", drawn="Sherman"), target=3).rules
    rules = attrs.evolve(rules, scenario=attrs.evolve(rules.scenario, allies_name=name))
    frame = done(ta.Room(ta.Game(rules)), "allies", "place")
    assert frame.prompt == f"The game is over. {words} reached 3 points."
