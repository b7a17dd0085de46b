"""The contract that every ruleset keeps: frozen `Rules`, and the mutable `State` that they start.

Only the abstract members must be written. Every other one is a hook with a working default.
"""

import os
import typing
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from numbers import Real
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from tabletop_aids.display.blocks import CardFace, Panel
from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel.copying import copy_state
from tabletop_aids.kernel.events import Adjusted, Event
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.kernel.observation import hashed_features
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Decision, Pending
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.source import Source
from tabletop_aids.kernel.values import Action, View, cards_from_hand

A = TypeVar("A", bound=Action | str)
V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Event)
N = TypeVar("N", bound=Number)
T_co = TypeVar("T_co", covariant=True)

_new: Any = tuple.__new__  # twice as fast as a named tuple's own constructor

MYPY = False  # mypy takes this name to be true

Bot: TypeAlias = Callable[[V, Sequence[A], Random], A]
"""A player: given its seat's view, the legal actions and a generator, it returns an action."""


class EventDelivery(NamedTuple, Generic[E]):
    """An event, with who receives which version of it.

    Attributes:
        seat: The seat that receives `event`, or `None` if everybody does.
        event: What that seat is told.
        others: What everybody else is told, or `None` if they are told nothing.
    """

    seat: str | None
    event: E
    others: E | None


