"""`tabletop-aids fire`."""

import argparse
from functools import partial
from typing import Any

import attrs

from tabletop_aids import files
from tabletop_aids.cli.common import say, say_result
from tabletop_aids.cli.parser import Parser
from tabletop_aids.display import to_text
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.stored import MAX_STORED_BYTES
from tabletop_aids.kernel.names import normalize_name, pluralize
from tabletop_aids.surdu_skirmish import aids
from tabletop_aids.surdu_skirmish.aids import STATE_FORMAT as STATE_FORMAT, Tracked, Tracker
from tabletop_aids.surdu_skirmish.cards import CARDS_FILE, ActionDeck
from tabletop_aids.surdu_skirmish.shooting.api import fire
from tabletop_aids.surdu_skirmish.shooting.record import figures_table
from tabletop_aids.surdu_skirmish.tables import TABLES_FILE, TIES
from tabletop_aids.surdu_skirmish.units import QUALITIES, Figure

_UNNAMED = "the target"
_AS_ELITE = "The shooters count as elite unless you give their quality, as in --modifier regular."


class _Once(argparse.Action):
    """A flag that describes the one volley, so that a second value must not replace the first."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        if getattr(namespace, self.dest) not in (None, values):
            parser.error(f"{option_string} is given twice; run the command once for each")
        setattr(namespace, self.dest, values)


def add_arguments(parser: Parser) -> None:
    parser.epilog = (
        "example: tabletop-aids fire rifle=3 LMG --target 5 --distance 18 --cover trees. "
        f"{_AS_ELITE} "
        "`tabletop-aids template surdu-tables` lists the weapons, covers and modifiers."
    )
    add = parser.add_argument
    once, several = partial(add, action=_Once), partial(add, nargs="+", action="extend")
    add("weapons", nargs="*", metavar="WEAPON[=COUNT]", help="who fires; rifle=3 is three riflemen")
    once(
        "--target",
        metavar="[NAME=]FIGURES",
        help="how many figures are fired at, as in 5 or Anton=5; once --state knows a target, its "
        "name is enough, and a target without a name is always the same one",
    )
    once("--distance", type=float, metavar="INCHES", help="the distance to the target")
    several("--cover", help="the target's cover: one for all figures, or one for each")
    several("--modifier", default=[], help="modifiers by name, or a number of columns to shift")
    add("--endurance", type=int, default=3, help="that of figures not yet in --state (default: 3)")
    add("--ties", choices=list(TIES), help="what happens if penetration equals protection")
    add("--file", action="append", default=[], help="a file of your own tables or action deck")
    add("--json", action="store_true", help="print the result as JSON")
    how = parser.add_mutually_exclusive_group().add_argument
    how("--seed", type=int, help="a number that fixes the cards, to repeat a volley")
    how("--cards", nargs="+", action=_Once, metavar="NUMBER", help="the cards flipped, in order")
    how("--odds", action="store_true", help="give the exact odds instead, and change nothing")
    keep = parser.add_argument_group("for a game with miniatures").add_argument
    keep(
        "--state",
        metavar="FILE",
        help="keep wounds, stuns, the deck, the tables and --ties here; given alone, it shows them",
    )
    name = partial(keep, action=_Once, metavar="NAME")
    name("--by", help="the half squad that fires; its stuns end, and its weapons are remembered")
    name("--recover", help="end the stuns of a half squad that acts without firing")
    keep("--reshuffle", action="store_true", help="first put the discards back into the deck")


def run(args: argparse.Namespace) -> int:
    if args.state is None and (args.by is not None or args.recover is not None):
        raise OptionError("--by and --recover need --state FILE")
    volley = (args.target, args.distance, args.by, args.cover, args.cards, args.seed)
    firing = args.weapons or args.modifier or args.odds or volley != (None,) * len(volley)
    state = None if args.state is None else files.GuardedFile(args.state)
    if state is not None and not firing:
        return _upkeep(args, state)
    if args.recover is not None:
        raise OptionError(
            "--recover is for a half squad that does not fire, so it cannot be used in a volley"
        )
    if not (args.weapons or args.by) or args.target is None or args.distance is None:
        raise OptionError(
            "a volley needs weapons, --target and --distance, as in: "
            "tabletop-aids fire rifle=3 LMG --target 5 --distance 18"
        )
    tracker = _with_options(args, _load(state) if state and state.exists() else aids.new_tracker())
    shooters, target = _shooters(args, tracker), _target(args, tracker)
    if args.by is not None and normalize_name(shooters.name) == normalize_name(target.name):
        raise OptionError(f"{quoted(target.name)} cannot fire at itself")
    conditions = aids.volley_conditions(
        args.distance, args.cover or (), args.modifier, tracker.deck, tracker.tables, tracker.ties
    )
    status = 0
    if args.odds:
        say_result(args, aids.volley_odds(shooters.figures, target.figures, conditions))
    else:
        chance = {"cards": args.cards, "seed": args.seed}
        result = fire(shooters.figures, target.figures, **conditions, **chance, name=target.name)
        if state is not None:  # first, so that no volley is shown and then lost
            tracker = tracker if args.by is None else tracker.activated(shooters)
            tracker = tracker.updated(target.name, result.target)
            status = _save(attrs.evolve(tracker, deck=result.deck), state)
        say_result(args, result, f"{result}\n\n{to_text(figures_table('', result.target))}")
    if not args.json and set(QUALITIES).isdisjoint(map(normalize_name, args.modifier)):
        say(f"\n{_AS_ELITE}")
    return status


def describe_state(text: str, path: str) -> str:
    """Say what a state file holds, for `check`."""
    return f", with {pluralize(len(aids.loads_tracker(text, path).half_squads), 'half squad')}"


def _load(state: files.GuardedFile) -> Tracker:
    return aids.loads_tracker(state.read(MAX_STORED_BYTES), state.path)


def _save(tracker: Tracker, state: files.GuardedFile) -> int:
    """Write the state file, and give the command's exit status."""
    written = state.write(aids.dumps_tracker(tracker))
    if written is state:
        return 0
    files.warn(
        "another program changed this file in the meantime, so it is left as it is; the result "
        f"of this command is in {written.path}",
        state.path,
    )
    return 1


