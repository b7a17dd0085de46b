import functools

import attrs
import pytest

from tabletop_aids.files import FileKind, loads_card_list, recognise


@attrs.frozen
class Weapon:
    name: str
    shots: int


@attrs.frozen
class Armoury:
    name: str
    weapons: tuple[Weapon, ...]


@pytest.fixture
def kinds(scenario):
    return [
        FileKind(name, "", functools.partial(loads_card_list, shape), str, shape)
        for name, shape in (("scenario", scenario), ("armoury", Armoury))
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("name: Hill #3\nweapons: []", "armoury"),
        ("name: a\ntarget: 2\naxis: []", "scenario"),
        ("name: a\nweapons: [{shot: x}]\nextra: 1", "armoury"),
        ("name: a\nweapons: [{\n", "armoury"),
        ("wepons: []", "armoury"),
        ("x-a: 1\nX-b: 2\nweapons: [{\n", "armoury"),
        ("name,shots,artist\nRifle,x,me", "armoury"),
        ("deck,name,attack\naxis,a,x", "scenario"),
    ],
)
def test_a_kind_is_known_despite_mistakes_and_without_warnings(kinds, text, name):
    assert recognise(kinds, text).name == recognise(kinds[::-1], text).name == name


@pytest.mark.parametrize("text", ["", "Dear Anna,\nhello", "name: a\nversion: 1\nauthor: b"])
def test_an_unknown_file_is_told_the_kinds(kinds, refused, text):
    assert "scenario and armoury" in str(refused(recognise, kinds, text))


def test_a_spare_key_is_ignored_in_either_case():
    assert loads_card_list(Armoury, "X-Note: 1\nname: a\nweapons: []") == Armoury("a", ())
