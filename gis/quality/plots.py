"""The report's plots, as SVG."""

import io
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from geocordon.gis.quality.report import STATUSES, CountryQuality, Report

_BLUE = "#2166ac"
_STATUS_COLOURS = (_BLUE, "#92c5de", "#5aae61", "#f6c35c", "#e08214", "#9e1b32")
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "geocordon",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def draw(report: Report, countries: int) -> dict[str, str]:
    largest = report.countries[:countries]
    with mpl.rc_context(_STYLE):
        return {
            "scores": _svg(_scores(largest)),
            "statuses": _svg(_statuses(largest)),
            "spread": _svg(_spread(report.score_counts)),
        }


def _scores(countries: list[CountryQuality]) -> Figure:
    figure, axes = _by_country(countries)
    rows = range(len(countries))
    axes.barh(rows, [each.mean_score for each in countries], 0.65, color=_BLUE, label="mean quality score")
    if limits := {row: each.threshold for row, each in enumerate(countries) if each.threshold is not None}:
        style: dict[str, Any] = {"color": "#e08214", "markersize": 18, "markeredgewidth": 3}
        axes.plot(list(limits.values()), list(limits), "|", label="threshold", **style)
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _statuses(countries: list[CountryQuality]) -> Figure:
    figure, axes = _by_country(countries)
    left = [0.0] * len(countries)
    for status, colour in zip(STATUSES, _STATUS_COLOURS, strict=True):
        shares = [getattr(each, status) / each.sites for each in countries]
        axes.barh(range(len(countries)), shares, 0.65, left, color=colour, label=status)
        left = [edge + share for edge, share in zip(left, shares, strict=True)]
    figure.legend(loc="outside upper center", ncols=len(STATUSES))
    return figure


def _spread(counts: list[int]) -> Figure:
    figure = Figure((9, 2.4), layout="constrained")
    axes, step = figure.subplots(), 1 / len(counts)
    axes.bar([(at + 0.5) * step for at in range(len(counts))], counts, 0.92 * step, color=_BLUE)
    axes.set(xlim=(0, 1), xlabel="quality score", ylabel="sites")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _by_country(countries: list[CountryQuality]) -> tuple[Figure, Axes]:
    figure = Figure((9, 0.8 + 0.28 * len(countries)), layout="constrained")
    axes = figure.subplots()
    axes.set_yticks(range(len(countries)), [each.name for each in countries])
    axes.set(xlim=(0, 1), ylim=(len(countries) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure, axes


def _svg(figure: Figure) -> str:
    file = io.StringIO()
    figure.savefig(file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return file.getvalue()[file.getvalue().index("<svg") :]
