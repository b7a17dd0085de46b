import copy
import hashlib
import pickle
import random
from fractions import Fraction

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.support import legal, refused
from tests.toys import Duel, DuelState, Race

RULES = berlin.Rules()


def finished(game):
    ta.play_out(game, "greedy")
    return game.log


def test_a_seed_means_one_number_an_outcome_in_card_data_order():
    def numbers(source):
        digest = hashlib.sha256(f"7/{source}".encode()).digest()
        return random.Random(int.from_bytes(digest[:8], "big"))

    log = finished(ta.Game(RULES, seed=7))
    for source, count in (("russian", 51), ("front_line", 20)):
        rng, left = numbers(source), [card.name for card in getattr(RULES.cards, source)]
        expected = [left.pop(int(rng.random() * len(left))) for _ in range(count)]
        assert [step.text for step in log if step.source == source][:count] == expected


def test_without_a_seed_one_is_picked_and_recorded():
    game = ta.Game(RULES)
    assert 0 <= game.seed < 2**53
    assert ta.Game(RULES, seed=game.seed).log == game.log


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": "7"},
        {"seed": 1.5},
        {"seed": True},
        {"seed": 10**5000},
        {"manual": {"x"}},
        {"manual": 3},
    ],
    ids=range(6),
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ta.OptionError):
        ta.Game(RULES, **arguments)


def test_a_class_is_no_ruleset():
    with pytest.raises(ta.OptionError, match=r"berlin\.Rules\(\)"):
        ta.Game(berlin.Rules)


def test_undo_cannot_reroll():
    game = ta.Game(RULES, seed=7)
    game.play("discard Highway")
    before = game.log
    game.play("pass")
    after = game.log
    game.undo()
    assert game.log == before
    game.play("pass")
    assert game.log == after


def test_a_players_undo_is_refused_once_answered():
    game = ta.Game(RULES, seed=7)
    with pytest.raises(ta.IllegalAction, match="no move"):
        game.undo()
    game.play("discard Highway")
    game.undo(seat="zhukov")
    game.play("discard Highway", "pass")
    with pytest.raises(ta.IllegalAction, match="has drawn a card") as caught:
        game.undo(seat="zhukov")
    assert caught.value.rule == "undo-answered"


def test_a_seats_undo_leaves_the_others_secret_choice():
    game = ta.Game(Duel(), seed=1)
    game.play("high", seat="ann")
    game.play("low", "done", seat="bob")
    game.undo(seat="ann")
    assert (game.view("ann").chosen, game.view("bob").chosen) == (None, "low")
    game.play("low", "done", seat="ann")
    for seat in ("ann", "bob"):
        with pytest.raises(ta.IllegalAction, match="shown"):
            game.undo(seat=seat)


def test_the_seat_is_needed_only_when_several_may_act():
    game = ta.Game(Duel(), seed=1)
    with pytest.raises(ta.OptionError, match="seat="):
        game.legal_actions()
    assert isinstance(game.why_not("high"), ta.OptionError)
    game.play("high", "done", seat="ANN")
    assert (legal(game), legal(game, "ann")) == ({"high", "low"}, set())
    refused(game, "low", "not-your-turn", seat="ann")


def test_several_actions_are_all_or_nothing():
    game = ta.Game(RULES, seed=7)
    before = game.log, game.events("zhukov")
    with pytest.raises(ta.IllegalAction):
        game.play("discard Highway", "pass", "pass")
    assert (game.log, game.events("zhukov")) == before


def test_real_cards_are_entered_all_or_nothing():
    table = ta.Game(RULES, manual=True)
    assert table.pending == ta.Chance("russian", "zhukov", "opening hand")
    assert (table.outcomes()["Red Army"], table.legal_actions()) == (Fraction(1, 51), ())
    refused(table, "pass", "chance-pending")
    with pytest.raises(ta.IllegalAction, match="Red Army cannot come"):
        table.enter("Red Army", "red army")
    with pytest.raises(ta.NotationError, match="Highway"):
        table.enter("Red Army", "Higway")
    assert table.log == ()
    table.enter("red army", "Highway")
    assert [(step.text, step.typed) for step in table.log] == [
        ("Red Army", True),
        ("Highway", True),
    ]
    table.undo()
    assert table.log == ()


