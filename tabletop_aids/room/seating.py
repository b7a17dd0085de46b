"""Who plays each seat, as remembered in `game.meta`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_aids.analysis.bots.lookup import Bots, bot_names, seat_bots, usual_bot
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import warn
from tabletop_aids.kernel.contract import AnyRules, Bot
from tabletop_aids.kernel.names import Names
from tabletop_aids.play.game import Game
from tabletop_aids.room.wording import seat_lookup

HUMAN = "human"
SEATING_KEY = "seating"
_OWN_BOT = "own bot"  # a save holds no code

BotsBySeat = Mapping[str, str | Bot[Any, Any]]


def players(rules: AnyRules) -> Names[str]:
    """List who can take a seat: a person, or one of the bots."""
    return Names.of("player", (HUMAN, *bot_names(rules)))


def choose_bots(
    game: Game[AnyRules], seat: str | None = None, opponent: Bots[Any, Any] | None = None
) -> BotsBySeat:
    """Seat the bots for a person who has asked for a `seat` and an `opponent`, or has not.

    What is left out is as the game remembers it. Failing that, the person takes the first seat
    that is not unseen, against the usual bot, or against people if the game is at a real table.
    `opponent` may also be a mapping or a list that names the player of each seat.
    """
    rules, kept = game.rules, remembered_bots(game)
    mine = None if seat is None else seat_lookup(rules).option(seat)
    if opponent is None and mine is None and kept is not None:
        opponent = kept
    elif opponent is None:
        at_table = rules.refereed or game.manual.difference(rules.table_sources)
        usual = HUMAN if at_table else usual_bot(rules)
        opponent = usual if kept is None else next(iter(kept.values()), HUMAN)
    if isinstance(opponent, str) or not isinstance(opponent, Mapping | Sequence):
        first = mine or min(rules.seats, key=lambda s: (s in game.unseen, s in (kept or ())))
        opponent = {each: opponent for each in rules.seats if each != first}
    elif isinstance(opponent, Sequence):
        opponent = seat_bots(rules, opponent)
    bots = checked_bots(game, opponent)
    if mine in bots or len(bots) == len(rules.seats):
        raise OptionError(f"bots must leave {mine or 'a seat'} for a person to play")
    return bots


def checked_bots(game: Game[AnyRules], bots: BotsBySeat) -> dict[str, str | Bot[Any, Any]]:
    """Spell the seats and the bots properly, and leave out the seats that are named as human."""
    if not isinstance(bots, Mapping):
        raise OptionError(f"bots must map seats to bots, not be {quoted(bots)}")
    names, seats = players(game.rules), seat_lookup(game.rules)
    given = {
        seats.option(seat): names.option(bot) if isinstance(bot, str) else bot
        for seat, bot in bots.items()
    }
    seated = {seat: given[seat] for seat in game.rules.seats if given.get(seat, HUMAN) != HUMAN}
    if unseen := sorted(game.unseen.intersection(seated)):
        raise OptionError(f"a bot cannot play {unseen[0]}, because that seat is unseen")
    return seated


def remembered_bots(game: Game[AnyRules]) -> dict[str, str] | None:
    """Give the bot of each seat that has one, or `None` if the game does not say who plays."""
    if (seating := game.meta.get(SEATING_KEY)) is None or own_bot_seats(game):
        return None
    if (
        isinstance(seating, dict)
        and seating.keys() == set(game.rules.seats)
        and all(player in list(players(game.rules)) for player in seating.values())
        and all(seating[seat] == HUMAN for seat in game.unseen)
    ):
        return {seat: player for seat, player in seating.items() if player != HUMAN}
    warn(
        f'the game\'s meta["{SEATING_KEY}"] is ignored: it must give each seat "{HUMAN}" or the '
        "name of a bot"
    )
    return None


def own_bot_seats(game: Game[AnyRules]) -> list[str]:
    """List the seats that the game remembers as played by a function, which has no name."""
    seating = game.meta.get(SEATING_KEY)
    return [s for s, bot in seating.items() if bot == _OWN_BOT] if isinstance(seating, dict) else []


def remember_bots(game: Game[AnyRules], bots: BotsBySeat) -> None:
    """Note in the game that these bots play these seats, and that people play the others."""
    names = {seat: bot if isinstance(bot, str) else _OWN_BOT for seat, bot in bots.items()}
    game.meta[SEATING_KEY] = {seat: names.get(seat, HUMAN) for seat in game.rules.seats}
