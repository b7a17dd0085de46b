import copy
import pickle
import subprocess
import sys
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.adapters.openspiel import game as make_game
from tests.support import ROOT, SHIPPED
from tests.toys import Duel, DuelState, Race, RaceState

pyspiel = pytest.importorskip("pyspiel")
np = pytest.importorskip("numpy")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
observation = pytest.importorskip("open_spiel.python.observation")
rl_environment = pytest.importorskip("open_spiel.python.rl_environment")

each_ruleset = pytest.mark.parametrize("name", SHIPPED)
SHORT_BERLIN = berlin.Rules(front_goal=1, city_goal=1, turn_limit=30)


def odds(state):
    return {state.action_to_string(n): chance for n, chance in state.chance_outcomes()}


def advance(state, *steps):
    """Apply outcomes and actions, each given in notation."""
    for text in steps:
        if state.is_chance_node():
            state.apply_action(state.string_to_action(text))
        else:
            for step in state.steps_for(text):
                state.apply_action(step)
    return state


def at_random(state, rng, steps):
    for _ in range(steps):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return state


def duel(*steps, rules=None):
    return advance(make_game(rules or Duel()).new_initial_state(), *steps)


def known(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


def whole(state):
    return str(state), state.history(), state.legal_actions(), known(state, 0), known(state, 1)


@each_ruleset
def test_openspiels_own_test_passes(name):
    game = make_game(ta.ruleset(name)())
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("rules", [Duel(), Race()], ids=lambda rules: rules.name)
def test_it_passes_with_no_vocabulary_and_no_outcome_names(rules):
    pyspiel.random_sim_test(make_game(rules), num_sims=3, serialize=True, verbose=False)


@each_ruleset
def test_it_is_the_same_game(name):
    rules = ta.ruleset(name)()
    played = ta.Game(rules, seed=3, manual=False)
    over = ta.play_out(played, "greedy" if "greedy" in rules.bots() else "random")
    state = make_game(rules).new_initial_state()
    for index, step in enumerate(played.log):
        if step.source is None:
            assert rules.seats[state.current_player()] == step.seat
        elif index < 30:
            assert odds(state) == {o: float(p) for o, p in played.at(index).outcomes().items()}
        advance(state, step.text)
    assert state.is_terminal()
    assert state.returns() == [over.payoffs[seat] for seat in rules.seats]
    for player, seat in enumerate(rules.seats):
        lines = state.information_state_string(player).splitlines()[1:]
        own = [f"> {step}" for step in played.log if (step.seat, step.source) == (seat, None)]
        assert [line for line in lines if line.startswith("> ")] == own
        events = [line for line in lines if not line.startswith(("> ", "view "))]
        assert events == "\n".join(map(str, played.events(seat))).splitlines()


@each_ruleset
def test_a_resampled_state_is_the_same_to_its_player(name):
    state, rng = make_game(ta.ruleset(name)()).new_initial_state(), Random(0)
    for _ in range(8):
        at_random(state, rng, 13)
        for player in (0, 1):
            sample = state.resample_from_infostate(player, rng.random)
            assert known(sample, player) == known(state, player)
            if state.current_player() == player:
                assert sample.legal_actions() == state.legal_actions()
            at_random(sample, rng, 5)


def test_a_resampled_state_owes_nothing_to_the_real_secrets():
    def samples(state):
        return [whole(state.resample_from_infostate(1, Random(n).random)) for n in range(20)]

    found = samples(duel("Jack", "Ace", "high", "done"))
    assert found == samples(duel("King", "Ace", "low", "done"))
    assert len({text for text, *_ in found}) == 3 * 2  # ann's cards, and her calls


def test_information_states_tell_nothing_hidden():
    bob = known(duel("Jack", "Ace"), 1)
    assert known(duel("King", "Ace"), 1) == bob != known(duel("Jack", "King"), 1)
    state = duel("Jack", "Ace")
    for step in state.steps_for("high"):
        ann = known(state, 0)
        state.apply_action(step)
        assert known(state, 1) == bob
        assert all(now != before for now, before in zip(known(state, 0), ann, strict=True))
    # "high" takes one step more than "low".
    assert known(advance(state, "done"), 1) == known(duel("King", "Ace", "low", "done"), 1)


def test_the_length_of_a_secret_form_does_not_show():
    rules = ta.ruleset("meeting")()
    game, rng = make_game(rules), Random(0)
    start = game.new_initial_state()
    while start.is_chance_node():
        at_random(start, rng, 1)
    first, lengths, seen = start.current_player(), set(), []
    for _ in range(10):
        state = start.clone()
        while state.current_player() == first:
            at_random(state, rng, 1)
        lengths.add(state.move_number())
        seen.append(known(state, 1 - first))
    assert len(lengths) > 1
    assert seen == seen[:1] * 10


def test_recall_is_perfect_without_events():
    class ForgetfulState(DuelState):
        def tell_only(self, *event, others):
            pass

        def view(self, seat):
            view = super().view(seat)
            return attrs.evolve(view, mine=None) if view.chosen else view

    class Forgetful(Duel):
        state = ForgetfulState

    jack, king = (duel(card, "Ace", "low", rules=Forgetful()) for card in ("Jack", "King"))
    assert jack.observation_string(0) == king.observation_string(0)
    assert jack.information_state_string(0) != king.information_state_string(0)


@pytest.mark.parametrize("recall", [True, False])
def test_a_public_observer_sees_no_secret(recall):
    kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
    observer = observation.make_observation(make_game(Duel()), kind)
    states = duel("Jack", "Ace", "low"), duel("King", "Queen")
    assert len({observer.string_from(state, player) for state in states for player in (0, 1)}) == 1


def test_python_ismcts_plays_berlin():
    game, rng = make_game(SHORT_BERLIN), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=1.5, max_simulations=4, random_state=rng)
    numbers = Random(0)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, numbers.random))
    state, chance = game.new_initial_state(), Random(0)
    while not state.is_terminal():
        if state.current_player() == 0:
            state.apply_action(bot.step(state))
        else:
            at_random(state, chance, 1)
    assert sorted(state.returns()) == [-1, 1]
    assert "zhukov: capture" in str(state)