def test_only_the_named_sources_are_manual():
    table = ta.Game(RULES, seed=7, manual={"front_line"})
    assert table.pending.source == "front_line"
    assert table.log == ta.Game(RULES, seed=7).log[:7]


def test_a_tables_source_is_manual_unless_told_otherwise():
    table = ta.Game(Race(), seed=1)
    assert legal(table) == {"walk", "pushed"}
    table.play("pushed", "walk")
    table.enter(2)
    assert (table.pending.winner, table.view().steps) == ("ann", 2)
    refused(table, "walk", "game-over")

    simulated = ta.Game(Race(), seed=1, manual=False)
    assert legal(simulated) == {"walk"}
    refused(simulated, "pushed", "table-only")
    assert isinstance(ta.play_out(simulated, "random"), ta.Over)


def test_entering_at_a_decision_is_refused():
    game = ta.Game(RULES, seed=7)
    assert game.outcomes() == {}
    with pytest.raises(ta.IllegalAction, match="waiting for zhukov to move"):
        game.enter("Red Army")


def test_a_game_cut_off_mid_draw_resumes():
    game = ta.Game(RULES, seed=7)
    past = game.at(2)
    assert len(past.log) == 2
    assert "resume()" in refused(past, "pass", "chance-pending")
    past.resume()
    assert past.log == game.log
    with pytest.raises(ta.OptionError):
        game.at(-1)


def test_copies_have_the_same_future_unless_reseeded():
    game = ta.Game(RULES, seed=7)
    start = game.log
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    other = game.copy(seed=1)
    future = finished(game)
    assert all(twin.log == start and finished(twin) == future for twin in twins)
    assert finished(ta.loads_game(other.dumps())) == finished(other) != future


def test_a_sample_looks_the_same_and_has_no_past():
    game = ta.Game(RULES, seed=7)
    samples = [game.sample("zhukov", seed=seed) for seed in (1, 1, 2)]
    assert {sample.view("zhukov") for sample in samples} == {game.view("zhukov")}
    assert samples[0].view("koniev") == samples[1].view("koniev") != samples[2].view("koniev")
    sample = samples[0]
    assert sample.log == sample.events("zhukov") == ()
    sample.play("discard Highway")
    sample.undo()
    assert sample.view("zhukov") == game.view("zhukov")
    with pytest.raises(ta.IllegalAction, match="cannot be saved"):
        sample.dumps()


def test_only_a_game_that_hides_facts_needs_the_sampling_hook():
    class Hidden(Race):
        hidden = True

    assert ta.Game(Race()).sample("ann").view().steps == 0
    with pytest.raises(ta.OptionError, match="`sample"):
        ta.Game(Hidden()).sample("ann")


def test_nothing_but_its_own_view_and_events_names_a_hidden_card():
    game = ta.Game(RULES, seed=918273645)
    hand = [card.name for card in game.view("koniev").hand]
    shown = [repr(game), str(game), game._repr_html_()]
    for seat in ("zhukov", None):
        shown += [str(ta.to_data([game.view(seat), game.events(seat)])), str(game.view(seat))]
    assert [secret for secret in [*hand, "918273645"] if secret in "".join(shown)] == []
    assert all(name in str(game.events("koniev")) for name in hand)


def test_events_can_be_skipped():
    game = ta.Game(RULES, seed=7)
    seen = len(game.events("koniev"))
    game.play("discard Highway")
    assert list(map(str, game.events("koniev", since=seen))) == ["zhukov discards Highway."]


def test_a_list_of_actions_outlives_the_move():
    game = ta.Game(RULES, seed=7)
    game.play("discard Highway")
    actions = game.legal_actions()
    before = list(actions)
    game.play(actions[0])
    assert list(actions) == before
    assert (actions[-1], actions[:2]) == (berlin.Pass(), tuple(before[:2]))
    with pytest.raises(IndexError):
        actions[len(before)]


def test_choices_lead_to_an_action_with_cards_in_any_order():
    game = ta.Game(RULES, seed=7)
    game.play("discard Secure Bridgehead")
    assert set(game.choices([])) == {"capture", "play", "pass"}
    assert set(game.choices(["capture"])) == {card.name for card in game.view().front_row}
    started = game.choices(["Capture", "third panzer army", "Soviet Momentum"])
    assert (set(started), started.action) == (
        {"Highway", "Clear the Germans", "Heavy Firepower"},
        None,
    )
    done = game.choices(["capture", "Third Panzer Army", "Soviet Momentum", "Highway"])
    assert done.action == berlin.Capture("Third Panzer Army", ["Highway", "Soviet Momentum"])
    assert game.choices(["capture", "Reichstag"]) == ()


