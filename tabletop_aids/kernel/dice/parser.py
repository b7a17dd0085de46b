"""Reading dice notation, by recursive descent.

    expression = sum [comparison sum]
    sum        = product {("+" | "-") product}
    product    = factor {"*" factor}
    factor     = ["+" | "-"] (pool | number | "(" expression ")")
    pool       = [number] "d" (number | "%") {reroll | "!" | selection} [comparison number]
    reroll     = ("r" | "ro") [[comparison] number]
    selection  = ("k" | "d") ["h" | "l"] [number]

A pool is read greedily, so a comparison directly after it belongs to it.
"""

import re

from tabletop_aids.errors import NotationError, OptionError, quoted
from tabletop_aids.kernel.dice import expression as tree
from tabletop_aids.kernel.dice.expression import Expression, FaceTest, Operation, Pool
from tabletop_aids.kernel.die import MAX_SIDES
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.kernel.validators import check_whole

MAX_DICE = 1000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 100
MAX_NESTING = 20

_SYMBOLS = str.maketrans({"≥": ">=", "≤": "<=", "×": "*"})
# Without its space, `3 3d6` would be 33 dice, and `4d6 d3` would drop three.
_MISSING_OPERATOR = re.compile(r"\d\s+\d|d\d+\s+d\d", re.IGNORECASE)
_COMPARISON = "[<>]=?|="
_EXAMPLES = "Dice are written like d6, 3d6+1, 4d6kh3, 8d6>=5 or (2d6)>=7"
# What other dice rollers accept, by the text at which reading stops.
_UNSUPPORTED = {
    "/": "there is no division",
    "x": "write * to multiply, or ! to explode",
    ".": "numbers must be whole",
}


def parse(notation: str) -> tuple[str, Expression]:
    """Read dice notation, and give its normal form (lower case, no spaces) and its meaning."""
    if len(notation) > MAX_LENGTH:
        raise OptionError(f"the dice notation is past the limit of {MAX_LENGTH} characters")
    parser = _Parser(notation)
    return parser.text, parser.read()


