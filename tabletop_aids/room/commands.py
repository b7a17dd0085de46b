"""The words that a room obeys besides moves. To add one, add a row to `COMMANDS`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tabletop_aids.aids.aid import aids_of
from tabletop_aids.aids.replies import reply_to_line
from tabletop_aids.analysis.bots.search import Hint
from tabletop_aids.display import Block, Cards, Panel, Text, to_text
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.files import whole_number
from tabletop_aids.kernel.contract import AnyRules, can_sample
from tabletop_aids.kernel.names import Names, abbreviations
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.play import undo
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import change_history, history_of
from tabletop_aids.play.rights import Right, Role
from tabletop_aids.play.viewers import spectator_error
from tabletop_aids.play.visible_steps import VisibleStep, by_turn, visible_steps
from tabletop_aids.room import fixes, passing
from tabletop_aids.room.access import Access
from tabletop_aids.room.frame import Question, Response
from tabletop_aids.room.lines import is_step
from tabletop_aids.room.prompts import hint_caveat
from tabletop_aids.room.shorthand import read_adjustment
from tabletop_aids.room.teaching import explanation, rules_panel
from tabletop_aids.room.wording import block_for_people, read_with_seat_names, seat_lookup

_HOW_TO_TYPE = """\
Type a number from the list, or any legal move. With real cards or dice, type what came up.
You can shorten a name to its start or to one of its words.
To put several moves, numbers or cards on one line, separate them with semicolons."""


class Request(NamedTuple):
    """What a command works on, and the `response` that it fills in."""

    access: Access
    response: Response
    ask_first: bool
    find_hint: Callable[..., Hint[Any]]


class Command(NamedTuple):
    """A word that a person can type."""

    usage: str
    purpose: str
    run: Callable[[Request, str], str]  # takes the rest of the line, and gives the reply
    needs: Right | None = Right.NONE  # `None` if even a spectator may use it
    while_passing: bool = False  # it shows no secret, so it works while a screen is being passed
    suits: Callable[[Game[AnyRules]], object] = lambda _: True


def obey(request: Request, line: str) -> bool:
    """Carry out a line if it is a command, and say whether it is."""
    access = request.access
    word, _, rest = line.removeprefix("/").partition(" ")
    command = COMMANDS.get(word.lower())
    # A user may have named a move or a card like a command. A slash then means the command.
    if command is None or not command.suits(access.game) or is_step(access, line):
        return False
    if refusal := _why_not(access, command):
        raise refusal
    request.response.reply = command.run(request, rest.strip())
    return True


def allowed_commands(access: Access) -> list[str]:
    """List the words that a person may use now."""
    words = [w for w, c in COMMANDS.items() if c.suits(access.game) and not _why_not(access, c)]
    useless = {
        "redo": not history_of(access.game).undone,
        "hint": access.actor is None or access.actor in access.game.unseen,
        "always": not passing.concerns(access),
    }
    return [word for word in words if not useless.get(word)]


def help_text(access: Access, more: Iterable[tuple[str, str]] = ()) -> str:
    """Explain how to type, and each command. A front end can add `more` usages and purposes."""
    usable = (c for c in COMMANDS.values() if c.suits(access.game) and not _lacks_right(access, c))
    rows = [*((command.usage, command.purpose) for command in usable), *more]
    width = max(len(usage) for usage, _ in rows)
    return "\n".join([_HOW_TO_TYPE, *(f"  {usage:<{width}}  {purpose}" for usage, purpose in rows)])


def past_steps(access: Access, most: int | None = None) -> list[tuple[str, list[VisibleStep]]]:
    """Give the latest steps that a person can see, under the title of each turn."""
    steps = visible_steps(history_of(access.game), access.reader)
    return by_turn(access.game.rules, steps[-most:] if most else steps)


def card_count(access: Access) -> Panel:
    """List the hidden cards that a person could work out from what they have seen."""
    game, viewer = access.game, access.viewer
    counted = game.rules.counted_cards(game.view(viewer)) or {}
    blocks: list[Block] = [
        Cards(f"{seat} must hold", tuple(faces), compact=True)
        for seat, faces in counted.items()
        if faces and seat != viewer
    ]
    nothing = Text("Counting the cards reveals nothing about another hand at the moment.")
    panel = Panel("Card count", tuple(blocks or [nothing]), "worked out from the cards seen so far")
    return block_for_people(game, panel)


def submit_moves(access: Access, text: str, name: str) -> None:
    """Play the moves in a file's text, such as secret forms. Only a front end opens the file."""
    game, seat = access.game, access.require_actor()
    # Only the reader of the file gets this view, so it may be that of an unseen seat.
    game.play(*game.rules.moves_in(text, name, history_of(game).state.view(seat)), seat=seat)


