"""Scenarios, shipped or read from a file, and the checks that their decks make a good game."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

import attrs

from tabletop_aids import files
from tabletop_aids.ainsworth_ww2 import cards
from tabletop_aids.ainsworth_ww2.cards import SEATS, AnyCard, CombatCard, CommandCard
from tabletop_aids.display import Block, CardFace, Cards, Panel, Printed, Text
from tabletop_aids.errors import OptionError, Problem, quoted
from tabletop_aids.files.shipped import ShippedFiles
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel.names import join_words, normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_name, is_text

MAX_TARGET = 100_000
MAX_STRIKES = 250_000

Decks: TypeAlias = Mapping[str, Sequence[AnyCard]]

_MATCHUPS = (SEATS, SEATS[::-1])
_AXIS_NATIONS = "German Germans Germany Italian Italians Italy Japanese Japan"
_ALLIED_NATIONS = (
    "Allied Soviet Soviets USSR Russian Russians Russia British Britain UK Commonwealth "
    "American Americans US USA Canadian Canadians Polish Poland"
)
_OWN_NAME = {"omit_default": True}


def _is_side_name(owner: object, field: "attrs.Attribute[str]", value: object) -> None:
    if value != "":
        is_name(owner, field, value)


def _is_card(_: object, field: "attrs.Attribute[object]", value: object) -> None:
    if not isinstance(value, CombatCard | CommandCard):
        raise OptionError(
            f"{field.name} must hold only CombatCard and CommandCard values, not {quoted(value)}"
        )


@attrs.frozen(kw_only=True, repr=False)
class Scenario(Printed):
    """A deck for each side, and the score that wins.

    Attributes:
        name: The title shown above the table and on the reference sheet.
        description: A few words about the scenario, shown with its cards.
        target: The score that wins at once, from 1 to 100,000.
        axis: The Axis deck, of 1 to 1,000 combat and command cards.
        allies: The Allied deck, of 1 to 1,000 combat and command cards.
        axis_name: What people call the Axis side, such as "German". Its seat is still "axis".
        allies_name: What people call the Allied side, such as "Soviet". Its seat is still "allies".

    Raises:
        OptionError: A value is out of range, two cards of one side share a name, or the decks could
            offer more than 250,000 strikes at once.

    Examples:
        >>> from tabletop_aids import ainsworth_ww2 as ainsworth
        >>> rifles = ainsworth.CombatCard("Rifles", attack=2, defence=[2, 2, 2], copies=4)
        >>> advance = ainsworth.CommandCard("Advance", command=3)
        >>> patrol = ainsworth.Scenario(target=6, axis=[rifles, advance], allies=[rifles])
        >>> [problem.rule for problem in patrol.check()]
        ['no-commands']
    """

    name: str = attrs.field(
        default="Unnamed scenario", validator=is_name, metadata={"headers": ("title", "scenario")}
    )
    description: str = attrs.field(default="", validator=is_text)
    target: int = attrs.field(validator=Whole(1, MAX_TARGET))
    axis_name: str = attrs.field(default="", validator=_is_side_name, metadata=_OWN_NAME)
    allies_name: str = attrs.field(default="", validator=_is_side_name, metadata=_OWN_NAME)
    axis: tuple[AnyCard, ...] = attrs.field(
        converter=as_tuple,
        validator=each(_is_card, least=1),
        metadata={"named_by": "axis_name", "known_as": _AXIS_NATIONS.split()},
    )
    allies: tuple[AnyCard, ...] = attrs.field(
        converter=as_tuple,
        validator=each(_is_card, least=1),
        metadata={"named_by": "allies_name", "known_as": _ALLIED_NATIONS.split()},
    )

    def __attrs_post_init__(self) -> None:
        for side, enemy in _MATCHUPS:
            check_named_lists(self, side)
            name = self.side_name(side)
            if normalize_name(name) in (enemy, normalize_name(self.side_name(enemy))):
                raise OptionError(f"{quoted(name)} cannot be the name of both sides")
        check_strike_count(self.decks, self.target, spotted_score=True)

    @property
    def decks(self) -> dict[str, tuple[AnyCard, ...]]:
        """Each side's deck, by its seat."""
        return dict(zip(SEATS, (self.axis, self.allies), strict=True))

    def side_name(self, seat: str) -> str:
        """Give what people call a side: its own name, or else "Axis" or "Allies".

        Args:
            seat: "axis" or "allies".
        """
        return {"axis": self.axis_name, "allies": self.allies_name}.get(seat) or seat.title()

    def check(self) -> tuple[Problem, ...]:
        """List what would spoil a game. A scenario with problems can still be played.

        It finds each card that cannot be defeated, each side that cannot reach the target, and each
        deck without a command card.
        """
        return tuple(_problems(self))

    def panel(self) -> Panel:
        """Describe the decks for the terminal and the notebook."""
        blocks: list[Block] = [Text(self.description)] if self.description else []
        for side, deck in self.decks.items():
            faces = [_counted_face(card, side, self.side_name(side)) for card in deck]
            size = pluralize(sum(card.copies for card in deck), "card")
            blocks.append(Cards(f"{self.side_name(side)}, {size}", tuple(faces)))
        blocks += [Text(problem.message, "warning") for problem in self.check()]
        return Panel(self.name, tuple(blocks), f"target {self.target}")

    def __repr__(self) -> str:
        axis, allies = len(cards.every_copy(self.axis)), len(cards.every_copy(self.allies))
        return f"<Scenario {self.name!r}: {axis} against {allies} cards, target {self.target}>"


