"""A position as people write it: laying one out, and writing down the present one."""

from typing import Literal, TypeVar

import attrs

from tabletop_aids import kit
from tabletop_aids.ainsworth_ww2.cards import SEATS, CombatCard, CommandCard
from tabletop_aids.ainsworth_ww2.legality import DECISIONS, Board
from tabletop_aids.ainsworth_ww2.scenario_files import MAX_TARGET
from tabletop_aids.ainsworth_ww2.sides import PlacedCard, Side, free_number, score_of
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.numbers import MAX_NUMBER
from tabletop_aids.kernel.validators import MAX_TURNS, Whole
from tabletop_aids.kit import positions
from tabletop_aids.kit.positions import UNCOUNTED, Cards, Layout, impossible

C = TypeVar("C", CombatCard, CommandCard)


@attrs.frozen(kw_only=True)
class Unit(kit.Position):
    """A placed card in a `Position`, where its name does not say enough.

    Attributes:
        card: The card's name.
        hits: The enemy cards that lie on it.
        number: Which copy it is, as in `Grenadiers #2`. By default it takes the lowest free number.
        spotted: Whether the enemy spotted it. That matters only with `spotted_score=False`.
        score: What it scores, if a house rule set that. By default it scores as if placed now.
    """

    card: str
    hits: tuple[str, ...] = ()
    number: int | None = None
    spotted: bool = False
    score: int | None = attrs.field(default=None, validator=Whole(0, MAX_TARGET, optional=True))


@attrs.frozen(kw_only=True)
class Army(kit.Position):
    """One side's part of a `Position`. Its other cards are in its deck.

    Attributes:
        placed: Its cards on the table. "Tiger + Sherman" is a Tiger on which a Sherman is a hit.
        lost: Its defeated cards, as names, as a number, or as a list of both.
        discards: Its discard pile, likewise. The entry "..." stands for cards that nobody counted.
    """

    placed: tuple[str | Unit, ...] = ()
    lost: Cards = ()
    discards: Cards = UNCOUNTED


@attrs.frozen(kw_only=True)
class Position(kit.Position):
    """A moment in a game, to start from with `Rules(position=...)`.

    Attributes:
        to_act: Whose turn it is. With no `commands` and nothing `drawn`, it is just beginning.
        turn: The number of the turn, counting both sides' turns.
        commands: The command cards that were drawn this turn. The last is in force.
        draws_left: How many draws it has left. By default it has used none, except for `drawn`.
        extra_draws: How many of those are more than the card allows, because of a house rule.
        drawn: A combat card that is still to be used: to hit during a command, or else to place.
        axis: The Axis cards.
        allies: The Allied cards.
    """

    to_act: Literal["axis", "allies"]
    turn: int = attrs.field(default=1, validator=Whole(1, MAX_TURNS))
    commands: tuple[str, ...] = ()
    draws_left: int | None = None
    extra_draws: int = attrs.field(default=0, validator=Whole(0, MAX_NUMBER))
    drawn: str | None = None
    axis: Army = Army()
    allies: Army = Army()


class _Deck(Layout):
    def __init__(self, side: Side) -> None:
        super().__init__(side.pile, f"{side.seat} card")
        self.side = side

    def card(self, field: str, name: str, kind: type[C]) -> C:
        (at,), _ = self.deal(field, [name])
        if not isinstance(card := self.side.cards[at], kind):
            wanted = "combat" if kind is CombatCard else "command"
            raise impossible(field, f"{card.name} is not a {wanted} card")
        return card


