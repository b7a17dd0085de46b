"""The functions that users call to resolve one volley, or to get its odds, without a game."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeAlias, TypeVar, cast

import attrs

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.files import whole_number
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_name, check_type, check_whole, plain_int
from tabletop_aids.surdu_skirmish import units
from tabletop_aids.surdu_skirmish.cards import ActionDeck, action_deck, deck_problems, pile_of
from tabletop_aids.surdu_skirmish.shooting.hit_counts import hit_counts
from tabletop_aids.surdu_skirmish.shooting.procedure import VolleyInProgress, resolve_hit, shots_of
from tabletop_aids.surdu_skirmish.shooting.record import FireResult, HitFlip, Shot, Silent
from tabletop_aids.surdu_skirmish.tables import (
    MAX_DICE,
    MAX_ENTRIES,
    TIES,
    Cover,
    Modifier,
    Tables,
    Ties,
    Weapon,
    Wound,
    check_inches,
    tables_or_shipped,
)
from tabletop_aids.surdu_skirmish.units import MAX_FIGURES, Figure

T = TypeVar("T")

Shooter: TypeAlias = str | Weapon | Figure
Shooters: TypeAlias = Shooter | Iterable[Shooter] | Mapping[str, int]
Target: TypeAlias = int | Figure | Iterable[Figure]
Covers: TypeAlias = str | Cover | Iterable[str | Cover | None] | None
Modifiers: TypeAlias = str | int | Modifier | Iterable[str | int | Modifier] | None

_MAX_FLIPS = 2 * MAX_FIGURES * MAX_DICE


def fire(
    shooters: Shooters,
    target: Target,
    distance: float,
    cover: Covers = None,
    modifiers: Modifiers = (),
    *,
    deck: ActionDeck | None = None,
    cards: Iterable[int | str] | None = None,
    seed: int | None = None,
    tables: Tables | None = None,
    ties: Ties = "blocked",
    name: str = "the target",
) -> FireResult:
    """Resolve one volley at one half squad, without a game. No argument is changed.

    Args:
        shooters: Who fires: weapons by name or as `Weapon` values, figures, or counts such as
            `{"rifle": 3, "LMG": 1}`. Those who are out, stunned or out of range do not fire, and
            the record says so.
        target: The figures that are fired at, or a number for so many unhurt ones.
        distance: How far away the target is, in inches.
        cover: A cover for the whole target, by name or as a `Cover`, or a list with one for each
            figure. `None` means in the open.
        modifiers: Names from the tables, or numbers of columns. Include the shooters' quality,
            because without one they shoot as elite.
        deck: The deck to flip from, such as the last result's. By default, our whole stand-in deck.
        cards: The numbers of the real cards that you flipped, in order: no more and no fewer than
            the volley needs. Without them, the cards are drawn at random.
        seed: A number that makes the same cards come again. It cannot be given with `cards`.
        tables: Your own weapons, covers and shifts. By default, our stand-ins.
        ties: What happens when penetration equals protection: "blocked" or "penetrates".
        name: What the record calls the target.

    Raises:
        IllegalAction: Nobody can fire, the target has no figure left, or `cards` does not fit the
            volley or the deck.
        NotationError: One of `cards` is not the number of any card.
        OptionError: A name is not in the tables, or another argument is not valid.

    Examples:
        >>> result = fire({"rifle": 2}, target=4, distance=18, cover="trees", cards=[3, 7, 2])
        >>> print(result)
        2 shots at the target, 18 inches away (rifle range +1).
        Card 3: shooter 1's rifle misses in column 1.
        Card 7: shooter 2's rifle hits in column 1.
        Card 2: incapacitate to the head of figure 2. Endurance 3 to 0, out.
        1 hit, 1 figure out.
        >>> [figure.endurance for figure in result.target], len(result.deck)
        ([3, 0, 3, 3], 47)
    """
    tables, distance = tables_or_shipped(tables), check_inches("distance", distance)
    deck = _deck(deck, tables)
    shifts = _modifiers(modifiers, tables)
    shots, silent = _declared(shooters, distance, shifts, tables)
    figures = _target(target, tables)
    covers = _covers(cover, len(figures), tables)
    name, ties = check_name("name", name), TIES.option(ties)
    volley = VolleyInProgress(name, figures, covers, distance, shifts, shots, ties, silent)
    pile = pile_of(deck)
    if cards is None:
        # Named after the discards, so that one seed serves a whole series of volleys.
        rng = stream(settle_seed(seed), f"action/{deck.discards}")
        while volley.needs_card:
            volley.flip(pile, pile.pick(rng.random()), deck.cards)
    elif seed is None:
        _flip_given(volley, pile, deck, _as_list("cards", cards, _MAX_FLIPS))
    else:
        raise OptionError("give either a seed or the cards that were flipped, not both")
    left = attrs.evolve(deck, discards=[deck.cards[card].number for card in pile.discards])
    return FireResult(volley.record(), volley.target, left)


def shot_odds(
    shooter: Shooter,
    target: Target,
    distance: float,
    cover: Covers = None,
    modifiers: Modifiers = (),
    *,
    deck: ActionDeck | None = None,
    tables: Tables | None = None,
    ties: Ties = "blocked",
) -> Odds[str]:
    """Give the exact odds of what one shot does, from the cards that remain in the deck.

    Args:
        shooter: A weapon or a figure. Only one shot counts, however many dice the weapon has.
        target: The figures that are fired at, or a number for so many unhurt ones.
        distance: How far away the target is, in inches.
        cover: A cover for the whole target, or a list with one for each figure. `None` is the open.
        modifiers: Names from the tables, or numbers of columns. Without a quality, fire is elite.
        deck: The deck to flip from. By default, our whole stand-in deck.
        tables: Your own weapons, covers and shifts. By default, our stand-ins.
        ties: What happens when penetration equals protection: "blocked" or "penetrates".

    Returns:
        The chances of "miss", "stun", "wound(-)", "wound" and "incapacitate".

    Raises:
        IllegalAction: The shooter cannot fire that far or at all, or the target has no figure left.
        OptionError: A name is not in the tables, or another argument is not valid.

    Examples:
        >>> shot_odds("rifle", target=1, distance=10, cover="building")["stun"]
        Fraction(21, 50)
    """
    tables, distance = tables_or_shipped(tables), check_inches("distance", distance)
    deck = _deck(deck, tables)
    (shot, *_), _ = _declared([shooter], distance, _modifiers(modifiers, tables), tables)
    figures = _target(target, tables)
    covers, ties = _covers(cover, len(figures), tables), TIES.option(ties)
    firsts = deck.remaining
    hits = sum(card.hits(shot.column) for card in firsts)
    # The second card is any other one; or any at all, if the first has emptied the deck.
    emptied = len(firsts) == 1
    seconds = deck.cards if emptied else firsts
    pairs = Counter(dict.fromkeys(["miss", *(wound.value for wound in reversed(Wound))], 0))
    pairs["miss"] = (len(firsts) - hits) * (len(seconds) - (not emptied))
    for card in seconds:
        if isinstance(flip := resolve_hit(card, shot.weapon, figures, covers, ties), HitFlip):
            pairs[flip.result.value] += hits - (not emptied and card.hits(shot.column))
    return Odds.from_weights(pairs)


def hit_odds(
    shooters: Shooters,
    distance: float,
    modifiers: Modifiers = (),
    *,
    deck: ActionDeck | None = None,
    tables: Tables | None = None,
) -> Odds[int]:
    """Give the exact odds of how many shots of a volley hit, from the cards that remain.

    The target and its cover are not needed, because they matter only after a hit.

    Args:
        shooters: Who fires: weapons, figures, or counts such as `{"rifle": 3}`.
        distance: How far away the target is, in inches.
        modifiers: Names from the tables, or numbers of columns. Without a quality, fire is elite.
        deck: The deck to flip from. By default, our whole stand-in deck.
        tables: Your own weapons and shifts. By default, our stand-ins.

    Raises:
        IllegalAction: Nobody can fire.
        OptionError: An argument is not valid, or there are too many shots to work out exactly.

    Examples:
        >>> hit_odds({"rifle": 2}, distance=10)
        Odds({0: 3/35, 1: 3/7, 2: 17/35})
    """
    tables, distance = tables_or_shipped(tables), check_inches("distance", distance)
    shots, _ = _declared(shooters, distance, _modifiers(modifiers, tables), tables)
    return hit_counts([shot.column for shot in shots], _deck(deck, tables))


def _flip_given(
    volley: VolleyInProgress, pile: Pile, deck: ActionDeck, cards: Sequence[int | str]
) -> None:
    for used, card in enumerate(cards):
        if not volley.needs_card:
            raise IllegalAction(
                "too-many-cards",
                f"the volley is over after {pluralize(used, 'card')}, but {len(cards)} were given",
            )
        number = whole_number(card) if isinstance(card, str) else plain_int(card)
        name = quoted(number if type(number) is int else None)
        if name not in pile.index:
            raise NotationError(f"the action deck has no card with the number {quoted(card)}")
        if pile.index[name] not in pile.cards:
            raise IllegalAction(
                "already-flipped", f"card {name} has been flipped since the last reshuffle"
            )
        volley.flip(pile, name, deck.cards)
    if volley.needs_card:
        shot = f"shot {volley.resolved + 1} of {len(volley.shots)}"
        need = f"{shot} has hit, and needs a second card" if volley.hit else f"{shot} needs a card"
        raise IllegalAction("too-few-cards", f"after {pluralize(len(cards), 'card')}, {need}")


def _as_list(what: str, given: T | Iterable[T], most: int) -> Sequence[T]:
    """Give several values as a list, and a single value as a list of one."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [cast("T", given)]
    if isinstance(given, Set):
        raise OptionError(f"{what} must have an order, so give a list and not a set")
    try:
        rest = iter(given)
    except TypeError:  # a NumPy array with no dimension
        return [cast("T", given)]
    values = list(itertools.islice(rest, most + 1))
    if len(values) > most:
        raise OptionError(f"{what} is past the limit of {most} entries")
    return values


