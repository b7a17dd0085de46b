"""The ruleset, which joins the options, the state and the bots. Start reading here."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self, cast

import attrs

from tabletop_aids import kit
from tabletop_aids.aids.aid import Aid
from tabletop_aids.combat_cards_scenario import explanations, information, numbers
from tabletop_aids.combat_cards_scenario.actions import VERBS, Action, Discard, Play, Use, parse
from tabletop_aids.combat_cards_scenario.adjustments import ADJUSTMENTS
from tabletop_aids.combat_cards_scenario.bots import Greedy, shortlist
from tabletop_aids.combat_cards_scenario.cards import CARDS_FILE, CHARTS_FILE, DEEDS, SEATS
from tabletop_aids.combat_cards_scenario.events import Event, summarize
from tabletop_aids.combat_cards_scenario.map.board import BOARD_FILE
from tabletop_aids.combat_cards_scenario.map.squares import COMPASS, written
from tabletop_aids.combat_cards_scenario.options import Lookups, Options
from tabletop_aids.combat_cards_scenario.position import Position, absent_units, lay_out
from tabletop_aids.combat_cards_scenario.roster import read_roster, roster_file, roster_format
from tabletop_aids.combat_cards_scenario.scenario_files import SCENARIO_FILE
from tabletop_aids.combat_cards_scenario.state import State
from tabletop_aids.combat_cards_scenario.units import UNITS_FILE
from tabletop_aids.combat_cards_scenario.view import View, describe_decision
from tabletop_aids.display import CardFace, Panel
from tabletop_aids.files import FileKind, StrPath, shipped_text
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.kernel.events import Event as BaseEvent
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.source import Source
from tabletop_aids.rosters.check import RosterCheck
from tabletop_aids.rosters.format import RosterFormat


@attrs.frozen(kw_only=True)
class Rules(Options, contract.Rules[Action, View, Event]):
    """A battle between "blue" and "red" under the Combat Cards Scenario Rules.

    The seven amendments are the source's, and each has a switch. The first three are on by default,
    because the author always plays with them. The other four are off, unless the scenario or an
    argument turns them on. The base game is not ours to copy, so its cards, units and charts are
    stand-ins, which owners can replace. The chance sources are the decks "blue" and "red", and the
    "coin" that decides who starts.

    Attributes:
        scenario: The map and both armies. The default, Hill Farm, is our own.
        cards: The deck, of which each player has a copy. The default is our stand-in of 72 cards.
        unit_types: Each type's cost and fighting values. The default is our stand-in, with six
            costs from players' reports of the base game.
        charts: The distances, combat modifiers and results. The default is our stand-in.
        commands: Amendment 1. An army buys up to four commands a turn, which give actions without
            cards. The source plays with it.
        discarding: Amendment 2. A player may discard after the turn's last action. Without it, a
            player either plays or discards. The source plays with it.
        squares: Amendment 3. Distances are counted along rows and columns, with one diagonal step.
            The source plays with it. Without it, by our ruling, they are measured straight between
            the squares' centres.
        scouts: Amendment 4. Scouts have a commander's values, with Reconnaissance in place of Issue
            Orders. Without it, by our ruling, they are fielded as Command.
        big_guns: Amendment 5. An attack two or more levels above the protection gets a bonus at
            half range or less.
        house_to_house: Amendment 6. Buildings are bunkers, in which a unit must choose a facing.
        cavalry: Amendment 7. Cavalry are civilians mounted on creatures, and attack as both in
            close combat. Without it, by our ruling, they are fielded as Civilians.
        cavalry_commands: Whether cavalry can be given commands. The source does not say. By our
            ruling they cannot, since neither civilians nor creatures can.
        reactions: Whether a player may answer an enemy's move with Opportunity Fire. That situation
            is our stand-in, and is on by default.
        hand_size: How many cards a player refills to, at most 20. The default of 6 is the base
            game's, according to players' reports.
        turn_limit: The number of turns before the score decides, counting each player's turn as
            one. The default of 24 is our stand-in.
        position: A `Position` in the scenario to start from, or plain data of that shape. It can
            hold hidden cards.

    Raises:
        OptionError: An option is not valid, the cards, charts and armies do not fit together, or
            the position is impossible.
        FileError: A scenario that was read from a file has an illegal army, on the line given.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import combat_cards_scenario as cc
        >>> game = ta.Game(cc.Rules(big_guns=True), seed=7)
        >>> game.play("command Cautious Move on B", "move 3,2")
        >>> game.view("blue").unit("B").square, game.view("blue").player("blue").commands
        ((3, 2), 1)
    """

    name: ClassVar[str] = "combat_cards_scenario"
    version: ClassVar[int] = 2
    hidden: ClassVar[bool] = True
    looser_versions: ClassVar[tuple[int, ...]] = (1,)
    _offers_dead_ends: ClassVar[bool] = False
    seats = SEATS
    sources = (
        *(Source(seat, "deck", cards="cards.deck") for seat in SEATS),
        Source("coin", "toss"),
    )

    position: Position | None = kit.position_option(Position)

    @functools.cached_property
    def _lookups(self) -> Lookups:
        self._check_armies()
        absent = absent_units(self.position, self.scenario) if self.position else ()
        return Lookups(self, self._offers_dead_ends, absent)

    @functools.cached_property
    def _first_state(self) -> State:
        state = State(self._lookups)
        if self.position:
            lay_out(state, self.position)
        state.deal()
        return state

    def start(self) -> contract.State[Action, View, Event]:
        return self._first_state.copy()

    def parse(self, text: str) -> Action:
        return parse(text, self._lookups.card_names, self._lookups.unit_names)

    def sample(self, view: View, rng: Random) -> contract.State[Action, View, Event]:
        return information.sample_state(cast("State", self.start()), view, rng)

    def observe(self, view: View) -> Sequence[float]:
        return information.observation(self._lookups, view)

    def bots(self) -> Mapping[str, contract.Bot[View, Action]]:
        greedy = Greedy(self._lookups)
        return {"greedy": DirectBot(greedy, greedy.from_state, self, State)}

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        return shortlist(view, actions)

    def cards_shown(self, action: Action) -> Sequence[str]:
        return (action.card,) if isinstance(action, Play | Use | Discard) else ()

    def adjustments(self) -> Sequence[str]:
        return ADJUSTMENTS.forms

    def number_kinds(self) -> Sequence[type[Number]]:
        return numbers.Commands, numbers.MoveLength, numbers.Range, numbers.AttackLevel

    def describe_correction(self, before: View, after: View) -> str | None:
        return explanations.describe_correction(before, after)

    def describe_decision(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        return describe_decision(view, seat, actions)

    def summarize_events(self, events: Sequence[Event]) -> Iterator[BaseEvent]:
        lookups = self._lookups
        return summarize(events, lambda unit: SEATS[lookups.side[lookups.number[unit]]])

    def goal(self) -> str:
        return explanations.goal(self)

    def describe_choice(self, view: View, parts: Sequence[str]) -> str | None:
        return explanations.describe_choice(self, view, parts)

    def describe_part(self, view: View, name: str) -> str | None:
        return explanations.describe_part(self, view, name)

    def describe_ending(self, view: View, reason: str, winners: Sequence[str]) -> str | None:
        return explanations.describe_ending(view, reason, winners)

    def caution(self, view: View, action: Action) -> str | None:
        return explanations.caution(self, view, action)

    def counted_cards(self, view: View) -> Mapping[str, Sequence[CardFace]]:
        return {each.seat: [card.face(each.seat) for card in each.known] for each in view.players}

    def vocabulary(self) -> Sequence[str]:
        lookups = self._lookups
        squares = map(written, lookups.geometry.squares_in(lookups.geometry.ground))
        names = (*VERBS, *lookups.card_names, *DEEDS, *lookups.unit_names, *COMPASS, *squares)
        return tuple(dict.fromkeys(names))

    def outcome_names(self, source: str) -> Sequence[str]:
        return SEATS if source == "coin" else self._lookups.deck.names

    def for_version(self, version: int) -> Self | None:
        if version == self.version:
            return self
        # A subclass that numbers its own versions must say itself what they were.
        if version == 1 and self.version == Rules.version:
            return cast("Self", _in_version_1(type(self), _arguments(self)))
        return None

    def card_faces(self) -> Sequence[CardFace]:
        deck = self.cards.deck
        return [card.face(seat) for seat in SEATS for card in deck for _ in range(card.copies)]

    def forms(self) -> Mapping[str, Panel]:
        """Give the battle's "reference" sheet, and the "amendments" for an owner of the game."""
        from tabletop_aids.combat_cards_scenario import sheets  # late, for a quicker start

        return {"reference": sheets.reference(self), "amendments": sheets.amendments(self)}

    def aids(self) -> Sequence[Aid]:
        from tabletop_aids.combat_cards_scenario.aids import declare_aids  # as in `forms`

        return declare_aids(self, self)

    def file_kinds(self) -> Sequence[FileKind]:
        roster = roster_file(self.unit_types)
        template = functools.partial(shipped_text, Rules.name, "position.yaml")
        position = kit.PositionFile(self, Position, template, name="combat-cards-position")
        return SCENARIO_FILE, CARDS_FILE, UNITS_FILE, CHARTS_FILE, BOARD_FILE, roster, position

    def roster_format(self) -> RosterFormat:
        return roster_format(self.unit_types)

    def check_roster(
        self, text: str, path: StrPath | None, options: Mapping[str, Any]
    ) -> RosterCheck:
        """Read an army list, and check it with these rules' unit types and amendments.

        `options` may hold the "army_type", and the game's "points" if they differ from the
        scenario's. A text that cannot be read as a roster raises `FileError`.
        """
        roster = read_roster(text, path, options.get("army_type"), self.unit_types, self.commands)
        points = options.get("points", self.scenario.points)
        return roster.check(points, commands=self.commands, cavalry_commands=self.cavalry_commands)


def _arguments(rules: Rules) -> dict[str, Any]:
    fields = attrs.fields(type(rules))
    return {field.alias: getattr(rules, field.name) for field in fields if field.init}


def _in_version_1(cls: type[Rules], arguments: Mapping[str, Any]) -> Rules:
    return _version_1_of(cls)(**arguments)


@functools.cache
def _version_1_of(cls: type[Rules]) -> type[Rules]:
    """Derive version 1 from `Rules` or from a user's subclass.

    It lets a unit begin a move although enemies bar the way to its only free square.
    """
    members = {
        "__slots__": (),
        "__module__": cls.__module__,
        "version": 1,
        "looser_versions": (),
        "_offers_dead_ends": True,
        # Pickle cannot find this class by name, so it is told to derive it again.
        "__reduce__": lambda self: (_in_version_1, (cls, _arguments(self))),
    }
    return type(f"{cls.__name__}Version1", (cls,), members)