def lay_out(board: Board, position: Position) -> None:
    """Put the cards of a position on a new board."""
    options = board.options
    positions.check_turn_limit(position.turn, options.turn_limit)
    board.turn, board.active = position.turn, SEATS.index(position.to_act)
    decks, armies = (_Deck(board.own), _Deck(board.enemy)), (position.axis, position.allies)
    board.own, board.enemy = decks[board.active].side, decks[1 - board.active].side
    own, board.due = decks[board.active], DECISIONS[board.active]
    board.commands = tuple(own.card("commands", name, CommandCard) for name in position.commands)
    board.phase = "command" if board.commands else "start"
    if position.drawn is not None:
        board.drawn = own.card("drawn", position.drawn, CombatCard)
        board.phase = "hit" if board.commands else "place"
    for deck, enemy, army in zip(decks, decks[::-1], armies, strict=True):
        for at, unit in enumerate(army.placed):
            _lay_unit(deck, enemy, f"{deck.side.seat}.placed[{at}]", unit)
    for deck, army in zip(decks, armies, strict=True):
        side, seat = deck.side, deck.side.seat
        names, number = positions.split(f"{seat}.lost", army.lost)
        side.lost = tuple(deck.card(f"{seat}.lost", name, CombatCard) for name in names)
        deck.remove(f"{seat}.lost", number)
        deck.discard(f"{seat}.discards", army.discards)
        side.pile = deck.pile()
        if side.combat_cards_in_deck() < 0:
            raise impossible(f"{seat}.lost", f"there are too few combat cards to lose {number}")
        if board.phase == "start" and any(side.attacks) and not side.has_combat_cards():
            raise impossible(seat, "the game is already over, with no combat card left to draw")
    board.ask_scores()
    for deck, army in zip(decks, armies, strict=True):
        _set_scores(board, deck.side, army)
    least = usual = most = 0
    if board.commands:
        used, asked = int(board.phase == "hit"), board.ask_draws()
        least, usual = 1 - used, asked - used
        most = max(asked, board.commands[-1].command + position.extra_draws) - used
    board.draws_left = usual if position.draws_left is None else position.draws_left
    if not least <= board.draws_left <= most:
        reason = f"it must be from {least} to {most}" if board.commands else "name the command too"
        raise impossible("draws_left", reason)


def _set_scores(board: Board, side: Side, army: Army) -> None:
    for placed, unit in zip(side.placed, army.placed, strict=True):
        score = score_of(placed.card, side.changed_scores)
        if isinstance(unit, Unit):
            usual = 0 if unit.spotted and not board.options.spotted_score else score
            score = usual if unit.score is None else unit.score
            if score < usual and not board.lookups.may_score_less:
                raise impossible(side.seat, "such low scores could allow too many strikes")
        side.replace(placed, attrs.evolve(placed, score=score))
    if side.score >= (target := board.options.scenario.target):
        reason = f"the game is already over, since a score of {target} wins it"
        raise impossible(f"{side.seat}.placed", reason)


def _lay_unit(deck: _Deck, enemy: _Deck, field: str, unit: str | Unit) -> None:
    side = deck.side
    if isinstance(unit, str):
        name, *hits = [unit] if unit in side.pile.index else map(str.strip, unit.split("+"))
        unit = Unit(card=name, hits=tuple(hits))
    card = deck.card(field, unit.card, CombatCard)
    taken = [each.number for each in side.placed if each.card == card]
    placed = side.place(card, card.attack)
    if unit.number is not None:
        if unit.number in taken or not 1 <= unit.number <= card.copies:
            raise impossible(field, f"the number {unit.number} is not free for a {card.name}")
        placed = attrs.evolve(placed, number=unit.number)
    for hit in (enemy.card(field, name, CombatCard) for name in unit.hits):
        if hit.attack not in placed.open:
            has = f"{card.name} has {join_words(placed.open)} open"
            raise impossible(field, f"{hit.name} has an attack of {hit.attack}, but {has}")
        if not (placed := placed.hit_by(hit)).open:
            raise impossible(field, f"three hits defeat {card.name}, so it belongs in lost")
    side.placed = (*side.placed[:-1], placed)


def position_of(board: Board) -> Position:
    """Write down a board at a decision."""
    spotted_score = board.options.spotted_score
    armies = {side.seat: _army(side, spotted_score) for side in (board.own, board.enemy)}
    printed = board.commands[-1].command - (board.phase == "hit") if board.commands else 0
    return Position(
        to_act="allies" if board.active else "axis",
        turn=board.turn,
        commands=tuple(card.name for card in board.commands),
        draws_left=board.draws_left if board.commands else None,
        extra_draws=max(0, board.draws_left - printed),
        drawn=board.drawn.name if board.drawn else None,
        **armies,
    )


def _army(side: Side, spotted_score: bool) -> Army:
    def usual(placed: PlacedCard) -> bool:
        return placed.score == placed.card.attack == score_of(placed.card, side.changed_scores)

    units = (
        Unit(
            card=each.card.name,
            hits=tuple(hit.name for hit in each.hits),
            number=None if each.number == free_number(side.placed[:at], each.card) else each.number,
            spotted=(spotted := not (each.score or spotted_score)),
            score=None if spotted or usual(each) else each.score,
        )
        for at, each in enumerate(side.placed)
    )
    return Army(
        placed=tuple(unit.card if unit == Unit(card=unit.card) else unit for unit in units),
        lost=positions.written((card.name for card in side.lost), side.unnamed.removed),
        discards=positions.discards_of(side.pile),
    )
