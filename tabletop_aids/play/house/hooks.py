"""Asking a game's house rules, and checking their answers."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyState, N
from tabletop_aids.kernel.events import Modified
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.validators import plain_int
from tabletop_aids.play.house.moves import HouseMove
from tabletop_aids.play.house.rule import HouseRule, defining


class Hooks:
    """Some house rules, sorted by the hooks that they have, and the seats of their game."""

    def __init__(self, rules: Sequence[HouseRule], seats: Sequence[str]) -> None:
        self.forbid = defining("forbid", rules)
        self.after = defining("after", rules)
        self.ending = defining("ending", rules)
        self.modify = defining("modify", rules)
        self.moves = defining("moves", rules)
        self.seats = tuple(seats)

    def refusal(self, view: Any, action: Any) -> tuple[str, str] | None:
        """Give the first rule that forbids an action, with its reason."""
        for rule in self.forbid:
            if reason := rule.forbid(view, action):
                if not isinstance(reason, str):
                    raise _wrong_answer(rule, "forbid", "a reason or None", reason)
                return rule.name, reason
        return None

    def effects(self, view: Any, seat: str, action: Any) -> Iterator[tuple[str, str]]:
        """Give the adjustments that follow an action, each after its rule's name."""
        for rule in self.after:
            texts = rule.after(view, seat, action) or ()
            if not _is_list_of(str, texts):
                raise _wrong_answer(rule, "after", "a list of adjustments", texts)
            yield from ((rule.name, text) for text in texts)

    def end(self, view: Any) -> tuple[str, Over] | None:
        """Give the first rule that ends the game, with its ending."""
        for rule in self.ending:
            if (over := rule.ending(view)) is None:
                continue
            fits = isinstance(over, Over) and over.winner in (None, *self.seats)
            if not fits or set(over.payoffs) != set(self.seats):
                wanted = f"None or an Over of {join_words(self.seats)}"
                raise _wrong_answer(rule, "ending", wanted, over)
            return rule.name, over
        return None

    def offers(self, view: Any, seat: str) -> dict[str, tuple[str, HouseMove]]:
        """Give the moves that are offered to a seat by name, each after its rule's name."""
        found: dict[str, tuple[str, HouseMove]] = {}
        for rule in self.moves:
            moves = rule.moves(view, seat) or ()
            if not _is_list_of(HouseMove, moves):
                raise _wrong_answer(rule, "moves", "a list of ta.HouseMove", moves)
            for move in moves:
                if move.name in found:
                    raise _wrong_answer(rule, "moves", "each move a name of its own", move.name)
                if rule.move_names and move.name not in rule.move_names:
                    raise _wrong_answer(rule, "moves", "only moves in its `move_names`", move.name)
                found[move.name] = rule.name, move
        return found

    def ask(self, state: AnyState, number: N) -> N:
        """Let each rule change a number in turn, and tell everybody of each change."""
        view = state.view(None)
        if self.moves:
            object.__setattr__(view, "_house", getattr(state, "_house", None))
        for rule in self.modify:
            answer = rule.modify(view, number)
            if (value := number.value if answer is None else plain_int(answer)) == number.value:
                continue
            if type(value) is not int:
                raise _wrong_answer(rule, "modify", f"a whole number for {number.name}", answer)
            if not number.least <= value <= number.most:
                raise OptionError(
                    f"the house rule {rule.name} makes {number} {quoted(value)}, but it must be "
                    f"from {number.least} to {number.most}{number.limit and ', as '}{number.limit}"
                )
            change = Modified(rule.name, number.name, number.seat, str(number), number.value, value)
            state.tell(change)
            number = attrs.evolve(number, value=value, changes=(*number.changes, change))
        return number


def _is_list_of(kind: type, answer: object) -> bool:
    return isinstance(answer, list | tuple) and all(isinstance(each, kind) for each in answer)


def _wrong_answer(rule: HouseRule, hook: str, wanted: str, answer: object) -> OptionError:
    return OptionError(
        f"`{hook}` of the house rule {rule.name} must give {wanted}, not {quoted(answer)}"
    )
