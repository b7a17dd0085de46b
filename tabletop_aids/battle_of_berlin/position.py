"""A position as people write it: laying one out, and writing down the present one."""

from collections.abc import Collection
from typing import Literal

import attrs

from tabletop_aids import kit
from tabletop_aids.battle_of_berlin.cards import (
    FACE_DOWN,
    MAX_IN_HAND,
    ROWS,
    SEATS,
    STAGE_NAMES,
    Row,
)
from tabletop_aids.battle_of_berlin.legality import Board, Deal
from tabletop_aids.battle_of_berlin.options import Lookups
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.validators import MAX_TURNS, Whole
from tabletop_aids.kit import positions
from tabletop_aids.kit.positions import UNCOUNTED, Cards, Layout, impossible


@attrs.frozen(kw_only=True)
class Marshal(kit.Position):
    """One player's part of a `Position`.

    Attributes:
        captured: The German cards that he has captured, in all the stages together.
        hand: The cards that he holds. By default he is dealt as many as an opening hand has.
        known: Those of his cards that the opponent knows him to hold.
    """

    captured: Cards = ()
    hand: Cards | None = None
    known: tuple[str, ...] = ()


@attrs.frozen(kw_only=True)
class Position(kit.Position):
    """A moment in a game, to start from with `Rules(position=...)`.

    Cards are given as a list of names, as a number, or as a list of both. A number in a hand or a
    row is dealt by chance. Captures and discards that are given as a number stay unnamed.

    Attributes:
        to_act: Whose turn it is.
        phase: How far that turn has come. At "start" the rows are still to be filled. At "drawn"
            he has drawn, and must discard if he is over the hand limit. At "attack" he need not.
        turn: The number of the turn, counting both players' turns.
        front_row: The face-up Front Line cards. By default a full row is dealt, if one is due.
        city_row: The face-up City Defense cards, with the same default.
        zhukov: Zhukov's captures and hand.
        koniev: Koniev's captures and hand.
        in_play: The cards that were played this turn to draw more.
        captures_this_turn: How many of his captures the player to act has made this turn.
        discards: The Russian discard pile. The entry "..." stands for cards that nobody counted.
    """

    to_act: Literal["zhukov", "koniev"]
    phase: Literal["start", "drawn", "attack"] = "drawn"
    turn: int = attrs.field(default=1, validator=Whole(1, MAX_TURNS))
    front_row: Cards | None = None
    city_row: Cards | None = None
    zhukov: Marshal = Marshal()
    koniev: Marshal = Marshal()
    in_play: tuple[str, ...] = ()
    captures_this_turn: int = attrs.field(default=0, validator=Whole(0, MAX_TURNS))
    discards: Cards = UNCOUNTED


def lay_out(board: Board, position: Position) -> None:
    """Put the named cards of a position on a new board, and note what is still to be dealt."""
    options, lookups = board.options, board.lookups
    positions.check_turn_limit(position.turn, options.turn_limit)
    board.active, board.turn = SEATS.index(position.to_act), position.turn
    board.first = SEATS[(board.active + position.turn - 1) % 2]

    decks = {row: Layout(lookups.decks[row], f"{STAGE_NAMES[row]} card") for row in ROWS}
    marshals = {"zhukov": position.zhukov, "koniev": position.koniev}
    board.captured = tuple(
        _captured(lookups, decks, f"{seat}.captured", marshal.captured)
        for seat, marshal in marshals.items()
    )
    has_city_row = positions.split("city_row", position.city_row or 0) != ([], 0)
    if has_city_row and "city_defense" not in board.open_rows():
        who, front = f"{options.city_opens} of the players", options.front_goal
        raise impossible(
            "city_row", f"this row is empty until {who} captured {front} Front Line cards"
        )
    given = zip(ROWS, (position.front_row, position.city_row), strict=True)
    rows = {row: _lay_out_row(board, decks[row], row, cards) for row, cards in given}

    russian = Layout(board.russian, "Russian card")
    board.in_play = tuple(russian.deal("in_play", position.in_play)[0])
    hands = [
        russian.hand(f"{seat}.hand", options.opening_hand if m.hand is None else m.hand, m.known)
        for seat, m in marshals.items()
    ]
    russian.discard("discards", position.discards)
    board.russian = russian.pile()
    board.hands, _, board.known = zip(*hands, strict=True)
    board.captures = position.captures_this_turn
    sizes = [len(held) + number for held, number, _ in hands]
    attacking = position.phase == "attack" or bool(board.in_play or board.captures)
    board.to_deal = Deal(sizes, rows, "attack" if attacking else position.phase)
    _check_turn(board, position, sizes, attacking)


