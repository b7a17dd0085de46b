"""`tabletop-aids play`."""

import argparse

from tabletop_aids.cli.autosave import Autosave
from tabletop_aids.cli.common import add_rules_arguments, rules_from, save_from, say
from tabletop_aids.cli.keyboard import ask, at_a_keyboard
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.terminal import Terminal
from tabletop_aids.errors import OptionError
from tabletop_aids.files import GuardedFile
from tabletop_aids.files.stored import MAX_STORED_BYTES
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.ruleset import house_rules_of
from tabletop_aids.room.room import Room
from tabletop_aids.room.seating import HUMAN, choose_bots, players, remembered_bots
from tabletop_aids.room.wording import seat_lookup


def add_game_arguments(parser: Parser, default_vs: str) -> None:
    """Add the flags that choose a game and its players, which `serve` takes too."""
    add_rules_arguments(parser, optional=True)
    parser.add_text(
        "--vs",
        "OPPONENT",
        "who plays the other seat: human, or the bot greedy, random or search (default: "
        f"{default_vs})",
    )
    parser.add_argument("--seat", help="your seat against a bot (default: the first)")
    parser.add_number("--seed", "a number that fixes the cards and dice, to repeat a game")
    parser.add_flag("--manual", "play with real cards and dice, and type in what comes up")
    parser.add_list(
        "--table", "SOURCE", "type in only this deck or die, and let the program deal the rest"
    )
    parser.add_list("--unseen", "SEAT", "with real cards, never ask for this seat's secret hand")


def add_arguments(parser: Parser) -> None:
    add_game_arguments(parser, "greedy; with real cards, human")
    parser.add_text("--save", "FILE", "save the game in this file after every move")
    parser.add_text(
        "--resume",
        "FILE",
        "go on with a saved game, and keep saving in the same file unless you give --save",
    )


def run(args: argparse.Namespace) -> int:
    file = GuardedFile(args.resume) if args.resume else None
    game = new_game(args) if file is None else _resumed(args, file)
    autosave = Autosave(game, file)
    seat, opponent = args.seat, args.vs
    unknown = args.resume and remembered_bots(game) is None
    try:
        if unknown and at_a_keyboard() and not game.unseen:
            question = "This save does not say who plays. Your opponent"
            opponent = opponent or _ask(question, players(game.rules))
            if opponent != HUMAN:
                seat = seat or _ask("Your seat", Names.of("seat", game.rules.seats))
    except EOFError:
        return 0
    bots, meta = choose_bots(game, seat, opponent), dict(game.meta)
    if args.save:
        autosave.save_as(args.save)
    room = Room(game, bots, before_bot=autosave.update)  # a move is on disk before a bot thinks
    if unknown and not (seat or opponent):  # a mere guess about an older save is not kept
        game.meta = meta
    return Terminal(room, autosave).run()


def _ask(question: str, answers: Names[str]) -> str:
    while True:
        try:
            return answers.option(ask(f"{question} ({join_words(answers, 'or')})? ", list(answers)))
        except OptionError as error:
            say(error)


def new_game(args: argparse.Namespace) -> Game[AnyRules]:
    """Start the game that `add_game_arguments` asked for."""
    if args.ruleset is None:
        raise OptionError("name a ruleset, as in `tabletop-aids play berlin`, or --resume a save")
    rules = rules_from(args)
    table = _sources(rules, args.table)
    manual = args.manual or table or None
    return Game(rules, seed=args.seed, manual=manual, unseen=_seats(rules, args.unseen))


def _sources(rules: AnyRules, names: list[str]) -> set[str]:
    return set(map(Names.of("source", rules.sources).option, names))


def _seats(rules: AnyRules, names: list[str]) -> set[str]:
    return set(map(seat_lookup(rules).option, names))


def _resumed(args: argparse.Namespace, file: GuardedFile) -> Game[AnyRules]:
    if args.set or args.file or args.seed is not None:
        raise OptionError(
            "a save keeps its own options, cards and seed, so leave out --set, --file and --seed"
        )
    game = save_from(args, file.read(MAX_STORED_BYTES), args.resume)
    if len(house_rules_of(game.rules)) < len(set(args.house_rule)):
        raise OptionError("a save keeps its own house rules: give --house-rule only for those")
    if args.manual and game.manual != set(game.rules.sources):
        raise OptionError("this save draws its cards from a seed, so leave out --manual")
    if not _sources(game.rules, args.table) <= game.manual:
        raise OptionError("this save draws that deck or die from a seed, so leave out --table")
    if not _seats(game.rules, args.unseen) <= game.unseen:
        raise OptionError("a save keeps its own unseen seats, so leave out --unseen")
    return game
