"""Pieces for writing a card game: cards from a file, hidden hands, turn order and notation."""

from tabletop_aids.aids.aid import Aid
from tabletop_aids.display import CardFace
from tabletop_aids.kit.actions import Action, parse_action
from tabletop_aids.kit.cards import Card, CardFile, CardList
from tabletop_aids.kit.hands import Hands, HandsView
from tabletop_aids.kit.positions import CardPosition, Position, PositionFile, position_option
from tabletop_aids.kit.state import CardState
from tabletop_aids.kit.turn_order import TurnOrder

__all__ = [
    "Action",
    "Aid",
    "Card",
    "CardFace",
    "CardFile",
    "CardList",
    "CardPosition",
    "CardState",
    "Hands",
    "HandsView",
    "Position",
    "PositionFile",
    "TurnOrder",
    "parse_action",
    "position_option",
]
