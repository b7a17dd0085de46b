import inspect
import pickle
import random
import zlib

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.play.house.state import HouseState
from tests.analysis.games import Dice
from tests.support import SHIPPED, legal, refused


class NoOverkill(ta.HouseRule):
    name = "no-overkill"

    def forbid(self, view, action):
        if isinstance(action, berlin.Capture) and len(action.cards) > 2:
            return "pay with two cards at most"
        return None


@attrs.frozen
class AtLeast(ta.HouseRule):
    name = "at-least"
    cards: int = 2
    label: str = ""

    def forbid(self, view, action):
        if isinstance(action, berlin.Capture) and len(action.cards) < self.cards:
            return "pay more"
        return None


class Spoils(ta.HouseRule):
    name = "spoils"

    def after(self, view, seat, action):
        assert view.hand == ()
        return [f"{seat} draws 1"] * 2 if isinstance(action, berlin.Capture | berlin.Play) else []


class FirstToThree(ta.HouseRule):
    name = "first-to-three"

    def ending(self, view):
        for player in view.players:
            if len(player.front_line) >= 3:
                return ta.Over.among(("zhukov", "koniev"), player.seat, "three")
        return None


class Whims(ta.HouseRule):
    """Forbids about a third of the moves that name a card, a unit or a place."""

    name = "whims"

    def forbid(self, view, action):
        optional = action.tag in ("capture", "strike", "play", "use", "command", "add", "declare")
        return "a whim" if optional and zlib.crc32(str(action).encode()) % 3 == 0 else None


def attacking(*house_rules):
    game = ta.Game(ta.with_house_rules(berlin.Rules(), *house_rules), seed=7)
    game.play("discard Secure Bridgehead")
    return game


def test_forbidden_moves_are_neither_listed_nor_played():
    game, plain = attacking(NoOverkill()), attacking()
    assert legal(game) == {move for move in legal(plain) if move.count("+") < 2} != legal(plain)
    move = min(legal(plain) - legal(game))
    assert refused(game, move, "no-overkill") == "pay with two cards at most"


def test_bots_and_menus_find_the_payments_that_are_left():
    game = attacking(AtLeast(2))
    actions = game.legal_actions()
    short = game.rules.shortlist(game.view("zhukov"), actions)
    targets = [{a.target for a in each if a.tag == "capture"} for each in (short, actions)]
    assert (targets[0], len(short) < len(actions)) == (targets[1], True)
    ta.play_out(game, "greedy")
    payments = [len(event.cards) for event in game.events() if event.tag == "captured"]
    assert min(payments) == 2


def test_adjustments_follow_the_actions_own_cards_and_are_not_logged():
    game = attacking(Spoils())
    seen = len(game.events())
    game.play("play Set Piece Offensive")
    drawn = game.events()[seen].draw
    tags = [event.tag for event in game.events()[seen + 1 :]]
    assert tags == ["drew"] * drawn + ["adjusted", "drew"] * 2
    assert {step.kind for step in game.log} == {None}
    loaded = ta.loads_game(game.dumps(), house_rules=[Spoils])
    assert loaded.events("zhukov") == game.events("zhukov")


def test_a_sample_taken_between_cards_still_makes_the_adjustments():
    game = attacking(Spoils())
    steps = len(game.log)
    game.play("play Set Piece Offensive")
    for cut in range(steps + 1, len(game.log)):
        sample = game.at(cut).sample("koniev", seed=1)
        sample.resume()
        assert sample.view() == game.view()


def test_after_hears_of_no_secret_action():
    heard = []

    class Listener(ta.HouseRule):
        name = "listener"

        def after(self, view, seat, action):
            heard.append(action.tag)

    game = ta.Game(ta.with_house_rules(meeting.Rules(), Listener()), seed=1, manual=False)
    ta.play_out(game, "greedy")
    assert "add" not in heard
    assert "done" in heard


def test_an_ending_holds_in_games_and_simulations_and_on_workers():
    rules = ta.with_house_rules(berlin.Rules(), FirstToThree(), NoOverkill())
    report = ta.simulate(rules, "greedy", games=6, seed=1)
    assert report.reasons == {"three": 6}
    assert ta.simulate(rules, "greedy", games=6, seed=1, workers=2).records == report.records
    game = report.replay(0)
    assert game.view().pending == game.pending
    assert len(game.view().player(game.pending.winner).front_line) == 3


def test_an_unseen_seat_is_judged_by_the_spectators_view():
    class Peek(ta.HouseRule):
        name = "peek"

        def forbid(self, view, action):
            return f"{view.seat} {len(view.hand)}"

    rules = ta.with_house_rules(berlin.Rules(row_size=1), Peek())
    game = ta.Game(rules, manual=True, unseen=rules.seats)
    game.enter("zhukov", "Minefields")
    assert str(game.why_not("discard Highway")) == "None 0"


def test_a_seat_without_a_move_is_told_why():
    class Never(ta.HouseRule):
        name = "never"

        def forbid(self, view, action):
            return "no"

    rules = ta.with_house_rules(Dice(), Never())
    for play in (
        lambda: ta.simulate(rules, games=1),
        lambda: ta.play_out(ta.Game(rules), "search"),
    ):
        with pytest.raises(ta.IllegalAction, match=r"leave ann no legal move \(never\)"):
            play()


