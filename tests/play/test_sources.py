import copy
import pickle

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.display import Cards
from tabletop_aids.play.endings import EndedState
from tabletop_aids.play.sources import question, source_kind, source_of
from tests.analysis.card_games import Duel, VictoryLap


def declaring(*sources, **members):
    return type("Declaring", (VictoryLap,), {"sources": sources, **members})()


@pytest.mark.parametrize(
    ("source", "asked"),
    [
        (ta.Source("morale", "die"), "What did ann roll? (a rout)"),
        (ta.Source("d6", "deck"), "Which card did ann draw from the d6 deck? (a rout)"),
        (ta.Source("morale", "toss"), "Who won the toss? (a rout)"),
        (ta.Source("morale", "table"), "What happened on the table? (a rout)"),
        (ta.Source("morale", "table", question="Was it {reason}?"), "Was it a rout?"),
        (ta.Source("morale", "die", question="How brave?"), "How brave? (a rout)"),
        ("morale", "What is the morale result for ann? (a rout)"),
        ("die", "What is the die result for ann? (a rout)"),
    ],
)
def test_the_prompt_follows_the_declaration_and_not_the_name(source, asked):
    assert question(declaring(source), ta.Chance(str(source), "ann", "a rout"), False) == asked


def test_a_seats_only_deck_is_not_named():
    assert question(VictoryLap(), ta.Chance("deck", "ann"), True) == "Which card did ann draw?"


def test_a_table_source_is_declared_by_its_kind_or_in_table_sources():
    assert declaring("die", ta.Source("tape", "table")).table_sources == ("tape",)
    listed = declaring("die", "tape", table_sources=("tape",))
    assert [source_kind(listed, name) for name in listed.sources] == [None, "table"]


def test_a_source_is_its_name_and_keeps_its_facts_when_copied():
    source = ta.Source("cargo", "deck", cards="cards.cargo")
    assert {source} == {"cargo"}
    assert type(ta.to_data(source)) is str
    for twin in (copy.deepcopy(source), pickle.loads(pickle.dumps(source))):
        assert (twin, twin.kind, twin.cards) == ("cargo", "deck", "cards.cargo")


def test_an_unknown_kind_is_refused():
    with pytest.raises(ta.OptionError, match="must be 'deck', 'die', 'toss' or 'table', not 'bag'"):
        ta.Source("loot", "bag")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ann", r'no numbers of copies to change.*ta\.Source\("cargo", "deck", cards='),
        (ta.Source("ann", "deck", cards="decks.anne"), "has no option 'decks.anne'"),
        (ta.Source("ann", "deck", cards="turns"), "takes its cards from 'turns', which must list"),
    ],
)
def test_balance_says_what_to_declare(source, message):
    rules = attrs.frozen(type("Undeclared", (Duel,), {"sources": (source, "bob")}))()
    with pytest.raises(ta.OptionError, match=message):
        ta.balance(rules)


def test_a_report_of_control_is_about_its_objective():
    targets = source_of(ta.ruleset("meeting")(), "control").targets
    assert targets["german takes American Start"] == "American Start"


@pytest.mark.parametrize("name", ["berlin", "combat-cards"])
def test_only_the_viewers_own_hand_is_in_hand(name):
    game = ta.Game(ta.ruleset(name)(), seed=1)
    for seat in (None, *game.rules.seats):
        rows = [row for row in game.view(seat).panel().blocks if isinstance(row, Cards)]
        assert [row.title for row in rows if row.in_hand] == ([f"{seat}'s hand"] if seat else [])


def test_wrappers_pass_on_the_hooks_that_they_do_not_mention():
    class Idle(ta.HouseRule):
        name = "idle"

    state = ta.with_house_rules(ta.ruleset("berlin")(), Idle()).start()
    ended = EndedState(state, ta.Over.among(("zhukov", "koniev"), None, "agreed"))
    state.inner.turn = 7
    for wrapper in (state, ended):
        assert (wrapper.turn, wrapper.locate) == (7, state.inner.locate)
