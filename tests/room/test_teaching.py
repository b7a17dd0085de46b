"""A frame teaches the game in a player's words, and its news leaves nothing out."""

import functools
import itertools
import re
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, combat_cards_scenario as cc
from tabletop_aids.display import to_text
from tabletop_aids.room.frame import News
from tabletop_aids.room.news import folded_news
from tabletop_aids.room.selection import moves_of
from tabletop_aids.room.wording import block_for_people, for_people
from tests.rooms import do, done, refusal
from tests.support import SHIPPED

MOVES = 60


@functools.cache
def evening(name):
    """Let a person make some moves against a bot, and then hurry to the end. Give each frame."""
    rules, rng = ta.ruleset(name)(), Random(1)
    (me, other), choose = rules.seats, ta.bot(rules, "greedy")
    room = ta.Room(game := ta.Game(rules, seed=1, manual=False), {other: "greedy"})
    frames = [room.frame(me)]
    while len(frames) < MOVES and frames[-1].actor:
        move = choose(frames[-1].view, game.legal_actions(me), rng)
        frames.append(room.do(me, move, expect=frames[-1].revision))
    ta.play_out(game, "greedy")
    return room, frames


def tracked(view):
    """Give the scores, cards and casualties, each ending in the word that must tell of it."""
    players = view.players
    match view.tag:
        case "berlin_view":
            piles = ((p.seat, p.front_line + p.city_defense + p.objectives) for p in players)
            return {(seat, card.name) for seat, cards in piles for card in cards}
        case "ainsworth_view":
            lost = {(p.seat, card.name) for p in players for card in p.lost}
            return lost | {(p.seat, str(p.score)) for p in players}
        case "surdu_view":
            units = (unit for p in players for unit in p.half_squads)
            return {(tuple(f.endurance for f in unit.figures), unit.name) for unit in units}
        case "meeting_view":
            held = {(seat, name) for name, seat in view.control.items() if seat}
            return held | {(p.seat, str(p.victory_points)) for p in players}
    gone = set("ABCDEFGHIJKPQRSTUVWXYZ") - {unit.name for unit in view.units}
    return {
        *((p.seat, f"to {p.score}") for p in players),
        *((f"{name}: {name} is eliminated",) for name in gone),
        *((f"{u.name}: {u.name} is shaken",) for u in view.units if u.shaken),
    }


def sentences(frame):
    said = [frame.goal, frame.prompt, frame.reply, str(frame.refusal or ""), *map(str, frame.news)]
    return [*said, *(text for item in frame.menu for text in (item.meaning, item.caution) if text)]


@pytest.mark.parametrize("name", SHIPPED)
def test_people_see_no_id_no_backtick_and_no_seat_in_lower_case(name):
    room, frames = evening(name)
    game, (me, other) = room.game, room.game.rules.seats
    lines = ["help", "rules", "history 30", "aid", "adjust", "fix 1 x", "done", "pass", "undo 999"]
    fresh = ta.Room(ta.Game(game.rules, seed=1), {other: "greedy"})
    asked = [do(each, who, line) for each in (room, fresh) for who in (None, me) for line in lines]
    texts = [text for frame in (*frames, *asked) for text in sentences(frame)]
    texts.append(block_for_people(game, game.view().panel()).subtitle)
    ids = {game.pending.reason, *(frame.refusal.rule for frame in asked if frame.refusal)}
    for text in texts:
        assert "`" not in text
        assert not any(f"({each})" in text for each in ids)
        assert not re.search(rf"\b({me}|{other})\b", re.sub(r'".*?"', "", text)), text


@pytest.mark.parametrize("name", SHIPPED)
def test_even_the_folded_news_tells_of_every_change(name):
    _, frames = evening(name)
    changes = 0
    for before, after in itertools.pairwise(frames):
        for *_, word in tracked(after.view) - tracked(before.view):
            assert re.search(rf"(?<!\w){re.escape(word)}(?!\w)", folded_news(after.news))
            changes += 1
    assert changes


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_gives_its_goal_its_ending_and_the_meaning_of_every_choice(name):
    room, frames = evening(name)
    game, over = room.game, room.game.pending
    assert re.fullmatch(r"[A-Z].+\.", frames[0].goal)
    assert [item.text for frame in frames for item in frame.menu if not item.meaning] == []
    why = game.rules.describe_ending(game.view(), over.reason, over.winners)
    assert room.frame(None).prompt == f"The game is over. {for_people(game, why)}"
    assert over.reason not in game.view().panel().subtitle


