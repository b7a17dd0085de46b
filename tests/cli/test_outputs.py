"""Which files a command may replace."""

import os
from pathlib import Path

import pytest

from tabletop_aids.cli import simulate

PRINT = "print berlin --reference"
SIMULATE = "simulate berlin --games 2 --bots random --csv"
ROSTER = "roster best --nation german --value Tiger=10 --save"
BALANCE = "balance berlin --out"
PLAY = "play berlin --save"
HOUSE_RULE = "import tabletop_aids as ta\nclass Idle(ta.HouseRule):\n    name = 'idle'\n"
HOUSE_RULE += "    def forbid(self, view, action):\n        return None\n"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


@pytest.fixture
def run(cli):
    def run(command, *more):
        if command.startswith("print"):
            pytest.importorskip("reportlab")
        status, _, errors = cli(*command.split(), *more)
        return status, errors

    Path("mine.csv").write_text(cli("template", "berlin-cards", "--csv")[1], encoding="utf-8")
    return run


@pytest.fixture
def refusal(run, monkeypatch):
    """Run a command that must stop before its long work and change no file. Give its message."""

    def contents():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    def refusal(*arguments):
        before = contents()
        with monkeypatch.context() as patch:
            for work in ("simulate.simulate", "balance.balance", "print.print_forms"):
                patch.setattr(f"tabletop_aids.cli.{work}", lambda *_, **__: pytest.fail("too late"))
            status, errors = run(*arguments)
        assert (status, contents()) == (2, before)
        return errors

    return refusal


@pytest.mark.parametrize("command", [PRINT, SIMULATE, ROSTER, BALANCE, PLAY])
def test_a_deck_is_not_replaced(refusal, command):
    assert "'mine.csv' exists" in refusal(command, "mine.csv")
    assert "folder does not exist" in refusal(command, "missing/new.csv")


@posix_only
@pytest.mark.parametrize("command", [PRINT, SIMULATE, BALANCE])
@pytest.mark.parametrize("name", ["mine.csv", "~/mine.csv", "sub/../mine.csv", "soft", "hard"])
def test_an_input_is_not_replaced_even_by_force(refusal, monkeypatch, command, name):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path("sub").mkdir()
    Path("soft").symlink_to("mine.csv")
    Path("hard").hardlink_to("mine.csv")
    assert "is an input" in refusal(command, name, "--file", "mine.csv", "--force")


@posix_only
@pytest.mark.parametrize("command", [PRINT, SIMULATE, ROSTER, BALANCE, PLAY, "fire rifle --state"])
def test_a_path_through_a_missing_folder_is_no_way_round(refusal, command):
    volley = ("--target", 5, "--distance", 9) if command.startswith("fire") else ()
    assert "folder does not exist" in refusal(command, "missing/../mine.csv", *volley)


def test_code_fonts_and_prices_are_inputs(cli, refusal):
    Path("idle.py").write_text(HOUSE_RULE)
    Path("own.py").write_text("from tabletop_aids.battle_of_berlin import Rules")
    Path("prices.yaml").write_text(cli("template", "meeting-prices")[1], encoding="utf-8")
    for line in (
        f"{SIMULATE} idle.py --house-rule idle.py:Idle",
        "simulate own.py:Rules --csv own.py",
        f"{ROSTER} prices.yaml --file prices.yaml",
        f"{PRINT} mine.csv --font mine.csv",
    ):
        assert "is an input" in refusal(line, "--force")


@pytest.mark.parametrize(
    ("command", "start"), [(PRINT, b"%PDF"), (SIMULATE, b"seed,"), (ROSTER, b"Nation,")]
)
def test_force_an_empty_file_and_a_second_run_are_allowed(run, command, start):
    Path("empty.csv").touch()
    for name, *flags in (["mine.csv", "--force"], ["empty.csv"], ["empty.csv"]):
        assert run(command, name, *flags) == (0, "")
        assert start in Path(name).read_bytes()[:12]


def test_each_table_of_simulate_replaces_the_one_before(run):
    headers = set()
    for question in ((), ("--vary", "hand_limit=4,5"), ("--per-card",), ()):
        assert run(SIMULATE, "out.csv", *question)[0] == 0
        headers.add(Path("out.csv").read_bytes().splitlines()[0])
    assert len(headers) == 3


def test_an_output_of_another_kind_is_kept(run, refusal):
    assert run(PRINT, "sheet")[0] == run(SIMULATE, "table")[0] == run(ROSTER, "army")[0] == 0
    for command, name in ((SIMULATE, "sheet"), (PRINT, "table"), (ROSTER, "table")):
        assert "--force" in refusal(command, name)
    assert "--force" in refusal(ROSTER, "army", "--points", 40)


def test_only_our_own_untouched_pdf_is_replaced(run, refusal):
    canvas = pytest.importorskip("reportlab.pdfgen.canvas").Canvas("theirs.pdf")
    canvas.setTitle("Cards")
    canvas.save()
    assert run(PRINT, "ours.pdf")[0] == 0
    for name, incremental in (("added.pdf", True), ("rewritten.pdf", False)):
        writer = pytest.importorskip("pypdf").PdfWriter("ours.pdf", incremental=incremental)
        writer.add_blank_page(100, 100)
        writer.write(name)
    for name in ("theirs.pdf", "added.pdf", "rewritten.pdf"):
        assert "--force" in refusal(PRINT, name)

    unnamed = Path("ours.pdf").read_bytes().replace(b"(tabletop-aids)", b"(anonymous)")
    Path("unnamed.pdf").write_bytes(unnamed)
    assert run(PRINT, "unnamed.pdf") == (0, "")


def test_a_file_that_appears_during_a_simulation_is_kept(run, monkeypatch):
    def slow(*arguments, real=simulate.simulate, **options):
        Path("out.csv").write_text("mine")
        return real(*arguments, **options)

    monkeypatch.setattr(simulate, "simulate", slow)
    assert (run(SIMULATE, "out.csv")[0], Path("out.csv").read_text()) == (2, "mine")


@posix_only
def test_a_device_is_written_to(run):
    assert run(SIMULATE, os.devnull) == (0, "")
