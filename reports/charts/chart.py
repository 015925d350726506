"""What all charts share: the palette, the style, and a title that states the finding."""

import io
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from reports.wording import Words
from sims.rules.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Paul Tol's muted scheme, which stays distinct under colour blindness, then greys.
PALETTE = (
    "#332288", "#CC6677", "#117733", "#DDCC77", "#88CCEE", "#882255", "#44AA99", "#999933", "#AA4499",
    "#222222", "#888888", "#BBBBBB",
)  # fmt: skip
SEAT_COLOURS = PALETTE[:MAX_PLAYERS]
COUNT_COLOURS = {2: PALETTE[6], 3: PALETTE[8], 4: PALETTE[0]}
COUNT_MARKERS = {2: "o", 3: "^", 4: "s"}
INK, FAINT = "#222222", "#E4E2DD"
PAGE_WIDTH = 6.7  # inches

_STYLE: Any = {
    "font.family": "DejaVu Sans", "font.size": 7.5, "text.parse_math": False, "text.usetex": False,
    "axes.titlesize": 8.5, "axes.titleweight": "bold", "axes.spines.top": False, "axes.spines.right": False,
    "axes.edgecolor": "#999999", "axes.axisbelow": True, "grid.color": FAINT, "legend.frameon": False,
    "xtick.major.size": 2, "ytick.major.size": 2, "svg.fonttype": "none", "svg.hashsalt": "banquete",
}  # fmt: skip
_TITLE_LETTERS_PER_INCH = 13.5


def colour_of(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def short(label: str, most: int = 34) -> str:
    return "\n".join(textwrap.wrap(label, most)) or label


@dataclass(frozen=True)
class Chart:
    title: str
    draw: Callable[[Any], None]
    height: float = 2.4
    share: float = 1.0  # of the page's width

    def __call__(self, ax: Any = None) -> "Figure":
        import matplotlib
        from matplotlib.figure import Figure

        with matplotlib.rc_context(_STYLE):
            if ax is not None:
                self.draw(ax)
                ax.set_title(self._wrapped(ax.get_position().width * ax.figure.get_figwidth()), loc="left", pad=18)
                return ax.figure
            figure = Figure((PAGE_WIDTH * self.share, self.height), dpi=130, layout="constrained")
            title = self._wrapped(figure.get_figwidth())
            figure.suptitle(title, x=0.005, ha="left", fontsize=8.5, fontweight="bold")
            self.draw(figure.add_subplot())
            # A figure made without pyplot has no picture of its own in a notebook.
            figure._repr_png_ = lambda: _saved(figure, "png")  # type: ignore[attr-defined]
            return figure

    def saved(self, kind: str) -> bytes:
        return _saved(self(), kind)

    def _repr_png_(self) -> bytes:
        return self.saved("png")

    def _wrapped(self, inches: float) -> str:
        return textwrap.fill(self.title.removesuffix("."), int(inches * _TITLE_LETTERS_PER_INCH))


def _saved(figure: "Figure", kind: str) -> bytes:
    import matplotlib

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in SVG the text stays text, whatever its script
        figure.savefig(buffer := io.BytesIO(), format=kind, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def label_axis(axis: Any, words: Words, unit: str, label: str = "") -> None:
    def tick(value: float, _: object) -> str:
        text = f"{round(value * (100 if unit in ('share', 'edge', 'percent') else 1), 6) + 0.0:g}".replace("-", "−")
        return text.replace(".", "," if words.lang == "es" else ".") + "%" * (unit in ("share", "percent"))

    axis.set_major_formatter(tick)
    axis.set_label_text(label)


def legend_above(ax: Any, handles: list[Any], labels: list[str]) -> None:
    # Labels are given outright: matplotlib would drop a name that starts with an underscore.
    columns = min(len(labels), max(int(ax.figure.get_figwidth() * 15 / (sum(map(len, labels)) / len(labels) + 6)), 1))
    ax.legend(
        handles, labels, loc="lower right", bbox_to_anchor=(1, 1), ncols=columns,
        borderaxespad=0.1, handletextpad=0.4, columnspacing=1.0, handlelength=1.2,
    )  # fmt: skip
