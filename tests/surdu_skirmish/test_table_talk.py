"""What people at a measured table type and are told."""

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tabletop_aids.display import to_text
from tabletop_aids.room.news import folded_news
from tests.rooms import done, notices, number
from tests.surdu_skirmish.measured import RULES, at

METRIC = attrs.evolve(RULES, centimetres=True)


def test_split_fire_names_the_wounds_of_every_target():
    frame = done(ta.Room(at()), "red", "fire 2 at Anton 5 and 3 at Bruno 5; 46; 1; 47; 22")
    assert "In Anton, figure 1 is out." in folded_news(frame.news)
    assert "In Bruno, figure 2 is wounded (2 endurance left)." in folded_news(frame.news)


@pytest.mark.parametrize("rules", [RULES, surdu.Rules()])
def test_after_a_miss_no_older_volley_is_news(rules):
    room, seat, far = ta.Room(at(rules)), rules.seats[0], "" if rules.scenario.places else " 30"
    done(room, seat, f"fire 2 at Anton{far}; 30; 1")
    done(room, ta.REFEREE, "1")
    folded = folded_news(done(room, seat, f"fire 2 at Bruno{far}; 3").news)
    assert "fired at Bruno" in folded
    assert "Anton" not in folded


def test_a_range_button_says_up_to_and_the_distance_is_shown_before_the_cover():
    room = ta.Room(at())
    menu = done(room, "red", "fire 2 at Anton").menu
    assert "up to 12" in [item.text for item in menu]
    asked = "What is the cover of Anton, 12 inches away{}? First give whatever spoils the aim."
    assert done(room, "red", "up to 12").prompt == asked.format("")
    assert done(room, "red", "smoke").prompt == asked.format(", with smoke")


def test_a_target_on_the_map_is_described_before_it_is_fired_at():
    rules = surdu.Rules()
    said = rules.describe_choice(at(rules).view(), ("fire", "Anton"))
    assert said.endswith("Distance: 32 inches. Cover: trees.")  # from West Wood to Orchard


def test_an_undo_or_a_fix_says_what_to_do_with_the_miniatures():
    room = ta.Room(at())
    done(room, "red", "fire 2 at Anton 5; 46; 1")
    done(room, ta.REFEREE, f"fix {number(room, 'red', '1 (')} 2")
    assert notices(room, "blue")[-1].endswith(
        "Stand up Anton's figure 1, which has endurance 3. Tip over Anton's figure 2."
    )
    room.game.undo()
    assert "Stand up Anton's figure 2" in notices(room, "blue")[-1]


@pytest.mark.parametrize(
    ("rules", "typed", "inches"),
    [
        (RULES, "17,5", 17.5),
        (RULES, "17,5, wall", 17.5),
        (RULES, "45cm", 18),
        (METRIC, "45", 18),
        (METRIC, "42,5 cm wall", 17),
        (METRIC, '17"', 17),
        (METRIC, "17 inches wall", 17),
    ],
)
def test_distances_as_people_type_them(rules, typed, inches):
    game = at(rules)
    game.play(f"fire 2 at Anton {typed}")
    assert ta.loads_game(game.dumps()).view().volleys[0].distance == inches


def test_a_game_in_centimetres_never_speaks_of_inches():
    room = ta.Room(at(METRIC))
    frames = [done(room, "red", line) for line in ("rules", "fire 1,2 at Anton", "60", "open", "3")]
    texts = [f"{f.prompt} {f.reply} {to_text(f.view.panel())}" for f in frames]
    said = " ".join([*texts, *map(str, room.game.events())])
    assert "inch" not in said
    assert "reaches only 45 cm" in said
    assert room.game.view().volleys[0].shots[0].range_shift == 1  # 60 cm is 24 inches
    ta.testing.check_rules(attrs.evolve(METRIC, turn_limit=1), games=1)


def test_centimetres_need_a_measured_table():
    with pytest.raises(ta.OptionError, match="measured table"):
        surdu.Rules(centimetres=True)
