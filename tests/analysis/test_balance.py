import json
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.analysis.balance_search.playtests import Playtests
from tabletop_aids.analysis.balance_search.slots import find_slots
from tabletop_aids.analysis.estimates import wilson
from tabletop_aids.analysis.simulation.progress import Progress
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup
from tests.analysis.card_games import Card, Decks, Duel, VictoryLap, deck, duel
from tests.analysis.games import Dice, roll, stay
from tests.toys import Race

LOPSIDED = duel((9, 9), (4, 16))


def true_share(rules):
    """Give Ann's exact share of the wins when each seat draws one card."""
    ann, bob = (ace.copies / blank.copies for ace, blank in (rules.decks.ann, rules.decks.bob))
    return ann / (ann + bob)


@pytest.fixture(scope="module")
def mended():
    return ta.balance(LOPSIDED, seed=1)


def test_it_brings_80_to_20_within_47_to_53(mended):
    assert true_share(LOPSIDED) == pytest.approx(0.8)
    assert 0.47 <= true_share(mended.rules) <= 0.53
    assert mended.succeeded
    assert 0.47 <= mended.after.wins["ann"] / sum(mended.after.wins.values()) <= 0.53
    assert mended.before.wins["ann"] > 3 * mended.before.wins["bob"]


def test_the_changes_are_what_tells_the_rules_apart(mended):
    assert mended.records == [
        {
            "deck": seat,
            "card": old.name,
            "before": old.copies,
            "after": new.copies,
            "field": "copies",
        }
        for seat in LOPSIDED.seats
        for old, new in zip(
            getattr(LOPSIDED.decks, seat), getattr(mended.rules.decks, seat), strict=True
        )
        if old != new
    ]


def test_after_is_measured_on_seeds_that_the_search_never_saw(monkeypatch):
    seeds, play = [], Setup.play

    def noting(self, loop, seed, trail=None):
        seeds.append(seed)
        return play(self, loop, seed, trail)

    monkeypatch.setattr(Setup, "play", noting)
    result = ta.balance(LOPSIDED, games=100, seed=1)
    assert seeds[-100:] == [record["seed"] for record in result.after.records]
    assert not set(seeds[:-100]) & set(seeds[-100:])
    assert result.after == ta.simulate(result.rules, games=100, seed=result.after.seed)


def test_an_even_deck_is_seldom_changed():
    results = [ta.balance(Duel(), games=30, seed=seed) for seed in range(40)]
    assert sum(bool(result.changes) for result in results) <= 2


def test_it_says_when_it_failed():
    rules = VictoryLap(faces=5, lap=1)  # no card matters
    result = ta.balance(rules, games=150, seed=1)
    assert (result.succeeded, result.changes, result.rules) == (False, (), rules)
    assert "Balancing failed" in str(result)
    assert "No change was found that clearly helped" in result._repr_html_()
    # No share of three games is near a half, and three games never prove a deck uneven.
    untried = ta.balance(Dice(dice=0, sure=7), [stay, roll], only="sure", games=3, seed=1)
    assert (untried.succeeded, untried.games) == (False, 9)
    assert "No change was tried" in untried._repr_html_()
    assert "nobody won" in str(ta.balance(Dice(dice=0, sure=0), stay, only="sure", games=5))


def test_only_and_max_changes_limit_the_changes():
    result = ta.balance(LOPSIDED, games=400, seed=1, only="bob", max_changes=1)
    assert [change.deck for change in result.changes] == ["bob"]
    assert true_share(result.rules) < 0.62


def test_it_finds_its_way_from_a_game_that_one_seat_always_wins():
    # Two dice beat a sure 7 as often as they lose to it.
    rules = Dice(dice=2, sure=12)
    result = ta.balance(rules, [stay, roll], only="sure", games=300, tolerance=0.2, seed=1)
    assert result.before.wins["bob"] == 0
    assert result.succeeded
    assert result.rules.sure in (6, 7, 8)  # the only ones with an edge below 20%


def test_it_refuses_the_only_even_deck_if_that_adds_draws():
    # Two dice tie with a sure 12 once in 36 games, with 11 twice, and with the even 7 six times.
    result = ta.balance(Dice(dice=2, sure=12), [stay, roll], only="sure", games=1000, seed=1)
    assert not result.succeeded
    assert result.rules.sure >= 11


