"""The host's page. It shows no hidden card, so one of the players can be the host."""

import io
from collections.abc import Iterable, Mapping
from types import NoneType
from urllib.parse import urlsplit

import segno

from tabletop_aids.adapters.engine.catalogue import Catalogue
from tabletop_aids.adapters.screen.tags import select
from tabletop_aids.adapters.web.addresses import LOOPBACK_NAMES, ONLY_HERE
from tabletop_aids.adapters.web.folder import GameFolder
from tabletop_aids.adapters.web.game_file import REFEREE, SPECTATOR, seat_holder
from tabletop_aids.adapters.web.links import Link
from tabletop_aids.adapters.web.pages import page
from tabletop_aids.adapters.web.served_game import ServedGame
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.files import option_fields, to_data
from tabletop_aids.files.typed.introspection import choices_of, is_choice, members_of
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.house.naming import house_rules_note
from tabletop_aids.play.options import file_kinds, simple_options
from tabletop_aids.room.seating import HUMAN, BotsBySeat, players


def host_page(folder: GameFolder, forms: Content, base: str) -> str:
    """Write the page, with the `start_forms`. `base` is the start of the links that it shows."""
    games = [_game(served, base, is_open=not index) for index, served in enumerate(folder.games)]
    skipped = f"The server could not open {join_words(folder.skipped)}. Its terminal says why."
    main = tag(
        "main",
        tag("header", tag("h1", "Games"), tag("a", "Start a game", href="#start", class_="button")),
        _note(ONLY_HERE) if urlsplit(base).hostname in LOOPBACK_NAMES else None,
        games or tag("p", "There is no game in this folder yet."),
        _note(skipped) if folder.skipped else None,
        tag("h2", "Start a game", id="start"),
        forms,
        class_="host",
    )
    return page("Host", "/static/host.js", main)


def standings(folder: GameFolder) -> dict[str, dict[str, str]]:
    """Give the parts of the page that change by themselves, under each game's key."""
    return {
        each.links[SPECTATOR].token: each.standing()._asdict() | {"trouble": each.trouble or ""}
        for each in folder.games
    }


def start_forms(catalogue: Catalogue) -> list[Markup]:
    """Write a form for each ruleset, which starts a game of it."""
    return [_start_form(rules, catalogue.house_rules) for rules in catalogue.defaults()]


def qr_code(url: str) -> bytes:
    """Draw a link as an SVG picture for a phone's camera."""
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def _game(served: ServedGame, base: str, *, is_open: bool) -> Markup:
    name, game = served.file.path.stem, served.links[SPECTATOR].token
    people = (seat_holder(seat) for seat in served.rules.seats if seat not in served.bots)
    links = [_link(served, served.links[holder], base) for holder in (*people, SPECTATOR)]
    referee = f"/play/{served.links[REFEREE].token}"
    line, score = served.standing()
    warning = f"The links of {name} will stop working, and its save will move to 'closed'."
    heading = tag("b", name), " ", tag("small", line, class_="line")
    return tag(
        "details",
        tag("summary", heading, tag("div", Markup(score), class_="score")),
        tag("p", served.trouble, class_="trouble", hidden=None if served.trouble else ""),
        tag("p", note) if (note := house_rules_note(served.rules)) else None,
        tag("div", links, class_="links"),
        _form({"do": "seat", "game": game}, "Change seats", _seats(served.rules, served.bots)),
        tag(
            "footer",
            tag("a", "Referee's controls", href=referee, class_="button"),
            tag("small", "Take back or correct a move, adjust the game or end it."),
            _form({"do": "put away", "game": game}, "Put this game away", confirm=warning),
        ),
        open="" if is_open or served.trouble else None,
        data_game=game,
    )


def _link(served: ServedGame, link: Link, base: str) -> Markup:
    path = f"/play/{link.token}"
    use = "only watches" if served.only_watches(link) else "scan to play"
    picture = tag("img", src=f"{path}/qr.svg", alt=f"QR code for {link.name}", loading="lazy")
    holder = tag("span", tag("b", link.name), " ", tag("small", use))
    address = tag("a", base + path, href=base + path)
    return tag("figure", picture, tag("figcaption", holder, address))


def _start_form(rules: AnyRules, house_rules: Iterable[str]) -> Markup:
    scenarios = [name for kind in file_kinds(rules) if kind.option for name in kind.examples()]
    types = option_fields(type(rules))
    options = [_option(name, types[name], value) for name, value in simple_options(rules).items()]
    for seat in rules.seats if rules.hidden else ():
        options.append(_box(f"unseen {seat}", f"Use real cards, and never ask for {seat}'s hand"))
    choices = {name: name or "the usual one" for name in ("", *scenarios)}
    fields = (
        _seats(rules, {}),
        _select("scenario", "scenario", choices) if scenarios[1:] else None,
        _box("manual", "Type in real cards and dice"),
        [_box(f"house rule {name}", f"Use the house rule {name}") for name in house_rules],
        tag("details", tag("summary", "Options"), tag("div", options)),
    )
    form = _form({"do": "start", "ruleset": rules.name}, "Start", fields)
    return tag("details", tag("summary", tag("b", _title(rules.name))), form)


def _title(name: str) -> str:
    """Write `ainsworth_ww2` as "Ainsworth WW2", and `battle_of_berlin` as "Battle of Berlin"."""
    words = (word.title() if word.isalpha() else word.upper() for word in name.split("_"))
    return " ".join(words).replace(" Of ", " of ")


def _seats(rules: AnyRules, bots: BotsBySeat) -> Content:
    names = {name: "a person" if name == HUMAN else f"the bot {name}" for name in players(rules)}
    return [_select(s, f"seat {s}", names, str(bots.get(s, HUMAN))) for s in rules.seats]


def _option(name: str, kind: object, default: object) -> Markup:
    """Write a field that starts empty, so that it does not override a scenario's own value."""
    label, field = name.replace("_", " "), f"option {name}"
    members = [each for each in members_of(kind) if each is not NoneType]
    if isinstance(default, bool):
        usual = f"usually {'yes' if default else 'no'}"
        return _select(label, field, {"": usual, "true": "yes", "false": "no"})
    if all(map(is_choice, members)):
        words = [str(word) for each in members for word, _ in choices_of(each)]
        choices = {"": f"usually {to_data(default) or 'none'}"} | {word: word for word in words}
        return _select(label, field, {k: v.replace("_", " ") for k, v in choices.items()})
    usual = "" if default is None else str(default)
    return tag("label", label, tag("input", name=field, placeholder=usual))


def _select(label: str, name: str, choices: Mapping[str, str], chosen: str = "") -> Markup:
    return tag("label", label, select(name, choices, chosen))


def _box(name: str, label: str) -> Markup:
    return tag("label", tag("input", type="checkbox", name=name), label, class_="box")


def _note(text: str) -> Markup:
    return tag("p", text, class_="note")


def _form(
    fixed: Mapping[str, str], button: str, fields: Content = None, confirm: str | None = None
) -> Markup:
    hidden = (tag("input", type="hidden", name=name, value=value) for name, value in fixed.items())
    return tag("form", hidden, fields, tag("button", button), data_confirm=confirm)
