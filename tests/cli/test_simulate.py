import csv
import json
import signal
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.analysis.simulation.progress import Progress

RUN = ("simulate", "berlin", "--bots", "greedy", "random", "--games", 10, "--seed", 1)


@pytest.fixture(scope="module")
def report():
    return ta.simulate(berlin.Rules(), {"zhukov": "greedy", "koniev": "random"}, games=10, seed=1)


def test_it_prints_the_report(cli, report):
    assert cli(*RUN) == (0, f"{report}\n", "")


def test_it_writes_json_and_csv(cli, report):
    status, output, _ = cli(*RUN, "--json", "--csv", "games.csv")
    assert (status, json.loads(output) | {"records": report.records}) == (0, ta.to_data(report))
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert rows == [{key: str(value) for key, value in each.items()} for each in report.records]


def test_options_reach_the_rules_and_the_search(cli):
    arguments = ("--set", "turn_limit=2", "--bots", "search", "--playouts", 3, "--games", 2)
    data = json.loads(cli("simulate", "berlin", *arguments, "--json")[1])
    assert (data["draws"], data["bots"]["koniev"]) == (2, "search(3 playouts)")


def test_ctrl_c_reports_the_games_so_far(cli, monkeypatch):
    def interrupt(self, games):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    status, output, errors = cli(*RUN, "--csv", "games.csv")
    assert (status, errors) == (130, "stopped after 1 of 10 games\n")
    assert "1 game, seed 1" in output
    assert len(Path("games.csv").read_text().splitlines()) == 2


def test_sigterm_reports_the_games_so_far(cli, monkeypatch):
    monkeypatch.setattr(Progress, "advance", lambda *_: signal.raise_signal(signal.SIGTERM))
    status, _, errors = cli(*RUN, "--csv", "games.csv")
    assert (status, errors) == (143, "stopped after 1 of 10 games\n")
    assert len(Path("games.csv").read_text().splitlines()) == 2
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_file_that_cannot_be_written_does_not_lose_the_report(cli, report, monkeypatch):
    monkeypatch.setattr(Progress, "advance", lambda *_: Path("folder").mkdir(exist_ok=True))
    assert cli(*RUN, "--csv", "folder")[:2] == (2, f"{report}\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--bots", "gredy"), "did you mean 'greedy'"),
        (("--bots", "random", "random", "random"), "one each for zhukov and koniev"),
        (("--games", 0), "games must be a whole number"),
        (("--workers", 0), "workers must be a whole number"),
        (("--playouts", 5), "applies only to the search bot"),
        (("--csv", "nowhere/games.csv"), "its folder does not exist"),
    ],
)
def test_mistakes(cli, arguments, message):
    status, output, errors = cli("simulate", "berlin", *arguments)
    assert (status, output) == (2, "")
    assert message in errors


def test_vary_sweeps_ranges_and_lists(cli):
    vary = ("--vary", "target=0,2..6:2", "--vary", "spotted_score=yes,no")
    options = {"target": [0, 2, 4, 6], "spotted_score": [True, False]}
    swept = ta.sweep(ta.ruleset("ainsworth")(), options, games=3, seed=1)
    run = ("simulate", "ainsworth", *vary, "--games", 3, "--seed", 1)
    assert cli(*run, "--csv", "sweep.csv") == (0, f"{swept}\n", "")
    assert len(Path("sweep.csv").read_text().splitlines()) == 9
    assert json.loads(cli(*run, "--json")[1])["records"] == swept.records


def test_vary_takes_files_and_shipped_scenarios(cli):
    vary = ("--vary", "scenario=bocage,desert-armour", "--vary", "target=2")
    data = json.loads(cli("simulate", "ainsworth", *vary, "--games", 1, "--json")[1])
    assert [each["scenario"].lower() for each in data["records"]] == ["bocage", "desert armour"]


def test_per_card_prints_the_card_report(cli):
    report = ta.card_report(berlin.Rules(), "greedy", games=2, seed=1, seat="koniev")
    arguments = ("--per-card", "--seat", "koniev", "--bots", "greedy", "--games", 2, "--seed", 1)
    assert cli("simulate", "berlin", *arguments) == (0, f"{report}\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--vary", "draw"), "write NAME=VALUE"),
        (("--vary", "draw="), "at least one value"),
        (("--vary", "draw=5..2"), "a range must rise"),
        (("--vary", "draw=many"), "draw must be a whole number"),
        (("--vary", "draw=1..999999999999"), "limit of 1,000 combinations"),
        (("--vary", "draw=1", "--vary", "draw=2"), "twice"),
        (("--vary", "draw=1", "--per-card"), "not allowed with"),
        (("--seat", "koniev"), "--seat can be used only with --per-card"),
    ],
)
def test_mistaken_questions(cli, arguments, message):
    status, _, errors = cli("simulate", "berlin", *arguments)
    assert (status, message in errors) == (2, True), errors
