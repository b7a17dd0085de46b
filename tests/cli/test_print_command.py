from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth, battle_of_berlin as berlin
from tabletop_aids.files import shipped_text

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("reportlab")


def pages():
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader("out.pdf").pages]


def write_meeting_file(name, old="", new=""):
    text = shipped_text("meeting_engagement_builder", name)
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def test_the_reference_is_built_from_files_and_options(cli):
    Path("tables.yaml").write_text("range_shifts: [0, 3, 5]")
    options = ("--file", "tables.yaml", "--file", "mill-outpost", "--set", "turn_limit=11")
    assert "2 pages" in cli("print", "surdu", "out.pdf", "--reference", *options)[1]
    assert "Range +0 Range +3 Range +5" in pages()[0]
    assert "After 11 turns" in pages()[1]


def test_a_ruleset_without_a_reference_says_so(cli, monkeypatch):
    monkeypatch.delattr(berlin.Rules, "forms")
    status, _, error = cli("print", "berlin", "out.pdf", "--reference")
    assert status == 2
    assert "battle_of_berlin has no reference sheet" in error
    assert not Path("out.pdf").exists()


def test_a_reference_has_no_backs(cli):
    assert "--backs is for cards" in cli("print", "berlin", "out.pdf", "--reference", "--backs")[2]


def test_forms_and_rosters_print_filled_in_at_the_users_prices(cli):
    write_meeting_file("forms.yaml")
    write_meeting_file("prices.yaml", "cost: 20", "cost: 25")
    Path("army.txt").write_text("1 Tiger\n8 Regular Infantry\n")
    given = ("--file", "forms.yaml", "--file", "prices.yaml", "--file", "army.txt")
    assert cli("print", "meeting", "out.pdf", *given, "--reference")[0] == 0
    forms, roster, reference = pages()
    assert "72 of 120 points: legal at the highest roll" in forms
    assert "Give away Massive Confusion" in forms
    assert "44 of 120 points" in roster
    assert "Sherman Tank costs 25" in reference


def test_prices_alone_give_blank_forms(cli):
    write_meeting_file("prices.yaml", "cost: 20", "cost: 25")
    assert "3 pages" in cli("print", "meeting", "out.pdf", "--file", "prices.yaml")[1]
    assert "Sherman Tank 25 4" in pages()[0]


@pytest.mark.filterwarnings("default::tabletop_aids.FileWarning")
def test_an_illegal_army_is_printed_with_a_warning(cli):
    write_meeting_file("forms.yaml")
    status, _, error = cli(
        "print", "meeting", "out.pdf", "--file", "forms.yaml", "--set", "build_points=50"
    )
    assert status == 0
    assert all("costs 67 points, and 50 may be spent" in text for text in (error, *pages()))


def test_a_mistake_in_the_forms_is_named_and_nothing_printed(cli):
    write_meeting_file("forms.yaml", "Supply 1", "Suply 9")
    status, _, error = cli("print", "meeting", "out.pdf", "--file", "forms.yaml")
    assert status == 2
    assert "Suply 9" in error
    assert not Path("out.pdf").exists()


def test_an_owner_of_combat_cards_gets_only_the_amendments(cli):
    assert "--amendments" in cli("print", "combat-cards", "out.pdf", "--reference")[1]
    assert cli("print", "combat-cards", "out.pdf", "--amendments", "--set", "cavalry=true")[0] == 0
    (page,) = pages()
    assert "7. Cavalry" in page
    assert not [word for word in ("Hill Farm", "stand-in", "*") if word in page]


def test_an_offset_may_start_with_a_minus(cli):
    assert cli("print", "ainsworth", "out.pdf", "--backs", "--back-offset", "-1.5,2")[0] == 0
    ta.print_cards(ainsworth.Rules(), "same.pdf", backs=True, back_offset=(-1.5, 2))
    assert Path("out.pdf").read_bytes() == Path("same.pdf").read_bytes()


def test_the_files_among_the_pictures_are_never_replaced(cli):
    Path("art").mkdir()
    pytest.importorskip("PIL.Image").new("RGB", (4, 4)).save("art/Tiger.png")
    Path("art/credits.txt").write_text("mine")
    for name in ("art/Tiger.png", "art/credits.txt"):
        assert "is an input" in cli("print", "ainsworth", name, "--pictures", "art", "--force")[2]
    for _ in range(2):
        status, _, errors = cli("print", "ainsworth", "art/cards.pdf", "--pictures", "art")
        assert (status, "'Typhoon'" in errors, "'Tiger'" in errors) == (0, True, False)
