"""The cost curve: each restaurant's worth against the cards that it costs."""

from collections.abc import Container
from typing import TYPE_CHECKING

import numpy as np

from analysis.cards.cost_curve import CostCurve
from reports.charts.chart import MAIN, MUTED, PROBLEM, TOLERATED, label_axis, short
from reports.charts.panels import Drawing
from reports.charts.plots import spread
from reports.wording import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINES = 20  # of labels that fit the chart's height


def cost_chart(curve: CostCurve, tolerance: float, problems: Container[str], words: Words) -> Drawing:
    names: dict[tuple[int, int, bool], list[str]] = {}  # cards at one spot share a label
    for name, card in curve.deck.items():
        names.setdefault((len(card.cost), round(curve.worth(name)), name in problems), []).append(name)
    labels = {spot: [words.name("restaurant", each) for each in some] for spot, some in names.items()}
    costs = range(min(labels)[0], max(labels)[0] + 1)
    usual, title = np.array([curve.usual_worth(cost) for cost in costs]), (words("axis.cost"), words("axis.worth"))
    worths = [*usual, 0, *(worth for _, worth, _ in labels)]
    line = max(max(worths) - min(worths), 10) / _LINES
    low, high = min(worths) - 2 * line, max(worths) + 2 * line

    def draw(ax: "Axes") -> None:
        ax.fill_between(costs, usual - tolerance, usual + tolerance, color=TOLERATED, linewidth=0)
        ax.plot(costs, usual, ":", color=MUTED, linewidth=0.8)
        for cost in costs:
            here = {(spot, label): spot[1] for spot in labels if spot[0] == cost for label in labels[spot]}
            # Each name hangs below its dot, clear of the rising curve.
            places = spread({key: -worth for key, worth in here.items()}, line, -low) if here else {}
            for ((_, worth, is_problem), label), depth in places.items():
                colour = PROBLEM if is_problem else MAIN
                ax.scatter(cost, worth, 16, colour, linewidths=0, zorder=3)
                ax.text(cost + 0.07, -depth - line / 3, short(label, 60), color=colour, va="center", size=6.5)
        ax.set(xlabel=title[0], ylabel=title[1], xlim=(costs[0] - 0.3, costs[-1] + 1), ylim=(low, high), xticks=costs)
        label_axis(ax.yaxis, words, "points", 6)
        ax.grid(axis="y", linewidth=0.4)

    return draw, 2.6
