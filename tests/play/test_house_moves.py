"""House rules that change numbers and add moves, on Battle of Berlin."""

import pickle
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.adapters.encoding import Encoder
from tabletop_aids.display import to_text
from tests.rooms import done


def captures(player):
    return player.front_line + player.city_defense + player.objectives


class Underdog(ta.HouseRule):
    """Whoever is behind may keep 7 cards."""

    name = "underdog"

    def modify(self, view, number):
        most = max(len(captures(player)) for player in view.players)
        if number.name == "hand_limit" and len(captures(view.player(number.seat))) < most:
            return 7
        return number.value


class Regroup(ta.HouseRule):
    name = "regroup"

    def moves(self, view, seat):
        return [ta.HouseMove("regroup", [f"{seat} draws 2"], uses=1)]


class Counterattack(ta.HouseRule):
    name = "counterattack"

    def moves(self, view, seat):
        (rival,) = (player for player in view.players if player.seat != seat)
        effects = [f"{rival.seat} returns {card.name}" for card in captures(rival)[-1:]]
        return [ta.HouseMove("push back", effects, uses=1, discard=2)] if effects else []


@attrs.frozen
class Setting(ta.HouseRule):
    name = "setting"
    number: str
    value: int

    def modify(self, view, number):
        return self.value if number.name == self.number else number.value


def offering(*effects, **options):
    class Offer(ta.HouseRule):
        name = "offer"

        def moves(self, view, seat):
            return [ta.HouseMove("offer", effects, **options)]

    return Offer()


POSITION = {
    "to_act": "zhukov",
    "front_row": ["Minefields", "Ninth Army"],
    "zhukov": {"captured": 1, "hand": ["Red Army", "Advance", "Highway"]},
    "koniev": {"captured": ["Third Panzer Army", "Berlin Suburbs"], "hand": ["May Day"]},
}


def game_with(*house_rules, manual=False, unseen=(), **changes):
    rules = ta.with_house_rules(berlin.Rules(position=POSITION | changes), *house_rules)
    return ta.Game(rules, seed=1, manual=manual, unseen=unseen)


def hand(game, seat):
    return sorted(card.name for card in game.view(seat).hand)


@pytest.mark.parametrize("rule", [Underdog(), Regroup(), Counterattack(), Setting("draw", 2)])
def test_each_rule_keeps_the_contract(rule):
    ta.testing.check_rules(ta.with_house_rules(berlin.Rules(turn_limit=12), rule), games=2)


@pytest.mark.parametrize("rule", [Underdog(), Counterattack()])
def test_each_rule_can_be_measured(rule):
    plain = berlin.Rules()
    variants = {"plain": plain, "house": ta.with_house_rules(plain, rule)}
    before, after = ta.compare(variants, "random", games=20, seed=1).reports.values()
    assert before.records != after.records
    assert ta.to_data(after)["house_rules"] == [rule.name]


def test_whoever_is_behind_keeps_seven_cards():
    game = game_with(Underdog(), phase="start", zhukov={"hand": 5})
    assert (len(hand(game, "zhukov")), game.view().hand_limit) == (8, 7)
    assert ta.Room(game).frame("zhukov").prompt == "Your hand limit is 7: discard 1 card."
    game.play(game.legal_actions()[0], "pass")
    assert game.view().hand_limit == 5
    game.play("pass")
    assert "House rule underdog: zhukov's hand limit is 7, not 5." in map(str, game.events())


def test_the_force_needed_can_be_changed():
    game = game_with(Setting("force_needed", 10))  # Red Army has a force of 8, and Advance of 2
    assert str(game.why_not("capture Minefields with Red Army")).endswith("more than 9")
    assert game.sample("zhukov").view("zhukov") == game.view("zhukov")
    game.play("capture Minefields with Red Army + Advance")


@pytest.mark.parametrize(
    ("number", "value", "words"),
    [("hand_limit", 14, "14 cards"), ("draw", 12, "14 cards"), ("hand_limit", 0, "from 1 to")],
)
def test_a_value_past_a_limit_names_the_rule(number, value, words):
    with pytest.raises(ta.OptionError, match=f"house rule setting .*{words}"):
        ta.Game(ta.with_house_rules(berlin.Rules(), Setting(number, value)), seed=1)


def test_no_number_is_asked_for_by_a_view():
    asked = []

    class Counting(ta.HouseRule):
        name = "counting"

        def modify(self, view, number):
            asked.append((view.seat, number.name))
            return number.value

    game = ta.Game(ta.with_house_rules(berlin.Rules(), Counting()), seed=1)
    str(game.view("zhukov")), game.legal_actions(), str(game)
    names = ["hand_limit", *["force_needed"] * 4, "draw"]
    assert asked == [(None, name) for name in names]


def test_a_save_notices_a_changed_answer():
    text = ta.Game(ta.with_house_rules(berlin.Rules(), Setting("hand_limit", 7)), seed=1).dumps()
    assert ta.loads_game(text, house_rules=[Setting]).view().hand_limit == 7
    with pytest.raises(ta.FileError, match="a house rule has changed"):
        ta.loads_game(text.replace('"value": 7', '"value": 6'), house_rules=[Setting])


def test_a_move_is_listed_made_saved_and_used_up():
    game = game_with(Regroup())
    assert "regroup" in game.choices()
    game.play("regroup")
    assert (len(hand(game, "zhukov")), game.log[0].text) == (5, "regroup")
    assert game.view().uses_left == {("zhukov", "regroup"): 0}
    loaded = ta.loads_game(game.dumps(), house_rules=[Regroup])
    for each in (game, loaded, game.sample("zhukov"), pickle.loads(pickle.dumps(game))):
        assert each.why_not("regroup").rule == "regroup"
    game.undo()
    assert game.why_not("regroup") is None


