"""The moves that house rules add: how a rule offers one, and how a player makes it."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import attrs

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel.contract import AnyState, apply_adjustment
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name
from tabletop_aids.kernel.values import Action

_MAX_COST = 5


@attrs.frozen
class HouseMove:
    """A move that `HouseRule.moves` offers to a seat.

    Attributes:
        name: What the player types or taps. It must not be one of the game's own moves.
        effects: Its adjustments, written as for `Game.adjust`. If one cannot be made, the move is
            not legal.
        uses: How often each seat may make a move of this name in a game, or `None` for no limit.
        discard: How many cards it costs, 5 at most. The player chooses them from the hand, and
            writes `NAME with CARD + CARD`.
    """

    name: str = attrs.field(validator=is_name)
    effects: Sequence[str] = attrs.field(converter=as_tuple, validator=each(is_a(str), most=100))
    uses: int | None = attrs.field(default=None, validator=Whole(0, 1000, optional=True))
    discard: int = attrs.field(default=0, kw_only=True, validator=Whole(0, _MAX_COST))

    def meaning(self, left: int | None) -> str:
        """Say in a sentence what the move does.

        Args:
            left: How many uses the seat has left, or `None` if there is no limit.
        """
        cost = f"you discard {pluralize(self.discard, 'card')}, and " * bool(self.discard)
        uses = "" if left is None else f" You have {pluralize(left, 'use')} left."
        return f"{cost}{'; '.join(self.effects) or 'nothing happens'}.{uses}"


def _in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards))


@attrs.frozen
class HouseAction(Action):
    """A `HouseMove` as it stands among a seat's legal actions.

    Attributes:
        name: The move's name.
        cards: The cards that are paid for it.
    """

    tag: ClassVar[str] = "house_move"
    unordered_from: ClassVar[int] = 1

    name: str
    cards: tuple[str, ...] = attrs.field(default=(), converter=_in_order)

    def parts(self) -> tuple[str, ...]:
        return (self.name, *self.cards)

    def __str__(self) -> str:
        paid = " + ".join(quote(card, "+") for card in self.cards)
        return quote(self.name, "with") + (paid and f" with {paid}")


def read_move(text: str, names: Names[str] | None, cards: Names[str]) -> HouseAction:
    """Read a move that has one of these `names`, or any name if they are not known in advance."""
    reader = Reader(text, "MOVE, or MOVE with CARD + CARD")
    name = reader.phrase("a move", "with") if names is None else reader.name(names, "with")
    return reader.finish(HouseAction(name, reader.names(cards, "+") if reader.skip("with") else ()))


def name_in(text: str) -> str:
    """Give what was typed for a move's name, without the cards that pay for it."""
    return text.partition(" with ")[0]


def own_actions(actions: Sequence[Any]) -> Sequence[Any]:
    """Leave out the moves of house rules, which a game's own code does not know."""
    if isinstance(actions, tuple | list) and HouseAction in map(type, actions):
        return tuple([action for action in actions if type(action) is not HouseAction])
    return actions


def effects_of(move: HouseMove, seat: str, cards: Sequence[str]) -> list[str]:
    """List the adjustments of a move, beginning with its cost."""
    return [*(f"{quote(seat, 'discards')} discards {quote(card)}" for card in cards), *move.effects]


def make_adjustment(state: AnyState, rule: str, text: str) -> None:
    """Make a house rule's adjustment. One that the game cannot read is the rule's fault."""
    try:
        apply_adjustment(state, text)
    except NotationError as error:
        raise OptionError(f"the house rule {rule} asks for {quoted(text)}: {error}") from error


def obstacle(state: AnyState, rule: str, effects: Sequence[str]) -> str | None:
    """Try some adjustments on a copy, and say why they cannot all be made, if they cannot."""
    # After a draw they are tried again with other cards, so that none relies on a lucky one.
    for number in (0.0, 0.999999):
        trial, drew = state.copy(), False
        for text in effects:
            while isinstance(pending := trial.pending(), Chance):
                trial.resolve(trial.pick(number))
                drew = True
            if isinstance(pending, Over):
                break
            try:
                make_adjustment(trial, rule, text)
            except IllegalAction as error:
                return str(error)
        if not drew:
            break
    return None
