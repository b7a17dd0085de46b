"""YAML into nodes. They are built from the parser's events, so nothing is converted by guess."""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tabletop_aids.errors import FileError, Problem, quoted
from tabletop_aids.files import nodes
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode, shown
from tabletop_aids.files.text import StrPath, clean_text, refuse_workbook, warn

_CHARACTERS_A_NODE = 100  # long text counts as several nodes, or its aliases would be free
_STANDARD_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|merge)")
_CUT_AT_HASH = re.compile(r"[ \t]+#(?:[^\s#]| *\d+ *$).*", re.MULTILINE)
_LEADING_DIGITS = re.compile(r"(?<!\d)[1-9]\d{0,2}$")
_THOUSANDS = re.compile(r",(?:0\d\d(?!\d)|\d{3} *[^\W\d])")
_TRAILING_BLANKS = re.compile(r"(?<![ \t])[ \t]++$", re.MULTILINE)
_COMMENT_OR_NODE = re.compile(
    rf"""\#.* | (
        "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'?
        | [\[{{]{{{nodes.MAX_DEPTH + 1},}}  # as one, for the parser to refuse as too deep
        | [\[{{] | [-:]$ | (?!-\ )[^][{{}}\s,:&][^][{{}}\n,:]*
    )""",
    re.MULTILINE | re.VERBOSE,
)
_TOO_MANY = f"the file is past the limit of {nodes.MAX_NODES:,} nodes, with aliases expanded"
# A backslash and a tab are an escape. A tab that indents is an error, unless a comment follows it.
_SEPARATING_BLANKS = re.compile(r"(?<=[^\s\\])[ \t]++|^\t[ \t]*+(?=#)", re.MULTILINE)


class _Built(NamedTuple):
    node: Node
    size: int
    height: int


class _Parsed(NamedTuple):
    node: Node | None
    problems: tuple[Problem, ...]
    doubts: tuple[tuple[str, int], ...]


def parse_yaml(text: str, path: StrPath | None = None) -> Node:
    """Read YAML into nodes, with aliases and merge keys expanded."""
    node, problems = parse_leniently(text, path)
    if problems:
        raise FileError(problems, path)
    return node


def parse_leniently(text: str, path: StrPath | None) -> tuple[Node, list[Problem]]:
    """Read YAML into nodes, and list the problems that need not stop the reading."""
    refuse_workbook(text, path)
    node, problems, doubts = _parse(_TRAILING_BLANKS.sub("", clean_text(text, path)))
    for message, line in doubts:
        warn(message, path, line)
    if node is None:
        raise FileError(problems, path)
    return node, list(problems)


