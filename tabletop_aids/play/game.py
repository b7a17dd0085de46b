"""`Game`: the one checked entry point to every ruleset."""

import copy
import functools
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar, cast

import attrs

from tabletop_aids.display.blocks import Panel
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import IllegalAction, OptionError, TabletopError, quoted
from tabletop_aids.files import StrPath, write_text
from tabletop_aids.kernel.choices import Choices, choices_after
from tabletop_aids.kernel.contract import A, AnyRules, E, Rules, V, offered, seat_named, view_of
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Decision, Pending, seats_to_act
from tabletop_aids.kernel.streams import Streams, settle_seed, stream
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.play import corrections, revisions, undo
from tabletop_aids.play.history import History
from tabletop_aids.play.meta import check_meta
from tabletop_aids.play.registry import check_ruleset
from tabletop_aids.play.rights import Role, Standing
from tabletop_aids.play.save_format import dump_save
from tabletop_aids.play.steps import Step
from tabletop_aids.play.unseen import check_unseen, unseen_error
from tabletop_aids.play.unseen_menus import possible_actions, possible_choices
from tabletop_aids.play.viewers import REFEREE, Viewer, seat_to_act_for
from tabletop_aids.play.visible_steps import Moment, walk

R_co = TypeVar("R_co", bound=AnyRules, covariant=True)
R = TypeVar("R", bound=AnyRules)
F = TypeVar("F", bound=Callable[..., Any])


def _locked(method: F) -> F:
    """Let only one thread at a time into a game."""

    @functools.wraps(method)
    def locked(self: "Game[AnyRules]", /, *args: Any, **kwargs: Any) -> Any:
        with self._lock:
            return method(self, *args, **kwargs)

    return cast(F, locked)


def _changing(method: F) -> F:
    """Lock a game while a method changes it, and then call whoever watches it."""

    @functools.wraps(method)
    def changing(self: "Game[AnyRules]", /, *args: Any, **kwargs: Any) -> None:
        with self._lock:
            method(self, *args, **kwargs)
        for watcher in self._watchers:
            watcher()

    return cast(F, changing)