class State(ABC, Generic[A, V, E]):
    """A position in a game, which changes as moves are made and cards are drawn.

    Write `pending`, `actions`, `apply` and `view`. A game with cards or dice also needs `outcomes`
    and `resolve`. Every other method is an optional hook.

    A state holds no random generator, no history and no deck order. It need not check what it is
    told to do, because `Game` checks every step first. Its type parameters are the types of its
    actions, its view and its events.

    Attributes:
        turn: The number of the turn under way, from 1. Reports and search use it.
        first: The seat that went first, once that is known.
        told: The list that collects events. It is `None` while nobody listens, so that fast code
            can skip building them.
    """

    turn: int = 0
    first: str | None = None
    told: list[EventDelivery[E]] | None = None

    @abstractmethod
    def pending(self) -> Pending:
        """Say what the game waits for: a `Decision`, a `Chance`, or nothing if it is `Over`."""

    @abstractmethod
    def actions(self, seat: str) -> Sequence[A]:
        """List a seat's legal actions, each once, in a sequence that later moves do not change.

        Args:
            seat: A seat that may act now.
        """

    @abstractmethod
    def apply(self, seat: str, action: A) -> None:
        """Carry out an action.

        Args:
            seat: The seat that acts.
            action: An action that is known to be legal.
        """

    @abstractmethod
    def view(self, seat: str | None) -> V:
        """Build a view from only what one seat may know.

        Args:
            seat: The seat that looks, or `None` for a spectator, who knows only what is public.
        """

    def why_not(self, seat: str, action: A) -> IllegalAction | None:
        """Give the error that names the rule which an action breaks, or `None` if it is legal.

        By default, any action that is not listed is refused.

        Args:
            seat: A seat that may act now.
            action: The action that it wants to play.
        """
        if action in self.actions(seat) or action in self.table_actions(seat):
            return None
        return IllegalAction("not-legal", f"{seat} cannot {action} now")

    def outcomes(self) -> Odds[str]:
        """Give the odds of the card or die that is due, always in the same order."""
        raise OptionError(f"{type(self).__name__} waits for chance, so it must define `outcomes`")

    def pick(self, number: float) -> str:
        """Turn a random number into one of `outcomes()`. Override it only for speed.

        Args:
            number: A number from 0 up to, but not including, 1.
        """
        return self.outcomes().pick(number)

    def read_outcome(self, text: str) -> str | None:
        """Accept an answer from the real table that cannot be listed, such as a distance.

        Args:
            text: What was typed for the table source that is due.

        Returns:
            The answer as it is to be logged, or `None` if it must be one of `outcomes()`.

        Raises:
            NotationError: If the text is no such answer.
        """
        return None

    def resolve(self, outcome: str) -> None:
        """Carry out the card or die that came.

        Args:
            outcome: One of `outcomes()`, or what `read_outcome` gave.
        """
        raise OptionError(f"{type(self).__name__} waits for chance, so it must define `resolve`")

    def copy(self) -> Self:
        """Give an independent state. Override it only for speed."""
        return copy_state(self)

    def normalize(self, seat: str, action: A) -> A:
        """Give the one form in which an action is checked and logged, if it has several.

        Args:
            seat: The seat that acts.
            action: The action as it was written.
        """
        return action

    def expand(self, seat: str, text: str) -> Sequence[A | str] | None:
        """Turn a line that stands for several steps into those steps, without changing the state.

        `Game` checks every step, and plays and undoes them all as one call.

        Args:
            seat: The seat that acts.
            text: What it typed.

        Returns:
            The steps, or `None` if the text is a single action. The first step is an action. Each
            later one is the seat's next action, or the answer to a table source that is then due.

        Raises:
            NotationError: If the line cannot be read.
            IllegalAction: If the line breaks a rule.
        """
        return None

    def listed_as(self, seat: str, action: A) -> A:
        """Give the action that stands for this one in `actions`.

        Override it if `actions` lists a move for only one of several identical pieces.

        Args:
            seat: The seat that acts.
            action: An action that may name any of the identical pieces.
        """
        return self.normalize(seat, action)

    def table_actions(self, seat: str) -> Sequence[A]:
        """List the actions that only record what happened on a real table. No bot gets them.

        Args:
            seat: A seat that may act now.
        """
        return ()

    def secret_choice(self) -> str | None:
        """Name the choice that several seats are now making unseen by each other, if any."""
        return None

    def at_ordinary_decision(self, seat: str) -> bool:
        """Say whether house rules may add moves now: by default, unless the choice is secret.

        Args:
            seat: A seat that may act now. Give `False` if it is reacting, or finishing an action.
        """
        return self.secret_choice() is None

    def has_secrets(self) -> bool:
        """Say whether hidden rules still hide anything, so that players must not share a screen."""
        return True

    def hands_held(self) -> Sequence[Hand] | None:
        """List every seat's secret cards, which lets hidden rules be played with unseen seats.

        The game changes an unseen hand and its deck in place, to fit the cards that are shown.
        """
        return None

    def pile_of(self, source: str) -> Pile | None:
        """Give the state's own pile of a deck, for the game to reshuffle when a real one runs out.

        That happens only after a position whose discards nobody counted.

        Args:
            source: One of `Rules.sources`. By default, the decks of `hands_held` are found.
        """
        return next((hand.pile for hand in self.hands_held() or () if hand.source == source), None)

    def position(self, seats: Collection[str]) -> Any:
        """Write down this moment for the rules' option `position`. It is called only at a decision.

        Args:
            seats: The seats whose secrets it may hold. Other hidden cards are given as numbers.

        Raises:
            IllegalAction: With the rule `no-position`, if this moment cannot be written down.
        """
        raise IllegalAction("no-position", "these rules have no positions")

    def multi_card_parts(
        self, seat: str, parts: Sequence[str], could_hold: Callable[[Sequence[str]], bool]
    ) -> Iterable[str]:
        """Give the parts that can come next in an unseen seat's moves that show several cards.

        It is only for moves whose parts are a verb, a target and then cards.

        Args:
            seat: The unseen seat.
            parts: The parts that have been chosen so far.
            could_hold: A function that says whether the seat may hold all of some cards.
        """
        return ()

    def locate(self, source: str, card: str) -> str | None:
        """Say where a card lies in plain sight, to explain why it cannot have been drawn.

        Args:
            source: The deck that the card belongs to.
            card: The card's name.

        Returns:
            Words that complete "The card is ...", such as "in the Front Line row". It is `None` if
            the place is secret or unknown.
        """
        return None

    def adjust(self, text: str) -> str:
        """Check and carry out a game-master's adjustment. It is called only at a decision.

        After an error the game takes back any change that this method has made.

        Args:
            text: The adjustment as it was typed, such as "zhukov draws 1".

        Returns:
            The text to log, which this method must accept when the game is replayed.

        Raises:
            NotationError: If the text is no adjustment of this game.
            IllegalAction: If the adjustment cannot be made now.
        """
        raise NotationError("these rules have no adjustments")

    def win_chance(self, seat: str) -> float | None:
        """Guess a seat's chance to win, from 0 to 1, as a `turn` begins, so that search can stop.

        Args:
            seat: The seat whose chance is wanted. Give `None` to have search play on to the end.
        """
        return None

    def census(self) -> Iterable[str]:
        """Name every card, wherever it lies, so that `check_rules` sees one lost or doubled."""
        return ()

    def tell(self, event: E) -> None:
        """Report an event to everybody.

        Args:
            event: What happened.
        """
        if self.told is not None:
            self.told.append(_new(EventDelivery, (None, event, event)))

    def tell_only(self, seat: str, event: E, *, others: E | None = None) -> None:
        """Report an event to one seat.

        Args:
            seat: The seat that may know of it.
            event: What that seat is told.
            others: What everybody else is told. By default they are told nothing.
        """
        if self.told is not None:
            self.told.append(_new(EventDelivery, (seat, event, others)))


