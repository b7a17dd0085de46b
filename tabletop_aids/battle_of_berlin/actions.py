"""The moves, their notation, and all the ways to pay for a capture."""

import functools
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids import kit
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.lazy_sequence import LazySequence
from tabletop_aids.kernel.notation import quote
from tabletop_aids.kernel.validators import check_type, is_a

_LARGEST_HAND_CACHED = 7
_CHEAPEST_LISTED = 3


def _in_order(cards: Iterable[str]) -> tuple[str, ...]:
    try:
        return (cards,) if isinstance(cards, str) else tuple(sorted(cards))
    except TypeError:
        raise OptionError(f"cards must be a list of names, not {quoted(cards)}") from None


@attrs.frozen
class Capture(kit.Action):
    """Pay cards from your hand to capture a German card.

    It is written `capture Minefields with Advance + Launch Attacks`.

    Attributes:
        target: The name of the German card.
        cards: The names of the Russian cards to pay. Give them in any order; they are kept sorted.
    """

    form: ClassVar[str] = "capture TARGET with CARDS"
    unordered_from: ClassVar[int] = 2

    target: str
    cards: tuple[str, ...] = attrs.field(converter=_in_order)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.target, *self.cards)

    def __str__(self) -> str:
        # Checked here, which every capture that a user plays passes and no simulated one does.
        for name in (self.target, *self.cards):
            check_type("a card's name", name, str)
        payment = " + ".join([quote(card, "+") for card in self.cards])
        return f"capture {quote(self.target, 'with')} with {payment}"


@attrs.frozen
class Discard(kit.Action):
    """Give up a card because your hand is over the limit. It is written `discard Highway`.

    Attributes:
        card: The name of the Russian card to give up.
    """

    card: str = attrs.field(validator=is_a(str))


@attrs.frozen
class Play(kit.Action):
    """Play a card that draws more cards. It is written `play Set Piece Offensive`.

    Attributes:
        card: The name of the Russian card to play.
    """

    card: str = attrs.field(validator=is_a(str))


@attrs.frozen
class Pass(kit.Action):
    """End your turn. It is written `pass`."""


Action: TypeAlias = Capture | Discard | Play | Pass

KINDS: tuple[type[Action], ...] = (Capture, Discard, Play, Pass)


def force_to_capture(force: int) -> int:
    """Give the least that must be paid for a card of this force: strictly more."""
    return force + 1


class Payments:
    """Every subset of some cards, by rising total. It knows only the cards' forces.

    `twins` has a bit for each card that is a copy of the one before. Such a card is only ever paid
    together with that one, so that equal payments are listed once.
    """

    __slots__ = ("forces", "masks", "totals")

    def __init__(self, twins: int, *forces: int) -> None:
        totals = [0]
        for force in forces:
            totals += [total + force for total in totals]
        masks = sorted(range(len(totals)), key=totals.__getitem__)
        if twins:
            masks = [mask for mask in masks if not mask & twins & ~(mask << 1)]
        self.forces = forces
        self.masks = tuple(masks)
        self.totals = tuple([totals[mask] for mask in masks])


_cached_payments = functools.lru_cache(maxsize=8192)(Payments)


def payments_of(cards: Sequence[int], force_of: Sequence[int]) -> Payments:
    """Give the payments that can be made of `cards`, which are sorted by their force."""
    forces: list[int] = []
    twins, last = 0, -1
    for card in cards:
        if card == last:
            twins |= 1 << len(forces)
        forces.append(force_of[card])
        last = card
    return (_cached_payments if len(cards) <= _LARGEST_HAND_CACHED else Payments)(twins, *forces)


class AttackActions(LazySequence[Action]):
    """The Attack phase's actions: each target with its payments, cheapest first, then `others`.

    `counts` says how many of the `payments` are enough for each target; those are the last ones.
    `cards` are those of which the payments are made, as indexes into `names`.
    """

    __slots__ = ("_cards", "_counts", "_names", "_others", "_payments")

    def __init__(
        self,
        counts: dict[str, int],
        payments: Payments,
        cards: list[int],
        names: Sequence[str],
        others: tuple[Action, ...],
    ) -> None:
        self.size = sum(counts.values(), len(others))
        self._counts, self._payments, self._others = counts, payments, others
        self._cards, self._names = cards, names

    def build(self, index: int) -> Action:
        for target, count in self._counts.items():
            index -= count
            if index < 0:
                return self._capture(target, self._payments.masks[index])
        return self._others[index]

    def cheapest(self) -> Iterator[Action]:
        """Give the cheapest payment of all, for each target that it is enough for, and `others`."""
        most = max(self._counts.values())
        for target, count in self._counts.items():
            if count == most:
                yield self._capture(target, self._payments.masks[-count])
        yield from self._others

    def shortlist(self) -> Iterator[Action]:
        """Give each target's payments that are worth a look, cheapest first, and `others`."""
        for target, count in self._counts.items():
            for mask in self._worth_a_look(self._payments.totals[-count]):
                yield self._capture(target, mask)
        yield from self._others

    def _worth_a_look(self, needed: int) -> list[int]:
        """Keep the few cheapest with no card to spare, and every one that no other dominates."""
        forces, totals = self._payments.forces, self._payments.totals
        too_much = needed + max(forces, default=0)
        kept: list[int] = []
        for index in range(bisect_left(totals, needed), bisect_left(totals, too_much)):
            mask, excess = self._payments.masks[index], totals[index] - needed
            weakest = forces[(mask & -mask).bit_length() - 1]
            if weakest > excess and (
                len(kept) < _CHEAPEST_LISTED or not _is_dominated(mask, excess, forces)
            ):
                kept.append(mask)
        return kept

    def _capture(self, target: str, mask: int) -> Capture:
        paid, names = [], self._names
        for card in self._cards:
            if mask & 1:
                paid.append(names[card])
            mask >>= 1
        return Capture(target, paid)


def _is_dominated(mask: int, excess: int, forces: Sequence[int]) -> bool:
    """Say whether a payment is still enough with one card swapped for the next weaker in hand."""
    swappable = mask & ~(mask << 1)
    return any(
        swappable >> at & 1 and forces[at] - forces[at - 1] <= excess
        for at in range(1, len(forces))
    )
