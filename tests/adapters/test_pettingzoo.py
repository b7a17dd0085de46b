import copy
import pickle
from random import Random

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.adapters.pettingzoo import env as make_env
from tests.support import SHIPPED
from tests.toys import Duel, Race

conformance = pytest.importorskip("pettingzoo.test")
np = pytest.importorskip("numpy")

each_ruleset = pytest.mark.parametrize("name", SHIPPED)


def started(rules, seed=7, **options):
    env = make_env(rules, **options)
    env.reset(seed=seed)
    return env


def seen(env, agent):
    return {key: values.tolist() for key, values in env.observe(agent).items()}


def legal(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def play(env, action):
    for step in env.steps_for(action):
        env.step(step)


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # once it is over
@each_ruleset
def test_pettingzoos_own_tests_pass(name):
    rules = ta.ruleset(name)()
    env = make_env(rules)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    conformance.api_test(env, num_cycles=300)
    conformance.seed_test(lambda: make_env(rules), num_cycles=50)


@each_ruleset
def test_an_episode_is_the_game_of_its_seed(name):
    rules = ta.ruleset(name)()
    game, env = ta.Game(rules, seed=3, manual=False), started(rules, seed=3)
    over = ta.play_out(game, "greedy" if "greedy" in rules.bots() else "random")
    for step in game.log:
        if step.source is None:
            assert env.agent_selection == step.seat
            assert set(env.rewards.values()) == {0}
            play(env, step.text)
    assert env.game.log == game.log
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = env.last()
        assert (terminated, truncated, observation["action_mask"].any()) == (True, False, False)
        env.step(None)
    assert rewards == over.payoffs


@each_ruleset
def test_steps_show_only_to_their_chooser(name):
    env, rng = started(ta.ruleset(name)()), Random(0)
    unfinished = 0
    while unfinished < 10:
        if any(env.terminations.values()):
            env.reset()
        agent, log = env.agent_selection, env.game.log
        (other,) = set(env.agents) - {agent}
        own, others = seen(env, agent), seen(env, other)
        assert env.observe(other)["action_mask"].dtype == np.int8
        assert not any(others["action_mask"])
        env.step(rng.choice(legal(env)))
        if env.game.log == log:
            unfinished += 1
            assert seen(env, other) == others
            assert seen(env, agent)["observation"] != own["observation"]


def test_a_secret_choice_does_not_show():
    envs = {call: started(Duel()) for call in ("high", "low")}
    for call, env in envs.items():
        play(env, call)
        play(env, "done")
        assert env.agent_selection == "bob"
    assert seen(envs["high"], "bob") == seen(envs["low"], "bob")
    assert seen(envs["high"], "ann") != seen(envs["low"], "ann")


def test_a_table_is_played_by_its_stand_in_odds_and_without_its_actions():
    env = started(Race())
    while not env.terminations["ann"]:
        assert [env.encoder.names[step] for step in legal(env)] == ["w"]
        with pytest.raises(ta.IllegalAction, match="only for people at a real table"):
            env.steps_for("pushed")
        play(env, "walk")
    assert env.rewards == {"ann": 1}


def test_one_seed_settles_the_episodes_that_follow():
    def seeds(env):
        return [env.reset() or env.game.seed for _ in range(3)]

    following = seeds(started(Duel(), seed=np.int64(1)))
    assert following == seeds(started(Duel(), seed=1))
    assert len({1, *following, *seeds(started(Duel(), seed=2))}) == 7


def test_a_long_episode_is_truncated():
    env = started(berlin.Rules(), max_steps=3)
    for _ in range(3):
        assert not any(env.truncations.values())
        env.step(legal(env)[0])
    with pytest.raises(ta.IllegalAction, match="step with None"):
        env.step(0)
    for _ in env.agent_iter():
        assert (legal(env), *env.last()[1:4]) == ([], 0, False, True)
        env.step(None)
    with pytest.raises(ta.IllegalAction, match=r"call reset\(\)"):
        env.step(None)


def test_a_refusal_changes_nothing():
    env = started(berlin.Rules())
    env.step(np.array(env.encoder.names.index("discard")))
    before = seen(env, "zhukov"), env.game.log
    with pytest.raises(ta.IllegalAction, match="leads to no legal action after discard"):
        env.step(env.encoder.names.index("pass"))
    with pytest.raises(ta.OptionError, match="cannot be None"):
        env.step(None)
    with pytest.raises(ta.OptionError, match="seed"):
        env.reset(seed="seven")
    with pytest.raises(ta.OptionError, match="no agent 'player_0'"):
        env.observe("player_0")
    assert (seen(env, "zhukov"), env.game.log) == before


@pytest.mark.parametrize(
    "options", [{"rules": berlin.Rules}, {"max_steps": 0}, {"render_mode": "rgb_array"}], ids=str
)
def test_bad_options_are_refused(options):
    with pytest.raises(ta.OptionError, match=next(iter(options))):
        make_env(**{"rules": Duel()} | options)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_environment_can_be_copied_mid_action(clone):
    env = started(berlin.Rules())
    env.step(legal(env)[0])
    twin, before = clone(env), seen(env, "zhukov")
    assert seen(twin, "zhukov") == before
    twin.step(legal(twin)[0])
    assert seen(env, "zhukov") == before != seen(twin, "zhukov")


def test_rendering_shows_a_spectators_view(capsys):
    table = str(ta.Game(berlin.Rules(), seed=7).view())
    assert started(berlin.Rules(), render_mode="ansi").render() == table
    assert capsys.readouterr().out == ""
    started(berlin.Rules(), render_mode="human")
    assert capsys.readouterr().out == f"{table}\n"


@pytest.mark.parametrize(("seed", "deals"), [(None, 6), (7, 3)])
def test_copies_share_their_deals_only_if_seeded(seed, deals):
    env = make_env(berlin.Rules())
    env.reset(seed=seed)
    seeds = set()
    for twin in [copy.deepcopy(env), copy.deepcopy(env)] * 3:
        twin.reset()
        seeds.add(twin.game.seed)
    assert len(seeds) == deals


def test_a_game_that_was_handed_out_follows_the_episode():
    env, game = started(berlin.Rules()), ta.Game(berlin.Rules(), seed=7)
    play(env, "discard Highway")
    held = env.game
    play(env, "pass")
    game.play("discard Highway")
    game.play("pass")
    assert held is env.game
    assert held.log == game.log


def test_a_move_that_fails_half_way_changes_nothing(monkeypatch):
    env, untroubled = started(berlin.Rules()), started(berlin.Rules())
    play(env, "discard Highway")
    play(untroubled, "discard Highway")
    kind = type(berlin.Rules().start())
    resolve = kind.resolve

    def interrupted(state, outcome):
        resolve(state, outcome)
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(kind, "resolve", interrupted)
    with pytest.raises(KeyboardInterrupt):
        play(env, "pass")
    assert seen(env, "koniev") == seen(untroubled, "koniev")
    play(env, "pass")
    play(untroubled, "pass")
    assert (seen(env, "koniev"), env.game.log) == (seen(untroubled, "koniev"), untroubled.game.log)
