"""`tabletop-aids roster`. `check` serves any game; the other tasks are Meeting Engagement's."""

import argparse
from typing import TYPE_CHECKING, Any, cast

import attrs

from tabletop_aids import files
from tabletop_aids.aids.aid import find_aid
from tabletop_aids.cli.common import rules_named, say_result, setting
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import FileError, OptionError
from tabletop_aids.files.text import read_bytes
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.rosters import check_roster, rules_for_roster
from tabletop_aids.rosters.format import style_of

if TYPE_CHECKING:  # each task imports only what it needs, so that `check` starts quickly
    from tabletop_aids.meeting_engagement_builder.army.roster import Roster
    from tabletop_aids.meeting_engagement_builder.pregame.forms import Form
    from tabletop_aids.meeting_engagement_builder.rules import Rules

_GO_ON = "To keep the score from here, add --play --initiative NATION --save meeting.json"
_OPTIONS = ("points", "nation", "army_type", "free_bases")
_NATIONS = ("american", "german")
_TASKS = {
    "check": "print a roster's bill and problems; exit 0 if legal, 1 if not",
    "best": "find the legal Meeting Engagement roster of the highest value",
    "seal": "for play by mail, make a hash that commits you to your forms without showing them",
    "verify": "check that these are the forms that were sealed; exit 0 if so, 1 if not",
    "reveal": "check both armies, run both drafts and go on to play; exit 1 if an army is illegal",
}


def add_arguments(parser: Parser) -> None:
    commands = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    parsers = [commands.add_parser(name, help=t, description=t) for name, t in _TASKS.items()]
    check, best, seal, verify, reveal = everyone = [each.add_argument for each in parsers]
    many: dict[str, Any] = {"action": "append", "default": []}
    for add in (check, seal, verify):
        add("roster", metavar="FILE", help="the roster or forms, as YAML, CSV or text")
    for add in everyone:
        add("--free-bases", type=int, help="Meeting Engagement's free squad bases (default: 10)")
        add("--file", help="a file of your own price lists, objectives or unit types", **many)
        add("--set", metavar="OPTION=VALUE", help="change an option", **many)
        add("--json", action="store_true", help="print JSON instead")

    check("--points", type=int, help="the points to spend (default: 90, or 36 in Combat Cards)")
    check("--nation", help="american or german, if the file does not show it")
    check("--army-type", help="the Combat Cards army type, if the file does not show it")
    check("--ruleset", help="meeting or combat-cards, if the units do not show it")

    pairs: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    best("--nation", required=True, help="american or german")
    best("--points", type=int, help="the points to spend (default: 90)")
    best("--value", metavar="UNIT=WEIGHT", help="what units are worth to you; others, 0", **pairs)
    best("--at-least", metavar="UNIT=COUNT", help="units that the roster must have", **pairs)
    best("--save", metavar="FILE", help="also write the roster to a .yaml, .csv or .txt file")
    add_force_argument(commands.choices["best"])

    seal("--points", type=int, help="refuse an army that is illegal at this budget")
    verify("--hash", required=True, help="the hash that your opponent sent first")
    verify("--salt", required=True, help="the salt that your opponent sent with the forms")

    reveal("forms", nargs=2, metavar="FILE", help="each side's forms, in either order")
    reveal("--points", type=int, help="the Build Points that the die gave; required")
    reveal("--share", action="store_true", help="share a deck that both gave the same number")
    reveal("--play", action="store_true", help="go straight on to keep the score, with real dice")
    reveal("--initiative", type=str.lower, choices=_NATIONS, help="who has it in round 1")
    reveal("--save", metavar="FILE", help="save the game, for `tabletop-aids play --resume FILE`")


def run(args: argparse.Namespace) -> int:
    if args.task == "check":
        return _check(args)
    changes = [f"free_bases={args.free_bases}"] * (args.free_bases is not None)
    rules = cast("Rules", rules_named("meeting", [*args.set, *changes], args.file))
    tasks = {"best": _best, "seal": _seal, "verify": _verify, "reveal": _reveal}
    return tasks[args.task](args, rules)


def _check(args: argparse.Namespace) -> int:
    text, name = files.read_document(args.roster), args.ruleset
    options = {key: value for key in _OPTIONS if (value := getattr(args, key)) is not None}
    if name is None:
        data = [(files.read_document(path), path) for path in args.file]
        name = rules_for_roster(text, args.roster, options, data=data).name
    rules = rules_named(name, args.set, args.file)
    result = check_roster(text, args.roster, rules=rules, **options)
    say_result(args, result)
    return 0 if result.ok else 1