class _Computed(Protocol[T_co]):
    """A property, as a type checker sees it."""

    def __get__(self, instance: Any, owner: Any = None, /) -> T_co: ...


class Rules(ABC, Generic[A, V, E]):
    """A ruleset, as a frozen attrs class whose fields are its options and its card data.

    Give it a `name` and `seats`, and write `start` and `parse`. Every other member is an optional
    hook. Its type parameters are the types of its actions, its view and its events.

    Attributes:
        name: The stable name under which the ruleset's games are saved.
        version: The version of the rules. Raise it with any change to what is legal.
        looser_versions: Earlier versions that differ only in allowing more. A save of one of them
            goes on under the present rules, unless it holds a step that they refuse.
        hidden: Whether a seat can know something that another cannot. If so, define `sample`.
        turn_word: What the game calls one of `State.turn`, such as "round".
        takes_move_files: Whether a seat can hand in a file of forms in place of moves. If so,
            define `moves_in` and `filled_form`.
        modifies_numbers: Whether `ask_house_rules` can change anything. The library sets it, so
            that fast code can skip asking.

    Examples:
        Two players take one or two sticks in turn, and whoever takes the last one wins.

        >>> import attrs
        >>> import tabletop_aids as ta
        >>> @attrs.frozen
        ... class Heap(ta.View):
        ...     sticks: int
        >>> class Taking(ta.State):
        ...     def __init__(self, sticks):
        ...         self.sticks, self.seats = sticks, ("ann", "bob")
        ...     def pending(self):
        ...         if self.sticks:
        ...             return ta.Decision(self.seats[0])
        ...         return ta.Over.among(self.seats, self.seats[1], "last-stick")
        ...     def actions(self, seat):
        ...         return ("one", "two")[: self.sticks]
        ...     def apply(self, seat, action):
        ...         self.sticks -= 1 if action == "one" else 2
        ...         self.seats = self.seats[::-1]
        ...     def view(self, seat):
        ...         return Heap(self.sticks)
        >>> @attrs.frozen
        ... class Sticks(ta.Rules):
        ...     name = "sticks"
        ...     seats = ("ann", "bob")
        ...     sticks: int = 7
        ...     def start(self):
        ...         return Taking(self.sticks)
        ...     def parse(self, text):
        ...         return ta.Names.of("move", ["one", "two"])[text]
        >>> game = ta.Game(Sticks(sticks=3))
        >>> game.play("one")
        >>> game.play("two")
        >>> print(game.pending)
        bob wins (last-stick)
    """

    __slots__ = ()

    name: ClassVar[str]
    version: ClassVar[int] = 1
    looser_versions: ClassVar[tuple[int, ...]] = ()
    hidden: ClassVar[bool] = False
    turn_word: ClassVar[str] = "turn"
    takes_move_files: ClassVar[bool] = False
    modifies_numbers: ClassVar[bool] = False

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]:
        """The names of the players. A class attribute will do."""

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The groups of seats that win or lose together. Any other seat plays for itself."""
        return ()

    @property
    def sources(self) -> tuple[str, ...]:
        """The decks and dice, each as a `Source` or a plain name. A class attribute will do."""
        return ()

    @property
    def table_sources(self) -> tuple[str, ...]:
        """The sources that only a real table can answer: by default, those of the kind "table"."""
        return tuple([s for s in self.sources if isinstance(s, Source) and s.kind == "table"])

    @property
    def refereed(self) -> bool:
        """Whether people play every seat unless a bot is asked for, as with miniatures."""
        return False

    if typing.TYPE_CHECKING and not MYPY:
        # A ruleset may give these as class attributes or as properties. mypy allows both in place
        # of a property, and pyright only in place of a variable whose type covers both.
        seats: tuple[str, ...] | _Computed[tuple[str, ...]]
        teams: tuple[tuple[str, ...], ...] | _Computed[tuple[tuple[str, ...], ...]]
        sources: tuple[str, ...] | _Computed[tuple[str, ...]]
        table_sources: tuple[str, ...] | _Computed[tuple[str, ...]]
        refereed: bool | _Computed[bool]

    @abstractmethod
    def start(self) -> State[A, V, E]:
        """Give the state before the first step."""

    @abstractmethod
    def parse(self, text: str) -> A:
        """Read an action from its notation, whether or not it is legal.

        Args:
            text: The action as a player would type it.

        Raises:
            NotationError: If the text names no action.
        """

    def sample(self, view: V, rng: Random) -> State[A, V, E]:
        """Build a whole state that agrees with one seat's view, guessing the hidden facts.

        Search, hints and odds work on such samples, so they cannot cheat. A game that hides
        nothing need not define this hook.

        Args:
            view: All that the seat knows.
            rng: The generator to use for every guess.

        Raises:
            OptionError: If the rules are `hidden` and do not define this hook.
        """
        origin: State[A, V, E] | None = getattr(view, "_origin", None)
        if origin is None:
            raise OptionError(
                f"{self.name} cannot make a position from this view: its rules do not define the "
                "hook `sample(view, rng)`"
            )
        return origin.copy()

    def bots(self) -> Mapping[str, Bot[V, A]]:
        """Give the ruleset's own bots by name. Every ruleset also has `random` and `search`."""
        return {}

    def parts(self, action: A) -> tuple[str, ...]:
        """Split an action into what a menu asks for in turn. No two actions may split alike.

        Args:
            action: The action. By default it gives its `parts()`, or its words if it is a string.
        """
        return action.parts() if isinstance(action, Action) else tuple(str(action).split())

    def cards_shown(self, action: A) -> Sequence[str]:
        """Name each copy of a card that an action takes from a hand and shows to everybody.

        By default they are those in the action's fields `card` and `cards`. If it has neither
        field, they are all the cards that it names, except its `target`. Override this hook if
        that is wrong for one of your actions. Words that name no card are ignored.

        Args:
            action: An action that an unseen seat might play.
        """
        parts = self.parts(action)
        return cards_from_hand(action, parts) if isinstance(action, Action) else parts

    def adjustments(self) -> Sequence[str]:
        """List how the adjustments are written, such as "SEAT draws COUNT"."""
        return ()

    def number_kinds(self) -> Sequence[type[Number]]:
        """List the numbers that house rules may change. See `ask_house_rules`."""
        return ()

    def ask_house_rules(self, state: State[A, V, E], number: N) -> N:
        """Give a number as house rules change it. Call this, and do not override it.

        Keep the answer in the state and in its views, and never ask while building a view.

        Args:
            state: The state that needs the number. It must be able to give a spectator's view.
            number: The number as the plain rules have it.
        """
        return number

    def shortlist(self, view: V, actions: Sequence[A]) -> Sequence[A]:
        """Pick the actions that are worth a look, for menus and search. By default, all are.

        Args:
            view: The acting seat's view.
            actions: Its legal actions.
        """
        return actions

    def describe_decision(self, view: V, seat: str, actions: Sequence[A]) -> str | None:
        """Tell an acting seat what to do, as in "Your hand limit is 5: discard 1 card."

        Args:
            view: The seat's own view, or a spectator's if the seat is unseen.
            seat: The seat that is to act.
            actions: Its legal actions.

        Returns:
            The prompt, or `None` for one that lists the kinds of move on offer.
        """
        return None

    def goal(self) -> str:
        """Say in one line how the game is won under these options. By default, nothing is said."""
        return ""

    def seat_name(self, seat: str) -> str:
        """Give what people call a seat, and may type for it. By default, it is capitalised.

        Args:
            seat: One of `seats`.
        """
        return seat[:1].upper() + seat[1:]

    def describe_choice(self, view: V, parts: Sequence[str]) -> str | None:
        """Say in a sentence what a choice does now, or give `None` if it needs no explaining.

        Args:
            view: The acting seat's view, or a spectator's if the seat is unseen.
            parts: The parts of a move, or only its first ones, such as its verb.
        """
        return None

    def describe_part(self, view: V, name: str) -> str | None:
        """Say what a card or a unit is, or give `None` to have a card's printed face read out.

        Args:
            view: The view of the person who asks.
            name: A part of a move, or the name of a card, properly spelled.
        """
        return None

    def describe_ending(self, view: V, reason: str, winners: Sequence[str]) -> str | None:
        """Say who won and why, as in "Ann wins: she took the last stick."

        Args:
            view: A spectator's view of the finished game.
            reason: The id of the ending.
            winners: The seats that won, or none after a draw.

        Returns:
            The sentence, or `None` for one that is made from the winners and the id's words.
        """
        return None

    def describe_correction(self, before: V, after: V) -> str | None:
        """Say what to put right on a real table after an undo, a redo or a fix, if anything.

        Args:
            before: A person's view before the change.
            after: Their view now.
        """
        return None

    def summarize_events(self, events: Sequence[E]) -> Iterable[Event]:
        """Shorten the news for people, by leaving events out or putting one in place of several.

        Args:
            events: A run of events that one person may know. It can begin or end in the middle of
                an action.
        """
        return events

    def counted_cards(self, view: V) -> Mapping[str, Sequence[CardFace]] | None:
        """Give by seat the hidden cards that counting reveals, or `None` if no count is kept.

        Args:
            view: The view of the person who asks for the count.
        """
        return None

    def quick_lines(self, actions: Sequence[A]) -> Mapping[str, str]:
        """Offer lines of several steps as buttons on the play screen. See `State.expand`.

        Args:
            actions: The acting seat's legal actions.

        Returns:
            Each line, mapped to the part that it is about, such as its target. The button shows
            while the line is legal, and either nothing or only that part is selected.
        """
        return {}

    def caution(self, view: V, action: A) -> str | None:
        """Give the question to ask before a legal action that is probably a costly slip, if any.

        Args:
            view: The acting seat's view.
            action: The action that the player has chosen.
        """
        return None

    def vocabulary(self) -> Sequence[str]:
        """List every part that an action can have, if known: agents' action spaces use it."""
        return ()

    def outcome_names(self, source: str) -> Sequence[str]:
        """List all that a deck or die could ever give, if known, to complete and correct typing.

        Args:
            source: One of `sources`.
        """
        return ()

    def observe(self, view: V) -> Sequence[float]:
        """Turn a view into numbers for a learning agent. There must always be equally many.

        Args:
            view: One seat's view. By default, 256 features are hashed from its fields.
        """
        return hashed_features(view)

    def for_version(self, version: int) -> Self | None:
        """Give these rules as they stood at an earlier version, or `None` if those are not kept.

        Args:
            version: The version of a save that is to be replayed.
        """
        return self if version == self.version else None

    def card_faces(self) -> Sequence[CardFace]:
        """Give a face to print for every physical card, copies included, deck by deck."""
        return ()

    def forms(self) -> Mapping[str, Panel]:
        """Give the sheets to print by name, such as blank forms and a "reference"."""
        return {}

    # The next hooks give `Any` for the types of the layers above this one.

    def aids(self) -> Sequence[Any]:
        """Give the calculators that work without a game, each as an `Aid`."""
        return ()

    def file_kinds(self) -> Sequence[Any]:
        """Give the kinds of file that these rules read, such as a `kit.CardFile`."""
        return ()

    def roster_format(self) -> Any:
        """Give the `RosterFormat` of these rules' army lists, or `None` if they have none."""
        return None

    def check_roster(
        self, text: str, path: str | os.PathLike[str] | None, options: Mapping[str, Any]
    ) -> Any:
        """Read an army list, and give its `RosterCheck`.

        Args:
            text: The roster.
            path: The file that errors should name, if there is one.
            options: Those of the format's options that the user gave.
        """
        raise OptionError(f"{self.name} has no rosters")

    def moves_in(self, text: str, path: str | os.PathLike[str] | None, view: V) -> Sequence[A]:
        """Give the moves that a seat's file of forms stands for.

        Args:
            text: The contents of the file.
            path: The file that errors should name, if there is one.
            view: The view of the seat that hands it in.
        """
        raise OptionError(f"{self.name} takes no file in place of moves")

    def filled_form(self, text: str, path: str | os.PathLike[str] | None = None) -> Panel:
        """Lay out a seat's file of forms for printing.

        Args:
            text: The contents of the file.
            path: The file that errors should name, if there is one.
        """
        raise OptionError(f"{self.name} has no forms to fill in")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # frozen, so the states that hold them can share them