@functools.lru_cache(maxsize=1)  # telling a file's kind reads the same text as every kind in turn
def _parse(text: str) -> _Parsed:
    # The parser takes seconds to reach the limit, so a rough, low count goes first.
    if (
        len(text) > nodes.MAX_NODES
        and sum(map(bool, _COMMENT_OR_NODE.findall(text))) > nodes.MAX_NODES
    ):
        return _Parsed(None, (Problem("too-many-nodes", _TOO_MANY),), ())
    builder = _Builder(text)
    try:
        node = builder.document()
    except FileError as error:
        return _Parsed(None, error.problems, tuple(builder.doubts))
    return _Parsed(node, tuple(builder.problems[: nodes.MAX_PROBLEMS]), tuple(builder.doubts))


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self.doubts: list[tuple[str, int]] = []
        self.events = self.parse()
        self.anchors: dict[str, _Built] = {}
        self.size = 0

    def parse(self) -> Iterator[tuple[str, Any]]:
        from ruamel.yaml import YAML

        # A new parser each time: a `%YAML` directive would stick to a reused one.
        yaml = YAML(typ="safe", pure=True)
        _allow_tabs(yaml, self.text)
        try:
            for event in yaml.parse(self.text):
                yield type(event).__name__, event
        except Exception as error:  # bad escapes and directives raise more than YAMLError
            raise FileError(_syntax_problem(error, self.text)) from error

    def document(self) -> Node:
        found: Node | None = None
        for kind, _ in self.events:
            if kind == "DocumentStartEvent":
                node = self.build(*next(self.events), depth=0, in_flow=False).node
                if isinstance(node, Scalar) and node.is_null:
                    continue
                if found is not None:
                    message = "a second document starts here; remove the `---` above it"
                    raise FileError(Problem("syntax", message, node.line))
                found = node
        return found or Scalar("", 1)

    def build(self, kind: str, event: Any, depth: int, in_flow: bool) -> _Built:
        line = event.start_mark.line + 1
        if kind == "AliasEvent":
            return self.alias(event.anchor, depth, line)
        self.anchors.pop(event.anchor, None)
        if event.tag is not None and not _STANDARD_TAG.fullmatch(str(event.tag)):
            message = f"the tag {quoted(str(event.tag))} is not allowed; put text in quotes"
            self.problems.append(Problem("tag", message, line))
        if kind == "ScalarEvent":
            size = self.count(1 + len(event.value) // _CHARACTERS_A_NODE, line)
            built = _Built(self.scalar(event, line, in_flow), size, 0)
        else:
            built = self.collection(kind, bool(event.flow_style), depth + 1, line)
        if event.anchor is not None:
            self.anchors[event.anchor] = built
        return built

    def count(self, size: int, line: int) -> int:
        self.size += size
        if self.size > nodes.MAX_NODES:
            raise FileError(Problem("too-many-nodes", _TOO_MANY, line))
        return size

    def alias(self, name: str, depth: int, line: int) -> _Built:
        if (built := self.anchors.get(name)) is None:
            message = (
                f"{quoted('*' + name)} does not refer to an anchor that is defined, in full, above "
                "it; if it is text, put it in quotes"
            )
            raise FileError(Problem("alias", message, line))
        if depth + built.height > nodes.MAX_DEPTH:
            raise FileError(Problem("too-deep", nodes.TOO_DEEP, line))
        self.count(built.size, line)
        return built

    def scalar(self, event: Any, line: int, in_flow: bool) -> Scalar:
        value: str = event.value
        if event.style == '"':  # JSON writes a character past U+FFFF as a pair of escapes
            value = value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        if event.style or str(event.tag).endswith(":str"):
            return Scalar(value, line, "quoted")
        end = event.end_mark.index
        if in_flow and _THOUSANDS.match(self.text, end) and _LEADING_DIGITS.search(value):
            message = (
                f"the comma after {quoted(value)} splits it from the digits that follow; "
                "put the whole text in quotes, or write a number without commas"
            )
            self.problems.append(Problem("split-at-comma", message, line))
        elif event.end_mark.line >= line and re.search(
            r"\n *- ", self.text[event.start_mark.index : end]
        ):
            message = f"{quoted(value)} runs on over the next lines; line up the list's dashes"
            self.problems.append(Problem("syntax", message, line))
        elif (cut := _CUT_AT_HASH.match(self.text, end)) and any(map(str.isalpha, value)):
            message = (
                f"{quoted(value + cut[0])} was read as {quoted(value)}, because # starts a "
                "comment; put the text in quotes, or a space after the #"
            )
            self.doubts.append((message, line))
        return Scalar(value, line)

    def collection(self, kind: str, in_flow: bool, depth: int, line: int) -> _Built:
        if depth > nodes.MAX_DEPTH:
            raise FileError(Problem("too-deep", nodes.TOO_DEEP, line))
        size, height = self.count(1, line), 0
        children = []
        for child_kind, event in self.events:
            if child_kind.endswith("EndEvent"):
                break
            child = self.build(child_kind, event, depth, in_flow)
            children.append(child.node)
            size, height = size + child.size, max(height, child.height)
        if kind == "SequenceStartEvent":
            return _Built(SequenceNode(tuple(children), line), size, height + 1)
        return _Built(MappingNode(self.entries(children), line), size, height + 1)

    def entries(self, children: list[Node]) -> tuple[Entry, ...]:
        own, merged = [], []
        seen: set[str] = set()
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key, Scalar):
                if key.text in seen:
                    message = f"the key {shown(key)} is given twice"
                    self.problems.append(Problem("duplicate-key", message, key.line))
                    continue
                seen.add(key.text)
                if (key.text, key.style) == ("<<", "plain"):
                    merged = self.merged(value, key.line)
                    continue
                if isinstance(value, Scalar) and not value.text:
                    value = Scalar("", key.line, value.style)  # the parser puts it a line on
            own.append(Entry(key, value))
        if merged:
            seen = set(map(nodes.normalize_key, seen))
        for key, value, _ in merged:
            if isinstance(key, Scalar):
                if (folded := nodes.normalize_key(key.text)) in seen:
                    continue
                seen.add(folded)
            own.append(Entry(key, value, merged=True))
        return tuple(own)

    def merged(self, value: Node, line: int | None) -> list[Entry]:
        entries: list[Entry] = []
        for source in value.items if isinstance(value, SequenceNode) else (value,):
            if isinstance(source, MappingNode):
                entries += source.entries
            else:
                message = f"<< must be given a mapping or a list of them, not {shown(source)}"
                self.problems.append(Problem("merge", message, line))
        return entries


def _allow_tabs(yaml: Any, text: str) -> None:
    """Make the parser `yaml` take the tabs of `text` for spaces, wherever they only separate.

    YAML 1.2 allows them, and ruamel.yaml does not. Its scanner decides with `peek` and copies with
    `prefix`, so a tab inside a value is kept.
    """
    if "\t" not in text:
        return
    from ruamel.yaml.reader import Reader

    runs = (run for run in _SEPARATING_BLANKS.finditer(text) if "\t" in run[0])
    blanks = {index for run in runs for index in range(*run.span())}

    class TabReader(Reader):
        def peek(self, index: int = 0) -> str:
            return " " if self.index + index in blanks else super().peek(index)

    yaml.Reader = TabReader


def _syntax_problem(error: Exception, text: str) -> Problem:
    if (position := getattr(error, "position", None)) is not None:
        message = f"the control character {quoted(text[position])} is not allowed"
        return Problem("syntax", message, text.count("\n", 0, position) + 1)
    reason = str(getattr(error, "problem", None) or error)[:200]
    context = getattr(error, "context", None) or ""
    mark = getattr(error, "problem_mark", None)
    if any(opened in context for opened in ("flow", "quoted", "simple key")):
        mark = getattr(error, "context_mark", None) or mark  # where it opened says more
    message = f"this is not valid YAML: {context}{', ' if context else ''}{reason}"
    if mark is None:
        return Problem("syntax", message)
    lines = text.rstrip("\n").split("\n")
    number = min(mark.line + 1, len(lines))
    if re.match(r" *\t", lines[number - 1]):
        message += "; indent with spaces, not tabs"
    elif re.search(r"\S +#\S|: .*: |: [@`%]", lines[number - 1]) and "quoted" not in context:
        message += "; check the brackets, and put text that holds punctuation in quotes"
    return Problem("syntax", message, number)
