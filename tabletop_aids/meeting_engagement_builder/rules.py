"""The ruleset, which ties the other modules to the contract."""

import functools
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Protocol, Self, cast

import attrs

from tabletop_aids import kit
from tabletop_aids.aids.aid import Aid
from tabletop_aids.display import Panel
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.files import FileKind, StrPath
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.die import D6
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.meeting_engagement_builder import explanations, numbers, scenario, sheets
from tabletop_aids.meeting_engagement_builder.actions import Action, Done, parse
from tabletop_aids.meeting_engagement_builder.aids import declare_aids
from tabletop_aids.meeting_engagement_builder.army import roster_files
from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS, USUAL_POINTS, Roster
from tabletop_aids.meeting_engagement_builder.army.units import PRICES_FILE, unit_names
from tabletop_aids.meeting_engagement_builder.bots import greedy, greedy_from_state
from tabletop_aids.meeting_engagement_builder.events import Event
from tabletop_aids.meeting_engagement_builder.options import Lookups, Options
from tabletop_aids.meeting_engagement_builder.position import Position, check_moment
from tabletop_aids.meeting_engagement_builder.pregame.forms import FORMS_FILE, Form, read_form
from tabletop_aids.meeting_engagement_builder.scenario import OBJECTIVES_FILE, SEATS, UNCHANGED
from tabletop_aids.meeting_engagement_builder.state import ADJUSTMENTS, QUIET_LINES, State
from tabletop_aids.meeting_engagement_builder.view import Entries, Player, View, observation
from tabletop_aids.rosters.check import RosterCheck
from tabletop_aids.rosters.format import RosterFormat

