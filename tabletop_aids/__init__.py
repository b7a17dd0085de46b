"""Five tabletop rulesets as working rules on one deck, dice and turn kernel.

Each game is a subpackage with a `Rules` class, and `Game` plays any of them. `rulesets()` lists
their names. `Dice` and `Deck` work without a game, and `simulate` lets bots play many games. The
manual starts at docs/index.md.

Examples:
    >>> import tabletop_aids as ta
    >>> from tabletop_aids import battle_of_berlin as berlin
    >>> game = ta.Game(berlin.Rules(), seed=7)
    >>> game.play("discard Highway")
    >>> print(game.events()[-1])
    zhukov discards Highway.
    >>> ta.Dice("2d6").odds().at_least(10)
    Fraction(1, 6)
"""

import ast
import importlib
import pkgutil

__version__ = "0.2.0"

# The stub lists each public name with its module. It is imported on first use, so that
# `import tabletop_aids` stays quick.
_MODULES = {
    alias.name: str(node.module)
    for node in ast.parse(pkgutil.get_data(__name__, "__init__.pyi") or b"").body
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}
__all__ = sorted(_MODULES, key=lambda name: (not name.isupper(), name))


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if _MODULES[name] == __name__:
        return importlib.import_module(f"{__name__}.{name}")
    value = globals()[name] = getattr(importlib.import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
