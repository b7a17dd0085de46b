"""The ruleset, which ties the other modules to the contract."""

import functools
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, cast

import attrs

from tabletop_aids.aids.aid import Aid
from tabletop_aids.display import Panel
from tabletop_aids.files import FileKind, StrPath
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.die import D6
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.meeting_engagement_builder import information, prompts, sheets
from tabletop_aids.meeting_engagement_builder.actions import Action, Done, parse
from tabletop_aids.meeting_engagement_builder.adjustments import ADJUSTMENTS
from tabletop_aids.meeting_engagement_builder.aids import declare_aids
from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS, USUAL_POINTS
from tabletop_aids.meeting_engagement_builder.army.roster_files import (
    ROSTER_FILE,
    read_roster,
    roster_format,
)
from tabletop_aids.meeting_engagement_builder.army.units import PRICES_FILE, unit_names
from tabletop_aids.meeting_engagement_builder.bots import greedy, greedy_from_state, shortlist
from tabletop_aids.meeting_engagement_builder.events import Event
from tabletop_aids.meeting_engagement_builder.lookups import Lookups
from tabletop_aids.meeting_engagement_builder.objectives import OBJECTIVES_FILE, UNCHANGED
from tabletop_aids.meeting_engagement_builder.options import Options
from tabletop_aids.meeting_engagement_builder.position import Position
from tabletop_aids.meeting_engagement_builder.pregame.forms import FORMS_FILE, read_form
from tabletop_aids.meeting_engagement_builder.state import State
from tabletop_aids.meeting_engagement_builder.submission import moves_for
from tabletop_aids.meeting_engagement_builder.terms import SEATS
from tabletop_aids.meeting_engagement_builder.view import View
from tabletop_aids.rosters.check import RosterCheck
from tabletop_aids.rosters.format import RosterFormat


