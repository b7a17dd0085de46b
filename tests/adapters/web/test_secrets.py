"""No reply to a seat, a spectator or the host holds a hidden card, the seed or the log."""

import re
from random import Random

import pytest

import tabletop_aids as ta
from tests.adapters.web.support import Page, berlin

SEED = 918_273_645_546_372
PANES = ("more", "log", "history", "count", "aids", "")


def everything(link):
    """Give all that a link can fetch, without the random name of the server's run."""
    page = Page(link).look()
    replies = [page.request().text, *(page.send("open", pane=pane).html for pane in PANES)]
    return "\n".join(replies).replace(page.frame["run"], "")


def dealt(name, secret_seat, variant, **options):
    """Deal real cards. The variants differ only in those that one seat draws."""
    game = ta.Game(ta.ruleset(name)(), manual=True, **options)
    while isinstance(due := game.pending, ta.Chance):
        names = list(game.outcomes())
        game.enter(names[-5 * variant - 1] if due.seat == secret_seat else names[0])
    return game


def bought(variant):
    game = ta.Game(ta.ruleset("meeting")(), seed=1)
    for move in (["add 1 Truck"], ["add 2 Officer", "add 1 Truck"])[variant]:
        game.play(move, seat="german")
    return game


@pytest.mark.parametrize(
    ("make", "holder", "other"),
    [
        (lambda variant: dealt("berlin", "zhukov", variant), "zhukov", "koniev"),
        (lambda variant: dealt("berlin", "zhukov", variant, unseen={"koniev"}), "zhukov", "koniev"),
        (lambda variant: dealt("cc", "blue", variant), "blue", "red"),
        (bought, "german", "american"),
    ],
    ids=["berlin", "unseen", "combat cards", "meeting"],
)
def test_games_that_differ_only_in_a_secret_look_the_same_to_others(server, make, holder, other):
    tables = [server.open(make(variant)) for variant in (0, 1)]

    def seen_by(name):
        return {everything(table.links[name]).replace(table.name, "") for table in tables}

    assert [len(seen_by(name)) for name in (holder, other, "spectator")] == [2, 1, 1]


def test_no_card_is_named_before_it_is_shown_and_the_seed_never_is(server):
    game, rng = ta.Game(ta.ruleset("berlin")(), seed=SEED), Random(1)
    table = server.open(game)
    for _ in range(8):
        seat = game.pending.seats[0]
        game.play(move := rng.choice(game.legal_actions(seat)), seat=seat)
        table[seat].send("play", move=str(move))
        for name in ("zhukov", "koniev", "spectator"):
            page = table[name]
            told = " ".join(map(str, game.events(None if name == "spectator" else name)))
            hidden = [card for card in game.rules.outcome_names("russian") if card not in told]
            panes = (page.send("open", pane=pane).html for pane in ("log", "history", ""))
            shown = page.request().text + "".join(panes)
            assert hidden
            assert not [word for word in (*hidden, str(SEED)) if word in shown]
    hands = [card.name for seat in game.rules.seats for card in game.view(seat).hand]
    shown = server.host.request().text + table["referee"].html
    assert not [word for word in (*hands, str(SEED)) if word in shown]


def test_a_secret_step_does_not_even_stir_the_other_pages(server):
    table = server.open(ta.Game(ta.ruleset("meeting")(), seed=1))
    before = [table[name].frame for name in ("american", "spectator")]
    table["german"].send("play", move="add 1 Truck")
    assert table.saved().log[-1].text == "add 1 Truck"
    assert [table[name].frame for name in ("american", "spectator")] == before


def test_a_page_holds_no_token_of_another_link(server):
    table = server.open(berlin())
    tokens = [link[-22:] for link in (*table.links.values(), server.links["host"])]
    for link in table.links.values():
        assert not re.search("|".join(tokens), everything(link))


def test_the_referees_page_opens_on_no_hand_whatever_another_has_asked_for(server):
    link = server.open(berlin()).links["referee"]
    asking = [Page(link, name).send("look", seat="zhukov") for name in ("first", None)]
    assert all("Highway" in page.html for page in asking)
    assert "Highway" not in Page(link).request().text + Page(link, "second").look().html
    assert "Highway" in asking[0].look().html


def test_a_seats_link_opens_on_its_hand_unless_its_player_has_covered_it(server):
    link = server.open(berlin()).links["zhukov"]
    page = Page(link, "first")
    assert "Highway" in page.request().text
    page.send("cover")
    assert "Highway" not in page.html + page.request().text + Page(link, "second").look().html
    page.send("look", seat="zhukov")
    assert "Highway" in page.request().text


def test_pages_of_one_link_do_not_stir_each_other_and_the_oldest_is_forgotten(server):
    link = server.open(berlin()).links["referee"]
    first = Page(link, "first").send("look", seat="zhukov")
    before = first.frame
    for number in range(63):
        Page(link, f"other-{number}").send("open", pane="log")
    assert first.look().frame == before
    Page(link, "one-too-many").look()
    assert "Highway" not in first.look().html


@pytest.mark.parametrize("card", ["Highway", "May Day"], ids=["clash", "taken back"])
def test_probing_a_real_hand_is_told_to_its_holder_and_saved(server, card):
    game = ta.Game(ta.ruleset("berlin")(), manual=True)
    game.enter("Air Support", "Highway", "Red Army")
    table = server.open(game)
    holder, prober = table["zhukov"], table["koniev"].send("enter", outcome=card)
    if card == "May Day":
        prober.send("undo")
    news = ta.Room(table.saved()).frame("zhukov").news
    (notice,) = (each.text for each in news if each.prominence == "notice")
    assert ("koniev" in notice.lower(), card in notice) == (True, False)
    assert notice in holder.wait().text
