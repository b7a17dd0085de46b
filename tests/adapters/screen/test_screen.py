"""The play screen, driven by the messages that its own buttons carry."""

import re
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, surdu_skirmish as surdu
from tabletop_aids.adapters.screen import Screen
from tabletop_aids.adapters.screen.notes import draw_hint
from tabletop_aids.room import commands
from tabletop_aids.room.news import summary
from tabletop_aids.room.selection import moves_of
from tests.screens import User, hand, reporting_control, sit, words
from tests.support import SHIPPED
from tests.surdu_skirmish.measured import able_acts
from tests.toys import Duel, Race

COMMANDS = {
    *commands.COMMANDS,
    *[
        "play",
        "enter",
        "type",
        "confirm",
        "tap",
        "untap",
        "choose",
        "cancel",
        "cover",
        "look",
        "open",
        "aid",
    ],
}
BOT = {"koniev": "greedy"}
CAPTURE = "capture Third Panzer Army with Highway + Soviet Momentum"


@pytest.fixture
def game():
    """Zhukov is to attack, with Highway, Soviet Momentum, Heavy Firepower and two more."""
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Secure Bridgehead")
    return game


def new_game(name, **options):
    return ta.Game(ta.ruleset(name)(), **{"seed": 3, **options})


# Choosing moves


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("against", ["bot", "person"])
def test_every_game_can_be_played_by_its_buttons(name, against):
    game, rng = new_game(name), Random(1)
    user = sit(game, bots={game.rules.seats[1]: "greedy"} if against == "bot" else {})
    start = len(game.log)
    for _ in range(16):
        if user.moves:
            user.click(rng.choice(user.moves))
        elif isinstance(game.pending, ta.Chance):
            user.type(next(iter(game.outcomes())))
        assert "Not allowed" not in user.text
    assert len(game.log) >= start + 3


@pytest.mark.parametrize("name", SHIPPED)
def test_the_buttons_lead_to_every_legal_action_and_no_other(name):
    game, rng = new_game(name, seed=2), Random(2)
    for step in range(12):
        seat = game.pending.seats[0]
        actions, moves = game.legal_actions(seat), moves_of(game, seat)
        if step % 3 == 1 and len(actions) < 150:
            reached, waiting, visited = set(), [()], set()
            while waiting:
                offer = moves.offer(waiting.pop())
                for entry in (*offer.ready, *offer.entries):
                    if entry.action is not None:
                        reached.add(str(entry.action))
                    elif (key := tuple(sorted(entry.parts))) not in visited:
                        visited.add(key)
                        waiting.append(entry.parts)
            assert reached - game.rules.quick_lines(actions).keys() == set(map(str, actions))
        game.play(rng.choice(actions), seat=seat)


@pytest.mark.parametrize(
    "taps",
    [
        ["Third Panzer Army", "Highway", "Soviet Momentum"],
        ["Soviet Momentum", "Highway", "Third Panzer Army"],
        ["Berlin Suburbs", "Highway", "Third Panzer Army", "Soviet Momentum"],
    ],
)
def test_things_are_tapped_in_any_order_and_only_a_button_plays(game, taps):
    user, log = sit(game, bots=BOT), game.log
    user.tap(*taps)
    assert game.log == log
    assert user.moves[0] == CAPTURE
    user.click(CAPTURE)
    assert game.log[-1].text == CAPTURE


def test_a_choice_can_be_taken_apart_or_cancelled(game):
    user = sit(game, bots=BOT)
    first = user.moves
    user.tap("Third Panzer Army", "Highway")
    assert "Berlin Suburbs" not in user.marks["following"]
    assert "Soviet Momentum" in user.marks["following"]
    user.click("Back")
    assert user.marks["picked"] == ["Third Panzer Army"]
    user.click("Cancel")
    assert (user.marks["picked"], user.moves) == ([], first)


