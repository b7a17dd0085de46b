"""`tabletop-aids review`."""

import argparse

from tabletop_aids.analysis.review import review
from tabletop_aids.cli.common import add_save_arguments, save_from, say_result
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import OptionError
from tabletop_aids.files import read_text
from tabletop_aids.files.stored import MAX_STORED_BYTES
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Over
from tabletop_aids.play.game import Game
from tabletop_aids.room.seating import own_bot_seats, remembered_bots
from tabletop_aids.room.wording import seat_lookup


def add_arguments(parser: Parser) -> None:
    parser.add_argument("save", help="a saved game")
    add_save_arguments(parser)
    parser.add_argument(
        "--seat", help="whose moves to judge (default: every seat that a person played)"
    )
    parser.add_number(
        "--playouts", "how many games to imagine for each decision; more finds smaller mistakes"
    )
    parser.add_number("--seed", "imagine other deals of the hidden cards", default=0)
    parser.add_number("--workers", "processes to use", default=1)
    parser.add_flag("--json", "print every decision as JSON")


def run(args: argparse.Namespace) -> int:
    game = save_from(args, read_text(args.save, limit=MAX_STORED_BYTES), args.save)
    options = {"playouts": args.playouts, "seed": args.seed, "workers": args.workers}
    seats = [seat_lookup(game.rules).option(args.seat)] if args.seat else _people(game)
    reviews = [review(game, seat, **options) for seat in seats]
    say_result(args, reviews, "\n\n".join(map(str, reviews)))
    return 0


def _people(game: Game[AnyRules]) -> list[str]:
    others = {*(remembered_bots(game) or ()), *own_bot_seats(game), *game.unseen}
    seats = [seat for seat in game.rules.seats if seat not in others]
    if not seats:
        raise OptionError("no seat of this game can be reviewed, because no person's hand is known")
    if len(seats) > 1 and game.rules.hidden and not isinstance(game.pending, Over):
        raise OptionError(
            "the game is not over, and a review shows hidden cards: choose "
            f"{join_words(seats, 'or')} with --seat"
        )
    return seats
