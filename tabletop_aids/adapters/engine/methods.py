"""What a request can ask for. Each public method's signature is its params, in order.

Whatever acts for a seat needs that seat named, so that a host which leaves it out gets an error,
and never the hand of whoever is on turn. A seat of null is a spectator.
"""

import contextlib
import copy
import itertools
import logging
import re
import threading
import warnings
from collections.abc import Iterator
from typing import Any

from tabletop_aids.adapters import schemas
from tabletop_aids.adapters.engine.catalogue import Catalogue, describe
from tabletop_aids.adapters.engine.params import check_length
from tabletop_aids.adapters.engine.protocol import Data, error_object
from tabletop_aids.aids.aid import aids_of, describe_aid, find_aid, parameters
from tabletop_aids.analysis.bots import lookup, search
from tabletop_aids.analysis.bots.play_out import ask_bot
from tabletop_aids.analysis.bots.players import BotError
from tabletop_aids.display import to_html, to_text
from tabletop_aids.errors import FileWarning, IllegalAction, OptionError, TabletopError, quoted
from tabletop_aids.kernel.choices import Choices
from tabletop_aids.kernel.contract import AnyRules, seat_named
from tabletop_aids.kernel.dice import Dice
from tabletop_aids.kernel.dice.chart import odds_data
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play import rosters
from tabletop_aids.play.game import Game
from tabletop_aids.play.viewers import REFEREE, spectator_error
from tabletop_aids.room.frame import Frame
from tabletop_aids.room.room import Room

MAX_GAMES = 1000
MAX_IN_PAGE = 1000
MAX_PLAYOUTS = 1000

_log = logging.getLogger(__package__)
_warnings_lock = threading.RLock()  # the filters are the whole process's


