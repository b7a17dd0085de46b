"""Bar charts and heat maps on matplotlib axes."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from tabletop_aids.display import layout, theme
from tabletop_aids.display.blocks import Bars, HeatMap
from tabletop_aids.display.columns import one_line, wrap
from tabletop_aids.errors import OptionError, quoted, require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_LABELS = 40
_MAX_UPRIGHT_LABELS = 12
_MAX_WRITTEN_COLUMNS = 14  # narrower cells have no room for their texts
_MAX_PATCHES = 300  # more bars than this are slow to draw, and thinner than a pixel


def plot_bars(
    bars: Bars,
    ax: "Axes | None" = None,
    *,
    axis_label: str = "",
    percent: bool = False,
    upright: bool = False,
    pale: Collection[int] = (),
) -> "Axes":
    """Plot bars on `ax`, or on a new figure, with their intervals as error bars.

    `axis_label` names the values, and `percent` shows 0.5 as 50%. Bars lie from top to bottom, or
    stand `upright`: then labels that are rising whole numbers make a true axis, gaps included.
    `pale` has the positions of the bars to draw faintly.
    """
    if not isinstance(bars, Bars):
        raise OptionError(f"bars must be a Bars block, not {quoted(bars)}")
    ticker = require("matplotlib.ticker", "notebook", "Plotting")
    ax = axes_to_draw_on(
        ax, height=3.6 if upright else 1.3 + 0.36 * min(len(bars.bars), _MAX_LABELS)
    )
    label_axis, value_axis = (ax.xaxis, ax.yaxis) if upright else (ax.yaxis, ax.xaxis)
    numbers = layout.bar_numbers(bars) if upright else None
    places = numbers or list(range(len(bars.bars)))
    _draw_bars(ax, bars, places, upright, pale)

    if numbers and numbers[-1] - numbers[0] >= _MAX_UPRIGHT_LABELS:
        label_axis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    else:
        step = math.ceil(len(places) / (_MAX_UPRIGHT_LABELS if upright else _MAX_LABELS)) or 1
        width = max(6, 66 * step // max(len(places), 1)) if upright else 34
        labels = ["\n".join(wrap(one_line(bar.label), width)) for bar in bars.bars[::step]]
        label_axis.set_ticks(places[::step], [literal(label) for label in labels])
    if percent:
        value_axis.set_major_formatter(ticker.PercentFormatter(xmax=1))
    if bars.full:
        scale = layout.bar_scale(bars)
        (ax.set_ylim if upright else ax.set_xlim)(scale.low, scale.high)
    if not upright:
        ax.yaxis.set_inverted(True)
    value_axis.set_label_text(literal(one_line(axis_label)))
    value_axis.grid(True, alpha=0.3)
    ax.set_axisbelow(True)
    ax.set_title(literal("\n".join(wrap(one_line(bars.title), 60))))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plot_lines(
    title: str,
    x_label: str,
    lines: Mapping[str, Sequence[tuple[int, float, float, float]]],
    ax: "Axes | None" = None,
) -> "Axes":
    """Plot named lines. Each point is a whole number, a value, and the ends of its interval."""
    ax = axes_to_draw_on(ax, height=3.6)
    for name, points in lines.items():
        places, values, _, _ = zip(*points, strict=True)
        (line,) = ax.plot(places, values, marker=".", label=literal(one_line(name)))
        if bounded := [point for point in points if math.isfinite(point[2])]:
            places, _, lows, highs = zip(*bounded, strict=True)
            ax.fill_between(places, lows, highs, color=line.get_color(), alpha=0.15, lw=0)
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.set(title=title, xlabel=x_label)
    ax.legend()
    ax.grid(True, alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plot_heat_map(
    heat: HeatMap, ax: "Axes | None" = None, *, axis_label: str = "", percent: bool = False
) -> "Axes":
    """Plot a heat map on `ax`, or on a new figure.

    `axis_label` names the values beside the colour bar, and `percent` shows 0.5 as 50%.
    """
    colors = require("matplotlib.colors", "notebook", "Plotting")
    ticker = require("matplotlib.ticker", "notebook", "Plotting")
    ax = axes_to_draw_on(ax, height=1.7 + 0.36 * min(len(heat.rows), _MAX_LABELS))
    shades = [theme.heat_colour(0), theme.heat_colour(1)]
    image = ax.imshow(
        [[math.nan if value is None else value for value, _ in row] for row in heat.cells],
        cmap=colors.LinearSegmentedColormap.from_list("heat", shades),
        vmin=0,
        vmax=layout.heat_scale(heat).high or 1,
        aspect="auto",
        interpolation="nearest",
    )
    if len(heat.columns) <= _MAX_WRITTEN_COLUMNS and len(heat.rows) <= _MAX_LABELS:
        size = min(10, 72 / len(heat.columns))
        for y, row in enumerate(heat.cells):
            for x, (value, text) in enumerate(row):
                ink = ax.xaxis.label.get_color() if value is None else theme.INK
                ax.text(x, y, literal(one_line(text)), ha="center", va="center", c=ink, size=size)
    for axis, name, labels, most, width in (
        (ax.xaxis, heat.column_label, heat.columns, _MAX_WRITTEN_COLUMNS, 56 // len(heat.columns)),
        (ax.yaxis, heat.row_label, heat.rows, _MAX_LABELS, 24),
    ):
        step = math.ceil(len(labels) / most)
        texts = ["\n".join(wrap(one_line(label), max(6, width))) for label in labels[::step]]
        axis.set_ticks(range(0, len(labels), step), [literal(text) for text in texts])
        axis.set_label_text(literal(one_line(name)))
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.set_title(literal("\n".join(wrap(one_line(heat.title), 60))))
    numbers = ticker.PercentFormatter(xmax=1) if percent else None
    label = literal(one_line(axis_label))
    ax.figure.colorbar(image, ax=ax, label=label, format=numbers, aspect=4 + 2 * len(heat.rows))
    return ax


def axes_to_draw_on(ax: "Axes | None", height: float) -> "Axes":
    """Check the axes that a user gave, or make a new figure."""
    if ax is None:
        pyplot = require("matplotlib.pyplot", "notebook", "Plotting")
        made: Axes = pyplot.subplots(figsize=(6.4, height), layout="constrained")[1]
        return made
    kind: type[Axes] = require("matplotlib.axes", "notebook", "Plotting").Axes
    if not isinstance(ax, kind):
        raise OptionError(f"ax must be matplotlib axes or None, not {quoted(ax)}")
    return ax


def _draw_bars(
    ax: "Axes", bars: Bars, places: list[int], upright: bool, pale: Collection[int]
) -> None:
    values = [float(bar.value) for bar in bars.bars]
    colours = [theme.bar_colour(value) + "55" * (at in pale) for at, value in enumerate(values)]
    if len(values) > _MAX_PATCHES:
        (ax.vlines if upright else ax.hlines)(places, 0, values, colors=colours)
    elif upright:
        ax.bar(places, values, width=0.85, color=colours, snap=False)
    else:
        ax.barh(places, values, height=0.62, color=colours)

    ink = ax.xaxis.label.get_color()  # follows the style, a dark one too
    spans = [
        (place, bar.interval) for place, bar in zip(places, bars.bars, strict=True) if bar.interval
    ]
    if spans:
        # From the interval's middle, because rounding can put a value just outside it.
        at = [place for place, _ in spans]
        middles = [float(low + high) / 2 for _, (low, high) in spans]
        halves = [float(abs(high - low)) / 2 for _, (low, high) in spans]
        x, y, xerr, yerr = (at, middles, None, halves) if upright else (middles, at, halves, None)
        ax.errorbar(x, y, yerr, xerr, fmt="none", ecolor=ink, capsize=3 if len(at) < 30 else 0)
    if any(value < 0 for value in values) or any(min(span) < 0 for _, span in spans):
        (ax.axhline if upright else ax.axvline)(0, color=ink, linewidth=0.8)
        ax.use_sticky_edges = False


def literal(text: str) -> str:
    """Keep matplotlib from reading text between dollar signs as a formula."""
    return text.replace("$", r"\$")
