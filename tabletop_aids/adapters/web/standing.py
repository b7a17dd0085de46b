"""How a game stands, for the host's page. All of it comes from a spectator's view."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop_aids.display import Bars, Block, Facts, Panel, Table, Track, to_html
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.room.wording import block_for_people, for_people


class Standing(NamedTuple):
    """A line with the scenario and the turn, and the markup of the score."""

    line: str
    score: str


def standing(game: Game[AnyRules]) -> Standing:
    rules, panel = game.rules, block_for_people(game, game.view().panel())
    # Only the scenario's name is read from the options, some of which are secret.
    scenario = getattr(getattr(rules, "scenario", None), "name", panel.title)
    turn = panel.subtitle or for_people(game, str(game.pending))
    line = ", ".join(filter(None, (str(scenario), turn)))
    blocks = panel.blocks
    # The score is a chart, or else a table that compares the seats, or else the view's last facts.
    score: Sequence[Block] = [block for block in blocks if isinstance(block, Bars | Track)]
    score = score or [b for b in blocks if isinstance(b, Table) and _compares_seats(b, rules)]
    score = score or [block for block in blocks if isinstance(block, Facts)][-1:]
    return Standing(line, to_html(Panel("", tuple(score))))


def _compares_seats(table: Table, rules: AnyRules) -> bool:
    seats = sorted(map(rules.seat_name, rules.seats))
    names = (table.headers[1:], (row[0] for row in table.rows if row))
    return table.parts == rules.seats or seats in map(sorted, names)