def test_folding_marks_each_gap_and_keeps_the_latest():
    news = [
        News("Old."),
        News("Hit.", "major"),
        News("Long ago."),
        News("Last."),
        News("x", "minor"),
    ]
    assert folded_news(news) == "Old. Hit. Long ago. Last."
    assert folded_news(news, 5) == "… Hit. … Last."
    assert folded_news(news[-1:]) == "x"
    assert folded_news([]) == ""


DUEL = """\
name: Duel
first: blue
objectives: [[1, 1]]
board: |
  ......
  ......
blue:
  army_type: elite
  units:
    - {name: A, kind: Infantry, square: [0, 0], facing: east}
    - {name: red flag, kind: Infantry, square: [0, 1], facing: east}
red:
  army_type: elite
  units:
    - {name: P, kind: Infantry, square: [3, 0], facing: west}
    - {name: Q, kind: Armored, square: [5, 1], facing: west}
"""


def duel(kind=cc.Rules, **options):
    rules = kind(scenario=cc.loads_scenario(DUEL), reactions=False, **options)
    game = ta.Game(rules, manual=True)
    game.enter(*["Probe", "Aim", "Rally", "Hide", "Charge", "Trench"] * 2)
    return ta.Room(game)


def test_my_shot_stays_in_the_news_until_i_shoot_again_or_begin_another_turn():
    room = duel()
    done(room, "blue", "play Aim on A; target P; Snipe")
    done(room, "blue", "command Cautious Move on red flag")
    done(room, "blue", "move 1,1")
    folded = folded_news(room.frame("blue").news)
    assert "Blue's A fires at P: P is eliminated. P is lost, so Blue's score rises to 2." in folded
    assert "red flag takes an objective, so Blue's score rises to 5." in folded
    done(room, "blue", "pass; Dash")
    done(room, "red", "pass")
    done(room, "blue", "play Trench on A")
    assert "fires" not in folded_news(room.frame("blue").news)


def test_a_miss_is_the_latest_shot():
    room = duel()
    done(room, "blue", "play Aim on A; target P; Volley")
    done(room, "blue", "command Open Fire on red flag; target P")
    folded = folded_news(done(room, "blue", "Burst").news)
    assert "red flag fires at P" in folded
    assert "A fires" not in folded


def test_playing_a_card_is_told_from_using_it():
    blue = duel()
    assert "Play it for Cautious Move" in done(blue, "blue", "explain prob").reply
    view, rules = blue.game.view("blue"), blue.game.rules
    assert rules.describe_choice(view, ("play", "Probe", "A")).startswith("Cautious Move")
    assert rules.describe_choice(view, ("use", "Probe", "A")).startswith("Issue Orders")


def test_every_word_of_combat_cards_is_explained():
    room = duel()
    for word in room.game.rules.vocabulary():
        if not re.match(r"\d|north|south|east|west", word):
            assert len(done(room, None, f"explain {word}").reply) > len(word) + 30


def test_an_explanation_says_why_not_and_tells_nothing_of_another_hand():
    room = duel()
    assert "is not shaken" in done(room, "blue", "explain Rally").reply
    assert "cannot" not in done(room, "blue", "explain Aim").reply
    assert "no card, unit or move" in refusal(room, "blue", "explain xyzzy")
    for person in ("red", None, ta.REFEREE):
        assert "cannot" not in done(room, person, "explain Rally").reply


@pytest.mark.parametrize(
    ("line", "options", "question"),
    [
        ("pass", {}, "End your turn with 4 commands unused?"),
        ("discard Hide", {}, "Leave 4 commands unused?"),
        ("pass", {"commands": False}, "without doing anything"),
    ],
)
def test_a_wasted_turn_is_asked_about(line, options, question):
    room = duel(**options)
    frame = do(room, "blue", line, ask_first=True)
    assert (question in frame.question.text, frame.played) == (True, ())
    assert done(room, "blue", frame.question.line).played == (line,)


def test_an_assault_that_could_lose_the_battle_is_asked_about():
    room = duel()
    assert do(room, "blue", "play Charge on A", ask_first=True).question is None  # 2 of 4 points
    done(room, ta.REFEREE, "undo")
    done(room, ta.REFEREE, "adjust red flag is eliminated")
    assert "lose the battle" in do(room, "blue", "play Charge on A", ask_first=True).question.text


