"""The marks of Markdown and of chat apps within a line: emphasis, links and striking out."""

import re

_LINK = re.compile(r"\[([^\[\]]++)\]\(https?://(?:[^\s()]|\([^\s()]*+\)){1,300}+\)")
# A single star may also mean "times", so it must stand at the edge of a word.
_EMPHASIS = re.compile(
    r"(\*\*|__|`{1,3}+|\|\|)(?P<text>.{1,300}?)\1"
    r"|(?<![^\W_])(?=\S\S)(?:\*(?P<starred>[^*]++)(?<=\S)\*|_(?P<lined>[^_]++)(?<=\S)_)(?![^\W_])"
)
_STRUCK = re.compile(
    r"~~[^~]++~~|(?<![^\W_])~(?=\S)[^~]++(?<![\s(])~(?![^\W_])|(?:.[\u0335\u0336])++"
)
_MAX_DEPTH = 3


def without_emphasis(text: str) -> str:
    """Take off the marks of bold, italics, code, spoilers and links, and keep their text."""
    text = _LINK.sub(r"\1", text)
    for _ in range(_MAX_DEPTH):
        text = _EMPHASIS.sub(_inner_text, text)
    return text.strip()


def split_struck(text: str) -> tuple[str, str]:
    """Give what is left standing of a text, and what is struck out, as with `~~` or `~`."""
    struck = " ".join(_STRUCK.findall(text))
    if not struck:
        return text, ""
    return " ".join(_STRUCK.sub(" ", text).split()), re.sub("[~\u0335\u0336]", "", struck)


def _inner_text(found: re.Match[str]) -> str:
    """Give the text between two marks, apart from a word that touches them."""
    text, start, end = found.string, found.start(), found.end()
    before, after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
    return " " * before + (found["text"] or found["starred"] or found["lined"]) + " " * after