class Methods:
    """The open games, and all that can be done with them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._games: dict[int, Game[AnyRules]] = {}
        self._numbers = itertools.count(1)

    # For anybody

    def rulesets(self) -> Data:
        """List the rulesets, with their seats and options."""
        with _file_warnings() as heard:
            found = [describe(rules) for rules in self._catalogue.defaults()]
        house_rules = list(self._catalogue.house_rules)
        return {"rulesets": found, "house_rules": house_rules, "warnings": heard}

    def schema(self, name: str) -> Data:
        """Give the JSON Schema of a file, a view, an event or a ruleset's options."""
        with _file_warnings():
            return schemas.schema(name, self._catalogue.defaults())

    def roll(
        self, dice: str, seed: int | None = None, detail: bool = False, odds: bool = False
    ) -> Data:
        """Roll dice that belong to no game. `detail` adds every die, and `odds` the exact odds."""
        parsed = Dice(dice, seed=seed, warn=False)
        roll = parsed.roll_in_detail()
        reply: Data = {"dice": roll.notation, "result": roll.result}
        if detail:
            reply |= {"pools": roll.pools, "text": str(roll)}
        if odds:
            reply["odds"] = odds_data(parsed.odds())
        if parsed.warnings:
            reply["warnings"] = parsed.warnings
        return reply

    def check_roster(
        self,
        text: str,
        terms: dict[str, Any] | None = None,
        ruleset: str | None = None,
        options: dict[str, Any] | None = None,
        texts: list[str] | None = None,
    ) -> Data:
        """Check a roster. `terms` are the check's, such as its points; the rest make the rules."""
        terms = terms or {}
        if taken := [name for name in terms if name in ("text", "path", "rules")]:
            raise OptionError(f"a roster has no term {quoted(taken[0])}")
        with _file_warnings() as heard:
            if ruleset is None:
                data, among = [(each, None) for each in texts or ()], self._catalogue.defaults()
                ruleset = rosters.rules_for_roster(text, None, terms, data=data, among=among).name
            rules = self._catalogue.rules(ruleset, options, texts)
            check = rosters.check_roster(text, rules=rules, **terms)
        return {"ruleset": rules.name, "data": check, "text": str(check), "warnings": heard}

    def aids(
        self,
        ruleset: str,
        options: dict[str, Any] | None = None,
        texts: list[str] | None = None,
        scenario: str | None = None,
    ) -> Data:
        """List a ruleset's calculators, each with the schema of its params."""
        with _file_warnings():
            rules = self._catalogue.rules(ruleset, options, texts, scenario)
        return {"aids": [describe_aid(aid) for aid in aids_of(rules)]}

    def aid(
        self,
        ruleset: str,
        name: str,
        params: dict[str, Any] | None = None,
        options: dict[str, Any] | None = None,
        texts: list[str] | None = None,
        scenario: str | None = None,
    ) -> Data:
        """Run a calculator. A param that is a file holds the file's text."""
        params = params or {}
        with _file_warnings() as heard:
            aid = find_aid(self._catalogue.rules(ruleset, options, texts, scenario), name)
            file_names = {parameter.name for parameter in parameters(aid) if parameter.is_file}
            check_length("params", {k: v for k, v in params.items() if k not in file_names})
            result = aid.run(params)
        lines = [str(result), *(f"Warning: {warning}" for warning in heard)]
        return {"data": result, "text": "\n".join(lines)}

    def pending(self, game: int) -> Data:
        """Say what a game waits for."""
        pending = self._game(game).pending
        return {"pending": pending, "text": str(pending)}

    # For one seat

    def frame(self, game: int, seat: str | None = None, since: str | None = None) -> Frame[Any]:
        """Give all that a seat, or a spectator, may now see and do."""
        return Room(self._game(game)).frame(seat, since=since)

    def do(
        self,
        game: int,
        seat: str | None,
        line: str,
        expect: str,
        chosen: list[str] | None = None,
        ask_first: bool = False,
    ) -> Frame[Any]:
        """Obey what a player has typed, let the bots answer, and give that player's new frame."""
        room = Room(self._game(game))
        return room.do(seat, line, expect=expect, chosen=chosen or (), ask_first=ask_first)

    def view(self, game: int, seat: str | None = None, width: int = 80, html: bool = False) -> Data:
        """Give what a seat, or a spectator, may know. `html` adds it as a fragment of a page."""
        view = self._game(game).view(seat)
        panel = view.panel()
        reply = {"data": view, "text": to_text(panel, check_whole("width", width, 40, 200))}
        if html:
            reply["html"] = to_html(panel)
        return reply | self.revision(game, seat)

    def events(self, game: int, seat: str | None = None, since: int | str = 0) -> Data:
        """Give the events that reached a seat, or a spectator, after a count or a revision."""
        played = self._game(game)
        if not isinstance(since, str):
            check_whole("since", since, 0, 2**53)
        new = [{"data": each, "text": str(each)} for each in played.events(seat, since=since)]
        return {"events": new, "next": len(played.events(seat))} | self.revision(game, seat)

    def revision(self, game: int, seat: str | None = None) -> Data:
        """Give a string that changes whenever something that a seat can see changes."""
        return {"revision": self._game(game).revision(seat)}

    def legal_actions(self, game: int, seat: str | None, start: int = 0, count: int = 100) -> Data:
        """Give a page of a seat's legal actions."""
        played = self._game(game)
        end = check_whole("start", start, 0, 2**53) + check_whole("count", count, 1, MAX_IN_PAGE)
        actions = () if seat is None else played.legal_actions(seat)
        return {
            "actions": [_action(played, action) for action in actions[start:end]],
            "total": len(actions),
            "next": end if end < len(actions) else None,
        }

    def choices(self, game: int, seat: str | None, parts: list[str] | None = None) -> Data:
        """Give the parts that can follow `parts`, and the action that they spell, if any."""
        played = self._game(game)
        choices = Choices((), None) if seat is None else played.choices(parts or (), seat=seat)
        spelled = None if choices.action is None else _action(played, choices.action)
        return {"choices": list(choices), "action": spelled}

    def play(self, game: int, seat: str | None, action: str, expect: str | None = None) -> Data:
        """Play one action. Several, all or nothing, would let a seat probe its coming draws."""
        played = self._game(game)
        if seat is None:
            raise spectator_error()
        played.play(action, seat=seat, expect=expect)
        return self.pending(game)

    def why_not(self, game: int, seat: str | None, action: str) -> Data:
        """Give the error that `play` would give, if any."""
        played = self._game(game)
        if seat is None:
            error: TabletopError | None = spectator_error()
        else:
            error = played.why_not(action, seat=seat_named(played.rules, seat))
        return {"legal": error is None, "error": None if error is None else error_object(error)}

    def undo(self, game: int, seat: str, expect: str | None = None) -> Data:
        """Take back a seat's last move, if nothing has answered it."""
        self._game(game).undo(seat=seat, expect=expect)
        return self.pending(game)

    def concede(self, game: int, seat: str, expect: str | None = None) -> Data:
        """Give up a game of two seats."""
        self._game(game).concede(seat, expect=expect)
        return self.pending(game)

    def bot(self, game: int, seat: str, name: str, playouts: int | None = None) -> Data:
        """Give the action that a bot would play for a seat."""
        played = self._game(game)
        player = lookup.bot(played.rules, name, **_budget(playouts))
        seat = seat_named(played.rules, seat)
        try:
            move = ask_bot(played, seat, lookup.seat_bots(played.rules, {seat: player})[seat])
        except BotError:  # its message may name the cards of the bot
            _log.exception("the bot %s failed", name)
            raise TabletopError(f"the bot {name} failed; the engine's log has the cause") from None
        return {"action": _action(played, move)}

    def hint(self, game: int, seat: str, playouts: int | None = None) -> Data:
        """Weigh a seat's actions from its view alone."""
        played = self._game(game)
        hint = search.hint(played, seat=seat, **_budget(playouts))
        advice = [
            {
                "action": _action(played, each.action),
                "win_rate": each.win_rate,
                "payoff": each.payoff,
                "playouts": each.playouts,
            }
            for each in hint
        ]
        return {"action": _action(played, hint.best), "advice": advice, "text": str(hint)}

    # For the referee

    def new_game(
        self,
        ruleset: str,
        options: dict[str, Any] | None = None,
        texts: list[str] | None = None,
        scenario: str | None = None,
        seed: int | None = None,
        manual: bool | list[str] | None = None,
        unseen: list[str] | None = None,
        house_rules: dict[str, Any] | None = None,
        bots: dict[str, Any] | None = None,
    ) -> Data:
        """Start a game. `bots` names the bot of each seat for which `do` is to answer."""
        self._check_limit()
        with _file_warnings() as heard:
            rules = self._catalogue.rules(ruleset, options, texts, scenario)
        rules = self._catalogue.add_house_rules(rules, house_rules)
        played = Game(rules, seed=seed, manual=manual, unseen=unseen or ())
        if bots is not None:
            Room(played, bots)  # which notes them in the game, and makes their first moves
        return self._open(played) | {"warnings": heard}

    def load(self, text: str) -> Data:
        """Open a save as a new game."""
        self._check_limit()
        with _file_warnings() as heard:
            played = self._catalogue.load(text)
        played.resume()
        return self._open(played) | {"warnings": heard}

    def save(self, game: int) -> Data:
        """Give the text of a game's save."""
        return {"text": self._game(game).dumps()}

    def close(self, game: int) -> Data:
        """Forget a game."""
        self._game(game)
        del self._games[game]
        return {}

    def games(self) -> Data:
        """List the open games."""
        return {"games": [self._summary(game) for game in self._games]}

    def outcomes(self, game: int) -> Data:
        """Give the odds of the card or die that is due."""
        return self._game(game).outcomes().to_data()

    def enter(
        self, game: int, outcome: str | float | list[str | float], expect: str | None = None
    ) -> Data:
        """Enter a card, a die or a measurement from a real table; or several, all or nothing."""
        outcomes = [outcome] if isinstance(outcome, str | int | float) else outcome
        if not outcomes:
            raise OptionError("outcome must not be an empty array")
        self._game(game).enter(*outcomes, expect=expect)
        return self.pending(game)

    def referee_frame(self, game: int, since: str | None = None) -> Frame[Any]:
        """Give the referee's frame. Its revision changes at every step."""
        return Room(self._game(game)).frame(REFEREE, since=since)

    def referee_do(self, game: int, line: str, expect: str) -> Frame[Any]:
        """Obey what the referee has typed, let the bots answer, and give the new frame."""
        return Room(self._game(game)).do(REFEREE, line, expect=expect)

    def referee_revision(self, game: int) -> Data:
        """Give a string that changes at every step, to guard the methods that name no seat."""
        return {"revision": self._game(game).revision(REFEREE)}

    def referee_undo(self, game: int, expect: str | None = None) -> Data:
        """Take back the last move, entry, adjustment or ending, whatever has followed it."""
        self._game(game).undo(expect=expect)
        return self.pending(game)

    def redo(self, game: int, expect: str | None = None) -> Data:
        """Restore what the last undo took back."""
        self._game(game).redo(expect=expect)
        return self.pending(game)

    def correct(self, game: int, changes: dict[str, Any], expect: str | None = None) -> Data:
        """Replace steps of the log by their indexes, and replay the rest."""
        played = self._game(game)
        played.correct({_step_index(key): text for key, text in changes.items()}, expect=expect)
        return self.pending(game)

    def adjust(self, game: int, adjustment: str, expect: str | None = None) -> Data:
        """Record something that happened on the table outside the rules."""
        self._game(game).adjust(adjustment, expect=expect)
        return self.pending(game)

    def end(self, game: int, winner: str | None, reason: str, expect: str | None = None) -> Data:
        """End a game, such as for a time-out. A `winner` of null is a draw."""
        self._game(game).end(winner, reason, expect=expect)
        return self.pending(game)

    def meta(self, game: int) -> Data:
        """Give the host's own notes, which are saved with a game."""
        return {"meta": self._game(game).meta}

    def set_meta(self, game: int, meta: dict[str, Any]) -> Data:
        """Replace the host's own notes."""
        self._game(game).meta = copy.deepcopy(meta)
        return self.meta(game)

    def log(self, game: int) -> Data:
        """Give a game's seed and every step so far."""
        played = self._game(game)
        return {"seed": played.seed, "steps": played.log}

    def _game(self, game: int) -> Game[AnyRules]:
        if game not in self._games:
            raise IllegalAction("no-such-game", f"game {quoted(game)} is not open")
        return self._games[game]

    def _check_limit(self) -> None:
        if len(self._games) >= MAX_GAMES:
            message = f"the limit of {MAX_GAMES:,} open games is reached; close one first"
            raise IllegalAction("too-many-games", message)

    def _open(self, played: Game[AnyRules]) -> Data:
        game = next(self._numbers)
        self._games[game] = played
        return self._summary(game)

    def _summary(self, game: int) -> Data:
        played = self._games[game]
        return {
            "game": game,
            "ruleset": played.rules.name,
            "seats": played.rules.seats,
            "manual": played.manual,
            "unseen": played.unseen,
            "pending": played.pending,
        }


def _action(game: Game[AnyRules], action: object) -> Data:
    return {"text": str(action), "parts": game.rules.parts(action)}


def _step_index(key: str) -> int:
    """Read a key of `changes`, which JSON allows only as a string."""
    if not re.fullmatch("0|[1-9][0-9]{0,8}", key):
        raise OptionError(
            f'the keys of changes must be indexes of the log, such as "25", not {quoted(key)}'
        )
    return int(key)


def _budget(playouts: int | None) -> dict[str, Any]:
    if playouts is None:
        return {}
    return {"playouts": check_whole("playouts", playouts, 1, MAX_PLAYOUTS)}


@contextlib.contextmanager
def _file_warnings() -> Iterator[list[str]]:
    """Gather the texts of file warnings, whatever the host's filters. Others pass on."""
    heard: list[str] = []
    with _warnings_lock, warnings.catch_warnings():
        show = warnings.showwarning

        def hear(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if not issubclass(category, FileWarning):
                show(message, category, *place, **more)
            elif str(message) not in heard:
                heard.append(str(message))

        warnings.showwarning = hear
        warnings.simplefilter("always", FileWarning)
        yield heard
