"""Bar charts, lines and heat maps on matplotlib axes."""

import math
from collections.abc import Collection, Mapping, Sequence
from types import ModuleType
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
    ticker = _matplotlib("ticker")
    ax = _axes(ax, height=3.6 if upright else 1.3 + 0.36 * min(len(bars.bars), _MAX_LABELS))
    label_axis, value_axis = (ax.xaxis, ax.yaxis) if upright else (ax.yaxis, ax.xaxis)
    numbers = layout.bar_numbers(bars) if upright else None
    places = numbers or list(range(len(bars.bars)))
    _draw_bars(ax, bars, places, upright, pale)

    if numbers and numbers[-1] - numbers[0] >= _MAX_UPRIGHT_LABELS:
        label_axis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    else:
        step = math.ceil(len(places) / (_MAX_UPRIGHT_LABELS if upright else _MAX_LABELS)) or 1
        width = max(6, 66 * step // max(len(places), 1)) if upright else 34
        label_axis.set_ticks(places[::step], [_text(bar.label, width) for bar in bars.bars[::step]])
    if percent:
        value_axis.set_major_formatter(ticker.PercentFormatter(xmax=1))
    if bars.full:
        scale = layout.bar_scale(bars)
        (ax.set_ylim if upright else ax.set_xlim)(scale.low, scale.high)
    if not upright:
        ax.yaxis.set_inverted(True)
    value_axis.set_label_text(_text(axis_label))
    value_axis.grid(True, alpha=0.3)
    ax.set_axisbelow(True)
    return _finished(ax, bars.title)


def plot_line(
    shares: Sequence[float],
    gaps: Mapping[int, float],
    ax: "Axes | None",
    *,
    title: str,
    x_label: str,
    gap_label: str,
) -> "Axes":
    """Plot shares against 1, 2, 3 and so on. `gaps` are bars that stand on some, by index."""
    ticker, ax = _matplotlib("ticker"), _axes(ax)
    ax.plot(range(1, len(shares) + 1), shares, marker=".", color=theme.bar_colour(1))
    if gaps:
        lows = [shares[index] for index in gaps]
        highs = [shares[index] + gap for index, gap in gaps.items()]
        places, colour = [index + 1 for index in gaps], theme.bar_colour(-1)
        ax.vlines(places, lows, highs, colors=colour, linewidth=3, label=gap_label)
        ax.legend(frameon=False)
    ax.set(ylim=(-0.02, 1.02), xlabel=_text(x_label))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(xmax=1))
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.yaxis.grid(True, alpha=0.3)
    return _finished(ax, title)


def plot_lines(
    title: str,
    x_label: str,
    lines: Mapping[str, Sequence[tuple[int, float, float, float]]],
    ax: "Axes | None" = None,
) -> "Axes":
    """Plot named lines. Each point is a whole number, a value, and the ends of its interval."""
    ax = _axes(ax)
    for name, points in lines.items():
        places, values, _, _ = zip(*points, strict=True)
        (line,) = ax.plot(places, values, marker=".", label=_text(name))
        if bounded := [point for point in points if math.isfinite(point[2])]:
            places, _, lows, highs = zip(*bounded, strict=True)
            ax.fill_between(places, lows, highs, color=line.get_color(), alpha=0.15, lw=0)
    means = [point[1] for points in lines.values() for point in points]
    if margin := (max(means) - min(means)) / 4:  # the wide intervals of rare turns may run off
        ax.set_ylim(min(means) - margin, max(means) + margin)
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.set_xlabel(_text(x_label))
    ax.legend()
    ax.grid(True, alpha=0.3)
    return _finished(ax, title)


def plot_heat_map(
    heat: HeatMap, ax: "Axes | None" = None, *, axis_label: str = "", percent: bool = False
) -> "Axes":
    """Plot a heat map on `ax`, or on a new figure.

    `axis_label` names the values beside the colour bar, and `percent` shows 0.5 as 50%.
    """
    colors, ticker = _matplotlib("colors"), _matplotlib("ticker")
    ax = _axes(ax, height=1.7 + 0.36 * min(len(heat.rows), _MAX_LABELS))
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
                ax.text(x, y, _text(text), ha="center", va="center", c=ink, size=size)
    for axis, name, labels, most, width in (
        (ax.xaxis, heat.column_label, heat.columns, _MAX_WRITTEN_COLUMNS, 56 // len(heat.columns)),
        (ax.yaxis, heat.row_label, heat.rows, _MAX_LABELS, 24),
    ):
        step = math.ceil(len(labels) / most)
        texts = [_text(label, max(6, width)) for label in labels[::step]]
        axis.set_ticks(range(0, len(labels), step), texts)
        axis.set_label_text(_text(name))
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    label, numbers = _text(axis_label), ticker.PercentFormatter(xmax=1) if percent else None
    ax.figure.colorbar(image, ax=ax, label=label, format=numbers, aspect=4 + 2 * len(heat.rows))
    return _finished(ax, heat.title)


def _matplotlib(module: str) -> ModuleType:
    return require(f"matplotlib.{module}", "notebook", "Plotting")


def _axes(ax: "Axes | None", height: float = 3.6) -> "Axes":
    """Check the axes that a user gave, or make a new figure."""
    if ax is None:
        made: Axes = _matplotlib("pyplot").subplots(figsize=(6.4, height), layout="constrained")[1]
        return made
    kind: type[Axes] = _matplotlib("axes").Axes
    if not isinstance(ax, kind):
        raise OptionError(f"ax must be matplotlib axes or None, not {quoted(ax)}")
    return ax


def _finished(ax: "Axes", title: str) -> "Axes":
    ax.set_title(_text(title, 60))
    ax.spines[["top", "right"]].set_visible(False)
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


def _text(text: str, width: float = math.inf) -> str:
    """Wrap a text, and keep matplotlib from reading what is between dollar signs as a formula."""
    return "\n".join(wrap(one_line(text), width)).replace("$", r"\$")