@pytest.mark.parametrize("action", [None, 3, ["pass"], berlin.Pass, ta.Note("pass")])
def test_what_is_no_action_is_refused(action):
    assert isinstance(ta.Game(RULES, seed=7).why_not(action), ta.NotationError)


def test_copies_of_every_kind_keep_their_own_log_and_events():
    game = ta.Game(RULES, seed=7)
    log, events = game.log, game.events("koniev")
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), game.at(len(log))]
    game.play("discard Highway")
    assert [(twin.log, twin.events("koniev")) for twin in twins] == [(log, events)] * 4
    assert [str(event) for event in game.events("koniev", since=len(events))] == [
        "zhukov discards Highway."
    ]


def test_an_interrupted_move_leaves_no_trace(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    game = ta.Game(RULES, seed=7)
    game.play("discard Highway")
    untouched = game.copy()
    with monkeypatch.context() as patch:
        patch.setattr(type(RULES.start()), "pick", interrupt)
        with pytest.raises(KeyboardInterrupt):
            game.play("pass")
    assert (game.view("zhukov"), game.events()) == (untouched.view("zhukov"), untouched.events())
    assert finished(game) == finished(untouched)


class Rematch(DuelState):
    """The calls are shown and made again, under the same name."""

    def apply(self, seat, action):
        super().apply(seat, action)
        if len(self.done) == 2:
            self.done, self.chosen = (), {}


@pytest.mark.parametrize("seat", ["ann", "bob"])
def test_a_shown_choice_stays_though_the_next_has_its_name(seat, monkeypatch):
    monkeypatch.setattr(Duel, "state", Rematch)
    game = ta.Game(Duel(), seed=1)
    for each in ("ann", "bob"):
        game.play("high", "done", seat=each)
    with pytest.raises(ta.IllegalAction, match="have been shown"):
        game.undo(seat=seat)


@pytest.mark.parametrize(
    ("name", "entered", "awaited"),
    [
        ("berlin", [], "zhukov to draw from the russian deck (opening hand)"),
        (
            "berlin",
            ["Highway", "Red Army", "May Day", "Advance", "Air Support", "Breakthrough"],
            "the toss (who goes first)",
        ),
        ("meeting", [1, 1], "a roll (Build Points)"),
    ],
)
def test_a_move_that_comes_too_early_is_told_what_is_due(name, entered, awaited):
    game = ta.Game(ta.ruleset(name)(), manual=True)
    for outcome in entered:
        game.enter(outcome)
    message = f"the game is waiting for {awaited}; first enter what came up"
    assert str(game.why_not("done" if name == "meeting" else "pass")) == message


def test_in_a_game_with_secrets_the_seat_none_is_a_spectator():
    game = ta.Game(ta.ruleset("berlin")(), seed=7)
    game.play("discard Highway")
    assert game.legal_actions()
    assert game.legal_actions(None) == game.choices(seat=None) == ()
    calls = (
        lambda: game.play("pass", seat=None),
        lambda: game.undo(seat=None),
        lambda: ta.hint(game, seat=None),
        lambda: ta.odds(game, "pass", lambda view: view.turn, seat=None),
    )
    for call in calls:
        with pytest.raises(ta.IllegalAction) as caught:
            call()
        assert caught.value.rule == "spectator"
    # A card that is held and one that is not get the same answer.
    answers = {
        str(game.why_not(f"play {c}", seat=None)) for c in ("Set Piece Offensive", "Advance")
    }
    assert len(answers) == 1
    assert game.log[-1].text == "discard Highway"


def test_a_refused_second_move_does_not_reveal_the_draw_of_the_first():
    game = ta.Game(ta.ruleset("berlin")(), seed=7)
    game.play("discard Highway")
    refusals = set()
    for card in ("Advance", "Red Army"):  # the first is about to be drawn, and the second is not
        capture = f"capture Berlin Suburbs with {card}"
        with pytest.raises(ta.IllegalAction) as caught:
            game.play("play Set Piece Offensive", capture, "discard Highway", seat="zhukov")
        refusals.add(str(caught.value).replace(card, "CARD"))
    assert (len(refusals), game.log[-1].text) == (1, "discard Highway")
