"""Checking an army, finding the best one and running the drafts, as calculators."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeAlias, TypeVar

import attrs

from tabletop_aids.aids.aid import Aid, AidResult
from tabletop_aids.aids.parameters import FileText
from tabletop_aids.display import Panel
from tabletop_aids.errors import OptionError, TabletopError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.validators import Whole
from tabletop_aids.meeting_engagement_builder.army.optimiser import best_roster
from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS, USUAL_POINTS
from tabletop_aids.meeting_engagement_builder.army.units import unit_names
from tabletop_aids.meeting_engagement_builder.options import Options
from tabletop_aids.meeting_engagement_builder.pregame import drafts, reveal
from tabletop_aids.meeting_engagement_builder.pregame.forms import read_form
from tabletop_aids.meeting_engagement_builder.scenario import SEATS, card_names, deck_names
from tabletop_aids.meeting_engagement_builder.view import View
from tabletop_aids.rosters.check import RosterCheck, check_with_terms

_T = TypeVar("_T")
_NO_UNITS: Mapping[str, Any] = FrozenMap()
_Points: TypeAlias = Annotated[
    int | None,
    "The budget in Build Points. The default is the game's, or 90 if it has none yet.",
    Whole(0, MAX_POINTS),
]
_Value: TypeAlias = Annotated[Mapping[str, Fraction], "What units are worth to you, if not 0."]
_AtLeast: TypeAlias = Annotated[Mapping[str, int], "Units the army must have, and how many."]
_Decks: TypeAlias = Annotated[
    Sequence[str], "If you give no files: all six decks, the first choice first."
]
_Remove: TypeAlias = Annotated[
    Sequence[str | int], "If you give no files: the three cards to remove."
]
_Want: TypeAlias = Annotated[Sequence[str | int], "The cards that this side wants."]
_Give: TypeAlias = Annotated[Sequence[str | int], "The cards that this side gives away."]


def declare_aids(options: Options, rosters: AnyRules) -> tuple[Aid, ...]:
    """Give the aids, bound to a ruleset's options and its way of checking rosters."""
    units, decks, cards = map(tuple, (unit_names(options.prices), deck_names(), card_names()))
    return (
        Aid(
            "roster",
            functools.partial(_roster, rosters),
            example="army.yaml 100",
            choices={"nation": SEATS},
            from_view=_rolled_points,
        ),
        Aid(
            "best",
            functools.partial(_best, options),
            example="german 100 Tiger=10 Officer=1 at_least=Medic=1",
            choices={"nation": SEATS, "value": units, "at_least": units},
            from_view=_rolled_points,
        ),
        Aid(
            "draft",
            functools.partial(_draft, options),
            example="US.yaml DE.yaml",
            choices={f"{seat}_decks": decks for seat in SEATS}
            | {f"{seat}_{verb}": cards for seat in SEATS for verb in ("remove", "want", "give")},
        ),
    )


def _rolled_points(view: View, _: Mapping[str, object]) -> Mapping[str, object]:
    return {"points": view.build_points}


def _roster(
    rosters: AnyRules,
    roster: Annotated[FileText, "The army or the whole forms, as YAML, CSV or a plain list."],
    points: _Points = None,
    *,
    nation: Annotated[str | None, "The army's nation, if the roster does not show it."] = None,
) -> RosterCheck:
    """Add up an army, list all its problems, and propose squads."""
    return check_with_terms(rosters, roster.text, roster.path, points=points, nation=nation)


def _best(
    options: Options,
    nation: Annotated[str, "Whose price list to buy from."],
    points: _Points = None,
    value: _Value = _NO_UNITS,
    *,
    at_least: _AtLeast = _NO_UNITS,
) -> RosterCheck:
    """Find the legal army that is worth the most to you."""
    if not value and not at_least:
        raise OptionError("give a value for at least one unit, to say what it is worth to you")
    if points is None:
        points = USUAL_POINTS if options.build_points is None else options.build_points
    free_bases, prices = options.free_bases, options.prices
    roster = best_roster(nation, points, value, at_least, free_bases=free_bases, prices=prices)
    return roster.check(points, free_bases=free_bases)


def _draft(
    options: Options,
    american: Annotated[FileText | None, "The American side's forms."] = None,
    german: Annotated[FileText | None, "The German side's forms."] = None,
    *,
    american_decks: _Decks = (),
    german_decks: _Decks = (),
    american_remove: _Remove = (),
    american_want: _Want = (),
    american_give: _Give = (),
    german_remove: _Remove = (),
    german_want: _Want = (),
    german_give: _Give = (),
) -> AidResult:
    """Deal the Strategy decks and Operations cards, and explain each step."""
    decks = [american_decks, german_decks]
    cards = [
        {"remove": american_remove, "want": american_want, "give": american_give},
        {"remove": german_remove, "want": german_want, "give": german_give},
    ]
    typed = any(decks) or any(any(each.values()) for each in cards)
    if american and german and not typed:
        free_bases, prices = options.free_bases, options.prices
        forms = reveal.by_nation(
            *(read_form(f.text, f.path, free_bases, prices) for f in (american, german))
        )
        decks = [form.decks for form in forms]
        cards = [attrs.asdict(form.operations) for form in forms]
    elif american or german or not typed:
        raise OptionError("give either both sides' forms, or their decks and cards by name")
    data: dict[str, object] = {"decks": None, "operations": None}
    panels = []
    if any(decks):
        first, second = _of_each_side(drafts.ranked, decks)
        data["decks"] = draft = drafts.draft_decks(first, second, options.share)
        panels.append(draft.panel())
    if any(any(each.values()) for each in cards):
        wishes = tuple(_of_each_side(lambda each: drafts.Operations(**each), cards))
        data["operations"] = drafts.draft_operations(*wishes)
        panels.append(reveal.explain_operations(*wishes))
    return AidResult(data, Panel("", tuple(panels)))


def _of_each_side(read: Callable[[Any], _T], written: Sequence[Any]) -> Iterator[_T]:
    for seat, choices in zip(SEATS, written, strict=True):
        try:
            yield read(choices)
        except TabletopError as error:
            raise OptionError(f"for the {seat.title()} side, {error}") from None
