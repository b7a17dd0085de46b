"""How a ruleset declares a calculator, and what running one gives."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from tabletop_aids.aids.parameters import Parameter, parameters_of, parameters_schema
from tabletop_aids.display import Drawable, Grid, Panel, Printed, Text
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import to_data
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.typed.docstrings import first_paragraph
from tabletop_aids.files.typed.scalars import suggestion
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.validators import check_type, is_a, is_name


@attrs.frozen
class AidResult(Printed):
    """An aid's answer. It prints itself, and a notebook draws it.

    Attributes:
        data: The answer for programs. Whatever you pass is stored as plain data.
        display: The answer for people.
    """

    data: Any = attrs.field(converter=to_data)
    display: Panel = attrs.field(validator=is_a(Panel), repr=False)

    def panel(self) -> Panel:
        """Give `display`, which is what printing the answer shows."""
        return self.display

    def to_data(self) -> Any:
        """Give `data`, which is the answer in a form that JSON can hold."""
        return self.data


@attrs.frozen
class Aid:
    """A calculator that works without a game. A ruleset offers its own from a method `aids()`.

    Attributes:
        name: The one word that people type to use it.
        function: Works out the answer. Its arguments, which need type annotations, become the aid's
            parameters. The first paragraph of its docstring becomes the summary. It returns an
            `AidResult`, or any value that `to_data` takes.
        example: What somebody might type after the name. The help shows it.
        choices: The usual values of some parameters, by parameter name. The help and the schema
            list them, and they can be typed without quotes. The function must still check what it
            gets.
        from_view: Fills in parameters from the game under way, so that people at its prompt can
            leave them out. It is called with a spectator's view and the values that were typed, and
            returns plain data by parameter name. A typed value is replaced only if it cannot be
            read, so a unit's name can stand for its square.
        live: Whether a page answers as soon as a value changes. Leave it off if the function is
            slow or rolls dice.
        rare: The parameters that a page folds away, since they are seldom needed.
        grid: The scenario's map, if the aid is about one. A page shows it to be tapped, or lets
            people draw their own with its terrain. The first terrain is the bare ground.
        on_grid: The parameters that a page takes from that map. A `FileText` gets its rows, and the
            others get the squares that are tapped, written as "2,0".

    Raises:
        OptionError: The name is not one word, or an argument of the function has no annotation or
            cannot be passed by name, or `on_grid` does not suit `grid` and the parameters.
    """

    name: str = attrs.field(validator=is_name)
    function: Callable[..., object] = attrs.field(repr=False)
    example: str = attrs.field(default="", kw_only=True, repr=False, validator=is_a(str))
    choices: Mapping[str, Sequence[str]] = attrs.field(
        default=FrozenMap(), kw_only=True, repr=False, hash=False
    )
    from_view: Callable[[Any, Mapping[str, object]], Mapping[str, object]] | None = attrs.field(
        default=None, kw_only=True, repr=False
    )
    live: bool = attrs.field(default=False, kw_only=True, repr=False)
    rare: Sequence[str] = attrs.field(default=(), kw_only=True, repr=False, hash=False)
    grid: Grid | None = attrs.field(default=None, kw_only=True, repr=False)
    on_grid: Sequence[str] = attrs.field(default=(), kw_only=True, repr=False, hash=False)

    def __attrs_post_init__(self) -> None:
        if len(self.name.split()) > 1:
            raise OptionError(f"an aid's name must be one word, not {quoted(self.name)}")
        if not callable(self.function):
            raise OptionError(f"function must be callable, not {quoted(self.function)}")
        is_file = {each.name: each.is_file for each in parameters(self)}
        given = {is_file.get(name) for name in self.on_grid}
        if None in given or (False in given) != (self.grid is not None):
            raise OptionError(
                "grid goes with on_grid, which names parameters that take its squares"
            )

    @property
    def summary(self) -> str:
        """What the aid does, from its function's docstring."""
        function = self.function
        documented = function.func if isinstance(function, functools.partial) else function
        return first_paragraph(inspect.getdoc(documented))

    def schema(self) -> dict[str, Any]:
        """Give the JSON Schema of the `params` that `run` takes."""
        return parameters_schema(self.name, parameters(self))

    def run(self, params: Mapping[str, object] = FrozenMap()) -> AidResult:
        """Check the parameters, and work out the answer. This never opens a file.

        Args:
            params: The value of each parameter as plain data, by name. A value of `None` counts as
                left out.

        Returns:
            The answer, both as data for programs and as a display for people.

        Raises:
            OptionError: A parameter is unknown, missing, given twice or of the wrong type.
            TabletopError: The aid's own function refuses the values.
        """
        answer = self.function(**_arguments(self, params))
        if isinstance(answer, AidResult):
            return answer
        if isinstance(answer, Drawable):
            return AidResult(answer, answer.panel())
        return AidResult(answer, Panel("", tuple(map(Text, str(answer).splitlines()))))


def aids_of(rules: AnyRules) -> tuple[Aid, ...]:
    """List a ruleset's aids. It may have none."""
    return tuple(check_type(f"each of {rules.name}.aids()", aid, Aid) for aid in rules.aids())


def find_aid(rules: AnyRules, name: str) -> Aid:
    """Give a ruleset's aid by name, or raise an `OptionError` that lists them."""
    if not (aids := aids_of(rules)):
        raise OptionError(f"{rules.name} has no aids")
    return Names("aid", [(aid.name, aid) for aid in aids]).option(name)


def describe_aid(aid: Aid) -> dict[str, Any]:
    """Say what a program needs to know to offer an aid."""
    return {"name": aid.name, "summary": aid.summary, "params": aid.schema()}


def with_view(aid: Aid, view: object, typed: Mapping[str, object]) -> dict[str, object]:
    """Add what a game under way says about the values that were left out, or cannot be read."""
    params, known = dict(typed), parameters_by_key(aid)
    for name, value in (aid.from_view(view, typed) if aid.from_view else {}).items():
        if name not in typed or not known[normalize_key(name)].accepts(typed[name]):
            params[name] = value
    return params


def parameters(aid: Aid) -> tuple[Parameter, ...]:
    """List an aid's parameters, in the order of its signature."""
    return parameters_of(aid.function, aid.choices)


def parameters_by_key(aid: Aid) -> dict[str, Parameter]:
    """Give an aid's parameters under their names as `normalize_key` spells them."""
    return {normalize_key(parameter.name): parameter for parameter in parameters(aid)}


def unknown_parameter(aid: Aid, name: object) -> OptionError:
    """Make the error for a name that is none of an aid's parameters."""
    names = [parameter.name for parameter in parameters(aid)]
    hint = suggestion(name, names) if isinstance(name, str) else ""
    return OptionError(
        f"{aid.name} has no parameter {quoted(name)}{hint}; it takes {join_words(names)}"
    )


def _arguments(aid: Aid, params: Mapping[str, object]) -> dict[str, object]:
    if not isinstance(params, Mapping):
        raise OptionError(f"params must map names to values, not {quoted(params)}")
    known = parameters_by_key(aid)
    arguments = {}
    for name, value in params.items():
        parameter = known.get(normalize_key(name)) if isinstance(name, str) else None
        if parameter is None:
            raise unknown_parameter(aid, name)
        if parameter.argument in arguments:
            raise OptionError(f"{parameter.name} is given twice")
        if value is not None:
            arguments[parameter.argument] = parameter.read(value)
    if missing := [p.name for p in known.values() if p.required and p.argument not in arguments]:
        raise OptionError(f"{aid.name} needs a value for {join_words(map(quoted, missing))}")
    return arguments