def _lacks_right(access: Access, command: Command) -> IllegalAction | None:
    if command.needs is None:
        return None
    if access.role in (Role.SPECTATOR, Role.SEAT):
        return spectator_error()
    if not access.standing.may(command.needs):
        word = command.usage.split()[0]
        return IllegalAction("referee-only", f"among several players, only the referee can {word}")
    return None


def _why_not(access: Access, command: Command) -> IllegalAction | None:
    if not command.while_passing and (seat := access.passing_to):
        return IllegalAction("not-your-turn", f"pass the screen to {seat} first")
    return _lacks_right(access, command)


def _hint(request: Request, _: str) -> str:
    game, seat = request.access.game, request.access.require_actor()
    if seat in game.unseen:
        raise IllegalAction("unseen", f"there is no hint for {seat}, because that seat is unseen")
    # The game is locked meanwhile, so another thread could not pickle it.
    request.response.hint = hint = request.find_hint(game.copy(), seat=seat)
    return f"{to_text(block_for_people(game, hint.panel()))}\n{hint_caveat(game.rules)}".strip()


def _aid(request: Request, line: str) -> str:
    return reply_to_line(request.access.game.rules, line, request.access.game.view())


def _history(request: Request, count: str) -> str:
    most = _count(count, "steps to list, as in history 20") if count else None
    lines = []
    for title, steps in past_steps(request.access, most):
        lines += [title, *(f"{step.number:>5}  {step}" for step in steps)]
    return "\n".join(lines) or "Nothing has happened yet that you can see."


def _fix(request: Request, line: str) -> str:
    fixes.fix(request.access, line)
    return ""  # a notice says what has changed, as it does after an undo


def _undo(request: Request, count: str) -> str:
    access = request.access
    if count or not fixes.undo_fix(access):
        times = _count(count or "1", "moves to take back, as in undo 2")
        try:
            change_history(access.game, lambda past: undo.undone(past, access.standing, times))
        except IllegalAction as error:
            if error.rule != "undo-answered" or access.standing.may(Right.OTHERS):
                raise
            raise IllegalAction(error.rule, f"{error}. The referee can still undo it") from None
    return ""


def _redo(request: Request, rest: str) -> str:
    if rest:
        raise OptionError("type redo by itself: it restores all that the last undo took back")
    access = request.access
    change_history(access.game, lambda history: undo.redone(history, access.standing.author))
    return ""


def _adjust(request: Request, text: str) -> str:
    game, others = request.access.game, request.access.hidden
    if not text:
        forms = [f"  adjust {form}" for form in game.rules.adjustments()]
        heading = "Record what happened on the table outside the rules, in one of these ways:"
        return "\n".join([heading, *forms]) if forms else "These rules have no adjustments."
    if isinstance(game.pending, Chance):
        message = "an adjustment must wait until the card or die that is due has been entered"
        raise IllegalAction("chance-pending", message)

    def make(reading: str) -> None:
        if others:
            _check_leaves_secrets_alone(game, others, reading)
        game.adjust(reading)

    start = len(game.log)
    read_adjustment(game.rules, text, make)
    return f"Adjusted: {game.log[start].text}."


