"""A ruleset's calculators on the server, with one link and the table that its players drew."""

from pathlib import Path
from typing import Any

from tabletop_aids import files
from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.adapters.screen.aid_map import DrawnMap
from tabletop_aids.adapters.web.folder import short_name
from tabletop_aids.adapters.web.game_file import make_folder
from tabletop_aids.adapters.web.links import Drawing, Link, Visitor
from tabletop_aids.adapters.web.served import Served
from tabletop_aids.adapters.web.tokens import fingerprint, kept_tokens, tokens_path
from tabletop_aids.aids.aid import aids_of
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules


class ServedAids(Served):
    """The calculators. Each page has its own values, and all of them share the table."""

    def __init__(self, rules: AnyRules, folder: Path) -> None:
        super().__init__()
        self._name, self._aids = short_name(rules), aids_of(rules)
        if not self._aids:
            raise OptionError(f"{rules.name} has no aids")
        make_folder(folder)
        self._file = files.GuardedFile(folder / f"{self._name}-table.txt")
        self.table = None
        if grid := next((aid.grid for aid in self._aids if aid.grid), None):
            text = self._file.read(files.MAX_BYTES) if self._file.exists() else ""
            try:
                self.table = DrawnMap(grid, text, self._store)
            except OptionError as error:
                raise OptionError(f"mend or move {self._file.path}: {error}") from None
        tokens = kept_tokens(tokens_path(folder / f"{self._name}-aids"), "aids", ["aids"])
        self.link = Link(tokens["aids"], "aids", "aids", "")

    def find(self, token: str) -> tuple[Served, Link] | None:
        """Give the link that a token opens, if any."""
        return (self, self.link) if fingerprint(token) == fingerprint(self.link.token) else None

    def title(self, link: Link) -> str:
        return f"Calculators: {self._name}"

    def _obey(self, link: Link, visitor: Visitor, message: dict[str, Any]) -> Drawing:
        (desk := self._screen(link, visitor)).handle(message)
        return self._draw(link, visitor, desk)

    def _new_screen(self, link: Link) -> AidDesk:
        return AidDesk(self._aids, self.table)

    def _store(self, text: str) -> None:
        if not self._file.write_unless_changed(text.encode()):
            raise OptionError("another program has changed the table's file, so restart the server")
        self.link.revision = text
