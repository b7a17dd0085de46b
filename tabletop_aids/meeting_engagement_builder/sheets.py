"""The forms, blank and filled in, and the reference sheet, to print."""

from collections.abc import Iterator

import attrs

from tabletop_aids import files
from tabletop_aids.display import Block, Facts, Panel, Table, Text, reference as sheet
from tabletop_aids.display.reference import RULING, stand_in_mark, steps
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.meeting_engagement_builder import scenario
from tabletop_aids.meeting_engagement_builder.army.roster import highest_budget
from tabletop_aids.meeting_engagement_builder.army.units import shipped_prices
from tabletop_aids.meeting_engagement_builder.options import Options
from tabletop_aids.meeting_engagement_builder.pregame.drafts import REMOVALS, WISHES
from tabletop_aids.meeting_engagement_builder.pregame.forms import Form, read_form_or_roster
from tabletop_aids.meeting_engagement_builder.scenario import SEATS

_CREDIT = "A scenario for Fantasy Flight Games' Tide of Iron. The scenario names no author."


def blank_form(options: Options, nation: str) -> Panel:
    """Describe a nation's three secret forms, with room to write."""
    units = options.prices.of(nation)
    rows = tuple((unit.name, str(unit.cost), str(unit.limit), "", "") for unit in units)
    cards = (("Remove", "", "-"),) * REMOVALS + (("Wish", "", "want  /  give"),) * WISHES
    decks = tuple((deck, "") for deck in scenario.deck_names())
    headers = ("Name", "Value", "Limit", "#", "Sub-total")
    blocks = (
        Table(headers, rows, footer=("Total",), form=True),
        Table(("Operations cards", "Name or number", "Circle one"), cards, form=True),
        Table(("Strategy deck", f"Priority: 1 to {len(decks)} (highest)"), decks, form=True),
    )
    points = "____" if options.build_points is None else options.build_points
    subtitle = f"{points} Build Points, and {options.free_bases} free squad bases"
    return Panel(f"{nation.title()} forms", blocks, subtitle)


def filled_form(options: Options, text: str, path: files.StrPath | None) -> Panel:
    """Describe a file of forms or a roster, with a `FileWarning` for each problem of its army.

    Unless the options fix the Build Points, the army is checked against the highest roll.
    """
    free_bases = options.free_bases
    points = highest_budget() if options.build_points is None else options.build_points
    read = read_form_or_roster(text, path, free_bases, options.prices)
    roster, whole = read.roster if isinstance(read, Form) else read, read.panel()
    choices = whole.blocks[len(roster.panel().blocks) :]
    check = roster.check(points, free_bases=free_bases)
    for problem in check.problems:
        files.warn(problem.message, path)
    army = attrs.evolve(check, notes=()).panel()
    unrolled = " at the highest roll for Build Points" if options.build_points is None else ""
    return Panel(whole.title, (*army.blocks, *choices), army.subtitle + unrolled)


def reference(options: Options) -> Panel:
    """Describe all that the scenario adds to Tide of Iron."""
    changed = sheet.changed_options(options, Options())
    parts = _before(options), _movement(), _rounds(options)
    return sheet.reference_sheet("Meeting Engagement reference", _CREDIT, *changed, *parts)


