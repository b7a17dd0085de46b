"""Fire, its odds and activation as calculators, and what `fire --state` keeps between volleys."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, TypeAlias

import attrs

from tabletop_aids import files
from tabletop_aids.aids.aid import Aid, AidResult
from tabletop_aids.display import Facts, Panel, Printed, Table, Text
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.stored import StoredFormat, key_in
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.names import Names, join_words, nearest, normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, check_whole, each, is_a, is_name
from tabletop_aids.surdu_skirmish import units
from tabletop_aids.surdu_skirmish.activation import activate
from tabletop_aids.surdu_skirmish.cards import ActionDeck, action_deck, deck_problems
from tabletop_aids.surdu_skirmish.options import Options
from tabletop_aids.surdu_skirmish.shooting.api import fire, hit_odds, shot_odds
from tabletop_aids.surdu_skirmish.shooting.record import figures_table
from tabletop_aids.surdu_skirmish.tables import TIES, Tables, Ties, shipped_tables
from tabletop_aids.surdu_skirmish.units import MAX_ENDURANCE, MAX_FIGURES, Figure, Quality

_Weapons: TypeAlias = Annotated[
    Sequence[str], 'A weapon for each figure that fires, or a count as in "3 rifles".'
]
_Target: TypeAlias = Annotated[int, "How many figures are fired at.", Whole(1, MAX_FIGURES)]
_Distance: TypeAlias = Annotated[float, "The distance to the target, in inches."]
_Cover: TypeAlias = Annotated[
    Sequence[str], "One cover for all, or one for each figure. Modifiers may follow it."
]
_Modifiers: TypeAlias = Annotated[
    Sequence[int | str], "The shooters' quality and other modifiers, or numbers of columns."
]
_Endurance: TypeAlias = Annotated[int, "Each target figure's endurance.", Whole(1, MAX_ENDURANCE)]

MAX_TRACKED = 200

_KIND = "surdu_fire_state"
STATE_FORMAT = StoredFormat(
    name="state file of `tabletop-aids fire`",
    rule="not-a-state",
    newest=1,
    marker=rf'"type"\s*:\s*"{_KIND}"',
)


def declare_aids(options: Options) -> tuple[Aid, ...]:
    """Give the aids, bound to a ruleset's cards and tables."""
    tables = options.tables
    choices = {
        "weapons": [name for weapon in tables.weapons for name in (weapon.name, *weapon.aliases)],
        "cover": [cover.name for cover in tables.covers],
        "modifiers": [modifier.name for modifier in tables.modifiers],
    }
    volley, rare = "rifle=3 LMG 5 18 trees regular", ("endurance", "cards", "seed")
    return (
        Aid("fire", partial(_fire, options), example=volley, choices=choices, rare=rare),
        Aid("odds", partial(_odds, options), example=volley, choices=choices),
        Aid(
            "activate", partial(_activate, options), example="Able=elite Baker=regular Anton=green"
        ),
    )


def read_shooters(weapons: Sequence[str], tables: Tables, endurance: int = 3) -> list[Figure]:
    """Give a figure for each weapon, where "rifle=3" or "3 rifles" stands for three."""
    figures = []
    known = {normalize_name(name) for each in tables.weapons for name in (each.name, *each.aliases)}
    plurals = {f"{name}s": name for name in known if f"{name}s" not in known}
    for text in weapons:
        name, equals, count = text.rpartition("=")
        if not equals:
            count, _, name = text.partition(" ")
            if not (count.isdecimal() and name) or normalize_name(text) in known:  # a "2 pounder"
                count, name = "1", text
            name = plurals.get(normalize_name(name), name)
        figures += [Figure(tables.weapon(name).name, endurance=endurance)] * read_count(count)
    check_whole("the number of shooters", len(figures), 1, MAX_FIGURES)
    return figures


def read_count(text: str) -> int:
    number = files.whole_number(text)
    return check_whole("a number of figures", text if number is None else number, 1, MAX_FIGURES)


def volley_conditions(
    distance: float,
    cover: Sequence[str],
    modifiers: Sequence[int | str],
    deck: ActionDeck,
    tables: Tables,
    ties: Ties,
) -> dict[str, Any]:
    """Turn the words that people type into the arguments that `fire` and `shot_odds` share."""
    covers = [tables.cover(word).name for word in cover]
    shifts = (word if (n := files.whole_number(str(word))) is None else n for word in modifiers)
    return {
        "distance": distance,
        "cover": covers[0] if len(covers) == 1 else covers or None,
        "modifiers": [tables.modifier(shift) for shift in shifts],
        "deck": deck,
        "tables": tables,
        "ties": ties,
    }


