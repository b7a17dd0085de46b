import os
from pathlib import Path

import pytest

from tabletop_aids.errors import FileWarning
from tabletop_aids.files import clean_text, read_text, write_text

TEXT = "name: Führer’s Guard\ntarget: 20\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and devices")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cards.yaml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_declared_encodings_and_any_line_ends(file, encoding, end):
    file.write_bytes(TEXT.replace("\n", end).encode(encoding))
    assert read_text(file) == TEXT


@pytest.mark.parametrize("encoding", ["Windows-1252", "UTF-16-LE", "UTF-16-BE"])
def test_a_guessed_encoding_warns_at_the_callers_line(file, encoding):
    file.write_bytes(TEXT.encode(encoding))
    with pytest.warns(FileWarning, match=f"cards.yaml: .*{encoding}") as caught:
        assert read_text(file) == TEXT
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (b"PK\x03\x04rest", "workbook"),
        (b"\xd0\xcf\x11\xe0rest", "workbook"),
        (b"a binary file with a \x00 in it", "not-text"),
        (b"a byte that no encoding has: \x81", "encoding"),
        (TEXT.encode("utf-16")[:-1], "encoding"),
        (b"a" * (256 * 1024 + 1), "too-large"),
    ],
    ids=range(6),
)
def test_what_is_no_sound_text_is_refused(file, refused, data, rule):
    file.write_bytes(data)
    error = refused(read_text, file)
    assert (error.problems[0].rule, error.path) == (rule, str(file))


def test_a_workbook_is_known_by_its_extension(tmp_path, refused):
    (tmp_path / "cards.XLSX").write_text("anything")
    assert "as CSV" in str(refused(read_text, tmp_path / "cards.XLSX"))


def test_the_size_limit_is_exact_and_named(file, refused):
    file.write_bytes(b"a" * 256 * 1024)
    assert len(read_text(file)) == 256 * 1024
    assert "256 KiB" in str(refused(clean_text, "a" * (256 * 1024 + 1)))


@posix_only
def test_an_endless_file_is_refused(refused):
    assert "256 KiB" in str(refused(read_text, "/dev/zero"))


def test_bad_paths(tmp_path, refused):
    assert "no such file" in str(refused(read_text, tmp_path / "none"))
    assert "folder" in str(refused(read_text, tmp_path))
    assert "folder does not exist" in str(refused(write_text, tmp_path / "a" / "b", ""))
    for path in (None, 0, b"x", "", "a\0b", "name: x\ntarget: 2", "x" * 5000, tmp_path):
        refused(read_text, path)
        refused(write_text, path, "")


def test_clean_text(refused):
    assert clean_text("\ufeffa\u00a0b\r\nc\u202fd\r") == "a b\nc d\n"
    assert clean_text("```yaml\na: 1\n```\n") == "\na: 1\n"
    assert "expected text" in str(refused(clean_text, Path("cards.yaml")))


def test_a_file_keeps_its_no_break_spaces(file):
    write_text(file, "a\u00a0b\n")
    assert read_text(file) == "a\u00a0b\n"


@pytest.mark.parametrize("text", ["„Groß“", "«CAFÉ»", "« café\u00a0»", "”PÅ”", "Süß…", "“AMANHÃ”"])
def test_windows_1252_that_holds_valid_utf_8_by_accident(file, text):
    file.write_bytes(text.encode("cp1252"))
    with pytest.warns(FileWarning, match="Windows-1252"):
        assert read_text(file) == text


@pytest.mark.parametrize("text", ["Jäger", "cœur", "DIVISIÓN", "Жуков", "it’s", "🎲"])
def test_mixed_encodings_are_never_read_in_silence(file, text):
    file.write_bytes(text.encode() + b" \xfc")
    with pytest.warns(FileWarning, match="Windows-1252"):
        read_text(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["", "2 ×3", "2 °", "0,ÄÖÜ,3\n" * 40, '{"a":"üüüüéééé"}', "# coding: cp1252\nJäger"]
)
def test_unicode_that_looks_like_noise_is_read_exactly(file, text, encoding):
    file.write_bytes(text.encode(encoding))
    assert read_text(file) == text
