"""What a user's type checker makes of the installed wheel."""

import importlib
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, SHIPPED

pytest.importorskip("mypy")

PROGRAM = """
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import assert_type

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.adapters.encoding import Encoder


def first(view: berlin.View, actions: Sequence[berlin.Action], rng: Random) -> berlin.Action:
    return actions[0]


def cards_held(view: berlin.View) -> int:
    return len(view.hand)


def turns(game: ta.Game[berlin.Rules]) -> int:
    return game.view().turn


rules = berlin.Rules(cards=berlin.load_cards("cards.yaml"), hand_limit=6)
assert_type(berlin.load_cards(path="cards.yaml"), berlin.Cards)
assert_type(berlin.loads_cards(text=""), berlin.Cards)
game = ta.Game(rules, seed=7)
assert_type(game.rules.hand_limit, int)
assert_type(game.view("koniev").hand[0].name, str)
assert_type(game.choices(["capture"]).action, berlin.Action | None)
assert_type(game.why_not(berlin.Pass()), ta.TabletopError | None)
assert_type(game.outcomes()["Red Army"], Fraction | float)
assert_type(game.log[0], ta.Step)
assert_type(game.at(3).copy().sample("koniev"), ta.Game[berlin.Rules])
assert_type(ta.loads_game(game.dumps(), rules=berlin.Rules), ta.Game[berlin.Rules])
game.play(berlin.Capture("Minefields", ["Advance", "Highway"]), "pass")
match game.pending:
    case ta.Over(winner):
        assert_type(winner, str | None)
    case ta.Decision(seats):
        assert_type(seats, tuple[str, ...])

assert_type(ta.Deck(["Jack", "Queen"]).draw(2), list[str])
assert_type(ta.Dice("3d6").odds(), ta.Odds[int])
ta.testing.check_rules(rules)

ta.play_out(game, {"zhukov": first, "koniev": ta.bot(rules, "search", playouts=10)})
assert_type(ta.hint(game).best, berlin.Action)
assert_type(ta.odds(game, "pass", cards_held), ta.Odds[int])
report = ta.simulate(rules, first, games=10, measures={"last": turns})
assert_type(report.replay(0), ta.Game[berlin.Rules])
assert_type(report.wins["zhukov"], int)
print(report, ta.compare({"usual": berlin.Rules(), "six": rules}), ta.match(rules, first, "greedy"))

assert_type(Encoder(rules).begin(game.legal_actions()).after(1).action, berlin.Action | None)
"""

EACH_GAME = """
from collections.abc import Sequence
from typing import assert_type

import tabletop_aids as ta
from tabletop_aids import {name} as ruleset

game = ta.Game(ruleset.Rules())
assert_type(game.view(game.rules.seats[0]), ruleset.View)
assert_type(game.events(), tuple[ruleset.Event, ...])
assert_type(game.legal_actions(), Sequence[ruleset.Action])
assert_type(ta.load_game("save.json", rules=ruleset.Rules), ta.Game[ruleset.Rules])
game.play(game.legal_actions()[0])
"""

RULESETS = ("own_ruleset.py", "raft.py")

SEATS = """
from typing import assert_type

import tabletop_aids as ta


class Fixed(ta.Rules[str, ta.View, ta.Note]):
    seats = ("ann", "bob")
    sources = table_sources = ("tape",)
    refereed = True


class Computed(ta.Rules[str, ta.View, ta.Note]):
    @property
    def seats(self) -> tuple[str, ...]:
        return ("ann",)

    @property
    def sources(self) -> tuple[str, ...]:
        return self.seats


def read(rules: ta.Rules[str, ta.View, ta.Note]) -> None:
    assert_type(rules.seats, tuple[str, ...])
    assert_type(rules.refereed, bool)
"""

# Each comment names the error that its line must give.
MISTAKES = """
import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids import battle_of_berlin as berlin

game = ta.Game(berlin.Rules())
game.play(berlin.Pass())
game.play(ainsworth.Draw())  # arg-type
game.why_not(ainsworth.Draw())  # arg-type
seen: ainsworth.View = game.view()  # assignment
berlin.Rules(hand_limit="five")  # arg-type
berlin.Rules(hand_limt=5)  # call-arg
berlin.load_cards(5)  # arg-type
ta.Game(berlin.Rules)  # type-var
other = ta.bot(ainsworth.Rules(), "greedy")
ta.simulate(berlin.Rules(), other)  # arg-type
ta.match(berlin.Rules(), "greedy", other)  # arg-type
ta.compare({"usual": berlin.Rules()}, other)  # arg-type
class Mine(ta.HouseRule):
    def modify(self, view: berlin.View, number: ta.Number) -> int:
        return number.value
ta.with_house_rules(berlin.Rules(), Mine())
ta.with_house_rules(ainsworth.Rules(), Mine())  # misc
from tabletop_aids import simulat  # attr-defined
"""

# The programs draw nothing, and reading these takes most of mypy's time.
CONFIG = """
[mypy]
[mypy-matplotlib.*,numpy.*,reportlab.*,IPython.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


@pytest.fixture(scope="module")
def errors(installed, tmp_path_factory):
    """Check all programs in one run, away from the checkout, and give mypy's errors."""
    folder = tmp_path_factory.mktemp("user")
    programs = {"program": PROGRAM, "mistakes": MISTAKES, "seats": SEATS}
    for name in SHIPPED:
        # Merely to name a class or function is an error, if its signature holds an `Any`.
        public = importlib.import_module(f"tabletop_aids.{name}").__all__
        mentions = "".join(f"print(ruleset.{each})\n" for each in public)
        programs[f"plays_{name}"] = EACH_GAME.format(name=name) + mentions
    for name, text in programs.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")
    (folder / "mypy.ini").write_text(CONFIG, encoding="utf-8")
    for example in RULESETS:
        shutil.copy(ROOT / "examples" / example, folder)
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--disallow-any-expr", "."],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(installed)},
        text=True,
        capture_output=True,
    )
    assert f"checked {len(programs) + len(RULESETS)} source files" in done.stdout, (
        done.stdout + done.stderr
    )
    return [line for line in done.stdout.splitlines() if ": error: " in line]


def test_programs_and_a_ruleset_of_ones_own_need_no_any_and_no_cast(errors):
    assert [error for error in errors if not error.startswith("mistakes.py")] == []


def test_mistakes_are_rejected(errors):
    lines = enumerate(MISTAKES.splitlines(), 1)
    expected = {(str(number), line.split("# ")[1]) for number, line in lines if "# " in line}
    found = re.findall(r"^mistakes\.py:(\d+): .*\[([\w-]+)\]$", "\n".join(errors), re.MULTILINE)
    assert set(found) == expected


def test_the_examples_pass_pyright(installed, tmp_path):
    pytest.importorskip("pyright")
    for example in (ROOT / "examples").glob("*.py"):
        shutil.copy(example, tmp_path)
    (tmp_path / "seats.py").write_text(SEATS, encoding="utf-8")
    config = {"extraPaths": [str(installed)]}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(config), encoding="utf-8")
    # With --outputjson the package's launcher does not look online for a newer version.
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable]
    done = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout)["summary"]["filesAnalyzed"] == len(list(tmp_path.glob("*.py")))
