import itertools
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tabletop_aids.adapters.pdf import print_cards, print_forms
from tabletop_aids.display import (
    Bar,
    Bars,
    Box,
    CardFace,
    Cards,
    Drawable,
    Facts,
    Panel,
    Table,
    Text,
)
from tabletop_aids.errors import FileError, MissingExtra, OptionError
from tests.toys import Duel

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("reportlab")
matplotlib = pytest.importorskip("matplotlib")
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.pdf"


def texts(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def placed(path, page=0):
    """List each text on a page with where it starts, from the bottom left."""
    found = []

    def visit(text, _, matrix, *__):
        if text.strip():
            found.append((text.strip(), matrix[4], matrix[5]))

    pypdf.PdfReader(path).pages[page].extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("Letter", (612, 792))])
def test_nine_poker_cards_to_a_page_between_cut_marks(path, paper, size):
    assert print_cards([CardFace("Tank", "Axis")] * 10, path, paper=paper) == 2
    assert [(text.count("Tank"), text.count("Axis")) for text in texts(path)] == [(9, 9), (1, 1)]
    page = pypdf.PdfReader(path).pages[0]
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx(size)
    starts = {
        (round(x, 1), round(y, 1))
        for (x, y), _ in filter(lambda step: step[1] == b"m", page.get_contents().operations)
    }
    for column, row in itertools.product(range(4), (0, 3)):
        corner = size[0] / 2 + (column - 1.5) * 2.5 * 72, size[1] / 2 + (row - 1.5) * 3.5 * 72
        assert any(start == pytest.approx(corner, abs=0.1) for start in starts)


