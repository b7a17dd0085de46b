import subprocess
import sys
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.adapters import openspiel, pettingzoo
from tabletop_aids.adapters.encoding import END, Encoder
from tests.support import ROOT, SHIPPED
from tests.toys import Duel, Race


@attrs.frozen
class Worded(Race):
    """A ruleset with any vocabulary."""

    words: tuple[str, ...] = ()

    def vocabulary(self):
        return self.words


def leaves(spelling):
    """Walk every legal step, and give each whole spelling."""
    if spelling.action is not None:
        return [spelling]
    assert spelling.legal()
    return [leaf for step in spelling.legal() for leaf in leaves(spelling.after(step))]


def check_one_way_to_each(encoder, actions):
    start = encoder.begin(actions)
    found = leaves(start)
    assert sorted(str(leaf.action) for leaf in found) == sorted(map(str, actions))
    assert all(start.steps_for(leaf.action) == leaf.chosen for leaf in found[:10])


@pytest.mark.parametrize("name", SHIPPED)
def test_the_steps_lead_to_every_legal_action_and_no_other(name):
    rules, rng = ta.ruleset(name)(), Random(0)
    encoder, game = Encoder(rules), ta.Game(rules, seed=1, manual=False)
    assert encoder.names[1:] == tuple(dict.fromkeys(rules.vocabulary()))
    while isinstance(game.pending, ta.Decision) and len(game.log) < 500:
        seat = rng.choice(game.pending.seats)
        check_one_way_to_each(encoder, game.legal_actions(seat))
        game.play(rng.choice(game.legal_actions(seat)), seat=seat)


def test_a_ruleset_without_a_vocabulary_is_spelled_in_bytes():
    encoder = Encoder(Duel())
    assert len(set(encoder.names)) == 2 + 256
    check_one_way_to_each(encoder, ["go", "gone", "go ne", "go on", "Żółw", "\0", ""])
    steps = encoder.begin(["go", "go ż"]).steps_for("go ż")
    assert [encoder.names[step] for step in steps] == ["g", "o", "<gap>", "<c5>", "<bc>"]


def test_only_an_action_that_could_go_on_needs_the_end():
    start = Encoder(Worded(("pay", "Jack", "pass"))).begin(["pay Jack", "pay Jack Jack", "pass"])
    assert start.legal() == [1, 3]
    assert start.steps_for("pass") == (3,)
    assert start.steps_for("pay Jack") == (1, 2, END)
    assert start.steps_for("pay Jack Jack") == (1, 2, 2)
    assert start.after(1).steps_for("pay Jack") == (2, END)
    with pytest.raises(ta.IllegalAction, match="no steps lead from here to 'pass'"):
        start.after(1).steps_for("pass")


def test_a_part_may_look_like_the_end():
    encoder = Encoder(Worded(("<end>", "a", "a")))
    assert encoder.names == ("<<end>>", "<end>", "a")
    check_one_way_to_each(encoder, ["a", "a <end>"])


def test_an_observation_is_the_view_the_seat_and_the_steps_so_far():
    rules = berlin.Rules()
    encoder, view = Encoder(rules), ta.Game(rules, seed=7).view("koniev")
    rest = [0] * (len(encoder.names) - 4)
    counts, places = [0, 1, 0, 2, *rest], [0, 2, 0, 3, *rest]
    numbers = encoder.observe("koniev", view, [3, 1, 3])
    assert numbers == [*rules.observe(view), 0, 1, *counts, *places]
    assert len(numbers) == encoder.observation_size


def test_an_illegal_step_is_told_the_legal_ones():
    start = Encoder(Worded(("pay", "Jack", "King"))).begin(["pay Jack"])
    message = r"step 3 \(King\) leads to no legal action after pay; choose from 2 \(Jack\)"
    with pytest.raises(ta.IllegalAction, match=message) as caught:
        start.after(1).after(3)
    assert caught.value.rule == "illegal-step"


@pytest.mark.parametrize("step", [-1, 2, 10**100, 1.0, True, "walk", None, [1]])
def test_what_is_no_step_is_refused(step):
    with pytest.raises(ta.OptionError, match="from 0 to 1"):
        Encoder(Worded(("walk",))).begin(["walk"]).after(step)


def test_a_broken_hook_is_named():
    class Growing(Race):
        def observe(self, view):
            return [0.0] * view.steps

    with pytest.raises(ta.OptionError, match="`vocabulary` of race lacks 'far'"):
        Encoder(Worded(("walk",))).begin(["walk far"])
    with pytest.raises(ta.OptionError, match="the same `parts`"):
        Encoder(Race()).begin(["walk far", "walk  far"])
    game = ta.Game(Growing())
    game.play("walk")
    with pytest.raises(ta.OptionError, match="`observe` of race must always give 0 numbers"):
        Encoder(Growing()).observe("ann", game.view())


def test_the_adapters_import_without_their_extras():
    program = (
        "import sys; from tabletop_aids.adapters import encoding, openspiel, pettingzoo;"
        "assert not {'numpy', 'gymnasium', 'pettingzoo', 'pyspiel'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    ("make", "module", "extra"),
    [(pettingzoo.env, "pettingzoo", "pettingzoo"), (openspiel.game, "pyspiel", "openspiel")],
)
def test_a_missing_extra_is_named_on_use(monkeypatch, make, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ta.MissingExtra, match=rf'install "\.\[{extra}\]"'):
        make(berlin.Rules())


def test_actions_need_not_be_hashable():
    @attrs.frozen
    class Pay(ta.Action):
        cards: list[str]

        def parts(self):
            return "pay", *self.cards

    check_one_way_to_each(Encoder(Race()), [Pay(["Jack"]), Pay(["Jack", "King"])])
