"""The wound ladder, the tables of locations, shifts, weapons and covers, and reading your own."""

import enum
import functools
from itertools import pairwise
from numbers import Real
from typing import TYPE_CHECKING, Literal, TypeAlias, cast, get_args

import attrs

from tabletop_aids import files
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.shipped import ShippedFiles
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.names import Names, normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, check_whole, each, is_a, is_name

Ties: TypeAlias = Literal["blocked", "penetrates"]

MAX_PENETRATION = 1000

MAX_INCHES = 10_000
MAX_SHIFT = 100
MAX_DICE = 20
MAX_BANDS = 10
MAX_ENTRIES = 100


class Wound(enum.StrEnum):
    """What a hit does to a figure. Each member is also a string, such as "wound(-)".

    Attributes:
        INCAPACITATE: The figure loses 3 endurance.
        WOUND: The figure loses 1 endurance.
        WOUND_MINUS: Nothing happens if the body part is already wounded. Otherwise, by our ruling,
            the figure loses 1 endurance.
        STUN: Cover stopped the shot, and the figure ducks back. "duck back" means the same.
    """

    INCAPACITATE = "incapacitate"
    WOUND = "wound"
    WOUND_MINUS = "wound(-)"
    STUN = "stun"

    @classmethod
    def _missing_(cls, value: object) -> "Wound | None":
        return cls.STUN if value == "duck back" else None


if TYPE_CHECKING:
    WrittenWound: TypeAlias = Wound
else:  # a file may also use the source's other word for a stun, which `as_wound` converts
    WrittenWound = Literal[*Wound, "duck back"]

TIES: Names[Ties] = Names("ruling for ties", [(ties, ties) for ties in get_args(Ties)])
_WOUNDS = Names("wound", {wound.value: wound for wound in Wound} | {"duck back": Wound.STUN})
_ONE_LEVEL_DOWN = {Wound.INCAPACITATE: Wound.WOUND, Wound.WOUND: Wound.WOUND_MINUS}


def as_wound(wound: Wound | str) -> Wound:
    return _WOUNDS.option(wound)


def cover_effect(
    wound: Wound | str, penetration: int, protection: int | None, *, ties: Ties = "blocked"
) -> Wound:
    """Give the wound that a figure takes from a hit, once its cover is allowed for.

    If the protection is greater than the penetration, the figure is only stunned. If the
    penetration is greater, an incapacitate becomes a wound, and a wound becomes a wound(-).

    Args:
        wound: The wound that the card shows.
        penetration: The penetration of the weapon.
        protection: The protection of the cover, or `None` if the body part is not covered.
        ties: Our ruling for equal values. "blocked" stuns, and "penetrates" lowers the wound.

    Raises:
        OptionError: The wound or the ruling is unknown, or a number is out of bounds.

    Examples:
        >>> print(cover_effect("incapacitate", penetration=2, protection=1))
        wound
        >>> print(cover_effect("incapacitate", penetration=2, protection=3))
        stun
    """
    penetration = check_whole("penetration", penetration, 0, MAX_PENETRATION)
    if protection is not None:
        protection = check_whole("protection", protection, 0, MAX_PENETRATION)
    return through_cover(as_wound(wound), penetration, protection, TIES.option(ties))


def through_cover(wound: Wound, penetration: int, protection: int | None, ties: Ties) -> Wound:
    """Do as `cover_effect` does, with values that are known to be sound."""
    if protection is None:
        return wound
    if protection > penetration or (protection == penetration and ties == "blocked"):
        return Wound.STUN
    return _ONE_LEVEL_DOWN.get(wound, wound)