def test_backs_are_mirrored_and_name_only_the_deck(path):
    cards = [CardFace(f"Card {deck}", deck) for deck in "ABCD"]
    assert print_cards(cards, path, paper="letter", backs=True) == 2
    slots = {text: ((x - 36) // 180, (774 - y) // 252) for text, x, y in placed(path, 1)}
    assert slots == {"A": (2, 0), "B": (1, 0), "C": (0, 0), "D": (2, 1)}


def test_the_backs_of_a_deck_do_not_tell_its_suits(path):
    def backs(suit):
        print_cards([CardFace("a", "Deck"), CardFace("a", "Deck", suit)], path, backs=True)
        return pypdf.PdfReader(path).pages[1].get_contents().get_data()

    assert backs(0) == backs(1)


def test_the_longest_texts_stay_on_their_card(path):
    face = CardFace("W" * 100, "D" * 100, 0, "12", "force", (Box("1"),) * 3, note="note " * 120)
    print_cards([face], path, paper="letter")
    found = placed(path)
    assert all(45 < x < 207 and 531 < y < 765 for _, x, y in found)
    whole = "".join(text for text, _, _ in found)
    assert (whole.count("W"), whole.count("D"), whole.count("note")) == (100, 100, 120)
    # A centred line that starts inside the frame ends inside it, and none lies on another.
    heights = [y for text, _, y in found if text[0] in "WnD"]
    assert all(upper - lower > 4 for upper, lower in itertools.pairwise(heights))


@pytest.mark.parametrize(
    "name", ["Żołnierze", "Győző Dvořák", "Việt Ștefan", "Гвардия", "<b>&amp;</i>"]
)
def test_names_print_as_they_are(path, name):
    print_cards([CardFace(name)], path)
    assert name in texts(path)[0]


def test_loose_accents_join_their_letters(path):
    print_cards([CardFace("Cafe\u0301")], path)
    assert "Café" in texts(path)[0]


def test_every_missing_character_is_named_and_the_old_file_kept(path):
    path.write_text("old")
    cards = [CardFace("Fine"), CardFace("Tank", note="戦車"), CardFace("Gun", note="戦砲")]
    with pytest.raises(OptionError, match="--font") as caught:
        print_cards(cards, path)
    assert str(caught.value).startswith(
        "the font lacks '戦' (U+6226) and '車' (U+8ECA) in the card 'Tank'; "
        "'砲' (U+7832) in the card 'Gun'."
    )
    with pytest.raises(OptionError, match="; and 60 more"):
        print_cards([CardFace(chr(0x4E00 + index)) for index in range(100)], path)
    with pytest.raises(OptionError, match=r"'戦' \(U\+6226\) in the form 'Bill'"):
        print_forms(Panel("Bill", (Table((), (("戦",),)),)), path)
    assert path.read_text() == "old"


def test_a_users_font_adds_characters(path):
    cards = [CardFace("Ⓐ Гвардия")]
    with pytest.raises(OptionError, match="Ⓐ"):
        print_cards(cards, path)
    print_cards(cards, path, font=FONTS / "STIXGeneral.ttf")
    assert "Ⓐ" in texts(path)[0]


def test_a_bad_font_is_a_file_error(path, tmp_path):
    cut = tmp_path / "cut.ttf"
    cut.write_bytes((FONTS / "DejaVuSans.ttf").read_bytes()[:500])
    for font in (cut, tmp_path, tmp_path / "absent.ttf"):
        with pytest.raises(FileError, match="font") as caught:
            print_cards([CardFace("a")], path, font=font)
        assert caught.value.path == str(font)


def rules_with(**hooks):
    return type("Printable", (Duel,), hooks)()


def test_rules_cards_and_faces_give_the_same_bytes(path):
    face = CardFace("Tank", lines=(("action", "Move"),))
    written = set()
    for cards in (
        [face],
        iter([SimpleNamespace(face=lambda: face)]),
        rules_with(card_faces=lambda self: [face]),
    ):
        print_cards(cards, path)
        written.add(path.read_bytes())
    assert len(written) == 1


@pytest.mark.parametrize(
    ("cards", "options", "message"),
    [
        ([], {}, "no cards"),
        ("berlin", {}, "rules that have cards"),
        ([CardFace("a"), "b"], {}, "card 2 must be"),
        ([CardFace("a", value=3)], {}, "card 1 must hold texts"),
        (itertools.repeat(CardFace("a")), {}, "limit of 10,000"),
        ([CardFace("a", lines=(("b", "c"),) * 40)], {}, "more text than fits"),
        ([CardFace("שלום")], {}, "right-to-left"),
        ([CardFace("टैंक")], {}, "joined or stacked"),
        ([CardFace("ລົດຖັງ")], {}, "joined or stacked"),  # the default font has these letters
        ([CardFace("a")], {"paper": "a5"}, "'a4' or 'letter'"),
        ([CardFace("a")], {"backs": "no"}, "True or False"),
        ([CardFace("a")], {"font": 3}, "font must be"),
    ],
)
def test_bad_cards_and_options_are_refused(path, cards, options, message):
    with pytest.raises(OptionError, match=message):
        print_cards(cards, path, **options)
    assert not path.exists()


def test_without_reportlab_the_extra_is_named(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    with pytest.raises(MissingExtra, match="pdf"):
        print_cards([CardFace("a")], path)


def test_each_form_starts_a_page(path):
    class Roster(Drawable):
        def panel(self):
            return Panel("Roster", (Facts((("Player", ""), ("Cost", "61"))),))

    rules = rules_with(forms=lambda self: {"a": Panel("Blank", (Text("<b>Sign"),))})
    other = Panel(
        "Other",
        (Panel("Inner", (Cards("Hand", (CardFace("Tank"),)), Bars("", (Bar("x", 1, "9"),)))),),
    )
    assert print_forms([rules, Roster(), other], path) == 3
    blank, roster, rest = (text.split() for text in texts(path))
    assert blank == ["Blank", "<b>Sign"]
    assert roster == ["Roster", "Player", "Cost", "61"]
    assert rest[:7] == ["Other", "Inner", "Hand", "Card", "Tank", "x", "9"]


def test_a_long_form_has_room_to_write_and_repeats_its_headers(path):
    table = Table(("Unit", "Count"), tuple((f"unit{n}", "") for n in range(50)), form=True)
    assert print_forms(Panel("Form", (table,)), path) == 2
    assert [text.count("Count") for text in texts(path)] == [1, 1]
    assert "".join(texts(path)).count("unit") == 50
    heights = [y for text, _, y in placed(path) if text.startswith("unit")]
    assert heights[0] - heights[1] >= 7 / 25.4 * 72


def test_a_cell_taller_than_a_page_is_not_cut_off(path):
    pages = print_forms(Panel("", (Table(("Rule",), (("line\n" * 100,),)),)), path)
    found = [each for page in range(pages) for each in placed(path, page)]
    assert sum(text == "line" for text, _, _ in found) == 100
    assert min(y for _, _, y in found) > 40


@pytest.mark.parametrize(
    "forms", [[], "meeting", 3, [3], Panel("", (Table(("a",) * 25, ()),)), Panel("", (3,))]
)
def test_bad_forms_are_refused(path, forms):
    with pytest.raises(OptionError):
        print_forms(forms, path)
    assert not path.exists()


def test_an_offset_moves_only_the_backs(path):
    def places(**options):
        print_cards([CardFace("Tank", "Axis")], path, backs=True, **options)
        return placed(path, 0), placed(path, 1)

    faces, ((_, x, y),) = places()
    same, ((_, moved_x, moved_y),) = places(back_offset=(2.54, -5.08))  # 0.1 and 0.2 inches
    assert same == faces
    assert (moved_x - x, moved_y - y) == pytest.approx((7.2, 14.4), abs=0.01)
    with pytest.raises(OptionError, match="backs=True"):
        print_cards([CardFace("Tank")], path, back_offset=(1, 0))


@pytest.mark.parametrize("offset", [(11, 0), (0, float("nan")), "12", (1,), 1, ("1", "2")])
def test_a_bad_offset_is_refused(path, offset):
    with pytest.raises(OptionError, match="two numbers of millimetres"):
        print_cards([CardFace("Tank")], path, backs=True, back_offset=offset)


def test_names_break_after_hyphens_and_hide_soft_ones(path):
    names = "Panzer-Grenadier-Lehr-Regiment-Stab", "Panzer\u00adjäger", "Fallschirm\u00adpioniere"
    print_cards(map(CardFace, names), path)
    lines = [
        "Panzer-",
        "Grenadier-Lehr-",
        "Regiment-Stab",
        "Panzerjäger",
        "Fallschirm-",
        "pioniere",
    ]
    assert [text for text, *_ in placed(path)] == lines