def test_no_button_names_a_paying_card_as_if_it_were_the_target():
    game, labels = ta.Game(berlin.Rules(), seed=7), set()
    user, greedy = sit(game, "zhukov", "player", BOT), ta.bot(game.rules, "greedy")
    for _ in range(8):
        labels |= set(user.moves)
        game.play(greedy(game.view("zhukov"), game.legal_actions(), Random(1)))
        ta.play_out(game, BOT)
    assert any(label.startswith("capture") for label in labels)
    assert not labels & {f"capture {card.name} …" for card in game.rules.cards.russian}


def test_a_unit_is_tapped_before_its_verb():
    game = new_game("combat_cards_scenario")
    user = sit(game, bots={"red": "greedy"})
    user.tap("G", "Rapid Move")
    user.click("command Rapid Move on G")
    user.tap("3,1")
    assert user.moves == ["move 3,1"]


def test_a_hint_stays_up_while_it_is_followed():
    game = ta.Game(Duel(), seed=1)
    user = sit(game, "ann")
    user.click("Hint")
    advice = next(label for label in user.buttons if label.startswith("high wins"))
    user.click(advice)
    assert "Hint for Ann" in user.text
    assert user.marks["picked"] == ["high"]
    user.click("high")
    assert "Hint for" not in user.text


@pytest.mark.parametrize(("second", "said"), [(0.58, True), (0.3, False)])
def test_a_hint_says_when_it_cannot_tell_the_moves_apart(second, said):
    game = ta.Game(Duel(), seed=1)
    found = ta.hint(game, seat="ann")
    advice = tuple(
        attrs.evolve(
            each, win_rate=attrs.evolve(each.win_rate, value=at, low=at - 0.05, high=at + 0.05)
        )
        for each, at in zip(found.advice, (0.6, second), strict=False)
    )
    markup = draw_hint(game.rules, attrs.evolve(found, advice=advice))
    assert ("cannot tell these moves apart" in str(markup)) is said


def test_a_hint_admits_that_it_cannot_see_a_measured_table():
    game = able_acts()
    markup = draw_hint(game.rules, ta.hint(game, playouts=4))
    assert "stand-in odds for distance and cover" in str(markup)


def test_a_long_list_waits_behind_its_verb():
    game = new_game("combat_cards_scenario")
    user = sit(game, bots={"red": "greedy"})
    user.type("command Rapid Move on G")
    assert user.moves == ["move …"]
    user.click("move …")
    assert set(user.moves) == set(map(str, game.legal_actions()))
    assert "Choose one of" in user.text


def test_a_long_list_does_not_repeat_what_is_picked():
    game = new_game("meeting_engagement_builder")
    user = sit(game, "american", "player")
    user.tap("Regular Infantry")
    user.click("add 7", "add 7 Regular Infantry")
    assert game.log[-1].text == "add 7 Regular Infantry"


def test_a_selection_outlasts_the_other_sides_move_but_not_my_own():
    game = new_game("meeting_engagement_builder")
    user = sit(game, "american", "player")
    user.tap("Regular Infantry")
    stamp = user.stamped({})
    ta.play_out(game, {"german": "greedy"})
    assert user.stamped({}) != stamp
    assert user.marks["picked"] == ["Regular Infantry"]
    user.type("add 1 Officer")
    assert user.marks["picked"] == []


def test_a_question_outlasts_the_other_sides_secret_move():
    game = new_game("meeting_engagement_builder")
    while game.why_not("done", seat="american"):
        moves = game.legal_actions("american")
        game.play(next(m for m in moves if not str(m).startswith(("add", "drop"))), seat="american")
    user = sit(game, "american", "player")
    user.type("done")
    ta.play_out(game, {"german": "greedy"})
    assert "Hand in the forms all the same?" in user.text


def test_a_selection_goes_when_it_is_no_longer_legal(game):
    user = sit(game, "zhukov", "player")
    user.tap("Highway")
    game.play(CAPTURE)
    assert user.marks["picked"] == []


