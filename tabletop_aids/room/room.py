"""`Room`: a game with its people and bots."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

import attrs

from tabletop_aids.analysis.bots.lookup import seat_bots
from tabletop_aids.analysis.bots.play_out import ask_bot
from tabletop_aids.analysis.bots.players import BotError
from tabletop_aids.analysis.bots.search import Hint, hint
from tabletop_aids.errors import IllegalAction, OptionError, TabletopError, quoted
from tabletop_aids.kernel.contract import A, Bot, E, Rules, V, seat_named
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.notation import MAX_NOTATION_LENGTH
from tabletop_aids.kernel.pending import Decision
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.kernel.values import Action
from tabletop_aids.play.game import Game, R_co, stale_error
from tabletop_aids.play.internals import history_of, lock_of
from tabletop_aids.room.access import Access, Company, Person
from tabletop_aids.room.commands import Request, allowed_commands, obey
from tabletop_aids.room.frame import Frame, MenuItem, Response
from tabletop_aids.room.lines import play_line
from tabletop_aids.room.menus import described, menu
from tabletop_aids.room.news import news_for
from tabletop_aids.room.passing import pass_if_forced
from tabletop_aids.room.prompts import prompt
from tabletop_aids.room.seating import checked_bots, own_bot_seats, remember_bots, remembered_bots
from tabletop_aids.room.teaching import goal
from tabletop_aids.room.wording import for_people

_MAX_PARTS = 60

_log = logging.getLogger("tabletop_aids")


class Room(Generic[R_co]):
    """A game with its people and bots. It gives each person a `Frame`, and obeys what they type.

    `Game` checks the rules, and the room checks the people: whose turn it is, who may see what, and
    who may take back what. It keeps nothing of its own, so `ta.Room(ta.loads_game(text))` carries
    on in another process. Threads may share a room.

    A person is a seat's name, `None` for a spectator, or `ta.REFEREE`.

    Args:
        game: The game to run. The bots make any moves that are due at once.
        bots: The bot of each seat that has one, as a name or a callable. People play the other
            seats. It is noted in the game, so leave it out when you open a save. A callable cannot
            be saved, and must be given again.
        slow_bots: The names of the bots that you will run elsewhere, such as `["search"]`. The room
            then waits for them. See `bot_move`.
        before_bot: Is called before a bot thinks, so that you can store or show a person's move.
        find_hint: Is called in place of `ta.hint`, so that you can search in another process.

    Attributes:
        bots: The bot of each seat that has one, as it was given.
        bot_error: Why a bot could not move when it was last asked, or else `None`. It is also
            logged. Players are told only that the bot is stuck, since the error may name its cards.

    Raises:
        OptionError: A seat or a bot is unknown, a bot is given an unseen seat, or the game was
            played with a callable that is not given.

    Examples:
        >>> import tabletop_aids as ta
        >>> room = ta.Room(ta.Game(ta.ruleset("berlin")(), seed=7), bots={"koniev": "greedy"})
        >>> frame = room.frame("zhukov")
        >>> print(frame.prompt)
        Your hand limit is 5: discard 1 card.
        >>> frame = room.do("zhukov", "d high", expect=frame.revision)
        >>> frame.played
        ('discard Highway',)
        >>> room.do("zhukov", "discard Red Army", expect=frame.revision).refusal is None
        False
    """

    def __init__(
        self,
        game: Game[R_co],
        bots: Mapping[str, str | Bot[Any, Any]] | None = None,
        *,
        slow_bots: Iterable[str] = (),
        before_bot: Callable[[], object] | None = None,
        find_hint: Callable[..., Hint[Any]] = hint,
    ) -> None:
        self._game = check_type("game", game, Game)
        if bots is None and (lost := own_bot_seats(game)):
            raise OptionError(f"a bot of your own plays {lost[0]}, so give it again in bots=")
        given = (remembered_bots(game) or {}) if bots is None else checked_bots(game, bots)
        self.bots: Mapping[str, str | Bot[Any, Any]] = FrozenMap(given)
        self.bot_error: TabletopError | None = None
        self._players = seat_bots(game.rules, self.bots)
        self._company = Company(game, self.bots)
        self._slow = {slow_bots} if isinstance(slow_bots, str) else set(slow_bots)
        self._before_bot, self._find_hint = before_bot, find_hint
        if bots is not None:
            remember_bots(game, self.bots)
        self.play_bots()

    @property
    def game(self) -> Game[R_co]:
        """The game. Its save holds all that the room needs, and reveals hidden cards."""
        return self._game

    def frame(
        self: "Room[Rules[A, V, E]]", person: Person, *, since: str | None = None
    ) -> Frame[V]:
        """Give all that a person may now see and do.

        Args:
            person: A seat, `None` for a spectator, or `ta.REFEREE`. The referee's frame has a
                spectator's view.
            since: An earlier revision of this person's, to get only the news that has followed it.

        Returns:
            A frozen value. `ta.to_data` turns it into JSON, which is safe to send to that person.

        Raises:
            OptionError: The game has no such seat, or `since` is no revision.
        """
        with lock_of(self._game):
            return self._frame(Access(self._company, person), Response(), since)

    def do(
        self: "Room[Rules[A, V, E]]",
        person: Person,
        line: A | str,
        *,
        expect: str,
        chosen: Sequence[str] | None = (),
        ask_first: bool = False,
    ) -> Frame[V]:
        """Obey what a person has typed, and let the bots answer.

        A line that is refused raises nothing. Its parts before the refused one stay played, since
        taking them back would let a player look ahead. So always store the game afterwards.

        Args:
            person: Who typed it: a seat, `None` for a spectator, or `ta.REFEREE`.
            line: Moves in full or shortened, numbers from the menu, and real cards or dice, with
                semicolons between them. Or a command, such as `undo 2`, `fix 10 momentum`,
                `history`, `hint` or `concede`. No command opens a file.
            expect: The `revision` of the frame that the person was looking at. If the game has
                moved on, the line is refused as `stale`, so a retry never acts twice.
            chosen: The `chosen` of that frame. `None` says that the person sees no numbered menu,
                so that a number picks nothing.
            ask_first: Whether to stop before a move that is probably a slip, or before the game is
                given up, and put a `question` in the frame.

        Returns:
            The person's new frame. Its `refusal` says why the line was refused, if it was.

        Raises:
            OptionError: The game has no such seat.
        """
        with lock_of(self._game):
            access, response = Access(self._company, person), Response()
            start = len(history_of(self._game).log)
            try:
                response.chosen = _checked_parts(chosen)
                if check_type("expect", expect, str) != self._game.revision(access.addressee):
                    raise stale_error()
                text = _checked_line(line)
                if not obey(Request(access, response, ask_first, self._find_hint), text):
                    play_line(access, response, text, chosen is not None, ask_first, self.play_bots)
            except TabletopError as error:
                error.rule = error.rule  # so that plain data has it, whatever the kind of error
                error.args = (for_people(self._game, str(error)),)
                response.refusal = error
            self.play_bots()
            if self._game.revision(access.addressee) != expect and not response.played:
                response.chosen = ()  # they were parts of a move in another position
            return self._frame(access, response, None, start if response.played else None)

    def play_bots(self) -> None:
        """Make the bots' moves that are due, and the forced passes that need no tap.

        The room does this by itself. You need it only after your own code has moved the game.
        """
        with lock_of(self._game):
            self._game.resume()
            self.bot_error = None
            try:
                while pass_if_forced(self._company) or self._play_a_bot():
                    pass
            except (BotError, IllegalAction, OptionError) as error:
                if not isinstance(error, IllegalAction):  # house rules may leave a seat no move
                    _log.exception("a bot could not move")
                self.bot_error = error

    def waiting_bots(self) -> tuple[str, ...]:
        """List the seats whose bots are to move now. Only `slow_bots` stay there for long."""
        pending = self._game.pending
        seats = pending.seats if isinstance(pending, Decision) else ()
        return tuple(seat for seat in seats if seat in self.bots)

    def bot_move(self, seat: str) -> str:
        """Ask a seat's bot for its move, without playing it.

        To run a slow bot elsewhere, open the save there with the same `slow_bots`, and call this.
        Then pass the move to `do` for that seat, with the revision that the seat had.

        Args:
            seat: One of `waiting_bots()`.

        Returns:
            The move in notation.

        Raises:
            OptionError: No bot plays that seat.
            IllegalAction: The seat cannot move now.
            BotError: The bot failed.
        """
        if (seat := seat_named(self._game.rules, seat)) not in self._players:
            raise OptionError(f"no bot plays {seat}")
        return str(ask_bot(self._game, seat, self._players[seat]))

    def __repr__(self) -> str:
        return f"<Room for {self._game!r}>"

    def _play_a_bot(self) -> bool:
        for seat in self.waiting_bots():
            if not (isinstance(bot := self.bots[seat], str) and bot in self._slow):
                if self._before_bot is not None:
                    self._before_bot()
                game: Game[Any] = self._game
                game.play(ask_bot(game, seat, self._players[seat]), seat=seat)
                return True
        return False

    def _frame(
        self, access: Access, response: Response, since: str | None, start: int | None = None
    ) -> Frame[Any]:
        game: Game[Any] = self._game
        actor, commands, question = access.open_actor, allowed_commands(access), response.question
        advice = " Undo the last move." if "undo" in commands else ""
        items = [MenuItem(name, (name,), name) for name in access.outcome_names()]
        try:
            words = prompt(access, actor)
            if actor is not None:
                items = described(game, actor, menu(game, actor, response.chosen))
        except IllegalAction as error:  # house rules may leave no move
            words = f"The game cannot go on: {error}.{advice}"
        if self.bot_error is not None and actor is None and (stuck := self.waiting_bots()):
            words = f"The game cannot go on: the bot for {stuck[0]} is stuck.{advice}"
        return Frame(
            revision=game.revision(access.addressee),
            seat=access.viewer,
            view=game.view(access.viewer),
            turn=history_of(game).state.turn,
            pending=game.pending,
            actor=actor,
            entering=access.may_enter(game.pending),
            goal=goal(game),
            prompt=for_people(game, words),
            news=news_for(access, since, start),
            menu=tuple(items),
            chosen=response.chosen,
            commands=tuple(commands),
            refusal=response.refusal,
            played=tuple(response.played),
            left=tuple(response.left),
            readings=FrozenMap(response.readings),
            reply=for_people(game, response.reply),
            hint=response.hint,
            question=question and attrs.evolve(question, text=for_people(game, question.text)),
        )


def company_of(room: Room[Any]) -> Company:
    """Give a room's people and bots, for a front end that passes one screen between them."""
    return room._company  # noqa: SLF001


def _checked_line(line: object) -> str:
    text = str(line) if isinstance(line, Action | MenuItem) else line
    if not isinstance(text, str) or len(text) > MAX_NOTATION_LENGTH:
        raise OptionError(
            f"a line must be text of at most {MAX_NOTATION_LENGTH:,} characters, not {quoted(line)}"
        )
    return text.strip()


def _checked_parts(parts: object) -> tuple[str, ...]:
    if parts is None:
        return ()
    if not isinstance(parts, list | tuple) or parts[_MAX_PARTS:] or {*map(type, parts)} - {str}:
        raise OptionError(f"chosen must be that of an earlier frame, not {quoted(parts)}")
    return tuple(parts)
