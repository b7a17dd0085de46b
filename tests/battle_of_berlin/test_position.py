"""Positions with numbers in place of names, at a real table, and those that cannot be."""

import json
from fractions import Fraction
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.cli.main import main
from tests.support import refused

TABLE = {
    "to_act": "zhukov",
    "front_row": ["Minefields", "Ninth Army"],
    "zhukov": {"captured": 9, "hand": ["Red Army", "Advance", "Highway"]},
    "koniev": {"captured": 7, "hand": 4},
}
LINE = "to=z front=mine,ninth z.cap=9 z.hand=red army,adv,high k.cap=7 k.hand=4"


def rules(**changes):
    return berlin.Rules(position=TABLE | changes)


def test_a_typed_position_equals_its_plain_data():
    typed = berlin.Position(
        to_act="zhukov",
        front_row=["Minefields", "Ninth Army"],
        zhukov=berlin.Marshal(captured=9, hand=["Red Army", "Advance", "Highway"]),
        koniev=berlin.Marshal(captured=7, hand=4),
    )
    assert berlin.Rules(position=typed) == rules()


def test_each_seed_deals_the_rest_of_a_hand_and_only_known_cards_show():
    partly = rules(koniev={"hand": ["May Day", 3], "known": ["Spearheads"]})
    games = [ta.Game(partly, seed=seed) for seed in range(5)]
    hands = {frozenset(card.name for card in game.view("koniev").hand) for game in games}
    assert [len(hand) for hand in hands] == [4] * 5
    assert frozenset.intersection(*hands) == {"May Day", "Spearheads"}
    assert games[0].position("zhukov").koniev == berlin.Marshal(hand=4, known=("Spearheads",))
    shown = json.dumps(ta.to_data([games[0].view("zhukov"), games[0].events("zhukov")]))
    assert "May Day" not in shown


def test_a_real_table_is_asked_only_for_the_hands_that_it_sees():
    assert ta.Game(rules(), manual=True).pending.seat == "koniev"
    table = ta.Game(rules(discards=30), manual=True, unseen=["koniev"])
    assert table.pending == ta.Decision("zhukov")
    assert (table.view().deck_size, table.position().koniev.hand) == (51 - 7 - 30, 4)
    table.play("pass")
    assert set(table.outcomes().values()) == {Fraction(1, 36 - 2)}


def test_counted_discards_come_back_at_the_reshuffle_and_not_before():
    table = ta.Game(rules(discards=["May Day", 42], koniev={"hand": 4}), manual=True)
    table.enter("Spearheads", "Infiltration", "Air Support", "Thrust Deep")
    table.play("pass")
    table.enter("Strong Points", "Panzer Corps")
    with pytest.raises(ta.IllegalAction, match="discard pile"):
        table.enter("May Day")
    table.enter("Breakthrough", "May Day")
    assert table.view().deck_size == 42
    assert table.view("koniev").player("zhukov").known == ()


