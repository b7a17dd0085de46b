"""Whatever people type, the room stays whole, and shows nobody another's secret."""

from random import Random

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.room.access import Device
from tests.rooms import do
from tests.support import SHIPPED

COMMANDS = ("undo", "undo", "undo 2", "redo", "history", "always", "always off", "count", "adjust")


def any_line(frame, rng):
    texts = [item.text for item in frame.menu] or ["pass"]
    roll = rng.random()
    if roll < 0.7:
        return "; ".join(rng.choices(texts, k=1 + (roll < 0.1)))
    return f"fix {rng.randint(1, 20)} {rng.choice(texts)}" if roll < 0.8 else rng.choice(COMMANDS)


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("table", ["seeded", "manual", "unseen", "bot"])
def test_no_revision_comes_back_and_the_save_holds_the_room(name, table):
    rules, rng = ta.ruleset(name)(), Random(f"{name} {table}")
    other = rules.seats[1]
    manual = table in ("manual", "unseen") or None
    game = ta.Game(rules, seed=1, manual=manual, unseen=[other] * (table == "unseen"))
    room = ta.Room(game, {other: "greedy"} if table == "bot" else {})
    viewers = (*rules.seats, None, ta.REFEREE)
    past = {viewer: [game.revision(viewer)] for viewer in viewers}
    for _ in range(70):
        waited_for = getattr(game.pending, "seats", None) or [getattr(game.pending, "seat", None)]
        seat = rng.choice([*waited_for * 4, *rules.seats]) or rules.seats[0]
        person = rng.choice([seat, seat, seat, Device(seat), ta.REFEREE])
        ta.to_data(do(room, person, any_line(room.frame(person), rng)))
        for viewer, seen in past.items():
            if (revision := game.revision(viewer)) != seen[-1]:
                assert revision not in seen
                seen.append(revision)
    again = ta.Room(ta.loads_game(game.dumps()))
    assert all(again.frame(viewer) == room.frame(viewer) for viewer in viewers)


@pytest.mark.parametrize("seed", range(6))
def test_secret_forms_make_no_difference_to_the_other_players_frames(seed):
    quiet, busy = (ta.Room(ta.Game(meeting.Rules(), manual=True)) for _ in range(2))
    rng = Random(seed)
    for room in (quiet, busy):
        room.game.enter(3, 2, 4)
    for _ in range(25):
        line = any_line(busy.frame("german"), rng)
        if "done" not in line and not line.startswith("fix"):
            do(busy, "german", line)
        line = any_line(quiet.frame("american"), rng)
        assert ta.to_data(do(busy, "american", line)) == ta.to_data(do(quiet, "american", line))


@pytest.mark.parametrize("seed", range(6))
def test_the_other_hand_makes_no_difference_to_a_players_frames(seed):
    hands = ("Spearheads", "Breakthrough", "Thrust Deep"), ("Infiltration", "May Day", "Advance")
    row = ("Minefields", "Berlin Suburbs", "Ninth Army", "Strong Points")
    rooms, rng = [], Random(seed)
    for hand in hands:
        game = ta.Game(berlin.Rules(), manual=True)
        game.enter("Highway", "Red Army", "Air Support", *hand, "zhukov", *row)
        game.enter("German Panic", "Heavy Firepower", "Push Forward")
        rooms.append(ta.Room(game))
    for _ in range(20):
        if rooms[0].frame("zhukov").entering:  # a real card can clash, and that is told
            break
        line = any_line(rooms[0].frame("zhukov"), rng)
        one, other = (ta.to_data(do(room, "zhukov", line)) for room in rooms)
        assert one == other
