"""`tabletop-aids roster`. `check` serves any game; the other tasks are Meeting Engagement's."""

import argparse
from typing import TYPE_CHECKING, Any

from tabletop_aids import files
from tabletop_aids.aids.aid import find_aid
from tabletop_aids.cli.common import rules_named, say, say_json, setting
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.errors import FileError, OptionError
from tabletop_aids.files.text import read_bytes
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.rosters import check_roster, rules_for_roster
from tabletop_aids.rosters.format import style_of

if TYPE_CHECKING:
    from tabletop_aids.meeting_engagement_builder.army.roster import Roster
    from tabletop_aids.meeting_engagement_builder.army.units import Prices
    from tabletop_aids.meeting_engagement_builder.pregame.forms import Form

_OPTIONS = ("points", "nation", "army_type", "free_bases")
_WISHES = ("value", "at_least")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    tasks = {
        "check": (_check, "print a roster's bill and problems; exit 0 if legal, 1 if not"),
        "best": (_best, "find the legal Meeting Engagement roster of the highest value"),
        "seal": (
            _seal,
            "for play by mail, make a hash that commits you to your forms without showing them",
        ),
        "verify": (
            _verify,
            "check that these are the forms that were sealed; exit 0 if so, 1 if not",
        ),
        "reveal": (
            _reveal,
            "check both armies and run both drafts; exit 1 if an army is illegal",
        ),
    }
    parsers = {}
    for name, (task, summary) in tasks.items():
        parsers[name] = commands.add_parser(name, help=summary, description=summary)
        parsers[name].set_defaults(perform=task)
        if name not in ("best", "reveal"):
            parsers[name].add_argument(
                "roster", metavar="FILE", help="the roster or forms, as YAML, CSV or text"
            )
        parsers[name].add_argument(
            "--free-bases",
            type=int,
            help="the number of free squad bases in Meeting Engagement (default: 10)",
        )
        parsers[name].add_argument("--file", help="a file of your own price lists or unit types")
        parsers[name].add_argument("--json", action="store_true", help="print JSON instead")

    check = parsers["check"].add_argument
    check(
        "--points",
        type=int,
        help="the points that may be spent (default: 90, or 36 in Combat Cards)",
    )
    check("--nation", help="american or german, if the file does not show it")
    check("--army-type", help="the Combat Cards army type, if the file does not show it")
    check("--ruleset", help="meeting or combat-cards, if the units do not show it")
    check("--set", action="append", default=[], metavar="OPTION=VALUE", help="change an option")

    best = parsers["best"].add_argument
    best("--nation", required=True, help="american or german")
    best("--points", type=int, default=90, help="the points that may be spent (default: 90)")
    pairs: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    best(
        "--value",
        metavar="UNIT=WEIGHT",
        help="what each unit is worth to you; any other unit is worth 0",
        **pairs,
    )
    best("--at-least", metavar="UNIT=COUNT", help="units that the roster must have", **pairs)
    best(
        "--save",
        metavar="FILE",
        help="also write the roster to a file, whose name ends in .yaml, .csv or .txt",
    )
    add_force_argument(parsers["best"])

    parsers["seal"].add_argument(
        "--points", type=int, help="refuse an army that is illegal at this budget"
    )
    parsers["verify"].add_argument(
        "--hash", required=True, help="the hash that your opponent sent first"
    )
    parsers["verify"].add_argument(
        "--salt", required=True, help="the salt that your opponent sent with the forms"
    )

    reveal = parsers["reveal"].add_argument
    reveal("forms", nargs=2, metavar="FILE", help="each side's forms, in either order")
    reveal("--points", type=int, help="the Build Points that the die gave; required")
    reveal(
        "--share",
        action="store_true",
        help="use the optional rule that a deck is shared if both sides wrote it at the same "
        "number",
    )


def run(args: argparse.Namespace) -> int:
    status: int = args.perform(args)
    return status


def _check(args: argparse.Namespace) -> int:
    text = files.read_document(args.roster)
    options = {name: value for name in _OPTIONS if (value := getattr(args, name)) is not None}
    result = check_roster(text, args.roster, rules=_rules(args, text, list(options)), **options)
    (say_json if args.json else say)(result)
    return 0 if result.ok else 1


def _rules(args: argparse.Namespace, text: str, options: list[str]) -> AnyRules:
    """Make the rules that were named, or else those that `--file` or the roster belongs to."""
    name = args.ruleset
    if name is None:
        data = [(files.read_document(args.file), args.file)] if args.file else []
        name = rules_for_roster(text, args.roster, options, data=data).name
    return rules_named(name, args.set, [args.file] if args.file else [])