def forms_without_an_army():
    game = new_game("meeting_engagement_builder")
    while game.why_not("done", seat="american"):
        actions = game.legal_actions("american")
        game.play(next(each for each in actions if each.tag != "add"), seat="american")
    return game


@pytest.mark.parametrize("how", ["click", "type"])
def test_an_empty_army_is_handed_in_only_after_a_question(how):
    game = forms_without_an_army()
    user = sit(game, "american", "player")
    getattr(user, how)("done")
    assert "Your army has no units" in user.text
    user.click("No, go back")
    user.send("confirm")
    assert not game.view().player("american").ready
    getattr(user, how)("done")
    user.click("Yes, done")
    assert game.view().player("american").ready


@pytest.mark.parametrize(("short_of_half", "asked"), [(1, True), (0, False)])
def test_an_army_is_asked_about_if_most_of_the_points_are_unspent(short_of_half, asked):
    game = forms_without_an_army()
    budget = game.view().build_points
    spent = (budget + 1) // 2 - short_of_half
    user = sit(game, "american", "player")
    user.type("add 1 Sherman Tank")  # 20 points, and a soldier costs 1
    user.type(f"add {spent - 20} Regular Infantry")
    user.click("done")
    assert (f"You have spent only {spent} of your {budget} points" in user.text) is asked
    assert game.view().player("american").ready is not asked


def test_control_is_reported_by_tapping_an_objective():
    user = sit(game := reporting_control(), "american", "player")
    assert user.moves[:2] == ["unchanged", "Bridge …"]
    user.tap("Hill", "Farm")
    assert user.moves == ["American takes Farm", "German takes Farm"]
    user.send("untap", part="Farm")
    user.tap("nowhere", "")
    user.click("Bridge …", "German takes Bridge")
    assert game.view().control["Bridge"] == "german"
    assert user.marks["picked"] == []


def test_house_rules_that_leave_no_move_show_their_error():
    @attrs.frozen
    class Frozen(ta.HouseRule):
        name = "frozen"

        def forbid(self, view, action):
            return "nobody attacks" if view.phase == "attack" else None

    game = ta.Game(ta.with_house_rules(berlin.Rules(), Frozen()), seed=7)
    user = sit(game, bots=BOT)
    user.click("discard …", "discard Highway")
    assert "the house rules leave Zhukov no legal move (frozen)" in user.text
    user.click("Undo")
    assert user.moves == ["discard …"]


# Typing, and the real table


def test_a_refused_move_shows_its_rule(game):
    user, log = sit(game, bots=BOT), game.log
    user.type("capture Third Panzer Army with Highway")
    assert "Not allowed: " in user.text
    user.type("capture Third Panzer Army with Highway + Soviet Momentun")
    assert "Did you mean 'Soviet Momentum'" in user.text
    user.type("1")
    assert game.log == log
    user.type("capture third with highway + momentum")
    assert game.log[-1].text == CAPTURE
    assert "Did you mean" not in user.text


def test_a_refusal_goes_when_the_game_moves_on(game):
    user = sit(game, "koniev", "player")
    user.type("pass")
    assert "Not allowed" in user.text
    game.play(CAPTURE)
    assert "Not allowed" not in user.text


def test_a_refusal_of_the_second_move_of_a_line_is_shown(game):
    user = sit(game, bots=BOT)
    user.type(f"{CAPTURE}; discard Highway")
    assert game.log[-1].text == CAPTURE
    assert "Not allowed" in user.text


def test_real_cards_are_picked_from_the_whole_list():
    game = ta.Game(berlin.Rules(), manual=True)
    user = sit(game, "zhukov")
    user.type("highway")
    user.type("Red Army; Advance")
    assert hand(game, "zhukov") == {"Highway", "Red Army", "Advance"}
    assert "Highway" not in user.markup
    user.click("I am Koniev")
    assert all(f'<option value="{card.name}"' in user.markup for card in game.rules.cards.russian)
    user.type("Heavy Firepower; Soviet Momentum; Secure Bridgehead")
    user.click("Koniev")
    assert game.view().first == "koniev"