def _deck(deck: ActionDeck | None, tables: Tables) -> ActionDeck:
    deck = action_deck() if deck is None else check_type("deck", deck, ActionDeck)
    for problem in deck_problems(deck, tables):
        raise OptionError(problem.message)
    return deck


def _modifiers(modifiers: Modifiers, tables: Tables) -> tuple[Modifier, ...]:
    if modifiers is None:
        return ()
    if isinstance(modifiers, Set):  # their order changes only the wording
        modifiers = sorted(modifiers, key=quoted)
    given: Sequence[str | int | Modifier] = _as_list("modifiers", modifiers, MAX_ENTRIES)
    return tuple(map(tables.modifier, given))


def _declared(
    shooters: Shooters, distance: float, modifiers: Sequence[Modifier], tables: Tables
) -> tuple[tuple[Shot, ...], tuple[Silent, ...]]:
    if isinstance(shooters, Mapping):
        for kind, count in shooters.items():
            check_whole(f"the count of {quoted(kind)}", count, 0, MAX_FIGURES)
        shooters = list(Counter(shooters).elements())
    shots: list[Shot] = []
    silent = []
    given: Sequence[Shooter] = _as_list("shooters", shooters, MAX_FIGURES)
    for index, shooter in enumerate(given):
        weapon = tables.weapon(shooter.weapon if isinstance(shooter, Figure) else shooter)
        figure = shooter if isinstance(shooter, Figure) else Figure(weapon.name)
        who = units.figure_name(figure, index, "shooter")
        if reason := units.why_cannot_fire(figure, weapon, distance):
            silent.append(Silent(who, weapon, reason))
        else:
            shots += shots_of(who, weapon, distance, modifiers, tables)
    if not shots:
        why = join_words(silent) if silent else "there are no shooters"
        raise IllegalAction("no-shots", f"nobody can fire {units.length(distance)}: {why}")
    return tuple(shots), tuple(silent)


def _target(target: Target, tables: Tables) -> tuple[Figure, ...]:
    target = plain_int(target)
    if isinstance(target, int):
        return (Figure(),) * check_whole("the number of figures", target, 1, MAX_FIGURES)
    figures: Sequence[Figure] = _as_list("target", target, MAX_FIGURES)
    for figure in figures:
        if not isinstance(figure, Figure):
            raise OptionError(f"target must be a number or figures, not {quoted(figure)}")
        for location in figure.wounded:
            tables.location(location)
    if not units.standing(figures):
        raise IllegalAction("target-out", "the target has no figure left to fire at")
    return tuple(figures)


def _covers(cover: Covers, figures: int, tables: Tables) -> list[Cover]:
    if isinstance(cover, str | Mapping) or not isinstance(cover, Iterable):
        return [tables.cover(cast("str | Cover | None", cover))] * figures
    covers: Sequence[str | Cover | None] = _as_list("cover", cover, MAX_FIGURES)
    if len(covers) != figures:
        raise OptionError(
            f"cover has {pluralize(len(covers), 'entry', 'entries')}, but the target has "
            f"{pluralize(figures, 'figure')}, counting any that are out"
        )
    return [tables.cover(each) for each in covers]