@attrs.frozen(kw_only=True)
class Careless(cc.Rules):
    def caution(self, view, action):
        return None

    def seat_name(self, seat):
        return {"blue": "Navy", "red": "Crimson"}[seat]


def test_any_move_that_loses_at_once_is_asked_about():
    room = duel(Careless, turn_limit=2)
    done(room, "blue", "command Cautious Move on A; move 1,1; pass")
    assert "lose the game" in do(room, "red", "pass", ask_first=True).question.text
    assert done(room, "red", "pass").prompt == (
        "The game is over. Navy wins: the score is 3 to 0 after the last turn."
    )


def test_a_seat_can_be_typed_by_its_name():
    room = ta.Room(ta.Game(Careless(), manual={"coin"}, seed=1))
    assert done(room, ta.REFEREE, "crimson").played == ("red",)
    done(room, ta.REFEREE, "adjust Navy draws 1")
    assert done(room, "Navy", "concede navy").prompt.endswith("Crimson wins: Navy conceded.")
    done(room, ta.REFEREE, "undo")
    assert done(room, ta.REFEREE, "end Navy").prompt.endswith("Navy wins by agreement.")
    assert str(room.game.pending) == "blue wins (agreed)"


def test_names_and_what_is_to_be_typed_keep_their_spelling():
    text = "red's unit fired at red flag: type `red draws 1`, not 'red x' or red.yaml, red."
    assert for_people(duel().game, text) == (
        "Red's unit fired at red flag: type \"red draws 1\", not 'red x' or red.yaml, Red."
    )


def test_the_rules_are_the_sheet_with_the_house_rules():
    class KeepHighway(ta.HouseRule):
        """Nobody may discard a Highway."""

        name = "keep-highway"

    rules = ta.with_house_rules(berlin.Rules(), KeepHighway())
    reply = done(ta.Room(ta.Game(rules, seed=1)), None, "rules").reply
    assert "keep-highway: Nobody may discard a Highway." in reply
    assert set(to_text(rules.forms()["reference"]).lower().split()) - {"=="} <= {
        *reply.lower().split()
    }


def test_against_a_bot_i_am_never_asked_for_a_forced_pass_but_end_my_own_turn():
    room, frames = evening("combat_cards_scenario")
    forced = [f.view.active for f in frames if [item.text for item in f.menu] == ["pass"]]
    assert "red" not in forced
    assert any(step.joined and step.text == "pass" for step in room.game.log)
    turns = [f.turn for f in frames]
    assert len({turn for turn in turns if turn % 2 == turns[0] % 2}) > 2


def test_a_button_that_adds_a_card_counts_those_already_picked():
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Secure Bridgehead")
    entry = ta.MenuItem("", ("Third Panzer Army", "Soviet Momentum", "Highway"))
    assert moves_of(game, "zhukov").meaning(entry).startswith(f"Pay a force of {9 + 2} ")


def test_a_payment_that_falls_short_is_not_said_to_capture():
    position = {"to_act": "zhukov", "front_row": ["Ninth Army"]}
    position["zhukov"] = {"hand": ["Red Army", "Advance"]}
    moves = moves_of(ta.Game(berlin.Rules(position=position), seed=1), "zhukov")
    said = moves.meaning(ta.MenuItem("", ("Ninth Army", "Red Army")))
    assert said == "A force of 8 is not yet enough for Ninth Army, which needs 10."


def test_a_tapped_card_offers_its_uses_before_its_discard():
    offer = moves_of(ta.Game(cc.Rules(), seed=3), "blue").offer(("Probe",))
    assert offer.ready == []
    assert [each.text for each in offer.entries] == ["play …", "use Probe on A", "discard Probe"]


def test_an_attack_says_when_it_has_no_target_and_when_it_drew_a_command():
    room = ta.Room(ta.Game(ta.ruleset("ainsworth")(), manual=True))
    for line in ("draw", "Ambush"):
        frame = room.do("axis", line, expect=room.game.revision("axis"))
    assert "nothing can be hit" in frame.menu[0].meaning
    for line in ("spot", "Sherman", "attack", "Hold Fast"):
        frame = room.do(ta.REFEREE, line, expect=room.frame(ta.REFEREE).revision)
    assert folded_news(room.frame("axis").news).endswith("Hold Fast gave Axis 3 draws.")