def _best(args: argparse.Namespace) -> int:
    from tabletop_aids.meeting_engagement_builder.army.roster import Roster

    free_bases, prices = _purchase_terms(args)
    rules = rules_named("meeting", [f"free_bases={free_bases}"], [args.file] if args.file else [])
    wishes = {key: [list(setting(pair)) for pair in getattr(args, key)] for key in _WISHES}
    best = find_aid(rules, "best").run({"nation": args.nation, "points": args.points, **wishes})
    if args.save:
        roster = Roster(args.nation, best.data["units"], prices=prices)
        # A roster that we wrote looks like one that was typed, so only this very one is ours.
        data = roster.dumps(style_of(args.save)).encode()
        check_output(args.save, args, lambda file: read_bytes(file, len(data)) == data)
        roster.save(args.save)
    (say_json if args.json else say)(best)
    return 0


def _seal(args: argparse.Namespace) -> int:
    from tabletop_aids.meeting_engagement_builder.pregame.sealing import seal

    text = files.read_document(args.roster)
    if not _may_seal(args, text):
        return 1
    made = seal(text)
    if args.json:
        say_json(made)
    else:
        say(f"Send this now:\n  hash: {made.hash}")
        say(
            "Keep this, and send it with the file once you have your opponent's hash:\n  salt: "
            f"{made.salt}"
        )
    return 0


def _may_seal(args: argparse.Namespace, text: str) -> bool:
    """Refuse an army that is illegal at `--points`. Without a budget, only warn of problems."""
    from tabletop_aids.meeting_engagement_builder.army.roster import highest_budget
    from tabletop_aids.meeting_engagement_builder.pregame.forms import Form

    strict = args.points is not None
    forms = _read(args, text, args.roster) if strict else _read_or_warn(args, text)
    if forms is None:
        return True
    roster = forms.roster if isinstance(forms, Form) else forms
    points = args.points if strict else highest_budget()
    check = roster.check(points, free_bases=_purchase_terms(args)[0])
    if strict and not check.ok:
        if args.json:
            say_json(check)
        else:
            say(f"{check}\n\nNot sealed: the army is illegal at {points} points.")
        return False
    for problem in check.problems:
        files.warn(f"the army is illegal even with {points} Build Points: {problem}", args.roster)
    return True


def _verify(args: argparse.Namespace) -> int:
    from tabletop_aids.meeting_engagement_builder.pregame.sealing import verify

    text = files.read_document(args.roster)
    ok = verify(text, args.hash, args.salt)
    forms = _read_or_warn(args, text) if ok else None
    if args.json:
        say_json({"ok": ok, "forms": forms})
    elif ok:
        say("Verified: these are the forms that were sealed." + (f"\n\n{forms}" if forms else ""))
    else:
        say("Not verified: the file or the salt is not what was sealed.")
    return 0 if ok else 1


def _reveal(args: argparse.Namespace) -> int:
    from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS
    from tabletop_aids.meeting_engagement_builder.pregame.forms import read_form
    from tabletop_aids.meeting_engagement_builder.pregame.reveal import reveal

    if args.points is None:
        raise OptionError(
            "give the Build Points that you rolled before writing the forms, as in --points 100: "
            "a 1 gives 70, a 2 or 3 gives 90, a 4 or 5 gives 100, and a 6 gives 120"
        )
    check_whole("--points", args.points, 0, MAX_POINTS)
    free_bases, prices = _purchase_terms(args)
    first, second = (read_form(files.read_text(p), p, free_bases, prices) for p in args.forms)
    result = reveal(first, second, args.points, free_bases=free_bases, share=args.share)
    (say_json if args.json else say)(result)
    return 0 if result.ok else 1


def _read_or_warn(args: argparse.Namespace, text: str) -> "Form | Roster | None":
    """Read what is sealed. Any text can be, but a mistake in it cannot be mended later."""
    _purchase_terms(args)  # a faulty price list is an error, not a mistake in the forms
    try:
        return _read(args, text, None)
    except FileError as error:
        for problem in error.problems:
            files.warn(problem.message, args.roster, problem.line)
        return None


def _read(args: argparse.Namespace, text: str, path: str | None) -> "Form | Roster":
    from tabletop_aids.meeting_engagement_builder.army.roster_files import PREGAME_KEYS, read_roster
    from tabletop_aids.meeting_engagement_builder.pregame.forms import read_form

    free_bases, prices = _purchase_terms(args)
    if any(f"{key}:" in normalize_name(text) for key in PREGAME_KEYS):
        return read_form(text, path, free_bases, prices)
    return read_roster(text, path, None, free_bases, prices)


def _purchase_terms(args: argparse.Namespace) -> tuple[int, "Prices | None"]:
    from tabletop_aids.meeting_engagement_builder.army.roster import FREE_BASES
    from tabletop_aids.meeting_engagement_builder.army.units import load_prices

    free_bases = FREE_BASES if args.free_bases is None else args.free_bases
    return free_bases, load_prices(args.file) if args.file else None
