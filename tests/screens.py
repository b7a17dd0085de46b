"""Using the play screen without a browser, by sending what its buttons and forms would send."""

import html
import json
import re

import tabletop_aids as ta
from tabletop_aids.adapters.screen import Screen
from tabletop_aids.room.access import Device

_BUTTON = re.compile(r'<(?:button|option) [^>]*data-send="([^"]*)"[^>]*>(.*?)</(?:button|option)>')
_MOVES = ("play", "choose", "tap", "enter", "look", "confirm")


def words(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def _stamp(markup):
    return {"at": re.search(r'data-at="([^"]*)"', markup)[1]}


class User:
    """Somebody in front of a screen: `draw()` gives its markup, and `post` takes a message."""

    def __init__(self, draw, post):
        self.draw, self.post = draw, post

    @property
    def markup(self):
        return html.unescape(self.draw())

    @property
    def text(self):
        return words(self.draw())

    @property
    def buttons(self):
        markup = self.draw()
        stamp, found = _stamp(markup), _BUTTON.findall(markup)
        return {
            words(label.partition("<small")[0]): json.loads(html.unescape(sent)) | stamp
            for sent, label in found
        }

    @property
    def moves(self):
        buttons = self.buttons.items()
        return [label for label, sent in buttons if sent["do"] in _MOVES and label != "Back"]

    @property
    def marks(self):
        return json.loads(html.unescape(re.search(r'data-marks="([^"]*)"', self.draw())[1]))

    def stamped(self, message):
        return message | _stamp(self.draw())

    def send(self, do, **fields):
        self.post(self.stamped({"do": do, **fields}))

    def click(self, *labels):
        for label in labels:
            self.post(self.buttons[label])

    def tap(self, *parts):
        for part in parts:
            self.send("tap", part=part)

    def type(self, line):
        self.send("type", line=line)


def sit(game, seat=None, role="shared", bots=None):
    """Put a user at a screen. One who is alone with bots has asked to see their hand."""
    devices = {"shared": Device(seat), "referee": Device(seat, referee=True)}
    screen = Screen(ta.Room(game, bots or {}), devices.get(role, seat))
    return uncovered(User(screen.html, screen.handle), seat)


def uncovered(user, seat=None):
    for label, sent in user.buttons.items():
        if label == "Show my hand" or (label.startswith("I am ") and sent["seat"] == seat):
            user.post(sent)
    return user


def reporting_control():
    """Play Meeting Engagement until it asks who took which objective."""
    game = ta.Game(ta.ruleset("meeting")(), seed=3)
    ta.play_out(game, dict.fromkeys(game.rules.seats, "greedy"))
    return game


def hand(game, seat):
    return {card.name for card in game.view(seat).hand}
