"""Naming the house rules in force, for people."""

from collections.abc import Iterable, Sequence

from tabletop_aids.display import Text
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.house.rule import defining, with_options
from tabletop_aids.play.house.ruleset import house_rules_of


def house_rule_names(rules: AnyRules) -> tuple[str, ...]:
    return tuple(rule.name for rule in house_rules_of(rules))


def titled(title: str, house_rules: Sequence[str]) -> str:
    """Add the names of any house rules to a title, as in "raft, with the house rule calm"."""
    if not house_rules:
        return title
    return f"{title}, with the house rule{'s' * (len(house_rules) > 1)} {join_words(house_rules)}"


def house_rules_note(rules: AnyRules) -> str:
    """List the house rules with their options in a sentence, which is empty if there are none."""
    named = [with_options(rule) for rule in house_rules_of(rules)]
    return f"House rule{'s' * (len(named) > 1)}: {join_words(named)}." if named else ""


def ignored_moves_note(rules: AnyRules, bots: Iterable[str]) -> list[Text]:
    """Warn that the ruleset's own bots, if any are among these, never make an added move."""
    adding = [rule.name for rule in defining("moves", house_rules_of(rules))]
    if not adding or not (own := sorted(set(bots).intersection(rules.bots()))):
        return []
    note = (
        f"The moves added by {join_words(adding)} were ignored by {join_words(own)}, so these "
        "figures do not show their effect. The bots random and search play them."
    )
    return [Text(note, "strong")]
