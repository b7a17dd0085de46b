# The public names. Type checkers read this file, and `__init__.py` imports what it lists.

from tabletop_aids import testing as testing
from tabletop_aids.adapters.pdf import print_cards as print_cards, print_forms as print_forms
from tabletop_aids.adapters.widget import widget as widget
from tabletop_aids.aids.aid import Aid as Aid, AidResult as AidResult
from tabletop_aids.aids.parameters import FileText as FileText
from tabletop_aids.analysis.action_odds import odds as odds
from tabletop_aids.analysis.balance import (
    Balance as Balance,
    CopyChange as CopyChange,
    balance as balance,
)
from tabletop_aids.analysis.bots.lookup import bot as bot
from tabletop_aids.analysis.bots.play_out import play_out as play_out
from tabletop_aids.analysis.bots.players import BotError as BotError
from tabletop_aids.analysis.bots.search import Advice as Advice, Hint as Hint, hint as hint
from tabletop_aids.analysis.card_report import CardReport as CardReport, card_report as card_report
from tabletop_aids.analysis.chances import win_chance as win_chance
from tabletop_aids.analysis.estimates import Estimate as Estimate
from tabletop_aids.analysis.review import (
    DecisionRecord as DecisionRecord,
    Review as Review,
    review as review,
)
from tabletop_aids.analysis.simulation.comparison import (
    Comparison as Comparison,
    Match as Match,
    compare as compare,
    match as match,
)
from tabletop_aids.analysis.simulation.report import Report as Report
from tabletop_aids.analysis.simulation.running import Interrupted as Interrupted
from tabletop_aids.analysis.simulation.setups import GameRecord as GameRecord
from tabletop_aids.analysis.simulation.simulate import simulate as simulate
from tabletop_aids.analysis.simulation.totals import Figures as Figures
from tabletop_aids.analysis.sweep import Sweep as Sweep, sweep as sweep
from tabletop_aids.errors import (
    FileError as FileError,
    FileWarning as FileWarning,
    IllegalAction as IllegalAction,
    MissingExtra as MissingExtra,
    NotationError as NotationError,
    OptionError as OptionError,
    Problem as Problem,
    TabletopError as TabletopError,
)
from tabletop_aids.files import to_data as to_data
from tabletop_aids.kernel.choices import Choices as Choices
from tabletop_aids.kernel.contract import (
    Bot as Bot,
    EventDelivery as EventDelivery,
    Rules as Rules,
    State as State,
)
from tabletop_aids.kernel.deck import Deck as Deck
from tabletop_aids.kernel.dice import (
    Dice as Dice,
    DiceRoll as DiceRoll,
    DiceWarning as DiceWarning,
    RolledDie as RolledDie,
    RolledPool as RolledPool,
)
from tabletop_aids.kernel.die import Die as Die
from tabletop_aids.kernel.events import Event as Event, Note as Note
from tabletop_aids.kernel.hand import Hand as Hand
from tabletop_aids.kernel.names import Names as Names
from tabletop_aids.kernel.numbers import Number as Number
from tabletop_aids.kernel.odds import Odds as Odds
from tabletop_aids.kernel.pending import (
    Chance as Chance,
    Decision as Decision,
    Over as Over,
    Pending as Pending,
)
from tabletop_aids.kernel.pile import Pile as Pile, Unnamed as Unnamed
from tabletop_aids.kernel.source import Source as Source
from tabletop_aids.kernel.validators import Whole as Whole
from tabletop_aids.kernel.values import Action as Action, View as View
from tabletop_aids.play.game import Game as Game
from tabletop_aids.play.house.moves import HouseAction as HouseAction, HouseMove as HouseMove
from tabletop_aids.play.house.rule import HouseRule as HouseRule
from tabletop_aids.play.house.ruleset import with_house_rules as with_house_rules
from tabletop_aids.play.loading import load_game as load_game, loads_game as loads_game
from tabletop_aids.play.registry import ruleset as ruleset, rulesets as rulesets
from tabletop_aids.play.steps import Step as Step
from tabletop_aids.play.viewers import REFEREE as REFEREE
from tabletop_aids.play.visible_steps import Moment as Moment
from tabletop_aids.room.frame import (
    Frame as Frame,
    MenuItem as MenuItem,
    News as News,
    Question as Question,
)
from tabletop_aids.room.room import Room as Room
from tabletop_aids.rosters.check import Charge as Charge, RosterCheck as RosterCheck

__version__: str
