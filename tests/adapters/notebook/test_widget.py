"""The widget as a carrier. What the screen itself does is tested in `../screen`."""

import html
import json
import sys

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.screens import User, hand, uncovered
from tests.toys import Duel

ipywidgets = pytest.importorskip("ipywidgets")
anywidget = pytest.importorskip("anywidget")
LIVE = ipywidgets.widgets.widget._instances


@pytest.fixture(autouse=True)
def _no_other_widgets():
    ipywidgets.Widget.close_all()
    yield
    ipywidgets.Widget.close_all()


def view_of(widget, view="first"):
    """Open a view of a widget, as a browser does."""
    sent = vars(widget).setdefault("sent", {})
    widget.send = lambda reply: sent.update({reply["view"]: reply["html"]})
    widget._handle_custom_msg({"view": view}, [])
    return User(
        lambda: sent[view],
        lambda message: widget._handle_custom_msg({"view": view, "message": message}, []),
    )


def user_of(widget):
    return uncovered(view_of(widget))


def synced():
    """Give all that the browser holds, of every widget that is not closed."""
    return html.unescape(json.dumps(ipywidgets.Widget.get_manager_state(), ensure_ascii=False))


@pytest.fixture
def game():
    """Zhukov is to attack, with Highway, Soviet Momentum, Heavy Firepower and two more."""
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Secure Bridgehead")
    return game


def test_the_bot_answers_and_undo_takes_both_back(game):
    box, log = ta.widget(game), game.log
    assert isinstance(box, anywidget.AnyWidget)
    user = user_of(box)
    user.click("pass")
    assert game.view().turn == 3
    user.click("Undo")
    assert game.log == log
    user.click("Undo", "Undo")
    assert "Not allowed" in user.text


def test_the_bots_hand_never_reaches_the_browser(game):
    user = user_of(ta.widget(game))
    for _ in range(4):
        state = user.markup
        assert all(name in state for name in hand(game, "zhukov"))
        assert hand(game, "koniev")
        assert not any(name in state for name in hand(game, "koniev"))
        user.type(str(game.legal_actions()[-1]))


@pytest.mark.parametrize("bots", [None, {}])
def test_a_new_view_starts_covered_and_the_notebook_keeps_no_hand(game, bots):
    widget = ta.widget(game, bots=bots)
    first = view_of(widget)
    first.click(*first.moves)
    assert all(name in first.markup for name in hand(game, "zhukov"))
    for seen in (view_of(widget, "reloaded").markup, synced(), str(widget._repr_mimebundle_())):
        assert not any(name in seen for name in hand(game, "zhukov"))


def test_a_secret_choice_starts_with_the_seat_that_is_given_and_ends_in_the_open():
    game = ta.Game(Duel(), seed=1)
    user = user_of(ta.widget(game, seat="Bob", bots={}))
    user.click("I am Bob", "low", "done", "I am Ann")
    assert game.view("bob").mine not in user.markup
    user.click("high", "done")
    assert user.moves == []
    assert "Bob wins" in user.text


def test_a_click_on_a_position_that_has_gone_plays_nothing(game):
    box = ta.widget(game)
    user = user_of(box)
    old = user.buttons["pass"]
    game.play("play Set Piece Offensive")
    log = game.log
    user.post(old)
    assert "The game had moved on" in user.text
    user.post(old)
    assert game.log == log
    game.play("pass")
    box.refresh()
    assert "turn 3" in user.text


def test_closing_frees_every_part(game):
    box = ta.widget(game)
    box.close()
    box.close()
    assert not LIVE


def test_a_bot_that_fails_is_reported_and_the_move_can_be_undone(game):
    user, log = user_of(ta.widget(game, bots=lambda view, actions, rng: 1 / 0)), game.log
    user.click("pass")
    assert "division by zero" in user.text
    assert user.moves == []
    user.click("Undo")
    assert game.log == log


@pytest.mark.parametrize("options", [{"seat": "koniev"}, {"bots": {"zhukov": "random"}}])
def test_the_bot_opens_if_its_seat_is_first(game, options):
    box = ta.widget(game, **options)
    assert game.pending.seats == ("koniev",)
    assert repr(box) == "<Widget for <Game of battle_of_berlin, turn 2: koniev to act>>"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": "konev"}, "koniev"),
        ({"bots": "greedie"}, "greedy"),
        ({"bots": 3}, "a bot is a name"),
        ({"seat": "zhukov", "bots": {"zhukov": "random"}}, "leave zhukov"),
        ({"bots": ["random", "random"]}, "leave a seat"),
        ({"game": berlin.Rules()}, "game must be"),
    ],
)
def test_bad_arguments_are_refused(game, options, message):
    log = game.log
    with pytest.raises(ta.OptionError, match=message):
        ta.widget(**{"game": game, **options})
    assert game.log == log


@pytest.mark.parametrize("module", ["ipywidgets", "anywidget"])
def test_without_its_libraries_the_extra_is_named(game, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ta.MissingExtra, match="notebook"):
        ta.widget(game)


def test_an_unseen_opponents_moves_are_clicked_under_my_own_view():
    game = ta.Game(berlin.Rules(row_size=1), manual=True, unseen={"zhukov"})
    game.enter("Highway", "Red Army", "Advance", "zhukov", "Minefields")
    user = user_of(ta.widget(game))
    assert "Red Army" in user.text
    user.click("discard …")
    assert len(user.moves) == len(game.rules.outcome_names("russian")) - 3
    user.click("discard May Day", "discard May Day", "capture Minefields …", "Soviet Momentum …")
    user.click("capture Minefields with Soviet Momentum")
    assert game.log[-1].text == "capture Minefields with Soviet Momentum"
    with pytest.raises(ta.OptionError, match="unseen"):
        ta.widget(game, seat="zhukov")


def test_the_widget_keeps_the_score_of_a_table_of_unseen_seats():
    game = ta.Game(berlin.Rules(row_size=1), manual=True, unseen=berlin.Rules().seats)
    game.enter("koniev", "Minefields")
    user_of(ta.widget(game)).click("discard …", "discard Highway", "discard Highway", "pass")
    assert game.view().turn == 2


def test_a_move_in_another_cell_is_drawn_and_moves_no_bot(game):
    widget = ta.widget(game)
    user = user_of(widget)
    game.copy().play("pass")
    assert "turn 1" in user.text
    game.play("pass")
    assert ("turn 2" in user.text, game.pending.seats) == (True, ("koniev",))
    widget.close()
    game.undo()
    assert "turn 2" in user.text
