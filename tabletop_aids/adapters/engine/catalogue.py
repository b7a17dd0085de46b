"""The rulesets that one engine serves: the installed ones, and its host's own."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabletop_aids import files
from tabletop_aids.analysis.bots.lookup import bot_names
from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.validators import check_name
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.house.ruleset import with_house_rules
from tabletop_aids.play.house.saving import house_rule_classes
from tabletop_aids.play.loading import read_save
from tabletop_aids.play.options import examples, file_kinds, make_house_rule, make_rules
from tabletop_aids.play.registry import ALIASES, check_ruleset_class, ruleset, rulesets
from tabletop_aids.play.save_format import SAVE_FORMAT


class Catalogue:
    """Finds rulesets by name, and makes rules and games from a request's values and texts."""

    def __init__(
        self, own: Iterable[type[AnyRules]], house_rules: Iterable[type[HouseRule]] = ()
    ) -> None:
        if isinstance(own, str) or not isinstance(own, Iterable):
            raise OptionError(f"rulesets must be a list, such as [MyRules], not {quoted(own)}")
        kinds = map(check_ruleset_class, own)
        self._own = Names("ruleset", [(_name_of(kind), kind) for kind in kinds])
        self.house_rules = house_rule_classes(house_rules)

    def find(self, name: str) -> type[AnyRules]:
        """Give a ruleset's class. The host's own come before the installed ones."""
        if name in self._own:
            return self._own[name]
        try:
            return ruleset(name)
        except OptionError as error:
            if not self._own:
                raise
            raise OptionError(f"{error}; this engine also has {', '.join(self._own)}") from error

    def defaults(self) -> list[AnyRules]:
        """Give every ruleset with its default options. One that fails to load is a warning."""
        found = []
        for name in {normalize_name(name): name for name in (*rulesets(), *self._own)}.values():
            try:
                found.append(self.find(name)())
            except TabletopError as error:
                files.warn(str(error))
        return found

    def rules(
        self,
        name: str,
        options: Mapping[str, object] | None,
        texts: Sequence[str] | None,
        scenario: str | None = None,
    ) -> AnyRules:
        """Make rules from JSON values, the texts of users' files and a shipped file's name."""
        kind = self.find(name)
        shipped = [] if scenario is None else [examples(kind()).option(scenario)[1]]
        settings = _settings(options or {})
        return make_rules(kind, settings=settings, texts=[*shipped, *(texts or ())])

    def load(self, text: str) -> Game[AnyRules]:
        """Open a save of any of the rulesets."""
        save = SAVE_FORMAT.parse(text, None) if self._own else None
        kind = self._own[save["ruleset"]] if save and save.get("ruleset") in self._own else None
        return read_save(text, None, kind, [self.house_rules[name] for name in self.house_rules])

    def add_house_rules(self, rules: AnyRules, asked: Mapping[str, Any] | None) -> AnyRules:
        """Add some of the host's house rules, each by its name and with its options."""
        made = []
        for name, options in (asked or {}).items():
            if not isinstance(options, dict):
                raise OptionError(f"the options of {quoted(name)} must be an object, such as {{}}")
            made.append(make_house_rule(self.house_rules.option(name), _settings(options)))
        return with_house_rules(rules, *made)


def describe(rules: AnyRules) -> dict[str, Any]:
    """Say what a host needs to start a game of these rules."""
    kinds = file_kinds(rules)
    from_files = {kind.option for kind in kinds}
    options = [name for name in files.option_fields(type(rules)) if name not in from_files]
    roster = rules.roster_format()
    return {
        "name": rules.name,
        "aliases": ALIASES.get(rules.name, ()),
        "version": rules.version,
        "seats": rules.seats,
        "hidden": rules.hidden,
        "sources": rules.sources,
        "table_sources": rules.table_sources,
        "options": {name: getattr(rules, name) for name in options},
        "adjustments": rules.adjustments(),
        "numbers": [kind.name for kind in rules.number_kinds()],
        "bots": bot_names(rules),
        "texts": [kind.name for kind in kinds if kind.option],
        "scenarios": [name for kind in kinds if kind.option for name in kind.examples()],
        "roster_terms": () if roster is None else (roster.key, *roster.options),
    }


def _settings(options: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(option, json.dumps(value, ensure_ascii=False)) for option, value in options.items()]


def _name_of(kind: type[AnyRules]) -> str:
    return check_name(f"the name of {kind.__name__}", getattr(kind, "name", None))
