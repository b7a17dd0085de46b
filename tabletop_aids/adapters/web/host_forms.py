"""What the forms of the host's page do."""

import asyncio
from collections.abc import Mapping

from tabletop_aids.adapters.web.folder import GameFolder
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.play.options import examples, make_rules
from tabletop_aids.room.seating import choose_bots, remember_bots

Form = Mapping[str, str]


async def obey(folder: GameFolder, form: Form) -> None:
    """Do what one of the page's forms asks. Its names are looked up, and never used as paths."""
    if form.get("do") == "start":
        game = await asyncio.to_thread(_new_game, folder, form)
        (await asyncio.to_thread(folder.add, game)).start()
        return
    # A form names its game by a token, since a file's name may have passed to a newer game.
    if (found := folder.find(form.get("game", ""))) is None:
        raise OptionError("that game has been put away, so reload this page")
    served, _ = found
    if form.get("do") == "seat":
        await served.seat(_prefixed(form, "seat "))
    elif form.get("do") == "put away":
        await folder.put_away(served)
    else:
        raise OptionError(f"the host's page cannot do {quoted(form.get('do'))}")


def _new_game(folder: GameFolder, form: Form) -> Game[AnyRules]:
    kind, scenario = folder.catalogue.find(form.get("ruleset", "")), form.get("scenario")
    texts = [examples(kind()).option(scenario)[1]] if scenario else []
    rules = make_rules(kind, settings=_prefixed(form, "option ").items(), texts=texts)
    house_rules: dict[str, Form] = {name: {} for name in _prefixed(form, "house rule ")}
    rules = folder.catalogue.add_house_rules(rules, house_rules)
    unseen = _prefixed(form, "unseen ")
    game = Game(rules, manual=bool(form.get("manual") or unseen) or None, unseen=unseen)
    remember_bots(game, choose_bots(game, opponent=_prefixed(form, "seat ")))
    return game


def _prefixed(form: Form, prefix: str) -> dict[str, str]:
    """Give the fields of one kind that are filled in."""
    return {k.removeprefix(prefix): v for k, v in form.items() if k.startswith(prefix) and v}
