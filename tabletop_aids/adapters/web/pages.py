"""The HTML around every page, and the page of a link."""

from tabletop_aids.adapters.web.links import Drawing, Link
from tabletop_aids.display.markup import Content, Markup, tag

_HEAD = Markup(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<link rel="icon" href="/static/icon.svg">'
    '<link rel="stylesheet" href="/static/page.css">'
    '<link rel="stylesheet" href="/static/screen.css">'
    '<link rel="stylesheet" href="/static/aids.css">'
)


def page(title: str, script: str, main: Content) -> str:
    """Write a whole page. Its script puts what goes wrong into the element `problem`."""
    head = tag("head", _HEAD, tag("title", title), tag("script", type="module", src=script))
    problem = tag("p", id="problem", role="alert")
    body = tag("body", problem, tag("noscript", "This page needs JavaScript."), main)
    return f"<!doctype html>{tag('html', head, body, lang='en')}"


def link_page(title: str, link: Link, drawing: Drawing) -> str:
    """Write the page of a seat, a spectator or the referee."""
    main = tag(
        "main",
        Markup(drawing.html),
        class_="spectator" if link.viewer is None else None,
        data_run=drawing.run,
        data_number=str(drawing.number),
        data_covered="" if drawing.covered else None,
    )
    return page(title, "/static/page.js", main)
