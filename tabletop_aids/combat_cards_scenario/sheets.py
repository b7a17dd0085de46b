"""The sheets to print: the amendments alone, or with the scenario and the stand-in base game."""

import attrs

from tabletop_aids.combat_cards_scenario import cards, scenario_files, units
from tabletop_aids.combat_cards_scenario.cards import Result
from tabletop_aids.combat_cards_scenario.explanations import effects
from tabletop_aids.combat_cards_scenario.options import Options
from tabletop_aids.combat_cards_scenario.units import UnitType, UnitTypes
from tabletop_aids.combat_cards_scenario.view import fighting_values, pieces_for
from tabletop_aids.display import Block, Facts, Grid, Panel, Table, Text, reference as sheet
from tabletop_aids.display.reference import RULING, STAND_IN, stand_in_mark
from tabletop_aids.kernel.names import join_words, pluralize

_CREDIT = "By the blog Mac's Little Friends, for Tactical Assault Games' Combat Cards."


def reference(options: Options) -> Panel:
    """Describe the amendments and the scenario, and on a second page the base game."""
    return sheet.reference_sheet(
        "Combat Cards Scenario Rules",
        _CREDIT,
        *sheet.changed_options(options, Options()),
        _amendments(options),
        _scenario(options),
        _base_game(options),
    )


def amendments(options: Options) -> Panel:
    """Describe only the amendments, for somebody who plays with Combat Cards itself."""
    return sheet.reference_sheet(
        "Amendments to Combat Cards", _CREDIT, *_amendments(options).blocks
    )


def _amendments(options: Options) -> Panel:
    texts = _amendment_texts(options)
    rows = tuple(
        (f"{number}. {cards.amendment_names([name]).capitalize()}", texts[name])
        for number, name in enumerate(cards.AMENDMENTS, 1)
        if getattr(options, name)
    )
    blocks: list[Block] = [Table((), rows)] if rows else []
    if options.commands:
        blocks.append(_army_types(options.scenario.points))
    if off := [name for name in cards.AMENDMENTS if not getattr(options, name)]:
        blocks.append(Text(f"Not in use: {cards.amendment_names(off)}.", "muted"))
    return Panel("Amendments", tuple(blocks))


def _army_types(points: int) -> Table:
    kinds = [attrs.evolve(kind, points=points) for kind in units.source_values().army_types]
    rows = (
        ("Commands a turn", *(str(kind.commands) for kind in kinds)),
        ("Cost in points", *(str(kind.cost) for kind in kinds)),
        (f"Left for units, of {points}", *(str(kind.army_size) for kind in kinds)),
    )
    return Table(("Army type", *(kind.name.title() for kind in kinds)), rows)


def _amendment_texts(options: Options) -> dict[str, str]:
    values = units.source_values()
    protection = values.building_protection
    untrained = [kind.name for kind in options.unit_types.unit_types if not kind.takes_commands]
    exceptions = f" {join_words(untrained)} take no commands." if untrained else ""
    commands = "can take" if options.cavalry_commands else "take no"
    return {
        "commands": (
            "Your army type buys commands for each of your turns. One command gives any unit any "
            "action, under the same limits as a card. Issue Orders for a leader costs "
            f"{values.issue_orders_commands} commands. Unused commands are "
            f"lost.{RULING}{exceptions}"
        ),
        "discarding": (
            "You may play and discard in the same turn. After your last action, discard any cards "
            "that you do not want, and then refill your hand."
        ),
        "squares": (
            'One square equals the distance that the base game calls "very short". Count moves '
            "and ranges along rows and columns, with at most one diagonal step. Cover or an "
            "obstacle fills its square. A unit can see into cover or onto a hill, but not beyond "
            "it. Trace sight from centre to centre. A line through a corner is blocked only if "
            "both squares beside that corner block sight. Hill squares that share an edge are one "
            f"hill.{RULING}"
        ),
        "scouts": (
            "Scouts have a commander's values, but use Reconnaissance in place of Issue Orders."
        ),
        "big_guns": (
            "An attack that is two or more levels above the target's protection gains one more "
            f"level at half range or less. Close combat is always near enough.{RULING}"
        ),
        "house_to_house": (
            f"A building is a bunker. A house gives {protection['house']} protection, and a "
            f"factory gives {protection['factory']} protection.{RULING} A unit keeps its own "
            f"protection if that is higher.{RULING} One unit may enter, if its move reaches the "
            "centre. It chooses a facing, and can fire up to 45 degrees to either side of "
            f"that.{RULING} Turning takes a move or assault action. Sight goes into a building, "
            "but not through it. A unit that leaves or falls back measures from the centre. "
            f"Nobody falls back into a building.{RULING}"
        ),
        "cavalry": (
            f"Cavalry cost {values.cavalry_cost} points, and can use Rapid Move and "
            "Reconnaissance. They shoot as civilians. In close combat they attack twice, once as "
            "civilians and once as creatures. Only the result that is worse for the enemy counts, "
            f"and they strike back in the same way.{RULING} They have a creature's protection, and "
            f"{commands} commands.{RULING}"
        ),
    }


