"""The ruleset, which ties the other modules together."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar, cast

import attrs

from tabletop_aids import kit
from tabletop_aids.aids.aid import Aid
from tabletop_aids.display import CardFace, Panel
from tabletop_aids.files import FileKind, shipped_text
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.die import D6
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.events import Event as BaseEvent
from tabletop_aids.kernel.notation import quote
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.source import Source
from tabletop_aids.surdu_skirmish import adjustments, explanations, numbers, sheets
from tabletop_aids.surdu_skirmish.actions import VERBS, Action, Declare, parse
from tabletop_aids.surdu_skirmish.activation import ACTIVATION_FILE, END_FACE
from tabletop_aids.surdu_skirmish.aids import declare_aids
from tabletop_aids.surdu_skirmish.bots import Greedy, shortlist
from tabletop_aids.surdu_skirmish.cards import CARDS_FILE
from tabletop_aids.surdu_skirmish.events import Event, summarize
from tabletop_aids.surdu_skirmish.options import Lookups, Options
from tabletop_aids.surdu_skirmish.position import Position, lay_out
from tabletop_aids.surdu_skirmish.scenario_files import SCENARIO_FILE
from tabletop_aids.surdu_skirmish.state import State
from tabletop_aids.surdu_skirmish.tables import TABLES_FILE
from tabletop_aids.surdu_skirmish.view import View, observation

_DECKS_AND_DICE = (
    Source("die", "die"),
    Source("activation", "deck", cards="activation_deck.cards"),
    Source("action", "deck"),
)
_MEASURED = (
    Source("distance", "table", question="What is {reason}?", label="up to {}"),
    Source("cover", "table", question="What is {reason}? First give whatever spoils the aim."),
)


@attrs.frozen(kw_only=True)
class Rules(Options, contract.Rules[Action, View, Event]):
    """A firefight under Buck Surdu's draft of 2013, on a map of places or on your own table.

    The procedure for fire, cover and wounds is the source's. Its cards and tables are lost to us,
    so the defaults are stand-ins. The seats are the names of the scenario's two forces, and nothing
    is hidden. The chance sources are "die", "activation" and "action". A measured table adds
    "distance" and "cover".

    Attributes:
        scenario: The two forces, and the places that they fight over. A scenario without places is
            played on a real table with a tape measure. The default, Orchard Farm, is our stand-in.
        tables: The weapons, covers, column shifts and body parts. The default is our stand-in,
            apart from two facts of the source: most rifles and light machine guns penetrate 2,
            and trees protect 1.
        action_deck: The cards that resolve fire. The default 50 cards are our stand-in.
        activation_deck: The cards that say who acts next. The default 25 cards are our stand-in.
        ties: What happens when penetration equals protection, which the source does not say. By our
            ruling the default is "blocked", which stuns the figure. With "penetrates", the shot
            goes through.
        turn_limit: The number of turns, after which the side with fewer losses wins. That ending is
            our ruling. The default, `None`, keeps the scenario's limit.
        centimetres: Whether distances on a measured table are typed and shown in centimetres. By
            our ruling, an inch is 2.5 cm.
        position: A `Position` to start from, or plain data of that shape.

    Raises:
        OptionError: An option is not valid, the scenario or a card names something that the tables
            lack, or the position is impossible.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import surdu_skirmish as surdu
        >>> game = ta.Game(surdu.Rules(scenario=surdu.scenario("tape-measure")), manual=True)
        >>> game.enter(4, 1, 2, 6, "4")  # a roll for each half squad, then an activation card
        >>> game.play("fire 2 at Anton 17.5 wall")
        >>> game.enter(46, 1)  # a hit, and where it lands
        >>> game.view().player("axis").losses
        1
    """

    name: ClassVar[str] = "surdu_skirmish"

    position: Position | None = kit.position_option(Position)

    @functools.cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self)

    @functools.cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._lookups)

    @functools.cached_property
    def _start(self) -> State:
        state = State(self._lookups)
        if self.position is not None:
            lay_out(state, self.position)
        state.wait_for_roll(0)
        return state

    @property
    def seats(self) -> tuple[str, ...]:
        return self._lookups.seats

    @property
    def sources(self) -> tuple[str, ...]:
        return _DECKS_AND_DICE + _MEASURED if self._lookups.measured else _DECKS_AND_DICE

    @property
    def refereed(self) -> bool:
        return self._lookups.measured

    def start(self) -> contract.State[Action, View, Event]:
        return self._start.copy()

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        return cast(State, self.start()).agreeing_with(view)

    def parse(self, text: str) -> Action:
        return parse(text, self._lookups.half_squad_names, self._lookups.place_names)

    def quick_lines(self, actions: Sequence[Action]) -> Mapping[str, str]:
        targets = (action.target for action in actions if isinstance(action, Declare))
        return {f"fire at {quote(target)}": target for target in targets}

    def adjustments(self) -> Sequence[str]:
        return adjustments.forms(self._lookups)

    def number_kinds(self) -> Sequence[type[Number]]:
        return numbers.ColumnShift, numbers.Protection

    def observe(self, view: View) -> Sequence[float]:
        return observation(self._lookups, view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        return {"greedy": DirectBot(self._greedy, self._greedy.from_state, self, State)}

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        return shortlist(actions)

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return explanations.describe_decision(view, actions)

    def goal(self) -> str:
        return explanations.goal(self._lookups)

    def describe_choice(self, view: View, parts: Sequence[str]) -> str | None:
        return explanations.describe_choice(view, parts)

    def describe_part(self, view: View, name: str) -> str | None:
        return explanations.describe_part(view, name)

    def describe_ending(self, view: View, reason: str, winners: Sequence[str]) -> str | None:
        return explanations.describe_ending(view, reason, winners)

    def describe_correction(self, before: View, after: View) -> str | None:
        return explanations.describe_correction(before, after)

    def summarize_events(self, events: Sequence[Event]) -> Iterator[BaseEvent]:
        return summarize(events)

    def vocabulary(self) -> Sequence[str]:
        lookups = self._lookups
        figures = map(str, range(1, lookups.max_figures + 1))
        return tuple(dict.fromkeys((*VERBS, *figures, *lookups.names, *lookups.place_names)))

    def outcome_names(self, source: str) -> Sequence[str]:
        if source == "die":
            return D6.faces
        lookups = self._lookups
        if source in self.table_sources:
            odds = lookups.distance_odds if source == "distance" else lookups.cover_notation.odds
            return tuple(odds)
        return (lookups.action_pile if source == "action" else lookups.activation_pile).names

    def card_faces(self) -> Sequence[CardFace]:
        """Give a face for every card of the action and activation decks."""
        activation = self.activation_deck
        return [
            *(card.face() for card in self.action_deck.cards),
            *(card.face() for card in activation.cards for _ in range(card.copies)),
            *[END_FACE] * activation.end_cards,
        ]

    def forms(self) -> Mapping[str, Panel]:
        return {"reference": sheets.reference(self)}

    def aids(self) -> Sequence[Aid]:
        return declare_aids(self)

    def file_kinds(self) -> Sequence[FileKind]:
        template = functools.partial(shipped_text, "surdu_skirmish", "position.yaml")
        position = kit.PositionFile(self, Position, template, name="surdu-position")
        return SCENARIO_FILE, TABLES_FILE, CARDS_FILE, ACTIVATION_FILE, position
