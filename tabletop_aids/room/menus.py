"""The moves to offer a seat, as a numbered list or as words to complete."""

from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from tabletop_aids.kernel.contract import AnyRules, can_sample
from tabletop_aids.kernel.notation import quote
from tabletop_aids.kernel.pending import Over
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import history_of
from tabletop_aids.room.frame import MenuItem
from tabletop_aids.room.wording import for_people

SHORT_LIST = 20
LEADS_ON = " ..."
_FEW_AFTER_A_VERB = 8


def menu(game: Game[AnyRules], seat: str, chosen: tuple[str, ...] = ()) -> list[MenuItem]:
    """List the moves worth a look that begin with `chosen`; if many, by their next part."""
    if seat not in game.unseen:
        records = game.legal_actions(seat)[len(history_of(game).state.actions(seat)) :]
        return _grouped(_entries(game.rules, (*shortlist(game, seat), *records), chosen), chosen)
    entries = _entries(game.rules, game.legal_actions(seat), chosen)
    if any(_unseen_cards(game, seat).values()):
        return _for_unseen_hand(game, seat, chosen, entries)
    return _grouped(entries, chosen)


def described(game: Game[AnyRules], seat: str, items: Sequence[MenuItem]) -> list[MenuItem]:
    """Give each of a seat's choices its `meaning` and its `caution`."""
    view = game.view(None if seat in game.unseen else seat)
    texts = (game.rules.describe_choice(view, item.parts) for item in items)
    asked = cautions(game, seat, [item.action for item in items])
    return [
        attrs.evolve(item, meaning=text and for_people(game, text), caution=caution)
        for item, text, caution in zip(items, texts, asked, strict=True)
    ]


def cautions(game: Game[AnyRules], seat: str, actions: Sequence[Any]) -> list[str | None]:
    """Give what to ask before each legal action: the rules' question, or whether to lose."""
    if seat in game.unseen or all(action is None for action in actions):
        return [None] * len(actions)
    rules, view = game.rules, game.view(seat)
    # A sample holds only what the seat knows, so the question gives no secret away.
    has_choice = can_sample(rules) and len(game.legal_actions(seat)) > 1
    sample = rules.sample(view, Random(0)) if has_choice else None

    def ask(action: Any) -> str | None:
        if question := rules.caution(view, action):
            return for_people(game, question)
        if sample is None or sample.why_not(seat, action):
            return None
        (trial := sample.copy()).apply(seat, sample.normalize(seat, action))
        loses = isinstance(over := trial.pending(), Over) and seat not in (over.winners or [seat])
        verb = "may lose" if rules.hidden else "loses"
        return f"This move {verb} the game at once. Play it anyway?" if loses else None

    return [None if action is None else ask(action) for action in actions]


def unlisted_moves(game: Game[AnyRules], seat: str) -> int:
    """Count the legal moves that `menu` leaves out as plainly worse than others."""
    if seat in game.unseen:
        return 0
    return len(history_of(game).state.actions(seat)) - len(shortlist(game, seat))


def shortlist(game: Game[AnyRules], seat: str) -> Sequence[Any]:
    """List the moves that the rules think worth a look."""
    history, pick = history_of(game), game.rules.shortlist
    return history.kept(("short", seat), lambda: pick(game.view(seat), history.state.actions(seat)))


def submenu_named(game: Game[AnyRules], seat: str, text: str) -> tuple[str, ...] | None:
    """Give the parts that lead to a menu, if `text` is that of the choice which opens it."""
    chosen: tuple[str, ...] = ()
    while text.endswith(LEADS_ON):
        inner = (each for each in menu(game, seat, chosen) if each.action is None)
        way = [e for e in inner if text.startswith(e.text.removesuffix(LEADS_ON) + " ")]
        if not way:
            break
        closest = max(way, key=lambda each: len(each.text))
        if closest.text == text:
            return closest.parts
        chosen = closest.parts
    return None


def vocabulary(game: Game[AnyRules], seat: str) -> list[str]:
    """List the words of a seat's moves, less the cards that an unseen seat cannot hold."""
    could_hold = _unseen_cards(game, seat)
    return [word for word in game.rules.vocabulary() if could_hold.get(word, True)]


def stem(game: Game[AnyRules], seat: str, chosen: tuple[str, ...]) -> str:
    """Write the start of the moves that begin with `chosen`, as in "capture Minefields with "."""
    entry = MenuItem("", chosen)
    while entry.action is None:
        longer = [each for each in menu(game, seat, entry.parts) if each.parts != chosen]
        if not longer:
            return ""
        entry = longer[0]
    text, parts = str(entry.action), game.rules.parts(entry.action)
    ordered = min(len(chosen), getattr(entry.action, "unordered_from", None) or len(chosen))
    end = 0
    for part in parts[:ordered]:
        if (start := text.find(part, end)) < 0:
            return ""
        end = start + len(part)
    # The notation may have the other parts in another order, as in "add 2 Officer".
    if (start := min(text.find(part, end) for part in parts[ordered:])) < 0:
        return ""
    cards = "".join(f"{quote(part, '+')} + " for part in chosen[ordered:])
    return text[:start].removesuffix('"') + cards


def _entries(rules: AnyRules, actions: Sequence[Any], chosen: tuple[str, ...]) -> list[MenuItem]:
    return [
        MenuItem(str(action), parts, action)
        for action in actions
        if (parts := rules.parts(action))[: len(chosen)] == chosen
    ]


def _submenu(parts: tuple[str, ...]) -> MenuItem:
    return MenuItem(" ".join(parts) + LEADS_ON, parts)


def _grouped(entries: list[MenuItem], chosen: tuple[str, ...]) -> list[MenuItem]:
    if len(entries) <= SHORT_LIST:
        return entries
    groups: dict[tuple[str, ...], list[MenuItem]] = {}
    for entry in entries:
        groups.setdefault(entry.parts[: len(chosen) + 1], []).append(entry)
    if len(groups) == 1:
        return _grouped(entries, *groups)
    return [group[0] if len(group) == 1 else _submenu(parts) for parts, group in groups.items()]


def _for_unseen_hand(
    game: Game[AnyRules], seat: str, chosen: tuple[str, ...], listed: list[MenuItem]
) -> list[MenuItem]:
    """Go part by part, because `listed` lacks the moves that show several cards."""

    def entry_for(parts: tuple[str, ...]) -> MenuItem:
        found = [entry for entry in listed if entry.parts[: len(parts)] == parts]
        if len(found) == 1 and getattr(found[0].action, "unordered_from", None) is None:
            return found[0]
        return _submenu(parts)

    choices = game.choices(chosen, seat=seat)
    whole = choices.action
    entries = [] if whole is None else [MenuItem(str(whole), chosen, whole)]
    for part in choices:
        entry = entry_for((*chosen, part))
        after = () if chosen or entry.action is not None else game.choices([part], seat=seat)
        if 0 < len(after) <= _FEW_AFTER_A_VERB and entry.parts not in (e.parts for e in listed):
            entries += [entry_for((part, second)) for second in after]
        else:
            entries.append(entry)
    return entries


def _unseen_cards(game: Game[AnyRules], seat: str) -> dict[str, bool]:
    """Say of each card of an unseen seat's decks whether it could be in that hand."""
    history = history_of(game)
    state, unseen = history.state, history.unseen
    names = (name for hand in unseen.hands_of(state, seat) for name in hand.pile.names)
    return {name: unseen.could_hold(state, seat, [name]) for name in names}