@pytest.mark.parametrize("seed", range(3))
def test_of_the_even_decks_it_finds_one_that_adds_no_draws(seed):
    # Half of these games are drawn. Giving Ann as few aces as Bob would make that 68%.
    rules = ta.balance(duel((4, 4), (2, 8)), seed=seed).rules
    decks = rules.decks.ann, rules.decks.bob
    ann, bob = (ace.copies / (ace.copies + blank.copies) for ace, blank in decks)
    assert ann * bob + (1 - ann) * (1 - bob) <= 0.53
    assert true_share(rules) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("ann", "bob", "draws", "words"),
    [
        (2000, 2000, 0, "Balanced by changing"),
        (2100, 1900, 0, "Probably balanced by changing"),  # 52.5% (51.0% to 54.0%)
        (2140, 1860, 0, "Balancing probably failed: not every seat"),  # 53.5% (52.0% to 55.0%)
        (2400, 1600, 0, "Balancing failed: not every seat"),
        (1800, 1800, 400, "Balancing failed: more games end with no winner"),
    ],
)
def test_a_verdict_is_only_as_sure_as_its_interval(mended, ann, bob, draws, words):
    before = attrs.evolve(mended.before, draw_rate=wilson(0, 4000))
    after = attrs.evolve(mended.after, wins={"ann": ann, "bob": bob}, draw_rate=wilson(draws, 4000))
    succeeded = ann <= 2120 and not draws
    assert words in str(attrs.evolve(mended, before=before, after=after, succeeded=succeeded))


def test_it_makes_no_deck_that_the_file_check_would_fault():
    setup = Setup.checked(ainsworth.Rules(), "random", None)
    slots = find_slots(setup.rules, "Typhoon")
    tests = Playtests(setup.rules, "random", slots, 1, Run.play)
    assert [tests.is_valid((copies,)) for copies in (0, 1, 3)] == [False, True, True]
    sixes = ainsworth.CombatCard("Bunker", 1, (6, 6, 1))  # it takes both Typhoons to defeat
    scenario = attrs.evolve(setup.rules.scenario, axis=(*setup.rules.scenario.axis, sixes))
    tests = Playtests(ainsworth.Rules(scenario=scenario), "random", slots, 1, Run.play)
    assert not tests.is_valid((1,))


def test_the_result_does_not_depend_on_where_it_is_played():
    with ThreadPoolExecutor(2) as pool:
        elsewhere = ta.balance(LOPSIDED, games=100, seed=2, executor=pool, workers=2)
    assert elsewhere == ta.balance(LOPSIDED, games=100, seed=2)


def test_ctrl_c_in_the_search_gives_no_result(monkeypatch):
    def interrupt(self, games):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    with pytest.raises(ta.Interrupted, match="before it had a result") as caught:
        ta.balance(LOPSIDED)
    assert caught.value.report is None


def test_it_shows_itself(mended):
    assert repr(mended).startswith("<Balance of duel succeeded with ")
    assert "each seat takes between 47% and 53% of the wins" in mended._repr_html_()
    assert str(ta.CopyChange("axis", "Tiger", 3, 1)) == "Tiger (axis): 3 to 1 copy"
    assert json.loads(json.dumps(ta.to_data(mended)))["changes"] == mended.records
    ax = mended.plot(pytest.importorskip("matplotlib.figure").Figure().add_subplot())
    assert [patch.get_width() for patch in ax.patches[:4]] == pytest.approx(
        [0.8, 0.2, 0.5, 0.5], abs=0.03
    )


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (Dice(), {}, "dice has no numbers of copies to change"),
        (Race(), {}, "two seats or more"),
        (Duel(), {"only": "toss"}, "'toss' holds no numbers of copies; the decks are ann and bob"),
        (Duel(), {"only": "King"}, "has no option 'King'"),
        (Duel(), {"only": []}, "at least one deck or card"),
        (Duel(), {"tolerance": 3}, "tolerance must be a share"),
        (Duel(), {"keep_size": "yes"}, "keep_size must be True or False"),
        (Duel(), {"keep_size": True, "max_changes": 1}, "no copies can be swapped"),
        (Duel(), {"keep_size": True, "only": ["ann.Ace", "bob.Ace"]}, "no copies can be swapped"),
        (duel((1, 1), (1, 1)), {"keep_size": True}, "no copies can be swapped"),
        (Duel(), {"second_bot": "random"}, "the second bot must differ"),
        (Duel(), {"second_bot": "clever"}, "clever"),
        (Duel(), {"max_changes": 0}, "max_changes must be"),
    ],
)
def test_wrong_arguments(rules, options, message):
    with pytest.raises(ta.OptionError, match=message):
        ta.balance(rules, **options)


@pytest.mark.parametrize(
    ("games", "before", "after", "words"),
    [
        # The Wilson interval of 107 in 200 is 46.6% to 60.3%.
        (100, 49, 58, "53.5% (46.6% to 60.3%) for ann"),
        (100, 49, 58, "So it is not known whether each seat takes between 47% and 53%"),
        (100, 58, 70, "So not every seat takes between 47% and 53% of the wins after all"),
        (4000, 1990, 2130, "So each seat takes between 47% and 53% of the wins, although"),
    ],
)
def test_a_deck_that_was_left_alone_is_judged_by_all_its_games(games, before, after, words):
    result = ta.balance(Duel(), games=10, seed=1)
    before, after = (
        attrs.evolve(result.before, games=games, wins={"ann": wins, "bob": games - wins})
        for wins in (before, after)
    )
    result = attrs.evolve(result, before=before, after=after, changes=(), succeeded=False)
    text = " ".join(str(result).split())
    assert words in text
    assert "measure the same cards" in text
    assert "failed" not in text + repr(result)
    assert ("more games" in text) == (games == 100)


