"""The seedless die that a state holds."""

import functools
from collections import Counter
from collections.abc import Iterable

from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.validators import check_whole, pick_error

MAX_SIDES = 10_000


class Die:
    """A fair die for a ruleset's `State` to use. To roll dice yourself, use `Dice`.

    It has no seed, because the game supplies the random numbers.

    Args:
        faces: The number of sides, or the names of the faces. `Die(6)` has the faces "1" to "6",
            and `Die(["heads", "tails"])` is a coin. Repeat a name to make it likelier. The names
            are kept in `.faces`.

    Raises:
        OptionError: The die has no face, or is given a number of sides above 10,000.
    """

    __slots__ = ("faces",)

    def __init__(self, faces: int | Iterable[str]) -> None:
        if isinstance(faces, Iterable):
            # Equal faces stand together, so that `pick` follows the order of `odds`.
            try:
                self.faces: tuple[str, ...] = tuple(Counter(faces).elements())
            except (TypeError, OverflowError) as error:
                raise OptionError(
                    f"a die's faces must be names, or map names to whole numbers ({error})"
                ) from None
        else:
            sides = check_whole("a die's sides", faces, 1, MAX_SIDES)
            self.faces = tuple(str(face) for face in range(1, sides + 1))
        if not self.faces:
            raise OptionError("a die needs at least one face")

    def __repr__(self) -> str:
        return f"<Die with {len(self.faces)} faces>"

    def odds(self) -> Odds[str]:
        """Give the exact probability of each face, by name."""
        return _odds(self.faces)

    def pick(self, number: float) -> str:
        """Turn a random number into the name of a face, always the same one, as `State.pick` must.

        Args:
            number: A number that is at least 0 and less than 1.

        Raises:
            OptionError: The number picks no face.
        """
        try:
            return self.faces[int(number * len(self.faces))]
        except (IndexError, TypeError, ValueError, OverflowError):
            raise pick_error(number) from None


@functools.lru_cache(maxsize=64)
def _odds(faces: tuple[str, ...]) -> Odds[str]:
    return Odds.from_weights(Counter(faces))


D6 = Die(6)
