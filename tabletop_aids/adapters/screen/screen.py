"""`Screen`: draws a room for one browser, and passes on the messages that come back."""

from collections.abc import Callable, Mapping
from typing import Any

from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.adapters.screen.message import Message
from tabletop_aids.adapters.screen.page import draw_page
from tabletop_aids.adapters.screen.state import Scene, ScreenState
from tabletop_aids.aids.aid import aids_of
from tabletop_aids.display import Text
from tabletop_aids.errors import IllegalAction, TabletopError, printable
from tabletop_aids.kernel.pending import Over
from tabletop_aids.room.access import Access, Device
from tabletop_aids.room.room import Room, company_of
from tabletop_aids.room.selection import moves_of, reports_by_thing
from tabletop_aids.room.teaching import explanation

_FORMS = ("/fix", "/adjust")
_FOR_SPECTATORS = ("open", "aid", "explain", "dismiss")


class Screen:
    """One view of a room in one browser, whatever carries it there.

    `person` is a seat on its player's own device, `None` for a spectator, or a `Device` that is
    shared or the referee's. `rematch`, if any, starts the next game when a player asks.
    """

    def __init__(
        self,
        room: Room[Any],
        person: str | Device | None,
        *,
        rematch: Callable[[], object] | None = None,
    ) -> None:
        self._rematch = rematch
        self._room, self._company, self._owner = room, company_of(room), person
        self._showing = person.showing if isinstance(person, Device) else person
        self.covered = isinstance(person, Device)  # since anybody may be looking at a device
        self._is_referee = isinstance(person, Device) and person.referee
        self._state = ScreenState()
        self._shown: tuple[str | None, str] | None = None
        self._handled = 0

    def stamp(self) -> str:
        """Give a string that changes whenever the screen has something new of the game to show."""
        access = self._access()
        revision = access.game.revision(access.addressee)
        if self._shown != (access.viewer, revision):
            question = self._state.question
            self._state.forget_position()
            if self._shown and self._shown[0] != access.viewer and access.game.rules.hidden:
                self._state = ScreenState(drafts=self._state.drafts + 1)
            same_viewer = self._shown and self._shown[0] == access.viewer
            if self._state.picked and not (same_viewer and self._fits(access, self._state.picked)):
                self._state.picked = ()
            if (
                question
                and same_viewer
                and not access.game.why_not(question.line, seat=access.viewer)
            ):
                self._state.question = question  # another seat has moved in a choice that both make
            self._shown = access.viewer, revision
        return revision

    def html(self) -> str:
        """Draw the screen. It holds nothing that its viewer may not know."""
        stamp, access = self.stamp(), self._access()
        frame = self._room.frame(self._person())
        covered = self._seat_to_uncover(access)
        scene = Scene(access, frame, self._state, self._owner, covered, self._offers_rematch())
        return str(draw_page(scene, stamp, self._handled))

    def handle(self, message: object) -> None:
        """Obey any JSON value from the browser, and let the bots answer. A refusal is shown."""
        self._handled += 1
        if not isinstance(message, Mapping):
            return
        if self._owner is None and message.get("do") not in _FOR_SPECTATORS:
            return
        if message.get("at") != self.stamp():
            self._state.answer = Text("The game had moved on. This is how it stands.", "muted")
            return
        question, self._state.question, self._state.answer = self._state.question, None, None
        self._state.draft = ""
        try:
            if (line := Message(message).line()) is not None:
                self._send(line, typed=message["do"] == "type")
            elif message.get("do") == "confirm" and question:
                self._send(question.line, typed=True, ask_first=False)
            elif message.get("do") == "rematch" and self._rematch and self._offers_rematch():
                self._rematch()
            else:
                self._look_around(Message(message))
        except TabletopError as error:
            self._state.answer = _refusal(error)

    def report(self, error: TabletopError) -> None:
        """Show an error, such as a bot's, until the next message or the next position."""
        self.stamp()
        self._state.answer = _refusal(error)

    def _offers_rematch(self) -> bool:
        return bool(self._rematch and self._owner) and isinstance(self._room.game.pending, Over)

    def _person(self) -> str | Device | None:
        """Say who is at the screen. A shared one turns to whoever is wanted, or else turns away."""
        company, owner = self._company, self._owner
        covered = self.covered and company.has_secrets
        if not isinstance(owner, Device):
            return None if covered else owner
        if owner.referee:
            return Device(None if covered else self._showing, referee=True)
        wanted = company.viewer_after(self._showing)
        self.covered |= company.passes_screen and wanted != self._showing
        self._showing = wanted
        return Device(None if self.covered and company.has_secrets else wanted)

    def _access(self) -> Access:
        return Access(self._company, self._person())

    def _seat_to_uncover(self, access: Access) -> str | None:
        if access.seat is not None or self._is_referee:
            return None
        return self._showing

    def _send(self, line: str, *, typed: bool, ask_first: bool = True) -> None:
        viewer, before = self._access().viewer, self.stamp()
        frame = self._room.do(self._person(), line, expect=before, chosen=None, ask_first=ask_first)
        if self.stamp() != before:
            self._state.picked = ()
        if self._access().viewer != viewer and self._room.game.rules.hidden:
            return  # the answer is the last viewer's, and may hold their secrets
        state = self._state
        state.question = frame.question
        if frame.hint is not None:
            state.hint, state.pane = frame.hint, ""
        elif frame.refusal is not None:
            state.answer = _refusal(frame.refusal)
        elif frame.reply and line.strip("/ ").lower() == "rules":
            state.pane = "rules"
        elif frame.reply:
            state.answer = Text(frame.reply, "muted")
        if typed and frame.played:
            state.empty_boxes("; ".join(frame.left))
        elif not (frame.refusal or frame.question) and (typed or line.startswith(_FORMS)):
            state.empty_boxes()

    def _look_around(self, message: Message) -> None:
        """Obey a message that changes only what this screen shows."""
        access, state, game = self._access(), self._state, self._room.game
        match message.text("do"):
            case "tap" | "untap" | "choose":
                state.picked = self._picked(access, message)
            case "cancel":
                state.picked = ()
            case "explain":
                state.answer = Text(explanation(access, message.text("part")))
            case "close-hint":
                state.hint = None
            case "cover":
                self.covered = True
            case "look":
                seat = message.text("seat") or None
                allowed = self._company.viewers if self._is_referee else ()
                if seat is not None and seat in (*allowed, self._seat_to_uncover(access)):
                    self._showing, self.covered = seat, False
                elif self._is_referee and seat is None:
                    self._showing = None
            case "open":
                state.pane = message.text("pane")
            case "aid" if aids := aids_of(game.rules):
                state.desk = state.desk or AidDesk(aids)
                state.desk.handle(message.fields, game.view())

    def _fits(self, access: Access, picked: tuple[str, ...]) -> bool:
        """Say whether a selection is still good, after somebody else has moved."""
        seat = access.actor
        if seat is None or seat in self._company.hidden_from(access.viewer):
            game = access.game
            return access.may_enter(game.pending) and picked[0] in reports_by_thing(game)
        try:
            return moves_of(access.game, seat).fits(picked)
        except IllegalAction:  # house rules leave no move
            return False

    def _picked(self, access: Access, message: Message) -> tuple[str, ...]:
        """Give the selection after a tap. Markup spells out characters that cannot be printed."""
        how, tapped, picked = message.text("do"), message.text("part"), self._state.picked
        if access.may_enter(access.game.pending):
            things = reports_by_thing(access.game) if how == "tap" else ()
            return tuple(each for each in things if each and printable(each) == tapped)
        if (seat := access.require_actor()) in self._company.hidden_from(access.viewer):
            return ()
        moves = moves_of(access.game, seat)
        if how == "choose":
            return parts if moves.fits(parts := message.parts()) else picked
        known = picked if how == "untap" else moves.tappable() | moves.offer(picked).following
        part = next((part for part in known if printable(part) == tapped), None)
        if part is None:
            return picked
        return moves.after_untap(picked, part) if how == "untap" else moves.after_tap(picked, part)


def _refusal(error: TabletopError) -> Text:
    rule = "Not allowed: " if isinstance(error, IllegalAction) else ""
    return Text(f"{rule}{error}", "warning")
