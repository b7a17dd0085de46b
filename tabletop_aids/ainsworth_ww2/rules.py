"""The ruleset, which joins the game's parts to the contract."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar, cast

import attrs

from tabletop_aids import kit
from tabletop_aids.ainsworth_ww2 import explanations, numbers, sheets
from tabletop_aids.ainsworth_ww2.actions import VERBS, Action, Copy, parse
from tabletop_aids.ainsworth_ww2.bots import greedy, greedy_from_state, shortlist
from tabletop_aids.ainsworth_ww2.cards import SEATS, combat_cards, every_copy
from tabletop_aids.ainsworth_ww2.events import Event, summarize
from tabletop_aids.ainsworth_ww2.options import Lookups, Options
from tabletop_aids.ainsworth_ww2.position import Position, lay_out
from tabletop_aids.ainsworth_ww2.scenario_files import SCENARIO_FILE
from tabletop_aids.ainsworth_ww2.state import ADJUSTMENTS, State
from tabletop_aids.ainsworth_ww2.view import View, observation
from tabletop_aids.display import CardFace, Panel
from tabletop_aids.files import FileKind, shipped_text
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.events import Event as BaseEvent
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.source import Source


@attrs.frozen(kw_only=True)
class Rules(Options, contract.Rules[Action, View, Event]):
    """The rules of Mark Ainsworth's WW2 card game, for two players. Unofficial.

    The seats are "axis" and "allies". Each option says whether its default is our ruling or a
    stand-in, which is a value that we made up because the author's text gives none.

    Attributes:
        scenario: The two decks and the target score. The default, "bocage", is a stand-in. The
            function `scenario` gives the other shipped ones, and `load_scenario` reads your own.
        defeat_ends_command: Whether defeating a card ends the turn, even if the command has draws
            left. The default, `True`, is our ruling: the author has the command card put back at
            that point.
        spotted_score: Whether a spotted card scores for its owner. With `False` it scores nothing,
            though it can still strike. The default, `True`, is our ruling.
        turn_limit: The number of turns after which the scores decide, counting both sides' turns.
            It is 10,000 at most. The default of 200 is our ruling; the author has no limit.
        position: A `Position` to start from, or plain data of that shape.

    Raises:
        OptionError: An option is out of range, the decks could offer more than 250,000 strikes
            at once, or the position is impossible.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import ainsworth_ww2 as ainsworth
        >>> game = ta.Game(ainsworth.Rules(), manual=True)
        >>> game.play("draw")
        >>> game.enter("Grenadiers")
        >>> game.play("place")
        >>> game.view().player("axis").score
        2
    """

    name: ClassVar[str] = "ainsworth_ww2"
    seats = SEATS
    sources = tuple(Source(seat, "deck", cards=f"scenario.{seat}") for seat in SEATS)

    position: Position | None = kit.position_option(Position)

    @functools.cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self, self)

    @functools.cached_property
    def _opening(self) -> State:
        state = State(self._lookups)
        if self.position:
            lay_out(state, self.position)
        else:
            state.ask_scores()
        return state

    def start(self) -> contract.State[Action, View, Event]:
        return self._opening.copy()

    def parse(self, text: str) -> Action:
        return parse(text, self._lookups.all_names)

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        # Going through `start` keeps the state class of a ruleset that overrides it.
        return cast(State, self.start()).agreeing_with(view)

    def observe(self, view: View) -> Sequence[float]:
        return observation(self._lookups, view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        return {"greedy": DirectBot(greedy, greedy_from_state, self, State)}

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        return shortlist(view, actions)

    def seat_name(self, seat: str) -> str:
        return self.scenario.side_name(seat)

    def adjustments(self) -> Sequence[str]:
        return ADJUSTMENTS.forms

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return explanations.decision(view, actions)

    def number_kinds(self) -> Sequence[type[Number]]:
        return numbers.CommandDraws, numbers.Score

    def goal(self) -> str:
        return f"Be the first whose cards on the table score a total of {self.scenario.target}."

    def describe_choice(self, view: View, parts: Sequence[str]) -> str | None:
        return explanations.choice(view, parts)

    def describe_part(self, view: View, name: str) -> str | None:
        return explanations.part(view, self.scenario.decks, name)

    def describe_ending(self, view: View, reason: str, winners: Sequence[str]) -> str | None:
        return explanations.ending(view, reason, winners)

    def caution(self, view: View, action: Action) -> str | None:
        return explanations.caution(view, action)

    def summarize_events(self, events: Sequence[Event]) -> Iterator[BaseEvent]:
        return summarize(events)

    def vocabulary(self) -> Sequence[str]:
        copies = (
            Copy(card.name, number)
            for card in combat_cards(self.scenario.axis + self.scenario.allies)
            for number in (None, *range(1, card.copies + 1))
            if number is None or card.copies > 1
        )
        return tuple(dict.fromkeys((*VERBS, *map(str, copies))))

    def outcome_names(self, source: str) -> Sequence[str]:
        return self._lookups.decks[source].names

    def card_faces(self) -> Sequence[CardFace]:
        decks, name = self.scenario.decks, self.seat_name
        return [card.face(side, name(side)) for side in SEATS for card in every_copy(decks[side])]

    def forms(self) -> Mapping[str, Panel]:
        return {"reference": sheets.reference(self)}

    def file_kinds(self) -> Sequence[FileKind]:
        template = functools.partial(shipped_text, "ainsworth_ww2", "position.yaml")
        return SCENARIO_FILE, kit.PositionFile(self, Position, template, name="ainsworth-position")