def _scenario(options: Options) -> Panel:
    chosen = options.scenario
    maps = [block for block in chosen.panel().blocks if isinstance(block, Grid | Text)]
    placed, armies = scenario_files.units_at_start(chosen), []
    for seat, army in scenario_files.armies_by_seat(chosen):
        lost = f" It has already lost {pluralize(army.lost, 'point')}." if army.lost else ""
        labels: dict[str, list[str]] = {}
        for piece in pieces_for(unit for unit in placed if unit.seat == seat):
            labels.setdefault(piece.note.replace(f"{seat.title()} ", "", 1), []).append(piece.label)
        listed = "; ".join(f"{kind} ({', '.join(alike)})" for kind, alike in labels.items())
        armies.append((f"{seat.title()}, {army.army_type}", f"{listed}.{lost}"))
    ours = chosen in map(scenario_files.scenario, scenario_files.scenarios())
    title = f"Scenario: {chosen.name}{stand_in_mark(ours)}"
    return Panel(title, (*maps, Table((), tuple(armies))))


def _base_game(options: Options) -> Panel:
    return sheet.reference_sheet(
        "The base game",
        _CREDIT,
        Text(
            f"The procedure on this page is a stand-in.{STAND_IN} If you own Combat Cards, follow "
            "its rules instead."
        ),
        _turn(options),
        _actions(options),
        _attacks(options),
        _unit_types(options),
    )


def _turn(options: Options) -> Table:
    first = options.scenario.first
    start = f"{first.title()} starts." if first else "Toss a coin for the first turn."
    discard = (
        "Then you may discard." if options.discarding else "If you play none, you may discard."
    )
    measure = "" if options.squares else f" Measure and move straight between centres.{RULING}"
    rows = (
        (
            "Turn",
            f"Each side has its own deck and a hand of {options.hand_size}. {start} Play cards for "
            f"their action or situation. {discard} Refill your hand last, and reshuffle an empty "
            "deck. A unit takes one action a turn, and a shaken unit can only Recover. A square "
            "holds one unit, and moves go round enemies and obstacles. A unit faces the way it "
            f"last moved or attacked.{measure}",
        ),
        (
            "Winning",
            "A side loses once it has lost more than half its points. After "
            f"{pluralize(options.turn_limit, 'turn')}, counting those of both sides, the higher "
            "score wins. You score the points that the enemy has lost, and "
            f"{options.scenario.objective_points} for each objective with one of your units on it.",
        ),
    )
    return Table((), rows)


def _actions(options: Options) -> Table:
    distances, ours = options.charts.distances, cards.shipped_charts()

    def mark(name: str) -> str:
        length = options.charts.squares(getattr(distances, name))
        return stand_in_mark(length == ours.squares(getattr(ours.distances, name)))

    rows = effects(options, mark)
    if not options.reactions:
        del rows["Opportunity Fire"]
    return Table(("Action or situation", "Effect"), tuple(rows.items()))


def _attacks(options: Options) -> Panel:
    charts, ours = options.charts, cards.shipped_charts()
    modifiers = charts.modifiers
    shifts = [
        ("Attack does not beat the protection", f"{modifiers.outmatched:+}"),
        ("Shot from the rear 90 degrees", f"{modifiers.rear:+}"),
    ]
    made_up = {
        "cover": "Shot into woods or a building",
        "dug_in": "Shot at a dug-in unit",
        "shaken": "Target shaken",
        "spotted": "Target spotted",
    }
    for name, label in made_up.items():
        shift = getattr(modifiers, name)
        shifts.append((label, f"{shift:+}{stand_in_mark(shift == getattr(ours.modifiers, name))}"))
    if options.big_guns:
        shifts.append(("Big guns", f"+1{RULING}"))
    mark = stand_in_mark(charts.results == ours.results)
    ladder = " → ".join(_result(options, result) for result in charts.results)
    blocks = (
        Text(
            "The attack is the unit's Fire level, or its Close level in close combat. Draw a card "
            "from the attacker's deck. Add up the steps that apply, and move the card's result "
            "that far along the list of results."
        ),
        Facts(tuple(shifts)),
        Text(f"The results, lowest first{mark}: {ladder}."),
    )
    return Panel("Attacks", blocks)


def _result(options: Options, result: Result) -> str:
    harm = ["shaken"] * result.shaken + ["eliminated"] * result.eliminated
    if result.fall_back:
        harm.append(f"moves {pluralize(options.charts.squares(result.fall_back), 'square')} away")
    if harm in ([], [result.name.lower()]):
        return result.name
    return f"{result.name} ({join_words(harm)})"


def _unit_types(options: Options) -> Panel:
    def kinds(types: UnitTypes) -> list[UnitType]:
        found = units.fielded(types, options.scouts, options.cavalry, options.cavalry_commands)
        return list(dict.fromkeys(found[name] for name in found))

    ours, charts = kinds(units.shipped_unit_types()), options.charts
    rows = tuple(
        (kind.name + stand_in_mark(kind in ours), str(kind.cost), *fighting_values(kind, charts))
        for kind in kinds(options.unit_types)
    )
    headers = ("Type", "Cost", "Protection", "Fire", "Range", "Close", "Notes")
    bands = join_words(f"{band} {charts.squares(band)}" for band in cards.BANDS)
    note = (
        "Levels are 1 very light, 2 light, 3 moderate, 4 heavy and 5 very heavy. Ranges are in "
        "squares. The base game's distances are this many squares"
        f"{stand_in_mark(charts.bands == cards.shipped_charts().bands)}: {bands}."
    )
    known = (
        "These facts come from players' reports of the base game: its six main types have these "
        "costs, Creatures and Swarms cannot shoot, and Creatures have light protection."
    )
    return Panel("Unit types", (Table(headers, rows), Text(f"{note} {known}", "muted")))
