"""Playing what people type: shortened names, menu numbers, and several steps on one line."""

import contextlib
import re
from collections.abc import Callable, MutableSequence, Sequence

from tabletop_aids.errors import IllegalAction, NotationError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import (
    AmbiguousName,
    Names,
    abbreviations,
    expansions,
    normalize_name,
)
from tabletop_aids.kernel.notation import quote
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.notices import notify
from tabletop_aids.play.sources import source_name
from tabletop_aids.room.access import Access
from tabletop_aids.room.frame import MenuItem, Question, Response
from tabletop_aids.room.menus import cautions, menu, stem, submenu_named, unlisted_moves
from tabletop_aids.room.shorthand import full_move, shown_first
from tabletop_aids.room.wording import read_with_seat_names

_MAX_DIGITS = 6
_PART = re.compile(r'(?:(?<![^\s;+])"(?:[^"\\]|\\.)*"|[^;])+')


def play_line(
    access: Access,
    response: Response,
    line: str,
    numbered: bool,
    ask_first: bool,
    let_bots_move: Callable[[], None],
) -> None:
    """Play the parts of a line in turn, as if Enter stood in place of each semicolon.

    What was played before a refused part stays played. Taking it back would let a player try out
    moves against seeded cards, and then choose again. Numbers pick from the menu if it is
    `numbered`.
    """
    whole = ";" not in line or is_step(access, line)
    response.left = [line] if line and whole else split_parts(line) or list(filter(None, [line]))
    try:
        while response.left and response.question is None:
            if access.may_enter(access.game.pending):
                _enter_outcomes(access, response)
            else:
                _play_part(access, response, numbered=numbered, ask_first=ask_first)
            if response.left:
                let_bots_move()
    except AmbiguousName as error:
        response.readings = _readings(error, response.left, in_a_move=access.actor is not None)
        raise


def is_step(access: Access, line: str) -> bool:
    """Say whether a whole line is a move or a card that a person could give, in its full name."""
    if (seat := access.actor) is not None:
        return access.game.why_not(line, seat=seat) is None
    return normalize_name(line) in map(normalize_name, access.outcome_names())


def split_parts(line: str) -> list[str]:
    """Split a line at the semicolons that are outside quotes, and drop empty parts."""
    return [part.strip() for part in _PART.findall(line) if part.strip()]


def is_numbered(items: Sequence[MenuItem]) -> bool:
    """Say whether numbers pick from a menu. They cannot if a move is itself a number."""
    return not any(item.text.isdecimal() for item in items)


def _readings(error: AmbiguousName, left: Sequence[str], *, in_a_move: bool) -> dict[str, str]:
    """Give the rest of a line that stopped at an ambiguous name, once for each candidate."""
    part, *rest = left
    # A candidate that stands in full holds the typed text too, and must be passed over.
    names = "|".join(map(re.escape, (*error.candidates, error.typed)))
    found = re.finditer(rf"(?<!\w)(?:{names})(?!\w)", part)
    if (typed := next((each for each in found if each[0] == error.typed), None)) is None:
        return {}
    lines = {}
    for name in error.candidates:
        written = quote(name, "+", ";", "with", "on") if in_a_move else name
        lines[name] = "; ".join([part[: typed.start()] + written + part[typed.end() :], *rest])
    return lines


def _enter_outcomes(access: Access, response: Response) -> None:
    """Enter the cards and dice that come next in one call, so that one undo takes them back."""
    game, left = access.game, response.left
    trial, names, clash = game.copy(), [], None
    try:
        while left and isinstance(due := trial.pending, Chance) and access.may_enter(due):
            try:
                name = _next_outcome(trial, left)
            except IllegalAction as error:
                clash = source_name(game.rules, due.source)
                if due.seat not in access.hidden:
                    raise
                raise IllegalAction(error.rule, f"that cannot come from {clash} now") from None
            trial.enter(name)
            names.append(name)
            del left[0]
    finally:
        if names:
            game.enter(*names)
            response.played += names
        # A card is refused if another player holds it, so they must hear of every such try.
        for seat in access.rivals if clash else ():
            notice = f"{access.seat or 'Somebody'} entered a card that could not come from {clash}."
            notify(history_of(game), seat, notice)


