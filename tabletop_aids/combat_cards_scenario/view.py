"""What one seat may know, how that is shown, and what the seat is asked to do."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, TypeAlias

import attrs

from tabletop_aids.combat_cards_scenario import cards
from tabletop_aids.combat_cards_scenario.actions import Action, Order
from tabletop_aids.combat_cards_scenario.cards import Amendment, Card, Charts, Deed, Phase
from tabletop_aids.combat_cards_scenario.map.board import TERRAIN, Board
from tabletop_aids.combat_cards_scenario.map.squares import STEPS, Facing, Square, written
from tabletop_aids.combat_cards_scenario.units import UnitType, special_rules
from tabletop_aids.display import Block, CardFace, Cards, Grid, Mark, Panel, Piece, Table, Text
from tabletop_aids.display.blocks import Role
from tabletop_aids.kernel import values
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names, alternatives, join_words
from tabletop_aids.kernel.pending import Pending, status
from tabletop_aids.kernel.pile import ALL_NAMED, Unnamed

AttackKind: TypeAlias = Literal["fire", "opportunity_fire", "assault", "strike_back"]
Changes: TypeAlias = Mapping[str, Mapping[str, int]]
NO_CHANGES: Changes = FrozenMap()

# A piece has room for one badge: the first that applies.
_BADGES = {"shaken": "!", "ordered": "+", "concealed": "?", "dug_in": "="}

_MAX_LABEL_LENGTH = 3
MARKS = ("shaken", "dug_in", "concealed", "spotted", "ordered", "acted")


@attrs.frozen
class Unit:
    """A unit that is on the table. Both players know all of this.

    Attributes:
        name: What the scenario calls the unit.
        seat: Its owner, "blue" or "red".
        kind: The name of its unit type.
        square: Its column and row, counted from 0 at the top left.
        facing: The compass point that it faces.
        shaken: Whether it is shaken, so that it can only Recover.
        dug_in: Whether it is dug in, which lasts until it moves.
        concealed: Whether it is concealed, so that it can be shot at only from nearby.
        spotted: Whether Reconnaissance has spotted it this turn.
        ordered: Whether a leader's orders let it act this turn without a card.
        acted: Whether it has had its action this turn.
    """

    name: str
    seat: str
    kind: str
    square: Square
    facing: Facing
    shaken: bool
    dug_in: bool
    concealed: bool
    spotted: bool = False
    ordered: bool = False
    acted: bool = False


@attrs.frozen
class Attack:
    """Fire or close combat that is waiting for a card to give its result.

    Attributes:
        unit: The name of the attacker.
        target: The name of the unit that is attacked.
        kind: "fire", "opportunity_fire", "assault", or "strike_back" for a defender's reply.
        levels: The level of each attack that still needs a card.
        worst: The worst result so far for the target, as an index into the charts' `results`.
        house_rules: The names of the house rules that changed a level.
    """

    unit: str
    target: str
    kind: AttackKind
    levels: tuple[int, ...]
    worst: int = 0
    house_rules: tuple[str, ...] = ()

    @property
    def close_combat(self) -> bool:
        """Whether it is close combat, as opposed to fire."""
        return self.kind in ("assault", "strike_back")


@attrs.frozen
class Player:
    """What everybody knows about one player.

    Attributes:
        seat: "blue" or "red".
        army_type: The quality of the army, such as "veteran".
        commands: How many commands are left this turn. It is 0 in the other player's turn.
        strength: The points of the whole army, including its reserves and its losses.
        lost: The points that it has lost. Losing more than half its strength loses the battle.
        score: The enemy's losses, plus the points for the objectives that its units stand on.
        hand_size: How many cards the player holds.
        deck_size: How many cards are left in the player's deck.
        discards: The player's discard pile, which lies face up.
        known: The cards that the player has held since the deck was last reshuffled. Anybody who
            counts cards can work these out.
        unnamed: The discards that a position did not name, which are not in `discards`.
    """

    seat: str
    army_type: str
    commands: int
    strength: int
    lost: int
    score: int
    hand_size: int
    deck_size: int
    discards: tuple[Card, ...]
    known: tuple[Card, ...]
    unnamed: Unnamed = attrs.field(default=ALL_NAMED, metadata={"omit_default": True})


@attrs.frozen(kw_only=True, repr=False)
class View(values.View):
    """The battle as one seat sees it: everything but the other hand and the order of the decks.

    Attributes:
        seat: Whose view this is, or `None` for a spectator's.
        pending: What the game is waiting for.
        turn: The number of the turn, counting both players' turns from 1. It is 0 during set-up.
        turn_limit: The number of the last turn.
        first: The seat that had the first turn, once that is known.
        active: The seat whose turn it is, or in turn 0 the one that is being dealt its hand.
        phase: The step of the turn. A player chooses in "actions", finishes an action in "move",
            "face" or "target", and answers a move in "react". Cards are drawn in "set_up", "combat"
            and "refill".
        amendments: The names of the amendments that are switched on.
        board: The map.
        objectives: The squares that score at the turn limit.
        charts: The distances, modifiers and results in use.
        unit_types: The types of the units that the scenario fields.
        units: The units of both sides that are still on the table.
        hand: This seat's cards. A spectator has none.
        players: What everybody knows about blue, and about red.
        played: Whether a card has been played or a command given this turn.
        discarded: Whether the active seat has begun to discard this turn.
        acting: The name of the unit whose action is under way, if any.
        action: That unit's action or situation.
        reach: The squares that it can move to, when it has to choose one.
        targets: The names of the enemies that it can target, when it has to choose one.
        attack: The attack that is waiting for a card, if any.
        extra_draws: How many cards an adjustment has yet to deal, to the seat in `pending`.
        reserves: The units of both sides that have yet to arrive, as the scenario lists them.
        distances: What house rules have changed for this turn, by the unit's name, such as
            `{"A": {"range": 5, "Assault": 3}}`.
    """

    tag: ClassVar[str] = "combat_cards_view"

    seat: str | None
    pending: Pending
    turn: int
    turn_limit: int
    first: str | None
    active: str
    phase: Phase
    amendments: tuple[Amendment, ...]
    board: Board
    objectives: tuple[Square, ...]
    charts: Charts
    unit_types: tuple[UnitType, ...]
    units: tuple[Unit, ...]
    hand: tuple[Card, ...]
    players: tuple[Player, ...]
    played: bool
    discarded: bool
    acting: str | None
    action: Deed | None
    reach: tuple[Square, ...]
    targets: tuple[str, ...]
    attack: Attack | None
    extra_draws: int = 0
    reserves: tuple[Unit, ...] = ()
    distances: Changes = NO_CHANGES

    def player(self, seat: str) -> Player:
        """Give what everybody knows about one player.

        Args:
            seat: "blue" or "red".

        Raises:
            OptionError: There is no such seat.
        """
        return values.by_seat(self.players, seat)

    def unit(self, name: str) -> Unit:
        """Give a unit of either side, as it stands.

        Args:
            name: The unit's name, in any case.

        Raises:
            OptionError: No unit of that name is on the table. It may have been eliminated.
        """
        return Names("unit on the table", {unit.name: unit for unit in self.units}).option(name)

    def panel(self) -> Panel:
        """Describe the table for the terminal and the notebook."""
        # In text, what never changes comes first, so that the map stays near the hand.
        blocks: list[Block] = [_reference(self), _map(self), _standings(self)]
        if self.reserves:
            blocks.append(Text(f"In reserve: {listed(self.reserves)}."))
        if self.seat is not None:
            faces = (_in_hand(card, self.seat) for card in self.hand)
            blocks.append(Cards(f"{self.seat}'s hand", tuple(faces), compact=True, in_hand=True))
        moment = f"turn {self.turn} of {self.turn_limit}" if self.turn else "set-up"
        moment += f", {self.acting}'s {self.action}" if self.acting and self.action else ""
        return Panel("Combat Cards", tuple(blocks), f"{moment}: {status(self.pending)}")

    def __repr__(self) -> str:
        viewer = self.seat or "a spectator"
        return f"<Combat Cards as {viewer} sees it, turn {self.turn}: {self.pending}>"


def _map(view: View) -> Grid:
    marks = (
        Mark("objective", view.objectives),
        Mark(f"{view.acting} can move here", view.reach, parts=tuple(map(written, view.reach))),
    )
    roles: dict[str, Role] = dict.fromkeys(view.targets, "target")
    if view.attack:
        roles = {view.attack.unit: "acting", view.attack.target: "target"}
    elif view.acting:
        roles[view.acting] = "acting"
    pieces = pieces_for(view.units, roles)
    return Grid(view.board.rows, TERRAIN, pieces, tuple(mark for mark in marks if mark.squares))


def _reference(view: View) -> Panel:
    lengths = (f"{move} {length}" for move, length in cards.move_lengths(view.charts).items())
    amendments = cards.amendment_names(view.amendments)
    notes = f"Squares moved: {', '.join(lengths)}. Amendments: {amendments}."
    armies = ", ".join(f"{player.seat} is {player.army_type}" for player in view.players)
    rows = tuple((kind.name, *fighting_values(kind, view.charts)) for kind in view.unit_types)
    types = Table(("Type", "Prot.", "Fire", "Range", "Close", ""), rows)
    blocks = types, Text(f"{notes} Armies: {armies}.", "muted")
    return Panel("Unit types and moves", blocks, folded=True)


def _in_hand(card: Card, seat: str) -> CardFace:
    """Leave out the result, which counts only when the card is drawn for an attack."""
    face = card.face(seat)
    return attrs.evolve(face, lines=face.lines[:2], part=card.name)


def fighting_values(kind: UnitType, charts: Charts) -> tuple[str, ...]:
    """Give a type's protection, fire, range, close combat and special rules, as a table's cells."""
    reach = charts.squares(kind.range) if kind.range else "-"
    close = "/".join(map(str, kind.close_combat))
    return str(kind.protection), str(kind.firepower or "-"), str(reach), close, special_rules(kind)


def _standings(view: View) -> Table:
    rows = tuple(
        (
            player.seat,
            f"{player.lost}/{player.strength}",
            *map(str, (player.score, player.commands, player.hand_size, player.deck_size)),
        )
        for player in view.players
    )
    return Table(("Army", "Lost", "Score", "Commands", "Hand", "Deck"), rows)


def describe_decision(view: View, seat: str, actions: Sequence[Action]) -> str:
    """Tell the deciding seat what it can do. `view` is a spectator's if that seat is unseen."""
    verbs = {action.tag for action in actions}
    if view.phase == "face":
        return f"{view.acting} is in a building. Choose which way it faces."
    if view.phase == "react":
        if "use" in verbs:
            return f"{view.acting} has moved. Answer with a card for Opportunity Fire, or pass."
        return f"{view.acting} has moved, and cannot be answered with Opportunity Fire. Pass."
    ordered = dict.fromkeys(action.unit for action in actions if isinstance(action, Order))
    phrases = {
        "move": "move to a marked square",
        "target": f"target {join_words(view.targets, 'or')}",
        "face": "face another way",
        "play": "play a card on a unit",
        "use": "use a card's situation",
        "command": f"spend a command ({view.player(seat).commands} left)",
        "order": f"give {join_words(ordered, 'or')} an order",
        "discard": "discard another card" if view.discarded else "discard",
        "pass": "pass to end the turn",
    }
    begun = "" if view.phase == "actions" else f"Finish {view.acting}'s {view.action}. "
    return begun + alternatives([phrase for verb, phrase in phrases.items() if verb in verbs])