def check_inches(what: str, value: object) -> float:
    """Give `value` as a plain number, if it is a distance."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and 0 <= (inches := cast(float, value)) <= MAX_INCHES:
        return inches if isinstance(inches, int) else float(inches)
    raise OptionError(f"{what} must be a number from 0 to {MAX_INCHES:,}, not {quoted(value)}")


_location_key = functools.lru_cache(256)(normalize_name)  # asked for at every hit


@attrs.frozen
class Weapon:
    """A row of the weapon table.

    Attributes:
        name: What figures and scenarios call the weapon.
        ranges: The far end of each range band in inches, from the nearest band.
        penetration: The value that is compared with a cover's protection.
        dice: How many shots it fires in one activation. No dice are rolled for them.
        aliases: Other names for it, such as "LMG".
    """

    name: str = attrs.field(validator=is_name)
    ranges: tuple[int, ...] = attrs.field(
        converter=as_tuple, validator=each(Whole(1, MAX_INCHES), least=1, most=MAX_BANDS)
    )
    penetration: int = attrs.field(kw_only=True, validator=Whole(0, MAX_PENETRATION))
    dice: int = attrs.field(default=1, kw_only=True, validator=Whole(1, MAX_DICE))
    aliases: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(is_name, most=10)
    )

    def __attrs_post_init__(self) -> None:
        if any(near >= far for near, far in pairwise(self.ranges)):
            raise OptionError(f"ranges must rise, as in [12, 24, 36], not {list(self.ranges)}")

    @property
    def range(self) -> int:
        """The greatest distance that it can fire, in inches."""
        return self.ranges[-1]


@attrs.frozen
class Cover:
    """A kind of cover, such as a wall, which shields some parts of the body.

    Attributes:
        name: What scenarios and players call the cover.
        protection: The value that is compared with a weapon's penetration.
        protects: The body parts that it shields. A hit anywhere else has its full effect.
    """

    name: str = attrs.field(validator=is_name)
    protection: int = attrs.field(validator=Whole(0, MAX_PENETRATION))
    protects: tuple[str, ...] = attrs.field(
        converter=as_tuple, validator=each(is_name, most=MAX_ENTRIES)
    )

    @functools.cached_property
    def _protected(self) -> frozenset[str]:
        return frozenset(map(normalize_name, self.protects))

    def protection_at(self, location: str) -> int | None:
        """Give the protection of one body part, or `None` if this cover leaves it exposed.

        Args:
            location: The body part, such as "leg".
        """
        return self.protection if _location_key(location) in self._protected else None


OPEN = Cover("open", 0, ())


@attrs.frozen
class Modifier:
    """A circumstance that makes a shot harder, such as smoke.

    Attributes:
        name: What scenarios and players call the circumstance.
        shift: How many columns to the right it moves the shot.
    """

    name: str = attrs.field(validator=is_name)
    shift: int = attrs.field(validator=Whole(0, MAX_SHIFT))


def _rows(kind: type, least: int = 0) -> validators.Validator:
    return each(is_a(kind), least=least, most=MAX_ENTRIES)


@attrs.frozen(kw_only=True, repr=False)
class Tables:
    """The tables that fire is resolved with. Any table that you leave out is our stand-in.

    Attributes:
        locations: The body parts that a card or a cover may name.
        range_shifts: How many columns a shot moves right in each range band, from the nearest.
        modifiers: The other circumstances that move a shot right. A game applies "target moving"
            and the firer's quality ("green", "regular" or "elite") by itself, if they are listed.
        weapons: The weapons that figures may carry.
        covers: The kinds of cover that a target may have.
        add_weapons: Weapons that join `weapons`, each in place of any that has its name. Afterwards
            they are found only there.
        add_covers: Kinds of cover that join `covers` in the same way.

    Examples:
        >>> tables = Tables(covers=[Cover("sandbags", 4, ["leg", "foot"])])
        >>> tables.cover("sandbags").protection_at("leg"), tables.weapon("LMG").penetration
        (4, 2)
    """

    locations: tuple[str, ...] = attrs.field(
        factory=lambda: shipped_tables().locations,
        converter=as_tuple,
        validator=each(is_name, least=1, most=MAX_ENTRIES),
    )
    range_shifts: tuple[int, ...] = attrs.field(
        factory=lambda: shipped_tables().range_shifts,
        converter=as_tuple,
        validator=each(Whole(0, MAX_SHIFT), least=1, most=MAX_BANDS),
    )
    modifiers: tuple[Modifier, ...] = attrs.field(
        factory=lambda: shipped_tables().modifiers, converter=as_tuple, validator=_rows(Modifier)
    )
    weapons: tuple[Weapon, ...] = attrs.field(
        factory=lambda: shipped_tables().weapons, converter=as_tuple, validator=_rows(Weapon, 1)
    )
    covers: tuple[Cover, ...] = attrs.field(
        factory=lambda: shipped_tables().covers, converter=as_tuple, validator=_rows(Cover)
    )
    add_weapons: tuple[Weapon, ...] = attrs.field(
        default=(), converter=as_tuple, validator=_rows(Weapon), metadata={"data": False}
    )
    add_covers: tuple[Cover, ...] = attrs.field(
        default=(), converter=as_tuple, validator=_rows(Cover), metadata={"data": False}
    )

    def __attrs_post_init__(self) -> None:
        for table in ("modifiers", "weapons", "covers", "add_weapons", "add_covers"):
            check_named_lists(self, table)
        places = {table: self._join_additions(table) for table in ("weapons", "covers")}
        attrs.validate(self)  # the tables may have grown too long
        at: tuple[str | int, ...] = ("locations",)
        try:
            self.location(self.locations[0])  # making a look-up finds a name used twice
            at = places["weapons"][-1][:1]
            self.weapon(self.weapons[0].name)
            for table, check in (("weapons", self.weapon), ("covers", self.cover)):
                for entry, place in zip(getattr(self, table), places[table], strict=True):
                    at = place
                    check(entry)
        except OptionError as error:
            raise files.InvalidAt(str(error), at=at) from None

    def _join_additions(self, table: str) -> list[tuple[str, int]]:
        """Move a table's additions into it, and give the place where each entry was written."""
        joined = {
            normalize_name(entry.name): (entry, (key, index))
            for key in (table, f"add_{table}")
            for index, entry in enumerate(getattr(self, key))
        }
        object.__setattr__(self, table, tuple(entry for entry, _ in joined.values()))
        object.__setattr__(self, f"add_{table}", ())
        return [place for _, place in joined.values()]

    @functools.cached_property
    def _locations(self) -> Names[str]:
        return Names("location", [(name, name) for name in self.locations])

    @functools.cached_property
    def _weapons(self) -> Names[Weapon]:
        return Names("weapon", ((name, w) for w in self.weapons for name in (w.name, *w.aliases)))

    @functools.cached_property
    def _covers(self) -> Names[Cover]:
        return Names("cover", {cover.name: cover for cover in self.covers})

    @functools.cached_property
    def _modifiers(self) -> Names[Modifier]:
        return Names("modifier", {modifier.name: modifier for modifier in self.modifiers})

    def location(self, name: str) -> str:
        """Give the name of a body part as the tables spell it.

        Args:
            name: The body part, in any case.

        Raises:
            OptionError: The tables have no such location.
        """
        return self._locations.option(name)

    def weapon(self, weapon: str | Weapon) -> Weapon:
        """Look up a weapon, or check that one of your own fits these tables.

        Args:
            weapon: A name or an alias, or a `Weapon`, which is given back.

        Raises:
            OptionError: The name is unknown, or the weapon has more bands than `range_shifts`.
        """
        if not isinstance(weapon, Weapon):
            return self._weapons.option(weapon)
        if len(weapon.ranges) > len(self.range_shifts):
            raise OptionError(
                f"{quoted(weapon.name)} has {len(weapon.ranges)} ranges, but range_shifts has only "
                f"{pluralize(len(self.range_shifts), 'entry', 'entries')}"
            )
        return weapon

    def cover(self, cover: str | Cover | None) -> Cover:
        """Look up a cover, or check that one of your own fits these tables.

        Args:
            cover: A name, or a `Cover`, which is given back. `None` means in the open.

        Raises:
            OptionError: The name is unknown, or the cover protects an unknown location.
        """
        if cover is None:
            return OPEN
        if not isinstance(cover, Cover):
            return self._covers.option(cover)
        for location in cover.protects:
            try:
                self.location(location)
            except OptionError as error:
                raise OptionError(f"for the cover {quoted(cover.name)}, {error}") from None
        return cover

    def modifier(self, modifier: str | int | Modifier) -> Modifier:
        """Look up a modifier, or make one from a number.

        Args:
            modifier: A name, a number of columns, or a `Modifier`, which is given back.

        Raises:
            OptionError: The name is unknown, or the number is not from 0 to 100.
        """
        if hasattr(modifier, "__index__"):
            return Modifier("modifier", check_whole("a modifier", modifier, 0, MAX_SHIFT))
        return modifier if isinstance(modifier, Modifier) else self._modifiers.option(modifier)

    def __repr__(self) -> str:
        nouns = ("weapon", "cover", "modifier", "location")
        sizes = (pluralize(len(getattr(self, f"{noun}s")), noun) for noun in nouns)
        return f"<Tables: {', '.join(sizes)}>"


_read = functools.partial(files.loads, Tables)
_SHIPPED: ShippedFiles[Tables] = ShippedFiles("surdu_skirmish", ("tables",), _read)


def shipped_tables() -> Tables:
    return _SHIPPED.load()


def tables_or_shipped(tables: Tables | None) -> Tables:
    return shipped_tables() if tables is None else validators.check_type("tables", tables, Tables)


TABLES_FILE = files.FileKind(
    name="surdu-tables",
    description="the weapons, covers, shifts and locations of Surdu's skirmish",
    loads=_read,
    template=_SHIPPED.template,
    shape=Tables,
    option="tables",
)
load_tables, loads_tables = files.loaders(
    __name__, "tables", Tables, TABLES_FILE, note="A table that you leave out keeps our stand-in."
)
