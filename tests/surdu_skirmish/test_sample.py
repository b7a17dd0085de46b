"""Rebuilding a position from a view alone."""

import pickle
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tabletop_aids.surdu_skirmish.state import State
from tabletop_aids.testing.differences import same

# A short deck that starts with discards is reshuffled in the middle of many volleys.
SHORT_DECK = surdu.ActionDeck(surdu.action_deck().cards[::-7], discards=[50, 1])
VARIANTS = [
    *(surdu.Rules(scenario=surdu.scenario(name), turn_limit=3) for name in surdu.scenarios()),
    surdu.Rules(action_deck=SHORT_DECK, ties="penetrates", turn_limit=4),
]


def pickled(view):
    return pickle.loads(pickle.dumps(view))


def steps(state, rng):
    """Yield a function for each step of a random game, which the caller applies to the state."""
    while not isinstance(pending := state.pending(), ta.Over):
        if isinstance(pending, ta.Chance):
            outcome = state.pick(rng.random())
            yield lambda each, outcome=outcome: each.resolve(outcome)
        else:
            seat = pending.seats[0]
            action = rng.choice(state.actions(seat))
            yield lambda each, seat=seat, action=action: each.apply(seat, action)


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_position_rebuilt_from_a_pickled_view_plays_on_alike_at_every_step(rules):
    state, rng = rules.start(), Random(1)
    rebuilt, waited_for, split_fire = [], set(), False
    for step in steps(state, rng):
        view = state.view(None)
        waited_for.update(getattr(view.pending, "reason", "").split())
        split_fire |= view.phase == "flip" and any(later.steps for later in view.volleys[1:])
        # Each rebuilt position follows for several steps, in case a mistake shows late.
        rebuilt = [*rebuilt[-7:], rules.sample(pickled(view), rng)]
        assert same(rebuilt[-1].view(None), view)
        assert sorted(rebuilt[-1].census()) == sorted(state.census())
        for each in (state, *rebuilt):
            each.told = []
            step(each)
        for each in rebuilt:
            assert same(each.view(None), state.view(None))
            assert each.told == state.told
    assert same(rules.sample(pickled(state.view(None)), rng).view(None), state.view(None))
    assert {"shot", "where", "who"} <= waited_for
    assert split_fire


def test_a_half_squad_that_is_out_is_skipped_in_a_rebuilt_roll():
    rules = surdu.Rules(position={"half_squads": {"Baker": {"endurance": [0] * 4}}})
    state = rules.start()
    state.resolve("1")
    rebuilt = rules.sample(state.view(None), Random(0))
    rebuilt.resolve("5")
    assert rebuilt.numbers[:3] == [1, None, 5]


def test_search_chooses_alike_from_a_pickled_view():
    rules = surdu.Rules(turn_limit=1)
    state = rules.start()
    for step in steps(state, Random(1)):
        step(state)
        if isinstance(state.pending(), ta.Decision):
            break
    seat = state.pending().seats[0]
    view, actions = state.view(seat), state.actions(seat)
    choices = [ta.bot(rules, "search")(each, actions, Random(1)) for each in (view, pickled(view))]
    assert choices[0] == choices[1]


class PickledViews(surdu.Rules):
    def sample(self, view, rng):
        return super().sample(pickled(view), rng)


def test_conformance_with_pickled_views():
    ta.testing.check_rules(PickledViews(action_deck=SHORT_DECK, turn_limit=1), games=1)


@attrs.frozen(kw_only=True)
class Forgetful(surdu.Rules):
    field: str

    def sample(self, view, rng):
        past = {self.field: () if self.field == "volleys" else None}
        return super().sample(view if view.phase == "flip" else attrs.evolve(view, **past), rng)


@pytest.mark.parametrize("field", ["first", "firer", "volleys"])
def test_check_rules_sees_a_sample_that_forgets_the_past(field):
    with pytest.raises(ta.testing.ContractError, match=f"differ at {field}"):
        ta.testing.check_rules(Forgetful(field=field, turn_limit=3), games=2)


def test_a_sample_has_the_class_that_start_gives():
    class HouseState(State):
        pass

    @attrs.frozen(kw_only=True)
    class HouseRules(surdu.Rules):
        def start(self):
            return HouseState(super().start().lookups)

    rules = HouseRules()
    assert type(rules.sample(ta.Game(rules, seed=1).view(), Random(0)).copy()) is HouseState
