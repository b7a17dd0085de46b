"""The shape of a save, and writing one."""

import functools
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import attrs

from tabletop_aids.files import to_data
from tabletop_aids.files.stored import StoredFormat, to_json
from tabletop_aids.play.history import History
from tabletop_aids.play.house.ruleset import house_rules_of
from tabletop_aids.play.house.saving import SavedHouseRule, saved_form
from tabletop_aids.play.meta import check_meta
from tabletop_aids.play.steps import Correction, Notices, Step, Undone

MAX_REDO_STEPS = 2000

SAVE_FORMAT = StoredFormat(
    name="saved game",
    rule="not-a-save",
    newest=3,
    marker=r'"(?:format|ruleset|log)"\s*:',
    rows="log",
    row_key="text",
)


@attrs.frozen
class SavedStep(Step):
    """A step as a save holds it. A replay must give the same `effects` of house rules."""

    effects: tuple[str, ...] = ()


@attrs.frozen(kw_only=True)
class Save:
    """All of a save but `rules`, whose shape is the ruleset's own."""

    format: int
    ruleset: str
    ruleset_version: int
    seed: int
    manual: tuple[str, ...]
    log: tuple[SavedStep, ...]
    house_rules: tuple[SavedHouseRule, ...] = ()
    unseen: tuple[str, ...] = ()
    meta: dict[str, Any] = attrs.field(factory=dict)
    notices: dict[str, Notices] = attrs.field(factory=dict)
    corrections: tuple[Correction, ...] = ()
    undone: tuple[Undone, ...] = ()


def dump_save(history: History, seed: int, meta: dict[str, Any]) -> str:
    """Write a game as JSON, a step a line, so that saves read well and compare well."""
    rules = history.rules
    optional = {
        "house_rules": list(map(saved_form, house_rules_of(rules))),
        "unseen": sorted(history.unseen.seats),
        "meta": check_meta(meta),
        "notices": to_data({key: told for key, told in history.notices.items() if told.count}),
        "corrections": to_data(history.corrections),
        "undone": _redoable(history.undone),
    }
    additions = {key: value for key, value in optional.items() if value}
    head = {
        "format": SAVE_FORMAT.newest,
        "ruleset": rules.name,
        "ruleset_version": rules.version,
        "seed": seed,
        "manual": sorted(history.manual),
        **additions,
        "rules": to_data(rules) if attrs.has(type(rules)) else {},
    }
    effects = (note.effects for note in history.notes)
    rows = map(functools.cache(_step_json), history.log, effects)  # steps recur
    return SAVE_FORMAT.dumps(head, rows)


def _redoable(undone: Sequence[Undone]) -> list[dict[str, Any]]:
    """Give the latest undos, as many as the limit on their steps allows."""
    totals = accumulate(len(each.steps) for each in reversed(undone))
    latest = undone[len(undone) - sum(total <= MAX_REDO_STEPS for total in totals) :]
    return [{"kept": each.kept, "steps": list(map(_step_data, each.steps))} for each in latest]


def _step_json(step: Step, effects: tuple[str, ...]) -> str:
    return to_json(_step_data(step) | ({"effects": effects} if effects else {}))


def _step_data(step: Step) -> dict[str, Any]:
    return attrs.asdict(step, filter=lambda field, value: value != field.default)