def _best(args: argparse.Namespace, rules: "Rules") -> int:
    from tabletop_aids.meeting_engagement_builder.army.roster import Roster

    wishes = {key: [list(setting(p)) for p in getattr(args, key)] for key in ("value", "at_least")}
    best = find_aid(rules, "best").run({"nation": args.nation, "points": args.points, **wishes})
    if args.save:
        roster = Roster(args.nation, best.data["units"], prices=rules.prices)
        # A roster that we wrote looks like one that was typed, so only this very one is ours.
        data = roster.dumps(style_of(args.save)).encode()
        check_output(args.save, args, lambda file: read_bytes(file, len(data)) == data)
        roster.save(args.save)
    say_result(args, best)
    return 0


def _seal(args: argparse.Namespace, rules: "Rules") -> int:
    """Refuse an army that is illegal at `--points`. Without a budget, only warn of problems."""
    from tabletop_aids.meeting_engagement_builder.army.roster import Roster, highest_budget
    from tabletop_aids.meeting_engagement_builder.pregame.sealing import seal

    text, strict = files.read_document(args.roster), args.points is not None
    if read := _read(text, args.roster, rules, strict=strict):
        points = args.points if strict else highest_budget()
        roster = read if isinstance(read, Roster) else read.roster
        check = roster.check(points, free_bases=rules.free_bases)
        if strict and not check.ok:
            say_result(
                args, check, f"{check}\n\nNot sealed: the army is illegal at {points} points."
            )
            return 1
        for fault in check.problems:
            files.warn(f"the army is illegal even with {points} Build Points: {fault}", args.roster)
    made = seal(text)
    later = "Keep this, and send it with the file once you have your opponent's hash"
    say_result(args, made, f"Send this now:\n  hash: {made.hash}\n{later}:\n  salt: {made.salt}")
    return 0


def _verify(args: argparse.Namespace, rules: "Rules") -> int:
    from tabletop_aids.meeting_engagement_builder.pregame.sealing import verify

    text = files.read_document(args.roster)
    ok = verify(text, args.hash, args.salt)
    read = _read(text, args.roster, rules, strict=False) if ok else None
    verified = "Verified: these are the forms that were sealed." + (f"\n\n{read}" if read else "")
    refuted = "Not verified: the file or the salt is not what was sealed."
    say_result(args, {"ok": ok, "forms": read}, verified if ok else refuted)
    return 0 if ok else 1


def _reveal(args: argparse.Namespace, rules: "Rules") -> int:
    from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS
    from tabletop_aids.meeting_engagement_builder.position import position_after
    from tabletop_aids.meeting_engagement_builder.pregame import forms, reveal

    if args.points is None:
        raise OptionError(
            "give the Build Points that you rolled before writing the forms, as in --points 100: "
            "a 1 gives 70, a 2 or 3 gives 90, a 4 or 5 gives 100, and a 6 gives 120"
        )
    check_whole("--points", args.points, 0, MAX_POINTS)
    if (goes_on := args.play or args.save) and not args.initiative:
        raise OptionError("say who won the roll for the initiative, as in --initiative german")
    rules = attrs.evolve(rules, share=args.share or rules.share)
    free_bases, prices = rules.free_bases, rules.prices
    first, second = (forms.read_form(files.read_text(p), p, free_bases, prices) for p in args.forms)
    result = reveal.reveal(first, second, args.points, free_bases=free_bases, share=rules.share)
    say_result(args, result, f"{result}\n\n{_GO_ON}" if result.ok and not goes_on else result)
    if result.ok and goes_on:
        position = position_after((first, second), args.points, args.initiative)
        return _keep_score(args, attrs.evolve(rules, position=position))
    return 0 if result.ok else 1


def _keep_score(args: argparse.Namespace, rules: "Rules") -> int:
    from tabletop_aids.cli.autosave import Autosave
    from tabletop_aids.cli.terminal import Terminal
    from tabletop_aids.play.game import Game
    from tabletop_aids.room.room import Room

    game = Game(rules, manual=True)
    room, autosave = Room(game, {}), Autosave(game)
    if args.save:
        autosave.save_as(args.save)
    return Terminal(room, autosave).run() if args.play else 0


def _read(text: str, path: str, rules: "Rules", *, strict: bool) -> "Form | Roster | None":
    """Read what is sealed. Any text can be, but a mistake in it cannot be mended later."""
    from tabletop_aids.meeting_engagement_builder.pregame.forms import read_form_or_roster

    try:
        return read_form_or_roster(text, path, rules.free_bases, rules.prices)
    except FileError as error:
        if strict:
            raise
        for problem in error.problems:
            files.warn(problem.message, path, problem.line)
        return None
