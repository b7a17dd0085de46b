"""A game in the terminal: reading what people type, and passing the keyboard between them."""

from typing import Any

from tabletop_aids.aids.replies import reply_to_line
from tabletop_aids.cli.aid import open_file
from tabletop_aids.cli.autosave import Autosave
from tabletop_aids.cli.common import say
from tabletop_aids.cli.keyboard import ask, at_a_keyboard, clear_screen
from tabletop_aids.cli.printer import Printer
from tabletop_aids.errors import OptionError, TabletopError
from tabletop_aids.files import read_text
from tabletop_aids.kernel.pending import Over
from tabletop_aids.play.house.naming import house_rules_note
from tabletop_aids.play.viewers import REFEREE
from tabletop_aids.room.access import Access, Device
from tabletop_aids.room.commands import help_text, submit_moves
from tabletop_aids.room.frame import Frame
from tabletop_aids.room.lines import is_step
from tabletop_aids.room.menus import vocabulary
from tabletop_aids.room.room import Room, company_of
from tabletop_aids.room.teaching import goal
from tabletop_aids.room.wording import for_people

# The commands that draw or open files, which a room leaves to its front end.
_OWN_COMMANDS = {
    "look": "show the whole table and the list of moves again",
    "submit FILE": "hand in your forms from a file",
    "save [FILE]": "save the game now, and after every move",
    "quit": "leave the game",
}
_WHILE_PASSING = ("save", "quit")