def _upkeep(args: argparse.Namespace, state: files.GuardedFile) -> int:
    before = _load(state)
    tracker = _with_options(args, before)
    if args.recover is not None:
        tracker = tracker.activated(tracker.find(args.recover))
    status = 0 if tracker == before else _save(tracker, state)
    say_result(args, tracker)
    return status


def _with_options(args: argparse.Namespace, tracker: Tracker) -> Tracker:
    changes: dict[str, Any] = {}
    for path in args.file:
        text = files.read_document(path)
        loaded = files.recognise((TABLES_FILE, CARDS_FILE), text, path).loads(text, path)
        field = "deck" if isinstance(loaded, ActionDeck) else "tables"
        if field in changes:
            raise OptionError(f"--file gives the {field} twice")
        changes[field] = loaded
    if "deck" in changes and tracker.half_squads:
        if set(changes["deck"].cards) == set(tracker.deck.cards):
            del changes["deck"]  # the same cards again, so the discards stand
        else:
            files.warn("the action deck is replaced, and its discards are forgotten", args.state)
    if args.reshuffle:
        changes["deck"] = attrs.evolve(changes.get("deck", tracker.deck), discards=())
    return attrs.evolve(tracker, ties=args.ties or tracker.ties, **changes)


def _shooters(args: argparse.Namespace, tracker: Tracker) -> Tracked:
    if not args.weapons:
        return tracker.find(args.by)
    figures = aids.read_shooters(args.weapons, tracker.tables, args.endurance)
    if args.by is None:
        return Tracked("the shooters", figures)
    known = tracker.enlisted(args.by, figures)
    pairs = zip(known.figures, figures, strict=True)
    return Tracked(known.name, [attrs.evolve(old, weapon=new.weapon) for old, new in pairs])


def _target(args: argparse.Namespace, tracker: Tracker) -> Tracked:
    name, equals, count = args.target.rpartition("=")
    if equals or files.whole_number(count) is not None:
        figures = [Figure(endurance=args.endurance)] * aids.read_count(count)
        return tracker.enlisted(name.strip() or _UNNAMED, figures)
    try:
        return tracker.find(args.target)
    except OptionError as error:
        why = f"{error}. " if tracker.half_squads else ""
        raise OptionError(
            f"{why}A new target needs its number of figures, as in --target {args.target}=5"
        ) from None
