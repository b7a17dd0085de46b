"""`tabletop-aids hint`."""

import argparse
import json
from collections.abc import Sequence
from typing import Any

import attrs

from tabletop_aids.analysis.bots.search import hint
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say_result, setting
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import ruleset_class
from tabletop_aids.display import to_text
from tabletop_aids.errors import NotationError, OptionError, quoted
from tabletop_aids.files import option_fields, to_data
from tabletop_aids.files.options import read_as
from tabletop_aids.files.typed import introspection
from tabletop_aids.kernel.names import Names, abbreviations
from tabletop_aids.kernel.pending import Decision
from tabletop_aids.play.game import Game
from tabletop_aids.play.sources import origin
from tabletop_aids.room.wording import block_for_people, read_with_seat_names


def add_arguments(parser: Parser) -> None:
    add_rules_arguments(parser)
    position = parser.add_argument(
        "position",
        nargs="+",
        default=[],
        help="a position's file, or its fields with shortened names, such as to=z front=mine,ninth "
        "z.cap=9 z.hand=red army,adv k.hand=4",
    )
    position.required = False  # with nargs="*", older Pythons refuse a position that follows a flag
    parser.add_argument("--seat", help="who wants the hint, if several seats may act")
    parser.add_number("--playouts", "how many games to imagine; more gives a surer hint")
    parser.add_number("--seed", "deal the cards in plain sight that the position does not name")
    parser.add_flag("--json", "print the hint as JSON")


def run(args: argparse.Namespace) -> int:
    kind = ruleset_class(args.ruleset)
    if (shape := option_fields(kind).get("position")) is None:
        raise OptionError(f"{kind.name} has no positions")
    words = list(args.position)
    with abbreviations():
        if len(words) == 1 and "=" not in words[0]:
            args.file += words
        elif words:
            args.set.append(f"position={json.dumps(_fields(shape, words), ensure_ascii=False)}")
        rules: Any = rules_from(args)
        if rules.position is None:
            raise OptionError("give a position's file or its fields; `--help` shows how")
        game = Game(rules, seed=args.seed or 0, manual=False)
        seat = _seat(game, args)
        # Shortened names are slow to look up, and every imagined game would do that again.
        game = Game(attrs.evolve(rules, position=game.position(seat)), seed=0, manual=False)
    advice = hint(game, seat=seat, playouts=args.playouts)
    panels = (block_for_people(game, each.panel()) for each in (game.view(seat), advice))
    say_result(args, advice, "\n\n".join(map(to_text, panels)))
    return 0


def _seat(game: Game[Any], args: argparse.Namespace) -> str:
    """Give the seat that is to act, and refuse to advise it on cards that were made up."""
    if not isinstance(pending := game.pending, Decision):
        raise OptionError(f"the game is already over: {pending}")
    if args.seat is None and pending.seats[1:]:
        raise OptionError(f"there are {pending}, so choose one with --seat")
    seats = Names.of("seat", game.rules.seats)
    seat = read_with_seat_names(game.rules, seats.__getitem__, args.seat or pending.seats[0])
    if seat not in pending.seats:
        raise OptionError(f"this position has {pending}, so {seat} has no move to choose")
    for step in game.log if args.seed is None else ():
        if step.source and (step.seat in (None, seat) or not game.rules.hidden):
            raise OptionError(
                f"the position leaves to chance something that {seat} can see "
                f"({origin(game.rules, step.source, step.seat)}). Name it, or deal it with --seed"
            )
    return seat


def _fields(shape: Any, words: Sequence[str]) -> dict[str, Any]:
    """Read words such as `z.hand=red army,adv` as plain data. One with no `=` continues a value."""
    entries: list[str] = []
    for word in " ".join(words).split():
        entries.append(word if "=" in word or not entries else f"{entries.pop()} {word}")
    data: dict[str, Any] = {}
    for key, text in map(setting, entries):
        holder, kind, path = data, shape, list[str]()
        for part in key.split("."):
            holder = holder.setdefault(path[-1], {}) if path else holder
            name, kind = _field(kind, part)
            path.append(name)
            if not isinstance(holder, dict):
                raise OptionError(f"{'.'.join(path[:-1])} is given twice")
        if path[-1] in holder:
            raise OptionError(f"{'.'.join(path)} is given twice")
        if introspection.is_choice(kind):
            text = Names.of(path[-1], (str(c) for c, _ in introspection.choices_of(kind)))[text]
        holder[path[-1]] = to_data(read_as(kind, ".".join(path), text))
    return data


def _field(kind: Any, typed: str) -> tuple[str, Any]:
    """Give the name and the type of the part of `kind` that a shortened key stands for."""
    for member in introspection.members_of(kind):
        if fields := option_fields(member):
            starts = [name for name in fields if name.startswith(typed.lower())]
            name = starts[0] if len(starts) == 1 else Names.of("field", fields)[typed]
            return name, fields[name]
        if introspection.is_mapping(member):
            return typed, introspection.key_and_value_of(member)[1]
    raise NotationError(f"there is no field {quoted(typed)} inside a single value")