AnyRules: TypeAlias = Rules[Any, Any, Any]
AnyState: TypeAlias = State[Any, Any, Any]
S = TypeVar("S", bound=AnyState)


def apply_adjustment(state: AnyState, text: str) -> str:
    """Carry out an adjustment, tell everybody of it before its effects, and give its text."""
    if not isinstance(pending := state.pending(), Decision):
        rule = "chance-pending" if isinstance(pending, Chance) else "game-over"
        raise IllegalAction(rule, f"an adjustment is made only at a decision, not now: {pending}")
    first = len(state.told or ())
    done = state.adjust(text)
    if state.told is not None:
        state.told.insert(first, EventDelivery(None, Adjusted(done), Adjusted(done)))
    pending = state.pending()
    if isinstance(pending, Decision) and not all(map(state.actions, pending.seats)):
        raise IllegalAction("dead-end", "after that adjustment no move would be legal")
    return done


def seat_named(rules: AnyRules, name: str) -> str:
    """Give a seat in its proper spelling, or raise an `OptionError` that lists the seats."""
    return Names.of("seat", rules.seats).option(name)


def offered(state: AnyState, seat: str) -> Sequence[Any]:
    """Give a seat's actions in a form that nobody can change."""
    actions = state.actions(seat)
    return tuple(actions) if isinstance(actions, list) else actions