def _counted_face(card: AnyCard, side: str, name: str) -> CardFace:
    copies = pluralize(card.copies, "copy", "copies")
    note = f"{card.note} ({copies})" if card.note else copies
    return attrs.evolve(card.face(side, name), note=note)


def _read(text: str, path: files.StrPath | None) -> Scenario:
    loaded = files.loads_card_list(Scenario, text, path)
    for problem in loaded.check():
        files.warn(problem.message, path)
    return loaded


_SHIPPED = ShippedFiles("ainsworth_ww2", ("bocage", "desert-armour", "winter-offensive"), _read)


def scenario(name: str | None = None) -> Scenario:
    """Give a shipped scenario, for `Rules(scenario=...)`. We made them up; none is the author's.

    Args:
        name: One of the names that `scenarios` lists. The default is "bocage".

    Raises:
        OptionError: No shipped scenario has that name.

    Examples:
        >>> from tabletop_aids import ainsworth_ww2 as ainsworth
        >>> ainsworth.scenario("desert-armour")
        <Scenario 'Desert armour': 22 against 22 cards, target 19>
    """
    return _SHIPPED.load(name)


def scenarios() -> tuple[str, ...]:
    """List the names of the shipped scenarios, the default first."""
    return _SHIPPED.names


SCENARIO_FILE = files.FileKind(
    name="ainsworth-scenario",
    description="the decks and target of Ainsworth's WW2 card game",
    loads=_read,
    template=_SHIPPED.template,
    shape=Scenario,
    to_csv=functools.partial(files.card_list_as_csv, Scenario, by="side"),
    option="scenario",
    problems=Scenario.check,
    examples=_SHIPPED.texts,
)
load_scenario, loads_scenario = files.loaders(
    __name__,
    "scenario",
    Scenario,
    SCENARIO_FILE,
    note="Each problem that `Scenario.check` finds is given as a `FileWarning`.",
)


def _problems(scenario: Scenario) -> Iterator[Problem]:
    """Give the problems that would spoil a game, first for one side and then for the other."""
    decks, target = scenario.decks, scenario.target
    for side, enemy in _MATCHUPS:
        deck, name = decks[side], scenario.side_name(side)
        enemy_attacks = Counter(card.attack for card in _units(decks, enemy))
        for card in cards.combat_cards(deck):
            needed = Counter(card.defence)
            lacking = [
                f"{pluralize(needed[number], 'card')} of attack {number} "
                f"(the {scenario.side_name(enemy)} deck has {enemy_attacks[number] or 'none'})"
                for number in needed - enemy_attacks
            ]
            if lacking:
                message = f"the {name} card {card.name} cannot be defeated"
                yield Problem("undefeatable", f"{message}: that takes {join_words(lacking)}")
        total = sum(card.attack for card in _units(decks, side))
        if total < target:
            message = f"{name} cannot reach the target of {target}: the whole deck scores {total}"
            yield Problem("target-out-of-reach", message)
        if len(cards.combat_cards(deck)) == len(deck):
            message = f"the {name} deck has no command card, so it can never attack or spot"
            yield Problem("no-commands", message)


def check_strike_count(decks: Decks, target: int, *, spotted_score: bool) -> None:
    """Refuse decks that might offer more strikes at once than could be listed."""
    # While every placed card scores, a side has less than the target on the table.
    room = target - 1 if spotted_score else math.inf
    for side, enemy in _MATCHUPS:
        attacks = Counter(card.attack for card in _units(decks, side))
        targets = [(_most_ways(attacks, each, room), each.attack) for each in _units(decks, enemy)]
        if _most_strikes(targets, room) > MAX_STRIKES:
            remedy = "a lower target" if spotted_score else "spotted_score=True"
            raise OptionError(
                f"with these decks, {side} could have more strikes to choose from than the limit "
                f"of {MAX_STRIKES:,}; use fewer cards of each attack number, or {remedy}"
            )


def _most_ways(attacks: Counter[int], target: CombatCard, room: float) -> float:
    """Bound the strikes on one target, by cards whose attacks add up to `room` at most."""
    by_copies, by_room = 1, 1.0
    for number, count in Counter(target.defence).items():
        by_copies *= math.comb(int(min(attacks[number], room / number)), count)
        # The product is greatest when each of the three numbers has a third of the room.
        by_room *= (count * room / (cards.DEFENCE_NUMBERS * number)) ** count / math.factorial(
            count
        )
    return min(by_copies, by_room)


def _most_strikes(targets: list[tuple[float, int]], room: float) -> float:
    """Fill the enemy's room with the targets that give most ways for their attack."""
    total = 0.0
    for ways, attack in sorted(targets, key=lambda target: -target[0] / target[1]):
        total += ways * min(1, room / attack)
        room = max(0, room - attack)
    return total


def _units(decks: Decks, side: str) -> list[CombatCard]:
    return cards.combat_cards(cards.every_copy(decks[side]))
