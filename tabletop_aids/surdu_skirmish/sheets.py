"""The reference sheet and the wound sheets, to play from without a computer."""

from collections.abc import Iterator

from tabletop_aids.display import Block, Facts, Panel, Table, Text, reference as sheet
from tabletop_aids.display.reference import RULING, STAND_IN, stand_in_mark, steps, tick_boxes
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.surdu_skirmish import scenario_files
from tabletop_aids.surdu_skirmish.activation import activation_deck
from tabletop_aids.surdu_skirmish.cards import action_deck
from tabletop_aids.surdu_skirmish.options import Options
from tabletop_aids.surdu_skirmish.scenario_files import Force, HalfSquad, scenario, scenarios
from tabletop_aids.surdu_skirmish.tables import Tables, Wound, shipped_tables
from tabletop_aids.surdu_skirmish.units import CM_PER_INCH, COSTS, Figure, figure_label, length

_CREDIT = "From Buck Surdu's draft WWII skirmish rules of 20 August 2013."
_MODIFIERS_ACROSS = 7
_MAX_BANDS_IN_WORDS = 4
_MAX_TURN_BOXES = 20
_MAX_ENDURANCE_BOXES = 10


def reference(options: Options) -> Panel:
    """Describe the turn, fire and its tables, and on a second page the scenario and its forces."""
    return sheet.reference_sheet(
        "Surdu's skirmish",
        _CREDIT,
        *sheet.changed_options(options, Options()),
        _turn(options),
        _fire(options),
        Panel("Tables", tuple(_tables(options.tables, options.centimetres))),
        _scenario_sheet(options),
    )


def _turn(options: Options) -> Panel:
    deck, (first, second) = options.activation_deck, options.scenario.forces
    cards = pluralize(len(deck), "activation card") + stand_in_mark(deck == activation_deck())
    end = "an End of turn card comes up" if deck.end_cards else "none is left"
    sequence = steps(
        ("Roll", f"Roll a die for each half squad,{RULING} and shuffle the {cards}."),
        (
            "Draw",
            f"Draw cards until {end}. A half squad acts on each card that shows its number and "
            "includes its quality. If several act on one card, better troops go first. Among "
            f"equals, the lead goes to {first.name} in odd turns, and to "
            f"{second.name} in even ones.{RULING}",
        ),
        ("Act", f"A half squad fires, moves or holds. {_movement(options)}"),
    )
    return Panel("Each turn", (sequence,))


def _movement(options: Options) -> str:
    chosen = options.scenario
    is_ours = chosen.move == scenario().move
    move = f"It moves up to {length(chosen.move, options.centimetres)}{stand_in_mark(is_ours)}"
    if chosen.places:
        return f"{move}, to a place that no enemy holds. A stunned figure stops the move.{RULING}"
    return f"{move}, and stunned figures stay behind.{RULING}"


def _fire(options: Options) -> Panel:
    tie = "gives a stun" if options.ties == "blocked" else "goes through"
    deck = options.action_deck
    cards = pluralize(len(deck.cards), "action card") + stand_in_mark(deck == action_deck())
    count = "the card's number"
    if any(card.figure for card in deck.cards):
        count = "the card's Count (or its number, if it has none)"
    sequence = steps(
        (
            "Declare",
            f"Name one target, in sight and in range, for each figure that fires.{RULING} It has a "
            "shot for each of its weapon's dice. Take one target at a time, and its firers in "
            "number order.",
        ),
        (
            "Shoot",
            "Start at column 0, and add the range shift and every modifier that applies. Flip an "
            "action card. A ✓ in that column is a hit, and a dash is a miss. A shot that is "
            f"shifted past the last column misses.{RULING}",
        ),
        (
            "Locate",
            "After a hit, flip another card for the figure, location and wound. Ignore figures "
            "that are out. On the card, 2/4 means that the second figure is hit if four are left. "
            f"If more than six are left, count along them up to {count}, starting again from the "
            f"first whenever you run out.{RULING}",
        ),
        (
            "Cover",
            "If the figure's cover protects that location, compare its protection with the "
            "weapon's penetration. Greater protection turns the hit into a stun. Greater "
            "penetration goes through, but incapacitate becomes wound, and wound becomes wound(-). "
            f"A tie {tie}.{RULING}",
        ),
        (
            "Wound",
            f"Incapacitate costs {COSTS[Wound.INCAPACITATE]} endurance and a wound "
            f"{COSTS[Wound.WOUND]}. Wound(-) costs {COSTS[Wound.WOUND_MINUS]},{RULING} or nothing "
            "if that location is already wounded. Write down each wounded location. At 0 endurance "
            "the figure is out. A stunned figure loses no endurance, but misses its next "
            f"activation, and stuns do not add up.{RULING}",
        ),
        (
            "Repeat",
            f"Flip for every declared shot, even if the target is gone.{RULING} Discard each card, "
            f"and reshuffle as soon as all {cards} are used.{RULING}",
        ),
    )
    return Panel("Fire", (sequence,))