class Game(Printed, Generic[R_co]):
    """One game of a ruleset. It checks every move, logs it, and draws the cards and dice.

    `pending` says what the game is waiting for. Make a move with `play`, or type in a real card or
    die with `enter`. The game knows every hidden card, so show a player only that seat's `view` and
    `events`.

    A method that acts for a `seat` acts for whoever is to move if you leave the seat out. In a game
    with secrets, the seat `None` is always a spectator, who has no moves.

    Every call is atomic. After an error nothing has changed, and after Ctrl-C the call has happened
    either in full or not at all. Threads may share a game.

    Args:
        rules: The ruleset, such as `berlin.Rules()`.
        seed: A number that fixes every card and die. Without it, one is picked at random.
        manual: Which cards and dice you will `enter` from a real table. Pass `True` for all,
            `False` for none, or some names from `rules.sources`. By default you enter only what a
            real table alone can tell, such as who holds an objective.
        unseen: The seats whose secret cards nobody types in, such as your opponent's. The game
            learns those cards as they are played. Their decks must be manual.

    Raises:
        OptionError: An argument is wrong, or an unseen seat's deck is not manual.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> print(game.pending)
        zhukov to act
        >>> game.play("discard Highway", "pass")
        >>> game
        <Game of battle_of_berlin, turn 2: koniev to act>
    """

    _history: History
    _streams: Streams
    _meta: dict[str, Any]
    _watchers: tuple[Callable[[], object], ...]

    def __init__(
        self,
        rules: R_co,
        *,
        seed: int | None = None,
        manual: bool | Iterable[str] | None = None,
        unseen: Iterable[str] = (),
    ) -> None:
        history = new_history(check_ruleset(rules), _manual_sources(rules, manual), unseen)
        self.__setstate__(_attributes(history, settle_seed(seed), {}))
        history.draw_due(self._streams)

    @property
    def rules(self) -> R_co:
        """The ruleset, with its options and cards."""
        return cast(R_co, self._history.rules)

    @property
    def seed(self) -> int:
        """The seed, given or picked. It reveals hidden cards, so do not show it to a player."""
        return self._streams.seed

    @property
    def manual(self) -> frozenset[str]:
        """The names of the decks and dice whose results you `enter` from a real table."""
        return self._history.manual

    @property
    def unseen(self) -> frozenset[str]:
        """The seats whose secret cards nobody types in."""
        return self._history.unseen.seats

    @property
    def meta(self) -> dict[str, Any]:
        """Your own notes, which are saved with the game: a dict of JSON values, up to 64 KiB.

        The rules never read them, and undo leaves them alone. A `Room` keeps its own under the keys
        `"seating"` and `"always_pass"`. Saving raises `OptionError` if JSON cannot hold a value.
        """
        return self._meta

    @meta.setter
    def meta(self, meta: dict[str, Any]) -> None:
        self._meta = check_meta(meta)

    @property
    @_locked
    def log(self) -> tuple[Step, ...]:
        """Every step so far. It reveals hidden cards, so do not show it to a player."""
        return tuple(self._history.log)

    @property
    def pending(self) -> Pending:
        """What the game waits for: a `Decision`, a `Chance`, or nothing once it is `Over`."""
        with self._lock:
            return self._history.state.pending()

    # What a seat may know

    @_locked
    def view(self: "Game[Rules[A, V, E]]", seat: str | None = None) -> V:
        """Give all that a seat may know now, as a frozen snapshot. Print it to draw the table.

        Args:
            seat: Whose view to give. Without it, you get a spectator's view, which has no secrets.

        Raises:
            OptionError: The game has no such seat.
            IllegalAction: The seat is unseen, so the game does not know its secrets.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> [card.name for card in game.view("zhukov").hand[:2]]
            ['Secure Bridgehead', 'Set Piece Offensive']
        """
        return view_of(self.rules, self._history.state, self._seen_seat(seat))

    @_locked
    def events(
        self: "Game[Rules[A, V, E]]", seat: str | None = None, *, since: int | str = 0
    ) -> tuple[E, ...]:
        """Give what has happened as a seat saw it, oldest first. Each event prints as a sentence.

        Args:
            seat: Whose events to give. Without it, you get a spectator's, which have no secrets.
            since: Where to start. Give the number of events that you already have, or an earlier
                `revision` of the same seat.

        Raises:
            IllegalAction: The seat is unseen (rule `unseen`), or a step before that revision has
                been undone or corrected (rule `stale`).

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> print(game.events("zhukov")[0], game.events("koniev")[0])
            zhukov draws Heavy Firepower. zhukov draws a card.
        """
        seat = self._seen_seat(seat)
        if isinstance(since, str):
            since = revisions.events_before(self._history, seat, since)
        return self._history.events(seat, check_whole("since", since, 0, sys.maxsize))

    @_locked
    def walk(self: "Game[Rules[A, V, E]]", seat: str | None = None) -> Iterator[Moment[V, E]]:
        """Go through the game so far, with a `Moment` for each step of which a seat saw anything.

        Args:
            seat: Whose knowledge to give, or a spectator's. Steps hidden from it are not counted.

        Raises:
            IllegalAction: The seat is unseen.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> [len(step.view.hand) for step in game.walk("zhukov")][:4]
            [1, 2, 3, 3]
        """
        return walk(self._history.copy(), self._seen_seat(seat))

    @_locked
    def position(self, seat: Viewer = REFEREE) -> Any:
        """Write down the present position, from which `Rules(position=...)` starts another game.

        Args:
            seat: Give only what this seat knows, with numbers for the cards that it cannot see.
                `None` is a spectator. Without it, the position reveals every hand that is not
                unseen, so do not show it to a player.

        Returns:
            The ruleset's `Position`. It prints as the YAML of a position's file.

        Raises:
            IllegalAction: No player is to act, the seat is unseen, or the rules cannot write down
                this moment (rule `no-position`).

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.position("zhukov").koniev.hand
            3
        """
        seats = self.rules.seats if seat is REFEREE else (self._seen_seat(seat),)
        self._history.decision()
        return self._history.state.position([s for s in seats if s and s not in self.unseen])

    @_locked
    def revision(self, seat: Viewer = None) -> str:
        """Give a short string that stands for all that a seat has seen.

        Args:
            seat: Whose revision to give. Without it, or for an unseen seat, you get a spectator's.
                That of `ta.REFEREE` changes at every step, and guards the calls that name no seat.

        Returns:
            A string that changes exactly when something that the seat can see changes. It never
            comes back, not even after an undo, and it is the same after saving and loading. Pass it
            to `play` as `expect`, or to `events` as `since`.
        """
        seat = seat if seat is REFEREE else self._seat(seat)
        return revisions.revision(self._history, None if seat in self.unseen else seat)

    @_locked
    def legal_actions(self: "Game[Rules[A, V, E]]", seat: Viewer = REFEREE) -> Sequence[A]:
        """List each move that a seat may make now, once. The list is empty if it cannot act.

        For an unseen hand, the list has only the moves that show at most one card. Use `choices` to
        reach the moves that show several.

        Args:
            seat: Whose moves to list. It is needed only when several seats may act.

        Raises:
            OptionError: Several seats may act, and none is named.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> print(game.legal_actions()[0])
            discard Secure Bridgehead
        """
        history = self._history
        if (acting := self._acting(seat)) is None:
            return ()
        if not history.manual:
            return offered(history.state, acting)
        guessed = history.unseen.hands_of(history.state, acting)
        actions = possible_actions(history, acting) if guessed else offered(history.state, acting)
        return (*actions, *history.state.table_actions(acting)) if history.at_table else actions

    @_locked
    def choices(
        self: "Game[Rules[A, V, E]]", parts: Sequence[str] = (), *, seat: Viewer = REFEREE
    ) -> Choices[A]:
        """Give the next menu for building a move part by part, as with buttons.

        Args:
            parts: The parts chosen so far, such as `["capture", "Minefields"]`.
            seat: Whose move it is. It is needed only when several seats may act.

        Returns:
            A tuple of the parts that can come next. If `parts` already make a legal move, its
            `.action` is that move.

        Raises:
            OptionError: `parts` is not a list of text, or several seats may act and none is named.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.choices()
            ('discard',)
            >>> print(game.choices(["discard", "Highway"]).action)
            discard Highway
        """
        if isinstance(parts, str) or not isinstance(parts, Iterable):
            raise OptionError(f'parts must be a list, such as ["pass"], not {quoted(parts)}')
        chosen = [check_type("a part", part, str) for part in parts]
        history, acting = self._history, self._acting(seat)
        if acting is not None and history.unseen.hands_of(history.state, acting):
            return possible_choices(history, acting, chosen)
        return choices_after(self.rules, self.legal_actions(seat), chosen)

    @_locked
    def why_not(
        self: "Game[Rules[A, V, E]]", action: A | str, *, seat: Viewer = REFEREE
    ) -> TabletopError | None:
        """Give the error that playing a move would raise, or `None` if the move is legal.

        Args:
            action: The move, as text or as an action object.
            seat: Who would play it. It is needed only when several seats may act.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.why_not("discard Red Army").rule
            'not-in-hand'
        """
        try:
            self._history.check_play(action, seat_to_act_for(self.rules, seat))
        except TabletopError as error:
            return error
        return None

    # Moving on

    @_changing
    def play(
        self: "Game[Rules[A, V, E]]",
        action: A | str,
        *more: A | str,
        seat: Viewer = REFEREE,
        expect: str | None = None,
    ) -> None:
        """Make a move, and draw any cards and dice that follow it from the seed.

        Args:
            action: The move, as text or as an action object. Some rules also take one line that
                stands for several steps, such as Surdu's `fire at Anton 17.5 wall`.
            *more: Further moves by the same seat. Either all are played or none is. If `seat` is
                named, only the last move may draw a card or roll a die from the seed.
            seat: Who plays. It is needed only when several seats may act.
            expect: The seat's `revision` at the time when it chose the move. With this, a request
                that is sent twice is played only once.

        Raises:
            NotationError: The text cannot be read as a move.
            IllegalAction: The rules forbid the move, or the game has moved on since `expect` (rule
                `stale`).
            OptionError: The game has no such seat, or several seats may act and none is named.

        Examples:
            >>> import tabletop_aids as ta
            >>> from tabletop_aids import battle_of_berlin as berlin
            >>> game = ta.Game(berlin.Rules(), seed=7)
            >>> game.play("discard Highway")
            >>> game.play(berlin.Capture("Berlin Suburbs", ["Heavy Firepower"]))
            >>> print(game.events()[-1])
            zhukov captures Berlin Suburbs with Heavy Firepower.
        """
        history, seat = self._history, seat_to_act_for(self.rules, seat)
        if expect is not None:
            self._check_revision(expect, seat, None, *seats_to_act(self.pending))
        history.atomically(self._play_each, (action, *more), seat)

    def _play_each(self, actions: Sequence[object], seat: str | None) -> None:
        history, is_player = self._history, seat is not None
        for position, given in enumerate(actions):
            # Or a refusal, which takes the draw back, would tell the player what is to come.
            if position and is_player and history.log[-1].is_seeded:
                message = f"a card or die comes before {quoted(given)}, so play that move by itself"
                raise IllegalAction("chance-between", message)
            seat = history.play(given, seat, joined=position > 0)
            history.draw_due(self._streams)

    @_locked
    def outcomes(self) -> Odds[str]:
        """Give the odds of the card or die that is due, by name. They are empty if none is due.

        They can reveal hidden cards, so do not show them to a player.
        """
        return self._history.outcomes() if isinstance(self.pending, Chance) else Odds({})

    @_changing
    def enter(self, outcome: str | float, *more: str | float, expect: str | None = None) -> None:
        """Tell the game which card was drawn, or what was rolled, at a real table.

        Args:
            outcome: The name of the card, the face of the die, or what was measured.
            *more: The outcomes that follow it. Either all are entered or none is.
            expect: The `revision` of the referee, or of the seat whose card or die it is. With
                this, a request that is sent twice is entered only once.

        Raises:
            NotationError: The deck has no such card, or the die has no such face.
            IllegalAction: No card or die is due, or that outcome cannot come now, as when the card
                has already been drawn.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), manual=True)
            >>> game.enter("Red Army", "Highway")
            >>> print(*game.events("zhukov"))
            zhukov draws Red Army. zhukov draws Highway.
        """
        due = self.pending
        self._check_revision(expect, None, None, due.seat if isinstance(due, Chance) else None)
        self._history.atomically(self._enter_each, (outcome, *more))

    def _enter_each(self, outcomes: Sequence[object]) -> None:
        for position, given in enumerate(outcomes):
            self._history.enter(given, joined=position > 0)
            self._history.draw_due(self._streams)

    @_locked
    def resume(self) -> None:
        """Draw any cards and dice that are due from the seed.

        The other methods do this for you. You need it only when `at` has given you a game that
        stops in the middle of a draw.
        """
        self._history.atomically(self._history.draw_due, self._streams)

    @_changing
    def adjust(self, text: str, *, expect: str | None = None) -> None:
        """Record something that happened at the table outside the rules, such as an extra card.

        An adjustment is allowed whenever a player is to act. It is logged, is shown as an event,
        and can be undone. It is for the referee, so do not let a remote player call it.

        Args:
            text: The adjustment, in one of the forms that `rules.adjustments()` lists.
            expect: The referee's `revision`, so that a request that is sent twice acts once.

        Raises:
            NotationError: The text fits none of those forms.
            IllegalAction: The adjustment cannot be made now.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.adjust("koniev draws 1")
            >>> print(*game.events()[-2:])
            Adjustment: koniev draws 1. koniev draws a card.
        """
        self._check_revision(expect, None)

        def adjust() -> None:
            self._history.adjust(text)
            self._history.draw_due(self._streams)

        self._history.atomically(adjust)

    @_changing
    def concede(self, seat: str, *, expect: str | None = None) -> None:
        """Give up a game of two seats, at any moment. It ends with the reason `conceded`.

        Args:
            seat: Who gives up. The other seat wins.
            expect: The seat's `revision`, so that a request that is sent twice acts once.

        Raises:
            OptionError: The game has no such seat, or does not have exactly two seats.
            IllegalAction: The game is already over.
        """
        seat = seat_named(self.rules, seat)
        self._check_revision(expect, seat)
        self._history.atomically(self._history.concede, seat)

    @_changing
    def end(self, winner: str | None, reason: str, *, expect: str | None = None) -> None:
        """End the game early with a result that you choose, as when time runs out.

        Args:
            winner: The winning seat, or `None` for a draw.
            reason: A few words that become the ending's `reason`.
            expect: The referee's `revision`, so that a late request does nothing.

        Raises:
            OptionError: The game has no such seat, or the reason is not one short line of text.
            IllegalAction: The game is already over.
        """
        self._check_revision(expect, None)
        self._history.atomically(self._history.end, self._seat(winner), reason)

    # Mending the past

    @_changing
    def undo(self, *, seat: Viewer = REFEREE, expect: str | None = None) -> None:
        """Take back the last move, entry, adjustment or ending.

        All that one call did is taken back together. The seed deals the same cards again, so a
        player who may undo freely can look ahead. For a player, pass `seat`.

        Args:
            seat: Take back this seat's last move, but only if no card, die or other seat has
                answered it. Other seats keep any secret choices that they have made since.
            expect: The `revision` of that seat, or of the referee if no seat is named. With this,
                a request that is sent twice takes back only one move.

        Raises:
            IllegalAction: There is nothing to take back (rule `nothing-to-undo`), or the seat's
                move has been answered (rule `undo-answered`).

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.play("discard Highway")
            >>> game.undo()
            >>> len(game.view("zhukov").hand)
            6
        """
        seat = seat_to_act_for(self.rules, seat)
        self._check_revision(expect, seat)
        who = Standing(Role.REFEREE if seat is None else Role.SEAT, seat)
        self._history = undo.undone(self._history, who)

    @_changing
    def redo(self, *, expect: str | None = None) -> None:
        """Restore what the last `undo` took back, whichever seat had played it.

        Args:
            expect: The referee's `revision`, so that a request that is sent twice acts once.

        Raises:
            IllegalAction: Nothing has been undone since the last move.
        """
        self._check_revision(expect, None)
        self._history = undo.redone(self._history, REFEREE)

    @_changing
    def correct(
        self: "Game[Rules[A, V, E]]",
        changes: Mapping[int, A | str | float],
        *,
        expect: str | None = None,
    ) -> None:
        """Replace earlier steps that were entered wrongly, and replay the rest of the game.

        Either all the changes are made or none is. Cards and dice that came from the seed can never
        change. The errors can reveal hidden cards, so do not let a remote player call this.

        Args:
            changes: The new move, card, die or adjustment for each step. The keys are indexes of
                `log`, counted from 0.
            expect: The referee's `revision`, so that a late request does nothing.

        Raises:
            IllegalAction: A step cannot be replaced, or a later one would no longer fit. The
                error's `.step` is the index of that step.
            NotationError: A new text cannot be read as a move or an outcome.
            OptionError: `changes` is empty, or the log has no such step.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), manual=True)
            >>> game.enter("Red Army", "Highway")
            >>> game.correct({0: "May Day"})
            >>> [step.text for step in game.log]
            ['May Day', 'Highway']
        """
        self._check_revision(expect, None)
        self._history = corrections.corrected(self._history, changes, self._streams, REFEREE)

    # Copies and saves

    @_locked
    def at(self, steps: int) -> Self:
        """Give an independent copy of the game as it stood earlier.

        Args:
            steps: How many steps of `log` to keep. If that ends within a draw, call `resume`.

        Raises:
            OptionError: `steps` is negative, or more than the log holds.
        """
        log = self._history.log
        past = self._history.replayed(log[: check_whole("steps", steps, 0, len(log))])
        return self._twin(past, self.seed, self._meta)

    @_locked
    def copy(self, *, seed: int | None = None) -> Self:
        """Give an independent game with the same log and notes, in which you can try moves.

        Args:
            seed: Another seed for the cards and dice to come. Without it, the copy draws the same
                cards and dice as this game will.
        """
        seed = self.seed if seed is None else settle_seed(seed)
        return self._twin(self._history.copy(), seed, self._meta)

    @_locked
    def sample(self, seat: str, *, seed: int | None = None) -> Self:
        """Give a game that looks the same to one seat, with the hidden cards dealt at random.

        Args:
            seat: The seat whose view stays the same. Nothing but that view is used.
            seed: Fixes the hidden cards, and the cards and dice to come.

        Returns:
            A game that can be played on. It has an empty log and no notes, and cannot be saved.

        Raises:
            OptionError: The game has no such seat.
            IllegalAction: The seat is unseen.
        """
        view = self.view(seat_named(self.rules, seat))
        seed = settle_seed(seed)
        start = self.rules.sample(view, stream(seed, "sample"))
        rules: Any = self.rules
        if rules.hidden and getattr(rules, "position", None):  # it can hold others' cards
            opening = Game(rules, seed=seed, manual=False)
            known = opening.position(seat) if isinstance(opening.pending, Decision) else None
            rules = attrs.evolve(rules, position=known)
        # A host's notes may be secret from the seat, so they stay behind.
        return self._twin(History(rules, self.manual, start=start), seed, {})

    @_locked
    def dumps(self) -> str:
        """Give a save as JSON for `loads_game`. It reveals hidden cards, so keep it from players.

        Raises:
            IllegalAction: The game came from `sample`, and so cannot be saved.
            OptionError: `meta` is too large, or holds something that JSON cannot.
        """
        if self._history.start is not None:
            raise IllegalAction(
                "sampled",
                "a game from sample() cannot be saved, because it has no log of how its position "
                "came about",
            )
        return dump_save(self._history, self.seed, self._meta)

    @_locked
    def save(self, path: StrPath) -> None:
        """Write the game to a file. It reveals hidden cards, so do not show it to a player.

        Args:
            path: The file to write. If it exists, it is replaced.

        Raises:
            FileError: The file cannot be written. An older file of that name is left as it was.
            IllegalAction: The game came from `sample`, and so cannot be saved.
            OptionError: `meta` is too large, or holds something that JSON cannot.

        Examples:
            >>> import tabletop_aids as ta
            >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
            >>> game.save("berlin.json")
            >>> ta.load_game("berlin.json").log == game.log
            True
        """
        write_text(path, self.dumps())

    @_locked
    def panel(self) -> Panel:
        """Lay out the table as a spectator sees it. This is what printing the game shows."""
        panel: Panel = self._history.state.view(None).panel()
        return panel

    @_locked
    def __repr__(self) -> str:
        return f"<Game of {self.rules.name}, turn {self._history.state.turn}: {self.pending}>"

    def __copy__(self) -> Self:
        return self.copy()

    @_locked
    def __getstate__(self) -> dict[str, Any]:
        # Copies, because pickle reads them after the lock has been released.
        return vars(self) | _attributes(self._history.copy(), self.seed, self._meta)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        self._lock = threading.RLock()

    def _twin(self, history: History, seed: int, meta: dict[str, Any]) -> Self:
        twin = type(self).__new__(type(self))
        twin.__setstate__(vars(self) | _attributes(history, seed, meta))
        return twin

    def _seat(self, seat: str | None) -> str | None:
        if seat is None or seat in self.rules.seats:
            return seat
        return seat_named(self.rules, seat)

    def _seen_seat(self, seat: str | None) -> str | None:
        if (seat := self._seat(seat)) is not None and seat in self.unseen:
            raise unseen_error(seat)
        return seat

    def _acting(self, viewer: Viewer) -> str | None:
        """Give the seat that is asked about, or `None` if it cannot act now."""
        if viewer is None and self.rules.hidden:
            return None
        history = self._history
        seat, pending = seat_to_act_for(history.rules, viewer), history.state.pending()
        if not isinstance(pending, Decision) or (seat is not None and seat not in pending.seats):
            return None
        return seat or (history.acting(seat) if pending.seats[1:] else pending.seats[0])

    def _check_revision(self, expect: str | None, seat: str | None, *others: str | None) -> None:
        """Refuse an old revision. A call that names no `seat` takes the referee's, or `others`'."""
        if expect is None:
            return
        everybody = () if self.rules.hidden else (None,)
        viewers = (seat,) if seat is not None else (*others, *everybody, REFEREE)
        if check_type("expect", expect, str) not in map(self.revision, viewers):
            raise stale_error()


