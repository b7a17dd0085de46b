import sys

import pytest

from tabletop_aids.display import Bar, Bars
from tabletop_aids.display.plots import plot_bars
from tabletop_aids.errors import MissingExtra, OptionError


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


def test_bars_lie_in_order_with_their_intervals(ax):
    bars = Bars("Gain", (Bar("a", 0.5, "", (0.25, 1)), Bar("b", -0.25, "")))
    assert plot_bars(bars, ax, axis_label="wins", percent=True) is ax
    assert [bar.get_width() for bar in ax.patches] == [0.5, -0.25]
    assert ax.collections[0].get_segments()[0].tolist() == [[0.25, 0], [1, 0]]
    assert ax.yaxis_inverted()
    assert (ax.get_title(), ax.get_xlabel()) == ("Gain", "wins")
    assert ax.xaxis.get_major_formatter()(0.5) == "50%"


def test_dollar_signs_are_no_formula(ax):
    name = r"$\nonsense{$ and \$"
    plot_bars(Bars(name, (Bar(name, 1, ""),)), ax, axis_label=name)
    ax.figure.draw_without_rendering()  # a formula would fail to parse here
    assert ax.get_yticklabels()[0].get_text().replace(r"\$", "$") == name


def test_upright_numbers_make_a_true_axis(ax):
    plot_bars(Bars("", tuple(Bar(str(n), 1, "") for n in (-1, 2, 100))), ax, upright=True)
    assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx([-1, 2, 100])


@pytest.mark.parametrize("label", ["{}", "card {}"])
def test_many_bars_have_few_labels(ax, label):
    plot_bars(Bars("", tuple(Bar(label.format(n), n, "") for n in range(400))), ax, upright=True)
    assert len(ax.collections[0].get_segments()) == 400
    assert 4 <= len(ax.get_xticks()) <= 13


def test_without_axes_it_makes_a_figure():
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    made = plot_bars(Bars("Empty", ()))
    pyplot.close(made.figure)
    assert made.get_title() == "Empty"


def test_bad_axes_are_refused(ax):
    with pytest.raises(OptionError, match="ax must"):
        plot_bars(Bars("", ()), ax.figure)


def test_without_matplotlib_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.ticker", None)
    with pytest.raises(MissingExtra, match="notebook"):
        plot_bars(Bars("", ()))