def _next_outcome(game: Game[AnyRules], left: MutableSequence[str]) -> str:
    """Spell out the card, die or measurement with which the parts of a line begin.

    Measurements need no semicolon between them: `17.5 wall` becomes two parts of `left`.
    """
    try:
        with abbreviations():
            return read_with_seat_names(game.rules, history_of(game).possible, left[0])
    except (IllegalAction, NotationError):
        if not (parts := _two_measurements(game, left[0])):
            raise
    left[0] = parts[0]
    left.insert(1, parts[1])
    return _next_outcome(game, left)


def _two_measurements(game: Game[AnyRules], text: str) -> tuple[str, str] | None:
    """Split text after its first word or two, if the table is then asked for something more."""

    def asks_the_table(game: Game[AnyRules]) -> bool:
        return isinstance(due := game.pending, Chance) and due.source in game.rules.table_sources

    words = text.split()
    for count in (2, 1):  # a number may have its unit
        if count < len(words) and asks_the_table(trial := game.copy()):
            first, rest = " ".join(words[:count]), " ".join(words[count:])
            with contextlib.suppress(IllegalAction, NotationError):
                trial.enter(first)
                if asks_the_table(trial):
                    history_of(trial).possible(rest)
                    return first, rest
    return None


def _play_part(access: Access, response: Response, *, numbered: bool, ask_first: bool) -> None:
    game, seat, text = access.game, access.require_actor(), response.left[0]
    opened = submenu_named(game, seat, text)
    # In a list of cards, `004` is the name of one.
    if text.isdecimal() and not (response.chosen and text.startswith("0")):
        if numbered and is_numbered(items := menu(game, seat, response.chosen)):
            item = _numbered(items, text)
            opened, text = item.parts if item.action is None else None, str(item.action)
    elif opened is None:
        with shown_first(game.view(access.viewer)):
            text = _completed(game, seat, response.chosen, text)
    if opened is not None:
        response.chosen = opened
        del response.left[0]
        return
    start = len(history_of(game).log)
    # Text that is no single action may still be a line that the game itself can expand.
    with abbreviations():
        text = _plain_move(game, seat, text)
        if ask_first and (caution := _caution(game, seat, text)):
            response.question = Question(caution, text, "; ".join([text, *response.left[1:]]))
            return
        game.play(text, seat=seat)
    steps = history_of(game).log[start:]
    played = [step.text for step in steps if step.source is None or step.typed]
    response.played.append(played[0] if len(played) == 1 else text)  # a volley has a dozen steps
    response.chosen = ()
    del response.left[0]


def _caution(game: Game[AnyRules], seat: str, move: str) -> str | None:
    if game.why_not(move, seat=seat):
        return None
    try:
        return cautions(game, seat, [read_listed(game.rules, move)])[0]
    except NotationError:  # a line that stands for several steps
        return None


def _numbered(items: list[MenuItem], number: str) -> MenuItem:
    if len(number) > _MAX_DIGITS or not 1 <= int(number) <= len(items):
        raise NotationError(f"choose a number from 1 to {len(items)}")
    return items[int(number) - 1]


def _completed(game: Game[AnyRules], seat: str, chosen: tuple[str, ...], text: str) -> str:
    """Spell out a move. Its start may be left out if a menu has begun it, or only one verb fits."""
    ambiguous = None
    try:
        return full_move(game.rules, text)
    except NotationError as error:
        ambiguous = error if isinstance(error, AmbiguousName) else None
    verbs = {entry.parts[0] for entry in menu(game, seat)}
    whole = stem(game, seat, chosen or tuple(verbs)) + text if chosen or len(verbs) == 1 else text
    with contextlib.suppress(NotationError):
        return full_move(game.rules, whole)
    if ambiguous is not None and ambiguous.typed != text.split()[0]:  # it got past the verb
        raise ambiguous
    if whole == text or (not chosen and unlisted_moves(game, seat)):  # it may be for another verb
        return text
    verbs.update(word for word in game.rules.vocabulary() if word.islower())
    return text if expansions(text.split()[0], verbs) else whole


def _plain_move(game: Game[AnyRules], seat: str, text: str) -> str:
    """Spell out a move for rules that read their notation without `Names`, as plain strings."""
    if game.rules.vocabulary() or seat in game.unseen or game.why_not(text, seat=seat) is None:
        return text
    moves = [move for move in game.legal_actions(seat) if isinstance(move, str)]
    found = expansions(text, moves)
    return Names.of("move", found)[text] if found else text