def watch(game: Game[AnyRules], watcher: Callable[[], object], *, stop: bool = False) -> None:
    """Have a function called after each change to a game, or `stop` that. Copies do not call it."""
    others = tuple(each for each in game._watchers if each != watcher)  # noqa: SLF001
    game._watchers = others if stop else (*others, watcher)  # noqa: SLF001


def stale_error() -> IllegalAction:
    """Make the error for a request that was meant for an earlier position."""
    return IllegalAction("stale", "the game has moved on since this move was chosen")


def new_history(rules: AnyRules, manual: frozenset[str], unseen: Iterable[str]) -> History:
    """Begin a history, with a user's names for the unseen seats."""
    named = [unseen] if isinstance(unseen, str) else () if unseen is None else unseen
    if not isinstance(named, Iterable):
        raise OptionError(f"unseen must be a set of seats, not {quoted(unseen)}")
    if seats := frozenset(seat_named(rules, seat) for seat in named):
        check_unseen(rules, seats, manual)
    return History(rules, manual, seats)


def game_from(rules: R, history: History, seed: int) -> Game[R]:
    """Give the game that has this history under these rules, drawing nothing further."""
    game: Game[R] = Game.__new__(Game)
    game.__setstate__(_attributes(history, seed, {}))
    return game


def _attributes(history: History, seed: int, meta: dict[str, Any]) -> dict[str, Any]:
    """Give a game's own attributes, for `__setstate__`, which adds the lock."""
    notes = copy.deepcopy(meta) if meta else {}
    own = {"_history": history, "_streams": Streams(seed), "_meta": notes}
    return own | {"_lock": None, "_watchers": ()}


def _manual_sources(rules: AnyRules, manual: bool | Iterable[str] | None) -> frozenset[str]:
    if isinstance(manual, bool):
        return frozenset(rules.sources if manual else ())
    named = () if manual is None else [manual] if isinstance(manual, str) else manual
    if not isinstance(named, Iterable):
        raise OptionError(f"manual must be True, False or a set of sources, not {quoted(manual)}")
    sources = Names.of("source", rules.sources)
    return frozenset(map(sources.option, named)).union(rules.table_sources)
