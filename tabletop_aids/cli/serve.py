"""`tabletop-aids serve`."""

import argparse
import contextlib
import sys

from tabletop_aids.adapters.web import addresses
from tabletop_aids.adapters.web.folder import GameFolder
from tabletop_aids.adapters.web.game_file import SPECTATOR, seat_holder
from tabletop_aids.adapters.web.served_game import ServedGame
from tabletop_aids.cli.common import rules_from, say
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.play import add_game_arguments, new_game
from tabletop_aids.cli.user_code import house_rule_class, ruleset_class
from tabletop_aids.errors import OptionError, require
from tabletop_aids.files import resolve_path, warn
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.game import Game
from tabletop_aids.room.seating import HUMAN, choose_bots, remember_bots

_PLAY_FLAGS = ("vs", "seat", "seed", "manual", "table", "unseen")


def add_arguments(parser: Parser) -> None:
    parser.epilog = "Without a ruleset, it serves just the games that are in the folder."
    add_game_arguments(parser, default_vs=HUMAN)
    parser.add_flag("--aids", "serve the ruleset's calculators alone, with no game")
    parser.add_list(
        "--ruleset",
        "FILE.py:Class",
        "a ruleset of your own that games in the folder may use",
        dest="own_rulesets",
    )
    parser.add_argument("--folder", default="games", help="where games are saved (default: games)")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="where to listen (default: this machine only); 0.0.0.0 lets in phones on your network",
    )
    parser.add_number("--port", "0 picks a free one", default=8000)


def run(args: argparse.Namespace) -> int:
    for module in ("starlette", "uvicorn", "segno"):
        require(module, "web", "serving games")
    from tabletop_aids.adapters.web.server import listen, serve

    if args.aids:
        return _serve_aids(args)
    game = _game(args)
    with listen(args.host, args.port) as listener, contextlib.closing(_folder(args)) as folder:
        hosts = _hosts(args.host, listener.getsockname()[0])
        base = addresses.base_url(hosts[0], listener.getsockname()[1])
        if game is not None:
            _say_links(folder.add(game), base)
        else:
            for served in folder.games:
                say(f"{served.file.path.name} ({served.status})")
                _say_links(served, base)
        say(f"host: {base}/host/{folder.host_token}")
        if game is not None and folder.games[1:]:
            say("The earlier games in the folder are served too. The host's page has their links.")
        _say_ready(hosts, f"Every move is saved in {folder.path}. ")
        serve(folder, listener, hosts)
    return 0


def _serve_aids(args: argparse.Namespace) -> int:
    from tabletop_aids.adapters.web.served_aids import ServedAids
    from tabletop_aids.adapters.web.server import listen, serve

    if args.ruleset is None:
        raise OptionError("name a ruleset, as in `tabletop-aids serve combat-cards --aids`")
    if given := _given(args, _PLAY_FLAGS):
        raise OptionError(f"--aids starts no game, so drop {given}")
    rules, folder = rules_from(args), resolve_path(args.folder)
    with listen(args.host, args.port) as listener:
        served, hosts = ServedAids(rules, folder), _hosts(args.host, listener.getsockname()[0])
        link = f"{addresses.base_url(hosts[0], listener.getsockname()[1])}/play/{served.link.token}"
        say(f"aids: {link}\nits QR code: {link}/qr.svg")
        _say_ready(hosts, f"The table that you draw is saved in {folder}. " if served.table else "")
        serve(served, listener, hosts)
    return 0


def _say_ready(hosts: list[str], saving: str) -> None:
    if hosts[0] in addresses.LOOPBACK_NAMES and hosts[-1] not in addresses.EVERY_ADDRESS:
        say(addresses.ONLY_HERE)
    say(f"{saving}Press Ctrl-C to stop.")
    sys.stdout.flush()


def _game(args: argparse.Namespace) -> Game[AnyRules] | None:
    if args.ruleset is None:
        if given := _given(args, ("set", "file", *_PLAY_FLAGS)):
            raise OptionError(f"name a ruleset to start a game, or drop {given}")
        return None
    game = new_game(args)
    remember_bots(game, choose_bots(game, args.seat, args.vs or HUMAN))
    return game


def _folder(args: argparse.Namespace) -> GameFolder:
    """Open the folder. Only the command line can name code: no save and no request can."""
    names = [*args.own_rulesets, *([args.ruleset] if args.ruleset else [])]
    rulesets = dict.fromkeys(map(ruleset_class, names))
    house_rules = map(house_rule_class, args.house_rule)
    return GameFolder(args.folder, rulesets=rulesets, house_rules=house_rules)


def _given(args: argparse.Namespace, flags: tuple[str, ...]) -> str:
    values = {f"--{flag}": getattr(args, flag) for flag in flags}
    given = [flag for flag, value in values.items() if value or type(value) in (int, str)]
    return join_words(given) if given else ""


def _hosts(name: str, address: str) -> list[str]:
    """List what the server answers to, with the name for its links first."""
    if address not in addresses.EVERY_ADDRESS:
        return [name, address]
    found = addresses.network_addresses()
    if not found:
        warn("this machine seems to be on no network, so these links work only here")
    elif found[1:]:
        warn(f"if a phone cannot open these links, try {join_words(found[1:], 'or')} in them")
    return [*found, "127.0.0.1", address]


def _say_links(served: ServedGame, base: str) -> None:
    for seat in served.rules.seats:
        if seat in served.bots:
            say(f"{seat}: played by the bot {served.bots[seat]}")
        else:
            say(f"{seat}: {base}/play/{served.links[seat_holder(seat)].token}")
    say(f"spectator: {base}/play/{served.links[SPECTATOR].token}")
