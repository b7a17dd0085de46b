"""How the game-master's adjustments are written, and those of them that change a unit."""

import attrs

from tabletop_aids.combat_cards_scenario.actions import read_square
from tabletop_aids.combat_cards_scenario.battlefield import GONE, Battlefield, cannot_stand
from tabletop_aids.combat_cards_scenario.map.squares import written
from tabletop_aids.combat_cards_scenario.options import UnitId
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import adjustments
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.notation import Reader

ADJUSTMENTS = adjustments.AdjustmentForms(
    *(adjustments.DRAWS_FORM, adjustments.DISCARDS_FORM, adjustments.TAKES_FORM),
    *("UNIT is eliminated", "UNIT is shaken", "UNIT recovers", "UNIT moves to COLUMN,ROW"),
    *("UNIT arrives", "UNIT arrives at COLUMN,ROW"),
)

_CONDITIONS = Names.of("condition", ("eliminated", "shaken"))


def change_unit(field: Battlefield, unit: UnitId, verb: str, reader: Reader) -> str:
    """Read and make a change to a unit, and give the words that follow its name."""
    name = field.lookups.name[unit]
    if verb == "arrives":
        if unit not in field.reserves:
            raise IllegalAction("already-so", f"{name} is on the table already")
        placed = field.lookups.units[unit]
        square = reader.finish(read_square(reader) if reader.skip("at") else placed.square)
        if refusal := cannot_stand(field, square):
            raise refusal
        if square != placed.square:
            placed = attrs.evolve(placed, square=square, dug_in=False, concealed=False)
        field.put(placed)
        field.reserves = [other for other in field.reserves if other != unit]
        return f"arrives at {written(square)}"
    if verb == "moves":
        square = reader.finish(read_square(reader))
        if refusal := cannot_stand(field, square):
            raise refusal
        field.place(unit, field.lookups.geometry.number[square])
        return f"moves to {written(square)}"
    if verb == "recovers":
        if reader.finish(unit) not in field.shaken:
            raise IllegalAction("not-shaken", f"{name} is not shaken")
        field.shaken.remove(unit)
        return verb
    condition = reader.finish(reader.word(_CONDITIONS))
    if condition == "eliminated":
        field.place(unit, GONE)
    elif unit in field.shaken:
        raise IllegalAction("already-so", f"{name} is shaken already")
    else:
        field.shaken.add(unit)
    return f"is {condition}"
