"""The options, the look-up tables worked out from them, and the check that a game can finish."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

import attrs

from tabletop_aids.battle_of_berlin.actions import Discard, Play, force_to_capture
from tabletop_aids.battle_of_berlin.cards import (
    FACE_DOWN,
    MAX_GOAL,
    MAX_IN_HAND,
    ROWS,
    STAGE_NAMES,
    Cards,
    GermanCard,
    Row,
    Stage,
    shipped_cards,
    size,
)
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, is_a, one_of

S = TypeVar("S", tuple[Any, ...], list[int], range)


@attrs.frozen(kw_only=True)
class Options:
    """The fields of `Rules`, each with the check of its own value."""

    cards: Cards = attrs.field(factory=shipped_cards, validator=is_a(Cards))
    front_goal: int = attrs.field(default=10, validator=Whole(0, MAX_GOAL))
    city_goal: int = attrs.field(default=8, validator=Whole(0, MAX_GOAL))
    hand_limit: int = attrs.field(default=5, validator=Whole(1, MAX_IN_HAND))
    opening_hand: int = attrs.field(default=3, validator=Whole(0, MAX_IN_HAND))
    row_size: int = attrs.field(default=4, validator=Whole(1, 12))
    draw: int = attrs.field(default=3, validator=Whole(1, MAX_IN_HAND))
    captures_per_turn: int | None = attrs.field(
        default=None, validator=Whole(1, MAX_GOAL, optional=True)
    )
    city_opens: Literal["either", "both"] = attrs.field(
        default="either", validator=one_of("either", "both")
    )
    second_player_cards: int = attrs.field(default=0, validator=Whole(0, MAX_IN_HAND))
    turn_limit: int = attrs.field(default=200, validator=Whole(1, MAX_TURNS))


class Lookups:
    """The options and the card data in the forms that are quickest to play from.

    A Russian card is its index in `options.cards.russian`. A player's progress is the number of
    cards that he has captured, and the lists whose names end in `_at` are indexed by it. Only this
    class works out where one stage ends and the next begins.
    """

    def __init__(self, options: Options, rules: AnyRules) -> None:
        self.options, self.rules = options, rules
        cards = options.cards
        germans = (*cards.front_line, *cards.city_defense, *cards.objectives)
        self.russian_names = Names.of("Russian card", (card.name for card in cards.russian))
        self.german_names = Names.of("German card", (card.name for card in germans))
        self.russian = {card.name: card for card in cards.russian}
        self.german = {card.name: card for card in (FACE_DOWN, *germans)}
        self.needed = {card.name: force_to_capture(card.force) for card in germans}
        self.decks = {
            deck: Pile({card.name: card.copies for card in getattr(cards, deck)})
            for deck in ("russian", *ROWS)
        }
        # The rows that are dealt once none, one or both of the players are past the Front Line.
        self.open_rows = (ROWS[:1], ROWS if options.city_opens == "either" else ROWS[:1], ROWS[1:])
        self.discard = [Discard(card.name) for card in cards.russian]
        self.play = {at: Play(card.name) for at, card in enumerate(cards.russian) if card.draw}

        self._city_start = options.front_goal
        self._objectives_start = options.front_goal + options.city_goal
        self.finish = self._objectives_start + len(cards.objectives)
        self.standing_at = [self._standing(progress) for progress in range(self.finish + 1)]
        self.stage_at = [stage for stage, _, _ in self.standing_at]
        # What each Russian card is worth at each progress: 0 where it cannot be paid.
        self.force_at = [
            [0 if card.forbidden(*standing) else card.force or 0 for card in cards.russian]
            for standing in self.standing_at[:-1]
        ]
        forces = [card.force for card in cards.russian if card.force for _ in range(card.copies)]
        self.most_gained = sum((c.draw - 1) * c.copies for c in cards.russian if c.draw)
        self.mean_force = sum(forces) / len(forces) if forces else 1

    def by_stage(self, items: S) -> tuple[S, S, S]:
        """Split a sequence with an item for each capture into the parts for the three stages."""
        city, objectives = self._city_start, self._objectives_start
        return items[:city], items[city:objectives], items[objectives:]

    def next_objective(self, progress: int) -> GermanCard:
        """Give the card that a player who has reached the objectives must capture next."""
        return self.options.cards.objectives[progress - self._objectives_start]

    def _standing(self, progress: int) -> tuple[Stage, int, int]:
        """Give the stage at a progress, and the Front Line and City Defense cards captured."""
        front, city, _ = map(len, self.by_stage(range(progress)))
        if progress < self._city_start:
            return "front_line", front, city
        return "city_defense" if progress < self._objectives_start else "objectives", front, city


def check_playable(lookups: Lookups) -> None:
    """Raise an `OptionError` with the reason if the game could not be finished."""
    options = lookups.options
    cards = options.cards
    opening = options.opening_hand + options.second_player_cards
    extra = lookups.most_gained
    attacking = options.hand_limit + extra
    if (largest := max(opening, attacking) + options.draw) > MAX_IN_HAND:
        start = (
            f"opening_hand {options.opening_hand} "
            f"+ second_player_cards {options.second_player_cards}"
            if opening > attacking
            else f"hand_limit {options.hand_limit} + {extra} from cards that draw"
        )
        raise OptionError(
            f"a hand could reach {largest} cards ({start} + draw {options.draw}), past the limit "
            f"of {MAX_IN_HAND}"
        )
    if (dealt := opening + options.opening_hand) > size(cards.russian):
        raise OptionError(
            f"the opening hands need {dealt} Russian cards, but the deck has {size(cards.russian)}"
        )

    best = [_best_payment(options, force_of, attacking) for force_of in lookups.force_at]
    front, city, objectives = lookups.by_stage(best)
    _check_deck(options, "front_line", front)
    _check_deck(options, "city_defense", city)
    for objective, force in zip(cards.objectives, objectives, strict=True):
        if force < force_to_capture(objective.force):
            raise OptionError(
                f"the game cannot be finished: {objective.name} needs a force of more than "
                f"{objective.force}, but the best hand gives {force}"
            )


def _best_payment(options: Options, force_of: list[int], hand_size: int) -> int:
    copies = (card.copies for card in options.cards.russian)
    forces = [force for force, count in zip(force_of, copies, strict=True) for _ in range(count)]
    return sum(sorted(forces, reverse=True)[:hand_size])


def _check_deck(options: Options, stage: Row, best: Sequence[int]) -> None:
    """Check a deck against the best payment for each of the captures that a player must make."""
    if not best:
        return
    deck, name, goal = getattr(options.cards, stage), STAGE_NAMES[stage], len(best)
    option = "front_goal" if stage == "front_line" else "city_goal"
    too_strong = [card for card in deck if force_to_capture(card.force) > max(best)]
    strong_ones = f"no hand can beat {join_words(card.name for card in too_strong[:4])}"
    if size(deck) < 2 * goal:
        reason = (
            f"with {option}={goal} the two players need {2 * goal} {name} cards, but the deck has "
            f"{size(deck)}"
        )
    elif size(deck) - size(too_strong) < 2 * goal:
        reason = f"{strong_ones}, which leaves too few {name} cards for {option}={goal}"
    elif size(too_strong) >= options.row_size:
        reason = f"{strong_ones}, so such cards could block the whole {name} row"
    elif min(best) < force_to_capture(min(card.force for card in deck)):
        reason = f"after {best.index(min(best))} {name} captures, no hand can beat any {name} card"
    else:
        return
    raise OptionError(f"the game cannot be finished: {reason}")
