"""What the games' adjustments share: their notation, and cards into and out of a hand."""

import contextlib
import functools
from bisect import insort
from collections.abc import Callable, Sequence

from tabletop_aids.errors import IllegalAction, NotationError, quoted
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import Names, join_words, pluralize
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.pending import Chance

DRAWS_FORM = "SEAT draws COUNT"
DISCARDS_FORM = "SEAT discards CARD"
TAKES_FORM = "SEAT takes CARD"
GIVES_FORM = "SEAT gives CARD to SEAT"


class AdjustmentForms:
    """How a game's adjustments are written: each is a subject, a one-word verb, and the rest."""

    def __init__(self, *forms: str) -> None:
        self.forms = forms
        self._verbs = Names.of("verb", (form.split()[1] for form in forms))

    def read(self, text: str) -> tuple[str, str, Reader]:
        """Give the subject as it was typed, the verb, and a reader for the rest."""
        usage = join_words(self.forms, "or")
        reader = Reader(text, usage)
        if not any(word in self._verbs for word in text.split()):
            raise NotationError(
                f"{quoted(text)} is not an adjustment that these rules have. Write {usage}"
            )
        subject = reader.phrase("a name", *self._verbs)
        return subject, reader.word(self._verbs), reader

    def write(self, subject: str, rest: str) -> str:
        """Write an adjustment so that `read` finds its subject again."""
        return f"{quote(subject, *self._verbs)} {rest}"


def read_draws(reader: Reader, seat: str, held: int, limit: int) -> int:
    """Read how many cards a seat draws, and refuse a number that takes its hand past `limit`."""
    count = reader.number("the number of cards")
    if not reader.skip("cards"):
        reader.skip("card")
    if reader.finish(count) < 1:
        raise IllegalAction("bad-amount", f"{seat} must draw at least 1 card")
    if held + count > limit:
        raise IllegalAction(
            "hand-full",
            f"{seat} holds {pluralize(held, 'card')}, and {count} more would pass the limit of "
            f"{limit} in a hand",
        )
    return count


def extra_draw(source: str, seat: str) -> Chance:
    """Give the card that an adjustment has a seat draw."""
    return Chance(source, seat, "extra card")


def move_card(
    verb: str, reader: Reader, hand: Hand, hands: Sequence[Hand], limit: Callable[[str], int]
) -> tuple[str, int, str | None]:
    """Have a seat discard a card, take one from the discards, or give one to another of `hands`.

    `limit` says how many cards a seat may hold. The result is the adjustment's text, the card, and
    the seat that now holds it, if any.
    """
    name, pile = _read_card(verb, reader, hand), hand.pile
    text, card, to = f"{hand.seat} {verb} {quote(name)}", pile.index[name], None
    if verb == "gives":
        reader.expect("to")
        others = {h.seat: h for h in hands if h.source == hand.source and h.seat != hand.seat}
        to = reader.name(Names("other seat", others))
        text = f"{hand.seat} gives {quote(name, 'to')} to {to.seat}"
    origin, to = (pile.discards, hand) if verb == "takes" else (hand.cards, to)
    if reader.finish(card) not in origin:
        if verb == "takes":
            raise IllegalAction("not-in-discards", f"{name} is not in the discard pile")
        raise IllegalAction("not-in-hand", f"{hand.seat} does not hold {name}")
    if to and len(to.cards) >= limit(to.seat):
        raise IllegalAction("hand-full", f"{to.seat} can hold only {limit(to.seat)} cards now")
    origin.remove(card)
    if to:
        insort(to.cards, card)
    else:
        pile.discards.append(card)
    return text, card, to.seat if to else None


def card_given_up(text: str, hands: Sequence[Hand]) -> tuple[str, list[str]]:
    """Give the seat and the card of an adjustment that takes a card from a hand, if this is one."""
    for hand in hands:
        with contextlib.suppress(NotationError):
            subject, verb, reader = AdjustmentForms(DISCARDS_FORM, GIVES_FORM).read(text)
            if subject in Names.of("seat", [hand.seat]):
                return hand.seat, [_read_card(verb, reader, hand)]
    return "", []


@functools.lru_cache(maxsize=16)  # a house move that costs cards is tried at every decision
def _card_names(names: tuple[str, ...]) -> Names[str]:
    return Names.of("card", names)


def _read_card(verb: str, reader: Reader, hand: Hand) -> str:
    return reader.name(_card_names(hand.pile.names), *["to"] * (verb == "gives"))