def volley_odds(
    shooters: Sequence[Figure], target: Sequence[Figure], conditions: Mapping[str, Any]
) -> AidResult:
    """Give the odds of a volley's hits, and of one shot of each weapon that can fire."""
    distance, deck, tables = conditions["distance"], conditions["deck"], conditions["tables"]
    hits = hit_odds(shooters, distance, conditions["modifiers"], deck=deck, tables=tables)
    able = (f for f in shooters if not units.why_cannot_fire(f, tables.weapon(f.weapon), distance))
    shots = {figure.weapon: shot_odds(figure, target, **conditions) for figure in able}
    titled = {f"One {weapon} shot": odds for weapon, odds in shots.items()} | {"Hits": hits}
    panels = (attrs.evolve(odds.panel(), title=title) for title, odds in titled.items())
    return AidResult({"hits": hits, "shots": shots}, Panel("", tuple(panels)))


def _fire(
    options: Options,
    weapons: _Weapons,
    target: _Target,
    distance: _Distance,
    cover: _Cover = (),
    *,
    modifiers: _Modifiers = (),
    endurance: _Endurance = 3,
    cards: Annotated[Sequence[int] | None, "The real cards that you flipped, in order."] = None,
    seed: Annotated[int | None, "A number that makes the same cards come again."] = None,
) -> AidResult:
    """Resolve one volley at unhurt figures, with a whole deck."""
    conditions = _conditions(options, distance, cover, modifiers)
    shooters, figures = read_shooters(weapons, options.tables), [Figure(endurance=endurance)]
    result = fire(shooters, figures * target, **conditions, cards=cards, seed=seed)
    *declared, outcome = result.record.sentences()
    blocks = (
        Table(("What happens",), tuple((sentence,) for sentence in declared)),
        Text(outcome, "strong"),
        figures_table("", result.target),
        _describe(conditions),
    )
    return AidResult(result, Panel("", blocks))


def _odds(
    options: Options,
    weapons: _Weapons,
    target: _Target,
    distance: _Distance,
    cover: _Cover = (),
    *,
    modifiers: _Modifiers = (),
) -> AidResult:
    """Give the exact odds of a volley's hits, and of what one shot does."""
    conditions = _conditions(options, distance, cover, modifiers)
    odds = volley_odds(read_shooters(weapons, options.tables), [Figure()] * target, conditions)
    return AidResult(odds, Panel("", (*odds.display.blocks, _describe(conditions))))


def _conditions(
    options: Options, distance: float, cover: Sequence[str], modifiers: Sequence[int | str]
) -> dict[str, Any]:
    """Pick out the modifiers that follow the cover, and add the scenario's own."""
    tables = options.tables
    cover_names = Names.of("cover", (each.name for each in tables.covers))
    modifier_names = Names.of("modifier", (each.name for each in tables.modifiers))
    trailing = [word for word in cover if word in modifier_names and word not in cover_names]
    given = [*trailing, *modifiers]
    typed = {normalize_name(str(word)) for word in given}
    if len(qualities := [each for each in units.QUALITIES if each in typed]) > 1:
        raise OptionError(f"the shooters have one quality, so give {join_words(qualities, 'or')}")
    given += [name for name in options.scenario.modifiers if normalize_name(name) not in typed]
    covers = [word for word in cover if word not in trailing]
    return volley_conditions(distance, covers, given, options.action_deck, tables, options.ties)


def _describe(conditions: Mapping[str, Any]) -> Text:
    """Say which cover and modifiers applied, since leaving one out is an easy slip."""
    cover = conditions["cover"] or "none, so the target is in the open"
    names = [modifier.name for modifier in conditions["modifiers"]]
    text = f"Cover: {cover if isinstance(cover, str) else join_words(cover)}. "
    text += f"Modifiers: {join_words(f'{m.name} +{m.shift}' for m in conditions['modifiers'])}."
    if not any(normalize_name(name) in units.QUALITIES for name in names):
        text += " No quality was given, so the figures shoot as elite."
    return Text(text, "muted")