def test_a_move_costs_cards_that_the_player_chooses():
    game = game_with(Counterattack())
    assert game.choices(["push back", "Highway"]) == ("Advance", "Red Army")
    assert "push back with CARD + CARD" in str(game.why_not("push back"))
    assert game.why_not("push back with May Day + Highway").rule == "not-in-hand"
    assert isinstance(game.why_not("captur Minefields"), ta.NotationError)
    game.play("Push Back with highway + advance")
    assert hand(game, "zhukov") == ["Red Army"]
    assert [card.name for card in captures(game.view().player("koniev"))] == ["Third Panzer Army"]


def test_an_unseen_seat_pays_with_real_cards():
    game = game_with(Counterattack(), manual=True, unseen=["zhukov"], zhukov={"hand": 3})
    assert "push back" in game.choices()
    game.play(game.choices(["push back", "Highway", "Advance"]).action)
    game.adjust("zhukov gives Red Army to koniev")
    assert hand(game, "koniev") == ["May Day", "Red Army"]
    assert game.view().player("zhukov").hand_size == 0


@pytest.mark.parametrize(
    "effects",
    [
        ["zhukov discards Highway", "zhukov discards Highway"],
        ["zhukov draws 1", "zhukov discards Heavy Firepower"],
        ["zhukov draws 1", "koniev returns Minefields"],
    ],
)
def test_a_move_whose_effects_cannot_all_be_made_is_not_legal(effects):
    game = game_with(offering(*effects))
    assert "offer" not in game.choices()
    with pytest.raises(ta.IllegalAction, match="offer is not possible"):
        game.play("offer")
    assert hand(game, "zhukov") == ["Advance", "Highway", "Red Army"]


def test_a_card_that_an_effect_needs_cannot_be_paid():
    game = game_with(offering("zhukov gives Highway to koniev", discard=1))
    assert game.choices(["offer"]) == ("Advance", "Red Army")


def test_cards_move_between_all_places():
    game = game_with()
    for text in ("zhukov discards Highway", "koniev takes highway", "zhukov returns (face down)"):
        game.adjust(text)
    assert hand(game, "koniev") == ["Highway", "May Day"]
    assert [card.name for card in game.view("zhukov").player("koniev").known] == ["Highway"]
    assert captures(game.view().player("zhukov")) == ()
    with pytest.raises(ta.IllegalAction, match="not in the discard pile"):
        game.adjust("zhukov takes Highway")


def test_greedy_ignores_added_moves_and_the_report_says_so():
    rules = ta.with_house_rules(berlin.Rules(), Regroup())
    report = ta.simulate(rules, "greedy", games=5, seed=1)
    assert report.records == ta.simulate(berlin.Rules(), "greedy", games=5, seed=1).records
    assert "ignored by greedy" in " ".join(str(report).split())
    report = ta.simulate(rules, "random", games=1, seed=1)
    assert "ignored" not in str(report)
    assert "regroup" in map(str, report.replay(0).log)


def test_search_plays_a_move_that_wins():
    *earlier, last = berlin.Rules().cards.objectives
    almost = {"captured": 10 + 8 + len(earlier), "hand": 0}
    rival = {"captured": 10 + 8 + len(earlier), "hand": 5}
    game = game_with(
        offering(f"zhukov captures {last.name}"), zhukov=almost, koniev=rival, front_row=0
    )
    hint = ta.hint(game, playouts=60)
    assert (str(hint.best), hint.house_rules) == ("offer", ("offer",))


def test_agents_need_the_names_in_advance():
    with pytest.raises(ta.OptionError, match="move_names"):
        Encoder(ta.with_house_rules(berlin.Rules(), Regroup()))

    class Listed(Counterattack):
        move_names = ("push back",)

    game = game_with(Listed())
    encoder = Encoder(game.rules)
    assert encoder.names.index("push back") in encoder.begin(game.legal_actions()).legal()


def test_people_are_told_what_a_move_does():
    game = game_with(Counterattack(), Underdog())
    room = ta.Room(game)
    frame = room.frame("zhukov")
    assert frame.prompt.endswith('A house rule also allows "push back".')
    item = next(item for item in frame.menu if item.parts[0] == "push back")
    assert item.meaning == (
        "House rule counterattack: you discard 2 cards, and Koniev returns Berlin Suburbs. "
        "You have 1 use left."
    )
    assert done(room, "zhukov", item.text).played == (item.text,)
    assert "Whoever is behind may keep 7 cards." in to_text(game.rules.forms()["reference"])


def test_a_bot_is_given_the_moves_with_its_view():
    game = game_with(Regroup())
    greedy = ta.bot(game.rules, "greedy")
    choice = greedy(game.view("zhukov"), list(game.legal_actions()), Random(0))
    assert isinstance(choice, berlin.Capture)


def test_modify_sees_the_uses_of_a_move():
    class Tired(Regroup):
        def modify(self, view, number):
            spent = view.uses_left.get((number.seat, "regroup")) == 0
            return 1 if spent and number.name == "draw" else number.value

    game = ta.Game(ta.with_house_rules(berlin.Rules(), Tired()), seed=7)
    game.play("regroup")
    for each in (
        game.copy(),
        game.sample("zhukov", seed=1),
        ta.loads_game(game.dumps(), house_rules=[Tired]),
    ):
        ta.play_out(each, "greedy")
        changes = {(e.seat, e.name, e.value) for e in each.events() if e.tag == "modified"}
        assert changes == {("zhukov", "draw", 1)}
