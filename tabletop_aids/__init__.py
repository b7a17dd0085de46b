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

import importlib
from typing import TYPE_CHECKING

from tabletop_aids.errors import (
    FileError,
    FileWarning,
    IllegalAction,
    MissingExtra,
    NotationError,
    OptionError,
    Problem,
    TabletopError,
)
from tabletop_aids.files import to_data
from tabletop_aids.kernel.choices import Choices
from tabletop_aids.kernel.contract import Bot, EventDelivery, Rules, State
from tabletop_aids.kernel.die import Die
from tabletop_aids.kernel.events import Event, Note
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Decision, Over, Pending
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.validators import Whole
from tabletop_aids.kernel.values import Action, View
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.registry import ruleset, rulesets
from tabletop_aids.play.viewers import REFEREE

if TYPE_CHECKING:
    from tabletop_aids import testing
    from tabletop_aids.adapters.pdf import print_cards, print_forms
    from tabletop_aids.adapters.widget import widget
    from tabletop_aids.aids.aid import Aid, AidResult
    from tabletop_aids.aids.parameters import FileText
    from tabletop_aids.analysis.action_odds import odds
    from tabletop_aids.analysis.balance import Balance, CopyChange, balance
    from tabletop_aids.analysis.bots.lookup import bot
    from tabletop_aids.analysis.bots.play_out import play_out
    from tabletop_aids.analysis.bots.players import BotError
    from tabletop_aids.analysis.bots.search import Advice, Hint, hint
    from tabletop_aids.analysis.card_report import CardReport, card_report
    from tabletop_aids.analysis.chances import win_chance
    from tabletop_aids.analysis.estimates import Estimate
    from tabletop_aids.analysis.review import DecisionRecord, Review, review
    from tabletop_aids.analysis.simulation.comparison import Comparison, Match, compare, match
    from tabletop_aids.analysis.simulation.report import Report
    from tabletop_aids.analysis.simulation.running import Interrupted
    from tabletop_aids.analysis.simulation.setups import GameRecord
    from tabletop_aids.analysis.simulation.simulate import simulate
    from tabletop_aids.analysis.simulation.totals import Figures
    from tabletop_aids.analysis.sweep import Sweep, sweep
    from tabletop_aids.kernel.deck import Deck
    from tabletop_aids.kernel.dice import Dice, DiceRoll, DiceWarning, RolledDie, RolledPool
    from tabletop_aids.play.game import Game
    from tabletop_aids.play.house.ruleset import with_house_rules
    from tabletop_aids.play.loading import load_game, loads_game
    from tabletop_aids.play.steps import Step
    from tabletop_aids.rosters.check import Charge, RosterCheck

__version__ = "0.1.0"

__all__ = [
    "REFEREE",
    "Action",
    "Advice",
    "Aid",
    "AidResult",
    "Balance",
    "Bot",
    "BotError",
    "CardReport",
    "Chance",
    "Charge",
    "Choices",
    "Comparison",
    "CopyChange",
    "Decision",
    "DecisionRecord",
    "Deck",
    "Dice",
    "DiceRoll",
    "DiceWarning",
    "Die",
    "Estimate",
    "Event",
    "EventDelivery",
    "Figures",
    "FileError",
    "FileText",
    "FileWarning",
    "Game",
    "GameRecord",
    "Hand",
    "Hint",
    "HouseRule",
    "IllegalAction",
    "Interrupted",
    "Match",
    "MissingExtra",
    "Names",
    "NotationError",
    "Note",
    "Odds",
    "OptionError",
    "Over",
    "Pending",
    "Pile",
    "Problem",
    "Report",
    "Review",
    "RolledDie",
    "RolledPool",
    "RosterCheck",
    "Rules",
    "State",
    "Step",
    "Sweep",
    "TabletopError",
    "View",
    "Whole",
    "balance",
    "bot",
    "card_report",
    "compare",
    "hint",
    "load_game",
    "loads_game",
    "match",
    "odds",
    "play_out",
    "print_cards",
    "print_forms",
    "review",
    "ruleset",
    "rulesets",
    "simulate",
    "sweep",
    "testing",
    "to_data",
    "widget",
    "win_chance",
    "with_house_rules",
]

# Imported on first use, so that `import tabletop_aids` stays quick.
_LAZY = {
    "Advice": "analysis.bots.search",
    "Aid": "aids.aid",
    "AidResult": "aids.aid",
    "Balance": "analysis.balance",
    "BotError": "analysis.bots.players",
    "CardReport": "analysis.card_report",
    "Charge": "rosters.check",
    "Comparison": "analysis.simulation.comparison",
    "CopyChange": "analysis.balance",
    "DecisionRecord": "analysis.review",
    "Deck": "kernel.deck",
    "Dice": "kernel.dice",
    "DiceRoll": "kernel.dice",
    "DiceWarning": "kernel.dice",
    "Estimate": "analysis.estimates",
    "Figures": "analysis.simulation.totals",
    "FileText": "aids.parameters",
    "Game": "play.game",
    "GameRecord": "analysis.simulation.setups",
    "Hint": "analysis.bots.search",
    "Interrupted": "analysis.simulation.running",
    "Match": "analysis.simulation.comparison",
    "Report": "analysis.simulation.report",
    "Review": "analysis.review",
    "RolledDie": "kernel.dice",
    "RolledPool": "kernel.dice",
    "RosterCheck": "rosters.check",
    "Step": "play.steps",
    "Sweep": "analysis.sweep",
    "balance": "analysis.balance",
    "bot": "analysis.bots.lookup",
    "card_report": "analysis.card_report",
    "compare": "analysis.simulation.comparison",
    "hint": "analysis.bots.search",
    "load_game": "play.loading",
    "loads_game": "play.loading",
    "match": "analysis.simulation.comparison",
    "odds": "analysis.action_odds",
    "play_out": "analysis.bots.play_out",
    "print_cards": "adapters.pdf",
    "print_forms": "adapters.pdf",
    "review": "analysis.review",
    "simulate": "analysis.simulation.simulate",
    "sweep": "analysis.sweep",
    "widget": "adapters.widget",
    "win_chance": "analysis.chances",
    "with_house_rules": "play.house.ruleset",
}

if not TYPE_CHECKING:  # a type checker that saw these would accept every misspelt name

    def __getattr__(name: str) -> object:
        if name == "testing":
            return importlib.import_module(f"{__name__}.testing")
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