def _before(options: Options) -> Panel:
    shipped, rolls = scenario.shipped_scenario(), range(1, 7)
    points, set_up = options.build_points, shipped.set_up
    dice = (
        ("Americans on Side", *(scenario.sides_for(roll)["american"] for roll in rolls)),
        (f"Initiative{RULING}", *(scenario.initiative_for(roll).title() for roll in rolls)),
        ("Build Points", *(str(n if points is None else points) for n in shipped.build_points)),
    )
    names = (f"{number:03} {name or ''}".strip() for number, name in shipped.operations.items())
    sequence = steps(
        (
            "Army",
            f"Fill in your forms in secret, with {pluralize(options.free_bases, 'free base')} in "
            f"all,{RULING} then swap and check them. A base has four holes. A crew takes two, and "
            "any other figure one. Only one base may be partly filled. A squad without a crew may "
            "take one specialty.",
        ),
        ("Strategy decks", _strategy_decks(options.share)),
        (
            "Operations",
            f"Each side removes {REMOVALS} cards, and wishes for {WISHES} to use or to give away. "
            "A card that either side removed goes to nobody, and one that both wished for is "
            f"shared. It makes no difference whom they meant it for.{RULING}",
        ),
        (
            "Deploy",
            f"Deploy on {set_up.deployment}. Put a Command marker of your nation, of value 1, on "
            f"your yellow hex. Each side has {set_up.starting_strategy_cards} Strategy cards to "
            f"start, {set_up.actions_per_turn} actions a turn and "
            f"{set_up.reinforcements or 'no'} reinforcements.",
        ),
    )
    blocks: tuple[Block, ...] = (
        Table(("One die each", *map(str, rolls)), dice),
        sequence,
        Text(f"Operations cards: {join_words(names)}.", "muted"),
        *_changed_prices(options),
    )
    return Panel("Before the battle", blocks)


def _changed_prices(options: Options) -> Iterator[Text]:
    """List where the price lists differ from the source's. The blank forms have them whole."""
    for nation in SEATS:
        own, source = options.prices.of(nation), shipped_prices().of(nation)
        changes = [f"{u.name} costs {u.cost} (limit {u.limit})" for u in own if u not in source]
        on_sale = {unit.name for unit in own}
        changes += [f"no {unit.name}" for unit in source if unit.name not in on_sale]
        if changes:
            yield Text(f"Changed {nation.title()} prices: {'; '.join(changes)}.")


def _strategy_decks(share: bool) -> str:
    optional = (
        "The optional rule is in use: such a deck is shared, and not removed."
        if share
        else "Optional rule, not in use: if all agree before choosing, such a deck is shared."
    )
    return (
        "Compare the forms from priority 6 down, until each side has two decks. A deck that is "
        f"already taken yields nothing.{RULING} A deck that both gave the same number is "
        f"{'shared' if share else 'removed'}.\n{optional}"
    )


def _movement() -> Panel:
    text = (
        f"A truck pays {scenario.truck_road_cost()} to enter a contiguous road hex, so it goes "
        f"{scenario.truck_road_range()} hexes at most. Extend the road if you need room to deploy. "
        "Units on that part must advance, and cannot fire. The stream is "
        f"{scenario.stream_depth()}."
    )
    return Panel("Movement", (Text(text),))


def _rounds(options: Options) -> Panel:
    when = "in every Command Phase" if options.victory_paid == "every_round" else "once, at the end"
    lengths = scenario.game_length()
    rows = (
        ("Ends on", *(f"{scenario.ENDS_AT - number}+" for number in lengths)),
        ("Chance to be the last", *(f"{float(chance):.1%}" for _, chance in lengths.items())),
    )
    blocks = (
        Text(
            f"Victory markers pay their victory points {when}.{RULING} Command markers pay their "
            f"value in command each round, and unspent command carries over.{RULING} In the "
            f"Command Phase, {scenario.VICTORY_POINT_PRICE} command buy 1 victory point. The "
            "side with the initiative spends first, and loses the initiative if the bids are "
            f"equal.{RULING}"
        ),
        _objectives(options),
        Text(
            "The side with the initiative rolls a die to see whether the game ends. The side with "
            "more victory points wins, and equal totals are a draw."
        ),
        Table(("After round", *map(str, lengths)), rows),
    )
    return Panel("Scoring and the end", blocks)


def _objectives(options: Options) -> Facts:
    stand_ins, own = scenario.shipped_objectives(), options.objectives
    return Facts(tuple((o.name + stand_in_mark(o in stand_ins), scenario.pay_of(o)) for o in own))