def test_an_unseen_hand_is_played_by_tapping():
    game = ta.Game(berlin.Rules(), manual=True, unseen={"koniev"})
    user = sit(game)
    user.type("Highway; Red Army; Advance; koniev")
    while isinstance(game.pending, ta.Chance):
        user.type(next(iter(game.outcomes())))
    assert "For Koniev" in user.text
    user.click("discard …")
    named = [move for move in user.moves if move.removeprefix("discard ")[0].isalpha()]
    assert len(named) > 20
    assert named == sorted(named, key=str.casefold)
    user.type("discard Secure Bridgehead")
    target = game.view().front_row[0].name
    user.tap(target, "Heavy Firepower", "Soviet Momentum")
    user.click(user.moves[0])
    assert [card.name for card in game.view().player("koniev").front_line] == [target]


def test_what_happens_on_a_real_table_can_be_recorded():
    game = ta.Game(Race())
    sit(game).click("pushed", "walk", "2")
    assert game.pending.winner == "ann"


def test_a_whole_volley_is_one_button():
    game = new_game("surdu_skirmish")
    user = sit(game, "allies", bots={"axis": "greedy"})
    user.tap("Bruno")
    assert "Fire with every figure that can" in user.text
    steps = len(game.log)
    user.click("fire at Bruno")
    moves = [step.text for step in game.log[steps:] if step.seat == "allies" and not step.source]
    assert len(moves) > 2
    assert moves[-1] == "fire"
    assert all(move.endswith("at Bruno") for move in moves[:-1])


@pytest.mark.parametrize(
    "lines",
    [["fire at {} 17.5 wall"], ["fire at {}", "17.5 wall"], ["fire at {}", "17.5 inches wall"]],
)
def test_fire_is_measured_at_any_distance(lines):
    forces = """forces:
      - {name: allies, half_squads: [{name: Able, figures: [rifle, rifle]}]}
      - {name: axis, half_squads: [{name: Anton, figures: [rifle, rifle]}]}"""
    game = ta.Game(surdu.Rules(scenario=surdu.loads_scenario(forces)), seed=1)
    user = sit(game)
    target = "Anton" if game.pending.seats == ("allies",) else "Able"
    assert f"fire at {target}" in user.moves
    for line in lines:
        user.type(line.format(target))
    assert any("17.5 inches away and in cover (wall)" in str(event) for event in game.events())


def test_the_card_count_is_shown_only_on_request():
    game = ta.Game(berlin.Rules(), seed=7)
    user = sit(game, bots=BOT)
    while not game.view("zhukov").player("koniev").known:
        user.type(str(game.legal_actions()[-1]))
    known = game.view("zhukov").player("koniev").known[0].name
    assert known not in user.text.partition("Since your last move")[0]
    user.click("More", "Card count")
    assert known in user.text.partition("Koniev must hold")[2]


def test_after_the_reshuffle_no_display_shows_the_other_hand(cli):
    game, rng = ta.Game(berlin.Rules(), seed=7), Random(1)
    greedy = ta.bot(game.rules, "greedy")

    def secrets():
        view = game.view("zhukov")
        known = {card.name for card in view.player("koniev").known}
        return known - {card.name for card in (*view.hand, *view.in_play)}

    while not (secrets() and game.pending.seats == ("zhukov",)):
        (seat,) = game.pending.seats
        game.play(greedy(game.view(seat), game.legal_actions(), rng))
    view = game.view("zhukov")
    game.save("game.json")
    terminal = cli("play", "--resume", "game.json", typed=["count", "quit"])[1]
    table, _, count = terminal.partition("== Battle of Berlin ==")[2].partition("Card count")
    screen = sit(game, bots=BOT).markup.partition('class="ta-side"')[0]
    for shown in (str(view), view._repr_html_(), table, screen):
        assert f"{view.player('koniev').hand_size} face down" in shown
        assert not any(name in shown for name in secrets())
    assert all(name in count.partition("Koniev must hold")[2] for name in secrets())


