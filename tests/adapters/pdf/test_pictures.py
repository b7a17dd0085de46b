import struct
import zlib

import pytest

from tabletop_aids import print_cards
from tabletop_aids.display import CardFace
from tabletop_aids.errors import FileError, FileWarning, OptionError

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("reportlab")
Image = pytest.importorskip("PIL.Image")


@pytest.fixture(autouse=True)
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "art").mkdir()
    return tmp_path / "art"


def draw(art, *names):
    """Save pictures that are told apart by their widths: 10, 20 and so on."""
    for number, name in enumerate(names, 1):
        Image.new("RGB", (10 * number, 10)).save(art / name)


def printed(*cards):
    """Print some cards, and give the pictures that are drawn on the first page, in order."""
    faces = [CardFace(card) if isinstance(card, str) else card for card in cards]
    print_cards(faces, "out.pdf", pictures="art")
    page = pypdf.PdfReader("out.pdf").pages[0]
    drawn = [names[0] for names, step in page.get_contents().operations if step == b"Do"]
    return [page.images[name].image for name in drawn]


@pytest.mark.parametrize(
    ("card", "file"),
    [
        ("Tiger", "TIGER.JPG"),
        ("Panzerjäger", "Panzerja\u0308ger.png"),
        ("Panzerjäger", "panzerjager.jpeg"),
        ("Panzer\u00adjäger", "Panzerjaeger.png"),
        ("Ułani", "ulani.png"),
        ("T-34/76", "T-34_76.png"),
        ('Fire: "now"?', "fire now.png"),
        ("Катюша", "катюша.png"),
    ],
)
def test_a_file_need_not_spell_the_name_exactly(art, card, file):
    draw(art, file)
    (art / f"._{file}").write_text("left by macOS")
    assert len(printed(card)) == 1


def test_the_closest_name_gets_the_picture(art):
    draw(art, "Go!.png", "Go.png", "allies-tank.png", "Tank.png")
    cards = "Go", "Go!", CardFace("Tank", "Axis"), CardFace("Tank", "Allies")
    assert [picture.width for picture in printed(*cards)] == [20, 10, 40, 30]


@pytest.mark.parametrize(
    ("files", "message"),
    [(["Go!.png", "go!.jpg"], "both named after 'Go!'"), (["go.png"], "for 'Go!' or 'Go.'")],
)
def test_a_doubtful_match_is_refused(art, files, message):
    draw(art, *files)
    with pytest.raises(FileError, match=message):
        printed("Go!", "Go?")


def test_cards_without_a_picture_are_listed_and_a_name_is_no_path(art):
    draw(art, "../secret.png", "Tigre.png")
    with pytest.warns(FileWarning, match=r"for 'Tiger' and '\.\./secret'.*'Tigre\.png'"):
        assert printed("Tiger", "Tiger", "../secret") == []


def test_a_picture_is_stored_once(art):
    draw(art, "Tiger.png")
    assert len(printed(*["Tiger"] * 20)) == 9
    assert (art.parent / "out.pdf").read_bytes().count(b"/Subtype /Image") == 1


def test_a_photograph_is_turned_upright_and_made_smaller(art):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was held on its side
    Image.new("RGB", (2000, 1000)).save(art / "Tiger.jpg", exif=exif)
    assert printed("Tiger")[0].size == (400, 800)


@pytest.mark.parametrize(
    ("mode", "colour", "file", "options", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "a.png", {}, (255, 255, 255)),
        ("P", 0, "a.png", {"transparency": 0}, (255, 255, 255)),
        ("I;16", 128 * 257, "a.png", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "a.jpg", {}, (255, 0, 0)),
    ],
)
def test_colours_are_kept(art, mode, colour, file, options, expected):
    Image.new(mode, (8, 8), colour).save(art / file, **options)
    assert printed("a")[0].convert("RGB").getpixel((4, 4)) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("side", [8001, 10_000, 60_000])
def test_a_huge_picture_is_refused_before_it_is_unpacked(art, side):
    draw(art, "a.png")
    data = (art / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    (art / "a.png").write_bytes(
        data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    )
    with pytest.raises(FileError, match=r"a\.png.*limit of 64,000,000 pixels"):
        printed("a")


@pytest.mark.parametrize("file", ["a.png", "a.jpg"])
@pytest.mark.parametrize("kept", [0, 0.6])
def test_a_damaged_picture_is_named_and_nothing_is_written(art, file, kept):
    Image.radial_gradient("L").save(art / file)
    data = (art / file).read_bytes()
    (art / file).write_bytes(data[: int(len(data) * kept)])
    with pytest.raises(FileError, match=f"{file}.*damaged"):
        printed("a")
    assert not (art.parent / "out.pdf").exists()


def test_a_picture_is_not_replaced_and_the_folder_must_exist(art):
    draw(art, "a.png")
    with pytest.raises(OptionError, match="one of the pictures"):
        print_cards([CardFace("a")], "art/a.png", pictures="art")
    with pytest.raises(FileError, match="cannot read the folder"):
        print_cards([CardFace("a")], "out.pdf", pictures="arts")
