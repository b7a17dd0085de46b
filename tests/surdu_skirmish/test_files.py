"""Users' own cards, tables and scenarios."""

import pytest

import tabletop_aids as ta
from tabletop_aids import files, surdu_skirmish as surdu

KINDS = {kind.name: kind for kind in surdu.Rules().file_kinds()}


@pytest.mark.parametrize("name", [name for name in KINDS if name != "surdu-position"])
def test_each_template_is_the_default_is_marked_as_ours_and_is_recognised(name):
    kind, text = KINDS[name], KINDS[name].template()
    assert kind.loads(text, None) == getattr(surdu.Rules(), kind.option)
    assert "OUR STAND-IN" in text
    assert files.recognise(KINDS.values(), text) is kind


def test_decks_read_from_csv(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("Number;Row;Location;Wound;Figure\n7;h h m;Head;Wound (-);\n9;M;arm;stun;2\n")
    assert surdu.load_action_deck(path).cards == (
        surdu.ActionCard(7, "HHM", "Head", "wound(-)"),
        surdu.ActionCard(9, "M", "arm", "stun", figure=2),
    )
    deck = surdu.loads_activation_deck("end_cards,2\nnumber,quality,copies\n1,,3\n1,Elite,\n")
    assert ([card.name for card in deck.cards], len(deck)) == (["1", "1 elite"], 6)


def test_one_table_can_be_swapped_alone():
    tables = surdu.loads_tables("covers: [{name: Trees, protection: 3, protects: [HEAD]}]")
    assert tables.weapons == surdu.Tables().weapons
    assert surdu.shot_odds("rifle", 1, 6, "trees", tables=tables)["stun"] > 0
    with pytest.raises(ta.OptionError, match="Lane: in the tables, there is no cover 'hedge'"):
        surdu.Rules(tables=tables)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("cards", "number: 2,", "number: 1,", "used twice"),
        ("cards", "number: 2, row: ", "number: 2, row: X", "H for a hit"),
        ("cards", "wound: incapacitate", "wound: kill", "'kill'"),
        ("tables", "[3, 6, 9]", "[6, 3]", "must rise"),
        ("tables", "[3, 6, 9]", "[3, 6, 9, 12]", "range_shifts"),
        ("tables", "protects: []", "protects: [hed]", "'head'"),
        ("tables", "[head, shoulder", "[head, Head, shoulder", "used twice"),
        ("tables", "name: smoke, shift: 2", "name: smoke, shift: -2", "from 0 to 100"),
        ("activation", "number: 2, copies", "number: 7, copies", "from 1 to 6"),
        ("activation", "number: 2, copies", "number: 1, copies", "list it once"),
        ("scenario", "[Lane, Barn]", "[Lane, Bran]", "'Barn'"),
        ("scenario", "[Lane, Barn]", "[Lane, west wood]", "given twice"),
        ("scenario", "[Lane, Barn]", "[Lane, Lane]", "two different"),
        ("scenario", "inches: 32", "inches: -1", "from 0 to 10,000"),
        ("scenario", "place: Orchard", "place: Lane", "both forces"),
        ("scenario", "name: Anton", "name: able", "used twice"),
        ("scenario", "[submachine gun,", "[{endurance: 0},", "at least 1"),
    ],
)
def test_a_mistake_is_reported_on_its_line(name, old, new, words):
    kind = KINDS[f"surdu-{name}"]
    text = kind.template()
    with pytest.raises(ta.FileError, match=words) as caught:
        kind.loads(text.replace(old, new, 1), None)
    assert caught.value.line == text.count("\n", 0, text.index(old)) + 1


def test_a_check_lists_names_that_the_shipped_tables_lack():
    kind = KINDS["surdu-scenario"]
    scenario = surdu.loads_scenario(kind.template().replace("submachine gun", "bow"))
    assert [problem.rule for problem in kind.problems(scenario)] == ["not-in-tables"] * 2