@attrs.frozen(kw_only=True)
class Rules(Options, contract.Rules[Action, View, Event]):
    """The rules of Meeting Engagement, a scenario for Tide of Iron. Unofficial.

    A game runs the opening dice and the secret forms, and then keeps the score from round to round.
    Combat stays on the table. The seats are "american" and "german".

    Each option says whether its default comes from the source, which is the scenario's text, is our
    ruling, or is a stand-in that we made up.

    Attributes:
        prices: What each nation can buy. The default names, costs and limits are the source's.
            `load_prices` reads your own.
        objectives: Up to 30 markers on the map. The defaults are stand-ins, because we lack the
            source's map. `load_objectives` reads your own. Each side's own Command marker is always
            added, as "American Start" and "German Start".
        share: Whether to play the source's optional rule, under which a Strategy deck that both
            sides gave the same priority is shared. The default, `False`, is the source's main rule,
            which removes that deck.
        build_points: A fixed budget for each army, of up to 10,000. The default, `None`, rolls a
            die for it, as the source does.
        free_bases: How many squad bases each side gets without paying, up to 100. The default of 10
            is the source's figure. That it is 10 for the whole army, and not for each division, is
            our ruling.
        victory_paid: Whether Victory markers pay in "every_round", or only once, "at_end". The
            default, "every_round", is our ruling, which follows the base game.

    Raises:
        OptionError: An option is out of range, or two objectives share a name.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> game = ta.Game(meeting.Rules(build_points=100), seed=7)
        >>> game.play("add 2 Sherman Tank", seat="american")
        >>> game.view("american").roster("american").cost
        40
        >>> game.view("german").roster("american") is None
        True
    """

    name: ClassVar[str] = "meeting_engagement_builder"
    hidden: ClassVar[bool] = True
    turn_word: ClassVar[str] = "round"
    takes_move_files: ClassVar[bool] = True
    seats = SEATS

    @functools.cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self)

    @property
    def sources(self) -> tuple[str, ...]:
        return self._lookups.sources

    def start(self) -> contract.State[Action, View, Event]:
        return State(self._lookups)

    def parse(self, text: str) -> Action:
        return parse(text, unit_names(self.prices))

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        return information.sample_state(cast(Position, self.start()), view, rng)

    def observe(self, view: View) -> Sequence[float]:
        return information.observation(view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        return {"greedy": DirectBot(greedy, greedy_from_state, self, State)}

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        return shortlist(view, actions)

    def caution(self, view: View, action: Action) -> str | None:
        if isinstance(action, Done) and view.phase == "forms" and view.seat is not None:
            entries = view.player(view.seat).entries
            if entries is not None and not entries.units:
                return "Your army has no units. Hand in the forms all the same?"
            if entries is not None and 2 * entries.cost < (budget := view.build_points or 0):
                return (
                    f"You have spent only {entries.cost} of your {budget} points. "
                    "Hand in the forms all the same?"
                )
        return None

    def adjustments(self) -> Sequence[str]:
        return ADJUSTMENTS.forms

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return prompts.describe_decision(view, seat, actions)

    def vocabulary(self) -> Sequence[str]:
        parts = (part for action in self._lookups.all_actions() for part in action.parts())
        return tuple(dict.fromkeys(parts))

    def outcome_names(self, source: str) -> Sequence[str]:
        return (UNCHANGED, *self._lookups.takings) if source == "control" else D6.faces

    def forms(self) -> Mapping[str, Panel]:
        """Give each nation's blank forms, and the reference sheet."""
        blank = {nation: sheets.blank_form(self, nation) for nation in SEATS}
        return blank | {"reference": sheets.reference(self)}

    def filled_form(self, text: str, path: StrPath | None = None) -> Panel:
        """Lay out a side's completed forms, or just its army, for printing.

        The army is checked under these rules, and each problem is given as a `FileWarning`. Unless
        `build_points` is set, it is checked against 120 points, the highest roll.

        Args:
            text: The contents of a forms file or a roster.
            path: The file that the text came from, to name in errors.

        Returns:
            The page to print.

        Raises:
            FileError: The text is neither valid forms nor a valid roster.
        """
        return sheets.filled_form(self, text, path)

    def aids(self) -> Sequence[Aid]:
        """Give the calculators that work without a game."""
        return declare_aids(self, self)

    def file_kinds(self) -> Sequence[FileKind]:
        """Give the kinds of file that this ruleset reads."""
        return (PRICES_FILE, OBJECTIVES_FILE, ROSTER_FILE, FORMS_FILE)

    def moves_in(self, text: str, path: StrPath | None, view: View) -> Sequence[Action]:
        """Turn a file of one side's forms into the moves that fill them in and hand them in.

        Args:
            text: The contents of the forms file.
            path: The file that the text came from, to name in errors, or `None`.
            view: The view of the side that is handing them in.

        Returns:
            The moves, in an order in which each is legal.

        Raises:
            FileError: The text is not valid forms.
            IllegalAction: The forms are the other nation's, none are due, the side has already
                begun its forms, or the army is illegal.
        """
        return moves_for(view, read_form(text, path, self.free_bases, self.prices))

    def roster_format(self) -> RosterFormat:
        """Say how rosters are written."""
        return roster_format(self.prices)

    def check_roster(
        self, text: str, path: StrPath | None, options: Mapping[str, Any]
    ) -> RosterCheck:
        """Read a roster and check it under these rules.

        Args:
            text: The roster, as YAML, CSV or a plain list.
            path: The file that the text came from, to name in errors, or `None`.
            options: Any of "nation", "points" and "free_bases". The last two default to these
                rules' own, and the points to 90 if a die would decide them.

        Returns:
            The bill, and every problem of the army.

        Raises:
            FileError: The text is not a valid roster.
            OptionError: One of the options is out of range.
        """
        usual = USUAL_POINTS if self.build_points is None else self.build_points
        points = check_whole("points", options.get("points", usual), 0, MAX_POINTS)
        free_bases = options.get("free_bases", self.free_bases)
        roster = read_roster(text, path, options.get("nation"), free_bases, self.prices)
        return roster.check(points, free_bases=free_bases)