def _activate(
    options: Options,
    half_squads: Annotated[
        Mapping[str, Quality] | None,
        "Each half squad's name and quality: green, regular or elite. By default, the scenario's.",
    ] = None,
    *,
    seed: Annotated[int | None, "A number that makes the same turn come again."] = None,
) -> AidResult:
    """Roll and draw one turn's activation, and say who acts in which order."""
    if half_squads is None:
        forces = options.scenario.forces
        half_squads = {each.name: each.quality for force in forces for each in force.half_squads}
    turn = activate(half_squads, deck=options.activation_deck, seed=seed)
    rows = tuple(
        (name, quality, str(turn.numbers[name]), str(turn.order.count(name)))
        for name, quality in half_squads.items()
    )
    cards = ", ".join("end of turn" if card == units.END else card for card in turn.cards)
    order = f"They act in this order: {', '.join(turn.order)}." if turn.order else "Nobody acts."
    blocks = (
        Table(("Half squad", "Quality", "Rolled", "Activations"), rows),
        Text(f"Cards drawn: {cards}."),
        Text(order, "strong"),
    )
    return AidResult(turn, Panel("", blocks))


@attrs.frozen
class Tracked:
    """A half squad on the real table."""

    name: str = attrs.field(validator=is_name)
    figures: tuple[Figure, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Figure), least=1, most=MAX_FIGURES)
    )


@attrs.frozen(kw_only=True)
class Tracker(Printed):
    """The half squads and the deck of a game with miniatures, and the tables that it uses."""

    half_squads: tuple[Tracked, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Tracked), most=MAX_TRACKED)
    )
    ties: Ties = attrs.field(validator=validators.one_of(*TIES))
    deck: ActionDeck
    tables: Tables

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "half_squads")
        for problem in deck_problems(self.deck, self.tables):
            raise OptionError(problem.message)
        for figure in (figure for tracked in self.half_squads for figure in tracked.figures):
            for location in figure.wounded:
                self.tables.location(location)

    def find(self, name: str) -> Tracked:
        return Names("half squad", {one.name: one for one in self.half_squads}).option(name)

    def enlisted(self, name: str, figures: Sequence[Figure]) -> Tracked:
        """Give the half squad of this name and size: as it is tracked, or else as `figures`."""
        for tracked in self.half_squads:
            if normalize_name(tracked.name) == normalize_name(name):
                if len(tracked.figures) != len(figures):
                    raise OptionError(
                        f"{quoted(tracked.name)} has {pluralize(len(tracked.figures), 'figure')}, "
                        f"counting any that are out, but you gave {len(figures)}"
                    )
                return tracked
        if similar := nearest(name, (tracked.name for tracked in self.half_squads)):
            files.warn(
                f"{quoted(name)} is a new half squad, although {quoted(similar[0])} is already "
                "tracked; check the spelling"
            )
        return Tracked(name, figures)

    def updated(self, name: str, figures: Sequence[Figure]) -> "Tracker":
        """Give the tracker with a half squad changed or added."""
        by_name = {tracked.name: tracked for tracked in self.half_squads}
        return attrs.evolve(self, half_squads=(by_name | {name: Tracked(name, figures)}).values())

    def activated(self, tracked: Tracked) -> "Tracker":
        """Give the tracker after a half squad's activation, which ends its stuns."""
        return self.updated(tracked.name, [figure.recovered() for figure in tracked.figures])

    def panel(self) -> Panel:
        tables = (figures_table(tracked.name, tracked.figures) for tracked in self.half_squads)
        cards = f"{len(self.deck)} of {len(self.deck.cards)} cards"
        return Panel("", (*tables, Facts((("Action deck", cards),))))


def new_tracker() -> Tracker:
    """Give a tracker with no half squads, and the shipped cards and tables."""
    return Tracker(half_squads=(), ties="blocked", deck=action_deck(), tables=shipped_tables())


def loads_tracker(text: str, path: files.StrPath | None = None) -> Tracker:
    data = STATE_FORMAT.parse(text, path)
    if data.pop(key_in(data, "type"), None) != _KIND:
        raise STATE_FORMAT.wrong_kind(f'its "type" is not "{_KIND}"', path)
    del data[key_in(data, "format")]
    return files.from_data(Tracker, data, path)


def dumps_tracker(tracker: Tracker) -> str:
    return STATE_FORMAT.dumps({"type": _KIND, "format": 1, **files.to_data(tracker)})