_CHANCE_TO_PAUSE = 0.1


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
        position: A `Position` to start from, or plain data of that shape.

    Raises:
        OptionError: An option is out of range, two objectives share a name, or the position is
            impossible.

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
    version: ClassVar[int] = 2
    hidden: ClassVar[bool] = True
    turn_word: ClassVar[str] = "round"
    takes_move_files: ClassVar[bool] = True
    seats = SEATS

    position: Position | None = kit.position_option(Position)

    @functools.cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self)

    @functools.cached_property
    def _opening(self) -> State:
        state = State(self, self._lookups, may_drop=not isinstance(self, _Version1))
        if self.position is not None:
            check_moment(self.position, self)
            state.lay_out(self.position)
        return state

    @property
    def sources(self) -> tuple[str, ...]:
        return self._lookups.sources

    def start(self) -> contract.State[Action, View, Event]:
        return self._opening.copy()

    def for_version(self, version: int) -> Self | None:
        if version != 1 or self.version != Rules.version:
            return self if version == self.version else None
        if type(self) is not Rules:  # version 2 replays every save of version 1
            return self
        return cast("Self", _Version1(**attrs.asdict(self, recurse=False)))

    def parse(self, text: str) -> Action:
        return parse(text, unit_names(self.prices))

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        state = cast(State, self.start())
        state.due, state.phase = view.pending, view.phase
        state.turn, state.first = view.turn, view.first
        state.rolls, state.build_points = view.rolls, view.build_points
        state.decks, state.operations = view.decks, view.operations
        state.initiative = view.initiative or state.initiative
        state.holders = list(view.control.values())
        state.taken, state.spenders = view.taken, view.spenders
        state.price = view.victory_point_price
        state.ready = tuple(player.seat for player in view.players if player.ready)
        for player in view.players:
            state.set_totals(player.seat, player)
            state.side_a = player.seat if player.side == "A" else state.side_a
            if player.entries is not None:
                state.entries[player.seat] = player.entries
            elif view.phase == "forms":
                _write_at_random(state, player, rng)
        return state

    def observe(self, view: View) -> Sequence[float]:
        return observation(view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        return {"greedy": DirectBot(greedy, greedy_from_state, self, State)}

    def number_kinds(self) -> Sequence[type[Number]]:
        return numbers.Income, numbers.VictoryIncome, numbers.VictoryPointPrice

    def goal(self) -> str:
        return explanations.GOAL

    def describe_choice(self, view: View, parts: Sequence[str]) -> str | None:
        return explanations.describe_choice(view, parts)

    def describe_part(self, view: View, name: str) -> str | None:
        return explanations.describe_part(view, name)

    def describe_ending(self, view: View, reason: str, winners: Sequence[str]) -> str | None:
        return explanations.describe_ending(view, winners) if reason == "victory-points" else None

    def caution(self, view: View, action: Action) -> str | None:
        return explanations.caution(view, action)

    def quick_lines(self, actions: Sequence[Action]) -> Mapping[str, str]:
        return dict.fromkeys(QUIET_LINES, "pass")

    def adjustments(self) -> Sequence[str]:
        return ADJUSTMENTS.forms

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return explanations.describe_decision(view, seat, actions)

    def vocabulary(self) -> Sequence[str]:
        parts = (part for action in self._lookups.all_actions() for part in action.parts())
        return tuple(dict.fromkeys(parts))

    def outcome_names(self, source: str) -> Sequence[str]:
        return (UNCHANGED, *self._lookups.takings) if source == "control" else D6.faces

    def forms(self) -> Mapping[str, Panel]:
        blank = {nation: sheets.blank_form(self, nation) for nation in SEATS}
        return blank | {"reference": sheets.reference(self)}

    def filled_form(self, text: str, path: StrPath | None = None) -> Panel:
        return sheets.filled_form(self, text, path)

    def aids(self) -> Sequence[Aid]:
        return declare_aids(self, self)

    def file_kinds(self) -> Sequence[FileKind]:
        template = functools.partial(scenario.shipped_text, "position")
        position = kit.PositionFile(self, Position, template, name="meeting-position")
        return (PRICES_FILE, OBJECTIVES_FILE, roster_files.ROSTER_FILE, FORMS_FILE, position)

    def moves_in(self, text: str, path: StrPath | None, view: View) -> Sequence[Action]:
        return _moves_for(view, read_form(text, path, self.free_bases, self.prices))

    def roster_format(self) -> RosterFormat:
        return roster_files.roster_format(self.prices)

    def check_roster(
        self, text: str, path: StrPath | None, options: Mapping[str, Any]
    ) -> RosterCheck:
        usual = USUAL_POINTS if self.build_points is None else self.build_points
        points = check_whole("points", options.get("points", usual), 0, MAX_POINTS)
        nation, free_bases = options.get("nation"), options.get("free_bases", self.free_bases)
        roster = roster_files.read_roster(text, path, nation, free_bases, self.prices)
        return roster.check(points, free_bases=free_bases)


class _Version1(Rules):
    """The rules of older saves, in which no unit can be dropped."""

    __slots__ = ()
    version = 1


def _write_at_random(state: State, player: Player, rng: Random) -> None:
    """Fill in secret forms: to the end if they were handed in, and else part of the way."""
    while player.ready or rng.random() > _CHANCE_TO_PAUSE:
        actions = state.actions(player.seat)
        action = actions[int(rng.random() * len(actions))]
        if isinstance(action, Done):
            return
        state.apply(player.seat, action)


class _Game(Protocol):
    def view(self, seat: str | None = None) -> View: ...
    def play(self, action: Any, *more: Any, seat: str | None = None) -> None: ...


def submit(game: _Game, form: Form) -> None:
    """Hand in one side's completed forms to a game.

    If they are refused, the game is unchanged. If they are accepted, one undo takes them back.

    Args:
        game: A `Game` of Meeting Engagement that is waiting for this side's forms.
        form: The forms. Their roster's nation says which side is handing them in.

    Raises:
        IllegalAction: No forms are due from that side, it has already begun to fill them in, or the
            army is illegal at the game's Build Points.
        OptionError: The game is not one of Meeting Engagement.
    """
    seat = check_type("form", form, Form).roster.nation
    view = game.view(seat) if seat in getattr(getattr(game, "rules", None), "seats", ()) else None
    if not isinstance(view, View):
        raise OptionError(f"game must be a game of Meeting Engagement, not {quoted(game)}")
    game.play(*_moves_for(view, form), seat=seat)


def _moves_for(view: View, form: Form) -> tuple[Action, ...]:
    """Give the moves that hand in the viewer's forms, or raise why they cannot be."""
    seat = form.roster.nation
    if seat != view.seat:
        raise IllegalAction("wrong-nation", f"these are the {seat} forms, but you are {view.seat}")
    me = view.player(seat)
    if view.phase != "forms" or view.build_points is None or me.ready:
        raise IllegalAction("wrong-phase", f"no forms are due from {seat} ({view.pending})")
    if me.entries != Entries():
        raise IllegalAction(
            "forms-begun",
            f"{seat} has already begun its forms; finish them, or undo those entries first",
        )
    roster = Roster(seat, form.roster.units, prices=view.prices)
    if problems := roster.check(view.build_points, free_bases=view.free_bases).problems:
        raise IllegalAction(problems[0].rule, "\n".join(map(str, problems)))
    return attrs.evolve(form, roster=roster).actions()