def _captured(
    lookups: Lookups, decks: dict[Row, Layout], field: str, cards: Cards
) -> tuple[str, ...]:
    """List a player's captures stage by stage, with the unnamed ones face down."""
    names, number = positions.split(field, cards)
    names = [positions.spelled(field, lookups.german_names, name) for name in names]
    if (count := len(names) + number) >= lookups.finish:
        raise impossible(field, f"the game is already over, since {lookups.finish} captures win it")
    *rows, objectives = lookups.by_stage(range(count))
    captured: list[str] = []
    for (stage, deck), places in zip(decks.items(), rows, strict=True):
        own = [name for name in names if name in lookups.decks[stage].index][: len(places)]
        deck.remove(field, (*own, len(places) - len(own)))
        captured += [FACE_DOWN.name] * (len(places) - len(own)) + own
    captured += [lookups.next_objective(progress).name for progress in objectives]
    for name in names:
        if names.count(name) > captured.count(name):
            _, front, city = lookups.standing_at[count]
            raise impossible(
                field,
                f"{name} is out of order: a player with {pluralize(count, 'capture')} has "
                f"{pluralize(front, 'Front Line card')}, {pluralize(city, 'City Defense card')} "
                f"and {pluralize(len(objectives), 'objective')}",
            )
    return tuple(captured)


def _lay_out_row(board: Board, deck: Layout, row: Row, cards: Cards | None) -> int:
    """Put the named cards in a row, and give its whole size."""
    field, most = f"{row.partition('_')[0]}_row", board.options.row_size
    if cards is None:
        cards = min(most, deck.left) if row in board.open_rows() else 0
    named, number = deck.deal(field, cards)
    if (size := len(named) + number) > most:
        raise impossible(field, f"a row holds at most {pluralize(most, 'card')}, not {size}")
    board.rows[row], board.decks[row] = board.decks[row].named(named), deck.pile()
    return size


def _check_turn(board: Board, position: Position, sizes: list[int], attacking: bool) -> None:
    options = board.options
    if attacking and position.phase == "start":
        raise impossible("phase", "at the start of a turn, nothing has been played or captured yet")
    for card in board.in_play:
        if card not in board.lookups.play:
            raise impossible("in_play", f"{board.russian.names[card]} is no card that draws more")
    most = min(len(board.captured[board.active]), options.captures_per_turn or MAX_TURNS)
    if board.captures > most:
        raise impossible("captures_this_turn", f"{position.to_act} can have made at most {most}")
    for player, size in enumerate(sizes):
        most = MAX_IN_HAND
        if player == board.active and position.phase != "start":
            most = board.room_to_attack() if attacking else most + options.draw
        if size > most:
            raise impossible(f"{SEATS[player]}.hand", f"it can hold {most} cards, not {size}")


def position_of(board: Board, seats: Collection[str]) -> Position:
    """Write down a board at a decision, naming the hands of `seats` only."""
    return Position(
        to_act="koniev" if board.active else "zhukov",
        phase="attack" if board.phase == "attack" else "drawn",
        turn=board.turn,
        front_row=board.rows["front_line"],
        city_row=board.rows["city_defense"],
        zhukov=_marshal(board, 0, seats),
        koniev=_marshal(board, 1, seats),
        in_play=board.russian.named(board.in_play),
        captures_this_turn=board.captures,
        discards=positions.discards_of(board.russian),
    )


def _marshal(board: Board, player: int, seats: Collection[str]) -> Marshal:
    captured, hand = board.captured[player], board.hands[player]
    face_up = [name for name in captured if name != FACE_DOWN.name]
    return Marshal(
        captured=positions.written(face_up, len(captured) - len(face_up)),
        hand=board.russian.named(hand) if SEATS[player] in seats else len(hand),
        known=board.russian.named(board.known[player]) if seats else (),
    )