def _check_leaves_secrets_alone(game: Game[AnyRules], others: set[str], text: str) -> None:
    """Refuse to take a card from another's hand, in the same words whether or not it is there."""
    if history_of(game).state.secret_choice() is not None:
        raise IllegalAction("secret", "adjustments must wait until the secret choices are shown")
    refusal = IllegalAction("secret", "an adjustment can take only a card that you hold yourself")
    trial = game.copy()
    try:
        trial.adjust(text)
    except IllegalAction as error:
        if error.rule == "not-in-hand":
            raise refusal from None
        raise
    if _cards_held(game, others) - _cards_held(trial, others):
        raise refusal


def _cards_held(game: Game[AnyRules], seats: set[str]) -> Counter[tuple[str, str, int]]:
    hands = [hand for hand in history_of(game).state.hands_held() or () if hand.seat in seats]
    return Counter((hand.seat, hand.source, card) for hand in hands for card in hand.cards)


def _concede(request: Request, name: str) -> str:
    access = request.access
    with abbreviations():
        seat = seat_lookup(access.game.rules)[name] if name else None
    if (seat := seat or access.actor or access.seat) is None:
        raise OptionError(f"say who gives up, as in: concede {access.game.rules.seats[0]}")
    if seat not in access.speaks_for or (access.viewer is not None and seat in access.hidden):
        raise IllegalAction("not-your-move", f"you cannot concede for {seat}")
    if request.ask_first:
        question = f"Give up the game as {seat}?"
        request.response.question = Question(question, "concede", f"/concede {seat}")
        return ""
    access.game.concede(seat)
    return f"{seat} concedes."


def _end(request: Request, text: str) -> str:
    game = request.access.game
    if not text:
        raise OptionError(f"say who wins, as in: end {game.rules.seats[0]}, or: end draw")
    winners = Names("result", {"draw": None, **{seat: seat for seat in game.rules.seats}}.items())
    result, _, reason = (text, "", "") if text in winners else text.partition(":")
    with abbreviations():
        winner = read_with_seat_names(game.rules, winners.__getitem__, result.strip())
    game.end(winner, reason.strip() or "agreed")
    return ""


def _count(text: str, what: str) -> int:
    count = whole_number(text)
    if count is None or count < 1:
        raise OptionError(f"say how many {what}, not {quoted(text)}")
    return count


_ROWS = (
    Command("help", "show this list", lambda r, _: help_text(r.access), None, while_passing=True),
    Command(
        "rules",
        "show the goal and the rules",
        lambda request, _: to_text(rules_panel(request.access.game)),
        None,
        while_passing=True,
    ),
    Command(
        "explain NAME",
        "say what a card, a unit or a kind of move is, or why it cannot be used",
        lambda request, name: explanation(request.access, name),
        None,
    ),
    Command("hint", "estimate how well each move does", _hint, suits=lambda g: can_sample(g.rules)),
    Command(
        "count",
        "list the cards that the other hand must hold, by counting",
        lambda request, _: to_text(card_count(request.access)),
        None,
        suits=lambda game: game.rules.counted_cards(game.view()) is not None,
    ),
    Command(
        "aid [NAME ...]",
        "use a calculator, or list them",
        _aid,
        None,
        suits=lambda game: aids_of(game.rules),
    ),
    Command("history [N]", "list the steps with their numbers, or the last N", _history, None),
    Command("fix N TEXT", "change step N to TEXT; separate several with semicolons", _fix),
    Command(
        "undo [N]",
        "take back the last move, entry or fix, or the last N moves and entries",
        _undo,
        while_passing=True,
    ),
    Command("redo", "restore what the last undo took back", _redo, Right.OVERRULE, True),
    Command(
        "adjust [TEXT]",
        "record something outside the rules, or list what you can",
        _adjust,
        Right.OVERRULE,
    ),
    Command(
        "always [off]",
        "pass at once whenever that is your only move, or stop doing so",
        lambda request, word: passing.set_passing(request.access, word),
    ),
    Command(
        "concede [SEAT]", "give up the game", _concede, suits=lambda g: len(g.rules.seats) == 2
    ),
    Command(
        "end RESULT", "end the game early: name the winner, or type end draw", _end, Right.OVERRULE
    ),
)
COMMANDS = {command.usage.split()[0]: command for command in _ROWS}
