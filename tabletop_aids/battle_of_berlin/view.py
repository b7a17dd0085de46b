"""What a seat may know, and how that is drawn, put as a prompt and turned into numbers."""

from collections.abc import Sequence
from typing import ClassVar, get_args

import attrs

from tabletop_aids.battle_of_berlin import cards
from tabletop_aids.battle_of_berlin.actions import Action, Capture, Play, force_to_capture
from tabletop_aids.battle_of_berlin.cards import STAGE_NAMES, GermanCard, Phase, RussianCard, Stage
from tabletop_aids.battle_of_berlin.options import Lookups, Options
from tabletop_aids.display import Block, CardFace, Cards, Facts, Panel, Track
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import alternatives, pluralize
from tabletop_aids.kernel.observation import tally
from tabletop_aids.kernel.pending import Pending, status
from tabletop_aids.kernel.pile import ALL_NAMED, Unnamed

_OMIT_DEFAULT = {"omit_default": True}


@attrs.frozen
class Player:
    """How far one player has come, and what the viewer knows of that player's hand.

    Attributes:
        seat: "zhukov" or "koniev".
        stage: The kind of card that the player must capture next.
        hand_size: How many cards the player holds.
        front_line: The Front Line cards that the player has captured. Any that a position gave only
            as a number are named "(face down)", here and in `city_defense`.
        city_defense: The City Defense cards that the player has captured.
        objectives: The objectives that the player has captured.
        known: The cards that have been in this hand since the last reshuffle. The opponent can work
            them out by counting cards. A spectator cannot, so in a spectator's view this is empty.
    """

    seat: str
    stage: Stage
    hand_size: int
    front_line: tuple[GermanCard, ...]
    city_defense: tuple[GermanCard, ...]
    objectives: tuple[GermanCard, ...]
    known: tuple[RussianCard, ...]


@attrs.frozen(repr=False)
class View(values.View):
    """The table as one player sees it, or as a spectator does.

    Attributes:
        seat: Whose view this is, or `None` for a spectator's.
        pending: What the game is waiting for, or its result once it is over.
        turn: The number of the turn, counting both players' turns. It is 0 during set-up.
        first: Who won the toss and moves first, or `None` before the toss.
        active: Whose turn it is. During set-up, it is the player being dealt to.
        phase: The part of the turn that is under way, or "set_up".
        hand: The viewer's own cards. A spectator has none.
        players: Both players' progress, Zhukov's first.
        front_row: The Front Line cards that lie face up.
        city_row: The City Defense cards that lie face up.
        objectives: The cards that each player must capture last, in order.
        front_goal: How many Front Line cards each player must capture.
        city_goal: How many City Defense cards each player must capture.
        deck_size: How many cards are left in the Russian deck.
        discards: The Russian discard pile, which is face up.
        in_play: The cards that were played this turn to draw more. They are discarded as it ends.
        captures: How many captures the active player has made this turn.
        hand_limit: How many cards the active player may keep.
        draws_due: How many cards the active player has still to draw.
        changed_needs: The least payment for each card whose force a house rule has changed.
        extra_draws: How many cards are still to be drawn because of an adjustment or a position.
            `pending` names the player who draws them.
        unnamed: The discards that a position did not name, which are not in `discards`.
        dealing: Whether the cards that a position gives as numbers are still being dealt.
    """

    tag: ClassVar[str] = "berlin_view"

    seat: str | None
    pending: Pending
    turn: int
    first: str | None
    active: str
    phase: Phase
    hand: tuple[RussianCard, ...]
    players: tuple[Player, ...]
    front_row: tuple[GermanCard, ...]
    city_row: tuple[GermanCard, ...]
    objectives: tuple[GermanCard, ...]
    front_goal: int
    city_goal: int
    deck_size: int
    discards: tuple[RussianCard, ...]
    in_play: tuple[RussianCard, ...]
    captures: int
    hand_limit: int
    draws_due: int
    changed_needs: tuple[tuple[str, int], ...] = attrs.field(default=(), metadata=_OMIT_DEFAULT)
    extra_draws: int = 0
    unnamed: Unnamed = attrs.field(default=ALL_NAMED, metadata=_OMIT_DEFAULT)
    dealing: bool = attrs.field(default=False, metadata=_OMIT_DEFAULT)

    def player(self, seat: str) -> Player:
        """Give one player's entry in `players`.

        Args:
            seat: "zhukov" or "koniev".

        Raises:
            OptionError: There is no such seat.
        """
        return values.by_seat(self.players, seat)

    def needed(self, card: GermanCard) -> int:
        """Give the least force that the active player must pay for a card.

        Args:
            card: A card of a row, or an objective.
        """
        return dict(self.changed_needs).get(card.name, force_to_capture(card.force))

    def panel(self) -> Panel:
        """Describe the table for the terminal and the notebook."""
        blocks: list[Block] = [_race(self)]
        stages = get_args(Stage)
        hindmost = min(stages.index(player.stage) for player in self.players)
        for stage, row in (("front_line", self.front_row), ("city_defense", self.city_row)):
            if row and stages.index(stage) >= hindmost:
                faces = tuple(_target(self, card, stage) for card in row)
                blocks.append(Cards(f"{STAGE_NAMES[stage]} row", faces, compact=True))
        for player in self.players:
            ahead = self.objectives[len(player.objectives) :]
            if ahead and player.stage == "objectives":
                faces = (_target(self, ahead[0], "objectives"),)
                blocks.append(Cards(f"{player.seat}'s next objective", faces, compact=True))
        if self.in_play:
            played = tuple(card.face() for card in self.in_play)
            blocks.append(Cards("In play", played, compact=True))
        own_last = sorted(self.players, key=lambda player: player.seat == self.seat)
        blocks += [_hand(self, player) for player in own_last]
        discards = len(self.discards) + self.unnamed.discarded
        piles = (("Russian deck", str(self.deck_size)), ("Discards", str(discards)))
        phase = self.phase.replace("_", " ")
        moment = f"turn {self.turn}, {phase} phase" if self.turn else "set-up"
        return Panel(
            "Battle of Berlin", (*blocks, Facts(piles)), f"{moment}: {status(self.pending)}"
        )

    def __repr__(self) -> str:
        return f"<Berlin as {self.seat or 'a spectator'} sees it, turn {self.turn}: {self.pending}>"