def test_the_ceilings_on_copies_are_those_of_the_guide(monkeypatch):
    tried = set()
    is_valid = Playtests.is_valid
    monkeypatch.setattr(Playtests, "is_valid", lambda self, c: tried.add(c) or is_valid(self, c))
    rules = Duel(decks=Decks(deck(1, 3), deck(3, 5), bonus=9))  # no cards can make up for that
    ta.balance(rules, games=20, seed=1)
    assert [max(copies) for copies in zip(*tried, strict=True)] == [13, 15, 15, 20]


@pytest.mark.parametrize(("seed", "most"), [(0, 2), (1, 3), (2, 6)])
def test_keep_size_only_swaps_copies(seed, most):
    result = ta.balance(LOPSIDED, games=1000, seed=seed, keep_size=True, max_changes=most)
    decks = result.rules.decks
    assert [sum(card.copies for card in cards) for cards in (decks.ann, decks.bob)] == [18, 20]
    assert len(result.changes) <= most
    assert true_share(result.rules) == pytest.approx(0.5, abs=0.06)


def test_only_can_name_a_number_on_a_card():
    # Each seat draws its only card, so the seats are even just when both aces are worth the same.
    cards = Decks((Card("Ace", 5),), (Card("Ace", 2),))
    rules = Duel(decks=cards, toss=True, head_start=1)
    result = ta.balance(rules, only="ann.Ace.points", games=400, tolerance=0.1, seed=1)
    assert list(map(str, result.changes)) == ["Ace (ann): points 5 to 2"]
    assert result.rules.decks.ann == (Card("Ace", 2),)
    assert "by changing 1 number" in str(result)


def test_each_number_of_a_list_can_change_alone():
    rules = ainsworth.Rules()
    slots = find_slots(rules, "Tiger.defence")
    assert [(s.deck, s.card, s.field) for s in slots] == [
        ("axis", "Tiger", f"defence {place}") for place in (1, 2, 3)
    ]
    assert find_slots(rules, "Tiger.defence.2") == slots[1:2]
    changed = Playtests(rules, None, slots, 1, Run.play).setup((3, 1, 2)).rules.scenario.axis
    assert [card.defence for card in changed if card.name == "Tiger"] == [(3, 1, 2)]


def test_it_says_when_no_change_is_allowed(monkeypatch):
    monkeypatch.setattr(Playtests, "is_valid", lambda self, counts: False)
    assert "No change could be tried" in ta.balance(LOPSIDED, games=100, seed=1)._repr_html_()


@pytest.mark.parametrize(
    ("second_bot", "tolerance", "even", "words"),
    [
        ([roll, stay], 0.15, True, "the seats are even."),
        ([roll, stay], 0.03, None, "but too few games were won to be sure"),
        (stay, 0.15, None, "nobody won any of 300 games"),
    ],
)
def test_a_second_bot_plays_the_result(second_bot, tolerance, even, words):
    # Two dice beat a sure 7 as often as they lose to it, whoever rolls them.
    options = {"only": "sure", "games": 300, "tolerance": tolerance, "seed": 1}
    result = ta.balance(Dice(dice=2, sure=7), [stay, roll], second_bot=second_bot, **options)
    assert result.second_even is even
    assert result.second == ta.simulate(
        result.rules, second_bot, games=300, seed=result.second.seed
    )
    assert words in " ".join(str(result).split())


def test_a_deck_that_suits_only_one_bot_is_noticed():
    # With a sure 12, two seats that roll are even, but one that stays never loses.
    options = {"only": "sure", "games": 300, "tolerance": 0.1, "seed": 1}
    result = ta.balance(Dice(dice=2, sure=12), roll, second_bot=[stay, roll], **options)
    assert (result.succeeded, result.second_even) == (True, False)
    assert "the balance depends on how people play" in " ".join(str(result).split())


@pytest.mark.parametrize(
    ("first", "named", "second"),
    [(None, None, "random"), ("random", None, "greedy"), (None, "search", "search(16 playouts)")],
)
def test_the_second_bot_is_a_quick_one(first, named, second):
    result = ta.balance(ainsworth.Rules(), first, games=2, seed=1, second_bot=named)
    assert set(result.second.bots.values()) == {second}


def test_without_another_quick_bot_it_says_so(mended):
    assert (mended.second, mended.second_even) == (None, None)
    assert "No second bot has tried" in str(mended)


def test_the_result_outlives_a_second_bot_that_fails_or_is_stopped():
    def failing(error):
        def bot(view, actions, rng):
            raise error

        return bot

    options = {"only": "sure", "games": 5, "seed": 1}
    with pytest.warns(RuntimeWarning, match="the second bot could not play"):
        result = ta.balance(Dice(), roll, second_bot=failing(ValueError), **options)
    with pytest.raises(ta.Interrupted) as caught:
        ta.balance(Dice(), roll, second_bot=failing(KeyboardInterrupt), **options)
    assert (caught.value.report, result.second) == (result, None)