@pytest.mark.parametrize("unseen", [(), ("koniev",), ("zhukov", "koniev")])
@pytest.mark.parametrize("counted", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_no_real_card_is_refused_to_the_end_of_a_game(seed, counted, unseen):
    real = ta.Game(berlin.Rules(), seed=seed)
    ta.play_out(real, "random")
    moves = [at for at, step in enumerate(real.log) if step.source is None]
    start = Random(seed).choice(moves[10:35])
    data = ta.to_data(real.at(start).position())
    discards = data.pop("discards")
    data |= {"discards": len(discards)} if counted else {}
    for seat in real.rules.seats:
        hand, captured = data[seat]["hand"], data[seat].get("captured", ())
        data[seat] = {"captured": len(captured), "hand": len(hand) if seat in unseen else hand}
    table = ta.Game(berlin.Rules(position=data), manual=True, unseen=unseen)
    for step in real.log[start:]:
        if step.source is None:
            table.play(step.text)
        elif step.seat not in unseen:
            table.enter(step.text)
    assert table.pending == real.pending
    assert any(isinstance(event, berlin.events.Reshuffled) for event in table.events())
    assert ta.loads_game(table.dumps()).view() == table.view()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"discards": ["Red Army"]}, "discards: Red Army is already in zhukov.hand"),
        ({"koniev": {"captured": ["Minefields"]}}, "front_row: Minefields is already in koniev"),
        ({"koniev": {"captured": ["Garrison", 7]}}, "koniev.captured: Garrison is out of order"),
        ({"koniev": {"captured": [18, "Reichstag"]}}, "Reichstag is out of order"),
        ({"koniev": {"captured": 20}}, "koniev.captured: the game is already over"),
        ({"turn": 201}, "turn: the game is already over"),
        ({"city_row": ["Garrison"]}, "city_row: this row is empty until"),
        ({"front_row": ["Garrison"]}, "front_row: there is no Front Line card 'Garrison'"),
        ({"front_row": 5}, "front_row: a row holds at most 4"),
        ({"discards": 45}, "discards: the position needs 1 more Russian card"),
        ({"koniev": {"hand": -1}}, "koniev.hand: a number of cards cannot be -1"),
        ({"koniev": {"hand": 15}}, "koniev.hand: it can hold 14 cards"),
        ({"koniev": {"hand": [], "known": ["May Day"]}}, "koniev.hand: May Day is known"),
        ({"in_play": ["May Day"]}, "in_play: May Day is no card that draws"),
        ({"captures_this_turn": 10}, "captures_this_turn: zhukov can have made at most 9"),
        ({"phase": "start", "captures_this_turn": 1}, "phase: at the start"),
        ({"zukov": {}}, "unknown key 'zukov'"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field(changes, reason):
    with pytest.raises(ta.OptionError, match=reason):
        rules(**changes)


@attrs.frozen
class NoAdvance(ta.HouseRule):
    name = "no-advance"

    def forbid(self, view, action):
        return "not today" if "Advance" in getattr(action, "cards", ()) else None


def test_a_sample_does_not_carry_the_hidden_cards_in_its_rules():
    sample = ta.Game(rules(), seed=1).sample("koniev", seed=1)
    assert sample.rules.position.zhukov.hand == 3


def test_house_rules_apply_from_the_position():
    game = ta.Game(ta.with_house_rules(rules(), NoAdvance()), seed=1)
    refused(game, "capture Ninth Army with Red Army + Advance", "no-advance")
    assert game.position("zhukov").zhukov.captured == 9
    ta.testing.check_rules(game.rules, games=1)


def hint(capsys, *words):
    status = main(["hint", "berlin", *words, "--playouts", "20"])
    return status, "".join(capsys.readouterr())


def test_a_line_and_a_file_give_the_same_hint(tmp_path, capsys):
    path = tmp_path / "table.yaml"
    path.write_text(str(rules().position))
    status, text = hint(capsys, *LINE.split())
    assert (status, text) == hint(capsys, str(path))
    assert (status, "Hint for Zhukov" in text) == (0, True)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("to=z front=mine", "drawn by zhukov"),
        ("to=z z.hand=adv", "from the front line deck"),
        ("to=z z.hand=soviet", "could be 'Soviet Vengeance' or 'Soviet Momentum'"),
        ("to=z to=k", "to_act is given twice"),
        ("to=z z.hnad=3", "there is no field 'hnad'"),
        ("", "give a position"),
    ],
)
def test_a_hint_is_never_for_cards_that_were_made_up(line, reason, capsys):
    status, text = hint(capsys, *line.split())
    assert status == 2
    assert reason in text


def test_a_position_may_name_a_users_own_cards(tmp_path, capsys):
    cards, table = tmp_path / "cards.yaml", tmp_path / "table.yaml"
    cards.write_text(berlin.cards.CARDS_FILE.template().replace("Red Army", "Rifles"))
    table.write_text("to_act: zhukov\nfront_row: [Minefields]\nzhukov: {hand: [Rifles]}")
    assert "capture Minefields with Rifles" in hint(capsys, str(table), "--file", str(cards))[1]
    assert main(["check", str(table)]) == 1
    assert main(["check", str(table), "--file", str(cards)]) == 0
