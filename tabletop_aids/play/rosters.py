"""Checking a roster without knowing its game."""

import re
from collections.abc import Iterable, Sequence

from tabletop_aids.errors import FileError, OptionError, Problem
from tabletop_aids.files import StrPath, clean_text, recognise
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.options import file_kinds
from tabletop_aids.play.registry import SHIPPED, check_ruleset, default_rules, ruleset
from tabletop_aids.rosters.check import RosterCheck, check_with_terms

_WITHOUT_ROSTERS = [name for name, shipped in SHIPPED.items() if shipped.roster_key is None]
_PERFECT_FIT = (1, True)


def check_roster(
    text: str,
    path: StrPath | None = None,
    *,
    rules: AnyRules | str | None = None,
    **options: object,
) -> RosterCheck:
    """Check a roster under `rules`, or a ruleset's name, or else those that know its units.

    The `options` are the game's, such as `points`, `nation` or `army_type`; `None` is left out.
    """
    text = clean_text(text, path)
    given = {name: value for name, value in options.items() if value is not None}
    if rules is None:
        rules = rules_for_roster(text, path, given)
    chosen = ruleset(rules)() if isinstance(rules, str) else check_ruleset(rules)
    if chosen.roster_format() is None:
        others = join_words(each.name for each in default_rules() if each.roster_format())
        raise OptionError(f"{chosen.name} has no rosters; the rulesets that have them are {others}")
    if unknown := [name for name in given if name not in _options(chosen)]:
        raise OptionError(
            f"a roster of {chosen.name} takes {join_words(_options(chosen))}, "
            f"not {join_words(unknown)}"
        )
    return check_with_terms(chosen, text, path, **given)


def rules_for_roster(
    text: str,
    path: StrPath | None = None,
    options: Iterable[str] = (),
    *,
    data: Sequence[tuple[str, StrPath | None]] = (),
    among: Iterable[AnyRules] | None = None,
) -> AnyRules:
    """Find a roster's ruleset `among` some, or among all that load.

    It is the one whose files the user's `data` are, each a text and its path; else the one that
    can place most of the roster; else the one that takes the options.
    """
    wanted = set(options)
    if among is None and not data and (obvious := _obvious_rules(text, wanted)):
        return obvious
    everyone = default_rules(skip=_WITHOUT_ROSTERS) if among is None else among
    candidates = [rules for rules in everyone if rules.roster_format()]
    if data:
        owners = [(kind, rules) for rules in candidates for kind in file_kinds(rules)]
        found = recognise((kind for kind, _ in owners if kind.option), *data[0])
        return next(rules for kind, rules in owners if kind is found)
    fits = [(_fit(rules, text, wanted), rules) for rules in candidates]
    best = max(fit for fit, _ in fits)
    likeliest = [rules for fit, rules in fits if fit == best]
    if len(likeliest) == 1:
        return likeliest[0]
    # Say what is wrong with the text itself, if every game finds the same.
    faults = [_faults(rules, text, path) for rules in likeliest]
    shared = [problem for problem in faults[0] if all(problem in others for others in faults)]
    names = join_words((rules.name for rules in likeliest), "or")
    why = "it fits them equally well" if best[0] else "none of them has its units"
    message = f"cannot tell whether this is a roster of {names}, since {why}; name the ruleset"
    first_line = min((p.line for found in faults for p in found if p.line), default=None)
    raise FileError(shared or Problem("unknown-kind", message, first_line), path)


def _obvious_rules(text: str, options: set[str]) -> AnyRules | None:
    """Give the shipped ruleset whose heading a roster has, if it fits in every other way too.

    This saves loading the others, which takes longer than the check.
    """
    for name, shipped in SHIPPED.items():
        heading = (shipped.roster_key or "").replace("_", "[_ ]")
        if heading and re.search(rf'(?im)^"?{heading}"?[:,;\t]', text):
            rules = ruleset(name)()
            return rules if _fit(rules, text, options) == _PERFECT_FIT else None
    return None


def _fit(rules: AnyRules, text: str, options: set[str]) -> tuple[float, bool]:
    """Give the share of a roster that some rules can place, and whether they take the options."""
    return rules.roster_format().likeness(text), options <= set(_options(rules))


def _options(rules: AnyRules) -> tuple[str, ...]:
    form = rules.roster_format()
    return (form.key, *form.options)


def _faults(rules: AnyRules, text: str, path: StrPath | None) -> tuple[Problem, ...]:
    try:
        rules.roster_format().read(text, path)
    except FileError as error:
        return error.problems
    return ()