def test_the_history_can_be_corrected():
    game = ta.Game(berlin.Rules(), manual=True)
    user = sit(game, "zhukov")
    user.type("Highway; Red Army")
    user.click("More", "History")
    assert "2 Red Army" in user.text
    user.send("fix", line="2 advance")
    assert hand(game, "zhukov") == {"Highway", "Advance"}


def test_undo_redo_adjust_and_concede(game):
    user, log = sit(game, bots=BOT), game.log
    user.type(CAPTURE)
    user.click("Undo")
    assert game.log == log
    user.click("Redo", "More", "Adjust")
    user.send("adjust", line="zhukov draws 1")
    assert len(game.view("zhukov").hand) == 4
    user.click("More", "Concede")
    assert isinstance(game.pending, ta.Decision)
    user.click("Yes, concede")
    assert (game.pending.winner, game.pending.reason) == ("koniev", "conceded")


def test_an_aid_is_a_form():
    game = new_game("surdu_skirmish")
    user = sit(game)
    user.click("More", "Aids")
    user.click("Odds")
    user.send("aid", **{"aid-weapons": "rifle=3, light machine gun", "aid-target": "5"})
    assert "Fill in Distance" in user.text
    fields = {"weapons": "rifle=3, light machine gun", "target": "5", "distance": "17,5"}
    user.send("aid", **{f"aid-{name}": value for name, value in fields.items()})
    odds = next(aid for aid in game.rules.aids() if aid.name == "odds")
    params = {"weapons": ["rifle"] * 3 + ["LMG"], "target": 5, "distance": 17.5}
    assert odds.run(params).panel()._repr_html_() in user.draw()


# Teaching


@pytest.mark.parametrize("role", ["player", "spectator", "shared"])
def test_anybody_can_read_the_goal_and_the_rules(role):
    game = new_game("combat_cards_scenario")
    user = sit(game, "blue" if role == "player" else None, role)
    assert game.rules.goal()
    assert game.rules.goal().casefold() in user.text.casefold()
    user.click("Rules")
    assert "Reconnaissance" in user.text.partition("Close")[2]


def test_a_choice_says_what_it_does_in_whatever_order_it_is_picked():
    class Told(berlin.Rules):
        def describe_choice(self, view, parts):
            return f"About {'/'.join(parts)}."

    game = ta.Game(Told(), seed=7)
    game.play("discard Secure Bridgehead")
    user = sit(game, bots=BOT)
    assert "About pass." in user.text
    user.tap("Soviet Momentum")
    assert "About capture/Third Panzer Army/Soviet Momentum." in user.text
    user.tap("Highway", "Third Panzer Army")
    assert "About capture/Third Panzer Army/Highway/Soviet Momentum." in user.text


def test_a_card_is_explained_alike_whoever_holds_it():
    def answer(seed):
        game = ta.Game(berlin.Rules(), seed=seed)
        user = sit(game, role="spectator")
        user.send("explain", part="Highway")
        return "Highway" in hand(game, "zhukov"), user.text.partition("Highway")[2].split("Close")[
            0
        ]

    (held, told), (also_held, also_told) = answer(7), answer(3)
    assert (held, also_held, told) == (True, False, also_told)
    assert "Front Line" in told


@pytest.mark.parametrize("name", SHIPPED)
def test_a_finished_game_shows_no_ids_and_no_command_lines(name):
    ta.play_out(game := new_game(name), "random")
    user = sit(game, game.rules.seats[0], "player")
    if isinstance(game.pending, ta.Over):
        assert "The game is over." in user.text
        assert f"({game.pending.reason})" not in user.text
    for pane in ("rules", "log", "history", "aids"):
        user.send("open", pane=pane)
        assert not re.findall(r".{,30}(?:`|\s--[a-z]|tabletop-aids |wins \().{,30}", user.text)


