"""What tests share."""

from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids.play.registry import ALIASES

ROOT = Path(__file__).parent.parent
SHIPPED = tuple(ALIASES)


def refused(game, action, rule, seat=ta.REFEREE):
    """Check that `rule` forbids an action, that nothing changes, and give the message."""
    viewer = None if seat is ta.REFEREE else seat
    before = game.log, game.view(viewer)
    with pytest.raises(ta.IllegalAction) as caught:
        game.play(action, seat=seat)
    assert caught.value.rule == rule
    assert (game.log, game.view(viewer)) == before
    return str(caught.value)


def legal(game, seat=ta.REFEREE):
    """Give the legal actions in notation."""
    return {str(action) for action in game.legal_actions(seat)}