def test_the_result_is_still_that_ruleset():
    rules = ta.with_house_rules(berlin.Rules(hand_limit=4), AtLeast(3))
    assert isinstance(rules, berlin.Rules)
    assert pickle.loads(pickle.dumps(rules)) == rules != berlin.Rules(hand_limit=4)
    assert attrs.evolve(rules, hand_limit=5) == ta.with_house_rules(berlin.Rules(), AtLeast(3))
    assert rules != ta.with_house_rules(berlin.Rules(hand_limit=4), AtLeast(2))
    assert ta.with_house_rules(rules, Spoils()) == ta.with_house_rules(
        berlin.Rules(hand_limit=4), AtLeast(3), Spoils()
    )


def test_a_save_names_its_house_rules_and_never_opens_without_them():
    game = attacking(AtLeast(3, "007"), NoOverkill())
    text = game.dumps()
    assert ta.loads_game(text, house_rules=[NoOverkill, AtLeast, Spoils]).rules == game.rules
    with pytest.raises(ta.FileError, match="not given: 'at-least'"):
        ta.loads_game(text, rules=berlin.Rules, house_rules=[NoOverkill])
    assert ta.loads_game(attacking().dumps(), house_rules=[Spoils]).rules == berlin.Rules()


@pytest.mark.parametrize("own_name", ["my-berlin", "berlin"])
def test_a_subclass_with_its_own_name_never_opens_as_the_plain_game(own_name):
    class Mine(berlin.Rules):
        name = own_name

    text = ta.Game(Mine(), seed=1).dumps()
    for rules in (None, berlin.Rules):
        with pytest.raises(ta.FileError):
            ta.loads_game(text, rules=rules)
    assert type(ta.loads_game(text, rules=Mine).rules) is Mine


def test_wrong_house_rules_are_refused():
    class Unsaved(ta.HouseRule):
        name = "unsaved"

        def __init__(self):
            self.most = 2

    for wrong in ([NoOverkill], [ta.HouseRule()], [Unsaved()], [Spoils(), Spoils()]):
        with pytest.raises(ta.OptionError):
            ta.with_house_rules(berlin.Rules(), *wrong)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_game_keeps_the_contract_with_moves_forbidden(name):
    rules = ta.with_house_rules(ta.ruleset(name)(), Whims())
    ta.testing.check_rules(rules, games=1)
    game = ta.Game(rules, seed=1, manual=False)
    assert (
        game.why_not(
            ta.hint(game, seat=game.pending.seats[0], playouts=2).best, seat=game.pending.seats[0]
        )
        is None
    )
    assert isinstance(ta.play_out(game, "greedy"), ta.Over)


def test_all_three_hooks_keep_the_contract():
    rules = ta.with_house_rules(berlin.Rules(), NoOverkill(), Spoils(), FirstToThree())
    ta.testing.check_rules(rules, games=1)
    state = rules.start()
    assert rules.sample(state.view("zhukov"), random.Random(1)).pending() == state.pending()


def test_every_hook_of_a_state_reaches_the_inner_state():
    hooks = {name for name, _ in inspect.getmembers(ta.State, inspect.isfunction) if name[0] != "_"}
    assert hooks - set(vars(HouseState)) == {"tell", "tell_only"}


def test_a_misspelt_hook_and_a_bare_class_are_explained():
    class Typo(ta.HouseRule):
        name = "typo"

        def forbids(self, view, action):
            return "no"

    with pytest.raises(ta.OptionError, match="Should its method `forbids` be `forbid`"):
        ta.with_house_rules(berlin.Rules(), Typo())
    with pytest.raises(ta.OptionError, match=r"write Spoils\(\)"):
        ta.with_house_rules(berlin.Rules(), Spoils)


def test_a_sweep_varies_a_house_rules_option_beside_the_games_own():
    rules = ta.with_house_rules(berlin.Rules(turn_limit=3), AtLeast(label="kept"), Spoils())
    options = {"at-least.cards": [3, 4], "hand_limit": [4]}
    sweep = ta.sweep(rules, options, "greedy", games=1, seed=1, workers=1)
    plain = berlin.Rules(turn_limit=3, hand_limit=4)
    cards = sweep.fairest_options["at-least.cards"]
    assert sweep.fairest == ta.with_house_rules(plain, AtLeast(cards, "kept"), Spoils())


def club_rule(*, cards=1, last_turn=3, winner="zhukov"):
    class Club(ta.HouseRule):
        name = "club"

        def after(self, view, seat, action):
            return [f"koniev draws {cards}"] if cards and isinstance(action, berlin.Pass) else []

        def ending(self, view):
            seats = ("zhukov", "koniev")
            return ta.Over.among(seats, winner, "late") if view.turn > last_turn else None

    return Club


@pytest.mark.parametrize("edit", [{"cards": 2}, {"cards": 0}, {"last_turn": 4}, {"winner": None}])
def test_a_save_is_refused_if_its_house_rule_now_does_something_else(edit):
    game = ta.Game(ta.with_house_rules(berlin.Rules(), club_rule()()), seed=7)
    ta.play_out(game, "greedy")
    text = game.dumps()
    assert ta.loads_game(text, house_rules=[club_rule()]).dumps() == text
    with pytest.raises(
        ta.FileError, match=r"changed since this game was saved\. At step"
    ) as caught:
        ta.loads_game(text, house_rules=[club_rule(**edit)])
    assert caught.value.problems[0].rule == "changed-house-rule"
    assert '"effects"' in text.splitlines()[caught.value.line - 1]
