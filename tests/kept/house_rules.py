"""The house rules that the kept saves name. To change what they do would change those games."""

import attrs

import tabletop_aids as ta


class NoOverkill(ta.HouseRule):
    name = "no-overkill"

    def forbid(self, view, action):
        return "pay with two cards at most" if str(action).count("+") > 1 else None


class Spoils(ta.HouseRule):
    name = "spoils"

    def after(self, view, seat, action):
        with_one_card = str(action).startswith("capture") and "+" not in str(action)
        return [f"{seat} draws 1"] if with_one_card else []


@attrs.frozen
class Mercy(ta.HouseRule):
    name = "mercy"
    lead: int = 4

    def ending(self, view):
        captures = {p.seat: len(p.front_line + p.city_defense + p.objectives) for p in view.players}
        if max(captures.values()) - min(captures.values()) >= self.lead:
            return ta.Over.on_points(captures, "mercy")
        return None


HOUSE_RULES = (NoOverkill, Spoils, Mercy)
