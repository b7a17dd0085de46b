"""Reading rosters: their nation, and the total of squad bases that published forces give."""

import functools
from collections.abc import Mapping, Sequence

import attrs

from tabletop_aids import files
from tabletop_aids.errors import FileError, Problem
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.meeting_engagement_builder.army import roster as armies, units as lists
from tabletop_aids.meeting_engagement_builder.army.roster import FREE_BASES, Roster
from tabletop_aids.meeting_engagement_builder.army.units import Prices, unit_names
from tabletop_aids.meeting_engagement_builder.scenario import NATIONS, SEATS, Nation, shipped_text
from tabletop_aids.rosters.format import Listing, RosterFormat
from tabletop_aids.rosters.names import Spellings
from tabletop_aids.rosters.parser import Item, roster_columns

PREGAME_KEYS = ("decks", "remove", "want", "give")

_ALL_BASES = "Squad Base"
_HEADINGS = (
    r"div(?:ision|\.)? ?(?:\d+|one|two):?|(?:infantry|squads|vehicles|specialties|specializations):"
    r"|\d+ free squad bases|receive \d+ squad bases for free\.?"
    r"|see special rule .building your army. for more details\.?"
)


@attrs.frozen
class RosterFile:
    """An army for Meeting Engagement."""

    units: Mapping[str, int]
    nation: Nation | None = None


@functools.lru_cache(maxsize=16)
def roster_format(prices: Prices, other_keys: tuple[str, ...] = PREGAME_KEYS) -> RosterFormat:
    """Say how rosters are written. By default, the rest of a side's forms may stand beside one."""
    spellings = lists.spellings_by_unit(prices)
    if _ALL_BASES not in unit_names(prices):
        spellings[_ALL_BASES] = ["Base"]
    units = Spellings("unit", spellings)
    options = ("points", "free_bases")
    return RosterFormat("nation", NATIONS, units, _HEADINGS, other_keys, options, ("Base", "AT"))


def load_roster(
    path: files.StrPath,
    nation: str | None = None,
    *,
    free_bases: int = FREE_BASES,
    prices: Prices | None = None,
) -> Roster:
    """Read an army from a file.

    Args:
        path: A YAML file, a CSV file, a workbook, or a plain list with lines such as "2 Officer".
        nation: "american" or "german". It is needed only if the file neither names its nation nor
            has a unit or model that shows it.
        free_bases: How many squad bases are free, 10 by default. If the file gives a total, such as
            "12 Squad Bases", the rest count as bought.
        prices: Your own price lists. The default is the source's.

    Returns:
        The army, which may be illegal. `Roster.check` says whether it is.

    Raises:
        FileError: The file cannot be read, is invalid, or does not show its nation.
        OptionError: There is no such nation, or `free_bases` is out of range.
    """
    return read_roster(files.read_document(path), path, nation, free_bases, prices)


def loads_roster(
    text: str,
    nation: str | None = None,
    *,
    free_bases: int = FREE_BASES,
    prices: Prices | None = None,
) -> Roster:
    '''Read an army from text, such as a pasted message, as `load_roster` does from a file.

    Args:
        text: YAML, CSV, or a plain list with lines such as "2 Officer".
        nation: "american" or "german", if the text does not show it.
        free_bases: How many squad bases are free.
        prices: Your own price lists.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> meeting.loads_roster("""
        ... 12 Regular Infantry
        ... 2 Shermans
        ... """)
        Roster(nation='american', units={'Regular Infantry': 12, 'Sherman Tank': 2})
    '''
    return read_roster(text, None, nation, free_bases, prices)


def read_roster(
    text: str,
    path: files.StrPath | None,
    nation: str | None = None,
    free_bases: int = FREE_BASES,
    prices: Prices | None = None,
    other_keys: tuple[str, ...] = PREGAME_KEYS,
) -> Roster:
    """Read a roster whose errors name `path`."""
    armies.check_budget(0, free_bases)
    prices = lists.or_shipped(prices)
    listing = roster_format(prices, other_keys).read(text, path, nation)
    known = {
        seat: {normalize_name(s) for u in prices.of(seat) for s in lists.spellings_of(u)}
        for seat in SEATS
    }
    nation = listing.faction or _only_nation(listing, known, path)
    own = known[nation]
    for item in listing.items:
        if item.count and normalize_name(item.unit) in own and not _is_of(item, own):
            message = f"{item.spelling} is the other nation's model, so it counts as the {nation}"
            files.warn(f"{message} {item.unit}", path, item.line)
    counts = listing.units
    if _ALL_BASES not in unit_names(prices) and (total := counts.pop(_ALL_BASES, 0)) > free_bases:
        base = lists.base_of(prices.of(nation))
        bought = total - free_bases
        if base is None or counts.setdefault(base.name, bought) != bought:
            line = next(item.line for item in listing.items if item.unit == _ALL_BASES)
            but = f"the roster lists {counts[base.name]}" if base else "the price list sells none"
            message = (
                f"a total of {total} bases means buying {bought} beyond the {free_bases} free "
                f"ones, but {but}"
            )
            raise FileError(Problem("bases-differ", message, line), path)
    roster = Roster(nation, counts, prices=prices)
    listing.compare_total(roster.cost, path)
    return roster


def _is_of(item: Item, spellings: set[str]) -> bool:
    return normalize_name(item.spelling) in spellings


def _only_nation(
    listing: Listing, known: Mapping[str, set[str]], path: files.StrPath | None
) -> str:
    """Tell the nation from units and models that only one has."""
    owners = [[seat for seat in SEATS if _is_of(item, known[seat])] for item in listing.items]
    shown = [seat for seat in SEATS if [seat] in owners]
    if len(shown) != 1:
        why = "it has units of both nations" if shown else "both nations have these units"
        message = (
            f"cannot tell the roster's nation, since {why}; give the nation, or start the file "
            "with 'nation: american' or 'nation: german'"
        )
        raise FileError(Problem("no-nation", message), path)
    return shown[0]


def problems_at_highest_budget(roster: Roster) -> Sequence[Problem]:
    return roster.check(armies.highest_budget()).problems


ROSTER_FILE = files.FileKind(
    name="meeting-roster",
    description="an army for Meeting Engagement",
    loads=functools.partial(read_roster, other_keys=()),
    template=functools.partial(shipped_text, "roster"),
    shape=RosterFile,
    to_csv=lambda text: loads_roster(text).dumps("csv"),
    problems=problems_at_highest_budget,
    columns=roster_columns("nation"),
    likeness=lambda text: roster_format(lists.shipped_prices(), ()).likeness(text),
)
