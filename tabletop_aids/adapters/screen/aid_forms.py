"""A ruleset's aids as forms, with one field for each parameter."""

import json
import re
from collections.abc import Mapping

from tabletop_aids.adapters.screen.tags import box, button, select, submit, text_box
from tabletop_aids.aids.aid import Aid, parameters, with_view
from tabletop_aids.aids.parameters import Parameter
from tabletop_aids.aids.words import plain_value, split_line
from tabletop_aids.display import Panel
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.typed.introspection import is_mapping
from tabletop_aids.kernel.values import View

_MAX_FIELD = 2000
_MAX_BUTTONS = 9
_COUNTED = re.compile(r'(^|,) *([0-9]+ [^0-9,"][^,"]*)')  # one item, such as "3 rifles"


def aid_form(aid: Aid, values: Mapping[str, str], key: int) -> Markup:
    """Draw an aid's form, without the fields that its map fills."""
    shown = [each for each in parameters(aid) if each.name not in aid.on_grid]
    brief = aid.grid is not None  # the map needs the room
    rare = [each for each in shown if each.name in aid.rare]
    given = [title_of(each) for each in rare if values[field_name(each)]]
    heading = f"In use: {', '.join(given)}" if given else ", ".join(map(title_of, rare))
    more = box("fields", (_field(each, values, False) for each in rare))
    return tag(
        "form",
        [_field(each, values, brief) for each in shown if each not in rare],
        tag("details", tag("summary", heading), more, style="width:100%") if rare else None,
        None if aid.live else submit("Work it out"),
        class_="ta-form ta-brief" if brief else "ta-form",
        data_send='{"do": "aid"}',
        data_key=f"{aid.name} {key}",
        data_kept="",
    )


def run_aid(aid: Aid, fields: Mapping[str, object], view: View | None) -> Panel:
    """Answer a filled-in form. `view` is a spectator's, so no secret is used."""
    params: dict[str, object] = {}
    for parameter in parameters(aid):
        if not (text := text_of(parameter, fields)).strip():
            continue
        if is_mapping(parameter.type):
            params[parameter.name] = [_pair(item) for item in text.split(",") if item.strip()]
        elif parameter.takes_several:
            words = split_line(_COUNTED.sub(r'\1 "\2"', text) if parameter.choices else text)
            params[parameter.name] = plain_value(parameter, words, joined=True)
        else:
            params[parameter.name] = text if parameter.is_file else text.strip()
    return aid.run(params if view is None else with_view(aid, view, params)).panel()


def _pair(item: str) -> list[str]:
    if len(pair := re.sub("[:=]", " ", item).strip().rsplit(maxsplit=1)) < 2:
        raise OptionError(f"{quoted(item.strip())} needs both a name and a value")
    return pair


def field_name(parameter: Parameter) -> str:
    """Name a parameter's field, so that it is not mistaken for one of a message's own."""
    return f"aid-{parameter.name}"


def title_of(parameter: Parameter) -> str:
    return parameter.name.replace("_", " ").capitalize()


def text_of(parameter: Parameter, fields: Mapping[str, object]) -> str:
    """Give what a parameter's field holds."""
    text = fields.get(field_name(parameter), "")
    if not isinstance(text, str) or (len(text) > _MAX_FIELD and not parameter.is_file):
        raise OptionError(f"{title_of(parameter)} must be a short line of text")
    return text


def _field(parameter: Parameter, values: Mapping[str, str], brief: bool) -> Content:
    words = parameter.choices if parameter.takes_several else ()
    note = parameter.description
    note += " Write each name and then its value, with commas between." * is_mapping(parameter.type)
    label = tag(
        "label",
        tag("b", title_of(parameter), " (needed)" if parameter.required and not brief else None),
        _input(parameter, values[field_name(parameter)]),
        None if brief else tag("small", note),
        title=note if brief else None,
        class_="ta-wide" if parameter.takes_several or parameter.is_file else None,
    )
    if len(words) > _MAX_BUTTONS:
        sent = (json.dumps({"do": "aid", "add": parameter.name, "word": w}) for w in words)
        options = (tag("option", w, data_send=each) for w, each in zip(words, sent, strict=True))
        add = f"Add to {title_of(parameter)}"
        return label, tag("select", tag("option", "Add one …"), options, aria_label=add)
    adding = [button(w, "aid", look="quiet", add=parameter.name, word=w) for w in words]
    return label, box("buttons", adding) if words else None


def _input(parameter: Parameter, value: str) -> Content:
    name, title = field_name(parameter), title_of(parameter)
    if parameter.is_file:
        advice = "Type or paste it here, or choose a file"
        area = tag("textarea", value, name=name, rows=4, placeholder=advice)
        return area, tag("input", type="file", aria_label=f"{title} from a file")
    default = str(parameter.default) if type(parameter.default) in (int, float, str) else ""
    if parameter.type is bool:
        choices = {"": "no", "true": "yes"}
        if parameter.default is not False:
            choices = {"": "yes" if parameter.default is True else "", "true": "yes", "false": "no"}
    elif parameter.choices and not parameter.takes_several:
        choices = {"": default} | {word: word for word in parameter.choices}
    else:
        # A phone's keypad for numbers has no minus sign.
        counts = parameter.bounds is not None and parameter.bounds.least >= 0
        mode = "numeric" if counts else "decimal" if parameter.type is float else None
        return text_box(name, title, value, placeholder=default, inputmode=mode)
    return select(name, choices, value, aria_label=title)