def hands_of(state: AnyState, seat: str | None) -> list[Hand]:
    return [hand for hand in state.hands_held() or () if hand.seat == seat]


def cards_held(state: AnyState, seat: str | None) -> list[str]:
    return sorted(name for hand in hands_of(state, seat) for name in hand.pile.named(hand.cards))


def events_for(seat: str | None, told: Iterable[EventDelivery[E]]) -> tuple[E, ...]:
    """Give the events that reached a seat, or a spectator."""
    versions = (own if owner == seat else others for owner, own, others in told)
    return tuple(event for event in versions if event is not None)


def view_of(rules: Rules[A, V, E], state: State[A, V, E], seat: str | None) -> V:
    """Give a seat's view, ready for `rules.sample` even if an open game leaves that hook out."""
    view = state.view(seat)
    if not rules.hidden and not has_own_sample(rules):
        object.__setattr__(view, "_origin", state.copy())
    return view


def can_sample(rules: AnyRules) -> bool:
    return not rules.hidden or has_own_sample(rules)


def has_own_sample(rules: AnyRules) -> bool:
    """Say whether a ruleset builds its samples itself, so that its views need carry no state."""
    return type(rules).sample is not Rules.sample


def win_chance_of(state: AnyState, seat: str) -> float | None:
    """Give a state's guess at a seat's chance to win, and refuse one that is no chance."""
    chance = state.win_chance(seat)
    if chance is None or (isinstance(chance, Real) and 0 <= float(chance) <= 1):
        return chance
    raise OptionError(
        f"{type(state).__name__}.win_chance must give None or 0 to 1, not {quoted(chance)}"
    )