def test_openspiels_learning_environment_takes_it():
    env = rl_environment.Environment(make_game(SHORT_BERLIN))
    assert len(env.reset().observations["info_state"][0]) == env.game.encoder.observation_size


def test_max_game_length_is_enforced():
    game = make_game(berlin.Rules(), max_game_length=25)
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    state = at_random(game.new_initial_state(), Random(0), 100)
    assert (game.max_game_length(), len(state.history()), state.returns()) == (25, 25, [0, 0])
    with pytest.raises(ta.IllegalAction, match="the game is over"):
        state.apply_action(1)


def test_declared_payoffs_are_enforced():
    class RichState(RaceState):
        def pending(self):
            return ta.Over("ann", "rich", {"ann": 5})

    class Rich(Race):
        def start(self):
            return RichState()

    assert make_game(Rich(), max_payoff=5).new_initial_state().returns() == [5]
    with pytest.raises(ta.OptionError, match="higher max_payoff"):
        make_game(Rich()).new_initial_state().returns()
    with pytest.raises(ta.OptionError, match="zero_sum=False"):
        make_game(Rich(), max_payoff=5, zero_sum=True).new_initial_state().returns()


def test_a_table_is_played_by_its_stand_in_odds_and_without_its_actions():
    state = make_game(Race()).new_initial_state()
    assert [state.action_to_string(step) for step in state.legal_actions()] == ["w"]
    assert odds(advance(state, "walk")) == {"1": 0.5, "2": 0.5}


@pytest.mark.parametrize(
    "clone",
    [
        copy.copy,
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: pyspiel.deserialize_game_and_state(
            pyspiel.serialize_game_and_state(state.get_game(), state)
        )[1],
    ],
)
def test_a_state_can_be_copied_mid_action(clone):
    rng = Random(0)
    state = at_random(make_game(SHORT_BERLIN).new_initial_state(), rng, 15)
    make_game(berlin.Rules())  # another variant, which must not take its place
    before, twin = whole(state), clone(state)
    assert state.information_state_string().endswith("> discard ...")
    assert (whole(twin), twin.get_game().rules) == (before, SHORT_BERLIN)
    assert whole(at_random(twin, rng, 5)) != before == whole(state)


def test_a_pickle_opens_in_a_new_process_which_ends_cleanly():
    state = at_random(make_game(SHORT_BERLIN).new_initial_state(), Random(0), 30)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(1))"
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(state), cwd=ROOT, capture_output=True
    )
    assert done.returncode == 0
    assert done.stdout.decode().splitlines() == state.information_state_string(1).splitlines()


@pytest.mark.parametrize("steps", [["Jack"], ["Jack", "Ace"]], ids=["chance", "decision"])
def test_a_refusal_changes_nothing(steps):
    state = duel(*steps)
    before = whole(state)
    with pytest.raises(ta.IllegalAction):
        state.apply_action(7)
    with pytest.raises(ta.OptionError, match="from 0 to 1"):
        state.resample_from_infostate(-1, Random(0).random)
    assert whole(state) == before


def test_resampling_names_the_hook_that_it_needs():
    class Unsampled(Duel):
        sample = ta.Rules.sample

    with pytest.raises(ta.OptionError, match=r"sample\(view, rng\)"):
        duel("Jack", rules=Unsampled()).resample_from_infostate(0, Random(0).random)


@pytest.mark.parametrize(
    "options",
    [{"rules": "berlin"}, {"max_game_length": 0}, {"max_payoff": float("nan")}, {"zero_sum": 1}],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(ta.OptionError, match=next(iter(options))):
        make_game(**{"rules": Duel()} | options)


def test_a_game_that_hides_facts_has_a_playthrough():
    generate = pytest.importorskip("open_spiel.python.algorithms.generate_playthrough")
    text = generate.playthrough(str(make_game(SHORT_BERLIN, max_game_length=5)), None)
    assert "PublicObservationString" in text


def test_what_a_state_shows_does_not_depend_on_when_it_is_asked_or_cloned():
    game, rng = make_game(SHORT_BERLIN), Random(0)
    watched, unwatched, clones = game.new_initial_state(), game.new_initial_state(), []
    for count in range(60):
        if count % 7 == 0:
            clones.append((unwatched.clone(), whole(watched)))
        step = rng.choice(watched.legal_actions())
        watched.apply_action(step)
        unwatched.apply_action(step)
        if watched.is_terminal():
            break
    assert whole(unwatched) == whole(watched)
    assert all(whole(clone) == shown for clone, shown in clones)


def test_a_move_that_fails_half_way_changes_nothing(monkeypatch):
    state = advance(make_game(Race()).new_initial_state(), "walk", "1")
    *first, last = state.steps_for("walk")
    for step in first:
        state.apply_action(step)
    apply = RaceState.apply

    def failing(race, seat, action):
        apply(race, seat, action)
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(RaceState, "apply", failing)
    with pytest.raises(ZeroDivisionError):
        state.apply_action(last)
    state.apply_action(last)
    twin = advance(state.get_game().new_initial_state(), "walk", "1", "walk")
    assert known(state, 0) == known(twin, 0)