# News and passing


def test_the_news_begins_with_my_last_move(game):
    user = sit(game, bots=BOT)
    user.type(CAPTURE)
    user.click("pass")
    news = user.text.partition("Since your last move")[2]
    assert "Koniev captures" in news
    assert "Zhukov discards Secure Bridgehead" not in news


def digest(user):
    return words(re.search(r'class="ta-digest">(.*?)</span>', user.draw())[1])


def test_folded_news_tells_of_every_capture_since_my_move(game):
    user = sit(game, bots=BOT)
    user.click("pass")
    if "Yes, pass" in user.buttons:
        user.click("Yes, pass")
    taken = game.view().player("koniev").front_line
    assert len(taken) == 4
    assert all(f"Koniev captures {card.name}" in digest(user) for card in taken)


def test_a_miss_is_as_much_news_as_a_hit():
    game = new_game("surdu_skirmish")
    ta.play_out(game, dict.fromkeys(game.rules.seats, "greedy"))
    volleys = [each for each in summary(game, game.events()) if " fired at " in each.text]
    kinds = {(" In " in each.text, each.prominence) for each in volleys}
    assert kinds == {(True, "major"), (False, "major")}


def must_pass(name, bots):
    """Play on until the first seat holds cards, but can only pass."""
    game, rng = new_game(name), Random(1)
    seat = game.rules.seats[0]
    while not (game.view(seat).hand and list(map(str, game.legal_actions(seat))) == ["pass"]):
        game.play(rng.choice(game.legal_actions()))
    return game, sit(game, seat, "player", bots)


def test_a_forced_pass_in_a_bots_turn_takes_no_tap():
    game = new_game("combat_cards_scenario")
    user = sit(game, "blue", "player", {"red": "greedy"})
    while game.view().turn < 6:
        assert user.moves != ["pass"] or game.view().turn % 2
        user.type("pass")
        user.send("confirm")
    assert any(step.text == "pass" and not step.starts_call for step in game.log)


def test_a_pass_that_would_tell_a_person_of_my_hand_is_never_automatic():
    game, user = must_pass("battle_of_berlin", {})
    assert game.view("zhukov").hand
    log = game.log
    assert "Always pass when I must" not in user.buttons
    user.send("always")
    assert game.log == log


# Secrets and roles


def test_two_people_hand_the_screen_over(game):
    user = sit(game)
    assert user.moves == ["I am Zhukov"]
    user.click("I am Zhukov", "More", "History")
    user.type("capture Third Panzer Army with Highway")
    passed = user.buttons["pass"]
    user.post(passed)
    assert user.moves == ["I am Koniev"]
    user.post({**passed, "do": "look", "seat": "koniev"})
    user.send("look", seat="zhukov")
    assert not any(name in user.markup for name in hand(game, "zhukov") | hand(game, "koniev"))
    user.click("I am Koniev")
    assert all(name in user.markup for name in hand(game, "koniev"))
    assert not any(name in user.markup for name in hand(game, "zhukov"))
    user.click("Undo")  # he has seen his cards
    assert "Not allowed" in user.text
    assert game.view().active == "koniev"


def test_a_message_is_obeyed_once_even_after_an_undo(game):
    user, log = sit(game, "zhukov", "player"), game.log
    message = user.stamped({"do": "play", "move": CAPTURE})
    user.post(message)
    user.click("Undo")
    user.post(message)
    assert game.log == log


def test_what_is_left_of_a_refused_line_stays_in_the_box(game):
    user = sit(game, "zhukov", "player")
    user.type(f"{CAPTURE}; discard Highway")
    assert game.log[-1].text == CAPTURE
    assert 'value="discard Highway"' in user.markup
    user.click("More")  # the browser has it now, and may have been cleared
    assert 'value="discard Highway"' not in user.markup


