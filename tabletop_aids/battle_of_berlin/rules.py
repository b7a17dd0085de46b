"""The ruleset, which joins the game's parts to the contract."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar, cast

import attrs

from tabletop_aids import kit
from tabletop_aids.battle_of_berlin import explanations, numbers, sheets
from tabletop_aids.battle_of_berlin.actions import KINDS, Action, AttackActions
from tabletop_aids.battle_of_berlin.bots import greedy, greedy_from_state
from tabletop_aids.battle_of_berlin.cards import CARDS_FILE, SEATS, german_face
from tabletop_aids.battle_of_berlin.events import Event, summarize
from tabletop_aids.battle_of_berlin.options import Lookups, Options, check_playable
from tabletop_aids.battle_of_berlin.position import Position
from tabletop_aids.battle_of_berlin.state import ADJUSTMENTS, State
from tabletop_aids.battle_of_berlin.view import View, describe_decision, observation
from tabletop_aids.display import CardFace, Panel
from tabletop_aids.files import FileKind, shipped_text
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.events import Event as BaseEvent
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.source import Source


@attrs.frozen(kw_only=True)
class Rules(Options, contract.Rules[Action, View, Event]):
    """The rules of Battle of Berlin, a card game for two by Warpspawn Games. Unofficial.

    The seats are "zhukov" and "koniev". Every default is the source's, which is the published rule
    text, unless it is called our ruling. Nothing is a stand-in.

    Attributes:
        cards: The three decks and the objectives. Where the source's German list divides into two
            decks is our inference. `load_cards` reads your own.
        front_goal: How many Front Line cards each player must capture. The source has 10.
        city_goal: How many City Defense cards each player must capture. The source has 8.
        hand_limit: How many cards a player may keep after the Logistics draw. The source has 5.
        opening_hand: How many cards each player is dealt. The source has 3.
        row_size: How many German cards lie face up in each row, 12 at most. The source has 4.
        draw: How many cards a player draws in the Logistics phase. The source has 3.
        captures_per_turn: The most captures that a player may make in one turn. The default,
            `None`, sets no limit, which is our ruling.
        city_opens: Whether the City Defense row is first dealt when "either" player has finished
            the Front Line, or only when "both" have. The default, "either", is our ruling.
        second_player_cards: How many extra cards the loser of the toss draws before the first turn.
            The default is 0, since the source gives none.
        turn_limit: The number of turns after which nobody wins, counting both players' turns. The
            default of 200 is our ruling; the source has no limit.
        position: A `Position` to start from, or plain data of that shape. It can hold hidden cards.

    Raises:
        OptionError: An option is out of range, a hand could grow past 14 cards, the game could not
            be finished with these cards and goals, or the position is impossible.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(captures_per_turn=2), seed=7)
        >>> game.play("discard Secure Bridgehead")
        >>> game.play("capture Third Panzer Army with Highway + Soviet Momentum")
        >>> [card.name for card in game.view().player("zhukov").front_line]
        ['Third Panzer Army']
    """

    name: ClassVar[str] = "battle_of_berlin"
    hidden: ClassVar[bool] = True
    seats = SEATS
    sources = (
        Source("russian", "deck", cards="cards.russian"),
        Source("front_line", "deck", cards="cards.front_line"),
        Source("city_defense", "deck", cards="cards.city_defense"),
        Source("coin", "toss"),
    )

    position: Position | None = kit.position_option(Position)

    def __attrs_post_init__(self) -> None:
        check_playable(self._lookups)

    @functools.cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self, self)

    def start(self) -> contract.State[Action, View, Event]:
        state = State(self._lookups)
        state.deal(self.position)
        return state

    def parse(self, text: str) -> Action:
        russians, germans = self._lookups.russian_names, self._lookups.german_names
        return kit.parse_action(text, KINDS, target=germans, cards=russians, card=russians)

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        # Going through `start` keeps the state class of a ruleset that overrides it.
        return cast(State, self.start()).agreeing_with(view, rng)

    def observe(self, view: View) -> Sequence[float]:
        return observation(self._lookups, view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        return {"greedy": DirectBot(greedy, greedy_from_state, self, State)}

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        return tuple(actions.shortlist()) if isinstance(actions, AttackActions) else actions

    def adjustments(self) -> Sequence[str]:
        return ADJUSTMENTS.forms

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return describe_decision(self, view, actions)

    def number_kinds(self) -> Sequence[type[Number]]:
        return numbers.HandLimit, numbers.Draw, numbers.ForceNeeded

    def goal(self) -> str:
        return explanations.goal(self)

    def describe_choice(self, view: View, parts: Sequence[str]) -> str | None:
        return explanations.describe_choice(self._lookups, view, parts)

    def describe_part(self, view: View, name: str) -> str | None:
        return explanations.describe_part(self._lookups, view, name)

    def describe_ending(self, view: View, reason: str, winners: Sequence[str]) -> str | None:
        return explanations.describe_ending(view, reason, winners)

    def summarize_events(self, events: Sequence[Event]) -> Iterator[BaseEvent]:
        return summarize(events)

    def counted_cards(self, view: View) -> Mapping[str, Sequence[CardFace]]:
        return {each.seat: [card.face() for card in each.known] for each in view.players}

    def vocabulary(self) -> Sequence[str]:
        verbs = (kind.tag for kind in KINDS)
        names = (*verbs, *self._lookups.german_names, *self._lookups.russian_names)
        return tuple(dict.fromkeys(names))

    def outcome_names(self, source: str) -> Sequence[str]:
        return SEATS if source == "coin" else self._lookups.decks[source].names

    def card_faces(self) -> Sequence[CardFace]:
        """Give a face for every card to print, with each objective once for each player."""
        cards = self.cards
        faces = [(card.face(), card.copies) for card in cards.russian]
        faces += [(german_face(card, "front_line"), card.copies) for card in cards.front_line]
        faces += [(german_face(card, "city_defense"), card.copies) for card in cards.city_defense]
        faces += [(german_face(card, "objectives"), len(SEATS)) for card in cards.objectives]
        return [face for face, copies in faces for _ in range(copies)]

    def forms(self) -> Mapping[str, Panel]:
        return {"reference": sheets.reference(self)}

    def file_kinds(self) -> Sequence[FileKind]:
        template = functools.partial(shipped_text, "battle_of_berlin", "position.yaml")
        return CARDS_FILE, kit.PositionFile(self, Position, template, name="berlin-position")