def listed(units: Iterable[Unit]) -> str:
    return join_words(f"{unit.name} ({unit.seat.title()} {unit.kind})" for unit in units)


def pieces_for(units: Iterable[Unit], roles: Mapping[str, Role] = FrozenMap()) -> tuple[Piece, ...]:
    return tuple(_piece(unit, roles.get(unit.name)) for unit in units)


def _piece(unit: Unit, role: Role | None) -> Piece:
    short, words = len(unit.name) <= _MAX_LABEL_LENGTH, unit.name.split()
    label = unit.name if short or len(words) == 1 else "".join(word[0] for word in words)
    name = "" if short else f"{unit.name}: "
    notes = [f"{name}{unit.seat.title()} {unit.kind}"]
    notes += [mark.replace("_", " ") for mark in MARKS if getattr(unit, mark)]
    if role:
        notes = [note for note in notes if note != "acted"] + [role]
    return Piece(
        label[:_MAX_LABEL_LENGTH],
        unit.square,
        cards.SUITS[unit.seat],
        STEPS[unit.facing],
        ", ".join(notes),
        part=unit.name,
        kind=name + unit.kind,
        spent=unit.acted and not role,
        badge=next((sign for mark, sign in _BADGES.items() if getattr(unit, mark)), ""),
        role=role,
    )
