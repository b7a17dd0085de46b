"""Passing for a person in a bot's turn, or on request, wherever that gives no secret away."""

from tabletop_aids.errors import IllegalAction, OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.events import TurnBegan
from tabletop_aids.kernel.pending import Decision
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History
from tabletop_aids.play.internals import history_of, state_of
from tabletop_aids.room.access import Access, Company

_PASS = "pass"
_KEY = "always_pass"


def pass_if_forced(company: Company) -> bool:
    """Make a forced pass in a bot's turn, or for one who has asked, and say if there was one."""
    game, history = company.game, history_of(company.game)
    reacting = turn_owner(history) in company.bots
    seats = company.people if reacting else passing_seats(game)
    seat = next((each for each in seats if _must_pass_openly(company, each)), None)
    if seat is not None:
        # The pass joins the step before it, so that undo and the news go back to a real decision.
        history.atomically(lambda: history.act(_PASS, seat, joined=bool(history.log)))
        game.resume()
    return seat is not None


def turn_owner(history: History, told: int | None = None) -> str | None:
    """Give the seat whose turn it is, or was after so many events, if turns belong to seats."""
    earlier = (history.told[at].event for at in reversed(range(len(history.told))[:told]))
    return next((each.seat for each in earlier if isinstance(each, TurnBegan)), None)


def passing_seats(game: Game[AnyRules]) -> list[str]:
    """List the seats that have asked to pass whenever they must."""
    asked = game.meta.get(_KEY)
    return [seat for seat in game.rules.seats if isinstance(asked, list) and seat in asked]


def concerns(access: Access) -> bool:
    """Say whether a person must pass now and could have that done for them, or already has."""
    seat = access.actor
    could_ask = seat is not None and _must_pass_openly(access.company, seat)
    return could_ask or access.viewer in passing_seats(access.game)


def set_passing(access: Access, word: str) -> str:
    """Start passing for a person, or stop if the word is "off", and give the reply."""
    game, seat = access.game, access.viewer or access.require_actor()
    if word.lower() not in ("", "off"):
        raise OptionError("type always by itself, or always off")
    others = [each for each in passing_seats(game) if each != seat]
    game.meta[_KEY] = others if word else [*others, seat]
    if word:
        return f"The program has stopped passing for {seat}."
    return f"From now on, {seat} passes at once when there is no other move."


def _must_pass_openly(company: Company, seat: str) -> bool:
    """Say whether a seat can only pass, and passing at once tells no other person anything.

    A quick pass would tell a person that the hand holds no answer. So with somebody watching, it
    counts only if no hand at all could do anything else. Bots do not notice time.
    """
    game = company.game
    pending = game.pending
    if not isinstance(pending, Decision) or seat not in pending.seats or seat in game.unseen:
        return False
    try:
        if not all(str(action) == _PASS for action in game.legal_actions(seat)):
            return False
        watched = len(company.people) > 1 and seat in company.hidden_from(None)
        return not watched or _no_hand_has_a_move(game, seat)
    except IllegalAction:  # house rules leave no move
        return False


def _no_hand_has_a_move(game: Game[AnyRules], seat: str) -> bool:
    state = state_of(game)
    hands = [hand for hand in state.hands_held() or () if hand.seat == seat]
    if not hands:
        return False  # the secrets are of a kind that cannot be tried out
    hands = [hand for hand in hands if hand.cards]
    if hands and any(state.multi_card_parts(seat, (), lambda _: True)):
        return False
    for hand in hands:
        for card in range(len(hand.pile.names)):
            hand.cards[:] = [card] * len(hand.cards)
            if any(str(action) != _PASS for action in state.actions(seat)):
                return False
    return True