def _race(view: View) -> Track:
    stages = (
        (STAGE_NAMES["front_line"], view.front_goal),
        (STAGE_NAMES["city_defense"], view.city_goal),
        *((card.name, 1) for card in view.objectives),
    )
    markers = tuple(
        (player.seat, len(player.front_line + player.city_defense + player.objectives))
        for player in view.players
    )
    return Track("Captures", tuple(stage for stage in stages if stage[1]), markers)


def _target(view: View, card: GermanCard, stage: str) -> CardFace:
    face = cards.german_face(attrs.evolve(card, force=(needed := view.needed(card)) - 1), stage)
    return attrs.evolve(face, part=card.name, needs=needed)


def _hand(view: View, player: Player) -> Cards:
    own = player.seat == view.seat
    shown = view.hand if own else ()
    faces = tuple(attrs.evolve(card.face(), part=card.name, pays=card.force) for card in shown)
    backs = player.hand_size - len(shown)
    return Cards(f"{player.seat}'s hand", faces, backs, compact=True, in_hand=own)


def describe_decision(options: Options, view: View, actions: Sequence[Action]) -> str:
    """Tell the active seat what it can do. `view` is a spectator's if that seat is unseen."""
    player, unseen = view.player(view.active), view.seat is None
    if view.phase == "logistics":
        count = player.hand_size - view.hand_limit
        over = pluralize(count, "card") + (", one at a time" if count > 1 else "")
        return f"{'The' if unseen else 'Your'} hand limit is {view.hand_limit}: discard {over}."
    kinds = set(map(type, actions))
    others = ["play a card that draws more"] * (Play in kinds) + ["pass to end the turn"]
    if view.captures == options.captures_per_turn:
        return f"No more captures are allowed this turn. {alternatives(others)}"
    if player.stage == "objectives":
        wanted = view.objectives[len(player.objectives)].name
    else:
        wanted = f"a {STAGE_NAMES[player.stage]} card"
    # The actions of an unseen seat leave out the captures that take several cards.
    if Capture in kinds or unseen:
        return alternatives([f"capture {wanted} by paying more than its force", *others])
    return f"Your hand cannot capture {wanted}. {alternatives(others)}"


def observation(lookups: Lookups, seen: View) -> list[float]:
    """Turn a view into numbers, with the viewer's own standing first."""
    players = sorted(seen.players, key=lambda player: player.seat != seen.seat)
    numbers = [
        float(seen.active == seen.seat),
        float(seen.phase == "attack"),
        float(seen.captures),
        seen.turn / lookups.options.turn_limit,
    ]
    for player in players:
        counts = (player.front_line, player.city_defense, player.objectives)
        numbers += [float(player.hand_size), *(float(len(each)) for each in counts)]
    for russians in (seen.hand, seen.discards, seen.in_play, players[1].known):
        numbers += tally((card.name for card in russians), lookups.russian_names)
    captured = [card for player in players for card in player.front_line + player.city_defense]
    for germans in (seen.front_row + seen.city_row, captured):
        numbers += tally((card.name for card in germans), lookups.german_names)
    return numbers
