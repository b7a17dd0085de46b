"""Make the pages of docs/reference/api from the docstrings and the annotations."""

import ast
import functools
import importlib
import inspect
import re
import textwrap

import attrs
from docstring_parser import google

from tabletop_aids.files.typed.docstrings import docs_of
from tests import public_api
from tests.support import ROOT

FOLDER = ROOT / "docs" / "reference" / "api"
INDEX = """\
# Python API

These pages have every public name, with its types and its docstring. Anything that they do not
list is internal. `python -m tests.public_api` makes them from the code.

| module | holds |
|---|---|
"""


def pages():
    """Give the text of each page by its path."""
    rows = [f"| [`{m}`]({page_name(m)}) | {opening(m)} |\n" for m in public_api.MODULES]
    found = {FOLDER / page_name(module): page(module) for module in public_api.MODULES}
    return found | {FOLDER / "index.md": INDEX + "".join(rows)}


def page_name(module):
    return f"{module.removeprefix('tabletop_aids.')}.md"


def opening(module):
    return public_api.paragraph(importlib.import_module(module))


def page(module):
    blocks = [f"# `{module}`", opening(module)]
    for name, value in public_api.exported(module):
        if inspect.ismodule(value):
            continue
        blocks.append(f"## `{name}`")
        if public_api.is_class(value):
            blocks += class_blocks(name, value)
        elif inspect.isfunction(value):
            blocks += [code(signature(name, value)), *described(inspect.getdoc(value))]
        else:
            blocks.append(public_api.summary(name, value))
    return "\n\n".join(filter(None, blocks)) + "\n"


def class_blocks(name, cls):
    blocks = [code(constructor(name, cls)), *described(cls.__doc__, own_names(cls))]
    for member in public_api.members(cls):
        owner = next(base for base in reversed(cls.__mro__) if member in vars(base))
        if owner is cls or owner not in exported_classes():  # else it is described there
            value = inspect.getattr_static(cls, member)
            blocks += [f"### `{name}.{member}`", code(signature(member, value))]
            blocks += described(inspect.getdoc(getattr(cls, member)))
    return blocks


def own_names(cls):
    """Describe a class's arguments and attributes, less the class attributes of a public base."""
    bases = exported_classes().intersection(cls.__mro__[1:])
    inherited = {name for base in bases for name in docs_of(base).names}
    inherited -= set(attrs.fields_dict(cls) if attrs.has(cls) else ())
    written = {each.arg_name for each in google.parse(inspect.cleandoc(cls.__doc__ or "")).params}
    return {n: text for n, text in docs_of(cls).names.items() if n not in inherited - written}


@functools.cache
def exported_classes():
    values = (value for module in public_api.MODULES for _, value in public_api.exported(module))
    return set(filter(public_api.is_class, values))


def described(docstring, names=None):
    """Turn a Google-style docstring into Markdown."""
    parsed = google.parse(inspect.cleandoc(docstring or ""))
    blocks = [parsed.short_description, parsed.long_description]
    if names is None:
        names = {each.arg_name: each.description for each in parsed.params}
    blocks.append("\n".join(f"- `{name}`: {one_line(text)}" for name, text in names.items()))
    if parsed.returns:
        kind = f"{parsed.returns.type_name}: " if parsed.returns.type_name else ""
        blocks.append(f"**Returns:** {kind}{one_line(parsed.returns.description)}")
    blocks += [f"**Raises** `{e.type_name}`: {one_line(e.description)}" for e in parsed.raises]
    return blocks + [code(example.description, "pycon") for example in parsed.examples]


def one_line(text):
    return " ".join(text.split())


def code(text, language="python"):
    return f"```{language}\n{text}\n```"


def tree(value):
    """Parse a definition. Its source spells the types alike in every version of Python."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def signature(name, value):
    is_property = isinstance(value, property | functools.cached_property)
    function = getattr(value, "fget", None) or getattr(value, "func", value)
    node = tree(inspect.unwrap(getattr(function, "__func__", function)))
    returns = unquoted(node.returns)
    if node.name != name and returns == "T":  # made by `files.loaders`, which fills in the type
        returns = re.sub(r"(\w+\.)+", "", inspect.formatannotation(value.__annotations__["return"]))
    if is_property:
        return f"{name}: {returns}"
    return call(name, parameters(node), "" if returns == "None" else f" -> {returns}")


def parameters(node):
    arguments = node.args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    pairs = zip(positional, defaults, strict=True)
    written = [parameter(a, d) for a, d in pairs if a.arg not in ("self", "cls")]
    if arguments.vararg or arguments.kwonlyargs:
        written.append("*" + (parameter(arguments.vararg, None) if arguments.vararg else ""))
    written += map(parameter, arguments.kwonlyargs, arguments.kw_defaults)
    return written + ([f"**{parameter(arguments.kwarg, None)}"] if arguments.kwarg else [])


def parameter(argument, default):
    text = f"{argument.arg}: {unquoted(argument.annotation)}"
    if default is None:
        return text
    return f"{text} = {'...' if isinstance(default, ast.Name) else ast.unparse(default)}"


def unquoted(node):
    is_quoted = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return re.sub(r"\bcontract\.", "", node.value if is_quoted else ast.unparse(node))


def constructor(name, cls):
    ours = list(filter(public_api.is_ours, reversed(cls.__mro__)))
    nodes = [node for base in ours for node in tree(base).body]
    written = [n for n in nodes if getattr(n, "name", "") in ("__init__", "__new__")]
    if written:
        return call(f"class {name}", parameters(written[-1]))
    types = {n.target.id: unquoted(n.annotation) for n in nodes if isinstance(n, ast.AnnAssign)}
    if attrs.has(cls):
        fields = [field for field in attrs.fields(cls) if field.init and field.name[0] != "_"]
        named = [attrs_field(field, types) for field in fields if field.kw_only]
        given = [attrs_field(field, types) for field in fields if not field.kw_only]
        return call(f"class {name}", given + ["*"] * bool(named) + named)
    plain = [f"{field}: {kind}" for field, kind in types.items() if field[0] != "_"]
    return f"class {name}" + "".join([":" * bool(plain), *(f"\n    {line}" for line in plain)])


def attrs_field(field, types):
    text = f"{field.name}: {types[field.name]}"
    if field.default is attrs.NOTHING:
        return text
    return f"{text} = {public_api.shown(field.default)!r}".replace("Ellipsis", "...")


def call(name, written, ending=""):
    line = f"{name}({', '.join(written)}){ending}"
    lines = "".join(f"    {each},\n" for each in written)
    return line if len(line) <= 100 else f"{name}(\n{lines}){ending}"
