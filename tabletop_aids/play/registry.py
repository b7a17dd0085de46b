"""Finding rulesets by name. A ruleset's code is imported only when it is asked for."""

import importlib
import warnings
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, Rules, State, V
from tabletop_aids.kernel.names import Names, normalize_name

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

R = TypeVar("R", bound=AnyRules)
R_co = TypeVar("R_co", bound=AnyRules, covariant=True)

ENTRY_POINT_GROUP = "tabletop_aids.rulesets"


class Shipped(NamedTuple):
    """What is known of a shipped ruleset without the time that it takes to load it.

    The first of its `aliases` is the usual one. `seats` are those under the default options.
    `roster_key` is the heading under which its rosters name their faction, if it has rosters.
    """

    aliases: tuple[str, ...]
    seats: tuple[str, ...]
    roster_key: str | None = None


SHIPPED = {
    "ainsworth_ww2": Shipped(("ainsworth",), ("axis", "allies")),
    "battle_of_berlin": Shipped(("berlin",), ("zhukov", "koniev")),
    "combat_cards_scenario": Shipped(("combat-cards", "cc"), ("blue", "red"), "army_type"),
    "meeting_engagement_builder": Shipped(("meeting",), ("american", "german"), "nation"),
    "surdu_skirmish": Shipped(("surdu",), ("allies", "axis")),
}
ALIASES = {name: shipped.aliases for name, shipped in SHIPPED.items()}


def rulesets() -> tuple[str, ...]:
    """List the names that `ruleset` accepts, without aliases: ours, then other packages'."""
    return (*ALIASES, *_installed())


def ruleset(name: str) -> type[AnyRules]:
    """Find a ruleset's `Rules` class by name. Call it, with any options, to get rules for a `Game`.

    Args:
        name: A name from `rulesets()`, or an alias such as `berlin`. Letter case does not matter.

    Raises:
        OptionError: No ruleset has that name, or its package failed to load.

    Examples:
        >>> import tabletop_aids as ta
        >>> rules = ta.ruleset("berlin")(hand_limit=4)
        >>> rules.name, rules.seats
        ('battle_of_berlin', ('zhukov', 'koniev'))
    """
    if isinstance(name, str):
        for subpackage, aliases in ALIASES.items():
            if _key(name) in map(_key, (subpackage, *aliases)):
                module = importlib.import_module(f"tabletop_aids.{subpackage}")
                return check_ruleset_class(module.Rules)
    installed = _installed()
    known = [*(alias for aliases in ALIASES.values() for alias in aliases), *ALIASES, *installed]
    entry_point = installed[Names.of("ruleset", known).option(name)]
    try:
        return check_ruleset_class(entry_point.load())
    except Exception as error:
        raise OptionError(f"the ruleset {quoted(name)} failed to load: {error}") from error


def default_rules(skip: Container[str] = ()) -> Iterator[AnyRules]:
    """Give every ruleset but those to `skip`, with its defaults. A broken one gives a warning."""
    for name in rulesets():
        if name in skip:
            continue
        try:
            yield ruleset(name)()
        except OptionError as error:
            warnings.warn(str(error), stacklevel=2)


def check_ruleset(rules: R) -> R:
    if not isinstance(rules, Rules):
        raise OptionError(f"rules must be a ruleset, such as berlin.Rules(), not {quoted(rules)}")
    return rules


def check_ruleset_class(kind: object) -> type[AnyRules]:
    if not (isinstance(kind, type) and issubclass(kind, Rules)):
        raise OptionError(f"expected a ruleset's class, such as berlin.Rules, not {quoted(kind)}")
    return kind


def _installed() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points  # slow to import

    taken = {_key(name) for package, aliases in ALIASES.items() for name in (package, *aliases)}
    found = {_key(point.name): point for point in entry_points(group=ENTRY_POINT_GROUP)}
    return {point.name: point for key, point in sorted(found.items()) if key not in taken}


def _key(name: str) -> str:
    return normalize_name(name).replace("_", "").replace("-", "")


class RulesOf(Protocol[R_co, V, A]):
    """Any `Rules`, seen so that a type checker learns both their class and which bots fit them."""

    def for_version(self, version: int) -> R_co | None:
        """Give rules of the same class."""

    def start(self) -> State[A, V, Any]:
        """Give a state, whose views and actions a bot must take."""