class Terminal:
    """Runs a room in the terminal until its players leave."""

    def __init__(self, room: Room[Any], autosave: Autosave) -> None:
        self._room, self._game, self._company = room, room.game, company_of(room)
        self._autosave = autosave
        self._printer = Printer(room)
        self._showing = None if self._company.passes_screen else self._company.viewer_after(None)
        self._own = dict(_OWN_COMMANDS)
        if not self._game.rules.takes_move_files:
            del self._own["submit FILE"]
        self._typed_ahead = ""
        self._answer: Frame[Any] | None = None  # to the last line, until it has been shown
        self._chosen: tuple[str, ...] = ()
        self._line_for_number: dict[str, str] = {}  # the answers to an ambiguous name

    def run(self) -> int:
        """Play on, and give the exit status. Ctrl-C and the end of input leave as `quit` does."""
        if not self._company.passes_screen:
            self._introduce()
            say("Type rules for the rules, or help for the commands.")
        try:
            while True:
                self._autosave.update()
                if self._hand_over():
                    self._take_a_turn()
        except (EOFError, KeyboardInterrupt):
            say()
        finally:
            self._autosave.update()
        return 0 if self._autosave.close() else 1

    def _introduce(self) -> None:
        for line in filter(None, (goal(self._game), house_rules_note(self._game.rules))):
            say(line)

    def _take_a_turn(self) -> None:
        answer, self._answer = self._answer, None
        self._chosen = () if answer is None else answer.chosen
        frame = self._printer.show_position(self._showing, answer)
        if error := self._room.bot_error:
            self._printer.show_error(error)
        if at_a_keyboard() and "always" in frame.commands and [*map(str, frame.menu)] == ["pass"]:
            say("     Type always to pass at once whenever that is your only move.")
        if answer is not None and answer.refusal:  # last, so that it stands next to the prompt
            self._report_refusal(answer)
        revision = self._game.revision(REFEREE)
        while self._game.revision(REFEREE) == revision:
            self._obey(self._read(frame))

    def _hand_over(self) -> bool:
        """Give the keyboard to whoever is wanted, unless a move is taken back first."""
        wanted = self._company.viewer_after(self._showing)
        if wanted != self._showing and self._company.passes_screen:
            if self._show_answer_now() and at_a_keyboard():
                ask("Press Enter to clear the screen. ")
            self._showing = None
            clear_screen()
            self._introduce()
            self._printer.forget_table()
            if wanted is not None and not self._wait_for(wanted):
                return False
        self._showing = wanted
        return True

    def _show_answer_now(self) -> bool:
        """Show what came of the last line before the screen is cleared, and say if anything did."""
        answer, self._answer = self._answer, None
        if answer is not None and answer.refusal:
            self._report_refusal(answer)
        return answer is not None and (self._printer.show_reply(answer) or bool(answer.refusal))

    def _wait_for(self, seat: str) -> bool:
        """Wait for a bare Enter. Other words may be the last person's, who must see no secret."""
        revision = self._game.revision(REFEREE)
        name = self._game.rules.seat_name(seat)
        while self._game.revision(REFEREE) == revision:
            line = ask(f"Pass the keyboard to {name}, then press Enter (or type help). ")
            allowed = (*self._room.frame(Device()).commands, "redo", *_WHILE_PASSING)
            if line.partition(" ")[0].lower() in allowed:
                self._obey(line)
            elif not line or not at_a_keyboard():  # a script needs no blank lines
                self._typed_ahead = line
                return True
        self._show_answer_now()
        return False

    def _read(self, frame: Frame[Any]) -> str:
        line, self._typed_ahead = self._typed_ahead, ""
        if line:
            return line
        if frame.entering:
            prompt, names = f"{frame.prompt} > ", [item.text for item in frame.menu]
        elif frame.actor is None:
            prompt, names = "game over> " if isinstance(frame.pending, Over) else "> ", []
        else:
            prompt = f"{self._game.rules.seat_name(frame.actor)}> "
            names = vocabulary(self._game, frame.actor)
        return ask(prompt, names, [*frame.commands, *(usage.split()[0] for usage in self._own)])

    def _obey(self, line: str) -> None:
        line, self._line_for_number = self._line_for_number.get(line, line), {}
        access = Access(self._company, Device(self._showing))
        word, _, rest = line.partition(" ")
        try:
            # A user may have named a move or a card like a command.
            if is_step(access, line) or not self._run_own(access, word.lower(), rest.strip()):
                self._send(line)
        except TabletopError as error:
            self._printer.show_error(error)

    def _run_own(self, access: Access, word: str, rest: str) -> bool:
        """Carry out a command that the room cannot, and say whether the word is one."""
        game = self._game
        if word == "quit":
            raise EOFError
        if word == "help":
            say(help_text(access, self._own.items()))
        elif word == "look":
            self._chosen = ()
            self._printer.look(self._room.frame(Device(self._showing)))
        elif word == "save":
            self._autosave.save_as(rest)
            say(f"Saved in {self._autosave.path}.")
        elif word == "aid":
            say(for_people(game, reply_to_line(game.rules, rest, game.view(), open_file)))
        elif word == "submit" and game.rules.takes_move_files:
            if not rest:
                raise OptionError("name a file, as in: submit forms.yaml")
            submit_moves(access, read_text(rest), rest)
            self._room.play_bots()
        else:
            return False
        return True

    def _send(self, line: str) -> None:
        before, was_over = self._game.revision(REFEREE), isinstance(self._game.pending, Over)
        answer = self._do(line, ask_first=True)
        if (question := answer.question) is not None:
            # A script is told and not asked, so that its lines always meet the same prompts.
            if not at_a_keyboard():
                say(f"{question.text} Yes.")
            if not at_a_keyboard() or ask(f"{question.text} (yes or no) ").lower() in ("y", "yes"):
                answer = self._do(question.line, ask_first=False)
        if self._game.revision(REFEREE) != before:
            self._answer = answer
        elif was_over and (not line or (answer.refusal and answer.left)):
            if not (line and at_a_keyboard()):  # a script may have more lines than the game needs
                raise EOFError
            say("The game is over. Type undo or save, or press Enter to leave.")
        else:
            if answer.reply:
                say(answer.reply)
            elif answer.chosen != self._chosen and (answer.chosen or not answer.refusal):
                self._chosen = answer.chosen
                self._printer.show_menu(answer)
            if answer.refusal:
                self._report_refusal(answer)

    def _do(self, line: str, *, ask_first: bool) -> Frame[Any]:
        device, revision = Device(self._showing), self._game.revision(self._showing)
        return self._room.do(
            device, line, expect=revision, chosen=self._chosen, ask_first=ask_first
        )

    def _report_refusal(self, answer: Frame[Any]) -> None:
        assert answer.refusal is not None
        if answer.played:
            say(f"Played: {'; '.join(answer.played)}")
            say(f"Not played: {'; '.join(answer.left)}")
        self._printer.show_error(answer.refusal)
        if not answer.played and len(answer.left) > 1:
            say("Nothing on that line was played.")
        # A number settles an ambiguous name, unless it could be taken for a card.
        if answer.readings and not any(item.text.isdecimal() for item in answer.menu):
            for number, (name, line) in enumerate(answer.readings.items(), 1):
                self._line_for_number[str(number)] = line
                say(f"{number:>3}  {name}")
            say("     Choose a number to go on with that name, or type something else.")