@pytest.mark.parametrize(("role", "bots"), [("player", {}), ("shared", {}), ("shared", BOT)])
def test_a_player_can_cover_their_hand(game, role, bots):
    user = sit(game, "zhukov", role, bots)
    user.click("More", "History", "Cover")
    assert not any(name in user.markup for name in hand(game, "zhukov"))
    user.click(*user.moves)
    assert all(name in user.markup for name in hand(game, "zhukov"))


def test_a_remote_player_enters_only_its_own_cards():
    game = ta.Game(berlin.Rules(), manual=True)
    sit(game, "koniev", "player").type("Highway")
    assert game.log == ()
    sit(game, "zhukov", "player").type("Highway; Red Army; Advance; Heavy Firepower")
    assert len(game.log) == 3


@pytest.mark.parametrize(("seat", "role"), [("koniev", "player"), (None, "spectator")])
def test_no_message_lets_another_move_or_see_a_hand(game, seat, role):
    user, log = sit(game, seat, role), game.log
    fields = {"move": "pass", "seat": "zhukov", "part": "Highway", "parts": ["pass"], "on": True}
    for do in sorted(COMMANDS - {"concede", "explain"}):
        for line, pane in (("pass", "log"), ("zhukov draws 1", "history"), ("1 Advance", "more")):
            user.send(do, line=line, pane=pane, reason="time", **fields)
            assert game.log == log
            assert not any(name in user.markup for name in hand(game, "zhukov"))


def test_the_referee_sees_a_hand_on_request_and_can_undo_anything(game):
    log = game.log
    game.play("pass")
    user = sit(game, role="referee")
    assert not any(name in user.markup for name in hand(game, "zhukov") | hand(game, "koniev"))
    user.click("Undo", "More", "See what Zhukov sees")
    assert game.log == log
    assert all(name in user.markup for name in hand(game, "zhukov"))
    user.send("end", winner="koniev", reason="time ran out")
    assert game.pending.winner == "koniev"


@pytest.mark.parametrize("role", ["shared", "player", "referee"])
def test_any_json_is_taken_calmly(game, role):
    user, log = sit(game, "zhukov", role), game.log
    odd = [None, 1, 1e400, True, "", "\ud800", "x" * 5000, [], [[]], ["pass", 1], {}, {"a": []}]
    names = ("move", "line", "part", "parts", "seat", "outcome", "pane", "aid", "winner")
    for value in odd:
        user.post(value)
        user.send(value)
        for do in sorted(COMMANDS - {"undo", "hint", "confirm", "end", "always"}):
            user.send(do, **dict.fromkeys(names, value))
        user.draw().encode()
    assert game.log == log


def test_a_cards_name_stays_text():
    name = '"><img src=x onerror=alert(1)>'
    card = berlin.RussianCard(name=name, force=9, copies=40)
    rules = berlin.Rules(cards=attrs.evolve(berlin.Rules().cards, russian=(card,)))
    user = sit(ta.Game(rules, seed=7), bots=BOT)
    user.tap(name)
    assert "<img" not in user.draw()
    user.click(user.moves[0], "More", "History")
    user.type(f"discard {name}")
    assert name in user.text
    assert "<img" not in user.draw()


def test_players_can_ask_for_a_rematch_only_at_the_end():
    room, asked = ta.Room(ta.Game(ta.ruleset("berlin")(), seed=7)), []
    screens = (Screen(room, who, rematch=lambda: asked.append(1)) for who in ("zhukov", None))
    player, spectator = (User(screen.html, screen.handle) for screen in screens)
    player.send("rematch")
    assert "Rematch" not in player.buttons
    room.game.concede("zhukov")
    spectator.send("rematch")
    assert (asked, "Rematch" in spectator.buttons) == ([], False)
    player.click("Rematch")
    assert asked == [1]
