"""What a kept save must still mean, as plain data. A release records it, and the tests compare."""

import contextlib
import hashlib
import random

import tabletop_aids as ta

# These fields of a view only repeat the rules, which the save holds, or are the game's wording.
_LEFT_OUT = {"type", "pending", "scenario", "tables", "prices", "charts", "unit_types", "text"}
_WAITING = {"type", "seat", "seats", "source"}


def facts_of(game):
    """Describe a game as it opens, halfway through, after an undo, and played on to its end."""
    facts = {
        "setup": [game.seed, sorted(game.manual), sorted(game.unseen), game.meta],
        "steps": _digest(step.text for step in game.log),
        **_position(game.at(len(game.log) // 2), "halfway"),
        **_position(game, "now"),
    }
    undone = game.copy()
    with contextlib.suppress(ta.IllegalAction):  # nobody has moved yet
        undone.undo()
    facts["steps after undo"] = len(undone.log)
    if not game.manual:
        rng, game = random.Random(1), game.copy()
        while not isinstance(game.pending, ta.Over):
            seat, moves = next(iter(_moves(game).items()))
            game.play(moves[int(rng.random() * len(moves))], seat=seat)
        facts["played on"] = [_digest(step.text for step in game.log), _pending(game)]
    return facts


def _position(game, when):
    public = _plain(ta.to_data(game.view(None)))
    facts = {f"{when}: pending": _pending(game), f"{when}: spectator's view": public}
    for seat in sorted(set(game.rules.seats) - game.unseen):
        view = _plain(ta.to_data(game.view(seat)))
        own = {key: value for key, value in view.items() if value != public[key]}
        facts[f"{when}: what differs in {seat}'s view"] = own
    for seat, moves in _moves(game).items():
        facts[f"{when}: {seat}'s moves"] = moves if len(moves) <= 12 else _digest(moves)
    if isinstance(game.pending, ta.Chance):
        facts[f"{when}: odds"] = _digest(sorted(f"{k} {v}" for k, v in game.outcomes().items()))
    return facts


def _moves(game):
    moves = {seat: sorted(map(str, game.legal_actions(seat))) for seat in game.rules.seats}
    return {seat: texts for seat, texts in moves.items() if texts}


def _pending(game):
    data = ta.to_data(game.pending)
    over = isinstance(game.pending, ta.Over)
    return data if over else {key: data[key] for key in data if key in _WAITING}


def _plain(data):
    """Shorten a view's data. A card stands for itself by its name."""
    if isinstance(data, dict):
        if "name" in data and "copies" in data:
            return data["name"]
        return {key: _plain(value) for key, value in data.items() if key not in _LEFT_OUT}
    return list(map(_plain, data)) if isinstance(data, list) else data


def _digest(texts):
    texts = list(texts)
    return f"{len(texts)}, hash {hashlib.sha256(chr(10).join(texts).encode()).hexdigest()[:12]}"