def _tables(tables: Tables, centimetres: bool) -> Iterator[Block]:
    ours = shipped_tables()
    yield _weapons(tables, centimetres)
    for start in range(0, len(tables.modifiers), _MODIFIERS_ACROSS):
        some = tables.modifiers[start : start + _MODIFIERS_ACROSS]
        names = (each.name + stand_in_mark(each in ours.modifiers) for each in some)
        yield Table(("Modifier", *names), (("Shift", *(f"+{each.shift}" for each in some)),))
    if tables.modifiers:
        yield Text(
            "Always add the shift for the firer's quality. A target is moving if its last "
            f"activation was a move. Agree on when the other modifiers apply.{STAND_IN}",
            "muted",
        )
    covers = tuple(
        (
            cover.name + stand_in_mark(cover in ours.covers),
            str(cover.protection) if cover.protects else "-",
            ", ".join(cover.protects) or "none",
        )
        for cover in tables.covers
    )
    if covers:
        yield Table(("Cover", "Protection", "Locations that it protects"), covers)
    yield Text(
        "The source gives only these values: most rifles and light machine guns penetrate 2, "
        "and trees protect 1.",
        "muted",
    )


def _weapons(tables: Tables, centimetres: bool) -> Table:
    ours = shipped_tables()
    bands = max(len(weapon.ranges) for weapon in tables.weapons)
    mark = stand_in_mark(tables.range_shifts == ours.range_shifts)
    scale, unit, short = (CM_PER_INCH, "centimetres", "cm") if centimetres else (1, "inches", "in")
    title, header, cell = "", "Range +{}", "up to {:g} " + short
    if bands > _MAX_BANDS_IN_WORDS:
        title, header, cell = f"Range shifts, each up to so many {unit}", "+{}", "{:g}"
    shifts = (header.format(shift) + mark for shift in tables.range_shifts[:bands])
    rows = []
    for weapon in tables.weapons:
        aliases = f" ({', '.join(weapon.aliases)})" if weapon.aliases else ""
        name = f"{weapon.name}{aliases}{stand_in_mark(weapon in ours.weapons)}"
        ranges = [cell.format(far * scale) for far in weapon.ranges]
        ranges += ["-"] * (bands - len(ranges))
        rows.append((name, str(weapon.dice), str(weapon.penetration), *ranges))
    return Table(("Weapon", "Dice", "Penetration", *shifts), tuple(rows), title)


def _scenario_sheet(options: Options) -> Panel:
    chosen = options.scenario
    limit = options.turn_limit or chosen.turn_limit
    when = f"After {pluralize(limit, 'turn')}"
    when = "If you stop before that" if scenario_files.is_open_ended(chosen, limit) else when
    blocks: list[Block] = [
        Text(
            f"A side with no figure left loses. {when}, the side that has lost fewer figures wins, "
            f"and equal losses draw.{RULING}"
        ),
        Facts((("Turns played", tick_boxes(limit) if limit <= _MAX_TURN_BOXES else ""),)),
    ]
    if chosen.modifiers:
        blocks.append(Text(f"All fire is shifted for {join_words(chosen.modifiers)}.", "strong"))
    if chosen.places:
        headers = ("Place", "Cover", "Inches to each place that it can see or reach")
        ways = scenario_files.describe_ways
        rows = tuple((p.name, p.cover or "open", ways(chosen, p.name)) for p in chosen.places)
        blocks.append(Table(headers, rows))
    blocks += map(_wound_sheet, chosen.forces)
    is_ours = chosen in map(scenario, scenarios())
    return sheet.reference_sheet(chosen.name + stand_in_mark(is_ours), _CREDIT, *blocks)


def _wound_sheet(force: Force) -> Panel:
    rows = tuple(
        _figure_row(f"{half_squad.name} {figure_label(figure, index)}", figure)
        for half_squad in force.half_squads
        for index, figure in enumerate(half_squad.figures)
    )
    # The mark goes in the heading, since on the screen "3*" is a stunned figure.
    starts = {figure.endurance for each in force.half_squads for figure in each.figures}
    endurance = f"Endurance{stand_in_mark(Figure().endurance in starts)}"
    headers = ("Figure", "Weapon", endurance, "Stunned", "Wounded locations")
    half_squads = Facts(tuple((each.name, _describe(each)) for each in force.half_squads))
    return Panel(f"Wound sheet: {force.name}", (half_squads, Table(headers, rows, form=True)))


def _describe(half_squad: HalfSquad) -> str:
    start = f", starts at {half_squad.place}" if half_squad.place else ""
    player = f", played by {half_squad.player}" if half_squad.player else ""
    return f"{half_squad.quality}{', in reserve' * half_squad.reserve}{start}{player}"


def _figure_row(label: str, figure: Figure) -> tuple[str, ...]:
    boxes = tick_boxes(figure.endurance) if figure.endurance <= _MAX_ENDURANCE_BOXES else ""
    stunned = "☒" if figure.stunned else tick_boxes(1)
    endurance = f"{figure.endurance} {boxes}".strip()
    return label, figure.weapon, endurance, stunned, ", ".join(figure.wounded)
