"""What a newcomer asks: the goal, the rules, and what a card, a unit or a verb is."""

import contextlib
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tabletop_aids.display import Block, CardFace, Cards, Grid, Panel, Text
from tabletop_aids.display.reference import REFERENCE
from tabletop_aids.errors import NotationError, OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, abbreviations, normalize_name
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.rule import described
from tabletop_aids.play.house.ruleset import house_rules_of
from tabletop_aids.room.access import Access
from tabletop_aids.room.shorthand import blocks_in, parts_in, shown_first
from tabletop_aids.room.wording import block_for_people, for_people

_MAX_TRIES = 200


def goal(game: Game[AnyRules]) -> str:
    """Say in one line how the game is won, if its rules do."""
    hook = game.rules.goal  # a ruleset may have an option of this name instead
    return for_people(game, hook()) if callable(hook) else ""


def rules_panel(game: Game[AnyRules]) -> Panel:
    """Give the goal, the house rules in force, and the reference sheet."""
    rules = game.rules
    blocks: list[Block] = [Text(line, "strong") for line in (goal(game),) if line]
    unprinted = ("This game has no reference sheet.", *map(described, house_rules_of(rules)))
    blocks.append(rules.forms().get(REFERENCE) or Text("\n".join(unprinted)))
    return block_for_people(game, Panel("", tuple(blocks)))


def explanation(access: Access, typed: str) -> str:
    """Say what a card, a unit or a verb is, and why it cannot be used now if it cannot.

    It rests only on the rules and on this person's view. An unknown name raises `NotationError`.
    """
    if not typed:
        raise OptionError("say which card, unit or kind of move to explain")
    game, rules, seat = access.game, access.game.rules, access.open_actor
    view = game.view(access.viewer)
    panel = view.panel()
    actions = game.legal_actions(seat) if seat is not None and seat not in game.unseen else ()
    usable = [part for action in actions for part in rules.parts(action)]
    shown, rows = list(filter(None, parts_in(panel))), list(blocks_in(panel))
    faces = [*rules.card_faces(), *(f for row in rows if isinstance(row, Cards) for f in row.faces)]
    kinds = [piece.kind for row in rows if isinstance(row, Grid) for piece in row.pieces]
    lines = [word for word in rules.quick_lines(actions).values() if word not in usable]
    known = [*kinds, *(face.name for face in faces), *rules.vocabulary(), *shown, *usable, *lines]
    names = Names.of("card, unit or move", {normalize_name(n): n for n in known if n}.values())
    with abbreviations(), shown_first(view):
        name = typed if typed in known else names[typed]
    face = next((each for each in reversed(faces) if name in (each.name, each.part)), None)
    text = rules.describe_part(view, name) or (face and _read_out(face))
    text = text or rules.describe_choice(view, (name,))
    if seat and actions and name not in lines and (name in shown or name.islower() or not text):
        text = f"{text or ''} {_why_not(game, seat, actions, name)}".strip()
    return for_people(game, text or f'The rules say no more about "{name}".')


def _read_out(face: CardFace) -> str:
    boxes = ", ".join(box.text for box in face.boxes)
    pairs = ((face.value_label, face.value), (face.boxes_label, boxes), *face.lines)
    facts = [f"{label}: {text}".removeprefix(": ") for label, text in pairs if text]
    return " ".join(f"{each.rstrip('.')}." for each in (face.name, *facts, face.note) if each)


def _why_not(game: Game[AnyRules], seat: str, actions: Sequence[Any], name: str) -> str:
    """Try the name in place of a part of a legal move, and pass on what the rules say to that."""
    parts_of = game.rules.parts
    verbs = {parts_of(action)[0] for action in actions if name in parts_of(action)}
    if len(verbs) > 1 or name in verbs:  # a card with one verb left may be fit only to discard
        return ""
    others = (action for action in actions if parts_of(action)[0] not in verbs)
    tries = (name.join(str(each).rsplit(part, 1)) for each in others for part in parts_of(each))
    for text in islice(tries, _MAX_TRIES):
        with contextlib.suppress(NotationError):
            parts = parts_of(action := game.rules.parse(text))
            refusal = game.why_not(action, seat=seat) if name in parts else None
            if refusal and refusal.rule != "not-legal":
                what = f'"{parts[0]}" with it' if verbs else "it"
                return f"You cannot choose {what} now: {str(refusal).rstrip('.')}."
    return "" if verbs else f'You cannot choose "{name}" now.'
