"""What searches and odds start from: a seat that is to act, and positions that fit its view."""

from collections.abc import Mapping

import attrs

from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules, can_sample
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History
from tabletop_aids.play.internals import state_of
from tabletop_aids.play.unseen import unseen_error
from tabletop_aids.play.viewers import Viewer, seat_to_act_for

# A view of up to so many values is of ordinary size, as those of the shipped games are.
_ORDINARY_SIZE = 1000


def decision_in(game: Game[AnyRules], seat: Viewer) -> tuple[History, str]:
    """Give a copy of a game's position and the seat that is to act, or raise as `play` would."""
    rules = check_type("game", game, Game).rules
    history = History(rules, game.manual, start=state_of(game))
    seat = history.acting(seat_to_act_for(rules, seat))
    if seat in game.unseen:
        raise unseen_error(seat)
    return history, seat


def check_can_sample(rules: AnyRules, purpose: str) -> None:
    """Refuse a ruleset that hides facts and cannot fill them in."""
    if not can_sample(rules):
        raise OptionError(
            f"{purpose} has to guess the facts that {rules.name} hides from a seat, so that "
            "ruleset must define the hook `sample(view, rng)`"
        )


def bulk(view: object) -> float:
    """Say how many times larger than an ordinary position this one is, and at least 1."""
    return max(1.0, _size(view) / _ORDINARY_SIZE)


def _size(value: object) -> int:
    """Count the values in a view, leaving out the fields that take no part in comparing it."""
    if isinstance(value, Mapping):
        return sum(map(_size, value.values()))
    if isinstance(value, (tuple, list, set, frozenset)):
        return sum(map(_size, value))
    if attrs.has(kind := type(value)):
        return sum(_size(getattr(value, field.name)) for field in attrs.fields(kind) if field.eq)
    return 1
