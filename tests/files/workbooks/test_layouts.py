"""A hobbyist's layouts: a sheet for each deck, sections, merged headers and own names."""

import attrs
import openpyxl
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, battle_of_berlin as berlin, kit
from tabletop_aids.cli.main import main

HEADER = ["Card", "Atk", "Defence", None, None, "Command", "Qty"]
ROWS = [["Scouts", 2, 2, 2, 2, "-", 3], ["Push", "-", "-", "-", "-", 3, 2]]
TABLE = [HEADER, *ROWS]
TARGET = ["Target", 4]
DECK = (
    ainsworth.CombatCard("Scouts", 2, (2, 2, 2), copies=3),
    ainsworth.CommandCard("Push", 3, copies=2),
)
PLAIN = ainsworth.Scenario(target=4, axis=DECK, allies=DECK)
KURSK = attrs.evolve(PLAIN, name="Kursk", axis_name="German", allies_name="Soviet")


def whole(target):
    rows = [[side, *row] for side in ("axis", "allies") for row in ROWS]
    return [["target", target], ["Side", *HEADER], *rows]


@pytest.fixture
def save(tmp_path):
    def call(sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return str(tmp_path / "book.xlsx")

    return call


@pytest.mark.parametrize(
    ("sheets", "expected"),
    [
        ({"Axis": [TARGET, *TABLE], "Allies": [TARGET, *TABLE]}, PLAIN),
        ({"Allies deck": [TARGET, *TABLE], "AXIS": [["Axis deck"], *TABLE]}, PLAIN),
        ({"Axis": TABLE, "Allies": TABLE, "Misc": [TARGET], "Club": [["Name", "Phone"]]}, PLAIN),
        ({"Axis": [HEADER, [None, None, 1, 2, 3], *ROWS], "Allies": [TARGET, *TABLE]}, PLAIN),
        ({"Soviet": [TARGET, *TABLE], "German": [["Kursk - German deck"], *TABLE]}, KURSK),
        ({"Settings": [["Title", "Kursk"], TARGET], "German": TABLE, "Soviet": TABLE}, KURSK),
        ({"All": [["Kursk"], TARGET, HEADER, ["German"], *ROWS, ["Soviet"], *ROWS]}, KURSK),
        ({"All": [["Kursk"], TARGET, ["German"], *TABLE, ["Soviet"], *TABLE]}, KURSK),
        ({"All": [["Germany, 1945"], *whole(4)]}, attrs.evolve(PLAIN, name="Germany, 1945")),
        ({"All": [*whole(4)[:3], ["Orders, if any"], *whole(4)[3:]]}, PLAIN),
        (
            {"Red": [["Allies name", "Red"], TARGET, *TABLE], "Axis": TABLE},
            attrs.evolve(PLAIN, allies_name="Red"),
        ),
    ],
    ids=range(11),
)
def test_layouts(save, sheets, expected):
    assert ainsworth.load_scenario(save(sheets)) == expected


@pytest.mark.parametrize(
    ("sheets", "warning"),
    [
        ({"Axis": [TARGET, *TABLE], "Allies": TABLE, "Spare": TABLE}, "'Spare': this sheet looks"),
        ({"German": TABLE, "Axis": [TARGET, *TABLE], "Allies": TABLE}, "'German': this sheet"),
        ({"German": whole(4), "Soviet": whole(5)}, "'Soviet': this sheet looks.*--sheet"),
        (
            {"Axis": [TARGET, *TABLE], "Allies": [*TABLE[:2], *[[*ROWS[1][:-1], "-"]] * 2]},
            "the dash was read as 1 copy",
        ),
        ({"All": whole(4), "Ideas": [["Target", 9]]}, "'Ideas': .* was ignored"),
        ({"Axis": [TARGET, *TABLE, ["Tiger"]], "Allies": TABLE}, "section's title: 'Tiger'"),
    ],
)
def test_what_is_left_out_is_named(save, sheets, warning):
    with pytest.warns(ta.FileWarning, match=warning):
        assert ainsworth.load_scenario(save(sheets)) == PLAIN


@pytest.mark.filterwarnings("ignore::tabletop_aids.errors.FileWarning")
@pytest.mark.parametrize(
    ("others", "message"),
    [
        ({"Allies": [*TABLE, ["Gun", 1, 1, "?", 1]]}, "sheet 'Allies', cell D4: Defence must be"),
        ({"Allies": [["target", 5], *TABLE]}, "cell B1: target is given twice, as '4' and '5'"),
        ({"Reds": TABLE}, "no row for 'allies'. Nothing was read from the sheet 'Reds'"),
    ],
)
def test_errors_name_their_sheet(save, refused, others, message):
    path = save({"Axis": [TARGET, *TABLE], **others})
    assert message in str(refused(ainsworth.load_scenario, path))


def test_a_sheet_can_be_chosen(save, refused, capsys):
    path = save({"Old": whole(4), "New": whole(5)})
    assert ainsworth.load_scenario(path, sheet="new").target == 5
    assert "'Old' and 'New'" in str(refused(ainsworth.load_scenario, path, sheet="Newer"))
    assert main(["check", path, "--sheet", "New"]) == 0
    assert main(["simulate", "ainsworth", "--file", path, "--sheet", "Newer"]) == 2
    assert "there is no sheet 'Newer'" in capsys.readouterr().err


def test_other_games_have_a_sheet_for_each_deck_too(save):
    names = ("Russian", "Front line", "City defense", "Objectives")
    cards = berlin.load_cards(save({n: [["Title", "Force"], [n, len(n)]] for n in names}))
    assert (cards.front_line[0].force, cards.city_defense[0].force) == (10, 12)

    @attrs.frozen
    class Cards(kit.CardList):
        goods: tuple[kit.Card, ...]
        events: tuple[kit.Card, ...]

    path = save({"Goods": [["Card", "Qty"], ["Goat"]], "Events": [["Card", "Qty"], ["Rain", 2]]})
    assert Cards.load(path) == Cards((kit.Card("Goat"),), (kit.Card("Rain", copies=2),))


def test_dashes_between_numbers_are_no_date(refused):
    text = "target,4\nSide,Card,Atk,Def,Command,Qty\n" + "".join(
        f"{side},Scouts,2,2-2-2,,3\n{side},Push,,,3,2\n" for side in ("axis", "allies")
    )
    assert ainsworth.loads_scenario(text) == PLAIN
    for date in ("02-02-02", "2-2-2002"):
        refused(ainsworth.loads_scenario, text.replace("2-2-2", date))


def test_the_sides_names_reach_people_and_come_back_from_files():
    deck = "\n- {name: Scouts, attack: 2, defence: [2, 2, 2], copies: 3}"
    deck += "\n- {name: Push, command: 3, copies: 2}"
    text = f"name: Kursk\ntarget: 4\nGerman: {deck}\nSoviet: {deck}"
    rules = ainsworth.Rules(scenario=ainsworth.loads_scenario(text))
    assert (rules.scenario, rules.seats) == (KURSK, ("axis", "allies"))
    assert {face.deck for face in rules.card_faces()} == {"German", "Soviet"}
    game = ta.Game(rules, seed=1)
    for shown in (game.view(), rules.forms()["reference"], KURSK):
        assert "Soviet" in str(shown)
        assert not {"axis", "allies"} & set(str(shown).lower().split())
    assert ta.loads_game(game.dumps()).rules == rules
    kind = rules.file_kinds()[0]
    assert "\nSoviet,Push" in kind.to_csv(text)
    assert kind.loads(kind.to_csv(text), None) == KURSK
    with pytest.raises(ta.OptionError, match="both sides"):
        attrs.evolve(PLAIN, axis_name="allies")


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ("Guns 1,200,5", "'Guns 1,200' was read as two cells"),
        ("Guns, 2,5", "'Guns, 2' was read as two cells"),
        ('"Guns 1",200,5', None),
        ("T-34,200,5", None),
    ],
)
def test_a_comma_that_may_belong_to_a_cell(recwarn, row, doubt):
    rest = "front_line,T,5,6\ncity_defense,B,6,4\nobjectives,R,9\n"
    berlin.loads_cards(f"Deck,Name,Force,Copies\nrussian,{row}\n{rest}")
    assert [doubt in str(each.message) for each in recwarn] == [True] * bool(doubt)