class _Parser:
    def __init__(self, notation: str) -> None:
        self.text = normalize_name(notation).translate(_SYMBOLS)
        self._notation = notation
        self._position = 0
        self._nesting = 0

    def read(self) -> Expression:
        if _MISSING_OPERATOR.search(self._notation):
            raise self._error("a sign such as + or >= is missing where the space is")
        if "d" not in self.text:
            raise self._error("it names no dice")
        expression = self._expression()
        if self._position < len(self.text):
            raise self._expected("+, -, * or the end")
        return expression

    def _expression(self) -> Expression:
        left = self._sum()
        if symbol := self._take(_COMPARISON):
            left = Operation(symbol, left, self._sum())
            self._refuse_second_comparison()
        return left

    def _sum(self) -> Expression:
        left = self._product()
        while symbol := self._take("[+-]"):
            left = Operation(symbol, left, self._product())
        return left

    def _product(self) -> Expression:
        left = self._factor()
        while self._take(r"\*"):
            left = Operation("*", left, self._factor())
        return left

    def _factor(self) -> Expression:
        negative = self._take("[+-]") == "-"
        value: Expression
        if self._peek("[0-9]*d"):
            value = self._pool()
        elif self._take(r"\("):
            value = self._bracket()
        elif digits := self._take("[0-9]+"):
            value = check_whole("a number in dice notation", int(digits), 0, MAX_NUMBER)
        else:
            raise self._expected("a number, dice or an opening bracket")
        return Operation("-", 0, value) if negative else value

    def _bracket(self) -> Expression:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise OptionError(f"the dice are past the limit of {MAX_NESTING} levels of brackets")
        inside = self._expression()
        if not self._take(r"\)"):
            raise self._expected("a closing bracket")
        self._nesting -= 1
        return inside

    def _pool(self) -> Pool:
        start = self._position
        count = check_whole("the number of dice", self._number(default=1), 0, MAX_DICE)
        self._take("d")
        sides = self._sides()
        reroll, explodes, selection = None, False, None
        while self._peek("[r!k]|d[hl0-9]"):
            if not reroll and self._take("r"):
                reroll = self._reroll(sides)
            elif not explodes and self._take("!"):
                explodes = True
            elif not selection and self._peek("[kd]"):
                selection = self._selection(count)
            else:
                raise self._error(
                    "a pool takes at most one reroll, one ! and one keep or drop; to reroll two "
                    "faces, write r<=2"
                )
        if explodes and self._peek("(?<=!)[0-9]"):
            raise self._error("! takes no number, because only the highest face explodes")
        target = self._target(start)
        text = self.text[start : self._position]
        return Pool(text, start, count, sides, reroll, explodes, selection, target)

    def _sides(self) -> int:
        if self._take("%"):
            return 100
        if not self._peek("[0-9]"):
            raise self._expected("the number of sides")
        return check_whole("the number of sides", self._number(), 1, MAX_SIDES)

    def _reroll(self, sides: int) -> tree.Reroll:
        once = bool(self._take("o"))
        if self._peek("r"):
            raise self._error("write r to reroll until the face changes, or ro to reroll once")
        symbol = self._take(_COMPARISON)
        if symbol and not self._peek("[0-9]"):
            raise self._expected("the face to reroll")
        faces = FaceTest(symbol or "=", self._number(default=1))
        if not once and faces.count_faces(sides) == sides:
            raise OptionError(
                f"{self.text} rerolls every face of a d{sides}, so it would never stop; "
                "write ro to reroll once"
            )
        return tree.Reroll(faces, once)

    def _selection(self, dice: int) -> tree.Selection:
        keep = self._take("[kd]") == "k"
        end = self._take("[hl]")
        what, least = ("the dice kept", 1) if keep else ("the dice dropped", 0)
        count = self._number(default=1)
        if not keep and not end and 0 < dice < count:  # as in d3d6
            raise OptionError(
                f"{self.text} would drop {count} dice from a pool of {dice}. If you meant a "
                f"random number of d{count}, that is not supported, so roll for the number first"
            )
        # An emptied pool gives 0, whatever it was meant to keep.
        check_whole(what, count, least, dice or MAX_DICE)
        return tree.Selection(keep, highest=end == "h" if end else keep, count=count)

    def _target(self, start: int) -> FaceTest | None:
        pool = self.text[start : self._position]
        symbol = self._take(_COMPARISON)
        if not symbol:
            return None
        if self._peek(r"[0-9]*d[0-9%]|[(-]"):
            raise self._error(
                f"a comparison directly after {pool} counts dice and takes one number; to "
                f"compare totals, write ({pool}){self.text[start + len(pool) :]}"
            )
        if not self._peek("[0-9]"):
            raise self._expected("a target number")
        target = FaceTest(symbol, self._number())
        if self._peek("[r!k]|d[hl]"):
            raise self._error("the target must come last in its pool, as in 6d6ro1>=4")
        self._refuse_second_comparison()
        return target

    def _refuse_second_comparison(self) -> None:
        if self._peek(_COMPARISON):
            raise self._error("put the first of two comparisons in brackets, as in (6d6>=5)>=2")

    def _number(self, default: int = 0) -> int:
        return int(self._take("[0-9]+") or default)

    def _peek(self, pattern: str) -> str:
        found = re.compile(pattern).match(self.text, self._position)
        return found[0] if found else ""

    def _take(self, pattern: str) -> str:
        found = self._peek(pattern)
        self._position += len(found)
        return found

    def _expected(self, what: str) -> NotationError:
        done, rest = self.text[: self._position], self.text[self._position :]
        place = f"after {quoted(done)}" if done else "at the start"
        if done and rest[:1] in _UNSUPPORTED:
            return self._error(f"{place}, {_UNSUPPORTED[rest[0]]}")
        if done and self._peek(r"(?<=\))d[0-9]|d%"):  # as in (d3+1)d6
            return self._error(
                "a random or calculated number of dice is not supported, so find the number first"
            )
        found = f", not {quoted(rest)}" if rest else ""
        return self._error(f"expected {what} {place}{found}")

    def _error(self, reason: str) -> NotationError:
        return NotationError(f"cannot read {quoted(self._notation)} as dice: {reason}. {_EXAMPLES}")
