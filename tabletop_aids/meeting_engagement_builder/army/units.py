"""The two price lists, the names that their units go by, and reading a user's own."""

import functools
from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias, get_args

import attrs

from tabletop_aids import files
from tabletop_aids.errors import quoted
from tabletop_aids.files.card_lists.columns import card_columns
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.kernel.validators import Whole, as_tuple, check_type, each, is_a, is_name, one_of
from tabletop_aids.meeting_engagement_builder.scenario import NATIONS, SEATS, shipped_text
from tabletop_aids.rosters.names import Spellings

Kind: TypeAlias = Literal["figure", "crew", "specialty", "vehicle", "base"]

MAX_UNITS = 50
MAX_COST = 1000
MAX_LIMIT = 200
MAX_NAMES = 12

_OTHER_NAMES = each(is_name, most=MAX_NAMES)


@attrs.frozen
class Unit:
    """One line of a price list.

    Attributes:
        name: The unit's name on the list.
        cost: The Build Points that one costs, up to 1,000.
        limit: The most that an army may have, up to 200.
        kind: How it fits into the army. A "figure" takes one hole of a squad base and a "crew" two.
            A "specialty" is a token for one squad, a "vehicle" needs no base, and a "base" is an
            extra squad base.
        aliases: Other names that a roster may use for it.
        models: Model names, such as "M4A1". A roster may use one alone, or before or after any of
            the unit's other names.
    """

    name: str = attrs.field(validator=is_name, metadata={"aliases": ("unit",)})
    cost: int = attrs.field(validator=Whole(0, MAX_COST), metadata={"aliases": ("value",)})
    limit: int = attrs.field(validator=Whole(0, MAX_LIMIT))
    kind: Kind = attrs.field(validator=one_of(*get_args(Kind)))
    aliases: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=_OTHER_NAMES
    )
    models: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=_OTHER_NAMES
    )


_PRICE_LIST = each(is_a(Unit), least=1, most=MAX_UNITS)


# The hash is cached because a `Prices` is the key of the caches below.
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Prices:
    """What each nation can buy.

    Attributes:
        american: The American price list, of 1 to 50 units.
        german: The German price list, of 1 to 50 units.

    Raises:
        OptionError: One name stands for two units, or a list has two units of the kind "base".
    """

    american: tuple[Unit, ...] = attrs.field(converter=as_tuple, validator=_PRICE_LIST)
    german: tuple[Unit, ...] = attrs.field(converter=as_tuple, validator=_PRICE_LIST)

    def __attrs_post_init__(self) -> None:
        meanings: dict[str, str] = {}
        for nation in SEATS:
            check_named_lists(self, nation)
            units = self.of(nation)
            if sum(unit.kind == "base" for unit in units) > 1:
                raise files.InvalidAt("only one unit of a list can be of the kind base", at=nation)
            for index, unit in enumerate(units):
                for name in (unit.name, *unit.aliases, *unit.models):
                    if (other := meanings.setdefault(normalize_name(name), unit.name)) != unit.name:
                        message = f"{quoted(name)} already means {quoted(other)}"
                        raise files.InvalidAt(message, at=(nation, index))

    def of(self, nation: str) -> tuple[Unit, ...]:
        """Give one nation's price list.

        Args:
            nation: "american" or "german".
        """
        return self.american if NATIONS.option(nation) == "american" else self.german

    def __repr__(self) -> str:
        return f"<Prices: {len(self.american)} American and {len(self.german)} German units>"


def spellings_of(unit: Unit) -> Iterator[str]:
    """Give every way to name a unit."""
    yield from (unit.name, *unit.aliases, *unit.models)
    for name in (unit.name, *unit.aliases):
        for model in unit.models:
            yield from (f"{model} {name}", f"{name} {model}")


def spellings_by_unit(prices: Prices) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for unit in prices.american + prices.german:
        spellings.setdefault(unit.name, []).extend(spellings_of(unit))
    return spellings


@functools.lru_cache(maxsize=16)
def unit_names(prices: Prices) -> Spellings:
    """Give the names of the units on both lists, which can be looked up by any spelling."""
    return Spellings("unit", spellings_by_unit(prices))


@functools.lru_cache(maxsize=16)
def units_by_nation(prices: Prices) -> Mapping[str, Mapping[str, Unit]]:
    """Give each nation's units by name, including those that only the other nation can buy."""
    found = {nation: {unit.name: unit for unit in prices.of(nation)} for nation in SEATS}
    everything = found["american"] | found["german"]
    return {nation: own | everything | own for nation, own in found.items()}


def base_of(units: tuple[Unit, ...]) -> Unit | None:
    """Give the unit as which a list sells further squad bases, if it does."""
    return next((unit for unit in units if unit.kind == "base"), None)


@functools.cache
def shipped_prices() -> Prices:
    return loads_prices(shipped_text("prices"))


def or_shipped(prices: Prices | None) -> Prices:
    return shipped_prices() if prices is None else check_type("prices", prices, Prices)


PRICES_FILE = files.FileKind(
    name="meeting-prices",
    description="the price lists of Meeting Engagement",
    loads=functools.partial(files.loads_card_list, Prices, by="nation"),
    template=functools.partial(shipped_text, "prices"),
    shape=Prices,
    to_csv=functools.partial(files.card_list_as_csv, Prices, by="nation"),
    option="prices",
    columns=card_columns(Prices, "nation"),
)
load_prices, loads_prices = files.loaders(
    __name__, "prices", Prices, PRICES_FILE, use="the `prices` of `Rules` or of a roster"
)
