"""Every figure that plain games give, by its name. A brief may set a target for any of them."""

from analysis.measures import board, endings, majorities, objectives, races, runaway, seats, strategies, tension, usage
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived

MEASURE_NAMED: dict[str, Measure | Derived] = {
    figure.name: figure
    for module in (board, endings, majorities, objectives, races, runaway, seats, strategies, tension, usage)
    for name, figure in vars(module).items()
    if isinstance(figure, Measure | Derived) and name == figure.name
}
